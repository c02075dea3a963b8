//! One walker's whole future, stored as straight legs.
//!
//! A walker only turns right, so leg `k` heads north turned `k` times, and a leg is just the cell
//! and minute at which it starts. States are finite, so a lead-in always runs into a loop:
//!
//! ```text
//!      ┌──▸──┐
//!      ▴     ▾   loop: `period` minutes
//!      ├──◂──┘
//!      ▴         lead-in
//!      F
//! ```

use std::ops::Range;

use super::{Area, Cell, Grid, Heading, Pair, State, Visits};

/// Where and when a leg starts.
#[derive(Clone, Copy, Debug)]
struct Corner {
    minute: u32,
    cell: Cell,
}

/// A run of minutes with one heading, a step apart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    /// The first minute at which the walker is in `first`.
    pub minute: u32,
    pub first: State,
    /// How many states it holds: at least one.
    pub length: u16,
}

impl Leg {
    /// The cells walked.
    pub fn area(self) -> Area {
        Area::between(self.first.cell, self.first.advanced(self.length - 1).cell)
    }

    /// The minute at which the walker is at `cell`, a cell of this leg.
    pub fn minute_at(self, cell: Cell) -> u32 {
        self.minute + u32::from(self.first.cell.distance(cell))
    }

    /// What is left after `steps` steps.
    pub fn skip(self, steps: u16) -> Self {
        Self {
            minute: self.minute + u32::from(steps),
            first: self.first.advanced(steps),
            length: self.length - steps,
        }
    }
}

/// Every state that a walker will ever be in, in order.
///
/// ```
/// use ttwo::chase::{Cell, Map, Orbit};
///
/// let map: Map = "..C\n.F.\n...\n".parse()?;
/// let orbit = Orbit::new(map.obstacles(), map.starts().farmer);
///
/// // He steps up to the edge and turns east. That puts him on a loop of 8 steps and 4 turns.
/// assert_eq!((orbit.lead_in(), orbit.period()), (2, 12));
/// assert_eq!(orbit.state_at(3).cell, Cell::new(0, 2));
/// assert_eq!(orbit.state_at(3 + 12_000_000), orbit.state_at(3));
/// # Ok::<(), ttwo::chase::text::ParseError>(())
/// ```
#[derive(Debug)]
pub struct Orbit {
    /// The last corner only marks the minute at which the first state repeats.
    corners: Vec<Corner>,
    lead_in: u32,
    period: u32,
}

impl Orbit {
    /// Follows a walker from `start` until it repeats itself.
    ///
    /// # Panics
    ///
    /// If `start` is off the map.
    pub fn new(obstacles: &Grid, start: Cell) -> Self {
        assert!(obstacles.size().contains(start), "{start} is off the map");
        // Every loop has a northward leg, so only those need remembering.
        let mut faced_north = Grid::new(obstacles.size());
        let mut corners = Vec::with_capacity(32);
        let mut here = Corner { minute: 0, cell: start };
        while faced_north.set(here.cell, true) {
            let mut leg = |heading| {
                let corner = here;
                let steps = obstacles.clearance(here.cell, heading);
                here.minute += u32::from(steps) + 1;
                here.cell = here.cell.toward(heading, steps);
                corner
            };
            let lap =
                [leg(Heading::North), leg(Heading::East), leg(Heading::South), leg(Heading::West)];
            corners.extend(lap);
        }
        let laps = corners.iter().step_by(4).position(|corner| corner.cell == here.cell);
        let mut first = laps.unwrap_or_default() * 4;
        let mut again = corners.len();
        corners.push(here);
        let period = here.minute - corners[first].minute;

        // The loop may start before the northward leg that repeated. Go back for as long as the
        // first lap and the second have the same corners.
        while first > 0 && corners[first - 1].cell == corners[again - 1].cell {
            first -= 1;
            again -= 1;
        }
        let lead_in = match first {
            0 => 0,
            // These two legs end alike, so the shorter one lies wholly on the loop.
            _ => corners[first - 1].minute.max(corners[again - 1].minute.saturating_sub(period)),
        };
        corners.truncate(corners.partition_point(|corner| corner.minute < lead_in + period));
        corners.push(Corner { minute: lead_in + period, cell: start });
        Self { corners, lead_in, period }
    }

    /// Joins `legs`, which hold each state once and in order. Their own minutes are ignored.
    pub(crate) fn from_legs(legs: impl Iterator<Item = Leg>, lead_in: u32) -> Self {
        let mut corners = Vec::with_capacity(legs.size_hint().0 + 1);
        let mut minute = 0;
        for Leg { first, length, .. } in legs {
            // A leg with any other heading continues the previous one.
            if first.heading == Heading::North.turned(corners.len()) {
                corners.push(Corner { minute, cell: first.cell });
            }
            minute += u32::from(length);
        }
        corners.push(Corner { minute, ..corners[0] });
        Self { corners, lead_in, period: minute - lead_in }
    }

    /// Minutes before the walker enters its loop.
    pub fn lead_in(&self) -> u64 {
        self.lead_in.into()
    }

    /// Minutes that one lap of the loop takes.
    pub fn period(&self) -> u64 {
        self.period.into()
    }

    /// How many different states there are, which is also the minute of the first repeat.
    pub fn states(&self) -> u64 {
        self.lead_in() + self.period()
    }

    /// The state at any minute, by binary search.
    pub fn state_at(&self, minute: u64) -> State {
        self.rest_of_leg(self.first_time(minute)).1.first
    }

    /// The number of the state at `minute`. A state's number is the first minute spent in it.
    pub fn number_at(&self, minute: u64) -> u64 {
        self.first_time(minute).into()
    }

    /// The states from `minute` on, without end.
    pub fn states_from(&self, minute: u64) -> impl Iterator<Item = State> {
        self.legs_from(minute).flat_map(|leg| (0..leg.length).map(move |k| leg.first.advanced(k)))
    }

    /// All the minutes spent in the state that is first reached at `minute`.
    pub(crate) fn visits(&self, minute: u32) -> Visits {
        Visits { first: minute.into(), every: (minute >= self.lead_in).then(|| self.period()) }
    }

    /// The legs from `minute` on, without end.
    pub(crate) fn legs_from(&self, minute: u64) -> impl Iterator<Item = Leg> {
        let entry = self.rest_of_leg(self.lead_in);
        let mut next = self.rest_of_leg(self.first_time(minute));
        std::iter::repeat_with(move || {
            let (index, leg) = next;
            next =
                if index + 1 < self.leg_count() { (index + 1, self.leg(index + 1)) } else { entry };
            leg
        })
    }

    /// Legs that hold each state with this heading once.
    pub(crate) fn legs(&self, heading: Heading) -> impl Iterator<Item = Leg> {
        (heading as usize..self.leg_count()).step_by(4).map(|index| self.leg(index))
    }

    /// Lists legs that hold each state of the loop with this heading once.
    pub(crate) fn list_loop_legs(&self, heading: Heading) -> impl Iterator<Item = Leg> {
        let (entry_index, entry_leg) = self.rest_of_leg(self.lead_in);
        let indexes =
            (entry_index..self.leg_count()).skip_while(move |it| it % 4 != heading as usize);
        let get_leg = move |index| if index == entry_index { entry_leg } else { self.leg(index) };
        indexes.step_by(4).map(get_leg)
    }

    /// The legs cut to `minutes`, which must end by the first repeat.
    pub(crate) fn legs_in(&self, minutes: Range<u64>) -> impl Iterator<Item = Leg> {
        let mut left = minutes.end - minutes.start;
        self.legs_from(minutes.start).map_while(move |leg| {
            let length = left.min(leg.length.into());
            left -= length;
            (length > 0).then_some(Leg { length: length as u16, ..leg })
        })
    }

    pub(crate) fn leg_count(&self) -> usize {
        self.corners.len() - 1
    }

    /// About how many legs are walked in the first `minutes` minutes.
    pub(crate) fn legs_until(&self, minutes: u64) -> u64 {
        let per_lap = self.leg_count() - self.rest_of_leg(self.lead_in).0;
        self.leg_count() as u64
            + minutes.saturating_sub(self.states()) / self.period() * per_lap as u64
    }

    /// The first minute with the same state as `minute`.
    fn first_time(&self, minute: u64) -> u32 {
        if minute < self.states() {
            minute as u32
        } else {
            self.lead_in + ((minute - self.lead_in()) % self.period()) as u32
        }
    }

    fn rest_of_leg(&self, minute: u32) -> (usize, Leg) {
        let index = self.corners.partition_point(|corner| corner.minute <= minute) - 1;
        let leg = self.leg(index);
        (index, leg.skip((minute - leg.minute) as u16))
    }

    #[inline]
    fn leg(&self, index: usize) -> Leg {
        let Corner { minute, cell } = self.corners[index];
        let length = (self.corners[index + 1].minute - minute) as u16;
        Leg { minute, first: State { cell, heading: Heading::North.turned(index) }, length }
    }
}

impl Pair<&Orbit> {
    /// Returns the first minute at which both walkers are on their loops.
    pub(crate) fn get_last_loop_entry(self) -> u64 {
        self.farmer.lead_in().max(self.cows.lead_in())
    }
}
