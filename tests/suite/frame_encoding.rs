//! Tests that a terminal which receives each encoded frame shows the rendered cells.

use crossterm::event::Event;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use ttwo::runtime::{ColorDepth, FrameEncoder};
use unicode_width::UnicodeWidthStr;

use crate::support::viewer::{Viewer, parse_key};

/// The picker's text field gets wide characters and clusters, which then move by one column.
const KEYS: &str =
    "→ → p End ← t e w Esc Esc ? Esc o 地 図 e \u{301} \u{302} \u{303} Home x Backspace Esc";

fn convert_color(color: vt100::Color) -> Color {
    match color {
        vt100::Color::Default => Color::Reset,
        vt100::Color::Idx(index) => Color::Indexed(index),
        vt100::Color::Rgb(red, green, blue) => Color::Rgb(red, green, blue),
    }
}

fn assert_screen_matches(screen: &vt100::Screen, buffer: &Buffer, key: &str) {
    for position in buffer.area.positions() {
        let (actual, expected) = (screen.cell(position.y, position.x).unwrap(), &buffer[position]);
        if position.x > 0 && buffer[(position.x - 1, position.y)].symbol().width() > 1 {
            continue;
        }
        let is_reversed = expected.modifier.contains(Modifier::REVERSED);
        let is_bold = expected.modifier.contains(Modifier::BOLD);
        assert_eq!(
            (actual.contents().trim(), convert_color(actual.bgcolor()), actual.inverse()),
            (expected.symbol().trim(), expected.bg, is_reversed),
            "at {position} after {key}"
        );
        if expected.symbol() != " " || is_reversed {
            let actual_style = (convert_color(actual.fgcolor()), actual.bold());
            assert_eq!(actual_style, (expected.fg, is_bold), "at {position} after {key}");
        }
    }
}

#[test]
fn encoded_frames_reproduce_the_buffer() {
    let area = Rect::new(0, 0, 171, 50);
    for color_depth in [ColorDepth::TrueColor, ColorDepth::Indexed, ColorDepth::Monochrome] {
        let mut session =
            Viewer::with_depth(&["--paused", "--gallery", "sample"], color_depth).session;
        session.resize(area);
        let mut encoder = FrameEncoder::default();
        let [height, width] = [area.height, area.width].map(|it| it.try_into().unwrap());
        let mut terminal = vt100::Parser::new(height, width, 0);
        for key in KEYS.split(' ') {
            session.handle_event(Event::Key(parse_key(key)));
            session.wait_for_workers();
            terminal.process(&encoder.encode_frame(&mut session).unwrap());
            assert_screen_matches(terminal.screen(), session.buffer(), key);
            assert_eq!(encoder.encode_frame(&mut session).unwrap(), b"", "after {key}");
        }
    }
}
