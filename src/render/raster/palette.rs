//! A theme's colours as a table of at most 255, for GIF and Sixel.

use itertools::iproduct;

use super::image::blend_colors;
use crate::render::theme::{ColorRole, Rgb, Theme};

/// Each role's exact colour, and blends of it with the page for antialiased edges.
#[derive(Debug)]
pub struct IndexedPalette {
    colors: Vec<Rgb>,
}

impl IndexedPalette {
    /// The palette of `theme` with at most `max_color_count` colours, which must cover every role.
    pub fn new(theme: Theme, max_color_count: u8) -> Self {
        let shade_count = usize::from(max_color_count) / ColorRole::ALL.len();
        let page = ColorRole::Page.get_rgb(theme);
        let blend_shade = |(shade, role): (usize, &ColorRole)| {
            blend_colors(page, role.get_rgb(theme), (255 * shade / shade_count) as u8)
        };
        let shades = iproduct!((1..=shade_count).rev(), ColorRole::ALL);
        Self { colors: shades.map(blend_shade).collect() }
    }

    /// The colour of each index.
    pub fn colors(&self) -> &[Rgb] {
        &self.colors
    }

    /// Finds the index of the colour nearest to `color`. It is a linear search, so callers cache it.
    pub fn find_nearest_index(&self, color: Rgb) -> u8 {
        let [red, green, blue] = color.map(i32::from);
        // The index is in the low byte, so that the minimum vectorises.
        let keys = self.colors.iter().zip(0..).map(|(entry, index)| {
            let [r, g, b] = entry.map(i32::from);
            ((r - red).pow(2) + (g - green).pow(2) + (b - blue).pow(2)) << 8 | index
        });
        keys.fold(i32::MAX, i32::min) as u8
    }
}
