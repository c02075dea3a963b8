//! The commands that keys are bound to. `ui/keymap` has the keys and their descriptions.

use crate::chase::{Heading, Walker};

/// A direction through time or through a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Backward,
}

impl Direction {
    /// Moves `start` by `distance` in this direction, saturating.
    pub fn apply_offset(self, start: u64, distance: u64) -> u64 {
        match self {
            Self::Forward => start.saturating_add(distance),
            Self::Backward => start.saturating_sub(distance),
        }
    }
}

/// The mode or dialog that receives keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    Watching,
    Inspecting,
    Editing,
    /// The editor, with a rectangle selected.
    Selecting,
    /// The editor, with a floating selection.
    Placing,
    /// The editor, during a search.
    Searching,
    Help,
    Prompt,
    Picker,
    /// The confirmation before unsaved work is discarded.
    ConfirmDiscard,
    /// The confirmation before a file is overwritten.
    ConfirmOverwrite,
}

impl Focus {
    /// The number of variants.
    pub const COUNT: usize = Self::ConfirmOverwrite as usize + 1;
    /// The variants that have a page of keys in the help.
    pub const MODES: [Self; 5] =
        [Self::Watching, Self::Inspecting, Self::Editing, Self::Selecting, Self::Placing];

    /// Whether letter keys type text.
    pub fn accepts_text(self) -> bool {
        matches!(self, Self::Prompt | Self::Picker)
    }

    /// Whether keys edit the map.
    pub fn is_editor(self) -> bool {
        matches!(self, Self::Editing | Self::Selecting | Self::Placing)
    }
}

/// Any command, grouped by the part of the app that handles it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Playback(PlaybackCommand),
    View(ViewCommand),
    Toggle(ToggleCommand),
    Edit(EditCommand),
    Selection(SelectionCommand),
    File(FileCommand),
    Dialog(DialogCommand),
    OpenPrompt(PromptKind),
    OpenPicker,
    OpenHelp,
    StartWatching,
    StartInspecting,
    StartEditing,
    GenerateMap,
    /// Removes the marks of the last edit or reload.
    DismissChange,
    StartSearch,
    StopSearch,
    MoveCursor(Heading),
    ToggleBreakpoint,
    ClearBreakpoints,
    CheckProgram,
    Suspend,
    Repaint,
}

/// A command that changes the current minute or the playback.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaybackCommand {
    PlayPause,
    PlayBackward,
    Step(Direction),
    SeekEvent(Direction),
    SeekStart,
    SeekEnd,
    IncreaseSpeed,
    DecreaseSpeed,
}

/// A command that changes the viewport.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewCommand {
    ZoomIn,
    ZoomOut,
    ZoomToFit,
    Pan(Heading),
    /// Follows the farmer, then the cows, then neither.
    CycleFollow,
}

/// A command that switches a setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToggleCommand {
    Orbits,
    Plot,
    Outcome,
    Theme,
    Graphics,
    MouseCapture,
}

/// A command of the editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditCommand {
    ToggleObstacle,
    /// Applies a tool once, at the cursor.
    ApplyTool(Tool),
    /// Starts or ends a stroke.
    ToggleStroke(Tool),
    Undo,
    Redo,
    CycleWhatIf,
    /// Moves the cursor to the cell whose what-if meeting is latest.
    GoToBestCell,
    ClearObstacles,
}

/// What a stroke does to the cells that it crosses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// Adds obstacles.
    Pen,
    /// Removes obstacles.
    Eraser,
    /// Moves this walker's start.
    MoveWalker(Walker),
}

/// A command for the selection, or for the floating selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SelectionCommand {
    Start,
    Fill,
    Clear,
    Copy,
    Cut,
    Paste,
    /// Turns the selection into a floating selection, which the cursor then moves.
    Float,
    Transform(Transform),
    /// Leaves the floating selection where it is.
    Commit,
    Cancel,
}

/// A rearrangement of a rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    /// Left to right.
    Mirror,
    /// Top to bottom.
    Flip,
    /// 90° clockwise.
    Rotate,
}

/// A command that opens, reloads, saves or closes the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileCommand {
    OpenNeighbor(Direction),
    Reload,
    Save,
    Quit,
}

/// The value that a prompt asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PromptKind {
    Minute,
    Cell,
    Resize,
    NewMap,
    /// The answer that the fewest toggles should give.
    Target,
    FileName,
    /// A file name, because the map's own file has other content that a save would lose.
    OtherFileName,
}

/// A command for the open dialog.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DialogCommand {
    Accept,
    Cancel,
    SaveFirst,
    ScrollLine(Direction),
    ScrollPage(Direction),
    CompleteName,
    SwitchTab,
}
