//! Saving a map, and updating the answer files that were correct for its previous version.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::task::{FILE_WAIT, MAX_INLINE_CELL_COUNT, Schedule, Task, TaskContext, WorkerQueue};
use crate::chase::{Chase, Map};
use crate::store::{self, Fingerprint, MapSource, Overwrite, SaveError, answer_file};
use crate::text::format_file_name;

/// Writes a map to a file.
#[derive(Clone, Debug)]
pub struct SaveMap {
    pub path: PathBuf,
    pub map: Arc<Map>,
    pub overwrite: Overwrite,
}

/// The result of a successful [`SaveMap`].
pub struct SaveReport {
    /// The fingerprint of the new file.
    pub fingerprint: Fingerprint,
    /// What happened to related files. `Err` is a sentence about one that is now out of date.
    pub notes: Vec<Result<String, String>>,
}

impl Task for SaveMap {
    type Output = Result<SaveReport, SaveError>;

    fn schedule(&self) -> Schedule {
        // A large map always takes longer to write than input can wait.
        let is_large = self.map.size().count() > MAX_INLINE_CELL_COUNT;
        let max_wait = if is_large { Duration::ZERO } else { FILE_WAIT };
        Schedule::Worker { queue: WorkerQueue::Save, max_wait }
    }

    fn run(self, _: &TaskContext<'_>) -> Self::Output {
        let text = self.map.to_string();
        let answer_files = find_correct_answer_files(&self.path);
        let is_hard_linked = store::is_hard_linked(&self.path);
        store::save_file(&self.path, text.as_bytes(), self.overwrite)?;
        let mut notes = self.update_answer_files(&answer_files);
        if is_hard_linked {
            let name = format_file_name(&self.path);
            notes.push(Err(format!("Other hard links of {name} keep the old map")));
        }
        Ok(SaveReport { fingerprint: store::compute_fingerprint(text.as_bytes()), notes })
    }
}

impl SaveMap {
    /// Writes the new answer to each of `files` that has a different one.
    fn update_answer_files(&self, files: &[CorrectAnswerFile]) -> Vec<Result<String, String>> {
        if files.is_empty() {
            return Vec::new();
        }
        let answer = Chase::new(Arc::clone(&self.map)).answer();
        // The notes have no answers in them, since the outcome may be hidden.
        let update_file = |file: &CorrectAnswerFile| {
            let name = format_file_name(&file.path);
            if let Some(other_map) = answer_file::find_sharing_map(&file.path, &self.path) {
                let other_name = format_file_name(&other_map);
                return Err(format!("{name} was not updated: {other_name} shares it"));
            }
            let overwrite = Overwrite::IfUnchanged(file.fingerprint);
            match store::save_file(&file.path, format!("{answer}\n").as_bytes(), overwrite) {
                Ok(()) => Ok(format!("Updated {name}")),
                Err(error) => Err(format!("{name} was not updated: {error}")),
            }
        };
        files.iter().filter(|file| file.answer != answer).map(update_file).collect()
    }
}

/// An answer file that has the correct answer for the map that is about to be replaced.
struct CorrectAnswerFile {
    path: PathBuf,
    answer: u64,
    fingerprint: Fingerprint,
}

/// Finds the correct answer files beside `map_path` and beside each file that it links to.
fn find_correct_answer_files(map_path: &Path) -> Vec<CorrectAnswerFile> {
    let mut real_paths = HashSet::new();
    store::follow_links(map_path)
        .filter_map(|link| answer_file::get_path(&link))
        .filter(|path| !answer_file::is_solution_output(path))
        .filter(|path| path.canonicalize().is_ok_and(|real_path| real_paths.insert(real_path)))
        .filter_map(|path| verify_answer_file(path, map_path))
        .collect()
}

fn verify_answer_file(path: PathBuf, map_path: &Path) -> Option<CorrectAnswerFile> {
    let stated_answer = answer_file::read_answer(&path)?;
    let fingerprint = store::compute_fingerprint(&store::read_file(&path).ok()?);
    let old_map = MapSource::File(map_path.to_owned()).load().ok()?;
    let answer = Chase::new(old_map.map().clone()).answer();
    let is_correct = old_map.map_count() == 1 && stated_answer == answer.to_string();
    is_correct.then_some(CorrectAnswerFile { path, answer, fingerprint })
}
