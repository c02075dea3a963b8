//! Lists a directory in natural order, with `2.in` before `10.in`.

use std::cmp::Ordering;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};

/// A file or a subdirectory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DirectoryEntry {
    /// The last component of its path.
    pub name: OsString,
    /// Whether it is a directory or a link to one.
    pub is_directory: bool,
}

impl DirectoryEntry {
    /// Whether its name starts with a dot.
    pub fn is_hidden(&self) -> bool {
        self.name.as_encoded_bytes().starts_with(b".")
    }
}

/// Lists the files and then the subdirectories of `directory`.
pub fn list_entries(directory: &Path) -> io::Result<Vec<DirectoryEntry>> {
    let mut entries: Vec<_> = Path::new(".")
        .join(directory)
        .read_dir()?
        .filter_map(|entry| {
            let entry = entry.ok()?;
            let mut file_type = entry.file_type().ok()?;
            if file_type.is_symlink()
                && let Ok(target) = entry.path().metadata()
            {
                file_type = target.file_type();
            }
            // Reading a pipe or a device can block. A broken link is listed, so that opening it
            // reports the cause.
            (file_type.is_file() || file_type.is_dir() || file_type.is_symlink()).then(|| {
                DirectoryEntry { name: entry.file_name(), is_directory: file_type.is_dir() }
            })
        })
        .collect();
    entries.sort_unstable_by(|left, right| {
        left.is_directory
            .cmp(&right.is_directory)
            .then_with(|| compare_names(&left.name, &right.name))
    });
    Ok(entries)
}

/// Lists the paths of the files in `directory` that are not hidden.
pub fn list_files(directory: &Path) -> io::Result<impl Iterator<Item = PathBuf> + use<>> {
    let directory = directory.to_owned();
    let entries = list_entries(&directory)?.into_iter();
    let files = entries.filter(|entry| !entry.is_directory && !entry.is_hidden());
    Ok(files.map(move |entry| directory.join(entry.name)))
}

/// Compares file names in natural order, ignoring ASCII case except to break a tie.
pub fn compare_names(left: &OsStr, right: &OsStr) -> Ordering {
    let [left_key, right_key] =
        [left, right].map(|name| name.to_string_lossy().to_ascii_lowercase());
    alphanumeric_sort::compare_str(left_key, right_key).then_with(|| left.cmp(right))
}
