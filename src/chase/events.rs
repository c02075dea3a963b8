//! The minutes worth stopping at, found without playing the minutes between.

use std::collections::BTreeSet;

use super::{Cell, Survey, Visits, Walker};

/// A kind of minute worth stopping at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The meeting, or the repeat that rules one out.
    End,
    /// A walker is on a cell that has a breakpoint.
    Breakpoint,
    /// The walkers have just swapped cells.
    PassThrough,
    /// A near miss, or the first of a run of them. A pass-through is also one.
    NearMiss,
    /// This walker is in a state that it has been in before, for the first time.
    Repeat(Walker),
    /// This walker is in the first state of its loop.
    LoopEntry(Walker),
}

impl Event {
    /// Every kind, the most important first.
    pub const ALL: [Self; 8] = [
        Self::End,
        Self::Breakpoint,
        Self::PassThrough,
        Self::NearMiss,
        Self::Repeat(Walker::Farmer),
        Self::Repeat(Walker::Cows),
        Self::LoopEntry(Walker::Farmer),
        Self::LoopEntry(Walker::Cows),
    ];
}

/// The events of a chase. None comes after its end, unless a second lap is asked for.
#[derive(Debug)]
pub struct Events<'a> {
    survey: &'a Survey,
    breakpoints: Vec<Visits>,
    /// The length of the second lap, if there is one.
    lap: Option<u64>,
}

impl<'a> Events<'a> {
    /// The events with breakpoints on these cells.
    pub fn new(survey: &'a Survey, breakpoints: &BTreeSet<Cell>) -> Self {
        let of_walker =
            |walker| breakpoints.iter().flat_map(move |&cell| survey.visits(walker, cell));
        let breakpoints = Walker::BOTH.into_iter().flat_map(of_walker).map(|(_, visits)| visits);
        Self { survey, breakpoints: breakpoints.collect(), lap: None }
    }

    /// Adds the events of [`Simulation::with_second_lap`](super::Simulation::with_second_lap).
    pub fn with_second_lap(self) -> Self {
        Self { lap: self.survey.chase().lap(), ..self }
    }

    /// The earliest `event` at or after `minute`.
    pub fn at_or_after(&self, event: Event, minute: u64) -> Option<u64> {
        self.first_lap_at_or_after(event, minute).or_else(|| {
            let lap = self.get_lap(event)?;
            let from = minute.max(self.survey.chase().end() + 1);
            Some(self.first_lap_at_or_after(event, from - lap)? + lap)
        })
    }

    /// The latest `event` at or before `minute`.
    pub fn at_or_before(&self, event: Event, minute: u64) -> Option<u64> {
        let in_second_lap = self.get_lap(event).and_then(|lap| {
            let found = self.first_lap_at_or_before(event, minute.checked_sub(lap)?)? + lap;
            (found > self.survey.chase().end()).then_some(found)
        });
        in_second_lap.or_else(|| self.first_lap_at_or_before(event, minute))
    }

    /// Returns the length of the second lap, if `event` recurs in it.
    fn get_lap(&self, event: Event) -> Option<u64> {
        self.lap.filter(|_| !matches!(event, Event::Repeat(_)))
    }

    /// Returns the sorted minutes of a pass-through or a near miss.
    fn get_minutes(&self, event: Event) -> &[u64] {
        if event == Event::NearMiss {
            self.survey.near_misses()
        } else {
            self.survey.pass_throughs()
        }
    }

    fn first_lap_at_or_after(&self, event: Event, minute: u64) -> Option<u64> {
        let chase = self.survey.chase();
        let found = match event {
            Event::End => Some(chase.end()),
            Event::Breakpoint => {
                self.breakpoints.iter().filter_map(|v| v.at_or_after(minute)).min()
            }
            Event::PassThrough | Event::NearMiss => {
                let minutes = self.get_minutes(event);
                minutes.get(minutes.partition_point(|&it| it < minute)).copied()
            }
            Event::Repeat(walker) => Some(chase.orbits()[walker].states()),
            Event::LoopEntry(walker) => Some(chase.orbits()[walker].lead_in()),
        };
        found.filter(|at| (minute..=chase.end()).contains(at))
    }

    fn first_lap_at_or_before(&self, event: Event, minute: u64) -> Option<u64> {
        let chase = self.survey.chase();
        let minute = minute.min(chase.end());
        match event {
            Event::Breakpoint => {
                self.breakpoints.iter().filter_map(|v| v.at_or_before(minute)).max()
            }
            Event::PassThrough | Event::NearMiss => {
                let minutes = self.get_minutes(event);
                minutes[..minutes.partition_point(|&it| it <= minute)].last().copied()
            }
            Event::End | Event::Repeat(_) | Event::LoopEntry(_) => {
                self.first_lap_at_or_after(event, 0).filter(|&at| at <= minute)
            }
        }
    }

    /// The first minute after `minute` with an event of any kind.
    pub fn next(&self, minute: u64) -> Option<u64> {
        let earliest = minute.checked_add(1)?;
        Event::ALL.into_iter().filter_map(|event| self.at_or_after(event, earliest)).min()
    }

    /// The last minute before `minute` with an event of any kind.
    pub fn previous(&self, minute: u64) -> Option<u64> {
        let latest = minute.checked_sub(1)?;
        Event::ALL.into_iter().filter_map(|event| self.at_or_before(event, latest)).max()
    }

    /// The events of one minute.
    pub fn at(&self, minute: u64) -> impl Iterator<Item = Event> {
        Event::ALL.into_iter().filter(move |&event| self.at_or_after(event, minute) == Some(minute))
    }
}
