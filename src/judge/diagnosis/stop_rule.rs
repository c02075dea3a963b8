//! Recognizes a stop rule that gives up too soon, whatever that rule is.
//!
//! Ad hoc stop rules share a signature: the program is correct on most maps with a meeting, and
//! every wrong answer is 0. A wrong walk also gives 0 on many maps, but on others it finds a meeting
//! at the wrong minute. A rule that is wrong on most maps is recognized only if one kind of repeat
//! separates its wrong answers from its correct ones.

use itertools::Itertools;
use rand::RngExt;

use super::checklist::find_control;
use crate::chase::generate::{random_map, seeded};
use crate::chase::{Chase, Map, Pair, Size, Walker};
use crate::judge::error::Result;
use crate::judge::maps::{find_faced_cells, generate_random_maps};
use crate::judge::mistake::{Mistake, Recurrence, VisitCounter};
use crate::judge::record::{RunHistory, RunResult};
use crate::judge::report::{Failure, StopEvidence};
use crate::judge::rules::{Rule, list_maps};

const EQUIVALENT_MAP_COUNT: u64 = 24;
/// The number of correct answers that shows that the program can find a meeting.
const MIN_CORRECT_COUNT: usize = 20;
const RANDOM_MAP_COUNT: usize = 80;

/// Runs more maps with a meeting if `failure` gave up on one, and returns whether the runs have the
/// signature.
pub fn test_signature(failure: &Failure, history: &mut RunHistory<'_>) -> Result<bool> {
    let failing_run = &failure.run;
    let matches_signature = |run: &RunResult| run.is_correct() || gives_up_like(run, failing_run);
    if failing_run.chase.meeting().is_none()
        || !filter_meetings(history.runs()).all(matches_signature)
    {
        return Ok(false);
    }
    // A stop rule does not depend on where the chase is, and a bound does.
    if let Some(control) = find_control(failure.rule, failing_run.map())
        && control.is_translation
        && history.request_run(&control.map)?.is_correct()
    {
        return Ok(false);
    }
    let movement_rules = Rule::ALL.iter().filter(|&&rule| rule < Rule::ZeroForNever);
    let maps: Vec<_> = generate_equivalent_maps(&failing_run.chase)
        .chain(generate_meeting_maps().take(RANDOM_MAP_COUNT))
        .chain(movement_rules.flat_map(|&rule| list_maps(rule)))
        .unique_by(Map::to_string)
        .collect();
    Ok(history.test_all(&maps, matches_signature)?
        && partition_runs(failing_run, history.runs()).is_some())
}

/// Adds the evidence to `failure`, or returns `None` if `runs` or its details contradict the
/// signature.
pub fn add_evidence(mut failure: Failure, runs: &[RunResult]) -> Option<Failure> {
    let (correct_runs, wrong_runs) = partition_runs(&failure.run, runs)?;
    if failure.mistakes.is_empty() {
        failure.mistakes.push(Mistake::EarlyStop);
    }
    let chase = &failure.run.chase;
    let predicted_minutes = match failure.mistakes[..] {
        [Mistake::EarlyStop] => Some(0..=u64::MAX),
        [Mistake::Stop(stop)] => (stop.depends_on_recurrence())
            .then(|| stop.find_stop_minute(chase, 0)..=stop.find_stop_minute(chase, 1)),
        [Mistake::Cap { .. }] => None,
        _ => return None,
    };
    let printed_minutes = match failure.debug_lines.comparison() {
        Some(comparison) if comparison.difference.is_some() => return None,
        // A line that is printed before each move is a minute behind the final states.
        Some(comparison) if comparison.ending.is_some() => {
            comparison.minute..=comparison.minute + 1
        }
        Some(comparison) => comparison.minute..=u64::MAX,
        None => 0..=u64::MAX,
    };
    let best_match = predicted_minutes.and_then(|predicted_minutes| {
        let is_possible =
            |minute| predicted_minutes.contains(&minute) && printed_minutes.contains(&minute);
        find_recurrence(chase, is_possible, &correct_runs, &wrong_runs)
    });
    let has_printed_ending = failure.debug_lines.comparison().is_some_and(|it| it.ending.is_some());
    let is_exact_match = matches!(best_match, Some((_, 0)));
    if correct_runs.len() <= wrong_runs.len() && !is_exact_match {
        return None;
    }
    failure.stop_evidence = Some(StopEvidence::GivesUp {
        correct_count: correct_runs.len(),
        wrong_count: wrong_runs.len(),
        recurrence: best_match.map(|(recurrence, _)| recurrence),
        is_likely_stop: has_printed_ending || is_exact_match,
    });
    Some(failure)
}

/// Whether `run` gave up with the same outcome as `failing_run`.
pub fn gives_up_like(run: &RunResult, failing_run: &RunResult) -> bool {
    run.outcome.is_giving_up() && run.outcome == failing_run.outcome
}

/// Generates an infinite series of random maps with a meeting.
pub fn generate_meeting_maps() -> impl Iterator<Item = Map> {
    generate_random_maps(4).filter(|map| Chase::new(map.clone()).meeting().is_some())
}

/// Keeps the runs on maps with a meeting.
pub fn filter_meetings(runs: &[RunResult]) -> impl Iterator<Item = &RunResult> {
    runs.iter().filter(|run| run.chase.meeting().is_some())
}

/// Splits the runs with a meeting into correct and wrong ones, if they have the signature.
fn partition_runs<'a>(
    failing_run: &RunResult,
    runs: &'a [RunResult],
) -> Option<(Vec<&'a RunResult>, Vec<&'a RunResult>)> {
    let (correct, wrong): (Vec<_>, Vec<_>) =
        filter_meetings(runs).partition(|run| run.is_correct());
    // A faulty test for the meeting would miss every meeting with the same angle between the walkers.
    let get_meeting_angle = |run: &RunResult| {
        let Pair { farmer, cows } = run.chase.states_at(run.chase.end());
        (farmer.heading as usize + 4 - cows.heading as usize) % 4
    };
    let has_signature = correct.len() >= MIN_CORRECT_COUNT
        && wrong.iter().all(|run| gives_up_like(run, failing_run))
        && correct
            .iter()
            .map(|run| get_meeting_angle(run))
            .contains(&get_meeting_angle(failing_run));
    has_signature.then_some((correct, wrong))
}

/// Generates maps with the same chase, by randomizing the cells that it never faces. A correct walk
/// cannot tell them apart, and a wrong walk takes a different route on each.
fn generate_equivalent_maps(chase: &Chase) -> impl Iterator<Item = Map> {
    let faced_cells = find_faced_cells(chase);
    (0..EQUIVALENT_MAP_COUNT).map(move |index| {
        let mut rng = seeded(5, index);
        let noise = random_map(Size::JUDGE, rng.random_range(0.05..0.3), &mut rng);
        let mut map = chase.map().clone();
        let starts = Walker::BOTH.map(|walker| map.starts()[walker]);
        for cell in Size::JUDGE.area().cells() {
            if !faced_cells.contains(cell) && !starts.contains(&cell) {
                let is_obstacle = noise.obstacles().contains(cell);
                map.set_obstacle(cell, is_obstacle).expect("the cell is not a start");
            }
        }
        map
    })
}

/// Finds what repeats in `chase` at a minute that `is_possible`, and best separates the wrong runs
/// from the correct ones: a visit count that every wrong run reaches, and the fewest correct runs do.
/// Also returns the number of those correct runs.
fn find_recurrence(
    chase: &Chase,
    is_possible: impl Fn(u64) -> bool,
    correct_runs: &[&RunResult],
    wrong_runs: &[&RunResult],
) -> Option<(Recurrence, usize)> {
    let candidates = VisitCounter::list_all().filter_map(|counter| {
        let find_max_count = |run: &RunResult, last_minute| {
            let visits = counter.count_visits(&run.chase).take_while(|it| it.minute <= last_minute);
            visits.map(|visit| visit.visit_count).fold(0, u32::max)
        };
        // A count that is reached at the meeting is consistent with either outcome.
        let threshold = wrong_runs.iter().map(|run| find_max_count(run, run.chase.end())).min();
        let threshold = threshold.filter(|&count| count >= 2)?;
        let false_positives =
            correct_runs.iter().filter(|run| find_max_count(run, run.chase.end() - 1) >= threshold);
        let mut visits = counter.count_visits(chase).filter(|visit| is_possible(visit.minute));
        let recurrence = visits.find(|visit| visit.visit_count >= threshold)?;
        Some((recurrence, false_positives.count()))
    });
    candidates.min_by_key(|&(_, false_positive_count)| false_positive_count)
}
