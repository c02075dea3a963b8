//! A walker or a ghost, positioned in a drawing.

use emath::{Pos2, Vec2};

use super::painter::rotate_right;
use crate::chase::Walker;
use crate::render::theme::ColorRole;

/// The position, the label and the colour of a walker or a ghost.
pub struct Figure {
    pub walker: Walker,
    pub center: Pos2,
    /// The unit vector in which it points, if that is known.
    pub direction: Option<Vec2>,
    /// Its letter and its arrow.
    pub text: String,
    pub role: ColorRole,
}

impl Figure {
    /// Returns the point that is `forward` pixels ahead of the center, and `right` to its right.
    pub fn get_point(&self, forward: f32, right: f32) -> Pos2 {
        let direction = self.direction.unwrap_or_default();
        self.center + direction * forward + rotate_right(direction) * right
    }

    /// Whether this is the user's program's walker.
    pub fn is_ghost(&self) -> bool {
        self.role == ColorRole::Ghost
    }
}
