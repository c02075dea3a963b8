//! Offers each task response to every owner of a `Pending`. Only the requester takes it.

use crate::app::command::{Command, Focus};
use crate::app::context::UpdateContext;
use crate::app::dialog::{Dialog, Intent};
use crate::app::mouse::DragState;
use crate::app::program::UserProgram;
use crate::app::state::App;
use crate::app::status_message::StatusMessage;
use crate::store::{LoadedMap, MapSource};
use crate::tasks::Response;
use crate::tasks::load::OpenResult;

impl App {
    pub(super) fn handle_response(&mut self, response: &mut Response, context: &mut UpdateContext) {
        self.workspace.handle_response(response);
        if let Some(editor) = self.mode.editor_mut() {
            editor.handle_response(response, &mut self.workspace.document, context);
        }
        if let Some(Dialog::Picker(picker)) = &mut self.dialog {
            picker.handle_response(response, context);
        }
        if self.workspace.program.as_mut().is_some_and(|program| program.handle_response(response))
        {
            self.open_failing_map(context);
        }
        if let Some(result) = self.files.receive_opened_map(response) {
            self.handle_opened_map(result, context);
        }
        let old_revision = self.document().revision();
        let had_file_error = self.files.file_error().is_some();
        let transition =
            self.files.handle_response(response, &mut self.workspace.document, context);
        // An earlier message, such as "Reloaded", would contradict a new error.
        if !had_file_error && self.files.file_error().is_some() {
            self.status_message = None;
        }
        // A floating selection or a drag from before a reload must not be applied to the new map.
        if self.document().revision() != old_revision {
            self.mode.end_operation();
            self.drag = DragState::Idle;
        }
        self.apply_transition(transition, context);
    }

    /// Opens the simplest map that the check found a fault on, unless that would interrupt the user.
    fn open_failing_map(&mut self, context: &mut UpdateContext) {
        let Some((map, minute)) = self.program().and_then(UserProgram::get_failing_example) else {
            return;
        };
        if *map == **self.document().map() {
            return self.workspace.player.pause_at(minute, context);
        }
        // A confirmation could receive keys that are meant for something else, so none is opened.
        let is_only_copy = matches!(self.document().saved().source(), MapSource::Memory(_));
        let is_unsaved =
            is_only_copy || self.document().is_edited() || self.files.file_error().is_some();
        let advice = match (self.focus(), is_unsaved) {
            (Focus::Watching | Focus::Inspecting, false) => {
                let map = LoadedMap::from_map(MapSource::FailingMap, map.clone(), None);
                return self.request_open(map, context);
            }
            (Focus::Watching, true) if is_only_copy => "Save this map, or open another",
            (Focus::Watching, true) => "Save or reload this map",
            (_, true) => "Save, and go back to watching",
            (_, false) => "Go back to watching",
        };
        let message = StatusMessage::info(format!("It fails on another map. {advice}"));
        context.show_message(message.with_hint(Command::CheckProgram, "then opens that one"));
    }

    fn handle_opened_map(&mut self, result: OpenResult, context: &mut UpdateContext) {
        let skipped = result.skipped.as_ref().map(StatusMessage::from);
        let skipped =
            skipped.map(|it| StatusMessage { text: format!("Skipped {}", it.text), ..it });
        let error = match result.map {
            Ok(Some(map)) => {
                if let Some(Dialog::Picker(picker)) = self.dialog.take() {
                    picker.directory().clone_into(&mut self.search_paths.directory);
                }
                context.message = skipped;
                return self.request_open(map, context);
            }
            Ok(None) => StatusMessage::error("There is no other map in this directory"),
            Err(error) => StatusMessage::from(&error),
        };
        context.show_message(skipped.unwrap_or(error));
    }

    fn request_open(&mut self, map: LoadedMap, context: &mut UpdateContext) {
        let document = &mut self.workspace.document;
        let transition = self.files.request_intent(Intent::Open(map), document, context);
        self.apply_transition(transition, context);
    }
}
