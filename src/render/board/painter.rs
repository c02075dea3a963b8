//! The state and the geometry that all of the board's layers share.

use emath::{Pos2, Vec2, vec2};

use super::model::Board;
use crate::chase::{Cell, Heading};
use crate::render::drawing::Drawing;
use crate::render::motion::Sprite;

/// The smallest side, in pixels, of a shape or a number in block characters.
pub const MIN_BLOCK_SHAPE_SIZE: f32 = 4.0;

/// A board and its drawing so far. Each layer adds its methods in a file of its own.
pub struct Painter<'a> {
    pub board: &'a Board<'a>,
    pub drawing: Drawing,
    /// The pixels on each side of a unit.
    pub unit_size: f32,
    /// The width of a letter, in pixels.
    pub letter_width: f32,
    /// Whether the output is an image, and not block characters.
    pub is_image: bool,
    /// Whether orbits and trails are lines. If not, they colour whole units.
    pub has_lines: bool,
}

impl<'a> Painter<'a> {
    /// A painter with an empty drawing.
    pub fn new(board: &'a Board<'a>) -> Self {
        let projection = board.projection;
        Self {
            board,
            drawing: Drawing::new(projection.mode),
            unit_size: projection.zoom.unit_pixels.into(),
            letter_width: projection.mode.letter_width(),
            is_image: projection.mode.is_image(),
            has_lines: projection.has_cell_detail(),
        }
    }

    /// Returns the center of the unit that contains `cell`.
    pub fn get_center(&self, cell: Cell) -> Pos2 {
        self.board.projection.get_cell_rect(cell).center()
    }

    /// Returns the point of its path that `sprite` has reached.
    pub fn get_path_point(&self, sprite: Sprite) -> Pos2 {
        self.get_center(sprite.from.cell).lerp(self.get_center(sprite.to.cell), sprite.progress)
    }

    /// Returns the width of a walker, which fits its label however small the cells are.
    pub fn get_walker_size(&self) -> f32 {
        let min_letter_count = if self.is_image { 2.2 } else { 3.0 };
        self.unit_size.max(min_letter_count * self.letter_width)
    }

    /// Returns the width of a unit, in letters.
    pub fn get_unit_letter_count(&self) -> f32 {
        self.unit_size / self.letter_width
    }
}

/// Returns the unit vector of `heading`.
pub fn get_direction(heading: Heading) -> Vec2 {
    let (down, right) = heading.delta();
    vec2(right.into(), down.into())
}

/// Rotates `direction` a quarter turn clockwise.
pub fn rotate_right(direction: Vec2) -> Vec2 {
    vec2(-direction.y, direction.x)
}
