//! Encodes what has changed between two frames as escape sequences.

use std::io;

use crossterm::queue;
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};

use super::cell_writer::CellWriter;
use super::displayed_text::DisplayedText;
use super::flow_control;
use super::graphics::ImageEncoder;
use super::session::Session;

/// The text and the images that the terminal shows. The default value repaints the whole screen.
///
/// ratatui's `Terminal` compares whole buffers and writes on every draw. This compares only the
/// damaged areas, and produces nothing for an unchanged frame.
#[derive(Debug, Default)]
pub struct FrameEncoder {
    /// It is empty until the first frame.
    text: DisplayedText,
    images: ImageEncoder,
}

impl FrameEncoder {
    /// Whether the next frame clears and repaints the whole screen.
    pub(super) fn needs_repaint(&self) -> bool {
        self.text.area().is_empty()
    }

    /// Renders a frame of `session`, and returns the bytes that update the terminal to it.
    pub fn encode_frame(&mut self, session: &mut Session) -> io::Result<Vec<u8>> {
        let damage = session.render();
        let frame = session.buffer();
        let mut output = Vec::new();
        queue!(output, BeginSynchronizedUpdate)?;
        let empty_length = output.len();
        if self.text.area() != frame.area {
            *self = Self { text: DisplayedText::new(frame.area), ..Self::default() };
            if let Some(graphics) = session.graphics() {
                graphics.protocol.write_reset(&mut output)?;
            }
            queue!(output, Clear(ClearType::All))?;
        }
        let mut writer = CellWriter::new(&mut output);
        self.text.write_changes(frame, &damage, &mut writer)?;
        writer.finish()?;
        // Images come second, since text erases any Sixel pixels in its cell.
        let text_length = output.len();
        if let Some(graphics) = session.graphics() {
            let images = session.list_images();
            if !self.images.has_same_layout(&images) || !flow_control::defer_if_congested() {
                self.images.encode_changes(
                    &images,
                    graphics,
                    session.app().theme(),
                    &mut output,
                )?;
            }
        }
        if output.len() > text_length {
            flow_control::request_reply(&mut output)?;
        }
        if output.len() == empty_length {
            return Ok(Vec::new());
        }
        queue!(output, EndSynchronizedUpdate)?;
        Ok(output)
    }
}
