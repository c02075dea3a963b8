//! The editor's cursor, and the stroke or selection that moves with it.

use super::block::{Block, create_map_with_free_starts};
use super::floating_selection::FloatingSelection;
use super::tool::EditError;
use crate::app::command::{Focus, SelectionCommand, Tool, Transform};
use crate::app::context::UpdateContext;
use crate::app::document::{Document, UndoGroup};
use crate::app::status_message::StatusMessage;
use crate::chase::{Area, Cell, Grid, Size};

/// The editor's cursor.
#[derive(Debug)]
pub struct EditCursor {
    pub(in crate::app) cell: Cell,
    operation: Operation,
}

/// What moving the cursor does. All the edits of one operation form one undo group.
#[derive(Debug)]
enum Operation {
    None,
    /// The tool is applied to each cell that the cursor crosses.
    Stroke(Tool, UndoGroup),
    /// The selection is the rectangle between `anchor` and the cursor.
    Select {
        anchor: Cell,
    },
    Float(FloatingSelection),
}

impl EditCursor {
    pub(super) fn new(cell: Cell) -> Self {
        Self { cell, operation: Operation::None }
    }

    pub(super) fn focus(&self) -> Focus {
        match self.operation {
            Operation::None | Operation::Stroke(..) => Focus::Editing,
            Operation::Select { .. } => Focus::Selecting,
            Operation::Float(_) => Focus::Placing,
        }
    }

    /// The tool of the stroke in progress.
    pub fn tool(&self) -> Option<Tool> {
        match self.operation {
            Operation::Stroke(tool, _) => Some(tool),
            _ => None,
        }
    }

    /// The area of the selection, floating or not.
    pub fn selected_area(&self) -> Option<Area> {
        match &self.operation {
            Operation::Float(selection) => Some(selection.area()),
            _ => self.rectangle(),
        }
    }

    /// Whether a stroke or a selection is in progress.
    pub fn has_operation(&self) -> bool {
        !matches!(self.operation, Operation::None)
    }

    /// Moves the cursor to `cell`, and continues its operation.
    pub fn move_to(&mut self, cell: Cell, document: &mut Document) -> Result<(), EditError> {
        let previous_cell = std::mem::replace(&mut self.cell, cell);
        match &mut self.operation {
            Operation::Stroke(tool, group) => {
                document.edit_map(*group, |map| tool.apply(map, previous_cell, cell))
            }
            Operation::Float(selection) => selection.move_to(cell, document),
            Operation::None | Operation::Select { .. } => Ok(()),
        }
    }

    /// Moves the cursor and the selection inside a map that has shrunk to `map_size`.
    pub(super) fn clamp_to(&mut self, map_size: Size) {
        self.cell = map_size.area().nearest(self.cell);
        if let Operation::Select { anchor } = &mut self.operation {
            *anchor = map_size.area().nearest(*anchor);
        }
    }

    pub(super) fn start_stroke(
        &mut self,
        tool: Tool,
        document: &mut Document,
    ) -> Result<(), EditError> {
        self.operation = Operation::Stroke(tool, document.create_undo_group());
        self.move_to(self.cell, document)
    }

    /// Ends a stroke, but keeps a selection.
    pub fn end_stroke(&mut self) {
        if self.tool().is_some() {
            self.end_operation();
        }
    }

    /// Ends any stroke or selection, and leaves the map as it is.
    pub(super) fn end_operation(&mut self) {
        self.operation = Operation::None;
    }

    pub(super) fn start_selection(&mut self) {
        self.operation = Operation::Select { anchor: self.cell };
    }

    /// Floats the selection if it is not floating, and anchors it at its cell nearest to `cell`.
    pub(super) fn float_selection(&mut self, cell: Cell, document: &Document) {
        if let Some(area) = self.rectangle() {
            self.operation = Operation::Float(FloatingSelection::from_area(area, document));
        }
        if let Operation::Float(selection) = &mut self.operation {
            self.cell = selection.set_anchor(cell);
        }
    }

    /// Pastes `block` as a floating selection, at the selection or else at the cursor.
    pub fn paste(&mut self, block: Block, document: &mut Document) -> Result<(), EditError> {
        let top_left = self.rectangle().map_or(self.cell, |area| area.first);
        self.end_operation();
        self.operation =
            Operation::Float(FloatingSelection::from_paste(block, top_left, document)?);
        self.float_selection(Cell::default(), document);
        Ok(())
    }

    /// Handles `command`, which may read or write `clipboard`.
    pub fn handle_command(
        &mut self,
        command: SelectionCommand,
        clipboard: &mut Option<Block>,
        document: &mut Document,
        context: &mut UpdateContext,
    ) -> Result<(), EditError> {
        if let Some(area) = self.rectangle()
            && matches!(command, SelectionCommand::Copy | SelectionCommand::Cut)
        {
            *clipboard = Some(Block::from_area(document.map(), area).without_walkers());
        }
        match command {
            SelectionCommand::Start => self.start_selection(),
            SelectionCommand::Paste => {
                self.paste(clipboard.clone().ok_or(EditError::EmptyClipboard)?, document)?;
            }
            SelectionCommand::Transform(transform) => {
                self.apply_transform(transform, document, context)?;
            }
            SelectionCommand::Float => self.float_selection(self.cell, document),
            SelectionCommand::Fill => self.paint_selection(Grid::fill, document)?,
            SelectionCommand::Clear | SelectionCommand::Cut => {
                self.paint_selection(Grid::erase, document)?;
            }
            SelectionCommand::Copy | SelectionCommand::Commit => self.end_operation(),
            SelectionCommand::Cancel => {
                if let Operation::Float(selection) = &self.operation {
                    selection.cancel(document);
                }
                self.end_operation();
            }
        }
        Ok(())
    }

    /// Applies `paint` to the selected cells, and ends the selection.
    fn paint_selection(
        &mut self,
        paint: fn(&mut Grid, Area),
        document: &mut Document,
    ) -> Result<(), EditError> {
        if let Some(area) = self.rectangle() {
            let mut obstacles = document.map().obstacles().clone();
            paint(&mut obstacles, area);
            let map = create_map_with_free_starts(document.map().starts(), obstacles)?;
            document.replace_map(document.create_undo_group(), map);
        }
        self.end_operation();
        Ok(())
    }

    /// Transforms the selection, floating or not, or the whole map if there is none.
    fn apply_transform(
        &mut self,
        transform: Transform,
        document: &mut Document,
        context: &mut UpdateContext,
    ) -> Result<(), EditError> {
        if let Operation::Float(selection) = &mut self.operation {
            selection.apply_transform(transform, document)?;
            self.float_selection(self.cell, document);
        } else if let Some(area) = self.rectangle() {
            let mut selection = FloatingSelection::from_area(area, document);
            selection.apply_transform(transform, document)?;
            self.operation = Operation::Select { anchor: selection.area().first };
            self.cell = selection.area().last;
        } else {
            self.end_operation();
            let block = Block::from_area(document.map(), document.map().size().area());
            let map =
                block.to_transformed(transform).to_map().expect("a whole map has both walkers");
            document.replace_map(document.create_undo_group(), map);
            context.show_message(StatusMessage::with_undo_hint(match transform {
                Transform::Mirror => "Mirrored the whole map, left to right",
                Transform::Flip => "Flipped the whole map, top to bottom",
                Transform::Rotate => "Turned the whole map clockwise",
            }));
        }
        Ok(())
    }

    /// The area of the selection, unless it is floating.
    fn rectangle(&self) -> Option<Area> {
        let Operation::Select { anchor } = self.operation else { return None };
        Some(Area::between(anchor, self.cell))
    }
}
