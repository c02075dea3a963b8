//! The picker: a text field, the list that it filters, and a preview of the selected map.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{List, ListState, StatefulWidget, Widget};

use super::board::{self, BoardState, BoardView};
use super::lines::{
    format_message, format_text_field, format_title, truncate_line, truncate_lines, wrap_text,
};
use super::palette::Palette;
use super::panel::{format_hidden_outcome, format_styled_outcome};
use crate::app::{Picker, StatusMessage};
use crate::render::{Board, ColorRole, Projection};
use crate::tasks::browse::Preview;
use crate::text::{describe_io_error, escape_path, format_count, format_thousands};

/// The narrowest area that has the preview beside the list.
const MIN_SIDE_BY_SIDE_WIDTH: u16 = 56;
/// The shortest area that has the preview below the list.
const MIN_STACKED_HEIGHT: u16 = 24;
/// The rows above the preview's board.
const SUMMARY_HEIGHT: u16 = 2;

/// The picker widget.
pub struct PickerView<'a> {
    pub picker: &'a Picker,
    pub palette: Palette,
}

/// The picker's preview, and its page size.
#[derive(Debug, Default)]
pub struct PickerState {
    pub preview: BoardState,
    /// The lines that Page Up and Page Down move the selection by.
    pub page_height: u16,
}

impl StatefulWidget for PickerView<'_> {
    type State = PickerState;

    fn render(self, area: Rect, buffer: &mut Buffer, state: &mut PickerState) {
        let Self { picker, palette } = self;
        let directory =
            picker.listing_result().and_then(|it| it.as_ref().ok()).map_or_default(escape_path);
        let match_count = picker.matching_labels().len();
        let selected_number = match_count.min(picker.selected_index() + 1);
        let [selected_number, match_count] =
            [selected_number, match_count].map(|it| format_thousands(it as u64));
        let block =
            palette.create_box().title(format_title(&directory, area.width, palette)).title_bottom(
                Span::styled(format!(" {selected_number} of {match_count} "), palette.muted()),
            );
        let inner_area = block.inner(area);
        block.render(area, buffer);

        let [field_area, body_area] = inner_area.layout(&Layout::vertical([Length(1), Fill(1)]));
        format_text_field("Open: ", picker.input(), field_area.width, palette)
            .render(field_area, buffer);
        let (list_area, preview_area) = split_body(body_area);
        state.page_height = list_area.height;
        self.render_list(list_area, buffer);
        if let Some(preview_area) = preview_area {
            self.render_preview(preview_area, buffer, &mut state.preview);
        }
    }
}

impl PickerView<'_> {
    fn render_list(&self, area: Rect, buffer: &mut Buffer) {
        let Self { picker, palette } = *self;
        let match_count = picker.matching_labels().len();
        if match_count == 0 {
            let (text, style) = match picker.listing_result() {
                Some(Ok(_)) => ("Nothing matches".to_owned(), palette.muted()),
                Some(Err(error)) => (
                    format!("Cannot list that directory: {}", describe_io_error(error)),
                    palette.alert(),
                ),
                None => ("Reading the directory…".to_owned(), palette.muted()),
            };
            return Text::from(truncate_lines(wrap_text(&text, style, area.width), area.as_size()))
                .render(area, buffer);
        }
        // Only the visible labels become list items, since a directory may have thousands.
        let row_count = usize::from(area.height);
        let offset = picker
            .selected_index()
            .saturating_sub(row_count / 2)
            .min(match_count.saturating_sub(row_count));
        let labels = picker.matching_labels().skip(offset).take(row_count);
        let items = labels.map(|label| truncate_line(label.to_owned().into(), area.width - 2));
        let list =
            List::new(items).highlight_symbol("▸ ").highlight_style(palette.badge(ColorRole::Text));
        let mut state = ListState::default().with_selected(Some(picker.selected_index() - offset));
        StatefulWidget::render(list, area, buffer, &mut state);
    }

    fn render_preview(&self, area: Rect, buffer: &mut Buffer, state: &mut BoardState) {
        let palette = self.palette;
        match self.picker.preview() {
            None if self.picker.is_loading_preview() => {
                Text::styled("Reading…", palette.muted()).render(area, buffer)
            }
            None => {}
            Some(Err(error)) => {
                let lines = format_message(&StatusMessage::from(error), area.width, palette);
                Text::from(truncate_lines(lines, area.as_size())).render(area, buffer);
            }
            Some(Ok(preview)) => {
                let [summary_area, board_area] =
                    area.layout(&Layout::vertical([Length(SUMMARY_HEIGHT), Fill(1)]));
                let summary = truncate_lines(self.format_summary(preview), summary_area.as_size());
                Text::from(summary).centered().render(summary_area, buffer);
                let surface = board::get_viewport_surface(board_area, palette);
                let projection = Projection::fit_map(preview.map.size(), surface);
                BoardView { board: &Board::new(projection, &preview.map), palette }
                    .render(board_area, buffer, state);
            }
        }
    }

    fn format_summary(&self, preview: &Preview) -> Vec<Line<'static>> {
        let outcome = match &preview.outcome {
            Some(outcome) => format_styled_outcome(outcome.meeting, self.palette),
            None => format_hidden_outcome(self.palette),
        };
        let description =
            match (preview.outcome.as_ref().and_then(|it| it.caption), preview.map_count) {
                (Some(caption), _) => caption.to_owned(),
                (None, 1) => String::new(),
                (None, count @ Preview::MAX_MAP_COUNT) => {
                    format!("The first of {count} or more maps")
                }
                (None, count) => format!("The first of {}", format_count(count as u64, "map")),
            };
        vec![
            Line::from(vec![format!("{} · ", preview.map.size()).into(), outcome]),
            Span::styled(description, self.palette.muted()).into(),
        ]
    }
}

/// Splits `area` into the list and, if there is space, the preview.
fn split_body(area: Rect) -> (Rect, Option<Rect>) {
    let layout = if area.width >= MIN_SIDE_BY_SIDE_WIDTH {
        Layout::horizontal([Length((area.width * 3 / 8).min(60)), Fill(1)]).spacing(2)
    } else if area.height >= MIN_STACKED_HEIGHT {
        Layout::vertical([Length(area.height * 2 / 5), Fill(1)]).spacing(1)
    } else {
        return (area, None);
    };
    let [list_area, preview_area] = area.layout(&layout);
    (list_area, Some(preview_area))
}
