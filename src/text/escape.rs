//! Escapes users' text, so that a terminal displays it instead of interpreting it.

use std::ffi::OsStr;
use std::path::Path;

use unicode_width::UnicodeWidthChar;

/// Replaces control characters and bidirectional formatting characters with Rust escapes.
pub fn escape_control_characters(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        let is_formatting = matches!(
            character,
            '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}'
        );
        if is_formatting || character.width().is_none() {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// Converts a path or a command-line argument to escaped text.
pub fn escape_path(path: impl AsRef<OsStr>) -> String {
    escape_control_characters(&path.as_ref().to_string_lossy())
}

/// Trims `line`, keeps its first `max_length` characters, and escapes them.
pub fn format_excerpt(line: &str, max_length: usize) -> String {
    let prefix: String = line.trim().chars().take(max_length).collect();
    escape_control_characters(&prefix.replace('\t', " "))
}

/// Formats the last component of `path`, escaped.
pub fn format_file_name(path: &Path) -> String {
    escape_path(path.file_name().unwrap_or(path.as_os_str()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_replaces_only_control_and_formatting_characters() {
        let escaped = escape_control_characters("a\x1b[2J\n\u{9b}\u{202e}é地");
        assert_eq!(escaped, r"a\u{1b}[2J\n\u{9b}\u{202e}é地");
    }
}
