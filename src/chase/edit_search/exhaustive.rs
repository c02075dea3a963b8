//! Tries every set of toggles that can matter, smallest first.
//!
//! A toggle matters only if a walker faces its cell, and changes nothing before that minute. So each
//! set is built once, in the order in which its cells are first faced: after a toggle, the
//! candidates are the cells that the new chase first faces later.

use super::target::Target;
use crate::chase::{Cell, Chase, Grid, Map};

/// The result of one step.
pub enum Progress {
    Searching,
    /// No smaller set reaches the target.
    Found(Vec<Cell>),
    /// No set reaches the target.
    Exhausted,
}

/// An iterative-deepening depth-first search.
#[derive(Debug)]
pub struct ExhaustiveSearch {
    /// The original map, with `toggles` applied.
    map: Map,
    target: Target,
    toggles: Vec<Cell>,
    /// For the original map and after each toggle, the candidates that remain, last first.
    candidate_stack: Vec<Vec<Cell>>,
    /// The size of the sets that this pass tests.
    toggle_count: usize,
    /// Whether this pass has had a set of that size.
    has_tested: bool,
}

impl ExhaustiveSearch {
    pub fn new(map: Map, target: Target) -> Self {
        let (toggles, candidate_stack) = Default::default();
        Self { map, target, toggles, candidate_stack, toggle_count: 0, has_tested: false }
    }

    /// The size of the sets being tested. No smaller set reaches the target.
    pub fn toggle_count(&self) -> usize {
        self.toggle_count
    }

    /// Solves the current set's map, and moves to the next set.
    pub fn run_step(&mut self) -> Progress {
        let chase = Chase::new(self.map.clone());
        let mut candidates = Vec::new();
        if self.toggles.len() < self.toggle_count {
            candidates = list_faced_cells(&chase);
            candidates.reverse();
            let last_index = candidates.iter().position(|cell| Some(cell) == self.toggles.last());
            candidates.truncate(last_index.unwrap_or(candidates.len()));
        } else if self.target.contains(chase.meeting()) {
            return Progress::Found(self.toggles.clone());
        } else {
            self.has_tested = true;
        }
        self.candidate_stack.push(candidates);
        while let Some(candidates) = self.candidate_stack.last_mut() {
            if let Some(cell) = candidates.pop() {
                toggle_cell(&mut self.map, cell);
                self.toggles.push(cell);
                return Progress::Searching;
            }
            self.candidate_stack.pop();
            if let Some(cell) = self.toggles.pop() {
                toggle_cell(&mut self.map, cell);
            }
        }
        self.toggle_count += 1;
        if std::mem::take(&mut self.has_tested) { Progress::Searching } else { Progress::Exhausted }
    }
}

/// Lists the cells that a walker faces before the end, in the order in which they are first faced.
/// A start is left out, since it cannot be toggled.
pub fn list_faced_cells(chase: &Chase) -> Vec<Cell> {
    let map = chase.map();
    let orbits = chase.orbits();
    let minute_count = chase.end().min(orbits.farmer.states().max(orbits.cows.states()));
    let mut is_listed = Grid::new(map.size());
    let mut cells = Vec::new();
    for states in chase.states_from(0).take(minute_count as usize) {
        for cell in [states.farmer.ahead(), states.cows.ahead()] {
            let can_toggle = map.size().contains(cell) && map.walker_at(cell).is_none();
            if can_toggle && is_listed.set(cell, true) {
                cells.push(cell);
            }
        }
    }
    cells
}

/// Toggles a cell from [`list_faced_cells`].
pub fn toggle_cell(map: &mut Map, cell: Cell) {
    map.toggle(cell).expect("a faced cell is on the map, and is not a start");
}
