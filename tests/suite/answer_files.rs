//! Keeping the answer file `NAME.out` consistent with the map file `NAME.in`.

use crate::support::viewer::Viewer;
use crate::support::{SAMPLE_MAP, TestDirectory};

/// Key script that changes the sample's answer from 49 to 21 and saves the map.
const EDIT_AND_SAVE_KEYS: &str = "e ↑ Space s";

fn open_viewer(directory: &TestDirectory, name: &str) -> Viewer {
    Viewer::open(&["--paused", &directory.get_path_string(name)])
}

#[test]
fn save_updates_correct_answer_file() {
    for correct_answer in ["49\n", "\u{feff} 49\r\n\r\n", "49"] {
        let directory =
            TestDirectory::with_files(&[("1.in", SAMPLE_MAP), ("1.out", correct_answer)]);
        let mut viewer = open_viewer(&directory, "1.in");
        viewer
            .assert_screen_excludes("answer file")
            .press_keys(EDIT_AND_SAVE_KEYS)
            .assert_screen_contains("Updated 1.out. Saved")
            .assert_screen_excludes("answer file");
        assert_eq!(directory.read_file("1.out"), "21\n");
        viewer.press_keys("u s");
        assert_eq!(directory.read_file("1.out"), "49\n");
    }
}

#[test]
fn incorrect_answer_file_is_reported_and_not_updated() {
    for (contents, expected) in [
        ("48\n", "says 48"),
        ("", "is empty"),
        ("49\n\x1b[2J", "says 49 \\u{1b}[2J"),
        ("The walkers meet after 49 minutes", "holds other text"),
    ] {
        let directory = TestDirectory::with_files(&[("1.in", SAMPLE_MAP), ("1.out", contents)]);
        let mut viewer = open_viewer(&directory, "1.in");
        viewer.assert_panel_contains(&format!("1.out {expected}, but the answer is 49"));
        viewer
            .press_keys("x")
            .assert_screen_excludes("answer file")
            .press_keys("x")
            .press_keys(EDIT_AND_SAVE_KEYS)
            .assert_panel_contains("but the answer is 21");
        assert_eq!(directory.read_file("1.out"), contents);
    }
}

#[test]
fn save_never_writes_program_output_or_executable() {
    let binary = "\0".repeat(9000);
    let directory = TestDirectory::with_files(&[
        ("ttwo.in", SAMPLE_MAP),
        ("ttwo.out", "49\n"),
        ("a.in", SAMPLE_MAP),
        ("a.out", &binary),
    ]);
    open_viewer(&directory, "ttwo.in")
        .press_keys(EDIT_AND_SAVE_KEYS)
        .assert_panel_contains("ttwo.out says 49, but the answer is 21");
    open_viewer(&directory, "a.in")
        .press_keys(EDIT_AND_SAVE_KEYS)
        .assert_screen_excludes("answer file");
    assert_eq!(
        (directory.read_file("ttwo.out"), directory.read_file("a.out")),
        ("49\n".to_owned(), binary)
    );
}

#[cfg(unix)]
#[test]
fn watcher_detects_answer_file_change() {
    let directory = TestDirectory::with_files(&[("ttwo.in", SAMPLE_MAP)]);
    let mut pty = crate::support::pty::Pty::spawn_ttwo(&directory, "--paused ttwo.in");
    directory.write_file("ttwo.out", "48");
    pty.wait_for_text("ttwo.out says 48");
    directory.write_file("ttwo.out", "49");
    pty.wait_for_screen("the answer file warning to clear", |screen| {
        !screen.contents().contains("ttwo.out")
    });
}

#[cfg(unix)]
#[test]
fn save_through_symlinks_updates_each_answer_file() {
    let directory = TestDirectory::with_files(&[
        ("set/1.in", SAMPLE_MAP),
        ("set/1.out", "49\n"),
        ("a.out", "49\n"),
        ("b.out", "49\n"),
    ]);
    std::os::unix::fs::symlink("set/1.in", directory.join("b.in")).unwrap();
    std::os::unix::fs::symlink("b.in", directory.join("a.in")).unwrap();
    open_viewer(&directory, "a.in")
        .press_keys(EDIT_AND_SAVE_KEYS)
        .assert_screen_contains("Updated a.out. Updated b.out. Updated 1.out.");
    assert_eq!(["a.out", "b.out", "set/1.out"].map(|name| directory.read_file(name)), ["21\n"; 3]);
}

#[cfg(unix)]
#[test]
fn save_message_is_printed_after_exit() {
    use std::os::unix::fs::PermissionsExt;

    for (mode, expected) in
        [(0o444, "1.out was not updated: permission denied"), (0o644, "Updated 1.out")]
    {
        // Save from the quit confirmation dialog, or save immediately before quitting.
        for keys in ["k qs", "k sq"] {
            let directory = TestDirectory::with_files(&[("1.in", SAMPLE_MAP), ("1.out", "49\n")]);
            std::fs::set_permissions(directory.join("1.out"), PermissionsExt::from_mode(mode))
                .unwrap();
            let mut pty = crate::support::pty::Pty::spawn_ttwo(&directory, "--edit 1.in");
            pty.send_input(keys).assert_clean_exit(0).wait_for_text(&format!("ttwo: {expected}"));
        }
    }
}

#[cfg(unix)]
#[test]
fn save_skips_answer_file_shared_with_another_map() {
    for (saved_stem, other_stem) in [("1", "2"), ("2", "1")] {
        let directory = TestDirectory::with_files(&[
            ("1.in", SAMPLE_MAP),
            ("2.in", SAMPLE_MAP),
            ("2.out", "49\n"),
        ]);
        std::os::unix::fs::symlink("2.out", directory.join("1.out")).unwrap();
        let message = format!("{saved_stem}.out was not updated: {other_stem}.in shares it");
        open_viewer(&directory, &format!("{saved_stem}.in"))
            .press_keys(EDIT_AND_SAVE_KEYS)
            .assert_screen_contains(&message);
        assert_eq!(directory.read_file("2.out"), "49\n");
    }
}
