//! The first card: the minute, the size of the visited-state set, the outcome and the orbits.

use ratatui::text::{Line, Span};

use super::card::Card;
use crate::app::{App, Revealed};
use crate::chase::{ChaseIndex, Simulation, Walker};
use crate::render::{ColorRole, MapChange};
use crate::text::{format_answer, format_outcome, format_thousands, format_visited_counts};
use crate::ui::lines::{wrap_phrases, wrap_text};
use crate::ui::palette::{Palette, STRONG};

/// Formats the placeholder for a hidden outcome.
pub fn format_hidden_outcome(palette: Palette) -> Span<'static> {
    Span::styled("Outcome hidden", palette.muted())
}

/// Formats `Meet at minute N` or `Never meet`.
pub fn format_styled_outcome(meeting: Option<u64>, palette: Palette) -> Span<'static> {
    Span::styled(
        format_outcome(meeting),
        if meeting.is_some() { palette.success() } else { palette.alert() },
    )
}

/// Creates the card, with its lines wrapped at `width`.
pub fn create_card(app: &App, revealed: &Revealed<'_>, width: u16, palette: Palette) -> Card {
    let is_editing = app.mode().is_editing();
    let mut lines = revealed.simulation().map_or_default(|it| format_progress(it, width, palette));
    let mut phrases = match revealed.solution() {
        Some(solution) => vec![format_styled_outcome(solution.chase().meeting(), palette)],
        None if revealed.is_solving() => vec![Span::styled("Solving…", STRONG)],
        None => vec![format_hidden_outcome(palette)],
    };
    let change = revealed.get_change();
    let change_style = palette.text(ColorRole::Highlight);
    let old_answer = change.map(|it| format!("(Was {})", format_answer(it.old.chase().meeting())));
    phrases.extend(old_answer.map(|text| Span::styled(text, change_style)));
    lines.extend(wrap_phrases(phrases, width));
    let mut rows = Vec::from_iter(change.map(|it| Span::styled(describe_paths(it), change_style)));
    // The what-if card shows the cursor's cell itself.
    if let Some(cursor) = app.mode().cursor().filter(|_| is_editing && revealed.what_if().is_none())
    {
        rows.push(Span::styled(format!("Cursor at {cursor}"), palette.muted()));
    }
    lines.extend(rows.iter().flat_map(|row| wrap_text(&row.content, row.style, width)));
    if let Some(solution) = revealed.solution().filter(|_| is_editing || revealed.shows_orbits()) {
        lines.extend(
            Walker::BOTH
                .into_iter()
                .flat_map(|walker| format_orbit(solution, walker, width, palette)),
        );
    }
    Card::new("Chase", lines)
}

fn format_progress(simulation: &Simulation, width: u16, palette: Palette) -> Vec<Line<'static>> {
    let mut phrases =
        vec![Span::styled(format!("Minute {}", format_thousands(simulation.minute())), STRONG)];
    if let Some(minute) = simulation.same_as() {
        phrases.push(Span::styled(
            format!("same as minute {}", format_thousands(minute)),
            palette.alert(),
        ));
    }
    let mut lines = wrap_phrases(phrases, width);
    let counts = format_visited_counts(simulation);
    let [farmer_style, cows_style] = Walker::BOTH.map(|it| palette.text(ColorRole::for_text(it)));
    let phrases = std::iter::zip(counts, [STRONG, farmer_style, cows_style]);
    lines.extend(wrap_phrases(
        phrases.map(|(text, style)| Span::styled(text, style)).collect(),
        width,
    ));
    lines
}

fn describe_paths(change: MapChange<'_>) -> String {
    change.difference.first_minute.map_or_else(
        || "Same paths".to_owned(),
        |minute| format!("Paths differ from minute {}", format_thousands(minute)),
    )
}

fn format_orbit(
    solution: &ChaseIndex,
    walker: Walker,
    width: u16,
    palette: Palette,
) -> Vec<Line<'static>> {
    let orbit = solution.chase().orbits()[walker];
    let style = palette.text(ColorRole::for_text(walker));
    let phrases = vec![
        Span::styled(walker.letter().to_string(), style.bold()),
        Span::styled(format!("╌ lead-in {},", format_thousands(orbit.lead_in())), style),
        Span::styled(format!("─ period {}", format_thousands(orbit.period())), style),
    ];
    wrap_phrases(phrases, width)
}
