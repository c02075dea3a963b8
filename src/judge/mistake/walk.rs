//! Known mistakes in how the walkers move, or in what counts as a meeting.

use std::collections::HashSet;

use itertools::iproduct;

use super::catalogue::CatalogueEntry;
use crate::chase::Heading::{East, North, South, West};
use crate::chase::{Cell, Heading, Map, Pair, State, Walker};
use crate::text::get_edge_name;

/// A wrong way of simulating the chase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WalkMistake {
    SwapIsMeeting,
    MeetingNeedsHeading,
    /// Sharing a row or a column counts as a meeting.
    MeetsInLine,
    /// It tests for a meeting after this walker has moved and before the other has.
    MeetsMidMinute(Walker),
    /// A blocked walker turns up to this many times and still steps. `None` means both walkers.
    FreeTurns(u8, Option<Walker>),
    TurnsLeft,
    /// This walker's start cell is an obstacle. `None` means both walkers'.
    StartsAreObstacles(Option<Walker>),
    /// This walker does nothing in a minute in which both are blocked.
    OnlyOneTurns(Walker),
    /// This walker does nothing in a minute in which the other is blocked.
    SkipsWalker(Walker),
    /// The bounds at these edges are this many cells too far out.
    ShiftedEdges(&'static [Heading], i16),
    /// These edges have no bound, and a negative index counts from the end, as in Python. A row has
    /// `row_length` items, which is 11 if it keeps its line end.
    NegativeIndex {
        edges: &'static [Heading],
        row_length: i16,
    },
    /// A walker that faces this edge turns one cell too soon, but may walk along it.
    TurnsEarly(Heading),
    /// The obstacles, the starts, or both are read with rows and columns swapped.
    Transposed {
        obstacles: bool,
        starts: bool,
    },
    /// North is the row below.
    UpsideDown,
    StartsFacing(Heading),
}

/// The sets of edges that one wrong bound may affect.
const EDGE_SETS: [&[Heading]; 7] =
    [&[North], &[East], &[South], &[West], &[North, West], &[South, East], &Heading::ALL];
const NEGATIVE_EDGE_SETS: [&[Heading]; 3] = [&[North], &[West], &[North, West]];

impl WalkMistake {
    /// Lists every known wrong walk.
    pub fn list_all() -> Vec<Self> {
        let mut mistakes = vec![Self::TurnsLeft, Self::UpsideDown];
        mistakes.extend([Self::SwapIsMeeting, Self::MeetingNeedsHeading, Self::MeetsInLine]);
        for walker in [None, Some(Walker::Farmer), Some(Walker::Cows)] {
            mistakes.extend([4, 1].map(|turn_count| Self::FreeTurns(turn_count, walker)));
            mistakes.push(Self::StartsAreObstacles(walker));
        }
        for walker in Walker::BOTH {
            let constructors = [Self::MeetsMidMinute, Self::OnlyOneTurns, Self::SkipsWalker];
            mistakes.extend(constructors.map(|construct| construct(walker)));
        }
        for (edges, row_length) in iproduct!(NEGATIVE_EDGE_SETS, [10, 11]) {
            mistakes.push(Self::NegativeIndex { edges, row_length });
        }
        for (edges, offset) in iproduct!(EDGE_SETS, [-1, 1]) {
            mistakes.push(Self::ShiftedEdges(edges, offset));
        }
        for (obstacles, starts) in [(true, true), (true, false), (false, true)] {
            mistakes.push(Self::Transposed { obstacles, starts });
        }
        mistakes.extend(Heading::ALL.map(Self::TurnsEarly));
        mistakes.extend([East, South, West].map(Self::StartsFacing));
        mistakes
    }

    /// Simulates `map` from minute 0 up to what the program takes for a meeting, or without end.
    /// The cells may be off the map.
    pub fn simulate(self, map: &Map) -> impl Iterator<Item = Pair<State>> {
        let initial = map.starts().map(|cell| match self {
            Self::Transposed { starts: true, .. } => State::start(transpose_cell(cell)),
            Self::StartsFacing(heading) => State { cell, heading },
            Self::UpsideDown => State { cell, heading: South },
            _ => State::start(cell),
        });
        let minutes =
            std::iter::successors(Some((initial, initial)), move |&(previous, current)| {
                let get_next = || Pair::from_fn(|walker| self.get_next_state(walker, current, map));
                (!self.is_meeting(previous, current)).then(|| (current, get_next()))
            });
        minutes.map(|(_, current)| current)
    }

    /// Finds the minute at which a program with this mistake reports a meeting, if it ever does.
    pub fn find_meeting(self, map: &Map) -> Option<u64> {
        let mut seen_pairs = HashSet::new();
        // A swap can end at a pair that was seen before, so only a second repeat proves no meeting.
        self.simulate(map).zip(0..).try_fold(0, |_, (states, minute)| {
            seen_pairs.insert(states);
            (minute <= seen_pairs.len() as u64).then_some(minute)
        })
    }

    fn is_meeting(self, previous: Pair<State>, current: Pair<State>) -> bool {
        let cells @ Pair { farmer, cows } = current.map(|state| state.cell);
        let previous_cells = previous.map(|state| state.cell);
        match self {
            Self::MeetingNeedsHeading => current.farmer == current.cows,
            Self::MeetsInLine => farmer.row == cows.row || farmer.col == cows.col,
            Self::SwapIsMeeting => farmer == cows || previous_cells.swaps_with(cells),
            Self::MeetsMidMinute(first) => {
                farmer == cows || cells[first] == previous_cells[first.other()]
            }
            _ => farmer == cows,
        }
    }

    fn get_next_state(self, walker: Walker, states: Pair<State>, map: &Map) -> State {
        let state = states[walker];
        let turn_right = |count: u8| State { heading: state.heading.turned(count.into()), ..state };
        let is_other_blocked = || self.try_step(states[walker.other()], map).is_none();
        match (self, self.try_step(state, map)) {
            (Self::SkipsWalker(affected), _) | (Self::OnlyOneTurns(affected), None)
                if affected == walker && is_other_blocked() =>
            {
                state
            }
            (_, Some(next)) => next,
            (Self::FreeTurns(max_count, affected), None)
                if affected.is_none_or(|affected| affected == walker) =>
            {
                let next = (1..=max_count).find_map(|count| self.try_step(turn_right(count), map));
                next.unwrap_or(turn_right(max_count))
            }
            (Self::TurnsLeft | Self::UpsideDown, None) => turn_right(3),
            (_, None) => turn_right(1),
        }
    }

    /// Returns the state after one step, unless the way is blocked.
    fn try_step(self, state: State, map: &Map) -> Option<State> {
        let cell = state.ahead();
        let get_bound_offset = |edge| match self {
            Self::ShiftedEdges(edges, offset) if edges.contains(&edge) => offset,
            // A real program crashes beyond this, but too late to meet in a short chase.
            Self::NegativeIndex { edges, .. } if edges.contains(&edge) => 10,
            Self::TurnsEarly(affected) if affected == edge && state.heading == edge => -1,
            _ => 0,
        };
        let is_in_bounds = |index: u16, length: u16, low_edge, high_edge| {
            let range =
                -get_bound_offset(low_edge)..length.cast_signed() + get_bound_offset(high_edge);
            range.contains(&index.cast_signed())
        };
        let is_inside = is_in_bounds(cell.row, map.size().rows(), North, South)
            && is_in_bounds(cell.col, map.size().cols(), West, East);
        let is_obstacle = match (self, map.walker_at(cell)) {
            (Self::Transposed { obstacles: true, .. }, _) => {
                map.obstacles().contains(transpose_cell(cell))
            }
            (Self::NegativeIndex { row_length, .. }, _) => {
                let wrap = |index: u16, length| index.cast_signed().rem_euclid(length) as u16;
                map.obstacles().contains(Cell::new(wrap(cell.row, 10), wrap(cell.col, row_length)))
            }
            (Self::StartsAreObstacles(affected), Some(walker)) => {
                affected.is_none_or(|affected| affected == walker)
            }
            _ => map.obstacles().contains(cell),
        };
        (is_inside && !is_obstacle).then(|| state.advanced(1))
    }

    pub(super) fn get_entry(self) -> CatalogueEntry {
        let (id, arguments) = match self {
            Self::SwapIsMeeting => ("swap", vec![]),
            Self::MeetingNeedsHeading => ("compares-headings", vec![]),
            Self::MeetsInLine => ("row-or-column", vec![]),
            Self::MeetsMidMinute(first) => ("looks-mid-minute", vec![first.to_string()]),
            Self::FreeTurns(_, walker) => {
                ("free-turns", vec![walker.map_or_default(|walker| format!(" for the {walker}"))])
            }
            Self::TurnsLeft => ("turns-left", vec![]),
            Self::StartsAreObstacles(None) => {
                ("starts-block", vec!["the F and C cells as obstacles".into()])
            }
            Self::StartsAreObstacles(Some(walker)) => {
                ("starts-block", vec![format!("the {} cell as an obstacle", walker.letter())])
            }
            Self::OnlyOneTurns(walker) => ("only-one-turns", vec![walker.to_string()]),
            Self::SkipsWalker(walker) => {
                ("skips-a-walker", vec![walker.to_string(), walker.other().to_string()])
            }
            Self::TurnsEarly(edge) => ("turns-before-edge", vec![format_edges(&[edge])]),
            Self::ShiftedEdges(edges, ..0) => ("turns-before-edge", vec![format_edges(edges)]),
            Self::ShiftedEdges(edges, _) => ("steps-past-edge", vec![format_edges(edges)]),
            Self::NegativeIndex { edges, .. } => ("negative-index", vec![format_edges(edges)]),
            Self::Transposed { .. } => ("transposed", vec![]),
            Self::UpsideDown => ("upside-down", vec![]),
            Self::StartsFacing(heading) => ("first-heading", vec![heading.to_string()]),
        };
        CatalogueEntry { id, arguments }
    }
}

fn format_edges(edges: &[Heading]) -> String {
    match *edges {
        [edge] => format!("the {} edge", get_edge_name(edge)),
        [first, second] => {
            format!("the {} and {} edges", get_edge_name(first), get_edge_name(second))
        }
        _ => "every edge".to_owned(),
    }
}

fn transpose_cell(cell: Cell) -> Cell {
    Cell::new(cell.col, cell.row)
}
