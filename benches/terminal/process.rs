//! Runs a program in a pseudo-terminal, and times its frames.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{fs, thread};

use memchr::memmem;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

pub const TTWO: &str = env!("CARGO_BIN_EXE_ttwo");
/// A gap in the output that ends a frame, for a program that does not mark the end.
pub const FRAME_GAP: Duration = Duration::from_millis(12);
/// A gap in the output that means that all the work for a key has finished.
const IDLE_TIMEOUT: Duration = Duration::from_millis(1200);
const FRAME_END: &[u8] = b"\x1b[?2026l";
/// The query for the device attributes, and a terminal's reply to it.
const DA1_QUERY: &[u8] = b"\x1b[c";
const DA1_REPLY: &[u8] = b"\x1b[?62c";

/// One read of the program's output.
struct Chunk {
    time: Instant,
    byte_count: usize,
    frame_count: usize,
}

/// The resources that a program used in some interval.
pub struct Usage {
    pub duration: Duration,
    pub cpu_time: Duration,
    pub byte_count: usize,
    pub frame_count: usize,
}

/// A running program.
pub struct Process {
    child: Box<dyn Child + Send + Sync>,
    /// The terminal's input, which carries both keys and replies.
    input: Arc<Mutex<Box<dyn Write + Send>>>,
    output: Receiver<Chunk>,
    pub launch_time: Instant,
    _terminal: Box<dyn MasterPty + Send>,
}

impl Process {
    pub fn spawn(program: &str, args: &[&str], size: PtySize) -> Self {
        let pair = native_pty_system().openpty(size).unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(args);
        command.env("TERM", "xterm-256color");
        command.env("COLORTERM", "truecolor");
        command.env_remove("NO_COLOR");
        let mut reader = pair.master.try_clone_reader().unwrap();
        let input = Arc::new(Mutex::new(pair.master.take_writer().unwrap()));
        let replies = Arc::clone(&input);
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            // A sequence can be split between reads, so the search includes the previous bytes.
            let mut bytes = Vec::new();
            while let Ok(byte_count @ 1..) = reader.read(&mut buffer) {
                bytes.drain(..bytes.len().saturating_sub(FRAME_END.len()));
                let old_length = bytes.len();
                bytes.extend(&buffer[..byte_count]);
                let count_new = |sequence: &[u8]| {
                    let start = (old_length + 1).saturating_sub(sequence.len());
                    memmem::find_iter(&bytes[start..], sequence).count()
                };
                _ = replies.lock().unwrap().write_all(&DA1_REPLY.repeat(count_new(DA1_QUERY)));
                let frame_count = count_new(FRAME_END);
                _ = sender.send(Chunk { time: Instant::now(), byte_count, frame_count });
            }
        });
        let launch_time = Instant::now();
        let child = pair.slave.spawn_command(command).unwrap();
        Self { child, input, output, launch_time, _terminal: pair.master }
    }

    pub fn send_keys(&self, keys: &str) {
        _ = self.input.lock().unwrap().write_all(keys.as_bytes());
    }

    /// Returns the time from `start_time` to the end of the next frame, if there is one.
    pub fn time_frame(&self, start_time: Instant) -> Option<Duration> {
        let first = self.output.recv_timeout(IDLE_TIMEOUT).ok()?;
        let rest = std::iter::from_fn(|| self.output.recv_timeout(FRAME_GAP).ok());
        let chunks: Vec<_> = std::iter::once(first).chain(rest).collect();
        let last = chunks.iter().find(|chunk| chunk.frame_count > 0).or(chunks.last())?;
        Some(last.time - start_time)
    }

    /// Returns the time from sending `key` to the end of the next frame.
    pub fn time_key(&self, key: &str) -> Option<Duration> {
        self.output.try_iter().for_each(drop);
        let start_time = Instant::now();
        self.send_keys(key);
        self.time_frame(start_time)
    }

    /// Times each of `keys` in turn, `count` times in all.
    pub fn time_keys(&self, keys: &[&str], count: usize) -> Vec<Duration> {
        keys.iter().cycle().take(count).filter_map(|key| self.time_key(key)).collect()
    }

    /// Sends `keys`, and returns the time until the screen last changes.
    pub fn run_until_idle(&self, keys: &str) -> Duration {
        let start_time = Instant::now();
        self.send_keys(keys);
        let chunks = std::iter::from_fn(|| self.output.recv_timeout(IDLE_TIMEOUT).ok());
        chunks.last().map_or(Duration::ZERO, |chunk| chunk.time - start_time)
    }

    /// Measures the program's usage over the next `duration`. Only Linux reports the CPU time.
    pub fn measure_usage(&self, duration: Duration) -> Usage {
        self.output.try_iter().for_each(drop);
        let initial_cpu_time = self.read_cpu_time();
        thread::sleep(duration);
        let cpu_time = self.read_cpu_time().saturating_sub(initial_cpu_time);
        let chunks: Vec<_> = self.output.try_iter().collect();
        Usage {
            duration,
            cpu_time,
            byte_count: chunks.iter().map(|chunk| chunk.byte_count).sum(),
            frame_count: chunks.iter().map(|chunk| chunk.frame_count).sum(),
        }
    }

    fn read_cpu_time(&self) -> Duration {
        let threads = fs::read_dir(format!("/proc/{}/task", self.child.process_id().unwrap()));
        let read_nanos = |thread: fs::DirEntry| {
            let statistics = fs::read_to_string(thread.path().join("schedstat")).ok()?;
            statistics.split(' ').next()?.parse::<u64>().ok()
        };
        Duration::from_nanos(threads.into_iter().flatten().flatten().filter_map(read_nanos).sum())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // After a signal, the viewer would write a recovery file to a deleted directory.
        self.send_keys("\x03y");
        _ = self.child.wait();
    }
}

/// Prints the median and the 95th percentile of `times`.
pub fn print_times(label: &str, mut times: Vec<Duration>) {
    times.sort();
    let [median, high] = [50, 95].map(|it| times[(times.len() - 1) * it / 100].as_secs_f64() * 1e3);
    println!("{label:44} median {median:6.2} ms, 95th percentile {high:6.2} ms");
}

/// Prints the CPU share, the frame rate and the output rate of `usage`.
pub fn print_usage(label: &str, usage: &Usage) {
    println!(
        "{label:44} {:.1}% of a core, {:.0} frames and {:.0} kB a second",
        100.0 * usage.cpu_time.div_duration_f64(usage.duration),
        usage.frame_count as f64 / usage.duration.as_secs_f64(),
        usage.byte_count as f64 / usage.duration.as_secs_f64() / 1e3,
    );
}
