//! What a person debugging a chase asks: who comes to this cell, when, and why they never meet.

use std::sync::{Arc, OnceLock};

use itertools::iproduct;

use super::first_visits::{FirstVisits, footprint};
use super::{Cell, Chase, Grid, Heading, Pair, State, Visits, Walker, near_miss, parallel};

/// A chase indexed by cell, so that each question costs the same on a map of any size.
#[derive(Debug)]
pub struct Survey {
    chase: Arc<Chase>,
    first_visits: Pair<[FirstVisits; 4]>,
    footprints: Pair<Footprint>,
    shared: Grid,
    pass_throughs: Vec<u64>,
    near_misses: OnceLock<Vec<u64>>,
    visit_intervals: Pair<OnceLock<Vec<bool>>>,
    never: Option<Never>,
}

/// The cells of one orbit. A cell can be in both parts.
#[derive(Debug)]
pub struct Footprint {
    /// The cells walked before the loop.
    pub lead_in: Grid,
    /// The cells of the loop.
    pub looped: Grid,
}

/// Why two walkers who have not met by the time both are looping never will.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Never {
    /// The loops have no cell in common.
    Apart,
    /// At each common cell their minutes leave different remainders.
    OutOfStep {
        /// The number of cells on both loops.
        shared: u32,
        /// The greatest common divisor of the periods.
        gcd: u64,
        /// One of the common cells.
        cell: Cell,
        /// What each walker's minutes in `cell` leave when divided by `gcd`.
        remainders: Pair<Vec<u64>>,
    },
}

impl Survey {
    /// Indexes `chase`, in time and memory that grow with its orbits.
    pub fn new(chase: Arc<Chase>) -> Self {
        let orbits = chase.orbits();
        let size = chase.map().size();
        let first_visits = parallel::per_walker(size, |walker| {
            let legs = |heading| orbits[walker].legs(heading);
            Heading::ALL
                .map(|heading| FirstVisits::new(legs(heading), footprint(legs(heading), size)))
        });
        let footprints = parallel::per_walker(size, |walker| {
            let orbit = orbits[walker];
            let walked = |minutes| footprint(orbit.legs_in(minutes), size);
            Footprint {
                lead_in: walked(0..orbit.lead_in()),
                looped: walked(orbit.lead_in()..orbit.states()),
            }
        });
        let mut shared = footprints.farmer.looped.clone();
        shared.intersect(&footprints.cows.looped);

        let mut survey = Self {
            chase,
            first_visits,
            footprints,
            shared,
            pass_throughs: Vec::new(),
            near_misses: OnceLock::new(),
            visit_intervals: Pair::from_fn(|_| OnceLock::new()),
            never: None,
        };
        survey.pass_throughs = survey.find_pass_throughs();
        survey.never = survey.chase.meeting().is_none().then(|| survey.explain());
        survey
    }

    /// The chase surveyed.
    pub fn chase(&self) -> &Arc<Chase> {
        &self.chase
    }

    /// Each heading with which `walker`'s orbit visits `cell`, and when. The end is ignored.
    pub fn visits(&self, walker: Walker, cell: Cell) -> impl Iterator<Item = (Heading, Visits)> {
        let orbit = self.chase.orbits()[walker];
        let tables = Heading::ALL.into_iter().zip(&self.first_visits[walker]);
        tables
            .filter_map(move |(heading, table)| Some((heading, orbit.visits(table.minute(cell)?))))
    }

    /// The cells of `walker`'s orbit.
    pub fn footprint(&self, walker: Walker) -> &Footprint {
        &self.footprints[walker]
    }

    /// The cells that are on both loops.
    pub fn shared(&self) -> &Grid {
        &self.shared
    }

    /// The minutes, in order and up to the end, in which the walkers swap cells.
    pub fn pass_throughs(&self) -> &[u64] {
        &self.pass_throughs
    }

    /// The first minute of each run of near misses, in order and up to the end. The first call
    /// computes them, in time that grows with the orbits.
    pub fn near_misses(&self) -> &[u64] {
        self.near_misses.get_or_init(|| near_miss::find_run_starts(&self.chase, &self.first_visits))
    }

    /// Why the walkers never meet, if they do not.
    pub fn never(&self) -> Option<&Never> {
        self.never.as_ref()
    }

    /// If both walkers end up on one loop, the minutes between them, by the shorter way round.
    pub fn gap_on_same_loop(&self) -> Option<u64> {
        let Pair { farmer, cows } = self.chase.orbits();
        let his_minute = self.minute_in(Walker::Farmer, cows.state_at(cows.lead_in()))?;
        let gap = his_minute.abs_diff(cows.lead_in()) % farmer.period();
        Some(gap.min(farmer.period() - gap))
    }

    /// Finds the first minute at which `walker` has `cell` in front of it. A toggle there changes
    /// nothing until that minute is over.
    pub(crate) fn find_first_minute_facing(&self, walker: Walker, cell: Cell) -> Option<u64> {
        State::all_facing(cell).into_iter().filter_map(|state| self.minute_in(walker, state)).min()
    }

    /// Whether two visits of `walker` to one cell are `interval` minutes apart, modulo its period. The
    /// first call computes every interval, in time that grows with the orbit.
    pub(crate) fn has_visit_interval(&self, walker: Walker, interval: i64) -> bool {
        let orbit = self.chase.orbits()[walker];
        let to_index = |interval: i64| interval.rem_euclid(orbit.period() as i64) as usize;
        let is_interval = self.visit_intervals[walker].get_or_init(|| {
            let mut is_interval = vec![false; orbit.period() as usize];
            for (leg, table) in
                iproduct!(orbit.legs_in(0..orbit.states()), &self.first_visits[walker])
            {
                table.for_each_on(leg, |cell, minute| {
                    is_interval[to_index(i64::from(minute) - i64::from(leg.minute_at(cell)))] =
                        true;
                });
            }
            is_interval
        });
        is_interval[to_index(interval)]
    }

    /// The cells in which `walker` ever has `heading`.
    pub(crate) fn cells_with_heading(&self, walker: Walker, heading: Heading) -> &Grid {
        self.first_visits[walker][heading as usize].cells()
    }

    /// The first minute at which `walker` is in `state`.
    pub(crate) fn minute_in(&self, walker: Walker, state: State) -> Option<u64> {
        self.first_visits[walker][state.heading as usize].minute(state.cell).map(u64::from)
    }

    /// Walkers swap after standing face to face, and no pair of states comes twice before the end.
    fn find_pass_throughs(&self) -> Vec<u64> {
        let Pair { farmer, cows } = self.chase.orbits();
        let congruence = self.chase.congruence();
        let mut minutes = Vec::new();
        for heading in Heading::ALL {
            let his = &self.first_visits.farmer[heading as usize];
            let theirs = &self.first_visits.cows[heading.turned(2) as usize];
            for leg in farmer.legs(heading) {
                // The cows stand on the farmer's way, and he stands one step short of them.
                theirs.for_each_on(leg, |cell, their_minute| {
                    let short = cell.toward(heading.turned(2), 1);
                    if let Some(his_minute) = his.minute(short)
                        && let Some(minute) = congruence
                            .coincide(farmer.visits(his_minute), cows.visits(their_minute))
                        && minute < self.chase.end()
                    {
                        minutes.push(minute + 1);
                    }
                });
            }
        }
        minutes.sort_unstable();
        minutes
    }

    fn explain(&self) -> Never {
        let Some(cell) = self.shared.cells().next() else {
            return Never::Apart;
        };
        let gcd = self.chase.congruence().gcd;
        let remainders = Pair::from_fn(|walker| {
            let on_loop = self.visits(walker, cell).filter(|(_, visits)| visits.every.is_some());
            let mut remainders: Vec<_> = on_loop.map(|(_, visits)| visits.first % gcd).collect();
            remainders.sort_unstable();
            remainders.dedup();
            remainders
        });
        Never::OutOfStep {
            shared: self.shared.count_in(self.shared.size().area()),
            gcd,
            cell,
            remainders,
        }
    }
}
