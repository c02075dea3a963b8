//! Recorded runs, and the interface through which diagnosis requests more.

mod executor;
mod history;
mod outcome;
mod result;

pub use executor::{Executor, RunMode, Variant};
pub use history::RunHistory;
pub use outcome::{RunOutcome, Verdict};
pub use result::{ResourceUsage, RunOutput, RunResult, TRUNCATION_MARKER, split_at_truncation};
