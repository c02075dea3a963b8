//! The picker's file operations: listing a directory and previewing a map.

use std::io;
use std::path::{Path, PathBuf};

use super::task::{FILE_WAIT, Schedule, Task, TaskContext, WorkerQueue};
use crate::chase::text::Reader;
use crate::chase::{Chase, Map};
use crate::store::directory::{self, DirectoryEntry};
use crate::store::{self, FileError, MapSource, ReadError};

/// Lists a directory.
pub struct ListDirectory(pub PathBuf);

/// The result of [`ListDirectory`].
pub struct Listing {
    /// The directory's canonical path.
    pub directory: PathBuf,
    pub entries: Vec<DirectoryEntry>,
}

impl Task for ListDirectory {
    type Output = io::Result<Listing>;

    fn schedule(&self) -> Schedule {
        Schedule::Worker { queue: WorkerQueue::Query, max_wait: FILE_WAIT }
    }

    fn run(self, _: &TaskContext<'_>) -> Self::Output {
        let directory = dunce::canonicalize(Path::new(".").join(self.0))?;
        Ok(Listing { entries: directory::list_entries(&directory)?, directory })
    }
}

/// Reads and solves the first map of a source.
pub struct PreviewMap(pub MapSource);

/// The result of [`PreviewMap`].
#[derive(Debug)]
pub struct Preview {
    pub map: Map,
    /// The number of maps in the source, up to [`Self::MAX_MAP_COUNT`].
    pub map_count: usize,
    /// The picker removes it while outcomes are hidden.
    pub outcome: Option<PreviewOutcome>,
}

/// The parts of a preview that reveal the outcome.
#[derive(Debug)]
pub struct PreviewOutcome {
    pub meeting: Option<u64>,
    pub caption: Option<&'static str>,
}

impl Preview {
    /// A preview stops parsing after this many maps.
    pub const MAX_MAP_COUNT: usize = 100;

    fn read(source: &MapSource) -> Result<Self, ReadError> {
        let bytes = source.read_bytes()?;
        let text = store::decode_text(&bytes);
        let mut reader = Reader::new(&text).take(Self::MAX_MAP_COUNT);
        let map = reader.next().expect("a reader yields at least one item")?.map;
        let map_count = reader.try_fold(1, |count, entry| entry.map(|_| count + 1))?;
        let meeting = Chase::new(map.clone()).meeting();
        Ok(Self {
            map,
            map_count,
            outcome: Some(PreviewOutcome { meeting, caption: source.caption() }),
        })
    }
}

impl Task for PreviewMap {
    type Output = Result<Preview, FileError>;

    fn schedule(&self) -> Schedule {
        Schedule::Worker { queue: WorkerQueue::Load, max_wait: FILE_WAIT / 8 }
    }

    fn run(self, _: &TaskContext<'_>) -> Self::Output {
        Preview::read(&self.0).map_err(|error| error.with_file_name(self.0.format_name()))
    }
}
