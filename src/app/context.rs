//! The outputs of one update, and the tracking of tasks whose results come back later.

use std::any::Any;
use std::fmt::{self, Display};
use std::marker::PhantomData;

use super::status_message::StatusMessage;
use crate::tasks::{Request, RequestId, Response, Task};

/// A side effect that an update asks the runtime to perform.
#[derive(Debug)]
pub enum Effect {
    RunTask(Request),
    Suspend,
    Repaint,
    /// With `writes_recovery_file`, unsaved work is written to a new file.
    Quit {
        writes_recovery_file: bool,
    },
}

/// Collects the effects and the status message of one update.
#[derive(Debug)]
pub struct UpdateContext {
    pub effects: Vec<Effect>,
    pub message: Option<StatusMessage>,
    pub last_request_id: RequestId,
}

impl UpdateContext {
    /// An empty context whose request ids follow `last_request_id`.
    pub fn new(last_request_id: RequestId) -> Self {
        Self { effects: Vec::new(), message: None, last_request_id }
    }

    /// Shows `message`, in place of any earlier one from this update.
    pub fn show_message(&mut self, message: StatusMessage) {
        self.message = Some(message);
    }

    /// Shows `text` as a message that is not an error.
    pub fn show_info(&mut self, text: impl Into<String>) {
        self.show_message(StatusMessage::info(text));
    }

    /// Shows `text` as an error.
    pub fn show_error(&mut self, text: impl Into<String>) {
        self.show_message(StatusMessage::error(text));
    }

    /// Shows the error in `result`, if it has one.
    pub fn show_if_error(&mut self, result: Result<(), impl Display>) {
        if let Err(error) = result {
            self.show_error(error.to_string());
        }
    }
}

/// At most one outstanding request for a task `T`, with the `State` needed to handle its result.
///
/// Responses can arrive late or out of order. One with any other request id is ignored.
pub struct Pending<T, State = ()> {
    request: Option<(RequestId, State)>,
    task_type: PhantomData<fn() -> T>,
}

impl<T: Task, State> Pending<T, State> {
    /// Requests `task`, in place of any outstanding request.
    pub fn start_with_state(&mut self, task: T, state: State, context: &mut UpdateContext) {
        let id = context.last_request_id.successor();
        context.last_request_id = id;
        context.effects.push(Effect::RunTask(Request::new(id, task)));
        self.request = Some((id, state));
    }

    /// Takes the output from `response` if that completes the outstanding request.
    pub fn receive_with_state(&mut self, response: &mut Response) -> Option<(T::Output, State)> {
        let (_, state) = self.request.take_if(|(id, _)| *id == response.id && response.is_final)?;
        Some((response.take_payload(), state))
    }

    /// Takes the progress value from `response` if that reports on the outstanding request.
    pub fn receive_progress<Progress: Any>(&self, response: &mut Response) -> Option<Progress> {
        let (id, _) = self.request.as_ref()?;
        (*id == response.id && !response.is_final).then(|| response.take_payload())
    }

    /// Abandons the outstanding request, and returns its state.
    pub fn cancel(&mut self) -> Option<State> {
        self.request.take().map(|(_, state)| state)
    }

    /// Whether a request is outstanding.
    pub fn is_pending(&self) -> bool {
        self.request.is_some()
    }

    /// The state of the outstanding request.
    pub fn state(&self) -> Option<&State> {
        self.request.as_ref().map(|(_, state)| state)
    }

    /// The state of the outstanding request, for changing.
    pub fn state_mut(&mut self) -> Option<&mut State> {
        self.request.as_mut().map(|(_, state)| state)
    }
}

impl<T: Task> Pending<T> {
    /// Requests `task`, in place of any outstanding request.
    pub fn start(&mut self, task: T, context: &mut UpdateContext) {
        self.start_with_state(task, (), context);
    }

    /// Takes the output from `response` if that completes the outstanding request.
    pub fn receive(&mut self, response: &mut Response) -> Option<T::Output> {
        self.receive_with_state(response).map(|(output, ())| output)
    }
}

impl<T, State> Default for Pending<T, State> {
    fn default() -> Self {
        Self { request: None, task_type: PhantomData }
    }
}

impl<T, State: fmt::Debug> fmt::Debug for Pending<T, State> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Pending").field(&self.request).finish()
    }
}
