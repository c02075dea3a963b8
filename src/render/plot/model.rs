//! Computes the dots in a window of the plot, and its caption.

use std::ops::Range;

use itertools::{Itertools, izip};

use crate::chase::{Chase, Pair, Walker};
use crate::render::legend::{self, Entry};
use crate::render::surface::Extent;
use crate::render::theme::ColorRole;
use crate::text::format_thousands;

/// The fraction of the dots that can be visited before the diagonals merge into a pattern.
const MAX_VISITED_FRACTION: f32 = 0.2;

/// A window on the set of pairs. Its size depends on the screen, not on the chase.
#[derive(Debug)]
pub struct Plot {
    pub(in crate::render) axes: Pair<PlotAxis>,
    /// The sentences below the plot: its meaning, and the count of visited pairs.
    pub caption: [(String, ColorRole); 2],
    /// The pairs in the window that are visited or in one cell, in row-major order.
    pub(in crate::render) dots: Vec<Dot>,
    /// The indexes of the current states.
    pub(in crate::render) current: Pair<u64>,
    /// The age in minutes at which a dot is dimmed, if so many are visited that they would merge.
    pub(super) dimming_age: Option<u64>,
}

/// One walker's states.
#[derive(Debug)]
pub(in crate::render) struct PlotAxis {
    /// The indexes of the visible states: at least one.
    pub window: Range<u64>,
    /// The states that the chase is known to reach, visible or not.
    known_count: u64,
    /// The index of the loop's first state, if that is known.
    pub loop_start: Option<u64>,
}

/// One pair of states.
#[derive(Clone, Copy, Debug)]
pub(in crate::render) struct Dot {
    pub indexes: Pair<u64>,
    /// The minutes since the chase was in this pair, if it has been.
    pub age: Option<u64>,
    /// Whether both states are in one cell.
    pub is_same_cell: bool,
}

impl Plot {
    /// The pairs visited by `minute`, in a window of at most `capacity` dots around the current one.
    /// It omits whatever cannot be known from the minutes up to `hidden_after`.
    pub fn new(chase: &Chase, minute: u64, hidden_after: Option<u64>, capacity: Extent) -> Self {
        let orbits = chase.orbits();
        let current = orbits.map(|orbit| orbit.number_at(minute));
        let last_visible_minute = hidden_after.unwrap_or(u64::MAX);
        let capacity = Pair { farmer: capacity.width, cows: capacity.height };
        let axes = Pair::from_fn(|walker| {
            let orbit = orbits[walker];
            let known_count = orbit.states().min(last_visible_minute.min(chase.end()) + 1);
            let length = known_count.min(capacity[walker].max(1).into());
            // The window moves by halves, so that dots keep their positions and the latest are
            // visible.
            let half = length.div_ceil(2);
            let earliest = current[walker].saturating_sub(length - half);
            let first = (earliest - earliest % half).min(known_count - length);
            let loop_start = (last_visible_minute >= orbit.states()).then(|| orbit.lead_in());
            PlotAxis { window: first..first + length, known_count, loop_start }
        });
        let dots = list_dots(chase, minute, &axes);
        let visited_count = dots.iter().filter(|dot| dot.age.is_some()).count();
        let state_counts = axes.each_ref().map(PlotAxis::count_visible_states);
        let diagonal_length = state_counts.farmer.max(state_counts.cows);
        let pair_count = state_counts.farmer * state_counts.cows;
        let is_crowded = visited_count > 2 * diagonal_length
            && visited_count as f32 > MAX_VISITED_FRACTION * pair_count as f32;
        // With a whole lap, the diagonal's tail would appear to continue from its head.
        let dimming_age =
            is_crowded.then(|| axes.farmer.known_count.min(axes.cows.known_count) * 3 / 4);
        Self { axes, caption: format_caption(chase, minute), dots, current, dimming_age }
    }

    /// Returns the title, which says if the window omits some states.
    pub fn get_title(&self) -> &'static str {
        let is_whole = |walker| self.axes[walker].window == (0..self.axes[walker].known_count);
        if Walker::BOTH.into_iter().all(is_whole) {
            "Visited states"
        } else {
            "Visited states (part)"
        }
    }

    /// Lists the legend entries for the kinds of dot in the window.
    pub fn list_legend_entries(&self) -> Vec<Entry> {
        let has_lead_in = self.axes.each_ref().map(|axis| axis.count_visible_lead_in_states() > 0);
        legend::list_plot_entries(
            self.dimming_age.is_some(),
            has_lead_in.farmer || has_lead_in.cows,
        )
    }

    /// Whether the chase has been in the pair of states with these `indexes`, which is in the window.
    pub fn is_visited(&self, indexes: Pair<u64>) -> bool {
        self.dots.iter().any(|dot| dot.indexes == indexes && dot.age.is_some())
    }
}

impl PlotAxis {
    pub fn count_visible_states(&self) -> usize {
        (self.window.end - self.window.start) as usize
    }

    /// Counts the visible states that the walker is known to be in only once. They come first.
    pub fn count_visible_lead_in_states(&self) -> usize {
        let lead_in_end = self.loop_start.unwrap_or(0).clamp(self.window.start, self.window.end);
        (lead_in_end - self.window.start) as usize
    }
}

/// Lists the pairs in the window of `axes` that are visited by `minute` or in one cell.
fn list_dots(chase: &Chase, minute: u64, axes: &Pair<PlotAxis>) -> Vec<Dot> {
    let orbits = chase.orbits();
    let list_cells = |walker: Walker| {
        orbits[walker].states_from(axes[walker].window.start).map(|state| state.cell)
    };
    let column_count = axes.farmer.count_visible_states();
    let farmer_cells = list_cells(Walker::Farmer).take(column_count).collect_vec();
    // A pair has one predecessor, up and to the left, unless a walker's loop starts there. So each
    // row's ages are those of the row above, shifted, and only these indexes need to be solved.
    let solved_indexes =
        Pair::from_fn(|walker| [axes[walker].window.start, orbits[walker].lead_in()]);
    let mut row_ages: Vec<Option<u64>> = vec![None; column_count];
    let mut dots = Vec::new();
    for (cows, cows_cell) in axes.cows.window.clone().zip(list_cells(Walker::Cows)) {
        let is_solved_row = solved_indexes.cows.contains(&cows);
        let mut predecessor_age: Option<u64> = None;
        for (farmer, &farmer_cell, age) in
            izip!(axes.farmer.window.clone(), &farmer_cells, &mut row_ages)
        {
            let indexes = Pair { farmer, cows };
            let new_age = if is_solved_row || solved_indexes.farmer.contains(&farmer) {
                chase.minute_of(indexes).and_then(|it| minute.checked_sub(it))
            } else {
                predecessor_age.and_then(|age| age.checked_sub(1))
            };
            predecessor_age = std::mem::replace(age, new_age);
            let is_same_cell = farmer_cell == cows_cell;
            if new_age.is_some() || is_same_cell {
                dots.push(Dot { indexes, age: new_age, is_same_cell });
            }
        }
    }
    dots
}

fn format_caption(chase: &Chase, minute: u64) -> [(String, ColorRole); 2] {
    let possible_count = format_thousands((4 * chase.map().size().count() as u64).pow(2));
    let visited_count = format_thousands(chase.visited_pairs(minute));
    let meaning = "Each minute adds a dot. They meet if one lands on \"same cell\".";
    [
        (meaning.to_owned(), ColorRole::Muted),
        (format!("So far: {visited_count} of {possible_count} possible pairs."), ColorRole::Text),
    ]
}
