//! Modal dialogs, which receive all keys while they are open.

mod confirm;
mod picker;
mod prompt;

use tui_input::InputRequest;

pub use confirm::{ConfirmDialog, DataLoss, Intent};
pub use picker::{Picker, SearchPaths};
pub use prompt::{Prompt, PromptValue};

use super::command::Focus;
use super::context::UpdateContext;

/// The open dialog.
#[derive(Debug)]
pub enum Dialog {
    /// The help widget owns its tab and its scroll offset.
    Help,
    Prompt(Prompt),
    Picker(Box<Picker>),
    Confirm(ConfirmDialog),
}

impl Dialog {
    pub(super) fn focus(&self) -> Focus {
        match self {
            Self::Help => Focus::Help,
            Self::Prompt(_) => Focus::Prompt,
            Self::Picker(_) => Focus::Picker,
            Self::Confirm(ConfirmDialog::Discard(..)) => Focus::ConfirmDiscard,
            Self::Confirm(ConfirmDialog::Overwrite { .. }) => Focus::ConfirmOverwrite,
        }
    }

    /// Applies `requests` to the dialog's text field, if it has one.
    pub(super) fn edit_text(
        &mut self,
        requests: impl IntoIterator<Item = InputRequest>,
        context: &mut UpdateContext,
    ) {
        match self {
            Self::Prompt(prompt) => prompt.edit_text(requests),
            Self::Picker(picker) => picker.edit_text(requests, context),
            Self::Help | Self::Confirm(_) => {}
        }
    }
}
