//! Command lines that cannot run. Each gets exit status 2, and a message that names the cause.

use crate::support::{SAMPLE_MAP, TestDirectory, assert_contains};

#[test]
fn usage_error_names_its_cause_or_the_intended_command() {
    let directory = TestDirectory::with_files(&[
        ("sol.cpp", "int main() {}"),
        ("sol.kt", ""),
        ("notes", ""),
        ("small.in", "F.C\n"),
        ("ttwo.in", &format!("{SAMPLE_MAP}\n{SAMPLE_MAP}")),
    ]);
    std::fs::create_dir(directory.join("empty")).unwrap();
    for (command_line, expected) in [
        ("ttwo.in --minute -1", "'-1' is not a whole number"),
        ("solve --usaco", "the judge takes one map, and this file has 2"),
        ("generate --count 2 --out sol.cpp", "sol.cpp: cannot be used as a directory"),
        ("check sol.cpp ttwo.in", "ttwo check --map ttwo.in sol.cpp"),
        ("check ttwo.in", "ttwo.in is a map, not a program"),
        ("check sol.kt", "cannot build this language"),
        ("check empty", "empty: there is no source file in this directory"),
        ("check --cases 0 sol.cpp", "leaves nothing to try"),
        ("check --map small.in sol.cpp", "small.in: solutions take only 10×10 maps, not 1×3"),
        ("check --map empty sol.cpp", "empty: there is no .in file in this directory"),
        ("check -- ./missing", "cannot start"),
        #[cfg(unix)]
        ("check -- notes 1", "write a program as ./notes"),
        #[cfg(unix)]
        ("check -- env missing-command", "cannot start"),
    ] {
        let output = directory.run_ttwo(&command_line.split(' ').collect::<Vec<_>>(), "");
        assert_contains(&output.stderr, expected);
        assert_eq!(output.exit_code, 2, "{command_line}");
    }
}
