//! Measures a program's peak memory without counting ours.
//!
//! On Unix, a child's reported peak is at least the memory that its parent had when it forked. So
//! the program is started by a new copy of this executable, the probe, which has used almost none.

use std::env;
use std::ffi::OsString;
use std::process::{Command, ExitCode, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::process::run_process;
use super::program::{Program, RunConfig};
use crate::chase::Map;
use crate::judge::error::Result;

/// The first argument of a probe. The program's command line follows it.
const PROBE_FLAG: &str = "--measure-peak-memory";

/// Runs `program` on `map`, and returns its peak memory in bytes if the system reports it.
pub fn measure_peak_memory(
    program: &Program,
    map: &Map,
    timeout: Duration,
    is_cancelled: &AtomicBool,
) -> Result<Option<u64>> {
    let Some(executable) = env::current_exe().ok().filter(|path| path.is_file()) else {
        return Ok(None);
    };
    let probe = Program {
        argv: [&[executable.into(), PROBE_FLAG.into()], &program.argv[..]].concat(),
        environment: program.environment.clone(),
        script: program.script.clone(),
        ..Program::default()
    };
    let run = probe.run(map, RunConfig::new(timeout), &|| is_cancelled.load(Relaxed))?;
    Ok(run.output.stderr.trim().parse().ok().filter(|&byte_count| byte_count > 0))
}

/// Acts as the probe if `argv` asks for that, and prints the peak in bytes on standard error.
pub fn run_memory_probe(argv: &[OsString]) -> Option<ExitCode> {
    let [_, flag, executable, arguments @ ..] = argv else { return None };
    if flag != PROBE_FLAG {
        return None;
    }
    let mut command = Command::new(executable);
    command.args(arguments).stdout(Stdio::null()).stderr(Stdio::null());
    let Ok(exit) = run_process(command, Duration::MAX, || false) else {
        return Some(ExitCode::FAILURE);
    };
    eprintln!("{}", exit.usage.peak_memory);
    Some(ExitCode::SUCCESS)
}
