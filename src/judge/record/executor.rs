//! The interface between diagnosis and whatever runs the program.

use super::result::RunResult;
use crate::chase::Map;
use crate::judge::error::Result;

/// How one run is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunMode {
    /// A correct result may come from a warm runtime. Any other comes from a new process.
    Default,
    /// A wrong result may come from a warm runtime too, so it must not be reported unconfirmed.
    Probe,
    /// Like `Probe`, with a tenth of the timeout.
    ShortTimeout,
    /// In a new process.
    NewProcess,
}

/// A changed build or input that tests a hypothesis about the program.
#[derive(Clone, Copy, Debug)]
pub enum Variant<'a> {
    /// The map's rows have no line ends.
    WithoutLineEnds,
    /// This string in the source is replaced with `ttwo.in`.
    InputPathReplaced(&'a str),
    /// It stops and reports at an overrun, and has ten times the timeout.
    Sanitized,
    /// Its arrays have padding, and it continues after an overrun.
    Padded,
}

/// Runs one program.
pub trait Executor: Sync {
    /// Runs the program on `map`. Fails with `Error::Interrupted` once `is_cancelled` returns true.
    fn execute(
        &self,
        map: &Map,
        mode: RunMode,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<RunResult>;

    /// Creates an executor for `variant`, or returns `None` if the program has no such variant.
    fn create_variant(&self, variant: Variant<'_>) -> Result<Option<Box<dyn Executor + '_>>>;
}
