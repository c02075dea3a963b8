//! The contents of a board: the map, the walkers and the marks.

use crate::chase::{Area, Cell, ChaseIndex, Difference, Grid, Map, Pair, Simulation, State};
use crate::render::legend::MEETING;
use crate::render::motion::{Moment, Sprite};
use crate::render::projection::Projection;
use crate::render::theme::ColorRole;
use crate::render::units::count_cells_by_unit;
use crate::text::explain_never;

/// Everything that one frame of the board shows.
#[derive(Clone, Debug)]
pub struct Board<'a> {
    pub projection: Projection,
    pub marks: Marks<'a>,
    /// The colour of each unit of the map alone, in row-major order.
    pub(super) terrain: Vec<ColorRole>,
    pub(super) walkers: Pair<Sprite>,
    pub(super) moment: Moment,
}

/// Everything on a board besides the map and the walkers.
#[derive(Clone, Debug, Default)]
pub struct Marks<'a> {
    /// The walkers as the user's program places them.
    pub ghosts: Vec<Sprite>,
    pub breakpoints: Vec<Cell>,
    pub cursor: Option<Cell>,
    /// The selected cells, or those under a floating selection.
    pub selection: Option<Area>,
    pub what_if: Vec<WhatIfCell>,
    pub change: Option<MapChange<'a>>,
    /// The chase, if the visited cells and the trails are shown.
    pub(super) visited: Option<&'a ChaseIndex>,
    /// The chase, if both whole orbits are shown instead.
    pub(super) orbits: Option<&'a ChaseIndex>,
    /// The cell that the reason for "never" names.
    pub(super) reason: Option<Cell>,
    /// The cell in which the walkers have met.
    pub(super) meeting: Option<Cell>,
    /// The two cells that the walkers are swapping, or have just swapped.
    pub(super) swap: Option<Area>,
}

/// The last edit or reload.
#[derive(Clone, Copy, Debug)]
pub struct MapChange<'a> {
    pub old: &'a ChaseIndex,
    pub new: &'a ChaseIndex,
    pub difference: &'a Difference,
}

/// The answer after a change at one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WhatIfCell {
    pub cell: Cell,
    pub meeting: Option<u64>,
    pub comparison: Comparison,
}

/// How a what-if answer compares with the map's own answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Early,
    Late,
    /// At least twice as late.
    VeryLate,
    /// The one cell that gives the longest chase.
    Best,
    /// One of the answers that the user has set as the target.
    OnTarget,
    Never,
}

impl Comparison {
    /// The symbol for a cell that is too small for a number.
    pub const fn symbol(self) -> &'static str {
        match self {
            Self::Early => "-",
            Self::Late => "+",
            Self::VeryLate => "!",
            Self::Best => MEETING,
            Self::OnTarget => "✓",
            Self::Never => "∞",
        }
    }

    /// The caption below a highlighted cell's number, or `None` if the cell is not highlighted.
    pub const fn caption(self) -> Option<&'static str> {
        match self {
            Self::Best => Some("best"),
            Self::OnTarget => Some("✓"),
            _ => None,
        }
    }
}

/// Whether both whole orbits are drawn: on request, and once `simulation` has proved that the
/// walkers never meet.
pub fn shows_orbits(is_requested: bool, simulation: &Simulation) -> bool {
    is_requested || simulation.is_over() && !simulation.has_met()
}

impl<'a> Board<'a> {
    /// The map, with both walkers in their states at minute 0.
    pub fn new(projection: Projection, map: &Map) -> Self {
        let poses = map.starts().map(|cell| State::start(cell).into());
        Self {
            projection,
            marks: Marks::default(),
            terrain: classify_terrain(projection, map.obstacles()),
            walkers: Pair::from_fn(|walker| Sprite::new(walker, poses[walker], poses[walker], 0.0)),
            moment: Moment::from_minute(0),
        }
    }

    /// Moves the walkers to `moment`, and shows the visited cells, a swap and the meeting.
    /// `current` is the simulation at `moment.minute`.
    pub fn show_walk(&mut self, index: &'a ChaseIndex, current: &Simulation, moment: Moment) {
        let next = current.at(current.minute() + 1);
        self.walkers = Pair::from_fn(|walker| {
            let [from, to] = [current, &next].map(|simulation| simulation.states()[walker].into());
            Sprite::new(walker, from, to, moment.progress)
        });
        self.moment = moment;

        let Pair { farmer, cows } = current.states();
        let is_whole_minute = moment.progress == 0.0;
        let latest_move = if is_whole_minute { current } else { &next };
        self.marks.visited = Some(index);
        self.marks.meeting = (is_whole_minute && current.has_met()).then_some(farmer.cell);
        self.marks.swap =
            latest_move.passed_through().then(|| Area::between(farmer.cell, cows.cell));
    }

    /// Shows both whole orbits instead of the visited cells, and marks the cell of the meeting or
    /// of the reason for "never".
    pub fn show_orbits(&mut self, index: &'a ChaseIndex) {
        self.marks.visited = None;
        self.marks.orbits = Some(index);
        self.marks.reason = explain_never(index.survey()).and_then(|reason| reason.cell);
    }

    pub(super) fn is_visible(&self, cell: Cell) -> bool {
        self.projection.get_visible_area().contains(cell)
    }

    pub(super) fn is_obstacle(&self, cell: Cell) -> bool {
        let unit_index = self.projection.find_unit_index(cell);
        unit_index.is_some_and(|index| self.terrain[index] == ColorRole::Obstacle)
    }

    pub(super) fn is_occupied(&self, cell: Cell) -> bool {
        let Pair { farmer, cows } = self.walkers;
        [farmer, cows].iter().any(|sprite| sprite.get_nearest_pose().cell == cell)
    }
}

/// Returns the colour of each unit. A unit is an obstacle if half of its cells are, or if its count
/// is two standard deviations above the mean.
fn classify_terrain(projection: Projection, obstacles: &Grid) -> Vec<ColorRole> {
    let counts = count_cells_by_unit(projection, obstacles);
    let mean_count = f64::from(counts.iter().sum::<u32>()) / counts.len() as f64;
    let half_count = f64::from(projection.zoom.unit_cells).powi(2) / 2.0;
    let threshold = half_count.min(mean_count + 2.0 * mean_count.sqrt());
    let classify_unit = |count| match count {
        0 => ColorRole::Grass,
        _ if f64::from(count) < threshold => ColorRole::Scattered,
        _ => ColorRole::Obstacle,
    };
    counts.into_iter().map(classify_unit).collect()
}
