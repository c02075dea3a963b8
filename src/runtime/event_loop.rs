//! The event loop: wait, update, draw.
//!
//! Input, signals, file changes and task responses all arrive on one channel. The loop blocks on it
//! until the next frame is due, which is never while playback is paused.

use std::collections::VecDeque;
use std::io;
use std::time::{Duration, Instant};

use super::input;
use super::message::{Exit, Message, TerminalRequest};
use super::query::{self, QUERY_TIMEOUT, Reply};
use super::session::Session;
use super::terminal::Terminal;
use crate::ui::Charset;

/// The longest time that queued messages can delay a frame.
const MAX_UPDATE_DURATION: Duration = Duration::from_millis(30);

/// Runs the viewer until something requests an exit.
pub fn run(session: &mut Session, terminal: &mut Terminal) -> io::Result<Exit> {
    let mut backlog = query_terminal(session)?;
    terminal.measure_screen(session)?;
    terminal.draw_frame(session)?;
    session.start_watching_files();
    let mut last_update = Instant::now();
    loop {
        if backlog.is_empty() {
            let frame_delay =
                session.get_tick_delay().map(|delay| delay.max(terminal.min_frame_interval()));
            backlog.extend(
                session.wait_for_message(
                    frame_delay.map(|it| it.saturating_sub(last_update.elapsed())),
                ),
            );
        }
        let elapsed = std::mem::replace(&mut last_update, Instant::now()).elapsed();
        // Playback does not advance while the process is stopped.
        if Terminal::is_active() {
            session.advance_time(elapsed);
        }
        if let Some(exit) = handle_messages(session, terminal, &mut backlog)? {
            return Ok(exit);
        }
        terminal.draw_frame(session)?;
    }
}

/// Queries the terminal and applies its replies. Returns the other messages that came meanwhile.
fn query_terminal(session: &mut Session) -> io::Result<VecDeque<Message>> {
    let deadline = Instant::now() + QUERY_TIMEOUT;
    let sender = session.create_sender();
    let measures_symbols = session.capabilities().charset != Charset::Ascii;
    for reply in query::send_queries(measures_symbols, session.graphics_detector.queries())? {
        drop(sender.send(Message::Reply(reply)));
    }
    input::spawn_reader(sender);
    let mut backlog = VecDeque::new();
    while let Some(timeout) = deadline.checked_duration_since(Instant::now())
        && let Some(message) = session.wait_for_message(Some(timeout))
    {
        let Message::Reply(reply) = message else {
            backlog.push_back(message);
            continue;
        };
        // The first frame satisfies any request to repaint.
        session.handle_message(message);
        if matches!(reply, Reply::DeviceAttributes { .. }) {
            break;
        }
    }
    Ok(backlog)
}

/// Handles `backlog`, and then the messages that are already queued.
fn handle_messages(
    session: &mut Session,
    terminal: &mut Terminal,
    backlog: &mut VecDeque<Message>,
) -> io::Result<Option<Exit>> {
    let start_time = Instant::now();
    while start_time.elapsed() < MAX_UPDATE_DURATION
        && let Some(message) =
            backlog.pop_front().or_else(|| session.wait_for_message(Some(Duration::ZERO)))
    {
        match session.handle_message(message) {
            Some(TerminalRequest::Exit(exit)) => return Ok(Some(exit)),
            Some(request) => {
                terminal.handle_request(request)?;
                terminal.measure_screen(session)?;
            }
            None => {}
        }
    }
    Ok(None)
}
