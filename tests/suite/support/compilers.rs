//! Detects which compilers and interpreters are installed.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::Command;
use std::sync::{LazyLock, OnceLock};

/// Environment variable with a comma-separated list of languages whose tests must not be skipped.
const REQUIRED_LANGUAGES_VARIABLE: &str = "TTWO_REQUIRED_LANGUAGES";

/// For each language, a command that succeeds if its toolchain is installed.
const PROBE_COMMANDS: [(&str, &str); 9] = [
    ("a sanitizer", "cc -fsanitize=address,bounds -shared -x c /dev/null -o /dev/null"),
    ("C", "cc --version"),
    ("C++", "c++ --version"),
    ("GCC", "g++ -fpch-deps -E -x c++ /dev/null"),
    ("Go", "go version"),
    ("Java", "javac -version"),
    ("Pascal", "fpc -iV"),
    ("Python", "python3 --version"),
    ("Python 2", "python2 --version"),
];

/// The `PATH` for tests. Its Python is an empty virtual environment, because the user's packages can
/// shadow modules and can make each start several times slower.
pub static SEARCH_PATH: LazyLock<OsString> = LazyLock::new(|| {
    let environment = Path::new(env!("CARGO_TARGET_TMPDIR")).join("python");
    let executables = environment.join("bin");
    if !executables.join("python3").exists() {
        // If this fails, the directory is missing and the search passes over it.
        let _ =
            Command::new("python3").args(["-m", "venv", "--without-pip"]).arg(environment).output();
    }
    let inherited = std::env::var_os("PATH").unwrap_or_default();
    std::env::join_paths([executables].into_iter().chain(std::env::split_paths(&inherited)))
        .unwrap()
});

/// Returns whether `language` is installed. If it is not, reports the current test as skipped, or
/// panics if `TTWO_REQUIRED_LANGUAGES` lists `language`.
pub fn is_installed(language: &str) -> bool {
    static PROBE_RESULTS: [OnceLock<bool>; PROBE_COMMANDS.len()] = [const { OnceLock::new() }; _];
    let index = PROBE_COMMANDS.iter().position(|(name, _)| *name == language).unwrap();
    let (compiler, options) = PROBE_COMMANDS[index].1.split_once(' ').unwrap();
    let run_probe = || {
        let result =
            Command::new(compiler).args(options.split(' ')).env("PATH", &*SEARCH_PATH).output();
        result.is_ok_and(|output| output.status.success())
    };
    if *PROBE_RESULTS[index].get_or_init(run_probe) {
        return true;
    }
    let required_languages = std::env::var(REQUIRED_LANGUAGES_VARIABLE).unwrap_or_default();
    assert!(
        !required_languages.split(',').any(|name| name == language),
        "{language} is required, but its {compiler} probe failed"
    );
    let thread = std::thread::current();
    // Write to stderr directly: libtest captures `eprintln!` and discards it when the test passes.
    let message = format!("skipped, {language} is not installed: {}\n", thread.name().unwrap());
    io::stderr().write_all(message.as_bytes()).unwrap();
    false
}

/// Gives `command` C and C++ compilers that have no sanitizer. A sanitized build more than doubles
/// the time of a check, so only the tests of overruns have one.
pub fn disable_sanitizer(command: &mut assert_cmd::Command) -> &mut assert_cmd::Command {
    if cfg!(unix) {
        let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
        command.env("CC", fixtures.join("unsanitized-cc"));
        command.env("CXX", fixtures.join("unsanitized-c++"));
    }
    command
}
