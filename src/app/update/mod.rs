//! [`App::update`], which routes each action to the owner of the state that it changes.

mod commands;
mod dialogs;
mod responses;

use tui_input::InputRequest;

use super::action::{Action, WatchedFile};
use super::command::Focus;
use super::context::{Effect, UpdateContext};
use super::dialog::Dialog;
use super::editor::Block;
use super::mode::Mode;
use super::state::App;
use crate::render::RenderMode;
use crate::tasks::load::OpenMap;

/// The longest paste that a text field accepts, which is the longest path on Linux.
const MAX_PASTED_TEXT_BYTES: usize = 4096;

impl App {
    /// Applies `action`, and returns the side effects for the runtime to perform.
    pub fn update(&mut self, action: Action) -> Vec<Effect> {
        if action.is_user_input() {
            self.status_message = None;
            if let Some(program) = &mut self.workspace.program {
                program.dismiss_checklist();
            }
        }
        let is_resize = matches!(action, Action::ResizeViewport(_));
        let old_cursor = self.mode.cursor();
        let mut context = UpdateContext::new(self.last_request_id);
        self.handle_action(action, &mut context);
        self.synchronize(is_resize || self.mode.cursor() != old_cursor, &mut context);
        self.status_message = context.message.or(self.status_message.take());
        self.last_request_id = context.last_request_id;
        context.effects
    }

    fn handle_action(&mut self, action: Action, context: &mut UpdateContext) {
        match action {
            Action::Command(command) => self.handle_command(command, context),
            Action::EditText(request) => {
                if let Some(dialog) = &mut self.dialog {
                    dialog.edit_text([request], context);
                }
            }
            Action::ScrollDialog(line_count) => {
                if let Some(Dialog::Picker(picker)) = &mut self.dialog {
                    picker.move_selection(line_count, context);
                }
            }
            Action::Paste(text) => self.handle_paste(text, context),
            // A dialog blocks the mouse and pauses playback.
            Action::Mouse(_) | Action::Tick(_) if self.dialog.is_some() => {}
            Action::Mouse(input) => {
                self.drag.handle_input(input, &mut self.workspace, &mut self.mode, context);
            }
            Action::Tick(_) if let Some(editor) = self.mode.editor_mut() => {
                if let Some(search) = &mut editor.search {
                    search.start_batch(context);
                }
            }
            Action::Tick(elapsed) => {
                let animates_steps = self.get_animation_mode().is_some_and(RenderMode::is_image);
                self.workspace.player.advance(elapsed, animates_steps, context);
            }
            Action::ResizeViewport(surface) => self.workspace.viewport.surface = surface,
            Action::Response(mut response) => self.handle_response(&mut response, context),
            Action::FileChanged(file) => self.handle_file_change(file, context),
            Action::SetTerminalTheme(theme) => self.preferences.terminal_theme = theme,
            Action::SetImageSupport(is_supported) => {
                self.preferences.has_image_support = is_supported
            }
        }
    }

    /// One line in a text field is text, and a pattern with no walkers in the editor is a block.
    /// Any other paste is a map.
    fn handle_paste(&mut self, text: String, context: &mut UpdateContext) {
        let line = text.trim_end_matches(['\r', '\n']);
        let is_one_line = line.len() <= MAX_PASTED_TEXT_BYTES && !line.contains(char::is_control);
        match (&mut self.dialog, &mut self.mode) {
            (Some(dialog), _) if dialog.focus().accepts_text() && is_one_line => {
                dialog.edit_text(line.chars().map(InputRequest::InsertChar), context);
            }
            (None, Mode::Edit(editor)) if let Some(block) = Block::parse(&text) => {
                context.show_if_error(editor.cursor.paste(block, &mut self.workspace.document));
            }
            (_, mode) => {
                mode.end_operation();
                self.files.start_open(OpenMap::Paste(text.into()), context);
            }
        }
    }

    fn handle_file_change(&mut self, file: WatchedFile, context: &mut UpdateContext) {
        let workspace = &mut self.workspace;
        match file {
            WatchedFile::Map => self.files.reloader.check_file(&workspace.document, context),
            WatchedFile::Answer => workspace.read_answer_file(context),
            WatchedFile::Program => {
                if let Some(program) = &mut workspace.program {
                    program.handle_file_change(workspace.document.map(), context);
                }
            }
        }
    }

    /// Brings each owner up to date with the changes that an action made to the others.
    fn synchronize(&mut self, scrolls_to_cursor: bool, context: &mut UpdateContext) {
        let has_map_changed = self.workspace.synchronize(context);
        // In the editor, a chase that is short between two edits would reset the current minute.
        if !self.mode.is_editing()
            && let Some(solution) = self.workspace.solution().cloned()
        {
            self.workspace.player.load(&solution, context);
        }
        self.synchronize_viewport(scrolls_to_cursor);
        let Mode::Edit(editor) = &mut self.mode else { return };
        if has_map_changed {
            editor.handle_map_change(self.workspace.document.map().size());
        }
        if self.workspace.player.is_outcome_hidden() {
            editor.stop_what_if();
        }
        if let Some(solution) = self.workspace.solution() {
            editor.synchronize_what_if(solution, self.workspace.project(), context);
        }
    }

    /// Scrolls to the cursor if `scrolls_to_cursor`, and otherwise keeps the cursor inside the view.
    fn synchronize_viewport(&mut self, scrolls_to_cursor: bool) {
        let Some(cursor) = self.mode.cursor() else {
            let states = self.get_walker_states();
            return self.workspace.viewport.center_on_followed_walker(|walker| states[walker].cell);
        };
        if scrolls_to_cursor {
            let map_size = self.document().map().size();
            self.workspace.viewport.scroll_into_view(map_size, map_size.area().nearest(cursor));
        }
        // Moving the cursor would change a selection.
        if !matches!(self.mode.focus(), Focus::Selecting | Focus::Placing) {
            self.mode.set_cursor(self.project().get_visible_area().nearest(cursor));
        }
    }
}
