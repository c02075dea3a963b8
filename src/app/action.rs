//! The inputs to `App::update`.

use std::time::Duration;

use tui_input::InputRequest;

use super::command::Command;
use crate::chase::Pair;
use crate::render::{Surface, Theme};
use crate::tasks::Response;

/// One input to `App::update`.
#[derive(Debug)]
pub enum Action {
    Command(Command),
    /// Edits the text of the prompt or the picker.
    EditText(InputRequest),
    /// Scrolls the open dialog by this many lines.
    ScrollDialog(isize),
    Paste(String),
    Mouse(MouseInput),
    /// This much time has passed since the previous tick.
    Tick(Duration),
    /// The board now has this many pixels.
    ResizeViewport(Surface),
    /// A task has finished or has reported progress.
    Response(Response),
    /// A watched file may have changed.
    FileChanged(WatchedFile),
    /// The terminal has reported a background colour that matches this theme.
    SetTerminalTheme(Theme),
    /// Whether the terminal can show images.
    SetImageSupport(bool),
}

impl Action {
    /// Whether the user caused this action, and so has seen the last status message.
    pub(super) fn is_user_input(&self) -> bool {
        match self {
            Self::Command(_) | Self::EditText(_) | Self::ScrollDialog(_) | Self::Paste(_) => true,
            Self::Mouse(input) => input.gesture != Gesture::Release,
            _ => false,
        }
    }
}

/// A file that the runtime watches for changes.
#[derive(Clone, Copy, Debug)]
pub enum WatchedFile {
    Map,
    Answer,
    Program,
}

/// A mouse event, resolved against the areas that the components recorded. A drag can leave the
/// component that it started on, so each component supplies its nearest value.
#[derive(Clone, Copy, Debug)]
pub struct MouseInput {
    pub gesture: Gesture,
    pub target: MouseTarget,
    /// The position in pixels from the top left of the board's viewport.
    pub board_pixel: (i32, i32),
    /// The nearest minute on the timeline.
    pub timeline_minute: Option<u64>,
    /// The state indexes of the nearest pair in the plot.
    pub plot_pair: Option<Pair<u64>>,
}

/// What the mouse did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// The left button, with no modifier.
    Press,
    /// The left button with Ctrl, Alt or Shift, which selects in the editor.
    SelectPress,
    /// The right or middle button, which always pans.
    PanPress,
    Drag,
    Release,
    WheelUp,
    WheelDown,
}

/// The component under the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseTarget {
    Board,
    Timeline,
    /// A part of the panel that stands for this minute.
    Minute(u64),
    Plot,
    None,
}
