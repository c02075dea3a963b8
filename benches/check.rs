//! Times `ttwo check` on sources like real ones, against the least that any checker must do.

#![expect(clippy::unwrap_used, reason = "a benchmark that cannot run should stop")]

use std::fmt;
use std::path::Path;
use std::process::Command;

use divan::Bencher;

const TTWO_BINARY: &str = env!("CARGO_BIN_EXE_ttwo");
const C_SOLUTION: &str = include_str!("../tests/fixtures/solution.c");
const INCLUDE: &str = "#include <stdio.h>";
const IOSTREAM: (&str, &str) = (INCLUDE, "#include <cstdio>\n#include <iostream>");
const DEBUG_LINES: (&str, &str) = (
    "/* Before each move. */",
    r#"fprintf(stderr, "%d %d %d %d\n", farmer_row, farmer_col, cows_row, cows_col);"#,
);

/// A fixture solution with some text replaced.
#[derive(Clone, Copy)]
struct Source {
    file_name: &'static str,
    text: &'static str,
    replacements: &'static [(&'static str, &'static str)],
}

const PYTHON: Source = Source::new("right.py", include_str!("../tests/fixtures/solution.py"), &[]);
const JAVA: Source = Source::new("Main.java", include_str!("../tests/fixtures/Main.java"), &[]);
const SOURCES: [Source; 10] = [
    Source::new("right.cpp", C_SOLUTION, &[IOSTREAM]),
    Source::new("all-headers.cpp", C_SOLUTION, &[(INCLUDE, "#include <bits/stdc++.h>")]),
    Source::new("debug-lines.cpp", C_SOLUTION, &[IOSTREAM, DEBUG_LINES]),
    Source::new("turns-left.cpp", C_SOLUTION, &[IOSTREAM, ("*heading + 1", "*heading + 3")]),
    Source::new("low-cap.cpp", C_SOLUTION, &[IOSTREAM, ("160000", "400")]),
    Source::new("right.c", C_SOLUTION, &[]),
    PYTHON,
    Source::new("turns-left.py", PYTHON.text, &[("heading + 1", "heading + 3")]),
    JAVA,
    Source::new("LowCap.java", JAVA.text, &[("160000", "400"), ("Main", "LowCap")]),
];

impl Source {
    const fn new(
        file_name: &'static str,
        text: &'static str,
        replacements: &'static [(&'static str, &'static str)],
    ) -> Self {
        Self { file_name, text, replacements }
    }

    fn write_file(self, directory: &Path) {
        let replace = |text: String, (old, new): &(&str, &str)| text.replace(old, new);
        let text = self.replacements.iter().fold(self.text.to_owned(), replace);
        std::fs::create_dir_all(directory).unwrap();
        std::fs::write(directory.join(self.file_name), text).unwrap();
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.file_name)
    }
}

fn main() {
    divan::main();
}

fn run_check(directory: &Path, argument: &str) {
    let output =
        Command::new(TTWO_BINARY).args(["check", argument]).current_dir(directory).output();
    assert!(matches!(output.unwrap().status.code(), Some(0 | 1)));
}

#[divan::bench(args = SOURCES, sample_count = 3)]
fn check_source(bencher: Bencher, source: Source) {
    let directory = tempfile::tempdir().unwrap();
    source.write_file(directory.path());
    bencher.bench_local(|| run_check(directory.path(), source.file_name));
}

/// Thirty submissions: three copies of each source.
#[divan::bench(sample_count = 1)]
fn check_class(bencher: Bencher) {
    let directory = tempfile::tempdir().unwrap();
    for (index, source) in SOURCES.iter().cycle().take(30).enumerate() {
        source.write_file(&directory.path().join(format!("class/{index}")));
    }
    bencher.bench_local(|| run_check(directory.path(), "class"));
}

/// Builds a correct source, and starts it once for each of 600 maps, on all cores.
#[divan::bench(args = [PYTHON, JAVA], sample_count = 1)]
fn run_shell_loop(bencher: Bencher, source: Source) {
    let directory = tempfile::tempdir().unwrap();
    source.write_file(directory.path());
    let run_script = |script: &str| {
        let output = Command::new("sh").args(["-c", script]).current_dir(directory.path()).output();
        assert!(output.unwrap().status.success());
    };
    run_script(&format!("'{TTWO_BINARY}' generate --seed 1 --count 600 --outcome meet --out maps"));
    let setup = if source.file_name == JAVA.file_name {
        "javac Main.java; PROGRAM='java Main'"
    } else {
        // This bypasses any launcher, as `check` does.
        r#"PROGRAM="$(python3 -c 'import sys; print(sys.executable)') right.py""#
    };
    let script =
        format!(r#"{setup}; ls maps/*.in | xargs -P "$(nproc)" -I MAP sh -c "$PROGRAM < MAP""#);
    bencher.bench_local(|| run_script(&script));
}
