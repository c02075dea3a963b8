//! Walkers in motion. A frame depends only on its [`Moment`], so playback can also run backward.

use std::time::Duration;

use crate::chase::{Cell, Heading, Size, State, Walker};
use crate::text::get_arrow;

/// The duration of the meeting's animation.
pub const MEETING_ANIMATION: Duration = Duration::from_millis(800);

/// A time in a chase, which may be between two minutes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    /// The last whole minute.
    pub minute: u64,
    /// The elapsed fraction of the next minute, in `0..1`.
    pub progress: f32,
    /// The time since playback reached the meeting, while its animation lasts.
    pub since_meeting: Option<Duration>,
}

impl Moment {
    /// Exactly `minute`, with nothing in motion.
    pub fn from_minute(minute: u64) -> Self {
        Self { minute, progress: 0.0, since_meeting: None }
    }
}

/// A walker's position. The user's program may put it outside the map, or give no heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose {
    /// The map's cell that is nearest to the walker.
    pub(super) cell: Cell,
    /// The edge of the map that the walker is beyond, if any.
    pub(super) exit_edge: Option<Heading>,
    pub(super) heading: Option<Heading>,
    /// The direction of its arrow: the heading, or else the direction of its last movement.
    pub(super) direction: Option<Heading>,
}

impl Pose {
    /// A pose at any 0-based row and column, which may be outside a map of `map_size`.
    pub fn new(
        map_size: Size,
        (row, column): (i64, i64),
        heading: Option<Heading>,
        movement: Option<Heading>,
    ) -> Self {
        let clamp = |index: i64, count: u16| index.clamp(0, (count - 1).into()) as u16;
        let cell = Cell::new(clamp(row, map_size.rows()), clamp(column, map_size.cols()));
        let exit_edge = match (row, column) {
            (..0, _) => Some(Heading::North),
            (_, ..0) => Some(Heading::West),
            _ if row > cell.row.into() => Some(Heading::South),
            _ => (column > cell.col.into()).then_some(Heading::East),
        };
        Self { cell, exit_edge, heading, direction: heading.or(movement) }
    }
}

impl From<State> for Pose {
    fn from(State { cell, heading }: State) -> Self {
        Self { cell, exit_edge: None, heading: Some(heading), direction: Some(heading) }
    }
}

/// A walker between two poses.
#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    pub(super) walker: Walker,
    pub(super) from: Pose,
    pub(super) to: Pose,
    /// The completed fraction of the move, in `0..1`.
    pub(super) progress: f32,
}

impl Sprite {
    /// A walker at `progress` between two poses. One that jumps, as a faulty program's may, stays
    /// at `from` until the minute ends.
    pub fn new(walker: Walker, from: Pose, to: Pose, progress: f32) -> Self {
        let to = if progress > 0.0 && from.cell.distance(to.cell) <= 1 { to } else { from };
        Self { walker, from, to, progress }
    }

    /// Formats the walker's letter and, if its heading is known, its arrow.
    pub(super) fn format_label(self) -> String {
        let arrow = self.get_nearest_pose().heading.map(get_arrow);
        [self.walker.letter()].into_iter().chain(arrow).collect()
    }

    pub(super) fn is_turning(self) -> bool {
        self.from.direction.is_some_and(|direction| self.to.direction == Some(direction.turned(1)))
    }

    pub(super) fn get_nearest_pose(self) -> Pose {
        if self.progress < 0.55 { self.from } else { self.to }
    }
}
