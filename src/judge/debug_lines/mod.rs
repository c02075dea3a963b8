//! Reads a program's debug lines, in whatever format it prints them.
//!
//! Labels and counters are unreliable, but the true walk is known. So lines of one shape are taken as
//! a table, and each way of reading a position from its columns is compared with the true walk on
//! several maps. If the farmer goes north from row 5, column 6:
//!
//! ```text
//! t=1 5 3 | 2 6      The third and second numbers are his 0-based row and column
//! t=2 5 2 | 2 5      at minutes 1, 2 and 3.
//! t=3 5 1 | 2 4
//! ```
//!
//! Lines that are not one to a minute would look like a wrong walk. So a format is accepted only if it
//! finds no difference where the answer is correct, and has a line for each minute that the program
//! counts.

mod compare;
mod format;
mod layout;
mod position;
mod table;

use itertools::Itertools;

pub use compare::WalkComparison;
pub use position::Position;

use super::record::{RunOutcome, RunResult};
use crate::chase::Pair;
use format::Format;

/// The maximum number of runs that a format is inferred from.
const MAX_TRAINING_RUN_COUNT: usize = 60;

/// What the debug lines of one run show.
#[derive(Clone, Debug)]
pub enum DebugLines {
    Absent,
    /// It prints them on other maps, so on this one it ended before the first.
    NotReached,
    Unreadable,
    Read(Box<WalkComparison>),
}

/// Where a format came from. The documented one needs less evidence, since its meaning is agreed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FormatOrigin {
    Inferred,
    Documented,
}

impl DebugLines {
    /// Reads the lines of `run`, in a format inferred from it and from the latest of `other_runs`.
    pub(super) fn read(run: &RunResult, other_runs: &[RunResult]) -> Self {
        let other_runs = other_runs.iter().rev().filter(|other| other.map() != run.map());
        let runs: Vec<_> =
            [run].into_iter().chain(other_runs).take(MAX_TRAINING_RUN_COUNT).collect();
        let inferred = Pair::from_fn(|walker| Format::infer(&runs, walker));
        let both_formats = inferred.farmer.as_ref().zip(inferred.cows.as_ref());
        let has_compatible_pair =
            both_formats.is_some_and(|(farmer, cows)| farmer.is_compatible(cows));
        let try_inferred = |is_usable: bool| {
            is_usable.then(|| validate_formats(&inferred, FormatOrigin::Inferred, &runs)).flatten()
        };
        let try_documented = || {
            let mut candidates = Format::list_documented(&runs).into_iter();
            candidates
                .find_map(|it| validate_formats(&it.map(Some), FormatOrigin::Documented, &runs))
        };
        let comparison = try_inferred(has_compatible_pair)
            .or_else(try_documented)
            .or_else(|| try_inferred(both_formats.is_none()));
        match comparison {
            Some(comparison) => Self::Read(Box::new(comparison)),
            None if has_numeric_lines(run) => Self::Unreadable,
            None if has_compatible_pair && has_no_position(&inferred, run) => Self::NotReached,
            None => Self::Absent,
        }
    }

    /// Whether they show where the program goes wrong or stops, so that more would not help.
    pub fn is_conclusive(&self) -> bool {
        match self {
            Self::Absent | Self::Unreadable => false,
            Self::NotReached => true,
            Self::Read(comparison) => {
                comparison.difference.is_some() || comparison.ending.is_some()
            }
        }
    }

    /// The comparison with the true walk, if they could be read.
    pub fn comparison(&self) -> Option<&WalkComparison> {
        if let Self::Read(comparison) = self { Some(comparison) } else { None }
    }
}

/// Reads all of `runs` in `formats`, and returns the comparison of the first if they are consistent.
fn validate_formats(
    formats: &Pair<Option<Format>>,
    origin: FormatOrigin,
    runs: &[&RunResult],
) -> Option<WalkComparison> {
    let compare = |run: &RunResult| {
        let logs = formats.each_ref().map(|it| it.as_ref().map_or_default(|it| it.read_log(run)));
        WalkComparison::new(logs, &run.chase)
    };
    let first_comparison = compare(runs[0])?;
    let comparisons: Vec<_> = runs.iter().filter_map(|&run| Some((run, compare(run)?))).collect();

    // A program whose answers all have the same offset also walks correctly.
    let runs_with_meeting = runs.iter().filter(|run| run.chase.meeting().is_some());
    let common_offset = runs_with_meeting.map(|run| run.answer_offset()).all_equal_value();
    let common_offset = common_offset.unwrap_or(Some(0));
    let correct_walks: Vec<_> = (comparisons.iter())
        .filter(|(run, _)| run.outcome.number() > Some(0) && run.answer_offset() == common_offset)
        .map(|(_, comparison)| comparison)
        .collect();
    // A wrong walk sometimes gives the correct answer by chance, but seldom from a wrong start.
    let contradictions = correct_walks.iter().filter(|comparison| {
        comparison.difference.is_some()
            && (origin == FormatOrigin::Inferred || comparison.minute == 0)
    });
    if contradictions.count() > 2.max(correct_walks.len() / 3) {
        return None;
    }

    let unprinted_counts: Vec<_> =
        comparisons.iter().filter_map(|(run, it)| count_unprinted_minutes(run, it)).collect();
    let has_enough_lines = match origin {
        FormatOrigin::Inferred => unprinted_counts.len() >= 2,
        // Four numbers that are printed once, such as the meeting's cells, are not a walk.
        FormatOrigin::Documented => {
            comparisons.iter().any(|it| it.1.logs.farmer.last_minute() >= Some(2))
        }
    };
    let has_line_per_minute = has_enough_lines
        && unprinted_counts.iter().all_equal()
        && unprinted_counts.iter().all(|count| (-2..=2).contains(count));
    if has_line_per_minute {
        return Some(first_comparison);
    }
    let never_differs = comparisons.iter().all(|(_, comparison)| comparison.difference.is_none());
    never_differs.then_some(WalkComparison { ending: None, ..first_comparison })
}

/// The program's answer minus its last printed minute, if it found a meeting and its log is complete.
fn count_unprinted_minutes(run: &RunResult, comparison: &WalkComparison) -> Option<i128> {
    let answer = run.outcome.number().filter(|&answer| answer > 0)?;
    let Pair { farmer, cows } = &comparison.logs;
    let log = if farmer.last_minute().is_some() { farmer } else { cows };
    (!log.is_truncated).then_some(answer - i128::from(log.last_minute()?))
}

/// Whether `run` exited normally, so that no buffered line was lost, and has no line in `formats`.
fn has_no_position(formats: &Pair<Option<Format>>, run: &RunResult) -> bool {
    let mut formats = [&formats.farmer, &formats.cows].into_iter().flatten();
    run.outcome.number().is_some() && formats.all(|it| it.read_log(run).last_minute().is_none())
}

/// Whether `run` has lines that may be intended as positions.
fn has_numeric_lines(run: &RunResult) -> bool {
    // A crash's message on standard error has numbers too.
    let stream_count = if matches!(run.outcome, RunOutcome::Crash(_)) { 2 } else { 3 };
    let has_digit = |line: &&str| line.bytes().any(|byte| byte.is_ascii_digit());
    let streams = &run.output.list_debug_streams()[..stream_count];
    streams.iter().any(|text| text.lines().filter(has_digit).count() >= 2)
}
