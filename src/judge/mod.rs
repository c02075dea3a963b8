//! Judges a user's program. Nothing here prints.
//!
//! A check has three stages, which `check.rs` runs in order:
//!
//! ```text
//! build/       Submission ──▸ Build        compiles a source, or resolves a command's paths
//! run/         Program + Map ──▸ RunResult one run, within time and output limits
//! diagnosis/   RunHistory ──▸ Report       the first rule that fails, and the likely cause
//! ```
//!
//! `diagnosis` imports neither of the other stages. It reads the runs in a `RunHistory`, and
//! requests more through the `Executor` trait, so its tests need no process.

mod build;
mod check;
mod debug_lines;
mod diagnosis;
mod diagnostic;
mod error;
mod live;
mod maps;
mod mistake;
mod program_executor;
mod record;
mod report;
mod rules;
mod run;
mod suitability;
mod suite;
mod wording;

pub(crate) use build::{Submission, is_executable, is_on_path, read_other_task};
pub(crate) use check::{check_submission, list_rules};
pub(crate) use debug_lines::{DebugLines, Position, WalkComparison};
pub(crate) use diagnosis::Progress;
pub(crate) use diagnostic::{extract_error_lines, summarize_errors};
pub(crate) use error::Error;
pub(crate) use live::{LiveProgram, LiveRun};
pub(crate) use maps::Cases;
pub use maps::generate_adversarial_map;
pub(crate) use mistake::Mistake;
pub(crate) use record::RunOutcome;
#[cfg(test)]
pub(crate) use record::{ResourceUsage, RunOutput, RunResult};
pub(crate) use report::{Failure, Report, Suitability};
pub(crate) use rules::Rule;
pub(crate) use run::run_memory_probe;
#[cfg(unix)]
pub(crate) use run::with_children_stopped;
pub(crate) use suite::generate_suite;
pub(crate) use wording::{
    DEBUG_LINE_ADVICE, DEBUG_LINES_NOT_REACHED, Finding, OTHER_FINDINGS_HEADING, Verbosity,
};
