//! An opaque RGB image, and the primitives that are composited onto it.

use std::ops::Range;
use std::sync::Arc;

use emath::{Rect, TSTransform, pos2};
use tiny_skia::Mask;

use crate::render::drawing::ColorGrid;
use crate::render::theme::{ColorRole, Rgb, Theme};

/// A rectangle of whole pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PixelRect {
    pub columns: Range<i32>,
    pub rows: Range<i32>,
}

impl PixelRect {
    /// The pixels whose centers are in `rect`.
    pub fn from_rect(Rect { min, max }: Rect) -> Self {
        let round = |coordinate: f32| (coordinate + 0.5).floor() as i32;
        Self { columns: round(min.x)..round(max.x), rows: round(min.y)..round(max.y) }
    }

    /// Converts the corners to floating point.
    pub fn to_rect(&self) -> Rect {
        let Self { columns, rows } = self;
        let min = pos2(columns.start as f32, rows.start as f32);
        Rect::from_min_max(min, pos2(columns.end as f32, rows.end as f32))
    }

    fn intersect(&self, other: &Self) -> Self {
        let intersect_ranges = |first: &Range<i32>, second: &Range<i32>| {
            first.start.max(second.start)..first.end.min(second.end)
        };
        Self {
            columns: intersect_ranges(&self.columns, &other.columns),
            rows: intersect_ranges(&self.rows, &other.rows),
        }
    }
}

/// A part of a shape, ready to composite.
#[derive(Debug)]
pub struct Primitive<'a> {
    pub bounds: PixelRect,
    pub(super) fill: Fill<'a>,
}

/// The contents of a primitive's bounds.
#[derive(Debug)]
pub(super) enum Fill<'a> {
    Solid(ColorRole),
    /// The mask has the size of the bounds, and holds the opacity of each pixel.
    Masked(Arc<Mask>, ColorRole),
    /// The transform is from the image's pixels to the grid's.
    Grid(&'a ColorGrid, TSTransform),
}

/// The pixels of one rectangle of a picture.
#[derive(Clone, Debug)]
pub struct Image {
    bounds: PixelRect,
    theme: Theme,
    pixels: Vec<Rgb>,
}

impl Image {
    /// An image of `bounds` in the page's colour.
    pub fn new(bounds: PixelRect, theme: Theme) -> Self {
        let pixel_count = bounds.columns.len() * bounds.rows.len();
        Self { bounds, theme, pixels: [ColorRole::Page.get_rgb(theme)].repeat(pixel_count) }
    }

    /// The width in pixels.
    pub fn width(&self) -> usize {
        self.bounds.columns.len()
    }

    /// The height in pixels.
    pub fn height(&self) -> usize {
        self.bounds.rows.len()
    }

    /// The pixels in row-major order.
    pub fn pixels(&self) -> &[Rgb] {
        &self.pixels
    }

    /// Draws the part of `primitive` that is inside this image.
    pub fn composite(&mut self, primitive: &Primitive<'_>) {
        let clip = primitive.bounds.intersect(&self.bounds);
        if clip.columns.is_empty() {
            return;
        }
        match &primitive.fill {
            Fill::Solid(role) => {
                let color = role.get_rgb(self.theme);
                for row in clip.rows {
                    self.get_span(row, &clip.columns).fill(color);
                }
            }
            Fill::Masked(mask, role) => self.blend_mask(mask, &primitive.bounds, clip, *role),
            Fill::Grid(grid, to_grid) => self.draw_grid(grid, *to_grid, clip),
        }
    }

    fn blend_mask(&mut self, mask: &Mask, bounds: &PixelRect, clip: PixelRect, role: ColorRole) {
        let color = role.get_rgb(self.theme);
        let first_column = (clip.columns.start - bounds.columns.start) as usize;
        for row in clip.rows {
            let start = (row - bounds.rows.start) as usize * bounds.columns.len() + first_column;
            let span = self.get_span(row, &clip.columns);
            for (pixel, &opacity) in span.iter_mut().zip(&mask.data()[start..]) {
                match opacity {
                    0 => {}
                    u8::MAX => *pixel = color,
                    _ => *pixel = blend_colors(*pixel, color, opacity),
                }
            }
        }
    }

    /// Gives each pixel the colour of the grid's cell at its center.
    fn draw_grid(&mut self, grid: &ColorGrid, to_grid: TSTransform, clip: PixelRect) {
        let get_cell = |column: i32, row: i32| {
            let point = to_grid * pos2(column as f32 + 0.5, row as f32 + 0.5);
            let cell = point.to_vec2() / grid.cell_size;
            ((cell.x as usize).min(grid.column_count - 1), cell.y as usize)
        };
        let grid_columns: Vec<_> = clip.columns.clone().map(|x| get_cell(x, 0).0).collect();
        let last_grid_row = grid.count_rows() - 1;
        // The image's rows in one row of the grid are identical.
        let mut colors = Vec::with_capacity(grid_columns.len());
        let mut current_grid_row = None;
        for row in clip.rows {
            let grid_row = get_cell(0, row).1.min(last_grid_row);
            if current_grid_row.replace(grid_row) != Some(grid_row) {
                let roles = &grid.roles[grid_row * grid.column_count..];
                colors.clear();
                colors.extend(grid_columns.iter().map(|&index| roles[index].get_rgb(self.theme)));
            }
            self.get_span(row, &clip.columns).copy_from_slice(&colors);
        }
    }

    fn get_span(&mut self, row: i32, columns: &Range<i32>) -> &mut [Rgb] {
        let row_start = (row - self.bounds.rows.start) as usize * self.width();
        let start = row_start + (columns.start - self.bounds.columns.start) as usize;
        &mut self.pixels[start..][..columns.len()]
    }
}

/// Returns `foreground` over `background`, where an `opacity` of 255 is opaque.
pub(super) fn blend_colors(background: Rgb, foreground: Rgb, opacity: u8) -> Rgb {
    std::array::from_fn(|channel| {
        let sum = u32::from(foreground[channel]) * u32::from(opacity)
            + u32::from(background[channel]) * u32::from(u8::MAX - opacity);
        ((sum + 127) / 255) as u8
    })
}
