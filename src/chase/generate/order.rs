//! Maps made to order: random ones where luck is enough, and searched ones where it is not.

use rand::RngExt;

use super::random::{DEFAULT_DENSITY, Rng, random_map, seeded};
use super::search::Search;
use crate::chase::{Chase, Map, Size, Target};

/// Cells' worth of random maps to try before searching.
const RANDOM_BUDGET: usize = 2_000_000;
/// Cells' worth of search steps before giving up: some seconds, but the same on every machine.
const SEARCH_BUDGET: usize = 400_000_000;
/// A larger map is searched only in a walled-off corner with sides of this length.
const ARENA: u16 = 20;

/// What a map's answer should be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Anything.
    Any,
    /// The walkers never meet.
    Never,
    /// The walkers meet, at this minute or later.
    MeetFrom(u64),
    /// The walkers meet at a minute from the first value to the second, inclusive.
    MeetBetween(u64, u64),
}

/// A description of the map wanted.
#[derive(Clone, Copy, Debug)]
pub struct Order {
    /// Its size.
    pub size: Size,
    /// The share of its cells that are obstacles, or `None` for whatever suits.
    pub density: Option<f64>,
    /// Its answer.
    pub outcome: Outcome,
}

/// Why an [`Order`] was not filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unmet {
    /// No map of this size can last so long.
    #[error("no {0} map can last that long")]
    Impossible(Size),
    /// Every map tried has a meeting.
    #[error("found no such map on which the walkers never meet; try another size or density")]
    AlwaysMeet,
    /// The latest meeting found, if any, is too early.
    #[error("found no such map that meets {}; try another size, density or seed", describe_latest(*.0))]
    TooEarly(Option<u64>),
    /// No map tried has its meeting in the range.
    #[error("found no such map with an answer from {0} to {1}; try another size, density or seed")]
    OutOfRange(u64, u64),
}

fn describe_latest(latest: Option<u64>) -> String {
    latest.map_or("at all".to_owned(), |minute| format!("so late (the latest was minute {minute})"))
}

/// A minute that no first meeting on a map of this size comes after.
fn longest_chase(size: Size) -> u64 {
    let states = 4 * size.count() as u64;
    // In a single line, walkers who can meet are on one loop, so they repeat together.
    if size.rows().min(size.cols()) == 1 { states } else { states * states }
}

impl Order {
    /// A map that fits the order.
    pub fn fill(&self, rng: &mut Rng) -> Result<Map, Unmet> {
        if let Outcome::MeetFrom(minute) | Outcome::MeetBetween(minute, _) = self.outcome
            && minute > longest_chase(self.size)
        {
            return Err(Unmet::Impossible(self.size));
        }
        let tries = (RANDOM_BUDGET / self.size.count()).clamp(3, 20_000);
        let mut latest = None;
        let usual = self.density.unwrap_or(DEFAULT_DENSITY);
        let found = (0..tries)
            .map(|_| random_map(self.size, usual, rng))
            .find(|map| self.fits(map, &mut latest));
        let found = found.or_else(|| self.search(&mut latest, rng)).or_else(|| {
            let tries = if self.density.is_some() { 0 } else { tries.max(12) };
            (0..tries).map(|_| self.of_any_density(rng)).find(|map| self.fits(map, &mut latest))
        });
        found.ok_or(match self.outcome {
            Outcome::Never => Unmet::AlwaysMeet,
            Outcome::MeetBetween(min, max) => Unmet::OutOfRange(min, max),
            Outcome::Any | Outcome::MeetFrom(_) => Unmet::TooEarly(latest),
        })
    }

    /// Whether `map` has the outcome. `latest` keeps the latest meeting seen.
    fn fits(&self, map: &Map, latest: &mut Option<u64>) -> bool {
        let meeting = || Chase::new(map.clone()).meeting();
        match self.outcome {
            Outcome::Any => true,
            Outcome::Never => meeting().is_none(),
            Outcome::MeetFrom(minute) => {
                *latest = meeting().max(*latest);
                *latest >= Some(minute)
            }
            Outcome::MeetBetween(min, max) => Target::Meet { min, max }.contains(meeting()),
        }
    }

    /// A random map that is as likely to have a handful of obstacles as hundreds, or all it can hold.
    fn of_any_density(&self, rng: &mut Rng) -> Map {
        let cells = self.size.count() as u32;
        let most = cells >> rng.random_range(0..=cells.ilog2());
        random_map(self.size, f64::from(rng.random_range(0..=most)) / f64::from(cells), rng)
    }

    /// Searches for a map whose meeting is in the order's range, if it has one.
    fn search(&self, latest: &mut Option<u64>, rng: &mut Rng) -> Option<Map> {
        const STEPS: u32 = 100;
        let (minute, max_minute) = match self.outcome {
            Outcome::MeetFrom(min) => (min, u64::MAX),
            Outcome::MeetBetween(min, max) => (min, max),
            Outcome::Any | Outcome::Never => return None,
        };
        // An early meeting needs walkers that start close together.
        let max_side = max_minute.saturating_add(3).min(ARENA.into()) as u16;
        let [rows, cols] = [self.size.rows(), self.size.cols()].map(|it| it.min(max_side).into());
        let arena = Size::new(rows, cols).ok().filter(|&arena| minute <= longest_chase(arena))?;
        if max_minute < u64::MAX && arena != self.size {
            let density = self.density.unwrap_or(DEFAULT_DENSITY);
            let mut maps =
                (0..RANDOM_BUDGET / arena.count()).map(|_| random_map(arena, density, rng));
            if let Some(map) = maps.find(|map| self.fits(map, latest)) {
                return self.surround(&map, rng);
            }
        }
        let mut search = Search::new(arena, self.density, seeded(rng.random(), 0))?;
        for _ in 0..SEARCH_BUDGET / arena.count().max(100) / STEPS as usize {
            match search.run(STEPS) {
                // A search's meeting only gets later, so one that has passed the range starts again.
                Some(find) if find.minute > max_minute => {
                    search = Search::new(arena, self.density, seeded(rng.random(), 0))?;
                }
                Some(find) if find.minute >= minute => return self.surround(&find.map, rng),
                find => *latest = find.map(|find| find.minute).max(*latest),
            }
        }
        None
    }

    /// A random map with `arena` in its top left corner, behind a wall that acts as its edge.
    fn surround(&self, arena: &Map, rng: &mut Rng) -> Option<Map> {
        let mut obstacles =
            random_map(self.size, self.density.unwrap_or(DEFAULT_DENSITY), rng).obstacles().clone();
        let mut walled = arena.size().area();
        walled.last = self.size.nearest(arena.size().rows().into(), arena.size().cols().into());
        for cell in walled.cells() {
            obstacles.set(cell, !arena.size().contains(cell) || arena.obstacles().contains(cell));
        }
        Map::new(obstacles, arena.starts()).ok()
    }
}
