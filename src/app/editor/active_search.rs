//! Either of the editor's searches, which share the keys and the way that they run in batches.

use super::search::LongChaseSearch;
use super::target_search::TargetSearch;
use crate::app::context::UpdateContext;
use crate::app::document::Document;
use crate::app::status_message::StatusMessage;
use crate::tasks::Response;

/// The search in progress.
#[derive(Debug)]
pub enum ActiveSearch {
    LongChase(LongChaseSearch),
    Target(Box<TargetSearch>),
}

impl ActiveSearch {
    /// Whether no batch is running.
    pub fn is_idle(&self) -> bool {
        match self {
            Self::LongChase(search) => search.is_idle(),
            Self::Target(search) => search.is_idle(),
        }
    }

    /// Whether the search has nothing more to try.
    pub fn is_finished(&self) -> bool {
        matches!(self, Self::Target(search) if search.is_finished())
    }

    /// Formats the progress, unless the board shows it.
    pub fn format_progress(&self) -> Option<String> {
        match self {
            Self::LongChase(_) => None,
            Self::Target(search) => Some(search.format_progress()),
        }
    }

    /// Starts the next batch, unless one is running.
    pub fn start_batch(&mut self, context: &mut UpdateContext) {
        match self {
            Self::LongChase(search) => search.start_batch(context),
            Self::Target(search) => search.start_batch(context),
        }
    }

    /// Takes a finished batch from `response`.
    pub fn handle_response(&mut self, response: &mut Response, document: &mut Document) {
        match self {
            Self::LongChase(search) => search.handle_response(response, document),
            Self::Target(search) => search.handle_response(response),
        }
    }

    /// Ends the search, keeps its best result, and reports that.
    pub fn finish(self, document: &mut Document, context: &mut UpdateContext) {
        match self {
            Self::LongChase(search) if search.has_improved() => {
                let text = "Replaced the map with the longest chase found";
                context.show_message(StatusMessage::with_undo_hint(text));
            }
            Self::LongChase(_) => context.show_info("The search found no longer chase"),
            Self::Target(search) => search.finish(document, context),
        }
    }
}
