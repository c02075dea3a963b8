//! Writes files atomically, and never replaces one that the caller did not expect.

use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::read::{Fingerprint, compute_fingerprint, parse_maps, read_file};
use crate::text::describe_io_error;

/// The number of symlinks that Linux follows before it reports a loop.
const MAX_LINK_COUNT: usize = 40;

/// Whether a save may replace an existing file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// No file may exist at the path.
    Never,
    /// A file may be replaced only if it still has this fingerprint.
    IfUnchanged(Fingerprint),
    /// Any regular file may be replaced.
    Always,
}

/// Why a file was not saved.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    /// The path has a file that the [`Overwrite`] policy protects.
    #[error("another file is in the way")]
    Conflict {
        /// [`Overwrite::IfUnchanged`] with this value would replace the file.
        fingerprint: Fingerprint,
        /// Whether the file has several maps, or notes.
        has_other_content: bool,
    },
    /// The file could not be written.
    #[error("{}", describe_io_error(.0))]
    Io(#[from] io::Error),
}

/// Writes `bytes` to `path` atomically, following symlinks and keeping the old file's permissions.
pub fn save_file(path: &Path, bytes: &[u8], overwrite: Overwrite) -> Result<(), SaveError> {
    check_writable(path, overwrite)?;
    let temporary_file = write_temporary_file(path, bytes)?;
    persist_temporary_file(temporary_file, path, overwrite)
}

/// Writes `bytes` to a new file in the directory of the file that `path` resolves to.
fn write_temporary_file(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let target = Path::new(".").join(resolve_link(path));
    // The name does not include the target's, which may already have the maximum length.
    let created = tempfile::Builder::new()
        .prefix(".ttwo-")
        .make_in(target.parent().unwrap_or(&target), |path| fs::File::create_new(path));
    // The original error names the temporary file, which the user has never heard of.
    let mut file = created.map_err(|error| io::Error::from(error.kind()))?;
    if let Ok(old_metadata) = fs::metadata(&target) {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root can change the owner, but any member can keep the group.
            let _ = fchown(&file, Some(old_metadata.uid()), Some(old_metadata.gid()))
                .or_else(|_| fchown(&file, None, Some(old_metadata.gid())));
        }
        file.as_file().set_permissions(old_metadata.permissions())?;
    }
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

fn persist_temporary_file(
    file: NamedTempFile,
    path: &Path,
    overwrite: Overwrite,
) -> Result<(), SaveError> {
    // Another process may have written `path` while the temporary file was being synced.
    check_writable(path, overwrite)?;
    file.persist(resolve_link(path)).map_err(io::Error::from)?;
    Ok(())
}

/// Whether `path` has other hard links, which keep the old contents after a save.
pub fn is_hard_linked(path: &Path) -> bool {
    #[cfg(unix)]
    return fs::metadata(path).is_ok_and(|it| std::os::unix::fs::MetadataExt::nlink(&it) > 1);
    #[cfg(not(unix))]
    return fs::File::open(path)
        .and_then(winapi_util::file::information)
        .is_ok_and(|information| information.number_of_links() > 1);
}

/// Fails as [`save_file`] would for a protected file or a missing directory.
pub fn check_writable(path: &Path, overwrite: Overwrite) -> Result<(), SaveError> {
    match fs::metadata(path) {
        Ok(metadata) => check_replaceable(path, &metadata, overwrite),
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error.into()),
        Err(_) if Path::new(".").join(resolve_link(path)).parent().is_some_and(Path::is_dir) => {
            Ok(())
        }
        Err(_) => Err(io::Error::other("there is no such directory").into()),
    }
}

/// Creates a file that must not exist yet, and removes it if the write fails.
pub fn write_new_file(path: &Path, text: &str) -> io::Result<()> {
    let mut file = fs::File::create_new(path)?;
    file.write_all(text.as_bytes()).inspect_err(|_| drop(fs::remove_file(path)))
}

/// Writes `text` to the first of `get_path(0)`, `get_path(1)` and so on that does not exist.
pub fn write_numbered_file(get_path: impl Fn(u32) -> PathBuf, text: &str) -> io::Result<PathBuf> {
    let mut number = 0;
    loop {
        let path = get_path(number);
        match write_new_file(&path, text) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            result => return result.map(|()| path),
        }
    }
}

fn check_replaceable(
    path: &Path,
    metadata: &fs::Metadata,
    overwrite: Overwrite,
) -> Result<(), SaveError> {
    if !metadata.is_file() {
        return Err(io::Error::other("it is a directory or a device").into());
    }
    // A rename ignores the permissions of the file that it replaces, so they are checked here.
    if metadata.permissions().readonly() {
        return Err(io::Error::other("permission denied: the file is read-only").into());
    }
    OpenOptions::new().write(true).open(path)?;
    if overwrite == Overwrite::Always {
        return Ok(());
    }
    // A file that is too large to read is identified by its length and modification time.
    let bytes = read_file(path)
        .unwrap_or_else(|_| format!("{} {:?}", metadata.len(), metadata.modified().ok()).into());
    let fingerprint = compute_fingerprint(&bytes);
    if overwrite == Overwrite::IfUnchanged(fingerprint) {
        return Ok(());
    }
    let has_other_content = parse_maps(&bytes).is_ok_and(|maps| maps.has_other_content());
    Err(SaveError::Conflict { fingerprint, has_other_content })
}

/// Returns the end of the symlink chain that starts at `path`, even if no file exists there.
pub fn resolve_link(path: &Path) -> PathBuf {
    follow_links(path).last().expect("the chain starts with `path`")
}

/// Returns `path`, and then the target of each symlink in the chain that starts there.
pub fn follow_links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let read_target = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), read_target).take(MAX_LINK_COUNT)
}

#[cfg(test)]
mod tests {
    use std::assert_matches;

    use super::*;

    #[test]
    fn save_detects_concurrent_write() {
        let unchanged = Overwrite::IfUnchanged(compute_fingerprint(b"old"));
        for (old_contents, overwrite) in [(None, Overwrite::Never), (Some("old"), unchanged)] {
            let directory = tempfile::tempdir().unwrap();
            let path = directory.path().join("a.in");
            if let Some(text) = old_contents {
                fs::write(&path, text).unwrap();
            }
            let file = write_temporary_file(&path, b"ours").unwrap();
            fs::write(&path, "theirs").unwrap();
            let result = persist_temporary_file(file, &path, overwrite);
            assert_matches!(result, Err(SaveError::Conflict { .. }));
            assert_eq!(fs::read_to_string(&path).unwrap(), "theirs");
            assert_eq!(directory.path().read_dir().unwrap().count(), 1);
        }
    }
}
