//! The prompts: their text field, their validation and their results.

use crate::support::viewer::Viewer;
use crate::support::{SAMPLE_MAP, TestDirectory};

#[test]
fn prompt_stays_open_and_explains_an_invalid_value() {
    for (keys, text, expected) in [
        ("e g", "11 1", "off the map, which is 10×10"),
        ("e n", "1x1", "two cells"),
        ("S", "maps/", "type a file name"),
    ] {
        let mut viewer = Viewer::from_map(SAMPLE_MAP);
        viewer.press_keys(keys).submit_text(text);
        viewer.assert_screen_contains(expected).assert_screen_contains(text);
        assert_eq!(viewer.get_map_text(), SAMPLE_MAP);
    }
}

#[test]
fn prompt_accepts_a_pasted_line_as_text() {
    let mut viewer = Viewer::from_gallery("sample");
    viewer.press_keys("g").paste_text("17\r\n").press_keys("Enter").assert_minute("17");
}

#[test]
fn prompt_scrolls_to_keep_its_cursor_visible() {
    let mut viewer = Viewer::from_gallery("sample");
    viewer.press_keys("S").paste_text(&format!("first{}last", "地".repeat(60)));
    viewer.assert_screen_contains("…地").assert_screen_contains("last");
    viewer.assert_screen_excludes("first").press_keys("Home").assert_screen_contains("first");
}

#[test]
fn new_map_has_the_typed_size() {
    let mut viewer = Viewer::from_gallery("sample");
    let text = viewer.press_keys("e n Ctrl-U").submit_text("3x7").get_map_text();
    assert_eq!(text.lines().map(str::len).collect::<Vec<_>>(), [7; 3]);
    assert!(!text.contains('*'), "{text}");
}

#[test]
fn save_prompts_for_a_name_if_the_map_has_no_file() {
    let directory = TestDirectory::with_files(&[]);
    let mut viewer = Viewer::from_map(SAMPLE_MAP);
    viewer.press_keys("s Ctrl-U").submit_text(&directory.get_path_string("new.in"));
    assert_eq!(directory.read_file("new.in"), SAMPLE_MAP);
}
