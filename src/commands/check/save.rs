//! Saves a failing map for the user to watch.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::chase::Map;
use crate::store;

/// Saves `map` in the working directory, or else in the temporary directory. Its name is the first
/// of `format_file_name(1)`, `format_file_name(2)` and so on that is unused or already has this map.
pub fn save_map(map: &Map, format_file_name: impl Fn(u32) -> String) -> io::Result<PathBuf> {
    let text = map.to_string();
    let has_same_map = |path: &Path| {
        path.is_file() && store::read_file(path).is_ok_and(|bytes| bytes == text.as_bytes())
    };
    let save_in_directory = |directory: &Path| {
        let mut paths = (1..).map(|number| directory.join(format_file_name(number)));
        let result = paths.find_map(|path| match store::write_new_file(&path, &text) {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => Some(Err(error)),
            Err(_) if !has_same_map(&path) => None,
            _ => Some(Ok(path)),
        });
        result.expect("the series of names is infinite")
    };
    save_in_directory(Path::new("")).or_else(|_| save_in_directory(&std::env::temp_dir()))
}
