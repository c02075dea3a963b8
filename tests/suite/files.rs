//! Opening, pasting, reloading and saving, on real files.

use crate::support::viewer::Viewer;
use crate::support::{LONG_CHASE_MAP, PASS_THROUGH_MAP, SAMPLE_MAP, TestDirectory};

fn open_viewer(directory: &TestDirectory, name: &str) -> Viewer {
    Viewer::open(&["--paused", &directory.get_path_string(name)])
}

#[test]
fn picker_filters_previews_and_enters_directories() {
    let directory = TestDirectory::with_files(&[
        ("10.in", SAMPLE_MAP),
        ("2.in", LONG_CHASE_MAP),
        ("bad.in", "F.x.\n"),
        ("more/swap.in", PASS_THROUGH_MAP),
    ]);
    let mut viewer = open_viewer(&directory, "");
    viewer
        .assert_screen_contains("▸ 2.in")
        .assert_screen_contains("Meet at minute 2,765")
        .press_keys("↓")
        .assert_screen_contains("▸ 10.in")
        .assert_screen_contains("Meet at minute 49");
    viewer
        .press_keys("b a d")
        .assert_screen_contains("line 1, column 3")
        .press_keys("Enter")
        .assert_screen_contains("Open: bad")
        .press_keys("Ctrl-U");
    viewer
        .submit_text("mo")
        .assert_screen_contains("▸ swap.in")
        .press_keys("Enter")
        .assert_screen_contains("swap.in · 10×10")
        .assert_screen_contains("Meet at minute 20");
    viewer
        .press_keys("o Backspace")
        .assert_screen_contains("▸ 2.in")
        .submit_text(&directory.get_path_string("10.in"))
        .assert_screen_contains("10.in · 10×10");
    viewer
        .press_keys("o")
        .submit_text("nothing")
        .assert_screen_contains("no such file")
        .press_keys("Ctrl-U")
        .submit_text("boxed")
        .assert_screen_contains("turns for ever");
}

#[test]
fn picker_pages_by_the_height_of_its_list() {
    let directory = TestDirectory::with_files(&[]);
    for number in 1..=60 {
        directory.write_file(&format!("{number}.in"), "FC\n");
    }
    let mut viewer = open_viewer(&directory, "");
    viewer.assert_screen_contains(" 19.in").assert_screen_excludes(" 20.in");
    viewer.press_keys("PgDn").assert_screen_contains("▸ 20.in");
    viewer.resize(80, 34).press_keys("PgDn").assert_screen_contains("▸ 49.in");
}

#[test]
fn map_navigation_traverses_file_then_directory() {
    let two_maps = format!("first\n{LONG_CHASE_MAP}second\n{PASS_THROUGH_MAP}");
    let directory = TestDirectory::with_files(&[
        ("1.in", SAMPLE_MAP),
        ("1.out", "49\n"),
        ("1b.in", "F.x.\n"),
        ("2.in", &two_maps),
    ]);
    let mut viewer = open_viewer(&directory, "1.in");
    viewer
        .press_keys("Tab")
        .assert_screen_contains("2.in · 1/2 · first")
        .assert_screen_contains("Skipped 1b.in: line 1")
        .press_keys("Tab")
        .assert_screen_contains("2/2 · second")
        .press_keys("Tab")
        .assert_screen_contains("1.in");
    viewer.press_keys("Shift-Tab").assert_screen_contains("2/2 · second");
    Viewer::from_gallery("sample")
        .press_keys("Tab")
        .assert_screen_contains("pass-through")
        .press_keys("Shift-Tab Shift-Tab")
        .assert_screen_contains("large");
}

#[test]
fn paste_uses_map_file_parser() {
    let mut viewer = Viewer::from_gallery("sample");
    viewer
        .paste_text(&format!("```\r{}```", LONG_CHASE_MAP.replace('\n', "\r")))
        .assert_screen_contains("Meet at minute 2,765");
    viewer
        .paste_text("F..#\r...C\r")
        .assert_screen_contains("line 1, column 4")
        .assert_screen_contains("F..#")
        .assert_screen_contains("Meet at minute 2,765");
}

#[test]
fn reload_preserves_minute_selection_and_last_valid_map() {
    let directory =
        TestDirectory::with_files(&[("a.in", &format!("one\n{SAMPLE_MAP}two\n{LONG_CHASE_MAP}"))]);
    let mut viewer = open_viewer(&directory, "a.in");
    viewer.press_keys("Tab g").submit_text("30");
    directory.write_file("a.in", format!("two\n{SAMPLE_MAP}one\n{PASS_THROUGH_MAP}"));
    viewer
        .press_keys("r")
        .assert_screen_contains("1/2 · two")
        .assert_minute("30")
        .assert_screen_contains("Was 2,765");
    directory.write_file("a.in", "F.\n..\n");
    viewer
        .press_keys("r")
        .assert_panel_contains("line 1, column 1")
        .assert_screen_contains("Meet at minute 49");
    directory.write_file("a.in", PASS_THROUGH_MAP);
    viewer.press_keys("r").assert_screen_excludes("line 1").assert_minute("20");
}

#[test]
fn reload_tracks_map_whose_index_changed() {
    let directory =
        TestDirectory::with_files(&[("a.in", &[SAMPLE_MAP, LONG_CHASE_MAP].join("\n"))]);
    let mut viewer = open_viewer(&directory, "a.in");
    directory.write_file("a.in", [PASS_THROUGH_MAP, SAMPLE_MAP, LONG_CHASE_MAP].join("\n"));
    viewer
        .press_keys("r")
        .assert_screen_contains("2/3")
        .assert_screen_contains("Meet at minute 49");
    directory.write_file("a.in", [SAMPLE_MAP, PASS_THROUGH_MAP, LONG_CHASE_MAP].join("\n"));
    viewer
        .press_keys("r")
        .assert_screen_contains("2/3")
        .assert_screen_contains("Meet at minute 20");
}

#[test]
fn save_writes_judge_format_and_preserves_undo_history() {
    let directory =
        TestDirectory::with_files(&[("a.in", &SAMPLE_MAP.to_lowercase().replace('\n', " \r\n"))]);
    let mut viewer = open_viewer(&directory, "a.in");
    viewer
        .press_keys("e → Space Esc s")
        .assert_screen_contains("Saved")
        .assert_screen_excludes("unsaved");
    assert_eq!(directory.read_file("a.in"), SAMPLE_MAP.replace("F.", "F*"));
    viewer.press_keys("e u").assert_screen_contains("unsaved").press_keys("q s");
    assert!(viewer.has_quit());
    assert_eq!(
        (directory.read_file("a.in"), directory.list_names()),
        (SAMPLE_MAP.to_owned(), vec!["a.in".to_owned()])
    );
}

#[test]
fn overwrite_requires_confirmation() {
    let annotated_map = format!("my notes\n{SAMPLE_MAP}");
    let directory =
        TestDirectory::with_files(&[("noted.in", &annotated_map), ("other.in", LONG_CHASE_MAP)]);
    let mut viewer = open_viewer(&directory, "noted.in");
    viewer
        .press_keys("s")
        .assert_screen_contains("holds more than this map")
        .submit_text(&directory.get_path_string("noted.in"))
        .assert_screen_contains("already exists")
        .press_keys("n");
    viewer
        .press_keys("S")
        .submit_text(&directory.get_path_string("other.in"))
        .assert_screen_contains("already exists")
        .press_keys("Esc");
    assert_eq!(
        (directory.read_file("noted.in"), directory.read_file("other.in")),
        (annotated_map, LONG_CHASE_MAP.to_owned())
    );

    viewer
        .press_keys("S")
        .submit_text(&directory.get_path_string("other.in"))
        .press_keys("y")
        .assert_screen_contains("other.in · 10×10");
    directory.write_file("other.in", PASS_THROUGH_MAP);
    viewer.press_keys("s").assert_screen_contains("changed on disk").press_keys("n");
    assert_eq!(directory.read_file("other.in"), PASS_THROUGH_MAP);
    viewer.press_keys("s y");
    assert_eq!(directory.read_file("other.in"), SAMPLE_MAP);
    directory.write_file("other.in", [PASS_THROUGH_MAP, LONG_CHASE_MAP].join("\n"));
    viewer.press_keys("s").assert_screen_contains("holds more than this map");
}

#[test]
fn failed_save_preserves_edits_and_cancels_quit() {
    let directory = TestDirectory::with_files(&[]);
    let mut viewer = Viewer::open(&["--edit", &directory.get_path_string("missing/new.in")]);
    viewer
        .press_keys("↑ Space q s")
        .assert_screen_contains("Not saved: there is no such directory")
        .assert_screen_contains("unsaved");
    viewer
        .press_keys("S")
        .submit_text(&directory.get_path_string("gone/a"))
        .assert_screen_contains("no such directory")
        .assert_screen_contains("gone/a")
        .press_keys("Ctrl-U");
    viewer.submit_text(&directory.get_path_string("new.in")).assert_screen_excludes("unsaved");
    assert!(!viewer.has_quit());
    assert_eq!(
        directory.read_file("new.in"),
        format!(".........C\n{}*.........\nF.........\n", "..........\n".repeat(7))
    );
}

#[cfg(unix)]
#[test]
fn save_follows_symlinks_and_preserves_permissions() {
    use std::fs::{Permissions, set_permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    let directory = TestDirectory::with_files(&[("real/a.in", SAMPLE_MAP)]);
    let target_path = directory.join("real/a.in");
    symlink("real/a.in", directory.join("link.in")).unwrap();
    set_permissions(&target_path, Permissions::from_mode(0o440)).unwrap();
    let mut viewer = open_viewer(&directory, "link.in");
    viewer.press_keys("e → Space s").assert_screen_contains("read-only");
    assert_eq!(directory.read_file("real/a.in"), SAMPLE_MAP);

    set_permissions(&target_path, Permissions::from_mode(0o640)).unwrap();
    viewer.press_keys("s");
    assert!(directory.join("link.in").is_symlink());
    assert_eq!(
        (
            directory.read_file("real/a.in"),
            target_path.metadata().unwrap().permissions().mode() & 0o777
        ),
        (viewer.get_map_text(), 0o640)
    );
}

#[cfg(unix)]
#[test]
fn control_characters_in_names_and_headings_are_escaped() {
    let name = "\x1b[2J\u{202e}.in";
    let directory = TestDirectory::with_files(&[(name, &format!("ring\x07ing\n{SAMPLE_MAP}"))]);
    let mut viewer = open_viewer(&directory, name);
    viewer.assert_screen_contains(r"\u{1b}[2J\u{202e}.in · ring\u{7}ing");
    for keys in ["s", "Esc o"] {
        assert!(!viewer.press_keys(keys).get_text().contains(['\x1b', '\x07', '\u{202e}']));
    }
}

#[test]
fn picker_sorts_maps_first_and_hides_answers_and_sources_by_default() {
    let files =
        [("a.cpp", ""), ("a.out", "49"), ("about", ""), ("b.in", SAMPLE_MAP), ("dir/c.out", "")];
    let directory = TestDirectory::with_files(&files);
    let mut viewer = open_viewer(&directory, "");
    viewer
        .assert_screen_contains("▸ b.in")
        .assert_screen_excludes("a.cpp")
        .assert_screen_excludes("a.out");
    assert!(
        viewer.find_text("b.in").1 < viewer.find_text("dir/").1
            && viewer.find_text("dir/").1 < viewer.find_text("about").1
    );
    viewer
        .press_keys("a .")
        .assert_screen_contains("a.cpp")
        .assert_screen_contains("a.out")
        .press_keys("Ctrl-U d i Tab")
        .assert_screen_contains("Open: dir/");
    open_viewer(&directory, "dir").assert_screen_contains("▸ gallery: sample");
}

#[test]
fn overwrite_confirmation_repeats_if_file_changes() {
    let directory = TestDirectory::with_files(&[("a.in", SAMPLE_MAP), ("b.in", PASS_THROUGH_MAP)]);
    let mut viewer = open_viewer(&directory, "a.in");
    viewer
        .press_keys("S")
        .submit_text(&directory.get_path_string("b.in"))
        .assert_screen_contains("already exists");
    for new_contents in [LONG_CHASE_MAP, "F.C\n"] {
        directory.write_file("b.in", new_contents);
        viewer.press_keys("y").assert_screen_contains("changed on disk");
        assert_eq!(directory.read_file("b.in"), new_contents);
    }
    viewer.press_keys("y").assert_screen_contains("Saved");
    assert_eq!(directory.read_file("b.in"), SAMPLE_MAP);
}

#[test]
fn discarding_map_of_deleted_file_requires_confirmation() {
    for keys in ["q", "Tab", "e n Enter"] {
        let directory =
            TestDirectory::with_files(&[("a.in", SAMPLE_MAP), ("b.in", PASS_THROUGH_MAP)]);
        let mut viewer = open_viewer(&directory, "a.in");
        let saved_map =
            viewer.press_keys("e → Space s Esc").assert_screen_excludes("unsaved").get_map_text();
        std::fs::remove_file(directory.join("a.in")).unwrap();
        assert!(
            !viewer.press_keys(keys).assert_screen_contains("The file has been deleted").has_quit()
        );
        viewer.press_keys("s");
        assert_eq!(directory.read_file("a.in"), saved_map);
        assert!(viewer.has_quit() || viewer.get_map_text() != saved_map, "{keys}");
    }
}

#[test]
fn save_accepts_255_byte_name_and_reports_hard_links() {
    let name = "m".repeat(255);
    let directory = TestDirectory::with_files(&[(&name, SAMPLE_MAP)]);
    std::fs::hard_link(directory.join(&name), directory.join("other.in")).unwrap();
    let mut viewer = Viewer::open(&["--edit", &directory.get_path_string(&name)]);
    viewer
        .press_keys("↑ Space s")
        .assert_screen_contains("keep the old map. Saved")
        .assert_screen_excludes("unsaved");
    assert_eq!(
        (directory.read_file(&name), directory.read_file("other.in")),
        (viewer.get_map_text(), SAMPLE_MAP.to_owned())
    );
    assert_eq!(directory.list_names().len(), 2);
}

#[test]
fn preview_stops_reading_after_100_maps() {
    let text = "FC\n\n".repeat(20_000) + "F#C.\nF..C\n";
    let directory = TestDirectory::with_files(&[("many.in", &text)]);
    Viewer::open(&[&directory.get_path_string("")])
        .assert_screen_contains("The first of 100 or more maps");
}

#[test]
fn map_navigation_wraps_around_in_pasted_text() {
    let mut viewer = Viewer::from_gallery("sample");
    viewer.paste_text(&format!("{PASS_THROUGH_MAP}\n{SAMPLE_MAP}\n{LONG_CHASE_MAP}"));
    assert_eq!(viewer.press_keys("Shift-Tab").get_map_text(), LONG_CHASE_MAP);
    assert_eq!(viewer.press_keys("Tab").get_map_text(), PASS_THROUGH_MAP);
}

#[test]
fn map_navigation_reports_a_directory_with_one_map() {
    let directory = TestDirectory::with_files(&[("only.in", SAMPLE_MAP)]);
    let mut viewer = open_viewer(&directory, "only.in");
    viewer.press_keys("Tab").assert_screen_contains("There is no other map in this directory");
}

#[test]
fn picker_counts_the_maps_of_a_file_and_reports_a_missing_directory() {
    let directory = TestDirectory::with_files(&[("two.in", "F.C\n\nC.F\n")]);
    let mut viewer = open_viewer(&directory, "");
    viewer.assert_screen_contains("The first of 2 maps");
    viewer.press_keys("n o /").assert_screen_contains("Cannot list that");
}
