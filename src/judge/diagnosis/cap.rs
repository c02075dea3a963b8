//! Locates a fixed cap by binary search on the length of the chase.

use super::stop_rule::{filter_meetings, gives_up_like};
use crate::chase::{Chase, Map, Walker};
use crate::judge::error::Result;
use crate::judge::maps::{GALLERY_MAPS, LATE_MEETING_MAPS, list_suffixes};
use crate::judge::mistake::Mistake;
use crate::judge::record::{RunHistory, RunResult};

/// The number of maps that are run on each side of a suspected cap, to refute it.
const PROBE_COUNT: usize = 8;

/// The units that a program may count, each with the walkers whose steps it counts.
const UNITS: [(&str, &[Walker]); 4] = [
    ("minutes", &[]),
    ("farmer's steps", &[Walker::Farmer]),
    ("cows' steps", &[Walker::Cows]),
    ("steps", &Walker::BOTH),
];

/// Finds the cap, if every meeting that the program finds is earlier than every one that it misses.
pub fn find_cap(failing_run: &RunResult, history: &mut RunHistory<'_>) -> Result<Option<Mistake>> {
    if !failing_run.outcome.is_giving_up() {
        return Ok(None);
    }
    let maps = list_maps_by_answer();
    let (shorter, longer) = maps.split_at(find_first_miss(&maps, history)?);
    let nearest = shorter.iter().rev().take(PROBE_COUNT).chain(longer.iter().take(PROBE_COUNT));
    let evenly_spaced = maps.iter().step_by(maps.len() / PROBE_COUNT);
    let probes: Vec<_> = nearest.chain(evenly_spaced).cloned().collect();
    history.test_all(&probes, |run| run.is_correct() || gives_up_like(run, failing_run))?;

    let (correct_runs, wrong_runs): (Vec<_>, Vec<_>) =
        filter_meetings(history.runs()).partition(|run| run.is_correct());
    if !wrong_runs.iter().all(|run| gives_up_like(run, failing_run)) {
        return Ok(None);
    }
    Ok(UNITS.into_iter().find_map(|(unit, walkers)| {
        let max_found = correct_runs.iter().map(|run| count_units(&run.chase, walkers)).max()?;
        let min_missed = wrong_runs.iter().map(|run| count_units(&run.chase, walkers)).min()?;
        let is_tight = max_found < min_missed && min_missed - max_found <= 3 + max_found / 4;
        is_tight.then_some(Mistake::Cap { unit, max_found, min_missed })
    }))
}

/// Lists the suffixes of the built-in chases, which cover nearly every answer, in ascending order.
fn list_maps_by_answer() -> Vec<Map> {
    let maps = LATE_MEETING_MAPS.iter().step_by(2).chain(GALLERY_MAPS.iter()).cloned();
    let chases: Vec<_> = maps.map(Chase::new).filter(|chase| chase.meeting().is_some()).collect();
    let mut suffixes: Vec<_> = chases.iter().flat_map(list_suffixes).collect();
    suffixes.sort_by_key(|&(answer, _)| answer);
    suffixes.into_iter().map(|(_, map)| map).collect()
}

/// Finds the index of the first wrong answer in `maps`, assuming that all later ones are wrong.
fn find_first_miss(maps: &[Map], history: &mut RunHistory<'_>) -> Result<usize> {
    let mut range = 0..maps.len();
    while !range.is_empty() {
        let middle = range.start.midpoint(range.end);
        if history.request_run(&maps[middle])?.is_correct() {
            range.start = middle + 1;
        } else {
            range.end = middle;
        }
    }
    Ok(range.start)
}

/// Counts the steps of `walkers` up to the meeting, or the minutes if `walkers` is empty.
fn count_units(chase: &Chase, walkers: &[Walker]) -> u64 {
    let count_steps = |&walker: &Walker| {
        let orbit = chase.orbits()[walker];
        let minutes = orbit.states_from(0).zip(orbit.states_from(1)).take(chase.answer() as usize);
        minutes.filter(|(before, after)| before.cell != after.cell).count() as u64
    };
    if walkers.is_empty() { chase.answer() } else { walkers.iter().map(count_steps).sum() }
}
