//! A map as it was last read or written, with the source that it belongs to.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::gallery::GalleryMap;
use super::map_list::MapList;
use super::read::{
    FileError, Fingerprint, ReadError, compute_fingerprint, parse_maps, read_regular_file,
};
use crate::chase::Map;
use crate::chase::text::{Doubt, Entry};
use crate::text::format_file_name;

/// Where one or more maps come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MapSource {
    /// A file, which may not exist yet.
    File(PathBuf),
    /// A built-in map.
    Gallery(&'static GalleryMap),
    /// A paste, a pipe or a new map, with its display name. It cannot be read again.
    Memory(&'static str),
    /// The map that a check found a fault on, which another check can find again.
    FailingMap,
}

impl MapSource {
    /// Formats the source's short name, escaped.
    pub fn format_name(&self) -> String {
        match self {
            Self::File(path) => format_file_name(path),
            Self::Gallery(GalleryMap { name, .. }) | Self::Memory(name) => (*name).to_owned(),
            Self::FailingMap => "failing map".to_owned(),
        }
    }

    /// Whether the source is neither a file nor built in.
    pub fn is_in_memory(&self) -> bool {
        matches!(self, Self::Memory(_) | Self::FailingMap)
    }

    /// The caption of a gallery map.
    pub fn caption(&self) -> Option<&'static str> {
        match self {
            Self::Gallery(gallery_map) => Some(gallery_map.caption),
            _ => None,
        }
    }

    /// Reads the source's bytes.
    ///
    /// # Panics
    /// If the source [is in memory](Self::is_in_memory).
    pub fn read_bytes(&self) -> Result<Vec<u8>, ReadError> {
        match self {
            Self::File(path) => read_regular_file(path),
            Self::Gallery(gallery_map) => Ok(gallery_map.text.into()),
            Self::Memory(_) | Self::FailingMap => unreachable!("{self:?} cannot be read again"),
        }
    }

    /// Reads and parses the source, and selects its first map.
    pub fn load(&self) -> Result<LoadedMap, FileError> {
        let loaded = self.read_bytes().and_then(|bytes| LoadedMap::parse(self.clone(), &bytes));
        loaded.map_err(|error| error.with_file_name(self.format_name()))
    }
}

/// A map file, and its fingerprint when it was last read or written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileVersion {
    /// The file's path.
    pub path: PathBuf,
    /// `None` for a file that has not been written yet.
    pub fingerprint: Option<Fingerprint>,
}

/// One map of a source, as it was last read or written. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct LoadedMap {
    source: MapSource,
    maps: Arc<MapList>,
    index: usize,
    /// The parsed map at `index`, unless that is 0.
    later_entry: Option<Arc<Entry>>,
    fingerprint: Option<Fingerprint>,
}

impl LoadedMap {
    /// Parses the contents of `source`, and selects the first map.
    pub fn parse(source: MapSource, bytes: &[u8]) -> Result<Self, ReadError> {
        let fingerprint = matches!(source, MapSource::File(_)).then(|| compute_fingerprint(bytes));
        Ok(Self::new(source, parse_maps(bytes)?, fingerprint))
    }

    /// A source whose only content is `map`.
    pub fn from_map(source: MapSource, map: Map, fingerprint: Option<Fingerprint>) -> Self {
        Self::new(source, MapList::from_map(map), fingerprint)
    }

    fn new(source: MapSource, maps: MapList, fingerprint: Option<Fingerprint>) -> Self {
        Self { source, maps: Arc::new(maps), index: 0, later_entry: None, fingerprint }
    }

    /// Selects the map at `index` of the same source, if there is one.
    pub fn select_map(&self, index: usize) -> Option<Self> {
        let later_entry = if index == 0 { None } else { Some(Arc::new(self.maps.get(index)?)) };
        Some(Self { index, later_entry, ..self.clone() })
    }

    /// Where the map comes from.
    pub fn source(&self) -> &MapSource {
        &self.source
    }

    /// The file that the map was read from, or will be saved to.
    pub fn path(&self) -> Option<&Path> {
        match &self.source {
            MapSource::File(path) => Some(path),
            _ => None,
        }
    }

    /// The fingerprint of the file, if the map has been read from or written to one.
    pub fn fingerprint(&self) -> Option<Fingerprint> {
        self.fingerprint
    }

    /// The path and the fingerprint, if the source is a file.
    pub fn to_file_version(&self) -> Option<FileVersion> {
        Some(FileVersion { path: self.path()?.to_owned(), fingerprint: self.fingerprint })
    }

    /// The index of this map among the source's maps.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The number of maps in the source.
    pub fn map_count(&self) -> usize {
        self.maps.map_count()
    }

    /// The map itself.
    pub fn map(&self) -> &Map {
        &self.entry().map
    }

    /// The heading above the map, unescaped.
    pub fn heading(&self) -> Option<&str> {
        self.entry().heading.as_deref()
    }

    /// The reason to suspect that the map is a damaged 10×10, if any.
    pub fn doubt(&self) -> Option<Doubt> {
        self.entry().doubt
    }

    /// Whether the source has other maps or notes, which saving this map over it would lose.
    pub fn has_other_content(&self) -> bool {
        self.maps.has_other_content()
    }

    /// Selects the map that corresponds to this one in `reloaded`, a later read of the same source.
    pub fn find_counterpart(&self, reloaded: &Self) -> Self {
        let heading = self.heading();
        let map_count = reloaded.map_count();
        let get_distance = |index: &usize| index.abs_diff(self.index);
        let has_heading = |&index: &usize| reloaded.maps.get_heading(index) == heading;
        // If no map was added or removed, this one keeps its index. A search for its old cells
        // could find a copy instead.
        let keeps_index = map_count == self.map_count() && has_heading(&self.index);
        let index = keeps_index
            .then_some(self.index)
            .or_else(|| reloaded.maps.find_copies(self.entry()).min_by_key(get_distance))
            .or_else(|| heading.and((0..map_count).filter(has_heading).min_by_key(get_distance)))
            .unwrap_or(self.index.min(map_count - 1));
        reloaded.select_map(index).expect("the index is below the map count")
    }

    fn entry(&self) -> &Entry {
        self.later_entry.as_deref().unwrap_or(self.maps.first())
    }
}
