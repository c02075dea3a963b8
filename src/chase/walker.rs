//! The two walkers and the rule that moves them.

use std::fmt;
use std::ops::{Index, IndexMut};

use super::{Cell, Grid, Heading};

/// One of the two who walk. The cows travel together, so they count as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walker {
    /// `F` on a map.
    Farmer,
    /// `C` on a map.
    Cows,
}

impl Walker {
    /// The farmer, then the cows.
    pub const BOTH: [Self; 2] = [Self::Farmer, Self::Cows];

    /// The walker's letter on a map.
    pub const fn letter(self) -> char {
        match self {
            Self::Farmer => 'F',
            Self::Cows => 'C',
        }
    }

    /// The one who is not this one.
    pub const fn other(self) -> Self {
        match self {
            Self::Farmer => Self::Cows,
            Self::Cows => Self::Farmer,
        }
    }

    /// The ending of a verb that has this walker as its subject: the farmer turn*s*, the cows turn.
    pub(crate) const fn verb_ending(self) -> &'static str {
        match self {
            Self::Farmer => "s",
            Self::Cows => "",
        }
    }
}

impl fmt::Display for Walker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Farmer => "farmer",
            Self::Cows => "cows",
        })
    }
}

/// One value for each walker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pair<T> {
    /// The farmer's.
    pub farmer: T,
    /// The cows'.
    pub cows: T,
}

impl<T> Pair<T> {
    /// Calls `make` for the farmer, then for the cows.
    pub fn from_fn(mut make: impl FnMut(Walker) -> T) -> Self {
        Self { farmer: make(Walker::Farmer), cows: make(Walker::Cows) }
    }

    /// Converts both values.
    pub fn map<U>(self, mut convert: impl FnMut(T) -> U) -> Pair<U> {
        Pair { farmer: convert(self.farmer), cows: convert(self.cows) }
    }

    /// Borrows both values.
    pub fn each_ref(&self) -> Pair<&T> {
        Pair { farmer: &self.farmer, cows: &self.cows }
    }
}

impl<T: Copy + PartialEq> Pair<T> {
    /// Whether each walker's value here is the other's in `later`. Of cells a minute apart, it says
    /// that the walkers have passed through each other.
    pub fn swaps_with(self, later: Self) -> bool {
        self.farmer == later.cows && self.cows == later.farmer
    }
}

impl<T> Index<Walker> for Pair<T> {
    type Output = T;

    fn index(&self, walker: Walker) -> &T {
        match walker {
            Walker::Farmer => &self.farmer,
            Walker::Cows => &self.cows,
        }
    }
}

impl<T> IndexMut<Walker> for Pair<T> {
    fn index_mut(&mut self, walker: Walker) -> &mut T {
        match walker {
            Walker::Farmer => &mut self.farmer,
            Walker::Cows => &mut self.cows,
        }
    }
}

/// All that decides a walker's future: where it stands and which way it faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// Where it stands.
    pub cell: Cell,
    /// Which way it faces.
    pub heading: Heading,
}

impl State {
    /// The four states that have `cell` ahead. Some may be off the map.
    pub(crate) fn all_facing(cell: Cell) -> [Self; 4] {
        Heading::ALL.map(|heading| Self { cell: cell.toward(heading.turned(2), 1), heading })
    }

    /// A walker at minute 0, which faces north.
    pub const fn start(cell: Cell) -> Self {
        Self { cell, heading: Heading::North }
    }

    /// The cell in front, which may be off the map.
    pub fn ahead(self) -> Cell {
        self.cell.toward(self.heading, 1)
    }

    /// The state after `steps` steps with nothing in the way.
    pub fn advanced(self, steps: u16) -> Self {
        Self { cell: self.cell.toward(self.heading, steps), ..self }
    }

    /// Whether an obstacle or the edge is in front.
    pub fn is_blocked(self, obstacles: &Grid) -> bool {
        !obstacles.size().contains(self.ahead()) || obstacles.contains(self.ahead())
    }

    /// The state a minute later: a step forward or, if that is blocked, a right turn.
    pub fn next(self, obstacles: &Grid) -> Self {
        if self.is_blocked(obstacles) {
            Self { heading: self.heading.turned(1), ..self }
        } else {
            self.advanced(1)
        }
    }
}
