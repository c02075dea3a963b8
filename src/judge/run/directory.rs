//! The temporary working directory of a run, which holds its input and captures its output.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::judge::record::{RunOutput, TRUNCATION_MARKER};

/// The file that a USACO program reads.
pub const INPUT_FILE_NAME: &str = "ttwo.in";
/// The file that a USACO program writes.
pub const OUTPUT_FILE_NAME: &str = "ttwo.out";
/// The files that capture the standard streams. The warm servers use the same names.
pub const STDOUT_FILE_NAME: &str = ".stdout";
pub const STDERR_FILE_NAME: &str = ".stderr";
/// The number of bytes that are kept from the start and from the end of a long output.
const HEAD_BYTES: u64 = 256 << 10;
const TAIL_BYTES: u64 = 16 << 10;
/// The limit for standard error, which no judge reads.
const MAX_STDERR_BYTES: u64 = 256 << 20;

/// A directory that is deleted on drop.
pub struct RunDirectory(TempDir);

impl RunDirectory {
    /// Creates an empty directory.
    pub fn new() -> io::Result<Self> {
        tempfile::Builder::new().prefix("ttwo-check-").tempdir().map(Self)
    }

    /// Its absolute path.
    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Returns the path of the file `name` in it.
    pub fn join(&self, name: impl AsRef<Path>) -> PathBuf {
        self.path().join(name)
    }

    /// Deletes everything in it.
    pub fn clear(&self) -> io::Result<()> {
        self.path().read_dir()?.try_for_each(|entry| {
            let entry = entry?;
            let remove =
                if entry.file_type()?.is_dir() { fs::remove_dir_all } else { fs::remove_file };
            remove(entry.path())
        })
    }

    /// Whether standard output or `ttwo.out` has over `max_bytes`, or standard error is over its limit.
    pub fn exceeds_output_limit(&self, max_bytes: u64) -> bool {
        let get_length = |name| self.join(name).metadata().map_or(0, |file| file.len());
        get_length(STDOUT_FILE_NAME).max(get_length(OUTPUT_FILE_NAME)) > max_bytes
            || get_length(STDERR_FILE_NAME) > MAX_STDERR_BYTES
    }

    /// Reads what the run printed.
    pub fn read_output(&self) -> io::Result<RunOutput> {
        let file_path = self.join(OUTPUT_FILE_NAME);
        Ok(RunOutput {
            stdout: read_output_file(&self.join(STDOUT_FILE_NAME))?,
            stderr: read_output_file(&self.join(STDERR_FILE_NAME))?,
            file: file_path.is_file().then(|| read_output_file(&file_path)).transpose()?,
        })
    }
}

/// Reads the file at `path` as text. The middle of a long file is replaced with a marker.
pub fn read_output_file(path: &Path) -> io::Result<String> {
    let mut file = File::open(path)?;
    let mut bytes = Vec::new();
    if file.metadata()?.len() > HEAD_BYTES + TAIL_BYTES {
        (&mut file).take(HEAD_BYTES).read_to_end(&mut bytes)?;
        writeln!(bytes, "{TRUNCATION_MARKER}")?;
        file.seek(SeekFrom::End(-TAIL_BYTES.cast_signed()))?;
    }
    file.take(HEAD_BYTES + TAIL_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy_owned(bytes))
}

/// Fails unless `byte_count` more bytes can be written in `directory`. This distinguishes a full disk
/// from a fault in the program that was writing to it.
pub fn require_free_space(directory: &Path, byte_count: u64) -> io::Result<()> {
    let mut file = tempfile::tempfile_in(directory)?;
    io::copy(&mut io::repeat(0).take(byte_count), &mut file).map(drop)
}
