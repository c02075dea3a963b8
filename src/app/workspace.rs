//! The open map, with all the state that is derived from it or refers to it.

use std::sync::Arc;

use super::context::{Pending, UpdateContext};
use super::document::{Document, Revision};
use super::player::Player;
use super::program::UserProgram;
use super::viewport::Viewport;
use crate::chase::{Cell, ChaseIndex, Difference, Pair, State};
use crate::judge::WalkComparison;
use crate::render::{MapChange, Projection};
use crate::store::{FileVersion, LoadedMap};
use crate::tasks::Response;
use crate::tasks::compute::SolveMap;
use crate::tasks::load::{ReadAnswerFile, StatedAnswer};
use crate::text::format_thousands;

/// A document, its solution, and the user's position in both.
#[derive(Debug)]
pub struct Workspace {
    pub document: Document,
    pub player: Player,
    pub viewport: Viewport,
    /// The program that `--program` names.
    pub program: Option<UserProgram>,
    /// The document revision at the last [`Self::synchronize`].
    synchronized_revision: Option<Revision>,
    pending_solution: Pending<SolveMap>,
    solution: Option<Arc<ChaseIndex>>,
    /// The solution before the last edit or reload.
    previous_solution: Option<Arc<ChaseIndex>>,
    /// The difference from `previous_solution` to `solution`.
    difference: Option<Difference>,
    /// The version of the map's file whose answer file was last requested.
    answered_version: Option<FileVersion>,
    pending_answer: Pending<ReadAnswerFile>,
    stated_answer: Option<StatedAnswer>,
}

impl Workspace {
    /// Opens `map`. The first [`Self::synchronize`] requests its solution.
    pub fn new(
        map: LoadedMap,
        player: Player,
        viewport: Viewport,
        program: Option<UserProgram>,
    ) -> Self {
        Self {
            document: Document::new(map),
            player,
            viewport,
            program,
            synchronized_revision: None,
            pending_solution: Pending::default(),
            solution: None,
            previous_solution: None,
            difference: None,
            answered_version: None,
            pending_answer: Pending::default(),
            stated_answer: None,
        }
    }

    /// Opens `map` in place of the current one, keeping the playback settings and the user's
    /// program. The map that the program fails on opens at the minute of the failure.
    pub fn replace_map(&mut self, map: LoadedMap, context: &mut UpdateContext) {
        let mut player = self.player.create_successor();
        let failing_example = self.program.as_ref().and_then(UserProgram::get_failing_example);
        if let Some((failing_map, minute)) = failing_example
            && failing_map == map.map()
        {
            player.pause_at(minute, context);
        }
        self.viewport.reset();
        *self = Self::new(map, player, self.viewport, self.program.take());
    }

    /// The solution of the current map, or `None` while it is being solved.
    pub fn solution(&self) -> Option<&Arc<ChaseIndex>> {
        self.solution.as_ref()
    }

    /// Returns the last edit or reload, unless it is being solved or has been dismissed.
    pub fn get_change(&self) -> Option<MapChange<'_>> {
        let (old, new) = (self.previous_solution.as_ref()?, self.solution.as_ref()?);
        let difference = self.difference.as_ref()?;
        (old.chase().map() != new.chase().map()).then_some(MapChange { old, new, difference })
    }

    /// Stops showing the last edit or reload.
    pub fn dismiss_change(&mut self) {
        self.previous_solution = None;
    }

    /// The contents of the answer file, such as `1.out` for `1.in`.
    pub fn stated_answer(&self) -> Option<&StatedAnswer> {
        self.stated_answer.as_ref()
    }

    /// The walk that the program's debug lines show on the current map.
    pub fn program_walk(&self) -> Option<&WalkComparison> {
        self.program.as_ref()?.run_result()?.as_ref().ok()?.debug_lines.comparison()
    }

    /// Returns the first minute at which the program's debug lines differ from the true walk.
    pub fn get_first_program_difference(&self) -> Option<u64> {
        self.program_walk().filter(|walk| walk.difference.is_some()).map(|walk| walk.minute)
    }

    /// Computes the viewport's projection of the current map.
    pub fn project(&self) -> Projection {
        self.viewport.project(self.document.map().size())
    }

    /// If the map has changed, discards what was derived from the old one, requests a solution,
    /// and returns `true`.
    pub fn synchronize(&mut self, context: &mut UpdateContext) -> bool {
        self.synchronize_answer_file(context);
        let old_revision = self.synchronized_revision.replace(self.document.revision());
        if old_revision == self.synchronized_revision {
            return false;
        }
        if let Some((solution, old_revision)) = self.solution.take().zip(old_revision)
            && !self.document.is_inside_undo_group(old_revision)
        {
            self.previous_solution = Some(solution);
        }
        let map = self.document.map();
        self.player.unload();
        self.player.breakpoints.retain(|&cell| map.size().contains(cell));
        let task = SolveMap { map: Arc::clone(map), previous: self.previous_solution.clone() };
        self.pending_solution.start(task, context);
        if let Some(program) = &mut self.program {
            program.start_run(map, context);
        }
        true
    }

    /// Takes a solution or an answer file from `response`.
    pub fn handle_response(&mut self, response: &mut Response) {
        if let Some((solution, difference)) = self.pending_solution.receive(response) {
            self.difference = difference;
            self.solution = Some(solution);
        }
        if let Some(stated_answer) = self.pending_answer.receive(response) {
            self.stated_answer = stated_answer;
        }
    }

    /// Requests the contents of the answer file, if the map can have one.
    pub fn read_answer_file(&mut self, context: &mut UpdateContext) {
        if let Some(version) = &self.answered_version {
            self.pending_answer.start(ReadAnswerFile(version.path.clone()), context);
        }
    }

    /// Describes the pair of states with these `indexes`, and seeks to it unless it is hidden.
    pub fn seek_pair(&mut self, indexes: Pair<u64>, context: &mut UpdateContext) {
        let Some(chase) = self.solution.as_ref().map(|index| index.chase()) else { return };
        let Pair { farmer, cows } = Pair::from_fn(|walker| {
            let State { cell, heading } = chase.orbits()[walker].state_at(indexes[walker]);
            format!("{walker} at {cell} facing {heading}")
        });
        let last_visible_minute = self.player.hidden_after().unwrap_or(chase.end());
        match chase.minute_of(indexes).filter(|&minute| minute <= last_visible_minute) {
            Some(minute) => {
                context.show_info(format!("Minute {}: {farmer}, {cows}", format_thousands(minute)));
                self.player.pause_at(minute, context);
            }
            None => context.show_info(format!("Not visited: {farmer}, {cows}")),
        }
    }

    /// Sets or removes the breakpoint at `cell`.
    pub fn toggle_breakpoint(&mut self, cell: Cell, context: &mut UpdateContext) {
        if self.player.breakpoints.remove(&cell) {
            context.show_info(format!("Breakpoint removed from {cell}"));
        } else if self.document.map().obstacles().contains(cell) {
            context.show_error(format!("No walker can reach {cell}: it is an obstacle"));
        } else {
            self.player.breakpoints.insert(cell);
            context.show_info(format!("Breakpoint set at {cell}"));
        }
    }

    /// Reads the answer file again if the map's own file has changed.
    fn synchronize_answer_file(&mut self, context: &mut UpdateContext) {
        let saved = self.document.saved();
        // One answer cannot be matched with one of several maps.
        let version = saved.to_file_version().filter(|_| saved.map_count() == 1);
        if version != self.answered_version {
            self.answered_version = version;
            self.stated_answer = None;
            self.pending_answer.cancel();
            self.read_answer_file(context);
        }
    }
}
