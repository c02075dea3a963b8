//! Times the viewer in pixels, and compares it with chafa playing an export of the same chase.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use portable_pty::PtySize;

use crate::maps::Family;
use crate::process::{Process, TTWO, Usage, print_times, print_usage};

/// The default window, with cells of 10×20 pixels.
const SMALL_SCREEN: PtySize = PtySize { cols: 80, rows: 24, pixel_width: 800, pixel_height: 480 };
/// A full-screen window on a laptop's high-density display, with cells of 16×34 pixels.
const DENSE_SCREEN: PtySize =
    PtySize { cols: 180, rows: 52, pixel_width: 2880, pixel_height: 1768 };
/// The sample's chase lasts longer than this at the default speed.
const PLAYBACK_DURATION: Duration = Duration::from_secs(5);

pub fn run_benchmarks() {
    let directory = tempfile::tempdir().unwrap();
    let gif_path = directory.path().join("sample.gif");
    let mut export = Command::new(TTWO);
    export.args(["export", "--gallery", "sample", "--speed", "8", "--out"]).arg(&gif_path);
    assert!(export.output().unwrap().status.success());
    for (protocol, chafa_format) in [("kitty", "kitty"), ("sixel", "sixels")] {
        for (name, screen) in [("80×24", SMALL_SCREEN), ("dense", DENSE_SCREEN)] {
            measure_sample(protocol, name, screen);
        }
        if which::which("chafa").is_ok() {
            print_frame_cost(
                &format!("{protocol}, chafa"),
                &measure_chafa(chafa_format, &gif_path),
            );
        } else {
            println!("chafa is not installed, so it was not measured");
        }
    }
    for family in [Family::Random(4096), Family::Curls(4096)] {
        let path = directory.path().join("map.in");
        fs::write(&path, family.map().to_string()).unwrap();
        for protocol in ["kitty", "sixel"] {
            for (name, screen) in [("80×24", SMALL_SCREEN), ("dense", DENSE_SCREEN)] {
                let args = ["--graphics", protocol, "--minute", "300000", path.to_str().unwrap()];
                let process = Process::spawn(TTWO, &args, screen);
                // The first zoom shows an overview, and the second shows obstacles with shading.
                for (zoom_name, keys) in [("far", "zz"), ("near", "zzzzzzzzzzzzzzzzZZZ")] {
                    process.run_until_idle(keys);
                    let label = format!("{protocol}, {name}: pan {zoom_name} on {family}");
                    print_times(&label, process.time_keys(&["J", "L", "K", "H"], 24));
                }
            }
        }
    }
}

fn measure_sample(protocol: &str, screen_name: &str, screen: PtySize) {
    let label = format!("{protocol}, {screen_name}");
    let process = Process::spawn(TTWO, &["--graphics", protocol, "--paused"], screen);
    process.run_until_idle("");
    print_usage(&format!("{label}: paused"), &process.measure_usage(Duration::from_secs(1)));
    let time_step = |_| {
        std::thread::sleep(Duration::from_millis(250));
        process.time_key("l")
    };
    print_times(&format!("{label}: step"), (0..12).filter_map(time_step).collect());
    process.run_until_idle("\x1b[H");
    process.send_keys(" ");
    let usage = process.measure_usage(PLAYBACK_DURATION);
    print_usage(&format!("{label}: playing"), &usage);
    print_frame_cost(&label, &usage);
}

/// Plays the GIF in the cells that the viewer's board has at 80×24.
fn measure_chafa(format: &str, gif_path: &Path) -> Usage {
    let args = ["-f", format, "--size", "46x21", "--speed", "10fps", gif_path.to_str().unwrap()];
    let process = Process::spawn("chafa", &args, SMALL_SCREEN);
    process.time_frame(process.launch_time);
    // chafa does not mark its frames, so it plays slowly enough to keep the requested rate.
    Usage {
        frame_count: 10 * PLAYBACK_DURATION.as_secs() as usize,
        ..process.measure_usage(PLAYBACK_DURATION)
    }
}

fn print_frame_cost(label: &str, usage: &Usage) {
    println!(
        "{:44} {:.2} ms of CPU, {:.1} kB",
        format!("{label}: each frame"),
        usage.cpu_time.as_secs_f64() * 1e3 / usage.frame_count as f64,
        usage.byte_count as f64 / 1e3 / usage.frame_count as f64,
    );
}
