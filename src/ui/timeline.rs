//! The timeline, which shows the whole chase and the current minute. Markers are labelled in place.
//!
//! ```text
//! 0 ━━↻ 6 ━━━━━━━━━●─────⇄ swap ──────────↻ 102, same as 6
//! ```

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::Span;
use ratatui::widgets::{StatefulWidget, Widget};

use super::palette::{Palette, STRONG};
use crate::app::Revealed;
use crate::chase::{Event, Simulation};
use crate::render::ColorRole;
use crate::text::format_thousands;

const START_LABEL: &str = "0 ";

/// A kind of minute that has a symbol, in the timeline and in the table. Earlier variants have
/// priority when several fall in one column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Marker {
    /// The user's program first differs from the true walk.
    ProgramDifference,
    Meeting,
    /// The last edit first changes a walker's state.
    PathDifference,
    /// The minute that the end of the chase repeats, or a repeat of it.
    LapStart,
    Breakpoint,
    Swap,
    NearMiss,
    /// One walker first repeats a state.
    Repeat,
}

impl Marker {
    /// Every variant, in order.
    pub const ALL: [Self; 8] = [
        Self::ProgramDifference,
        Self::Meeting,
        Self::PathDifference,
        Self::LapStart,
        Self::Breakpoint,
        Self::Swap,
        Self::NearMiss,
        Self::Repeat,
    ];

    /// The marker for `event`, in a chase that `has_meeting` or not.
    pub fn from_event(event: Event, has_meeting: bool) -> Option<Self> {
        match event {
            Event::End if has_meeting => Some(Self::Meeting),
            Event::End => Some(Self::LapStart),
            Event::Breakpoint => Some(Self::Breakpoint),
            Event::PassThrough => Some(Self::Swap),
            Event::NearMiss => Some(Self::NearMiss),
            Event::Repeat(_) => Some(Self::Repeat),
            Event::LoopEntry(_) => None,
        }
    }

    /// Formats the marker's symbol.
    pub fn format_symbol(self, palette: Palette) -> Span<'static> {
        match self {
            Self::ProgramDifference => Span::styled("≠", palette.alert()),
            Self::Meeting => Span::styled("★", palette.success()),
            Self::LapStart => Span::styled("↻", palette.alert()),
            Self::Breakpoint => Span::styled("◆", palette.alert()),
            Self::Swap => Span::styled("⇄", STRONG),
            Self::PathDifference => Span::styled("Δ", palette.text(ColorRole::Highlight).bold()),
            Self::NearMiss => Span::styled("≈", STRONG),
            Self::Repeat => Span::styled("•", STRONG),
        }
    }

    /// The marker's description in the help.
    pub fn description(self) -> &'static str {
        match self {
            Self::ProgramDifference => "Your program first differs",
            Self::Meeting => "They meet",
            Self::LapStart => "The same pair of states",
            Self::Breakpoint => "A walker is on a breakpoint",
            Self::Swap => "They swap cells",
            Self::PathDifference => "The last edit first matters",
            Self::NearMiss => "A near miss, by one minute",
            Self::Repeat => "One walker repeats a state",
        }
    }

    fn format_label(self, minute: u64) -> Option<String> {
        match self {
            Self::ProgramDifference => Some(" yours differs ".to_owned()),
            Self::LapStart if minute > 0 => Some(format!(" {} ", format_thousands(minute))),
            Self::Breakpoint => Some(" breakpoint ".to_owned()),
            Self::Swap => Some(" swap ".to_owned()),
            Self::PathDifference => Some(" paths differ ".to_owned()),
            Self::NearMiss => Some(" near miss ".to_owned()),
            Self::Repeat => Some(" a walker repeats ".to_owned()),
            Self::Meeting | Self::LapStart => None,
        }
    }
}

/// The timeline widget.
pub struct Timeline<'a> {
    pub revealed: &'a Revealed<'a>,
    pub palette: Palette,
}

/// The rendered timeline's scale and markers, which are its mouse targets.
#[derive(Debug, Default)]
pub struct TimelineState {
    area: Rect,
    last_minute: u64,
    /// For each column of the bar, its most important marker and that marker's minute.
    markers: Vec<Option<(Marker, u64)>>,
}

impl TimelineState {
    /// Whether `position` is in the timeline's row.
    pub fn contains(&self, position: Position) -> bool {
        !self.area.is_empty() && position.y == self.area.y
    }

    /// Finds the minute for screen column `x`: that of its marker, or else the nearest.
    pub fn find_nearest_minute(&self, x: u16) -> Option<u64> {
        let last_column = self.markers.len().checked_sub(1)?;
        let column =
            usize::from(x.saturating_sub(self.area.x + START_LABEL.len() as u16)).min(last_column);
        if let (1.., Some((_, minute))) = (column, self.markers[column]) {
            return Some(minute);
        }
        let next_minute = self.get_first_minute(column);
        let candidates = [next_minute, next_minute.saturating_sub(1)];
        candidates.into_iter().min_by_key(|&minute| self.get_column(minute).abs_diff(column))
    }

    fn get_column(&self, minute: u64) -> usize {
        let last_column = self.markers.len() as u128 - 1;
        (u128::from(minute) * last_column / u128::from(self.last_minute.max(1))) as usize
    }

    /// Returns the first minute that is in `column` or after it.
    fn get_first_minute(&self, column: usize) -> u64 {
        (column as u128 * u128::from(self.last_minute)).div_ceil(self.markers.len() as u128 - 1)
            as u64
    }

    fn add_marker(&mut self, marker: Marker, minute: u64) {
        let column = self.get_column(minute);
        let candidates = self.markers[column].into_iter().chain([(marker, minute)]);
        self.markers[column] = candidates.min();
    }
}

impl StatefulWidget for Timeline<'_> {
    type State = TimelineState;

    fn render(self, area: Rect, buffer: &mut Buffer, state: &mut TimelineState) {
        let palette = self.palette;
        let Some(simulation) = self.revealed.simulation() else { return };
        let last = simulation.at(self.revealed.last_minute());
        let end_label = self.format_end_label(&last, area.width);
        let label_width = START_LABEL.len() + end_label.chars().count();
        let bar_width = usize::from(area.width).saturating_sub(label_width).max(2);
        *state = TimelineState { area, last_minute: last.minute(), markers: vec![None; bar_width] };
        self.add_markers(&last, state);

        let current_column = state.get_column(simulation.minute());
        let spans = self.format_markers(&state.markers).into_iter().enumerate();
        let bar = spans.map(|(column, span)| match span {
            // The current position highlights a marker instead of covering it.
            Some(span) if column == current_column => span.style(palette.badge(ColorRole::Text)),
            Some(span) => span,
            None if column == current_column => "●".into(),
            None if column < current_column => Span::styled("━", palette.muted()),
            None => Span::styled("─", palette.border()),
        });
        let bar_area =
            Rect { x: area.x + START_LABEL.len() as u16, width: bar_width as u16, ..area };
        // Each span is one cell, so the bar needs none of the measuring that a `Line` does.
        for (position, span) in bar_area.intersection(area).positions().zip(bar) {
            buffer[position].set_symbol(&span.content).set_style(span.style);
        }
        let end_area = Rect { x: bar_area.right(), ..area }.intersection(area);
        Span::styled(START_LABEL, palette.muted()).render(area, buffer);
        Span::styled(end_label, palette.muted()).render(end_area, buffer);
    }
}

impl Timeline<'_> {
    /// `last` is the chase at the timeline's last minute.
    fn add_markers(&self, last: &Simulation, state: &mut TimelineState) {
        if let Some(minute) = last.same_as() {
            state.add_marker(Marker::LapStart, minute);
        }
        if let Some(minute) = self.revealed.get_first_program_difference() {
            state.add_marker(Marker::ProgramDifference, minute);
        }
        if let Some(minute) = self.revealed.get_first_path_difference() {
            state.add_marker(Marker::PathDifference, minute);
        }
        // One query for each column that has an event, however many events the chase has.
        let mut start_minute = 0;
        loop {
            let events: Vec<_> = self.revealed.find_events_from(start_minute).collect();
            let Some(first_minute) = events.iter().map(|&(_, minute)| minute).min() else { break };
            start_minute =
                state.get_first_minute(state.get_column(first_minute) + 1).max(first_minute + 1);
            for (event, minute) in events {
                if let Some(marker) = Marker::from_event(event, last.has_met()) {
                    state.add_marker(marker, minute);
                }
            }
        }
    }

    /// Formats each column's symbol, and writes each label once, where it first has space.
    fn format_markers(&self, markers: &[Option<(Marker, u64)>]) -> Vec<Option<Span<'static>>> {
        let mut spans: Vec<_> = markers
            .iter()
            .map(|it| it.map(|(marker, _)| marker.format_symbol(self.palette)))
            .collect();
        let mut written_labels = Vec::new();
        for (column, marker) in markers.iter().enumerate() {
            if let Some(label) = marker.and_then(|(marker, minute)| marker.format_label(minute))
                && !written_labels.contains(&label)
                && let Some(slots) = spans.get_mut(column + 1..=column + label.len())
                && slots.iter().all(Option::is_none)
            {
                for (slot, letter) in slots.iter_mut().zip(label.chars()) {
                    *slot = Some(Span::styled(letter.to_string(), self.palette.muted()));
                }
                written_labels.push(label);
            }
        }
        spans
    }

    /// Formats the last minute and, if that takes at most half of `width`, what happens in it.
    fn format_end_label(&self, last: &Simulation, width: u16) -> String {
        let minute = format_thousands(last.minute());
        let label = match last.same_as() {
            _ if self.revealed.is_hidden() => return format!(" {minute} …"),
            None => format!(" meet at {minute}"),
            Some(earlier_minute) => {
                format!(" {minute}, same as {}", format_thousands(earlier_minute))
            }
        };
        if 2 * label.len() <= width.into() { label } else { format!(" {minute}") }
    }
}
