//! The side panel: a stack of cards in order of importance, and then the table of minutes.
//!
//! To add a row about the whole chase, edit `summary.rs`.

mod card;
mod cell;
mod distance_chart;
mod minute_table;
mod minute_text;
mod program;
mod summary;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::widgets::StatefulWidget;

pub use summary::{format_hidden_outcome, format_styled_outcome};

use super::help::format_binding;
use super::keymap::list_bindings;
use super::lines::{format_message, select_longest_version, wrap_text};
use super::palette::{PLAIN, Palette};
use super::text_cache::TextCache;
use crate::app::{App, Revealed, UserProgram};
use crate::chase::Simulation;
use crate::tasks::load::StatedAnswer;
use crate::text::{NeverReason, explain_never, format_judge_answer};
use card::{Card, CardStack};
use distance_chart::{CHART_HEIGHT, DistanceChart, DistanceChartState};
use minute_table::{MinuteTable, MinuteTableState};

/// The narrowest panel that has the table beside the cards instead of below them.
const MIN_TWO_COLUMN_WIDTH: u16 = 76;
/// The rows that the longer version of a card leaves for the table: usually, and at least.
const PREFERRED_TABLE_HEIGHT: u16 = 10;
const MIN_TABLE_HEIGHT: u16 = 4;
/// The narrowest text area that has the distance chart.
const MIN_CHART_WIDTH: u16 = 36;
/// The rows that the distance chart leaves for the table and its sentence.
const MIN_TABLE_HEIGHT_BELOW_CHART: u16 = 8;
/// No answer has more characters than this.
const MAX_ANSWER_LENGTH: usize = 24;

/// The panel widget.
pub struct Panel<'a> {
    pub app: &'a App,
    pub revealed: &'a Revealed<'a>,
    pub palette: Palette,
}

/// The panel's retained text and its mouse targets.
#[derive(Debug, Default)]
pub struct PanelState {
    pub text_cache: TextCache,
    table: MinuteTableState,
    chart: DistanceChartState,
}

impl PanelState {
    /// Forgets the rendered table and chart.
    pub fn clear_mouse_targets(&mut self) {
        self.table = MinuteTableState::default();
        self.chart = DistanceChartState::default();
    }

    /// Finds the minute that a click at `position` goes to.
    pub fn find_minute(&self, position: Position) -> Option<u64> {
        self.table.find_minute(position).or(self.chart.find_minute(position))
    }
}

impl StatefulWidget for Panel<'_> {
    type State = PanelState;

    fn render(self, area: Rect, buffer: &mut Buffer, state: &mut PanelState) {
        let Self { app, revealed, palette } = self;
        let mut stack = CardStack::new(area, palette);
        let text_cache = &mut state.text_cache;
        let summary = summary::create_card(app, revealed, stack.text_area().width, palette);
        stack.render_card(summary, buffer, text_cache);

        // What-if hides the reason's mark, and needs the space.
        let solution = revealed.solution().filter(|_| revealed.what_if().is_none());
        let never_reason = solution.and_then(|index| explain_never(index.survey()));
        let has_cards = !self.create_cards(stack.text_area().width).is_empty()
            || app.program().is_some()
            || never_reason.is_some();
        let mut right_stack =
            (area.width >= MIN_TWO_COLUMN_WIDTH && has_cards).then(|| stack.split_off_right());
        self.render_cards(
            &mut stack,
            never_reason.as_ref(),
            right_stack.is_none(),
            buffer,
            text_cache,
        );

        let stack = right_stack.as_mut().unwrap_or(&mut stack);
        let text_area = stack.text_area();
        if let Some(program) = app.program().filter(|it| it.shows_checklist()) {
            let checklist = program::create_checklist_card(program, text_area.height, palette);
            stack.render_card(checklist, buffer, text_cache);
        } else if let Some(simulation) = revealed.simulation() {
            let min_height = CHART_HEIGHT + stack.frame_height() + MIN_TABLE_HEIGHT_BELOW_CHART;
            if text_area.width >= MIN_CHART_WIDTH
                && text_area.height >= min_height
                && revealed.solution().is_some()
            {
                let chart =
                    DistanceChart { simulation, last_minute: revealed.last_minute(), palette };
                let chart_area = stack.render_blank_card(
                    &chart.format_title(),
                    CHART_HEIGHT,
                    buffer,
                    text_cache,
                );
                chart.render(chart_area, buffer, &mut state.chart);
            }
            let table_area =
                stack.render_blank_card("Minutes", stack.text_area().height, buffer, text_cache);
            MinuteTable { revealed, simulation, palette }.render(
                table_area,
                buffer,
                &mut state.table,
            );
        } else if app.mode().is_editing() && text_area.height >= MIN_TABLE_HEIGHT {
            stack.render_card(self.create_tools_card(text_area.width), buffer, text_cache);
        }
    }
}

impl Panel<'_> {
    /// Renders the cards below the summary. With `is_above_table`, they leave space for the table.
    fn render_cards(
        &self,
        stack: &mut CardStack,
        never_reason: Option<&NeverReason>,
        is_above_table: bool,
        buffer: &mut Buffer,
        text_cache: &mut TextCache,
    ) {
        let width = stack.text_area().width;
        let get_max_height = |stack: &CardStack, table_height: u16| {
            let reserved_height =
                if is_above_table { table_height + stack.frame_height() } else { 0 };
            stack.text_area().height.saturating_sub(reserved_height)
        };
        for card in self.create_cards(width) {
            stack.render_card(card, buffer, text_cache);
        }
        let create_program_card = |program: &UserProgram| {
            program::create_card(
                program,
                self.revealed,
                width,
                get_max_height(stack, MIN_TABLE_HEIGHT),
                self.palette,
            )
        };
        if let Some(card) = self.app.program().map(create_program_card) {
            stack.render_card(card, buffer, text_cache);
        }
        if let Some(NeverReason { sentences, cell }) = never_reason {
            // The proof matters most once the pair has repeated. The editor has no table.
            let max_height = match self.revealed.simulation().map(Simulation::same_as) {
                Some(Some(_)) => get_max_height(stack, MIN_TABLE_HEIGHT),
                Some(None) => get_max_height(stack, PREFERRED_TABLE_HEIGHT),
                None => stack.text_area().height,
            };
            let versions = (1..=sentences.len())
                .map(|count| wrap_text(&sentences[..count].join(" "), PLAIN, width));
            let lines = select_longest_version(versions.collect(), max_height);
            // A user who is debugging a program needs the table more.
            if self.app.program().is_none() || lines.len() <= max_height.into() {
                let title = if cell.is_some() { "◇ Why never" } else { "Why never" };
                stack.render_card(Card::new(title, lines), buffer, text_cache);
            }
        }
    }

    /// Creates the cards that have only one version, most important first.
    fn create_cards(&self, width: u16) -> Vec<Card> {
        let Self { app, revealed, palette } = *self;
        let cards = [
            app.files()
                .file_error()
                .map(|error| Card::new("The file", format_message(error, width, palette))),
            self.create_answer_file_card(width),
            cell::create_what_if_card(app, revealed, width, palette),
            cell::create_visits_card(app, revealed, width, palette),
        ];
        cards.into_iter().flatten().collect()
    }

    fn create_answer_file_card(&self, width: u16) -> Option<Card> {
        let StatedAnswer { file_name, text } = self.revealed.wrong_stated_answer()?;
        let contents = match text.chars().count() {
            0 => "is empty".to_owned(),
            1..=MAX_ANSWER_LENGTH => format!("says {text}"),
            _ => "holds other text".to_owned(),
        };
        let answer = format_judge_answer(self.revealed.solution()?.chase().meeting());
        let sentence = format!("{file_name} {contents}, but the answer is {answer}");
        Some(Card::new("The answer file", wrap_text(&sentence, self.palette.alert(), width)))
    }

    fn create_tools_card(&self, width: u16) -> Card {
        let bindings = list_bindings(self.app.mode().focus());
        let tools =
            bindings.filter(|binding| binding.focuses.iter().all(|focus| focus.is_editor()));
        Card::new(
            "Tools",
            tools.map(|binding| format_binding(binding, width, self.palette)).collect(),
        )
    }
}
