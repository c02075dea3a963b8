//! Opens, reloads, saves and quits, and asks before any of them would lose a map.
//!
//! ```text
//! Intent ──▸ edited? ──no──▸ file exists? ──yes──▸ perform it
//!              │ yes            │ no                  ▴
//!              └─▸ ConfirmDialog::Discard ──▸ yes, or save first
//! ```

mod reloader;

use std::path::PathBuf;
use std::sync::Arc;

use super::command::{Command, Direction, FileCommand, PromptKind};
use super::context::{Effect, Pending, UpdateContext};
use super::dialog::{ConfirmDialog, DataLoss, Dialog, Intent, Prompt};
use super::document::Document;
use super::status_message::StatusMessage;
use crate::store::{Fingerprint, LoadedMap, Overwrite, SaveError};
use crate::tasks::Response;
use crate::tasks::load::{CheckFileExists, OpenMap, OpenResult};
use crate::tasks::save::{SaveMap, SaveReport};
use crate::text::escape_path;
use reloader::Reloader;

/// A change for the app to make, since [`FileController`] owns neither the dialog nor the workspace.
#[derive(Debug)]
#[must_use]
pub enum Transition {
    None,
    OpenDialog(Dialog),
    ReplaceMap(LoadedMap),
}

impl Transition {
    fn open_prompt(kind: PromptKind, next_intent: Option<Intent>) -> Self {
        Self::OpenDialog(Dialog::Prompt(Prompt::new(kind, next_intent)))
    }

    fn confirm_discard(loss: DataLoss, intent: Intent) -> Self {
        Self::OpenDialog(Dialog::Confirm(ConfirmDialog::Discard(loss, intent)))
    }
}

/// The file operations in progress.
#[derive(Debug, Default)]
pub struct FileController {
    pending_open: Pending<OpenMap, OpenMap>,
    /// The state is the intent that waits for the result.
    pending_existence_check: Pending<CheckFileExists, Intent>,
    pending_save: Pending<SaveMap, SaveState>,
    pub(super) reloader: Reloader,
    save_notes: Vec<String>,
}

/// What is needed to handle the result of a save.
#[derive(Debug)]
struct SaveState {
    task: SaveMap,
    /// The intent to perform if the save succeeds.
    next_intent: Option<Intent>,
    /// The prompt in which the path was typed, which reopens if the save fails.
    prompt: Option<Prompt>,
}

impl FileController {
    /// The distinct notes of all saves so far. They are printed on exit, in case they were missed.
    pub fn save_notes(&self) -> &[String] {
        &self.save_notes
    }

    /// The problem with the open map's file, if it has one.
    pub fn file_error(&self) -> Option<&StatusMessage> {
        self.reloader.error.as_ref()
    }

    /// The operation that the user is waiting for, in one word.
    pub fn activity(&self) -> Option<&'static str> {
        if self.pending_save.is_pending() {
            return Some("saving");
        }
        let is_reading = self.pending_open.is_pending()
            || self.reloader.is_reading()
            || self.pending_existence_check.is_pending();
        is_reading.then_some("reading")
    }

    /// Abandons a pending open or quit, because the user has started something else. One that is
    /// waiting for a save still happens.
    pub(super) fn cancel_intent(&mut self) {
        self.pending_open.cancel();
        self.pending_existence_check.cancel();
    }

    pub(super) fn handle_command(
        &mut self,
        command: FileCommand,
        document: &mut Document,
        context: &mut UpdateContext,
    ) -> Transition {
        let intent_after_save =
            self.pending_save.state().and_then(|save| save.next_intent.as_ref());
        let waiting_intent = intent_after_save.or(self.pending_existence_check.state());
        match command {
            FileCommand::OpenNeighbor(direction) => {
                self.open_neighbor(direction, document, context)
            }
            FileCommand::Reload => self.request_intent(Intent::Reload, document, context),
            FileCommand::Save => self.save(None, document, context),
            // Second `Quit` while the first waits for the disk: exit now and write a recovery file.
            FileCommand::Quit if matches!(waiting_intent, Some(Intent::Quit)) => {
                context.effects.push(Effect::Quit { writes_recovery_file: true });
                Transition::None
            }
            FileCommand::Quit => self.request_intent(Intent::Quit, document, context),
        }
    }

    /// Starts `task`, unless the same one is already pending.
    pub(super) fn start_open(&mut self, task: OpenMap, context: &mut UpdateContext) {
        if self.pending_open.state() != Some(&task) {
            self.pending_open.start_with_state(task.clone(), task, context);
        }
    }

    /// Takes the result of the pending open from `response`.
    pub(super) fn receive_opened_map(&mut self, response: &mut Response) -> Option<OpenResult> {
        self.pending_open.receive_with_state(response).map(|(result, _)| result)
    }

    /// Takes the result of a reload, an existence check or a save from `response`.
    pub(super) fn handle_response(
        &mut self,
        response: &mut Response,
        document: &mut Document,
        context: &mut UpdateContext,
    ) -> Transition {
        // During a save, a read may have seen that save. It is restarted when the save ends.
        if !self.pending_save.is_pending() {
            self.reloader.handle_response(response, document, context);
        }
        if let Some((exists, intent)) = self.pending_existence_check.receive_with_state(response) {
            return if document.is_edited() || self.pending_save.is_pending() {
                self.request_intent(intent, document, context)
            } else if exists {
                self.perform_intent(intent, document, context)
            } else {
                Transition::confirm_discard(DataLoss::DeletedFile, intent)
            };
        }
        let Some((result, save)) = self.pending_save.receive_with_state(response) else {
            return Transition::None;
        };
        let transition = match result {
            Ok(report) => self.handle_save_success(report, save, document, context),
            Err(error) => handle_save_error(&error, save, context),
        };
        self.reloader.restart_read(document, context);
        transition
    }

    /// Performs `intent`, after a confirmation if it would lose anything.
    pub(super) fn request_intent(
        &mut self,
        intent: Intent,
        document: &mut Document,
        context: &mut UpdateContext,
    ) -> Transition {
        self.cancel_intent();
        if let Some(save) = self.pending_save.state_mut() {
            save.next_intent = Some(intent);
        } else if document.is_edited() {
            return Transition::confirm_discard(DataLoss::UnsavedEdits, intent);
        } else if let Some(path) = document.saved().path()
            && document.saved().fingerprint().is_some()
            && !matches!(intent, Intent::Reload)
        {
            let task = CheckFileExists(path.to_owned());
            self.pending_existence_check.start_with_state(task, intent, context);
        } else {
            return self.perform_intent(intent, document, context);
        }
        Transition::None
    }

    /// Performs the operation that `dialog` asked about.
    pub(super) fn accept_confirmation(
        &mut self,
        dialog: ConfirmDialog,
        document: &mut Document,
        context: &mut UpdateContext,
    ) -> Transition {
        match dialog {
            ConfirmDialog::Discard(_, intent) => self.perform_intent(intent, document, context),
            ConfirmDialog::Overwrite { path, fingerprint, next_intent, .. } => {
                let task = create_save_task(path, Some(fingerprint), document);
                self.start_save(SaveState { task, next_intent, prompt: None }, context)
            }
        }
    }

    /// Saves the map to its own file, or prompts for a name if it has no file to itself.
    pub(super) fn save(
        &mut self,
        next_intent: Option<Intent>,
        document: &Document,
        context: &mut UpdateContext,
    ) -> Transition {
        let saved = document.saved();
        match saved.path() {
            None => Transition::open_prompt(PromptKind::FileName, next_intent),
            Some(_) if saved.has_other_content() => {
                Transition::open_prompt(PromptKind::OtherFileName, next_intent)
            }
            Some(path) => {
                let task = create_save_task(path.to_owned(), saved.fingerprint(), document);
                self.start_save(SaveState { task, next_intent, prompt: None }, context)
            }
        }
    }

    /// Saves the map to `path`, which was typed in `prompt`.
    pub(super) fn save_as(
        &mut self,
        path: PathBuf,
        mut prompt: Prompt,
        document: &Document,
        context: &mut UpdateContext,
    ) -> Transition {
        let saved = document.saved();
        let is_own_file = saved.path() == Some(&path) && !saved.has_other_content();
        let task = create_save_task(path, saved.fingerprint().filter(|_| is_own_file), document);
        let next_intent = prompt.next_intent.take();
        self.start_save(SaveState { task, next_intent, prompt: Some(prompt) }, context)
    }

    fn start_save(&mut self, save: SaveState, context: &mut UpdateContext) -> Transition {
        if self.pending_save.is_pending() {
            context.show_error("Not saved: the last save is still under way");
        } else {
            self.pending_save.start_with_state(save.task.clone(), save, context);
        }
        Transition::None
    }

    fn handle_save_success(
        &mut self,
        SaveReport { fingerprint, notes }: SaveReport,
        SaveState { task, next_intent, .. }: SaveState,
        document: &mut Document,
        context: &mut UpdateContext,
    ) -> Transition {
        let is_error = notes.iter().any(Result::is_err);
        let mut sentences: Vec<_> = notes.into_iter().map(|(Ok(note) | Err(note))| note).collect();
        self.save_notes.retain(|earlier_note| !sentences.contains(earlier_note));
        self.save_notes.extend_from_slice(&sentences);
        // A long path may be truncated, so it comes last.
        sentences.push(format!("Saved {}", escape_path(&task.path)));
        context
            .show_message(StatusMessage { is_error, ..StatusMessage::info(sentences.join(". ")) });
        document.mark_saved(task.path, &task.map, fingerprint);
        self.reloader.error = None;
        next_intent
            .map_or(Transition::None, |intent| self.request_intent(intent, document, context))
    }

    fn perform_intent(
        &mut self,
        intent: Intent,
        document: &mut Document,
        context: &mut UpdateContext,
    ) -> Transition {
        match intent {
            Intent::Open(map) => {
                self.reloader.handle_map_replacement(document.saved(), &map);
                return Transition::ReplaceMap(map);
            }
            Intent::Quit => context.effects.push(Effect::Quit { writes_recovery_file: false }),
            Intent::Reload if document.saved().path().is_some() => {
                self.reloader.force_reload(document, context);
            }
            Intent::Reload if document.is_edited() => document.revert(),
            Intent::Reload => context.show_info("This map has no file to reload"),
        }
        Transition::None
    }

    /// Opens the adjacent map of the source or, past its ends, of the directory or the gallery.
    fn open_neighbor(
        &mut self,
        direction: Direction,
        document: &mut Document,
        context: &mut UpdateContext,
    ) -> Transition {
        let saved = document.saved();
        let (index, map_count) = (saved.index(), saved.map_count());
        let wraps_around = saved.source().is_in_memory();
        let neighbor_index = match direction {
            Direction::Forward if wraps_around => (index + 1) % map_count,
            Direction::Backward if wraps_around => (index + map_count - 1) % map_count,
            Direction::Forward => index + 1,
            Direction::Backward => index.wrapping_sub(1),
        };
        match (saved.select_map(neighbor_index), direction) {
            (Some(_), _) if neighbor_index == index => {
                let message = StatusMessage::info("This map has no neighbours");
                context.show_message(message.with_hint(Command::OpenPicker, "opens another"));
            }
            (Some(map), _) => return self.request_intent(Intent::Open(map), document, context),
            (None, Direction::Forward) => {
                self.start_open(OpenMap::Next(saved.source().clone()), context)
            }
            (None, Direction::Backward) => {
                self.start_open(OpenMap::Previous(saved.source().clone()), context);
            }
        }
        Transition::None
    }
}

/// Creates a save of `document` that may replace only a file with `replaced_fingerprint`.
fn create_save_task(
    path: PathBuf,
    replaced_fingerprint: Option<Fingerprint>,
    document: &Document,
) -> SaveMap {
    let overwrite = replaced_fingerprint.map_or(Overwrite::Never, Overwrite::IfUnchanged);
    SaveMap { path, map: Arc::clone(document.map()), overwrite }
}

fn handle_save_error(
    error: &SaveError,
    save: SaveState,
    context: &mut UpdateContext,
) -> Transition {
    let SaveState { task: SaveMap { path, overwrite, .. }, next_intent, prompt } = save;
    let &SaveError::Conflict { fingerprint, has_other_content } = error else {
        let message = format!("Not saved: {error} ({})", escape_path(&path));
        let Some(mut prompt) = prompt else {
            context.show_error(message);
            return Transition::None;
        };
        prompt.next_intent = next_intent;
        return Transition::OpenDialog(Dialog::Prompt(prompt.with_error(message)));
    };
    let reason = match (overwrite, has_other_content) {
        (Overwrite::Never, false) => "it already exists",
        (Overwrite::Never, true) => "it already exists, with other maps or notes in it",
        (_, false) => "it has changed on disk",
        (_, true) => return Transition::open_prompt(PromptKind::OtherFileName, next_intent),
    };
    let dialog = ConfirmDialog::Overwrite { path, fingerprint, reason, next_intent };
    Transition::OpenDialog(Dialog::Confirm(dialog))
}
