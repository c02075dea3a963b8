//! The widgets' only access to the solved chase and to the program's run. It omits whatever
//! `--hide-outcome` hides, so no widget has to check for that.
//!
//! A fact is hidden if it implies the answer, or describes a minute that the user has not reached.

use std::ops::Range;

use super::editor::{Editor, Overlay, WhatIfResults};
use super::state::App;
use crate::chase::{Cell, ChaseIndex, Event, Events, Heading, Simulation, Visits, Walker};
use crate::judge::{self, LiveRun, Position};
use crate::render::{self, Board, Extent, MapChange, Moment, Plot, Pose, Sprite};
use crate::store::MapSource;
use crate::tasks::load::StatedAnswer;

/// What the user may see of the open map's solution.
pub struct Revealed<'a> {
    app: &'a App,
    /// `None` while the map is being solved.
    events: Option<Events<'a>>,
}

impl<'a> Revealed<'a> {
    /// Borrows the solution of `app`.
    pub fn new(app: &'a App) -> Self {
        let workspace = &app.workspace;
        Self { app, events: workspace.solution().map(|index| workspace.player.find_events(index)) }
    }

    /// Whether the map is being solved.
    pub fn is_solving(&self) -> bool {
        self.events.is_none()
    }

    /// Whether the map is solved, but its outcome is hidden.
    pub fn is_hidden(&self) -> bool {
        !self.is_solving() && self.app.workspace.player.is_outcome_hidden()
    }

    /// The whole solved chase, unless its outcome is hidden.
    pub fn solution(&self) -> Option<&'a ChaseIndex> {
        self.app.workspace.solution().filter(|_| !self.is_hidden()).map(|index| &**index)
    }

    /// Returns the last edit or reload, unless the outcome is hidden.
    pub fn get_change(&self) -> Option<MapChange<'a>> {
        self.solution().and(self.app.workspace.get_change())
    }

    /// Returns the first minute at which the last edit or reload changed a walker's state.
    pub fn get_first_path_difference(&self) -> Option<u64> {
        self.get_change()?.difference.first_minute
    }

    /// The chase at the current minute. The editor has no current minute.
    pub fn simulation(&self) -> Option<&'a Simulation> {
        self.app.workspace.player.simulation().filter(|_| !self.app.mode.is_editing())
    }

    /// The last minute to show: the latest seen, the end, or the end of a second lap in progress.
    pub fn last_minute(&self) -> u64 {
        let end = self.app.workspace.solution().map_or(0, |index| index.chase().end());
        match self.simulation() {
            Some(simulation) if simulation.minute() > end => simulation.last_minute(),
            _ => self.app.workspace.player.hidden_after().unwrap_or(end),
        }
    }

    /// Finds each kind of event's first occurrence at or after `minute`, most important kind first.
    pub fn find_events_from(&self, minute: u64) -> impl Iterator<Item = (Event, u64)> {
        let last_minute = self.last_minute();
        let find_first = move |kind| Some((kind, self.events.as_ref()?.at_or_after(kind, minute)?));
        let kinds = self.app.workspace.player.list_visible_event_kinds();
        kinds.filter_map(find_first).filter(move |&(_, minute)| minute <= last_minute)
    }

    /// Finds the events at exactly `minute`, most important first.
    pub fn find_events_at(&self, minute: u64) -> impl Iterator<Item = Event> {
        let events = self.find_events_from(minute);
        events.filter(move |&(_, event_minute)| event_minute == minute).map(|(event, _)| event)
    }

    /// Whether playback is paused at an event before the end.
    pub fn is_paused_at_event(&self) -> bool {
        let simulation = self.simulation().filter(|it| !it.is_over());
        self.app.playback_direction().is_none()
            && simulation.is_some_and(|it| self.find_events_at(it.minute()).next().is_some())
    }

    /// For each heading that `walker` has in `cell`, finds its visits and the last visible one.
    pub fn find_visits(&self, walker: Walker, cell: Cell) -> Vec<(Heading, Visits, u64)> {
        let solution = self.app.workspace.solution().into_iter();
        let visits = solution.flat_map(|index| index.survey().visits(walker, cell));
        let add_last_minute = |(heading, visits): (_, Visits)| {
            Some((heading, visits, visits.at_or_before(self.last_minute())?))
        };
        visits.filter_map(add_last_minute).collect()
    }

    /// Whether `cell` has a breakpoint.
    pub fn has_breakpoint(&self, cell: Cell) -> bool {
        self.app.workspace.player.breakpoints.contains(&cell)
    }

    /// Whether both whole orbits are drawn. The editor has its own setting.
    pub fn shows_orbits(&self) -> bool {
        let is_requested = match self.app.mode.editor().map(Editor::overlay) {
            Some(overlay) => matches!(overlay, Overlay::Orbits),
            None => self
                .simulation()
                .is_some_and(|now| render::shows_orbits(self.app.preferences.shows_orbits, now)),
        };
        is_requested && self.solution().is_some()
    }

    /// The editor's what-if answers, and the meeting that they are compared with.
    pub fn what_if(&self) -> Option<(&'a WhatIfResults, Option<u64>)> {
        let Overlay::WhatIf(results) = self.app.mode.editor()?.overlay() else { return None };
        Some((results, self.solution()?.chase().meeting()))
    }

    /// The answer file's contents, if the map is unedited and its answer is different.
    pub fn wrong_stated_answer(&self) -> Option<&'a StatedAnswer> {
        let answer = self.solution()?.chase().answer().to_string();
        let stated_answer = self.app.workspace.stated_answer()?;
        (!self.app.document().is_edited() && stated_answer.text != answer).then_some(stated_answer)
    }

    /// Formats the name of the map's source. A gallery name such as `out-of-step` is an outcome.
    pub fn format_source_name(&self) -> String {
        match self.app.document().saved().source() {
            MapSource::Gallery(_) if self.hides_titles() => "gallery".to_owned(),
            source => source.format_name(),
        }
    }

    /// The map's unescaped heading, which may state the answer.
    pub fn heading(&self) -> Option<&'a str> {
        self.app.document().saved().heading().filter(|_| !self.hides_titles())
    }

    /// The caption of an unedited gallery map.
    pub fn caption(&self) -> Option<&'static str> {
        let document = self.app.document();
        document
            .saved()
            .source()
            .caption()
            .filter(|_| !document.is_edited() && !self.hides_titles())
    }

    /// The result of the program's run on this map. A correct answer would reveal the outcome.
    pub fn program_result(&self) -> Option<&'a Result<LiveRun, judge::Error>> {
        self.solution().and(self.app.program()?.run_result())
    }

    /// Whether the program's debug lines on this map could be read.
    pub fn has_program_walk(&self) -> bool {
        self.app.workspace.program_walk().is_some()
    }

    /// Returns the position that the program printed for `walker` at `minute`.
    pub fn get_program_position(&self, walker: Walker, minute: u64) -> Option<&'a Position> {
        let walk = self.app.workspace.program_walk()?;
        walk.logs[walker].get_position(minute).filter(|_| minute <= self.last_minute())
    }

    /// Returns the first minute at which the program's debug lines differ from the true walk.
    pub fn get_first_program_difference(&self) -> Option<u64> {
        self.app.workspace.get_first_program_difference().filter(|&it| it <= self.last_minute())
    }

    /// Creates the plot of the pairs visited so far. The editor plots the whole chase or nothing.
    pub fn create_plot(&self, dot_count: Extent) -> Option<Plot> {
        let chase = self.app.workspace.solution()?.chase();
        let minute = match self.simulation() {
            Some(simulation) => simulation.minute(),
            None => self.solution()?.chase().end(),
        };
        Some(Plot::new(chase, minute, self.app.workspace.player.hidden_after(), dot_count))
    }

    /// Creates the board, with the walkers and every mark that is visible.
    pub fn create_board(&self) -> Board<'a> {
        let App { workspace, mode, dialog, .. } = self.app;
        let mut board = Board::new(workspace.project(), workspace.document.map());
        if let Some((index, simulation)) = workspace.solution().zip(self.simulation()) {
            // A dialog pauses playback, and a paused board shows a whole minute.
            let moment = if dialog.is_some() {
                Moment::from_minute(simulation.minute())
            } else {
                let clock = workspace.player.clock();
                clock.get_moment(simulation.minute(), self.app.get_animation_mode())
            };
            board.show_walk(index, &simulation.at(moment.minute), moment);
            let ghosts = Walker::BOTH.map(|walker| self.create_ghost(walker, moment));
            board.marks.ghosts.extend(ghosts.into_iter().flatten());
        }
        if let Some(index) = self.solution().filter(|_| self.shows_orbits()) {
            board.show_orbits(index);
        }
        if let Some((results, meeting)) = self.what_if() {
            board.marks.what_if = results.classify_cells(meeting, self.app.get_target());
        } else {
            board.marks.change = self.get_change();
        }
        // Breakpoints do nothing in the editor, where they would compete with the cursor.
        if !mode.is_editing() {
            board.marks.breakpoints.extend(&workspace.player.breakpoints);
        }
        board.marks.selection = mode.editor().and_then(|editor| editor.cursor.selected_area());
        board.marks.cursor = mode.cursor();
        board
    }

    /// Titles are hidden even while the map is being solved.
    fn hides_titles(&self) -> bool {
        self.app.workspace.player.is_outcome_hidden()
    }

    /// Creates the program's `walker` at `moment`. Like a walker, it moves toward the next minute.
    fn create_ghost(&self, walker: Walker, moment: Moment) -> Option<Sprite> {
        let log = &self.app.workspace.program_walk()?.logs[walker];
        let get_pose = |minute: u64| {
            let position = log.get_position(minute)?;
            // At most three turns come between two steps.
            let movement = self.find_last_movement(walker, minute.saturating_sub(3)..minute + 1);
            Some(Pose::new(
                self.app.document().map().size(),
                position.coordinates,
                position.heading,
                movement,
            ))
        };
        let pose = get_pose(moment.minute)?;
        let next_pose = get_pose(moment.minute + 1).unwrap_or(pose);
        Some(Sprite::new(walker, pose, next_pose, moment.progress))
    }

    /// Finds the direction of the last step that the program's `walker` takes from one of `minutes`.
    fn find_last_movement(&self, walker: Walker, minutes: Range<u64>) -> Option<Heading> {
        minutes.rev().find_map(|minute| {
            let from = self.get_program_position(walker, minute)?.coordinates;
            let to = self.get_program_position(walker, minute + 1)?.coordinates;
            let delta = (to.0.cmp(&from.0) as i16, to.1.cmp(&from.1) as i16);
            Heading::ALL.into_iter().find(|heading| heading.delta() == delta)
        })
    }
}
