//! The confirmations that precede a loss of data.

use std::path::PathBuf;

use crate::store::{Fingerprint, LoadedMap};
use crate::text::escape_path;

/// An operation that would discard the open map.
#[derive(Debug)]
pub enum Intent {
    Quit,
    Open(LoadedMap),
    Reload,
}

/// What discarding the open map would lose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DataLoss {
    UnsavedEdits,
    /// The whole map, because its file has been deleted or emptied.
    DeletedFile,
}

/// A yes-or-no dialog. It holds the operation to perform on a yes, so a no just drops it.
#[derive(Debug)]
pub enum ConfirmDialog {
    Discard(DataLoss, Intent),
    /// Whether to overwrite the file at `path`, provided that it still has `fingerprint`.
    Overwrite {
        path: PathBuf,
        fingerprint: Fingerprint,
        reason: &'static str,
        next_intent: Option<Intent>,
    },
}

impl ConfirmDialog {
    /// Formats the question, escaped.
    pub fn format_question(&self) -> String {
        match self {
            Self::Discard(loss, intent) => {
                let operation = match intent {
                    Intent::Quit => "quit",
                    Intent::Reload => "reload",
                    Intent::Open(_) => "open the other map",
                };
                match loss {
                    DataLoss::UnsavedEdits => {
                        format!("There are unsaved edits. Drop them and {operation}?")
                    }
                    DataLoss::DeletedFile => format!(
                        "The file has been deleted or emptied, so this map is unsaved. Drop it and {operation}?"
                    ),
                }
            }
            Self::Overwrite { path, reason, .. } => {
                format!("{}: {reason}. Replace all of it with this map?", escape_path(path))
            }
        }
    }
}
