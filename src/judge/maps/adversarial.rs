//! Generates 10×10 maps that expose wrong programs, by hill climbing on one objective at a time.

use rand::RngExt;

use super::transform::mutate_map;
use crate::chase::generate::{Rng, Search, random_map, seeded};
use crate::chase::{Chase, Heading, Map, Pair, Size, State, Walker};

/// The number of mutations that are tried for one map.
const MUTATION_COUNT: u32 = 300;

/// Each scores a chase by one property that exposes wrong programs.
const OBJECTIVES: [fn(&Chase) -> u64; 8] = [
    Chase::answer,
    score_lead_in,
    count_swaps,
    count_adjacent_minutes,
    count_blocked_sides,
    score_edge_contact,
    score_late_repeat,
    score_meeting_after_repeats,
];

/// The index of [`score_late_repeat`] in [`OBJECTIVES`].
const LATE_REPEAT_INDEX: u64 = 6;
/// A round has one map for each objective, and one from the search for a long chase.
const ROUND_LENGTH: u64 = OBJECTIVES.len() as u64 + 1;
const ROUNDS_PER_MAP_WITHOUT_MEETING: u64 = 11;

/// Generates map `index` of the infinite series of `seed`, which cycles through the objectives.
pub fn generate_adversarial_map(seed: u64, index: u64) -> Map {
    generate_map(seed, index, None)
}

/// Like [`generate_adversarial_map`], but nearly every map has a meeting, because many programs
/// simulate 160,000 minutes on a map without one.
pub fn generate_case_map(seed: u64, index: u64) -> Map {
    let has_meeting = index % (ROUNDS_PER_MAP_WITHOUT_MEETING * ROUND_LENGTH) != LATE_REPEAT_INDEX;
    generate_map(seed, index, Some(has_meeting))
}

/// If `has_meeting` is set, matching it takes priority over the objective.
fn generate_map(seed: u64, index: u64, has_meeting: Option<bool>) -> Map {
    let mut rng = seeded(seed, index);
    let density = rng.random_range(0.05..0.35);
    let map = random_map(Size::JUDGE, density, &mut rng);
    let is_match =
        |chase: &Chase| has_meeting.is_none_or(|expected| expected == chase.meeting().is_some());
    match OBJECTIVES.get((index % ROUND_LENGTH) as usize) {
        Some(objective) => maximize_score(map, |it| (is_match(it), objective(it)), &mut rng),
        // Hill climbing seldom exceeds a few hundred minutes, and the search does.
        None => Search::new(Size::JUDGE, None, rng)
            .and_then(|mut search| Some(search.run(10 * MUTATION_COUNT)?.map.clone()))
            .unwrap_or(map),
    }
}

/// Keeps each random mutation of `map` that does not lower its score.
fn maximize_score(mut map: Map, get_score: impl Fn(&Chase) -> (bool, u64), rng: &mut Rng) -> Map {
    let mut best_score = (false, 0);
    for _ in 0..MUTATION_COUNT {
        let Some(chase) = mutate_map(&map, rng).map(Chase::new) else { continue };
        let score = get_score(&chase);
        if score >= best_score {
            best_score = score;
            map = chase.map().clone();
        }
    }
    map
}

fn count_minutes(chase: &Chase, predicate: impl Fn(Pair<State>) -> bool) -> u64 {
    let minutes = chase.states_from(0).take(chase.end() as usize);
    minutes.filter(|&states| predicate(states)).count() as u64
}

fn score_lead_in(chase: &Chase) -> u64 {
    chase.answer().min(chase.orbits().get_last_loop_entry())
}

fn count_swaps(chase: &Chase) -> u64 {
    count_minutes(chase, |both| both.map(|state| state.cell).swaps_with(both.map(State::ahead)))
}

fn count_adjacent_minutes(chase: &Chase) -> u64 {
    count_minutes(chase, |states| states.farmer.cell.distance(states.cows.cell) == 1)
}

/// Counts the blocked sides of the start cell that has more of them.
fn count_blocked_sides(chase: &Chase) -> u64 {
    let map = chase.map();
    let counts = map.starts().map(|cell| {
        let is_blocked = |&heading: &Heading| State { cell, heading }.is_blocked(map.obstacles());
        Heading::ALL.into_iter().filter(is_blocked).count() as u64
    });
    counts[Walker::Farmer].max(counts[Walker::Cows])
}

/// Counts the edges that the starts and the meeting cell touch. The meeting cell counts twice.
fn score_edge_contact(chase: &Chase) -> u64 {
    let last = chase.map().size().area().last;
    let Pair { farmer, cows } = chase.map().starts();
    let meeting_cell = chase.meeting().map(|minute| chase.states_at(minute).farmer.cell);
    let cells = meeting_cell.into_iter().flat_map(|cell| [cell, cell, farmer, cows]);
    let count_edges = |index: u16, last_index: u16| u64::from(index.is_multiple_of(last_index));
    cells.map(|cell| count_edges(cell.row, last.row) + count_edges(cell.col, last.col)).sum()
}

fn score_late_repeat(chase: &Chase) -> u64 {
    if chase.meeting().is_none() { chase.repeat() } else { 0 }
}

/// The meeting's minute as a percentage of the minute by which each walker has repeated.
fn score_meeting_after_repeats(chase: &Chase) -> u64 {
    let Pair { farmer, cows } = chase.orbits();
    chase.answer() * 100 / farmer.states().max(cows.states())
}
