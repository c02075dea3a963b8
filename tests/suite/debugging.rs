//! How `ttwo check` reports a program's debug lines. The diagnosis tests cover how it reads them.

use crate::support::solution::{check_solution, join_wrapped_lines};
use crate::support::{TestDirectory, assert_contains};

const SAMPLE_ONLY: &str = "--cases 0 --gallery sample";

/// Returns the report on the fixture solution with `arguments`, with its paragraphs unwrapped.
fn get_report(options: &str, arguments: &str) -> String {
    join_wrapped_lines(&check_solution(&TestDirectory::with_files(&[]), options, arguments).stdout)
}

#[test]
fn report_says_what_the_debug_lines_show() {
    for (arguments, expected) in [
        ("else-if between", "The rule: both were blocked, and your cows did not turn\n"),
        ("late labelled", "Right through minute 3\n  At its last line: they are in one cell"),
        (
            "late cows-only",
            "Right through minute 3\n  Only the lines for the cows could be read.\nTo",
        ),
        ("late every-other", "could not be read as one position a minute.\nTo see where"),
        ("last-column bare", "It prints debug lines on other maps, but none on this one.\n\nSaved"),
    ] {
        assert_contains(&get_report("", arguments), expected);
    }
}

#[test]
fn debug_lines_fail_a_correct_program_only_where_a_judge_reads_them() {
    for arguments in ["none bare", "file-debug"] {
        let expected = "fails: Prints only the answer\n\nIts answer was right on all";
        assert_contains(&get_report(SAMPLE_ONLY, arguments), expected);
    }
    assert_contains(&get_report(SAMPLE_ONLY, "none list"), "\nPassed: ");
}

#[test]
fn four_numbers_printed_once_are_not_read_as_a_walk() {
    let report = get_report("", "cells");
    assert_contains(&report, "Your program: \"3 3 7 7\"");
    assert!(!report.contains("First difference"), "{report}");
}
