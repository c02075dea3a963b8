//! Reduces a failing map to a shorter chase with fewer obstacles.

use crate::chase::{Chase, Map};
use crate::judge::error::Result;
use crate::judge::maps::{find_faced_cells, list_suffixes};
use crate::judge::record::{RunHistory, RunResult};

/// The maximum number of a chase's suffixes that one round tries.
const MAX_SUFFIX_COUNT: usize = 12;

/// Replaces the map with a suffix of its chase, or removes an obstacle, for as long as the result is
/// simpler and fails with the same verdict.
pub fn shrink_failure(
    mut failing_run: RunResult,
    history: &mut RunHistory<'_>,
) -> Result<RunResult> {
    let verdict = failing_run.outcome.verdict();
    let has_same_verdict = |run: &RunResult| !run.is_correct() && run.outcome.verdict() == verdict;
    while let Some(run) =
        history.find_first(&list_simpler_maps(&failing_run.chase), has_same_verdict)?
    {
        failing_run = run;
    }
    Ok(failing_run)
}

/// Lists maps that are simpler than that of `chase`, the simplest first.
fn list_simpler_maps(chase: &Chase) -> Vec<Map> {
    let get_complexity = |chase: &Chase| (chase.end(), chase.map().obstacles().cells().count());
    let suffixes: Vec<_> = list_suffixes(chase).map(|(_, map)| map).collect();
    let suffixes = suffixes.iter().step_by(suffixes.len() / MAX_SUFFIX_COUNT + 1).cloned();
    let without_one_obstacle = chase.map().obstacles().cells().map(|cell| {
        let mut map = chase.map().clone();
        map.toggle(cell).expect("an obstacle is not a start");
        map
    });
    let mut chases: Vec<_> = suffixes.chain(without_one_obstacle).map(prune_obstacles).collect();
    chases.retain(|other| {
        other.meeting().is_some() == chase.meeting().is_some()
            && get_complexity(other) < get_complexity(chase)
    });
    chases.sort_by_key(get_complexity);
    chases.iter().map(|chase| chase.map().clone()).collect()
}

/// Removes the obstacles that no walker faces, which leaves the chase unchanged.
fn prune_obstacles(map: Map) -> Chase {
    let chase = Chase::new(map);
    let mut obstacles = find_faced_cells(&chase);
    obstacles.intersect(chase.map().obstacles());
    Chase::new(Map::new(obstacles, chase.map().starts()).expect("no obstacle was added"))
}
