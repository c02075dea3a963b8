//! A widget that shows a [`Drawing`].
//!
//! In block characters, it redraws only the tiles that changed. As an image, it reserves its cells
//! and leaves a [`ScreenImage`] for the runtime to send.

mod blocks;
mod character;
mod junction;
mod rasterizer;
mod symbols;
mod tiles;

use emath::{Vec2, vec2};
use ratatui::buffer::{Buffer, CellDiffOption};
use ratatui::layout::{Position, Rect};
use ratatui::widgets::StatefulWidget;

pub use symbols::format_swatches;
pub use tiles::{create_tile_grid, list_tile_areas};

use super::palette::Palette;
use crate::render::{DamageTracker, Drawing, Extent, RenderMode, Shape, Surface};
use character::Character;
use rasterizer::{Rasterizer, get_shape_bounds};
use tiles::merge_damaged_tiles;

/// Returns the size of one character, in the pixels of a canvas.
pub fn get_cell_size(palette: Palette) -> Vec2 {
    palette.image_cell_size.map_or(vec2(1.0, 2.0), Vec2::from)
}

/// Returns the pixels that a canvas has in `area`.
pub fn get_surface(area: Rect, palette: Palette) -> Surface {
    let cell_size = get_cell_size(palette);
    let size = cell_size * vec2(area.width.into(), area.height.into());
    let mode = match palette.image_cell_size {
        // Text must fit in one character, whatever the shape of the font.
        Some(_) => RenderMode::Image { letter_width: cell_size.x.min(cell_size.y / 2.0) },
        None => RenderMode::Characters,
    };
    Surface { extent: Extent { width: size.x as u16, height: size.y as u16 }, mode }
}

/// Returns the offset in pixels from the top left of `origin` to that of `position`.
pub fn get_pixel_offset(origin: Position, position: Position, palette: Palette) -> Vec2 {
    let to_vector = |Position { x, y }| vec2(x.into(), y.into());
    (to_vector(position) - to_vector(origin)) * get_cell_size(palette)
}

/// The canvas widget. It fills its area, and clips the drawing to it.
pub struct Canvas {
    pub drawing: Drawing,
    /// The offset in pixels from the area's top left to the drawing's origin.
    pub origin: Vec2,
    pub palette: Palette,
}

/// A drawing that is shown as an image.
#[derive(Debug)]
pub struct ScreenImage {
    pub drawing: Drawing,
    /// The cells that the image covers.
    pub area: Rect,
    /// The offset in pixels from the area's top left to the drawing's origin.
    pub origin: Vec2,
}

/// What a canvas left in the buffer in the previous frame.
#[derive(Debug, Default)]
pub struct CanvasState {
    tracker: DamageTracker,
    /// Scratch space with one element for each cell of `area`.
    characters: Vec<Character>,
    area: Rect,
    is_buffer_retained: bool,
    damage: Vec<Rect>,
    /// The drawing of this frame, if it is shown as an image.
    pub image: Option<ScreenImage>,
}

impl CanvasState {
    /// Prepares for a frame. Unless `is_buffer_retained`, the next render redraws every tile.
    pub fn start_frame(&mut self, is_buffer_retained: bool) {
        self.area = Rect::ZERO;
        self.image = None;
        self.is_buffer_retained = is_buffer_retained;
        if !is_buffer_retained {
            self.tracker = DamageTracker::default();
        }
    }

    /// The area of the canvas in this frame, which is empty if it was not rendered.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// Removes the image's rows from `row` down, which text has covered.
    pub fn crop_image_above(&mut self, row: u16) {
        if let Some(ScreenImage { area, .. }) = &mut self.image {
            area.height = area.height.min(row.saturating_sub(area.y));
        }
    }

    /// Takes the areas that the last render wrote.
    pub fn take_damage(&mut self) -> Vec<Rect> {
        std::mem::take(&mut self.damage)
    }
}

impl StatefulWidget for Canvas {
    type State = CanvasState;

    fn render(self, area: Rect, buffer: &mut Buffer, state: &mut CanvasState) {
        let area = area.intersection(buffer.area);
        state.area = area;
        if self.drawing.mode.is_image() {
            if !state.is_buffer_retained {
                for position in area.positions() {
                    buffer[position].set_diff_option(CellDiffOption::Skip);
                }
            }
            state.image = Some(ScreenImage { drawing: self.drawing, area, origin: self.origin });
        } else {
            self.render_characters(area, buffer, state);
        }
    }
}

impl Canvas {
    fn render_characters(&self, area: Rect, buffer: &mut Buffer, state: &mut CanvasState) {
        let origin =
            Position::new(area.x + self.origin.x as u16, area.y + self.origin.y as u16 / 2);
        let grid = create_tile_grid(area, self.origin, vec2(1.0, 2.0));
        let is_damaged = state.tracker.update(&self.drawing, grid, get_shape_bounds);
        state.damage = merge_damaged_tiles(&is_damaged, area);
        state.characters.resize(area.area() as usize, Character::BLANK);

        // The rasterizer also writes outside the damage, but those characters are not copied out.
        let mut rasterizer =
            Rasterizer::new(&mut state.characters, area, origin, self.palette.capabilities);
        state.damage.iter().for_each(|&damaged_area| rasterizer.clear_area(damaged_area));
        for shape in &self.drawing.shapes {
            if let Shape::Grid(cells) = shape {
                state
                    .damage
                    .iter()
                    .for_each(|&damaged_area| rasterizer.draw_cells(cells, damaged_area));
            } else if grid
                .list_overlapped_tiles(get_shape_bounds(shape))
                .any(|index| is_damaged[index])
            {
                rasterizer.draw_shape(shape);
            }
        }
        for row in state.damage.iter().flat_map(|damaged_area| damaged_area.rows()) {
            let start = buffer.index_of(row.x, row.y);
            let cells = rasterizer.get_row(row).iter().zip(&mut buffer.content[start..]);
            cells.for_each(|(character, cell)| character.write_cell(self.palette, cell));
        }
    }
}
