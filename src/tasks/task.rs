//! The trait that a background operation implements, and how the runtime schedules one.

use std::any::Any;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

/// A map with at most this many cells is solved in well under one frame.
pub(super) const MAX_INLINE_CELL_COUNT: usize = 1 << 16;
/// How long input waits for a file operation. Most finish sooner, so the next key acts on the
/// result, and the header does not flash a busy indicator.
pub(super) const FILE_WAIT: Duration = Duration::from_millis(40);

/// A background operation. The value is the request, and holds all of the operation's inputs.
///
/// A queued task is skipped if a newer task of the same type is queued behind it.
pub trait Task: Any + Send {
    /// The result.
    type Output: Any + Send;

    /// Whether a newer task of this type also sets [`TaskContext::is_cancelled`] on a running one.
    const IS_PREEMPTIBLE: bool = false;

    /// Chooses the thread that runs this task.
    fn schedule(&self) -> Schedule;

    /// Does the work.
    fn run(self, context: &TaskContext<'_>) -> Self::Output;
}

/// What the runtime provides to a running task.
pub struct TaskContext<'a> {
    /// Set when the result is no longer needed, as when the viewer exits.
    pub is_cancelled: &'a AtomicBool,
    /// Sends a progress value, which the app takes with `Pending::receive_progress`.
    pub report_progress: &'a (dyn Fn(Box<dyn Any + Send>) + Sync),
}

/// Where a task runs.
#[derive(Clone, Copy, Debug)]
pub enum Schedule {
    /// At once, on the event loop's thread. The task must be quick, and must do no I/O.
    Inline,
    /// On the thread of `queue`. Input handling waits up to `max_wait` for the result.
    Worker { queue: WorkerQueue, max_wait: Duration },
}

impl Schedule {
    /// On the thread of `queue`, without delaying input.
    pub fn in_background(queue: WorkerQueue) -> Self {
        Self::Worker { queue, max_wait: Duration::ZERO }
    }

    /// Inline if `cell_count`, the cells that a computation visits, is small; otherwise on a worker.
    pub fn inline_if_small(cell_count: usize) -> Self {
        if cell_count <= MAX_INLINE_CELL_COUNT {
            Self::Inline
        } else {
            Self::in_background(WorkerQueue::Compute)
        }
    }
}

/// A worker thread's queue. Tasks that can be slow for different reasons use different queues.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WorkerQueue {
    /// Solving and generating maps, what-if, and searches.
    Compute,
    /// Building and running the user's program.
    Program,
    /// Reading and parsing maps, which may be large.
    Load,
    /// Small file system queries, which must not wait behind a large map.
    Query,
    /// Writing maps.
    Save,
}
