//! Converts a drawing to pixels, for exported files and for terminals that show images.
//!
//! A [`Rasterizer`] reduces each shape to [`Primitive`]s on whole pixels, and an [`Image`]
//! composites them. An image can be any part of the picture, and has the same pixels as that part
//! of the whole, so tiles have no seams.

mod font;
mod image;
mod palette;
mod rasterizer;

pub use image::{Image, PixelRect, Primitive};
pub use palette::IndexedPalette;
pub use rasterizer::{Rasterizer, get_raster_bounds};
