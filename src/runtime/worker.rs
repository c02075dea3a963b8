//! A thread that runs the tasks of one queue.

use std::any::TypeId;
use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::message::{Message, TerminalRequest};
use crate::tasks::{Request, RequestId, Response, WorkerQueue};

/// The exit status of a Rust program that has panicked.
const PANIC_EXIT_STATUS: u8 = 101;

/// A request, and the flag that cancels it.
type Job = (Request, Arc<AtomicBool>);

/// A worker thread. It runs tasks in order, and skips one if a newer task of its type is queued.
#[derive(Debug)]
pub struct Worker {
    queue: WorkerQueue,
    job_sender: Sender<Job>,
    responses: Receiver<Response>,
    thread: JoinHandle<()>,
    /// The requests whose final responses have not been taken, oldest first.
    unfinished: VecDeque<(RequestId, TypeId, Arc<AtomicBool>)>,
    busy_since: Instant,
}

impl Worker {
    /// Starts the thread for `queue`. It notifies `sender` of each response.
    pub fn spawn(queue: WorkerQueue, sender: Sender<Message>) -> Self {
        let (job_sender, jobs) = mpsc::channel();
        let (response_sender, responses) = mpsc::channel();
        let thread = thread::spawn(move || {
            // Only Linux can lower the priority of one thread. The user's program inherits it, and
            // at a low priority its check could find the machine too busy.
            #[cfg(target_os = "linux")]
            if queue != WorkerQueue::Program {
                let _ = rustix::process::nice(10);
            }
            run_jobs(&jobs, &response_sender, &sender);
        });
        Self {
            queue,
            job_sender,
            responses,
            thread,
            unfinished: VecDeque::new(),
            busy_since: Instant::now(),
        }
    }

    /// Whether a request has no final response yet.
    pub fn is_busy(&self) -> bool {
        !self.unfinished.is_empty()
    }

    /// Queues `request`, and cancels any earlier one that it preempts.
    pub fn submit(&mut self, request: Request) {
        if !self.is_busy() {
            self.busy_since = Instant::now();
        }
        for (_, task_type, is_cancelled) in &self.unfinished {
            if request.is_preemptible && *task_type == request.task_type {
                is_cancelled.store(true, Relaxed);
            }
        }
        let is_cancelled = Arc::default();
        self.unfinished.push_back((request.id, request.task_type, Arc::clone(&is_cancelled)));
        drop(self.job_sender.send((request, is_cancelled)));
    }

    /// Takes the next response. It waits only until the worker has been busy for `max_wait`, so a
    /// slow task delays the caller once, and not again for each task queued behind it.
    pub fn take_response(&mut self, max_wait: Duration) -> Option<Response> {
        self.unfinished.front()?;
        let timeout = max_wait.saturating_sub(self.busy_since.elapsed());
        let response = self.responses.recv_timeout(timeout).ok()?;
        // Any earlier request that is still listed was skipped.
        if response.is_final
            && let Some(index) = self.unfinished.iter().position(|(id, ..)| *id == response.id)
        {
            self.unfinished.drain(..=index);
        }
        Some(response)
    }

    /// Cancels all requests. For the user's program, this waits until its processes and temporary
    /// files are gone. Other tasks can block on a slow disk, and leave nothing behind.
    pub fn shut_down(self) {
        self.unfinished.iter().for_each(|(.., is_cancelled)| is_cancelled.store(true, Relaxed));
        drop(self.job_sender);
        if self.queue == WorkerQueue::Program {
            drop(self.thread.join());
        }
    }
}

fn run_jobs(jobs: &Receiver<Job>, responses: &Sender<Response>, sender: &Sender<Message>) {
    let send_response = |response| {
        drop(responses.send(response));
        drop(sender.send(Message::ResponseReady));
    };
    let mut backlog = VecDeque::new();
    while let Some((request, is_cancelled)) = backlog.pop_front().or_else(|| jobs.recv().ok()) {
        backlog.extend(jobs.try_iter());
        let is_superseded =
            backlog.iter().any(|(newer, _): &Job| newer.task_type == request.task_type);
        if is_superseded || is_cancelled.load(Relaxed) {
            continue;
        }
        match panic::catch_unwind(AssertUnwindSafe(|| request.run(&is_cancelled, send_response))) {
            Ok(response) => send_response(response),
            Err(_) => {
                return drop(
                    sender.send(Message::Request(TerminalRequest::abort(PANIC_EXIT_STATUS))),
                );
            }
        }
    }
}
