//! Runs a Python or Java program on many maps without starting its runtime for each.
//!
//! A server, in `assets/warm/`, runs the program once for each line on its standard input, with state
//! that no earlier run has touched, and replies with one line: `ok` if the exit status was 0.
//!
//! A warm run may differ from a new process, so the caller must confirm any failure that it reports.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::directory::RunDirectory;
use super::process::ChildProcess;
use super::program::{MAX_OUTPUT_BYTES, Program, RunConfig};
use crate::chase::{Chase, Map};
use crate::judge::record::{ResourceUsage, RunResult};

/// The wall-clock limit of a warm run. It is half of the judges' limit, so every run that comes near
/// that is measured in a process of its own.
const MAX_RUN_TIME: Duration = Duration::from_millis(500);
const MAX_STARTUP_TIME: Duration = Duration::from_secs(10);
const POLL_INTERVAL: Duration = Duration::from_millis(5);
/// A server is replaced after this many runs, which bounds the threads and files that they leave.
const MAX_RUNS_PER_SERVER: u32 = 500;
const SUCCESS_REPLY: &str = "ok";

/// The idle servers of one program. There are as many as there are concurrent runs.
#[derive(Default)]
pub struct WarmPool(Mutex<Vec<Server>>);

impl WarmPool {
    /// Runs `program` on `map`, and returns the run only if it exits with status 0.
    pub fn try_run(
        &self,
        program: &Program,
        map: &Map,
        config: RunConfig,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Option<RunResult> {
        let lock_servers = || self.0.lock().expect("no code panics while it holds the lock");
        let idle_server = lock_servers().pop();
        let mut server = idle_server.or_else(|| Server::start(program, is_cancelled).ok())?;
        let run = server.run(program, map, config, is_cancelled).ok()?;
        if server.run_count < MAX_RUNS_PER_SERVER {
            lock_servers().push(server);
        }
        run
    }
}

struct Server {
    process: ChildProcess,
    replies: Receiver<String>,
    /// The working directory of every run. It is cleared before each.
    directory: RunDirectory,
    run_count: u32,
}

impl Server {
    fn start(program: &Program, is_cancelled: &dyn Fn() -> bool) -> io::Result<Self> {
        let argv = program.warm_server_argv.as_ref().ok_or(io::ErrorKind::Unsupported)?;
        let directory = RunDirectory::new()?;
        let mut command = program.create_command(argv, &directory);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = ChildProcess::spawn(command).map_err(io::Error::other)?;
        let stdout = process.get_child().stdout.take().expect("standard output is piped");
        let (sender, replies) = mpsc::sync_channel(1);
        thread::spawn(move || {
            let mut lines = BufReader::new(stdout).lines().map_while(Result::ok);
            lines.try_for_each(|line| sender.send(line))
        });
        let server = Self { process, replies, directory, run_count: 0 };
        server.wait_for_reply(MAX_STARTUP_TIME, is_cancelled)?;
        Ok(server)
    }

    /// Returns `None` if the exit status was not 0. After an error, the server is unusable.
    fn run(
        &mut self,
        program: &Program,
        map: &Map,
        config: RunConfig,
        is_cancelled: &dyn Fn() -> bool,
    ) -> io::Result<Option<RunResult>> {
        self.run_count += 1;
        self.directory.clear()?;
        program.write_input_files(&self.directory, map, config)?;
        let start = Instant::now();
        writeln!(self.process.get_child().stdin.as_mut().expect("standard input is piped"))?;
        // The other half of the timeout allows for the start-up that a new process would need.
        if !self.wait_for_reply(MAX_RUN_TIME.min(config.timeout / 2), is_cancelled)? {
            return Ok(None);
        }
        let usage = ResourceUsage { cpu_time: start.elapsed(), peak_memory: 0 };
        let output = self.directory.read_output()?;
        Ok(Some(RunResult {
            chase: Arc::new(Chase::new(map.clone())),
            outcome: output.parse_answer(),
            output,
            exit_status: Some(ExitStatus::default()),
            usage,
            is_warm: true,
        }))
    }

    /// Waits for the next reply, and returns whether it is a success.
    fn wait_for_reply(
        &self,
        timeout: Duration,
        is_cancelled: &dyn Fn() -> bool,
    ) -> io::Result<bool> {
        let deadline = Instant::now() + timeout;
        loop {
            let reply = self.replies.recv_timeout(POLL_INTERVAL);
            let is_over_limit =
                Instant::now() > deadline || self.directory.exceeds_output_limit(MAX_OUTPUT_BYTES);
            match reply {
                _ if is_over_limit || is_cancelled() => return Err(io::ErrorKind::TimedOut.into()),
                Ok(line) => return Ok(line == SUCCESS_REPLY),
                Err(RecvTimeoutError::Disconnected) => return Err(io::ErrorKind::BrokenPipe.into()),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // The directory can be deleted only after the process has stopped writing to it.
        self.process.kill();
        let _ = self.process.get_child().wait();
    }
}
