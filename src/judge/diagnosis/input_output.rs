//! Recognizes mistakes in reading the map and in printing the answer.

use super::checklist::is_nearly_correct;
use crate::judge::diagnostic::SourceFile;
use crate::judge::error::Result;
use crate::judge::maps::get_sample;
use crate::judge::mistake::Mistake;
use crate::judge::record::{RunHistory, RunOutcome, RunResult, Variant};
use crate::judge::rules::{Rule, list_maps};

/// The maximum number of string literals that are tried as the input path. Each needs a build.
const MAX_PATH_COUNT: usize = 2;

/// Finds the mistake behind `failing_run`, which breaks one of the first three rules.
pub fn find_mistake(
    failing_run: &RunResult,
    source: Option<&SourceFile>,
    history: &mut RunHistory<'_>,
) -> Result<Option<Mistake>> {
    let maps = [Rule::CountsMinutes, Rule::ReadsMap].map(list_maps).concat();
    if has_words_around_answer(failing_run) && history.test_all(&maps, has_words_around_answer)? {
        return Ok(Some(Mistake::WordsAroundAnswer));
    }
    let prints_more =
        |run: &RunResult| run.outcome == failing_run.outcome && has_answer_before_last_line(run);
    if prints_more(failing_run) && history.test_all(&maps, prints_more)? {
        return Ok(Some(Mistake::OutputAfterAnswer));
    }
    if let Some(source) = source
        && let Some(path) = find_hard_coded_path(failing_run, source, history)?
    {
        return Ok(Some(Mistake::HardCodedPath(path)));
    }
    // A program that reads line ends as cells improves when the map has none.
    let Some(variant) = history.executor().create_variant(Variant::WithoutLineEnds)? else {
        return Ok(None);
    };
    let is_fixed = history.fork(&*variant).test_all(&maps, is_nearly_correct)?;
    Ok(is_fixed.then_some(Mistake::ReadsLineEnds))
}

/// Whether the last line has words, and the correct answer as its only number.
fn has_words_around_answer(run: &RunResult) -> bool {
    let RunOutcome::NotANumber(text) = &run.outcome else { return false };
    text.trim_matches(|it: char| !it.is_ascii_digit()) == run.chase.answer().to_string()
}

fn has_answer_before_last_line(run: &RunResult) -> bool {
    let line = run.output.get_judged_text().trim_end().lines().nth_back(1);
    line.is_some_and(|line| line.trim() == run.chase.answer().to_string())
}

/// Finds a file name in `source` such that replacing it with `ttwo.in` changes the outcome.
fn find_hard_coded_path(
    failing_run: &RunResult,
    source: &SourceFile,
    history: &mut RunHistory<'_>,
) -> Result<Option<String>> {
    let literals = source.text.lines().flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2));
    let may_be_input_path = |text: &&str| {
        [".in", ".txt"].iter().any(|extension| text.ends_with(extension))
            && *text != "ttwo.in"
            && !text.contains("out")
    };
    let maps = [failing_run.map().clone(), get_sample().clone()];
    let has_same_outcome = |run: &RunResult| run.outcome == failing_run.outcome;
    for path in literals.filter(may_be_input_path).take(MAX_PATH_COUNT) {
        if history.test_all(&maps, has_same_outcome)?
            && let Some(variant) =
                history.executor().create_variant(Variant::InputPathReplaced(path))?
            && !history.fork(&*variant).test_all(&maps, has_same_outcome)?
        {
            return Ok(Some(path.to_owned()));
        }
    }
    Ok(None)
}
