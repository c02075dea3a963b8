//! The map editor. Every edit leaves the map valid, or fails with an [`EditError`].

mod active_search;
mod block;
mod cursor;
mod floating_selection;
mod search;
mod target_search;
mod tool;
mod what_if;

use std::sync::Arc;

pub use block::Block;
pub use what_if::WhatIfResults;

use super::command::{Command, EditCommand, Focus, Tool, ViewCommand};
use super::context::{Pending, UpdateContext};
use super::document::Document;
use super::status_message::StatusMessage;
use crate::chase::{Cell, Change, ChaseIndex, Map, MapError, Size, Target, Walker};
use crate::render::Projection;
use crate::tasks::Response;
use crate::tasks::compute::GenerateMap;
use active_search::ActiveSearch;
use cursor::EditCursor;
use search::LongChaseSearch;
use target_search::TargetSearch;
use tool::EditError;

/// The editor's cursor, its overlay, and its pending operations.
#[derive(Debug)]
pub struct Editor {
    pub cursor: EditCursor,
    overlay: Overlay,
    pending_map: Pending<GenerateMap>,
    pub(super) search: Option<ActiveSearch>,
    /// The answers that what-if highlights.
    pub(super) target: Option<Target>,
}

/// What the editor draws over the map.
#[derive(Debug)]
pub enum Overlay {
    None,
    Orbits,
    WhatIf(WhatIfResults),
}

impl Editor {
    pub(super) fn new(document: &Document) -> Self {
        Self {
            cursor: EditCursor::new(document.map().starts().farmer),
            overlay: Overlay::Orbits,
            pending_map: Pending::default(),
            search: None,
            target: None,
        }
    }

    pub(super) fn focus(&self) -> Focus {
        if self.search.is_some() { Focus::Searching } else { self.cursor.focus() }
    }

    pub(super) fn overlay(&self) -> &Overlay {
        &self.overlay
    }

    pub(super) fn handle_command(
        &mut self,
        command: EditCommand,
        document: &mut Document,
        projection: Projection,
        context: &mut UpdateContext,
    ) -> Result<(), EditError> {
        let previous_tool = self.cursor.tool();
        self.cursor.end_stroke();
        match command {
            EditCommand::ToggleObstacle => {
                self.apply_tool(Tool::for_toggle(document.map(), self.cursor.cell), document)?;
            }
            EditCommand::ApplyTool(tool) => self.apply_tool(tool, document)?,
            EditCommand::ToggleStroke(tool) if previous_tool == Some(tool) => {}
            EditCommand::ToggleStroke(tool) => self.cursor.start_stroke(tool, document)?,
            EditCommand::Undo if !document.undo() => context.show_info("Nothing to undo"),
            EditCommand::Redo if !document.redo() => context.show_info("Nothing to redo"),
            EditCommand::Undo | EditCommand::Redo => {}
            EditCommand::CycleWhatIf => self.cycle_what_if(projection, context),
            EditCommand::GoToBestCell => {
                if self.what_if_mut().is_none() {
                    self.cycle_what_if(projection, context);
                }
                if let Some(results) = self.what_if_mut() {
                    results.request_best_cell();
                }
            }
            EditCommand::ClearObstacles => {
                document.edit_map(document.create_undo_group(), Map::clear);
                context.show_message(StatusMessage::with_undo_hint("Cleared all obstacles"));
            }
        }
        Ok(())
    }

    /// Handles a mouse press on `cell`: it drags a selection, starts one, moves a walker or paints.
    pub(super) fn handle_press(
        &mut self,
        cell: Cell,
        is_selecting: bool,
        document: &mut Document,
        projection: Projection,
        context: &mut UpdateContext,
    ) -> Result<(), EditError> {
        let focus = self.cursor.focus();
        let selection = self.cursor.selected_area().filter(|area| area.first != area.last);
        let is_in_selection = selection.is_some_and(|area| area.contains(cell));
        if focus == Focus::Placing || (is_in_selection && !is_selecting) {
            self.cursor.float_selection(cell, document);
            self.cursor.move_to(cell, document)
        } else if is_selecting || focus == Focus::Selecting {
            self.cursor.cell = cell;
            self.cursor.start_selection();
            Ok(())
        } else {
            self.start_mouse_stroke(cell, document, projection, context)
        }
    }

    pub(super) fn handle_response(
        &mut self,
        response: &mut Response,
        document: &mut Document,
        context: &mut UpdateContext,
    ) {
        if let Some(map) = self.pending_map.receive(response) {
            self.cursor.end_operation();
            document.replace_map(document.create_undo_group(), map);
            context
                .show_message(StatusMessage::with_undo_hint("Replaced the map with a random one"));
        }
        if let Some(results) = self.what_if_mut() {
            results.handle_response(response);
        }
        if let Some(search) = &mut self.search {
            search.handle_response(response, document);
        }
        if let Some(search) = self.search.take_if(|search| search.is_finished()) {
            search.finish(document, context);
        }
    }

    /// Discards what was computed or requested for the previous map.
    pub(super) fn handle_map_change(&mut self, new_size: Size) {
        self.cursor.clamp_to(new_size);
        self.pending_map.cancel();
        if let Some(results) = self.what_if_mut() {
            *results = WhatIfResults::new(results.change());
        }
    }

    pub(super) fn resize_map(
        &mut self,
        size: Size,
        document: &mut Document,
        context: &mut UpdateContext,
    ) -> Result<(), MapError> {
        self.cursor.end_operation();
        document.edit_map(document.create_undo_group(), |map| map.resize(size))?;
        context.show_message(StatusMessage::with_undo_hint(format!("Resized the map to {size}")));
        Ok(())
    }

    pub(super) fn start_generating(&mut self, size: Size, seed: u64, context: &mut UpdateContext) {
        self.pending_map.start(GenerateMap { size, seed }, context);
    }

    pub(super) fn start_search(&mut self, document: &Document, seed: u64) -> Result<(), EditError> {
        let search = LongChaseSearch::new(document, seed).ok_or(EditError::TooLargeToSearch)?;
        self.search = Some(ActiveSearch::LongChase(search));
        Ok(())
    }

    /// Sets or clears the answers that what-if highlights, and searches for toggles that give one.
    pub(super) fn set_target(
        &mut self,
        target: Option<Target>,
        document: &Document,
        seed: u64,
        context: &mut UpdateContext,
    ) {
        self.target = target;
        // The toggles that the search finds apply only to this map.
        self.pending_map.cancel();
        self.search = target.map(|it| {
            ActiveSearch::Target(Box::new(TargetSearch::new(document, it, seed, context)))
        });
    }

    /// Whether a search is waiting for its next batch to be started.
    pub(super) fn has_idle_search(&self) -> bool {
        self.search.as_ref().is_some_and(ActiveSearch::is_idle)
    }

    pub(super) fn stop_search(&mut self, document: &mut Document, context: &mut UpdateContext) {
        if let Some(search) = self.search.take() {
            search.finish(document, context);
        }
    }

    /// Ends any stroke, selection or search, and leaves the map as it is.
    pub(super) fn end_operation(&mut self) {
        self.cursor.end_operation();
        self.search = None;
    }

    /// Requests what-if answers for the visible cells, and moves to the best cell on request.
    pub(super) fn synchronize_what_if(
        &mut self,
        index: &Arc<ChaseIndex>,
        projection: Projection,
        context: &mut UpdateContext,
    ) {
        let Overlay::WhatIf(results) = &mut self.overlay else { return };
        results.synchronize(index, projection, self.cursor.cell, context);
        if !results.take_best_cell_request() {
            return;
        }
        if !WhatIfResults::is_available(projection) {
            context.show_message(create_what_if_zoom_error());
        } else if let Some(cell) = results.find_best_cell(index.chase().meeting()) {
            self.cursor.cell = cell;
        } else {
            let message = StatusMessage::info("No one change here gives a later meeting");
            context.show_message(message.with_hint(Command::StartSearch, "searches further"));
        }
    }

    pub(super) fn toggle_orbits(&mut self) {
        self.overlay = match self.overlay {
            Overlay::Orbits => Overlay::None,
            _ => Overlay::Orbits,
        };
    }

    pub(super) fn stop_what_if(&mut self) {
        if matches!(self.overlay, Overlay::WhatIf(_)) {
            self.overlay = Overlay::Orbits;
        }
    }

    fn what_if_mut(&mut self) -> Option<&mut WhatIfResults> {
        match &mut self.overlay {
            Overlay::WhatIf(results) => Some(results),
            _ => None,
        }
    }

    fn apply_tool(&self, tool: Tool, document: &mut Document) -> Result<(), EditError> {
        let cell = self.cursor.cell;
        document.edit_map(document.create_undo_group(), |map| tool.apply(map, cell, cell))
    }

    fn cycle_what_if(&mut self, projection: Projection, context: &mut UpdateContext) {
        let change = match self.what_if_mut().map(|results| results.change()) {
            None if !WhatIfResults::is_available(projection) => {
                return context.show_message(create_what_if_zoom_error());
            }
            None => Change::Toggle,
            Some(Change::Toggle) => Change::Start(Walker::Farmer),
            Some(Change::Start(Walker::Farmer)) => Change::Start(Walker::Cows),
            Some(Change::Start(Walker::Cows)) => return self.stop_what_if(),
        };
        self.overlay = Overlay::WhatIf(WhatIfResults::new(change));
    }

    /// Starts moving the walker at `cell`, or else starts painting.
    fn start_mouse_stroke(
        &mut self,
        cell: Cell,
        document: &mut Document,
        projection: Projection,
        context: &mut UpdateContext,
    ) -> Result<(), EditError> {
        let starts = document.map().starts();
        // In a cell no wider than a letter, a walker is larger than its cell, and so is its hit area.
        let is_oversized = projection.get_cell_letter_count() <= 1.0;
        let hit_margin = if is_oversized { projection.mode.letter_width() } else { 0.0 };
        let is_hit = |&walker: &Walker| {
            let offset =
                projection.get_cell_rect(starts[walker]).min - projection.get_cell_rect(cell).min;
            offset.abs().max_elem() <= hit_margin
        };
        let hit_walkers = Walker::BOTH.into_iter().filter(is_hit);
        if let Some(walker) = hit_walkers.min_by_key(|&walker| starts[walker].distance(cell)) {
            self.cursor.cell = starts[walker];
            return self.cursor.start_stroke(Tool::MoveWalker(walker), document);
        }
        self.cursor.cell = cell;
        if projection.zoom.is_overview() {
            let message =
                StatusMessage::info(format!("Cursor at {cell}. Cells are too small to paint"));
            context.show_message(add_zoom_hint(message));
            return Ok(());
        }
        self.cursor.start_stroke(Tool::for_toggle(document.map(), cell), document)
    }
}

fn create_what_if_zoom_error() -> StatusMessage {
    add_zoom_hint(StatusMessage::error("Cells are too small for what-if"))
}

fn add_zoom_hint(message: StatusMessage) -> StatusMessage {
    message.with_hint(Command::View(ViewCommand::ZoomIn), "zooms in")
}
