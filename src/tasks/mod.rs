//! The viewer's background operations. Each is one type that implements [`Task`], which defines
//! its request, its work and its result together.
//!
//! ```text
//! app: Pending::start(task) ──▸ Request ──▸ runtime: Task::run ──▸ Response ──▸ Pending::receive
//! ```
//!
//! To add an operation, implement [`Task`] in a file here. Then give the part of the app that needs
//! it a `Pending<YourTask>` field, start it, and take its result in that part's `handle_response`.
//! The runtime needs no change.
//!
//! `Pending` drops a stale response, but its owner must clear a result that it has already stored.
//! For a result about the open map, start the task and clear the result in `Workspace::synchronize`,
//! and expose the result through `Revealed`.

pub mod browse;
pub mod compute;
pub mod load;
pub mod program;
mod request;
pub mod save;
mod task;

pub use request::{Request, RequestId, Response};
pub use task::{Schedule, Task, WorkerQueue};
