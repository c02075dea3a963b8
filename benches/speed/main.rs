//! Benchmarks of each stage, on small and large maps. Compare figures only within one run.

#![expect(clippy::unwrap_used, reason = "a benchmark that cannot run should stop")]

mod maps;

use std::sync::Arc;

use crossterm::event::{Event, KeyCode};
use divan::counter::{BytesCount, ItemsCount};
use divan::{Bencher, black_box};
use maps::{FAMILIES, Family};
use ratatui::layout::Rect;
use ttwo::chase::{Change, Chase, Simulation, Survey, WhatIf};
use ttwo::runtime::{Capabilities, Session, Settings};

fn main() {
    divan::Divan::default().max_time(std::time::Duration::from_secs(2)).config_with_args().main();
}

#[divan::bench(args = FAMILIES)]
fn parse(bencher: Bencher, family: Family) {
    let text = family.map().to_string();
    bencher
        .counter(BytesCount::of_str(&text))
        .bench(|| ttwo::store::parse_maps(black_box(text.as_bytes())));
}

#[divan::bench(args = FAMILIES)]
fn solve(bencher: Bencher, family: Family) {
    let map = Arc::new(family.map());
    bencher.bench(|| Chase::new(Arc::clone(&map)));
}

#[divan::bench(args = FAMILIES)]
fn survey(bencher: Bencher, family: Family) {
    let chase = Arc::new(Chase::new(family.map()));
    bencher.bench(|| Survey::new(Arc::clone(&chase)));
}

#[divan::bench(args = FAMILIES)]
fn seek(bencher: Bencher, family: Family) {
    let mut simulation = Simulation::new(family.map());
    let end = simulation.chase().end();
    bencher.bench_local(|| {
        simulation.seek((simulation.minute() + end * 5 / 13 + 1) % end);
        simulation.states()
    });
}

/// Toggles all of a 10×10 map, or 100 cells spread over a large one.
#[divan::bench(args = FAMILIES)]
fn what_if(bencher: Bencher, family: Family) {
    let survey = Survey::new(Arc::new(Chase::new(family.map())));
    let size = survey.chase().map().size();
    let cells: Vec<_> = (0..100).map(|index| size.cell(index * (size.count() / 101 + 1))).collect();
    let mut what_if = WhatIf::new(&survey);
    bencher.counter(ItemsCount::new(cells.len())).bench_local(|| {
        cells.iter().filter_map(|&cell| what_if.meeting(Change::Toggle, cell).ok()?).max()
    });
}

/// Whole processes. Their maps stay in `target/tmp`, for timing other programs on.
mod command {
    use std::path::Path;
    use std::process::{Command, Stdio};

    use super::{Bencher, Chase, FAMILIES, Family, ItemsCount};

    #[divan::bench(args = FAMILIES)]
    fn solve(bencher: Bencher, family: Family) {
        measure(bencher, &["solve"], family);
    }

    /// For up to two million minutes.
    #[divan::bench(args = FAMILIES)]
    fn trace(bencher: Bencher, family: Family) {
        let last = Chase::new(family.map()).end().min(2_000_000);
        measure(
            bencher.counter(ItemsCount::new(last + 1)),
            &["trace", &format!("--to={last}")],
            family,
        );
    }

    #[divan::bench(args = FAMILIES)]
    fn export(bencher: Bencher, family: Family) {
        measure(bencher, &["export", "--force", "--out=chase.gif"], family);
    }

    fn measure(bencher: Bencher, args: &[&str], family: Family) {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let file = folder.join(format!("{family}.in").replace(' ', "-"));
        std::fs::write(&file, family.map().to_string()).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_ttwo"));
        command
            .args(args)
            .arg(file)
            .current_dir(folder)
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        bencher.bench_local(|| {
            let mut child = command.spawn().unwrap();
            std::io::copy(&mut child.stdout.take().unwrap(), &mut std::io::sink()).unwrap();
            assert!(child.wait().unwrap().success());
        });
    }
}

/// From a key to a drawn 200×60 frame.
mod frame {
    use super::{Bencher, Capabilities, Event, FAMILIES, Family, KeyCode, Rect, Session, Settings};

    #[divan::bench(args = FAMILIES)]
    fn step(bencher: Bencher, family: Family) {
        measure(bencher, family, "", "lh");
    }

    #[divan::bench(args = FAMILIES)]
    fn step_with_orbits(bencher: Bencher, family: Family) {
        measure(bencher, family, "p", "lh");
    }

    #[divan::bench(args = FAMILIES)]
    fn zoom_with_orbits(bencher: Bencher, family: Family) {
        measure(bencher, family, "p", "zzzzzzzzZZZZZZZZ");
    }

    #[divan::bench(args = FAMILIES)]
    fn paint(bencher: Bencher, family: Family) {
        measure(bencher, family, "ek", " ");
    }

    fn measure(bencher: Bencher, family: Family, setup: &str, keys: &str) {
        let settings = Settings { minute: Some(20), ..Settings::default() };
        let mut session = Session::with_map(family.map(), &settings, Capabilities::default());
        let press = |key| Event::Key(KeyCode::Char(key).into());
        session.resize(Rect::new(0, 0, 200, 60));
        setup.chars().for_each(|key| _ = session.handle_event(press(key)));
        session.wait_for_workers();
        let mut keys = keys.chars().cycle();
        bencher.bench_local(|| {
            session.handle_event(press(keys.next().unwrap()));
            session.render()
        });
    }
}
