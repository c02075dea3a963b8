//! Converts elapsed time into whole minutes of the chase, and a fraction of the next one.

use std::time::Duration;

use super::command::Direction;
use crate::render::{MEETING_ANIMATION, Moment, RenderMode};

/// In minutes per second, as are all speeds here.
const DEFAULT_SPEED: f64 = 8.0;
/// Above this speed a minute has too few frames for walkers to be interpolated between cells.
const MAX_INTERPOLATED_SPEED: f64 = 16.0;
const MIN_FRAME_INTERVAL: Duration = Duration::from_millis(16);
/// The longest interval between frames while a walker is between cells.
const MAX_FRAME_INTERVAL: Duration = Duration::from_millis(50);
/// Enough frames to move the largest block walker one pixel at a time.
const FRAMES_PER_MINUTE: f64 = 20.0;
/// The duration of a single step's animation, which only an image shows.
const STEP_ANIMATION: Duration = Duration::from_millis(160);

/// The speed and direction of playback.
#[derive(Clone, Copy, Debug)]
pub struct PlaybackClock {
    speed: f64,
    state: ClockState,
}

#[derive(Clone, Copy, Debug)]
enum ClockState {
    Paused,
    /// `progress` is the fraction of the next minute that has elapsed.
    Playing {
        direction: Direction,
        progress: f64,
    },
    /// The user stepped `age` ago. The simulation has already moved, and the board is catching up.
    Stepped {
        /// `None` if the step interrupted another, as a held key does. It is then not animated.
        direction: Option<Direction>,
        age: Duration,
    },
    /// Playback reached the meeting this long ago, and the meeting's animation is running.
    MeetingAnimation(Duration),
}

impl PlaybackClock {
    /// A paused clock, at `speed` or the default.
    pub fn new(speed: Option<f64>) -> Self {
        Self { speed: speed.unwrap_or(DEFAULT_SPEED), state: ClockState::Paused }
    }

    /// The speed in minutes per second.
    pub fn speed(self) -> f64 {
        self.speed
    }

    /// The direction of playback, or `None` if the clock is not playing.
    pub fn direction(self) -> Option<Direction> {
        match self.state {
            ClockState::Playing { direction, .. } => Some(direction),
            _ => None,
        }
    }

    /// Starts playing from a whole minute.
    pub fn play(&mut self, direction: Direction) {
        self.state = ClockState::Playing { direction, progress: 0.0 };
    }

    /// Stops playback and any animation.
    pub fn pause(&mut self) {
        self.state = ClockState::Paused;
    }

    /// Stops playback, and starts the animation of a step that has just been taken. `previous` is
    /// the clock before that step.
    pub fn start_step_animation(&mut self, direction: Direction, previous: Self) {
        let direction = (!previous.is_stepping()).then_some(direction);
        // The first frame already shows movement.
        self.state = ClockState::Stepped { direction, age: MIN_FRAME_INTERVAL };
    }

    /// Whether a step's animation is in progress.
    pub fn is_stepping(self) -> bool {
        matches!(self.state, ClockState::Stepped { .. })
    }

    /// Stops playback, and starts the meeting's animation.
    pub fn start_meeting_animation(&mut self) {
        self.state = ClockState::MeetingAnimation(Duration::ZERO);
    }

    /// Selects the next higher preset speed, if there is one.
    pub fn increase_speed(&mut self) {
        self.speed = list_preset_speeds().find(|&speed| speed > self.speed).unwrap_or(self.speed);
    }

    /// Selects the next lower preset speed, if there is one.
    pub fn decrease_speed(&mut self) {
        let lower_speeds = list_preset_speeds().take_while(|&speed| speed < self.speed);
        self.speed = lower_speeds.last().unwrap_or(self.speed);
    }

    /// Advances by `elapsed`, and returns the number of whole minutes that are due.
    pub fn advance(&mut self, elapsed: Duration) -> u64 {
        match &mut self.state {
            ClockState::Playing { progress, .. } => {
                let due_minutes = *progress + elapsed.as_secs_f64() * self.speed;
                *progress = due_minutes.fract();
                return due_minutes as u64;
            }
            ClockState::MeetingAnimation(age) if *age + elapsed < MEETING_ANIMATION => {
                *age += elapsed;
            }
            ClockState::Stepped { age, .. } if *age + elapsed < STEP_ANIMATION => *age += elapsed,
            _ => self.pause(),
        }
        0
    }

    /// Returns the time until the next frame is due, or `None` if nothing is moving.
    /// `mode` is that of the board, or `None` if no walker can be shown between two cells.
    pub fn get_frame_delay(self, mode: Option<RenderMode>) -> Option<Duration> {
        let is_image = mode.is_some_and(RenderMode::is_image);
        let to_duration = |minutes: f64| Duration::from_secs_f64(minutes / self.speed);
        match self.state {
            ClockState::Paused => None,
            ClockState::Stepped { .. } => is_image.then_some(MIN_FRAME_INTERVAL),
            _ if is_image && self.speed <= MAX_INTERPOLATED_SPEED => Some(MIN_FRAME_INTERVAL),
            ClockState::MeetingAnimation(_) => Some(2 * MIN_FRAME_INTERVAL),
            ClockState::Playing { .. }
                if mode.is_some() && self.speed <= MAX_INTERPOLATED_SPEED =>
            {
                let interval = to_duration(1.0 / FRAMES_PER_MINUTE);
                Some(interval.clamp(MIN_FRAME_INTERVAL, MAX_FRAME_INTERVAL))
            }
            ClockState::Playing { progress, .. } => {
                Some(to_duration(1.0 - progress).max(MIN_FRAME_INTERVAL))
            }
        }
    }

    /// Returns the moment that the board shows while the current minute is `minute`. `mode` is as
    /// for [`Self::get_frame_delay`].
    pub fn get_moment(self, minute: u64, mode: Option<RenderMode>) -> Moment {
        let current = Moment::from_minute(minute);
        // The distance in minutes from the current one.
        let offset = match self.state {
            ClockState::Playing { direction, progress } if self.speed <= MAX_INTERPOLATED_SPEED => {
                if direction == Direction::Forward {
                    progress
                } else {
                    -progress
                }
            }
            ClockState::Stepped { direction: Some(direction), age }
                if mode.is_some_and(RenderMode::is_image) =>
            {
                let remainder = 1.0 - age.div_duration_f64(STEP_ANIMATION);
                if direction == Direction::Forward { -remainder } else { remainder }
            }
            ClockState::MeetingAnimation(age) => {
                return Moment { since_meeting: Some(age), ..current };
            }
            _ => 0.0,
        };
        // A value just under 1 would round up to 1 as an `f32`.
        let progress = (offset.rem_euclid(1.0) as f32).min(0.999);
        let minute = minute.checked_sub((offset < 0.0).into());
        minute.map_or(current, |minute| Moment { minute, progress, ..current })
    }
}

/// The speeds double up to 500, and then rise tenfold until the longest chase takes a second.
fn list_preset_speeds() -> impl Iterator<Item = f64> {
    let powers_of_ten = std::iter::successors(Some(1e3), |speed| Some(speed * 10.0)).take(13);
    [0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 125.0, 250.0, 500.0]
        .into_iter()
        .chain(powers_of_ten)
}
