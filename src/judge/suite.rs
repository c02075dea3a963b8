//! Selects a few tests that between them fail every known mistake.

use rayon::prelude::*;

use super::maps::{
    GALLERY_MAPS, LATE_MEETING_MAPS, generate_adversarial_map, generate_random_maps,
};
use super::mistake::{EndlessChaseKind, Mistake, StopMistake, WalkMistake};
use crate::chase::{Chase, Pair, State};
use crate::text::format_thousands;

const MAX_TEST_COUNT: usize = 12;
const ADVERSARIAL_CANDIDATE_COUNT: u64 = 180;
const RANDOM_CANDIDATE_COUNT: usize = 600;

/// One test, and the names of the mistakes that it catches and no earlier test does.
#[derive(Debug)]
pub struct SuiteTest {
    pub chase: Chase,
    pub mistake_names: Vec<String>,
}

/// A mistake that the suite must catch.
struct Target {
    name: String,
    is_exposed_by: Box<dyn Fn(&Chase) -> bool + Sync>,
}

impl Target {
    fn new(name: impl Into<String>, predicate: impl Fn(&Chase) -> bool + Sync + 'static) -> Self {
        Self { name: name.into(), is_exposed_by: Box::new(predicate) }
    }
}

/// Generates the suite: the statement's sample, and then, greedily, each map that catches the most
/// remaining mistakes.
pub fn generate_suite(seed: u64) -> Vec<SuiteTest> {
    let adversarial_maps: Vec<_> = (0..ADVERSARIAL_CANDIDATE_COUNT)
        .into_par_iter()
        .map(|index| generate_adversarial_map(seed, index))
        .collect();
    let built_in_maps = GALLERY_MAPS.iter().chain(LATE_MEETING_MAPS.iter()).cloned();
    let random_maps = generate_random_maps(seed).take(RANDOM_CANDIDATE_COUNT);
    let mut candidates: Vec<_> =
        built_in_maps.chain(adversarial_maps).chain(random_maps).map(Chase::new).collect();
    let mut targets = list_targets(candidates.iter().map(Chase::answer).fold(0, u64::max));
    let mut tests = Vec::new();
    while !targets.is_empty() && tests.len() < MAX_TEST_COUNT {
        let count_caught =
            |chase: &Chase| targets.iter().filter(|it| (it.is_exposed_by)(chase)).count();
        let eligible = if tests.is_empty() { &candidates[..1] } else { &candidates[..] };
        let counts = eligible.par_iter().map(count_caught).enumerate();
        let Some((best_index, 1..)) = counts.max_by_key(|&(index, count)| (count, index)) else {
            break;
        };
        let chase = candidates.swap_remove(best_index);
        let caught = targets.extract_if(.., |target| (target.is_exposed_by)(&chase));
        let mut mistake_names: Vec<_> = caught.map(|target| target.name).collect();
        // A name with several variants is listed under the test that catches the last of them.
        mistake_names.retain(|name| targets.iter().all(|target| target.name != *name));
        mistake_names.dedup();
        tests.push(SuiteTest { chase, mistake_names });
    }
    tests
}

/// Lists every known mistake. `max_answer` is the latest meeting among the candidates.
fn list_targets(max_answer: u64) -> Vec<Target> {
    let cap_name = format!("a fixed cap below {} minutes", format_thousands(max_answer));
    let mut targets = vec![
        Target::new("counting one minute too many or too few", |chase| chase.answer() > 1),
        Target::new("a wrong answer, or none, for never", |chase| chase.meeting().is_none()),
        Target::new(cap_name, move |chase| chase.meeting() == Some(max_answer)),
        Target::new("a key that overruns an array of 160,005", overruns_popular_key),
        Target::new(Mistake::OneWalkerPerRow.format_name(), |chase| {
            let Pair { farmer, cows } = chase.map().starts();
            farmer.row == cows.row && chase.answer() > 1
        }),
    ];
    for walk in WalkMistake::list_all() {
        // A student may have added or subtracted one to fit the sample.
        let is_exposed_by =
            move |chase: &Chase| match (walk.find_meeting(chase.map()), chase.meeting()) {
                (Some(wrong), Some(correct)) => wrong.abs_diff(correct) > 1,
                (wrong, correct) => wrong.or(correct) > Some(1),
            };
        targets.push(Target::new(Mistake::Walk(walk).format_name(), is_exposed_by));
    }
    for stop in StopMistake::list_all() {
        targets.push(Target::new(Mistake::Stop(stop).format_name(), move |chase| {
            [0, 1].iter().all(|&first| chase.answer() > stop.find_stop_minute(chase, first) + 1)
        }));
    }
    for kind in EndlessChaseKind::ALL {
        targets.push(Target::new(Mistake::Hang(kind).format_name(), move |chase| {
            EndlessChaseKind::from_chase(chase) == Some(kind)
        }));
    }
    targets.sort_by(|first, second| first.name.cmp(&second.name));
    targets
}

/// Whether the key `fr + 10 fc + 100 cr + 1000 cc + 10000 fd + 40000 cd`, with rows and columns from
/// 1, exceeds the array that solutions allocate for it. The effect depends on the compiler.
fn overruns_popular_key(chase: &Chase) -> bool {
    let encode_cell = |State { cell, .. }| u32::from(cell.row + 1 + 10 * (cell.col + 1));
    let compute_key = |Pair { farmer, cows }: Pair<State>| {
        let headings = farmer.heading as u32 + 4 * cows.heading as u32;
        encode_cell(farmer) + 100 * encode_cell(cows) + 10_000 * headings
    };
    chase.states_from(0).take(chase.end() as usize).any(|pair| compute_key(pair) >= 160_005)
}
