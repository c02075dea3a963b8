//! Owns the [`Simulation`], and plays, pauses, steps, rewinds and seeks it.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use super::clock::PlaybackClock;
use super::command::{Direction, PlaybackCommand};
use super::context::UpdateContext;
use crate::chase::{Cell, ChaseIndex, Event, Events, Simulation};
use crate::text::format_thousands;

/// The simulation, its playback clock, and how much of it the user has seen.
#[derive(Debug)]
pub struct Player {
    state: PlayerState,
    clock: PlaybackClock,
    /// The cells at which playback stops.
    pub breakpoints: BTreeSet<Cell>,
    hides_outcomes: bool,
    latest_seen_minute: u64,
    /// The user's minute, while the chase is too short to have it.
    unreached_minute: Option<u64>,
}

#[derive(Debug)]
enum PlayerState {
    /// The map is being solved or edited. The player seeks to the target once it has a chase.
    Unloaded(SeekTarget),
    Loaded {
        simulation: Simulation,
        index: Arc<ChaseIndex>,
    },
}

/// A minute to seek to, which may be past the end of the chase.
#[derive(Clone, Copy, Debug)]
enum SeekTarget {
    /// The user requested this minute.
    Minute(u64),
    /// This was the current minute when the map changed.
    Resume(u64),
    End,
}

impl Player {
    /// A player that starts at `minute` once it has a chase.
    pub fn new(minute: u64, clock: PlaybackClock, hides_outcomes: bool) -> Self {
        Self {
            state: PlayerState::Unloaded(SeekTarget::Minute(minute)),
            clock,
            breakpoints: BTreeSet::new(),
            hides_outcomes,
            latest_seen_minute: 0,
            unreached_minute: None,
        }
    }

    /// Creates the player for another map, with the same settings.
    pub fn create_successor(&self) -> Self {
        let mut clock = self.clock;
        // A pause at the end of the chase was not the user's choice.
        if clock.direction().is_some() || self.is_over() {
            clock.play(Direction::Forward);
        } else {
            clock.pause();
        }
        Self::new(0, clock, self.hides_outcomes)
    }

    /// The chase at the current minute, once it is loaded.
    pub fn simulation(&self) -> Option<&Simulation> {
        match &self.state {
            PlayerState::Unloaded(_) => None,
            PlayerState::Loaded { simulation, .. } => Some(simulation),
        }
    }

    /// The playback clock.
    pub fn clock(&self) -> PlaybackClock {
        self.clock
    }

    /// Whether the user has asked to hide outcomes, of this map and of others.
    pub fn hides_outcomes(&self) -> bool {
        self.hides_outcomes
    }

    /// Whether this map's outcome is hidden: the user has asked, and the chase has not ended.
    pub fn is_outcome_hidden(&self) -> bool {
        self.hides_outcomes && !self.is_over()
    }

    /// The last minute that is not hidden, or `None` if nothing is hidden.
    pub fn hidden_after(&self) -> Option<u64> {
        self.is_outcome_hidden().then_some(self.latest_seen_minute)
    }

    /// Finds the events of the chase in `index`, including breakpoints and the second lap.
    pub fn find_events<'a>(&'a self, index: &'a ChaseIndex) -> Events<'a> {
        Events::new(index.survey(), &self.breakpoints).with_second_lap()
    }

    /// Lists the kinds of event that are not hidden. A loop entry reveals a future repeat, and near
    /// misses and repeats explain the outcome.
    pub fn list_visible_event_kinds(&self) -> impl Iterator<Item = Event> + use<> {
        let is_hidden = self.is_outcome_hidden();
        let is_visible = move |event: &Event| {
            !(is_hidden
                && matches!(event, Event::LoopEntry(_) | Event::Repeat(_) | Event::NearMiss))
        };
        Event::ALL.into_iter().filter(is_visible)
    }

    /// Hides or reveals outcomes.
    pub fn toggle_outcome(&mut self) {
        self.hides_outcomes ^= true;
        self.latest_seen_minute = self.simulation().map_or(0, Simulation::minute);
    }

    /// Loads the chase in `index`, unless one is already loaded.
    pub fn load(&mut self, index: &Arc<ChaseIndex>, context: &mut UpdateContext) {
        if let PlayerState::Unloaded(target) = self.state {
            let simulation = Simulation::of(Arc::clone(index.chase())).with_second_lap();
            self.state = PlayerState::Loaded { simulation, index: Arc::clone(index) };
            self.seek(target, context);
        }
    }

    /// Drops the chase because its map has changed, and remembers the current minute.
    pub fn unload(&mut self) {
        if let Some(simulation) = self.simulation() {
            let minute = self.unreached_minute.unwrap_or(simulation.minute());
            self.state = PlayerState::Unloaded(SeekTarget::Resume(minute));
        }
        self.latest_seen_minute = 0;
        if self.clock.is_stepping() {
            self.pause();
        }
    }

    /// Stops playback.
    pub fn pause(&mut self) {
        self.clock.pause();
    }

    /// Pauses at `minute`.
    pub fn pause_at(&mut self, minute: u64, context: &mut UpdateContext) {
        self.pause();
        self.seek(SeekTarget::Minute(minute), context);
    }

    /// Pauses `distance` minutes from the current one.
    pub fn pause_at_offset(
        &mut self,
        direction: Direction,
        distance: u64,
        context: &mut UpdateContext,
    ) {
        self.pause_at(direction.apply_offset(self.minute(), distance), context);
    }

    /// Handles `command`. `extra_stops` are the minutes that count as events besides the chase's own.
    pub fn handle_command(
        &mut self,
        command: PlaybackCommand,
        extra_stops: &[u64],
        context: &mut UpdateContext,
    ) {
        let direction = self.clock.direction();
        match command {
            PlaybackCommand::PlayPause if direction.is_some() => self.pause(),
            PlaybackCommand::PlayPause => {
                if self.simulation().is_some_and(is_at_stop) {
                    self.pause_at(0, context);
                }
                self.clock.play(Direction::Forward);
            }
            PlaybackCommand::PlayBackward if direction == Some(Direction::Backward) => self.pause(),
            PlaybackCommand::PlayBackward | PlaybackCommand::Step(Direction::Backward)
                if self.minute() == 0 =>
            {
                self.pause();
                context.show_info("This is the start, minute 0");
            }
            PlaybackCommand::PlayBackward => self.clock.play(Direction::Backward),
            PlaybackCommand::Step(_) | PlaybackCommand::SeekEvent(_)
                if self.simulation().is_none() =>
            {
                self.pause();
                context.show_info("Still solving");
            }
            PlaybackCommand::Step(direction) => {
                let (previous_clock, previous_minute) = (self.clock, self.minute());
                self.pause();
                self.step(direction, context);
                if self.minute() != previous_minute {
                    self.clock.start_step_animation(direction, previous_clock);
                }
            }
            PlaybackCommand::SeekEvent(direction) => {
                self.seek_event(direction, extra_stops, context);
            }
            PlaybackCommand::SeekStart => self.pause_at(0, context),
            PlaybackCommand::SeekEnd => {
                self.pause();
                self.seek(SeekTarget::End, context);
            }
            PlaybackCommand::IncreaseSpeed => self.clock.increase_speed(),
            PlaybackCommand::DecreaseSpeed => self.clock.decrease_speed(),
        }
    }

    /// Plays for `elapsed`, stopping at a breakpoint or at either end of the chase.
    /// `animates_steps` is whether the board shows a single step's animation.
    pub fn advance(
        &mut self,
        elapsed: Duration,
        animates_steps: bool,
        context: &mut UpdateContext,
    ) {
        let Some(stop_minute) = self.simulation().map(get_stop_minute) else { return };
        let was_stepping = animates_steps && self.clock.is_stepping();
        let due_minutes = self.clock.advance(elapsed);
        if was_stepping && !self.clock.is_stepping() && self.has_met() {
            self.clock.start_meeting_animation();
        }
        let Some(direction) = self.clock.direction() else { return };
        if due_minutes == 0 {
            return;
        }
        let current_minute = self.minute();
        let target_minute = direction.apply_offset(current_minute, due_minutes).min(stop_minute);
        if let Some(minute) = self.find_nearest_event(Event::Breakpoint, direction)
            && minute.abs_diff(current_minute) <= target_minute.abs_diff(current_minute)
        {
            self.pause_at(minute, context);
            let minute = format_thousands(minute);
            return context.show_info(format!("Stopped by a breakpoint at minute {minute}"));
        }
        if due_minutes == 1 {
            self.step(direction, context);
        } else {
            self.seek(SeekTarget::Minute(target_minute), context);
        }
        if self.has_met() {
            self.clock.start_meeting_animation();
        }
    }

    /// Moves the simulation by one minute.
    fn step(&mut self, direction: Direction, context: &mut UpdateContext) {
        let has_moved = self.move_simulation(|simulation| match direction {
            Direction::Forward => simulation.tick(),
            Direction::Backward => simulation.step_back(),
        });
        if has_moved == Some(false)
            && direction == Direction::Forward
            && let Some(simulation) = self.simulation()
        {
            context.show_info(describe_stop(simulation));
        }
    }

    /// Moves the simulation to `target`, or stores `target` until a chase is loaded.
    fn seek(&mut self, target: SeekTarget, context: &mut UpdateContext) {
        let Some(simulation) = self.simulation() else {
            self.state = PlayerState::Unloaded(target);
            return;
        };
        let end = simulation.chase().end();
        let minute = match target {
            SeekTarget::Minute(minute) if minute <= simulation.last_minute() => minute,
            SeekTarget::Resume(minute) if minute <= end => minute,
            // Stopping at the end would reveal it, although the user did not ask to go there.
            SeekTarget::Resume(_) if self.hides_outcomes => 0,
            SeekTarget::Minute(_) | SeekTarget::Resume(_) => {
                context.show_info(describe_stop(simulation));
                get_stop_minute(simulation)
            }
            SeekTarget::End => end,
        };
        self.move_simulation(|simulation| simulation.seek(minute));
        if let SeekTarget::Resume(requested_minute) = target {
            self.unreached_minute = Some(requested_minute).filter(|&it| it != minute);
        }
    }

    /// Applies `movement`, records the new minute as seen, and pauses at either end.
    fn move_simulation<T>(&mut self, movement: impl FnOnce(&mut Simulation) -> T) -> Option<T> {
        let PlayerState::Loaded { simulation, .. } = &mut self.state else { return None };
        self.unreached_minute = None;
        // Leaving the end hides it again, with every minute after the new one.
        if simulation.is_over() {
            self.latest_seen_minute = 0;
        }
        let result = movement(simulation);
        self.latest_seen_minute = self.latest_seen_minute.max(simulation.minute());
        match self.clock.direction() {
            Some(Direction::Forward) if is_at_stop(simulation) => self.pause(),
            Some(Direction::Backward) if simulation.minute() == 0 => self.pause(),
            _ => {}
        }
        Some(result)
    }

    fn seek_event(
        &mut self,
        direction: Direction,
        extra_stops: &[u64],
        context: &mut UpdateContext,
    ) {
        let current_minute = self.minute();
        let end = self.simulation().map_or(0, |simulation| simulation.chase().end());
        let extra_stops = extra_stops.iter().copied().filter(|&minute| match direction {
            Direction::Forward => current_minute < minute && minute <= end,
            Direction::Backward => minute < current_minute,
        });
        let kinds = self.list_visible_event_kinds();
        let minutes = kinds.filter_map(|event| self.find_nearest_event(event, direction));
        let nearest = minutes.chain(extra_stops).min_by_key(|it| it.abs_diff(current_minute));
        match (nearest, direction) {
            (Some(minute), _) => self.pause_at(minute, context),
            (None, Direction::Forward) => context.show_info("No later event"),
            (None, Direction::Backward) => context.show_info("No earlier event"),
        }
    }

    /// Finds the minute of the nearest `event` in `direction`, excluding the current minute.
    fn find_nearest_event(&self, event: Event, direction: Direction) -> Option<u64> {
        let PlayerState::Loaded { simulation, index } = &self.state else { return None };
        let events = self.find_events(index);
        match direction {
            Direction::Forward => events.at_or_after(event, simulation.minute() + 1),
            Direction::Backward => events.at_or_before(event, simulation.minute().checked_sub(1)?),
        }
    }

    fn has_met(&self) -> bool {
        self.simulation().is_some_and(Simulation::has_met)
    }

    fn is_over(&self) -> bool {
        self.simulation().is_some_and(Simulation::is_over)
    }

    /// The current minute, or the stored target while no chase is loaded.
    fn minute(&self) -> u64 {
        match self.state {
            PlayerState::Loaded { ref simulation, .. } => simulation.minute(),
            PlayerState::Unloaded(SeekTarget::Minute(minute) | SeekTarget::Resume(minute)) => {
                minute
            }
            PlayerState::Unloaded(SeekTarget::End) => u64::MAX,
        }
    }
}

/// Returns the minute at which playback stops: the end of the chase, or of the second lap.
fn get_stop_minute(simulation: &Simulation) -> u64 {
    let end = simulation.chase().end();
    if simulation.minute() <= end { end } else { simulation.last_minute() }
}

fn is_at_stop(simulation: &Simulation) -> bool {
    simulation.minute() == get_stop_minute(simulation)
}

/// Explains why `simulation` cannot pass its stop minute.
fn describe_stop(simulation: &Simulation) -> String {
    let end = simulation.chase().end();
    if simulation.minute() > end {
        return "The second lap ends here, and every later lap is the same".to_owned();
    }
    format!("Stopped at the end: the chase is over at minute {}", format_thousands(end))
}
