//! Describes one minute for the table: what happened, and what the user's program printed.
//!
//! Each `simulation` parameter is the chase at the minute to describe.

use itertools::Itertools;
use ratatui::text::{Line, Span};

use crate::app::Revealed;
use crate::chase::{Event, Move, Pair, Simulation, Walker};
use crate::judge::Position;
use crate::text::{format_excerpt, format_thousands, get_arrow};
use crate::ui::lines::truncate_line;
use crate::ui::palette::Palette;

/// Whether `walker` spent the minute turning.
pub fn has_turned(simulation: &Simulation, walker: Walker) -> bool {
    simulation.last_moves().is_some_and(|moves| moves[walker] != Move::Step)
}

/// Formats the minute's turns and its most important event, as far as they fit in `width`. A turn
/// has priority, since an event also has a marker.
pub fn format_note(revealed: &Revealed<'_>, simulation: &Simulation, width: usize) -> String {
    let event = format_event_label(revealed, simulation);
    let turn = match Walker::BOTH.map(|walker| has_turned(simulation, walker)) {
        [true, true] => Some("both turn"),
        [true, false] => Some("F turns"),
        [false, true] => Some("C turns"),
        [false, false] => None,
    };
    let versions = match (event, turn) {
        (Some(event), Some(turn)) => {
            vec![format!("{event}, {turn}"), format!("{event}+turn"), turn.into(), "turn".into()]
        }
        (None, Some(turn)) => vec![turn.into(), "turn".into()],
        (Some(event), None) => vec![event.into(), event.rsplit(' ').take(1).collect()],
        (None, None) => Vec::new(),
    };
    versions.into_iter().find(|text| text.len() <= width).unwrap_or_default()
}

fn format_event_label(revealed: &Revealed<'_>, simulation: &Simulation) -> Option<&'static str> {
    Some(match list_events(revealed, simulation).as_slice() {
        [Event::End, ..] if simulation.has_met() => "meet",
        [Event::End, ..] => "repeat",
        [Event::Breakpoint, ..] => "break",
        [Event::PassThrough, ..] => "swap",
        [Event::NearMiss, ..] => "near miss",
        [Event::Repeat(_), Event::Repeat(_), ..] => "both repeat",
        [Event::Repeat(Walker::Farmer), ..] => "F repeats",
        [Event::Repeat(Walker::Cows), ..] => "C repeats",
        [Event::LoopEntry(_), Event::LoopEntry(_)] => "on loops",
        [Event::LoopEntry(Walker::Farmer), ..] => "F on loop",
        [Event::LoopEntry(Walker::Cows), ..] => "C on loop",
        [] if revealed.get_first_path_difference() == Some(simulation.minute()) => "differs",
        [] => return None,
    })
}

/// Lists the minute's events, most important first. Every minute of a run of near misses has that
/// event here, and a swap does not.
fn list_events(revealed: &Revealed<'_>, simulation: &Simulation) -> Vec<Event> {
    let minute = simulation.minute();
    let events = revealed.find_events_at(minute).collect_vec();
    let is_near_miss = revealed.solution().is_some()
        && !events.contains(&Event::PassThrough)
        && simulation.chase().find_late_walker(minute).is_some();
    let has_event = |event: &Event| match event {
        Event::NearMiss => is_near_miss,
        _ => events.contains(event),
    };
    Event::ALL.into_iter().filter(has_event).collect()
}

/// Describes both walkers' moves and the minute's events.
pub fn describe_minute(revealed: &Revealed<'_>, simulation: &Simulation) -> String {
    let events = list_events(revealed, simulation);
    let chase = simulation.chase();
    let orbits = chase.orbits();
    let is_last_repeat = matches!(events.first(), Some(Event::Repeat(_)))
        && simulation.minute() == orbits.farmer.states().max(orbits.cows.states());
    if is_last_repeat && chase.meeting().is_some() {
        return "Each has repeated a state, but the pair has not. A repeat test on each walker alone \
                would stop here, and be wrong."
            .to_owned();
    }
    let mut clauses = match simulation.last_moves() {
        // Both walkers step in a near miss, so its own clause replaces theirs.
        Some(_) if events.contains(&Event::NearMiss) => Vec::new(),
        Some(moves) => {
            Walker::BOTH.map(|walker| describe_move(simulation, walker, moves[walker])).into()
        }
        None => vec!["Both start facing north".to_owned()],
    };
    let (near_miss, others): (Vec<_>, Vec<_>) =
        events.into_iter().rev().partition(|&event| event == Event::NearMiss);
    clauses.extend(near_miss.into_iter().chain(others).map(|it| describe_event(simulation, it)));
    if revealed.get_first_path_difference() == Some(simulation.minute()) {
        clauses.push("the old path differs from here".to_owned());
    }
    clauses.join("; ") + "."
}

fn describe_move(simulation: &Simulation, walker: Walker, last_move: Move) -> String {
    let (subject, copula) = match walker {
        Walker::Farmer => ("The farmer", "is"),
        Walker::Cows => ("the cows", "are"),
    };
    let suffix = walker.verb_ending();
    let heading = simulation.states()[walker].heading;
    match last_move {
        Move::Step => format!("{subject} step{suffix} {heading}"),
        Move::TurnAtEdge => format!("{subject} {copula} at the edge and turn{suffix} {heading}"),
        Move::TurnAtObstacle(_) => format!("{subject} {copula} blocked and turn{suffix} {heading}"),
    }
}

fn describe_event(simulation: &Simulation, event: Event) -> String {
    match event {
        Event::LoopEntry(Walker::Farmer) => "the farmer enters his loop".to_owned(),
        Event::LoopEntry(Walker::Cows) => "the cows enter their loop".to_owned(),
        Event::Repeat(walker) => {
            let lead_in = format_thousands(simulation.chase().orbits()[walker].lead_in());
            format!("{} repeats minute {lead_in}", walker.letter())
        }
        Event::NearMiss => {
            let walker = simulation.chase().find_late_walker(simulation.minute());
            let walker = walker.expect("a near miss has a late walker");
            let subject = Pair { farmer: "the farmer is", cows: "the cows are" }[walker];
            format!("A near miss: {subject} a minute late at {}", simulation.states()[walker].cell)
        }
        Event::PassThrough => "they pass through each other".to_owned(),
        Event::Breakpoint => "a breakpoint".to_owned(),
        Event::End if let Some(minute) = simulation.same_as() => {
            format!("the pair repeats minute {}", format_thousands(minute))
        }
        Event::End => "they meet".to_owned(),
    }
}

/// Formats the program's positions that differ from the true ones, as far as they fit in `width`.
pub fn format_program_cell(
    revealed: &Revealed<'_>,
    simulation: &Simulation,
    width: usize,
    palette: Palette,
) -> Span<'static> {
    let positions = Walker::BOTH
        .map(|walker| Some((walker, revealed.get_program_position(walker, simulation.minute())?)));
    let is_wrong =
        |(walker, position): &(Walker, &Position)| !position.matches(simulation.states()[*walker]);
    let differences =
        positions.into_iter().flatten().filter(is_wrong).map(format_position).collect_vec();
    let Some(first_difference) = differences.first() else {
        let text = match positions {
            [Some(_), Some(_)] => "same",
            [Some(_), None] => "F same",
            [None, Some(_)] => "C same",
            [None, None] => "",
        };
        return Span::styled(text, palette.muted());
    };
    let ellipsis = if differences.len() > 1 { "…" } else { "" };
    let versions = [differences.join(" "), format!("{first_difference}{ellipsis}")];
    let fitting_version = versions.into_iter().find(|text| text.chars().count() <= width);
    Span::styled(
        fitting_version.unwrap_or_else(|| "differs".to_owned()),
        palette.alert().not_bold(),
    )
}

/// Formats the text that the program printed for `minute`.
pub fn format_printed_line(
    revealed: &Revealed<'_>,
    minute: u64,
    width: u16,
    palette: Palette,
) -> Line<'static> {
    let positions =
        Walker::BOTH.into_iter().filter_map(|walker| revealed.get_program_position(walker, minute));
    let text =
        positions.map(|position| format_excerpt(&position.line, width.into())).dedup().join(" / ");
    if text.is_empty() {
        return Span::styled("No line for this minute", palette.muted()).into();
    }
    truncate_line(Span::styled("Printed: ", palette.muted()) + Span::from(text), width)
}

fn format_position((walker, position): (Walker, &Position)) -> String {
    let (row, column) = position.coordinates;
    let arrow = position.heading.map_or_default(|heading| get_arrow(heading).to_string());
    format!("{} {},{}{arrow}", walker.letter(), row.saturating_add(1), column.saturating_add(1))
}
