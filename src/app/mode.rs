//! The mode, which determines what keys and the mouse do to the board.

use super::command::Focus;
use super::context::UpdateContext;
use super::document::Document;
use super::editor::Editor;
use crate::chase::Cell;

/// A mode, with the state that only that mode has.
#[derive(Debug)]
pub enum Mode {
    Watch,
    Inspect { cursor: Cell },
    Edit(Box<Editor>),
}

impl Mode {
    /// The focus while no dialog is open.
    pub fn focus(&self) -> Focus {
        match self {
            Self::Watch => Focus::Watching,
            Self::Inspect { .. } => Focus::Inspecting,
            Self::Edit(editor) => editor.focus(),
        }
    }

    /// Whether the editor is open.
    pub fn is_editing(&self) -> bool {
        matches!(self, Self::Edit(_))
    }

    /// The editor, if it is open.
    pub fn editor(&self) -> Option<&Editor> {
        match self {
            Self::Edit(editor) => Some(editor),
            _ => None,
        }
    }

    pub(super) fn editor_mut(&mut self) -> Option<&mut Editor> {
        match self {
            Self::Edit(editor) => Some(editor),
            _ => None,
        }
    }

    /// The cursor's cell, in the modes that have a cursor.
    pub fn cursor(&self) -> Option<Cell> {
        match self {
            Self::Watch => None,
            Self::Inspect { cursor } => Some(*cursor),
            Self::Edit(editor) => Some(editor.cursor.cell),
        }
    }

    /// Sets the cursor's cell without editing the map.
    pub(super) fn set_cursor(&mut self, cell: Cell) {
        match self {
            Self::Watch => {}
            Self::Inspect { cursor } => *cursor = cell,
            Self::Edit(editor) => editor.cursor.cell = cell,
        }
    }

    /// Moves the cursor to `cell`, and continues the editor's stroke or selection.
    pub(super) fn move_cursor(
        &mut self,
        cell: Cell,
        document: &mut Document,
        context: &mut UpdateContext,
    ) {
        match self {
            Self::Edit(editor) => context.show_if_error(editor.cursor.move_to(cell, document)),
            _ => self.set_cursor(cell),
        }
    }

    /// Ends the editor's stroke, if there is one.
    pub(super) fn end_stroke(&mut self) {
        if let Self::Edit(editor) = self {
            editor.cursor.end_stroke();
        }
    }

    /// Ends the editor's stroke, selection or search, if there is one.
    pub(super) fn end_operation(&mut self) {
        if let Self::Edit(editor) = self {
            editor.end_operation();
        }
    }
}
