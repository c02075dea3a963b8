//! Searches for the fewest obstacle toggles that give a map a target answer.
//!
//! Two searches take turns. An exhaustive one tries every set of one toggle, then of two, and so
//! on, which proves a lower bound. A random one finds larger sets, in case that bound grows too
//! slowly. The best set is proved minimal when its size reaches the bound.

mod exhaustive;
mod random_walk;
mod target;

pub use target::Target;

use super::generate::Rng;
use super::{Cell, Map};
use exhaustive::{ExhaustiveSearch, Progress};
use random_walk::RandomWalk;

/// A search that can be stopped and resumed between steps. Each step solves one or two maps.
///
/// ```
/// use ttwo::chase::generate::seeded;
/// use ttwo::chase::{Cell, EditSearch, Map, Target};
///
/// let map: Map = "F.C\n".parse()?;
/// let mut search = EditSearch::new(&map, Target::Never, seeded(1, 0));
/// while !search.is_finished() {
///     search.run_step();
/// }
/// assert_eq!(search.best_toggles(), Some(&[Cell::new(0, 1)][..]));
/// # Ok::<(), ttwo::chase::text::ParseError>(())
/// ```
#[derive(Debug)]
pub struct EditSearch {
    exhaustive: ExhaustiveSearch,
    random_walk: RandomWalk,
    best_toggles: Option<Vec<Cell>>,
    is_impossible: bool,
    step_count: u64,
}

impl EditSearch {
    /// A search from `map`. The walkers' starts never change.
    pub fn new(map: &Map, target: Target, rng: Rng) -> Self {
        Self {
            exhaustive: ExhaustiveSearch::new(map.clone(), target),
            random_walk: RandomWalk::new(map.clone(), target, rng),
            best_toggles: None,
            is_impossible: false,
            step_count: 0,
        }
    }

    /// The smallest set of toggles found so far that reaches the target.
    pub fn best_toggles(&self) -> Option<&[Cell]> {
        self.best_toggles.as_deref()
    }

    /// A proved lower bound on the toggles that reach the target.
    pub fn min_toggle_count(&self) -> usize {
        self.exhaustive.toggle_count()
    }

    /// The steps taken so far.
    pub fn step_count(&self) -> u64 {
        self.step_count
    }

    /// Whether the best set is proved minimal, or the target is proved unreachable.
    pub fn is_finished(&self) -> bool {
        self.is_impossible
            || self.best_toggles().is_some_and(|it| it.len() <= self.min_toggle_count())
    }

    /// Takes one step, unless the search is finished.
    pub fn run_step(&mut self) {
        if self.is_finished() {
            return;
        }
        self.step_count += 1;
        match self.exhaustive.run_step() {
            Progress::Searching => {}
            Progress::Found(toggles) => return self.best_toggles = Some(toggles),
            Progress::Exhausted => return self.is_impossible = true,
        }
        if let Some(toggles) = self.random_walk.run_step()
            && self.best_toggles().is_none_or(|best| toggles.len() < best.len())
        {
            self.best_toggles = Some(toggles);
        }
    }
}
