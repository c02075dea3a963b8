//! Runs a built program on one map, within limits on its time and output.

mod directory;
mod memory;
mod process;
mod program;
mod time_limit;
mod warm;

pub use directory::{INPUT_FILE_NAME, OUTPUT_FILE_NAME, read_output_file, require_free_space};
pub use memory::{measure_peak_memory, run_memory_probe};
pub use process::run_process;
#[cfg(unix)]
pub use process::with_children_stopped;
pub use program::{InputChannel, Program, RunConfig};
pub use warm::WarmPool;
