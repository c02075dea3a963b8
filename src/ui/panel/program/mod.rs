//! The cards about the user's program. The judge words the results, and this lays them out.

use ratatui::text::{Line, Span};

use super::card::Card;
use crate::app::{CheckState, CheckStatus, Revealed, UserProgram};
use crate::judge::{self, DEBUG_LINE_ADVICE, LiveRun, Report, Verbosity, extract_error_lines};
use crate::text::format_count;
use crate::ui::lines::{select_longest_version, wrap_text};
use crate::ui::palette::{PLAIN, Palette, STRONG};

/// Creates the card with the verdicts, and with as much detail as fits in `max_height` rows.
pub fn create_card(
    program: &UserProgram,
    revealed: &Revealed<'_>,
    width: u16,
    max_height: u16,
    palette: Palette,
) -> Card {
    let wrap_span = |span: Span<'static>| wrap_text(&span.content, span.style, width);
    let mut lines =
        program.check().map_or_default(|check| wrap_span(format_check_verdict(check, palette)));
    let explanations = program.check().map_or_default(|check| list_explanations(&check.report));
    let mut versions: Vec<_> =
        explanations.iter().map(|text| wrap_text(text, PLAIN, width)).collect();
    // While the checklist is shown, the panel is about all maps and not about this one.
    if !program.shows_checklist() {
        lines.extend(wrap_span(format_run_verdict(revealed, palette)));
        if let Some(result) = revealed.program_result() {
            let mut details = list_run_details(result, program, palette);
            // The check may have given the same advice.
            details.retain(|span| !explanations.iter().any(|text| text.contains(&*span.content)));
            let mut version = versions.last().cloned().unwrap_or_default();
            version.extend(details.into_iter().flat_map(wrap_span));
            versions.push(version);
        }
    }
    lines.extend(select_longest_version(versions, max_height.saturating_sub(lines.len() as u16)));
    let progress = program.check().map_or_default(|check| {
        let passed_count = check.report.results.values().filter(|&&has_passed| has_passed).count();
        format!(" · {passed_count}/{} rules", judge::list_rules(program.submission()).count())
    });
    Card::new(format!("Your program{progress}"), lines)
}

/// Creates the checklist. If it exceeds `max_height`, the first rules that pass share one line.
pub fn create_checklist_card(program: &UserProgram, max_height: u16, palette: Palette) -> Card {
    let get_result = |rule| (rule, program.check().and_then(|check| check.report.get_result(rule)));
    let results: Vec<_> = judge::list_rules(program.submission()).map(get_result).collect();
    let excess_count = results.len().saturating_sub(max_height.into());
    let passed_count = results.iter().take_while(|(_, result)| *result == Some(true)).count();
    let collapsed_count = if excess_count > 0 { passed_count.min(excess_count + 1) } else { 0 };
    let mut lines = Vec::new();
    if collapsed_count > 0 {
        lines.push(format_rule(
            &format_count(collapsed_count as u64, "earlier rule"),
            Some(true),
            palette,
        ));
    }
    lines.extend(
        results[collapsed_count..]
            .iter()
            .map(|&(rule, result)| format_rule(rule.title(), result, palette)),
    );
    Card::new("Checklist", lines)
}

fn format_rule(title: &str, result: Option<bool>, palette: Palette) -> Line<'static> {
    let (symbol, symbol_style, title_style) = match result {
        Some(true) => ("✓ ", palette.success(), PLAIN),
        Some(false) => ("✗ ", palette.alert(), palette.alert()),
        None => ("· ", palette.muted(), palette.muted()),
    };
    Span::styled(symbol, symbol_style) + Span::styled(title.to_owned(), title_style)
}

/// Only a pass on all maps is green.
fn format_check_verdict(
    CheckState { report, status }: &CheckState,
    palette: Palette,
) -> Span<'static> {
    match status {
        CheckStatus::Running => Span::styled("Checking…", STRONG),
        CheckStatus::Finished if report.failure.is_none() => {
            Span::styled(report.format_verdict(), palette.success())
        }
        CheckStatus::Finished => Span::styled(report.format_verdict(), palette.alert()),
        CheckStatus::Aborted(error) => {
            Span::styled(format!("Not checked: {error}"), palette.alert())
        }
    }
}

/// Lists the versions of the report's explanation, shortest first.
fn list_explanations(report: &Report) -> Vec<String> {
    let details = report.format_details();
    let get_cause = |verbosity| report.failure.as_ref()?.format_cause(verbosity);
    let mut versions =
        Vec::from_iter([Verbosity::Brief, Verbosity::Full].into_iter().filter_map(get_cause));
    if !details.is_empty() {
        versions.push(versions.last().map_or_default(|cause| format!("{cause} ")) + &details);
    }
    versions
}

fn format_run_verdict(revealed: &Revealed<'_>, palette: Palette) -> Span<'static> {
    match revealed.program_result() {
        Some(Ok(run)) => Span::styled(
            run.format_verdict(),
            if run.result.is_correct() { STRONG } else { palette.alert() },
        ),
        Some(Err(error)) => Span::styled(format!("Not run: {error}"), palette.alert()),
        None if revealed.is_hidden() => Span::styled("Hidden with the outcome", palette.muted()),
        None => Span::styled("Running…", palette.muted()),
    }
}

fn list_run_details(
    result: &Result<LiveRun, judge::Error>,
    program: &UserProgram,
    palette: Palette,
) -> Vec<Span<'static>> {
    let run = match result {
        Ok(run) => run,
        Err(error) => {
            return extract_error_lines(error.output()).into_iter().map(Span::from).collect();
        }
    };
    let mut details: Vec<_> = run
        .format_explanation()
        .into_iter()
        .chain(run.list_error_lines())
        .map(Span::from)
        .collect();
    if run.needs_debug_lines() {
        details.push(Span::styled(DEBUG_LINE_ADVICE, palette.muted()));
        details.push(Span::styled(program.debug_statement(), palette.key().not_bold()));
    }
    details
}

#[cfg(test)]
mod tests;
