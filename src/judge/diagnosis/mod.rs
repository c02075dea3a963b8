//! Finds the first rule that a program breaks, and why.
//!
//! A false cause is worse than none, so each cause is a hypothesis: further maps are chosen to refute
//! it, and it is named only if none does.

mod cap;
mod cause;
mod checklist;
mod hang;
mod input_output;
mod models;
mod overrun;
mod same_row;
mod shrink;
mod stop_rule;
#[cfg(test)]
mod tests;

use super::diagnostic::{Diagnostic, SourceFile};
use super::error::Result;
use super::maps::Cases;
use super::mistake::Mistake;
use super::record::{RunHistory, RunOutcome, RunResult, Variant};
use super::report::{Failure, Report};
use super::rules::{Rule, list_maps, list_tests};
use overrun::{Sanitizer, SanitizerFinding};

/// An event during a check.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// This rule holds, or fails.
    RuleTested(Rule, bool),
    /// The case with this 1-based number has started.
    CaseStarted(usize),
    /// An answer is wrong, and the search for its cause has started.
    FindingCause,
}

/// Everything that a diagnosis reads, and the report that it fills in.
pub struct Diagnosis<'a, 'b> {
    pub history: &'a mut RunHistory<'b>,
    pub cases: &'a Cases,
    pub source: Option<&'a SourceFile>,
    pub report_progress: &'a (dyn Fn(Progress) + Sync),
    /// It starts with the build's warnings and notes.
    pub report: Report,
}

impl Diagnosis<'_, '_> {
    /// Tests each rule in order, and explains the first that fails.
    pub fn run(mut self) -> Result<Report> {
        match self.find_wrong_answer()? {
            Some(failure) => self.explain_failure(failure)?,
            None => self.test_remaining_rules()?,
        }
        Ok(self.report)
    }

    fn find_wrong_answer(&mut self) -> Result<Option<Failure>> {
        // If only the user's maps must pass, the other rules serve only to explain a failure.
        let skips_rules =
            self.cases.has_only_user_maps() && self.find_failing_run(Rule::OtherMaps)?.is_none();
        let first_rule = if skips_rules { Rule::OtherMaps } else { Rule::PrintsNumber };
        for &rule in Rule::ALL.iter().filter(|&&rule| rule >= first_rule && rule.concerns_answer())
        {
            if let Some(run) = self.find_failing_run(rule)? {
                return Ok(Some(Failure::new(rule, run)));
            }
            self.record_result(rule, true);
        }
        self.report.map_count = self.history.runs().len();
        // Its time is then measured as a judge would measure it.
        let slowest_run = self.history.repeat_slowest_warm_run()?.filter(|run| !run.is_correct());
        Ok(slowest_run.map(|run| Failure::new(Rule::OtherMaps, run.clone())))
    }

    fn find_failing_run(&mut self, rule: Rule) -> Result<Option<RunResult>> {
        if rule != Rule::OtherMaps {
            return checklist::find_failing_run(rule, self.history);
        }
        let get_map = |index| {
            (self.report_progress)(Progress::CaseStarted(index + 1));
            self.cases.get_map(index)
        };
        self.history.find_first_generated(self.cases.count(), get_map, |run| !run.is_correct())
    }

    fn explain_failure(&mut self, mut failure: Failure) -> Result<()> {
        (self.report_progress)(Progress::FindingCause);
        if !failure.run.outcome.is_killed() {
            let outcome = self.history.rerun(failure.run.map())?.outcome;
            failure.second_outcome = (outcome != failure.run.outcome).then_some(outcome);
        }
        if failure.second_outcome.is_none() {
            self.history.is_probing = true;
            let explained = cause::explain_failure(failure.clone(), self.source, self.history)?;
            let run = &explained.run;
            if !run.is_warm || self.history.rerun(run.map())?.outcome == run.outcome {
                failure = explained;
            }
        }
        // The explanation may have moved the failure past rules whose maps it then ran.
        for &rule in Rule::ALL.iter().filter(|&&rule| rule < failure.rule) {
            let is_correct = |map| self.history.get_run(map).is_some_and(RunResult::is_correct);
            if self.report.get_result(rule).is_none() && list_maps(rule).iter().all(is_correct) {
                self.record_result(rule, true);
            }
        }
        if matches!(failure.run.outcome, RunOutcome::Crash(_)) {
            failure.crash = Diagnostic::parse_crash(&failure.run.output.stderr, self.source);
        }
        // A hang that is explained is not worth another timeout.
        if !failure.run.outcome.is_killed() || failure.mistakes.is_empty() {
            self.find_overrun_in_failure(&mut failure)?;
        }
        self.record_result(failure.rule, false);
        self.report.failure = Some(failure);
        Ok(())
    }

    fn find_overrun_in_failure(&mut self, failure: &mut Failure) -> Result<()> {
        let executor = self.history.executor();
        let Some(sanitizer) = Sanitizer::new(executor, self.source)? else { return Ok(()) };
        let verdict = failure.run.outcome.verdict();
        match sanitizer.examine_failure(&failure.run)? {
            SanitizerFinding::Overrun(map, overrun) => {
                self.report.overrun = Some(overrun);
                self.record_result(Rule::NoOverrun, false);
                // The padded build could also differ by the value of an uninitialized variable.
                if matches!(failure.mistakes[..], [] | [Mistake::EarlyStop])
                    && !self.report.warnings.iter().any(Diagnostic::is_uninitialized_warning)
                    && let Some(padded) = executor.create_variant(Variant::Padded)?
                    && RunHistory::new(&*padded).request_run(&map)?.is_correct()
                {
                    failure.mistakes = vec![Mistake::Overrun];
                    if failure.stop_evidence.take().is_some() {
                        failure.rule = Rule::LongerChases;
                    }
                }
            }
            SanitizerFinding::Crash(crash)
                if matches!(failure.run.outcome, RunOutcome::Crash(_)) =>
            {
                failure.crash = Some(crash);
            }
            SanitizerFinding::NoReport(outcome) if outcome.verdict() != verdict => {
                self.note_sanitizer_failure(&outcome);
            }
            _ => {}
        }
        Ok(())
    }

    /// Tests the rules that a program can break with every answer correct. None hides another.
    fn test_remaining_rules(&mut self) -> Result<()> {
        let mut results = vec![
            (Rule::OnlyAnswer, self.find_confirmed_run(|run| !run.is_accepted())?),
            (Rule::ExitStatus, self.find_confirmed_run(|run| run.get_failure_status().is_some())?),
        ];
        if let Some(sanitizer) = Sanitizer::new(self.history.executor(), self.source)? {
            let edge_maps = list_tests(Rule::TurnsAtEdges).step_by(2).map(|test| test.map.clone());
            let mut maps: Vec<_> = edge_maps.chain(self.cases.select_subset()).collect();
            maps.retain(|map| self.history.get_run(map).is_some());
            match sanitizer.search_maps(&maps)? {
                SanitizerFinding::Clean => results.push((Rule::NoOverrun, None)),
                SanitizerFinding::Overrun(map, overrun) => {
                    self.report.overrun = Some(overrun);
                    results.push((Rule::NoOverrun, self.history.get_run(&map).cloned()));
                }
                SanitizerFinding::Crash(crash) => {
                    self.report.notes.push(format!("With a sanitizer: {crash}."));
                }
                SanitizerFinding::NoReport(outcome) => self.note_sanitizer_failure(&outcome),
            }
        }
        for (rule, failing_run) in results {
            self.record_result(rule, failing_run.is_none());
            if self.report.failure.is_none() {
                self.report.failure = failing_run.map(|run| Failure::new(rule, run));
            }
        }
        Ok(())
    }

    /// Finds the first recorded run that satisfies `predicate` in a process of its own.
    fn find_confirmed_run(&self, predicate: fn(&RunResult) -> bool) -> Result<Option<RunResult>> {
        for run in self.history.runs().iter().filter(|run| predicate(run)) {
            let run = if run.is_warm { self.history.rerun(run.map())? } else { run.clone() };
            if predicate(&run) {
                return Ok(Some(run));
            }
        }
        Ok(None)
    }

    fn record_result(&mut self, rule: Rule, holds: bool) {
        self.report.results.insert(rule, holds);
        (self.report_progress)(Progress::RuleTested(rule, holds));
    }

    fn note_sanitizer_failure(&mut self, outcome: &RunOutcome) {
        let note = format!("Overruns could not be looked for: with a sanitizer, it {outcome}.");
        self.report.notes.push(note);
    }
}
