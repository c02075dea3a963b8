//! Records the cells that the terminal shows, so that a frame sends only those that differ.

use std::hash::BuildHasher;
use std::io;

use ratatui::buffer::{Buffer, Cell, CellDiffOption};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier};
use rustc_hash::FxBuildHasher;
use unicode_width::UnicodeWidthStr;

use super::cell_writer::CellWriter;

/// The cells on the terminal's screen.
#[derive(Debug, Default)]
pub struct DisplayedText {
    area: Rect,
    cells: Vec<DisplayedCell>,
}

#[derive(Clone, Copy, Debug)]
struct DisplayedCell {
    key: CellKey,
    is_wide: bool,
}

/// What identifies a [`Cell`], in a third of its size and with no string to compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct CellKey {
    /// The symbol's UTF-8 bytes or, for a cluster of more than four, their hash.
    symbol: u32,
    colors: [Color; 2],
    modifier: Modifier,
    is_under_image: bool,
}

impl DisplayedText {
    /// A cleared screen, on which an empty cell need not be sent.
    pub fn new(area: Rect) -> Self {
        let empty_cell = DisplayedCell { key: CellKey::new(&Cell::EMPTY), is_wide: false };
        Self { area, cells: vec![empty_cell; area.area() as usize] }
    }

    /// The screen's area.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// Records the `damage` areas of `frame`, and writes the cells that differed, except those
    /// under an image.
    pub fn write_changes(
        &mut self,
        frame: &Buffer,
        damage: &[Rect],
        writer: &mut CellWriter<'_>,
    ) -> io::Result<()> {
        for row in damage.iter().flat_map(|area| area.rows()) {
            let start = frame.index_of(row.x, row.y);
            let cells = frame.content[start..].iter().zip(&mut self.cells[start..]);
            // A wide character covers the next cell, which must be sent again once it is uncovered.
            let (mut was_covered, mut is_covered) = (false, false);
            for (x, (cell, displayed)) in (row.x..row.right()).zip(cells) {
                let key = CellKey::new(cell);
                if std::mem::take(&mut was_covered) || key != displayed.key {
                    was_covered = displayed.is_wide;
                    let is_wide = cell.symbol().len() > 1 && cell.symbol().width() > 1;
                    *displayed = DisplayedCell { key, is_wide };
                    if !key.is_under_image && !is_covered {
                        writer.write_cell(Position { x, y: row.y }, cell)?;
                    }
                }
                is_covered = displayed.is_wide;
            }
        }
        Ok(())
    }
}

impl CellKey {
    fn new(cell: &Cell) -> Self {
        let symbol = match cell.symbol().as_bytes() {
            &[byte] => byte.into(),
            bytes @ [_, _, _, _, _, ..] => FxBuildHasher.hash_one(bytes) as u32,
            bytes => bytes.iter().fold(0, |packed, &byte| packed << 8 | u32::from(byte)),
        };
        Self {
            symbol,
            colors: [cell.fg, cell.bg],
            modifier: cell.modifier,
            is_under_image: cell.diff_option == CellDiffOption::Skip,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the bytes that update `displayed` to one row of `text`.
    fn encode_row(displayed: &mut DisplayedText, text: &str) -> String {
        let frame = Buffer::with_lines([text]);
        let mut output = Vec::new();
        displayed.write_changes(&frame, &[frame.area], &mut CellWriter::new(&mut output)).unwrap();
        String::from_utf8(output).unwrap()
    }

    /// The covered cell is blank in both frames, but a terminal may keep half of the character.
    #[test]
    fn write_changes_resends_the_cell_that_a_wide_character_uncovers() {
        let mut displayed = DisplayedText::new(Rect::new(0, 0, 3, 1));
        assert_eq!(encode_row(&mut displayed, "地 "), "\x1b[1;1H地");
        assert_eq!(encode_row(&mut displayed, "a  "), "\x1b[1;1Ha ");
    }
}
