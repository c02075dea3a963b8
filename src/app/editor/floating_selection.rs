//! A block that moves with the cursor until it is committed.
//!
//! The document always contains the block at its current position, so the answer stays current.
//! Each move redraws it on the original map, so it leaves no trace.

use std::sync::Arc;

use super::block::Block;
use super::tool::EditError;
use crate::app::command::Transform;
use crate::app::document::{Document, UndoGroup};
use crate::chase::{Area, Cell, Map};

/// A block that has been cut out or pasted, and not committed yet.
#[derive(Debug)]
pub struct FloatingSelection {
    block: Block,
    undo_group: UndoGroup,
    original_map: Arc<Map>,
    /// The area that the block was cut from, which is left free.
    source_area: Option<Area>,
    area: Area,
    /// The block's own cell that is under the cursor.
    anchor: Cell,
}

impl FloatingSelection {
    /// Pastes `block` with its top left at `top_left`, or as near as it fits.
    pub fn from_paste(
        block: Block,
        top_left: Cell,
        document: &mut Document,
    ) -> Result<Self, EditError> {
        let mut selection = Self::new(block, None, Area::between(top_left, top_left), document);
        selection.area = selection.draw_block(&selection.block, top_left, document)?;
        Ok(selection)
    }

    /// Cuts out `area`, including any walker in it.
    pub fn from_area(area: Area, document: &Document) -> Self {
        Self::new(Block::from_area(document.map(), area), Some(area), area, document)
    }

    fn new(block: Block, source_area: Option<Area>, area: Area, document: &Document) -> Self {
        Self {
            block,
            undo_group: document.create_undo_group(),
            original_map: Arc::clone(document.map()),
            source_area,
            area,
            anchor: Cell::default(),
        }
    }

    /// The area that the block covers.
    pub fn area(&self) -> Area {
        self.area
    }

    /// Anchors the block at its cell nearest to `cell`, and returns that cell of the map.
    pub fn set_anchor(&mut self, cell: Cell) -> Cell {
        let nearest = self.area.nearest(cell);
        let top_left = self.area.first;
        self.anchor = Cell::new(nearest.row - top_left.row, nearest.col - top_left.col);
        nearest
    }

    /// Moves the block so that its anchor is at `cursor`.
    pub fn move_to(&mut self, cursor: Cell, document: &mut Document) -> Result<(), EditError> {
        let top_left = Cell::new(
            cursor.row.saturating_sub(self.anchor.row),
            cursor.col.saturating_sub(self.anchor.col),
        );
        self.area = self.draw_block(&self.block, top_left, document)?;
        Ok(())
    }

    /// Applies `transform` to the block, keeping its top left cell.
    pub fn apply_transform(
        &mut self,
        transform: Transform,
        document: &mut Document,
    ) -> Result<(), EditError> {
        let block = self.block.to_transformed(transform);
        self.area = self.draw_block(&block, self.area.first, document)?;
        self.block = block;
        Ok(())
    }

    /// Restores the original map.
    pub fn cancel(&self, document: &mut Document) {
        document.replace_map(self.undo_group, Map::clone(&self.original_map));
    }

    /// Sets `document` to the original map with `block` at `top_left`, and returns the covered area.
    fn draw_block(
        &self,
        block: &Block,
        top_left: Cell,
        document: &mut Document,
    ) -> Result<Area, EditError> {
        let mut obstacles = self.original_map.obstacles().clone();
        if let Some(source_area) = self.source_area {
            obstacles.erase(source_area);
        }
        let (map, area) = block.draw_onto(obstacles, self.original_map.starts(), top_left)?;
        document.replace_map(self.undo_group, map);
        Ok(area)
    }
}
