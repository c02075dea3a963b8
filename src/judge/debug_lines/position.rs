//! The positions that a program printed for one walker.

use std::fmt;

use crate::chase::{Heading, State};

/// One walker at one minute, as printed. It may be off the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// The 0-based row and column.
    pub coordinates: (i64, i64),
    /// `None` unless it is printed.
    pub heading: Option<Heading>,
    /// The debug line that it was read from. It is not escaped.
    pub line: String,
}

impl Position {
    /// Whether every printed part matches `expected`.
    pub fn matches(&self, expected: State) -> bool {
        self.coordinates == get_coordinates(expected)
            && self.heading.is_none_or(|heading| heading == expected.heading)
    }
}

/// Rows and columns are displayed from 1.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (row, col) = self.coordinates;
        write!(f, "row {} col {}", row.saturating_add(1), col.saturating_add(1))?;
        self.heading.map_or(Ok(()), |heading| write!(f, " facing {heading}"))
    }
}

/// One walker's printed positions, one for each minute.
#[derive(Clone, Debug, Default)]
pub struct PositionLog {
    /// The minute of the first position: 0 or 1.
    pub(super) first_minute: u64,
    pub(super) positions: Vec<Position>,
    /// Whether the program printed more than was read, or did not exit normally.
    pub(super) is_truncated: bool,
}

impl PositionLog {
    /// Returns the position at `minute`, if one was printed.
    pub fn get_position(&self, minute: u64) -> Option<&Position> {
        self.positions.get(usize::try_from(minute.checked_sub(self.first_minute)?).ok()?)
    }

    /// The last minute that has a position.
    pub fn last_minute(&self) -> Option<u64> {
        Some(self.first_minute + self.positions.len().checked_sub(1)? as u64)
    }
}

/// Returns the row and column of `state`, as a [`Position`] has them.
pub fn get_coordinates(state: State) -> (i64, i64) {
    (state.cell.row.into(), state.cell.col.into())
}
