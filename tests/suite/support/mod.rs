//! Shared test harness: map fixtures, temporary directories and helpers that run the binary.

pub mod brute_force;
pub mod compilers;
#[expect(clippy::pedantic, dead_code, reason = "it is written like a student's program")]
#[path = "../../fixtures/solution.rs"]
pub mod fixture;
pub mod image_terminal;
#[expect(dead_code, reason = "the benchmarks use more of this module")]
#[path = "../../../benches/speed/maps.rs"]
pub mod large_maps;
pub mod pixels;
#[cfg(unix)]
pub mod pty;
pub mod solution;
pub mod ui_states;
pub mod viewer;

use std::fs;
use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

pub const TTWO_BINARY: &str = env!("CARGO_BIN_EXE_ttwo");
/// The walkers meet at minute 49.
pub const SAMPLE_MAP: &str = include_str!("../../../assets/maps/sample.in");
/// The walkers pass through each other at minute 8 and meet at minute 20.
pub const PASS_THROUGH_MAP: &str = include_str!("../../../assets/maps/pass-through.in");
/// The walkers meet at minute 2,765.
pub const LONG_CHASE_MAP: &str = include_str!("../../../assets/maps/long-chase.in");

/// Side length, in cells, of a comb map whose answer exceeds 2³².
pub const U32_OVERFLOW_COMB_SIDE: u16 = 1027;

/// Returns a proptest configuration that runs `case_count` cases from a fixed seed.
pub fn create_proptest_config(case_count: u32) -> Config {
    Config {
        cases: case_count,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..Config::default()
    }
}

/// A temporary directory that is deleted on drop.
pub struct TestDirectory(TempDir);

/// The exit code and captured output of a finished process.
#[derive(Debug)]
pub struct CommandOutput {
    pub exit_code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl CommandOutput {
    pub fn from_command(command: &mut assert_cmd::Command) -> Self {
        Self::from_output(command.output().unwrap())
    }

    pub fn from_output(output: std::process::Output) -> Self {
        let decode_utf8 = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            exit_code: output.status.code().unwrap(),
            stdout: decode_utf8(output.stdout),
            stderr: decode_utf8(output.stderr),
        }
    }
}

impl TestDirectory {
    pub fn with_files(files: &[(&str, &str)]) -> Self {
        let directory = Self(TempDir::new().unwrap());
        for (name, text) in files {
            directory.write_file(name, text);
        }
        directory
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn join(&self, name: &str) -> PathBuf {
        self.path().join(name)
    }

    /// Returns the absolute path of `name` as a string, for use as a command-line argument.
    pub fn get_path_string(&self, name: &str) -> String {
        self.join(name).to_str().unwrap().to_owned()
    }

    pub fn write_file(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.join(name).parent().unwrap()).unwrap();
        fs::write(self.join(name), bytes).unwrap();
    }

    pub fn read_file(&self, name: &str) -> String {
        fs::read_to_string(self.join(name)).unwrap()
    }

    pub fn list_names(&self) -> Vec<String> {
        let entries = self.path().read_dir().unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Runs the binary with `args` in this directory, with `input` on its standard input.
    pub fn run_ttwo(&self, args: &[&str], input: impl Into<Vec<u8>>) -> CommandOutput {
        CommandOutput::from_command(self.build_command(args).write_stdin(input))
    }

    /// Builds a command that runs the binary with `args` in this directory.
    pub fn build_command(&self, args: &[&str]) -> assert_cmd::Command {
        let mut command = assert_cmd::Command::new(TTWO_BINARY);
        // Capturing a backtrace is slow, and adds to the output.
        command.args(args).current_dir(self.path()).env_remove("RUST_BACKTRACE");
        command.env("PATH", &*compilers::SEARCH_PATH);
        command
    }

    #[cfg(unix)]
    pub fn write_script(&self, name: &str, text: &str) {
        // Write from a child process: if this process had the file open for writing, a concurrent
        // fork would inherit the descriptor, and executing the file would fail with `ETXTBSY`.
        let mut shell = assert_cmd::Command::new("sh");
        shell.args(["-c", r#"cat > "$0" && chmod +x "$0""#, &self.get_path_string(name)]);
        shell.write_stdin(text).assert().success();
    }
}

/// Runs the binary in an empty directory, with `command_line` split on whitespace as its arguments
/// and `input` on its standard input.
pub fn run_ttwo(command_line: &str, input: impl Into<Vec<u8>>) -> CommandOutput {
    TestDirectory::with_files(&[])
        .run_ttwo(&command_line.split_whitespace().collect::<Vec<_>>(), input)
}

#[track_caller]
pub fn assert_contains(text: &str, expected: &str) {
    assert!(text.contains(expected), "expected {expected:?} in:\n{text}");
}
