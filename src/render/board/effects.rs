//! The effects over the walkers: a bump, a swap and the meeting.

use std::f32::consts::PI;

use emath::{Pos2, Rect, Rot2, Vec2, remap_clamp, vec2};

use super::painter::{MIN_BLOCK_SHAPE_SIZE, Painter, get_direction};
use super::walkers::IMPACT_PROGRESS;
use crate::chase::Walker;
use crate::render::drawing::{Label, list_directions};
use crate::render::legend::MEETING;
use crate::render::motion::MEETING_ANIMATION;
use crate::render::theme::ColorRole;

/// The smallest walker, in block pixels, whose meeting emblem is a circle and not a square.
const MIN_BLOCK_CIRCLE_SIZE: f32 = 8.0;
/// The sparks in one ring.
const SPARK_COUNT: u8 = 12;

impl Painter<'_> {
    /// Draws a burst where a walker hits an obstacle or an edge. Block characters are too coarse.
    pub fn draw_bumps(&mut self) {
        if !self.is_image || !self.has_lines {
            return;
        }
        for sprite in Walker::BOTH.map(|walker| self.board.walkers[walker]) {
            let Some(heading) = sprite.from.heading else { continue };
            let is_after_impact = sprite.is_turning() && sprite.progress >= IMPACT_PROGRESS;
            if !is_after_impact || !self.board.is_visible(sprite.from.cell) {
                continue;
            }
            let age = remap_clamp(sprite.progress, IMPACT_PROGRESS..=1.0, 0.0..=1.0);
            let direction = get_direction(heading);
            let contact = self.get_center(sprite.from.cell) + direction * self.unit_size / 2.0;
            let radius = 0.3 * self.unit_size * (1.0 - age);
            self.drawing.add_star(contact, 6, [radius, 0.45 * radius], ColorRole::Cursor);
            for angle in [-0.5, -0.3, 0.3, 0.5] {
                let distance = (0.25 + 0.45 * age.sqrt()) * self.unit_size;
                let center = contact + Rot2::from_angle(angle * PI) * direction * distance;
                self.drawing.add_circle(center, radius / 4.0, ColorRole::for_walker(sprite.walker));
            }
        }
    }

    /// Draws sparks while the walkers pass each other, and then a symbol beside them.
    pub fn draw_swap(&mut self) {
        let swap = self.board.marks.swap;
        let Some(area) = swap.filter(|area| self.board.is_visible(area.first)) else { return };
        let midpoint = self.board.projection.get_area_rect(area).center();
        let progress = self.board.moment.progress;
        if progress > 0.0 {
            return self.draw_sparks(midpoint, 1.2 + 0.6 * progress, progress, ColorRole::Text);
        }
        let is_in_row = area.first.row == area.last.row;
        let (symbol, axis) = if is_in_row { ('⇄', Vec2::Y) } else { ('⇅', Vec2::X) };
        let offset = axis * (self.get_walker_size() / 2.0 + 0.9 * self.letter_width);
        let is_inside = self.board.projection.get_bounds().contains(midpoint - offset);
        let center = if is_inside { midpoint - offset } else { midpoint + offset };
        let label = Label::with_background(center, symbol, ColorRole::Text);
        self.drawing.add_label(Label { scale: 1.3, ..label });
    }

    /// Draws an emblem with both walkers on it, and rings of sparks while its animation lasts.
    pub fn draw_meeting(&mut self) {
        let meeting = self.board.marks.meeting;
        let Some(cell) = meeting.filter(|&cell| self.board.is_visible(cell)) else { return };
        let center = self.get_center(cell);
        let age = self.board.moment.since_meeting.map(|it| it.div_duration_f32(MEETING_ANIMATION));
        if let Some(age) = age {
            let roles = [ColorRole::FarmerText, ColorRole::Good, ColorRole::CowsText];
            for (role, speed) in roles.into_iter().zip([1.0, 2.0, 3.0]) {
                self.draw_sparks(center, 0.7 + speed * age.sqrt(), age, role);
            }
        }
        if self.is_image {
            self.draw_image_emblem(center, age.unwrap_or(1.0));
        } else {
            self.draw_block_emblem(center);
        }
    }

    /// The emblem grows, overshoots and settles as `age` goes from 0 to 1.
    fn draw_image_emblem(&mut self, center: Pos2, age: f32) {
        let full_radius = (0.9 * self.unit_size).max(3.8 * self.letter_width);
        let radius = full_radius * (1.0 - 0.5 * (1.0 - age).powi(3) * (3.0 * PI * age).cos());
        // It moves inward at the map's edges, so it covers no ruler and is not clipped.
        let bounds = self.board.projection.get_bounds();
        let inset = Vec2::splat(0.9 * full_radius).min(bounds.size() / 2.0);
        let center = center.max(bounds.min + inset).min(bounds.max - inset);
        self.drawing.add_star(center, 12, [1.08 * radius, 0.92 * radius], ColorRole::Page);
        self.drawing.add_star(center, 12, [radius, 0.85 * radius], ColorRole::Good);
        let scale = 0.22 * radius / self.letter_width;
        for (walker, x) in [(Walker::Farmer, -0.37), (Walker::Cows, 0.37)] {
            self.draw_face(walker, center + vec2(x, -0.3) * radius, 0.25 * radius);
            let label = Label::with_background(
                center + vec2(x, 0.17) * radius,
                self.board.walkers[walker].format_label(),
                ColorRole::for_walker(walker),
            );
            self.drawing.add_label(Label { scale: 0.9 * scale, ..label });
        }
        let label = Label::new(center + vec2(0.0, 0.57 * radius), "MET!", ColorRole::Inverse);
        self.drawing.add_label(Label { scale, ..label });
    }

    fn draw_block_emblem(&mut self, center: Pos2) {
        let size = self.get_walker_size();
        if size < MIN_BLOCK_SHAPE_SIZE {
            let label = Label::with_background(center, format!("F{MEETING}C"), ColorRole::Good);
            return self.drawing.add_label(label);
        }
        // It is one pixel larger than its cell, except toward a ruler.
        let rect = Rect::from_center_size(center, Vec2::splat(size + 2.0));
        let rect = Rect { min: rect.min.max(Pos2::ZERO), ..rect };
        if size >= MIN_BLOCK_CIRCLE_SIZE {
            self.drawing.add_ellipse(rect.center(), rect.size() / 2.0, ColorRole::Good);
        } else {
            self.drawing.add_rounded_rect(rect, 0.0, ColorRole::Good);
        }
        // Text is centered in a cell only if both have an even width, or both an odd one.
        let (text, offset) = if size % 2.0 == 0.0 { ("MET!", 1.0) } else { ("MET", 1.5) };
        for (walker, x) in [(Walker::Farmer, -offset), (Walker::Cows, offset)] {
            self.drawing.add_label(Label::with_background(
                center + vec2(x, -1.1),
                self.board.walkers[walker].format_label(),
                ColorRole::for_walker(walker),
            ));
        }
        let label = Label::with_background(center + vec2(0.0, 0.9), text, ColorRole::Good);
        self.drawing.add_label(label);
    }

    /// Draws a ring of sparks on the map. `radius` is in walker sizes, and the sparks shrink as
    /// `age` goes from 0 to 1.
    fn draw_sparks(&mut self, center: Pos2, radius: f32, age: f32, role: ColorRole) {
        let projection = self.board.projection;
        let margins = vec2(projection.cols.margin.into(), projection.rows.margin.into());
        let size = self.get_walker_size();
        for direction in list_directions(SPARK_COUNT) {
            let point = center + direction * radius * size;
            let pixel = (point + margins).floor();
            let (cell, is_on_map) = projection.find_nearest_cell((pixel.x as i32, pixel.y as i32));
            if is_on_map && self.is_image {
                let spark_radius = 0.2 * size * (1.0 - age * age);
                self.drawing.add_star(point, 4, [spark_radius, 0.4 * spark_radius], role);
            } else if is_on_map && !self.board.is_obstacle(cell) {
                self.drawing.add_label(Label::new(point, '•', role));
            }
        }
    }
}
