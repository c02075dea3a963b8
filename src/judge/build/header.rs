//! Reads the comment at the top of a USACO source: `LANG: C++14` and `TASK: ttwo`.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::store;

/// The length of the prefix of a file that is searched for the header.
const MAX_HEADER_BYTES: u64 = 4096;
/// This puzzle's names at USACO and at Luogu.
const TASK_NAMES: [&str; 3] = ["ttwo", "tamworth", "1518"];

/// Reads the language that the file at `path` declares, in upper case.
pub fn read_declared_language(path: &Path) -> Option<String> {
    Some(read_field(path, "LANG:")?.split([' ', '\t', '*']).next()?.to_uppercase())
}

/// Reads the task that the file at `path` declares, if that is one word and is not this puzzle.
pub fn read_other_task(path: &Path) -> Option<String> {
    let value = read_field(path, "TASK:").or_else(|| read_field(path, "PROG:"))?;
    let task = value.trim_suffix("*/").trim_suffix("}").trim_end();
    let is_word =
        !task.is_empty() && task.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
    let lowercase = task.to_lowercase();
    let is_this_puzzle =
        lowercase == "two" || TASK_NAMES.iter().any(|name| lowercase.contains(name));
    (is_word && !is_this_puzzle).then(|| task.to_owned())
}

/// Reads the rest of the first line that has `label` at the start of a word.
fn read_field(path: &Path, label: &str) -> Option<String> {
    // Opening a pipe could block indefinitely.
    let file = path.is_file().then(|| File::open(path))?.ok()?;
    let mut bytes = Vec::new();
    file.take(MAX_HEADER_BYTES).read_to_end(&mut bytes).ok()?;
    store::decode_text(&bytes).split(['\n', '\r']).find_map(|line| {
        let (before, rest) = line.split_once(label)?;
        (!before.ends_with(char::is_alphanumeric)).then(|| rest.trim().to_owned())
    })
}
