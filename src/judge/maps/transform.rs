//! Derives maps from other maps.

use rand::RngExt;

use crate::chase::generate::{Rng, random_cell};
use crate::chase::{Chase, Grid, Heading, Map, Pair, Walker};

/// Returns `map` with each walker starting on the other's cell.
pub fn swap_starts(map: &Map) -> Map {
    let Pair { farmer, cows } = map.starts();
    let starts = Pair { farmer: cows, cows: farmer };
    Map::new(map.obstacles().clone(), starts).expect("both start cells are free")
}

/// Returns `map` with a random cell toggled or a random walker moved, if the result is valid.
pub fn mutate_map(map: &Map, rng: &mut Rng) -> Option<Map> {
    let mut map = map.clone();
    let cell = random_cell(map.size(), rng);
    let result = match Walker::BOTH.get(rng.random_range(0..6_u32) as usize) {
        Some(&walker) => map.place(walker, cell),
        None => map.toggle(cell),
    };
    result.is_ok().then_some(map)
}

/// Lists the maps whose chase is a suffix of `chase`, each with its length in minutes. A suffix can
/// start at any minute at which both walkers face north.
pub fn list_suffixes(chase: &Chase) -> impl Iterator<Item = (u64, Map)> {
    let minutes = (1..=chase.end()).rev().zip(chase.states_from(0));
    let facing_north = minutes.filter(|(_, Pair { farmer, cows })| {
        farmer.heading == Heading::North && cows.heading == Heading::North
    });
    facing_north.filter_map(|(remaining_minutes, states)| {
        let starts = states.map(|state| state.cell);
        Some((remaining_minutes, Map::new(chase.map().obstacles().clone(), starts).ok()?))
    })
}

/// Finds the cells that a walker faces before the end of `chase`. No other cell affects it.
pub fn find_faced_cells(chase: &Chase) -> Grid {
    let size = chase.map().size();
    let mut faced_cells = Grid::new(size);
    for states in chase.states_from(0).take(chase.end() as usize) {
        for cell in Walker::BOTH.map(|walker| states[walker].ahead()) {
            if size.contains(cell) {
                faced_cells.set(cell, true);
            }
        }
    }
    faced_cells
}
