//! Checks one submission: builds it, diagnoses its runs, and after a pass tests it as judges would.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::build::Submission;
use super::diagnosis::{Diagnosis, Progress};
use super::diagnostic::{Diagnostic, SourceFile};
use super::error::{Error, Result};
use super::maps::Cases;
use super::program_executor::ProgramExecutor;
use super::record::RunHistory;
use super::report::Report;
use super::rules::Rule;
use super::run::RunConfig;
use super::suitability::JudgeTest;

/// Lists the rules that [`check_submission`] tests on `submission`, in order.
pub fn list_rules(submission: &Submission) -> impl Iterator<Item = Rule> {
    Rule::ALL
        .iter()
        .copied()
        .filter(|&rule| rule != Rule::NoOverrun || submission.can_be_sanitized())
}

/// Builds `submission` and tests it on `cases`. Setting `is_cancelled` ends any build or run.
pub fn check_submission(
    submission: &Submission,
    cases: &Cases,
    timeout: Duration,
    is_cancelled: &AtomicBool,
    report_progress: &(dyn Fn(Progress) + Sync),
) -> Result<Report> {
    let build = submission.build_with_sanitizer(is_cancelled)?;
    let source = submission.find_file().and_then(SourceFile::read);
    let source = source.as_ref();
    let mut report = Report {
        warnings: Diagnostic::parse_warnings(&build.compiler_output, source),
        notes: Vec::from_iter(build.note.clone()),
        ..Report::default()
    };
    if submission.can_be_sanitized() && build.sanitized_program.is_none() {
        let note = "Overruns were not looked for: the compiler has no working sanitizer.";
        report.notes.push(note.to_owned());
    }

    let config = RunConfig { captures_stderr: false, ..RunConfig::new(timeout) };
    let executor = ProgramExecutor::new(submission, &build, config, is_cancelled);
    let mut history = RunHistory::new(&executor);
    let mut report =
        Diagnosis { history: &mut history, cases, source, report_progress, report }.run()?;

    if report.failure.is_none() {
        report.warnings.retain(Diagnostic::is_uninitialized_warning);
        let runs = history.runs();
        let test = JudgeTest { submission, build: &build, runs, config, is_cancelled };
        report.suitability = Some(test.run(&mut report.notes)?);
    }
    if is_cancelled.load(Relaxed) { Err(Error::Interrupted) } else { Ok(report) }
}
