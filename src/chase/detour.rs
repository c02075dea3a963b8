//! A walker's orbit after a change to the map, as pieces of the old orbits with new legs between.
//!
//! A toggle matters only in the four states that face its cell. So from any other state of an old
//! orbit, its own or the other's, a walker follows that orbit as far as the next of those four. That
//! stretch is not walked again, however long it is:
//!
//! ```text
//! old minutes   0 ────────── 900          2,000 ────────── 5,000
//! new minutes   0 ────────── 900 ‥ 7 steps ‥ 907 ────────── 3,907 ‥
//! ```

use std::collections::BTreeMap;
use std::iter::chain;
use std::ops::Range;

use itertools::Itertools;

use super::orbit::Leg;
use super::{Area, Cell, Grid, Heading, Orbit, Pair, State, Survey, Visits, Walker};

/// About how many cells of a leg can be scanned in the time that one state is looked up.
const LEG_CELLS_PER_LOOKUP: usize = 32;
/// About how many lookups a new leg costs besides its scan.
const LOOKUPS_PER_LEG: usize = 4;

/// One walker's new orbit.
pub(super) struct Detour<'a> {
    survey: &'a Survey,
    walker: Walker,
    /// The walkers whose old orbits it can follow. These orbits have no state in common.
    sources: Vec<Walker>,
    stretches: Vec<Stretch>,
    /// The legs of every other state, by the [`get_sort_key`] of their first state.
    fresh: BTreeMap<u64, Leg>,
    lead_in: u64,
    pub period: u64,
}

/// A part of an old orbit that a detour follows.
struct Stretch {
    /// The walker whose old orbit it is.
    source: Walker,
    old_minutes: Range<u64>,
    /// The minute of the new orbit at which it starts.
    first_minute: u64,
}

impl<'a> Detour<'a> {
    /// Follows `walker` from `start` among `obstacles`, which differ from the survey's only at
    /// `toggled`. Gives up once the new legs have cost more than `budget` lookups.
    pub fn new(
        survey: &'a Survey,
        walker: Walker,
        start: Cell,
        obstacles: &Grid,
        toggled: Option<Cell>,
        budget: usize,
    ) -> Option<Self> {
        let old_orbits = survey.chase().orbits();
        // The minutes at which following each old orbit must stop.
        let mut stops = Pair::from_fn(|source| {
            let facing = toggled.into_iter().flat_map(State::all_facing);
            let minutes = facing.filter_map(|state| survey.minute_in(source, state));
            minutes.chain([old_orbits[source].states()]).collect_vec()
        });
        let has_separate_loops = survey.gap_on_same_loop().is_none();
        let mut detour = Self {
            survey,
            walker,
            sources: chain([walker], has_separate_loops.then(|| walker.other())).collect(),
            stretches: Vec::new(),
            fresh: BTreeMap::new(),
            lead_in: 0,
            period: 0,
        };
        let mut state = State::start(start);
        let mut minute = 0;
        let mut cost = 0;
        while cost <= budget {
            if let Some(first) = detour.minute_in(state) {
                return Some(Self { lead_in: first, period: minute - first, ..detour });
            }
            if let Some((source, from)) = detour.find_old_minute(state)
                && !stops[source].contains(&from)
            {
                let to = stops[source].iter().copied().filter(|&stop| stop > from).min()?;
                detour.stretches.push(Stretch {
                    source,
                    old_minutes: from..to,
                    first_minute: minute,
                });
                stops[source].push(from);
                state = old_orbits[source].state_at(to);
                minute = minute + to - from;
            } else {
                let length = detour.measure_fresh_leg(state, obstacles);
                let leg = Leg { minute: minute as u32, first: state, length };
                detour.fresh.insert(get_sort_key(state), leg);
                state = state.advanced(length - 1).next(obstacles);
                minute += u64::from(length);
                cost += LOOKUPS_PER_LEG + usize::from(length) / LEG_CELLS_PER_LOOKUP;
            }
        }
        None
    }

    /// Whether it differs from the walker's old orbit.
    pub fn is_changed(&self) -> bool {
        !self.fresh.is_empty() || self.stretches[0].old_minutes.start > 0
    }

    /// Lists the cells of each new leg.
    pub fn list_fresh_areas(&self) -> impl Iterator<Item = Area> {
        self.fresh.values().map(|leg| leg.area())
    }

    /// Lists the cells of each leg that it takes from the other walker's old orbit.
    pub fn list_borrowed_areas(&self) -> impl Iterator<Item = Area> {
        self.list_borrowed_stretches().flat_map(|stretch| self.list_legs(stretch)).map(Leg::area)
    }

    /// Lists the minutes by which it trails the other walker's old orbit, in each part that it takes
    /// from that orbit.
    pub fn list_borrowed_delays(&self) -> impl Iterator<Item = i64> {
        self.list_borrowed_stretches()
            .map(|it| it.first_minute as i64 - it.old_minutes.start as i64)
    }

    /// Joins the pieces, which is faster than tracing the orbit across the map.
    pub fn to_orbit(&self) -> Orbit {
        let mut fresh_legs =
            self.fresh.values().copied().sorted_unstable_by_key(|leg| leg.minute).peekable();
        let mut legs = Vec::new();
        for stretch in &self.stretches {
            legs.extend(
                fresh_legs.peeking_take_while(|leg| u64::from(leg.minute) < stretch.first_minute),
            );
            legs.extend(self.list_legs(stretch));
        }
        Orbit::from_legs(legs.into_iter().chain(fresh_legs), self.lead_in as u32)
    }

    /// When the walker is in `cell`, for each heading that it has there.
    pub fn visits(&self, cell: Cell) -> impl Iterator<Item = Visits> {
        let firsts = Heading::ALL
            .into_iter()
            .filter_map(move |heading| self.minute_in(State { cell, heading }));
        firsts.map(|first| Visits { first, every: (first >= self.lead_in).then_some(self.period) })
    }

    fn list_borrowed_stretches(&self) -> impl Iterator<Item = &Stretch> {
        self.stretches.iter().filter(|stretch| stretch.source != self.walker)
    }

    fn list_legs(&self, stretch: &Stretch) -> impl Iterator<Item = Leg> {
        self.survey.chase().orbits()[stretch.source].legs_in(stretch.old_minutes.clone())
    }

    /// Finds the old orbit that has `state`, and its minute there.
    fn find_old_minute(&self, state: State) -> Option<(Walker, u64)> {
        self.sources
            .iter()
            .find_map(|&source| Some((source, self.survey.minute_in(source, state)?)))
    }

    fn minute_in(&self, state: State) -> Option<u64> {
        let minute_in_stretch = self.stretches.iter().find_map(|stretch| {
            let old_minute = self.survey.minute_in(stretch.source, state)?;
            let is_in_stretch = stretch.old_minutes.contains(&old_minute);
            is_in_stretch.then(|| stretch.first_minute + old_minute - stretch.old_minutes.start)
        });
        minute_in_stretch.or_else(|| {
            let key = get_sort_key(state);
            let (first_key, leg) = self.fresh.range(..=key).next_back()?;
            let step_count = key - first_key;
            (step_count < leg.length.into()).then(|| u64::from(leg.minute) + step_count)
        })
    }

    /// Counts the states from `first` straight ahead, up to a turn, an old orbit or a new leg.
    fn measure_fresh_leg(&self, first: State, obstacles: &Grid) -> u16 {
        let mut length = obstacles.clearance(first.cell, first.heading) + 1;
        let key = get_sort_key(first);
        if let Some((next_key, _)) = self.fresh.range(key..key + u64::from(length)).next() {
            length = (next_key - key) as u16;
        }
        let area = Leg { minute: 0, first, length }.area();
        for &source in &self.sources {
            self.survey.cells_with_heading(source, first.heading).for_each_in(area, |cell| {
                if cell != first.cell {
                    length = length.min(first.cell.distance(cell));
                }
            });
        }
        length
    }
}

/// Orders states by heading, line and position, so that a step forward adds 1.
fn get_sort_key(State { cell, heading }: State) -> u64 {
    let (line, position) = match heading {
        Heading::North => (cell.col, !cell.row),
        Heading::East => (cell.row, cell.col),
        Heading::South => (cell.col, cell.row),
        Heading::West => (cell.row, !cell.col),
    };
    (heading as u64) << 48 | u64::from(line) << 32 | u64::from(position)
}
