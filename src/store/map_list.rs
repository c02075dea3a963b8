//! The maps of one file, in memory proportional to the file's size.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::chase::Map;
use crate::chase::text::{Doubt, Entry, ParseError, Reader};

/// One or more maps, each with its heading.
#[derive(Clone, Debug)]
pub struct MapList {
    /// Kept parsed, since most files have no other.
    first: Entry,
    /// A record for each later map: a line with its heading, and then its rows. A parsed map takes
    /// over 100 bytes however small it is, so these are parsed again on demand.
    records: String,
    /// The offset in `records` at which each record ends.
    record_ends: Vec<u32>,
    /// The doubts about the later maps, by map index.
    doubts: BTreeMap<usize, Doubt>,
    has_notes: bool,
}

impl MapList {
    /// Parses every map in `text`, or returns the first error.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let mut reader = Reader::new(text);
        let first = reader.next().expect("a reader yields at least one item")?;
        let mut list = Self::from_entry(first);
        for entry in reader.by_ref() {
            list.push(entry?);
        }
        list.has_notes = reader.has_notes();
        Ok(list)
    }

    /// A list of `map` alone.
    pub fn from_map(map: Map) -> Self {
        Self::from_entry(Entry { heading: None, map, doubt: None })
    }

    /// The number of maps, which is at least 1.
    pub fn map_count(&self) -> usize {
        1 + self.record_ends.len()
    }

    /// Whether the text has anything besides its first map: other maps, or notes.
    pub fn has_other_content(&self) -> bool {
        self.has_notes || self.map_count() > 1
    }

    /// The first map.
    pub fn first(&self) -> &Entry {
        &self.first
    }

    /// The map at `index`, counted from 0.
    pub fn get(&self, index: usize) -> Option<Entry> {
        if index == 0 {
            return Some(self.first.clone());
        }
        let (heading, rows) = self.get_record(index)?;
        Some(Entry {
            heading: heading.map(str::to_owned),
            map: rows.parse().expect("a map's own text parses"),
            doubt: self.doubts.get(&index).copied(),
        })
    }

    /// Every map, in order.
    pub fn iter(&self) -> impl Iterator<Item = Entry> {
        (0..).map_while(|index| self.get(index))
    }

    /// The heading of the map at `index`, if there is such a map and it has one.
    pub fn get_heading(&self, index: usize) -> Option<&str> {
        if index == 0 { self.first.heading.as_deref() } else { self.get_record(index)?.0 }
    }

    /// The indexes of the maps that have the heading and the cells of `entry`.
    pub fn find_copies(&self, entry: &Entry) -> impl Iterator<Item = usize> {
        let is_first = self.first.heading == entry.heading && self.first.map == entry.map;
        let rows = if self.map_count() > 1 { entry.map.to_string() } else { String::new() };
        let later = (1..self.map_count()).filter(move |&index| {
            self.get_record(index) == Some((entry.heading.as_deref(), &rows))
        });
        is_first.then_some(0).into_iter().chain(later)
    }

    fn from_entry(first: Entry) -> Self {
        Self {
            first,
            records: String::new(),
            record_ends: Vec::new(),
            doubts: BTreeMap::new(),
            has_notes: false,
        }
    }

    fn push(&mut self, Entry { heading, map, doubt }: Entry) {
        self.doubts.extend(doubt.map(|doubt| (self.map_count(), doubt)));
        let heading = heading.unwrap_or_default();
        write!(self.records, "{heading}\n{map}").expect("writing to a String cannot fail");
        self.record_ends.push(self.records.len() as u32);
    }

    /// The heading and the rows of the map at `index`, which is at least 1.
    fn get_record(&self, index: usize) -> Option<(Option<&str>, &str)> {
        let end = *self.record_ends.get(index - 1)?;
        let start = index.checked_sub(2).map_or(0, |previous| self.record_ends[previous]);
        let (heading, rows) = self.records[start as usize..end as usize].split_once('\n')?;
        Some((Some(heading).filter(|heading| !heading.is_empty()), rows))
    }
}
