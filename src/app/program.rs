//! The user's program: its run on the open map, and its check on all maps.

use std::sync::Arc;

use super::context::{Pending, UpdateContext};
use crate::chase::Map;
use crate::judge::{self, LiveProgram, LiveRun, Report, Submission};
use crate::tasks::Response;
use crate::tasks::program::{CheckProgram, RuleResult, RunProgram};

/// The results for the program as it now is on disk.
#[derive(Debug)]
pub struct UserProgram {
    program: Arc<LiveProgram>,
    pending_run: Pending<RunProgram>,
    run_result: Option<Result<LiveRun, judge::Error>>,
    pending_check: Pending<CheckProgram>,
    /// `None` until the user requests a check. After that, each save of the source starts another.
    check: Option<CheckState>,
    shows_checklist: bool,
}

/// A check that is running or has finished.
#[derive(Debug)]
pub struct CheckState {
    /// Until the check has finished, this has only the results of the rules tested so far.
    pub report: Report,
    pub status: CheckStatus,
}

/// How far a check has got.
#[derive(Debug)]
pub enum CheckStatus {
    Running,
    Finished,
    /// The program could not be checked.
    Aborted(judge::Error),
}

impl UserProgram {
    pub(super) fn new(program: LiveProgram) -> Self {
        Self {
            program: Arc::new(program),
            pending_run: Pending::default(),
            run_result: None,
            pending_check: Pending::default(),
            check: None,
            shows_checklist: false,
        }
    }

    /// The source or the command.
    pub fn submission(&self) -> &Submission {
        &self.program.submission
    }

    /// A statement that prints a debug line in the program's language.
    pub fn debug_statement(&self) -> &'static str {
        self.program.debug_statement
    }

    /// The latest check, if the user has requested one.
    pub fn check(&self) -> Option<&CheckState> {
        self.check.as_ref()
    }

    /// Whether the panel shows the checklist: during a check, and after a pass until the next key.
    pub fn shows_checklist(&self) -> bool {
        self.shows_checklist
    }

    /// The result of the run on the open map. Widgets get it from `Revealed`.
    pub(super) fn run_result(&self) -> Option<&Result<LiveRun, judge::Error>> {
        self.run_result.as_ref()
    }

    /// Returns the simplest map that the check found a fault on, and the minute to open it at.
    pub(super) fn get_failing_example(&self) -> Option<(&Map, u64)> {
        let failure = self.check.as_ref()?.report.failure.as_ref()?;
        failure
            .depends_on_map()
            .then(|| (failure.run.map(), failure.find_disputed_minute().unwrap_or(0)))
    }

    /// Discards the last run, and requests one on `map`.
    pub(super) fn start_run(&mut self, map: &Arc<Map>, context: &mut UpdateContext) {
        self.run_result = None;
        let task = RunProgram { program: Arc::clone(&self.program), map: Arc::clone(map) };
        self.pending_run.start(task, context);
    }

    /// Discards the last check, and requests another.
    pub(super) fn start_check(&mut self, context: &mut UpdateContext) {
        self.check = Some(CheckState { report: Report::default(), status: CheckStatus::Running });
        self.shows_checklist = true;
        self.pending_check.start(CheckProgram(Arc::clone(&self.program)), context);
    }

    /// Repeats the run on `map` and any check, because the program's file has changed.
    pub(super) fn handle_file_change(&mut self, map: &Arc<Map>, context: &mut UpdateContext) {
        self.start_run(map, context);
        if self.check.is_some() {
            self.start_check(context);
        }
    }

    /// Handles `response`, and returns whether it completed a check.
    pub(super) fn handle_response(&mut self, response: &mut Response) -> bool {
        if let Some(result) = self.pending_run.receive(response) {
            self.run_result = Some(result);
        }
        let Some(check) = &mut self.check else { return false };
        check.report.results.extend(self.pending_check.receive_progress::<RuleResult>(response));
        let Some(result) = self.pending_check.receive(response) else { return false };
        self.shows_checklist = result.as_ref().is_ok_and(|report| report.failure.is_none());
        match result {
            Ok(report) => *check = CheckState { report, status: CheckStatus::Finished },
            Err(error) => check.status = CheckStatus::Aborted(error),
        }
        true
    }

    /// Hides the checklist, unless the check is still running.
    pub(super) fn dismiss_checklist(&mut self) {
        self.shows_checklist = self.pending_check.is_pending();
    }
}
