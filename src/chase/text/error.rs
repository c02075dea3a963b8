//! What is wrong with a text, and where.

use std::fmt;

use crate::chase::{MAX_SIDE, Walker};

/// The most bytes that a file, a pipe or a paste may have.
pub const MAX_BYTES: usize = 64 << 20;

/// Why a text cannot be read as maps. It displays as `line L, column C: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ParseError {
    /// The cause.
    pub fault: Fault,
    /// Where it is, unless it concerns the whole text.
    pub place: Option<Box<Place>>,
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "line {}, column {}: ", place.line, place.column)?;
        }
        self.fault.fmt(f)
    }
}

impl From<Fault> for ParseError {
    fn from(fault: Fault) -> Self {
        Self { fault, place: None }
    }
}

/// The cause of a [`ParseError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// There is no row at all.
    #[error("no map found; a map is rows of . and * with one F and one C")]
    NoMap,
    /// There is a NUL character.
    #[error("this is a binary file, not a map; save it as plain text")]
    Binary,
    /// There are more than [`MAX_BYTES`] bytes.
    #[error("larger than the limit of {} MiB", MAX_BYTES >> 20)]
    TooLong,
    /// A row has more than [`MAX_SIDE`] cells.
    #[error("this row is too wide; the limit is {MAX_SIDE} cells a side")]
    TooWide,
    /// A map has more than [`MAX_SIDE`] rows.
    #[error("this map has too many rows; the limit is {MAX_SIDE} cells a side")]
    TooTall,
    /// A line that may be a row holds this character.
    #[error("{0:?} is not a cell; {advice}", advice = advice(*.0))]
    NotACell(char),
    /// A spreadsheet's row has nothing in one of its cells.
    #[error("this row has an empty cell; free cells are dots")]
    EmptyCell,
    /// A row is not as wide as the others.
    #[error("this row has {found} cell{}, but the row on line {line} has {expected}", if *.found == 1 { "" } else { "s" })]
    UnevenRow {
        /// Its cells.
        found: usize,
        /// The cells in most rows.
        expected: usize,
        /// The line of a row with that many.
        line: usize,
    },
    /// The map that starts here lacks this walker, and ends on this line.
    #[error("the map from here to line {} has no {} for the {}", .1, .0.letter(), .0)]
    Missing(Walker, usize),
    /// Each line has several words, which would be a square map if each line were one row.
    #[error("a space here splits the row in two; put spaces between all cells or none")]
    SplitRows,
    /// This walker is here and also on this earlier line.
    #[error("a second {}, after the one on line {}; a map has one, and two maps need a blank line between them", .0.letter(), .1)]
    Twice(Walker, usize),
    /// A size line disagrees with the map below it.
    #[error("the size line says {}×{}, but the map is {}×{} (rows × columns)", .stated.0, .stated.1, .found.0, .found.1)]
    WrongSize {
        /// The rows and columns on the size line.
        stated: (usize, usize),
        /// The rows and columns of the map.
        found: (usize, usize),
    },
}

fn advice(symbol: char) -> &'static str {
    match symbol {
        '#' | 'x' | 'X' => "obstacles are * and free cells are dots",
        char::REPLACEMENT_CHARACTER => "the file is not UTF-8 here",
        _ => "rows hold only . * F and C",
    }
}

/// A character in a text, with enough of its line to show it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line, from 1.
    pub line: usize,
    /// The character in the line, from 1.
    pub column: usize,
    /// The part of the line just before the character, after `<` if there is more.
    pub before: String,
    /// The part of the line from the character on, before `>` if there is more.
    pub after: String,
}

impl Place {
    /// The character at byte `offset` of `text`, which is line number `line`.
    pub(super) fn new(line: usize, text: &str, offset: usize) -> Self {
        const REACH: usize = 24;
        let (before, after) = text.split_at(offset);
        let column = before.chars().count() + 1;
        let before = match before.char_indices().nth_back(REACH) {
            Some((cut, _)) => format!("<{}", &before[cut..]),
            None => before.to_owned(),
        };
        let after = match after.char_indices().nth(REACH) {
            Some((cut, _)) => format!("{}>", &after[..cut]),
            None => after.to_owned(),
        };
        Self { line, column, before, after }
    }
}
