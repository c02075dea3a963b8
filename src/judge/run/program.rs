//! Runs a program on one map in a new process.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{MAIN_SEPARATOR, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::time::Duration;

use tempfile::TempDir;

use super::directory::{
    INPUT_FILE_NAME, RunDirectory, STDERR_FILE_NAME, STDOUT_FILE_NAME, require_free_space,
};
use super::process::run_process;
use crate::chase::{Chase, Map};
use crate::judge::error::{Error, Result};
use crate::judge::record::{RunOutcome, RunResult};
use crate::text::escape_path;

/// A run is stopped after this much output.
pub const MAX_OUTPUT_BYTES: u64 = 32 << 20;
/// A run that times out with more output than this is reported as exceeding the output limit.
const MAX_OUTPUT_BYTES_AT_TIMEOUT: u64 = 1 << 20;
/// A run that fails with less free space than this may have been unable to write its output.
const MIN_FREE_BYTES: u64 = 64 << 10;
/// Sets `ONLINE_JUDGE` as judges do, disables the leak sanitizer, and stops Python from writing
/// `.pyc` files.
const COMMON_ENVIRONMENT: [(&str, &str); 3] =
    [("ONLINE_JUDGE", "1"), ("ASAN_OPTIONS", "detect_leaks=0"), ("PYTHONDONTWRITEBYTECODE", "1")];
/// What interpreters print when they cannot find the program to run.
const NOT_FOUND_MESSAGES: [&str; 4] = [
    "Could not find or load main class",
    "Unable to access jarfile",
    "No module named",
    "can't open file",
];

/// A command that works from any directory.
#[derive(Debug, Default)]
pub struct Program {
    /// The executable, then its arguments.
    pub argv: Vec<OsString>,
    /// The command of a server that runs the program repeatedly, if its language has one.
    pub warm_server_argv: Option<Vec<OsString>>,
    pub environment: Vec<(&'static str, OsString)>,
    /// The name and contents of a file that is copied into each run's directory.
    pub script: Option<(PathBuf, Vec<u8>)>,
    /// The file name of the copy that was built and that of the original, if they differ.
    pub renamed_source: Option<(String, String)>,
    /// The directory that a source was built in. It is deleted on drop.
    pub build_directory: Option<TempDir>,
}

/// Where a run can read its map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputChannel {
    Both,
    File,
    Stdin,
}

/// The conditions of a run.
#[derive(Clone, Copy, Debug)]
pub struct RunConfig {
    pub timeout: Duration,
    pub input_channel: InputChannel,
    /// The text that ends each row of the map.
    pub line_end: &'static str,
    /// If false, standard error is discarded, as a judge does.
    pub captures_stderr: bool,
    /// Variables to set besides the program's own.
    pub environment: &'static [(&'static str, &'static str)],
}

impl RunConfig {
    /// Creates the default conditions.
    pub fn new(timeout: Duration) -> Self {
        Self {
            timeout,
            input_channel: InputChannel::Both,
            line_end: "\n",
            captures_stderr: true,
            environment: &[],
        }
    }
}

impl Program {
    /// Runs the program on `map`. No process or file of the run outlives the call.
    pub fn run(
        &self,
        map: &Map,
        config: RunConfig,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<RunResult> {
        let directory = RunDirectory::new()?;
        let input_path = self.write_input_files(&directory, map, config)?;
        let mut command = self.create_command(&self.argv, &directory);
        command.envs(config.environment.iter().copied());
        let has_stdin = config.input_channel != InputChannel::File;
        command.stdin(if has_stdin { File::open(input_path)?.into() } else { Stdio::null() });
        command.stdout(File::create(directory.join(STDOUT_FILE_NAME))?);
        let stderr_file = File::create(directory.join(STDERR_FILE_NAME))?;
        command.stderr(if config.captures_stderr { stderr_file.into() } else { Stdio::null() });

        let should_kill = || is_cancelled() || directory.exceeds_output_limit(MAX_OUTPUT_BYTES);
        let exit = run_process(command, config.timeout, should_kill)?;
        let mut output = directory.read_output()?;
        output.stderr = self.restore_source_names(&output.stderr, &directory);
        let mut run = RunResult {
            chase: Arc::new(Chase::new(map.clone())),
            outcome: output.parse_answer(),
            output,
            exit_status: exit.status,
            usage: exit.usage,
            is_warm: false,
        };
        let is_complete = exit.status.is_some() && run.output.get_judged_text().ends_with('\n');
        if !run.has_succeeded() || !is_complete {
            require_free_space(directory.path(), MIN_FREE_BYTES)?;
        }
        if is_cancelled() {
            return Err(Error::Interrupted);
        }
        run.outcome = self.classify_outcome(&run, &directory)?;
        Ok(run)
    }

    /// Writes `map` and the script, if any, in `directory`, and returns the map's path.
    pub(super) fn write_input_files(
        &self,
        directory: &RunDirectory,
        map: &Map,
        config: RunConfig,
    ) -> io::Result<PathBuf> {
        let has_file = config.input_channel != InputChannel::Stdin;
        let input_path = directory.join(if has_file { INPUT_FILE_NAME } else { ".stdin" });
        fs::write(&input_path, map.to_string().replace('\n', config.line_end))?;
        if let Some((name, contents)) = &self.script {
            fs::write(directory.join(name), contents)?;
        }
        Ok(input_path)
    }

    /// Creates a command for `argv`, in `directory` and with the program's environment.
    pub(super) fn create_command(&self, argv: &[OsString], directory: &RunDirectory) -> Command {
        let mut command = Command::new(&argv[0]);
        command.args(&argv[1..]).current_dir(directory.path());
        command.envs(COMMON_ENVIRONMENT).envs(self.environment.iter().cloned());
        command
    }

    /// Replaces the temporary paths in `stderr` with the names that the user knows.
    fn restore_source_names(&self, stderr: &str, directory: &RunDirectory) -> String {
        let stderr = stderr.replace(&format!("{}{MAIN_SEPARATOR}", directory.path().display()), "");
        match &self.renamed_source {
            Some((copy_name, original_name)) => stderr.replace(copy_name, original_name),
            None => stderr,
        }
    }

    /// Decides between the answer in `run.outcome` and the way that the process ended.
    fn classify_outcome(&self, run: &RunResult, directory: &RunDirectory) -> Result<RunOutcome> {
        let max_bytes = run.exit_status.map_or(MAX_OUTPUT_BYTES_AT_TIMEOUT, |_| MAX_OUTPUT_BYTES);
        if directory.exceeds_output_limit(max_bytes) {
            return Ok(RunOutcome::OutputLimitExceeded);
        }
        let Some(status) = run.exit_status else { return Ok(RunOutcome::Timeout) };
        let stderr = &run.output.stderr;
        // `void main` returns an arbitrary status, which must not hide a wrong answer. A signal has
        // no code, and a Windows exception has a negative one.
        let is_arbitrary_status =
            status.code() >= Some(0) && stderr.is_empty() && run.outcome.number().is_some();
        if status.success() || run.is_correct() || is_arbitrary_status {
            Ok(run.outcome.clone())
        } else if self.is_launch_failure(status, stderr) {
            Err(Error::CannotStart {
                description: escape_path(&self.argv[0]),
                output: stderr.clone(),
            })
        } else {
            Ok(RunOutcome::Crash(status))
        }
    }

    /// Whether `stderr` comes from a shell, a loader or an interpreter, and not from the solution.
    /// Those quote their argument, which a solution's own "can't open file" does not.
    fn is_launch_failure(&self, status: ExitStatus, stderr: &str) -> bool {
        let quotes_any = |argv: &[OsString]| {
            let mut arguments = argv.iter().map(|argument| argument.to_string_lossy());
            arguments
                .any(|it| !it.starts_with('-') && it != INPUT_FILE_NAME && stderr.contains(&*it))
        };
        let is_not_found = NOT_FOUND_MESSAGES.iter().any(|message| stderr.contains(message));
        self.build_directory.is_none()
            && !stderr.contains("Traceback")
            && (is_not_found && quotes_any(&self.argv[1..])
                || matches!(status.code(), Some(126 | 127)) && quotes_any(&self.argv))
    }
}
