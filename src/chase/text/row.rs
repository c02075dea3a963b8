//! Rows of cells, and the map that a run of them makes.

use std::borrow::Cow;
use std::iter::zip;

use super::line::{Line, is_cell, is_punctuation, is_separator, is_space, words};
use super::{Fault, ParseError};
use crate::chase::{Cell, Grid, MAX_SIDE, Map, Pair, Size, Walker};

/// What ends a line inside a word processor's paragraph.
const SOFT_BREAKS: [char; 5] = ['\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];

/// One row of a map, still as text.
#[derive(Clone, Debug)]
pub struct Row<'a> {
    line: Line<'a>,
    /// How many cells of the line come before this row.
    skipped: usize,
    pub cells: Cow<'a, [u8]>,
    /// How many times each walker's letter is in the row.
    pub walkers: Pair<u16>,
    pub blanks_before: usize,
}

impl<'a> Row<'a> {
    pub fn new(line: Line<'a>, skipped: usize, cells: Cow<'a, [u8]>) -> Result<Self, ParseError> {
        // Most rows are only dots and stars, which one vector pass shows.
        let walkers = if cells.iter().fold(true, |all, &cell| all & (cell <= b'.')) {
            Pair::default()
        } else {
            Pair::from_fn(|walker| columns_of(walker, &cells).count() as u16)
        };
        let row = Self { line, skipped, cells, walkers, blanks_before: 0 };
        if row.cells.len() > MAX_SIDE.into() {
            return Err(row.error(MAX_SIDE.into(), Fault::TooWide));
        }
        Ok(row)
    }

    /// An error at the cell in column `col`, or just past the row if it is too short for that.
    fn error(&self, col: usize, fault: Fault) -> ParseError {
        let last = self.cells.len() - 1;
        let mut cells = self.line.symbols().enumerate().filter(|&(_, symbol)| is_cell(symbol));
        let index = cells.nth(self.skipped + col.min(last)).map_or(0, |(index, _)| index);
        self.line.error(index + usize::from(col > last), fault)
    }
}

/// Adds the rows of a `line` of cells and separators, whose plain form is `text`.
///
/// Single characters are the cells of a row, and longer words are rows.
pub fn split<'a>(line: Line<'a>, text: &str, rows: &mut Vec<Row<'a>>) -> Result<(), ParseError> {
    let limit = rows.len() + usize::from(MAX_SIDE);
    let mut skipped = 0;
    let add = |part: &str| {
        let cells: Vec<_> = part.bytes().filter(|&byte| is_cell(byte.into())).collect();
        let row = Row::new(line, skipped, cells.into())?;
        if rows.len() == limit {
            return Err(row.error(0, Fault::TooTall));
        }
        skipped += row.cells.len();
        rows.push(row);
        Ok(())
    };
    let symbols = text.trim_end_matches(is_separator).chars().enumerate();
    if words(text).all(|word| word.len() == 1) {
        // Setting both delimiters aside would move the cells after them to the left.
        let seen = symbols.filter(|&(_, symbol)| !is_space(symbol));
        let mut pairs = seen.clone().zip(seen.skip(1));
        if let Some((_, (index, _))) = pairs.find(|&((_, a), (_, b))| a == b && ",;|".contains(a)) {
            return Err(line.error(index, Fault::EmptyCell));
        }
        let lists = text.split("],").flat_map(|part| part.split("},"));
        let parts = lists.flat_map(|part| part.split(SOFT_BREAKS));
        return parts.filter(|part| part.contains(is_cell)).try_for_each(add);
    }
    // The comma is next to the dot on a keyboard, so one in the midst of cells is a slip.
    let mut triples = text.chars().zip(symbols.skip(1)).zip(text.chars().skip(2));
    match triples.find(|&((a, (_, b)), c)| is_cell(a) && is_punctuation(b) && is_cell(c)) {
        Some(((_, (index, slip)), _)) => Err(line.error(index, Fault::NotACell(slip))),
        None => words(text).try_for_each(add),
    }
}

/// The map that `rows`, of which there is at least one, make together.
pub fn build(rows: &[Row<'_>]) -> Result<Map, ParseError> {
    if let Some(extra) = rows.get(usize::from(MAX_SIDE)) {
        return Err(extra.error(0, Fault::TooTall));
    }
    let width = common_width(rows)?;
    let lines = rows.chunk_by(|a, b| a.line.number == b.line.number).count();
    if (2..rows.len()).contains(&lines) && lines * lines == rows.len() * width {
        return Err(rows[0].error(width, Fault::SplitRows));
    }
    let starts = Pair { farmer: start(rows, Walker::Farmer)?, cows: start(rows, Walker::Cows)? };
    // Both walkers are there and the sides are within the limit, so neither of these fails.
    let size = Size::new(rows.len(), width).map_err(|_| Fault::NoMap)?;
    let obstacles = Grid::from_tiles(size, pack_obstacles(rows, width));
    Ok(Map::new(obstacles, starts).map_err(|_| Fault::NoMap)?)
}

/// Packs the obstacles of `rows`, each `width` cells long, into the tiles of a [`Grid`].
fn pack_obstacles(rows: &[Row<'_>], width: usize) -> Vec<u64> {
    let tiles_per_row = width.div_ceil(8);
    let mut tiles = Vec::with_capacity(rows.len().div_ceil(8) * tiles_per_row);
    for rows in rows.chunks(8) {
        // Pages that are read before they are written fault twice, so these are zeroed here.
        let start = tiles.len();
        tiles.resize(start + tiles_per_row, 0);
        let tiles = &mut tiles[start..];
        // Each byte of a tile collects one column, since that vectorises.
        for (index, row) in rows.iter().enumerate() {
            let (eights, rest) = row.cells.as_chunks();
            for (tile, &cells) in zip(&mut *tiles, eights) {
                *tile |= flag_obstacles(cells) << index;
            }
            let mut last = [b'.'; 8];
            last[..rest.len()].copy_from_slice(rest);
            tiles[tiles_per_row - 1] |= flag_obstacles(last) << index;
        }
        for tile in tiles {
            *tile = transpose_tile(*tile);
        }
    }
    tiles
}

/// Sets the low bit of the byte of each `*` among eight cells.
fn flag_obstacles(cells: [u8; 8]) -> u64 {
    // Of the cell characters, only `*` has bit 3 set and bit 2 clear.
    let word = u64::from_le_bytes(cells);
    (word >> 3) & !(word >> 2) & 0x0101_0101_0101_0101
}

/// Transposes 8×8 bits, by swapping the off-diagonal quarters of each 2×2, 4×4 and 8×8 block.
fn transpose_tile(tile: u64) -> u64 {
    let swaps = [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)];
    swaps.into_iter().fold(tile, |tile, (distance, mask)| {
        let difference = (tile ^ (tile >> distance)) & mask;
        tile ^ difference ^ (difference << distance)
    })
}

fn common_width(rows: &[Row<'_>]) -> Result<usize, ParseError> {
    let width = |row: &Row<'_>| row.cells.len();
    if rows.iter().all(|row| width(row) == width(&rows[0])) {
        return Ok(width(&rows[0]));
    }
    // The odd row may be the first, so the majority sets the width.
    let alike = |row: &&Row<'_>| rows.iter().filter(|other| width(other) == width(row)).count();
    let usual = rows.iter().rev().max_by_key(alike).unwrap_or(&rows[0]);
    let odd = rows.iter().find(|row| width(row) != width(usual)).unwrap_or(usual);
    let found = width(odd);
    let expected = width(usual);
    Err(odd.error(expected, Fault::UnevenRow { found, expected, line: usual.line.number }))
}

fn start(rows: &[Row<'_>], walker: Walker) -> Result<Cell, ParseError> {
    let mut found: Option<Cell> = None;
    for (index, row) in rows.iter().enumerate().filter(|(_, row)| row.walkers[walker] > 0) {
        for col in columns_of(walker, &row.cells) {
            if let Some(first) = found.replace(Cell::new(index as u16, col as u16)) {
                let line = rows[usize::from(first.row)].line.number;
                return Err(row.error(col, Fault::Twice(walker, line)));
            }
        }
    }
    found.ok_or_else(|| rows[0].error(0, Fault::Missing(walker, rows[rows.len() - 1].line.number)))
}

fn columns_of(walker: Walker, cells: &[u8]) -> impl Iterator<Item = usize> {
    let letter = walker.letter() as u8;
    memchr::memchr2_iter(letter, letter.to_ascii_lowercase(), cells)
}
