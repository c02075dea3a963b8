//! Infers how to read one walker from a program's debug lines, by trying every layout.

use itertools::Itertools;

use super::layout::{CellColumns, HeadingColumns, Layout, TrainingSample};
use super::position::{Position, PositionLog};
use super::table::{Row, Shape};
use crate::chase::{Pair, Walker};
use crate::judge::record::{RunOutcome, RunResult, split_at_truncation};

/// The number of lines of each run that a format is inferred from.
const TRAINING_LINE_COUNT: usize = 300;
/// The maximum number of shapes that are tried in each stream.
const MAX_SHAPE_COUNT: usize = 40;

/// Everything needed to read one walker's positions.
#[derive(Clone, Debug)]
pub struct Format {
    /// An index into `RunOutput::list_debug_streams`.
    stream_index: usize,
    shape: Shape,
    layout: Layout,
    heading_columns: Option<HeadingColumns>,
    /// Whether the program prints its final position again after its loop.
    repeats_last_line: bool,
}

impl Format {
    /// Infers the format that matches the true walks of `walker` in `runs` for the most minutes.
    pub fn infer(runs: &[&RunResult], walker: Walker) -> Option<Self> {
        let mut best = None;
        let mut best_score = 0;
        for stream_index in 0..3 {
            for shape in list_shapes(runs, stream_index) {
                let samples = collect_samples(runs, stream_index, &shape);
                for layout in Layout::list_all(shape.column_count) {
                    if let Some(score) = layout.compute_score(&samples, walker)
                        && score > best_score
                    {
                        let heading_columns =
                            layout.find_heading_columns(&samples, walker, shape.column_count);
                        let format = Self::new(stream_index, shape.clone(), layout);
                        best = Some(Self { heading_columns, ..format });
                        best_score = score;
                    }
                }
            }
        }
        Some(best?.detect_repeated_last_line(runs))
    }

    /// Lists the ways to read `runs` in the manual's format, the likeliest first. There is none
    /// unless the first run has a line of four bare numbers near its start.
    pub fn list_documented(runs: &[&RunResult]) -> Vec<Pair<Self>> {
        let is_four_numbers = |line: &str| {
            line.split_whitespace().map(|word| word.parse::<i64>().is_ok()).eq([true; 4])
        };
        let has_such_line = |text: &&str| text.lines().take(30).any(is_four_numbers);
        let Some(stream_index) = runs[0].output.list_debug_streams().iter().position(has_such_line)
        else {
            return Vec::new();
        };
        let samples = collect_samples(runs, stream_index, &Shape::FOUR_NUMBERS);
        let create_layouts = |origin| {
            Pair { farmer: 0, cows: 2 }.map(|index| {
                let columns = CellColumns::Separate { row: index, col: index + 1 };
                Layout { skip_count: 0, stride: 1, first_minute: 0, columns, origin }
            })
        };
        let is_supported = |&origin: &[i64; 2]| {
            let layouts = create_layouts(origin);
            Walker::BOTH.iter().any(|&it| layouts[it].compute_score(&samples, it).is_some())
        };
        // If the walks support no origin, rows count from 1 unless a 0 shows otherwise.
        let list_numbers = || samples.iter().flat_map(|it| &it.rows).flat_map(|row| &row.numbers);
        let guess = i64::from(list_numbers().contains(&10) || !list_numbers().contains(&0));
        let uniform_origin = [[guess; 2], [1 - guess; 2]].into_iter().find(is_supported);
        let mixed_origins = [[0, 1], [1, 0]].into_iter().filter(is_supported);
        let create_format = |layout| {
            Self::new(stream_index, Shape::FOUR_NUMBERS, layout).detect_repeated_last_line(runs)
        };
        let origins = [uniform_origin.unwrap_or([guess; 2])].into_iter().chain(mixed_origins);
        origins.map(|origin| create_layouts(origin).map(create_format)).collect()
    }

    fn new(stream_index: usize, shape: Shape, layout: Layout) -> Self {
        Self { stream_index, shape, layout, heading_columns: None, repeats_last_line: false }
    }

    /// A walk ends with a step in some runs, so its last two lines are not always equal by chance.
    fn detect_repeated_last_line(self, runs: &[&RunResult]) -> Self {
        let runs_with_meeting = runs.iter().filter(|run| run.outcome.number() > Some(0));
        let logs = runs_with_meeting.map(|run| self.read_log(run)).filter(|log| !log.is_truncated);
        let repeats: Vec<_> = logs
            .map(|log| matches!(&log.positions[..], [.., a, b] if a.coordinates == b.coordinates))
            .collect();
        Self { repeats_last_line: repeats.len() >= 3 && !repeats.contains(&false), ..self }
    }

    /// Whether both have the same origin and column order, and agree on the minute of a shared line.
    /// If not, a wrong start has been mistaken for another format.
    pub fn is_compatible(&self, other: &Self) -> bool {
        let get_minute_offset = |it: Layout| it.first_minute.cast_signed() - it.skip_count as i64;
        let is_column_first =
            |it: Layout| matches!(it.columns, CellColumns::Separate { row, col } if col < row);
        let shares_lines = self.layout.stride == 1
            && (self.stream_index, &self.shape) == (other.stream_index, &other.shape);
        self.layout.origin == other.layout.origin
            && is_column_first(self.layout) == is_column_first(other.layout)
            && (!shares_lines || get_minute_offset(self.layout) == get_minute_offset(other.layout))
    }

    /// Reads the walker's positions in `run`.
    pub fn read_log(&self, run: &RunResult) -> PositionLog {
        let (mut text, mut is_truncated) =
            split_at_truncation(run.output.list_debug_streams()[self.stream_index]);
        if run.outcome.is_killed() || matches!(run.outcome, RunOutcome::Crash(_)) {
            // The last line may be partial, and later ones may have been lost in a buffer.
            text = &text[..text.rfind('\n').unwrap_or(0)];
            is_truncated = true;
        }
        let rows =
            Row::parse_all(text, usize::MAX).into_iter().filter(|it| it.has_shape(&self.shape));
        let read_position = |row: Row<'_>| Position {
            coordinates: self.layout.read_coordinates(&row),
            heading: self.heading_columns.as_ref().and_then(|columns| columns.read_heading(&row)),
            line: row.text.to_owned(),
        };
        let Layout { skip_count, stride, first_minute, .. } = self.layout;
        let mut positions: Vec<_> =
            rows.skip(skip_count).step_by(stride).map(read_position).collect();
        if self.repeats_last_line && !is_truncated {
            positions.pop();
        }
        PositionLog { first_minute, positions, is_truncated }
    }
}

fn collect_samples<'a>(
    runs: &[&'a RunResult],
    stream_index: usize,
    shape: &Shape,
) -> Vec<TrainingSample<'a>> {
    let create_sample = |&run: &&'a RunResult| {
        let text = split_at_truncation(run.output.list_debug_streams()[stream_index]).0;
        let mut rows = Row::parse_all(text, TRAINING_LINE_COUNT);
        rows.retain(|row| row.has_shape(shape));
        TrainingSample { run, rows }
    };
    runs.iter().map(create_sample).collect()
}

/// Lists the shapes of the first lines of the longest text in one stream of `runs`.
fn list_shapes(runs: &[&RunResult], stream_index: usize) -> Vec<Shape> {
    let texts = runs.iter().map(|run| run.output.list_debug_streams()[stream_index]);
    let rows = Row::parse_all(texts.max_by_key(|text| text.len()).unwrap_or_default(), 80);
    rows.iter().flat_map(Row::list_shapes).unique().take(MAX_SHAPE_COUNT).collect()
}
