//! Which lines that are not rows were meant as rows. Each rule is a line of a table in the manual.

use std::borrow::Cow;

use super::line::{Line, LineKind, Lines, is_cell, is_separator, is_space, words};
use super::{Fault, ParseError};
use crate::chase::number_pair;

/// A shorter word in other symbols is more likely a number or a mark than a row.
const NARROWEST_GRID: usize = 4;

/// Fails if the note `line`, which `rest` follows, is like a row of any map.
pub fn check(line: Line<'_>, rest: Lines<'_>) -> Result<(), ParseError> {
    let text = line.plain();
    let is_row = text.contains('.') && (holds_cells(&text) || is_mostly_cells(&text))
        || lone_word(&text).is_some_and(|word| starts_grid(&word, rest));
    if is_row { Err(error(line)) } else { Ok(()) }
}

/// Fails if the note `line` is like a row of the map of this size, which it is next to.
pub fn check_beside(line: Line<'_>, (rows, cols): (usize, usize)) -> Result<(), ParseError> {
    let text = line.plain();
    let is_near_row = |word: &str| {
        let length = word.chars().count();
        length.abs_diff(cols) <= 1 && word.matches(|c| is_mark(c) || c == '#').count() * 2 > length
    };
    // A square looks complete, so a line of dashes beside one is only a ruler.
    let may_fill = rows != cols
        && cols >= NARROWEST_GRID
        && !text.contains('`')
        && number_pair(&text).is_none();
    let fills_row = |word: &str| may_fill && word.chars().count() == cols;
    let is_row = words(&text).any(|word| word.contains('.') && is_near_row(word))
        || lone_word(&text).is_some_and(|word| is_near_row(&word) || fills_row(&word));
    if is_row { Err(error(line)) } else { Ok(()) }
}

/// Whether `word` and the next line are two rows in some other notation: `--##--` and `#-f--c`.
fn starts_grid(word: &str, mut rest: Lines<'_>) -> bool {
    let length = word.chars().count();
    if length < NARROWEST_GRID {
        return false;
    }
    let next = rest.find(|line| !matches!(line.kind(), LineKind::Blank));
    let Some(next) = next.filter(|line| matches!(line.kind(), LineKind::Note)) else {
        return false;
    };
    let is_ruler = |word: &str| word.chars().all(|symbol| word.starts_with(symbol));
    lone_word(&next.plain())
        .is_some_and(|next| next.chars().count() == length && !(is_ruler(word) && is_ruler(&next)))
}

/// Five cells running, dots and others: `row 1: ..*...*...`.
fn holds_cells(text: &str) -> bool {
    let is_mixed = |run: &str| run.contains('.') && run.contains(['*', 'F', 'C']);
    let mut runs = text.split(|symbol| !is_mark(symbol) && !is_separator(symbol));
    runs.any(|run| run.len() >= 5 && is_mixed(run) && run.matches(is_mark).count() >= 5)
}

/// At least half cells, with a dot: `..#....#..`. A full stop is left out, for the sake of `1.`.
fn is_mostly_cells(text: &str) -> bool {
    let text = text.trim_end_matches(is_separator);
    let text = text.trim_suffix('.');
    let length = || text.matches(|symbol| !is_separator(symbol)).count();
    !is_title(text) && text.contains('.') && text.matches(is_mark).count() * 2 >= length()
}

/// Whether `text` has three different letters or digits, which no notation for cells needs.
/// Bytes that are not UTF-8 may be any letter.
fn is_title(text: &str) -> bool {
    const UNKNOWN: char = char::REPLACEMENT_CHARACTER;
    let mut letters = text.chars().filter(|&c| c == UNKNOWN || c.is_alphanumeric() && !is_mark(c));
    let differ = |a, b| a != b || a == UNKNOWN;
    let Some(first) = letters.next() else { return false };
    let Some(second) = letters.find(|&next| differ(first, next)) else { return false };
    letters.any(|third| differ(first, third) && differ(second, third))
}

/// The only word of a line that is no title. Single characters count as one word, as cells do.
fn lone_word(text: &str) -> Option<Cow<'_, str>> {
    match words(text).take(2).count() {
        _ if is_title(text) => None,
        0 => Some(text.trim_matches(is_space).into()),
        1 => words(text).next().map(Cow::from),
        _ => words(text).all(|word| word.chars().count() == 1).then(|| words(text).collect()),
    }
}

/// A cell, but not a lower-case `f` or `c`, which are too common in prose.
fn is_mark(symbol: char) -> bool {
    matches!(symbol, '.' | '*' | 'F' | 'C')
}

/// Blames the first character that has no place in a row.
fn error(line: Line<'_>) -> ParseError {
    let first = |is_wrong: fn(char) -> bool| line.symbols().enumerate().find(|&(_, c)| is_wrong(c));
    let stray = first(|c| !is_cell(c) && !is_separator(c)).or_else(|| first(|c| !is_space(c)));
    let (index, symbol) = stray.unwrap_or_default();
    line.error(index, Fault::NotACell(symbol))
}
