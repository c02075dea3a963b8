//! Finds a language's compiler or interpreter, and runs it.

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::language::{Language, LanguageKind};
use crate::judge::error::{Error, Result, ignore_submission_error};
use crate::judge::run::{read_output_file, require_free_space, run_process};
use crate::text::escape_control_characters;

const BUILD_TIMEOUT: Duration = Duration::from_mins(2);
/// A build that fails with less free space than this may have run out of it. A compiler deletes its
/// partial output, so some space is free again afterwards.
const MIN_FREE_BYTES: u64 = 16 << 20;
/// Prints Python's major version, its executable and its module path.
const PYTHON_PROBE: &str = "import os, sys; print(sys.version_info[0]); print(sys.executable); \
    print(os.pathsep.join(sys.path[1:]))";

/// An installed compiler or interpreter, and the directory that it is run in.
pub struct Compiler<'a> {
    /// The executable, and any arguments that precede a build's.
    pub argv: Vec<OsString>,
    /// For Python, the directories of its standard modules.
    pub module_path: OsString,
    directory: &'a Path,
    is_cancelled: &'a AtomicBool,
}

/// The result of one run of a compiler.
pub struct CompilerOutput {
    pub has_succeeded: bool,
    /// Its standard output and standard error.
    pub text: String,
}

impl<'a> Compiler<'a> {
    /// Finds the first of the compilers of `language` that works.
    pub fn find(
        language: &Language,
        directory: &'a Path,
        is_cancelled: &'a AtomicBool,
    ) -> Result<Self> {
        let user_choice = language.compiler_variable.and_then(|name| env::var(name).ok());
        let names = match user_choice.filter(|name| !name.trim().is_empty()) {
            Some(name) => vec![name],
            None => language.compilers.iter().map(|&name| name.to_owned()).collect(),
        };
        let versioned_names = names.iter().flat_map(|name| list_versioned_names(name));
        for argv in versioned_names.filter_map(|name| resolve_command(&name)) {
            let compiler = Self { argv, module_path: OsString::new(), directory, is_cancelled };
            let LanguageKind::Python(version) = language.kind else { return Ok(compiler) };
            // The probe rejects the stubs that open Windows's Store, and bypasses slow launchers.
            let probe =
                ignore_submission_error(compiler.run(["-c", PYTHON_PROBE].map(Into::into)))?;
            if let Some(CompilerOutput { has_succeeded: true, text }) = probe
                && let [.., major_version, executable, module_path] =
                    Vec::from_iter(text.lines())[..]
                && major_version == version.to_string()
            {
                let argv = vec![executable.into()];
                return Ok(Self { argv, module_path: module_path.into(), ..compiler });
            }
        }
        Err(Error::NoCompiler(language.name, escape_control_characters(&names[0])))
    }

    /// Fails if the build has been cancelled.
    pub fn check_cancellation(&self) -> Result<()> {
        if self.is_cancelled.load(Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
    }

    /// Runs it with `arguments`.
    pub fn run(&self, arguments: impl IntoIterator<Item = OsString>) -> Result<CompilerOutput> {
        let log_path = self.directory.join(".compiler-output");
        let log_file = File::create(&log_path)?;
        let mut command = Command::new(&self.argv[0]);
        command.args(&self.argv[1..]).args(arguments).current_dir(self.directory);
        command.stdin(Stdio::null()).stdout(log_file.try_clone()?).stderr(log_file);
        // A compiler that is killed cannot delete its own temporary files.
        command.env("TMPDIR", self.directory);
        // Its messages are parsed, so they must be in English.
        command.env("LC_MESSAGES", "C").env("LANGUAGE", "en").env("PYTHONIOENCODING", "utf-8");
        let exit = run_process(command, BUILD_TIMEOUT, || self.is_cancelled.load(Relaxed))?;
        self.check_cancellation()?;
        let has_succeeded = exit.status.is_some_and(|status| status.success());
        if !has_succeeded {
            require_free_space(self.directory, MIN_FREE_BYTES)?;
        }
        Ok(CompilerOutput { has_succeeded, text: read_output_file(&log_path)? })
    }
}

/// Lists `name` and the names under which Homebrew installs GCC. On macOS, `g++` is Apple's Clang.
fn list_versioned_names(name: &str) -> Vec<String> {
    let is_gcc = name == "gcc" || name == "g++";
    let versions = if is_gcc { 9..30 } else { 0..0 };
    let mut names: Vec<_> = versions.rev().map(|version| format!("{name}-{version}")).collect();
    names.insert(if cfg!(target_os = "macos") { names.len() } else { 0 }, name.to_owned());
    names
}

/// Resolves `command`, which is a path, or a name with arguments such as `ccache g++`.
fn resolve_command(command: &str) -> Option<Vec<OsString>> {
    if let Ok(executable) = which::which(command) {
        return Some(vec![executable.into()]);
    }
    let mut argv = command.split_whitespace();
    let executable = which::which(argv.next()?).ok()?;
    Some([executable.into()].into_iter().chain(argv.map(OsString::from)).collect())
}
