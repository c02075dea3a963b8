//! Checks several programs at once, and prints their entries in order.

use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};
use std::thread;

use color_eyre::eyre::Result;

use super::class_directory::{Candidate, find_common_ancestor};
use super::class_entry::ClassEntry;
use crate::commands::{progress, write_json_line};
use crate::judge::{Error, Report, Submission};
use crate::text::format_count;

/// Checks `candidates` with `check`, and prints each entry as soon as it and all earlier ones are
/// known. Returns whether all passed, apart from those for other tasks.
pub fn check_class(
    candidates: &[Candidate],
    is_json: bool,
    is_cancelled: &AtomicBool,
    check: impl Fn(&Submission) -> Result<Report, Error> + Sync,
) -> Result<bool> {
    let (jobs, receivers): (Vec<_>, Vec<_>) = (list_submissions(candidates))
        .map(|submission| {
            let (sender, receiver) = mpsc::channel();
            ((submission, sender), receiver)
        })
        .unzip();
    let job_queue = Mutex::new(jobs.into_iter());
    let take_job = || job_queue.lock().expect("no code panics while it holds the lock").next();
    thread::scope(|scope| {
        // Much of a check, such as its build, uses one core, so several overlap.
        for _ in 0..thread::available_parallelism().map_or(1, NonZero::get) {
            scope.spawn(|| {
                // Sending fails once printing has ended with an error.
                std::iter::from_fn(take_job)
                    .try_for_each(|(it, sender)| sender.send(check(it)).ok())
            });
        }
        let reports = receivers.into_iter().map(|it| it.recv().expect("a worker has panicked"));
        let result = print_entries(candidates, reports, is_json);
        is_cancelled.fetch_or(result.is_err(), Relaxed);
        result
    })
}

/// `reports` has a result for each candidate that is a program.
fn print_entries(
    candidates: &[Candidate],
    mut reports: impl Iterator<Item = Result<Report, Error>>,
    is_json: bool,
) -> Result<bool> {
    let out = &mut io::stdout();
    let class_root = find_class_root(candidates);
    let bar = progress(candidates.len() as u64, "checking [{bar:30}] {pos}/{len}");
    bar.tick();
    let mut passed_count = 0;
    let mut other_task_count = 0;
    for candidate in candidates {
        let entry = match candidate {
            Candidate::Program(submission) => {
                match reports.next().expect("each program is checked") {
                    Err(error) if error.is_environmental() => return Err(error.into()),
                    Err(error) => ClassEntry::from_error(submission, &error),
                    Ok(report) => {
                        passed_count += usize::from(report.failure.is_none());
                        ClassEntry::from_report(submission, &report, &class_root)
                    }
                }
            }
            Candidate::OtherTask(path, task) => {
                other_task_count += 1;
                ClassEntry::from_skipped_file(path, "other task", format!("Its task is {task}."))
            }
            Candidate::Unchecked(path, reason) => {
                ClassEntry::from_skipped_file(path, "not checked", reason.clone())
            }
        };
        bar.suspend(|| if is_json { write_json_line(&entry, out) } else { entry.write_row(out) })?;
        bar.inc(1);
    }
    drop(bar);
    let total_count = candidates.len() - other_task_count;
    if !is_json {
        writeln!(out)?;
        if other_task_count > 0 {
            let sources = format_count(other_task_count as u64, "source");
            writeln!(out, "Passed over {sources} for other tasks")?;
        }
        writeln!(out, "{passed_count} of {total_count} passed")?;
    }
    Ok(passed_count == total_count && total_count > 0)
}

fn list_submissions(candidates: &[Candidate]) -> impl Iterator<Item = &Submission> {
    candidates.iter().filter_map(|candidate| match candidate {
        Candidate::Program(submission) => Some(submission),
        Candidate::OtherTask(..) | Candidate::Unchecked(..) => None,
    })
}

/// Finds the deepest directory that contains every program.
fn find_class_root(candidates: &[Candidate]) -> PathBuf {
    let directories = list_submissions(candidates).filter_map(|it| it.find_file()?.parent());
    find_common_ancestor(&Vec::from_iter(directories))
}
