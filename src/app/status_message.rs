//! The message that the footer shows until the next key.

use super::command::{Command, EditCommand};
use crate::store::{FileError, LoadedMap};

/// A message for the user. Its text is escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StatusMessage {
    pub text: String,
    /// A suggested command and its effect. The footer adds the key: "; r loads it".
    pub hint: Option<(Command, &'static str)>,
    /// The line of a file that has an error, and a caret line.
    pub quote: Option<[String; 2]>,
    pub is_error: bool,
}

impl StatusMessage {
    /// A message that is not an error.
    pub fn info(text: impl Into<String>) -> Self {
        Self { text: text.into(), hint: None, quote: None, is_error: false }
    }

    /// An error message.
    pub fn error(text: impl Into<String>) -> Self {
        Self { is_error: true, ..Self::info(text) }
    }

    /// A message about a change to the whole map, with a hint to undo it.
    pub fn with_undo_hint(text: impl Into<String>) -> Self {
        Self::info(text).with_hint(Command::Edit(EditCommand::Undo), "undoes it")
    }

    /// A warning that `map` may be a damaged 10×10, if it may be.
    pub fn from_doubt(map: &LoadedMap) -> Option<Self> {
        Some(Self::info(format!("The map was {}", map.doubt()?)))
    }

    /// Adds a hint that `command` has this `effect`.
    pub fn with_hint(self, command: Command, effect: &'static str) -> Self {
        Self { hint: Some((command, effect)), ..self }
    }
}

impl From<&FileError> for StatusMessage {
    fn from(FileError { name, error }: &FileError) -> Self {
        Self { quote: error.quote(), ..Self::error(format!("{name}: {error}")) }
    }
}
