//! The time and memory that `ttwo check` charges a program, and faults of the machine itself.

use std::process::{Child, Command};

use serde_json::{Value, json};

use crate::support::compilers::{disable_sanitizer, is_installed};
use crate::support::solution::{build_sample_check_command, join_wrapped_lines};
use crate::support::{CommandOutput, TTWO_BINARY, TestDirectory, assert_contains};

/// A C source that runs `statements` and prints the sample's answer.
fn create_c_source(statements: &str) -> String {
    let headers =
        ["stdio", "stdlib", "string", "time"].map(|name| format!("#include <{name}.h>\n"));
    format!("{}int main(void) {{ {statements} puts(\"49\"); return 0; }}", headers.concat())
}

/// A C source whose first run takes `cpu_seconds`. It records that run in `directory`.
fn create_slow_c_source(directory: &TestDirectory, cpu_seconds: f64) -> String {
    create_c_source(&format!(
        "if (fopen(\"{}\", \"wx\")) while (clock() < {cpu_seconds} * CLOCKS_PER_SEC) {{}}",
        directory.get_path_string("has-run")
    ))
}

/// Checks `source` on the sample, and returns its JSON object.
fn check_c_source(source: &str) -> Value {
    let directory = TestDirectory::with_files(&[("sol.c", source)]);
    let mut command = build_sample_check_command(&directory, &["--json", "sol.c"]);
    CommandOutput::from_command(disable_sanitizer(&mut command)).stdout.parse().unwrap()
}

#[test]
fn pass_reports_the_programs_own_memory() {
    if !is_installed("C") {
        return;
    }
    let small = check_c_source(&create_c_source(""));
    assert!(small["peak_memory_bytes"].as_u64().unwrap() < 3_000_000, "{small}");
    assert_eq!(small["suits"], json!(["Luogu"]));

    let fill_30_megabytes = "static volatile char a[30000000]; memset((char *) a, 1, sizeof a);";
    let large = check_c_source(&create_c_source(fill_30_megabytes));
    assert!((30_000_000..34_000_000).contains(&large["peak_memory_bytes"].as_u64().unwrap()));
    assert_eq!(large["suits"], json!([]));
}

#[test]
fn pass_over_one_second_suits_no_judge() {
    if !is_installed("C") {
        return;
    }
    let directory = TestDirectory::with_files(&[]);
    let result = check_c_source(&create_slow_c_source(&directory, 1.1));
    assert!(result["cpu_ms"].as_u64().unwrap() >= 1100, "{result}");
    assert_eq!((&result["verdict"], &result["suits"]), (&json!("passed"), &json!([])));
}

#[test]
fn c_suits_luogu_only_if_it_builds_as_c99() {
    if is_installed("C") {
        let result = check_c_source(&create_c_source("typeof(1) unused = 0;"));
        assert_eq!((&result["verdict"], &result["suits"]), (&json!("passed"), &json!([])));
    }
}

#[test]
fn usaco_requires_a_lang_line() {
    if is_installed("C") {
        let source = create_c_source("freopen(\"ttwo.out\", \"w\", stdout);");
        assert_eq!(check_c_source(&source)["suits"], json!([]));
        assert_eq!(check_c_source(&format!("/* LANG: C */\n{source}"))["suits"], json!(["USACO"]));
    }
}

/// A process that uses all the CPU time it gets, until it is dropped.
struct BusyLoop(Child);

impl Drop for BusyLoop {
    fn drop(&mut self) {
        drop(self.0.kill().and_then(|()| self.0.wait()));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn time_spent_waiting_for_a_core_is_not_charged() {
    if !is_installed("C") {
        return;
    }
    let core = rustix::thread::sched_getcpu().to_string();
    let pin_to_core = |argv: &[&str]| {
        let mut command = Command::new("taskset");
        command.args(["-c", &core]).args(argv);
        command
    };
    let directory = TestDirectory::with_files(&[]);
    directory.write_file("sol.c", create_slow_c_source(&directory, 0.03));
    let mut build = Command::new("cc");
    assert!(build.arg("sol.c").current_dir(directory.path()).status().unwrap().success());
    let spawn_loop = || pin_to_core(&["sh", "-c", "while :; do :; done"]).spawn().unwrap();
    let _busy_loops = [(); 4].map(|()| BusyLoop(spawn_loop()));
    let mut check =
        pin_to_core(&[TTWO_BINARY, "check", "--timeout=0.1", "--cases=0", "--gallery=sample"]);
    let output = check.arg("./a.out").current_dir(directory.path()).output().unwrap();
    let output = CommandOutput::from_output(output);
    assert_contains(&join_wrapped_lines(&output.stdout), "It suits Luogu.");
    assert!(!output.stdout.contains("timed out"), "{output:?}");
}

#[test]
fn child_of_a_script_is_charged_whether_it_spins_or_sleeps() {
    for script in ["sh -c 'while :; do :; done'; true", "sleep 600; true"] {
        let directory = TestDirectory::with_files(&[("run.sh", script)]);
        let output = directory.run_ttwo(&["check", "--timeout=0.02", "sh", "run.sh"], "");
        assert_contains(&output.stdout, "Your program: timed out after 20ms");
    }
}

#[test]
fn unwritable_temporary_directory_is_not_the_programs_fault() {
    // The file size limit stands for a full disk: the map fits, and the program's output does not.
    let directory = TestDirectory::with_files(&[("run.sh", "printf '%9000s' '' >&2 && echo 49")]);
    let script = "trap '' XFSZ; ulimit -f 4; exec \"$0\" check --json sh run.sh";
    let output =
        Command::new("sh").args(["-c", script, TTWO_BINARY]).current_dir(directory.path()).output();
    let output = CommandOutput::from_output(output.unwrap());
    assert_eq!((output.exit_code, &*output.stdout), (2, ""));
    assert_contains(&output.stderr, "cannot use the temporary directory");
}

#[test]
fn color_variables_do_not_reach_the_program() {
    let directory = TestDirectory::with_files(&[("run.sh", "echo 49$FORCE_COLOR")]);
    build_sample_check_command(&directory, &["sh", "run.sh"])
        .env("FORCE_COLOR", "1")
        .assert()
        .success();
}
