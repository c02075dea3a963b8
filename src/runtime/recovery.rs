//! Writes a recovery file when the viewer exits without confirming the loss of a map.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::app::Document;
use crate::store;
use crate::text::escape_path;

/// Writes the map to `NAME.save` if it is edited or its file is gone, and returns a message that
/// says where. It tries the map's directory, the current one, and then the temporary one.
pub fn write_recovery_file(document: &Document) -> Option<String> {
    let path = document.saved().path();
    let is_file_missing =
        document.saved().fingerprint().is_some() && path.is_some_and(store::is_missing_or_empty);
    if !document.is_edited() && !is_file_missing {
        return None;
    }
    let text = document.map().to_string();
    let base_name = path.and_then(Path::file_name).map_or_else(|| "ttwo".into(), OsString::from);
    let create_name = |number| {
        let mut name = base_name.clone();
        name.push(if number == 0 { ".save".to_owned() } else { format!(".save.{number}") });
        name
    };
    let map_directory = path.and_then(Path::parent).map(Path::to_owned);
    let mut directories = map_directory.into_iter().chain([PathBuf::new(), std::env::temp_dir()]);
    let recovery_path = directories.find_map(|directory| {
        store::write_numbered_file(|number| directory.join(create_name(number)), &text).ok()
    });
    Some(match recovery_path.map(|path| std::path::absolute(&path).unwrap_or(path)) {
        Some(path) => format!("the unsaved map is in {}", escape_path(path)),
        None => format!(
            "the unsaved map could not be written to any directory, so it is printed here:\n{text}"
        ),
    })
}
