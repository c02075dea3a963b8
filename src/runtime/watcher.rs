//! Notifies the event loop when a file changes.
//!
//! Editors save by renaming a new file over the old one, which ends a watch on the file itself. So
//! the watch is on the nearest existing ancestor directory. A watch can also fail, or never fire as
//! on a network drive, so the file is polled as well.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, SystemTime};

use notify_debouncer_mini::notify::RecursiveMode;
use notify_debouncer_mini::{
    DebounceEventResult, DebouncedEventBatch, DebouncedEventKind, new_debouncer,
};

use super::message::Message;
use crate::app::{Action, WatchedFile};
use crate::store::{Fingerprint, answer_file, compute_fingerprint, resolve_link};

/// How long a file must stay unchanged before its writes count as finished.
const DEBOUNCE_TIMEOUT: Duration = Duration::from_millis(80);
const POLL_INTERVAL: Duration = Duration::from_secs(1);
/// A larger file is polled by its metadata alone.
const MAX_HASHED_BYTES: u64 = 64 << 10;

/// The watches on the open map, its answer file and the user's program.
#[derive(Debug)]
pub struct FileWatches {
    sender: Sender<Message>,
    map_path: Option<PathBuf>,
    map_watches: Vec<FileWatch>,
    _program_watch: Option<FileWatch>,
}

impl FileWatches {
    /// Watches `program_path`, and reports changes to `sender`.
    pub fn new(program_path: Option<&Path>, sender: Sender<Message>) -> Self {
        let program_watch =
            program_path.map(|path| FileWatch::spawn(path, WatchedFile::Program, sender.clone()));
        Self { sender, map_path: None, map_watches: Vec::new(), _program_watch: program_watch }
    }

    /// Watches the map at `path` and its answer file, in place of the previous ones.
    pub fn set_map_path(&mut self, path: Option<&Path>) {
        if path == self.map_path.as_deref() {
            return;
        }
        self.map_path = path.map(Path::to_owned);
        let answer_path = path.and_then(answer_file::get_path);
        let files = [(path, WatchedFile::Map), (answer_path.as_deref(), WatchedFile::Answer)];
        let spawn_watch = |(path, kind): (Option<&Path>, _)| {
            Some(FileWatch::spawn(path?, kind, self.sender.clone()))
        };
        self.map_watches = files.into_iter().filter_map(spawn_watch).collect();
    }
}

/// A thread that watches one file until this is dropped.
#[derive(Debug)]
struct FileWatch(Sender<WatchEvent>);

#[derive(Debug)]
enum WatchEvent {
    /// These paths have changed, and the debounce timeout has passed.
    Changed(Vec<PathBuf>),
    Stop,
}

impl FileWatch {
    /// Setting up a watch takes longer than a frame, so that happens on the thread too.
    fn spawn(path: &Path, kind: WatchedFile, sender: Sender<Message>) -> Self {
        let (event_sender, events) = mpsc::channel();
        let path = Path::new(".").join(path);
        let debouncer_sender = event_sender.clone();
        // A file can change between its first read and its watch. A program is too slow to rerun.
        let notifies_at_start = !matches!(kind, WatchedFile::Program);
        let notify = move || drop(sender.send(Message::Action(Action::FileChanged(kind))));
        thread::spawn(move || {
            watch_file(&path, notifies_at_start, debouncer_sender, &events, notify)
        });
        Self(event_sender)
    }
}

impl Drop for FileWatch {
    fn drop(&mut self) {
        drop(self.0.send(WatchEvent::Stop));
    }
}

fn watch_file(
    path: &Path,
    mut should_notify: bool,
    event_sender: Sender<WatchEvent>,
    events: &Receiver<WatchEvent>,
    notify: impl Fn(),
) {
    let forward_batch = move |result: DebounceEventResult| {
        if let Ok(DebouncedEventBatch::Events(batch)) = result {
            let finished = batch.into_iter().filter(|event| event.kind == DebouncedEventKind::Any);
            drop(
                event_sender.send(WatchEvent::Changed(finished.map(|event| event.path).collect())),
            );
        }
    };
    let mut debouncer = new_debouncer(DEBOUNCE_TIMEOUT, forward_batch).ok();
    loop {
        // A change can retarget a link or replace a directory, so the watches are set each time.
        let targets =
            [path.to_owned(), resolve_link(path)].map(|path| find_existing_ancestor(&path));
        if let Some(debouncer) = &mut debouncer {
            for (directory, _) in targets.iter().flatten() {
                // If this fails, polling still detects the change.
                drop(debouncer.watcher().watch(directory, RecursiveMode::NonRecursive));
            }
        }
        let old_snapshot = take_snapshot(path);
        if std::mem::replace(&mut should_notify, true) {
            notify();
        }
        let affects_file = |changed_path: &PathBuf| {
            targets.iter().flatten().any(|(_, target)| target.starts_with(changed_path))
        };
        loop {
            match events.recv_timeout(POLL_INTERVAL) {
                Ok(WatchEvent::Stop) | Err(RecvTimeoutError::Disconnected) => return,
                Ok(WatchEvent::Changed(paths)) if paths.iter().any(affects_file) => break,
                _ if has_finished_changing(path, old_snapshot) => break,
                _ => {}
            }
        }
    }
}

/// A file's length, its modification time and, if it is small, its fingerprint. All 10×10 maps have
/// one length, and those from one archive can have one time.
type Snapshot = (u64, Option<SystemTime>, Option<Fingerprint>);

fn take_snapshot(path: &Path) -> Option<Snapshot> {
    let metadata = fs::metadata(path).ok()?;
    let is_small_file = metadata.is_file() && metadata.len() <= MAX_HASHED_BYTES;
    let bytes = is_small_file.then(|| fs::read(path).ok()).flatten();
    Some((metadata.len(), metadata.modified().ok(), bytes.as_deref().map(compute_fingerprint)))
}

/// Whether the file differs from `old_snapshot`, and then stays unchanged for the debounce timeout.
fn has_finished_changing(path: &Path, old_snapshot: Option<Snapshot>) -> bool {
    let snapshot = take_snapshot(path);
    snapshot != old_snapshot && {
        thread::sleep(DEBOUNCE_TIMEOUT);
        take_snapshot(path) == snapshot
    }
}

/// Returns the canonical path of the nearest existing ancestor of `path`, and `path` under that.
fn find_existing_ancestor(path: &Path) -> Option<(PathBuf, PathBuf)> {
    path.ancestors().skip(1).find_map(|ancestor| {
        let directory = ancestor.canonicalize().ok()?;
        let target = directory.join(path.strip_prefix(ancestor).ok()?);
        Some((directory, target))
    })
}
