//! The marks under the walkers: the meeting's cell, the reason for "never", breakpoints, the
//! selection and the cursor.

use emath::{Rect, Vec2, vec2};

use super::painter::Painter;
use crate::chase::{Area, Cell};
use crate::render::drawing::{Label, Shape};
use crate::render::legend::{BREAKPOINT, MEETING, REASON};
use crate::render::theme::ColorRole;

/// The narrowest cell, in letters, whose marker has a caption.
const MIN_CAPTION_LETTER_COUNT: f32 = 3.6;
/// The side of the largest marker, in letters.
const MAX_MARKER_LETTER_COUNT: f32 = 8.0;

impl Painter<'_> {
    pub fn draw_marks(&mut self) {
        let marks = &self.board.marks;
        if let (Some(index), None) = (marks.orbits, marks.meeting)
            && let Some(minute) = index.chase().meeting()
        {
            let cell = index.chase().states_at(minute).farmer.cell;
            self.draw_marker(cell, MEETING, "meet", ColorRole::Good);
        }
        if let Some(cell) = marks.reason {
            self.draw_marker(cell, REASON, "why", ColorRole::Highlight);
        }
        for &cell in &marks.breakpoints {
            self.draw_marker(cell, BREAKPOINT, "stop", ColorRole::Alert);
        }
        if let Some(area) = marks.selection {
            self.draw_frame(area, ColorRole::Highlight);
        }
        if let Some(cell) = marks.cursor {
            self.draw_frame(Area::between(cell, cell), ColorRole::Cursor);
        }
    }

    fn draw_frame(&mut self, area: Area, role: ColorRole) {
        let projection = self.board.projection;
        if let Some(area) = area.overlap(projection.get_visible_area()) {
            self.drawing.add_shape(Shape::Frame(projection.get_area_rect(area), role));
        }
    }

    /// Draws `symbol` on `cell`, with `caption` if it fits. Under a walker, draws a frame instead.
    fn draw_marker(&mut self, cell: Cell, symbol: &str, caption: &str, role: ColorRole) {
        if !self.board.is_visible(cell) {
            return;
        }
        if self.board.is_occupied(cell) {
            return self.draw_frame(Area::between(cell, cell), role);
        }
        let center = self.get_center(cell);
        let letter_count = self.get_unit_letter_count().min(MAX_MARKER_LETTER_COUNT);
        if letter_count < MIN_CAPTION_LETTER_COUNT {
            let scale = (letter_count / 2.0).max(0.8);
            let label = Label::with_background(center - vec2(0.0, 0.1), symbol, role);
            return self.drawing.add_label(Label { scale, ..label });
        }
        let rect = Rect::from_center_size(center, Vec2::splat(letter_count * self.letter_width));
        let scale = if self.is_image { (letter_count / 5.2).min(1.0) } else { 1.0 };
        let rounding = if self.is_image { 0.8 * self.letter_width } else { 0.0 };
        self.drawing.add_rounded_rect(rect.shrink(rounding / 4.0), rounding, role);
        // In characters, the cursor's frame overlaps the neighbouring cells and would cut a caption.
        let is_beside_cursor = self.board.marks.cursor.is_some_and(|it| it.distance(cell) == 1);
        let caption = if is_beside_cursor && !self.is_image { "" } else { caption };
        for (text, line_offset, scale) in [(symbol, -scale, 2.0 * scale), (caption, scale, scale)] {
            let center = center + vec2(0.0, line_offset * self.letter_width - 0.1);
            self.drawing.add_label(Label { scale, ..Label::new(center, text, ColorRole::Inverse) });
        }
    }
}
