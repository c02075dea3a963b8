//! Splits the terminal's bytes into replies and input events.
//!
//! Bytes that start like a reply are held back and tokenised by vte. All others are parsed as keys,
//! mouse events and pastes by terminput. So a reply is never a key, whenever it arrives, and a key
//! that only resembles the start of one, such as Alt-`]`, costs no later key.

use crossterm::event::{Event, KeyCode};

use crate::render::{Extent, Theme};
use crate::runtime::query::Reply;

const ESCAPE: u8 = 0x1b;
/// The starts of the replies: background colour, cursor position, cell size, private CSI sequences
/// and kitty's graphics.
const REPLY_PREFIXES: [&[u8]; 5] = [b"\x1b]11;", b"\x1b[1;", b"\x1b[6;", b"\x1b[?", b"\x1b_Gi="];
/// The end of kitty's reply if it accepts the query's image. vte does not report an APC's contents.
const KITTY_SUCCESS_SUFFIX: &[u8] = b";OK\x1b\\";
/// A longer sequence is not a reply, so a truncated reply cannot absorb keys for ever.
const MAX_REPLY_BYTES: usize = 128;

/// One unit of terminal input.
#[derive(Debug, PartialEq, Eq)]
pub enum Token {
    Event(Event),
    Reply(Reply),
}

/// An incremental parser of terminal input.
#[derive(Default)]
pub struct InputParser {
    /// Bytes that are, or may be, the start of a reply.
    held_bytes: Vec<u8>,
    /// The bytes of an incomplete key, mouse event or paste.
    event_bytes: Vec<u8>,
    tokens: Vec<Token>,
    has_cursor_reply: bool,
    has_final_reply: bool,
}

impl InputParser {
    /// Parses the bytes of one read.
    pub fn push_chunk(&mut self, chunk: &[u8]) {
        // An escape byte at the end of the previous read was the Esc key, unless this continues it.
        if !may_start_reply(&[&self.held_bytes, &chunk[..1]].concat()) {
            self.flush_ambiguous_prefix();
        }
        for &byte in chunk {
            self.push_byte(byte);
        }
    }

    /// Whether the held bytes could be either a key or the start of a reply.
    pub fn has_ambiguous_prefix(&self) -> bool {
        !self.held_bytes.is_empty() && !has_reply_prefix(&self.held_bytes)
    }

    /// Whether the reply to DA1 has yet to arrive.
    pub fn expects_replies(&self) -> bool {
        !self.has_final_reply
    }

    /// Treats an ambiguous prefix as a key, because no more input follows it.
    pub fn flush_ambiguous_prefix(&mut self) {
        if self.has_ambiguous_prefix() {
            self.release_held_bytes();
        }
        self.finish_escape_key();
        // These are Alt-`[` and Alt-`O`, which have no binding, and would absorb the next key.
        if matches!(self.event_bytes[..], [ESCAPE, b'[' | b'O']) {
            self.event_bytes.clear();
        }
    }

    /// Takes the tokens parsed so far.
    pub fn take_tokens(&mut self) -> Vec<Token> {
        std::mem::take(&mut self.tokens)
    }

    fn push_byte(&mut self, byte: u8) {
        self.held_bytes.push(byte);
        if !may_start_reply(&self.held_bytes) {
            let next_sequence = self.held_bytes.pop_if(|last| *last == ESCAPE);
            self.release_held_bytes();
            self.held_bytes.extend(next_sequence);
        } else if has_reply_prefix(&self.held_bytes) {
            let mut sequence = Sequence::default();
            vte::Parser::new().advance(&mut sequence, &self.held_bytes);
            if sequence.is_complete {
                let is_kitty_success = self.held_bytes.ends_with(KITTY_SUCCESS_SUFFIX);
                self.handle_sequence(
                    sequence.reply.or(is_kitty_success.then_some(Reply::KittyGraphics)),
                );
            }
        }
    }

    fn handle_sequence(&mut self, reply: Option<Reply>) {
        let is_width = matches!(reply, Some(Reply::SymbolWidth { .. }));
        // A modified arrow or F3 has the same prefix as the cursor position, which comes only once.
        // A modified PageDown has the same prefix as the cell size.
        let is_key = match self.held_bytes[1..] {
            [b'[', b'1', ..] => !is_width || self.has_cursor_reply,
            [b'[', b'6', ..] => reply.is_none(),
            _ => false,
        };
        if is_key {
            return self.release_held_bytes();
        }
        self.held_bytes.clear();
        self.finish_escape_key();
        self.has_cursor_reply |= is_width;
        self.has_final_reply |= matches!(reply, Some(Reply::DeviceAttributes { .. }));
        self.tokens.extend(reply.map(Token::Reply));
    }

    fn release_held_bytes(&mut self) {
        for index in 0..self.held_bytes.len() {
            self.push_event_byte(self.held_bytes[index]);
        }
        self.held_bytes.clear();
    }

    fn push_event_byte(&mut self, byte: u8) {
        if byte == ESCAPE {
            self.finish_escape_key();
        }
        self.event_bytes.push(byte);
        if self.event_bytes == [ESCAPE] {
            return;
        }
        if let Some(result) = terminput::Event::parse_from(&self.event_bytes).transpose() {
            let event = result.ok().and_then(|event| terminput_crossterm::to_crossterm(event).ok());
            self.tokens.extend(event.map(Token::Event));
            self.event_bytes.clear();
        }
    }

    /// Emits the Esc key if the incomplete event is a lone escape byte.
    fn finish_escape_key(&mut self) {
        if self.event_bytes == [ESCAPE] {
            self.event_bytes.clear();
            self.tokens.push(Token::Event(Event::Key(KeyCode::Esc.into())));
        }
    }
}

fn has_reply_prefix(bytes: &[u8]) -> bool {
    REPLY_PREFIXES.iter().any(|prefix| bytes.starts_with(prefix))
}

fn may_start_reply(bytes: &[u8]) -> bool {
    bytes.len() <= MAX_REPLY_BYTES
        && (has_reply_prefix(bytes)
            || REPLY_PREFIXES.iter().any(|prefix| prefix.starts_with(bytes)))
}

/// What vte found in the held bytes.
#[derive(Default)]
struct Sequence {
    is_complete: bool,
    reply: Option<Reply>,
}

impl vte::Perform for Sequence {
    fn csi_dispatch(
        &mut self,
        parameters: &vte::Params,
        intermediates: &[u8],
        _: bool,
        action: char,
    ) {
        self.is_complete = true;
        let parameters: Vec<_> = parameters.iter().map(|subparameters| subparameters[0]).collect();
        self.reply = match (intermediates, action, &parameters[..]) {
            (b"?", 'c', [_, features @ ..]) => {
                Some(Reply::DeviceAttributes { has_sixel: features.contains(&4) })
            }
            (b"?", 'S', &[1, 0, count]) => Some(Reply::ColorRegisterCount(count)),
            (b"", 't', &[6, height, width]) => Some(Reply::CellSize(Extent { width, height })),
            (b"", 'R', &[_, column]) => Some(Reply::from_cursor_column(column.saturating_sub(1))),
            _ => None,
        };
    }

    fn osc_dispatch(&mut self, parameters: &[&[u8]], is_bell_terminated: bool) {
        // The other terminator is `ESC \`, which arrives in `esc_dispatch`.
        self.is_complete = is_bell_terminated;
        self.reply = parameters.get(1).and_then(|color| parse_theme(color)).map(Reply::Background);
    }

    fn esc_dispatch(&mut self, _: &[u8], _: bool, _: u8) {
        self.is_complete = true;
    }
}

/// Parses a background colour such as `rgb:ffff/ffff/dddd`, and returns the theme that matches it.
fn parse_theme(color: &[u8]) -> Option<Theme> {
    let (_, channels) = str::from_utf8(color).ok()?.split_once(':')?;
    // The first hexadecimal digit of each channel is precise enough.
    let mut channels = channels.split('/').map(|channel| channel.chars().next()?.to_digit(16));
    let luma = 30 * channels.next()?? + 59 * channels.next()?? + 11 * channels.next()??;
    Some(if luma >= 800 { Theme::Light } else { Theme::Dark })
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyEvent, KeyModifiers};

    use super::*;

    const REPLIES: &str = "\x1b[1;11R\x1b_Gi=1;OK\x1b\\\x1b[6;20;9t\x1b[?1;0;16S\x1b]11;rgb:ffff/ffff/dddd\x1b\\\x1b[?62;4c";

    fn parse_chunks(chunks: &[&[u8]]) -> Vec<Token> {
        let mut parser = InputParser::default();
        for chunk in chunks {
            parser.push_chunk(chunk);
        }
        parser.flush_ambiguous_prefix();
        parser.take_tokens()
    }

    fn create_key(code: KeyCode, modifiers: KeyModifiers) -> Token {
        Token::Event(Event::Key(KeyEvent::new(code, modifiers)))
    }

    fn create_letter(letter: char) -> Token {
        create_key(KeyCode::Char(letter), KeyModifiers::NONE)
    }

    #[test]
    fn replies_and_keys_survive_any_split() {
        let bytes = format!("e\x1b{REPLIES}g\x1b[1;2A\x1b[6;5~").into_bytes();
        for index in 1..bytes.len() {
            let expected = [
                create_letter('e'),
                create_key(KeyCode::Esc, KeyModifiers::NONE),
                Token::Reply(Reply::SymbolWidth { is_wide: true }),
                Token::Reply(Reply::KittyGraphics),
                Token::Reply(Reply::CellSize(Extent { width: 9, height: 20 })),
                Token::Reply(Reply::ColorRegisterCount(16)),
                Token::Reply(Reply::Background(Theme::Light)),
                Token::Reply(Reply::DeviceAttributes { has_sixel: true }),
                create_letter('g'),
                create_key(KeyCode::Up, KeyModifiers::SHIFT),
                create_key(KeyCode::PageDown, KeyModifiers::CONTROL),
            ];
            assert_eq!(
                parse_chunks(&[&bytes[..index], &bytes[index..]]),
                expected,
                "split at {index}"
            );
        }
    }

    #[test]
    fn alt_key_that_resembles_a_reply_absorbs_no_later_key() {
        for prefix in ["\x1b]", "\x1b[", "\x1b_", "\x1bP", "\x1bO", "\x1b"] {
            let tokens = parse_chunks(&[prefix.as_bytes(), b"eg"]);
            assert!(tokens.ends_with(&[create_letter('e'), create_letter('g')]), "{tokens:?}");
        }
    }
}
