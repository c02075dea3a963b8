//! Recognizes a program that finds only one walker when both start in the same row.
//!
//! The missed walker starts on some default cell, or causes a crash, so no outcome can be predicted.
//! But the outcome cannot depend on where in the row that walker really is.

use super::stop_rule::generate_meeting_maps;
use crate::chase::{Cell, Chase, Map, Pair, Walker};
use crate::judge::error::Result;
use crate::judge::record::{RunHistory, RunResult};

const PROBE_COUNT: usize = 5;

/// Whether `failing_run` is explained by a missed walker.
pub fn misses_one_walker(failing_run: &RunResult, history: &mut RunHistory<'_>) -> Result<bool> {
    if !has_starts_in_one_row(failing_run.map()) {
        return Ok(false);
    }
    let probes = generate_meeting_maps().filter(has_starts_in_one_row).filter_map(|map| {
        let [farmer, cows] = Walker::BOTH.map(|walker| move_along_row(&map, walker));
        Some((map, [farmer?, cows?]))
    });
    for (map, moved_maps) in probes.take(PROBE_COUNT) {
        let outcome = history.request_run(&map)?.outcome;
        if history.test_all(&moved_maps, |run| run.outcome != outcome)? {
            return Ok(false);
        }
    }
    // A program that gives up early also has equal outcomes, but in different rows too.
    let other_maps = generate_meeting_maps().filter(|map| !has_starts_in_one_row(map));
    history.test_all(&other_maps.take(2 * PROBE_COUNT).collect::<Vec<_>>(), RunResult::is_correct)
}

fn has_starts_in_one_row(map: &Map) -> bool {
    map.starts().farmer.row == map.starts().cows.row
}

/// Moves the start of `walker` along its row, keeping the walkers' order, so that they meet at
/// another minute.
fn move_along_row(map: &Map, walker: Walker) -> Option<Map> {
    let is_farmer_first = |Pair { farmer, cows }: Pair<Cell>| farmer.col < cows.col;
    let answer = Chase::new(map.clone()).answer();
    (0..map.size().cols()).find_map(|col| {
        let cell = Cell::new(map.starts()[walker].row, col);
        let mut moved = map.clone();
        moved.place(walker, cell).ok()?;
        let is_valid = moved.obstacles() == map.obstacles()
            && is_farmer_first(moved.starts()) == is_farmer_first(map.starts())
            && ![0, answer].contains(&Chase::new(moved.clone()).answer());
        is_valid.then_some(moved)
    })
}
