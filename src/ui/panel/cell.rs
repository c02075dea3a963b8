//! The cards about the cell under the cursor: its visits, and its what-if answer.

use ratatui::text::{Line, Span};

use super::card::Card;
use crate::app::{App, Command, Revealed, ViewCommand, WhatIfResults};
use crate::chase::{Change, Target, Visits, Walker};
use crate::render::{ColorRole, Comparison, HEAT_ROLES};
use crate::text::{format_answer, format_count, format_target, format_thousands};
use crate::ui::keymap::format_key;
use crate::ui::lines::wrap_text;
use crate::ui::palette::{PLAIN, Palette, STRONG};

/// Creates the inspector's card: when each walker is in the cursor's cell, and with which heading.
pub fn create_visits_card(
    app: &App,
    revealed: &Revealed<'_>,
    width: u16,
    palette: Palette,
) -> Option<Card> {
    let cell = revealed.simulation().and(app.mode().cursor())?;
    let title = format!("Cell at {cell}");
    let mut lines = Vec::from_iter(
        revealed.has_breakpoint(cell).then(|| Span::styled("◆ Breakpoint", palette.alert()).into()),
    );
    if app.document().map().obstacles().contains(cell) {
        lines.push("An obstacle".into());
        return Some(Card::new(title, lines));
    }
    for walker in Walker::BOTH {
        let letter = walker.letter();
        let mut visits = revealed.find_visits(walker, cell);
        visits.sort_by_key(|(_, visits, _)| visits.first);
        if visits.is_empty() {
            let absence = if revealed.is_hidden() { "not here so far" } else { "never here" };
            lines.push(Span::styled(format!("{letter} {absence}"), palette.muted()).into());
        }
        for (heading, visits, last_minute) in visits {
            let text =
                format!("{letter} facing {heading} at {}", format_visits(visits, last_minute));
            lines.extend(wrap_text(&text, palette.text(ColorRole::for_text(walker)), width));
        }
    }
    Some(Card::new(title, lines))
}

fn format_visits(visits: Visits, last_minute: u64) -> String {
    let [first, last] = [visits.first, last_minute].map(format_thousands);
    match visits.every {
        Some(period) if last_minute > visits.first + period => {
            format!("{first}, then every {} until {last}", format_thousands(period))
        }
        Some(_) if last_minute > visits.first => format!("{first} and {last}"),
        _ => first,
    }
}

/// Creates the what-if card: the exact answer at the cursor, and the legend.
pub fn create_what_if_card(
    app: &App,
    revealed: &Revealed<'_>,
    width: u16,
    palette: Palette,
) -> Option<Card> {
    let (results, baseline) = revealed.what_if()?;
    let cell = app.mode().cursor()?;
    let title = match results.change() {
        Change::Toggle => "What if a cell is toggled",
        Change::Start(Walker::Farmer) => "If the farmer starts there",
        Change::Start(Walker::Cows) => "If the cows start there",
    };
    let projection = app.project();
    if !WhatIfResults::is_available(projection) {
        let key = format_key(Command::View(ViewCommand::ZoomIn));
        return Some(Card::new(
            title,
            wrap_text(&format!("Cells are too small; {key} zooms in."), PLAIN, width),
        ));
    }
    let answer = match results.answers().get(&cell) {
        Some(&Ok(meeting)) if meeting == baseline => format!("At {cell}: no change"),
        Some(&Ok(meeting)) => {
            format!("At {cell}: {} → {}", format_answer(baseline), format_answer(meeting))
        }
        Some(Err(error)) => format!("Not here: {error}"),
        None => format!("At {cell}: working…"),
    };
    let mut lines = wrap_text(&answer, STRONG, width);
    let (row_count, column_count) = projection.get_visible_area().sides();
    let pending_count = row_count * column_count - results.answers().len();
    if pending_count > 0 {
        lines.push(format!("Working: {} to go", format_count(pending_count as u64, "cell")).into());
    }
    lines.extend(format_legend(
        results,
        baseline,
        app.get_target(),
        projection.fits_numbers(),
        width,
        palette,
    ));
    Some(Card::new(title, lines))
}

/// With `has_numbers`, the cells show their answers instead of symbols.
fn format_legend(
    results: &WhatIfResults,
    baseline: Option<u64>,
    target: Option<Target>,
    has_numbers: bool,
    width: u16,
    palette: Palette,
) -> Vec<Line<'static>> {
    let latest_meeting = results.find_latest_meeting(baseline).filter(|_| !palette.is_monochrome());
    let mut lines = Vec::from_iter(latest_meeting.map(|minute| format_heat_scale(minute, palette)));
    let mut entries = Vec::new();
    if !has_numbers {
        let threshold = results.get_late_threshold(baseline);
        let [late, last_late, very_late] =
            [threshold, 2 * threshold - 1, 2 * threshold].map(format_thousands);
        entries.extend([
            (Comparison::Early, format!("meet before minute {late}")),
            (Comparison::Late, format!("meet at {late} to {last_late}")),
            (Comparison::VeryLate, format!("meet at {very_late} or later")),
        ]);
    }
    entries.extend(baseline.map(|_| (Comparison::Never, "never meet".to_owned())));
    for (comparison, label) in entries {
        let mut symbol = format!(" {}  ", comparison.symbol());
        for mut line in wrap_text(&label, PLAIN, width - 4) {
            line.spans.insert(0, std::mem::replace(&mut symbol, " ".repeat(4)).into());
            lines.push(line);
        }
    }
    if let Some(target) = target {
        let symbol = format!(" {} ", Comparison::OnTarget.symbol());
        let swatch = Span::styled(symbol, palette.badge(ColorRole::Good));
        lines.push(swatch + Span::from(format!(" {}", format_target(target))));
    } else if let Some(Ok(meeting)) =
        results.find_best_cell(baseline).map(|cell| results.answers()[&cell])
    {
        let symbol = if has_numbers { " " } else { Comparison::Best.symbol() };
        let swatch = Span::styled(format!(" {symbol} "), palette.badge(ColorRole::Good));
        lines.push(swatch + Span::from(format!(" best: {}", format_answer(meeting))));
    }
    lines.extend(wrap_text("Unmarked cells change nothing", palette.muted(), width));
    lines
}

/// Formats the heat map's colours, from minute 1 to `latest_minute`.
fn format_heat_scale(latest_minute: u64, palette: Palette) -> Line<'static> {
    let mut line = Line::from("1 ");
    line.extend(HEAT_ROLES.map(|role| Span::styled("  ", PLAIN.bg(palette.get_color(role)))));
    line + Span::from(format!(" {}", format_thousands(latest_minute)))
}
