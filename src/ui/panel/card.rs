//! Stacks titled cards down the panel until it is full.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Block, Borders};

use crate::ui::lines::{format_title, truncate_lines};
use crate::ui::palette::Palette;
use crate::ui::text_cache::TextCache;

/// In a shorter panel, cards have a rule above them instead of a box.
const MIN_BOXED_HEIGHT: u16 = 16;

/// A title and some lines.
pub struct Card {
    title: String,
    lines: Vec<Line<'static>>,
}

impl Card {
    /// A card whose `lines` are already wrapped.
    pub fn new(title: impl Into<String>, lines: Vec<Line<'static>>) -> Self {
        Self { title: title.into(), lines }
    }
}

/// The space below the cards rendered so far.
pub struct CardStack {
    free_area: Rect,
    has_boxes: bool,
    /// Whether no card has been rendered. The first one needs no rule above it.
    is_empty: bool,
    palette: Palette,
}

impl CardStack {
    /// An empty stack that can fill `area`.
    pub fn new(area: Rect, palette: Palette) -> Self {
        Self {
            free_area: area,
            has_boxes: area.height >= MIN_BOXED_HEIGHT,
            is_empty: true,
            palette,
        }
    }

    /// The largest area that the next card's text can have.
    pub fn text_area(&self) -> Rect {
        self.create_block().inner(self.free_area)
    }

    /// The rows that a card needs besides its text.
    pub fn frame_height(&self) -> u16 {
        if self.has_boxes { 2 } else { 1 }
    }

    /// Gives the right half of the free area to a new stack.
    pub fn split_off_right(&mut self) -> Self {
        let columns = Layout::horizontal([Fill(1), Length(self.free_area.width / 2)]).spacing(1);
        let [left, right] = self.free_area.layout(&columns);
        self.free_area = left;
        Self { free_area: right, ..*self }
    }

    /// Renders as much of `card` as fits.
    pub fn render_card(&mut self, card: Card, buffer: &mut Buffer, text_cache: &mut TextCache) {
        let lines = truncate_lines(card.lines, self.text_area().as_size());
        let text_area = self.render_frame(&card.title, lines.len() as u16, buffer, text_cache);
        text_cache.render_lines(&lines, text_area, buffer);
    }

    /// Renders a card of `height` blank rows, and returns their area for the caller's own widget.
    pub fn render_blank_card(
        &mut self,
        title: &str,
        height: u16,
        buffer: &mut Buffer,
        text_cache: &mut TextCache,
    ) -> Rect {
        let area = self.render_frame(title, height, buffer, text_cache);
        text_cache.clear_area(area, buffer);
        area
    }

    /// Renders a frame for `text_height` rows, unless that is 0, and returns the area inside it.
    fn render_frame(
        &mut self,
        title: &str,
        text_height: u16,
        buffer: &mut Buffer,
        text_cache: &mut TextCache,
    ) -> Rect {
        let max_text_area = self.text_area();
        if text_height > 0 {
            let mut block = self.create_block();
            if self.has_boxes || !self.is_empty {
                block = block.title(format_title(title, self.free_area.width, self.palette));
            }
            let height = self.free_area.height - max_text_area.height + text_height;
            text_cache.render_block(&block, Rect { height, ..self.free_area }, buffer);
            self.free_area.y += height;
            self.free_area.height -= height;
            self.is_empty = false;
        }
        Rect { height: text_height, ..max_text_area }
    }

    fn create_block(&self) -> Block<'static> {
        match (self.has_boxes, self.is_empty) {
            (true, _) => self.palette.create_box(),
            (false, true) => Block::new(),
            (false, false) => {
                Block::new().borders(Borders::TOP).border_style(self.palette.border())
            }
        }
    }
}
