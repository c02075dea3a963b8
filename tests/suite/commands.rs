//! `solve`, `trace` and the rest of the command line, through the real binary.

use std::fmt::Write;
use std::io::Read;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::brute_force::BruteForce;
use crate::support::{
    LONG_CHASE_MAP, PASS_THROUGH_MAP, SAMPLE_MAP, TTWO_BINARY, TestDirectory, assert_contains,
    run_ttwo,
};

#[test]
fn a_lone_map_prints_just_the_number() {
    assert_eq!(run_ttwo("solve", SAMPLE_MAP).stdout, "49\n");
    assert_eq!(run_ttwo("solve -", format!("title\n{LONG_CHASE_MAP}")).stdout, "2765\n");
}

#[test]
fn the_gallery_can_stand_in_for_a_file() {
    assert_eq!(run_ttwo("solve --gallery longest", "").stdout, "3356\n");
    assert_eq!(
        run_ttwo("solve --gallery sample --gallery apart", "").stdout,
        "sample: 49\napart: 0\n"
    );
    assert_eq!(
        run_ttwo("trace --gallery long-chase", "").stdout,
        run_ttwo("trace", LONG_CHASE_MAP).stdout
    );
}

#[test]
fn a_bad_file_is_reported_and_the_rest_are_solved() {
    let (two, bad) =
        (format!("{LONG_CHASE_MAP}swap\n{PASS_THROUGH_MAP}"), format!("{SAMPLE_MAP}\nF.x.\n"));
    let directory = TestDirectory::with_files(&[("a", SAMPLE_MAP), ("bad", &bad), ("two", &two)]);
    let output = directory.run_ttwo(&["solve", "a", "bad", "gone", "two"], "");
    assert_eq!(
        (output.exit_code, output.stdout.as_str()),
        (2, "a: 49\ntwo: map 1: 2765\ntwo: swap: 20\n")
    );
    assert_contains(
        &output.stderr,
        "ttwo: bad: line 12, column 3: 'x' is not a cell; obstacles are * and free cells are dots\n    F.x.\n      ^\n",
    );
    assert_contains(&output.stderr, "ttwo: gone: cannot be read");
    assert_eq!(output.stderr.lines().count(), 4);
}

#[test]
fn many_maps_keep_their_order() {
    let answers: Vec<_> =
        run_ttwo("solve", [SAMPLE_MAP, LONG_CHASE_MAP, PASS_THROUGH_MAP].repeat(1000).join("\n"))
            .stdout
            .lines()
            .map(str::to_owned)
            .collect();
    let expected = [49, 2765, 20]
        .iter()
        .cycle()
        .zip(1..=3000)
        .map(|(answer, number)| format!("stdin: map {number}: {answer}"));
    assert_eq!(answers, expected.collect::<Vec<_>>());
}

#[test]
fn json_has_the_facts() {
    let object: Value =
        serde_json::from_str(&run_ttwo("solve --json", format!("a \"b\"\n{SAMPLE_MAP}")).stdout)
            .unwrap();
    let (farmer, cows) =
        (json!({"lead_in": 29, "period": 48}), json!({"lead_in": 0, "period": 48}));
    assert_eq!(
        object,
        json!({"name": "stdin: a \"b\"", "rows": 10, "cols": 10, "answer": 49, "farmer": farmer, "cows": cows})
    );
}

#[test]
fn usaco_mode_is_as_strict_as_the_judge() {
    let directory = TestDirectory::with_files(&[("ttwo.in", "F.C\n")]);
    assert_contains(&directory.run_ttwo(&["solve", "--usaco"], "").stderr, "only 10×10");
    assert_eq!(directory.list_names(), ["ttwo.in"]);
    directory.write_file("ttwo.in", SAMPLE_MAP);
    assert_eq!(
        (directory.run_ttwo(&["solve", "--usaco"], "").exit_code, directory.read_file("ttwo.out")),
        (0, "49\n".to_owned())
    );
}

#[test]
fn input_past_the_limit_is_refused() {
    let directory = TestDirectory::with_files(&[]);
    std::fs::File::create(directory.join("huge")).unwrap().set_len((64 << 20) + 1).unwrap();
    assert_contains(&directory.run_ttwo(&["solve", "huge"], "").stderr, "limit of 64 MiB");
    #[cfg(unix)]
    assert_contains(&run_ttwo("solve /dev/zero", "").stderr, "limit of 64 MiB");
}

#[test]
fn a_redirected_viewer_points_to_solve() {
    let output = run_ttwo("", SAMPLE_MAP);
    assert_eq!((output.exit_code, output.stdout.as_str()), (2, ""));
    assert_contains(&output.stderr, "ttwo solve");
}

#[test]
fn a_trace_matches_the_brute_force() {
    let mut expected =
        "minute,farmer_row,farmer_col,farmer_heading,cows_row,cows_col,cows_heading\n".to_owned();
    for (minute, spots) in BruteForce::new(LONG_CHASE_MAP).states_by_minute.into_iter().enumerate()
    {
        let [farmer, cows] = spots.map(|(row, col, turns)| {
            format!("{},{},{}", row + 1, col + 1, ["N", "E", "S", "W"][turns])
        });
        writeln!(expected, "{minute},{farmer},{cows}").unwrap();
    }
    assert_eq!(run_ttwo("trace", LONG_CHASE_MAP).stdout, expected);
}

#[test]
fn a_trace_takes_a_range_and_other_formats() {
    let object: Value = serde_json::from_str(
        &run_ttwo("trace --from 49 --to 900 --zero-based --format json", SAMPLE_MAP).stdout,
    )
    .unwrap();
    let expected = json!({"minute": 49, "farmer_row": 6, "farmer_col": 2, "farmer_heading": "S", "cows_row": 6, "cows_col": 2, "cows_heading": "N"});
    assert_eq!(object, expected);
    let boards =
        "minute 1: farmer east, cows east\nFC\n\nminute 2: farmer east, cows south\n.X\n\n";
    assert_eq!(run_ttwo("trace --from 1 --format grid", "FC").stdout, boards);
    assert_contains(
        &run_ttwo("trace --from 50", SAMPLE_MAP).stderr,
        "past the end of the chase, at minute 49",
    );
    assert_contains(&run_ttwo("trace --from 5 --to 4", SAMPLE_MAP).stderr, "comes before");
    assert_contains(&run_ttwo("trace", [SAMPLE_MAP, PASS_THROUGH_MAP].join("\n")).stderr, "--nth");
    assert_eq!(
        run_ttwo("trace --nth 2", [SAMPLE_MAP, PASS_THROUGH_MAP].join("\n")).stdout.lines().count(),
        22
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let large = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/maps/large.in");
    for args in [["trace", large, "--format=csv"], ["generate", "--count", "99999999"]] {
        let mut child = Command::new(TTWO_BINARY)
            .args(args)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
fn every_command_is_documented_with_an_example() {
    let manual = run_ttwo("man", "").stdout;
    assert_contains(&run_ttwo("--help", "").stdout, "Examples:");
    for command in ["solve", "trace", "generate", "check", "export", "completions", "man"] {
        assert_contains(
            &run_ttwo(&format!("{command} --help"), "").stdout,
            &format!("\n  ttwo {command} "),
        );
        assert_contains(&manual, &format!(".SH TTWO {}", command.to_uppercase()));
    }
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_contains(&run_ttwo(&format!("completions {shell}"), "").stdout, "hide-outcome");
    }
    // The subcommand must be zsh's first word, and the one that it then goes by.
    let zsh = run_ttwo("completions zsh", "").stdout;
    assert_contains(&zsh, "version]' \\\n\"${places[@]}\" \\\n&& ret=0");
    assert_contains(&zsh, "words=($line[1] ");
}

#[test]
fn every_command_rejects_an_empty_pipe() {
    for command in ["solve", "trace", "export --out a.png", "check --map - -- true"] {
        let output = crate::support::run_ttwo(command, "");
        assert_eq!(output.exit_code, 2, "{command}");
        crate::support::assert_contains(&output.stderr, "stdin: ");
    }
}
