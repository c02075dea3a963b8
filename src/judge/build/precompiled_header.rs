//! Caches GCC's precompiled `bits/stdc++.h`, which takes most of the time of a build that includes it.
//!
//! The cache is only an include directory. GCC uses the precompiled file if it matches the compiler
//! and the options, and otherwise reads the text header beside it, so a stale entry does no harm.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::fs::{self, DirEntry, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use memchr::memmem;
use xxhash_rust::xxh3::xxh3_64;

use super::toolchain::Compiler;
use crate::judge::error::{Error, Result};

/// The name by which sources include the header.
pub const HEADER_NAME: &str = "bits/stdc++.h";
/// An entry takes about 100 MB, and each C++ standard needs two: one plain and one sanitized.
const MAX_ENTRY_COUNT: usize = 6;
/// Each use of an entry truncates this file, so its modification time is that of the last use.
const LOCK_FILE_NAME: &str = "lock";
const LOCK_POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Returns the compiler arguments that let `source` use a precompiled header, creating that first if
/// `can_create`. There are none if the source, the compiler or the cache directory is unsuitable.
pub fn prepare_header(
    source: &[u8],
    compiler: &Compiler<'_>,
    options: &[OsString],
    can_create: bool,
) -> Result<Vec<OsString>> {
    let cache_directory =
        dirs::cache_dir().filter(|_| memmem::find(source, HEADER_NAME.as_bytes()).is_some());
    let Some(cache_directory) = cache_directory else { return Ok(Vec::new()) };
    let version = compiler.run(["--version".into()])?.text;
    if !version.contains("Free Software Foundation") {
        return Ok(Vec::new());
    }
    let key = xxh3_64(format!("{version}{options:?}").as_bytes());
    let entry = cache_directory.join("ttwo").join("headers").join(format!("{key:016x}"));
    if can_create && let Err(Error::Interrupted) = create_entry(&entry, compiler, options) {
        return Err(Error::Interrupted);
    }
    let is_ready = get_precompiled_path(&entry).is_file();
    Ok(if is_ready { vec!["-I".into(), entry.into()] } else { Vec::new() })
}

fn get_precompiled_path(entry: &Path) -> PathBuf {
    entry.join(HEADER_NAME).with_added_extension("gch")
}

/// Precompiles the header in the directory `entry`, unless that has been done.
fn create_entry(entry: &Path, compiler: &Compiler<'_>, options: &[OsString]) -> Result<()> {
    fs::create_dir_all(entry.join("bits"))?;
    let lock_file = File::create(entry.join(LOCK_FILE_NAME))?;
    // Concurrent builds wait here, so that only one of them does the work.
    while let Err(TryLockError::WouldBlock) = lock_file.try_lock() {
        compiler.check_cancellation()?;
        thread::sleep(LOCK_POLL_INTERVAL);
    }
    let precompiled_path = get_precompiled_path(entry);
    if precompiled_path.is_file() {
        return Ok(());
    }
    let header_path = entry.join(HEADER_NAME);
    fs::write(&header_path, format!("#include_next <{HEADER_NAME}>\n"))?;
    let partial_path = tempfile::TempPath::try_from_path(entry.join("partial"))?;
    let files =
        ["-x".into(), "c++-header".into(), header_path.into(), "-o".into(), (&partial_path).into()];
    if compiler.run(options.iter().cloned().chain(files))?.has_succeeded {
        partial_path.persist(precompiled_path).map_err(io::Error::from)?;
    }
    Ok(remove_least_recent_entries(entry.parent().expect("an entry is inside the cache"))?)
}

fn remove_least_recent_entries(cache_directory: &Path) -> io::Result<()> {
    let mut entries = cache_directory.read_dir()?.collect::<io::Result<Vec<_>>>()?;
    let read_last_use = |entry: &DirEntry| entry.path().join(LOCK_FILE_NAME).metadata()?.modified();
    entries.sort_by_cached_key(|entry| Reverse(read_last_use(entry).ok()));
    entries.iter().skip(MAX_ENTRY_COUNT).try_for_each(|entry| fs::remove_dir_all(entry.path()))
}
