//! The answer after one change to a map, keeping all of the old orbits that the change leaves.

use itertools::Itertools;

use super::detour::Detour;
use super::meeting::first_meeting;
use super::visits::Congruence;
use super::{Area, Cell, Grid, MapError, Orbit, Pair, Survey, Walker};

/// About how many legs can be traced in the time that a [`Detour`] looks one state up.
const LEGS_PER_LOOKUP: usize = 16;
/// Tracing also scans the orbits' states and the map's cells, about this many in that time.
const TRACED_CELLS_PER_LOOKUP: usize = 2048;

/// A change that can be tried on any cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// The cell is blocked if it is free, and freed if it is blocked.
    Toggle,
    /// This walker starts in the cell.
    Start(Walker),
}

/// Tries changes on a surveyed chase, one at a time.
#[derive(Debug)]
pub struct WhatIf<'a> {
    survey: &'a Survey,
    /// The map's obstacles, changed for the length of one change.
    obstacles: Grid,
    /// The lookups at which detours would cost as much as tracing the orbits again.
    budget: usize,
    /// The cells of each old orbit.
    visited: Pair<Grid>,
    /// The cells that both old orbits visit, unless there are more than that.
    shared: Option<Vec<Cell>>,
}

impl<'a> WhatIf<'a> {
    /// Prepares to try changes on `survey`'s map.
    pub fn new(survey: &'a Survey) -> Self {
        let Pair { farmer, cows } = survey.chase().orbits();
        let leg_count = farmer.leg_count() + cows.leg_count();
        let cell_count =
            (farmer.states() + cows.states()) as usize + survey.chase().map().size().count();
        Self::with_budget(
            survey,
            leg_count / LEGS_PER_LOOKUP + cell_count / TRACED_CELLS_PER_LOOKUP,
        )
    }

    fn with_budget(survey: &'a Survey, budget: usize) -> Self {
        let visited = Pair::from_fn(|walker| {
            let mut cells = survey.footprint(walker).lead_in.clone();
            cells.unite(&survey.footprint(walker).looped);
            cells
        });
        let mut shared = visited.farmer.clone();
        shared.intersect(&visited.cows);
        let shared = shared.cells().nth(budget).is_none().then(|| shared.cells().collect());
        Self {
            survey,
            obstacles: survey.chase().map().obstacles().clone(),
            budget,
            visited,
            shared,
        }
    }

    /// The meeting that the map would have with `change` made at `cell`.
    pub fn meeting(&mut self, change: Change, cell: Cell) -> Result<Option<u64>, MapError> {
        let map = self.survey.chase().map();
        let mut starts = map.starts();
        let was_blocked = self.obstacles.contains(cell);
        let toggled = match change {
            Change::Start(walker) => {
                map.check_start(walker, cell)?;
                starts[walker] = cell;
                None
            }
            Change::Toggle => {
                map.check_obstacle(cell, !was_blocked)?;
                self.obstacles.set(cell, !was_blocked);
                Some(cell)
            }
        };
        let meeting = if toggled.is_none_or(|cell| self.is_faced_before_meeting(cell)) {
            let detours = Pair::from_fn(|walker| {
                Detour::new(
                    self.survey,
                    walker,
                    starts[walker],
                    &self.obstacles,
                    toggled,
                    self.budget,
                )
            });
            let detours = detours.each_ref().map(Option::as_ref);
            self.by_lookup(detours).unwrap_or_else(|| self.by_orbits(detours, starts))
        } else {
            self.survey.chase().meeting()
        };
        self.obstacles.set(cell, was_blocked);
        Ok(meeting)
    }

    /// Whether a walker has `cell` in front of it before the old meeting, if there is one.
    fn is_faced_before_meeting(&self, cell: Cell) -> bool {
        let meeting = self.survey.chase().meeting().unwrap_or(u64::MAX);
        let find_minute = |walker| self.survey.find_first_minute_facing(walker, cell);
        Walker::BOTH.into_iter().filter_map(find_minute).any(|minute| minute < meeting)
    }

    /// The meeting, unless finding it this way would go over the budget.
    #[expect(clippy::option_option, reason = "the meeting is itself an option")]
    fn by_lookup(&self, detours: Pair<Option<&Detour<'_>>>) -> Option<Option<u64>> {
        let shared = self.shared.as_ref()?;
        let (farmer, cows) = detours.farmer.zip(detours.cows)?;
        let congruence = Congruence::new(farmer.period, cows.period);
        let fresh_cells = self.list_fresh_crossings(Pair { farmer, cows })?;
        let meetings = shared.iter().chain(&fresh_cells).flat_map(|&cell| {
            cows.visits(cell).flat_map(move |theirs| {
                farmer.visits(cell).filter_map(move |his| congruence.coincide(his, theirs))
            })
        });
        Some(meetings.min())
    }

    /// Lists the cells of each walker's new and borrowed legs that the other may visit, unless that
    /// would go over the budget.
    fn list_fresh_crossings(&self, detours: Pair<&Detour<'_>>) -> Option<Vec<Cell>> {
        let areas = Pair::from_fn(|walker| {
            let borrowed = detours[walker].list_borrowed_areas();
            let borrowed = self.can_meet_on_borrowed_legs(walker, detours).then_some(borrowed);
            let areas = detours[walker].list_fresh_areas().chain(borrowed.into_iter().flatten());
            areas.take(self.budget.saturating_add(1)).collect_vec()
        });
        let area_counts = areas.each_ref().map(Vec::len);
        let pair_cost = area_counts.farmer * area_counts.cows / LEGS_PER_LOOKUP;
        if area_counts.farmer + area_counts.cows + pair_cost > self.budget {
            return None;
        }
        let mut cells = Vec::new();
        for walker in Walker::BOTH {
            for &area in &areas[walker] {
                self.visited[walker.other()].for_each_in(area, |cell| cells.push(cell));
                if walker == Walker::Farmer {
                    let overlaps = areas.cows.iter().filter_map(|other| other.overlap(area));
                    cells.extend(overlaps.flat_map(Area::cells));
                }
                if cells.len() > self.budget {
                    return None;
                }
            }
        }
        Some(cells)
    }

    /// Whether `walker` may meet the other on the legs that it takes from the other's old orbit. If
    /// that orbit is unchanged, it must trail by an interval between two visits to one cell.
    fn can_meet_on_borrowed_legs(&self, walker: Walker, detours: Pair<&Detour<'_>>) -> bool {
        let leader = walker.other();
        let mut delays = detours[walker].list_borrowed_delays();
        detours[leader].is_changed() || delays.any(|it| self.survey.has_visit_interval(leader, it))
    }

    /// The meeting of the whole orbits. A walker whose detour went over the budget is traced again.
    fn by_orbits(&self, detours: Pair<Option<&Detour<'_>>>, starts: Pair<Cell>) -> Option<u64> {
        let changed = Pair::from_fn(|walker| match detours[walker] {
            Some(detour) => detour.is_changed().then(|| detour.to_orbit()),
            None => Some(Orbit::new(&self.obstacles, starts[walker])),
        });
        let orbits = Pair::from_fn(|walker| {
            changed[walker].as_ref().unwrap_or(self.survey.chase().orbits()[walker])
        });
        first_meeting(orbits, self.obstacles.size())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::chase::generate::{random_map, seeded};
    use crate::chase::{Chase, Map, Size};

    /// Small maps are always traced again, so the brute-force tests alone would not reach detours.
    #[test]
    fn detours_agree_with_tracing() {
        let mut rng = seeded(2, 0);
        for round in 0..400 {
            let size = Size::new(2 + round % 11, 1 + round % 13).unwrap();
            let map = random_map(size, 0.03 * (round % 9) as f64, &mut rng);
            let survey = Survey::new(Arc::new(Chase::new(map.clone())));
            let [mut tracing, mut joining, mut detours] =
                [0, usize::MAX, usize::MAX].map(|budget| WhatIf::with_budget(&survey, budget));
            (tracing.shared, joining.shared) = (None, None);
            for change in
                [Change::Toggle, Change::Start(Walker::Farmer), Change::Start(Walker::Cows)]
            {
                for cell in size.area().cells() {
                    let expected = tracing.meeting(change, cell);
                    for what_if in [&mut joining, &mut detours] {
                        assert_eq!(
                            what_if.meeting(change, cell),
                            expected,
                            "{change:?} {cell}\n{map}"
                        );
                    }
                }
            }
        }
    }

    /// The toggle changes both orbits, so the intervals of an old orbit cannot rule a meeting out.
    #[test]
    fn detour_meets_a_changed_walker_on_borrowed_legs() {
        let rows = [
            "..........",
            ".........*",
            "F*.......C",
            "........*.",
            "...*..*...",
            ".....*.*..",
            ".*.....*.*",
            "*.....**..",
            "..***.....",
        ];
        let map: Map = rows.join("\n").parse().unwrap();
        let survey = Survey::new(Arc::new(Chase::new(map)));
        let mut what_if = WhatIf::with_budget(&survey, usize::MAX);
        assert_eq!(what_if.meeting(Change::Toggle, Cell::new(1, 9)), Ok(Some(18)));
    }
}
