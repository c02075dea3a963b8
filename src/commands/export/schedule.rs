//! Which moment each frame of an animation shows, and for how long.

use std::time::Duration;

use crate::render::{MEETING_ANIMATION, Moment};

/// The most frames in an animation: about 30 seconds.
pub const MAX_FRAME_COUNT: u64 = 600;
/// In minutes per second.
const DEFAULT_SPEED: f64 = 5.0;
/// The delay after a frame, in a GIF's hundredths of a second.
const FRAME_DELAY: u16 = 4;
const FRAME_DURATION: Duration = Duration::from_millis(10 * FRAME_DELAY as u64);
/// The delays after the first and the last frame.
const FIRST_FRAME_DELAY: u16 = 70;
const LAST_FRAME_DELAY: u16 = 250;
/// The frames of the meeting's animation.
const MEETING_FRAME_COUNT: u32 =
    (MEETING_ANIMATION.as_millis() / FRAME_DURATION.as_millis()) as u32;

/// The frames from one minute to another.
pub struct Schedule {
    pub moments: Vec<Moment>,
    /// The speed in minutes per second, if the frame limit has raised it above the requested one.
    pub sampled_speed: Option<f64>,
}

impl Schedule {
    /// The frames from minute `first` to `last`, at `speed` minutes a second.
    pub fn new(first: u64, last: u64, speed: Option<f64>, meeting: Option<u64>) -> Self {
        let minute_count = last - first;
        let frames_at_speed_one = minute_count as f64 / FRAME_DURATION.as_secs_f64();
        let requested_count = (frames_at_speed_one / speed.unwrap_or(DEFAULT_SPEED)).ceil() as u64;
        let step_count = requested_count.min(MAX_FRAME_COUNT - u64::from(MEETING_FRAME_COUNT) - 1);
        let get_walk_moment = |step: u64| {
            let numerator = minute_count * step;
            // With fewer than two frames a minute, a walker between cells would only blur.
            let remainder = if step_count < 2 * minute_count { 0 } else { numerator % step_count };
            Moment {
                progress: remainder as f32 / step_count as f32,
                ..Moment::from_minute(first + numerator / step_count)
            }
        };
        let get_meeting_moment = |frame| Moment {
            since_meeting: Some(FRAME_DURATION * frame),
            ..Moment::from_minute(last)
        };
        let meeting_frame_count = if meeting == Some(last) { MEETING_FRAME_COUNT } else { 0 };
        let mut moments: Vec<_> = (0..step_count).map(get_walk_moment).collect();
        moments.extend((0..meeting_frame_count).map(get_meeting_moment));
        moments.push(Moment::from_minute(last));
        Self {
            moments,
            sampled_speed: (step_count < requested_count)
                .then(|| frames_at_speed_one / step_count as f64),
        }
    }

    /// Returns the delay after frame `index`, in hundredths of a second.
    pub fn get_delay(&self, index: usize) -> u16 {
        match index {
            _ if index == self.moments.len() - 1 => LAST_FRAME_DELAY,
            0 => FIRST_FRAME_DELAY,
            _ => FRAME_DELAY,
        }
    }
}
