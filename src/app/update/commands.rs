//! Routes each command to the part of the app that handles it.

use crate::app::command::{Command, EditCommand, FileCommand, PromptKind, ToggleCommand};
use crate::app::context::{Effect, UpdateContext};
use crate::app::dialog::{ConfirmDialog, Dialog, Intent, Picker, Prompt};
use crate::app::mode::Mode;
use crate::app::mouse::DragState;
use crate::app::revealed::Revealed;
use crate::app::state::App;
use crate::app::status_message::StatusMessage;
use crate::chase::{Heading, Walker};
use crate::render::Theme;

impl App {
    pub(super) fn handle_command(&mut self, command: Command, context: &mut UpdateContext) {
        self.drag = DragState::Idle;
        match command {
            Command::MoveCursor(_) | Command::Edit(_) => {}
            Command::File(_) | Command::OpenPrompt(PromptKind::FileName) => {
                self.mode.end_operation()
            }
            _ => self.mode.end_stroke(),
        }
        match command {
            _ if reveals_outcome(command) && self.workspace.player.is_outcome_hidden() => {
                let message = StatusMessage::error("That would give the outcome away");
                let reveal = Command::Toggle(ToggleCommand::Outcome);
                context.show_message(message.with_hint(reveal, "shows it"));
            }
            Command::Playback(command) => {
                let program_difference = self.workspace.get_first_program_difference();
                let path_difference = Revealed::new(self).get_first_path_difference();
                let extra_stops =
                    Vec::from_iter(program_difference.into_iter().chain(path_difference));
                self.workspace.player.handle_command(command, &extra_stops, context);
            }
            Command::View(command) => {
                let map_size = self.document().map().size();
                let farmer_cell = self.get_walker_states().farmer.cell;
                let cursor = self.mode.cursor();
                self.workspace.viewport.handle_command(command, map_size, cursor, farmer_cell);
            }
            Command::Toggle(command) => self.toggle_setting(command, context),
            Command::Edit(_)
            | Command::Selection(_)
            | Command::GenerateMap
            | Command::StartSearch
            | Command::StopSearch => self.handle_editor_command(command, context),
            Command::File(command) => self.handle_file_command(command, context),
            Command::Dialog(command) => self.handle_dialog_command(command, context),
            Command::OpenPrompt(kind) => self.open_dialog(Dialog::Prompt(Prompt::new(kind, None))),
            Command::OpenHelp => self.open_dialog(Dialog::Help),
            Command::OpenPicker => {
                let hides_outcomes = self.workspace.player.hides_outcomes();
                let picker = Picker::new(self.search_paths.clone(), hides_outcomes, context);
                self.open_dialog(Dialog::Picker(Box::new(picker)));
            }
            Command::CheckProgram => match &mut self.workspace.program {
                Some(program) => program.start_check(context),
                None => context
                    .show_info("To check your own solution, start with: ttwo --program sol.cpp"),
            },
            Command::DismissChange => self.workspace.dismiss_change(),
            Command::StartWatching => self.mode = Mode::Watch,
            Command::StartInspecting => self.start_inspecting(),
            Command::StartEditing => self.start_editing(),
            Command::MoveCursor(heading) => self.step_cursor(heading, context),
            Command::ToggleBreakpoint => {
                if let Some(cell) = self.mode.cursor() {
                    self.workspace.toggle_breakpoint(cell, context);
                }
            }
            Command::ClearBreakpoints => self.workspace.player.breakpoints.clear(),
            Command::Suspend => context.effects.push(Effect::Suspend),
            Command::Repaint => context.effects.push(Effect::Repaint),
        }
    }

    fn handle_editor_command(&mut self, command: Command, context: &mut UpdateContext) {
        let projection = self.project();
        let uses_seed = matches!(command, Command::GenerateMap | Command::StartSearch);
        let seed = if uses_seed { self.take_seed() } else { self.last_seed };
        let Some(editor) = self.mode.editor_mut() else { return };
        let document = &mut self.workspace.document;
        let mut result = Ok(());
        match command {
            Command::Edit(command) => {
                result = editor.handle_command(command, document, projection, context);
            }
            Command::Selection(command) => {
                result =
                    editor.cursor.handle_command(command, &mut self.clipboard, document, context);
            }
            Command::GenerateMap => editor.start_generating(document.map().size(), seed, context),
            Command::StartSearch => result = editor.start_search(document, seed),
            Command::StopSearch => editor.stop_search(document, context),
            _ => unreachable!("{command:?} is not a command of the editor"),
        }
        context.show_if_error(result);
    }

    fn handle_file_command(&mut self, command: FileCommand, context: &mut UpdateContext) {
        let is_confirming_quit =
            matches!(self.dialog, Some(Dialog::Confirm(ConfirmDialog::Discard(_, Intent::Quit))));
        // Second `Quit` at the confirmation: exit now and write a recovery file.
        if command == FileCommand::Quit && is_confirming_quit {
            return context.effects.push(Effect::Quit { writes_recovery_file: true });
        }
        self.dialog = None;
        let transition = self.files.handle_command(command, &mut self.workspace.document, context);
        self.apply_transition(transition, context);
    }

    fn toggle_setting(&mut self, command: ToggleCommand, context: &mut UpdateContext) {
        let other_theme = if self.theme() == Theme::Dark { Theme::Light } else { Theme::Dark };
        let preferences = &mut self.preferences;
        match command {
            ToggleCommand::Orbits if let Some(editor) = self.mode.editor_mut() => {
                editor.toggle_orbits()
            }
            ToggleCommand::Orbits => preferences.shows_orbits ^= true,
            ToggleCommand::Plot => preferences.maximizes_plot ^= true,
            ToggleCommand::Outcome => self.workspace.player.toggle_outcome(),
            ToggleCommand::Theme => preferences.chosen_theme = Some(other_theme),
            ToggleCommand::Graphics if preferences.has_image_support => {
                preferences.prefers_characters ^= true;
            }
            ToggleCommand::Graphics => {
                context.show_info("Pixels are unavailable here; see --graphics in ttwo --help");
            }
            ToggleCommand::MouseCapture => {
                preferences.captures_mouse ^= true;
                context.show_info(if preferences.captures_mouse {
                    "Mouse on"
                } else {
                    "Mouse off: the terminal can select text"
                });
            }
        }
    }

    /// Puts the cursor on the followed walker or, if that is out of view, in the middle of the view.
    fn start_inspecting(&mut self) {
        let visible = self.project().get_visible_area();
        let walker = self.viewport().followed_walker().unwrap_or(Walker::Farmer);
        let mut cursor = self.get_walker_states()[walker].cell;
        if !visible.contains(cursor) {
            cursor = visible.nearest(self.viewport().center());
        }
        self.mode = Mode::Inspect { cursor };
        self.workspace.player.pause();
    }

    /// Moves the cursor by one unit of the projection: a cell, or a pixel of an overview.
    fn step_cursor(&mut self, heading: Heading, context: &mut UpdateContext) {
        let Some(cursor) = self.mode.cursor() else { return };
        let cells_per_unit = i32::from(self.project().zoom.unit_cells);
        let (row_sign, column_sign) = heading.delta();
        let add_step = |index: u16, sign: i16| i32::from(index) + i32::from(sign) * cells_per_unit;
        let map_size = self.document().map().size();
        let target =
            map_size.nearest(add_step(cursor.row, row_sign), add_step(cursor.col, column_sign));
        self.mode.move_cursor(target, &mut self.workspace.document, context);
    }
}

fn reveals_outcome(command: Command) -> bool {
    matches!(
        command,
        Command::Toggle(ToggleCommand::Orbits)
            | Command::Edit(EditCommand::CycleWhatIf | EditCommand::GoToBestCell)
            | Command::StartSearch
            | Command::OpenPrompt(PromptKind::Target)
    )
}
