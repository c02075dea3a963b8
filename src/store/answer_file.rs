//! The answer file of a test: `1.out` beside `1.in`.

use std::path::{Path, PathBuf};

use super::directory::list_files;
use super::read::{decode_text, read_file};
use super::write::{follow_links, resolve_link};

/// A larger file is not an answer file. `a.out`, for one, is usually an executable.
const MAX_BYTES: u64 = 4096;

/// Returns the path of the answer file for `map_path`, if that has the extension `.in`.
pub fn get_path(map_path: &Path) -> Option<PathBuf> {
    let extension = map_path.extension().filter(|it| it.eq_ignore_ascii_case("in"))?;
    Some(map_path.with_extension(if extension == "IN" { "OUT" } else { "out" }))
}

/// Reads the answer file at `path`, without leading or trailing white space.
pub fn read_answer(path: &Path) -> Option<String> {
    path.metadata().ok().filter(|metadata| metadata.is_file() && metadata.len() <= MAX_BYTES)?;
    Some(decode_text(&read_file(path).ok()?).trim().to_owned())
}

/// Whether `path` is `ttwo.out` or a link to it. Solutions write that file, so a save must not.
pub fn is_solution_output(path: &Path) -> bool {
    let has_name =
        |path: &Path| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("ttwo.out"));
    has_name(path) || has_name(&resolve_link(path))
}

/// Finds a map other than `map_path` whose answer file is, through symlinks, `answer_path` too.
pub fn find_sharing_map(answer_path: &Path, map_path: &Path) -> Option<PathBuf> {
    let real_answer_path = answer_path.canonicalize().ok()?;
    let real_map_path = map_path.canonicalize().ok()?;
    let is_sharing = |other_map: &PathBuf| {
        let other_answer = get_path(other_map).and_then(|path| path.canonicalize().ok());
        other_answer.as_ref() == Some(&real_answer_path)
            && other_map.canonicalize().is_ok_and(|path| path != real_map_path)
    };
    follow_links(answer_path).find_map(|link| list_files(link.parent()?).ok()?.find(is_sharing))
}
