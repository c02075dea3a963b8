//! Renders lines and boxes into a buffer that persists between frames, and skips unchanged ones.
//!
//! The nth item of a frame is compared with the nth of the previous frame. That is valid only while
//! the items keep their areas, so the screen checks [`TextCache::list_areas`] after each frame.

use std::hash::{BuildHasher, Hash};

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{Block, Widget};
use rustc_hash::FxBuildHasher;

use super::palette::Palette;

/// The items of text that one component has left in the buffer. They must not overlap.
#[derive(Debug, Default)]
pub struct TextCache {
    previous_items: Vec<Item>,
    items: Vec<Item>,
    blank_cell: Cell,
    damage: Vec<Rect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Item {
    area: Rect,
    /// `None` for an item that is rendered in every frame.
    content_hash: Option<u64>,
}

impl TextCache {
    /// Prepares for a frame. Unless `is_buffer_retained`, every item will be rendered.
    pub fn start_frame(&mut self, is_buffer_retained: bool, palette: Palette) {
        self.previous_items = std::mem::take(&mut self.items);
        if !is_buffer_retained {
            self.previous_items.clear();
        }
        self.blank_cell = palette.create_blank_cell();
    }

    /// Renders one of `lines` in each row of `area`. Any other rows are blank.
    pub fn render_lines(&mut self, lines: &[Line<'_>], area: Rect, buffer: &mut Buffer) {
        for (index, row) in area.rows().enumerate() {
            let line = lines.get(index);
            if self.clear_if_changed(line, row, buffer) {
                line.render(row, buffer);
            }
        }
    }

    /// Renders the border and the titles of `block`, and leaves its inner area unchanged.
    pub fn render_block(&mut self, block: &Block<'_>, area: Rect, buffer: &mut Buffer) {
        if self.record_item(block, area) {
            for side in subtract_area(area, block.inner(area)) {
                self.erase_area(side, buffer);
            }
            block.render(area, buffer);
        }
    }

    /// Clears `area` unless it already shows `content`. Returns whether the caller must render it.
    pub fn clear_if_changed(
        &mut self,
        content: impl Hash,
        area: Rect,
        buffer: &mut Buffer,
    ) -> bool {
        let has_changed = self.record_item(content, area);
        if has_changed {
            self.erase_area(area, buffer);
        }
        has_changed
    }

    /// Clears `area` for a widget that the caller renders in every frame.
    pub fn clear_area(&mut self, area: Rect, buffer: &mut Buffer) {
        self.items.push(Item { area, content_hash: None });
        self.erase_area(area, buffer);
    }

    /// Lists the area of each item of this frame.
    pub fn list_areas(&self) -> impl Iterator<Item = Rect> {
        self.items.iter().map(|item| item.area)
    }

    /// Takes the areas that this frame wrote.
    pub fn take_damage(&mut self) -> Vec<Rect> {
        std::mem::take(&mut self.damage)
    }

    /// Adds an item to this frame, and returns whether it differs from the previous frame's.
    fn record_item(&mut self, content: impl Hash, area: Rect) -> bool {
        let item = Item { area, content_hash: Some(FxBuildHasher.hash_one(content)) };
        let has_changed = self.previous_items.get(self.items.len()) != Some(&item);
        self.items.push(item);
        has_changed
    }

    fn erase_area(&mut self, area: Rect, buffer: &mut Buffer) {
        let area = area.intersection(buffer.area);
        if area.is_empty() {
            return;
        }
        for row in area.rows() {
            let start = buffer.index_of(row.x, row.y);
            buffer.content[start..][..row.width.into()].fill(self.blank_cell.clone());
        }
        self.damage.push(area);
    }
}

/// Returns the parts of `area` that are above, left of, right of and below `hole`, which is in it.
fn subtract_area(area: Rect, hole: Rect) -> [Rect; 4] {
    [
        Rect { height: hole.y - area.y, ..area },
        Rect { x: area.x, width: hole.x - area.x, ..hole },
        Rect { x: hole.right(), width: area.right() - hole.right(), ..hole },
        Rect { y: hole.bottom(), height: area.bottom() - hole.bottom(), ..area },
    ]
}
