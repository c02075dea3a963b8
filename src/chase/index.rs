//! A solved chase with the indexes that drawing it at any zoom needs.

use std::sync::Arc;

use super::{Area, Cell, Chase, Grid, Map, Pair, Survey, Walker};

const TILE: u16 = Grid::TILE;

/// A [`Survey`], and the first minute at which each walker enters each 8×8 tile of the map.
#[derive(Debug)]
pub struct ChaseIndex {
    survey: Survey,
    tile_arrivals: Pair<Vec<u32>>,
}

impl ChaseIndex {
    /// Solves and indexes `map`.
    pub fn new(map: impl Into<Arc<Map>>) -> Self {
        let survey = Survey::new(Arc::new(Chase::new(map)));
        let tile_arrivals = Pair::from_fn(|walker| compute_tile_arrivals(survey.chase(), walker));
        Self { survey, tile_arrivals }
    }

    /// The chase, indexed by cell.
    pub fn survey(&self) -> &Survey {
        &self.survey
    }

    /// The solved chase.
    pub fn chase(&self) -> &Arc<Chase> {
        self.survey.chase()
    }

    /// For each tile in reading order, the first minute at which `walker` is in it, or `u32::MAX`.
    pub fn tile_arrivals(&self, walker: Walker) -> &[u32] {
        &self.tile_arrivals[walker]
    }
}

fn compute_tile_arrivals(chase: &Chase, walker: Walker) -> Vec<u32> {
    let orbit = chase.orbits()[walker];
    let grid = chase.map().obstacles();
    let mut arrivals = vec![u32::MAX; grid.tiles().len()];
    for leg in orbit.legs_in(0..orbit.states()) {
        // A leg is straight, so every eighth cell and the last one reach each of its tiles.
        for step_count in (0..leg.length).step_by(TILE.into()).chain([leg.length - 1]) {
            let cell = leg.first.advanced(step_count).cell;
            let first = Cell::new(cell.row / TILE * TILE, cell.col / TILE * TILE);
            let last = Cell::new(first.row + TILE - 1, first.col + TILE - 1);
            let entry_cell = Area { first, last }.nearest(leg.first.cell);
            let arrival = &mut arrivals[grid.locate(cell).0];
            *arrival = leg.minute_at(entry_cell).min(*arrival);
        }
    }
    arrivals
}
