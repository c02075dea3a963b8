//! Times the real program in a pseudo-terminal. Compare figures only within one run.
//!
//! A time runs from the launch, or the write of a key, to the end of the next frame. With `PEER`
//! set to the path of `cgol-tui`, a ratatui Game of Life, that is timed too. An argument of
//! `characters` or `images` runs only that half.

#![expect(clippy::unwrap_used, reason = "a benchmark that cannot run should stop")]

mod characters;
mod images;
#[expect(dead_code, reason = "the other benchmark uses more of it")]
#[path = "../speed/maps.rs"]
mod maps;
mod process;

fn main() {
    let has_argument = |name| std::env::args().any(|argument| argument == name);
    if !has_argument("images") {
        characters::run_benchmarks();
    }
    if !has_argument("characters") {
        images::run_benchmarks();
    }
}
