//! Lines of any line-end style, and what each one is.

use std::borrow::Cow;
use std::iter::{RepeatN, repeat_n};

use super::{Fault, ParseError, Place};

/// One line, without its end.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
}

/// What a line holds.
pub enum LineKind<'a> {
    Blank,
    /// The `|---|---|` under a table's first row.
    TableRule,
    /// Cells and nothing else.
    Cells(&'a str),
    /// Cells and separators, in their plain form.
    Separated(Cow<'a, str>),
    /// Anything else.
    Note,
}

impl<'a> Line<'a> {
    pub fn kind(self) -> LineKind<'a> {
        let text = self.text.trim_matches(is_space);
        let is_row_symbol = |symbol| is_cell(symbol) || is_separator(symbol);
        // A quoted reply marks its blank lines too.
        if text.chars().all(|symbol| symbol == '>' || is_space(symbol)) {
            LineKind::Blank
        } else if all_cells(text) {
            LineKind::Cells(text)
        } else if self.symbols().all(is_row_symbol) && self.symbols().any(is_cell) {
            LineKind::Separated(self.plain())
        } else if text.contains('|') && text.trim_matches(['|', '-', ':', ' ']).is_empty() {
            LineKind::TableRule
        } else {
            LineKind::Note
        }
    }

    /// The characters, with full-width ones as ordinary ones and `…` as three dots.
    pub fn symbols(self) -> impl Iterator<Item = char> {
        self.text.chars().flat_map(plain_form)
    }

    /// The [`Self::symbols`] as a text.
    pub fn plain(self) -> Cow<'a, str> {
        let is_plain =
            self.text.is_ascii() || !self.text.contains(|c| matches!(c, '…' | '！'..='～'));
        if is_plain { self.text.into() } else { self.symbols().collect() }
    }

    /// An error at this index among the [`Self::symbols`].
    pub fn error(self, index: usize, fault: Fault) -> ParseError {
        let mut offsets =
            self.text.char_indices().flat_map(|(at, typed)| plain_form(typed).map(move |_| at));
        let offset = offsets.nth(index).unwrap_or(self.text.len());
        ParseError { fault, place: Some(Box::new(Place::new(self.number, self.text, offset))) }
    }
}

fn plain_form(typed: char) -> RepeatN<char> {
    match typed {
        '…' => repeat_n('.', 3),
        '！'..='～' => repeat_n(char::from(b'!' + (typed as u32 - '！' as u32) as u8), 1),
        _ => repeat_n(typed, 1),
    }
}

/// The parts of `text` between separators.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Whether `symbol` may stand between and around cells.
pub fn is_separator(symbol: char) -> bool {
    is_space(symbol) || is_punctuation(symbol)
}

/// What spreadsheets, tables, programs and quoted replies put around cells.
pub fn is_punctuation(symbol: char) -> bool {
    matches!(symbol, ',' | ';' | '|' | '>' | '[' | ']' | '{' | '}' | '"' | '\'' | '‘'..='‟')
}

/// White space, and the unseen marks that copying and joining files leave behind.
pub fn is_space(symbol: char) -> bool {
    symbol.is_whitespace()
        || matches!(symbol, '\u{1a}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// Whether `symbol` stands for a cell.
pub fn is_cell(symbol: char) -> bool {
    u8::try_from(symbol).is_ok_and(is_cell_byte)
}

/// Whether `text` is cells and nothing else. With no early exit, it compiles to vector code.
fn all_cells(text: &str) -> bool {
    text.bytes().fold(true, |all, byte| all & is_cell_byte(byte))
}

fn is_cell_byte(byte: u8) -> bool {
    const LOWER_CASE: u8 = 0x20;
    (byte == b'.') | (byte == b'*') | (byte | LOWER_CASE == b'f') | (byte | LOWER_CASE == b'c')
}

/// The lines of a text, ended by LF, CRLF or CR.
#[derive(Clone, Debug, Default)]
pub struct Lines<'a> {
    pub rest: &'a str,
    read: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, read: 0 }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', self.rest.as_bytes()).unwrap_or(self.rest.len());
        let (text, rest) = self.rest.split_at(end);
        self.rest = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
        self.read += 1;
        Some(Line { number: self.read, text })
    }
}
