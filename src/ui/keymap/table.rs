//! The table of all key bindings.

use super::binding::{Binding, Section};
use super::key::Key;
use crate::app::Direction::{Backward, Forward};
use crate::app::{
    Command, DialogCommand, EditCommand, FileCommand, Focus, PlaybackCommand, PromptKind,
    SelectionCommand, ToggleCommand, Tool, Transform, ViewCommand,
};
use crate::chase::Heading::{East, North, South, West};
use crate::chase::Walker::{Cows, Farmer};

/// Expands to a key: `'a'`, `(Ctrl 'a')`, `(Arrow West)`, `(Shift West)` or `ENTER`.
macro_rules! key {
    ($symbol:literal) => {
        Key::char($symbol)
    };
    ((Ctrl $letter:literal)) => {
        Key::ctrl($letter)
    };
    ((Arrow $heading:ident)) => {
        Key::arrow($heading)
    };
    ((Shift $heading:ident)) => {
        Key::shift_arrow($heading)
    };
    ($name:ident) => {
        Key::$name
    };
}

macro_rules! keymap {
    ($($title:literal { $($focuses:expr, $description:literal, $([$($key:tt)+] => $command:expr),+;)+ })+) => {
        &[$(Section {
            title: $title,
            bindings: &[$(Binding {
                focuses: $focuses,
                commands: &[$(($command, &[$(key!($key)),+])),+],
                description: $description,
            }),+],
        }),+]
    };
}

const WATCH: &[Focus] = &[Focus::Watching];
const INSPECT: &[Focus] = &[Focus::Inspecting];
const EDIT: &[Focus] = &[Focus::Editing];
const PLAYBACK: &[Focus] = &[Focus::Watching, Focus::Inspecting];
const SELECT: &[Focus] = &[Focus::Selecting];
const PLACE: &[Focus] = &[Focus::Placing];
const NOT_PLACING: &[Focus] = &[Focus::Editing, Focus::Selecting];
const EDITOR: &[Focus] = &[Focus::Editing, Focus::Selecting, Focus::Placing];
const CURSOR: &[Focus] = &[Focus::Inspecting, Focus::Editing, Focus::Selecting, Focus::Placing];
const BOARD: &[Focus] = &Focus::MODES;
const HELP: &[Focus] = &[Focus::Help];
const PROMPT: &[Focus] = &[Focus::Prompt];
const PICKER: &[Focus] = &[Focus::Picker];
const TEXT: &[Focus] = &[Focus::Prompt, Focus::Picker];
const LISTS: &[Focus] = &[Focus::Help, Focus::Picker];
const DISCARD: &[Focus] = &[Focus::ConfirmDiscard];
const OVERWRITE: &[Focus] = &[Focus::ConfirmOverwrite];
const CONFIRM: &[Focus] = &[Focus::ConfirmDiscard, Focus::ConfirmOverwrite];
const DIALOGS: &[Focus] =
    &[Focus::Help, Focus::Prompt, Focus::Picker, Focus::ConfirmDiscard, Focus::ConfirmOverwrite];

/// Every binding. Each line has its focuses, its description, and its keys with their commands.
pub const KEYMAP: &[Section] = {
    use Command::{Dialog, Edit, File, MoveCursor, OpenPrompt, Playback, Selection, Toggle, View};
    use {
        DialogCommand as D, EditCommand as E, FileCommand as F, PlaybackCommand as P,
        SelectionCommand as S, ToggleCommand as T, ViewCommand as V,
    };
    keymap! {
        "Watching" {
            WATCH, "Play, pause or replay", [SPACE] => Playback(P::PlayPause);
            WATCH, "Step back, forward", [(Arrow West) 'h' ','] => Playback(P::Step(Backward)), [(Arrow East) 'l' '.'] => Playback(P::Step(Forward));
            WATCH, "Show the visited states", ['v'] => Toggle(T::Plot);
            WATCH, "Edit the map", ['e'] => Command::StartEditing;
            WATCH, "Go to minute N, +N or -N", ['g'] => OpenPrompt(PromptKind::Minute);
            WATCH, "Inspect; set breakpoints", ['i'] => Command::StartInspecting;
            WATCH, "Check your program", ['c'] => Command::CheckProgram;
            WATCH, "Follow F, C or nobody", ['f'] => View(V::CycleFollow);
            WATCH, "Hide what last changed", [ESC] => Command::DismissChange;
        }
        "Inspecting and editing" {
            CURSOR, "Move the cursor",
                [(Arrow West) 'h'] => MoveCursor(West), [(Arrow South) 'j'] => MoveCursor(South),
                [(Arrow North) 'k'] => MoveCursor(North), [(Arrow East) 'l'] => MoveCursor(East);
            CURSOR, "Go to a row and column", ['g'] => OpenPrompt(PromptKind::Cell);
            &[Focus::Inspecting, Focus::Editing], "Back to watching", [ESC] => Command::StartWatching;
        }
        "Inspecting" {
            INSPECT, "Toggle a breakpoint", [SPACE] => Command::ToggleBreakpoint;
            INSPECT, "Remove all breakpoints", ['X'] => Command::ClearBreakpoints;
            INSPECT, "Play or pause", [ENTER] => Playback(P::PlayPause);
            INSPECT, "Step back, forward", [','] => Playback(P::Step(Backward)), ['.'] => Playback(P::Step(Forward));
        }
        "Editing" {
            EDIT, "Toggle an obstacle", [SPACE] => Edit(E::ToggleObstacle);
            EDIT, "Place the farmer, cows", ['f' 'F'] => Edit(E::ApplyTool(Tool::MoveWalker(Farmer))), ['c' 'C'] => Edit(E::ApplyTool(Tool::MoveWalker(Cows)));
            EDIT, "What if: cell, F or C", ['w'] => Edit(E::CycleWhatIf);
            EDIT, "Go to the best what-if", ['b'] => Edit(E::GoToBestCell);
            EDIT, "Reach a target answer", ['a'] => OpenPrompt(PromptKind::Target);
            EDIT, "Search for a long chase", ['B'] => Command::StartSearch;
            NOT_PLACING, "Undo, redo", ['u' (Ctrl 'z')] => Edit(E::Undo), ['U' (Ctrl 'r')] => Edit(E::Redo);
            EDIT, "Draw, erase as you move", ['d'] => Edit(E::ToggleStroke(Tool::Pen)), ['D'] => Edit(E::ToggleStroke(Tool::Eraser));
            EDIT, "Set, clear an obstacle", ['*'] => Edit(E::ApplyTool(Tool::Pen)), ['.'] => Edit(E::ApplyTool(Tool::Eraser));
            EDIT, "Select a rectangle", ['v'] => Selection(S::Start);
            NOT_PLACING, "Paste what was copied", ['P' (Ctrl 'v')] => Selection(S::Paste);
            EDITOR, "Mirror, flip, turn",
                ['M'] => Selection(S::Transform(Transform::Mirror)), ['V'] => Selection(S::Transform(Transform::Flip)),
                ['T'] => Selection(S::Transform(Transform::Rotate));
            EDIT, "Resize the map", ['R'] => OpenPrompt(PromptKind::Resize);
            EDIT, "Clear all obstacles", ['X'] => Edit(E::ClearObstacles);
            EDIT, "Generate a random map", ['G'] => Command::GenerateMap;
            EDIT, "Start a new map", ['n'] => OpenPrompt(PromptKind::NewMap);
        }
        "With a selection" {
            SELECT, "Fill, clear", ['d' SPACE '*'] => Selection(S::Fill), ['D' 'X' '.'] => Selection(S::Clear);
            SELECT, "Copy, cut", ['y' 'c'] => Selection(S::Copy), ['Y' (Ctrl 'x')] => Selection(S::Cut);
            SELECT, "Pick it up, to move it", [ENTER] => Selection(S::Float);
            SELECT, "Cancel the selection", [ESC 'v'] => Selection(S::Cancel);
        }
        "Placing a block" {
            PLACE, "Put it down", [ENTER SPACE] => Selection(S::Commit);
            PLACE, "Cancel the move", [ESC 'u' (Ctrl 'z')] => Selection(S::Cancel);
        }
        "Watching and inspecting" {
            PLAYBACK, "Faster, slower", ['+' '='] => Playback(P::IncreaseSpeed), ['-'] => Playback(P::DecreaseSpeed);
            PLAYBACK, "Next, previous event", ['n'] => Playback(P::SeekEvent(Forward)), ['N'] => Playback(P::SeekEvent(Backward));
            PLAYBACK, "Play backwards", ['b'] => Playback(P::PlayBackward);
            PLAYBACK, "Go to the start, end", [HOME] => Playback(P::SeekStart), [END] => Playback(P::SeekEnd);
            PLAYBACK, "Suspend", [(Ctrl 'z')] => Command::Suspend;
        }
        "In every mode" {
            BOARD, "Show both whole orbits", ['p'] => Toggle(T::Orbits);
            BOARD, "Open a map", ['o'] => Command::OpenPicker;
            BOARD, "Save, save as", ['s' (Ctrl 's')] => File(F::Save), ['S'] => OpenPrompt(PromptKind::FileName);
            BOARD, "Reload the file", ['r'] => File(F::Reload);
            BOARD, "Next map", [TAB PAGE_DOWN ']'] => File(F::OpenNeighbor(Forward));
            BOARD, "Previous map", [SHIFT_TAB PAGE_UP '['] => File(F::OpenNeighbor(Backward));
            BOARD, "Zoom in, out, to fit", ['z'] => View(V::ZoomIn), ['Z'] => View(V::ZoomOut), ['0'] => View(V::ZoomToFit);
            BOARD, "Pan the view",
                ['H' (Shift West)] => View(V::Pan(West)), ['J' (Shift South)] => View(V::Pan(South)),
                ['K' (Shift North)] => View(V::Pan(North)), ['L' (Shift East)] => View(V::Pan(East));
            BOARD, "Hide or show the outcome", ['x'] => Toggle(T::Outcome);
            BOARD, "Switch theme, graphics", ['t'] => Toggle(T::Theme), ['I'] => Toggle(T::Graphics);
            BOARD, "Let the mouse select text", ['m'] => Toggle(T::MouseCapture);
            BOARD, "Repaint the screen", [(Ctrl 'l')] => Command::Repaint;
            BOARD, "Show the keys and rules", ['?'] => Command::OpenHelp;
            BOARD, "Quit", ['q' (Ctrl 'c')] => File(F::Quit);
        }
        "In lists and questions" {
            PROMPT, "Accept what is typed", [ENTER] => Dialog(D::Accept);
            PICKER, "Open a map or directory", [ENTER] => Dialog(D::Accept);
            LISTS, "Move a line", [(Arrow North) (Ctrl 'p')] => Dialog(D::ScrollLine(Backward)), [(Arrow South) (Ctrl 'n')] => Dialog(D::ScrollLine(Forward));
            LISTS, "Move a page", [PAGE_UP] => Dialog(D::ScrollPage(Backward)), [PAGE_DOWN] => Dialog(D::ScrollPage(Forward));
            HELP, "Move through the help", ['k'] => Dialog(D::ScrollLine(Backward)), ['j'] => Dialog(D::ScrollLine(Forward)), [SPACE] => Dialog(D::ScrollPage(Forward));
            HELP, "Show the other page", [TAB SHIFT_TAB (Arrow West) (Arrow East)] => Dialog(D::SwitchTab);
            PICKER, "Complete the name", [TAB] => Dialog(D::CompleteName);
            TEXT, "Cancel", [ESC] => Dialog(D::Cancel);
            HELP, "Close the help", [ESC '?' 'q'] => Dialog(D::Cancel);
            DISCARD, "Yes, drop what is unsaved", ['y'] => Dialog(D::Accept);
            DISCARD, "Save it first", ['s'] => Dialog(D::SaveFirst);
            OVERWRITE, "Yes, replace the file", ['y'] => Dialog(D::Accept);
            CONFIRM, "No", ['n' ESC] => Dialog(D::Cancel);
            DIALOGS, "Quit, suspend", [(Ctrl 'c')] => File(F::Quit), [(Ctrl 'z')] => Command::Suspend;
        }
    }
};
