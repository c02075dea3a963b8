//! Diagnoses the fixture solution, which is called as a function instead of being run as a process.

#[expect(clippy::pedantic, dead_code, reason = "it is written like a student's program")]
#[path = "../../../tests/fixtures/solution.rs"]
mod solution;

use std::process::ExitStatus;
use std::sync::{Arc, LazyLock};

use rayon::prelude::*;

use super::*;
use crate::chase::{Chase, Map};
use crate::judge::debug_lines::DebugLines;
use crate::judge::record::{Executor, ResourceUsage, RunMode, RunOutput};
use crate::judge::report::StopEvidence;
use solution::{Abort, Output, run_solution};

static CASES: LazyLock<Cases> = LazyLock::new(Cases::default);

/// A mistake of the fixture, the id that it must get, and the first rule that must fail.
const NAMED_MISTAKES: [(&str, &str, Rule); 39] = [
    ("label", "words-around-answer", Rule::PrintsNumber),
    ("twice", "output-after-answer", Rule::FindsMeeting),
    ("line-ends", "reads-line-ends", Rule::FindsMeeting),
    ("same-heading", "compares-headings", Rule::FindsMeeting),
    ("in-line", "row-or-column", Rule::FindsMeeting),
    ("transposed", "transposed", Rule::FindsMeeting),
    ("south", "first-heading", Rule::StartsNorth),
    ("upside-down", "upside-down", Rule::StartsNorth),
    ("late", "one-too-many", Rule::CountsMinutes),
    ("early", "one-too-few", Rule::CountsMinutes),
    ("free-turns", "free-turns", Rule::CountsMinutes),
    ("skip", "skips-a-walker", Rule::CountsMinutes),
    ("left", "turns-left", Rule::TurnsRight),
    ("else-if", "only-one-turns", Rule::BothTurn),
    ("edge", "turns-before-edge", Rule::TurnsAtEdges),
    ("past-top", "steps-past-edge", Rule::TurnsAtEdges),
    ("wraps+4000", "negative-index", Rule::TurnsAtEdges),
    ("walls", "starts-block", Rule::StartCellsFree),
    ("one-per-row", "one-walker-per-row", Rule::StartsAnywhere),
    ("mid-minute", "looks-mid-minute", Rule::Following),
    ("swap", "swap", Rule::Passing),
    ("mute", "no-zero-for-never", Rule::ZeroForNever),
    ("endless", "no-stop", Rule::ZeroForNever),
    ("waits", "waits-for-start", Rule::ZeroForNever),
    ("steps", "needs-a-step", Rule::ZeroForNever),
    ("sometimes-endless", "does-not-always-stop", Rule::ZeroForNever),
    ("3000", "cap", Rule::NoEarlyStop),
    ("headings", "key-without-headings", Rule::NoEarlyStop),
    ("no-cow-heading", "key-leaves-out-part", Rule::NoEarlyStop),
    ("farmer-key", "key-of-one-walker", Rule::NoEarlyStop),
    ("either", "either-repeats", Rule::NoEarlyStop),
    ("both", "both-repeat", Rule::NoEarlyStop),
    ("lcm", "lcm-of-repeats", Rule::NoEarlyStop),
    ("periods", "lcm-of-periods", Rule::NoEarlyStop),
    ("rare-key", "key-collides", Rule::NoEarlyStop),
    ("farmer-cell", "stops-early", Rule::NoEarlyStop),
    ("odd-key", "stops-early", Rule::NoEarlyStop),
    ("start-cells", "stops-early", Rule::NoEarlyStop),
    ("fifth-visit", "stops-early", Rule::NoEarlyStop),
];
/// The ids that need a compiled source. The integration tests cover them.
const SOURCE_MISTAKE_IDS: [&str; 2] = ["hard-coded-path", "overrun"];

/// Calls the fixture solution with `mistakes` and debug lines in `style`.
#[derive(Clone, Copy)]
struct FixtureExecutor<'a> {
    mistakes: &'a str,
    style: &'a str,
    line_end: &'a str,
}

impl Executor for FixtureExecutor<'_> {
    fn execute(&self, map: &Map, _: RunMode, _: &dyn Fn() -> bool) -> Result<RunResult> {
        let input = map.to_string().replace('\n', self.line_end);
        let mut output = Output::default();
        let result = run_solution(&input, self.mistakes, self.style, &mut output);
        let output = RunOutput { stdout: output.stdout, stderr: output.stderr, file: None };
        let outcome = match result {
            Ok(()) => output.parse_answer(),
            Err(Abort::Hang) => RunOutcome::Timeout,
            Err(Abort::Crash) => RunOutcome::Crash(ExitStatus::default()),
        };
        let chase = Arc::new(Chase::new(map.clone()));
        let usage = ResourceUsage::default();
        Ok(RunResult { chase, outcome, output, exit_status: None, usage, is_warm: false })
    }

    fn create_variant(&self, variant: Variant<'_>) -> Result<Option<Box<dyn Executor + '_>>> {
        let is_supported = matches!(variant, Variant::WithoutLineEnds);
        Ok(is_supported.then(|| Box::new(Self { line_end: "", ..*self }) as _))
    }
}

/// Diagnoses the fixture, and returns its failure and the recorded runs.
fn diagnose(mistakes: &str, style: &str) -> (Failure, Vec<RunResult>) {
    let executor = FixtureExecutor { mistakes, style, line_end: "\n" };
    let history = &mut RunHistory::new(&executor);
    let report = Report::default();
    let diagnosis =
        Diagnosis { history, cases: &CASES, source: None, report_progress: &|_| (), report };
    (diagnosis.run().unwrap().failure.expect(mistakes), history.runs().to_vec())
}

fn list_mistake_ids(failure: &Failure) -> Vec<&'static str> {
    failure.mistakes.iter().map(Mistake::id).collect()
}

#[test]
fn diagnosis_names_each_known_mistake() {
    let mismatches = NAMED_MISTAKES.iter().filter_map(|&(mistake, id, rule)| {
        let (failure, _) = diagnose(mistake, "");
        let actual = (list_mistake_ids(&failure), failure.rule);
        (actual != (vec![id], rule)).then(|| format!("{mistake}: {actual:?}"))
    });
    assert_eq!(mismatches.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn catalogue_has_a_test_for_each_mistake() {
    for line in include_str!("../../../assets/mistakes.tsv").lines() {
        let id = line.split('\t').next().unwrap();
        let has_row = NAMED_MISTAKES.iter().any(|row| row.1 == id);
        assert!(has_row || SOURCE_MISTAKE_IDS.contains(&id), "{id}");
    }
}

#[test]
fn diagnosis_names_no_cause_for_an_unknown_mistake() {
    for (mistake, rule) in [
        ("zero", Rule::FindsMeeting),
        ("spins", Rule::FindsMeeting),
        ("no-turn", Rule::TurnsWhenBlocked),
        ("overwrite", Rule::Following),
        ("last-column", Rule::StartsAnywhere),
    ] {
        let (failure, _) = diagnose(mistake, "");
        assert_eq!((failure.rule, list_mistake_ids(&failure)), (rule, vec![]), "{mistake}");
    }
}

#[test]
fn program_with_no_output_fails_the_first_rule() {
    let (failure, _) = diagnose("silent", "");
    assert_eq!(failure.rule, Rule::PrintsNumber);
    assert_eq!(failure.run.outcome.to_string(), "printed nothing");
}

#[test]
fn wrong_meeting_test_is_not_blamed_on_the_stop_rule() {
    let (failure, _) = diagnose("equal-headings", "");
    assert_eq!((list_mistake_ids(&failure), failure.stop_evidence), (vec![], None));
}

#[test]
fn debug_lines_include_the_last_one_before_a_crash() {
    let (failure, _) = diagnose("past-top+crash-off-map", "between");
    let difference = failure.debug_lines.comparison().unwrap().difference.as_ref().unwrap();
    assert_eq!(difference.printed.coordinates.0, -1);
}

#[test]
fn missing_bound_without_wrapping_is_not_a_negative_index() {
    let (failure, _) = diagnose("past-left+4000", "");
    assert_eq!(failure.rule, Rule::TurnsAtEdges);
    assert!(!list_mistake_ids(&failure).contains(&"negative-index"));
}

#[test]
fn fault_in_one_direction_gets_the_control_for_that_direction() {
    for (mistake, expected_effect) in [
        ("south-blocked", ", so nobody steps south"),
        ("blind-south", ", so nobody faces an obstacle to the south"),
        ("blind-east", ", so nobody faces an obstacle to the east"),
    ] {
        let (failure, _) = diagnose(mistake, "");
        assert_eq!(failure.rule, Rule::StepsEachWay, "{mistake}");
        let (control, control_run) = failure.control.unwrap();
        assert!(control.caption.ends_with(expected_effect), "{mistake}: {}", control.caption);
        assert!(control_run.is_correct());
    }
}

#[test]
fn stop_evidence_counts_the_recorded_runs_with_a_meeting() {
    let (failure, runs) = diagnose("start-cells", "");
    let answers = runs.iter().filter(|run| run.chase.answer() > 0).map(|it| it.outcome.number());
    let (zeros, others): (Vec<_>, Vec<_>) = answers.partition(|&answer| answer == Some(0));
    let Some(StopEvidence::GivesUp { correct_count, wrong_count, .. }) = failure.stop_evidence
    else {
        unreachable!("{:?}", failure.stop_evidence)
    };
    assert_eq!((correct_count, wrong_count), (others.len(), zeros.len()));
    assert!(correct_count > 100 && wrong_count > 1);
}

#[test]
fn stop_evidence_gives_the_minute_at_which_the_program_stopped() {
    for (mistake, expected_fact) in [
        ("start-cells", "both walkers are back on their start cells."),
        ("fifth-visit", "both walkers are on the same pair of cells as at 4 earlier minutes."),
        ("farmer-key", "the farmer is on the same cell with the same heading as at an earlier"),
        ("both", "each walker is on the same cell with the same heading as at an earlier"),
    ] {
        let (failure, _) = diagnose(mistake, "");
        let evidence = failure.list_stop_evidence().join(" ");
        assert!(evidence.contains(expected_fact), "{mistake}: {evidence}");

        // This style prints one line after each move.
        let mut output = Output::default();
        let input = failure.run.map().to_string();
        assert!(run_solution(&input, mistake, "between", &mut output).is_ok());
        let move_count = output.stdout.lines().count() as u64 - 1;
        assert_eq!(failure.get_likely_stop_minute(), Some(move_count), "{mistake}");
    }
}

#[test]
fn stop_evidence_gives_no_estimate_that_a_correct_run_contradicts() {
    for (mistake, has_estimate) in [("start-cells", true), ("odd-key", false)] {
        let evidence = diagnose(mistake, "").0.list_stop_evidence().join(" ");
        assert_eq!(evidence.contains("may have stopped"), has_estimate, "{evidence}");
    }
}

#[test]
fn hang_without_a_meeting_is_evidence_about_the_stop_rule() {
    let (failure, _) = diagnose("sometimes-endless", "");
    assert!(matches!(failure.stop_evidence, Some(StopEvidence::Hangs { terminated_count: 100.. })));
    assert!(failure.list_stop_evidence()[0].ends_with("but not here, where they never do."));
}

#[test]
fn debug_lines_give_the_first_difference_in_each_style() {
    let with_headings = ["list", "between", "vectors", "cows-only"];
    let without_headings = [
        "bare",
        "rows-from-one",
        "echo",
        "packed",
        "unlabelled",
        "backwards",
        "labelled",
        "last-twice",
    ];
    [&with_headings[..], &without_headings].concat().par_iter().for_each(|style| {
        let (failure, _) = diagnose("else-if", style);
        let get_cells = |minute| failure.run.chase.states_at(minute).map(|state| state.cell);
        let turn_minute =
            (1..20).find(|&minute| get_cells(minute) == get_cells(minute - 1)).unwrap();
        let comparison = failure.debug_lines.comparison().expect(style);
        let explanation = &comparison.difference.as_ref().expect(style).explanation;
        if with_headings.contains(style) {
            assert_eq!(explanation, "both were blocked, and your cows did not turn");
            assert_eq!(comparison.minute, turn_minute, "{style}");
        } else {
            // A missed turn appears only when the cows should have stepped.
            let step_minute =
                (turn_minute..20).find(|&it| get_cells(it).cows != get_cells(turn_minute).cows);
            assert_eq!(Some(comparison.minute), step_minute, "{style}");
        }
        assert_eq!(failure.find_disputed_minute(), Some(comparison.minute));
    });
}

#[test]
fn debug_lines_with_a_repeated_last_line_give_the_minute_of_the_stop() {
    let (failure, _) = diagnose("40", "last-twice");
    assert_eq!(failure.debug_lines.comparison().unwrap().format_title(), "Right through minute 40");
}

#[test]
fn debug_lines_describe_the_stop_only_if_they_reach_it() {
    for (style, expected) in
        [("labelled", (40, Some("they meet a minute later"))), ("first-twenty", (19, None))]
    {
        let (failure, _) = diagnose("40", style);
        let comparison = failure.debug_lines.comparison().unwrap();
        assert_eq!((comparison.minute, comparison.ending.as_deref()), expected);
    }
}

#[test]
fn debug_lines_that_are_not_one_position_a_minute_are_unreadable() {
    for (mistake, style) in [("400", "noise"), ("late", "every-other"), ("late", "ahead")] {
        assert!(
            matches!(diagnose(mistake, style).0.debug_lines, DebugLines::Unreadable),
            "{style}"
        );
    }
}

#[test]
fn debug_lines_in_the_documented_format_may_be_wrong_from_minute_0() {
    for mistake in ["line-ends", "cows-below", "cows-transposed"] {
        let (failure, _) = diagnose(mistake, "bare");
        let title = failure.debug_lines.comparison().expect(mistake).format_title();
        assert_eq!(title, "First difference: minute 0");
    }
}

#[test]
fn debug_lines_without_headings_blame_the_turn_before_a_wrong_step() {
    let (failure, _) = diagnose("left", "bare");
    let difference = failure.debug_lines.comparison().unwrap().difference.as_ref().unwrap();
    let expected = "your cows should have turned right and then stepped east, but went another way";
    assert_eq!(difference.explanation, expected);
}
