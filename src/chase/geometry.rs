//! Places and directions on a map. Code counts from 0; everything displayed counts from 1.

use std::fmt;
use std::str::FromStr;

/// The most cells that a map may have on a side.
pub const MAX_SIDE: u16 = 4096;

/// One square of a map, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// Grows southward.
    pub row: u16,
    /// Grows eastward.
    pub col: u16,
}

impl Cell {
    /// The cell at `row` and `col`.
    pub const fn new(row: u16, col: u16) -> Self {
        Self { row, col }
    }

    /// The cell `steps` away. Past the top or left edge it wraps to a cell that no map contains.
    pub fn toward(self, heading: Heading, steps: u16) -> Self {
        let (down, right) = heading.delta();
        Self {
            row: self.row.wrapping_add_signed(down.wrapping_mul(steps as i16)),
            col: self.col.wrapping_add_signed(right.wrapping_mul(steps as i16)),
        }
    }

    /// Steps from here to `other` on an empty map, up to [`u16::MAX`].
    pub fn distance(self, other: Self) -> u16 {
        self.row.abs_diff(other.row).saturating_add(self.col.abs_diff(other.col))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {} col {}", u32::from(self.row) + 1, u32::from(self.col) + 1)
    }
}

/// The way a walker faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Heading {
    /// Up.
    North,
    /// Right.
    East,
    /// Down.
    South,
    /// Left.
    West,
}

impl Heading {
    /// Clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The heading after `turns` right turns.
    pub const fn turned(self, turns: usize) -> Self {
        Self::ALL[(self as usize + turns % 4) % 4]
    }

    /// What one step adds to the row and to the column.
    pub const fn delta(self) -> (i16, i16) {
        [(-1, 0), (0, 1), (1, 0), (0, -1)][self as usize]
    }

    /// `N`, `E`, `S` or `W`.
    pub const fn letter(self) -> u8 {
        b"NESW"[self as usize]
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["north", "east", "south", "west"][*self as usize])
    }
}

/// The rows and columns of a map: at most [`MAX_SIDE`] each, with room for both walkers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    rows: u16,
    cols: u16,
}

/// Why there is no such [`Size`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SizeError {
    /// The text is not two numbers.
    #[error("a size is ROWSxCOLS, such as 10x10")]
    Unreadable,
    /// There are fewer than two cells.
    #[error("a map needs at least two cells, one for each walker")]
    TooSmall,
    /// A side is over [`MAX_SIDE`].
    #[error("the limit is {MAX_SIDE} cells a side")]
    TooLarge,
}

impl Size {
    /// The 10×10 that the judges use.
    pub const JUDGE: Self = Self { rows: 10, cols: 10 };

    /// A size, if a map can have it.
    pub fn new(rows: usize, cols: usize) -> Result<Self, SizeError> {
        if rows.max(cols) > MAX_SIDE.into() {
            Err(SizeError::TooLarge)
        } else if rows * cols < 2 {
            Err(SizeError::TooSmall)
        } else {
            Ok(Self { rows: rows as u16, cols: cols as u16 })
        }
    }

    /// The height in cells.
    pub const fn rows(self) -> u16 {
        self.rows
    }

    /// The width in cells.
    pub const fn cols(self) -> u16 {
        self.cols
    }

    /// The number of cells.
    pub const fn count(self) -> usize {
        self.rows as usize * self.cols as usize
    }

    /// Whether `cell` is on the map.
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// The cell of the map that is nearest to `row` and `col`.
    pub fn nearest(self, row: i32, col: i32) -> Cell {
        let within = |at: i32, side: u16| at.clamp(0, i32::from(side) - 1) as u16;
        Cell::new(within(row, self.rows), within(col, self.cols))
    }

    /// Where `cell` comes in reading order. For a cell off the map, the number means nothing.
    pub const fn index(self, cell: Cell) -> usize {
        cell.row as usize * self.cols as usize + cell.col as usize
    }

    /// The cell at `index` in reading order. Past the last cell, it starts again from the first.
    pub const fn cell(self, index: usize) -> Cell {
        let index = index % self.count();
        Cell::new((index / self.cols as usize) as u16, (index % self.cols as usize) as u16)
    }

    /// The whole map.
    pub const fn area(self) -> Area {
        Area { first: Cell::new(0, 0), last: Cell::new(self.rows - 1, self.cols - 1) }
    }
}

impl FromStr for Size {
    type Err = SizeError;

    /// Reads `ROWSxCOLS`, or one number for a square.
    fn from_str(text: &str) -> Result<Self, SizeError> {
        let square = || text.trim().parse().ok().map(|side| (side, side));
        let (rows, cols) = number_pair(text).or_else(square).ok_or(SizeError::Unreadable)?;
        Self::new(rows, cols)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.rows, self.cols)
    }
}

/// Reads two numbers as people write a size or a cell: `3 4`, `3x4`, `3, 4`.
pub(crate) fn number_pair(text: &str) -> Option<(usize, usize)> {
    let separates = |symbol: char| symbol.is_whitespace() || "xX×*,".contains(symbol);
    let (first, rest) = text.trim().split_once(separates)?;
    Some((first.parse().ok()?, rest.trim_start_matches(separates).parse().ok()?))
}

/// A rectangle of cells, both corners included. With its corners the wrong way round, it is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// The top left cell.
    pub first: Cell,
    /// The bottom right cell.
    pub last: Cell,
}

impl Area {
    /// The rectangle with these opposite corners.
    pub fn between(a: Cell, b: Cell) -> Self {
        Self {
            first: Cell::new(a.row.min(b.row), a.col.min(b.col)),
            last: Cell::new(a.row.max(b.row), a.col.max(b.col)),
        }
    }

    /// The cell of the area that is nearest to `cell`.
    pub fn nearest(self, cell: Cell) -> Cell {
        Cell::new(
            cell.row.max(self.first.row).min(self.last.row),
            cell.col.max(self.first.col).min(self.last.col),
        )
    }

    /// How many rows it has, and how many columns.
    pub fn sides(self) -> (usize, usize) {
        ((self.first.row..=self.last.row).len(), (self.first.col..=self.last.col).len())
    }

    /// Whether `cell` is inside.
    pub fn contains(self, cell: Cell) -> bool {
        (self.first.row..=self.last.row).contains(&cell.row)
            && (self.first.col..=self.last.col).contains(&cell.col)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { first, last } = self;
        (first.row..=last.row)
            .flat_map(move |row| (first.col..=last.col).map(move |col| Cell::new(row, col)))
    }

    /// The cells that are in both areas, if there are any.
    pub fn overlap(self, other: Self) -> Option<Self> {
        let first =
            Cell::new(self.first.row.max(other.first.row), self.first.col.max(other.first.col));
        let last = Cell::new(self.last.row.min(other.last.row), self.last.col.min(other.last.col));
        (first.row <= last.row && first.col <= last.col).then_some(Self { first, last })
    }

    /// Returns the smallest area that contains both areas.
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            first: Self::between(self.first, other.first).first,
            last: Self::between(self.last, other.last).last,
        }
    }
}
