//! Searches from the open map for a longer chase, until the user stops it.
//!
//! The search state moves to a worker for one batch and then back, so dropping it stops the search.

use crate::app::context::{Pending, UpdateContext};
use crate::app::document::{Document, UndoGroup};
use crate::chase::generate::{Search, seeded};
use crate::tasks::Response;
use crate::tasks::compute::AdvanceSearch;

/// A search in progress. All the maps that it finds form one undo group.
#[derive(Debug)]
pub struct LongChaseSearch {
    undo_group: UndoGroup,
    /// `None` while a worker has the search.
    idle_search: Option<Box<Search>>,
    pending_batch: Pending<AdvanceSearch>,
    has_improved: bool,
}

impl LongChaseSearch {
    /// Returns `None` if the map is too large to search.
    pub fn new(document: &Document, seed: u64) -> Option<Self> {
        let search = Search::from_map(document.map(), seeded(seed, 0))?;
        Some(Self {
            undo_group: document.create_undo_group(),
            idle_search: Some(Box::new(search)),
            pending_batch: Pending::default(),
            has_improved: false,
        })
    }

    /// Whether no batch is running.
    pub fn is_idle(&self) -> bool {
        self.idle_search.is_some()
    }

    /// Whether the search has replaced the map.
    pub fn has_improved(&self) -> bool {
        self.has_improved
    }

    /// Starts the next batch, unless one is running.
    pub fn start_batch(&mut self, context: &mut UpdateContext) {
        if let Some(search) = self.idle_search.take() {
            self.pending_batch.start(AdvanceSearch(search), context);
        }
    }

    /// Takes a finished batch from `response`, and puts its best map in `document`.
    pub fn handle_response(&mut self, response: &mut Response, document: &mut Document) {
        let Some(search) = self.pending_batch.receive(response) else { return };
        if let Some(best) = search.best().filter(|best| best.map != **document.map()) {
            document.replace_map(self.undo_group, best.map.clone());
            self.has_improved = true;
        }
        self.idle_search = Some(search);
    }
}
