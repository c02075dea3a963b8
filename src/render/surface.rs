//! The size and the kind of an output, and the zoom at which a map fits in it.
//!
//! A *unit* is one cell or, in an overview, the square of cells that is drawn in one colour.

use emath::Vec2;

use crate::chase::{Grid, Size};

/// The most units in an image. Every frame visits each unit, so this bounds the time of a frame.
const MAX_IMAGE_UNIT_COUNT: f32 = 40_000.0;

/// A width and a height, in whole pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    /// The number of columns.
    pub width: u16,
    /// The number of rows.
    pub height: u16,
}

impl From<Extent> for Vec2 {
    fn from(extent: Extent) -> Self {
        Self::new(extent.width.into(), extent.height.into())
    }
}

/// What a drawing's pixels become.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum RenderMode {
    /// Block characters, each one pixel wide and two tall.
    #[default]
    Characters,
    /// An image, in which a letter of normal text is `letter_width` pixels wide.
    Image { letter_width: f32 },
}

impl RenderMode {
    /// The width of a letter, in pixels. A line of text is twice as tall.
    pub fn letter_width(self) -> f32 {
        match self {
            Self::Characters => 1.0,
            Self::Image { letter_width } => letter_width,
        }
    }

    /// Whether the output is an image.
    pub fn is_image(self) -> bool {
        self != Self::Characters
    }
}

/// The pixels that are available for a map's cells.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Surface {
    pub extent: Extent,
    pub mode: RenderMode,
}

impl Surface {
    /// Returns the largest zoom at which all of a map of `map_size` fits.
    pub fn fit_zoom(self, map_size: Size) -> Zoom {
        Zoom::fit(map_size, self.extent, self.get_min_unit_pixels())
    }

    /// Returns the zoom at which a cell is about `letter_count` letters wide.
    pub fn select_zoom(self, letter_count: f32) -> Zoom {
        let cell_pixels = letter_count * self.mode.letter_width();
        let unit_pixels = self.get_min_unit_pixels();
        match (f32::from(unit_pixels) / cell_pixels).ceil() as u16 {
            ..=1 => Zoom { unit_pixels: cell_pixels as u16, unit_cells: 1 },
            cell_count => Zoom { unit_pixels, unit_cells: round_unit_cells(cell_count) },
        }
    }

    fn get_min_unit_pixels(self) -> u16 {
        if !self.mode.is_image() {
            return 1;
        }
        let pixel_count = f32::from(self.extent.width) * f32::from(self.extent.height);
        ((pixel_count / MAX_IMAGE_UNIT_COUNT).sqrt().round() as u16).max(2)
    }
}

/// The scale at which a map is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Zoom {
    /// The pixels on each side of a unit.
    pub unit_pixels: u16,
    /// The cells on each side of a unit: fewer than a [`Grid`]'s tile has, or whole tiles.
    pub unit_cells: u16,
}

impl Zoom {
    /// The largest zoom at which a map of `map_size` fits in `extent`, with units of at least
    /// `min_unit_pixels`.
    pub fn fit(map_size: Size, extent: Extent, min_unit_pixels: u16) -> Self {
        let axes = [(map_size.cols(), extent.width), (map_size.rows(), extent.height)];
        let [across, down] = axes.map(|(cell_count, pixel_count)| {
            cell_count.div_ceil((pixel_count / min_unit_pixels).max(1))
        });
        let unit_cells = round_unit_cells(across.max(down));
        let [width, height] =
            axes.map(|(cell_count, pixel_count)| pixel_count / cell_count.div_ceil(unit_cells));
        Self { unit_pixels: width.min(height).max(1), unit_cells }
    }

    /// Whether a unit is more than one cell.
    pub fn is_overview(self) -> bool {
        self.unit_cells > 1
    }

    /// Returns the pixels on each side of a cell.
    pub fn get_scale(self) -> f32 {
        f32::from(self.unit_pixels) / f32::from(self.unit_cells)
    }
}

/// Rounds `cell_count` up to a valid value of [`Zoom::unit_cells`].
fn round_unit_cells(cell_count: u16) -> u16 {
    if cell_count < Grid::TILE { cell_count } else { cell_count.next_multiple_of(Grid::TILE) }
}
