//! A walker in block characters: an arrowhead with its letter and its arrow inside.

use emath::vec2;

use super::figure::Figure;
use super::painter::{MIN_BLOCK_SHAPE_SIZE, Painter};
use crate::render::drawing::Label;
use crate::render::theme::ColorRole;

/// The pixels by which a ghost's hollow is narrower than the ghost.
const GHOST_WALL_WIDTH: f32 = 4.0;
/// Half the width of the tip, in pixels. A sharper tip would be too thin to show.
const TIP_HALF_WIDTH: f32 = 0.29;

impl Painter<'_> {
    /// Draws the shape of `figure`, if there is space for one, and returns its label.
    pub fn draw_block_figure(&mut self, figure: &Figure) -> Label {
        let size = self.get_walker_size();
        // Where the text cannot be centered, the offset puts the letter in the middle. It is wider
        // than the arrow, and would cut into the outline.
        let create_label = |forward| {
            let center = figure.get_point(forward, 0.0) + vec2(0.25, 0.0);
            Label::with_background(center, &figure.text, figure.role)
        };
        if size < MIN_BLOCK_SHAPE_SIZE {
            return create_label(0.0);
        }
        if size <= MIN_BLOCK_SHAPE_SIZE && figure.direction.is_some_and(|it| it.y == 0.0) {
            // Two rows of characters have no space for a label inside a triangle. The label gets a
            // square body, and the point is in front of it.
            let corners = [(2.0, 0.17), (-0.55, 2.0), (-2.0, 2.0)];
            self.draw_symmetric_polygon(figure, corners, figure.role);
            return create_label(-1.0);
        }
        self.draw_arrowhead(figure, size, 0.0, figure.role);
        let label = create_label(-0.2 * size);
        if !figure.is_ghost() || size < 2.0 * GHOST_WALL_WIDTH {
            return label;
        }
        self.draw_arrowhead(figure, size - GHOST_WALL_WIDTH, 1.0, ColorRole::Page);
        Label { role: ColorRole::Ghost, background: Some(ColorRole::Page), ..label }
    }

    /// Draws an arrowhead that fills a square of `size`, with its base extended by `extension`.
    /// A figure with no direction is a circle.
    ///
    /// The sides have a slope of 1 in 2, which block characters follow in even steps.
    fn draw_arrowhead(&mut self, figure: &Figure, size: f32, extension: f32, role: ColorRole) {
        let half = size / 2.0;
        if figure.direction.is_none() {
            return self.drawing.add_circle(figure.center, half, role);
        }
        let corners = [
            (half, TIP_HALF_WIDTH),
            (2.0 * TIP_HALF_WIDTH - half, half),
            (-half - extension, half),
        ];
        self.draw_symmetric_polygon(figure, corners, role);
    }

    /// `right_corners` are the forward and rightward offsets of the polygon's right side.
    fn draw_symmetric_polygon(
        &mut self,
        figure: &Figure,
        right_corners: [(f32, f32); 3],
        role: ColorRole,
    ) {
        let left_corners = right_corners.iter().rev().map(|&(forward, right)| (forward, -right));
        let offsets = right_corners.into_iter().chain(left_corners);
        let corners: Vec<_> =
            offsets.map(|(forward, right)| figure.get_point(forward, right)).collect();
        self.drawing.add_polygon(&corners, 0.0, role);
    }
}
