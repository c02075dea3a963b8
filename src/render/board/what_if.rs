//! What-if: in each cell, the answer that a change there would give, on a heat map.

use emath::{Pos2, vec2};

use super::model::{Comparison, WhatIfCell};
use super::painter::Painter;
use crate::chase::Cell;
use crate::render::drawing::{Label, Shape};
use crate::render::projection::Axis;
use crate::render::theme::ColorRole;
use crate::text::format_thousands;

/// The heat map's colours, earliest first. The last starts at half of the latest answer in view,
/// and each of the others at half of the next one's start.
pub const HEAT_ROLES: [ColorRole; 5] =
    [ColorRole::Heat1, ColorRole::Heat2, ColorRole::Heat3, ColorRole::Heat4, ColorRole::Heat5];
/// The characters that a number needs, with a unit such as `k` if it is larger.
const MIN_NUMBER_LENGTH: usize = 4;

impl Painter<'_> {
    /// Lists the colour of each cell that is highlighted, or whose change gives a meeting.
    pub fn list_what_if_tints(&self) -> impl Iterator<Item = (Cell, ColorRole)> {
        let answers = &self.board.marks.what_if;
        let latest_minute = answers.iter().filter_map(|answer| answer.meeting).max().unwrap_or(1);
        answers.iter().filter_map(move |answer| {
            if answer.comparison.caption().is_some() {
                return Some((answer.cell, ColorRole::Good));
            }
            let halving_count = (latest_minute / answer.meeting?).ilog2() as usize;
            Some((answer.cell, HEAT_ROLES[(HEAT_ROLES.len() - 1).saturating_sub(halving_count)]))
        })
    }

    pub fn draw_what_if_answers(&mut self) {
        for &answer in &self.board.marks.what_if {
            let center = self.get_answer_center(answer.cell);
            let label = self.create_answer_label(answer, center, answer.comparison.symbol());
            match answer.meeting.filter(|_| self.board.projection.fits_numbers()) {
                Some(minute) if self.is_image => self.draw_image_number(answer, minute, &label),
                Some(minute) => self.draw_block_number(answer, minute, &label),
                None => {
                    let scale = (self.get_unit_letter_count() / 1.6).min(1.2);
                    self.drawing.add_label(Label { scale, ..label });
                }
            }
        }
    }

    /// In an image, separates adjacent cells, which may have the same heat.
    pub fn draw_what_if_borders(&mut self) {
        if !self.is_image || self.board.marks.what_if.is_empty() {
            return;
        }
        let projection = self.board.projection;
        let bounds = projection.get_bounds();
        for (axis, unit_count) in
            [projection.cols, projection.rows].map(Axis::count_units).into_iter().enumerate()
        {
            for index in 1..unit_count {
                let mut border = bounds;
                border.min[axis] = f32::from(index) * self.unit_size;
                border.max[axis] = border.min[axis] + 1.0;
                self.drawing.add_shape(Shape::Rect(border, ColorRole::Page));
            }
        }
    }

    /// Returns the center of the answer for `cell`. Block characters leave a row below a number, and
    /// in a cell with an odd side the row below the middle one may be shared with the next cell.
    fn get_answer_center(&self, cell: Cell) -> Pos2 {
        let center = self.get_center(cell) - vec2(0.0, 0.1);
        let next_row_bottom = 2.0 * (center.y / 2.0).floor() + 4.0;
        let moves_up = !self.is_image
            && self.board.projection.fits_numbers()
            && next_row_bottom > self.board.projection.get_cell_rect(cell).max.y;
        center - vec2(0.0, if moves_up { 2.0 } else { 0.0 })
    }

    /// Scales the number to fit its cell.
    fn draw_image_number(&mut self, answer: WhatIfCell, minute: u64, label: &Label) {
        let letter_count = 0.84 * self.get_unit_letter_count();
        let text = abbreviate_number(minute, (letter_count as usize).max(MIN_NUMBER_LENGTH));
        let scale = (letter_count / text.len() as f32).min(1.0);
        let mut center = label.center;
        if let Some(caption) = answer.comparison.caption() {
            let scale = (letter_count / 4.0).min(1.0);
            let line_offset = vec2(0.0, 0.9 * scale * self.letter_width);
            let caption = Label::new(center + line_offset, caption, label.role);
            self.drawing.add_label(Label { scale, ..caption });
            center -= line_offset;
        }
        self.drawing.add_label(Label { center, text, scale, ..*label });
    }

    /// A number that almost fills its cell can touch the next one, so it has a bracket below it.
    fn draw_block_number(&mut self, answer: WhatIfCell, minute: u64, label: &Label) {
        let letter_count = self.unit_size as usize;
        let text = abbreviate_number(minute, letter_count);
        let caption = match answer.comparison.caption() {
            Some(caption) => Some(caption.to_owned()),
            None => (text.len() + 1 >= letter_count)
                .then(|| format!("╰{}╯", "─".repeat(letter_count - 2))),
        };
        let center = label.center;
        if let Some(caption) = caption {
            let mut label = self.create_answer_label(answer, center + vec2(0.0, 2.0), &caption);
            if label.role == ColorRole::Text {
                label.role = ColorRole::Muted;
            }
            self.drawing.add_label(label);
        }
        self.drawing.add_label(Label { center, text, ..*label });
    }

    fn create_answer_label(&self, answer: WhatIfCell, center: Pos2, text: &str) -> Label {
        let background = match answer.comparison {
            Comparison::Best | Comparison::OnTarget => ColorRole::Good,
            _ if self.board.is_obstacle(answer.cell) => ColorRole::Obstacle,
            Comparison::Never => return Label::new(center, text, ColorRole::Muted),
            _ => return Label::new(center, text, ColorRole::Text),
        };
        // An image has the background already, unless an obstacle covers the best cell's.
        let is_covered = background == ColorRole::Good && self.board.is_obstacle(answer.cell);
        if self.is_image && !is_covered {
            Label::new(center, text, ColorRole::Inverse)
        } else {
            Label::with_background(center, text, background)
        }
    }
}

/// Formats `minute` in at most `max_length` characters, as `2,765`, `2765` or `276k`.
/// `max_length` must be at least [`MIN_NUMBER_LENGTH`].
fn abbreviate_number(minute: u64, max_length: usize) -> String {
    let scale = |(power, unit): (u32, char)| format!("{}{unit}", minute / 1000_u64.pow(power));
    let exact_forms = [format_thousands(minute), minute.to_string()];
    let mut forms = exact_forms.into_iter().chain((1..).zip("kMGTP".chars()).map(scale));
    forms.find(|form| form.len() <= max_length).expect("a minute is below 10^18")
}
