//! Forwards signals to the event loop, and stops the process for Ctrl-Z.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
use signal_hook::consts::{
    SIGALRM, SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGUSR1, SIGUSR2, SIGVTALRM,
    SIGWINCH, SIGXCPU, SIGXFSZ,
};
use signal_hook::iterator::Signals;

use super::message::{Message, TerminalRequest};

/// The signals whose default action would end the process and lose its edits.
const FATAL_SIGNALS: [i32; 9] =
    [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM, SIGVTALRM, SIGXCPU];
/// How long the process keeps running in the background. `kill` continues a stopped job so that it
/// can exit.
const BACKGROUND_GRACE_PERIOD: Duration = Duration::from_secs(1);

/// Starts the thread that sends `sender` a request for each signal.
pub fn forward_signals(sender: Sender<Message>) -> io::Result<()> {
    // With a handler, a save past the file size limit fails instead of killing the process.
    signal_hook::flag::register(SIGXFSZ, std::sync::Arc::default())?;
    let mut signals = Signals::new(FATAL_SIGNALS.into_iter().chain([SIGTSTP, SIGCONT, SIGWINCH]))?;
    thread::spawn(move || {
        for signal in &mut signals {
            let request = match signal {
                SIGCONT if is_in_background() => {
                    schedule_foreground_check(sender.clone());
                    continue;
                }
                SIGCONT => TerminalRequest::Resume,
                SIGTSTP => TerminalRequest::Suspend,
                SIGWINCH => TerminalRequest::Repaint,
                _ => TerminalRequest::abort(128 + signal as u8),
            };
            drop(sender.send(Message::Request(request)));
        }
    });
    Ok(())
}

/// Whether a shell could continue the process after a stop.
pub fn has_job_control() -> bool {
    getsid(None).is_ok_and(|session| session != getpgrp())
}

/// Stops the whole process group, so that the shell sees a pipeline or a wrapper script stop too.
pub fn stop_process_group() -> io::Result<()> {
    Ok(kill_current_process_group(Signal::STOP)?)
}

fn is_in_background() -> bool {
    rustix::termios::tcgetpgrp(io::stdout()).is_ok_and(|group| group != getpgrp())
}

/// After the grace period, resumes in the foreground or suspends again. Entering raw mode now would
/// stop the process at once, before it has handled a pending fatal signal.
fn schedule_foreground_check(sender: Sender<Message>) {
    thread::spawn(move || {
        thread::sleep(BACKGROUND_GRACE_PERIOD);
        let request =
            if is_in_background() { TerminalRequest::Suspend } else { TerminalRequest::Resume };
        drop(sender.send(Message::Request(request)));
    });
}
