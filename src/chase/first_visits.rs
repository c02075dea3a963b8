//! An orbit turned inside out: from a cell to the minute at which it is first reached.
//!
//! A slot for every state of the largest map would take 256 MiB. Instead one bit says whether a
//! cell is visited, and the number of set bits before it is its place in a packed list.

use super::orbit::Leg;
use super::{Cell, Grid, Size};

/// The cells that `legs` walk.
pub(crate) fn footprint(legs: impl Iterator<Item = Leg>, size: Size) -> Grid {
    let mut cells = Grid::new(size);
    legs.for_each(|leg| cells.fill(leg.area()));
    cells
}

/// The first minute at each of some cells, for one walker with one heading.
#[derive(Debug)]
pub(crate) struct FirstVisits {
    cells: Grid,
    /// For each tile, how many cells come before it in `minutes`.
    before: Vec<u32>,
    minutes: Vec<u32>,
}

impl FirstVisits {
    /// Times `cells`, each of which must be on exactly one of `legs`.
    pub fn new(legs: impl Iterator<Item = Leg>, cells: Grid) -> Self {
        let mut total = 0;
        let count = |tile: &u64| {
            let before = total;
            total += tile.count_ones();
            before
        };
        let before = cells.tiles().iter().map(count).collect();
        let table = Self { cells, before, minutes: Vec::new() };
        let mut minutes = vec![0; total as usize];
        for leg in legs {
            table
                .cells
                .for_each_in(leg.area(), |cell| minutes[table.place(cell)] = leg.minute_at(cell));
        }
        Self { minutes, ..table }
    }

    /// The cells that are timed.
    pub fn cells(&self) -> &Grid {
        &self.cells
    }

    /// The minute at which `cell` is first reached.
    pub fn minute(&self, cell: Cell) -> Option<u32> {
        self.cells.contains(cell).then(|| self.minutes[self.place(cell)])
    }

    /// Calls `visit` with each timed cell that `leg` walks over, and its minute in this table.
    #[inline]
    pub fn for_each_on(&self, leg: Leg, mut visit: impl FnMut(Cell, u32)) {
        self.cells.for_each_in(leg.area(), |cell| visit(cell, self.minutes[self.place(cell)]));
    }

    #[inline]
    fn place(&self, cell: Cell) -> usize {
        let (index, bit) = self.cells.locate(cell);
        (self.before[index] + (self.cells.tiles()[index] & (bit - 1)).count_ones()) as usize
    }
}
