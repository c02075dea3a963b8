//! Wraps the report's sentences, and quotes the user's text.

use std::ffi::OsStr;
use std::io::{self, Write};

use crate::text::{escape_control_characters, escape_path};

const LINE_WIDTH: usize = 80;
/// The number of lines that are quoted from each end of a long output. Java and Rust put the cause of
/// a crash first, and Python puts it last.
const END_LINE_COUNT: usize = 8;
const MAX_QUOTED_LINE_LENGTH: usize = 300;

/// A space at which [`write_paragraph`] does not break a line.
pub const NO_BREAK_SPACE: &str = "\u{a0}";

/// Writes `label` and `text`, wrapped, with the later lines indented.
pub fn write_paragraph(label: &str, text: &str, out: &mut impl Write) -> io::Result<()> {
    let options =
        textwrap::Options::new(LINE_WIDTH).initial_indent(label).subsequent_indent("    ");
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
    writeln!(out, "{}", textwrap::fill(text, options).replace(NO_BREAK_SPACE, " "))
}

/// Writes both ends of the output of a program or a compiler, escaped.
pub fn write_quotation(text: &str, out: &mut impl Write) -> io::Result<()> {
    let mut lines: Vec<_> = text.lines().collect();
    if lines.len() > 2 * END_LINE_COUNT {
        lines.splice(END_LINE_COUNT..lines.len() - END_LINE_COUNT, ["..."]);
    }
    for line in lines {
        let prefix: String = line.chars().take(MAX_QUOTED_LINE_LENGTH).collect();
        writeln!(out, "  | {}", escape_control_characters(&prefix.replace('\t', "    ")))?;
    }
    Ok(())
}

/// Quotes `argument` for this system's shell.
pub fn quote_for_shell(argument: &OsStr) -> String {
    let argument = escape_path(argument);
    if !cfg!(windows) {
        return shlex::try_quote(&argument).expect("escaping removes NUL").into_owned();
    }
    // Both cmd and PowerShell accept double quotes, and do not interpret backslashes.
    let is_plain = argument.chars().all(|it| it.is_alphanumeric() || r"\/.:_-+=".contains(it));
    if is_plain && !argument.is_empty() { argument } else { format!("\"{argument}\"") }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn write_quotation_keeps_both_ends_of_a_long_output() {
        let mut output = Vec::new();
        write_quotation(&(1..=100).join("\n"), &mut output).unwrap();
        let text = String::from_utf8(output).unwrap().replace("  | ", "").replace('\n', " ");
        assert_eq!(text, "1 2 3 4 5 6 7 8 ... 93 94 95 96 97 98 99 100 ");
    }
}
