//! Limits the frames of images that are on their way to the terminal.
//!
//! Such a frame ends with a DA1 query, which the terminal answers once it has processed the frame.
//! While too many replies are outstanding, frames carry only text. So a slow connection or terminal
//! drops images instead of queuing them ahead of the response to a key.
//!
//! The state is global because the input thread and the panic hook both need it.

use std::io::{self, Write};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::query::DEVICE_ATTRIBUTES_QUERY;

/// Two let the terminal process one frame while the next is encoded.
const MAX_PENDING_COUNT: usize = 2;
/// How long the viewer waits for outstanding replies before it leaves raw mode.
const REPLY_TIMEOUT: Duration = Duration::from_secs(2);

static STATE: Mutex<State> =
    Mutex::new(State { has_replied: false, pending_count: 0, has_deferred_frame: false });
static REPLY_RECEIVED: Condvar = Condvar::new();

struct State {
    /// Whether the terminal answered DA1 at startup. One that did not is never asked again.
    has_replied: bool,
    pending_count: usize,
    has_deferred_frame: bool,
}

/// Writes a query to `output`, and counts its reply as outstanding.
pub fn request_reply(output: &mut impl Write) -> io::Result<()> {
    let mut state = lock_state();
    if !state.has_replied {
        return Ok(());
    }
    state.pending_count += 1;
    drop(state);
    output.write_all(DEVICE_ATTRIBUTES_QUERY.as_bytes())
}

/// Records a reply to DA1, and returns whether the event loop needs it: it is the first, or a frame
/// is waiting for it.
pub fn record_reply() -> bool {
    let mut state = lock_state();
    state.pending_count = state.pending_count.saturating_sub(1);
    REPLY_RECEIVED.notify_all();
    let is_first = !std::mem::replace(&mut state.has_replied, true);
    std::mem::take(&mut state.has_deferred_frame) || is_first
}

/// Returns whether images must wait. If so, the next reply wakes the event loop.
pub fn defer_if_congested() -> bool {
    let mut state = lock_state();
    state.has_deferred_frame = state.pending_count >= MAX_PENDING_COUNT;
    state.has_deferred_frame
}

/// Waits until no reply is outstanding, or until the timeout.
pub fn wait_for_replies() {
    let (mut state, _) = REPLY_RECEIVED
        .wait_timeout_while(lock_state(), REPLY_TIMEOUT, |state| state.pending_count > 0)
        .unwrap_or_else(PoisonError::into_inner);
    state.pending_count = 0;
}

fn lock_state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}
