//! What the user asked to have checked: a source to build, or a command to run as it is.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use super::command;
use super::compile::{Build, Compilation};
use super::language::{Dialect, Language};
use crate::judge::error::Result;

/// One program to check.
#[derive(Clone, Debug)]
pub enum Submission {
    Source(PathBuf, &'static Language),
    /// The executable, then its arguments.
    Command(Vec<OsString>),
}

impl Submission {
    /// Creates the source that a command-line argument names. A script such as `./sol.py`, which
    /// names its own interpreter, is a command and gives `None`.
    pub fn from_argument(path: &Path) -> Option<Self> {
        if command::is_script(path) { None } else { Self::from_source_file(path) }
    }

    /// Creates the source at `path`, if it is in a supported language.
    pub fn from_source_file(path: &Path) -> Option<Self> {
        Some(Self::Source(path.to_owned(), Language::detect(path)?))
    }

    /// Whether it prints a number for the sample, or is still running at the timeout.
    pub fn gives_answer(&self, is_cancelled: &AtomicBool) -> bool {
        self.build(is_cancelled)
            .is_ok_and(|build| command::gives_answer(&build.program, is_cancelled))
    }

    /// The command-line arguments that name it.
    pub fn argv(&self) -> Vec<&OsStr> {
        match self {
            Self::Source(path, _) => vec![path.as_os_str()],
            Self::Command(argv) => argv.iter().map(OsString::as_os_str).collect(),
        }
    }

    /// Finds the file that holds the program: its source, or the last file in its command.
    pub fn find_file(&self) -> Option<&Path> {
        self.argv().into_iter().map(Path::new).rfind(|path| path.is_file())
    }

    /// Returns a statement, in its language, that prints a debug line in the documented format.
    pub fn get_debug_statement(&self) -> &'static str {
        let language = self.find_file().and_then(Language::detect);
        language.map_or("farmer_row farmer_col cows_row cows_col", |it| it.debug_statement)
    }

    /// Whether it is a source whose language has a sanitizer.
    pub fn can_be_sanitized(&self) -> bool {
        matches!(self, Self::Source(_, language) if language.has_sanitizer())
    }

    /// Builds it, without a sanitizer.
    pub fn build(&self, is_cancelled: &AtomicBool) -> Result<Build> {
        match self {
            Self::Source(path, language) => {
                Compilation::new(path, is_cancelled)?.build(language, false)
            }
            Self::Command(argv) => Ok(Build::new(command::resolve_command(argv, is_cancelled)?)),
        }
    }

    /// Builds it, and also builds it with a sanitizer if one is available.
    pub fn build_with_sanitizer(&self, is_cancelled: &AtomicBool) -> Result<Build> {
        match self {
            Self::Source(path, language) => {
                Compilation::new(path, is_cancelled)?.build(language, true)
            }
            Self::Command(_) => self.build(is_cancelled),
        }
    }

    /// Builds it in `dialect` with `extra_options`, after applying `edit` to the source. A command
    /// has no variants.
    pub fn build_variant(
        &self,
        dialect: Dialect,
        extra_options: &str,
        edit: Option<(&str, &str)>,
        is_cancelled: &AtomicBool,
    ) -> Result<Build> {
        let Self::Source(path, _) = self else { return self.build(is_cancelled) };
        let mut compilation = Compilation::new(path, is_cancelled)?;
        if let Some((old_text, new_text)) = edit {
            compilation.replace_text(old_text, new_text);
        }
        compilation.build_dialect(dialect, extra_options)
    }
}
