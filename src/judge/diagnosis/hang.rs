//! Explains a failure on a map with no meeting, which is usually a hang.

use super::stop_rule::{filter_meetings, generate_meeting_maps};
use crate::chase::{Chase, Map};
use crate::judge::error::Result;
use crate::judge::maps::generate_random_maps;
use crate::judge::mistake::{EndlessChaseKind, Mistake};
use crate::judge::record::{RunHistory, RunOutcome, RunResult};
use crate::judge::report::{Failure, StopEvidence};
use crate::judge::rules::{Rule, list_maps};

const MEETING_MAP_COUNT: usize = 40;

/// Finds the mistake behind `failing_run`, if its map has no meeting.
pub fn find_mistake(
    failing_run: &RunResult,
    history: &mut RunHistory<'_>,
) -> Result<Option<Mistake>> {
    let Some(kind) = EndlessChaseKind::from_chase(&failing_run.chase) else { return Ok(None) };
    let outcome = &failing_run.outcome;
    if !outcome.is_killed() {
        let is_constant = !matches!(outcome, RunOutcome::Crash(_))
            && history.test_all(&list_maps(Rule::ZeroForNever), |run| run.outcome == *outcome)?;
        return Ok(is_constant.then(|| Mistake::NoZeroForNever(outcome.number())));
    }
    let meeting_maps: Vec<_> = generate_meeting_maps().take(MEETING_MAP_COUNT).collect();
    let ends_on_meetings = history.test_all(&meeting_maps, |run| !run.outcome.is_killed())?;

    let simpler_kinds = EndlessChaseKind::ALL.into_iter().take_while(|&other| other != kind);
    let simpler_maps: Vec<_> = simpler_kinds.flat_map(|kind| generate_maps(kind).take(3)).collect();
    let similar_maps: Vec<_> = generate_maps(kind).take(4).collect();
    let is_specific_to_kind = history.test_all(&simpler_maps, RunResult::is_correct)?
        && history.test_all(&similar_maps, |run| run.outcome.is_killed())?;
    let general_mistake = ends_on_meetings.then_some(Mistake::MissingStop);
    Ok(if is_specific_to_kind { Some(Mistake::Hang(kind)) } else { general_mistake })
}

/// Summarizes `runs` if `failure` is a hang, and only maps with no meeting cause one.
pub fn summarize_evidence(failure: &Failure, runs: &[RunResult]) -> Option<StopEvidence> {
    let is_explained_hang =
        matches!(failure.mistakes[..], [Mistake::Hang(_) | Mistake::MissingStop]);
    let ends_on_meetings = filter_meetings(runs).all(|run| !run.outcome.is_killed());
    let terminated_count = filter_meetings(runs).count();
    (is_explained_hang && ends_on_meetings).then_some(StopEvidence::Hangs { terminated_count })
}

fn generate_maps(kind: EndlessChaseKind) -> impl Iterator<Item = Map> {
    let get_kind = |map: &Map| EndlessChaseKind::from_chase(&Chase::new(map.clone()));
    generate_random_maps(3).filter(move |map| get_kind(map) == Some(kind))
}
