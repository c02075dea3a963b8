//! Classifies and filters the lines of the picker's list.

use std::path::Path;

use crate::store::MapSource;
use crate::store::directory::DirectoryEntry;
use crate::text::escape_path;

const MAP_EXTENSIONS: [&str; 4] = ["in", "txt", "map", "save"];
/// The extensions of answers, sources and build output.
const NON_MAP_EXTENSIONS: [&str; 19] = [
    "out", "ans", "a", "ok", "c", "cc", "cpp", "cxx", "h", "py", "java", "pas", "rs", "go", "js",
    "class", "o", "exe", "jar",
];

/// One line of the list.
#[derive(Debug)]
pub struct Item {
    /// Escaped.
    pub label: String,
    pub lowercase_label: String,
    pub kind: ItemKind,
    pub source: MapSource,
}

/// The kinds of item, in list order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ItemKind {
    Map,
    Directory,
    Gallery,
    /// A file with an unknown extension.
    Unknown,
    /// An answer or a source. It is listed only when the filter is not empty.
    NonMap,
}

impl Item {
    /// An item whose `label` is already escaped.
    pub fn new(label: String, kind: ItemKind, source: MapSource) -> Self {
        Self { lowercase_label: label.to_lowercase(), label, kind, source }
    }

    /// The item for `entry` of `directory`. A file's kind depends on its extension.
    pub fn from_entry(entry: &DirectoryEntry, directory: &Path) -> Self {
        let name = escape_path(&entry.name);
        let extension = name.rsplit_once('.').map_or_default(|(_, it)| it.to_lowercase());
        let kind = match extension.as_str() {
            _ if entry.is_directory => ItemKind::Directory,
            extension if MAP_EXTENSIONS.contains(&extension) => ItemKind::Map,
            extension if NON_MAP_EXTENSIONS.contains(&extension) => ItemKind::NonMap,
            _ => ItemKind::Unknown,
        };
        let label = name + if entry.is_directory { "/" } else { "" };
        Self::new(label, kind, MapSource::File(directory.join(&entry.name)))
    }

    /// Whether the item is listed for `lowercase_filter`. A hidden file needs a leading dot.
    pub fn matches_filter(&self, lowercase_filter: &str) -> bool {
        let is_hidden = self.label.starts_with('.') && self.label != "../";
        self.lowercase_label.contains(lowercase_filter)
            && (!is_hidden || lowercase_filter.starts_with('.'))
            && (self.kind != ItemKind::NonMap || !lowercase_filter.is_empty())
    }
}
