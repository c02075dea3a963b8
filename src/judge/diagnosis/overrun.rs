//! Runs a program's sanitized build, and parses what it reports.

use crate::chase::Map;
use crate::judge::diagnostic::{Diagnostic, SourceFile};
use crate::judge::error::Result;
use crate::judge::record::{Executor, RunHistory, RunMode, RunOutcome, RunResult, Variant};

/// The sanitized build of a program.
pub struct Sanitizer<'a> {
    executor: Box<dyn Executor + 'a>,
    source: Option<&'a SourceFile>,
}

/// The first problem that a sanitized build had.
pub enum SanitizerFinding {
    Clean,
    Overrun(Map, Diagnostic),
    Crash(Diagnostic),
    /// The run ended with this outcome, and the sanitizer reported nothing.
    NoReport(RunOutcome),
}

impl<'a> Sanitizer<'a> {
    /// Returns `None` if the program of `executor` has no sanitized build.
    pub fn new(executor: &'a dyn Executor, source: Option<&'a SourceFile>) -> Result<Option<Self>> {
        Ok(executor.create_variant(Variant::Sanitized)?.map(|executor| Self { executor, source }))
    }

    /// Runs `maps`, on which the plain build terminates.
    pub fn search_maps(&self, maps: &[Map]) -> Result<SanitizerFinding> {
        let run = RunHistory::new(&*self.executor).find_first(maps, has_problem)?;
        Ok(self.parse_finding(run))
    }

    /// Runs the map of `failing_run`, which is a run of the plain build.
    pub fn examine_failure(&self, failing_run: &RunResult) -> Result<SanitizerFinding> {
        let is_hang = failing_run.outcome.is_killed();
        let mode = if is_hang { RunMode::ShortTimeout } else { RunMode::Default };
        let run = self.executor.execute(failing_run.map(), mode, &|| false)?;
        Ok(self.parse_finding(Some(run).filter(has_problem)))
    }

    fn parse_finding(&self, run: Option<RunResult>) -> SanitizerFinding {
        let Some(run) = run else { return SanitizerFinding::Clean };
        let report = &run.output.stderr;
        let locate = |message: &str| Diagnostic::new(message, report, self.source);
        match (describe_overrun(report), parse_asan_error(report).map(locate)) {
            (Some(message), _) => SanitizerFinding::Overrun(run.map().clone(), locate(&message)),
            (_, Some(crash @ Diagnostic { line: Some(_), .. })) => SanitizerFinding::Crash(crash),
            _ => SanitizerFinding::NoReport(run.outcome),
        }
    }
}

fn has_problem(run: &RunResult) -> bool {
    matches!(run.outcome, RunOutcome::Crash(_))
        || run.outcome.is_killed()
        || describe_overrun(&run.output.stderr).is_some()
}

/// Parses the kind of error that the address sanitizer reported, such as `heap-buffer-overflow`.
fn parse_asan_error(report: &str) -> Option<&str> {
    report.split_once("ERROR: AddressSanitizer: ")?.1.split_whitespace().next()
}

/// Describes the overrun in `report` in a few words, if it has one.
fn describe_overrun(report: &str) -> Option<String> {
    if let Some((_, rest)) = report.split_once("runtime error: index ") {
        return Some(format!("index {}", rest.lines().next()?));
    }
    // libstdc++ names the function whose assertion failed, and libc++ names the fault.
    let is_index_assertion = |line: &str| {
        line.contains("operator[]") && line.contains("Assertion")
            || line.contains("libc++") && line.contains("out of bounds")
    };
    if report.lines().any(is_index_assertion) {
        return Some("an index outside a string or a container".to_owned());
    }
    let kind = parse_asan_error(report).filter(|kind| kind.contains("-buffer-"))?;
    let access = if report.contains("\nWRITE of size") { "a write" } else { "a read" };
    Some(format!("{access} outside an array ({kind})"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn describe_overrun_accepts_only_an_access_outside_a_buffer() {
        for (error, expected) in [
            (
                "heap-buffer-overflow on\nWRITE of size 4",
                Some("a write outside an array (heap-buffer-overflow)"),
            ),
            (
                "stack-buffer-underflow on\nREAD of size 1",
                Some("a read outside an array (stack-buffer-underflow)"),
            ),
            ("SEGV on unknown address", None),
        ] {
            let report = format!("==7==ERROR: AddressSanitizer: {error}");
            assert_eq!(describe_overrun(&report).as_deref(), expected);
        }
    }
}
