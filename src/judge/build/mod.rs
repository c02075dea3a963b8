//! Turns a source or a command into a program that can be run.

mod command;
mod compile;
mod header;
mod java;
mod language;
mod precompiled_header;
mod python;
mod submission;
mod toolchain;

pub use command::{is_executable, is_on_path};
pub use compile::{Build, SANITIZER_OPTIONS};
pub use header::{read_declared_language, read_other_task};
pub use language::LanguageKind;
pub use submission::Submission;
