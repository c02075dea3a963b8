//! `ttwo check`, on the fixture solution, whose arguments select its mistakes.

use crate::support::brute_force::{BruteForce, get_cell};
#[cfg(unix)]
use crate::support::solution::build_sample_check_command;
use crate::support::solution::{SOLUTION_BINARY, check_solution, join_wrapped_lines};
use crate::support::{LONG_CHASE_MAP, SAMPLE_MAP, TestDirectory, assert_contains};

#[test]
fn check_passes_a_correct_program_on_every_default_map() {
    let output = check_solution(&TestDirectory::with_files(&[]), "", "none");
    assert_contains(&output.stdout, "\nPassed: right on 617 maps");
    assert_eq!(output.exit_code, 0);
}

#[test]
fn check_passes_a_correct_program_and_leaves_user_files_unchanged() {
    let directory = TestDirectory::with_files(&[("ttwo.in", "mine"), ("ttwo.out", "also mine")]);
    let output = check_solution(&directory, "--cases 4 --seed 2", "usaco");
    assert_contains(&output.stdout, "\nPassed: right on 121 maps");
    assert_eq!((output.exit_code, output.stdout.matches('✓').count()), (0, 20), "{output:?}");
    assert_eq!(directory.list_names().len(), 2);
    assert_eq!(directory.read_file("ttwo.in") + &directory.read_file("ttwo.out"), "minealso mine");
}

#[test]
fn check_reports_one_mistake_of_a_draft_at_a_time() {
    let steps = [
        ("late+left+edge+40", "Counts minutes", "counting one minute too many"),
        ("left+edge+40", "Turns right", "turning left"),
        ("edge+40", "Turns at each edge", "a wrong bound at the right edge"),
    ];
    let mut passed_count = 0;
    for (mistakes, rule, cause) in steps {
        let report = join_wrapped_lines(
            &check_solution(&TestDirectory::with_files(&[]), "", mistakes).stdout,
        );
        assert_contains(&report, &format!("First rule that fails: {rule}\n"));
        assert_contains(&report, &format!("✗ {rule}"));
        assert_contains(&report, &format!("\n\nLikely cause: {cause}"));
        assert!(report.matches('✓').count() > passed_count, "{report}");
        passed_count = report.matches('✓').count();
    }
}

#[test]
fn report_describes_and_saves_the_failing_map_beside_its_control() {
    let directory = TestDirectory::with_files(&[("failing-1.in", SAMPLE_MAP)]);
    let report = join_wrapped_lines(&check_solution(&directory, "", "left").stdout);
    assert_contains(&check_solution(&directory, "", "left").stdout, "meet at\n    row 5 col 6.");
    assert_eq!(directory.list_names(), ["failing-1.in", "failing-2.in"]);
    let map = directory.read_file("failing-2.in");
    assert_eq!(BruteForce::new(&map).get_answer(), 2);
    let printed_rows = report.lines().skip_while(|line| !line.starts_with("..")).take(10);
    assert!(printed_rows.map(|line| &line[..10]).eq(map.lines()), "{report}");
    for part in [
        "It is right on this one, where the farmer starts",
        "Minute 1: the farmer steps north; the cows face a * and turn east.\n",
        "Minute 2: the farmer steps north; the cows step east, and they meet at row 5 col 6.\n",
        "Right answer: 2\n",
        "It fails the statement's own sample.",
        "  ttwo failing-2.in --minute 2 --program ",
    ] {
        assert_contains(&report, part);
    }
}

#[test]
fn report_explains_a_wrong_stop_rule_without_asking_for_positions() {
    let directory = TestDirectory::with_files(&[]);
    let report = join_wrapped_lines(&check_solution(&directory, "", "start-cells").stdout);
    let states = BruteForce::new(&directory.read_file("failing-1.in")).states_by_minute;
    let is_at_starts = |&minute: &usize| states[minute].map(get_cell) == states[0].map(get_cell);
    let stop_minute = (1..states.len()).find(is_at_starts).unwrap();
    for expected in [
        "First rule that fails: Walks long enough\n",
        "\n\nLikely cause: its stop rule, which gives up too soon; ",
        " maps where they meet, and printed 0 on each of the other ",
        &format!("at minute {stop_minute}, when both walkers are back on their start cells."),
        &format!("--minute {stop_minute} --program"),
    ] {
        assert_contains(&report, expected);
    }
    assert!(!report.contains("print this"), "{report}");
}

#[test]
fn json_has_a_verdict_for_each_fault_beside_a_correct_answer() {
    for (arguments, expected) in [
        ("none bare", "debug output"),
        ("laid-out +N", "wrong format"),
        ("status", "bad exit status"),
    ] {
        let options = "--json --cases 0 --gallery sample";
        let output = check_solution(&TestDirectory::with_files(&[]), options, arguments);
        assert_eq!(output.stdout.parse::<serde_json::Value>().unwrap()["verdict"], expected);
    }
}

#[test]
fn json_lists_each_mistake_of_a_cause() {
    let output = check_solution(&TestDirectory::with_files(&[]), "--json", "free-turns+early");
    let entry: serde_json::Value = output.stdout.parse().unwrap();
    assert_eq!(entry["mistakes"], serde_json::json!(["free-turns", "one-too-few"]));
    assert_contains(entry["cause"].as_str().unwrap(), "free turns");
}

#[test]
fn zero_cases_requires_only_the_user_maps() {
    let report =
        check_solution(&TestDirectory::with_files(&[]), "--cases 0 --gallery pass-through", "40")
            .stdout;
    assert_contains(&report, "Passed: right on 1 map.\n");
    assert_contains(&report, "- Longer chases");
}

#[test]
fn report_shows_both_outcomes_of_a_nondeterministic_failure() {
    for options in ["", "--cases 0 --gallery long-chase"] {
        let directory = TestDirectory::with_files(&[]);
        let output = check_solution(
            &directory,
            options,
            &format!("once {}", directory.get_path_string("has-failed")),
        );
        assert_eq!(output.exit_code, 1);
        assert_contains(&output.stdout, "Your program: 1\nRun again:    2765\n");
    }
}

#[test]
fn pass_notes_what_another_judge_may_reject() {
    let output =
        check_solution(&TestDirectory::with_files(&[]), "--cases 0 --gallery sample", "strict");
    assert_eq!(output.exit_code, 0);
    for part in ["fails when lines end in CRLF", "end in a space", "no final newline"] {
        assert_contains(&output.stdout, part);
    }
}

#[test]
fn bad_exit_status_is_reported_and_hides_no_wrong_answer() {
    let output =
        check_solution(&TestDirectory::with_files(&[]), "--cases 0 --gallery sample", "status");
    assert_eq!(output.exit_code, 1);
    assert_contains(&output.stdout, "fails: Exits with status 0\n\nIts answer was right on all");
    assert_contains(
        &check_solution(&TestDirectory::with_files(&[]), "", "status+left").stdout,
        "Likely cause: turning left",
    );
}

#[test]
fn answer_may_be_followed_only_by_white_space() {
    let check_layout = |layout: &str| {
        let output = check_solution(
            &TestDirectory::with_files(&[]),
            "--cases 0 --gallery sample",
            &format!("laid-out {layout}"),
        );
        (output.exit_code, output.stdout)
    };
    for layout in ["N", "N__\r\n\n"] {
        assert_eq!(check_layout(layout).0, 0, "{layout:?}");
    }
    let rejected = [
        ("___N\n", r#""   49\n""#),
        ("+N\n", r#""+49\n""#),
        ("0N\n", r#""049\n""#),
        ("\nN\n", r#""\n49\n""#),
        ("N_minutes\n", r#" minutes""#),
        #[cfg(unix)]
        ("N\nPress_any_key_._._._", r#""Press any key . . .""#),
    ];
    for (layout, expected) in rejected {
        let (code, report) = check_layout(layout);
        assert_eq!(code, 1, "{layout:?}");
        assert_contains(&report, expected);
    }
}

#[test]
fn wrong_answer_file_beside_a_map_is_reported() {
    let directory = TestDirectory::with_files(&[
        ("set/1.in", SAMPLE_MAP),
        ("set/1.out", "49\r\n"),
        ("set/2.in", SAMPLE_MAP),
        ("set/2.out", "50\n"),
    ]);
    let stderr = check_solution(&directory, "--cases 0 --map set", "none").stderr;
    assert_contains(&stderr, "2.out says \"50\", but the right answer is 49\n");
    assert_eq!(stderr.lines().count(), 1);
}

#[test]
fn crash_without_a_meeting_keeps_its_stderr() {
    let report = check_solution(&TestDirectory::with_files(&[]), "", "never-crash").stdout;
    assert_contains(&report, "First rule that fails: Prints 0 for never\n");
    assert_contains(&report, "  | no meeting\n");
}

#[test]
fn huge_timeout_does_not_overflow() {
    let options = "--cases 0 --gallery sample --timeout 18000000000000000000";
    assert_eq!(check_solution(&TestDirectory::with_files(&[]), options, "none").exit_code, 0);
}

#[test]
fn json_describes_a_shrunk_user_map_with_the_released_rule_name() {
    let directory = TestDirectory::with_files(&[("mine.in", LONG_CHASE_MAP)]);
    let output = check_solution(&directory, "--json --cases 0 --map mine.in", "400");
    let entry: serde_json::Value = output.stdout.parse().unwrap();
    let values = ["verdict", "rule", "rule_id"].map(|key| entry[key].as_str().unwrap());
    assert_eq!(values, ["wrong answer", "Longer chases", "no-early-stop"]);
    let expected_cause =
        "a fixed cap on the minutes: it finds a meeting after 400 but not after 401";
    assert_contains(entry["cause"].as_str().unwrap(), expected_cause);

    // The suffixes of the user's chase keep all of its obstacles, so only shrinking removes any.
    let shrunk = directory.read_file(entry["map"].as_str().unwrap());
    assert_eq!(BruteForce::new(&shrunk).get_answer(), 401);
    for (offset, _) in shrunk.match_indices('*') {
        let without_obstacle = format!("{}.{}", &shrunk[..offset], &shrunk[offset + 1..]);
        assert_ne!(BruteForce::new(&without_obstacle).get_answer(), 401, "{shrunk}");
    }
}

#[test]
fn report_describes_each_outcome_without_a_number() {
    let cases = [
        ("crash", "30", "index out of \\u{1b}[2J range"),
        ("words", "30", "Your program: \"The answer is 49\""),
        ("flood", "30", "Your program: kept printing"),
        // It never ends, so any limit gives the same result.
        ("hang", "0.05", "Your program: timed out after 50ms; --timeout"),
    ];
    for (mistake, timeout, detail) in cases {
        let output = check_solution(
            &TestDirectory::with_files(&[]),
            &format!("--timeout {timeout}"),
            mistake,
        );
        assert_eq!(output.exit_code, 1);
        assert_contains(&output.stdout, "First rule that fails: Prints a number\n");
        assert_contains(&output.stdout, detail);
    }
}

#[cfg(unix)]
#[test]
fn command_arguments_keep_relative_paths_and_bypass_the_shell() {
    let script = format!("test \"$1\" = '$HOME; *' && exec '{}'", SOLUTION_BINARY.display());
    let directory = TestDirectory::with_files(&[("run.sh", &script)]);
    let program = ["--", "sh", "run.sh", "$HOME; *"];
    build_sample_check_command(&directory, &program).assert().code(0);
}

#[cfg(unix)]
#[test]
fn program_error_message_is_not_a_launch_failure() {
    let directory =
        TestDirectory::with_files(&[("run.sh", "echo \"can't open file\" >&2; exit 1")]);
    let output = directory.run_ttwo(&["check", "--timeout", "30", "sh", "run.sh"], "");
    assert_eq!(output.exit_code, 1);
    assert_contains(&output.stdout, "  | can't open file\n");
}

#[cfg(unix)]
mod terminal_signals {
    use rustix::process::{Pid, Signal, test_kill_process};

    use super::*;
    use crate::support::pty::{Pty, wait_until};

    /// Starts a check of a program that hangs, with `temporary_directory` for its temporary files.
    fn spawn_hanging_check(
        directory: &TestDirectory,
        temporary_directory: &TestDirectory,
    ) -> (Pty, Pid) {
        directory.write_file("pid", "");
        let script = format!(
            "TMPDIR='{}' exec \"$TTWO\" check --timeout 50 -- '{}' hang ./pid",
            temporary_directory.get_path_string(""),
            SOLUTION_BINARY.display()
        );
        let pty = Pty::spawn_shell(directory, &script);
        let mut pid = None;
        assert!(wait_until(|| {
            pid = directory.read_file("pid").parse().ok().and_then(Pid::from_raw);
            pid.is_some()
        }));
        (pty, pid.unwrap())
    }

    /// Reads the state letter of the process `pid`, if it exists.
    #[cfg(target_os = "linux")]
    fn read_process_state(pid: Pid) -> Option<char> {
        let line = std::fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
        line.rsplit_once(") ")?.1.chars().next()
    }

    #[test]
    fn ctrl_c_leaves_no_child_and_no_temporary_directory() {
        let directory = TestDirectory::with_files(&[]);
        let temporary_directory = TestDirectory::with_files(&[]);
        let (mut pty, child) = spawn_hanging_check(&directory, &temporary_directory);
        pty.send_input("\x03").assert_clean_exit(130);
        assert!(test_kill_process(child).is_err());
        assert_eq!(temporary_directory.list_names(), [""; 0]);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn child_is_suspended_resumed_and_killed_with_the_check() {
        let directory = TestDirectory::with_files(&[]);
        let temporary_directory = TestDirectory::with_files(&[]);
        let (mut pty, child) = spawn_hanging_check(&directory, &temporary_directory);
        pty.send_signal(Signal::TSTP);
        assert!(wait_until(|| read_process_state(child) == Some('T')));
        assert!(wait_until(|| {
            pty.send_signal(Signal::CONT);
            read_process_state(child) == Some('S')
        }));
        pty.send_signal(Signal::KILL);
        assert!(wait_until(|| read_process_state(child).is_none_or(|state| state == 'Z')));
    }

    #[test]
    fn viewer_explains_misplaced_arguments_and_accepts_a_source_as_the_program() {
        let directory = TestDirectory::with_files(&[
            ("sol.rs", "fn main() { println!(\"7\") }"),
            ("a.in", LONG_CHASE_MAP),
        ]);
        Pty::spawn_shell(&directory, "exec \"$TTWO\" sol.rs")
            .wait_for_text("sol.rs is a program")
            .assert_clean_exit(2);
        Pty::spawn_shell(&directory, "exec \"$TTWO\" slove a.in")
            .wait_for_text("slove is neither a subcommand nor a file");
        Pty::spawn_ttwo(&directory, "--timeout 30 --program sol.rs a.in --paused")
            .wait_for_text("Wrong: 7, not 2,765");
    }
}
