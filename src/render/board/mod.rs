//! The visible part of a map at one moment, drawn in layers.

mod block_figure;
mod changes;
mod effects;
mod figure;
mod ground;
mod image_figure;
mod lines;
mod marks;
mod model;
mod painter;
mod rulers;
mod walkers;
mod what_if;

pub use model::{Board, Comparison, MapChange, WhatIfCell, shows_orbits};
pub use what_if::HEAT_ROLES;

use super::drawing::Drawing;
use painter::Painter;

impl Board<'_> {
    /// Draws the board with its top left at the origin, and its rulers above and to the left.
    pub fn draw(&self) -> Drawing {
        let mut painter = Painter::new(self);
        painter.draw_ground();
        if painter.has_lines {
            painter.draw_old_route();
            painter.draw_orbits();
            painter.draw_trails();
        }
        painter.draw_visited_headings();
        painter.draw_what_if_borders();
        // Marks cover lines, but not numbers or walkers.
        painter.draw_changed_cells();
        painter.draw_marks();
        painter.draw_rulers();
        painter.draw_what_if_answers();
        painter.draw_walkers();
        painter.draw_bumps();
        painter.draw_swap();
        painter.draw_meeting();
        painter.drawing
    }
}
