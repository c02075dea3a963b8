//! The whole state of the viewer, and read access to it for the widgets.

use std::time::Duration;

use super::clock::PlaybackClock;
use super::command::{Direction, Focus};
use super::dialog::{Dialog, SearchPaths};
use super::document::Document;
use super::editor::{Block, Editor};
use super::files::FileController;
use super::mode::Mode;
use super::mouse::DragState;
use super::player::Player;
use super::program::UserProgram;
use super::status_message::StatusMessage;
use super::viewport::Viewport;
use super::workspace::Workspace;
use crate::chase::{Pair, State, Target};
use crate::judge::LiveProgram;
use crate::render::{Projection, RenderMode, Theme};
use crate::store::LoadedMap;
use crate::tasks::RequestId;

/// The viewer's initial settings.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// Start paused at this minute, instead of playing.
    pub minute: Option<u64>,
    /// The playback speed in minutes per second, instead of the default.
    pub speed: Option<f64>,
    /// Start in the editor.
    pub edit: bool,
    /// Start with the outcome hidden.
    pub hide_outcome: bool,
    /// Use this theme, whatever the terminal's background.
    pub theme: Option<Theme>,
    /// The seed of the editor's random maps and searches.
    pub seed: u64,
}

/// The settings that keys change, and that outlast the open map.
#[derive(Debug)]
#[expect(clippy::struct_excessive_bools, reason = "the settings are independent")]
pub struct Preferences {
    /// Whether the orbits are drawn while watching and inspecting.
    pub shows_orbits: bool,
    /// Whether the plot takes the board's pane while watching.
    pub maximizes_plot: bool,
    /// Whether the viewer receives mouse events, which stops the terminal from selecting text.
    pub captures_mouse: bool,
    /// The user's theme, which overrides `terminal_theme`.
    pub chosen_theme: Option<Theme>,
    pub terminal_theme: Theme,
    /// Whether the user has switched from pixels to characters.
    pub prefers_characters: bool,
    /// Whether the terminal can show images.
    pub has_image_support: bool,
}

/// The whole state of the viewer. Only [`App::update`] changes it.
#[derive(Debug)]
pub struct App {
    pub(super) workspace: Workspace,
    pub(super) mode: Mode,
    pub(super) dialog: Option<Dialog>,
    pub(super) files: FileController,
    pub(super) drag: DragState,
    pub(super) preferences: Preferences,
    /// The block that was last copied, from this map or an earlier one.
    pub(super) clipboard: Option<Block>,
    pub(super) search_paths: SearchPaths,
    pub(super) status_message: Option<StatusMessage>,
    pub(super) last_seed: u64,
    pub(super) last_request_id: RequestId,
}

impl App {
    /// Opens `map`. The first [`App::update`] requests its solution.
    pub fn new(
        map: LoadedMap,
        program: Option<LiveProgram>,
        search_paths: SearchPaths,
        settings: &Settings,
    ) -> Self {
        let mut clock = PlaybackClock::new(settings.speed);
        if settings.minute.is_none() && !settings.edit {
            clock.play(Direction::Forward);
        }
        let status_message = StatusMessage::from_doubt(&map);
        let player = Player::new(settings.minute.unwrap_or(0), clock, settings.hide_outcome);
        let workspace =
            Workspace::new(map, player, Viewport::default(), program.map(UserProgram::new));
        Self {
            mode: if settings.edit {
                Mode::Edit(Box::new(Editor::new(&workspace.document)))
            } else {
                Mode::Watch
            },
            workspace,
            dialog: None,
            files: FileController::default(),
            drag: DragState::Idle,
            preferences: Preferences {
                shows_orbits: false,
                maximizes_plot: false,
                captures_mouse: true,
                chosen_theme: settings.theme,
                terminal_theme: Theme::default(),
                prefers_characters: false,
                has_image_support: false,
            },
            clipboard: None,
            search_paths,
            status_message,
            last_seed: settings.seed,
            last_request_id: RequestId::default(),
        }
    }

    /// Returns the time until the next `Action::Tick` is due, or `None` if nothing is moving.
    pub fn get_tick_delay(&self, is_board_visible: bool) -> Option<Duration> {
        if self.dialog.is_some() {
            return None;
        }
        if self.mode.editor().is_some_and(Editor::has_idle_search) {
            return Some(Duration::ZERO);
        }
        self.workspace.solution()?;
        let mode = self.get_animation_mode().filter(|_| is_board_visible);
        self.workspace.player.clock().get_frame_delay(mode)
    }

    /// Returns the board's render mode, or `None` if its cells are too small for a walker to be
    /// shown between two of them.
    pub(super) fn get_animation_mode(&self) -> Option<RenderMode> {
        let projection = self.project();
        projection.has_cell_detail().then_some(projection.mode)
    }

    /// The mode or dialog that receives keys.
    pub fn focus(&self) -> Focus {
        self.dialog.as_ref().map_or(self.mode.focus(), Dialog::focus)
    }

    /// The current mode.
    pub fn mode(&self) -> &Mode {
        &self.mode
    }

    /// The open dialog.
    pub fn dialog(&self) -> Option<&Dialog> {
        self.dialog.as_ref()
    }

    /// The open map and its edits.
    pub fn document(&self) -> &Document {
        &self.workspace.document
    }

    /// The state of file operations.
    pub fn files(&self) -> &FileController {
        &self.files
    }

    /// The board's zoom and scroll position.
    pub fn viewport(&self) -> &Viewport {
        &self.workspace.viewport
    }

    /// The program that `--program` names.
    pub fn program(&self) -> Option<&UserProgram> {
        self.workspace.program.as_ref()
    }

    /// The message to show until the next key.
    pub fn status_message(&self) -> Option<&StatusMessage> {
        self.status_message.as_ref()
    }

    /// The playback speed in minutes per second.
    pub fn speed(&self) -> f64 {
        self.workspace.player.clock().speed()
    }

    /// The direction of playback, or `None` while paused. An open dialog pauses playback.
    pub fn playback_direction(&self) -> Option<Direction> {
        self.workspace.player.clock().direction().filter(|_| self.dialog.is_none())
    }

    /// The user's theme, or else the one that matches the terminal.
    pub fn theme(&self) -> Theme {
        self.preferences.chosen_theme.unwrap_or(self.preferences.terminal_theme)
    }

    /// Returns the answers that the editor's what-if highlights.
    pub fn get_target(&self) -> Option<Target> {
        self.mode.editor()?.target
    }

    /// Formats the progress of the editor's search, if it has any to show.
    pub fn format_search_progress(&self) -> Option<String> {
        self.mode.editor()?.search.as_ref()?.format_progress()
    }

    /// Whether the board and the plot are drawn as images.
    pub fn uses_images(&self) -> bool {
        self.preferences.has_image_support && !self.preferences.prefers_characters
    }

    /// Whether the terminal should report mouse events.
    pub fn captures_mouse(&self) -> bool {
        self.preferences.captures_mouse
    }

    /// Whether the plot takes the board's pane. A mode with a cursor needs the board there.
    pub fn is_plot_maximized(&self) -> bool {
        self.preferences.maximizes_plot && matches!(self.mode, Mode::Watch)
    }

    /// Computes the viewport's projection of the open map.
    pub fn project(&self) -> Projection {
        self.workspace.project()
    }

    /// Returns the states that the board shows: those at the current minute, or the starts.
    pub(super) fn get_walker_states(&self) -> Pair<State> {
        match self.workspace.player.simulation() {
            Some(simulation) if !self.mode.is_editing() => simulation.states(),
            _ => self.workspace.document.map().starts().map(State::start),
        }
    }

    /// Returns a seed that has not been used before.
    pub(super) fn take_seed(&mut self) -> u64 {
        self.last_seed = self.last_seed.wrapping_add(1);
        self.last_seed
    }

    /// Pauses playback, and opens a new editor on the open map.
    pub(super) fn start_editing(&mut self) {
        self.workspace.player.pause();
        self.mode = Mode::Edit(Box::new(Editor::new(&self.workspace.document)));
    }
}
