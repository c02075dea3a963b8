//! The minute table, the timeline and the footer.

use proptest::prelude::*;
use ttwo::judge::generate_adversarial_map;

use crate::support::brute_force::BruteForce;
use crate::support::create_proptest_config;
use crate::support::viewer::Viewer;

/// Parses the minute table into (minute, text) rows. The text excludes spaces and the notes column.
fn parse_minute_table(viewer: &Viewer) -> Vec<(usize, String)> {
    let screen = viewer.get_text();
    let panel = screen.lines().filter_map(|line| line.rsplit('│').nth(1));
    let rows = panel.skip_while(|line| !line.contains("Farmer")).skip(1);
    let parse_row = |line: &str| {
        let (minute, columns) =
            line.trim_start_matches(|c: char| !c.is_ascii_digit()).split_once(' ')?;
        let end_offset = columns.rfind(['↑', '→', '↓', '←'])? + '↑'.len_utf8();
        Some((minute.replace(',', "").parse().ok()?, columns[..end_offset].replace(' ', "")))
    };
    rows.map_while(parse_row).collect()
}

proptest! {
    #![proptest_config(create_proptest_config(40))]

    #[test]
    fn table_rows_match_brute_force(index in 0..500_u64, selector: prop::sample::Index) {
        let map = generate_adversarial_map(3, index).to_string();
        let brute_force = BruteForce::new(&map);
        let current_minute = selector.index(brute_force.get_end_minute() + 1);
        let mut viewer = Viewer::from_map(&map);
        let rows = parse_minute_table(viewer.press_keys("g").submit_text(&current_minute.to_string()));
        prop_assert!(rows.iter().any(|&(minute, _)| minute == current_minute), "{}", viewer.get_text());
        for (minute, text) in rows {
            let format_state = |(row, col, heading): (usize, usize, usize)| {
                format!("{},{}{}", row + 1, col + 1, ['↑', '→', '↓', '←'][heading])
            };
            prop_assert_eq!(text, brute_force.states_by_minute[minute].map(format_state).concat());
        }
    }
}

#[test]
fn table_marks_turns_and_events_and_describes_current_minute() {
    let mut viewer = Viewer::from_gallery("sample");
    viewer
        .press_keys("g")
        .submit_text("17")
        .assert_panel_contains("16 7,10↓ 2,1 ↑ C turns ▸ 17 7,10← 2,1 → both turn 18 7,9 ←");
    viewer.assert_panel_contains(
        "The farmer is blocked and turns west; the cows are blocked and turn east.",
    );
    viewer.press_keys("←").assert_panel_contains("the cows are at the edge and turn north.");
    let mut viewer = Viewer::from_gallery("pass-through");
    viewer
        .press_keys("n →")
        .assert_screen_contains("⇄  8")
        .assert_screen_contains("⇄ swap")
        .press_keys("End ←")
        .assert_screen_contains("★ 20")
        .assert_screen_contains("★ meet at 20");
}

#[test]
fn table_omits_future_minutes_while_outcome_is_hidden() {
    let mut viewer = Viewer::from_gallery("sample");
    let get_last_minute = |viewer: &Viewer| parse_minute_table(viewer).last().unwrap().0;
    assert_eq!(get_last_minute(viewer.press_keys("g").submit_text("17")), 20);
    assert_eq!(get_last_minute(viewer.press_keys("x")), 17);
    assert_eq!(get_last_minute(viewer.press_keys("←")), 17);
}

#[test]
fn table_row_click_seeks_to_its_minute() {
    for (width, height) in [(80, 24), (120, 30), (200, 60), (60, 40)] {
        let mut viewer = Viewer::open(&["--gallery", "sample", "--minute", "17"]);
        let row_position = viewer.resize(width, height).find_text("15  6,10↓");
        viewer.click_at(row_position).assert_minute("15");
        let header_position = viewer.find_text("Farmer");
        viewer.click_at(header_position).assert_minute("15");
    }
}

#[test]
fn footer_keys_are_identical_on_wide_screen() {
    let mut viewer = Viewer::from_gallery("sample");
    for keys in ["", "i", "Esc e", "w", "v"] {
        viewer.press_keys(keys);
        let [narrow, wide] = [80, 250]
            .map(|width| viewer.resize(width, 24).get_text().lines().last().unwrap().to_owned());
        assert_eq!(narrow, wide);
    }
    viewer.press_keys("Esc Esc").resize(30, 12).assert_screen_contains("? keys and rules  q quit");
}

#[test]
fn help_rules_fit_on_one_screen() {
    let mut viewer = Viewer::from_gallery("sample");
    viewer
        .press_keys("?")
        .assert_screen_contains("Tab Rules")
        .press_keys("Tab")
        .assert_screen_excludes("more");
    viewer
        .assert_screen_contains("turn right")
        .assert_screen_contains("100 × 4 = 400")
        .assert_screen_contains("160,000")
        .assert_screen_contains("On the timeline");
    viewer.press_keys("Tab").assert_screen_contains("Step back, forward");
}

#[test]
fn seek_clamps_to_end_of_second_lap() {
    let mut viewer = Viewer::open(&["--gallery", "out-of-step", "--minute", "195"]);
    viewer
        .press_keys("g")
        .submit_text("+10")
        .assert_minute("198")
        .assert_screen_contains("The second lap ends here");
}
