//! The start-up exchange of queries and replies with the terminal, at startup.
//!
//! The queries end with DA1 (primary device attributes), which every terminal answers, and answers
//! last. So the reply to DA1 marks the end of the exchange. `input/parser.rs` reads the replies.

use std::io::{self, Write};
use std::time::Duration;

use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::terminal::{Clear, ClearType};

use crate::render::{Extent, Theme};

/// How long the first frame waits for the reply to DA1.
pub const QUERY_TIMEOUT: Duration = Duration::from_millis(80);
/// DA1, the query for the primary device attributes.
pub const DEVICE_ATTRIBUTES_QUERY: &str = "\x1b[c";
const BACKGROUND_QUERY: &str = "\x1b]11;?\x07";
/// One of each kind of symbol that some East Asian terminals draw two columns wide.
const WIDTH_PROBE: &str = "↑▄─·★";

/// The terminal's reply to one query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    not(unix),
    expect(dead_code, reason = "the Windows console is asked only for the cursor")
)]
pub enum Reply {
    /// The theme that matches the background colour.
    Background(Theme),
    /// Whether the symbols of the width probe were drawn two columns wide.
    SymbolWidth { is_wide: bool },
    /// The terminal accepts kitty's graphics protocol.
    KittyGraphics,
    /// The size of a character, in pixels.
    CellSize(Extent),
    /// The number of colours that a Sixel image can have.
    ColorRegisterCount(u16),
    /// The reply to DA1, which ends the exchange.
    DeviceAttributes { has_sixel: bool },
}

impl Reply {
    /// The reply for a cursor at the 0-based `column` after the width probe.
    pub fn from_cursor_column(column: u16) -> Self {
        Self::SymbolWidth { is_wide: usize::from(column) > WIDTH_PROBE.chars().count() }
    }
}

/// Sends the queries, including `graphics_queries`, and returns the replies that the system
/// provides at once.
///
/// Windows delivers a reply as key events that cannot be told from typing, so no escape sequence
/// is sent there.
pub fn send_queries(measures_symbols: bool, graphics_queries: &str) -> io::Result<Vec<Reply>> {
    let mut stdout = io::stdout().lock();
    let mut replies = Vec::new();
    if measures_symbols {
        queue!(stdout, MoveTo(0, 0))?;
        write!(stdout, "{WIDTH_PROBE}")?;
        if cfg!(unix) {
            write!(stdout, "\x1b[6n")?;
        } else {
            stdout.flush()?;
            replies.extend(
                crossterm::cursor::position().map(|(column, _)| Reply::from_cursor_column(column)),
            );
        }
        queue!(stdout, Clear(ClearType::CurrentLine))?;
    }
    if cfg!(unix) {
        // A terminal that does not know a graphics query may print it.
        write!(stdout, "{graphics_queries}")?;
        queue!(stdout, Clear(ClearType::All))?;
        write!(stdout, "{BACKGROUND_QUERY}{DEVICE_ATTRIBUTES_QUERY}")?;
    } else {
        replies.push(Reply::DeviceAttributes { has_sixel: false });
    }
    stdout.flush()?;
    Ok(replies)
}
