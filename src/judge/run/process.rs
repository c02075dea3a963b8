//! Starts child processes so that none, and nothing that one starts, outlives its owner.

use std::any::Any;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};
use wait4::{ResUse, Wait4};

use super::time_limit::{LimitStatus, TimeLimit};
use crate::judge::error::{Error, Result};
use crate::judge::record::ResourceUsage;
use crate::text::escape_path;

/// The most that one poll counts against a limit. A longer poll means that we were suspended.
const MAX_POLL_DURATION: Duration = Duration::from_millis(250);

/// Variables that make a program colour its output even in a file.
const COLOR_VARIABLES: [&str; 3] = ["FORCE_COLOR", "CLICOLOR_FORCE", "PYTHON_COLORS"];

/// The ids of the running children, each of which leads a process group.
static CHILD_IDS: Mutex<Vec<u32>> = Mutex::new(Vec::new());
/// Held for reading while a child is started and listed, and for writing while all are suspended.
static SPAWN_LOCK: RwLock<()> = RwLock::new(());

/// How a command ended, and what it used.
#[derive(Clone, Copy, Debug)]
pub struct ProcessExit {
    /// `None` if it was killed.
    pub status: Option<ExitStatus>,
    pub usage: ResourceUsage,
}

/// Runs `command` until it exits, is charged more than `timeout`, or `should_kill` returns true.
pub fn run_process(
    command: Command,
    timeout: Duration,
    should_kill: impl Fn() -> bool,
) -> Result<ProcessExit> {
    let mut process = ChildProcess::spawn(command)?;
    let mut time_limit = TimeLimit::new(process.0.id(), timeout);
    let mut is_starved = false;
    let mut elapsed = Duration::ZERO;
    let mut is_killed = false;
    loop {
        let poll_start = Instant::now();
        if let Some(ResUse { status, rusage }) = process.get_child().try_wait4()? {
            if is_starved {
                return Err(Error::MachineTooBusy);
            }
            let cpu_time = rusage.utime + rusage.stime;
            let usage = ResourceUsage { cpu_time, peak_memory: rusage.maxrss };
            return Ok(ProcessExit { status: (!is_killed).then_some(status), usage });
        }
        if !is_killed {
            let limit_status = time_limit.poll(elapsed);
            is_starved = limit_status == LimitStatus::Starved;
            is_killed = limit_status != LimitStatus::Within || should_kill();
        }
        if is_killed {
            process.kill();
        }
        thread::sleep((elapsed / 8).clamp(Duration::from_micros(100), Duration::from_millis(5)));
        elapsed += poll_start.elapsed().min(MAX_POLL_DURATION);
    }
}

/// Stops every child for as long as `suspend` takes. Ctrl-Z does not reach their process groups.
#[cfg(unix)]
pub fn with_children_stopped<T>(suspend: impl FnOnce() -> T) -> T {
    use rustix::process::{Pid, Signal, kill_process_group};

    let _spawn_guard = SPAWN_LOCK.write();
    let signal_all = |signal| {
        for group in lock_child_ids().iter().filter_map(|id| Pid::from_raw(id.cast_signed())) {
            // This fails only if the group has just ended.
            let _ = kill_process_group(group, signal);
        }
    };
    signal_all(Signal::STOP);
    let result = suspend();
    signal_all(Signal::CONT);
    result
}

fn lock_child_ids() -> MutexGuard<'static, Vec<u32>> {
    CHILD_IDS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A child that is killed, with its descendants, on drop.
pub struct ChildProcess(Box<dyn ChildWrapper>);

impl ChildProcess {
    /// Starts `command` in a process group of its own.
    pub fn spawn(mut command: Command) -> Result<Self> {
        for name in COLOR_VARIABLES {
            command.env_remove(name);
        }
        let name = escape_path(command.get_program());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        // These two make the system kill the child if we are killed.
        #[cfg(target_os = "linux")]
        command.wrap(process_wrap::std::PropagateThreadDeath::new(signal_hook::consts::SIGKILL)?);
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject).wrap(process_wrap::std::KillOnDrop);

        let _spawn_guard = SPAWN_LOCK.read();
        let child = command.spawn().map_err(|error| Error::Spawn { name, error })?;
        lock_child_ids().push(child.id());
        Ok(Self(child))
    }

    /// Returns the child without its wrappers, whose `wait` would also wait for its descendants.
    pub fn get_child(&mut self) -> &mut Child {
        let mut layer = self.0.as_mut();
        while !(layer as &dyn Any).is::<Child>() {
            layer = layer.inner_mut();
        }
        (layer as &mut dyn Any).downcast_mut().expect("the loop ends at a `Child`")
    }

    /// Kills the child and its descendants.
    pub fn kill(&mut self) {
        // This fails only when there is nothing left to kill.
        let _ = self.0.start_kill();
    }
}

impl Drop for ChildProcess {
    fn drop(&mut self) {
        self.kill();
        lock_child_ids().retain(|&id| id != self.0.id());
    }
}
