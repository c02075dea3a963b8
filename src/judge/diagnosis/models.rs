//! Tests simulated wrong programs as hypotheses, on maps chosen to refute them.
//!
//! A program may also break rules that have not been tested yet. So a hypothesis is tested on the
//! simplest maps that expose it, and a recorded run must match it exactly only if the wrong walk
//! needs no rule after the one that failed.

use std::cell::LazyCell;
use std::cmp::Reverse;

use itertools::{Itertools, chain, iproduct};

use super::stop_rule::gives_up_like;
use crate::chase::generate::{random_map, seeded};
use crate::chase::{Chase, Map, Size};
use crate::judge::error::Result;
use crate::judge::maps::{LATE_MEETING_MAPS, generate_random_maps, mutate_map};
use crate::judge::mistake::{Mistake, StopMistake, WalkMistake};
use crate::judge::record::{RunHistory, RunOutcome, RunResult};
use crate::judge::rules::{
    MAX_SHORT_CHASE_MINUTES, Rule, Situation, find_required_rule, list_situations,
};

/// The minimum number of maps on which a hypothesis must correctly predict a wrong answer.
const MIN_CONFIRMATION_COUNT: usize = 4;
/// The maximum number of maps that are run for each of a wrong and a correct prediction.
const MAX_PROBE_COUNT: usize = 6;
/// The search ends after this many timeouts.
const MAX_TIMEOUT_COUNT: usize = 10;

/// A model of what the program does.
#[derive(Clone, Copy)]
enum Hypothesis {
    /// It walks with `mistake`, if any, and adds `offset` to its answer.
    Walk { mistake: Option<WalkMistake>, offset: i128 },
    /// It gives up too soon, and records states from `first_recorded_minute`.
    Stop { mistake: StopMistake, first_recorded_minute: u64 },
}

/// What a hypothesis predicts for one map.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Prediction {
    Answer(i128),
    GivesUp,
    /// It misses the meeting, and then walks too long for its outcome to be predicted.
    MissesMeeting,
}

/// A prediction for one map.
#[derive(Clone, Copy)]
struct Probe<'a> {
    chase: &'a Chase,
    prediction: Prediction,
    /// The last rule that the prediction relies on.
    required_rule: Rule,
}

/// Finds the mistakes of the first hypothesis that is not refuted. The program has been tested on
/// the rules up to `max_rule`.
pub fn find_mistakes(
    max_rule: Rule,
    failing_run: &RunResult,
    history: &mut RunHistory<'_>,
) -> Result<Vec<Mistake>> {
    let is_consistent =
        |hypothesis: &Hypothesis, run: &RunResult| match hypothesis.predict(&run.chase) {
            Some(probe) if probe.required_rule <= max_rule && probe.is_exact() => {
                probe.prediction.matches(run, failing_run)
            }
            Some(probe) => !(probe.is_wrong_answer() && run.is_correct() && run.chase.answer() > 0),
            None => true,
        };
    let explains_failure = |hypothesis: &Hypothesis| match hypothesis.predict(&failing_run.chase) {
        Some(probe) => probe.is_wrong_answer(),
        None => matches!(hypothesis, Hypothesis::Stop { .. }),
    };
    let mut hypotheses: Vec<_> = Hypothesis::list_all().filter(explains_failure).collect();
    let candidates = LazyCell::new(|| generate_candidates(failing_run.map()));
    let mut compared_count = 0;
    loop {
        let new_runs = &history.runs()[compared_count..];
        hypotheses.retain(|hypothesis| new_runs.iter().all(|run| is_consistent(hypothesis, run)));
        compared_count += new_runs.len();
        if hypotheses.is_empty() || history.timeout_count() >= MAX_TIMEOUT_COUNT {
            return Ok(Vec::new());
        }
        let model = hypotheses.remove(0);
        let is_as_predicted = |run: &RunResult| {
            model.predict(&run.chase).is_some_and(|it| it.prediction.matches(run, failing_run))
        };
        if let Some(maps) = model.select_probes(max_rule, &candidates, &hypotheses)
            && history.test_all(&maps, is_as_predicted)?
            && history
                .test_all(&model.sample_wrong_maps(&candidates), |run| is_consistent(&model, run))?
        {
            return Ok(model.list_mistakes(&failing_run.chase));
        }
    }
}

impl Hypothesis {
    /// Lists every hypothesis. Those with one mistake are first.
    fn list_all() -> impl Iterator<Item = Self> {
        let list_walks = |offset| {
            let mistakes = WalkMistake::list_all().into_iter();
            mistakes.map(move |mistake| Self::Walk { mistake: Some(mistake), offset })
        };
        let stops = iproduct!(StopMistake::list_all(), [0, 1])
            .map(|(mistake, first_recorded_minute)| Self::Stop { mistake, first_recorded_minute });
        let miscounts = [1, -1].map(|offset| Self::Walk { mistake: None, offset });
        chain!(miscounts, list_walks(0), stops, list_walks(1), list_walks(-1))
    }

    /// Lists its mistakes, without a wrong walk that has no effect on the answer of `chase`.
    fn list_mistakes(self, chase: &Chase) -> Vec<Mistake> {
        match self {
            Self::Stop { mistake, .. } => vec![Mistake::Stop(mistake)],
            Self::Walk { mistake, offset } => {
                let walk = mistake.filter(|walk| walk.find_meeting(chase.map()) != chase.meeting());
                let miscount = (offset != 0).then_some(Mistake::Miscount(offset));
                walk.map(Mistake::Walk).into_iter().chain(miscount).collect()
            }
        }
    }

    /// Predicts the run on `chase`, or returns `None` if the hypothesis does not determine it.
    fn predict(self, chase: &Chase) -> Option<Probe<'_>> {
        let get_true_rule = || find_required_rule(&list_situations(chase));
        let (prediction, required_rule) = match self {
            Self::Walk { mistake: None, offset } => {
                (Prediction::Answer(i128::from(chase.meeting()?) + offset), get_true_rule())
            }
            Self::Walk { mistake: Some(mistake), offset } => {
                let walk = || mistake.simulate(chase.map());
                let minute_count = walk().skip(1).take(MAX_SHORT_CHASE_MINUTES + 1).count();
                if minute_count <= MAX_SHORT_CHASE_MINUTES {
                    let required_rule = find_required_rule(&Situation::list_in_walk(walk()));
                    (Prediction::Answer(minute_count as i128 + offset), required_rule)
                } else {
                    let true_rule = Some(get_true_rule()).filter(|&it| it < Rule::ZeroForNever)?;
                    (Prediction::MissesMeeting, true_rule)
                }
            }
            Self::Stop { mistake, first_recorded_minute } => {
                let meeting = chase.meeting()?;
                let stop_minute = mistake.find_stop_minute(chase, first_recorded_minute);
                // Programs differ by a minute in whether they test for a meeting or a repeat first.
                if meeting.abs_diff(stop_minute) <= 1 {
                    return None;
                }
                let answer = Prediction::Answer(meeting.into());
                (if meeting < stop_minute { answer } else { Prediction::GivesUp }, get_true_rule())
            }
        };
        Some(Probe { chase, prediction, required_rule })
    }

    /// Selects maps with a predicted wrong answer, maps with a predicted correct one, and for each
    /// of `alternatives` a map on which it disagrees. Returns `None` if there are too few to confirm it.
    fn select_probes(
        self,
        max_rule: Rule,
        candidates: &[Chase],
        alternatives: &[Self],
    ) -> Option<Vec<Map>> {
        let mut probes: Vec<_> =
            candidates.iter().filter_map(|chase| self.predict(chase)).collect();
        probes.sort_by_key(|probe| probe.required_rule.max(max_rule));
        let find_rule_for_enough = |predicate: fn(&&Probe<'_>) -> bool| {
            Some(probes.iter().filter(predicate).nth(MIN_CONFIRMATION_COUNT - 1)?.required_rule)
        };
        let rule_for_wrong = find_rule_for_enough(|probe| probe.is_wrong_answer())?;
        let rule_for_exact = match self {
            // Only an exact wrong answer distinguishes a wrapped index from any other missing bound.
            Self::Walk { mistake: Some(WalkMistake::NegativeIndex { .. }), .. } => {
                find_rule_for_enough(|probe| probe.is_exact() && probe.is_wrong_answer())?
            }
            _ => find_rule_for_enough(|probe| probe.is_exact())?,
        };
        let rule_limit = max_rule.max(rule_for_wrong).max(rule_for_exact);

        let simple_probes = probes.iter().filter(|probe| probe.required_rule <= rule_limit);
        let (mut wrong, mut correct): (Vec<&Probe<'_>>, Vec<_>) =
            simple_probes.partition(|probe| probe.is_wrong_answer());
        // A missed meeting may be a hang, and is weak evidence. Long chases expose stop rules.
        wrong.sort_by_key(|probe| !probe.is_exact());
        correct.sort_by_key(|probe| Reverse(probe.chase.answer()));
        let disputed = alternatives.iter().filter_map(|alternative| {
            let rule_limit = rule_limit.max(Rule::StepsEachWay);
            probes.iter().take_while(|probe| probe.required_rule <= rule_limit).find(|probe| {
                let other_prediction = alternative.predict(probe.chase).map(|it| it.prediction);
                probe.is_exact() && other_prediction.is_some_and(|it| it != probe.prediction)
            })
        });
        let selected =
            [wrong, correct].into_iter().flat_map(|it| it.into_iter().take(MAX_PROBE_COUNT));
        Some(selected.chain(disputed).map(|probe| probe.chase.map().clone()).collect())
    }

    /// Samples short chases with a predicted wrong answer, whatever rules they need. The simplest maps
    /// resemble each other, so a different fault can be wrong on all of those and correct on these.
    fn sample_wrong_maps(self, candidates: &[Chase]) -> Vec<Map> {
        let probes = candidates.iter().filter_map(|chase| self.predict(chase));
        let wrong =
            probes.filter(|it| it.is_wrong_answer() && it.required_rule < Rule::ZeroForNever);
        wrong.take(2 * MAX_PROBE_COUNT).map(|probe| probe.chase.map().clone()).collect()
    }
}

impl Probe<'_> {
    fn is_exact(&self) -> bool {
        self.prediction != Prediction::MissesMeeting
    }

    fn is_wrong_answer(&self) -> bool {
        self.prediction != Prediction::Answer(self.chase.answer().into())
    }
}

impl Prediction {
    fn matches(self, run: &RunResult, failing_run: &RunResult) -> bool {
        match self {
            Self::Answer(answer) => run.outcome == RunOutcome::Number(answer),
            Self::GivesUp => gives_up_like(run, failing_run),
            Self::MissesMeeting => !run.is_correct() && run.outcome != RunOutcome::Timeout,
        }
    }
}

/// Generates the maps that probes are selected from: dense ones, on which any walk may meet soon;
/// plain and late ones; and mutations of `failing_map`, which are likeliest to expose a rare mistake.
fn generate_candidates(failing_map: &Map) -> Vec<Chase> {
    let mut rng = seeded(2, 0);
    let mut maps: Vec<Map> = (0..4000).map(|_| random_map(Size::JUDGE, 0.25, &mut rng)).collect();
    maps.extend(generate_random_maps(2).take(500).chain(LATE_MEETING_MAPS.iter().cloned()));
    let mutations = (0..300).filter_map(|_| mutate_map(failing_map, &mut rng));
    maps.extend(mutations.unique_by(Map::to_string));
    maps.into_iter().map(Chase::new).collect()
}
