//! Holds the difference between two maps, and the search for the fewest toggles, to a brute force.

use itertools::Itertools;
use proptest::prelude::*;
use ttwo::chase::generate::{random_map, seeded};
use ttwo::chase::{Cell, Chase, Difference, EditSearch, Map, Size, Target};

use crate::support::brute_force::BruteForce;
use crate::support::{SAMPLE_MAP, create_proptest_config};

fn create_map(row_count: usize, column_count: usize, seed: u64) -> Map {
    random_map(Size::new(row_count, column_count).unwrap(), 0.15, &mut seeded(seed, 0))
}

fn toggle_cells(map: &Map, cells: &[Cell]) -> Map {
    let mut map = map.clone();
    for &cell in cells {
        map.toggle(cell).unwrap();
    }
    map
}

fn simulate_meeting(map: &Map) -> Option<u64> {
    BruteForce::new(&map.to_string()).meeting_minute.map(|minute| minute as u64)
}

fn run_search(map: &Map, target: Target, max_step_count: u64) -> EditSearch {
    let mut search = EditSearch::new(map, target, seeded(1, 0));
    while !search.is_finished() && search.step_count() < max_step_count {
        search.run_step();
    }
    search
}

proptest! {
    #![proptest_config(create_proptest_config(200))]

    #[test]
    fn first_difference_matches_brute_force(
        (row_count, column_count, seed) in (2..9_usize, 2..9_usize, 0..1000_u64),
        indexes in prop::collection::vec(0..64_usize, 0..3),
        (added_row_count, moves_start) in (0..2_usize, prop::bool::weighted(0.1)),
    ) {
        let old = create_map(row_count, column_count, seed);
        let mut new = old.clone();
        new.resize(Size::new(row_count + added_row_count, column_count).unwrap()).unwrap();
        for index in indexes {
            let cell = new.size().cell(index % new.size().count());
            let _ = if moves_start { new.place(ttwo::chase::Walker::Cows, cell) } else { new.toggle(cell) };
        }
        let difference = Difference::new(&Chase::new(old.clone()), &Chase::new(new.clone()));
        let [old_walk, new_walk] = [&old, &new].map(|map| BruteForce::new(&map.to_string()));
        let expected = std::iter::zip(old_walk.states_by_minute, new_walk.states_by_minute).position(|(a, b)| a != b);
        prop_assert_eq!(difference.first_minute, expected.map(|minute| minute as u64));
        let is_obstacle = |map: &Map, cell| map.size().contains(cell) && map.obstacles().contains(cell);
        for cell in new.size().area().cells() {
            let is_changed = is_obstacle(&old, cell) != is_obstacle(&new, cell);
            prop_assert_eq!(difference.changed_cells.contains(cell), is_changed);
        }
    }

    #[test]
    fn fewest_toggles_match_brute_force(
        (row_count, column_count, seed) in (1..4_usize, 2..5_usize, 0..1000_u64),
        (min, extra_count, is_never) in (1..30_u64, 0..4_u64, prop::bool::weighted(0.15)),
    ) {
        let map = create_map(row_count, column_count, seed);
        let target = if is_never { Target::Never } else { Target::Meet { min, max: min + extra_count } };
        let cells = map.size().area().cells().filter(|&cell| map.walker_at(cell).is_none());
        let is_solution = |cells: &[Cell]| target.contains(simulate_meeting(&toggle_cells(&map, cells)));
        let expected = cells.powerset().find(|cells| is_solution(cells));
        let search = run_search(&map, target, u64::MAX);
        prop_assert_eq!(search.best_toggles().map(<[_]>::len), expected.map(|cells| cells.len()));
        prop_assert!(search.best_toggles().is_none_or(is_solution));
    }
}

#[test]
fn search_finds_a_distant_target_without_claiming_a_proof() {
    let map: Map = SAMPLE_MAP.parse().unwrap();
    let target = Target::Meet { min: 500, max: 900 };
    let search = run_search(&map, target, 100_000);
    let toggles = search.best_toggles().unwrap();
    assert!(target.contains(simulate_meeting(&toggle_cells(&map, toggles))));
    assert!(!search.is_finished() && search.min_toggle_count() < toggles.len());
}
