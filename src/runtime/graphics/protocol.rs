//! The image protocols, and what each needs in order to remove an image.

use std::io::{self, Write};

use ratatui::layout::Position;

use super::kitty;
use crate::render::Extent;

/// How a terminal shows images.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Graphics {
    /// The encoding of the images.
    pub protocol: GraphicsProtocol,
    /// The size of a character, in pixels.
    pub cell_size: Extent,
}

/// An encoding of images as escape sequences.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GraphicsProtocol {
    /// kitty's graphics protocol, in which an image stays above the text until it is deleted.
    Kitty,
    /// Sixel, in which text erases the pixels in its cell.
    Sixel,
}

impl GraphicsProtocol {
    /// Removes every image that clearing the screen would leave in the terminal's memory.
    pub(crate) fn write_reset(self, output: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Kitty => kitty::write_delete_all(output),
            Self::Sixel => Ok(()),
        }
    }

    /// Removes the tile at `position`, whose cells have been overwritten.
    pub(super) fn write_delete(self, position: Position, output: &mut Vec<u8>) -> io::Result<()> {
        match self {
            Self::Kitty => kitty::write_delete(position, output),
            Self::Sixel => Ok(()),
        }
    }
}
