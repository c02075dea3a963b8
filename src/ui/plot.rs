//! The plot of visited pairs of states, in a box with its legend and caption.

use emath::vec2;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Padding, StatefulWidget};

use super::canvas::{self, Canvas, CanvasState};
use super::lines::{format_title, truncate_lines, wrap_text};
use super::palette::Palette;
use super::text_cache::TextCache;
use crate::app::Revealed;
use crate::chase::Pair;
use crate::render::{Extent, Plot, Surface};

/// The columns for the tick labels of the cows' axis. A longer label overlaps the dots.
const TICK_LABEL_WIDTH: u16 = 4;
/// The most dots on each axis of an image, which bounds the time of a frame.
const MAX_IMAGE_DOT_COUNT: u16 = 256;

/// The plot widget.
pub struct PlotView<'a> {
    pub revealed: &'a Revealed<'a>,
    pub palette: Palette,
}

/// The plot's retained cells and its mouse target.
#[derive(Debug, Default)]
pub struct PlotState {
    pub canvas: CanvasState,
    pub text_cache: TextCache,
    /// The rendered plot, the area of its dots, and the palette that it was rendered with.
    mouse_target: Option<(Plot, Rect, Palette)>,
}

impl PlotState {
    /// Forgets the rendered plot.
    pub fn clear_mouse_target(&mut self) {
        self.mouse_target = None;
    }

    /// Finds the pair nearest to `position`, and whether `position` is on the dots. Where a
    /// character covers two pairs, a visited one has priority.
    pub fn find_nearest_pair(&self, position: Position) -> Option<(Pair<u64>, bool)> {
        let &(ref plot, dot_area, palette) = self.mouse_target.as_ref()?;
        let corner = canvas::get_pixel_offset(dot_area.as_position(), position, palette).to_pos2();
        let [(upper, is_exact), (lower, _)] = [0.25, 0.75].map(|y| {
            let point = corner + vec2(0.5, y) * canvas::get_cell_size(palette);
            plot.find_nearest_pair(point, canvas::get_surface(dot_area, palette))
        });
        Some((
            if plot.is_visited(lower) && !plot.is_visited(upper) { lower } else { upper },
            is_exact,
        ))
    }
}

impl StatefulWidget for PlotView<'_> {
    type State = PlotState;

    fn render(self, area: Rect, buffer: &mut Buffer, state: &mut PlotState) {
        let palette = self.palette;
        let caption_height = (if area.width < 68 { 3 } else { 2 }).min(area.height / 4);
        let rows = Layout::vertical([Fill(1), Length(caption_height)]);
        let [canvas_area, caption_area] = area.inner(Margin::new(1, 1)).layout(&rows);
        // The tick labels are above and to the left of the dots.
        let dot_area = Rect::new(
            canvas_area.x + TICK_LABEL_WIDTH,
            canvas_area.y + 1,
            canvas_area.width - TICK_LABEL_WIDTH - 1,
            canvas_area.height.saturating_sub(1).max(1),
        );
        let Some(plot) = self.revealed.create_plot(self.get_dot_capacity(dot_area)) else {
            let block =
                palette.create_box().title(format_title("Visited states", area.width, palette));
            let reason =
                if self.revealed.is_solving() { "Solving…" } else { "Hidden with the outcome" };
            state.text_cache.render_block(&block, area, buffer);
            let lines = [Line::styled(reason, palette.muted())];
            return state.text_cache.render_lines(&lines, block.inner(area), buffer);
        };
        // The canvas uses the columns that other boxes have as padding.
        let block = palette
            .create_box()
            .padding(Padding::ZERO)
            .title(format_title(plot.get_title(), area.width, palette))
            .title_bottom(self.format_legend(&plot, area.width - 2));
        state.text_cache.render_block(&block, area, buffer);

        let drawing = plot.draw(canvas::get_surface(dot_area, palette));
        let origin =
            canvas::get_pixel_offset(canvas_area.as_position(), dot_area.as_position(), palette);
        Canvas { drawing, origin, palette }.render(canvas_area, buffer, &mut state.canvas);

        let caption_area = caption_area.inner(Margin::new(1, 0));
        let caption = plot
            .caption
            .iter()
            .flat_map(|(text, role)| wrap_text(text, palette.text(*role), caption_area.width));
        let caption = truncate_lines(caption.collect(), caption_area.as_size());
        state.text_cache.render_lines(&caption, caption_area, buffer);
        state.mouse_target = Some((plot, dot_area, palette));
    }
}

impl PlotView<'_> {
    /// Returns how many dots fit in `area`. A dot that needs a symbol takes a whole character.
    fn get_dot_capacity(&self, area: Rect) -> Extent {
        let Surface { extent, mode } = canvas::get_surface(area, self.palette);
        if mode.is_image() {
            let [width, height] =
                [extent.width, extent.height].map(|it| it.min(MAX_IMAGE_DOT_COUNT));
            Extent { width, height }
        } else if self.palette.capabilities.needs_symbols() {
            Extent { width: area.width, height: area.height }
        } else {
            extent
        }
    }

    /// Formats the legend entries that fit in `width`.
    fn format_legend(&self, plot: &Plot, width: u16) -> Line<'static> {
        let mut line = Line::from(" ");
        for (samples, label) in plot.list_legend_entries() {
            let mut entry = canvas::format_swatches(samples, self.palette);
            entry.push_span(Span::styled(format!("{label} "), self.palette.muted()));
            if line.width() + entry.width() <= width.into() {
                line.extend(entry);
            }
        }
        line
    }
}
