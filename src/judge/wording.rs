//! The sentences about a check's results that the terminal report, the class table and the viewer's
//! panel share.

use std::fmt;

use itertools::{Itertools, chain};

use super::debug_lines::{DebugLines, WalkComparison};
use super::diagnostic::{Diagnostic, extract_error_lines};
use super::live::LiveRun;
use super::mistake::{Mistake, Recurrence, VisitKey, VisitScope};
use super::report::{Failure, Report, StopEvidence, Suitability};
use super::rules::Rule;
use crate::chase::Walker;
use crate::text::{format_count, format_thousands};

/// Introduces the statement that prints a debug line.
pub const DEBUG_LINE_ADVICE: &str = "To see where your walkers go, print this before each move:";
/// Describes [`DebugLines::NotReached`].
pub const DEBUG_LINES_NOT_REACHED: &str =
    "It prints debug lines on other maps, but none on this one.";
/// Introduces [`Report::list_other_findings`].
pub const OTHER_FINDINGS_HEADING: &str =
    "Other findings, which were not shown to cause this failure:";
const EXTRA_OUTPUT_ADVICE: &str =
    "A judge expects the answer alone, so remove the other lines or print them to standard error.";
const MAX_WARNING_COUNT: usize = 4;

/// How much of a likely cause to give.
#[derive(Clone, Copy, Debug)]
pub enum Verbosity {
    /// Each mistake's name.
    Brief,
    /// Each mistake's name and its advice.
    Full,
}

/// A crash, an overrun or a compiler warning. It displays as its label and its message.
pub struct Finding<'a> {
    pub label: &'static str,
    pub diagnostic: &'a Diagnostic,
}

impl fmt::Display for Finding<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.label, self.diagnostic)
    }
}

/// A fault that is not a wrong answer.
pub struct Symptom {
    pub sentence: String,
    /// The output that shows it, which may be empty. It is not escaped.
    pub evidence: String,
}

impl Report {
    /// Formats `Passed: right on N maps` or `Fails: RULE`.
    pub fn format_verdict(&self) -> String {
        match &self.failure {
            None => format!("Passed: right on {}", format_count(self.map_count as u64, "map")),
            Some(failure) => format!("Fails: {}", failure.rule.title()),
        }
    }

    /// Lists the crash, and the overrun if it is the failure or was shown to cause it.
    pub fn list_causal_findings(&self) -> impl Iterator<Item = Finding<'_>> {
        let crash = self.failure.as_ref().and_then(|failure| failure.crash.as_ref());
        let overrun = self.overrun.as_ref().filter(|_| self.is_overrun_causal());
        chain!(label_findings("Crash", crash), label_findings("Overrun", overrun))
    }

    /// Lists any other overrun, and the first few warnings.
    pub fn list_other_findings(&self) -> impl Iterator<Item = Finding<'_>> {
        let overrun = self.overrun.as_ref().filter(|_| !self.is_overrun_causal());
        let warnings = self.warnings.iter().take(MAX_WARNING_COUNT);
        chain!(label_findings("Overrun", overrun), label_findings("Compiler's warning", warnings))
    }

    /// Whether [`OTHER_FINDINGS_HEADING`] is needed, to keep findings apart from a failure.
    pub fn needs_other_findings_heading(&self) -> bool {
        self.failure.is_some() && self.list_other_findings().next().is_some()
    }

    fn is_overrun_causal(&self) -> bool {
        let failure = self.failure.as_ref();
        failure
            .is_some_and(|it| it.rule == Rule::NoOverrun || it.mistakes.contains(&Mistake::Overrun))
    }

    /// Lists the sentences about what could not be tested and what a judge would reject, and then
    /// those about the time and memory of a pass.
    pub fn list_notes(&self) -> impl Iterator<Item = String> {
        self.notes.iter().cloned().chain(self.suitability.as_ref().map(ToString::to_string))
    }

    /// Formats the evidence, the symptoms, the findings and the notes as one paragraph, which may be
    /// empty.
    pub fn format_details(&self) -> String {
        let format_finding = |finding| format!("{finding}.");
        let mut sentences = chain!(
            self.failure.iter().flat_map(Failure::list_stop_evidence),
            self.failure.iter().flat_map(Failure::list_symptoms).map(|symptom| symptom.sentence),
            self.list_causal_findings().map(format_finding),
            self.needs_other_findings_heading().then(|| OTHER_FINDINGS_HEADING.to_owned()),
            self.list_other_findings().map(format_finding),
            self.list_notes(),
        );
        sentences.join(" ")
    }
}

fn label_findings<'a>(
    label: &'static str,
    diagnostics: impl IntoIterator<Item = &'a Diagnostic>,
) -> impl Iterator<Item = Finding<'a>> {
    diagnostics.into_iter().map(move |diagnostic| Finding { label, diagnostic })
}

/// It displays as sentences on the time, the memory and the judges.
impl fmt::Display for Suitability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "At most {} ms of CPU", self.get_cpu_milliseconds())?;
        match self.get_peak_megabytes() {
            Some(megabytes) => write!(f, ", and {megabytes} MB of memory."),
            None => write!(f, "; its memory could not be measured."),
        }?;
        match &self.judge_names[..] {
            [] => write!(f, " It suits neither USACO nor Luogu."),
            names => write!(f, " It suits {}.", names.join(" and ")),
        }
    }
}

impl Failure {
    /// Formats the mistakes that explain the failure, with no label or full stop.
    pub fn format_mistakes(&self, verbosity: Verbosity) -> Option<String> {
        let mistakes = self.mistakes.iter();
        let text = match verbosity {
            Verbosity::Brief => {
                mistakes.map(Mistake::format_name).collect::<Vec<_>>().join(", and ")
            }
            Verbosity::Full => {
                mistakes.map(Mistake::to_string).collect::<Vec<_>>().join(". Also, ")
            }
        };
        (!text.is_empty()).then_some(text)
    }

    /// Formats the sentence `Likely cause: …`, if a mistake explains the failure.
    pub fn format_cause(&self, verbosity: Verbosity) -> Option<String> {
        Some(format!("Likely cause: {}.", self.format_mistakes(verbosity)?))
    }

    /// Lists the sentences that say why the failure is attributed to the stop rule, if it is.
    pub fn list_stop_evidence(&self) -> Vec<String> {
        match self.stop_evidence {
            None => Vec::new(),
            Some(StopEvidence::Hangs { terminated_count }) => vec![format!(
                "It finished in time on all {} where they meet, but not here, where they never do.",
                format_count(terminated_count as u64, "map")
            )],
            Some(StopEvidence::GivesUp {
                correct_count,
                wrong_count,
                recurrence,
                is_likely_stop,
            }) => {
                let printed =
                    self.run.outcome.number().map_or("nothing".into(), |it| it.to_string());
                let others = match wrong_count {
                    1 => "the other one".to_owned(),
                    _ => format!("each of the other {}", format_thousands(wrong_count as u64)),
                };
                let summary = format!(
                    "It was right on {} of {} where they meet, and printed {printed} on {others}.",
                    format_thousands(correct_count as u64),
                    format_count((correct_count + wrong_count) as u64, "map"),
                );
                chain!([summary], recurrence.map(|it| format_recurrence(it, is_likely_stop)))
                    .collect()
            }
        }
    }

    /// Lists what is wrong besides the answer.
    pub fn list_symptoms(&self) -> Vec<Symptom> {
        let run = &self.run;
        let mut symptoms = Vec::new();
        let mut add_symptom = |sentence: &str, evidence: &str| {
            symptoms.push(Symptom { sentence: sentence.to_owned(), evidence: evidence.to_owned() });
        };
        if self.second_outcome.is_some() {
            let sentence = "Its result depends on something besides the map, such as a variable \
                that is never set, an overrun, or chance.";
            add_symptom(sentence, "");
        }
        if self.rule.concerns_answer() {
            return symptoms;
        }
        if let Some(line) = run.output.find_extra_line() {
            add_symptom(EXTRA_OUTPUT_ADVICE, line);
        } else if !run.is_accepted() {
            let output: String = run.output.get_judged_text().chars().take(40).collect();
            let evidence = format!("Expected: \"{}\\n\"\nPrinted:  {output:?}", run.chase.answer());
            add_symptom(
                "A judge compares the text, and ignores only space after the answer.",
                &evidence,
            );
        }
        if let Some(status) = run.get_failure_status() {
            let sentence = format!("It ended with {status}, which a judge takes for a crash.");
            add_symptom(&sentence, &run.output.stderr);
        }
        if self.rule == Rule::NoOverrun {
            let sentence =
                "It goes outside an array, so another compiler or judge may get another answer.";
            add_symptom(sentence, &run.map().to_string());
        }
        symptoms
    }
}

impl LiveRun {
    /// Formats the program's result beside the correct answer.
    pub fn format_verdict(&self) -> String {
        let answer = format_thousands(self.result.chase.answer());
        match self.result.outcome.number() {
            Some(_) if self.result.is_correct() => format!("Right on this map: {answer}"),
            Some(number) => {
                let number =
                    u64::try_from(number).map_or_else(|_| number.to_string(), format_thousands);
                format!("Wrong: {number}, not {answer}")
            }
            None => format!("No answer: {}", self.result.outcome),
        }
    }

    /// Formats one sentence on where the run went wrong, or on what a judge would reject.
    pub fn format_explanation(&self) -> Option<String> {
        let comparison = self.debug_lines.comparison();
        if self.result.is_correct()
            && comparison.is_none_or(|comparison| comparison.difference.is_none())
        {
            return self.result.output.find_extra_line().map(|_| EXTRA_OUTPUT_ADVICE.to_owned());
        }
        match &self.debug_lines {
            DebugLines::NotReached => Some(DEBUG_LINES_NOT_REACHED.to_owned()),
            _ => comparison.map(format_comparison),
        }
    }

    /// Lists the relevant lines of standard error, if nothing else explains a missing answer.
    pub fn list_error_lines(&self) -> Vec<String> {
        let is_unexplained = self.result.outcome.number().is_none()
            && matches!(self.debug_lines, DebugLines::Absent | DebugLines::Unreadable);
        if is_unexplained { extract_error_lines(&self.result.output.stderr) } else { Vec::new() }
    }

    /// Whether the run is wrong, and only debug lines could show where.
    pub fn needs_debug_lines(&self) -> bool {
        !self.result.is_correct()
            && !self.debug_lines.is_conclusive()
            && self.list_error_lines().is_empty()
    }
}

fn format_comparison(comparison: &WalkComparison) -> String {
    match (&comparison.difference, &comparison.ending) {
        (Some(difference), _) => {
            format!("Minute {}: {}.", format_thousands(comparison.minute), difference.explanation)
        }
        (None, Some(ending)) => format!("{}: {ending}.", comparison.format_title()),
        (None, None) => format!("{}.", comparison.format_title()),
    }
}

fn format_recurrence(recurrence: Recurrence, is_likely_stop: bool) -> String {
    let Recurrence { minute, counter, visit_count } = recurrence;
    let subject = match counter.scope {
        VisitScope::Pair => "both walkers are",
        VisitScope::Each | VisitScope::Either => "each walker is",
        VisitScope::One(Walker::Farmer) => "the farmer is",
        VisitScope::One(Walker::Cows) => "the cows are",
    };
    let earlier_count = visit_count - 1;
    let location = match (counter.key, counter.scope) {
        (VisitKey::StartCell, VisitScope::Pair) => "back on their start cells",
        (VisitKey::StartCell, _) => "back on the start cell",
        (VisitKey::Cell, VisitScope::Pair) => "on the same pair of cells",
        (VisitKey::Cell, _) => "on the same cell",
        (VisitKey::State, _) => "on the same cell with the same heading",
    };
    let history = match (counter.key, counter.scope, earlier_count) {
        (VisitKey::StartCell, _, 1) => String::new(),
        (_, _, 1) => " as at an earlier minute".to_owned(),
        (_, VisitScope::Each, _) => format!(" as at {earlier_count} or more earlier minutes"),
        _ => format!(" as at {earlier_count} earlier minutes"),
    };
    let minute = format_thousands(minute);
    let introduction = if is_likely_stop {
        format!("On this map it may have stopped at minute {minute}, when")
    } else {
        format!("At minute {minute} of this map, for example,")
    };
    format!(
        "{introduction} {subject} {location}{history}. That is not proof of a loop, because both cells \
         and both headings have not repeated together."
    )
}
