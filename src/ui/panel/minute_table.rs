//! The table of minutes, which follows the current minute as a debugger follows its step.
//!
//! ```text
//!       Farmer Cows
//!    9   1,10→  1,4 →
//! ▸ 10   1,10↓  1,4 ↓ both turn
//!   11   2,10↓  2,4 ↓
//! ```

use std::cmp::Ordering;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Row, StatefulWidget, Table, Widget};

use super::minute_text::{
    describe_minute, format_note, format_printed_line, format_program_cell, has_turned,
};
use crate::app::Revealed;
use crate::chase::{Simulation, State, Walker};
use crate::render::ColorRole;
use crate::text::{format_thousands, get_arrow};
use crate::ui::lines::wrap_text;
use crate::ui::palette::{PLAIN, Palette, STRONG};
use crate::ui::timeline::Marker;

/// Rows are reserved for a sentence of this length, so that the table's height stays constant.
const RESERVED_SENTENCE_LENGTH: usize = 96;
/// The fewest minutes that the table shows above the sentence, and above the program's own line.
const MIN_ROWS_ABOVE_SENTENCE: usize = 7;
const MIN_ROWS_ABOVE_PRINTED_LINE: usize = 5;
/// A pause at an event shows its sentence even if that leaves only this many minutes.
const MIN_ROWS_ABOVE_EVENT: usize = 2;

/// The table widget, with a sentence about the current minute below it.
pub struct MinuteTable<'a> {
    pub revealed: &'a Revealed<'a>,
    pub simulation: &'a Simulation,
    pub palette: Palette,
}

/// The rendered rows, which are mouse targets.
#[derive(Debug, Default)]
pub struct MinuteTableState {
    row_area: Rect,
    first_minute: u64,
}

impl MinuteTableState {
    /// Finds the minute of the row at `position`.
    pub fn find_minute(&self, position: Position) -> Option<u64> {
        self.row_area
            .contains(position)
            .then(|| self.first_minute + u64::from(position.y - self.row_area.y))
    }
}

impl StatefulWidget for MinuteTable<'_> {
    type State = MinuteTableState;

    fn render(self, area: Rect, buffer: &mut Buffer, state: &mut MinuteTableState) {
        let details = self.format_details(area);
        let [table_area, details_area] =
            area.layout(&Layout::vertical([Fill(1), Length(details.len() as u16)]));
        Text::from(details).render(details_area, buffer);

        // A third of the rows come after the current minute.
        let header_height = u16::from(table_area.height > 1);
        let row_count = u64::from(table_area.height - header_height);
        let end = (self.simulation.minute() + 1 + row_count / 3)
            .max(row_count)
            .min(self.revealed.last_minute() + 1);
        let minutes = end.saturating_sub(row_count)..end;
        let row_area = Rect {
            y: area.y + header_height,
            height: (minutes.end - minutes.start) as u16,
            ..area
        };
        *state = MinuteTableState { row_area, first_minute: minutes.start };

        let columns = self.measure_columns(area.width.into());
        let mut widths =
            vec![1 + columns.minute_width, columns.state_width(), columns.state_width()];
        widths.extend((columns.note_width > 0).then_some(columns.note_width));
        let rows = minutes.map(|minute| self.format_row(&self.simulation.at(minute), columns));
        let mut table = Table::new(rows, widths.into_iter().map(|width| Length(width as u16)));
        if header_height > 0 {
            table = table.header(self.format_header());
        }
        Widget::render(table, table_area, buffer);
    }
}

/// The columns' widths. They fit the largest values, so they are the same at every minute.
#[derive(Clone, Copy)]
struct Columns {
    /// Whether minutes are too long to fit, and are shown as offsets from the current one.
    is_relative: bool,
    minute_width: usize,
    row_digit_count: usize,
    column_digit_count: usize,
    note_width: usize,
}

impl Columns {
    /// The width of a row, a comma, a column and an arrow.
    fn state_width(self) -> usize {
        self.row_digit_count + self.column_digit_count + 2
    }
}

impl MinuteTable<'_> {
    /// Formats the program's own line and the sentence, as far as `area` has space for them.
    fn format_details(&self, area: Rect) -> Vec<Line<'static>> {
        let height = usize::from(area.height);
        let mut lines = Vec::new();
        if self.revealed.has_program_walk() && height > MIN_ROWS_ABOVE_PRINTED_LINE {
            lines.push(format_printed_line(
                self.revealed,
                self.simulation.minute(),
                area.width,
                self.palette,
            ));
        }
        let mut sentence =
            wrap_text(&describe_minute(self.revealed, self.simulation), PLAIN, area.width);
        let reserved_height =
            RESERVED_SENTENCE_LENGTH.div_ceil(area.width.max(1).into()).max(sentence.len());
        let free_height = height.saturating_sub(lines.len());
        if free_height > MIN_ROWS_ABOVE_SENTENCE + reserved_height {
            sentence.resize(reserved_height, Line::default());
            lines.extend(sentence);
        } else if free_height > MIN_ROWS_ABOVE_EVENT + sentence.len()
            && self.revealed.is_paused_at_event()
        {
            lines.extend(sentence);
        }
        lines
    }

    fn measure_columns(&self, table_width: usize) -> Columns {
        let map_size = self.simulation.chase().map().size();
        let count_digits = |side: u16| (side.ilog10() as usize + 1).max(2);
        let mut columns = Columns {
            is_relative: false,
            minute_width: format_thousands(self.revealed.last_minute()).len().max(3),
            row_digit_count: count_digits(map_size.rows()),
            column_digit_count: count_digits(map_size.cols()),
            note_width: 0,
        };
        let marker_and_states_width = 1 + 2 * (1 + columns.state_width());
        if marker_and_states_width + columns.minute_width > table_width {
            columns.is_relative = true;
            columns.minute_width = 3;
        }
        columns.note_width =
            table_width.saturating_sub(marker_and_states_width + columns.minute_width + 1);
        columns
    }

    fn format_header(&self) -> Row<'static> {
        let format_name = |walker, name| {
            Line::from(Span::styled(name, self.palette.text(ColorRole::for_text(walker)).bold()))
                .right_aligned()
        };
        let program_name = if self.revealed.has_program_walk() { "Yours" } else { "" };
        Row::new([
            Line::default(),
            format_name(Walker::Farmer, "Farmer"),
            format_name(Walker::Cows, "Cows "),
            Span::styled(program_name, self.palette.text(ColorRole::Ghost).bold()).into(),
        ])
    }

    /// `simulation` is the chase at the row's minute.
    fn format_row(&self, simulation: &Simulation, columns: Columns) -> Row<'static> {
        let Self { revealed, palette, .. } = *self;
        let order = simulation.minute().cmp(&self.simulation.minute());
        let marker = match self.find_marker(simulation) {
            _ if order == Ordering::Equal => "▸".into(),
            Some(marker) => marker.format_symbol(palette),
            None => " ".into(),
        };
        let minute = match simulation.minute() as i64 - self.simulation.minute() as i64 {
            _ if !columns.is_relative => format_thousands(simulation.minute()),
            0 => "now".to_owned(),
            offset => format!("{offset:+}"),
        };
        let [farmer, cows] = Walker::BOTH.map(|walker| {
            let is_highlighted = has_turned(simulation, walker) && order != Ordering::Greater;
            let style = if is_highlighted {
                palette.text(ColorRole::for_text(walker)).bold()
            } else {
                PLAIN
            };
            Span::styled(format_state(simulation.states()[walker], columns), style).into()
        });
        let note = if revealed.has_program_walk() {
            format_program_cell(revealed, simulation, columns.note_width, palette)
        } else {
            Span::styled(format_note(revealed, simulation, columns.note_width), palette.muted())
        };
        let minute = Span::from(format!("{minute:>width$}", width = columns.minute_width));
        Row::new([marker + minute, farmer, cows, note.into()]).style(match order {
            Ordering::Less => PLAIN,
            Ordering::Equal => STRONG.bg(palette.get_color(ColorRole::PlotLoop)),
            Ordering::Greater => palette.muted(),
        })
    }

    fn find_marker(&self, simulation: &Simulation) -> Option<Marker> {
        if self.revealed.get_first_program_difference() == Some(simulation.minute()) {
            return Some(Marker::ProgramDifference);
        }
        if self.revealed.get_first_path_difference() == Some(simulation.minute()) {
            return Some(Marker::PathDifference);
        }
        let mut events = self.revealed.find_events_at(simulation.minute());
        events.find_map(|event| Marker::from_event(event, simulation.has_met()))
    }
}

fn format_state(State { cell, heading }: State, columns: Columns) -> String {
    let Columns { row_digit_count, column_digit_count, .. } = columns;
    format!(
        "{:>row_digit_count$},{:<column_digit_count$}{}",
        cell.row + 1,
        cell.col + 1,
        get_arrow(heading)
    )
}
