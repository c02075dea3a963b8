//! A map that is always valid: one farmer and one herd, on two different free cells.

use std::fmt;

use super::{Cell, Grid, Pair, Size, Walker};

/// Obstacles and the two starting cells. It displays as judge input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    obstacles: Grid,
    starts: Pair<Cell>,
}

/// Why a map cannot be made or changed that way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MapError {
    /// A walker's start is in the way.
    #[error("the {0} start{s} at {1}", s = .0.verb_ending())]
    Occupied(Walker, Cell),
    /// A walker would start on an obstacle.
    #[error("{0} is an obstacle")]
    Blocked(Cell),
    /// A walker would start off the map.
    #[error("the {0} at {1} would be off the map")]
    OffTheMap(Walker, Cell),
    /// The map has no such cell.
    #[error("{0} is off the map")]
    NoSuchCell(Cell),
}

impl Map {
    /// A map, if the walkers have a free cell each.
    pub fn new(obstacles: Grid, starts: Pair<Cell>) -> Result<Self, MapError> {
        let map = Self { obstacles, starts };
        Walker::BOTH.into_iter().try_for_each(|walker| map.check_start(walker, starts[walker]))?;
        Ok(map)
    }

    /// A map with no obstacles and the walkers in opposite corners.
    pub fn empty(size: Size) -> Self {
        let starts =
            Pair { farmer: Cell::new(size.rows() - 1, 0), cows: Cell::new(0, size.cols() - 1) };
        Self { obstacles: Grid::new(size), starts }
    }

    /// The rows and columns.
    pub fn size(&self) -> Size {
        self.obstacles.size()
    }

    /// The blocked cells.
    pub fn obstacles(&self) -> &Grid {
        &self.obstacles
    }

    /// Where the walkers are at minute 0.
    pub fn starts(&self) -> Pair<Cell> {
        self.starts
    }

    /// The walker that starts at `cell`.
    pub fn walker_at(&self, cell: Cell) -> Option<Walker> {
        Walker::BOTH.into_iter().find(|&walker| self.starts[walker] == cell)
    }

    /// Blocks or frees `cell`.
    pub fn set_obstacle(&mut self, cell: Cell, blocked: bool) -> Result<(), MapError> {
        self.check_obstacle(cell, blocked)?;
        self.obstacles.set(cell, blocked);
        Ok(())
    }

    /// Blocks `cell` if it is free, and frees it if it is blocked.
    pub fn toggle(&mut self, cell: Cell) -> Result<(), MapError> {
        self.set_obstacle(cell, !self.obstacles.contains(cell))
    }

    /// Makes `walker` start at `cell`.
    pub fn place(&mut self, walker: Walker, cell: Cell) -> Result<(), MapError> {
        self.check_start(walker, cell)?;
        self.starts[walker] = cell;
        Ok(())
    }

    /// Adds or cuts rows at the bottom and columns at the right.
    pub fn resize(&mut self, size: Size) -> Result<(), MapError> {
        *self = Self::new(self.obstacles.resized(size).into_owned(), self.starts)?;
        Ok(())
    }

    /// Removes every obstacle.
    pub fn clear(&mut self) {
        self.obstacles = Grid::new(self.size());
    }

    /// Whether `cell` could be blocked, or freed.
    pub(crate) fn check_obstacle(&self, cell: Cell, blocked: bool) -> Result<(), MapError> {
        match self.walker_at(cell) {
            _ if !self.size().contains(cell) => Err(MapError::NoSuchCell(cell)),
            Some(walker) if blocked => Err(MapError::Occupied(walker, cell)),
            _ => Ok(()),
        }
    }

    /// Whether `walker` could start at `cell`.
    pub(crate) fn check_start(&self, walker: Walker, cell: Cell) -> Result<(), MapError> {
        if !self.size().contains(cell) {
            Err(MapError::OffTheMap(walker, cell))
        } else if self.obstacles.contains(cell) {
            Err(MapError::Blocked(cell))
        } else if self.starts[walker.other()] == cell {
            Err(MapError::Occupied(walker.other(), cell))
        } else {
            Ok(())
        }
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut row = vec![b'.'; self.size().cols().into()];
        row.push(b'\n');
        let offset = |cell: Cell| usize::from(cell.row) * row.len() + usize::from(cell.col);
        let mut text = row.repeat(self.size().rows().into());
        self.obstacles.cells().for_each(|cell| text[offset(cell)] = b'*');
        for walker in Walker::BOTH {
            text[offset(self.starts[walker])] = walker.letter() as u8;
        }
        f.write_str(str::from_utf8(&text).map_err(|_| fmt::Error)?)
    }
}
