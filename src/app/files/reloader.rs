//! Reloads the open map when its file changes, but never replaces unsaved edits unasked.

use crate::app::command::{Command, FileCommand};
use crate::app::context::{Pending, UpdateContext};
use crate::app::document::{Document, Revision};
use crate::app::status_message::StatusMessage;
use crate::store::LoadedMap;
use crate::tasks::Response;
use crate::tasks::load::{FileState, ReloadFile};

/// The pending read of the open file, and the error from the last one.
#[derive(Debug, Default)]
pub struct Reloader {
    /// The state is the revision, if any, that the user has agreed to discard.
    pending_read: Pending<ReloadFile, Option<Revision>>,
    pub(super) error: Option<StatusMessage>,
}

impl Reloader {
    /// Reads the file again, to see whether it has changed.
    pub fn check_file(&mut self, document: &Document, context: &mut UpdateContext) {
        let discardable_revision = self.pending_read.cancel().flatten();
        self.start_read(discardable_revision, document, context);
    }

    /// Restarts a pending read, because it compares against a version that is no longer open.
    pub fn restart_read(&mut self, document: &Document, context: &mut UpdateContext) {
        if self.is_reading() {
            self.check_file(document, context);
        }
    }

    pub(super) fn is_reading(&self) -> bool {
        self.pending_read.is_pending()
    }

    /// Reads the file again, and discards the document's current edits.
    pub(super) fn force_reload(&mut self, document: &Document, context: &mut UpdateContext) {
        self.start_read(Some(document.revision()), document, context);
    }

    /// Clears the state that applies only to `old_map`.
    pub(super) fn handle_map_replacement(&mut self, old_map: &LoadedMap, new_map: &LoadedMap) {
        if old_map.to_file_version() != new_map.to_file_version() {
            self.error = None;
        }
        if let Some(discardable_revision) = self.pending_read.state_mut() {
            *discardable_revision = None;
        }
    }

    pub(super) fn handle_response(
        &mut self,
        response: &mut Response,
        document: &mut Document,
        context: &mut UpdateContext,
    ) {
        let Some((state, discardable_revision)) = self.pending_read.receive_with_state(response)
        else {
            return;
        };
        let is_forced = discardable_revision == Some(document.revision());
        self.error = None;
        match state {
            FileState::Unchanged if !is_forced => return,
            // A new map has never had a file, so a missing one is no error.
            FileState::Missing(_) if document.saved().fingerprint().is_none() && !is_forced => {
                return;
            }
            FileState::Missing(error) | FileState::Invalid(error) => {
                self.error = Some(StatusMessage::from(&error));
                return;
            }
            FileState::Changed(_) if document.is_edited() && !is_forced => {
                let error = StatusMessage::error("It changed on disk while you were editing");
                self.error = Some(error.with_hint(Command::File(FileCommand::Reload), "loads it"));
                return;
            }
            FileState::Unchanged => document.revert(),
            FileState::Changed(reloaded) => document.reload(&reloaded),
        }
        let doubt = StatusMessage::from_doubt(document.saved());
        context.show_message(doubt.unwrap_or_else(|| StatusMessage::info("Reloaded")));
    }

    fn start_read(
        &mut self,
        discardable_revision: Option<Revision>,
        document: &Document,
        context: &mut UpdateContext,
    ) {
        if let Some(version) = document.saved().to_file_version() {
            self.pending_read.start_with_state(ReloadFile(version), discardable_revision, context);
        }
    }
}
