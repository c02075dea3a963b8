//! Converts shapes to characters.
//!
//! A character that a shape's edge crosses is sampled at 8×8 points, and becomes the block element
//! and the two colours that fit those samples best. Lines become box-drawing characters.

use std::ops::Range;

use emath::{Pos2, Rect, Vec2, vec2};
use itertools::iproduct;
use ratatui::layout::{Position, Rect as ScreenRect};
use tiny_skia::{FillRule, Mask, Transform};

use super::blocks::{
    self, BlockElement, CENTER_SAMPLE, Coverage, SAMPLE_COUNT, UPPER_HALF, cover_rectangle,
};
use super::character::{Character, Glyph};
use super::junction::Junction;
use super::symbols;
use crate::render::{ColorGrid, ColorRole, Label, Line, Outline, Shape};
use crate::ui::capabilities::{Capabilities, Charset};

/// Returns a rectangle that covers every character that drawing `shape` can change.
pub fn get_shape_bounds(shape: &Shape) -> Rect {
    match shape {
        Shape::Grid(cells) => cells.get_bounds(),
        Shape::Rect(rect, _) => *rect,
        Shape::Path(outline, _) => outline.get_bounds(),
        Shape::Line(line) => line.ends.expand(0.5),
        Shape::Frame(rect, _) => rect.expand2(vec2(1.0, 2.0)),
        // A label can move by its own width, or by one row, to stay on the canvas.
        Shape::Label(label) => Rect::from_center_size(
            label.center,
            vec2(3.0 * label.text.chars().count() as f32 + 1.0, 4.5),
        ),
    }
}

/// Draws into a grid of characters. Columns and rows are relative to the drawing's origin.
pub struct Rasterizer<'a> {
    characters: &'a mut [Character],
    columns: Range<i32>,
    rows: Range<i32>,
    origin: Position,
    capabilities: Capabilities,
    block_elements: &'static [BlockElement],
}

impl<'a> Rasterizer<'a> {
    /// `characters` has one element for each cell of `area`, and `origin` is the drawing's origin.
    pub fn new(
        characters: &'a mut [Character],
        area: ScreenRect,
        origin: Position,
        capabilities: Capabilities,
    ) -> Self {
        let (columns, rows) = to_relative_ranges(area, origin);
        let block_elements = blocks::get_block_elements(capabilities.charset);
        Self { characters, columns, rows, origin, capabilities, block_elements }
    }

    /// Returns the characters of `row`, which is one row of the screen inside the area.
    pub fn get_row(&self, row: ScreenRect) -> &[Character] {
        let (columns, rows) = to_relative_ranges(row, self.origin);
        &self.characters[self.get_index(columns.start, rows.start)..][..columns.len()]
    }

    /// Resets the characters in `area`.
    pub fn clear_area(&mut self, area: ScreenRect) {
        let (columns, rows) = to_relative_ranges(area, self.origin);
        for row in rows {
            let start = self.get_index(columns.start, row);
            self.characters[start..][..columns.len()].fill(Character::BLANK);
        }
    }

    /// Draws any shape but a grid, which [`Self::draw_cells`] draws one area at a time.
    pub fn draw_shape(&mut self, shape: &Shape) {
        match shape {
            Shape::Grid(_) => unreachable!("a grid is drawn with `draw_cells`"),
            Shape::Rect(rect, role) => self.draw_rect(*rect, *role),
            Shape::Path(outline, role) => self.draw_path(outline, *role),
            Shape::Line(line) => self.draw_line(line),
            Shape::Frame(rect, role) => self.draw_frame(*rect, *role),
            Shape::Label(label) => self.draw_label(label),
        }
    }

    /// Draws the part of `cells` in `clip_area`. Each pixel gets the colour of the cell at its
    /// center. A symbol takes a whole character, so cells that are tall enough get whole characters.
    pub fn draw_cells(&mut self, cells: &ColorGrid, clip_area: ScreenRect) {
        let needs_symbols = self.capabilities.needs_symbols();
        let (columns, rows) = get_covered_characters(cells.get_bounds());
        let (clip_columns, clip_rows) = to_relative_ranges(clip_area, self.origin);
        let intersect = |first: Range<i32>, second: Range<i32>| {
            first.start.max(second.start)..first.end.min(second.end)
        };
        let columns = intersect(columns, clip_columns);
        for row in intersect(rows, clip_rows) {
            let y = 2.0 * row as f32 + 0.5;
            let cell_rows = [y, y + 1.0].map(|y| cells.get_row_at(y));
            for column in columns.clone() {
                let cell = vec2(column as f32 + 0.5, y) / cells.cell_size;
                let halves =
                    cell_rows.map(|roles| *roles.get(cell.x as usize).unwrap_or(&ColorRole::Page));
                self.characters[self.get_index(column, row)] = if !needs_symbols {
                    Character::from_halves(halves)
                } else if cells.cell_size.y < 2.0 {
                    symbols::create_two_cell_character(halves)
                } else {
                    let center = (cell.floor() + Vec2::splat(0.49)) * cells.cell_size;
                    symbols::create_cell_character(
                        halves[0],
                        get_character_at(center.to_pos2()) == (column, row),
                    )
                };
            }
        }
    }

    fn get_index(&self, column: i32, row: i32) -> usize {
        (row - self.rows.start) as usize * self.columns.len()
            + (column - self.columns.start) as usize
    }

    /// Applies `update` to one character, if it is inside the area.
    fn update_character(
        &mut self,
        column: i32,
        row: i32,
        update: impl FnOnce(&mut Character, &[BlockElement]),
    ) {
        if self.columns.contains(&column) && self.rows.contains(&row) {
            update(&mut self.characters[self.get_index(column, row)], self.block_elements);
        }
    }

    fn fill_samples(&mut self, column: i32, row: i32, coverage: Coverage, role: ColorRole) {
        let uses_symbol = self.capabilities.needs_symbols() && symbols::get_symbol(role).is_some();
        self.update_character(column, row, |character, block_elements| {
            if !uses_symbol {
                character.fill_samples(coverage, role, block_elements);
            } else if coverage & CENTER_SAMPLE != 0 {
                *character = symbols::create_cell_character(role, true);
            }
        });
    }

    fn draw_rect(&mut self, rect: Rect, role: ColorRole) {
        let (columns, rows) = get_covered_characters(rect);
        // Converts two edges, in characters, to a range of the samples of one row or column.
        let to_samples = |edges: [f32; 2], index: i32| {
            let [start, end] = edges.map(|edge| {
                ((edge - index as f32).clamp(0.0, 1.0) * SAMPLE_COUNT as f32).round() as u32
            });
            start..end
        };
        for row in rows {
            let sample_rows = to_samples([rect.min.y / 2.0, rect.max.y / 2.0], row);
            for column in columns.clone() {
                let sample_columns = to_samples([rect.min.x, rect.max.x], column);
                let coverage = cover_rectangle(sample_columns, sample_rows.clone());
                self.fill_samples(column, row, coverage, role);
            }
        }
    }

    fn draw_path(&mut self, outline: &Outline, role: ColorRole) {
        let (columns, rows) = get_covered_characters(outline.get_bounds());
        let mask = Mask::new(SAMPLE_COUNT * columns.len() as u32, SAMPLE_COUNT * rows.len() as u32);
        let Some(mut mask) = mask else { return };
        let to_samples = Transform::from_translate(-columns.start as f32, -2.0 * rows.start as f32)
            .post_scale(SAMPLE_COUNT as f32, SAMPLE_COUNT as f32 / 2.0);
        mask.fill_path(&outline.0, FillRule::Winding, false, to_samples);
        // Each chunk is one row of one character's samples.
        let (chunks, _) = mask.data().as_chunks::<{ SAMPLE_COUNT as usize }>();
        for (row, row_chunks) in rows.zip(chunks.chunks(SAMPLE_COUNT as usize * columns.len())) {
            for (column, index) in columns.clone().zip(0..) {
                let sample_rows = row_chunks[index..].iter().step_by(columns.len());
                let coverage =
                    sample_rows.rfold(0, |bits, &samples| bits << 8 | pack_samples(samples));
                self.fill_samples(column, row, coverage, role);
            }
        }
    }

    fn draw_line(&mut self, line: &Line) {
        let (left, top) = get_character_at(line.ends.min);
        let (right, bottom) = get_character_at(line.ends.max);
        if (left, top) == (right, bottom) {
            return;
        }
        for (row, column) in iproduct!(top..=bottom, left..=right) {
            let crossed_sides = [row > top, column < right, row < bottom, column > left];
            let junction = Junction::new(crossed_sides, line.role, line.style);
            self.update_character(column, row, |character, _| {
                character.glyph = Some(Glyph::Junction(match character.glyph {
                    Some(Glyph::Junction(earlier)) => earlier.merge(junction),
                    _ => junction,
                }));
            });
        }
    }

    /// Draws in the characters around `rect`, so that the frame covers nothing inside it. At the
    /// bottom of the area there are none, and the frame moves up by one row.
    fn draw_frame(&mut self, rect: Rect, role: ColorRole) {
        let (columns, rows) = get_covered_characters(rect);
        let [side_width, edge_height] =
            if self.capabilities.charset == Charset::Full { [2, 1] } else { [4, 4] };
        let bottom_samples =
            cover_rectangle(0..SAMPLE_COUNT, SAMPLE_COUNT - edge_height..SAMPLE_COUNT);
        for column in columns.clone() {
            // A character that is half outside `rect` would show part of the next cell inside the
            // frame. A one-pixel cell keeps its half, which identifies its row.
            for (y, inner_half) in [(rect.min.y, !UPPER_HALF), (rect.max.y, UPPER_HALF)] {
                if y as i32 % 2 == 1 && rect.height() > 1.0 {
                    self.update_character(column, y as i32 / 2, |character, _| {
                        character.fill_from_samples(inner_half)
                    });
                }
            }
            self.fill_samples(column, rows.start - 1, bottom_samples, role);
            if rows.end < self.rows.end {
                self.fill_samples(
                    column,
                    rows.end,
                    cover_rectangle(0..SAMPLE_COUNT, 0..edge_height),
                    role,
                );
            } else {
                self.fill_samples(column, rows.end - 1, bottom_samples, role);
            }
        }
        let right_samples =
            cover_rectangle(SAMPLE_COUNT - side_width..SAMPLE_COUNT, 0..SAMPLE_COUNT);
        for row in rows {
            self.fill_samples(columns.start - 1, row, right_samples, role);
            self.fill_samples(
                columns.end,
                row,
                cover_rectangle(0..side_width, 0..SAMPLE_COUNT),
                role,
            );
        }
    }

    /// A label that crosses a side of the area, or is just below it, is moved inside.
    fn draw_label(&mut self, label: &Label) {
        let width = label.text.chars().count() as i32;
        // A tie rounds to the left.
        let left = (label.center.x - width as f32 / 2.0 - 0.01).round() as i32;
        if left + width <= self.columns.start || left >= self.columns.end {
            return;
        }
        let left = left.min(self.columns.end - width).max(self.columns.start);
        let (_, row) = get_character_at(label.center);
        let row = if row == self.rows.end { row - 1 } else { row };
        // Some terminals draw these two as emoji.
        let text = label.text.replace('▶', "►").replace('◀', "◄");
        for (symbol, column) in text.chars().zip(left..) {
            self.update_character(column, row, |character, _| match label.background {
                Some(background) => {
                    *character = Character::from_symbol(symbol, label.role, background)
                }
                None => character.glyph = Some(Glyph::Symbol(symbol, label.role)),
            });
        }
    }
}

/// Packs one row of a character's samples, which are each 0 or 255, into one bit for each.
fn pack_samples(samples: [u8; SAMPLE_COUNT as usize]) -> Coverage {
    // The mask keeps bit n of byte n, and the product adds all the bytes in the highest one.
    (u64::from_le_bytes(samples) & 0x8040_2010_0804_0201).wrapping_mul(0x0101_0101_0101_0101) >> 56
}

/// Returns the columns and the rows of `area`, relative to `origin`.
fn to_relative_ranges(area: ScreenRect, origin: Position) -> (Range<i32>, Range<i32>) {
    let left = i32::from(area.x) - i32::from(origin.x);
    let top = i32::from(area.y) - i32::from(origin.y);
    (left..left + i32::from(area.width), top..top + i32::from(area.height))
}

/// Returns the column and the row of the character that contains `point`.
fn get_character_at(point: Pos2) -> (i32, i32) {
    (point.x.floor() as i32, (point.y / 2.0).floor() as i32)
}

/// Returns the columns and the rows of the characters that `rect` overlaps.
fn get_covered_characters(rect: Rect) -> (Range<i32>, Range<i32>) {
    let (left, top) = get_character_at(rect.min);
    (left..rect.max.x.ceil() as i32, top..(rect.max.y / 2.0).ceil() as i32)
}
