//! Positions the farmer, the cows and their ghosts.

use std::f32::consts::{FRAC_PI_2, PI};

use emath::{Rect, Rot2, ease_in_ease_out, remap_clamp, vec2};

use super::figure::Figure;
use super::painter::{MIN_BLOCK_SHAPE_SIZE, Painter, get_direction, rotate_right};
use crate::chase::{Cell, Heading, Walker};
use crate::render::drawing::{Label, Shape};
use crate::render::motion::Sprite;
use crate::render::theme::ColorRole;

/// The fraction of a minute after which a blocked walker touches the obstacle.
pub const IMPACT_PROGRESS: f32 = 0.15;

impl Painter<'_> {
    /// Draws the ghosts that differ from their walkers, and the walkers over them.
    pub fn draw_walkers(&mut self) {
        let board = self.board;
        let is_in_view =
            |it: &Sprite| board.is_visible(it.from.cell) || board.is_visible(it.to.cell);
        // The meeting's emblem replaces both walkers.
        let sprites = Walker::BOTH.into_iter().map(|walker| board.walkers[walker]);
        let mut figures: Vec<_> = sprites
            .filter(|sprite| is_in_view(sprite) && board.marks.meeting.is_none())
            .map(|sprite| self.create_figure(sprite, ColorRole::for_walker(sprite.walker)))
            .collect();
        let mut labels = Vec::new();
        for ghost in board.marks.ghosts.iter().copied().filter(is_in_view) {
            labels.extend(self.place_ghost(ghost, &mut figures));
        }
        if self.get_walker_size() > self.unit_size {
            self.separate_figures(&mut figures);
        }
        for figure in figures.iter().rev() {
            if self.is_image {
                let label = self.draw_image_figure(figure);
                self.drawing.add_label(label);
            } else {
                // A block label is drawn last, since another shape would erase its characters.
                labels.push(self.draw_block_figure(figure));
            }
        }
        self.drawing.shapes.extend(labels.into_iter().map(Shape::Label));
    }

    /// Adds `ghost` to `figures` if it differs from its walker. Where there is no space for its
    /// shape, returns a label instead.
    fn place_ghost(&mut self, ghost: Sprite, figures: &mut Vec<Figure>) -> Option<Label> {
        let actual = ghost.get_nearest_pose();
        let expected = self.board.walkers[ghost.walker].get_nearest_pose();
        let is_same_cell = actual.cell == expected.cell && actual.exit_edge.is_none();
        if is_same_cell && (actual.heading.is_none() || actual.heading == expected.heading) {
            return None;
        }
        let mut figure = self.create_figure(ghost, ColorRole::Ghost);
        figure.text.make_ascii_lowercase();
        let half_size = self.unit_size / 2.0;
        let is_covered = figures.iter().any(|other| other.center == figure.center);
        let center = if let Some(edge) = actual.exit_edge {
            self.draw_exit_bar(actual.cell, edge);
            // Characters move a label back onto the canvas, but an image would clip it.
            let overhang = if self.is_image { -self.letter_width } else { self.letter_width };
            self.get_center(actual.cell) + get_direction(edge) * (half_size + overhang)
        } else if is_covered && self.get_unit_letter_count() > 3.0 {
            figure.center + vec2(half_size, self.letter_width - half_size)
        } else {
            figures.push(figure);
            return None;
        };
        Some(Label::with_background(center, figure.text, ColorRole::Ghost))
    }

    fn create_figure(&self, sprite: Sprite, role: ColorRole) -> Figure {
        let Sprite { walker, progress, .. } = sprite;
        let mut center = self.get_path_point(sprite);
        let mut direction = sprite.from.direction.map(get_direction);
        match &mut direction {
            // Block characters cannot show a diagonal arrow, so it turns at once.
            Some(_) if sprite.is_turning() && !self.is_image => {
                direction = sprite.get_nearest_pose().direction.map(get_direction);
            }
            // A blocked walker moves into the obstacle, rebounds, and turns.
            Some(direction) if sprite.is_turning() => {
                let lunge = remap_clamp(progress, 0.0..=2.0 * IMPACT_PROGRESS, 0.0..=PI).sin();
                let turn = remap_clamp(progress, IMPACT_PROGRESS..=1.0, 0.0..=1.0);
                center += *direction * lunge * self.unit_size / 12.0;
                *direction = Rot2::from_angle(ease_in_ease_out(turn) * FRAC_PI_2) * *direction;
            }
            // Walkers that swap cells each keep to their right.
            Some(direction) if self.board.marks.swap.is_some() => {
                center += rotate_right(*direction) * (progress * PI).sin() * 0.4 * self.unit_size;
            }
            _ => {}
        }
        Figure { walker, center, direction, text: sprite.format_label(), role }
    }

    /// Draws a bar along the `edge` of `cell` through which a ghost has left the map.
    fn draw_exit_bar(&mut self, cell: Cell, edge: Heading) {
        let outward = get_direction(edge);
        let midpoint = self.get_center(cell) + outward * self.unit_size / 2.0;
        let diagonal = (rotate_right(outward) * self.unit_size + outward * self.letter_width) / 2.0;
        let rect = Rect::from_two_pos(midpoint - diagonal, midpoint + diagonal);
        self.drawing.add_shape(Shape::Rect(rect, ColorRole::Ghost));
    }

    /// Moves figures horizontally until none overlaps another. An image with lines shows the overlap.
    fn separate_figures(&self, figures: &mut [Figure]) {
        let size = self.get_walker_size();
        let spacing = match self.is_image {
            true if self.has_lines => return,
            false if size < MIN_BLOCK_SHAPE_SIZE => 2.0,
            _ => size,
        };
        let middle = self.board.projection.get_bounds().center().x;
        let step = if figures.iter().any(|it| it.center.x > middle) { -spacing } else { spacing };
        figures.sort_by(|a, b| (a.center.x * step).total_cmp(&(b.center.x * step)));
        for later in 1..figures.len() {
            for earlier in 0..later {
                let offset = figures[later].center - figures[earlier].center;
                if offset.x / step < 1.0 && offset.y.abs() < spacing {
                    figures[later].center.x = figures[earlier].center.x + step;
                }
            }
        }
    }
}
