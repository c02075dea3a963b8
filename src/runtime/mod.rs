//! Every side effect of the viewer: the terminal, the clock, signals, file watches and workers.

mod args;
mod cell_writer;
mod displayed_text;
mod environment;
mod event_loop;
mod flow_control;
mod frame;
mod graphics;
mod input;
mod message;
mod query;
mod recovery;
mod session;
#[cfg(unix)]
mod signals;
mod terminal;
mod watcher;
mod worker;

use std::io::{self, IsTerminal};
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;

use color_eyre::eyre::{Result, bail};

pub use args::Args;
pub use frame::FrameEncoder;
pub use graphics::{Graphics, GraphicsProtocol};
pub use message::{Exit, TerminalRequest};
pub use session::Session;
pub use terminal::Terminal;

pub use crate::app::Settings;
pub use crate::render::Extent;
use crate::text::print_stderr;
pub use crate::ui::{Capabilities, Charset, ColorDepth, format_key_tables};

/// Runs the viewer until the user quits.
pub fn run(args: &Args) -> Result<ExitCode> {
    if !io::stdout().is_terminal() {
        bail!("the viewer needs a terminal; to print the answer, use `ttwo solve`");
    }
    if std::env::var_os("TERM").is_some_and(|name| name == "dumb") {
        bail!(
            "the viewer cannot draw on this terminal (TERM=dumb); `ttwo solve` and `ttwo trace` print plain text"
        );
    }
    let capabilities = environment::detect_capabilities();
    let mut session = args.create_session(capabilities)?;
    session.graphics_detector = args.create_graphics_detector(capabilities);
    run_in_terminal(&mut session, event_loop::run)
}

/// Runs `body` with the terminal in raw mode. Even after a panic, this restores the terminal and
/// writes unsaved work to a recovery file.
pub fn run_in_terminal(
    session: &mut Session,
    body: impl FnOnce(&mut Session, &mut Terminal) -> io::Result<Exit>,
) -> Result<ExitCode> {
    #[cfg(unix)]
    signals::forward_signals(session.create_sender())?;
    let mut terminal = Terminal::open()?;
    let result = panic::catch_unwind(AssertUnwindSafe(|| body(session, &mut terminal)));
    drop(terminal);
    session.app().files().save_notes().iter().for_each(print_stderr);
    if !matches!(result, Ok(Ok(Exit { writes_recovery_file: false, .. }))) {
        recovery::write_recovery_file(session.app().document()).into_iter().for_each(print_stderr);
    }
    let exit = result.unwrap_or_else(|payload| panic::resume_unwind(payload))?;
    Ok(exit.status.into())
}
