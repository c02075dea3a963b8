//! Lays out lines of text on an exported page. Distances are in letter widths.

use emath::{Pos2, pos2, vec2};

use crate::render::legend::Entry;
use crate::render::{ColorRole, Drawing, Label, RenderMode};

/// The size of a legend's or a note's text, relative to normal text.
pub const NOTE_SCALE: f32 = 0.88;
/// The mode of a drawing whose unit is one letter width.
pub const PAGE_MODE: RenderMode = RenderMode::Image { letter_width: 1.0 };

/// A drawing of text, and the position of its next character.
pub struct TextCursor {
    pub drawing: Drawing,
    /// The middle of the next character's left side.
    pub position: Pos2,
    left_margin: f32,
}

impl TextCursor {
    /// A cursor whose lines all start at `position.x`.
    pub fn new(position: Pos2) -> Self {
        Self { drawing: Drawing::new(PAGE_MODE), position, left_margin: position.x }
    }

    /// Writes `text`, and advances past it.
    pub fn write_text(&mut self, text: &str, role: ColorRole, scale: f32) {
        let advance = vec2(self.drawing.measure_text(text) * scale, 0.0);
        let label = Label::new(self.position + advance / 2.0, text, role);
        self.drawing.add_label(Label { scale, ..label });
        self.position += advance;
    }

    /// Starts a line `distance` below the current one.
    pub fn start_line(&mut self, distance: f32) {
        self.position = pos2(self.left_margin, self.position.y + distance);
    }

    /// Writes `entries` on one line, and starts the next.
    pub fn write_legend(&mut self, entries: &[Entry]) {
        for &(samples, meaning) in entries {
            for &(text, role) in samples {
                self.write_text(&format!("{text} "), role, NOTE_SCALE);
            }
            self.write_text(&format!("{meaning}  "), ColorRole::Muted, NOTE_SCALE);
        }
        self.start_line(2.5);
    }
}
