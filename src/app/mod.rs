//! The viewer's state, as a pure state machine with no terminal, clock or files.
//!
//! ```text
//! Action ──▸ App::update ──▸ Effect ──▸ (runtime) ──▸ Action::Response
//! ```
//!
//! [`App`] (`state.rs`) composes the owners of the state, and `update/` routes each action to one
//! of them. `player.rs` owns the simulation. Widgets read the solved chase only through
//! [`Revealed`].

mod action;
mod clock;
mod command;
mod context;
mod dialog;
mod document;
mod editor;
mod files;
mod mode;
mod mouse;
mod player;
mod program;
mod revealed;
mod state;
mod status_message;
#[cfg(test)]
mod tests;
mod update;
mod viewport;
mod workspace;

pub use action::{Action, Gesture, MouseInput, MouseTarget, WatchedFile};
pub use command::{
    Command, DialogCommand, Direction, EditCommand, FileCommand, Focus, PlaybackCommand,
    PromptKind, SelectionCommand, ToggleCommand, Tool, Transform, ViewCommand,
};
pub use context::Effect;
pub use dialog::{Dialog, Picker, SearchPaths};
pub use document::Document;
pub use editor::WhatIfResults;
pub use mode::Mode;
pub use program::{CheckState, CheckStatus, UserProgram};
pub use revealed::Revealed;
pub use state::{App, Settings};
pub use status_message::StatusMessage;
