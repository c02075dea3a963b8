//! What makes `ttwo check` fast: warm Python and Java runtimes, and the precompiled C++ header. None
//! of them may change a verdict.

use crate::support::compilers::is_installed;
use crate::support::solution::{build_sample_check_command, join_wrapped_lines};
use crate::support::{CommandOutput, SAMPLE_MAP, TestDirectory, assert_contains};

const PYTHON_SOURCE: &str = include_str!("../fixtures/solution.py");
const JAVA_SOURCE: &str = include_str!("../fixtures/Main.java");
/// Where both fixtures have their answer in `answer`, and have not yet printed it.
const INSERTION_POINT: &str = "Before printing.";

/// Checks `source`, with `statements` at its insertion point, on a few maps that end with the sample.
/// `LOG` in them is the path of a file, whose lines are returned with the report.
fn check_with_statements(name: &str, source: &str, statements: &str) -> (String, Vec<String>) {
    let directory = TestDirectory::with_files(&[("log", "")]);
    let statements = statements.replace("LOG", &format!("{:?}", directory.get_path_string("log")));
    directory.write_file(name, source.replace(INSERTION_POINT, &format!("\n{statements}")));
    directory.run_ttwo(&["generate", "--seed=1", "--count=24", "--outcome=meet", "--out=maps"], "");
    directory.write_file("maps/25.in", SAMPLE_MAP);
    let output =
        directory.run_ttwo(&["check", "--timeout=30", "--cases=0", "--map=maps", name], "");
    let log_lines = directory.read_file("log").lines().map(str::to_owned).collect();
    (join_wrapped_lines(&output.stdout), log_lines)
}

/// Asserts that most of `log_lines` are `warm`, and that none shows state from an earlier run.
#[track_caller]
fn assert_mostly_warm_and_isolated(log_lines: &[String]) {
    let warm_count = log_lines.iter().filter(|line| *line == "warm").count();
    assert!(warm_count > log_lines.len() / 2, "{log_lines:?}");
    assert!(!log_lines.contains(&"leaked".to_owned()));
}

#[cfg(unix)]
#[test]
fn python_runs_warm_without_leaking_state() {
    if !is_installed("Python") {
        return;
    }
    let statements = "import os, sys\n\
        has_leaked = hasattr(sys, 'marker') or os.path.exists('marker')\n\
        sys.marker = open('marker', 'w')\n\
        is_warm = sys._getframe().f_back is not None\n\
        print('leaked' if has_leaked else 'warm' if is_warm else 'new', file=open(LOG, 'a'))";
    let (report, log_lines) = check_with_statements("sol.py", PYTHON_SOURCE, statements);
    assert_contains(&report, "\nPassed: ");
    assert_mostly_warm_and_isolated(&log_lines);
}

#[test]
fn python_failure_that_only_a_warm_run_has_is_not_reported() {
    if is_installed("Python") {
        let statements = "import sys\nanswer += sys._getframe().f_back is not None";
        assert_contains(
            &check_with_statements("sol.py", PYTHON_SOURCE, statements).0,
            "\nPassed: ",
        );
    }
}

#[test]
fn python_failing_map_is_confirmed_in_a_new_process() {
    if !is_installed("Python") {
        return;
    }
    // Every run has a cap of 40, and a warm run has a cap of 10 on maps with few obstacles.
    let statements = "import sys\n\
        is_warm = sys._getframe().f_back is not None\n\
        answer *= answer <= (10 if is_warm and ''.join(grid).count('*') < 8 else 40)";
    let (report, _) = check_with_statements("sol.py", PYTHON_SOURCE, statements);
    let answer = report.split_once("Right answer: ").unwrap().1.lines().next().unwrap();
    assert!(answer.parse::<u32>().unwrap() > 40, "{report}");
}

#[test]
fn python_exit_status_on_one_map_is_reported() {
    if is_installed("Python") {
        let statements = "if answer == 49: print(49); exit(3)";
        let (report, _) = check_with_statements("sol.py", PYTHON_SOURCE, statements);
        assert_contains(&report, "First rule that fails: Exits with status 0\n");
    }
}

#[test]
fn python_debug_lines_are_read_up_to_a_crash_before_the_output_file() {
    if is_installed("Python") {
        let source = PYTHON_SOURCE
            .replace("0 <= next_col < 10", "next_col < 10")
            .replace("# Before each move.", "print('at', *farmer[:2], *cows[:2])")
            .replace("print(answer)", "print(answer, file=open('ttwo.out', 'w'))");
        let (report, _) = check_with_statements("sol.py", &source, "");
        assert_contains(&report, "Your program: crashed");
        assert_contains(&report, "Likely cause: no bound at the left edge, where a negative index");
        assert_contains(&report, "The rule: the edge was ahead, and your ");
    }
}

#[test]
fn java_runs_warm_without_leaking_state_and_keeps_its_exit_status() {
    if !is_installed("Java") {
        return;
    }
    // The unflushed line would be printed if `exit` unwound the stack.
    let statements = r#"
        boolean hasLeaked = runCount++ > 0 || System.setProperty("marker", "") != null;
        boolean isWarm = Main.class.getClassLoader() != ClassLoader.getSystemClassLoader();
        try (java.io.Writer log = new java.io.FileWriter(LOG, true)) {
            log.write(hasLeaked ? "leaked\n" : isWarm ? "warm\n" : "new\n");
        }
        try (java.io.PrintWriter unflushed = new java.io.PrintWriter(System.out)) {
            unflushed.println(-1);
            System.out.println(answer);
            System.exit(answer == 49 ? 3 : 0);
        }"#;
    let (report, log_lines) = check_with_statements("Main.java", JAVA_SOURCE, statements);
    assert_contains(&report, "First rule that fails: Exits with status 0\n");
    assert_mostly_warm_and_isolated(&log_lines);
}

#[cfg(target_os = "linux")]
#[test]
fn precompiled_header_is_created_once_and_then_used() {
    if !is_installed("GCC") {
        return;
    }
    // The real header takes seconds to precompile, so a tiny one comes first on the include path.
    let source = "#include <bits/stdc++.h>\n#include <bits/stdc++.h>\nint main() { puts(ANSWER); }";
    let header = "#include <stdio.h>\n#define ANSWER \"49\"\n";
    let directory =
        TestDirectory::with_files(&[("sol.cpp", source), ("lib/bits/stdc++.h", header)]);
    let check = || {
        let mut command = build_sample_check_command(&directory, &["sol.cpp"]);
        command.env("XDG_CACHE_HOME", directory.join("cache"));
        CommandOutput::from_command(command.env("CPLUS_INCLUDE_PATH", directory.join("lib")))
    };
    assert_contains(&check().stdout, "\nPassed: ");
    assert_eq!(directory.join("cache/ttwo/headers").read_dir().unwrap().count(), 2);

    // Only the precompiled copies now have the macro.
    directory.write_file("lib/bits/stdc++.h", "");
    assert_contains(&check().stdout, "✓ Stays inside its arrays");
}
