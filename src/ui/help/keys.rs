//! Formats the keymap, for the help and for the manual.

use std::fmt::Write;

use itertools::Itertools;
use ratatui::text::{Line, Span};

use super::columns::join_columns;
use crate::app::{Command, Focus};
use crate::ui::keymap::{Binding, KEYMAP, Key, list_bindings};
use crate::ui::lines::truncate_line;
use crate::ui::palette::{Palette, STRONG};

/// The width that the keys and their descriptions need. A wider column shows aliases too.
const MIN_COLUMN_WIDTH: u16 = 36;

/// One line of a column.
#[derive(Clone, Copy)]
enum Entry {
    Blank,
    Heading(&'static str),
    Binding(&'static Binding),
    /// A mouse gesture and its description.
    Gesture(&'static str, &'static str),
}

/// Formats the manual's key tables as Markdown.
pub fn format_key_tables() -> String {
    let mut text = String::new();
    for section in KEYMAP {
        _ = write!(
            text,
            "\n### {}\n\n| Keys | Also | What they do |\n|---|---|---|\n",
            section.title
        );
        for binding in section.bindings {
            let primary_keys = join_keys(binding.primary_keys(), "`");
            let aliases = join_keys(binding.aliases(), "`");
            _ = writeln!(text, "| {primary_keys} | {aliases} | {} |", binding.description);
        }
    }
    text
}

/// Formats the keys and mouse gestures of `mode`, in two columns if they fit in `width`.
pub fn format_page(mode: Focus, width: u16, palette: Palette) -> Vec<Line<'static>> {
    // The reader has already found the key that opens the help.
    let bindings = list_bindings(mode).filter(|binding| binding.commands[0].0 != Command::OpenHelp);
    let (global_bindings, mode_bindings): (Vec<_>, Vec<_>) =
        bindings.partition(|it| it.focuses == Focus::MODES);
    let mut entries = Vec::new();
    for (title, bindings) in [("In this mode", mode_bindings), ("In every mode", global_bindings)] {
        entries.push(Entry::Heading(title));
        entries.extend(bindings.into_iter().map(Entry::Binding));
        entries.push(Entry::Blank);
    }
    entries.push(Entry::Heading("Mouse"));
    let gestures =
        get_left_button_gestures(mode).iter().chain(&[("Right-drag", "Pan"), ("Wheel", "Zoom")]);
    entries.extend(gestures.map(|(gesture, description)| Entry::Gesture(gesture, description)));

    let columns = if width > 2 * MIN_COLUMN_WIDTH {
        split_in_half(&entries).to_vec()
    } else {
        vec![&entries[..]]
    };
    let column_width = (width + 1) / columns.len() as u16 - 1;
    let format_column = |column: &[Entry]| {
        column.iter().map(|&it| format_entry(it, column_width, palette)).collect()
    };
    join_columns(&columns.into_iter().map(format_column).collect_vec(), column_width)
}

/// Formats the keys and the description of `binding`, in `width` columns.
pub fn format_binding(binding: &'static Binding, width: u16, palette: Palette) -> Line<'static> {
    format_entry(Entry::Binding(binding), width, palette)
}

fn get_left_button_gestures(mode: Focus) -> &'static [(&'static str, &'static str)] {
    match mode {
        Focus::Editing => &[("Drag", "Paint, or carry a walker"), ("Ctrl-drag", "Select")],
        Focus::Selecting => &[("Drag", "Select; inside it, move")],
        Focus::Placing => &[("Drag", "Move it and put it down")],
        _ => &[("Click", "Set a breakpoint; seek"), ("Drag", "Pan; seek")],
    }
}

/// Splits `entries` into two columns of about equal height. Neither ends with a heading.
fn split_in_half(entries: &[Entry]) -> [&[Entry]; 2] {
    let mut left_height = entries.len().div_ceil(2);
    if matches!(entries[left_height - 1], Entry::Heading(_)) {
        left_height -= 1;
    }
    match entries.split_at(left_height) {
        (left, [Entry::Blank, right @ ..] | right) => [left, right],
    }
}

fn format_entry(entry: Entry, width: u16, palette: Palette) -> Line<'static> {
    let (keys, aliases, description) = match entry {
        Entry::Blank => return Line::default(),
        Entry::Heading(heading) => return Span::styled(heading, STRONG).into(),
        Entry::Binding(binding) => (
            join_keys(binding.primary_keys(), ""),
            join_keys(binding.aliases(), ""),
            binding.description,
        ),
        Entry::Gesture(gesture, description) => (gesture.to_owned(), String::new(), description),
    };
    let key_width = if width < MIN_COLUMN_WIDTH { 5 } else { 10 };
    let mut line =
        Span::styled(format!("{keys:key_width$} "), palette.key()) + Span::from(description);
    if !aliases.is_empty() && usize::from(MIN_COLUMN_WIDTH) + aliases.chars().count() < width.into()
    {
        let padding = usize::from(MIN_COLUMN_WIDTH).saturating_sub(line.width());
        line.push_span(Span::styled(format!("{:padding$} {aliases}", ""), palette.muted()));
    }
    truncate_line(line, width)
}

fn join_keys(keys: impl Iterator<Item = Key>, quote: &str) -> String {
    keys.map(|key| format!("{quote}{key}{quote}")).join(" ")
}
