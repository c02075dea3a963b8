//! Opening a map, and checking the open map's files for changes.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::task::{FILE_WAIT, Schedule, Task, TaskContext, WorkerQueue};
use crate::chase::text::{Fault, MAX_BYTES, ParseError};
use crate::store::gallery::GALLERY;
use crate::store::{
    self, FileError, FileVersion, LoadedMap, MapSource, ReadError, answer_file, directory,
};
use crate::text::{escape_control_characters, format_file_name};

/// Opens a map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OpenMap {
    /// The first map of this source.
    Source(MapSource),
    /// The first map of the source after this one, in its directory or in the gallery.
    Next(MapSource),
    /// The last map of the source before this one.
    Previous(MapSource),
    /// The first map of pasted text.
    Paste(Arc<str>),
}

/// The result of [`OpenMap`].
pub struct OpenResult {
    /// `Ok(None)` if there is no next or previous map.
    pub map: Result<Option<LoadedMap>, FileError>,
    /// The first file with an invalid map that was skipped on the way to the next or previous map.
    pub skipped: Option<FileError>,
}

impl Task for OpenMap {
    type Output = OpenResult;

    fn schedule(&self) -> Schedule {
        Schedule::Worker { queue: WorkerQueue::Load, max_wait: FILE_WAIT }
    }

    fn run(self, _: &TaskContext<'_>) -> OpenResult {
        let mut skipped = None;
        let map = match &self {
            Self::Source(source) => source.load().map(Some),
            Self::Next(source) => load_neighbor(source, false, &mut skipped),
            Self::Previous(source) => load_neighbor(source, true, &mut skipped),
            Self::Paste(text) => parse_paste(text).map(Some),
        };
        OpenResult { map, skipped }
    }
}

fn parse_paste(text: &str) -> Result<LoadedMap, FileError> {
    let source = MapSource::Memory("pasted");
    let parsed = if text.len() > MAX_BYTES {
        Err(ParseError::from(Fault::TooLong).into())
    } else {
        LoadedMap::parse(source.clone(), text.as_bytes())
    };
    parsed.map_err(|error| error.with_file_name(source.format_name()))
}

/// Loads the nearest valid source after or before `current`, wrapping around at the ends.
fn load_neighbor(
    current: &MapSource,
    is_backward: bool,
    skipped: &mut Option<FileError>,
) -> Result<Option<LoadedMap>, FileError> {
    let mut sources = list_sources_from(current)?;
    if is_backward {
        sources.reverse();
    } else if sources.first() == Some(current) {
        sources.rotate_left(1);
    }
    // A directory of tests also has answers and programs. Their errors have no location.
    let found = sources.iter().find_map(|source| {
        let record_error = |error: FileError| {
            if error.error.quote().is_some() {
                skipped.get_or_insert(error);
            }
        };
        source.load().map_err(record_error).ok()
    });
    let neighbor = found.filter(|map| map.source() != current || map.map_count() > 1);
    Ok(neighbor.and_then(|map| map.select_map(if is_backward { map.map_count() - 1 } else { 0 })))
}

/// Lists the directory or the gallery of `current`, rotated to start at its position.
fn list_sources_from(current: &MapSource) -> Result<Vec<MapSource>, FileError> {
    let (mut sources, position): (Vec<_>, _) = if let MapSource::File(path) = current {
        let files = directory::list_files(path.parent().unwrap_or(Path::new("")))
            .map_err(|error| ReadError::from(error).with_file_name(current.format_name()))?;
        let files: Vec<_> = files.collect();
        let is_earlier = |file: &PathBuf| {
            let [left, right] = [file, path].map(|it| it.file_name().unwrap_or(OsStr::new("")));
            directory::compare_names(left, right).is_lt()
        };
        let position = files.partition_point(is_earlier);
        (files.into_iter().map(MapSource::File).collect(), position)
    } else {
        let sources = GALLERY.iter().map(MapSource::Gallery);
        (sources.clone().collect(), sources.take_while(|source| source != current).count())
    };
    sources.rotate_left(position);
    Ok(sources)
}

/// Reads a file again, and parses it only if it differs from this version.
pub struct ReloadFile(pub FileVersion);

/// The result of [`ReloadFile`].
pub enum FileState {
    Unchanged,
    Changed(LoadedMap),
    /// The file has been deleted or emptied.
    Missing(FileError),
    Invalid(FileError),
}

impl Task for ReloadFile {
    type Output = FileState;

    fn schedule(&self) -> Schedule {
        Schedule::Worker { queue: WorkerQueue::Load, max_wait: FILE_WAIT }
    }

    fn run(self, _: &TaskContext<'_>) -> FileState {
        let FileVersion { path, fingerprint } = self.0;
        let source = MapSource::File(path.clone());
        let changed_map = source.read_bytes().and_then(|bytes| {
            let has_changed = Some(store::compute_fingerprint(&bytes)) != fingerprint;
            has_changed.then(|| LoadedMap::parse(source.clone(), &bytes)).transpose()
        });
        match changed_map.map_err(|error| error.with_file_name(source.format_name())) {
            Ok(None) => FileState::Unchanged,
            Ok(Some(map)) => FileState::Changed(map),
            Err(error) if store::is_missing_or_empty(&path) => FileState::Missing(error),
            Err(error) => FileState::Invalid(error),
        }
    }
}

/// Checks whether a file still exists and has contents.
pub struct CheckFileExists(pub PathBuf);

impl Task for CheckFileExists {
    type Output = bool;

    fn schedule(&self) -> Schedule {
        Schedule::Worker { queue: WorkerQueue::Query, max_wait: FILE_WAIT }
    }

    fn run(self, _: &TaskContext<'_>) -> bool {
        !store::is_missing_or_empty(&self.0)
    }
}

/// Reads the answer file of the map file at this path.
pub struct ReadAnswerFile(pub PathBuf);

/// An answer file's name and contents, both escaped.
#[derive(Debug)]
pub struct StatedAnswer {
    pub file_name: String,
    pub text: String,
}

impl Task for ReadAnswerFile {
    type Output = Option<StatedAnswer>;

    fn schedule(&self) -> Schedule {
        Schedule::in_background(WorkerQueue::Query)
    }

    fn run(self, _: &TaskContext<'_>) -> Self::Output {
        let path = answer_file::get_path(&self.0)?;
        let contents = answer_file::read_answer(&path)?;
        let text = contents.split_whitespace().collect::<Vec<_>>().join(" ");
        let file_name = format_file_name(&path);
        Some(StatedAnswer { file_name, text: escape_control_characters(&text) })
    }
}
