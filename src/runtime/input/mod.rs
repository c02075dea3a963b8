//! Reads keys, mouse events, pastes and replies from the terminal, on a thread of its own.

mod paste;

cfg_select! {
    unix => {
        mod parser;
        mod tty;
        use tty::InputSource;
    }
    _ => {
        mod console;
        use console::InputSource;
    }
}

use std::io;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{Event, MouseEventKind};

use super::flow_control;
use super::message::{Message, TerminalRequest};
use super::query::Reply;

/// The longest gap inside text that may be the start of a paste.
const MAX_TEXT_GAP: Duration = Duration::from_millis(8);
/// How long such text is held back in total, before it counts as typing.
const PASTE_DETECTION_TIMEOUT: Duration = Duration::from_millis(100);
/// The longest gap inside a paste. A slow connection delivers one in pieces.
const MAX_PASTE_GAP: Duration = Duration::from_millis(60);

/// Starts the thread that forwards all terminal input to `sender`.
pub fn spawn_reader(sender: Sender<Message>) {
    thread::spawn(move || {
        drop(forward_input(&sender));
        drop(sender.send(Message::Request(TerminalRequest::HANG_UP)));
    });
}

/// Returns only when the terminal can no longer be read.
fn forward_input(sender: &Sender<Message>) -> io::Result<()> {
    let send_message = |message| drop(sender.send(message));
    let mut source = InputSource::open(|reply| {
        if !matches!(reply, Reply::DeviceAttributes { .. }) || flow_control::record_reply() {
            send_message(Message::Reply(reply));
        }
    })?;
    loop {
        let burst = read_burst(|timeout, events| source.read_events(timeout, events))?;
        for event in paste::merge_pastes(&burst) {
            match event {
                Event::Mouse(mouse) if mouse.kind == MouseEventKind::Moved => {}
                Event::Resize(..) => send_message(Message::Request(TerminalRequest::Repaint)),
                event => send_message(Message::Input(event)),
            }
        }
    }
}

/// Waits for input, and returns the events that arrive together. A single or repeated key is not
/// delayed. Mixed text is, briefly, in case it is the start of a paste.
fn read_burst(
    mut read_events: impl FnMut(Option<Duration>, &mut Vec<Event>) -> io::Result<bool>,
) -> io::Result<Vec<Event>> {
    let mut burst = Vec::new();
    read_events(None, &mut burst)?;
    let start_time = Instant::now();
    let mut has_paste = false;
    loop {
        has_paste = has_paste || paste::contains_paste(&burst);
        let max_gap = if has_paste {
            MAX_PASTE_GAP
        } else if paste::ends_in_mixed_text(&burst)
            && start_time.elapsed() < PASTE_DETECTION_TIMEOUT
        {
            MAX_TEXT_GAP
        } else {
            return Ok(burst);
        };
        if !read_events(Some(max_gap), &mut burst)? {
            return Ok(burst);
        }
    }
}
