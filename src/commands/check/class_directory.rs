//! Finds the submissions in a class's directories, so that no student is left out of the report.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::judge::{Submission, is_executable, read_other_task};
use crate::store;
use crate::store::directory;
use crate::text::describe_io_error;

const TEST_EXTENSIONS: &str = "in out ans";
/// Notes, data, headers and compiler output.
const AUXILIARY_EXTENSIONS: &str = "md csv json h hpp class o obj pyc ppu pdb";
const UNSUPPORTED_LANGUAGE_EXTENSIONS: &str =
    "cs d dart hs jl js kt lua mjs ml php pl r rb scala swift ts zig";
/// Names that Windows and macOS create without being asked.
const SYSTEM_NAMES: &str = "Thumbs.db ehthumbs.db desktop.ini __MACOSX";
/// Directories that compilers and IDEs fill with their output.
const BUILD_DIRECTORY_NAMES: &str = "__pycache__ bin build classes debug obj out release target";
/// Any solution reads or prints with one of these. They are matched without white space or case.
const SOURCE_TOKENS: &str = "#include print( printf( println( println!( print!( input( open( \
    write( writeln( readln( puts( console.log( sys.stdin ){ );}";

/// One line of a class's report.
pub enum Candidate {
    Program(Submission),
    /// A source for another task, with that task's name.
    OtherTask(PathBuf, String),
    /// A file or directory that cannot be checked, with the reason.
    Unchecked(PathBuf, String),
}

impl Candidate {
    fn new_unchecked(path: &Path, reason: &str) -> Self {
        Self::Unchecked(path.to_owned(), reason.to_owned())
    }
}

/// Finds the candidates among `paths`, which are files or directories.
pub fn find_candidates(paths: &[&Path]) -> Vec<Candidate> {
    let mut scanner = Scanner { class_root: find_common_ancestor(paths), visited: HashSet::new() };
    if let [directory] = paths {
        return scanner.scan_directory(directory, true);
    }
    let mut candidates = Vec::new();
    for path in paths {
        if path.is_dir() {
            candidates.extend(scanner.scan_student_directory(path));
        } else if !has_name(path, SYSTEM_NAMES) && !is_prose(path) {
            candidates.push(scanner.classify_file(path));
        }
    }
    candidates
}

/// The longest path that is a prefix of all of `paths`.
pub fn find_common_ancestor(paths: &[&Path]) -> PathBuf {
    let mut ancestors = paths.first().into_iter().flat_map(|first| first.ancestors());
    let common = ancestors.find(|ancestor| paths.iter().all(|path| path.starts_with(ancestor)));
    common.map_or_default(Path::to_owned)
}

/// Whether `path` is a source in a language that ttwo cannot build.
pub fn is_unsupported_source(path: &Path) -> bool {
    has_extension(path, UNSUPPORTED_LANGUAGE_EXTENSIONS)
}

struct Scanner {
    /// The directory that contains the whole class. Its name identifies no task.
    class_root: PathBuf,
    /// Canonical paths of the directories scanned so far, since symlinks can form a cycle.
    visited: HashSet<PathBuf>,
}

impl Scanner {
    /// Scans a directory that may belong to one student, and reports it if it has no submission.
    fn scan_student_directory(&mut self, directory: &Path) -> Vec<Candidate> {
        let mut candidates = self.scan_directory(directory, false);
        let is_accounted_for = candidates.iter().any(|candidate| match candidate {
            Candidate::OtherTask(_, task) => has_name(directory, task),
            Candidate::Program(_) | Candidate::Unchecked(..) => true,
        });
        let is_auxiliary = has_name(directory, BUILD_DIRECTORY_NAMES)
            || has_name(directory, SYSTEM_NAMES)
            || is_test_directory(directory);
        if !is_accounted_for && !is_auxiliary {
            let reason = "this directory has no source file for the puzzle";
            candidates.push(Candidate::new_unchecked(directory, reason));
        }
        candidates
    }

    fn scan_directory(&mut self, directory: &Path, is_class_root: bool) -> Vec<Candidate> {
        let entries = match directory::list_entries(directory) {
            Ok(entries) => entries,
            Err(error) => {
                return vec![Candidate::new_unchecked(directory, &describe_io_error(&error))];
            }
        };
        if !self.visited.insert(directory.canonicalize().unwrap_or_else(|_| directory.to_owned())) {
            return Vec::new();
        }
        let visible = entries.iter().filter(|entry| !entry.is_hidden());
        let paths = visible.map(|entry| directory.join(&entry.name));
        let (subdirectories, files): (Vec<_>, Vec<_>) =
            paths.filter(|path| !has_name(path, SYSTEM_NAMES)).partition(|path| path.is_dir());
        let sources: Vec<_> =
            files.iter().filter(|file| Submission::from_source_file(file).is_some()).collect();
        let submissions = files.iter().filter(|file| !is_auxiliary_file(file, &sources));
        let mut candidates: Vec<_> = submissions.map(|file| self.classify_file(file)).collect();

        // Subdirectories beside a student's source are that student's, not other students'.
        let may_hold_students =
            is_class_root || sources.is_empty() && !has_name(directory, BUILD_DIRECTORY_NAMES);
        for subdirectory in &subdirectories {
            candidates.extend(if may_hold_students {
                self.scan_student_directory(subdirectory)
            } else {
                self.scan_directory(subdirectory, false)
            });
        }
        candidates
    }

    fn classify_file(&self, path: &Path) -> Candidate {
        if let Some(task) = read_other_task(path).filter(|task| self.is_named_after(path, task)) {
            return Candidate::OtherTask(path.to_owned(), task);
        }
        let reason = match Submission::from_source_file(path) {
            Some(source) => return Candidate::Program(source),
            None if is_unsupported_source(path) => "ttwo cannot build this language",
            None if is_executable(path) => "it is a program, not a source; name it to have it run",
            None => "it has neither the extension of a source nor a LANG: line",
        };
        Candidate::new_unchecked(path, reason)
    }

    /// Whether the file at `path`, or its directory inside the class, is named `task`.
    fn is_named_after(&self, path: &Path, task: &str) -> bool {
        let directory = path.parent().filter(|directory| *directory != self.class_root);
        has_name(&path.with_extension(""), task) || directory.is_some_and(|it| has_name(it, task))
    }
}

/// Whether `file` is a test, a note, a header or the build output of one of `sources`.
fn is_auxiliary_file(file: &PathBuf, sources: &[&PathBuf]) -> bool {
    let is_build_output = || {
        is_executable(file) && sources.iter().any(|source| source.file_stem() == file.file_stem())
    };
    has_extension(file, TEST_EXTENSIONS)
        || has_extension(file, AUXILIARY_EXTENSIONS)
        || !sources.contains(&file) && (is_prose(file) || is_build_output())
}

/// Whether `directory` has a set of tests. A lone `ttwo.in` is what a student's own run leaves.
fn is_test_directory(directory: &Path) -> bool {
    let files = Vec::from_iter(directory::list_files(directory).into_iter().flatten());
    let is_test_input = |file: &PathBuf| has_extension(file, "in") && !has_name(file, "ttwo.in");
    let is_test_or_note = |file: &PathBuf| {
        has_extension(file, TEST_EXTENSIONS) && !has_name(file, "a.out")
            || has_extension(file, "md txt")
    };
    files.iter().any(is_test_input) && files.iter().all(is_test_or_note)
}

/// Whether `path` is plain text with no source code in it, such as a download receipt.
fn is_prose(path: &Path) -> bool {
    if path.extension().is_some() && !has_extension(path, "txt") || !path.is_file() {
        return false;
    }
    let Ok(bytes) = store::read_file(path) else { return false };
    let text = store::decode_text(&bytes).to_lowercase().replace(char::is_whitespace, "");
    let has_code = SOURCE_TOKENS.split(' ').any(|token| text.contains(token));
    !has_code && !text.contains('\0') && Submission::from_source_file(path).is_none()
}

/// Whether the extension of `path` is in the space-separated `extensions`, ignoring case.
fn has_extension(path: &Path, extensions: &str) -> bool {
    let extension = path.extension().unwrap_or_default();
    extensions.split(' ').any(|listed| extension.eq_ignore_ascii_case(listed))
}

/// Whether the last component of `path` is in the space-separated `names`, ignoring case.
fn has_name(path: &Path, names: &str) -> bool {
    let name = path.file_name().unwrap_or_default();
    names.split(' ').any(|listed| name.eq_ignore_ascii_case(listed))
}
