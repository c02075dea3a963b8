//! Draws the plot: a dot for each pair, a crosshair through the current one, and numbered ticks.

use emath::{Pos2, Rect, Vec2, pos2, vec2};

use super::model::{Dot, Plot};
use crate::chase::{Pair, Walker};
use crate::render::drawing::{ColorGrid, Drawing, Label, Shape};
use crate::render::legend::MEETING;
use crate::render::surface::{RenderMode, Surface};
use crate::render::theme::ColorRole;
use crate::text::format_thousands;

/// A side of the plot has space for at least this many dots, so the first few are not huge.
const MIN_DOT_COUNT: f32 = 8.0;
/// The smallest dot, in an image's pixels, that is round.
const MIN_ROUND_DOT_SIZE: f32 = 5.0;

impl Plot {
    /// Finds the state indexes of the pair nearest to `point`, and whether `point` is on the dots.
    pub fn find_nearest_pair(&self, point: Pos2, surface: Surface) -> (Pair<u64>, bool) {
        let offset = (point.to_vec2() / self.get_dot_size(surface)).floor();
        let nearest = offset.clamp(Vec2::ZERO, self.count_dots() - Vec2::ONE);
        let farmer = self.axes.farmer.window.start + nearest.x as u64;
        let cows = self.axes.cows.window.start + nearest.y as u64;
        (Pair { farmer, cows }, nearest == offset)
    }

    /// Draws the dots from the origin, with the ticks above and to the left.
    pub fn draw(&self, surface: Surface) -> Drawing {
        let size = self.get_dot_size(surface);
        let is_image = surface.mode.is_image();
        let is_round = is_image && size.min_elem() >= MIN_ROUND_DOT_SIZE;
        // An image can have tens of thousands of small dots, so they are part of the grid.
        let has_dots_in_grid = is_image && !is_round;
        let column_count = self.axes.farmer.count_visible_states();
        let mut roles = self.list_background_roles();
        for &dot in &self.dots {
            let dot_role = self.get_dot_role(dot).filter(|_| has_dots_in_grid);
            if let Some(role) = dot_role.or(self.is_dimmed(dot).then_some(ColorRole::OldDot)) {
                let offsets = self.get_offsets(dot.indexes);
                roles[offsets.cows * column_count + offsets.farmer] = role;
            }
        }
        let mut drawing = Drawing::new(surface.mode);
        drawing.add_shape(Shape::Grid(ColorGrid { cell_size: size, column_count, roles }));
        for &dot in self.dots.iter().filter(|_| !has_dots_in_grid) {
            let Some(role) = self.get_dot_role(dot) else { continue };
            let center = self.get_dot_center(dot.indexes, size);
            let radius = size.min_elem() / 2.0;
            if !is_round {
                // Both corners are rounded, so the dots of a diagonal touch.
                let [min, max] = [center - size / 2.0, center + size / 2.0]
                    .map(|corner| (corner + Vec2::splat(0.01)).round());
                drawing.add_shape(Shape::Rect(Rect { min, max }, role));
            } else if dot.is_same_cell {
                // A diamond differs from a visited dot in shape as well as in colour.
                drawing.add_star(center, 2, [1.2 * radius; 2], role);
            } else {
                drawing.add_circle(center, 0.9 * radius, role);
            }
        }
        self.draw_current_dot(&mut drawing, size);
        for walker in Walker::BOTH {
            self.draw_ticks(&mut drawing, walker, size);
        }
        drawing
    }

    /// Marks a meeting with a star. In an image, any other current dot has a minimum size.
    fn draw_current_dot(&self, drawing: &mut Drawing, dot_size: Vec2) {
        let center = self.get_dot_center(self.current, dot_size);
        if self.dots.iter().any(|dot| dot.is_same_cell && dot.indexes == self.current) {
            drawing.add_label(Label::with_background(center, MEETING, ColorRole::Cursor));
        } else if let RenderMode::Image { letter_width } = drawing.mode {
            drawing.add_circle(center, 0.4 * letter_width, ColorRole::CurrentDot);
        }
    }

    /// Numbers the ends of an axis, names it, and numbers the start of the loop, wherever each fits.
    fn draw_ticks(&self, drawing: &mut Drawing, walker: Walker, dot_size: Vec2) {
        let letter_width = drawing.mode.letter_width();
        let size = dot_size * self.count_dots();
        let window = &self.axes[walker].window;
        let create_tick = |index: u64| {
            (
                format_thousands(index),
                ((index - window.start) as f32 + 0.5) / (window.end - window.start) as f32,
            )
        };
        let loop_tick =
            self.axes[walker].loop_start.filter(|it| window.contains(it)).map(create_tick);
        // The name goes in the middle of the longer part of the axis.
        let name_fraction = match loop_tick {
            Some((_, fraction @ 0.5..)) => fraction / 2.0,
            Some((_, fraction)) => fraction.midpoint(1.0),
            None => 0.5,
        };
        let name = Pair { farmer: "F's state →", cows: "C ↓" }[walker].to_owned();
        let labels =
            [create_tick(window.start), create_tick(window.end - 1), (name, name_fraction)];
        let mut occupied_rects: Vec<Rect> = Vec::new();
        for (text, fraction) in labels.into_iter().chain(loop_tick) {
            let width = drawing.measure_text(&text);
            let center = match walker {
                Walker::Farmer => pos2(
                    (fraction * size.x).min(size.x - width / 2.0).max(width / 2.0),
                    -letter_width,
                ),
                Walker::Cows => pos2(
                    -letter_width - width / 2.0,
                    (fraction * size.y).min(size.y - 0.9 * letter_width),
                ),
            };
            let rect =
                Rect::from_center_size(center, vec2(width + letter_width, 2.0 * letter_width));
            if !occupied_rects.iter().any(|other| other.intersect(rect).is_positive()) {
                occupied_rects.push(rect);
                let label = Label::new(center, text, ColorRole::for_text(walker));
                drawing.add_label(Label { scale: 0.85, ..label });
            }
        }
    }

    fn get_dot_role(&self, dot: Dot) -> Option<ColorRole> {
        match dot {
            _ if dot.indexes == self.current => Some(ColorRole::CurrentDot),
            Dot { is_same_cell: true, .. } => Some(ColorRole::SameCell),
            Dot { age: Some(_), .. } if !self.is_dimmed(dot) => Some(ColorRole::Dot),
            _ => None,
        }
    }

    /// Lists the colour behind each pair of the window, in row-major order.
    fn list_background_roles(&self) -> Vec<ColorRole> {
        let Pair { farmer: columns, cows: rows } = &self.axes;
        let column_count = columns.count_visible_states();
        let current = self.get_offsets(self.current);
        let mut roles = vec![ColorRole::PlotLeadIn; column_count * rows.count_visible_states()];
        for row in roles.chunks_mut(column_count).skip(rows.count_visible_lead_in_states()) {
            row[columns.count_visible_lead_in_states()..].fill(ColorRole::PlotLoop);
        }
        roles[current.cows * column_count..][..column_count].fill(ColorRole::Crosshair);
        for row in roles.chunks_mut(column_count) {
            row[current.farmer] = ColorRole::Crosshair;
        }
        roles
    }

    fn is_dimmed(&self, dot: Dot) -> bool {
        dot.age.zip(self.dimming_age).is_some_and(|(age, dimming_age)| age >= dimming_age)
    }

    /// Counts the dots across and down.
    fn count_dots(&self) -> Vec2 {
        let counts = self.axes.each_ref().map(|axis| axis.count_visible_states() as f32);
        vec2(counts.farmer, counts.cows)
    }

    /// The dots fill `surface`, unless there are very few.
    fn get_dot_size(&self, surface: Surface) -> Vec2 {
        let extent = Vec2::from(surface.extent);
        let max_size = (extent / MIN_DOT_COUNT).ceil().max(Vec2::splat(2.0));
        max_size.min(extent / self.count_dots())
    }

    fn get_dot_center(&self, indexes: Pair<u64>, dot_size: Vec2) -> Pos2 {
        let offsets = self.get_offsets(indexes).map(|offset| offset as f32 + 0.5);
        pos2(offsets.farmer * dot_size.x, offsets.cows * dot_size.y)
    }

    /// Returns the column and the row of `indexes` in the window.
    fn get_offsets(&self, indexes: Pair<u64>) -> Pair<usize> {
        Pair::from_fn(|walker| (indexes[walker] - self.axes[walker].window.start) as usize)
    }
}
