//! `ttwo check` on sources, in each language whose compiler is installed.

use crate::support::compilers::{SEARCH_PATH, disable_sanitizer, is_installed};
use crate::support::solution::{build_sample_check_command, join_wrapped_lines};
use crate::support::{CommandOutput, TestDirectory, assert_contains};

const C_SOURCE: &str = include_str!("../fixtures/solution.c");

/// Asserts that `source` builds and gives the sample's answer, and returns the report.
#[track_caller]
fn assert_passes(name: &str, source: &str) -> String {
    let directory = TestDirectory::with_files(&[(name, source)]);
    let mut command = build_sample_check_command(&directory, &[name]);
    let output = CommandOutput::from_command(disable_sanitizer(&mut command));
    assert_eq!(output.exit_code, 0, "{output:?}");
    join_wrapped_lines(&output.stdout)
}

/// Returns the report of a full check of `source`, with no sanitizer.
fn get_report(name: &str, source: &str) -> String {
    let directory = TestDirectory::with_files(&[(name, source)]);
    let mut command = directory.build_command(&["check", "--timeout", "30", name]);
    join_wrapped_lines(&CommandOutput::from_command(disable_sanitizer(&mut command)).stdout)
}

/// Returns the report of a full check of the C `source`, with a sanitizer.
fn get_sanitized_report(source: &str) -> String {
    let directory = TestDirectory::with_files(&[("sol.c", source)]);
    join_wrapped_lines(&directory.run_ttwo(&["check", "--timeout", "30", "sol.c"], "").stdout)
}

/// Returns the C solution with each replacement in `changes` applied.
fn edit_c_source(changes: &[(&str, &str)]) -> String {
    changes.iter().fold(C_SOURCE.to_owned(), |source, (old, new)| {
        assert_contains(&source, old);
        source.replace(old, new)
    })
}

#[test]
fn correct_cpp_source_passes_with_its_usage_and_judges() {
    if !is_installed("C++") {
        return;
    }
    let directory = TestDirectory::with_files(&[("sol.cpp", C_SOURCE)]);
    let mut command = build_sample_check_command(&directory, &["sol.cpp"]);
    let report = join_wrapped_lines(&CommandOutput::from_command(&mut command).stdout);
    assert_contains(&report, "✓ Stays inside its arrays");
    let last = report.lines().last().unwrap();
    assert!(last.starts_with("At most ") && last.contains(" ms of CPU"), "{report}");
    assert!(last.ends_with(" MB of memory. It suits Luogu."), "{report}");
}

#[test]
fn suggested_debug_statement_compiles_and_is_read() {
    if !is_installed("C") {
        return;
    }
    let turns_left = edit_c_source(&[("*heading + 1", "*heading + 3"), ("160000", "400")]);
    let report = get_report("sol.c", &turns_left);
    assert_contains(&report, "Likely cause: turning left");
    let line =
        report.lines().skip_while(|line| !line.ends_with("before each move:")).nth(1).unwrap();
    let printing = turns_left.replace("/* Before each move. */", line);
    assert_contains(&get_report("sol.c", &printing), "First difference: minute 2\n");
}

#[test]
fn overrun_is_reported_with_its_line_apart_from_another_cause() {
    if !is_installed("C") || !is_installed("a sanitizer") {
        return;
    }
    let overruns = ("/* Before each move. */", "trail[minute % 5] = farmer_row;");
    let declared = ("char grid", "volatile int trail[4], spare[4];\nchar grid");
    let line = "32 | trail[minute % 5] = farmer_row;";
    let directory = TestDirectory::with_files(&[("sol.c", &edit_c_source(&[overruns, declared]))]);
    let report =
        CommandOutput::from_command(&mut build_sample_check_command(&directory, &["sol.c"])).stdout;
    assert_contains(&report, "Overrun: line 32: index 4 out of bounds");
    assert_contains(&report, line);

    let report = get_sanitized_report(&edit_c_source(&[overruns, declared, ("160000", "400")]));
    assert_contains(&report, "Likely cause: a fixed cap");
    assert_contains(&report, "not shown to cause this failure:\nOverrun: line 32");
    assert_contains(&report, line);
}

#[test]
fn overrun_is_found_in_a_chase_without_a_meeting() {
    if !is_installed("C") || !is_installed("a sanitizer") {
        return;
    }
    let declared = ("char grid", "volatile char trail[159999], spare[64];\nchar grid");
    let source = edit_c_source(&[declared, ("/* Before each move. */", "(void)trail[minute];")]);
    let options = ["check", "--timeout", "30", "--cases", "0", "--gallery", "apart", "sol.c"];
    let report = TestDirectory::with_files(&[("sol.c", &source)]).run_ttwo(&options, "").stdout;
    assert_contains(&report, "Overrun: line 32: index 159999 out of bounds");
}

#[test]
fn overrun_is_the_cause_if_padding_fixes_the_answer() {
    if !is_installed("C") || !is_installed("a sanitizer") {
        return;
    }
    // One of the two neighbours comes next in memory, whichever way the compiler lays them out.
    let declared =
        ("char grid", "volatile int before[4], trail[4], after[4], four = 4;\nchar grid");
    let overruns = "trail[four] = 1; if (before[0] || after[0]) return 1;";
    let report =
        get_sanitized_report(&edit_c_source(&[declared, ("/* Before each move. */", overruns)]));
    assert_contains(&report, "Likely cause: an array overrun");
    assert!(!report.contains("Other findings"), "{report}");
}

#[test]
fn crash_is_reported_with_its_line_and_message() {
    if is_installed("Python") {
        let report = get_report("sol.py", "rows = []\nprint(rows[0])\n");
        assert_contains(
            &report,
            "Crash: line 2: IndexError: list index out of range\n  2 | print(rows[0])",
        );
    }
}

#[test]
fn sanitizer_finds_the_line_of_a_crash() {
    if is_installed("C") && is_installed("a sanitizer") {
        let report =
            get_sanitized_report("int *volatile cell;\nint main(void) {\n  return *cell;\n}\n");
        assert_contains(&report, "Crash: line 3: SEGV\n  3 | return *cell;");
    }
}

#[test]
fn warning_is_listed_apart_from_a_wrong_answer() {
    if is_installed("C") {
        let falls_through =
            "switch (minute) { case 1: cows_heading++; case 2: cows_heading %= 4; }";
        let report =
            get_report("sol.c", &edit_c_source(&[("/* Before each move. */", falls_through)]));
        assert_contains(&report, "not shown to cause this failure:\nCompiler's warning: line 31: ");
    }
}

#[test]
fn pass_reports_an_uninitialized_variable() {
    if is_installed("C") {
        let source = "#include <stdio.h>\nvolatile int sink;\n\
            int main(void) { int heading; sink = heading; puts(\"49\"); }";
        assert_contains(&assert_passes("sol.c", source), "Compiler's warning: line 3: ");
    }
}

#[test]
fn language_comes_from_the_header_or_else_the_extension() {
    if !is_installed("C++") {
        return;
    }
    let source = "#include <cstdio>\nint main() { std::puts(\"49\"); }";
    assert_passes("sol.C", source);
    assert_passes("sol.CXX", source);
    assert_passes("sol.c", &format!("/*\nID: ann\nLANG: C++14\nTASK: ttwo\n*/\n{source}"));
}

#[test]
fn build_falls_back_to_another_standard_and_names_it() {
    if is_installed("C++") {
        let source = "#include <cstdio>\n#include <array>\nusing namespace std;\n\
            int size = 49;\nint main() { printf(\"%d\\n\", size); }";
        assert_contains(&assert_passes("sol.cpp", source), "It builds as C++14, but not as C++17.");
    }
}

#[test]
fn rust_builds_as_the_latest_edition() {
    let source = "fn main() { if let Some(n) = Some(49) && n > 0 { println!(\"{n}\") } }";
    assert!(!assert_passes("my sol.rs", source).contains("builds as"));
}

#[test]
fn go_builds_whatever_the_file_is_named() {
    if is_installed("Go") {
        for name in ["sol.go", "(late) bo.go", "_12_ttwo.go", "ann_ttwo_test.go"] {
            assert_passes(name, "package main\nimport \"fmt\"\nfunc main() { fmt.Println(49) }\n");
        }
    }
}

#[test]
fn hard_coded_path_is_named_only_if_replacing_it_changes_the_outcome() {
    let source = "fn main() { std::fs::read(\"/cows/map.txt\").unwrap(); }";
    assert_contains(
        &get_report("sol.rs", source),
        "cause: a hard-coded input path, \"/cows/map.txt\"",
    );
    let report = get_report("sol.rs", "fn main() {\n    panic!() // \"map.txt\"\n}");
    assert!(!report.contains("Likely cause"), "{report}");
}

#[test]
fn crash_line_is_found_in_a_renamed_copy() {
    let output = get_report("my sol.rs", "fn main() {\n    panic!()\n}");
    assert_contains(&output, "Crash: line 2: it stopped here");
}

#[test]
fn string_index_overrun_is_reported() {
    if is_installed("C++") && is_installed("a sanitizer") {
        let source = "#include <cstdio>\n#include <string>\nint main() { std::string row = \"F\";\n\
            volatile char cell = row[-1];\nstd::puts(\"49\"); }";
        let output = CommandOutput::from_command(&mut build_sample_check_command(
            &TestDirectory::with_files(&[("sol.cpp", source)]),
            &["sol.cpp"],
        ));
        assert_contains(&output.stdout, "Overrun: line 4: an index outside a string");
    }
}

#[test]
fn pascal_source_passes() {
    if is_installed("Pascal") {
        assert_passes("sol.pas", "begin writeln(49) end.\n");
    }
}

#[test]
fn python_2_source_passes_and_suits_no_judge() {
    if is_installed("Python 2") {
        let output = assert_passes("sol.py", "# LANG: PYTHON2\nprint(99 / 2)\n");
        assert_contains(&output, "Luogu does not offer Python 2.");
        assert_contains(&output, "It suits neither");
    }
}

#[test]
fn java_runs_the_public_class_whatever_the_file_name() {
    if is_installed("Java") {
        let class = |name, answer| {
            format!(
                "class {name} {{ public static void main(String[] words) {{ System.out.println({answer}); }} }}"
            )
        };
        let source = format!(
            "package homework; /* public class Old */ {} public\n{}",
            class("A", 1),
            class("ttwo", 49)
        );
        // In the C locale, javac cannot open a file with a name that is not ASCII.
        let directory = TestDirectory::with_files(&[("Zoë_1_ttwo.java", &source)]);
        let mut command = build_sample_check_command(&directory, &["Zoë_1_ttwo.java"]);
        let output = CommandOutput::from_command(command.env("LC_ALL", "C"));
        assert_eq!(output.exit_code, 0, "{output:?}");
        let output = join_wrapped_lines(&output.stdout);
        assert_contains(&output, "Luogu requires the Java class to be named Main.");
        assert_contains(&output, "It suits neither");
    }
}

#[test]
fn python_script_runs_from_a_copy_however_it_is_invoked() {
    if !is_installed("Python") {
        return;
    }
    let source = "#!/usr/bin/env python3\n# LANG: PYTHON3\nimport os, mine\n\
        here = os.path.dirname(os.path.abspath(__file__))\n\
        assert 'F' in open(here + '/ttwo.in').read() and os.environ['ONLINE_JUDGE']\n\
        open(here + '/ttwo.out', 'w').write(mine.ANSWER)\n";
    let directory = TestDirectory::with_files(&[
        ("sol.py", source),
        ("mine.py", "ANSWER = '49\\n'"),
        ("ttwo.in", "F and C"),
        ("ttwo.out", "mine"),
    ]);
    let mut programs = vec![&["sol.py"][..], &["python3", "sol.py"]];
    #[cfg(unix)]
    {
        directory.write_script("sol.py", source);
        programs.push(&["./sol.py"]);
    }
    for program in programs {
        let output =
            CommandOutput::from_command(&mut build_sample_check_command(&directory, program));
        assert_contains(&output.stdout, "It suits USACO.");
        assert_eq!(directory.read_file("ttwo.out"), "mine");
    }
}

#[test]
fn python_modules_beside_a_source_shadow_no_standard_module() {
    if is_installed("Python") {
        let source = "import fractions\nprint(fractions.Fraction(98, 2))";
        let directory =
            TestDirectory::with_files(&[("sol.py", source), ("fractions.py", "print('homework')")]);
        build_sample_check_command(&directory, &["sol.py"]).assert().success();
    }
}

#[cfg(unix)]
mod custom_toolchains {
    use super::*;

    #[test]
    fn missing_compiler_is_named() {
        let directory = TestDirectory::with_files(&[("sol.pas", "begin end.")]);
        let output = CommandOutput::from_command(
            build_sample_check_command(&directory, &["sol.pas"]).env("PATH", ""),
        );
        assert_eq!(output.exit_code, 2);
        assert_contains(&output.stderr, "Pascal needs fpc");
    }

    #[test]
    fn custom_compiler_is_used_without_waiting_for_its_background_process() {
        if !is_installed("C") {
            return;
        }
        let directory = TestDirectory::with_files(&[(
            "sol.c",
            "#include <stdio.h>\nint main() { puts(ANSWER); }",
        )]);
        directory.write_script("mine", "#!/bin/sh\nsleep 600 &\nexec cc -DANSWER='\"49\"' \"$@\"");
        build_sample_check_command(&directory, &["sol.c"])
            .env("CC", directory.get_path_string("mine"))
            .assert()
            .success();
    }

    #[test]
    fn missing_sanitizer_is_reported() {
        if !is_installed("C") {
            return;
        }
        let directory = TestDirectory::with_files(&[("sol.c", C_SOURCE)]);
        let mut command = build_sample_check_command(&directory, &["sol.c"]);
        let output = CommandOutput::from_command(disable_sanitizer(&mut command));
        assert_contains(&output.stdout, "Overruns were not looked for");
        assert_contains(&output.stdout, "- Stays inside its arrays");
    }

    #[test]
    fn fallback_for_bits_header_is_supplied() {
        if !is_installed("C++") {
            return;
        }
        // This bypasses the compiler's own, if it has one. The script allows only one slow build.
        let source = "#include \"ours.h\"\nint main() { std::cout << std::max(4, 49) << '\\n'; }";
        let directory = TestDirectory::with_files(&[("sol.cpp", source)]);
        let script = "#!/bin/sh\ncase \"$*\" in *-fsanitize*|*++14*) exit 1; esac\n\
            cp bits/stdc++.h ours.h && exec c++ \"$@\"";
        directory.write_script("bare", script);
        build_sample_check_command(&directory, &["sol.cpp"])
            .env("CXX", directory.get_path_string("bare"))
            .assert()
            .success();
    }

    #[test]
    fn python_stub_is_skipped() {
        if !is_installed("Python") {
            return;
        }
        let directory = TestDirectory::with_files(&[("sol.py", "print(49)")]);
        let path = SEARCH_PATH.display();
        directory.write_script("python3", "#!/bin/sh\necho Python was not found; exit 49");
        directory.write_script("python", &format!("#!/bin/sh\nPATH='{path}' exec python3 \"$@\""));
        build_sample_check_command(&directory, &["sol.py"])
            .env("PATH", directory.path())
            .assert()
            .success();
    }
}
