//! A random search for any set of toggles that reaches the target, which it then prunes.

use rand::RngExt;

use super::exhaustive::{list_faced_cells, toggle_cell};
use super::target::Target;
use crate::chase::generate::Rng;
use crate::chase::{Cell, Chase, Map};

/// The scale of the increases in cost that the walk accepts.
const TEMPERATURE: f64 = 0.3;
/// The cost of each toggle, which keeps the sets small.
const TOGGLE_COST: f64 = 0.03;
/// The weight of the meeting's distance from the target, and the distance of "never".
const MEETING_WEIGHT: f64 = 0.2;
const MAX_DISTANCE: f64 = 3.0;

/// A Metropolis walk over sets of toggles.
#[derive(Debug)]
pub struct RandomWalk {
    /// The original map, with `toggles` applied.
    map: Map,
    target: Target,
    rng: Rng,
    toggles: Vec<Cell>,
    /// The cells that the current map's walkers face. It is empty before the first step.
    candidates: Vec<Cell>,
    cost: f64,
    /// Once the target is reached, the toggles whose removal has yet to be tried.
    unpruned: Option<Vec<Cell>>,
}

impl RandomWalk {
    pub fn new(map: Map, target: Target, rng: Rng) -> Self {
        let (toggles, candidates) = Default::default();
        Self { map, target, rng, toggles, candidates, cost: f64::INFINITY, unpruned: None }
    }

    /// Tries one change. Returns the current set whenever that reaches the target.
    pub fn run_step(&mut self) -> Option<Vec<Cell>> {
        let cell = match self.unpruned.as_mut().map(Vec::pop) {
            Some(Some(cell)) => Some(cell),
            Some(None) => {
                self.restart();
                None
            }
            None => self.select_random_cell(),
        };
        if let Some(cell) = cell {
            self.toggle(cell);
        }
        let chase = Chase::new(self.map.clone());
        if self.target.contains(chase.meeting()) {
            self.unpruned = Some(self.toggles.clone());
            return Some(self.toggles.clone());
        }
        let cost = self.compute_cost(&chase);
        let max_cost = self.cost - TEMPERATURE * self.rng.random::<f64>().ln();
        if self.unpruned.is_none() && cost <= max_cost {
            self.cost = cost;
            self.candidates = list_faced_cells(&chase);
        } else if let Some(cell) = cell {
            self.toggle(cell);
        }
        None
    }

    /// Selects a new toggle, or sometimes one to undo.
    fn select_random_cell(&mut self) -> Option<Cell> {
        let undoes = !self.toggles.is_empty() && self.rng.random_ratio(1, 4);
        let cells = if undoes { &self.toggles } else { &self.candidates };
        (!cells.is_empty()).then(|| cells[self.rng.random_range(0..cells.len() as u32) as usize])
    }

    /// Distances are logarithms of ratios of minutes.
    fn compute_cost(&self, chase: &Chase) -> f64 {
        let toggle_cost = TOGGLE_COST * self.toggles.len() as f64;
        let Target::Meet { min, max } = self.target else { return toggle_cost };
        let distance = chase.meeting().map_or(MAX_DISTANCE, |minute| {
            (minute.max(min).min(max) as f64 / minute as f64).ln().abs().min(MAX_DISTANCE)
        });
        // The meeting jumps about from one toggle to the next, but the repeat that bounds it does not.
        let repeat_shortfall = (min as f64 / chase.repeat() as f64).ln().max(0.0);
        toggle_cost + repeat_shortfall + MEETING_WEIGHT * distance
    }

    fn toggle(&mut self, cell: Cell) {
        toggle_cell(&mut self.map, cell);
        match self.toggles.iter().position(|&other| other == cell) {
            Some(index) => drop(self.toggles.remove(index)),
            None => self.toggles.push(cell),
        }
    }

    fn restart(&mut self) {
        for cell in std::mem::take(&mut self.toggles) {
            toggle_cell(&mut self.map, cell);
        }
        self.cost = f64::INFINITY;
        self.unpruned = None;
    }
}
