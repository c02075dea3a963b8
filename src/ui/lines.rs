//! Builds lines of text that fit a width. Truncated text ends in an ellipsis, never inside a number.

use ratatui::layout::Size;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use tui_input::Input;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::keymap::format_key;
use super::palette::{Palette, STRONG};
use crate::app::StatusMessage;
use crate::render::ColorRole;
use crate::text::escape_control_characters;

/// Wraps `text` at `width` columns. A no-break space becomes a plain space.
pub fn wrap_text(text: &str, style: Style, width: u16) -> Vec<Line<'static>> {
    let options =
        textwrap::Options::new(width.into()).word_splitter(textwrap::WordSplitter::NoHyphenation);
    let lines = textwrap::wrap(text, options).into_iter();
    lines.map(|line| Span::styled(line.replace('\u{a0}', " "), style).into()).collect()
}

/// Joins `phrases` with spaces and wraps between them. Only a phrase wider than `width` is split.
pub fn wrap_phrases(phrases: Vec<Span<'static>>, width: u16) -> Vec<Line<'static>> {
    let mut lines: Vec<Line<'static>> = Vec::new();
    for phrase in phrases {
        match lines.last_mut() {
            Some(line) if line.width() + 1 + phrase.width() <= width.into() => {
                line.extend([" ".into(), phrase]);
            }
            _ => lines.extend(wrap_text(&phrase.content, phrase.style, width)),
        }
    }
    lines
}

/// Selects the last of `versions` that has at most `max_height` lines, or else the first.
pub fn select_longest_version(
    mut versions: Vec<Vec<Line<'static>>>,
    max_height: u16,
) -> Vec<Line<'static>> {
    while versions.len() > 1 && versions.pop_if(|lines| lines.len() > max_height.into()).is_some() {
    }
    versions.pop().unwrap_or_default()
}

/// Truncates `line` to `width` columns.
pub fn truncate_line(line: Line<'static>, width: u16) -> Line<'static> {
    if line.width() <= width.into() { line } else { end_with_ellipsis(line, width) }
}

/// Truncates `lines` to `size`. If any lines are dropped, the last one ends in an ellipsis.
pub fn truncate_lines(mut lines: Vec<Line<'static>>, size: Size) -> Vec<Line<'static>> {
    if lines.len() > size.height.into() {
        lines.truncate(size.height.into());
        let last_line = lines.pop().map(|line| end_with_ellipsis(line, size.width));
        lines.extend(last_line);
    }
    lines.into_iter().map(|line| truncate_line(line, size.width)).collect()
}

fn end_with_ellipsis(mut line: Line<'static>, width: u16) -> Line<'static> {
    let text = line.to_string();
    let mut used_width = 1;
    let overflows = |&(_, character): &(usize, char)| {
        used_width += character.width().unwrap_or(0);
        used_width > width.into()
    };
    let mut end = text.char_indices().find(overflows).map_or(text.len(), |(index, _)| index);
    let splits_number =
        text[end..].trim_start_matches([',', '.']).starts_with(|it: char| it.is_ascii_digit());
    if splits_number {
        end =
            text[..end].trim_end_matches(|it: char| it.is_ascii_digit() || ",.".contains(it)).len();
    }
    let mut remaining_bytes = text[..end].trim_end().len();
    for span in &mut line.spans {
        let kept_bytes = remaining_bytes.min(span.content.len());
        span.content.to_mut().truncate(kept_bytes);
        remaining_bytes -= kept_bytes;
    }
    line.spans.retain(|span| !span.content.is_empty());
    let style = line.spans.last().map_or_default(|span| span.style);
    line.spans.extend((width > 0).then(|| Span::styled("…", style)));
    line
}

/// Formats the title of a box that is `box_width` columns wide.
pub fn format_title(text: &str, box_width: u16, palette: Palette) -> Line<'static> {
    let title = Span::styled(format!(" {text} "), palette.text(ColorRole::Text).bold());
    truncate_line(title.into(), box_width.saturating_sub(2))
}

/// Formats `message` with its hint, above the line that it quotes.
pub fn format_message(message: &StatusMessage, width: u16, palette: Palette) -> Vec<Line<'static>> {
    let text = match message.hint {
        Some((command, effect)) => format!("{}; {} {effect}", message.text, format_key(command)),
        None => message.text.clone(),
    };
    let mut lines =
        wrap_text(&text, if message.is_error { palette.alert() } else { STRONG }, width);
    lines.extend(
        message.quote.iter().flatten().map(|line| truncate_line(line.clone().into(), width)),
    );
    lines
}

/// Formats `label` and a text field, scrolled so that its cursor is visible.
pub fn format_text_field(
    label: &str,
    input: &Input,
    width: u16,
    palette: Palette,
) -> Line<'static> {
    let mut characters = input.value().chars();
    let mut prefix =
        escape_control_characters(&characters.by_ref().take(input.cursor()).collect::<String>());
    let cursor = escape_control_characters(&characters.next().unwrap_or(' ').to_string());
    let max_prefix_width = usize::from(width).saturating_sub(label.width() + cursor.width() + 1);
    if prefix.width() > max_prefix_width {
        let mut excess_width = prefix.width() + 1 - max_prefix_width;
        prefix.retain(|character| {
            let is_kept = excess_width == 0;
            excess_width = excess_width.saturating_sub(character.width().unwrap_or(0));
            is_kept
        });
        prefix.insert(0, '…');
    }
    let spans = [
        Span::styled(label.to_owned(), STRONG),
        prefix.into(),
        Span::styled(cursor, palette.badge(ColorRole::Text)),
        escape_control_characters(characters.as_str()).into(),
    ];
    truncate_line(Line::from_iter(spans), width)
}
