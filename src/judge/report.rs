//! What a check found. All of its text is escaped, except the output in a [`RunResult`].

use std::collections::BTreeMap;
use std::time::Duration;

use super::debug_lines::DebugLines;
use super::diagnostic::Diagnostic;
use super::mistake::{Mistake, Recurrence};
use super::record::{RunOutcome, RunResult, Verdict};
use super::rules::{Control, Rule};

/// The result of checking one program.
#[derive(Debug, Default)]
pub struct Report {
    /// Whether each rule that was tested holds.
    pub results: BTreeMap<Rule, bool>,
    /// The number of maps that were run, if every answer was correct.
    pub map_count: usize,
    pub failure: Option<Failure>,
    pub overrun: Option<Diagnostic>,
    /// The compiler's warnings that indicate a bug.
    pub warnings: Vec<Diagnostic>,
    /// Sentences on what could not be tested, and on what another judge might reject.
    pub notes: Vec<String>,
    /// Set after a pass.
    pub suitability: Option<Suitability>,
}

/// The first rule that fails, the simplest run that breaks it, and the explanation.
#[derive(Clone, Debug)]
pub struct Failure {
    pub rule: Rule,
    pub run: RunResult,
    /// The outcome of a second run on the same map, if it differed.
    pub second_outcome: Option<RunOutcome>,
    /// The map's control, and the run on it.
    pub control: Option<(&'static Control, RunResult)>,
    pub fails_sample: bool,
    /// The mistakes that no further run refuted.
    pub mistakes: Vec<Mistake>,
    pub stop_evidence: Option<StopEvidence>,
    pub crash: Option<Diagnostic>,
    pub debug_lines: DebugLines,
}

/// Why a failure is attributed to the program's stop rule. The counts are of maps with a meeting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopEvidence {
    /// Most answers are correct, and it gave up on each of the other maps.
    GivesUp {
        correct_count: usize,
        wrong_count: usize,
        /// What repeats on the failing map before the meeting.
        recurrence: Option<Recurrence>,
        /// Whether `recurrence` is a likely stop: the debug lines end there, or no correct run has it.
        is_likely_stop: bool,
    },
    /// It hangs where they never meet, and terminated on every map with a meeting.
    Hangs { terminated_count: usize },
}

/// What a correct program used, and which judges would accept it.
#[derive(Clone, Debug)]
pub struct Suitability {
    /// The CPU time of the slowest run.
    pub cpu_time: Duration,
    /// In bytes, if it could be measured.
    pub peak_memory: Option<u64>,
    pub judge_names: Vec<&'static str>,
}

impl Report {
    /// Whether `rule` holds, if it was tested.
    pub fn get_result(&self, rule: Rule) -> Option<bool> {
        self.results.get(&rule).copied()
    }
}

impl Failure {
    /// Creates a failure with no explanation.
    pub fn new(rule: Rule, run: RunResult) -> Self {
        Self {
            rule,
            run,
            second_outcome: None,
            control: None,
            fails_sample: false,
            mistakes: Vec::new(),
            stop_evidence: None,
            crash: None,
            debug_lines: DebugLines::Absent,
        }
    }

    /// Its category.
    pub fn verdict(&self) -> Verdict {
        match self.rule {
            _ if self.second_outcome.is_some() => Verdict::Nondeterministic,
            Rule::OnlyAnswer if self.run.output.find_extra_line().is_some() => Verdict::DebugOutput,
            Rule::OnlyAnswer => Verdict::WrongFormat,
            Rule::ExitStatus => Verdict::BadExitStatus,
            Rule::NoOverrun => Verdict::Overrun,
            _ => self.run.outcome.verdict(),
        }
    }

    /// Whether its map is worth watching. A fault in printing or exiting appears on any map.
    pub fn depends_on_map(&self) -> bool {
        !matches!(self.rule, Rule::OnlyAnswer | Rule::ExitStatus)
    }

    /// The minute at which the program is likely to have given up, if there is one.
    pub fn get_likely_stop_minute(&self) -> Option<u64> {
        match self.stop_evidence? {
            StopEvidence::GivesUp { recurrence, is_likely_stop: true, .. } => {
                Some(recurrence?.minute)
            }
            _ => None,
        }
    }

    /// Finds the minute at which the viewer should open: the first wrong debug line, the minute at
    /// which the program is likely to have stopped, or the earlier of its answer and the correct one.
    pub fn find_disputed_minute(&self) -> Option<u64> {
        let RunResult { chase, outcome, .. } = &self.run;
        let comparison = self.debug_lines.comparison().filter(|it| it.difference.is_some());
        let printed_answer = outcome.number().and_then(|number| u64::try_from(number).ok());
        let answers =
            printed_answer.filter(|&minute| minute > 0).into_iter().chain(chase.meeting());
        let minute = (comparison.map(|comparison| comparison.minute))
            .or(self.get_likely_stop_minute())
            .or(answers.min())?;
        Some(minute.min(chase.end()))
    }
}

impl Suitability {
    /// The CPU time in whole milliseconds, rounded up.
    pub fn get_cpu_milliseconds(&self) -> u64 {
        self.cpu_time.as_micros().div_ceil(1000) as u64
    }

    /// The peak memory in whole megabytes, rounded up.
    pub fn get_peak_megabytes(&self) -> Option<u64> {
        self.peak_memory.map(|byte_count| byte_count.div_ceil(1_000_000))
    }
}
