//! A walker in an image: an arrow that rotates, carrying a face and a letter that stay upright.

use emath::{Pos2, vec2};

use super::figure::Figure;
use super::painter::Painter;
use crate::chase::Walker;
use crate::render::drawing::Label;
use crate::render::theme::ColorRole::{self, Brown, Page, Patch, Pink, Pupil, Skin, Straw};

/// The narrowest walker, in letters, that has a face.
const MIN_FACE_LETTER_COUNT: f32 = 3.2;

/// An ellipse of a face: its center, its radii and its colour. The head has a radius of 1.
type Feature = ([f32; 2], [f32; 2], ColorRole);

const FARMER_FEATURES: &[Feature] = &[
    ([0.0, 0.12], [0.98, 1.0], Pupil),
    ([0.0, 0.12], [0.86, 0.88], Skin),
    // The hat: its outline, brim, band and crown.
    ([0.0, -0.44], [1.44, 0.44], Pupil),
    ([0.0, -0.76], [0.8, 0.64], Pupil),
    ([0.0, -0.44], [1.32, 0.32], Straw),
    ([0.0, -0.64], [0.7, 0.3], Brown),
    ([0.0, -0.96], [0.62, 0.32], Straw),
    // The eyes and the moustache.
    ([-0.34, 0.2], [0.13, 0.15], Pupil),
    ([0.34, 0.2], [0.13, 0.15], Pupil),
    ([-0.24, 0.62], [0.3, 0.15], Brown),
    ([0.24, 0.62], [0.3, 0.15], Brown),
];

const COW_FEATURES: &[Feature] = &[
    // The horns and the ears.
    ([-0.56, -0.96], [0.28, 0.42], Pupil),
    ([0.56, -0.96], [0.28, 0.42], Pupil),
    ([-0.56, -0.96], [0.17, 0.31], Straw),
    ([0.56, -0.96], [0.17, 0.31], Straw),
    ([-1.0, -0.42], [0.42, 0.26], Pupil),
    ([1.0, -0.42], [0.42, 0.26], Pupil),
    // The head, with a patch around one eye.
    ([0.0, -0.06], [0.94, 1.0], Pupil),
    ([0.0, -0.06], [0.82, 0.88], Patch),
    ([0.4, -0.34], [0.4, 0.44], Pupil),
    ([0.36, -0.2], [0.13, 0.15], Patch),
    ([-0.36, -0.2], [0.13, 0.15], Pupil),
    // The muzzle.
    ([0.0, 0.56], [0.9, 0.58], Pupil),
    ([0.0, 0.56], [0.79, 0.47], Pink),
    ([-0.3, 0.54], [0.11, 0.14], Pupil),
    ([0.3, 0.54], [0.11, 0.14], Pupil),
];

impl Painter<'_> {
    /// Draws the shape of `figure`, and returns its label.
    pub fn draw_image_figure(&mut self, figure: &Figure) -> Label {
        let size = self.get_walker_size();
        // An outline in the page's colour separates the arrow from the lines under it.
        self.draw_arrow(figure, 0.05, Page);
        self.draw_arrow(figure, 0.0, figure.role);
        let has_face = self.has_face(figure);
        let (forward, letter_size) = if has_face { (0.31, 0.21) } else { (0.02, 0.32) };
        if has_face {
            self.draw_face(figure.walker, figure.get_point(-0.17 * size, 0.0), 0.23 * size);
        }
        let mut role = ColorRole::Inverse;
        if figure.is_ghost() {
            self.draw_arrow(figure, -0.07, Page);
            role = ColorRole::Ghost;
        }
        let label = Label::new(figure.get_point(forward * size, 0.0), &figure.text[..1], role);
        Label { scale: letter_size * size / self.letter_width, ..label }
    }

    /// Draws the upright face of `walker`, with a head of `radius` pixels.
    pub fn draw_face(&mut self, walker: Walker, center: Pos2, radius: f32) {
        let features = if walker == Walker::Farmer { FARMER_FEATURES } else { COW_FEATURES };
        for &([x, y], [width, height], role) in features {
            self.drawing.add_ellipse(
                center + vec2(x, y) * radius,
                vec2(width, height) * radius,
                role,
            );
        }
    }

    fn has_face(&self, figure: &Figure) -> bool {
        !figure.is_ghost() && self.get_walker_size() >= MIN_FACE_LETTER_COUNT * self.letter_width
    }

    /// Draws the arrow of `figure`, expanded by `expansion` walker sizes. A figure with no
    /// direction is a circle.
    fn draw_arrow(&mut self, figure: &Figure, expansion: f32, role: ColorRole) {
        let size = self.get_walker_size();
        if figure.direction.is_none() {
            return self.drawing.add_circle(figure.center, (0.42 + expansion) * size, role);
        }
        let [tip, shoulder, wing, tail] =
            [0.7 + 1.5 * expansion, -0.02 - expansion, 0.58 + 2.0 * expansion, -0.52 - expansion];
        let body = expansion + if self.has_face(figure) { 0.34 } else { 0.24 };
        let offsets = [
            (tip, 0.0),
            (shoulder, wing),
            (shoulder, body),
            (tail, body),
            (tail, -body),
            (shoulder, -body),
            (shoulder, -wing),
        ];
        let corners =
            offsets.map(|(forward, right)| figure.get_point(forward * size, right * size));
        self.drawing.add_polygon(&corners, (0.1 + expansion) * size, role);
    }
}
