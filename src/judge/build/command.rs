//! Makes a command work from a temporary directory as it does from the user's.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use crate::judge::error::{Error, Result};
use crate::judge::maps::get_sample;
use crate::judge::run::{INPUT_FILE_NAME, OUTPUT_FILE_NAME, Program, RunConfig};
use crate::text::escape_path;

/// The timeout of a run that only tests whether a command starts.
const PROBE_TIMEOUT: Duration = Duration::from_secs(2);
/// Java's options whose value is a list of paths.
const CLASS_PATH_OPTIONS: [&str; 3] = ["-cp", "-classpath", "--class-path"];

/// Creates the program for `argv`, with each argument that is a path made absolute.
///
/// A bare word such as `solve` may name a file by coincidence, so it is made absolute only if the
/// program gives no answer otherwise.
pub fn resolve_command(argv: &[OsString], is_cancelled: &AtomicBool) -> Result<Program> {
    let with_bare_words = create_program(make_paths_absolute(argv, false)?)?;
    let with_paths = create_program(make_paths_absolute(argv, true)?)?;
    let needs_paths =
        with_bare_words.argv != with_paths.argv && !gives_answer(&with_bare_words, is_cancelled);
    let program = if needs_paths { with_paths } else { with_bare_words };
    let executable = Path::new(&program.argv[0]);
    if executable.is_relative() && executable.is_file() && !is_on_path(executable) {
        let name = escape_path(executable);
        let description =
            format!("{name}: write a program as ./{name}, and a script after its interpreter");
        return Err(Error::CannotStart { description, output: String::new() });
    }
    Ok(program)
}

/// Creates a program that finds the classes and modules that `argv` finds in the user's directory.
fn create_program(argv: Vec<OsString>) -> Result<Program> {
    let mut module_directories = Vec::new();
    // Python searches the working directory only with these options.
    if argv.iter().any(|argument| argument == "-m" || argument == "-c") {
        module_directories.push(env::current_dir()?);
    }
    let mut program = Program { argv, ..Program::default() };
    if let Some(script_path) = replace_script_with_copy(&mut program)? {
        module_directories.extend(script_path.parent().map(Path::to_owned));
    }
    module_directories.extend(env::var_os("PYTHONPATH").iter().flat_map(env::split_paths));
    if !module_directories.is_empty() {
        program.environment.push(("PYTHONPATH", join_absolute_paths(module_directories)?));
    }
    let class_path = env::var_os("CLASSPATH").unwrap_or_default();
    program.environment.push(("CLASSPATH", join_absolute_paths(env::split_paths(&class_path))?));
    Ok(program)
}

/// If the last argument is a Python script, runs a copy instead, so that the files which it opens
/// beside itself are not the user's. Returns the original's path.
fn replace_script_with_copy(program: &mut Program) -> Result<Option<PathBuf>> {
    let is_python_script = |argument: &mut OsString| {
        let path = Path::new(argument);
        path.is_file() && path.extension().is_some_and(|extension| extension == "py")
    };
    let Some(script_path) = program.argv.pop_if(is_python_script).map(PathBuf::from) else {
        return Ok(None);
    };
    let contents = fs::read(&script_path)?;
    if program.argv.is_empty() {
        let first_line = contents.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let shebang = String::from_utf8_lossy(first_line);
        program.argv.extend(shebang.trim_prefix("#!").split_whitespace().map(OsString::from));
    }
    let copy_path = Path::new(".").join(script_path.file_name().unwrap_or_default());
    program.argv.push(copy_path.clone().into());
    program.script = Some((copy_path, contents));
    Ok(Some(script_path))
}

/// Whether `program` prints a number for the sample, or is still running at the timeout.
pub fn gives_answer(program: &Program, is_cancelled: &AtomicBool) -> bool {
    let run =
        program.run(get_sample(), RunConfig::new(PROBE_TIMEOUT), &|| is_cancelled.load(Relaxed));
    run.is_ok_and(|run| run.outcome.number().is_some() || run.outcome.is_killed())
}

fn make_paths_absolute(argv: &[OsString], includes_bare_words: bool) -> io::Result<Vec<OsString>> {
    let executable = Path::new(&argv[0]);
    // A bare name is looked up on the PATH, as in a shell, except that a local `ttwo` is the user's.
    let exists =
        executable.is_file() || executable.with_extension(env::consts::EXE_EXTENSION).is_file();
    let is_named_ttwo = executable.file_stem().is_some_and(|stem| stem == "ttwo");
    let is_local =
        executable.components().count() > 1 || exists && (cfg!(windows) || is_named_ttwo);
    let mut result =
        vec![if is_local { path::absolute(executable)?.into() } else { argv[0].clone() }];
    for [previous, argument] in argv.array_windows() {
        let path = Path::new(argument);
        let is_bare = !argument.as_encoded_bytes().iter().any(|byte| b"./\\".contains(byte));
        let is_run_file =
            path.file_name().is_some_and(|it| it == INPUT_FILE_NAME || it == OUTPUT_FILE_NAME);
        result.push(if CLASS_PATH_OPTIONS.iter().any(|option| previous == *option) {
            join_absolute_paths(env::split_paths(argument))?
        } else if path.exists() && !is_run_file && (includes_bare_words || !is_bare) {
            path::absolute(path)?.into()
        } else {
            argument.clone()
        });
    }
    Ok(result)
}

/// Joins `paths`, made absolute, as in `/a:/a/lib`. An empty path is the working directory.
fn join_absolute_paths(paths: impl IntoIterator<Item = PathBuf>) -> io::Result<OsString> {
    let paths = paths.into_iter().map(|path| path::absolute(Path::new(".").join(path)));
    env::join_paths(paths.collect::<io::Result<Vec<_>>>()?).map_err(io::Error::other)
}

/// Whether the system can execute the file at `path`.
pub fn is_executable(path: &Path) -> bool {
    path.is_file() && which::which(Path::new(".").join(path)).is_ok()
}

/// Whether `path` is written as a command, such as `./sol.py`, and is an executable with a shebang.
pub fn is_script(path: &Path) -> bool {
    let mut first_bytes = [0; 2];
    path.components().count() > 1
        && is_executable(path)
        && File::open(path).and_then(|mut file| file.read_exact(&mut first_bytes)).is_ok()
        && first_bytes == *b"#!"
}

/// Whether `name` is a bare word that names a command on the PATH.
pub fn is_on_path(name: &Path) -> bool {
    name.components().count() == 1 && which::which(name).is_ok()
}
