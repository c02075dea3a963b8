//! Where a table of debug rows has one walker's cells, scored against the true walk.

use std::collections::HashMap;

use itertools::{Itertools, iproduct};

use super::position::get_coordinates;
use super::table::Row;
use crate::chase::{Heading, State, Walker};
use crate::judge::record::RunResult;

/// One run, and its rows of one shape.
pub struct TrainingSample<'a> {
    pub run: &'a RunResult,
    pub rows: Vec<Row<'a>>,
}

/// The indexes of the columns that hold a walker's cell.
#[derive(Clone, Copy, Debug)]
pub enum CellColumns {
    Separate {
        row: usize,
        col: usize,
    },
    /// One column has the row times `width`, plus the column.
    Packed {
        index: usize,
        width: i64,
    },
}

/// How one walker's cells are arranged in a table.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The number of rows before the walker's first.
    pub skip_count: usize,
    /// 1 if the walker has every row, and 2 if it has every second row.
    pub stride: usize,
    /// 0 if the program prints before it moves, and 1 if it prints after.
    pub first_minute: u64,
    pub columns: CellColumns,
    /// The numbers of the first row and of the first column.
    pub origin: [i64; 2],
}

/// The columns that hold a walker's heading, and the meaning of their values.
#[derive(Clone, Debug)]
pub struct HeadingColumns {
    /// Both are equal unless the heading is printed as a vector.
    indexes: [usize; 2],
    heading_by_values: HashMap<[i64; 2], Heading>,
}

impl HeadingColumns {
    /// Reads the heading in `row`, if its values were seen in training.
    pub fn read_heading(&self, row: &Row<'_>) -> Option<Heading> {
        self.heading_by_values.get(&self.indexes.map(|index| row.numbers[index])).copied()
    }
}

impl Layout {
    /// Lists every layout of a table with `column_count` columns.
    pub fn list_all(column_count: usize) -> impl Iterator<Item = Self> {
        let separate = (0..column_count)
            .permutations(2)
            .map(|indexes| CellColumns::Separate { row: indexes[0], col: indexes[1] });
        let packed = iproduct!(0..column_count, [10, 11, 12, 100])
            .map(|(index, width)| CellColumns::Packed { index, width });
        iproduct!(separate.chain(packed), [1, 2], 0..4, [0, 1], [[0, 0], [1, 1]]).map(
            |(columns, stride, skip_count, first_minute, origin)| Self {
                skip_count,
                stride,
                first_minute,
                columns,
                origin,
            },
        )
    }

    /// Counts the minutes in `samples` that match the true walk of `walker`, or returns `None` if
    /// they are too few to trust.
    pub fn compute_score(self, samples: &[TrainingSample<'_>], walker: Walker) -> Option<usize> {
        let mut mismatched_sample_count = 0;
        let mut score = 0;
        for sample in samples {
            let match_count = self.match_rows(sample, walker).count();
            score += match_count;
            mismatched_sample_count += usize::from(match_count == 0);
            if 3 * mismatched_sample_count > samples.len() {
                return None;
            }
        }
        // One row for each map could be only the starts, unless the rows begin at minute 0.
        let is_enough =
            score >= 2 * samples.len() || self.first_minute == 0 && self.skip_count == 0;
        (samples.len() >= 3 && is_enough).then_some(score)
    }

    /// Reads the 0-based row and column in `row`.
    pub fn read_coordinates(self, row: &Row<'_>) -> (i64, i64) {
        let read = |index: usize, origin| row.numbers[index].saturating_sub(origin);
        let [first_row, first_col] = self.origin;
        match self.columns {
            CellColumns::Separate { row, col } => (read(row, first_row), read(col, first_col)),
            CellColumns::Packed { index, width } => {
                let number = read(index, first_row * width + first_col);
                (number.div_euclid(width), number.rem_euclid(width))
            }
        }
    }

    /// Finds columns whose values correspond one to one with the true headings of `walker`.
    pub fn find_heading_columns(
        self,
        samples: &[TrainingSample<'_>],
        walker: Walker,
        column_count: usize,
    ) -> Option<HeadingColumns> {
        let mut trusted_rows = Vec::new();
        for sample in samples {
            let matched: Vec<_> = self.match_rows(sample, walker).collect();
            // A wrong heading takes up to three minutes to cause a wrong cell.
            trusted_rows.extend_from_slice(&matched[..matched.len().saturating_sub(3)]);
        }
        let mut candidates =
            (0..2).flat_map(|gap| (gap..column_count).map(move |it| [it - gap, it]));
        candidates.find_map(|indexes| {
            let mut heading_by_values = HashMap::new();
            let is_consistent = trusted_rows.iter().all(|&(row, State { heading, .. })| {
                let values = indexes.map(|index| row.numbers[index]);
                *heading_by_values.entry(values).or_insert(heading) == heading
            });
            let is_bijection =
                heading_by_values.len() == 4 && heading_by_values.values().all_unique();
            (is_consistent && is_bijection).then_some(HeadingColumns { indexes, heading_by_values })
        })
    }

    /// Pairs the walker's rows with its true states, for as long as their cells match.
    fn match_rows<'a>(
        self,
        sample: &'a TrainingSample<'a>,
        walker: Walker,
    ) -> impl Iterator<Item = (&'a Row<'a>, State)> {
        let true_states = sample.run.chase.orbits()[walker].states_from(self.first_minute);
        let minutes =
            sample.rows.iter().skip(self.skip_count).step_by(self.stride).zip(true_states);
        minutes
            .take_while(move |&(row, state)| self.read_coordinates(row) == get_coordinates(state))
    }
}
