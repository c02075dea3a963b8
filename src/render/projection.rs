//! Maps the visible cells to pixels, and back.

use emath::{Rect, Vec2, pos2};
use itertools::iproduct;

use super::surface::{RenderMode, Surface, Zoom};
use crate::chase::{Area, Cell, Size};

/// The visible rows or columns of a map, and their pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis {
    /// The first visible row or column.
    pub first: u16,
    /// The last visible row or column.
    pub last: u16,
    /// The empty pixels before the map, which center it on the surface.
    pub margin: u16,
    zoom: Zoom,
}

impl Axis {
    fn new(cell_count: u16, pixel_count: u16, center_index: u16, zoom: Zoom) -> Self {
        let Zoom { unit_pixels, unit_cells } = zoom;
        let unit_count = cell_count.div_ceil(unit_cells);
        let visible_count = (pixel_count / unit_pixels).clamp(1, unit_count);
        let first_unit = (center_index / unit_cells)
            .saturating_sub(visible_count / 2)
            .min(unit_count - visible_count);
        Self {
            first: first_unit * unit_cells,
            last: ((first_unit + visible_count) * unit_cells).min(cell_count) - 1,
            // A block character is two pixels tall, so the margin is even.
            margin: pixel_count.saturating_sub(visible_count * unit_pixels) / 4 * 2,
            zoom,
        }
    }

    /// Counts the visible units.
    pub fn count_units(self) -> u16 {
        (self.last - self.first) / self.zoom.unit_cells + 1
    }

    /// Returns the row or column at `pixel` of the surface. It may be outside the map.
    pub fn get_index_at(self, pixel: i32) -> i32 {
        let unit = (pixel - i32::from(self.margin)).div_euclid(self.zoom.unit_pixels.into());
        i32::from(self.first) + unit * i32::from(self.zoom.unit_cells)
    }

    /// Returns the row or column at the center of the view.
    pub fn get_center_index(self) -> i32 {
        (self.first + self.count_units() / 2 * self.zoom.unit_cells).into()
    }

    /// Returns the offset in pixels from the first visible unit to the one that contains `index`.
    fn get_pixel_offset(self, index: u16) -> f32 {
        let cell_offset = i32::from(index) - i32::from(self.first);
        let unit = cell_offset.div_euclid(self.zoom.unit_cells.into());
        unit as f32 * f32::from(self.zoom.unit_pixels)
    }

    /// Lists the first and the last row or column of each visible unit.
    fn list_unit_ranges(self) -> impl Iterator<Item = (u16, u16)> + Clone {
        let starts = (self.first..self.last + 1).step_by(self.zoom.unit_cells.into());
        starts.map(move |first| (first, (first + self.zoom.unit_cells - 1).min(self.last)))
    }
}

/// A view of a map. Its rectangles are relative to the top left of the visible cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    pub mode: RenderMode,
    pub zoom: Zoom,
    pub rows: Axis,
    pub cols: Axis,
}

impl Projection {
    /// As much of a map as fits on `surface`, with `center` as near the middle as the edges allow.
    pub fn new(map_size: Size, surface: Surface, zoom: Zoom, center: Cell) -> Self {
        Self {
            mode: surface.mode,
            zoom,
            rows: Axis::new(map_size.rows(), surface.extent.height, center.row, zoom),
            cols: Axis::new(map_size.cols(), surface.extent.width, center.col, zoom),
        }
    }

    /// All of a map, as large as `surface` allows.
    pub fn fit_map(map_size: Size, surface: Surface) -> Self {
        Self::new(map_size, surface, surface.fit_zoom(map_size), Cell::default())
    }

    /// Returns the width of a cell, in letters.
    pub fn get_cell_letter_count(self) -> f32 {
        self.zoom.get_scale() / self.mode.letter_width()
    }

    /// Whether a cell is large enough to have a line through it, or a walker partly in it.
    pub fn has_cell_detail(self) -> bool {
        let min_letter_count = if self.mode.is_image() { 0.5 } else { 2.0 };
        !self.zoom.is_overview() && self.get_cell_letter_count() >= min_letter_count
    }

    /// Whether a cell has space for a number of four digits. An image can shrink the digits.
    pub fn fits_numbers(self) -> bool {
        self.get_cell_letter_count() >= if self.mode.is_image() { 2.6 } else { 4.0 }
    }

    /// Returns the visible cells.
    pub fn get_visible_area(self) -> Area {
        Area {
            first: Cell::new(self.rows.first, self.cols.first),
            last: Cell::new(self.rows.last, self.cols.last),
        }
    }

    /// Lists the cells of each visible unit, in row-major order.
    pub fn list_units(self) -> impl Iterator<Item = Area> {
        let ranges = iproduct!(self.rows.list_unit_ranges(), self.cols.list_unit_ranges());
        ranges.map(|((top, bottom), (left, right))| Area {
            first: Cell::new(top, left),
            last: Cell::new(bottom, right),
        })
    }

    /// Finds the index in [`Self::list_units`] of the unit that contains `cell`, if it is visible.
    pub(super) fn find_unit_index(self, cell: Cell) -> Option<usize> {
        let to_unit = |index, axis: Axis| usize::from((index - axis.first) / self.zoom.unit_cells);
        self.get_visible_area().contains(cell).then(|| {
            to_unit(cell.row, self.rows) * usize::from(self.cols.count_units())
                + to_unit(cell.col, self.cols)
        })
    }

    /// Returns the rectangle of all the visible cells.
    pub fn get_bounds(self) -> Rect {
        self.get_area_rect(self.get_visible_area())
    }

    /// Returns the rectangle of the units that contain `area`.
    pub(super) fn get_area_rect(self, area: Area) -> Rect {
        self.get_cell_rect(area.first) | self.get_cell_rect(area.last)
    }

    /// Returns the rectangle of the unit that contains `cell`.
    pub fn get_cell_rect(self, cell: Cell) -> Rect {
        let corner =
            pos2(self.cols.get_pixel_offset(cell.col), self.rows.get_pixel_offset(cell.row));
        Rect::from_min_size(corner, Vec2::splat(self.zoom.unit_pixels.into()))
    }

    /// Finds the visible cell nearest to a pixel of the surface, and whether it contains that pixel.
    pub fn find_nearest_cell(self, (x, y): (i32, i32)) -> (Cell, bool) {
        let row = self.rows.get_index_at(y);
        let column = self.cols.get_index_at(x);
        let clamp = |index: i32, axis: Axis| index.clamp(axis.first.into(), axis.last.into());
        let nearest = (clamp(row, self.rows), clamp(column, self.cols));
        (Cell::new(nearest.0 as u16, nearest.1 as u16), nearest == (row, column))
    }
}
