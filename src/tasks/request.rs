//! A task and its result with their types erased, so that one channel can carry any of them.

use std::any::{Any, TypeId};
use std::sync::atomic::AtomicBool;

use super::task::{Schedule, Task, TaskContext};

type Payload = Box<dyn Any + Send>;

/// Identifies a request, so that a stale response can be told from the current one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RequestId(u64);

impl RequestId {
    /// The id of the request after this one.
    pub fn successor(self) -> Self {
        Self(self.0 + 1)
    }
}

/// A task of any type, for the runtime to run.
#[derive(Debug)]
pub struct Request {
    pub id: RequestId,
    pub task_type: TypeId,
    pub schedule: Schedule,
    /// [`Task::IS_PREEMPTIBLE`].
    pub is_preemptible: bool,
    task: Payload,
    run_task: fn(Payload, &TaskContext<'_>) -> Payload,
}

impl Request {
    /// Wraps `task` as the request `id`.
    pub fn new<T: Task>(id: RequestId, task: T) -> Self {
        Self {
            id,
            task_type: TypeId::of::<T>(),
            schedule: task.schedule(),
            is_preemptible: T::IS_PREEMPTIBLE,
            task: Box::new(task),
            run_task: |task, context| {
                let task = task.downcast::<T>().expect("the payload is the task that was wrapped");
                Box::new(task.run(context))
            },
        }
    }

    /// Runs the task, passes its progress to `send_progress`, and returns its final response.
    pub fn run(
        self,
        is_cancelled: &AtomicBool,
        send_progress: impl Fn(Response) + Sync,
    ) -> Response {
        let id = self.id;
        let report_progress =
            |progress| send_progress(Response { id, is_final: false, payload: Some(progress) });
        let context = TaskContext { is_cancelled, report_progress: &report_progress };
        Response { id, is_final: true, payload: Some((self.run_task)(self.task, &context)) }
    }

    /// Returns the task, which must be a `T`.
    #[cfg(test)]
    pub fn into_task<T: Task>(self) -> T {
        *self.task.downcast().unwrap()
    }
}

/// The output of a task, or a progress report from it.
#[derive(Debug)]
pub struct Response {
    pub id: RequestId,
    /// `false` for a progress report.
    pub is_final: bool,
    /// `None` once the requester has taken it.
    payload: Option<Payload>,
}

impl Response {
    /// The final response to the request `id`.
    #[cfg(test)]
    pub fn from_output<T: Task>(id: RequestId, output: T::Output) -> Self {
        Self { id, is_final: true, payload: Some(Box::new(output)) }
    }

    /// Takes the payload.
    ///
    /// # Panics
    /// If the payload has been taken, or is not a `T`.
    pub fn take_payload<T: Any>(&mut self) -> T {
        let payload = self.payload.take().expect("a response has one receiver");
        *payload.downcast().expect("a request id belongs to one task type")
    }
}
