//! Times the viewer in block characters, at 200×60.

use std::time::{Duration, Instant};
use std::{fs, thread};

use portable_pty::PtySize;
use ttwo::chase::Size;
use ttwo::chase::generate::{random_map, seeded};

use crate::maps::Family;
use crate::process::{FRAME_GAP, Process, TTWO, print_times, print_usage};

const SCREEN: PtySize = PtySize { cols: 200, rows: 60, pixel_width: 0, pixel_height: 0 };

/// A program whose launch and keys are timed.
struct Candidate<'a> {
    name: &'a str,
    program: &'a str,
    args: &'a [&'a str],
    pause_keys: &'a str,
    keys: &'a [&'a str],
}

pub fn run_benchmarks() {
    compare_with_peer(std::env::var("PEER").ok().as_deref());
    measure_playback();
    time_external_save();
    for family in [Family::Random(4096), Family::Combs(4096), Family::Curls(4096)] {
        time_large_map(family);
    }
}

/// The peer runs with its own small pattern, and with one that fills the screen as a board does.
fn compare_with_peer(peer: Option<&str>) {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("full.cells");
    let pattern = random_map(Size::new(220, 390).unwrap(), 0.4, &mut seeded(1, 0)).to_string();
    fs::write(&path, pattern.replace(['*', 'F', 'C'], "O")).unwrap();
    let full_args = [path.to_str().unwrap()];
    let keys = &[["l"; 30], ["h"; 30]].concat();
    let mut candidates = vec![Candidate {
        name: "ttwo",
        program: TTWO,
        args: &["--minute", "9"],
        pause_keys: "",
        keys,
    }];
    if let Some(program) = peer {
        for (name, args) in [("peer, full", &full_args[..]), ("peer, small", &[])] {
            // It has no key for a step, so these go to its next pattern and back.
            candidates.push(Candidate { name, program, args, pause_keys: " ", keys: &["n", "p"] });
        }
    }
    let spawn =
        |candidate: &Candidate<'_>| Process::spawn(candidate.program, candidate.args, SCREEN);
    time_interleaved("launch", &candidates, |index, _| {
        let process = spawn(&candidates[index]);
        let time = process.time_frame(process.launch_time);
        process.time_key("q");
        time
    });

    let processes: Vec<_> = candidates.iter().map(spawn).collect();
    for (process, candidate) in processes.iter().zip(&candidates) {
        process.run_until_idle(candidate.pause_keys);
    }
    time_interleaved("key", &candidates, |index, round| {
        let keys = candidates[index].keys;
        processes[index].time_key(keys[round % keys.len()])
    });
    for process in &processes {
        process.time_key("q");
    }
}

/// The candidates alternate, so that other load on the machine affects them equally.
fn time_interleaved(
    label: &str,
    candidates: &[Candidate<'_>],
    mut time_once: impl FnMut(usize, usize) -> Option<Duration>,
) {
    let mut times = vec![Vec::new(); candidates.len()];
    for round in 0..120 {
        for (index, times) in times.iter_mut().enumerate() {
            times.extend(time_once(index, round));
        }
    }
    for (candidate, times) in candidates.iter().zip(times) {
        print_times(&format!("{}: {label}", candidate.name), times);
    }
}

fn measure_playback() {
    for args in [&["--gallery", "sample"][..], &["--gallery", "long-chase"], &["--paused"]] {
        let process = Process::spawn(TTWO, args, SCREEN);
        process.time_frame(process.launch_time);
        print_usage(&args.join(" "), &process.measure_usage(Duration::from_secs(4)));
    }
}

fn time_large_map(family: Family) {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("map.in");
    fs::write(&path, family.map().to_string()).unwrap();
    let process = Process::spawn(TTWO, &["--minute", "300000", path.to_str().unwrap()], SCREEN);
    let zoom_keys = [["z"; 8], ["Z"; 8]].concat();
    for (label, setup_keys, keys) in [
        ("step", "", &["h", "h", "l"][..]),
        ("seek", "", &["\x1b[F", "\x1b[H"]),
        ("zoom", "", &zoom_keys),
        ("zoom with orbits", "0p", &zoom_keys),
        ("pan with orbits", "0zzzzz", &["J", "L", "K", "H"]),
        ("paint", "zek", &[" "]),
        ("save", "", &["s"]),
    ] {
        process.run_until_idle(setup_keys);
        print_times(&format!("{family}: {label}"), process.time_keys(keys, 48));
    }
    process.run_until_idle("0zzzzzzz");
    print_times(&format!("{family}: what-if fills the screen"), vec![process.run_until_idle("w")]);
    process.run_until_idle("p");
    let time_during_generation = |key| {
        process.send_keys("G");
        thread::sleep(FRAME_GAP);
        let time = process.time_key(key);
        process.run_until_idle("");
        time
    };
    let times = ["l", "h", "l"].into_iter().filter_map(time_during_generation).collect();
    print_times(&format!("{family}: key during a random map"), times);
}

fn time_external_save() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("map.in");
    fs::write(&path, "F.C\n").unwrap();
    let process = Process::spawn(TTWO, &["--paused", path.to_str().unwrap()], SCREEN);
    process.run_until_idle("");
    let time_save = |width| {
        let start_time = Instant::now();
        fs::write(&path, format!("F{}C\n", ".".repeat(width))).unwrap();
        process.time_frame(start_time)
    };
    print_times("another editor's save", (2..22).filter_map(time_save).collect());
}
