//! Computations on a map: solving, what-if, random generation and the two searches.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::task::{Schedule, Task, TaskContext, WorkerQueue};
use crate::chase::generate::{DEFAULT_DENSITY, Search, random_map, seeded};
use crate::chase::{Cell, Change, ChaseIndex, Difference, EditSearch, Map, MapError, Size, WhatIf};

/// The time after which a batch of what-if or of an edit search returns what it has.
const BATCH_DURATION: Duration = Duration::from_millis(40);
/// The steps in one search batch, multiplied by the cells that each step visits.
const SEARCH_BATCH_CELL_COUNT: usize = 1 << 20;

/// Solves and indexes a map, and compares it with its previous version.
pub struct SolveMap {
    pub map: Arc<Map>,
    pub previous: Option<Arc<ChaseIndex>>,
}

impl Task for SolveMap {
    type Output = (Arc<ChaseIndex>, Option<Difference>);

    fn schedule(&self) -> Schedule {
        Schedule::inline_if_small(self.map.size().count())
    }

    fn run(self, _: &TaskContext<'_>) -> Self::Output {
        let index = ChaseIndex::new(self.map);
        // They are computed on first use, which would otherwise be on the event loop's thread.
        index.survey().near_misses();
        let difference =
            self.previous.map(|previous| Difference::new(previous.chase(), index.chase()));
        (Arc::new(index), difference)
    }
}

/// Generates a random map.
pub struct GenerateMap {
    pub size: Size,
    pub seed: u64,
}

impl Task for GenerateMap {
    type Output = Map;

    fn schedule(&self) -> Schedule {
        Schedule::inline_if_small(self.size.count())
    }

    fn run(self, _: &TaskContext<'_>) -> Map {
        random_map(self.size, DEFAULT_DENSITY, &mut seeded(self.seed, 0))
    }
}

/// The meeting after a change, or the reason that the change is invalid.
pub type WhatIfAnswer = Result<Option<u64>, MapError>;

/// Evaluates `change` at each of `cells` in order, until the batch's time is up.
pub struct EvaluateWhatIf {
    pub index: Arc<ChaseIndex>,
    pub change: Change,
    pub cells: Vec<Cell>,
}

impl Task for EvaluateWhatIf {
    /// The answers for at least the first cell.
    type Output = Vec<(Cell, WhatIfAnswer)>;

    fn schedule(&self) -> Schedule {
        Schedule::inline_if_small(self.index.chase().map().size().count() * self.cells.len())
    }

    fn run(self, _: &TaskContext<'_>) -> Self::Output {
        let start_time = Instant::now();
        let mut what_if = WhatIf::new(self.index.survey());
        let mut answers = Vec::new();
        for cell in self.cells {
            answers.push((cell, what_if.meeting(self.change, cell)));
            if start_time.elapsed() >= BATCH_DURATION {
                break;
            }
        }
        answers
    }
}

/// Advances a search for a longer chase by one batch of steps.
pub struct AdvanceSearch(pub Box<Search>);

impl Task for AdvanceSearch {
    type Output = Box<Search>;

    fn schedule(&self) -> Schedule {
        Schedule::in_background(WorkerQueue::Compute)
    }

    fn run(mut self, _: &TaskContext<'_>) -> Self::Output {
        let step_count = SEARCH_BATCH_CELL_COUNT / self.0.size().count();
        self.0.run(step_count as u32);
        self.0
    }
}

/// Advances a search for the fewest toggles by one batch of steps.
pub struct AdvanceEditSearch(pub Box<EditSearch>);

impl Task for AdvanceEditSearch {
    type Output = Box<EditSearch>;

    fn schedule(&self) -> Schedule {
        Schedule::in_background(WorkerQueue::Compute)
    }

    fn run(mut self, _: &TaskContext<'_>) -> Self::Output {
        let start_time = Instant::now();
        while !self.0.is_finished() && start_time.elapsed() < BATCH_DURATION {
            self.0.run_step();
        }
        self.0
    }
}
