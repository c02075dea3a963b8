//! The chart of the distance between the walkers over time.
//!
//! A column that covers several minutes shows the least distance among them, so no close approach
//! is lost.

use std::ops::RangeInclusive;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::symbols::bar;
use ratatui::text::Line;
use ratatui::widgets::{Sparkline, SparklineBar, StatefulWidget, Widget};

use crate::chase::Simulation;
use crate::render::ColorRole;
use crate::text::format_thousands;
use crate::ui::capabilities::Charset;
use crate::ui::palette::{Palette, STRONG};

/// The rows of the bars and the axis.
pub const CHART_HEIGHT: u16 = 4;
/// The most minutes in one page of the chart. Every frame walks them all.
const MAX_MINUTE_COUNT: u64 = 1000;

/// The chart widget, for the page of minutes that contains the current one.
pub struct DistanceChart<'a> {
    pub simulation: &'a Simulation,
    /// The last minute of the timeline.
    pub last_minute: u64,
    pub palette: Palette,
}

/// The rendered columns, which are mouse targets.
#[derive(Debug, Default)]
pub struct DistanceChartState {
    area: Rect,
    /// The minute of each column's least distance.
    minutes: Vec<u64>,
}

impl DistanceChartState {
    /// Finds the minute of the column at `position`.
    pub fn find_minute(&self, position: Position) -> Option<u64> {
        self.area.contains(position).then(|| self.minutes[usize::from(position.x - self.area.x)])
    }
}

impl DistanceChart<'_> {
    /// Formats the card's title, which has the current distance.
    pub fn format_title(&self) -> String {
        let states = self.simulation.states();
        let distance = states.farmer.cell.distance(states.cows.cell);
        format!("Distance apart: {}", format_thousands(distance))
    }

    fn get_page(&self) -> RangeInclusive<u64> {
        let first_minute = self.simulation.minute() / MAX_MINUTE_COUNT * MAX_MINUTE_COUNT;
        first_minute..=self.last_minute.min(first_minute + MAX_MINUTE_COUNT - 1)
    }
}

impl StatefulWidget for DistanceChart<'_> {
    type State = DistanceChartState;

    fn render(self, area: Rect, buffer: &mut Buffer, state: &mut DistanceChartState) {
        let palette = self.palette;
        let page = self.get_page();
        let pairs = page.clone().zip(self.simulation.chase().states_from(*page.start()));
        let samples: Vec<_> =
            pairs.map(|(minute, it)| (it.farmer.cell.distance(it.cows.cell), minute)).collect();
        let column_count = usize::from(area.width);
        let get_samples = |column: usize| {
            let start = column * samples.len() / column_count;
            &samples[start..((column + 1) * samples.len() / column_count).max(start + 1)]
        };
        let is_current =
            |column| get_samples(column).iter().any(|it| it.1 == self.simulation.minute());
        let minima: Vec<_> =
            (0..column_count).filter_map(|it| get_samples(it).iter().min()).collect();

        let bars = minima.iter().enumerate().map(|(column, &&(distance, _))| {
            let role = if is_current(column) { ColorRole::Highlight } else { ColorRole::Obstacle };
            SparklineBar::from(u64::from(distance)).style(palette.text(role))
        });
        let has_eighths = palette.capabilities.charset == Charset::Full;
        let [bar_area, axis_area] = area.layout(&Layout::vertical([Fill(1), Length(1)]));
        let bar_set = if has_eighths { bar::NINE_LEVELS } else { bar::THREE_LEVELS };
        Sparkline::default().bar_set(bar_set).data(bars).render(bar_area, buffer);

        let current_column = (0..column_count).position(is_current).unwrap_or(0) as u16;
        let marker_area = Rect { x: area.x + current_column, width: 1, ..axis_area };
        let [first_label, last_label] = [page.start(), page.end()].map(|it| format_thousands(*it));
        let last_x = area.right().saturating_sub(last_label.len() as u16).max(area.x);
        for (label, x) in [(first_label, area.x), (last_label, last_x)] {
            let label_area = Rect { x, width: label.len() as u16, ..axis_area };
            if !label_area.intersects(marker_area) {
                Line::styled(label, palette.muted()).render(label_area.intersection(area), buffer);
            }
        }
        Line::styled("▲", STRONG).render(marker_area, buffer);
        *state = DistanceChartState { area, minutes: minima.iter().map(|it| it.1).collect() };
    }
}
