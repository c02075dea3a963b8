//! Applies a time limit whose result does not depend on the machine's load.
//!
//! A run is charged for the CPU time of its process tree, and for the time that the whole tree
//! spends sleeping or blocked. It is not charged for the time that it waits for a CPU core.

use std::time::Duration;

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

/// Only Linux reports whether each thread is runnable. Elsewhere a process tree counts as blocked
/// when it uses almost no CPU time, which takes a longer interval to tell.
const HAS_THREAD_STATES: bool = cfg!(target_os = "linux");
const MIN_SAMPLE_INTERVAL: Duration =
    Duration::from_millis(if HAS_THREAD_STATES { 5 } else { 500 });
const SAMPLES_PER_TIMEOUT: u32 = 20;
/// A run is abandoned after this many times its timeout in wall-clock time.
const MAX_SLOWDOWN: u32 = 10;
const MIN_WALL_CLOCK_LIMIT: Duration = Duration::from_secs(10);

/// How a running process stands against its limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LimitStatus {
    Within,
    Exceeded,
    /// The process has had too little of a core for its limit to be judged.
    Starved,
}

/// The time charged to one running process and its descendants.
pub struct TimeLimit {
    root: Pid,
    timeout: Duration,
    /// The highest total that was sampled.
    cpu_time: Duration,
    blocked_time: Duration,
    /// The elapsed time at the previous sample.
    sampled_at: Duration,
    was_runnable: bool,
}

impl TimeLimit {
    /// Starts charging the process `process_id` against `timeout`.
    pub fn new(process_id: u32, timeout: Duration) -> Self {
        Self {
            root: Pid::from_u32(process_id),
            timeout,
            cpu_time: Duration::ZERO,
            blocked_time: Duration::ZERO,
            sampled_at: Duration::ZERO,
            was_runnable: true,
        }
    }

    /// Samples the process if a sample is due, `elapsed` after it started, and returns its status.
    pub fn poll(&mut self, elapsed: Duration) -> LimitStatus {
        let sample_interval = (self.timeout / SAMPLES_PER_TIMEOUT).max(MIN_SAMPLE_INTERVAL);
        if elapsed.saturating_sub(self.sampled_at) >= sample_interval {
            self.record_sample(elapsed);
        }
        self.get_status(elapsed)
    }

    fn get_status(&self, elapsed: Duration) -> LimitStatus {
        // Threads that run in parallel, as a JVM's do, are charged no more than the elapsed time.
        let charged_time = (self.cpu_time + self.blocked_time).min(elapsed);
        let wall_clock_limit = self.timeout.saturating_mul(MAX_SLOWDOWN).max(MIN_WALL_CLOCK_LIMIT);
        if charged_time > self.timeout {
            LimitStatus::Exceeded
        } else if elapsed > wall_clock_limit {
            LimitStatus::Starved
        } else {
            LimitStatus::Within
        }
    }

    fn record_sample(&mut self, elapsed: Duration) {
        let interval = elapsed.saturating_sub(self.sampled_at);
        let previous_cpu_time = self.cpu_time;
        let is_runnable = self.sample_process_tree();
        let interval_cpu_time = self.cpu_time.saturating_sub(previous_cpu_time);
        let is_blocked = if HAS_THREAD_STATES {
            !is_runnable && !self.was_runnable
        } else {
            interval_cpu_time < interval / 50
        };
        if is_blocked {
            self.blocked_time += interval.saturating_sub(interval_cpu_time);
        }
        self.was_runnable = is_runnable;
        self.sampled_at = elapsed;
    }

    /// Records the CPU time of the process tree, and returns whether any thread is runnable.
    fn sample_process_tree(&mut self) -> bool {
        let Ok(mut system) = System::new() else { return false };
        // Listing threads is slow, so it is done only for the processes in the tree.
        let without_threads = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::All, false, without_threads);
        let process_ids: Vec<_> = find_tree(&system, self.root).map(Process::pid).collect();
        let with_threads = ProcessRefreshKind::nothing().with_cpu().with_tasks();
        system.refresh_processes_specifics(
            ProcessesToUpdate::Some(&process_ids),
            false,
            with_threads,
        );
        let cpu_times = process_ids.iter().filter_map(|&pid| {
            let own_time = Duration::from_millis(system.process(pid)?.accumulated_cpu_time());
            Some(own_time + read_exited_children_time(pid).unwrap_or_default())
        });
        self.cpu_time = self.cpu_time.max(cpu_times.sum());
        // Waiting for the disk is the machine's delay too.
        find_tree(&system, self.root).any(|thread| {
            matches!(thread.status(), ProcessStatus::Run | ProcessStatus::UninterruptibleDiskSleep)
        })
    }
}

/// Reads the CPU time of the children that process `pid` has waited for. On other systems, their
/// time is charged as blocked time instead.
#[cfg(target_os = "linux")]
fn read_exited_children_time(pid: Pid) -> Option<Duration> {
    let status = std::fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    // `cutime` and `cstime` are the 14th and 15th fields after the command's name.
    let fields = status.rsplit_once(") ")?.1.split(' ').skip(13).take(2);
    let tick_count = fields.map(str::parse::<u64>).sum::<Result<u64, _>>().ok()?;
    Some(Duration::from_millis(1000 * tick_count / rustix::param::clock_ticks_per_second()))
}

#[cfg(not(target_os = "linux"))]
fn read_exited_children_time(_: Pid) -> Option<Duration> {
    None
}

/// The process `root` and its descendants in `system`, which lists a thread as a child.
fn find_tree(system: &System, root: Pid) -> impl Iterator<Item = &Process> {
    system.processes().values().filter(move |process| {
        let get_parent = |&pid: &Pid| system.process(pid)?.parent();
        // Windows reuses process ids, so parent links can form a cycle.
        let ancestors = std::iter::successors(Some(process.pid()), get_parent);
        ancestors.take(system.processes().len()).any(|pid| pid == root)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(target_os = "linux")]
    #[test]
    fn cpu_time_includes_children_that_exited_before_the_sample() {
        use std::io::Read;
        use std::process::{Command, Stdio};

        let mut shell = Command::new("sh");
        shell.args(["-c", "seq 10000000 >/dev/null; echo; read line"]);
        let mut shell = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        shell.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let mut limit = TimeLimit::new(shell.id(), Duration::MAX);
        limit.sample_process_tree();
        shell.wait().unwrap();
        assert!(limit.cpu_time > Duration::ZERO);
    }

    #[test]
    fn status_depends_on_charged_time_until_the_wall_clock_limit() {
        for (cpu_seconds, blocked_seconds, elapsed_seconds, expected) in [
            (1, 0, 19, LimitStatus::Within),
            (1, 0, 21, LimitStatus::Starved),
            (1, 2, 3, LimitStatus::Exceeded),
            (3, 0, 21, LimitStatus::Exceeded),
            (3, 0, 1, LimitStatus::Within),
        ] {
            let mut limit = TimeLimit::new(1, Duration::from_secs(2));
            limit.cpu_time = Duration::from_secs(cpu_seconds);
            limit.blocked_time = Duration::from_secs(blocked_seconds);
            assert_eq!(limit.get_status(Duration::from_secs(elapsed_seconds)), expected);
        }
    }
}
