//! Resolves each [`ColorRole`] to a colour that the terminal has, and defines the text styles.

use ratatui::buffer::Cell;
use ratatui::style::{Color, Style};
use ratatui::widgets::{Block, BorderType, Padding};

use super::capabilities::{Capabilities, ColorDepth};
use crate::render::{ColorRole, Extent, Theme};

/// Text in the surrounding style.
pub const PLAIN: Style = Style::new();
/// Emphasised text.
pub const STRONG: Style = Style::new().bold();

/// A theme, as one terminal can show it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Palette {
    pub theme: Theme,
    pub capabilities: Capabilities,
    /// The size of a character in pixels, if canvases are drawn as images.
    pub image_cell_size: Option<Extent>,
}

impl Palette {
    /// Returns the terminal colour for `role`.
    pub fn get_color(self, role: ColorRole) -> Color {
        match self.capabilities.color_depth {
            ColorDepth::Monochrome => Color::Reset,
            ColorDepth::Indexed => Color::Indexed(role.get_index(self.theme)),
            ColorDepth::TrueColor => role.get_rgb(self.theme).into(),
        }
    }

    /// Whether the terminal shows no colour.
    pub fn is_monochrome(self) -> bool {
        self.capabilities.color_depth == ColorDepth::Monochrome
    }

    /// Creates an empty cell in the page's colours.
    pub fn create_blank_cell(self) -> Cell {
        let mut cell = Cell::EMPTY;
        cell.set_fg(self.get_color(ColorRole::Text)).set_bg(self.get_color(ColorRole::Page));
        cell
    }

    /// Creates the bordered block that every box has.
    pub fn create_box(self) -> Block<'static> {
        Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(self.border())
            .padding(Padding::horizontal(1))
    }

    /// The style of text in the colour of `role`.
    pub fn text(self, role: ColorRole) -> Style {
        Style::new().fg(self.get_color(role))
    }

    /// The style of text on a background of `role`.
    pub fn badge(self, role: ColorRole) -> Style {
        let style = self.text(ColorRole::Inverse).bg(self.get_color(role)).bold();
        if self.is_monochrome() { style.reversed() } else { style }
    }

    /// The style of secondary text.
    pub fn muted(self) -> Style {
        self.text(ColorRole::Muted)
    }

    /// The style of borders and rules.
    pub fn border(self) -> Style {
        self.text(ColorRole::Border)
    }

    /// The style of a meeting or a pass.
    pub fn success(self) -> Style {
        self.text(ColorRole::Good).bold()
    }

    /// The style of an error, a breakpoint or "never".
    pub fn alert(self) -> Style {
        self.text(ColorRole::Alert).bold()
    }

    /// The style of a key's name.
    pub fn key(self) -> Style {
        self.text(ColorRole::FarmerText).bold()
    }
}
