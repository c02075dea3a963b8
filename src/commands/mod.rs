//! The subcommands: everything but the viewer.

pub mod check;
pub mod export;
pub mod generate;
pub mod solve;
mod source;
pub mod trace;

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use color_eyre::eyre::{Result, bail};
use indicatif::{ProgressBar, ProgressStyle};

use crate::text::{format_thousands, parse_seconds};
use source::{OneMap, load, load_gallery_map};

/// The exit status for a mistake in the input or the arguments, as clap has it.
pub const BAD_INPUT: u8 = 2;

/// The minutes from `first` to `last`, or to the `end` of the chase if that comes sooner.
/// `option` is the one that gave `first`.
fn check_minutes(option: &str, first: u64, last: Option<u64>, end: u64) -> Result<(u64, u64)> {
    let last = last.unwrap_or(end).min(end);
    if first > end {
        bail!(
            "{option} {} is past the end of the chase, at minute {}",
            format_thousands(first),
            format_thousands(end)
        );
    } else if last < first {
        bail!("--to {} comes before {option} {}", format_thousands(last), format_thousands(first));
    }
    Ok((first, last))
}

fn write_json_line(value: &impl serde::Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

/// A flag that Ctrl-C and other requests to stop will set, instead of ending the process.
fn catch_interrupts() -> io::Result<Arc<AtomicBool>> {
    let interrupted = Arc::default();
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&interrupted))?;
    }
    // With a handler, a write past the file size limit fails instead of killing the process.
    #[cfg(unix)]
    for signal in [signal_hook::consts::SIGHUP, signal_hook::consts::SIGXFSZ] {
        signal_hook::flag::register(signal, Arc::clone(&interrupted))?;
    }
    Ok(interrupted)
}

/// A bar on standard error that is drawn only on a terminal, and vanishes when dropped.
fn progress(length: u64, template: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style.progress_chars("=> "))
}
