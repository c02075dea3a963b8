//! Formats and prints error messages.

use std::fmt::Display;
use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::escape::escape_control_characters;
use crate::chase::text::ParseError;

/// Returns the line that has `error`, and a line with a caret under its column.
pub fn quote_parse_error(error: &ParseError) -> Option<[String; 2]> {
    let location = error.place.as_deref()?;
    let [before, after] = [&location.before, &location.after]
        .map(|part| escape_control_characters(&part.replace('\t', " ")));
    Some([format!("{before}{after}"), format!("{}^", " ".repeat(before.width()))])
}

/// Returns the system's message for `error` in lower case, without its error code.
pub fn describe_io_error(error: &io::Error) -> String {
    let text = error.to_string();
    let message = text.split_once(" (os error").map_or(&*text, |(message, _)| message);
    message.trim_end_matches('.').to_lowercase()
}

/// Prints `message` on standard error after the program's name. A closed stream is ignored.
pub fn print_stderr(message: impl Display) {
    let _ = writeln!(io::stderr(), "ttwo: {message}");
}
