//! Every documented key has an effect, and each alias has the same effect as its primary key.

use ratatui::buffer::Buffer;
use ttwo::runtime::{TerminalRequest, format_key_tables};

use crate::support::viewer::Viewer;
use crate::support::{PASS_THROUGH_MAP, SAMPLE_MAP, TestDirectory, assert_contains};

/// Returns the setup scripts for the manual's `section`. Each key in the section has an effect
/// after at least one of them.
fn get_setup_scripts(section: &str) -> &'static [&'static str] {
    match section {
        "Watching" => &["", "e ↑ Space Esc"],
        "Watching and inspecting" => &[""],
        "Inspecting and editing" => &["i", "e"],
        "Inspecting" => &["i Space ↑"],
        "Editing" => &["e → Space → Space ↓ Space u →", "e → Space", "e v ← ← y ↑", "e ← ←"],
        "With a selection" => &["e v ← ← ↓"],
        "Placing a block" => &["e v ← ← Enter ↑"],
        "In every mode" => &["", "z z z H K"],
        "In lists and questions" => &["g 9", "o ↓", "e ? Tab", "e → Space q", "S @ Enter"],
        _ => panic!("no setup scripts for section {section}"),
    }
}

/// Returns the observable state of a viewer after running `setup_script` and pressing `key`.
fn capture_state(
    setup_script: &str,
    key: &str,
    directory: &TestDirectory,
) -> (Buffer, String, Vec<TerminalRequest>, bool) {
    directory.write_file("a.in", SAMPLE_MAP);
    directory.write_file("b.in", PASS_THROUGH_MAP);
    let mut viewer = Viewer::open(&["--minute", "20", &directory.get_path_string("a.in")]);
    match setup_script.split_once('@') {
        Some((prefix, _)) => {
            viewer.press_keys(prefix).submit_text(&directory.get_path_string("b.in"))
        }
        None => viewer.press_keys(setup_script),
    };
    // Ctrl-L only requests a repaint, so it clears any status message left by `setup_script`.
    viewer.press_keys("Ctrl-L").press_keys(key);
    (
        viewer.get_buffer(),
        viewer.get_map_text(),
        viewer.requests.clone(),
        viewer.session.captures_mouse(),
    )
}

#[test]
fn documented_keys_and_aliases_change_state() {
    let (tables, directory) = (format_key_tables(), TestDirectory::with_files(&[]));
    for section in tables.split("### ").skip(1) {
        let (title, rows) = section.split_once('\n').unwrap();
        let capture_states = |key: &str| {
            get_setup_scripts(title)
                .iter()
                .map(|setup_script| capture_state(setup_script, key, &directory))
                .collect::<Vec<_>>()
        };
        let baseline = capture_states("");
        for row in rows.lines().filter(|row| row.contains('`')) {
            let parse_keys =
                |column: usize| row.split(" | ").nth(column).unwrap().split('`').skip(1).step_by(2);
            let primary_states: Vec<_> = parse_keys(0).map(capture_states).collect();
            for (key, state) in parse_keys(0).zip(&primary_states) {
                assert!(*state != baseline, "{key} has no effect in section {title}");
            }
            for alias in parse_keys(1) {
                let state = capture_states(alias);
                let matches_alias = |primary: &Vec<_>| {
                    (0..state.len()).any(|index| {
                        state[index] != baseline[index] && state[index] == primary[index]
                    })
                };
                assert!(
                    primary_states.iter().any(matches_alias),
                    "{alias} matches no primary key in section {title}"
                );
            }
        }
    }
}

#[test]
fn manual_contains_key_tables() {
    let manual = include_str!("../../docs/viewer.md").replace("\r\n", "\n");
    // Dialogs display their own keys, so the manual omits that section.
    let tables = format_key_tables();
    let (tables, _) = tables.split_once("\n### In lists and questions").unwrap();
    assert!(manual.ends_with(tables), "docs/viewer.md should end with:\n{tables}");
    assert_contains(&format_key_tables(), "| `←` `→` | `h` `,` `l` `.` | Step back, forward |");
}

#[test]
fn help_fits_current_mode_keys_on_one_screen() {
    let modes = [
        ("", "Follow F, C or nobody"),
        ("i", "Remove all breakpoints"),
        ("e", "Start a new map"),
        ("e v", "Copy, cut"),
        ("e v Enter", "Put it down"),
    ];
    for (width, height) in [(80, 24), (100, 30), (200, 60)] {
        for (keys, expected) in modes {
            let mut viewer = Viewer::from_gallery("sample");
            viewer
                .resize(width, height)
                .press_keys(keys)
                .press_keys("?")
                .assert_screen_contains(expected)
                .assert_screen_contains("Quit")
                .assert_screen_contains("Wheel");
            assert!(!viewer.get_text().lines().skip(1).any(|line| line.contains('…')));
        }
    }
}

#[test]
fn help_scrolls_by_page_and_clamps_at_end() {
    let mut viewer = Viewer::from_gallery("sample");
    let scrolled_by_lines =
        viewer.resize(50, 16).press_keys("?").press_keys(&"↓ ".repeat(12)).get_text();
    assert_eq!(viewer.press_keys("Esc ? PgDn").get_text(), scrolled_by_lines);
    viewer
        .press_keys(&"PgDn ".repeat(20))
        .assert_screen_contains("Wheel")
        .assert_screen_excludes("more");
    viewer.press_keys("↑").assert_screen_contains("more").press_keys("Esc").assert_minute("0");
}
