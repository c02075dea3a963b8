//! Prints the report on one program, and saves its failing map.

use std::io::{self, Write};
use std::time::Duration;

use itertools::Itertools;

use super::checklist::write_checklist;
use super::narration::describe_chase;
use super::save::save_map;
use super::text::{quote_for_shell, write_paragraph, write_quotation};
use crate::chase::Walker;
use crate::judge::{
    DEBUG_LINE_ADVICE, DEBUG_LINES_NOT_REACHED, DebugLines, Failure, Finding,
    OTHER_FINDINGS_HEADING, Report, Rule, RunOutcome, Submission, Verbosity, WalkComparison,
};
use crate::text::{describe_io_error, escape_path, format_count, format_excerpt};

/// The width of the caption that is to the right of two maps.
const CAPTION_WIDTH: usize = 48;

/// Prints `report` on standard output. `timeout` is the limit that each run had.
pub fn print_report(report: &Report, submission: &Submission, timeout: Duration) -> io::Result<()> {
    let out = &mut anstream::stdout().lock();
    write_checklist(report, submission, out)?;
    match &report.failure {
        None => writeln!(out, "\n{}.", report.format_verdict())?,
        Some(failure) => {
            writeln!(out, "\nFirst rule that fails: {}", failure.rule.title())?;
            if failure.rule.concerns_answer() {
                write_wrong_answer(failure, submission, timeout, out)?;
            } else {
                let maps = format_count(report.map_count as u64, "map");
                writeln!(out, "\nIts answer was right on all {maps}.")?;
                write_symptoms(failure, out)?;
            }
        }
    }
    report.list_causal_findings().try_for_each(|finding| write_finding(&finding, out))?;
    if report.needs_other_findings_heading() {
        write!(out, "\n{OTHER_FINDINGS_HEADING}")?;
    }
    report.list_other_findings().try_for_each(|finding| write_finding(&finding, out))?;
    let has_findings = report.failure.is_some() || !report.warnings.is_empty();
    if has_findings && report.list_notes().next().is_some() {
        writeln!(out)?;
    }
    report.list_notes().try_for_each(|note| write_paragraph("", &note, out))?;
    match &report.failure {
        Some(failure) if failure.depends_on_map() => save_failing_map(failure, submission, out),
        _ => Ok(()),
    }
}

fn write_finding(finding: &Finding<'_>, out: &mut impl Write) -> io::Result<()> {
    writeln!(out)?;
    write_paragraph("", &finding.to_string(), out)?;
    let mut lines = finding.diagnostic.line.iter();
    lines.try_for_each(|(number, text)| writeln!(out, "  {number} | {text}"))
}

fn write_wrong_answer(
    failure: &Failure,
    submission: &Submission,
    timeout: Duration,
    out: &mut impl Write,
) -> io::Result<()> {
    let run = &failure.run;
    write_maps(failure, out)?;
    describe_chase(&run.chase)
        .iter()
        .try_for_each(|sentence| write_paragraph("", sentence, out))?;
    writeln!(out, "\nRight answer: {}", RunOutcome::Number(run.chase.answer().into()))?;
    match &run.outcome {
        RunOutcome::Timeout => {
            writeln!(out, "Your program: timed out after {timeout:?}; --timeout gives it longer")
        }
        outcome => write_paragraph("Your program: ", &outcome.to_string(), out),
    }?;
    let has_positions = failure.debug_lines.comparison().is_some();
    if run.outcome.number().is_none() && !(has_positions && run.outcome.is_killed()) {
        write_quotation(&run.output.stderr, out)?;
    }
    if let Some(second_outcome) = &failure.second_outcome {
        write_paragraph("Run again:    ", &second_outcome.to_string(), out)?;
        return write_symptoms(failure, out);
    }
    if failure.fails_sample {
        writeln!(out, "It fails the statement's own sample.")?;
    }
    let evidence = failure.stop_evidence.map(|_| failure.list_stop_evidence().join(" "));
    for paragraph in failure.format_cause(Verbosity::Full).into_iter().chain(evidence) {
        writeln!(out)?;
        write_paragraph("", &paragraph, out)?;
    }
    write_debug_lines(failure, submission, out)
}

/// Writes the failing map, with its control beside it.
fn write_maps(failure: &Failure, out: &mut impl Write) -> io::Result<()> {
    let map_text = failure.run.map().to_string();
    let Some((control, control_run)) = &failure.control else {
        return writeln!(out, "\n{map_text}");
    };
    let result = match control_run.outcome.number() {
        _ if control_run.is_correct() => "It is right on this one".to_owned(),
        Some(answer) => format!("It gives {answer} on this one"),
        None => "It gives no answer on this one".to_owned(),
    };
    let caption = format!("{result}, where {}.", control.caption);
    let mut caption_lines = textwrap::wrap(&caption, CAPTION_WIDTH).into_iter();
    writeln!(out)?;
    for (row, control_row) in map_text.lines().zip(control.map.to_string().lines()) {
        let caption_line = caption_lines.next().map_or_default(|line| format!("  {line}"));
        writeln!(out, "{row}          {control_row}{caption_line}")?;
    }
    writeln!(out)
}

fn write_debug_lines(
    failure: &Failure,
    submission: &Submission,
    out: &mut impl Write,
) -> io::Result<()> {
    match &failure.debug_lines {
        // Positions would not help a program that gives no answer, or that only stops wrongly.
        DebugLines::Absent
            if failure.rule == Rule::PrintsNumber || failure.stop_evidence.is_some() =>
        {
            return Ok(());
        }
        DebugLines::Absent => writeln!(out)?,
        DebugLines::NotReached => writeln!(out, "\n{DEBUG_LINES_NOT_REACHED}")?,
        DebugLines::Unreadable => {
            writeln!(out, "\nIts debug lines could not be read as one position a minute.")?
        }
        DebugLines::Read(comparison) => write_comparison(comparison, failure, out)?,
    }
    // After a crash or a hang, lines in another format would end at the same minute.
    let is_cut_short =
        failure.debug_lines.comparison().is_some() && failure.run.outcome.number().is_none();
    if failure.debug_lines.is_conclusive() || failure.stop_evidence.is_some() || is_cut_short {
        return Ok(());
    }
    writeln!(out, "{DEBUG_LINE_ADVICE}\n  {}", submission.get_debug_statement())
}

fn write_comparison(
    comparison: &WalkComparison,
    failure: &Failure,
    out: &mut impl Write,
) -> io::Result<()> {
    writeln!(out, "\n{}", comparison.format_title())?;
    if let Some(difference) = &comparison.difference {
        let walker = difference.walker;
        let expected = failure.run.chase.states_at(comparison.minute)[walker];
        write_paragraph("  Your line: ", &format_excerpt(&difference.printed.line, 120), out)?;
        writeln!(out, "  It says: {walker} at {}, counting from 1", difference.printed)?;
        writeln!(out, "  The truth: {walker} at {} facing {}", expected.cell, expected.heading)?;
        return write_paragraph("  The rule: ", &difference.explanation, out);
    }
    for walker in Walker::BOTH.into_iter().filter(|&it| comparison.logs[it].last_minute().is_none())
    {
        writeln!(out, "  Only the lines for the {} could be read.", walker.other())?;
    }
    comparison.ending.iter().try_for_each(|it| write_paragraph("  At its last line: ", it, out))
}

fn write_symptoms(failure: &Failure, out: &mut impl Write) -> io::Result<()> {
    for symptom in failure.list_symptoms() {
        write_paragraph("", &symptom.sentence, out)?;
        write_quotation(&symptom.evidence, out)?;
    }
    Ok(())
}

/// Saves the failing map, and writes the command that opens it.
fn save_failing_map(
    failure: &Failure,
    submission: &Submission,
    out: &mut impl Write,
) -> io::Result<()> {
    let path = match save_map(failure.run.map(), |number| format!("failing-{number}.in")) {
        Ok(path) => path,
        Err(error) => {
            return writeln!(out, "\nThe map could not be saved: {}.", describe_io_error(&error));
        }
    };
    let minute_option =
        failure.find_disputed_minute().map_or_default(|it| format!(" --minute {it}"));
    let program = submission.argv().into_iter().map(quote_for_shell).join(" ");
    writeln!(out, "\nSaved as {}. Watch it with:", escape_path(&path))?;
    writeln!(out, "  ttwo {}{minute_option} --program {program}", quote_for_shell(path.as_os_str()))
}
