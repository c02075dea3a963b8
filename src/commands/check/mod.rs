//! `ttwo check`: find a small map on which someone's program is wrong, and say why.

mod checklist;
mod class;
mod class_directory;
mod class_entry;
mod narration;
mod report;
mod request;
mod save;
mod text;
mod user_maps;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use color_eyre::eyre::{Result, bail};

use super::{catch_interrupts, parse_seconds, progress};
use crate::judge::{self, Cases, Error, Progress, Submission};
use crate::store::gallery::{self, GalleryMap};
use class_directory::Candidate;
use request::Request;

/// The shell's exit status for Ctrl-C.
const INTERRUPTED_EXIT_CODE: u8 = 130;

/// Test your own solution on hard 10x10 maps, and get a small map that breaks it
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  ttwo check sol.cpp\n  ttwo check --map tests submissions\n  ttwo check --cases 100 -- python3 sol.py"
)]
pub struct Args {
    /// How many hard maps to try after the rules and your own maps; with 0, only the maps from --map and --gallery must pass
    #[arg(long, value_name = "N", default_value_t = Cases::DEFAULT_COUNT as u32)]
    cases: u32,
    /// The seed of the hard maps; another seed gives other maps
    #[arg(long, value_name = "N", default_value_t = Cases::DEFAULT_SEED)]
    seed: u64,
    /// A file of your own maps to try first, or a directory of .in files; may be repeated
    #[arg(long = "map", value_name = "PATH")]
    maps: Vec<PathBuf>,
    /// A built-in map to try first; may be repeated
    #[arg(long, value_name = "NAME", value_parser = gallery::create_value_parser())]
    gallery: Vec<&'static GalleryMap>,
    /// How long the program may take on one map
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = parse_seconds)]
    timeout: Duration,
    /// Print one JSON object for each program
    #[arg(long)]
    json: bool,
    /// Sources in C, C++, Go, Java, Pascal, Python or Rust, or directories of them; or one command with its
    /// arguments. A program may use standard input and output, or ttwo.in and ttwo.out
    #[arg(value_name = "PROGRAM", required = true)]
    argv: Vec<OsString>,
}

/// Runs the command.
pub fn run(args: &Args) -> Result<ExitCode> {
    let error = match check_all(args) {
        Ok(true) => return Ok(ExitCode::SUCCESS),
        Ok(false) => return Ok(ExitCode::FAILURE),
        Err(error) => error,
    };
    match error.downcast_ref() {
        Some(Error::Interrupted) => return Ok(INTERRUPTED_EXIT_CODE.into()),
        Some(error) => text::write_quotation(error.output(), &mut io::stderr())?,
        None => {}
    }
    Err(error)
}

/// Checks each program that `args` names, and returns whether all pass.
fn check_all(args: &Args) -> Result<bool> {
    let user_maps = user_maps::load_user_maps(&args.maps, &args.gallery)?;
    let cases = Cases::new(user_maps, args.cases as usize, args.seed);
    if cases.count() == 0 {
        bail!("--cases 0 with no --map leaves nothing to try");
    }
    let is_cancelled = catch_interrupts()?;
    #[cfg(unix)]
    forward_suspend_to_children()?;
    let check = |submission: &Submission, report_progress: &(dyn Fn(Progress) + Sync)| {
        judge::check_submission(submission, &cases, args.timeout, &is_cancelled, report_progress)
    };
    let candidates = match Request::parse(&args.argv, &is_cancelled)? {
        Request::Class(candidates) => candidates,
        Request::Single(submission) if args.json => vec![Candidate::Program(submission)],
        Request::Single(submission) => {
            let bar = progress(cases.count() as u64, "{msg:23} [{bar:30}] {pos}/{len}");
            bar.set_message("building");
            let result = check(&submission, &|event| match event {
                Progress::RuleTested(rule, _) => bar.set_message(rule.title()),
                Progress::FindingCause => bar.set_message("looking for the cause"),
                Progress::CaseStarted(number) => bar.set_position(number as u64),
            });
            drop(bar);
            let report = result?;
            report::print_report(&report, &submission, args.timeout)?;
            return Ok(report.failure.is_none());
        }
    };
    class::check_class(&candidates, args.json, &is_cancelled, |it| check(it, &|_| ()))
}

/// Makes Ctrl-Z stop the programs that are running, as well as this one.
#[cfg(unix)]
fn forward_suspend_to_children() -> io::Result<()> {
    use signal_hook::low_level::emulate_default_handler;

    let mut signals = signal_hook::iterator::Signals::new([signal_hook::consts::SIGTSTP])?;
    std::thread::spawn(move || {
        signals
            .forever()
            .try_for_each(|it| judge::with_children_stopped(|| emulate_default_handler(it)))
    });
    Ok(())
}
