//! Decides which programs the command line names.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use color_eyre::eyre::{Result, bail, eyre};

use super::class_directory::{Candidate, find_candidates, is_unsupported_source};
use super::text::quote_for_shell;
use crate::judge::{Submission, is_executable, is_on_path};
use crate::store::{self, ReadError};
use crate::text::{escape_path, print_stderr};

/// What the user asked to have checked.
pub enum Request {
    Single(Submission),
    Class(Vec<Candidate>),
}

impl Request {
    /// Parses `argv` as sources and directories of sources, unless it starts with a command.
    pub fn parse(argv: &[OsString], is_cancelled: &AtomicBool) -> Result<Self> {
        let paths: Vec<_> = argv.iter().map(Path::new).collect();
        let first = paths[0];
        let is_source = |path: &Path| {
            Submission::from_argument(path).is_some()
                || is_unsupported_source(path) && !is_executable(path)
        };
        if first.is_file()
            && !is_source(first)
            && !is_executable(first)
            && store::load_maps(first).is_ok()
        {
            let map = quote_for_shell(first.as_os_str());
            bail!(
                "{map} is a map, not a program; to test a program on it, run: ttwo check --map {map} PROGRAM"
            );
        }
        // A directory may have a command's name, such as `java`. Only the command takes arguments.
        let is_command = is_on_path(first) && paths.len() > 1;
        if is_command || !first.is_dir() && !is_source(first) {
            let create_single = || Self::Single(Submission::Command(argv.to_vec()));
            return Ok(split_programs(argv, is_cancelled).map_or_else(create_single, Self::Class));
        }
        for path in &paths {
            path.metadata()
                .map_err(|error| ReadError::from(error).with_file_name(path.display()))?;
        }
        if let [source, map] = paths[..]
            && !is_source(map)
            && store::load_maps(map).is_ok()
        {
            let [source, map] = [source, map].map(|path| quote_for_shell(path.as_os_str()));
            bail!("{map} is a map; to try it too, run: ttwo check --map {map} {source}");
        }
        if paths.len() == 1 && !first.is_dir() {
            let name = quote_for_shell(first.as_os_str());
            return Submission::from_argument(first).map(Self::Single).ok_or_else(|| {
                eyre!("{name}: ttwo cannot build this language; give the command that runs it: ttwo check -- COMMAND {name}")
            });
        }
        let candidates = find_candidates(&paths);
        if candidates.is_empty() {
            bail!("{}: there is no source file in this directory", escape_path(first));
        }
        Ok(Self::Class(candidates))
    }
}

/// Splits `argv` if it is several programs, as the glob `./kid*` gives, and not one command. That is
/// so if each argument is a program, unless the first gives an answer only with the others.
fn split_programs(argv: &[OsString], is_cancelled: &AtomicBool) -> Option<Vec<Candidate>> {
    let paths = argv.iter().map(Path::new);
    let first = Path::new(&argv[0]);
    if paths.clone().filter_map(Submission::from_argument).count() > 1 && is_on_path(first) {
        print_stderr(
            "this is one command, so it is one program; to check each source, name only the sources",
        );
    }
    let is_program = |path: &Path| is_executable(path) || Submission::from_argument(path).is_some();
    if argv.len() < 2 || !is_executable(first) || !paths.clone().all(is_program) {
        return None;
    }
    let gives_answer =
        |argv: &[OsString]| Submission::Command(argv.to_vec()).gives_answer(is_cancelled);
    let is_wrapper = !gives_answer(&argv[..1]) && gives_answer(argv);
    let create_submission = |path: &Path| {
        let local_path: PathBuf = Path::new(".").join(path).components().collect();
        Submission::from_argument(path)
            .unwrap_or_else(|| Submission::Command(vec![local_path.into()]))
    };
    (!is_wrapper).then(|| paths.map(create_submission).map(Candidate::Program).collect())
}
