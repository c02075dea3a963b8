//! Applies a tool to the map, and defines the errors that any edit can have.

use crate::app::command::Tool;
use crate::chase::generate::MAX_SEARCH_SIDE;
use crate::chase::{Cell, Map, MapError, Size, Walker};

/// Why an edit was rejected.
#[derive(Debug, thiserror::Error)]
pub enum EditError {
    #[error("Cannot put the {0} here: {1}")]
    InvalidStart(Walker, MapError),
    #[error("Cannot put an obstacle here: {0}")]
    InvalidObstacle(MapError),
    #[error("A {row_count}×{column_count} block does not fit on this {map_size} map")]
    BlockTooLarge { row_count: usize, column_count: usize, map_size: Size },
    #[error("The farmer and the cows would be in one cell")]
    WalkersOverlap,
    #[error("Nothing has been copied")]
    EmptyClipboard,
    #[error("The search takes maps of up to {MAX_SEARCH_SIDE} cells a side")]
    TooLargeToSearch,
}

impl Tool {
    /// The tool that would toggle `cell`.
    pub(super) fn for_toggle(map: &Map, cell: Cell) -> Self {
        if map.obstacles().contains(cell) { Self::Eraser } else { Self::Pen }
    }

    /// Applies the tool along the line from `start` to `end`. Only an error at `end` is reported.
    pub(super) fn apply(self, map: &mut Map, start: Cell, end: Cell) -> Result<(), EditError> {
        if let Self::MoveWalker(walker) = self {
            return map.place(walker, end).map_err(|error| EditError::InvalidStart(walker, error));
        }
        let mut last_result = Ok(());
        for cell in rasterize_line(start, end) {
            last_result = map.set_obstacle(cell, self == Self::Pen);
        }
        last_result.map_err(EditError::InvalidObstacle)
    }
}

/// Returns the 8-connected cells from `start` to `end`, inclusive.
fn rasterize_line(start: Cell, end: Cell) -> impl Iterator<Item = Cell> {
    let step_count = u32::from(start.row.abs_diff(end.row).max(start.col.abs_diff(end.col)).max(1));
    (0..=step_count).map(move |step| {
        let interpolate = |from: u16, to: u16| {
            let weighted_sum = u32::from(from) * (step_count - step) + u32::from(to) * step;
            ((weighted_sum + step_count / 2) / step_count) as u16
        };
        Cell::new(interpolate(start.row, end.row), interpolate(start.col, end.col))
    })
}
