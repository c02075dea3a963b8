//! Joins columns of text into lines, so that they scroll together.

use ratatui::text::Line;

use crate::ui::lines::truncate_line;

/// Joins `columns` side by side, each `column_width` wide with one space after it.
pub fn join_columns(columns: &[Vec<Line<'static>>], column_width: u16) -> Vec<Line<'static>> {
    let row_count = columns.iter().map(Vec::len).max().unwrap_or(0);
    let join_row = |row_index: usize| {
        let mut row = Line::default();
        for column in columns {
            let part =
                truncate_line(column.get(row_index).cloned().unwrap_or_default(), column_width);
            let padding = usize::from(column_width) + 1 - part.width();
            row.extend(part);
            row.push_span(" ".repeat(padding));
        }
        row
    };
    (0..row_count).map(join_row).collect()
}
