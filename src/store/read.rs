//! Reads maps from files and pipes, up to the size limit.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::map_list::MapList;
use crate::chase::text::{Fault, MAX_BYTES, ParseError};
use crate::text::{describe_io_error, escape_control_characters, quote_parse_error};

/// A hash of a file's contents, used to detect a change.
pub type Fingerprint = u128;

/// Why a file yields no maps.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The file could not be read.
    #[error("cannot be read: {}", describe_io_error(.0))]
    Io(#[from] io::Error),
    /// The file's contents are not valid maps.
    #[error(transparent)]
    Parse(#[from] ParseError),
}

impl ReadError {
    /// Returns the line that has the error and a caret line, if the error has a location.
    pub fn quote(&self) -> Option<[String; 2]> {
        match self {
            Self::Parse(error) => quote_parse_error(error),
            Self::Io(_) => None,
        }
    }

    /// Attaches the `name` of the file.
    pub fn with_file_name(self, name: impl Display) -> FileError {
        FileError { name: escape_control_characters(&name.to_string()), error: self }
    }
}

/// A [`ReadError`] with the name of its file. Its message quotes the line that has the error.
#[derive(Debug, thiserror::Error)]
pub struct FileError {
    /// The file's name, escaped.
    pub name: String,
    /// The cause.
    pub error: ReadError,
}

impl Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.name, self.error)?;
        self.error.quote().iter().flatten().try_for_each(|line| write!(f, "\n    {line}"))
    }
}

/// Hashes a file's contents.
pub fn compute_fingerprint(bytes: &[u8]) -> Fingerprint {
    xxhash_rust::xxh3::xxh3_128(bytes)
}

/// Reads and parses the file at `path`.
pub fn load_maps(path: &Path) -> Result<MapList, ReadError> {
    parse_maps(&read_file(path)?)
}

/// Decodes and parses a file's contents.
pub fn parse_maps(bytes: &[u8]) -> Result<MapList, ReadError> {
    Ok(MapList::parse(&decode_text(bytes))?)
}

/// Decodes `bytes` as UTF-8, unless a byte-order mark selects UTF-16.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Reads all of standard input.
pub fn read_stdin() -> Result<Vec<u8>, ReadError> {
    read_with_limit(io::stdin().lock(), 0)
}

/// Reads the file, pipe or device at `path`.
pub fn read_file(path: &Path) -> Result<Vec<u8>, ReadError> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    #[cfg(unix)]
    if let Some(bytes) = read_in_parallel(&file, length) {
        return Ok(bytes);
    }
    read_with_limit(file, length)
}

/// Reads the file at `path`, but rejects a pipe or a device, which can block.
pub fn read_regular_file(path: &Path) -> Result<Vec<u8>, ReadError> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a plain file").into());
    }
    read_file(path)
}

/// Whether `path` is anything but a regular file with contents.
pub fn is_missing_or_empty(path: &Path) -> bool {
    !path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0)
}

/// Reads a large file on all cores, since page faults in the new buffer take longer than parsing.
/// Returns `None` if the file is small, too large or unreadable, or if `length` is not its length.
#[cfg(unix)]
fn read_in_parallel(file: &File, length: u64) -> Option<Vec<u8>> {
    use std::os::unix::fs::FileExt;

    use rayon::prelude::*;

    const CHUNK_BYTES: usize = 2 << 20;
    if !(2 * CHUNK_BYTES as u64..=MAX_BYTES as u64).contains(&length) {
        return None;
    }
    let mut bytes = vec![0; length as usize];
    let chunks = bytes.par_chunks_mut(CHUNK_BYTES).enumerate();
    chunks
        .try_for_each(|(index, chunk)| file.read_exact_at(chunk, (index * CHUNK_BYTES) as u64))
        .ok()?;
    (file.read_at(&mut [0], length).ok()? == 0).then_some(bytes)
}

fn read_with_limit(reader: impl Read, expected_length: u64) -> Result<Vec<u8>, ReadError> {
    let limit = MAX_BYTES as u64;
    if expected_length <= limit {
        let mut bytes = Vec::with_capacity(expected_length as usize);
        if reader.take(limit + 1).read_to_end(&mut bytes)? <= MAX_BYTES {
            return Ok(bytes);
        }
    }
    Err(ParseError::from(Fault::TooLong).into())
}
