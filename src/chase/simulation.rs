//! The chase as a state machine. It is a solved chase and a minute, so rewinding needs no history.

use std::sync::Arc;

use super::{Cell, Chase, Map, Pair, State, Walker};

/// A chase that can be played, rewound and sought, in constant memory.
///
/// ```
/// use ttwo::chase::{Cell, Heading, Map, Seek, Simulation};
///
/// let map: Map = "F..\n.*.\n..C\n".parse()?;
/// let mut simulation = Simulation::new(map);
///
/// // The farmer faces the edge, so his first minute goes on a turn.
/// assert!(simulation.tick());
/// assert_eq!(simulation.states().farmer.heading, Heading::East);
/// assert_eq!(simulation.states().cows.cell, Cell::new(1, 2));
///
/// assert_eq!(simulation.seek(1_000_000), Seek::StoppedAtEnd);
/// assert_eq!(simulation.minute(), simulation.chase().end());
/// assert!(!simulation.tick());
/// assert!(simulation.step_back());
/// # Ok::<(), ttwo::chase::text::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Simulation {
    chase: Arc<Chase>,
    minute: u64,
    last_minute: u64,
}

/// Where a [`Simulation::seek`] came to rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seek {
    /// At the minute asked for.
    Reached,
    /// At [`Simulation::last_minute`], which comes before the minute asked for.
    StoppedAtEnd,
}

/// What a walker did with one minute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// It stepped forward.
    Step,
    /// It faced the edge, and turned.
    TurnAtEdge,
    /// It faced the obstacle in this cell, and turned.
    TurnAtObstacle(Cell),
}

impl Simulation {
    /// Solves `map` and stands at minute 0.
    pub fn new(map: impl Into<Arc<Map>>) -> Self {
        Self::of(Arc::new(Chase::new(map)))
    }

    /// Stands at minute 0 of a chase that is already solved.
    pub fn of(chase: Arc<Chase>) -> Self {
        Self { last_minute: chase.end(), chase, minute: 0 }
    }

    /// Lets a chase with no meeting go on past its end, for one more [`Chase::lap`]. The minute then
    /// rises while [`Simulation::visited_pairs`] stands still.
    pub fn with_second_lap(self) -> Self {
        Self { last_minute: self.chase.end() + self.chase.lap().unwrap_or(0), ..self }
    }

    /// The last minute that it can reach: the end of the chase, or of the second lap.
    pub fn last_minute(&self) -> u64 {
        self.last_minute
    }

    /// The chase being played.
    pub fn chase(&self) -> &Chase {
        &self.chase
    }

    /// The current minute.
    pub fn minute(&self) -> u64 {
        self.minute
    }

    /// Whether the chase has come to its end: see [`Chase::end`].
    pub fn is_over(&self) -> bool {
        self.minute >= self.chase.end()
    }

    /// The first minute with the same pair of states as this one, if that is an earlier minute.
    pub fn same_as(&self) -> Option<u64> {
        let lap = self.chase.lap()?;
        let since_repeat = self.minute.checked_sub(self.chase.repeat())?;
        Some(self.chase.repeat() - lap + since_repeat % lap)
    }

    /// Whether the walkers share a cell now.
    pub fn has_met(&self) -> bool {
        self.chase.meeting() == Some(self.minute)
    }

    /// Moves on a minute. Gives `false`, and stays, at [`Simulation::last_minute`].
    pub fn tick(&mut self) -> bool {
        self.seek(self.minute + 1) == Seek::Reached
    }

    /// Goes back a minute. Gives `false`, and stays, at minute 0.
    pub fn step_back(&mut self) -> bool {
        let moved = self.minute > 0;
        self.minute -= u64::from(moved);
        moved
    }

    /// Goes to `minute`, or to the last if that comes first.
    pub fn seek(&mut self, minute: u64) -> Seek {
        self.minute = minute.min(self.last_minute);
        if self.minute == minute { Seek::Reached } else { Seek::StoppedAtEnd }
    }

    /// The same chase at another minute, or at the last if that comes first.
    pub fn at(&self, minute: u64) -> Self {
        let mut other = self.clone();
        other.seek(minute);
        other
    }

    /// Where the walkers are and which way they face.
    pub fn states(&self) -> Pair<State> {
        self.chase.states_at(self.minute)
    }

    /// How many different pairs of states there have been, this minute included.
    pub fn visited_pairs(&self) -> u64 {
        self.chase.visited_pairs(self.minute)
    }

    /// How many different states `walker` has been in, this minute included.
    pub fn visited_states(&self, walker: Walker) -> u64 {
        (self.minute + 1).min(self.chase.orbits()[walker].states())
    }

    /// What each walker did in the minute that has just ended.
    pub fn last_moves(&self) -> Option<Pair<Move>> {
        let before = self.chase.states_at(self.minute.checked_sub(1)?);
        let map = self.chase.map();
        Some(Pair::from_fn(|walker| match before[walker] {
            state if !state.is_blocked(map.obstacles()) => Move::Step,
            state if map.size().contains(state.ahead()) => Move::TurnAtObstacle(state.ahead()),
            _ => Move::TurnAtEdge,
        }))
    }

    /// Whether the walkers swapped cells in the minute that has just ended.
    pub fn passed_through(&self) -> bool {
        let cells = |states: Pair<State>| states.map(|state| state.cell);
        let before = self.chase.states_at(self.minute.saturating_sub(1));
        cells(before).swaps_with(cells(self.states()))
    }
}
