//! Full-screen snapshots, and layout at every terminal size.

use std::collections::HashSet;
use std::fmt::Write;

use insta::assert_snapshot;
use proptest::prelude::*;
use ttwo::runtime::ColorDepth;

use crate::support::large_maps::Family;
use crate::support::ui_states::UI_STATE_SCRIPTS;
use crate::support::viewer::Viewer;
use crate::support::{U32_OVERFLOW_COMB_SIDE, create_proptest_config};

/// Renders the screen's text, then a grid with one style code per character, then a legend of the
/// codes.
fn render_with_styles(viewer: &Viewer) -> String {
    let (buffer, mut text, mut styles) = (viewer.get_buffer(), viewer.get_text(), Vec::new());
    let get_style_code =
        |index: usize| char::from_u32(index as u32 + if index < 94 { 33 } else { 98 }).unwrap();
    for row in buffer.content.chunks(buffer.area.width.into()) {
        for cell in row {
            let style = format!("{} on {} {:?}", cell.fg, cell.bg, cell.modifier);
            let index =
                styles.iter().position(|existing| *existing == style).unwrap_or(styles.len());
            styles.extend((index == styles.len()).then_some(style));
            text.push(if index == 0 { ' ' } else { get_style_code(index) });
        }
        text = text.trim_end_matches(' ').to_owned() + "\n";
    }
    styles
        .iter()
        .enumerate()
        .skip(1)
        .for_each(|(index, style)| writeln!(text, "{} {style}", get_style_code(index)).unwrap());
    text
}

fn open_monochrome(name: &str) -> Viewer {
    Viewer::with_depth(&["--paused", "--gallery", name], ColorDepth::Monochrome)
}

#[test]
fn playback_matches_snapshot() {
    assert_snapshot!(render_with_styles(
        Viewer::from_gallery("sample").press_keys("g").submit_text("17")
    ));
}

#[test]
fn meeting_on_large_screen_matches_snapshot() {
    assert_snapshot!(render_with_styles(
        Viewer::from_gallery("sample").resize(200, 60).press_keys("End")
    ));
}

#[test]
fn pass_through_inspection_matches_snapshot() {
    assert_snapshot!(render_with_styles(
        Viewer::from_gallery("pass-through").press_keys("n i ↑ Space ↓ ↓ ↓")
    ));
}

#[test]
fn never_reason_in_light_theme_matches_snapshot() {
    assert_snapshot!(render_with_styles(
        Viewer::from_gallery("out-of-step").resize(120, 35).press_keys("t End")
    ));
}

#[test]
fn what_if_matches_snapshot() {
    assert_snapshot!(render_with_styles(Viewer::from_gallery("sample").press_keys("e w ↑")));
}

#[test]
fn overview_with_orbits_and_cursor_matches_snapshot() {
    assert_snapshot!(render_with_styles(
        Viewer::from_gallery("large")
            .press_keys("p g")
            .submit_text("3000")
            .press_keys("i ↑ ↑ ↑ ↑ ↑")
    ));
}

#[test]
fn narrow_layout_matches_snapshot() {
    assert_snapshot!(
        open_monochrome("out-of-step").resize(60, 40).press_keys("→ → → →").get_text()
    );
}

#[test]
fn monochrome_orbits_and_plot_match_snapshot() {
    assert_snapshot!(open_monochrome("out-of-step").resize(160, 48).press_keys("End").get_text());
}

#[test]
fn ascii_mode_matches_snapshot() {
    assert_snapshot!(
        Viewer::open(&["--gallery", "sample", "--minute", "21", "--ascii"]).get_text()
    );
}

#[test]
fn help_matches_snapshot() {
    assert_snapshot!(Viewer::from_gallery("sample").press_keys("?").get_text());
}

#[test]
fn resize_never_panics_and_preserves_state() {
    for name in ["pass-through", "large"] {
        let mut viewer = Viewer::from_gallery(name);
        for keys in UI_STATE_SCRIPTS {
            let original_screen = viewer.resize(80, 24).press_keys(keys).get_text();
            for width in [0, 1, 29, 30, 57, 63, 64, 126, 301] {
                for height in [0, 1, 11, 12, 25, 39, 90] {
                    let screen = viewer.resize(width, height).get_text();
                    let has_size_warning = screen.contains("Terminal too small");
                    assert!(
                        has_size_warning == (width < 30 || height < 12)
                            || width < 29
                            || height == 0,
                        "{screen}"
                    );
                }
            }
            if !keys.contains(['z', 'Z', 'w', 'q', 'S', 'o', 'b']) {
                assert_eq!(viewer.resize(80, 24).get_text(), original_screen);
            }
        }
    }
}

/// Returns the numbers on `screen` that have four or more digits. Shorter numbers may be row or
/// column labels.
fn find_long_numbers(screen: &str) -> HashSet<String> {
    let words = screen.split(|symbol: char| !symbol.is_ascii_digit() && symbol != ',');
    words.map(|word| word.trim_matches(',').to_owned()).filter(|word| word.contains(',')).collect()
}

proptest! {
    #![proptest_config(create_proptest_config(4))]

    /// No number on a small screen is a truncated form of a number on the 400×200 screen.
    #[test]
    fn numbers_are_never_truncated(sizes in prop::collection::vec((30..210_u16, 12..64_u16), 15), side_offset in 0..2_u16) {
        // With `side_offset` 0 or 1, one map has a meeting after billions of minutes and the other
        // has none.
        let mut viewer = Viewer::from_map(&Family::Combs(U32_OVERFLOW_COMB_SIDE + side_offset).map().to_string());
        for keys in ["End ← p", "v", "v i", "Esc e"] {
            let full_screen = viewer.press_keys(keys).resize(400, 200).get_text();
            let answer = full_screen.split("Meet at minute ").nth(1).and_then(|suffix| suffix.split(' ').next());
            let is_well_formed = |number: &String| number.split(',').skip(1).all(|group| group.len() == 3);
            let full_numbers = find_long_numbers(&full_screen);
            for (width, height) in sizes.iter().copied().chain([(30, 12), (80, 24)]) {
                let screen = viewer.resize(width, height).get_text();
                prop_assert!(answer.is_none_or(|answer| screen.contains(answer)), "{}", screen);
                for number in find_long_numbers(&screen).difference(&full_numbers) {
                    // The minute table and the plot's window show different numbers at each screen
                    // size.
                    let is_truncated = full_numbers.iter().any(|longer| longer.starts_with(number.as_str()));
                    prop_assert!(is_well_formed(number) && !is_truncated, "{} in\n{}", number, screen);
                }
            }
        }
    }
}

#[test]
fn truncated_text_ends_with_ellipsis() {
    let mut viewer = Viewer::from_gallery("out-of-step");
    viewer.resize(60, 14).assert_screen_contains("Same cells, but n…");
    viewer.resize(30, 20).assert_screen_contains("F is in row 3 col 6 at 33,…");
}
