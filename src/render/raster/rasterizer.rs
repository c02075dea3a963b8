//! Reduces shapes to primitives: solid rectangles, antialiased masks and grids.

use std::sync::Arc;

use emath::{Pos2, Rect, TSTransform, Vec2, vec2};
use rustc_hash::FxHashMap;
use tiny_skia::{FillRule, Mask, Path, Transform};

use super::font;
use super::image::{Fill, Image, PixelRect, Primitive};
use crate::render::drawing::{Drawing, Label, Line, LineStyle, Shape};
use crate::render::surface::RenderMode;
use crate::render::theme::ColorRole;

/// The width of a frame, in letters.
const FRAME_WIDTH: f32 = 0.25;

/// Returns a rectangle that contains every pixel of `shape`, at a scale of 1.
pub fn get_raster_bounds(shape: &Shape, mode: RenderMode) -> Rect {
    let bounds = match shape {
        Shape::Grid(grid) => grid.get_bounds(),
        Shape::Rect(rect, _) => *rect,
        Shape::Path(outline, _) => outline.get_bounds(),
        Shape::Line(line) => line.ends.expand(line.width),
        Shape::Frame(rect, _) => rect.expand(FRAME_WIDTH * mode.letter_width() + 1.0),
        Shape::Label(label) => {
            let letter_counts = vec2(label.text.chars().count() as f32 + 1.0, 2.4);
            Rect::from_center_size(label.center, letter_counts * label.scale * mode.letter_width())
        }
    };
    // Edges are rounded to whole pixels.
    bounds.expand(1.0)
}

/// Collects the primitives of one frame's shapes.
pub struct Rasterizer<'a> {
    mode: RenderMode,
    /// From the drawing's pixels to the image's.
    transform: TSTransform,
    primitives: Vec<Primitive<'a>>,
    /// The mask of each distinct path, by the bits of its points. Most obstacles and glyphs repeat.
    masks: FxHashMap<Vec<[u32; 2]>, Arc<Mask>>,
    glyphs: FxHashMap<char, Option<Path>>,
}

impl<'a> Rasterizer<'a> {
    /// A rasterizer for a drawing made for `mode`, which `transform` positions in the image.
    pub fn new(mode: RenderMode, transform: TSTransform) -> Self {
        Self {
            mode,
            transform,
            primitives: Vec::new(),
            masks: FxHashMap::default(),
            glyphs: FxHashMap::default(),
        }
    }

    /// Draws all of `drawing` on `image`.
    pub fn draw(drawing: &'a Drawing, transform: TSTransform, image: &mut Image) {
        let mut rasterizer = Self::new(drawing.mode, transform);
        drawing.shapes.iter().for_each(|shape| rasterizer.add_shape(shape));
        rasterizer.primitives.iter().for_each(|primitive| image.composite(primitive));
    }

    /// The primitives so far, in drawing order.
    pub fn primitives(&self) -> &[Primitive<'a>] {
        &self.primitives
    }

    /// Appends the primitives of `shape`.
    pub fn add_shape(&mut self, shape: &'a Shape) {
        match shape {
            Shape::Grid(grid) => self.primitives.push(Primitive {
                bounds: PixelRect::from_rect(self.transform * grid.get_bounds()),
                fill: Fill::Grid(grid, self.transform.inverse()),
            }),
            Shape::Rect(rect, role) => self.add_rect(self.transform * *rect, *role),
            Shape::Path(outline, role) => self.add_path(outline.0.clone(), self.transform, *role),
            Shape::Line(line) => self.add_line(line),
            Shape::Frame(rect, role) => self.add_frame(*rect, *role),
            Shape::Label(label) => self.add_label(label),
        }
    }

    /// `rect` is in the image's pixels.
    fn add_rect(&mut self, rect: Rect, role: ColorRole) {
        let bounds = PixelRect::from_rect(rect);
        self.primitives.push(Primitive { bounds, fill: Fill::Solid(role) });
    }

    fn add_line(&mut self, line: &Line) {
        let width = self.scale_stroke(line.width);
        let rect = (self.transform * line.ends).expand(width / 2.0);
        if line.style != LineStyle::Dashed {
            return self.add_rect(rect, line.role);
        }
        // Dashes are counted from the origin, so that those of overlapping lines coincide.
        let axis = usize::from(rect.height() > rect.width());
        let period = 4.0 * width;
        let first_index = (rect.min[axis] / period).floor() as i32;
        for index in first_index..(rect.max[axis] / period).ceil() as i32 {
            let mut dash = rect;
            dash.min[axis] = index as f32 * period;
            dash.max[axis] = dash.min[axis] + period / 2.0;
            self.add_rect(dash.intersect(rect), line.role);
        }
    }

    fn add_frame(&mut self, rect: Rect, role: ColorRole) {
        let inner = self.transform * rect;
        let outer = inner.expand(self.scale_stroke(FRAME_WIDTH * self.mode.letter_width()));
        self.add_rect(outer.with_max_y(inner.min.y), role);
        self.add_rect(outer.with_min_y(inner.max.y), role);
        self.add_rect(outer.with_max_x(inner.min.x), role);
        self.add_rect(outer.with_min_x(inner.max.x), role);
    }

    fn add_label(&mut self, label: &Label) {
        let advance = self.transform.scaling * self.mode.letter_width() * label.scale;
        let center = self.transform * label.center;
        let width = label.text.chars().count() as f32 * advance;
        if let Some(role) = label.background {
            let size = vec2((width + 0.4 * advance).max(2.0 * advance), 2.0 * advance);
            let mut background = Drawing::new(self.mode);
            background.add_rounded_rect(Rect::from_center_size(center, size), advance / 2.0, role);
            if let Some(Shape::Path(outline, _)) = background.shapes.pop() {
                self.add_path(outline.0, TSTransform::IDENTITY, role);
            }
        }
        // A whole pixel keeps the text sharp, and lets equal glyphs share a mask.
        let mut position = (center - vec2(width / 2.0, 0.0)).round().to_vec2();
        for symbol in label.text.chars() {
            let glyph = self.glyphs.entry(symbol).or_insert_with(|| font::load_glyph(symbol));
            if let Some(path) = glyph.clone() {
                self.add_path(path, TSTransform::new(position, advance), label.role);
            }
            position.x += advance;
        }
    }

    /// `transform` is from the coordinates of `path` to the image's pixels.
    fn add_path(&mut self, path: Path, transform: TSTransform, role: ColorRole) {
        let bounds = path.bounds();
        let min = (transform * Pos2::new(bounds.left(), bounds.top())).floor();
        let max = (transform * Pos2::new(bounds.right(), bounds.bottom())).ceil();
        let Vec2 { x, y } = transform.translation - min.to_vec2();
        let to_mask = Transform::from_scale(transform.scaling, transform.scaling);
        let Some(path) = path.transform(to_mask.post_translate(x, y)) else { return };
        let size = (max - min).max(Vec2::ONE);
        let points = path.points().iter().map(|point| [point.x, point.y]);
        let key = points.chain([size.into()]).map(|point| point.map(f32::to_bits)).collect();
        let mask = self.masks.entry(key).or_insert_with(|| {
            let mut mask = Mask::new(size.x as u32, size.y as u32).expect("the size is not zero");
            mask.fill_path(&path, FillRule::Winding, true, Transform::identity());
            Arc::new(mask)
        });
        self.primitives.push(Primitive {
            bounds: PixelRect::from_rect(Rect::from_min_size(min, size)),
            fill: Fill::Masked(Arc::clone(mask), role),
        });
    }

    /// Converts a stroke's `width` to whole pixels of the image.
    fn scale_stroke(&self, width: f32) -> f32 {
        (width * self.transform.scaling).round().max(1.0)
    }
}
