//! The fixture solution, whose arguments select a mistake to make, and helpers that run
//! `ttwo check` on it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use super::brute_force::{BruteForce, get_cell};
use super::{CommandOutput, TestDirectory};

pub static SOLUTION_BINARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("solution");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/solution.rs");
    // Build in a unique directory and rename, because test runners that use one process per test
    // build concurrently.
    let build_directory = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let build_output = build_directory.path().join("solution");
    let build = |options: &[&str]| {
        let mut rustc = Command::new("rustc");
        rustc.args(options).args(["--edition=2021", source, "-o"]).arg(&build_output);
        rustc.output().unwrap().status.success()
    };
    // The tests start it thousands of times, which is faster if the system can link it statically.
    assert!(build(&["-Ctarget-feature=+crt-static"]) || build(&[]));
    std::fs::rename(build_output, &program).unwrap();
    program
});

/// Runs `ttwo check` with `options` on the fixture solution, passing it `arguments`. Unless
/// `options` sets `--timeout`, the timeout is 30 seconds, to allow for a loaded machine.
pub fn check_solution(directory: &TestDirectory, options: &str, arguments: &str) -> CommandOutput {
    let timeout_option = if options.contains("--timeout") { "" } else { "--timeout 30" };
    let command_line = format!("check {timeout_option} {options} --");
    let argv = command_line.split_whitespace().chain(SOLUTION_BINARY.to_str());
    directory.run_ttwo(&argv.chain(arguments.split(' ')).collect::<Vec<_>>(), "")
}

/// Builds a `ttwo check` command that runs `program` on the sample map only, with a 30-second
/// timeout to allow for a loaded machine.
pub fn build_sample_check_command(
    directory: &TestDirectory,
    program: &[&str],
) -> assert_cmd::Command {
    let options = ["check", "--timeout", "30", "--cases", "0", "--gallery", "sample"];
    directory.build_command(&[&options, program].concat())
}

/// Returns the first minute in which both walkers turn on `map`, which is the first minute that the
/// `else-if` mistake gets wrong.
pub fn find_first_simultaneous_turn(map: &str) -> usize {
    let states = BruteForce::new(map).states_by_minute;
    (1..states.len())
        .find(|&minute| states[minute].map(get_cell) == states[minute - 1].map(get_cell))
        .unwrap()
}

/// Returns `text` with each wrapped paragraph joined into one line.
pub fn join_wrapped_lines(text: &str) -> String {
    text.replace("\n    ", " ")
}
