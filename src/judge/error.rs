//! Why a program could not be judged.

use std::io;

use crate::chase::Size;
use crate::store::ReadError;
use crate::text::describe_io_error;

/// A failure that says nothing about the program's answers. Its message is escaped.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}: {1}")]
    Unreadable(String, ReadError),
    #[error("{0} needs {1}, which is not installed or is not on the PATH")]
    NoCompiler(&'static str, String),
    #[error("cannot start {name}: {}", describe_io_error(.error))]
    Spawn { name: String, error: io::Error },
    #[error("cannot start {description}")]
    CannotStart { description: String, output: String },
    #[error("{name} does not compile")]
    Build { name: String, output: String },
    #[error("cannot use the temporary directory: {}", describe_io_error(.0))]
    TemporaryDirectory(#[from] io::Error),
    #[error("the machine is too busy to tell whether the program exceeds its time limit")]
    MachineTooBusy,
    #[error("solutions take only {} maps", Size::JUDGE)]
    UnsupportedSize,
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    /// Whether the cause is this machine or an interruption, and not the submission.
    pub fn is_environmental(&self) -> bool {
        matches!(self, Self::TemporaryDirectory(_) | Self::MachineTooBusy | Self::Interrupted)
    }

    /// The output of the compiler or interpreter that failed. It is not escaped.
    pub fn output(&self) -> &str {
        match self {
            Self::CannotStart { output, .. } | Self::Build { output, .. } => output,
            _ => "",
        }
    }
}

/// The result of building or running a program.
pub type Result<T> = std::result::Result<T, Error>;

/// Turns a failure of the submission into `None`, and passes an environmental error on.
pub fn ignore_submission_error<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.is_environmental() => Err(error),
        result => Ok(result.ok()),
    }
}
