//! The board and the plot, drawn once for the terminal and for exported files.
//!
//! ```text
//! ChaseIndex → Board or Plot → Drawing ┬→ block characters (ui)
//!                                      └→ Rasterizer → Image → a terminal's tiles, or a file
//! ```
//!
//! A [`Board`] or a [`Plot`] draws only what is in view, so its cost depends on the screen. Its
//! [`Drawing`] is a list of shapes, whose detail depends on the [`RenderMode`] and on the size of a
//! cell. The outputs know nothing of the puzzle.

mod board;
mod damage;
mod drawing;
pub mod legend;
mod motion;
mod plot;
mod projection;
mod raster;
mod surface;
#[cfg(test)]
mod tests;
mod theme;
mod units;

pub use board::{Board, Comparison, HEAT_ROLES, MapChange, WhatIfCell, shows_orbits};
pub use damage::{DamageTracker, TileGrid};
pub use drawing::{ColorGrid, Drawing, Label, Line, LineStyle, Outline, Shape};
pub use motion::{MEETING_ANIMATION, Moment, Pose, Sprite};
pub use plot::Plot;
pub use projection::Projection;
pub use raster::{Image, IndexedPalette, PixelRect, Primitive, Rasterizer, get_raster_bounds};
pub use surface::{Extent, RenderMode, Surface, Zoom};
pub use theme::{ColorRole, Rgb, Theme};
