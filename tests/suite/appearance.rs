//! Colors and symbols, on every screen and for every set of terminal capabilities.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier};
use ttwo::runtime::{Capabilities, Charset, ColorDepth};

use crate::support::ui_states::UI_STATE_SCRIPTS;
use crate::support::viewer::Viewer;

/// Calls `check` after each of `UI_STATE_SCRIPTS`, for five combinations of map and screen size.
fn for_each_ui_state(options: &[&str], capabilities: Capabilities, mut check: impl FnMut(&Viewer)) {
    for (name, width, height) in [
        ("sample", 50, 20),
        ("pass-through", 80, 24),
        ("out-of-step", 200, 60),
        ("longest", 120, 35),
        ("large", 80, 24),
    ] {
        let args = [&["--paused", "--gallery", name], options].concat();
        let mut viewer = Viewer::with_capabilities(&args, capabilities);
        viewer.resize(width, height);
        for keys in UI_STATE_SCRIPTS {
            check(viewer.press_keys(keys).advance_time(60));
        }
    }
}

/// Returns the RGB channels of `color`. Panics if they depend on the terminal's palette.
fn to_rgb(color: Color) -> [u8; 3] {
    match color {
        Color::Rgb(red, green, blue) => [red, green, blue],
        Color::Indexed(gray_index @ 232..) => [8 + 10 * (gray_index - 232); 3],
        Color::Indexed(cube_index @ 16..) => [36, 6, 1].map(|divisor| {
            [0, 95, 135, 175, 215, 255][usize::from((cube_index - 16) / divisor % 6)]
        }),
        _ => panic!("{color} depends on the terminal's palette"),
    }
}

/// Returns the WCAG contrast ratio between `a` and `b`.
fn compute_contrast_ratio(a: Color, b: Color) -> f64 {
    let [a, b] = [a, b].map(|color| {
        let [red, green, blue] = to_linear_rgb(color);
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    });
    a.max(b) / a.min(b)
}

fn to_linear_rgb(color: Color) -> [f64; 3] {
    to_rgb(color).map(|channel| f64::from(channel) / 255.0).map(|channel| {
        if channel <= 0.04045 { channel / 12.92 } else { ((channel + 0.055) / 1.055).powf(2.4) }
    })
}

#[test]
fn text_and_symbols_meet_wcag_contrast_ratios() {
    let mut violations = std::collections::BTreeSet::new();
    for theme in ["dark", "light"] {
        for (color_depth, is_ascii) in [
            (ColorDepth::TrueColor, false),
            (ColorDepth::Indexed, false),
            (ColorDepth::TrueColor, true),
            (ColorDepth::Indexed, true),
        ] {
            let options =
                if is_ascii { vec!["--theme", theme, "--ascii"] } else { vec!["--theme", theme] };
            for_each_ui_state(
                &options,
                Capabilities { color_depth, ..Capabilities::default() },
                |viewer| {
                    let buffer = viewer.get_buffer();
                    let background = buffer[(0, 0)].bg;
                    // Most cells repeat the one before, and need no second check.
                    for cell in buffer.content.chunk_by(PartialEq::eq).map(|run| &run[0]) {
                        assert!(!cell.modifier.intersects(Modifier::DIM | Modifier::REVERSED));
                        assert_eq!(
                            matches!(cell.fg, Color::Indexed(_)),
                            color_depth == ColorDepth::Indexed
                        );
                        let symbol = cell.symbol().chars().next().unwrap();
                        let min_ratio = match symbol {
                            // Shapes are checked through their palette colors, and borders are
                            // decorative.
                            ' ' | '▀'..='▟' | '━' | '/' | '\\' | '[' | ']' | '_' | '"' => 1.0,
                            '─' | '│' | '╭' | '╮' | '╰' | '╯' | '-' | '|' | '+'
                                if cell.bg == background =>
                            {
                                1.0
                            }
                            // In ASCII mode `v` is also an arrow. Within a word, the other letters are
                            // checked at 4.5.
                            'v' => 3.0,
                            _ if symbol.is_alphanumeric() => 4.5,
                            _ => 3.0,
                        };
                        let ratio = compute_contrast_ratio(cell.fg, cell.bg);
                        violations.extend((ratio < min_ratio).then(|| {
                            format!(
                                "{theme}: {symbol} in {} on {} has {ratio:.2}",
                                cell.fg, cell.bg
                            )
                        }));
                    }
                },
            );
        }
    }
    assert!(violations.is_empty(), "{violations:#?}");
}

/// Returns the background color of the first `letter` on the board in the 80×24 `buffer`.
fn find_background_color(letter: &str, buffer: &Buffer) -> Color {
    buffer
        .content
        .chunks(80)
        .skip(2)
        .flat_map(|row| &row[..45])
        .find(|cell| cell.symbol() == letter)
        .unwrap()
        .bg
}

#[test]
fn walker_colors_are_distinct_under_color_blindness() {
    for (theme, color_depth) in ["dark", "light"]
        .into_iter()
        .flat_map(|theme| [(theme, ColorDepth::TrueColor), (theme, ColorDepth::Indexed)])
    {
        let buffer = Viewer::with_depth(&["--gallery", "sample", "--theme", theme], color_depth)
            .get_buffer();
        let [farmer, cows] =
            ["F", "C"].map(|letter| to_linear_rgb(find_background_color(letter, &buffer)));
        // Red-green color blindness preserves the yellow-blue axis, and yellow-blue color blindness
        // preserves the red-green axis, so the colors must differ on both.
        let compute_yellow_blue =
            |[red, green, blue]: [f64; 3]| (red.midpoint(green) - blue) / (red + green + blue);
        let compute_red_green = |[red, green, blue]: [f64; 3]| (red - green) / (red + green + blue);
        assert!(
            compute_yellow_blue(farmer) - compute_yellow_blue(cows) > 0.5
                && compute_red_green(farmer) - compute_red_green(cows) > 0.4,
            "{theme} {color_depth:?}"
        );
    }
}

#[test]
fn cursor_is_visible_at_every_zoom() {
    for color_depth in [ColorDepth::TrueColor, ColorDepth::Monochrome] {
        let mut viewer = Viewer::with_depth(&["--paused", "--gallery", "large"], color_depth);
        viewer.press_keys("i g").submit_text("25 120");
        let render_board = |viewer: &Viewer| {
            viewer
                .get_buffer()
                .content
                .chunks(80)
                .skip(2)
                .take(20)
                .flat_map(|row| row[5..45].to_vec())
                .collect::<Vec<_>>()
        };
        for _ in 0..8 {
            let with_cursor = render_board(&viewer);
            assert!(render_board(viewer.press_keys("Esc")) != with_cursor, "{}", viewer.get_text());
            viewer.press_keys("i g").submit_text("25 120").press_keys("z");
        }
    }
}

#[test]
fn ascii_and_monochrome_modes_emit_no_unicode_or_color() {
    let mut question_mark_counts = Vec::new();
    let monochrome =
        Capabilities { color_depth: ColorDepth::Monochrome, ..Capabilities::default() };
    for_each_ui_state(&[], monochrome, |viewer| {
        assert!(
            viewer
                .get_buffer()
                .content
                .iter()
                .all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset))
        );
        question_mark_counts.push(viewer.get_text().matches('?').count());
    });
    let mut question_mark_counts = question_mark_counts.into_iter();
    for_each_ui_state(&["--ascii"], monochrome, |viewer| {
        let screen = viewer.get_text();
        // An additional `?` would indicate a symbol that has no ASCII fallback.
        assert!(
            screen.is_ascii() && Some(screen.matches('?').count()) == question_mark_counts.next(),
            "{screen}"
        );
    });
}

#[test]
fn basic_charset_uses_only_legacy_windows_console_glyphs() {
    // All of these are in Windows Glyph List 4, which Consolas and Lucida Console cover.
    const SUPPORTED_GLYPHS: &str = "▀▄█▌▐░─│┌┐└┘├┤┬┴┼═║╔╗╚╝╠╣╦╩╬←↑→↓↔↕▲►▼◄■●○♦☼•·×–…∞≠≈Δ√\u{a0}";
    for_each_ui_state(
        &[],
        Capabilities { charset: Charset::Basic, color_depth: ColorDepth::TrueColor },
        |viewer| {
            let screen = viewer.get_text();
            let unsupported = screen
                .chars()
                .find(|&symbol| !symbol.is_ascii() && !SUPPORTED_GLYPHS.contains(symbol));
            assert_eq!(unsupported, None, "{screen}");
        },
    );
}
