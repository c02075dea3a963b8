//! The viewer's ratatui widgets, and the translation of terminal events into actions.
//!
//! [`Screen`] lays out the components and renders each one. A component borrows the `App` and
//! implements `StatefulWidget`. Its state has its scroll offset, its mouse targets, and a record of
//! what it left in the buffer.

mod board;
mod canvas;
mod capabilities;
mod footer;
mod header;
mod help;
mod input;
mod keymap;
mod layout;
mod lines;
mod palette;
mod panel;
mod picker;
mod plot;
mod screen;
mod text_cache;
mod timeline;

pub use canvas::{ScreenImage, create_tile_grid, list_tile_areas};
pub use capabilities::{Capabilities, Charset, ColorDepth};
pub use help::format_key_tables;
pub use screen::Screen;
