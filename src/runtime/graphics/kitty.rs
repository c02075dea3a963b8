//! Encodes tiles in kitty's graphics protocol.
//!
//! A tile's image id is derived from its position. A new tile therefore replaces the old one with no
//! gap between them, and the terminal holds at most one image for each position.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compress, Compression, FlushCompress, Status};
use ratatui::layout::Position;

use crate::render::Image;

/// The protocol's limit on the base64 payload of one escape sequence.
const MAX_CHUNK_BYTES: usize = 4096;

/// A zlib compressor that is reused, since creating one takes longer than compressing a tile.
pub struct KittyEncoder(Compress);

impl KittyEncoder {
    /// An encoder with a new compressor.
    pub fn new() -> Self {
        Self(Compress::new(Compression::fast(), true))
    }

    /// Writes `tile`, to be shown at the cursor, which is at `position`.
    pub fn write_tile(
        &mut self,
        tile: &Image,
        position: Position,
        output: &mut Vec<u8>,
    ) -> io::Result<()> {
        let pixels = tile.pixels().as_flattened();
        let mut compressed = Vec::with_capacity(2 * pixels.len() + 64);
        self.0.reset();
        let status = self.0.compress_vec(pixels, &mut compressed, FlushCompress::Finish)?;
        assert_eq!(status, Status::StreamEnd, "zlib cannot double the size of its input");
        // The keys mean: transmit and display, RGB, zlib, one placement, and no cursor movement.
        let (id, width, height) = (get_image_id(position), tile.width(), tile.height());
        let mut keys = format!("a=T,f=24,o=z,p=1,C=1,i={id},s={width},v={height},");
        let payload = BASE64_STANDARD.encode(compressed);
        let mut chunks = payload.as_bytes().chunks(MAX_CHUNK_BYTES).peekable();
        while let Some(chunk) = chunks.next() {
            // `q=2` suppresses the terminal's reply.
            let has_more = u8::from(chunks.peek().is_some());
            write!(output, "\x1b_G{}q=2,m={has_more};", std::mem::take(&mut keys))?;
            output.extend(chunk);
            output.extend(b"\x1b\\");
        }
        Ok(())
    }
}

/// Deletes the tile at `position`, and frees its memory.
pub fn write_delete(position: Position, output: &mut impl Write) -> io::Result<()> {
    write!(output, "\x1b_Ga=d,d=I,i={},q=2\x1b\\", get_image_id(position))
}

/// Deletes every tile on the screen, and frees their memory.
pub fn write_delete_all(output: &mut impl Write) -> io::Result<()> {
    write!(output, "\x1b_Ga=d,d=A,q=2\x1b\\")
}

/// Returns an id that is unique to `position`, and is not 0.
fn get_image_id(position: Position) -> u32 {
    (u32::from(position.y) << 16) + u32::from(position.x) + 1
}
