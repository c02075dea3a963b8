//! A map together with its answer.

use std::sync::Arc;

use super::meeting::{first_meeting, first_repeat};
use super::visits::Congruence;
use super::{Map, Orbit, Pair, State, parallel};

/// A solved map: both orbits, and whether and when they meet.
#[derive(Debug)]
pub struct Chase {
    map: Arc<Map>,
    orbits: Pair<Orbit>,
    meeting: Option<u64>,
    repeat: u64,
    congruence: Congruence,
}

impl Chase {
    /// Solves `map`, in time that grows with the orbits and not with the answer.
    pub fn new(map: impl Into<Arc<Map>>) -> Self {
        let map = map.into();
        let orbits = parallel::per_walker(map.size(), |walker| {
            Orbit::new(map.obstacles(), map.starts()[walker])
        });
        let meeting = first_meeting(orbits.each_ref(), map.size());
        let congruence = Congruence::new(orbits.farmer.period(), orbits.cows.period());
        Self { repeat: first_repeat(orbits.each_ref()), congruence, map, orbits, meeting }
    }

    /// The map that was solved.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Each walker's orbit.
    pub fn orbits(&self) -> Pair<&Orbit> {
        self.orbits.each_ref()
    }

    /// The first minute at which the walkers share a cell.
    pub fn meeting(&self) -> Option<u64> {
        self.meeting
    }

    /// What the judge expects: the minute of the meeting, or 0 for never.
    pub fn answer(&self) -> u64 {
        self.meeting.unwrap_or(0)
    }

    /// The minute at which the pair first repeats, if nothing stops it before.
    pub fn repeat(&self) -> u64 {
        self.repeat
    }

    /// How many different pairs of states there have been by `minute`, that one included.
    pub(crate) fn visited_pairs(&self, minute: u64) -> u64 {
        (minute + 1).min(self.repeat)
    }

    /// The last minute: the meeting or, failing that, the repeat that proves there is none.
    pub fn end(&self) -> u64 {
        self.meeting.unwrap_or(self.repeat)
    }

    /// If they never meet, the minutes that the pair takes to come round: the least common multiple
    /// of the two periods.
    pub fn lap(&self) -> Option<u64> {
        let both_looping = self.orbits().get_last_loop_entry();
        self.meeting.is_none().then(|| self.repeat - both_looping)
    }

    /// Both walkers at `minute`.
    pub fn states_at(&self, minute: u64) -> Pair<State> {
        Pair::from_fn(|walker| self.orbits[walker].state_at(minute))
    }

    /// The first minute at which both walkers are in the states with these numbers, if they ever
    /// are: see [`Orbit::number_at`]. It may come after the meeting.
    pub fn minute_of(&self, numbers: Pair<u64>) -> Option<u64> {
        let visits = |orbit: &Orbit, number: u64| {
            (number < orbit.states()).then(|| orbit.visits(number as u32))
        };
        let Pair { farmer, cows } = self.orbits();
        self.congruence.coincide(visits(farmer, numbers.farmer)?, visits(cows, numbers.cows)?)
    }

    pub(crate) fn congruence(&self) -> Congruence {
        self.congruence
    }

    /// Both walkers at each minute from `minute` on, without end.
    pub fn states_from(&self, minute: u64) -> impl Iterator<Item = Pair<State>> {
        let Pair { farmer, cows } = self.orbits();
        let both = farmer.states_from(minute).zip(cows.states_from(minute));
        both.map(|(farmer, cows)| Pair { farmer, cows })
    }
}
