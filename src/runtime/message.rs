//! The messages that wake the event loop.

use crossterm::event::Event;

use super::query::Reply;
use crate::app::Action;

/// One message to the event loop, from any thread.
#[derive(Debug)]
pub enum Message {
    Input(Event),
    Reply(Reply),
    Action(Action),
    /// A worker has a response ready.
    ResponseReady,
    Request(TerminalRequest),
}

/// An operation that only the owner of the terminal can perform.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TerminalRequest {
    /// End the program.
    Exit(Exit),
    /// Restore the terminal and stop the process, as for Ctrl-Z.
    Suspend,
    /// Measure the screen and redraw all of it.
    Repaint,
    /// Set the terminal up again after a stop.
    Resume,
}

/// How the program ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exit {
    /// The exit status.
    pub status: u8,
    /// Whether unsaved work is written to a recovery file.
    pub writes_recovery_file: bool,
}

impl TerminalRequest {
    /// The exit for SIGHUP. Shells report a signal as 128 plus its number.
    pub const HANG_UP: Self = Self::abort(129);

    /// An exit with `status` that the user has not confirmed.
    pub const fn abort(status: u8) -> Self {
        Self::Exit(Exit { status, writes_recovery_file: true })
    }
}
