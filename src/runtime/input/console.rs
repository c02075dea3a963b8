//! Reads events from the Windows console.

use std::io;
use std::time::Duration;

use crossterm::event::{self, Event, KeyEventKind};

use crate::runtime::query::Reply;

/// The console delivers a paste one key at a time, with up to this long between keys.
const MAX_KEY_GAP: Duration = Duration::from_millis(4);

/// The console's input queue.
pub struct InputSource;

impl InputSource {
    /// The console is sent no queries, so there is never a reply to handle.
    #[expect(clippy::unnecessary_wraps, reason = "opening the source can fail on Unix")]
    pub fn open(_handle_reply: impl Fn(Reply)) -> io::Result<Self> {
        Ok(Self)
    }

    /// Waits up to `timeout` for input, appends its events, and returns whether there was any.
    #[expect(clippy::unused_self, reason = "the source has state on Unix")]
    pub fn read_events(
        &mut self,
        timeout: Option<Duration>,
        events: &mut Vec<Event>,
    ) -> io::Result<bool> {
        if !timeout.map_or(Ok(true), event::poll)? {
            return Ok(false);
        }
        loop {
            let event = event::read()?;
            if !matches!(event, Event::Key(key) if key.kind == KeyEventKind::Release) {
                events.push(event);
            }
            if !event::poll(MAX_KEY_GAP)? {
                return Ok(true);
            }
        }
    }
}
