//! Maps from text, as people really save and paste it. `docs/maps.md` has the rules.
//!
//! A map that has lost a row is still a map, so a line is skipped only if it cannot be a row.
//!
//! ```text
//! `line` ─┬─ rows ──▸ `pieces` finds where a map ends, and `row` builds it
//!         └─ notes ─▸ `typo` refuses mistyped rows, and `notes` finds names and sizes
//! ```

mod doubt;
mod error;
mod line;
mod notes;
mod pieces;
mod row;
mod typo;

use std::mem::take;
use std::str::FromStr;

pub use doubt::Doubt;
pub use error::{Fault, MAX_BYTES, ParseError, Place};

use super::Map;
use line::{Line, LineKind, Lines, is_punctuation};
use notes::Notes;
use pieces::LOOKAHEAD;
use row::Row;

/// A map, and what the text says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The heading above it, without its decoration.
    pub heading: Option<String>,
    /// The map.
    pub map: Map,
    /// Why it may not be the map that was meant.
    pub doubt: Option<Doubt>,
}

/// All that a text holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    /// Its maps, in order: at least one.
    pub entries: Vec<Entry>,
    /// Whether there is text besides cells and spaces.
    pub has_notes: bool,
}

/// Reads every map in `text`, or gives the first error. A [`Reader`] gives them one at a time.
pub fn parse(text: &str) -> Result<Sheet, ParseError> {
    let mut reader = Reader::new(text);
    let entries = reader.by_ref().collect::<Result<_, _>>()?;
    Ok(Sheet { entries, has_notes: reader.has_notes() })
}

impl FromStr for Map {
    type Err = ParseError;

    /// Reads the first map in `text`.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(parse(text)?.entries.swap_remove(0).map)
    }
}

/// The maps of a text, read in little memory. It gives at least one item, and none after an error.
#[derive(Clone, Debug, Default)]
pub struct Reader<'a> {
    lines: Lines<'a>,
    /// A run of rows with no note among them, of which the first `taken` are maps already.
    rows: Vec<Row<'a>>,
    taken: usize,
    /// Whether nothing marks the start of the next map.
    mid_run: bool,
    /// The notes above the next map.
    above: Option<Notes<'a>>,
    /// The note that ends the run, once it is reached.
    below: Option<Notes<'a>>,
    /// Blank lines since the last row or note.
    blanks: usize,
    maps: usize,
    has_notes: bool,
    has_punctuation: bool,
}

impl<'a> Reader<'a> {
    /// Starts at the top of `text`.
    pub fn new(text: &'a str) -> Self {
        Self { lines: Lines::new(text), ..Self::default() }
    }

    /// Whether the text read so far has anything besides cells and spaces.
    pub(crate) fn has_notes(&self) -> bool {
        self.has_notes || self.has_punctuation
    }

    fn read_map(&mut self) -> Result<Option<Entry>, ParseError> {
        if self.taken == self.rows.len() {
            self.above = self.below.take();
        }
        let has_more = self.below.is_none() && !self.lines.rest.is_empty();
        if has_more && self.rows.len() - self.taken < LOOKAHEAD {
            self.read_rows()?;
        }
        let rest = &self.rows[self.taken..];
        if rest.is_empty() {
            return if self.maps == 0 { Err(Fault::NoMap.into()) } else { Ok(None) };
        }
        let (rows, after) = rest.split_at(pieces::first_map(rest, self.mid_run));
        self.taken += rows.len();
        self.maps += 1;
        self.mid_run = pieces::runs_on(rows, after);

        // A mistyped row cuts its map short, so it is reported before the map's own faults.
        let above = self.above.take();
        let size = (rows.len(), rows[0].cells.len());
        let below = if after.is_empty() { self.below.as_ref() } else { None };
        above.iter().chain(below).try_for_each(|notes| typo::check_beside(notes.last, size))?;
        let (heading, is_stated) =
            above.map_or(Ok((None, false)), |it| it.read(self.maps, size))?;
        let map = row::build(rows)?;
        let doubt = if is_stated { None } else { Doubt::about(map.size()) };
        Ok(Some(Entry { heading, map, doubt }))
    }

    /// Reads on until there are plenty of rows, or a note under them.
    fn read_rows(&mut self) -> Result<(), ParseError> {
        self.rows.drain(..take(&mut self.taken));
        while self.below.is_none() && self.rows.len() < 2 * LOOKAHEAD {
            let from_here = self.lines.clone();
            let Some(line) = self.lines.next() else { break };
            let first = self.rows.len();
            match line.kind() {
                LineKind::Blank => self.blanks += 1,
                LineKind::TableRule => self.has_punctuation = true,
                LineKind::Note => self.note(line, from_here)?,
                LineKind::Cells(cells) => {
                    self.rows.push(Row::new(line, 0, cells.as_bytes().into())?)
                }
                LineKind::Separated(text) => {
                    self.has_punctuation |= text.contains(is_punctuation);
                    row::split(line, &text, &mut self.rows)?;
                }
            }
            if let Some(row) = self.rows.get_mut(first) {
                row.blanks_before = take(&mut self.blanks);
            }
        }
        Ok(())
    }

    /// Takes in the note `line`, which is the first of `lines`.
    fn note(&mut self, line: Line<'a>, lines: Lines<'a>) -> Result<(), ParseError> {
        if !self.has_notes && lines.rest.contains('\0') {
            return Err(Fault::Binary.into());
        }
        typo::check(line, self.lines.clone())?;
        self.has_notes = true;
        let touches_map = take(&mut self.blanks) == 0 && !self.rows.is_empty();
        let notes = if self.rows.is_empty() { &mut self.above } else { &mut self.below };
        notes.get_or_insert(Notes { lines, last: line, touches_map }).last = line;
        Ok(())
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_map().inspect_err(|_| *self = Self { maps: 1, ..Self::default() }).transpose()
    }
}
