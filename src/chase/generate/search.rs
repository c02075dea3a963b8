//! The search for a late meeting: simulated annealing, on the obstacles alone.
//!
//! Loops of 48 and 48 minutes are back in step after 48, so they meet by then or never. Loops of 48
//! and 50 take lcm(48, 50) = 1,200 minutes, and if they share just one cell the meeting can come at
//! the very end of that. So each step moves one obstacle, and keeps the move if it leaves two long
//! loops with few shared cells. Starts are tried only when two loops could beat the record.

use rand::RngExt;

use super::random::{DEFAULT_DENSITY, Rng, random_cell, random_map};
use super::state_graph::StateGraph;
use crate::chase::{Cell, Chase, Map, Size};

/// The most cells a side that a [`Search`] takes, since each step looks at every cell.
pub const MAX_SEARCH_SIDE: u16 = 64;

/// Steps from one random start to the next.
const ROUND: u32 = 400_000;

/// A map and the minute at which its walkers meet.
#[derive(Clone, Debug)]
pub struct Find {
    /// The answer.
    pub minute: u64,
    /// The map.
    pub map: Map,
}

/// A search for a late first meeting. The same generator gives the same search everywhere.
#[derive(Debug)]
pub struct Search {
    rng: Rng,
    /// The share of obstacles to keep to, if any.
    density: Option<f64>,
    graph: StateGraph,
    score: f64,
    step: u32,
    /// The widest gap of this round whose starts have been tried.
    tried: u64,
    best: Option<Find>,
}

impl Search {
    /// Starts from a random map, or gives `None` if a side is over [`MAX_SEARCH_SIDE`].
    pub fn new(size: Size, density: Option<f64>, mut rng: Rng) -> Option<Self> {
        fits(size).then(|| Self::start(random_graph(size, density, &mut rng), density, rng))
    }

    /// Starts from `map`, which is the best so far if its walkers meet. It gives `None` if a side is
    /// over [`MAX_SEARCH_SIDE`].
    pub fn from_map(map: &Map, rng: Rng) -> Option<Self> {
        fits(map.size()).then(|| Self {
            best: Chase::new(map.clone()).meeting().map(|minute| Find { minute, map: map.clone() }),
            ..Self::start(StateGraph::new(map.obstacles().clone()), None, rng)
        })
    }

    fn start(graph: StateGraph, density: Option<f64>, rng: Rng) -> Self {
        Self { rng, density, graph, score: 0.0, step: 0, tried: 0, best: None }
    }

    /// The size of the maps that it tries.
    pub fn size(&self) -> Size {
        self.graph.obstacles().size()
    }

    /// The latest meeting found so far.
    pub fn best(&self) -> Option<&Find> {
        self.best.as_ref()
    }

    /// Takes `steps` more steps, and gives the latest meeting found so far.
    pub fn run(&mut self, steps: u32) -> Option<&Find> {
        (0..steps).for_each(|_| self.take_step());
        self.best()
    }

    fn take_step(&mut self) {
        self.step += 1;
        if self.step == ROUND {
            self.graph = random_graph(self.size(), self.density, &mut self.rng);
            self.score = 0.0;
            self.step = 0;
            self.tried = 0;
        }
        let floor = self.score * self.tolerance();
        let record = self.best.as_ref().map_or(0, |best| best.minute);
        let cells = self.pick_cells();
        cells.into_iter().flatten().for_each(|cell| self.graph.toggle(cell));
        let (score, gap) = self.graph.assess(floor, self.tried.max(record));
        if let Some(gap) = gap {
            self.tried = gap.minutes;
            if let Some((minute, map)) =
                self.graph.best_starts(gap).filter(|found| found.0 > record)
            {
                self.best = Some(Find { minute, map });
            }
        }
        if score >= floor {
            self.score = score;
        } else {
            cells.into_iter().flatten().for_each(|cell| self.graph.toggle(cell));
        }
    }

    /// The share of its score that this step must keep: the Metropolis rule on the score's
    /// logarithm, cooling over the round. Square roots round alike everywhere; `powf` does not.
    fn tolerance(&mut self) -> f64 {
        let hot = self.rng.random::<f64>().sqrt().sqrt().sqrt().sqrt();
        let cooled = 0.4 + 0.5 * f64::from(self.step) / f64::from(ROUND);
        hot + (hot.sqrt() - hot) * cooled
    }

    /// One cell to toggle, or an obstacle and the free cell that it moves to.
    fn pick_cells(&mut self) -> [Option<Cell>; 2] {
        let obstacles = self.graph.obstacles();
        let moves = self.density.is_some() || self.rng.random();
        // Most new obstacles only break a loop, so lean toward the ones that are there.
        let draws = if self.rng.random_ratio(3, 5) { 16 } else { 1 };
        let mut draw = || random_cell(obstacles.size(), &mut self.rng);
        let other = draw();
        let fallback = draw();
        let cell =
            (1..draws).map(|_| draw()).find(|&cell| obstacles.contains(cell)).unwrap_or(fallback);
        if moves && obstacles.contains(cell) != obstacles.contains(other) {
            [Some(cell), Some(other)]
        } else {
            [self.density.is_none().then_some(cell), None]
        }
    }
}

fn fits(size: Size) -> bool {
    size.rows().max(size.cols()) <= MAX_SEARCH_SIDE
}

fn random_graph(size: Size, density: Option<f64>, rng: &mut Rng) -> StateGraph {
    StateGraph::new(random_map(size, density.unwrap_or(DEFAULT_DENSITY), rng).obstacles().clone())
}
