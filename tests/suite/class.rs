//! `ttwo check` on a class: every file that might be a submission gets a line.

use serde_json::Value;

use crate::support::compilers::is_installed;
use crate::support::solution::{SOLUTION_BINARY, build_sample_check_command};
use crate::support::{CommandOutput, TestDirectory, assert_contains};

const PRINTS_49: &str = "fn main() { println!(\"49\") }";
const PRINTS_48: &str = "fn main() { println!(\"48\") }";

fn run_check(directory: &TestDirectory, argv: &[&str]) -> CommandOutput {
    CommandOutput::from_command(&mut build_sample_check_command(directory, argv))
}

/// Parses the verdict and the name on each line of the table.
fn parse_rows(output: &CommandOutput) -> Vec<(&str, &str)> {
    let lines = output.stdout.lines().filter(|line| !line.starts_with(' '));
    lines
        .filter_map(|line| line.split_once("  "))
        .map(|(verdict, name)| (verdict, name.trim()))
        .collect()
}

#[cfg(unix)]
#[test]
fn class_searches_subdirectories_and_reports_every_candidate() {
    let directory = TestDirectory::with_files(&[
        ("class/ann/ttwo.rs", PRINTS_48),
        ("class/bo/ttwo.rs", PRINTS_48),
        ("class/cy.rs", PRINTS_49),
        ("class/di.kt", "fun main() = println(49)"),
        ("class/ed.txt", PRINTS_49),
        ("class/milk.rs", "// TASK: milk\nfn main() {}"),
        ("class/notes.txt", "Due on Friday"),
        ("class/ttwo.in", ""),
    ]);
    std::os::unix::fs::symlink("gone", directory.join("class/gus.rs")).unwrap();
    let output = run_check(&directory, &["class"]);
    assert_eq!(
        parse_rows(&output),
        [
            ("passed (Luogu)", "class/cy.rs"),
            ("not checked", "class/di.kt"),
            ("not checked", "class/ed.txt"),
            ("cannot start", "class/gus.rs"),
            ("other task", "class/milk.rs"),
            ("wrong answer", "class/ann/ttwo.rs"),
            ("wrong answer", "class/bo/ttwo.rs"),
        ]
    );
    assert!(
        output.stdout.ends_with("Passed over 1 source for other tasks\n1 of 6 passed\n"),
        "{output:?}"
    );
    assert!(output.stdout.lines().all(|line| line.chars().count() <= 80), "{output:?}");
    assert_eq!(directory.list_names(), ["class", "failing-ann-ttwo.in", "failing-bo-ttwo.in"]);
}

#[test]
fn class_succeeds_only_if_every_submission_is_checked_and_passes() {
    // There is a command called `cargo` too.
    let directory =
        TestDirectory::with_files(&[("cargo/ann.rs", PRINTS_49), ("cargo/notes", "Due on Friday")]);
    let output = run_check(&directory, &["cargo"]);
    assert_eq!(
        (output.exit_code, output.stdout.lines().last()),
        (0, Some("1 of 1 passed")),
        "{output:?}"
    );
    directory.write_file("cargo/bo.zip", "PK");
    let output = run_check(&directory, &["cargo"]);
    assert_eq!(
        (output.exit_code, output.stdout.lines().last()),
        (1, Some("1 of 2 passed")),
        "{output:?}"
    );
}

#[test]
fn json_has_one_object_for_each_submission() {
    let directory = TestDirectory::with_files(&[
        ("class/ann.rs", "fn main() { oops }"),
        ("class/bo.rs", PRINTS_48),
    ]);
    let output = directory.run_ttwo(&["check", "--timeout", "30", "--json", "class"], "");
    assert_eq!(output.exit_code, 1);
    let lines: Vec<Value> = output.stdout.lines().map(|line| line.parse().unwrap()).collect();
    let get_column = |name: &str| lines.iter().map(|line| line[name].as_str()).collect::<Vec<_>>();
    assert_eq!(get_column("verdict"), ["does not compile", "wrong answer"].map(Some));
    assert_eq!(get_column("map"), [None, Some("failing-bo.in")]);

    let output = directory.run_ttwo(&["check", "class/ann.rs"], "");
    assert_eq!(output.exit_code, 2);
    assert_contains(&output.stderr, "cannot find value `oops`");
}

#[cfg(unix)]
#[test]
fn local_executables_are_checked_separately() {
    let directory = TestDirectory::with_files(&[("left", "a file with the name of an argument")]);
    for name in ["kid1", "kid2", "ttwo"] {
        std::os::unix::fs::symlink(&*SOLUTION_BINARY, directory.join(name)).unwrap();
    }
    assert_contains(&run_check(&directory, &["./kid1", "./kid2"]).stdout, "\n2 of 2 passed\n");
    assert_contains(&run_check(&directory, &["ttwo"]).stdout, "Passed");
    assert_contains(&run_check(&directory, &["./kid1", "left"]).stdout, "turning left");
}

#[test]
fn class_skips_a_source_only_if_it_is_named_after_another_task() {
    // The language is unsupported, so each file gets its line without a build.
    let directory = TestDirectory::with_files(&[
        ("hw3/a.kt", "// TASK: find the minute they meet"),
        ("hw3/b.kt", "// TASK: 两只塔姆沃斯牛"),
        ("hw3/c.kt", "// TASK: hw3"),
        ("hw3/gift1.kt", "/* TASK: gift1 */"),
        ("hw3/two.kt", "// PROG: two"),
        ("hw3/Homework/d.kt", "// TASK: Homework 3"),
        ("hw3/milk/main.kt", "// PROG: milk"),
    ]);
    let output = run_check(&directory, &["hw3"]);
    let skipped = parse_rows(&output).into_iter().filter(|(verdict, _)| *verdict == "other task");
    let skipped: Vec<_> = skipped.map(|(_, name)| name.replace('\\', "/")).collect();
    assert_eq!(skipped, ["hw3/gift1.kt", "hw3/milk/main.kt"]);
    assert_contains(&output.stdout, "\n0 of 5 passed\n");
}

#[cfg(unix)]
#[test]
fn class_reports_each_student_directory_without_a_source() {
    let directory = TestDirectory::with_files(&[
        ("class/ann/src/ttwo.rs", PRINTS_49),
        ("class/ann/src/data/notes.md", ""),
        ("class/ann/out/production/ttwo.class", ""),
        ("class/bo/ttwo.class", ""),
        ("class/cy/a.out", ""),
        ("class/di/ttwo.md", ""),
        ("class/ed/ttwo.in", ""),
        ("class/flo/gift1.rs", "// TASK: gift1"),
        ("class/group/gus/ttwo.class", ""),
        ("class/tests/1.in", ""),
        ("class/tests/1.out", ""),
    ]);
    let students = ["class/bo", "class/cy", "class/di", "class/ed", "class/flo", "class/group/gus"];
    let expanded_glob = ["ann", "bo", "cy", "di", "ed", "flo", "group", "tests"];
    let expanded_glob = expanded_glob.map(|name| format!("class/{name}"));
    for arguments in [&["class"][..], &expanded_glob.each_ref().map(String::as_str)] {
        let output = run_check(&directory, arguments);
        let unchecked =
            parse_rows(&output).into_iter().filter(|(verdict, _)| *verdict == "not checked");
        assert_eq!(unchecked.map(|(_, name)| name).collect::<Vec<_>>(), students);
        assert_eq!((output.exit_code, output.stdout.lines().last()), (1, Some("1 of 7 passed")));
    }
}

#[test]
fn class_ignores_system_files_and_receipts_but_not_code_in_a_text_file() {
    let receipt = "Name: J Smith (jsmith)\nFiles:\n\tOriginal filename: ttwo(1).cpp\n";
    let directory = TestDirectory::with_files(&[
        ("class/ann.rs", PRINTS_49),
        ("class/Thumbs.db", "\0"),
        ("class/desktop.ini", "[.ShellClassInfo]"),
        ("class/__MACOSX/._ann.rs", "\0"),
        ("class/HW3_jsmith_attempt.txt", receipt),
    ]);
    assert_eq!(run_check(&directory, &["class"]).exit_code, 0);
    std::fs::remove_file(directory.join("class/ann.rs")).unwrap();
    for code in ["print (49)", "# include <cstdio>", "begin WriteLn(49) end.", PRINTS_49] {
        directory.write_file("class/HW3_jsmith_attempt.txt", format!("{receipt}{code}"));
        assert_contains(&run_check(&directory, &["class"]).stdout, "\n0 of 1 passed\n");
    }
}

#[test]
fn class_shows_a_syntax_error_with_its_line() {
    if is_installed("Python") {
        let source = "print(49)\nif error\n";
        let directory = TestDirectory::with_files(&[("class/syntax_error.py", source)]);
        assert_contains(&run_check(&directory, &["class"]).stdout, "\n    line 2: SyntaxError: ");
    }
}
