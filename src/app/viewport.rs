//! The part of the map that the board shows, and its zoom.

use super::command::ViewCommand;
use crate::chase::{Cell, Heading, Size, Walker};
use crate::render::{Projection, Surface, Zoom};

/// The widest cell in letters, however small the map.
const MAX_ZOOM_LEVEL: f32 = 18.0;

/// The user's zoom and scroll position. They stay valid for any size of map or board.
#[derive(Clone, Copy, Debug, Default)]
pub struct Viewport {
    pub surface: Surface,
    /// The width of a cell in letters, so it is the same in pixels and in characters. `None` fits
    /// the whole map.
    zoom_level: Option<f32>,
    center: Cell,
    followed_walker: Option<Walker>,
}

impl Viewport {
    /// Computes the projection of a map of `map_size`.
    pub fn project(&self, map_size: Size) -> Projection {
        let fit_zoom = self.get_fit_zoom(map_size);
        let zoom = self.zoom_level.map(|level| self.surface.select_zoom(level));
        let zoom = zoom.filter(|zoom| zoom.get_scale() > fit_zoom.get_scale());
        Projection::new(map_size, self.surface, zoom.unwrap_or(fit_zoom), self.center)
    }

    /// The cell that is as near the middle as the map's edges allow.
    pub fn center(&self) -> Cell {
        self.center
    }

    /// The walker that stays in the middle, if any.
    pub fn followed_walker(&self) -> Option<Walker> {
        self.followed_walker
    }

    /// Shows the whole map, and follows neither walker.
    pub fn reset(&mut self) {
        *self = Self { surface: self.surface, ..Self::default() };
    }

    /// Handles `command`. Zooming in centers on `cursor` or, from the whole map, on `farmer_cell`,
    /// since the middle of a large map is usually empty.
    pub fn handle_command(
        &mut self,
        command: ViewCommand,
        map_size: Size,
        cursor: Option<Cell>,
        farmer_cell: Cell,
    ) {
        match command {
            ViewCommand::ZoomIn => {
                let target = cursor.or(self.zoom_level.is_none().then_some(farmer_cell));
                self.center = target.unwrap_or(self.center);
                self.zoom_in(map_size);
            }
            ViewCommand::ZoomOut => self.zoom_out(map_size),
            ViewCommand::ZoomToFit => self.reset(),
            ViewCommand::Pan(heading) => self.pan(map_size, heading),
            ViewCommand::CycleFollow => {
                self.followed_walker = match self.followed_walker {
                    None => Some(Walker::Farmer),
                    Some(Walker::Farmer) => Some(Walker::Cows),
                    Some(Walker::Cows) => None,
                };
            }
        }
    }

    /// Selects the next closer zoom level.
    pub fn zoom_in(&mut self, map_size: Size) {
        let current_scale = self.project(map_size).zoom.get_scale();
        let closer_level = list_zoom_levels().rfind(|&level| self.get_scale(level) > current_scale);
        self.zoom_level = closer_level.or(self.zoom_level);
    }

    /// Selects the next farther zoom level, up to the one that fits the whole map.
    pub fn zoom_out(&mut self, map_size: Size) {
        let current_scale = self.project(map_size).zoom.get_scale();
        let fit_scale = self.get_fit_zoom(map_size).get_scale();
        let farther_level = list_zoom_levels().find(|&level| self.get_scale(level) < current_scale);
        self.zoom_level = farther_level.filter(|&level| self.get_scale(level) > fit_scale);
    }

    /// Centers on the followed walker, if there is one.
    pub fn center_on_followed_walker(&mut self, get_cell: impl FnOnce(Walker) -> Cell) {
        self.center = self.followed_walker.map_or(self.center, get_cell);
    }

    /// Scrolls until `cell` is under `pixel`, or as near as the map's edges allow.
    pub fn align_cell(&mut self, map_size: Size, cell: Cell, (x, y): (i32, i32)) {
        let Projection { rows, cols, .. } = self.project(map_size);
        let row_offset = i32::from(cell.row) - rows.get_index_at(y);
        let column_offset = i32::from(cell.col) - cols.get_index_at(x);
        self.scroll(map_size, row_offset, column_offset);
    }

    /// Stops following a walker, and scrolls until `cell` is under `pixel`.
    pub fn drag_cell(&mut self, map_size: Size, cell: Cell, pixel: (i32, i32)) {
        self.followed_walker = None;
        self.align_cell(map_size, cell, pixel);
    }

    /// Makes `cell` visible: by scrolling if it is adjacent to the view, and otherwise by centering.
    pub fn scroll_into_view(&mut self, map_size: Size, cell: Cell) {
        let projection = self.project(map_size);
        let cells_per_unit = projection.zoom.unit_cells;
        let nearest = projection.get_visible_area().nearest(cell);
        if nearest.distance(cell) > cells_per_unit {
            self.center = cell;
        } else if nearest != cell {
            let get_offset = |to: u16, from: u16| to.cmp(&from) as i32 * i32::from(cells_per_unit);
            self.scroll(
                map_size,
                get_offset(cell.row, nearest.row),
                get_offset(cell.col, nearest.col),
            );
        }
    }

    fn get_fit_zoom(&self, map_size: Size) -> Zoom {
        let mut zoom = self.surface.fit_zoom(map_size);
        zoom.unit_pixels =
            zoom.unit_pixels.min(self.surface.select_zoom(MAX_ZOOM_LEVEL).unit_pixels);
        // A block walker's two-letter label can be centered only in a cell with an even side.
        if !self.surface.mode.is_image() && zoom.unit_pixels >= 8 {
            zoom.unit_pixels &= !1;
        }
        zoom
    }

    /// Returns the pixels on each side of a cell at `zoom_level`.
    fn get_scale(&self, zoom_level: f32) -> f32 {
        self.surface.select_zoom(zoom_level).get_scale()
    }

    /// Scrolls by a quarter of the view.
    fn pan(&mut self, map_size: Size, heading: Heading) {
        let Projection { zoom, rows, cols, .. } = self.project(map_size);
        let (row_sign, column_sign) = heading.delta();
        let get_offset = |sign: i16, unit_count: u16| {
            i32::from(sign) * i32::from(unit_count.div_ceil(4) * zoom.unit_cells)
        };
        self.followed_walker = None;
        self.scroll(
            map_size,
            get_offset(row_sign, rows.count_units()),
            get_offset(column_sign, cols.count_units()),
        );
    }

    fn scroll(&mut self, map_size: Size, row_offset: i32, column_offset: i32) {
        let Projection { rows, cols, .. } = self.project(map_size);
        self.center = map_size
            .nearest(rows.get_center_index() + row_offset, cols.get_center_index() + column_offset);
    }
}

/// Lists the zoom levels that the zoom commands select, closest first.
fn list_zoom_levels() -> impl DoubleEndedIterator<Item = f32> {
    let fractions = (1..13).map(|power| 0.5_f32.powi(power));
    [14.0, 10.0, 6.0, 4.0, 2.0, 1.0].into_iter().chain(fractions)
}
