//! What-if: for each visible cell, the answer after one change at that cell.
//!
//! Answers are requested one batch at a time, so the work stops when this state is dropped.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::app::context::{Pending, UpdateContext};
use crate::chase::{Cell, Change, ChaseIndex, Target};
use crate::render::{Comparison, Projection, WhatIfCell};
use crate::tasks::Response;
use crate::tasks::compute::{EvaluateWhatIf, WhatIfAnswer};

/// The answers so far for one kind of change to one map.
///
/// A `baseline` parameter is the meeting of the unchanged map.
#[derive(Debug)]
pub struct WhatIfResults {
    change: Change,
    answers: BTreeMap<Cell, WhatIfAnswer>,
    pending_batch: Pending<EvaluateWhatIf>,
    /// Whether the cursor moves to the best cell once every visible cell has an answer.
    is_best_cell_requested: bool,
}

impl WhatIfResults {
    pub(super) fn new(change: Change) -> Self {
        Self {
            change,
            answers: BTreeMap::new(),
            pending_batch: Pending::default(),
            is_best_cell_requested: false,
        }
    }

    /// Whether the cells of `projection` are large enough to show an answer.
    pub fn is_available(projection: Projection) -> bool {
        projection.get_cell_letter_count() > 1.0
    }

    /// The kind of change.
    pub fn change(&self) -> Change {
        self.change
    }

    /// The answers computed so far for the visible cells.
    pub fn answers(&self) -> &BTreeMap<Cell, WhatIfAnswer> {
        &self.answers
    }

    /// Finds the cell with the latest meeting, if that is later than `baseline`.
    pub fn find_best_cell(&self, baseline: Option<u64>) -> Option<Cell> {
        let meetings =
            self.answers.iter().filter_map(|(&cell, answer)| Some((cell, answer.ok()??)));
        let (cell, minute) = meetings.min_by_key(|&(_, minute)| Reverse(minute))?;
        baseline.is_none_or(|baseline| minute > baseline).then_some(cell)
    }

    /// Finds the latest meeting among the answers that differ from `baseline`.
    pub fn find_latest_meeting(&self, baseline: Option<u64>) -> Option<u64> {
        let meetings = self.answers.values().filter_map(|answer| answer.ok()?);
        meetings.filter(|&minute| Some(minute) != baseline).max()
    }

    /// Returns the first minute of [`Comparison::Late`]. [`Comparison::VeryLate`] starts at twice
    /// that minute.
    pub fn get_late_threshold(&self, baseline: Option<u64>) -> u64 {
        // With no meeting to compare with, the thresholds are thirds of the latest answer.
        baseline.unwrap_or_else(|| (self.find_latest_meeting(None).unwrap_or(0) / 3).max(2))
    }

    /// Lists each cell whose answer differs from `baseline`, with its comparison. With a `target`, the
    /// cells that reach it are highlighted instead of the best one.
    pub fn classify_cells(&self, baseline: Option<u64>, target: Option<Target>) -> Vec<WhatIfCell> {
        let threshold = self.get_late_threshold(baseline);
        let best_cell = self.find_best_cell(baseline).filter(|_| target.is_none());
        let classify_cell = |(&cell, answer): (&Cell, &WhatIfAnswer)| {
            let meeting = answer.ok().filter(|&meeting| meeting != baseline)?;
            let comparison = match meeting {
                _ if target.is_some_and(|target| target.contains(meeting)) => Comparison::OnTarget,
                None => Comparison::Never,
                Some(_) if best_cell == Some(cell) => Comparison::Best,
                Some(minute) if minute < threshold => Comparison::Early,
                Some(minute) if minute < 2 * threshold => Comparison::Late,
                Some(_) => Comparison::VeryLate,
            };
            Some(WhatIfCell { cell, meeting, comparison })
        };
        self.answers.iter().filter_map(classify_cell).collect()
    }

    pub(super) fn request_best_cell(&mut self) {
        self.is_best_cell_requested = true;
    }

    /// Returns `true` once for each request, when every visible cell has an answer.
    pub(super) fn take_best_cell_request(&mut self) -> bool {
        !self.pending_batch.is_pending() && std::mem::take(&mut self.is_best_cell_requested)
    }

    /// Discards the answers for cells out of view, and requests the missing ones, nearest to
    /// `cursor` first.
    pub(super) fn synchronize(
        &mut self,
        index: &Arc<ChaseIndex>,
        projection: Projection,
        cursor: Cell,
        context: &mut UpdateContext,
    ) {
        if !Self::is_available(projection) {
            return self.answers.clear();
        }
        let visible = projection.get_visible_area();
        self.answers.retain(|&cell, _| visible.contains(cell));
        if self.pending_batch.is_pending() {
            return;
        }
        let mut cells: Vec<_> =
            visible.cells().filter(|cell| !self.answers.contains_key(cell)).collect();
        if !cells.is_empty() {
            cells.sort_by_key(|cell| cell.distance(cursor));
            let task = EvaluateWhatIf { index: Arc::clone(index), change: self.change, cells };
            self.pending_batch.start(task, context);
        }
    }

    pub(super) fn handle_response(&mut self, response: &mut Response) {
        self.answers.extend(self.pending_batch.receive(response).into_iter().flatten());
    }
}
