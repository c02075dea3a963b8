//! The record of one run of a program on one map.

use std::process::ExitStatus;
use std::sync::Arc;
use std::time::Duration;

use super::outcome::{RunOutcome, split_answer, strip_pause_prompt};
use crate::chase::{Chase, Map};

/// Replaces the middle of an output that is too long to keep.
pub const TRUNCATION_MARKER: &str = "\n[...]";

/// One run of a program.
#[derive(Clone, Debug)]
pub struct RunResult {
    pub chase: Arc<Chase>,
    pub outcome: RunOutcome,
    pub output: RunOutput,
    /// `None` if the run was killed.
    pub exit_status: Option<ExitStatus>,
    pub usage: ResourceUsage,
    /// Whether it ran in a warm runtime. Its CPU time is then wall-clock time without start-up.
    pub is_warm: bool,
}

/// What a run printed. None of it is escaped.
#[derive(Clone, Debug, Default)]
pub struct RunOutput {
    pub stdout: String,
    pub stderr: String,
    /// The contents of `ttwo.out`, if the program created it.
    pub file: Option<String>,
}

/// What a process used.
#[derive(Clone, Copy, Debug, Default)]
pub struct ResourceUsage {
    pub cpu_time: Duration,
    /// In bytes, or 0 if unknown. On Unix it is at least what its parent had when it forked.
    pub peak_memory: u64,
}

impl RunOutput {
    /// What a judge reads: `ttwo.out` if the program created it, and otherwise standard output.
    pub fn get_judged_text(&self) -> &str {
        self.file.as_deref().unwrap_or(&self.stdout)
    }

    /// Reads the last line of the judged text, or of standard output if the file has only debug
    /// lines.
    pub fn parse_answer(&self) -> RunOutcome {
        let from_stdout = split_answer(&self.stdout).1;
        match self.file.as_deref().map(|text| split_answer(text).1) {
            Some(RunOutcome::NoOutput) => RunOutcome::EmptyOutputFile,
            Some(RunOutcome::NotANumber(_)) if from_stdout.number().is_some() => from_stdout,
            from_file => from_file.unwrap_or(from_stdout),
        }
    }

    /// Finds the first line of the judged text that is neither blank nor the answer.
    pub fn find_extra_line(&self) -> Option<&str> {
        split_answer(self.get_judged_text()).0.lines().find(|line| !line.trim().is_empty())
    }

    /// Lists standard output, `ttwo.out` and standard error, in that order, without the answer.
    pub fn list_debug_streams(&self) -> [&str; 3] {
        match &self.file {
            Some(file) => [&self.stdout, split_answer(file).0, &self.stderr],
            None => [split_answer(&self.stdout).0, "", &self.stderr],
        }
    }
}

impl RunResult {
    /// The map that it ran on.
    pub fn map(&self) -> &Map {
        self.chase.map()
    }

    /// The program's answer minus the correct one.
    pub fn answer_offset(&self) -> Option<i128> {
        self.outcome.number()?.checked_sub(self.chase.answer().into())
    }

    /// Whether the answer is correct, whatever else was printed.
    pub fn is_correct(&self) -> bool {
        self.answer_offset() == Some(0)
    }

    /// Whether the judged text is the correct answer followed only by white space.
    pub fn is_accepted(&self) -> bool {
        self.is_exact_answer(self.output.get_judged_text())
    }

    /// Whether a judge that reads only standard output would accept it.
    pub fn is_stdout_accepted(&self) -> bool {
        self.is_exact_answer(&self.output.stdout)
    }

    fn is_exact_answer(&self, text: &str) -> bool {
        strip_pause_prompt(text).trim_ascii_end() == self.chase.answer().to_string()
    }

    /// Its exit status, if that is not success.
    pub fn get_failure_status(&self) -> Option<ExitStatus> {
        self.exit_status.filter(|status| !status.success())
    }

    /// Whether the answer is correct and the exit status is success.
    pub fn has_succeeded(&self) -> bool {
        self.is_correct() && self.get_failure_status().is_none()
    }
}

/// Returns the complete lines of `text` before the [`TRUNCATION_MARKER`], and whether it has one.
pub fn split_at_truncation(text: &str) -> (&str, bool) {
    match text.split_once(TRUNCATION_MARKER) {
        Some((head, _)) => (&head[..head.rfind('\n').unwrap_or(0)], true),
        None => (text, false),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn empty_output_file_hides_an_answer_on_standard_output() {
        let file = Some(String::new());
        let output = RunOutput { stdout: "49\n".to_owned(), stderr: String::new(), file };
        assert_eq!(output.parse_answer(), RunOutcome::EmptyOutputFile);
    }
}
