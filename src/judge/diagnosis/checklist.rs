//! Decides whether a program keeps one rule.

use crate::chase::{Chase, Map};
use crate::judge::error::Result;
use crate::judge::maps::generate_random_maps;
use crate::judge::record::{RunHistory, RunResult};
use crate::judge::report::Failure;
use crate::judge::rules::{
    Control, Rule, RuleTest, find_required_rule, list_maps, list_situations, list_tests,
};

/// The number of maps without a situation that must be correct before it is blamed.
const UNAFFECTED_MAP_COUNT: usize = 12;

/// Finds the first run on the built-in maps that breaks `rule`.
///
/// The first rules require less than a correct answer, so that a program which only miscounts is not
/// told that it misreads the map.
pub fn find_failing_run(rule: Rule, history: &mut RunHistory<'_>) -> Result<Option<RunResult>> {
    let holds: fn(&RunResult) -> bool = match rule {
        Rule::PrintsNumber => |run| run.outcome.number().is_some(),
        Rule::FindsMeeting => is_nearly_correct,
        Rule::ReadsMap | Rule::StartsNorth => {
            return compare_with_controls(rule, history, |run, control| {
                (run.outcome == control.outcome) == (run.chase.answer() == control.chase.answer())
            });
        }
        Rule::TurnsWhenBlocked => {
            return compare_with_controls(rule, history, |run, control| {
                run.answer_offset().is_some_and(|offset| control.answer_offset() == Some(offset))
            });
        }
        // Any other wrong answer is left for the next rule, which has the same maps.
        Rule::NoEarlyStop => {
            let run = history.find_first(&list_maps(rule), |run| !run.is_correct())?;
            return Ok(run.filter(|run| run.outcome.is_giving_up()));
        }
        _ => RunResult::is_correct,
    };
    history.find_first(&list_maps(rule), |run| !holds(run))
}

/// Whether the answer is within two minutes of the correct one.
pub fn is_nearly_correct(run: &RunResult) -> bool {
    run.answer_offset().is_some_and(|offset| (-2..=2).contains(&offset))
}

/// Finds the first test of `rule` whose run and whose control's run do not satisfy `are_consistent`,
/// and returns a wrong run of the two.
fn compare_with_controls(
    rule: Rule,
    history: &mut RunHistory<'_>,
    are_consistent: fn(&RunResult, &RunResult) -> bool,
) -> Result<Option<RunResult>> {
    // This records the runs in parallel. The loop then compares them in order.
    history.find_first(&list_maps(rule), |run| !is_nearly_correct(run))?;
    for RuleTest { map, control, .. } in list_tests(rule) {
        let control = control.as_ref().expect("a relative test has a control");
        let run = history.request_run(map)?;
        let control_run = history.request_run(&control.map)?;
        if !are_consistent(&run, &control_run) {
            return Ok(Some(if run.is_correct() { control_run } else { run }));
        }
    }
    Ok(None)
}

/// Finds the control of `map`, if that is a test of `rule`.
pub fn find_control(rule: Rule, map: &Map) -> Option<&'static Control> {
    list_tests(rule).find(|test| test.map == *map)?.control.as_ref()
}

/// Attributes a failure of an early rule to one direction, if the runs show that.
///
/// The early rules' maps need a turn from the east and a step south, which only later tests isolate.
/// If the first of those tests that fails is for a situation in the failing chase, and the program is
/// correct on maps without that situation, then that test is the better explanation.
pub fn isolate_direction(
    failure: &Failure,
    history: &mut RunHistory<'_>,
) -> Result<Option<Failure>> {
    if failure.rule >= Rule::TurnsRight || failure.run.outcome.is_killed() {
        return Ok(None);
    }
    let tests = list_tests(Rule::TurnsRight).chain(list_tests(Rule::StepsEachWay));
    let maps: Vec<_> = tests.map(|test| test.map.clone()).collect();
    let Some(run) = history.find_first(&maps, |run| !run.is_correct())? else { return Ok(None) };
    let Some(control) = find_control(Rule::StepsEachWay, run.map()) else { return Ok(None) };
    let is_in_chase =
        |chase: &Chase| list_situations(chase).contains(&control.absent_situations[0]);
    // A timeout proves nothing here, because it may have been shortened.
    if run.outcome.is_killed() || !is_in_chase(&failure.run.chase) {
        return Ok(None);
    }
    let simple_chases = generate_random_maps(6).map(Chase::new).filter(|chase| {
        find_required_rule(&list_situations(chase)) <= Rule::StepsEachWay && !is_in_chase(chase)
    });
    let other_maps = simple_chases.take(UNAFFECTED_MAP_COUNT).map(|chase| chase.map().clone());
    let maps: Vec<_> = other_maps.chain([control.map.clone()]).collect();
    let is_isolated = history.test_all(&maps, RunResult::is_correct)?;
    Ok(is_isolated.then(|| Failure::new(Rule::StepsEachWay, run)))
}
