//! Detects a paste that arrives as ordinary keys, as every paste does on Windows.
//!
//! The keys of one burst are a paste if they contain a line end and a row of cells.

use crossterm::event::{Event, KeyCode, KeyModifiers};

/// The fewest cells that count as a row, unless both walkers are among them. Fewer could be
/// commands: `.` steps, and `f` and `c` place the walkers.
const MIN_ROW_LENGTH: usize = 4;

/// Replaces each run of keys in `burst` that is a paste with one paste event.
pub fn merge_pastes(burst: &[Event]) -> Vec<Event> {
    let mut events = Vec::with_capacity(burst.len());
    for run in split_text_runs(burst) {
        match parse_paste(run) {
            Some(text) => events.push(Event::Paste(text)),
            None => events.extend_from_slice(run),
        }
    }
    events
}

/// Whether any run of keys in `burst` is a paste.
pub fn contains_paste(burst: &[Event]) -> bool {
    split_text_runs(burst).any(|run| parse_paste(run).is_some())
}

/// Whether `burst` ends in text that is not one repeated key.
pub fn ends_in_mixed_text(burst: &[Event]) -> bool {
    let mut characters = burst.iter().rev().map_while(to_character);
    characters.next().is_some_and(|last| characters.any(|other| other != last))
}

/// Splits `burst` into runs of keys that type text, and runs of other events.
fn split_text_runs(burst: &[Event]) -> impl Iterator<Item = &[Event]> {
    burst.chunk_by(|left, right| to_character(left).is_some() == to_character(right).is_some())
}

fn parse_paste(run: &[Event]) -> Option<String> {
    let text: String = run.iter().map(to_character).collect::<Option<_>>()?;
    // A row may have quotes or commas, but a word with another letter or a slash is not a row.
    let excludes_row =
        |it: char| it.is_alphanumeric() && !"FCfc".contains(it) || "/\\".contains(it);
    // Dots after the last line end are step keys that follow an Enter.
    let words =
        text.trim_end_matches('.').split_whitespace().filter(|word| !word.contains(excludes_row));
    let cells: String =
        words.flat_map(|word| word.matches(['.', '*', 'F', 'C', 'f', 'c'])).collect();
    let has_row = cells.len() >= MIN_ROW_LENGTH || cells.contains('F') && cells.contains('C');
    (has_row && text.contains(['\r', '\n'])).then_some(text)
}

/// Returns the pasted character that would arrive as `event`.
fn to_character(event: &Event) -> Option<char> {
    let Event::Key(key) = event else { return None };
    match (key.code, key.modifiers - KeyModifiers::SHIFT) {
        (KeyCode::Enter | KeyCode::Char('j'), KeyModifiers::CONTROL) => Some('\n'),
        (KeyCode::Enter, _) => Some('\r'),
        (KeyCode::Tab, _) => Some('\t'),
        (KeyCode::Char(_), KeyModifiers::CONTROL | KeyModifiers::ALT) => None,
        (code, _) => code.as_char(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn create_key_events(text: &str) -> Vec<Event> {
        let to_key_code = |character| match character {
            '\r' => KeyCode::Enter,
            '\x1b' => KeyCode::Esc,
            _ => KeyCode::Char(character),
        };
        text.chars().map(|character| Event::Key(to_key_code(character).into())).collect()
    }

    #[test]
    fn merge_detects_row_with_line_end() {
        for text in [
            "# test case 1\r*...\r",
            "FC\r",
            "F\rC",
            ". . * .\r",
            "\"..*.\",\r",
            "Input: f..c\r",
            "| . | F |\r| C | * |",
        ] {
            assert_eq!(merge_pastes(&create_key_events(text)), [Event::Paste(text.to_owned())]);
        }
    }

    #[test]
    fn merge_keeps_typed_and_scripted_keys() {
        for text in [
            "..........",
            "...\r",
            "g1500\r......",
            "eR3*4\rl f",
            "o../../\r",
            "Sa.in\r",
            "....\x1bg5\r",
        ] {
            assert_eq!(merge_pastes(&create_key_events(text)), create_key_events(text));
        }
    }
}
