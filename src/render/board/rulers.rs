//! The column numbers above the board, and the row numbers to its left.

use emath::{Pos2, pos2};

use super::painter::{MIN_BLOCK_SHAPE_SIZE, Painter};
use crate::chase::Cell;
use crate::render::drawing::Label;
use crate::render::projection::Axis;
use crate::render::theme::ColorRole;

/// The intervals between numbers, in units.
const INTERVALS: [u16; 8] = [1, 2, 5, 10, 20, 50, 100, 200];
/// The size of the numbers in an image, relative to normal text.
const NUMBER_SCALE: f32 = 0.85;

impl Painter<'_> {
    /// The cursor's row and column are always numbered, and highlighted.
    pub fn draw_rulers(&mut self) {
        let projection = self.board.projection;
        let letter_width = self.letter_width;
        let cursor = self.board.marks.cursor.filter(|&cell| self.board.is_visible(cell));
        // A walker that is larger than its cell extends past the map's edge.
        let size = self.get_walker_size();
        let overhang = match (size - self.unit_size) / 2.0 {
            overhang if self.is_image => (1.5 * overhang).min(projection.rows.margin.into()),
            overhang if size >= MIN_BLOCK_SHAPE_SIZE => overhang,
            _ => 0.0,
        };
        let get_center = |row, column| projection.get_cell_rect(Cell::new(row, column)).center();

        let max_width = self.drawing.measure_text(&(projection.cols.last + 1).to_string());
        let spacing = max_width + if self.is_image { 0.8 } else { 2.0 } * letter_width;
        let place_above = |column, _| pos2(get_center(0, column).x, -letter_width - overhang);
        self.draw_ruler(projection.cols, spacing, cursor.map(|cell| cell.col), place_above);

        // In characters, numbers for rows of 1 or 3 pixels would be unevenly spaced.
        let letter_count = match self.unit_size {
            _ if !self.has_lines => 6.0,
            3.0 if !self.is_image => 6.0,
            _ => 2.0,
        };
        let spacing = letter_count * letter_width;
        let left_gap = if self.is_image { letter_width } else { letter_width.max(overhang) };
        let place_beside =
            |row, width: f32| pos2(-left_gap - width / 2.0, get_center(row, 0).y - 0.1);
        self.draw_ruler(projection.rows, spacing, cursor.map(|cell| cell.row), place_beside);
    }

    /// Draws numbers at least `spacing` pixels apart. `place_number` returns the center of a number
    /// from its index and its width.
    fn draw_ruler(
        &mut self,
        axis: Axis,
        spacing: f32,
        cursor_index: Option<u16>,
        place_number: impl Fn(u16, f32) -> Pos2,
    ) {
        let is_wide_enough = |&interval: &u16| f32::from(interval) * self.unit_size >= spacing;
        let interval = INTERVALS.into_iter().find(is_wide_enough);
        let step =
            interval.unwrap_or(u16::MAX).saturating_mul(self.board.projection.zoom.unit_cells);
        let is_clear_of_cursor = |&index: &u16| {
            let get_distance = |other| place_number(index, 0.0).distance(place_number(other, 0.0));
            cursor_index.is_none_or(|other| get_distance(other).round() >= spacing)
        };
        let indexes = (axis.first..=axis.last).filter(|index| (index + 1).is_multiple_of(step));
        for index in indexes.filter(is_clear_of_cursor).chain(cursor_index) {
            let number = (index + 1).to_string();
            let center = place_number(index, self.drawing.measure_text(&number));
            let label = if Some(index) == cursor_index {
                Label::with_background(center, number, ColorRole::Text)
            } else {
                Label::new(center, number, ColorRole::Muted)
            };
            self.drawing.add_label(Label { scale: NUMBER_SCALE, ..label });
        }
    }
}
