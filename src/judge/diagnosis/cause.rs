//! Explains a wrong answer: the rule that it really breaks, the simplest map, and the mistakes.

use super::checklist::{find_control, isolate_direction};
use super::shrink::shrink_failure;
use super::{cap, hang, input_output, models, same_row, stop_rule};
use crate::judge::debug_lines::DebugLines;
use crate::judge::diagnostic::SourceFile;
use crate::judge::error::Result;
use crate::judge::maps::get_sample;
use crate::judge::mistake::Mistake;
use crate::judge::record::{RunHistory, RunOutcome, RunResult};
use crate::judge::report::Failure;
use crate::judge::rules::Rule;

/// Explains `failure`, which is the first and is repeatable. The result may have another rule.
pub fn explain_failure(
    mut failure: Failure,
    source: Option<&SourceFile>,
    history: &mut RunHistory<'_>,
) -> Result<Failure> {
    // The tests of the earlier rules are already as simple as possible.
    let can_shrink = failure.rule >= Rule::NoEarlyStop && !failure.run.outcome.is_killed();
    if stop_rule::test_signature(&failure, history)? {
        let candidate = Failure::new(Rule::NoEarlyStop, failure.run.clone());
        let candidate = add_details(candidate, can_shrink, source, history)?;
        if let Some(confirmed) = stop_rule::add_evidence(candidate, history.runs()) {
            return Ok(confirmed);
        }
    }
    if failure.rule == Rule::NoEarlyStop {
        failure.rule = Rule::LongerChases;
    }
    let mut failure = add_details(failure, can_shrink, source, history)?;
    if failure.mistakes.is_empty()
        && let Some(isolated) = isolate_direction(&failure, history)?
    {
        return add_details(isolated, can_shrink, source, history);
    }
    failure.stop_evidence = hang::summarize_evidence(&failure, history.runs());
    Ok(failure)
}

fn add_details(
    mut failure: Failure,
    can_shrink: bool,
    source: Option<&SourceFile>,
    history: &mut RunHistory<'_>,
) -> Result<Failure> {
    if let Some(control) = find_control(failure.rule, failure.run.map()) {
        failure.control = Some((control, history.request_run(&control.map)?));
    }
    if can_shrink {
        failure.run = shrink_failure(failure.run, history)?;
    }
    failure.mistakes = find_mistakes(failure.rule, &failure.run, source, history)?;
    // The search for mistakes may have run a shorter failing map.
    let is_same_failure =
        |run: &&RunResult| !run.is_correct() && run.outcome == failure.run.outcome;
    let shortest = history.runs().iter().filter(is_same_failure).min_by_key(|run| run.chase.end());
    if can_shrink && let Some(shortest) = shortest {
        failure.run = shrink_failure(shortest.clone(), history)?;
    }
    // A timeout proves nothing here, because it may have been shortened.
    let sample_run = history.request_run(get_sample())?;
    failure.fails_sample = !sample_run.is_correct() && sample_run.outcome != RunOutcome::Timeout;
    failure.debug_lines = DebugLines::read(&failure.run, history.runs());
    Ok(failure)
}

fn find_mistakes(
    rule: Rule,
    failing_run: &RunResult,
    source: Option<&SourceFile>,
    history: &mut RunHistory<'_>,
) -> Result<Vec<Mistake>> {
    if let Some(mistake) = hang::find_mistake(failing_run, history)? {
        return Ok(vec![mistake]);
    }
    // A program with no stop rule would spend its whole timeout on each false hypothesis.
    history.shortens_timeouts = true;
    if rule <= Rule::ReadsMap
        && let Some(mistake) = input_output::find_mistake(failing_run, source, history)?
    {
        return Ok(vec![mistake]);
    }
    if rule >= Rule::StartsAnywhere && same_row::misses_one_walker(failing_run, history)? {
        return Ok(vec![Mistake::OneWalkerPerRow]);
    }
    // The first map is enclosed by obstacles, so no wrong walk can crash on it.
    if rule == Rule::PrintsNumber
        && matches!(failing_run.outcome, RunOutcome::Crash(_) | RunOutcome::NotANumber(_))
    {
        return Ok(Vec::new());
    }
    let is_long_chase = rule >= Rule::NoEarlyStop;
    let max_rule = rule.max(if is_long_chase { Rule::LongerChases } else { Rule::CountsMinutes });
    let mistakes = models::find_mistakes(max_rule, failing_run, history)?;
    if mistakes.is_empty() && is_long_chase {
        return Ok(Vec::from_iter(cap::find_cap(failing_run, history)?));
    }
    Ok(mistakes)
}
