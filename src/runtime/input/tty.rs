//! Reads events and replies from a Unix terminal.
//!
//! crossterm's own reader cannot be used: it drops the reply to DA1, and reports the other replies
//! as keys.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::os::fd::{AsFd, AsRawFd};
use std::time::Duration;

use crossterm::event::Event;
use filedescriptor::{POLLIN, pollfd};

use super::parser::{InputParser, Token};
use crate::runtime::query::Reply;

/// While replies are outstanding, how long an escape byte waits for the rest of one.
const ESCAPE_TIMEOUT: Duration = Duration::from_millis(50);

/// The terminal device, and the parser of its bytes.
pub struct InputSource<F> {
    device: File,
    parser: InputParser,
    handle_reply: F,
}

impl<F: Fn(Reply)> InputSource<F> {
    /// Opens the terminal, even if standard input is a pipe. Replies go to `handle_reply`.
    pub fn open(handle_reply: F) -> io::Result<Self> {
        let stdin = io::stdin();
        let device = if stdin.is_terminal() {
            stdin.as_fd().try_clone_to_owned()?.into()
        } else {
            File::open("/dev/tty")?
        };
        Ok(Self { device, parser: InputParser::default(), handle_reply })
    }

    /// Waits up to `timeout` for input, appends its events, and returns whether there was any.
    pub fn read_events(
        &mut self,
        timeout: Option<Duration>,
        events: &mut Vec<Event>,
    ) -> io::Result<bool> {
        if !self.wait_for_input(timeout)? {
            return Ok(false);
        }
        loop {
            let mut bytes = [0; 4096];
            match self.device.read(&mut bytes)? {
                0 => return Err(ErrorKind::UnexpectedEof.into()),
                count => self.parser.push_chunk(&bytes[..count]),
            }
            let may_be_split_reply =
                self.parser.has_ambiguous_prefix() && self.parser.expects_replies();
            if !self.wait_for_input(Some(if may_be_split_reply {
                ESCAPE_TIMEOUT
            } else {
                Duration::ZERO
            }))? {
                break;
            }
        }
        self.parser.flush_ambiguous_prefix();
        for token in self.parser.take_tokens() {
            match token {
                Token::Event(event) => events.push(event),
                Token::Reply(reply) => (self.handle_reply)(reply),
            }
        }
        Ok(true)
    }

    fn wait_for_input(&self, timeout: Option<Duration>) -> io::Result<bool> {
        // On macOS, `poll` fails on `/dev/tty`, and this library uses `select` instead.
        let mut descriptors = [pollfd { fd: self.device.as_raw_fd(), events: POLLIN, revents: 0 }];
        loop {
            match filedescriptor::poll(&mut descriptors, timeout) {
                Err(filedescriptor::Error::Poll(error) | filedescriptor::Error::Io(error))
                    if error.kind() == ErrorKind::Interrupted => {}
                result => {
                    return result.map(|ready_count| ready_count > 0).map_err(io::Error::other);
                }
            }
        }
    }
}
