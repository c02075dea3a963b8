//! A set of cells, stored as tiles of 8×8 bits.
//!
//! Walkers go up and down as much as sideways. In a tile a row and a column are each one mask,
//! so a scan covers eight cells a step whichever way it runs.
//!
//! ```text
//!  0  1  2 ..  7     bit = row * 8 + col
//!  8  9 10 .. 15
//!  :  :  :     :
//! 56 57 58 .. 63
//! ```

use std::borrow::Cow;

use super::{Area, Cell, Heading, Size};

const TILE: u16 = Grid::TILE;
const TOP_ROW: u64 = 0xff;
const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;

/// A set of the cells of a map. A cell off the map is never a member, and cannot be made one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    size: Size,
    tiles: Vec<u64>,
}

impl Grid {
    /// Cells on each side of a tile.
    pub(crate) const TILE: u16 = 8;

    /// The empty set.
    pub fn new(size: Size) -> Self {
        let tiles = |side: u16| usize::from(side.div_ceil(TILE));
        Self::from_tiles(size, vec![0; tiles(size.rows()) * tiles(size.cols())])
    }

    /// The size of the map that the cells lie on.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether `cell` is in the set.
    pub fn contains(&self, cell: Cell) -> bool {
        let (index, bit) = self.locate(cell);
        self.size.contains(cell) && self.tiles[index] & bit != 0
    }

    /// Puts `cell` in or out, and says whether that changed anything.
    pub fn set(&mut self, cell: Cell, member: bool) -> bool {
        if !self.size.contains(cell) {
            return false;
        }
        let (index, bit) = self.locate(cell);
        let before = self.tiles[index];
        self.tiles[index] = if member { before | bit } else { before & !bit };
        self.tiles[index] != before
    }

    /// Adds every cell of `area`.
    pub fn fill(&mut self, area: Area) {
        for_each_tile(area, self.size, |index, _, mask| self.tiles[index] |= mask);
    }

    /// Takes out every cell of `area`.
    pub fn erase(&mut self, area: Area) {
        for_each_tile(area, self.size, |index, _, mask| self.tiles[index] &= !mask);
    }

    /// Adds the cells of `other`.
    pub fn unite(&mut self, other: &Self) {
        let other = other.resized(self.size);
        self.tiles.iter_mut().zip(&other.tiles).for_each(|(tile, other)| *tile |= other);
    }

    /// Keeps only the cells that are also in `other`.
    pub fn intersect(&mut self, other: &Self) {
        let other = other.resized(self.size);
        self.tiles.iter_mut().zip(&other.tiles).for_each(|(tile, other)| *tile &= other);
    }

    /// Calls `visit` with each member in `area`.
    #[inline]
    pub fn for_each_in(&self, area: Area, mut visit: impl FnMut(Cell)) {
        for_each_tile(area, self.size, |index, corner, mask| {
            members(corner, self.tiles[index] & mask).for_each(&mut visit);
        });
    }

    /// The number of members in `area`.
    pub fn count_in(&self, area: Area) -> u32 {
        let mut count = 0;
        for_each_tile(area, self.size, |index, _, mask| {
            count += (self.tiles[index] & mask).count_ones();
        });
        count
    }

    /// Every member, tile by tile.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let across = self.across();
        let occupied = self.tiles.iter().enumerate().filter(|&(_, &tile)| tile != 0);
        occupied.flat_map(move |(index, &tile)| {
            members(Cell::new((index / across) as u16 * TILE, (index % across) as u16 * TILE), tile)
        })
    }

    /// How many steps can be taken from `from` before a member or the edge is ahead: none
    /// from a cell off the map.
    #[inline]
    pub fn clearance(&self, from: Cell, heading: Heading) -> u16 {
        if !self.size.contains(from) {
            return 0;
        }
        let (mut index, bit) = self.locate(from);
        let across = self.across();
        // The line through the tile, the place on it, and how far apart its tiles and bits are.
        let (line, at, side, stride, spacing) = match heading {
            Heading::East | Heading::West => {
                (TOP_ROW << (from.row % TILE * TILE), from.col, self.size.cols(), 1, 1)
            }
            Heading::North | Heading::South => {
                (LEFT_COLUMN << (from.col % TILE), from.row, self.size.rows(), across, TILE)
            }
        };
        let mut edge = at - at % TILE;
        if matches!(heading, Heading::East | Heading::South) {
            let mut ahead = self.tiles[index] & line & !(bit | (bit - 1));
            while ahead == 0 {
                edge += TILE;
                if edge >= side {
                    return side - 1 - at;
                }
                index += stride;
                ahead = self.tiles[index] & line;
            }
            edge + ahead.trailing_zeros() as u16 / spacing % TILE - at - 1
        } else {
            let mut ahead = self.tiles[index] & line & (bit - 1);
            while ahead == 0 {
                if edge == 0 {
                    return at;
                }
                edge -= TILE;
                index -= stride;
                ahead = self.tiles[index] & line;
            }
            at - (edge + ahead.ilog2() as u16 / spacing % TILE) - 1
        }
    }

    /// The same members on a map of another size, less those that fall off it.
    pub fn resized(&self, size: Size) -> Cow<'_, Self> {
        if size == self.size {
            return Cow::Borrowed(self);
        }
        let mut resized = Self::new(size);
        for_each_tile(self.size.area(), size, |index, corner, mask| {
            resized.tiles[index] = self.tiles[self.locate(corner).0] & mask;
        });
        Cow::Owned(resized)
    }

    /// The index of the tile that holds `cell`, and the cell's bit in it.
    pub(crate) fn locate(&self, cell: Cell) -> (usize, u64) {
        let index = usize::from(cell.row / TILE) * self.across() + usize::from(cell.col / TILE);
        (index, 1 << (cell.row % TILE * TILE + cell.col % TILE))
    }

    /// Tiles in each row of tiles.
    pub(crate) fn across(&self) -> usize {
        self.size.cols().div_ceil(TILE).into()
    }

    pub(crate) fn tiles(&self) -> &[u64] {
        &self.tiles
    }

    /// `tiles` must be laid out as those of any other grid of this size.
    pub(crate) fn from_tiles(size: Size, tiles: Vec<u64>) -> Self {
        Self { size, tiles }
    }
}

/// Calls `visit` for each tile under `area` on a map of `size`, with the tile's index, its top left
/// cell, and the bits that `area` covers.
#[inline]
fn for_each_tile(area: Area, size: Size, mut visit: impl FnMut(usize, Cell, u64)) {
    let Some(Area { first, last }) = area.overlap(size.area()) else { return };
    let across = usize::from(size.cols().div_ceil(TILE));
    let mut rows = u64::MAX << (first.row % TILE * TILE);
    for down in first.row / TILE..last.row / TILE + 1 {
        if down == last.row / TILE {
            rows &= u64::MAX >> ((TILE - 1 - last.row % TILE) * TILE);
        }
        let mut cols = u8::MAX << (first.col % TILE);
        for right in first.col / TILE..last.col / TILE + 1 {
            if right == last.col / TILE {
                cols &= u8::MAX >> (TILE - 1 - last.col % TILE);
            }
            let index = usize::from(down) * across + usize::from(right);
            visit(
                index,
                Cell::new(down * TILE, right * TILE),
                rows & (LEFT_COLUMN * u64::from(cols)),
            );
            cols = u8::MAX;
        }
        rows = u64::MAX;
    }
}

/// The cells of the bits in a tile whose top left cell is `corner`.
fn members(corner: Cell, mut bits: u64) -> impl Iterator<Item = Cell> {
    std::iter::from_fn(move || {
        let bit = bits.lowest_one()? as u16;
        bits &= bits - 1;
        Some(Cell::new(corner.row + bit / TILE, corner.col + bit % TILE))
    })
}
