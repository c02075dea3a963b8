//! A picture as a list of shapes, with later ones on top.
//!
//! Distances are in pixels, and `y` increases downward.

use std::f32::consts::TAU;

use emath::{Pos2, Rect, Vec2, pos2};
use itertools::Itertools;
use tiny_skia::{Path, PathBuilder};

use super::surface::RenderMode;
use super::theme::ColorRole;

/// Shapes, and the kind of output that they were made for.
#[derive(Debug)]
pub struct Drawing {
    pub mode: RenderMode,
    pub shapes: Vec<Shape>,
}

/// One element of a drawing.
#[derive(Debug)]
pub enum Shape {
    Grid(ColorGrid),
    /// A filled rectangle.
    Rect(Rect, ColorRole),
    /// A filled outline.
    Path(Outline, ColorRole),
    Line(Line),
    /// A thin border just outside a rectangle.
    Frame(Rect, ColorRole),
    Label(Label),
}

/// A closed path.
#[derive(Debug)]
pub struct Outline(pub Path);

/// Rows of equal rectangles that start at the origin.
#[derive(Debug)]
pub struct ColorGrid {
    pub cell_size: Vec2,
    pub column_count: usize,
    /// The colour of each rectangle, in row-major order.
    pub roles: Vec<ColorRole>,
}

/// A horizontal or vertical line. Lines that share an end are joined there.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    /// A rectangle with no height or no width.
    pub ends: Rect,
    pub role: ColorRole,
    pub style: LineStyle,
    /// The width in an image. Characters ignore it.
    pub width: f32,
}

/// The stroke of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LineStyle {
    Dashed,
    Solid,
    Bold,
}

/// One line of the program's own text, never a user's: each character is one letter wide.
#[derive(Debug)]
pub struct Label {
    pub center: Pos2,
    pub text: String,
    pub role: ColorRole,
    /// `None` leaves the shapes under the text visible.
    pub background: Option<ColorRole>,
    /// The size in an image, relative to normal text. Characters ignore it.
    pub scale: f32,
}

impl Drawing {
    /// An empty drawing.
    pub fn new(mode: RenderMode) -> Self {
        Self { mode, shapes: Vec::new() }
    }

    /// Adds `shape` on top.
    pub fn add_shape(&mut self, shape: Shape) {
        self.shapes.push(shape);
    }

    /// Adds `label` on top.
    pub fn add_label(&mut self, label: Label) {
        self.add_shape(Shape::Label(label));
    }

    /// Returns the width of `text` at the normal size.
    pub fn measure_text(&self, text: &str) -> f32 {
        text.chars().count() as f32 * self.mode.letter_width()
    }

    /// Adds a filled circle.
    pub fn add_circle(&mut self, center: Pos2, radius: f32, role: ColorRole) {
        self.add_ellipse(center, Vec2::splat(radius), role);
    }

    /// Adds a filled ellipse whose axes are horizontal and vertical.
    pub fn add_ellipse(&mut self, center: Pos2, radii: Vec2, role: ColorRole) {
        let [min, max] = [center - radii, center + radii];
        let bounds = tiny_skia::Rect::from_ltrb(min.x, min.y, max.x, max.y);
        self.add_path(bounds.and_then(PathBuilder::from_oval), role);
    }

    /// Adds a polygon. Each corner is rounded from `rounding` pixels away.
    pub fn add_polygon(&mut self, corners: &[Pos2], rounding: f32, role: ColorRole) {
        let mut path = PathBuilder::with_capacity(2 * corners.len() + 1, 3 * corners.len() + 1);
        for (&previous, &corner, &next) in corners.iter().circular_tuple_windows() {
            let [before, after] = [previous, next]
                .map(|other| corner.lerp(other, (rounding / corner.distance(other)).min(0.5)));
            if path.is_empty() {
                path.move_to(before.x, before.y);
            }
            path.line_to(before.x, before.y);
            path.quad_to(corner.x, corner.y, after.x, after.y);
        }
        self.add_path(path.finish(), role);
    }

    /// Adds a rectangle. Each corner is rounded from `rounding` pixels away.
    pub fn add_rounded_rect(&mut self, rect: Rect, rounding: f32, role: ColorRole) {
        let corners = [rect.min, rect.right_top(), rect.max, rect.left_bottom()];
        self.add_polygon(&corners, rounding, role);
    }

    /// Adds a star. `radii` are the distances from `center` to its points and to its notches.
    pub fn add_star(&mut self, center: Pos2, point_count: u8, radii: [f32; 2], role: ColorRole) {
        let spokes = list_directions(2 * point_count).zip(radii.into_iter().cycle());
        let corners = spokes.map(|(direction, radius)| center + direction * radius).collect_vec();
        self.add_polygon(&corners, radii[0] / 20.0, role);
    }

    /// `path` is `None` for a shape with no size.
    fn add_path(&mut self, path: Option<Path>, role: ColorRole) {
        self.shapes.extend(path.map(|path| Shape::Path(Outline(path), role)));
    }
}

impl Outline {
    /// Returns the smallest rectangle that contains the path's control points.
    pub fn get_bounds(&self) -> Rect {
        let bounds = self.0.bounds();
        Rect::from_min_max(pos2(bounds.left(), bounds.top()), pos2(bounds.right(), bounds.bottom()))
    }
}

impl ColorGrid {
    /// Counts the rows.
    pub fn count_rows(&self) -> usize {
        self.roles.len() / self.column_count
    }

    /// Returns the rectangle that the grid fills.
    pub fn get_bounds(&self) -> Rect {
        let counts = Vec2::new(self.column_count as f32, self.count_rows() as f32);
        Rect::from_min_size(Pos2::ZERO, self.cell_size * counts)
    }

    /// Returns the colours of the row at `y`, or an empty slice below the last row.
    pub fn get_row_at(&self, y: f32) -> &[ColorRole] {
        let row = (y / self.cell_size.y) as usize;
        self.roles.chunks(self.column_count).nth(row).unwrap_or_default()
    }
}

impl Label {
    /// Text with no background.
    pub fn new(center: Pos2, text: impl Into<String>, role: ColorRole) -> Self {
        Self { center, text: text.into(), role, background: None, scale: 1.0 }
    }

    /// Text on a rectangle of `background`.
    pub fn with_background(center: Pos2, text: impl Into<String>, background: ColorRole) -> Self {
        Self { background: Some(background), ..Self::new(center, text, ColorRole::Inverse) }
    }
}

/// Lists `count` unit vectors at equal angles.
pub(super) fn list_directions(count: u8) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |index| Vec2::angled(TAU * f32::from(index) / f32::from(count)))
}
