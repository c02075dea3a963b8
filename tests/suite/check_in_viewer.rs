//! The user's program in the viewer: running it on the current map, and checking it on all test
//! maps.
//!
//! Tests run in name order. These fork the test process, so they come before those that enlarge it.

use crossterm::event::{Event, KeyCode};

use crate::support::brute_force::BruteForce;
use crate::support::solution::{SOLUTION_BINARY, find_first_simultaneous_turn};
use crate::support::viewer::Viewer;
use crate::support::{LONG_CHASE_MAP, SAMPLE_MAP, TestDirectory};

/// Opens the gallery map `map_name` at 80×24, with the fixture solution and its `arguments` as the
/// user's program.
fn open_with_solution(map_name: &str, arguments: &[&str]) -> Viewer {
    let options = [
        "--gallery",
        map_name,
        "--paused",
        "--timeout=30",
        "--program",
        SOLUTION_BINARY.to_str().unwrap(),
    ];
    Viewer::open(&[&options, arguments].concat())
}

/// Returns the minute table's row for the current minute, with whitespace collapsed.
fn get_current_row(viewer: &Viewer) -> String {
    let screen = viewer.get_text();
    let row = screen.lines().find_map(|line| line.split_once('▸')).unwrap().1;
    row.trim_end_matches('│').split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn program_positions_column_tracks_current_minute() {
    assert_eq!(find_first_simultaneous_turn(SAMPLE_MAP), 10);
    let mut viewer = open_with_solution("sample", &["else-if", "between"]);
    viewer.assert_panel_contains(
        ", not 49 Minute 10: both were blocked, and your cows did not turn.",
    );
    viewer
        .press_keys("g")
        .submit_text("9")
        .assert_screen_contains("Yours")
        .assert_panel_contains("Printed: F 0,9 1 C 0,3 1");
    assert_eq!(get_current_row(&viewer), "9 1,10→ 1,4 → same");
    viewer.press_keys("n").assert_minute("10").assert_panel_contains("Printed: F 0,9 2 C 0,3 1");
    assert_eq!(get_current_row(&viewer), "10 1,10↓ 1,4 ↓ C 1,4→");
    viewer
        .press_keys("x")
        .assert_panel_contains("Hidden with the outcome")
        .assert_screen_excludes("not 49");
}

#[test]
fn program_positions_column_names_the_only_printed_walker() {
    open_with_solution("sample", &["late", "cows-only"]).assert_screen_contains("C same");
}

#[test]
fn check_that_cannot_run_is_not_reported_as_a_result() {
    let mut viewer = Viewer::open(&["--paused", "--gallery", "sample", "--program", "./missing"]);
    viewer.press_keys("c").assert_panel_contains("Not checked: cannot start");
}

#[test]
fn wrong_answer_without_debug_output_shows_hint() {
    let hint = "print this before each move: farmer_row farmer_col cows_row cows_col";
    open_with_solution("sample", &["left"])
        .assert_panel_contains(hint)
        .assert_screen_excludes("Yours");
    open_with_solution("sample", &["none"]).assert_screen_excludes("farmer_row");
}

#[test]
fn correct_answer_on_one_map_is_not_reported_as_pass() {
    open_with_solution("sample", &["400"])
        .assert_panel_contains("Right on this map: 49")
        .assert_screen_excludes("Passed")
        .assert_screen_contains("c check");
    open_with_solution("apart", &["25000+no-repeat", "backwards"])
        .assert_panel_contains("Right on this map: 0 A judge expects the answer alone")
        .assert_screen_excludes("pair of states");
}

#[test]
fn edit_reruns_program() {
    let mut viewer = open_with_solution("sample", &["none"]);
    viewer.press_keys("e ↑ Space");
    let expected = BruteForce::new(&viewer.get_map_text()).get_answer();
    viewer.assert_panel_contains(&format!("Right on this map: {expected}"));
    viewer.press_keys("R").submit_text("9x10").assert_panel_contains("only 10×10");
}

#[test]
fn crash_output_is_shown_without_escape_sequences() {
    let mut viewer = open_with_solution("sample", &["crash"]);
    assert!(
        !viewer
            .assert_panel_contains("crashed")
            .assert_panel_contains("index out of")
            .get_text()
            .contains('\x1b')
    );
}

#[test]
fn check_opens_simplest_failing_map_with_cause() {
    let mut viewer = open_with_solution("sample", &["left+400"]);
    viewer
        .press_keys("c")
        .assert_screen_contains("failing map")
        .assert_screen_contains("6/20 rules")
        .assert_minute("2");
    viewer
        .assert_panel_contains("Fails: Turns right")
        .assert_panel_contains("Likely cause: turning left");
    assert_eq!(BruteForce::new(&viewer.get_map_text()).get_answer(), 2);
}

#[test]
fn check_preserves_unsaved_edits() {
    let mut viewer = open_with_solution("sample", &["crash"]);
    let edited_map = viewer.press_keys("e ↑ Space Esc").get_map_text();
    viewer
        .press_keys("c")
        .assert_panel_contains("Fails: Prints a number")
        .assert_screen_contains("another map. Save or reload this map");
    assert_eq!(viewer.get_map_text(), edited_map);
    viewer.press_keys("e u Esc c").assert_screen_contains("failing map");
}

#[test]
fn check_preserves_a_pasted_map() {
    let mut viewer = open_with_solution("sample", &["crash"]);
    viewer.paste_text(LONG_CHASE_MAP).press_keys("c");
    viewer.assert_screen_contains("another map. Save this map, or open another");
    assert_eq!(viewer.get_map_text(), LONG_CHASE_MAP);
    viewer.press_keys("o").submit_text("sample").press_keys("c");
    viewer.assert_screen_contains("failing map").press_keys("]");
    viewer.assert_screen_contains("This map has no neighbours");
}

#[test]
fn check_opens_no_confirmation_when_the_file_was_deleted() {
    let directory = TestDirectory::with_files(&[("a.in", SAMPLE_MAP)]);
    let path = directory.get_path_string("a.in");
    let program = SOLUTION_BINARY.to_str().unwrap();
    let mut viewer =
        Viewer::open(&[&path, "--paused", "--timeout=30", "--program", program, "crash"]);
    std::fs::remove_file(&path).unwrap();
    viewer.press_keys("r c").assert_screen_contains("It fails on another map.");
}

#[test]
fn check_hint_in_editor_says_to_leave_editor_first() {
    let mut viewer = open_with_solution("sample", &["crash"]);
    viewer.press_keys("e ↑ Space Esc");
    // Bypass `press_keys`, which waits for workers, so that the editor opens before the check ends.
    viewer.session.handle_event(Event::Key(KeyCode::Char('c').into()));
    viewer.press_keys("e").assert_screen_contains("Save, and go back to watching");
}

#[test]
fn check_without_program_shows_usage_hint() {
    Viewer::from_gallery("sample")
        .assert_screen_excludes("c check")
        .press_keys("c")
        .assert_screen_contains("--program sol.cpp");
}

#[cfg(unix)]
mod in_terminal {
    use rustix::process::{Pid, test_kill_process};

    use super::*;
    use crate::support::pty::{Pty, wait_until};

    #[test]
    fn source_change_repeats_last_run_or_check() {
        let directory = TestDirectory::with_files(&[("sol.rs", "fn main() { oops }")]);
        let mut pty = Pty::spawn_ttwo(&directory, "--paused --timeout 30 --program sol.rs");
        pty.wait_for_text("cannot find");
        directory.write_file("sol.rs", "fn main() { println!(\"49\") }");
        pty.wait_for_text("Right on this map: 49")
            .send_input("c")
            .wait_for_text("Fails: Finds a meeting");
        directory.write_file("sol.rs", "fn main() { panic!() }");
        pty.wait_for_text("Fails: Prints a number").send_input("q").assert_clean_exit(0);
    }

    #[test]
    fn quit_kills_child_process() {
        let directory = TestDirectory::with_files(&[("pid", "")]);
        let mut pty = Pty::spawn_ttwo(
            &directory,
            &format!("--timeout 600 --program '{}' hang ./pid", SOLUTION_BINARY.display()),
        );
        let read_pid = || directory.read_file("pid").parse().ok().and_then(Pid::from_raw);
        assert!(wait_until(|| read_pid().is_some()));
        pty.send_input("q").assert_clean_exit(0);
        assert!(test_kill_process(read_pid().unwrap()).is_err());
    }

    #[test]
    fn quit_with_queued_check_removes_temporary_directory() {
        let directory = TestDirectory::with_files(&[("sol.c", "")]);
        directory.write_script("slow-cc", "#!/bin/sh\nexec sleep 600");
        let temp_directory = TestDirectory::with_files(&[]);
        let script = format!(
            "CC='{}' TMPDIR='{}' exec \"$TTWO\" --paused --program sol.c",
            directory.get_path_string("slow-cc"),
            temp_directory.get_path_string("")
        );
        for _ in 0..4 {
            let mut pty = Pty::spawn_shell(&directory, &script);
            assert!(wait_until(|| !temp_directory.list_names().is_empty()));
            pty.wait_for_text("q quit").send_input("cq").assert_clean_exit(0);
            assert_eq!(temp_directory.list_names(), [""; 0]);
        }
    }
}
