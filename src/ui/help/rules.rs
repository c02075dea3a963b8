//! Formats the puzzle's rules, the reason that a chase ends, and the legends.

use ratatui::text::{Line, Span};

use super::columns::join_columns;
use crate::render::legend;
use crate::ui::canvas::format_swatches;
use crate::ui::lines::wrap_text;
use crate::ui::palette::{PLAIN, Palette, STRONG};
use crate::ui::timeline::Marker;

const RULES: &str = "The farmer (F) and the cows (C) start facing north. Each minute both act at \
    once: step forward or, with an obstacle or the edge ahead, turn right. They meet when they end \
    a minute in one cell; swapping cells is no meeting. The answer is that minute, or 0 if they \
    never meet.";

const TERMINATION_PROOF: &str = "A walker's state is its cell and heading. A 10×10 map has \
    100\u{a0}×\u{a0}4\u{a0}=\u{a0}400 states, so 160,000 pairs. Each pair decides the next, so by \
    minute 160,000 they meet, or a pair comes again and they never will.";

const MIN_LEGEND_WIDTH: u16 = 36;
/// The width of the samples in the board's legend.
const SWATCH_WIDTH: usize = 7;

/// Formats the rules tab in `width` columns.
pub fn format_page(width: u16, palette: Palette) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for (title, text) in [("The puzzle", RULES), ("Why a chase ends", TERMINATION_PROOF)] {
        lines.push(format_heading(title));
        lines.extend(wrap_text(text, PLAIN, width));
        lines.push(Line::default());
    }
    let legends = [format_board_legend(palette), format_timeline_legend(palette)];
    if width > 2 * MIN_LEGEND_WIDTH {
        lines.extend(join_columns(&legends, (width - 1) / 2));
    } else {
        lines.extend(join_columns(&[legends.join(&Line::default())], width));
    }
    lines
}

fn format_heading(title: &'static str) -> Line<'static> {
    Span::styled(title, STRONG).into()
}

fn format_board_legend(palette: Palette) -> Vec<Line<'static>> {
    let format_entry = |(samples, label)| {
        let mut line = format_swatches(samples, palette);
        line.push_span(format!("{:1$}{label}", "", SWATCH_WIDTH.saturating_sub(line.width())));
        line
    };
    [format_heading("On the board")].into_iter().chain(legend::BOARD.map(format_entry)).collect()
}

fn format_timeline_legend(palette: Palette) -> Vec<Line<'static>> {
    let format_entry = |marker: Marker| {
        Line::from(vec![marker.format_symbol(palette), "  ".into(), marker.description().into()])
    };
    let mut lines = vec![format_heading("On the timeline")];
    lines.extend(Marker::ALL.map(format_entry));
    lines
}
