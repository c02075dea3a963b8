//! Encodes cells as text and escape sequences.
//!
//! ratatui's backend sends both colours whenever either changes, even for a space. This sends only
//! the colour that is needed, in about half the bytes, which a slow connection or terminal notices.

use core::fmt::NumBuffer;
use std::io::{self, Write};

use crossterm::queue;
use crossterm::style::{Attribute, Colored, SetAttribute};
use ratatui::backend::IntoCrossterm;
use ratatui::buffer::Cell;
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};

const ATTRIBUTES: [(Modifier, Attribute); 6] = [
    (Modifier::BOLD, Attribute::Bold),
    (Modifier::DIM, Attribute::Dim),
    (Modifier::ITALIC, Attribute::Italic),
    (Modifier::UNDERLINED, Attribute::Underlined),
    (Modifier::REVERSED, Attribute::Reverse),
    (Modifier::CROSSED_OUT, Attribute::CrossedOut),
];

/// The terminal's cursor and style during one frame, which starts and ends in the default style.
pub struct CellWriter<'a> {
    output: &'a mut Vec<u8>,
    /// The position after the last cell, or `None` before the first.
    cursor: Option<Position>,
    foreground: Color,
    background: Color,
    modifier: Modifier,
}

impl<'a> CellWriter<'a> {
    /// A writer that appends to `output`.
    pub fn new(output: &'a mut Vec<u8>) -> Self {
        Self {
            output,
            cursor: None,
            foreground: Color::Reset,
            background: Color::Reset,
            modifier: Modifier::empty(),
        }
    }

    /// Writes `cell` at `position`.
    pub fn write_cell(&mut self, position: Position, cell: &Cell) -> io::Result<()> {
        if self.cursor != Some(position) {
            self.write_sequence([position.y + 1, position.x + 1], b'H');
        }
        self.cursor = Some(Position { x: position.x + 1, ..position });
        if cell.modifier != self.modifier {
            self.set_modifier(cell.modifier)?;
        }
        let symbol = cell.symbol();
        let shows_foreground = symbol != " " || !Modifier::BOLD.contains(cell.modifier);
        if shows_foreground && cell.fg != self.foreground {
            self.foreground = cell.fg;
            self.write_color(38, cell.fg, Colored::ForegroundColor)?;
        }
        if cell.bg != self.background {
            self.background = cell.bg;
            self.write_color(48, cell.bg, Colored::BackgroundColor)?;
        }
        self.output.extend_from_slice(symbol.as_bytes());
        Ok(())
    }

    /// Restores the default style, if any cell was written.
    pub fn finish(mut self) -> io::Result<()> {
        if self.cursor.is_some() { self.reset_style() } else { Ok(()) }
    }

    fn set_modifier(&mut self, modifier: Modifier) -> io::Result<()> {
        if !modifier.contains(self.modifier) {
            self.reset_style()?;
        }
        self.modifier = modifier;
        let mut attributes = ATTRIBUTES.into_iter().filter(|(flag, _)| modifier.contains(*flag));
        attributes.try_for_each(|(_, attribute)| queue!(self.output, SetAttribute(attribute)))
    }

    fn reset_style(&mut self) -> io::Result<()> {
        (self.foreground, self.background) = (Color::Reset, Color::Reset);
        queue!(self.output, SetAttribute(Attribute::Reset))
    }

    /// `code` and `to_colored` both select the foreground or the background.
    fn write_color(
        &mut self,
        code: u16,
        color: Color,
        to_colored: fn(crossterm::style::Color) -> Colored,
    ) -> io::Result<()> {
        match color {
            Color::Rgb(red, green, blue) => {
                self.write_sequence([code, 2, red.into(), green.into(), blue.into()], b'm')
            }
            Color::Indexed(index) => self.write_sequence([code, 5, index.into()], b'm'),
            _ => write!(self.output, "\x1b[{}m", to_colored(color.into_crossterm()))?,
        }
        Ok(())
    }

    /// Writes a control sequence without `std::fmt`, which took a tenth of a frame's time.
    fn write_sequence<const N: usize>(&mut self, parameters: [u16; N], final_byte: u8) {
        self.output.push(0x1b);
        for (index, parameter) in parameters.into_iter().enumerate() {
            self.output.push(if index == 0 { b'[' } else { b';' });
            self.output.extend(parameter.format_into(&mut NumBuffer::new()).bytes());
        }
        self.output.push(final_byte);
    }
}
