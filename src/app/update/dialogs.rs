//! Opens dialogs, applies their results, and applies the transitions that file operations request.

use crate::app::command::{Command, DialogCommand, FileCommand};
use crate::app::context::UpdateContext;
use crate::app::dialog::{ConfirmDialog, Dialog, Intent, Prompt, PromptValue};
use crate::app::files::Transition;
use crate::app::mode::Mode;
use crate::app::mouse::DragState;
use crate::app::state::App;
use crate::app::status_message::StatusMessage;
use crate::chase::Map;
use crate::store::{LoadedMap, MapSource};
use crate::tasks::load::OpenMap;

impl App {
    pub(super) fn open_dialog(&mut self, dialog: Dialog) {
        self.files.cancel_intent();
        self.dialog = Some(dialog);
    }

    pub(super) fn handle_dialog_command(
        &mut self,
        command: DialogCommand,
        context: &mut UpdateContext,
    ) {
        let Some(dialog) = self.dialog.take() else { return };
        let document = &mut self.workspace.document;
        let transition = match (command, dialog) {
            (DialogCommand::Cancel, _) => return self.files.cancel_intent(),
            (DialogCommand::Accept, Dialog::Prompt(prompt)) => self.accept_prompt(prompt, context),
            (DialogCommand::Accept, Dialog::Confirm(confirm)) => {
                self.files.accept_confirmation(confirm, document, context)
            }
            (DialogCommand::SaveFirst, Dialog::Confirm(ConfirmDialog::Discard(_, intent))) => {
                self.files.save(Some(intent), document, context)
            }
            // The picker stays open until its map has loaded.
            (DialogCommand::Accept, Dialog::Picker(mut picker)) => {
                if let Some(source) = picker.accept_selection(context) {
                    self.files.start_open(OpenMap::Source(source), context);
                }
                Transition::OpenDialog(Dialog::Picker(picker))
            }
            (DialogCommand::CompleteName, Dialog::Picker(mut picker)) => {
                picker.complete_name(context);
                Transition::OpenDialog(Dialog::Picker(picker))
            }
            (_, dialog) => Transition::OpenDialog(dialog),
        };
        self.apply_transition(transition, context);
    }

    pub(super) fn apply_transition(&mut self, transition: Transition, context: &mut UpdateContext) {
        match transition {
            Transition::None => {}
            // A slow save's confirmation must not receive keys that are meant for another dialog.
            Transition::OpenDialog(_) if self.dialog.is_some() => {
                let save = Command::File(FileCommand::Save);
                context
                    .show_message(StatusMessage::error("Not saved").with_hint(save, "tries again"));
            }
            Transition::OpenDialog(dialog) => {
                self.mode.end_stroke();
                self.dialog = Some(dialog);
            }
            Transition::ReplaceMap(map) => {
                context.message = StatusMessage::from_doubt(&map).or(context.message.take());
                self.workspace.replace_map(map, context);
                self.files.reloader.restart_read(&self.workspace.document, context);
                self.dialog = None;
                self.drag = DragState::Idle;
                if self.mode.is_editing() {
                    self.start_editing();
                } else {
                    self.mode = Mode::Watch;
                }
            }
        }
    }

    /// Applies the prompt's value, or reopens the prompt with an error.
    fn accept_prompt(&mut self, prompt: Prompt, context: &mut UpdateContext) -> Transition {
        let seed = self.take_seed();
        let document = &mut self.workspace.document;
        match prompt.parse_value(document.map().size(), &self.search_paths) {
            Err(error) => return Transition::OpenDialog(Dialog::Prompt(prompt.with_error(error))),
            Ok(PromptValue::Minute(minute)) => self.workspace.player.pause_at(minute, context),
            Ok(PromptValue::Offset(direction, distance)) => {
                self.workspace.player.pause_at_offset(direction, distance, context);
            }
            Ok(PromptValue::Cell(cell)) => self.mode.move_cursor(cell, document, context),
            Ok(PromptValue::Resize(size)) => {
                if let Some(editor) = self.mode.editor_mut()
                    && let Err(error) = editor.resize_map(size, document, context)
                {
                    return Transition::OpenDialog(Dialog::Prompt(prompt.with_error(error)));
                }
            }
            Ok(PromptValue::Target(target)) => {
                if let Some(editor) = self.mode.editor_mut() {
                    editor.set_target(target, document, seed, context);
                }
            }
            Ok(PromptValue::NewMap(size)) => {
                let map = LoadedMap::from_map(MapSource::Memory("new map"), Map::empty(size), None);
                return self.files.request_intent(Intent::Open(map), document, context);
            }
            Ok(PromptValue::FileName(path)) => {
                return self.files.save_as(path, prompt, document, context);
            }
        }
        Transition::None
    }
}
