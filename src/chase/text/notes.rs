//! What the notes above a map say about it: its name and its size.

use super::line::{Line, LineKind, Lines, is_space};
use super::{Fault, ParseError};
use crate::chase::number_pair;

/// Characters of a heading that are kept as a map's name.
const LONGEST_NAME: usize = 100;

/// A run of notes and blank lines.
#[derive(Clone, Debug)]
pub struct Notes<'a> {
    /// The text from the first note on.
    pub lines: Lines<'a>,
    pub last: Line<'a>,
    /// Whether the first note is directly under a map.
    pub touches_map: bool,
}

/// A map's name, and whether a size line vouches for its size.
type Caption = (Option<String>, bool);

impl Notes<'_> {
    /// What they say of the map below, which has this `number` and `found` rows and columns.
    pub fn read(self, number: usize, found: (usize, usize)) -> Result<Caption, ParseError> {
        let mut heading = None;
        let mut size_line = None;
        let mut about_map_above = self.touches_map;
        // One line past the last note, since a blank there gives the notes to the map above.
        for line in self.lines.take_while(|line| line.number <= self.last.number + 1) {
            if matches!(line.kind(), LineKind::Blank) && std::mem::take(&mut about_map_above) {
                heading = None;
                size_line = None;
            } else if line.number <= self.last.number {
                let bare = line.text.trim_matches(is_decoration);
                // A lone number is the side of a square, the map's number, or an answer.
                let lone = line.text.trim_matches(is_space).parse().ok();
                let square = lone.filter(|&side| side == found.1).map(|side| (side, side));
                size_line = number_pair(bare).or(square).map(|size| (line, size)).or(size_line);
                if is_name(bare) && lone.is_none_or(|lone| lone == number) {
                    heading = Some(bare);
                }
            }
        }
        if let Some((line, stated)) = size_line.filter(|&(_, stated)| stated != found) {
            return Err(line.error(0, Fault::WrongSize { stated, found }));
        }
        let heading = heading.map(|name| name.chars().take(LONGEST_NAME).collect());
        Ok((heading, size_line.is_some()))
    }
}

fn is_decoration(symbol: char) -> bool {
    is_space(symbol) || "-=#*_~/:;,".contains(symbol)
}

/// Whether `text` has a letter or a digit, and is no size, answer or code fence.
fn is_name(text: &str) -> bool {
    let starts_with =
        |word: &str| text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    text.contains(char::is_alphanumeric)
        && number_pair(text).is_none()
        && !["answer", "expect", "output", "sample output", "```"].into_iter().any(starts_with)
}
