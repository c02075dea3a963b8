//! Lays out the rules, each marked as passed, failed or not tested.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use crate::judge::{Report, Submission, list_rules};

const COLUMN_COUNT: usize = 3;
const COLUMN_WIDTH: usize = 26;
/// The fonts of Windows's old console have no check mark.
const MARKS: [char; 2] = if cfg!(windows) { ['√', '×'] } else { ['✓', '✗'] };

/// Writes the rules down each column in turn, with ANSI colours for `out` to keep or strip.
pub fn write_checklist(
    report: &Report,
    submission: &Submission,
    out: &mut impl Write,
) -> io::Result<()> {
    let rules: Vec<_> = list_rules(submission).collect();
    let row_count = rules.len().div_ceil(COLUMN_COUNT);
    for row in 0..row_count {
        let mut padding = 0;
        for &rule in rules.iter().skip(row).step_by(row_count) {
            let (mark, style) = match report.get_result(rule) {
                Some(true) => (MARKS[0], AnsiColor::Green.on_default()),
                Some(false) => (MARKS[1], AnsiColor::BrightRed.on_default()),
                None => ('-', Style::new()),
            };
            let item = format!("{mark} {}", rule.title());
            write!(out, "{:padding$}", "")?;
            padding = COLUMN_WIDTH.saturating_sub(item.chars().count());
            write!(out, "{style}{item}{style:#}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}
