//! Searches for the fewest toggles that reach a target, until it has a proof or the user stops it.
//!
//! The search state moves to a worker for one batch and then back, so dropping it stops the search.

use crate::app::context::{Pending, UpdateContext};
use crate::app::document::Document;
use crate::app::status_message::StatusMessage;
use crate::chase::generate::seeded;
use crate::chase::{Cell, EditSearch, Target};
use crate::tasks::Response;
use crate::tasks::compute::AdvanceEditSearch;
use crate::text::{format_count, format_target};

/// A search in progress, and what it had found after its last batch.
#[derive(Debug)]
pub struct TargetSearch {
    target: Target,
    /// `None` while a worker has the search.
    idle_search: Option<Box<EditSearch>>,
    pending_batch: Pending<AdvanceEditSearch>,
    best_toggles: Option<Vec<Cell>>,
    min_toggle_count: usize,
    step_count: u64,
    is_finished: bool,
}

impl TargetSearch {
    /// Starts the first batch.
    pub fn new(
        document: &Document,
        target: Target,
        seed: u64,
        context: &mut UpdateContext,
    ) -> Self {
        let mut search = Self {
            target,
            idle_search: Some(Box::new(EditSearch::new(document.map(), target, seeded(seed, 0)))),
            pending_batch: Pending::default(),
            best_toggles: None,
            min_toggle_count: 0,
            step_count: 0,
            is_finished: false,
        };
        search.start_batch(context);
        search
    }

    /// Whether no batch is running.
    pub fn is_idle(&self) -> bool {
        self.idle_search.is_some()
    }

    /// Whether the result is proved.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// Starts the next batch, unless one is running.
    pub fn start_batch(&mut self, context: &mut UpdateContext) {
        if let Some(search) = self.idle_search.take() {
            self.pending_batch.start(AdvanceEditSearch(search), context);
        }
    }

    /// Takes a finished batch from `response`.
    pub fn handle_response(&mut self, response: &mut Response) {
        let Some(search) = self.pending_batch.receive(response) else { return };
        self.best_toggles = search.best_toggles().map(<[_]>::to_vec);
        self.min_toggle_count = search.min_toggle_count();
        self.step_count = search.step_count();
        self.is_finished = search.is_finished();
        self.idle_search = Some(search);
    }

    /// Formats the bounds so far.
    pub fn format_progress(&self) -> String {
        let best = self.best_toggles.as_ref().map_or_else(
            || "none found yet".to_owned(),
            |toggles| format!("best so far {}", toggles.len()),
        );
        let min_count = format_count(self.min_toggle_count as u64, "toggle");
        format!("Needs at least {min_count}; {best}; {}", format_count(self.step_count, "step"))
    }

    /// Applies the best toggles, if there are any, as one undo step, and reports the result.
    pub fn finish(self, document: &mut Document, context: &mut UpdateContext) {
        let target = format_target(self.target);
        let message = match (self.best_toggles, self.is_finished) {
            (None, true) => StatusMessage::error(format!("No toggles can give {target}")),
            (None, false) => {
                StatusMessage::info(format!("Stopped before reaching {target}; nothing changed"))
            }
            (Some(toggles), _) if toggles.is_empty() => {
                StatusMessage::info(format!("The map already gives {target}"))
            }
            (Some(toggles), is_proved) => {
                document.edit_map(document.create_undo_group(), |map| {
                    for &cell in &toggles {
                        map.toggle(cell).expect("the search ends when its map changes");
                    }
                });
                let count = format_count(toggles.len() as u64, "toggle");
                let proof = if is_proved { "the fewest" } else { "but fewer might be enough" };
                StatusMessage::with_undo_hint(format!("Reached {target} with {count}, {proof}"))
            }
        };
        context.show_message(message);
    }
}
