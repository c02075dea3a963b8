//! What changed between two versions of a map, and when that first affects the chase.

use std::iter::zip;

use super::{Chase, Grid, Orbit, Walker};

/// The difference between two chases.
#[derive(Debug)]
pub struct Difference {
    /// The cells of the new map whose obstacle was added or removed.
    pub changed_cells: Grid,
    /// The first minute at which a walker's state differs, or `None` if none does before the end.
    pub first_minute: Option<u64>,
}

impl Difference {
    /// Compares the chase on the `new` map with that on the `old` one.
    pub fn new(old: &Chase, new: &Chase) -> Self {
        let size = new.map().size();
        let old_obstacles = old.map().obstacles().resized(size);
        let tiles = zip(old_obstacles.tiles(), new.map().obstacles().tiles());
        let minutes = Walker::BOTH
            .into_iter()
            .filter_map(|walker| find_first_difference(old.orbits()[walker], new.orbits()[walker]));
        Self {
            changed_cells: Grid::from_tiles(size, tiles.map(|(old, new)| old ^ new).collect()),
            first_minute: minutes.min().filter(|&minute| minute <= new.end()),
        }
    }
}

/// Finds the first minute at which two orbits have different states, one leg at a time.
fn find_first_difference(old: &Orbit, new: &Orbit) -> Option<u64> {
    let [mut old_legs, mut new_legs] = [old, new].map(|orbit| orbit.legs_from(0));
    let [mut old_leg, mut new_leg] = [old_legs.next()?, new_legs.next()?];
    let mut minute = 0;
    // Orbits that agree until one repeats have the same loop.
    while minute <= new.states() {
        if old_leg.first != new_leg.first {
            return Some(minute);
        }
        let length = old_leg.length.min(new_leg.length);
        minute += u64::from(length);
        old_leg = if old_leg.length == length { old_legs.next()? } else { old_leg.skip(length) };
        new_leg = if new_leg.length == length { new_legs.next()? } else { new_leg.skip(length) };
    }
    None
}
