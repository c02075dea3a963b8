//! The top row: the open map on the left, and the viewer's status on the right.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{StatefulWidget, Widget};

use super::lines::truncate_line;
use super::palette::{Palette, STRONG};
use super::text_cache::TextCache;
use crate::app::{App, Direction, Focus, Mode, Revealed, Tool};
use crate::chase::{Area, Event};
use crate::render::ColorRole;
use crate::text::{escape_control_characters, format_thousands};

/// The columns that the status leaves for the map's name.
const MIN_TITLE_WIDTH: u16 = 9;

/// The header widget.
pub struct Header<'a> {
    pub app: &'a App,
    pub revealed: &'a Revealed<'a>,
    pub palette: Palette,
}

impl StatefulWidget for Header<'_> {
    type State = TextCache;

    fn render(self, area: Rect, buffer: &mut Buffer, text_cache: &mut TextCache) {
        let status =
            truncate_line(self.join_parts(self.format_status()), area.width - MIN_TITLE_WIDTH);
        let title_width = area.width - status.width() as u16 - 2;
        let title = truncate_line(self.join_parts(self.format_title()), title_width);
        if text_cache.clear_if_changed([&title, &status], area, buffer) {
            title.render(area, buffer);
            status.right_aligned().render(area, buffer);
        }
    }
}

impl Header<'_> {
    fn join_parts(&self, parts: Vec<Span<'static>>) -> Line<'static> {
        let separator = Span::styled(" · ", self.palette.muted());
        parts.into_iter().flat_map(|part| [separator.clone(), part]).skip(1).collect()
    }

    fn format_title(&self) -> Vec<Span<'static>> {
        let document = self.app.document();
        let saved = document.saved();
        let mut parts = vec![Span::styled(self.revealed.format_source_name(), STRONG)];
        if saved.map_count() > 1 {
            let [number, count] =
                [saved.index() + 1, saved.map_count()].map(|it| format_thousands(it as u64));
            parts.push(format!("{number}/{count}").into());
        }
        parts.extend(self.revealed.heading().map(escape_control_characters).map(Span::from));
        parts.push(Span::styled(document.map().size().to_string(), self.palette.muted()));
        parts.extend(
            self.revealed.caption().map(|caption| Span::styled(caption, self.palette.muted())),
        );
        parts
    }

    /// The most urgent part is first, since the end may be truncated.
    fn format_status(&self) -> Vec<Span<'static>> {
        let Self { app, palette, .. } = *self;
        let mut parts = Vec::new();
        parts
            .extend(app.files().activity().map(|it| Span::styled(format!("{it}…"), palette.key())));
        parts.extend(app.document().is_edited().then(|| Span::styled("unsaved", palette.alert())));
        if let Some(name) = format_mode(app.mode()) {
            parts.push(Span::styled(format!(" {name} "), palette.badge(ColorRole::Text)));
        }
        if !app.mode().is_editing() {
            parts.push(self.format_playback());
            let speed = app.speed();
            let speed =
                if speed < 1000.0 { speed.to_string() } else { format_thousands(speed as u64) };
            parts.push(Span::styled(format!("{speed} min/s"), palette.muted()));
        }
        if let (Mode::Watch, Some(walker)) = (app.mode(), app.viewport().followed_walker()) {
            parts.push(format!("following {}", walker.letter()).into());
        }
        if let cells_per_pixel @ 2.. = app.project().zoom.unit_cells {
            parts.push(Span::styled(format!("1:{cells_per_pixel}"), palette.muted()));
        }
        parts
    }

    fn format_playback(&self) -> Span<'static> {
        let Some(simulation) = self.revealed.simulation() else { return "solving".into() };
        let format_badge = |text, role| Span::styled(text, self.palette.badge(role));
        match (
            self.revealed.find_events_at(simulation.minute()).next(),
            self.app.playback_direction(),
        ) {
            (Some(Event::End), _) if simulation.has_met() => format_badge(" MET ", ColorRole::Good),
            (Some(Event::End), _) => format_badge(" REPEAT ", ColorRole::Alert),
            (Some(Event::PassThrough), None) => format_badge(" SWAP ", ColorRole::Text),
            (_, None) => "paused".into(),
            (_, Some(Direction::Forward)) => "playing".into(),
            (_, Some(Direction::Backward)) => "rewinding".into(),
        }
    }
}

fn format_mode(mode: &Mode) -> Option<String> {
    let cursor = match mode {
        Mode::Watch => return None,
        Mode::Inspect { .. } => return Some("INSPECT".to_owned()),
        Mode::Edit(editor) => &editor.cursor,
    };
    let name = match (mode.focus(), cursor.tool()) {
        (Focus::Searching, _) => "SEARCH",
        (Focus::Selecting, _) => "SELECT",
        (Focus::Placing, _) => "PLACE",
        (_, Some(Tool::Pen)) => "DRAW",
        (_, Some(Tool::Eraser)) => "ERASE",
        _ => "EDIT",
    };
    Some(match cursor.selected_area().map(Area::sides) {
        Some((row_count, column_count)) => format!("{name} {row_count}×{column_count}"),
        None => name.to_owned(),
    })
}
