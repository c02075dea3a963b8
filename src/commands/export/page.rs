//! The layout of an exported picture: the minute, the board, its notes, and optionally the plot.
//!
//! Positions on the page are in letter widths.

use emath::{Pos2, Rect, TSTransform, pos2};

use super::text_cursor::{NOTE_SCALE, PAGE_MODE, TextCursor};
use crate::chase::{Cell, ChaseIndex, Simulation};
use crate::render::{
    Board, ColorRole, Drawing, Extent, Image, Moment, PixelRect, Plot, Projection, Rasterizer,
    RenderMode, Shape, Surface, Theme, Zoom, legend, shows_orbits,
};
use crate::text::{
    NeverReason, explain_never, format_outcome, format_thousands, format_visited_counts,
};

/// The longer side of the board in a GIF, in pixels.
pub const GIF_BOARD_SIZE: u16 = 640;
/// The longer side of the board in a PNG, in pixels.
pub const PNG_BOARD_SIZE: u16 = 960;
/// The most units on a side of the board. Every frame visits each unit.
const MAX_UNIT_COUNT: u16 = 512;
/// The most states on each axis of the plot.
const PLOT_CAPACITY: Extent = Extent { width: 160, height: 160 };

/// The areas for the board's cells and for the plot's dots.
const BOARD_AREA: Rect = Rect::from_min_max(pos2(6.0, 8.0), pos2(66.0, 68.0));
const PLOT_AREA: Rect = Rect::from_min_max(pos2(76.0, 10.0), pos2(128.0, 59.0));
/// The space below the board, which is the same for any notes.
const NOTES_HEIGHT: f32 = 13.5;
const MARGIN: f32 = 3.0;
const TITLE_Y: f32 = 2.2;
const TITLE_SCALE: f32 = 1.85;
/// The characters in a line of the notes below the board.
const NOTE_LINE_LENGTH: usize = 68;

/// The options that affect a picture.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct PageOptions {
    /// The colours
    #[arg(long, value_enum, default_value_t)]
    pub theme: Theme,
    /// Draw each walker's complete route
    #[arg(long)]
    orbits: bool,
    /// Beside the board, plot the pairs of states that have been visited
    #[arg(long)]
    plot: bool,
    /// Leave out the answer, the orbits and the reason for "never"; a PNG then shows minute 0 by default
    #[arg(long, conflicts_with = "orbits")]
    pub hide_outcome: bool,
}

/// The parts of a picture that are the same in every frame.
pub struct Page<'a> {
    index: &'a ChaseIndex,
    options: PageOptions,
    background: Image,
    /// The width of a letter, in pixels.
    letter_width: f32,
    initial_board: Board<'a>,
    /// From the board's drawing to the page.
    board_transform: TSTransform,
    /// The legend and the reason for "never", which are shown with the orbits.
    notes: Drawing,
}

impl<'a> Page<'a> {
    /// A page whose board has `board_size` pixels on its longer side.
    pub fn new(index: &'a ChaseIndex, board_size: u16, options: PageOptions) -> Self {
        let map = index.chase().map();
        let is_large = map.size().rows().max(map.size().cols()) > MAX_UNIT_COUNT;
        let side = if is_large { MAX_UNIT_COUNT } else { board_size };
        let extent = Extent { width: side, height: side };
        let zoom = Zoom::fit(map.size(), extent, 1);
        let surface = Surface { extent, mode: PAGE_MODE };
        let mut projection = Projection::new(map.size(), surface, zoom, Cell::default());
        let scale = BOARD_AREA.width() / projection.get_bounds().size().max_elem();
        projection.mode = RenderMode::Image { letter_width: 1.0 / scale };
        let board_transform = TSTransform::new(BOARD_AREA.min.to_vec2(), scale);
        let map_bounds = board_transform * projection.get_bounds();

        let [right, bottom] = if options.plot {
            [PLOT_AREA.right(), BOARD_AREA.bottom()]
        } else {
            [BOARD_AREA.right(), map_bounds.bottom()]
        };
        let mut notes = TextCursor::new(pos2(BOARD_AREA.left(), bottom + 2.0));
        write_orbit_notes(&mut notes, explain_never(index.survey()));
        let letter_width = f32::from(board_size) / BOARD_AREA.width();
        let page_corner = (pos2(right + MARGIN, bottom + NOTES_HEIGHT) * letter_width).floor();
        let page_bounds = PixelRect::from_rect(Rect::from_min_max(Pos2::ZERO, page_corner));
        let mut background = Image::new(page_bounds, options.theme);
        // A map that is thinner than a letter would be invisible without a border.
        if map_bounds.size().min_elem() < 1.0 {
            let shapes = vec![Shape::Frame(map_bounds, ColorRole::Border)];
            let transform = TSTransform::from_scaling(letter_width);
            Rasterizer::draw(&Drawing { mode: PAGE_MODE, shapes }, transform, &mut background);
        }
        Self {
            index,
            options,
            background,
            letter_width,
            initial_board: Board::new(projection, map),
            board_transform,
            notes: notes.drawing,
        }
    }

    /// Draws the picture at `moment`. Its size is the same at every moment.
    pub fn draw_frame(&self, moment: Moment) -> Image {
        let simulation = Simulation::of(self.index.chase().clone()).at(moment.minute);
        let mut image = self.background.clone();
        let mut rasterize = |drawing: &Drawing, to_page: TSTransform| {
            let transform = TSTransform::from_scaling(self.letter_width) * to_page;
            Rasterizer::draw(drawing, transform, &mut image);
        };
        let mut board = self.initial_board.clone();
        board.show_walk(self.index, &simulation, moment);
        let hides_outcome = self.options.hide_outcome;
        if !hides_outcome && shows_orbits(self.options.orbits, &simulation) {
            board.show_orbits(self.index);
            rasterize(&self.notes, TSTransform::IDENTITY);
        }
        rasterize(&board.draw(), self.board_transform);
        rasterize(&draw_title(&simulation, hides_outcome), TSTransform::IDENTITY);
        if self.options.plot {
            let hidden_after = hides_outcome.then_some(moment.minute);
            let plot = Plot::new(self.index.chase(), moment.minute, hidden_after, PLOT_CAPACITY);
            let size = PLOT_AREA.size() * self.letter_width;
            let dots = plot.draw(Surface {
                extent: Extent { width: size.x as u16, height: size.y as u16 },
                mode: RenderMode::Image { letter_width: self.letter_width },
            });
            rasterize(&dots, TSTransform::new(PLOT_AREA.min.to_vec2(), 1.0 / self.letter_width));
            rasterize(&draw_plot_captions(&plot), TSTransform::IDENTITY);
        }
        image
    }
}

/// Draws the minute, the counts of visited states and, once the chase is over, its outcome.
fn draw_title(simulation: &Simulation, hides_outcome: bool) -> Drawing {
    let chase = simulation.chase();
    let minute = format!("Minute {}", format_thousands(simulation.minute()));
    let outcome = format_outcome(chase.meeting());
    // One size fits every frame. With a hidden outcome, the size must not depend on the end.
    let max_length = if hides_outcome {
        minute.len()
    } else {
        format!("Minute {}  {outcome}", format_thousands(chase.end())).len()
    };
    let scale = (BOARD_AREA.width() / max_length as f32).min(TITLE_SCALE);
    let mut cursor = TextCursor::new(pos2(BOARD_AREA.left(), TITLE_Y));
    cursor.write_text(&minute, ColorRole::Text, scale);
    if simulation.is_over() && !hides_outcome {
        cursor.position.x = BOARD_AREA.right() - outcome.len() as f32 * scale;
        let role = if simulation.has_met() { ColorRole::Good } else { ColorRole::Alert };
        cursor.write_text(&outcome, role, scale);
    }
    cursor.start_line(2.7);
    let roles = [ColorRole::Text, ColorRole::FarmerText, ColorRole::CowsText];
    for (count, role) in format_visited_counts(simulation).into_iter().zip(roles) {
        cursor.write_text(&format!("{count}  "), role, NOTE_SCALE);
    }
    cursor.drawing
}

/// Draws the title and the axes' names above the dots, and the legend and the caption below.
fn draw_plot_captions(plot: &Plot) -> Drawing {
    let mut cursor = TextCursor::new(pos2(PLOT_AREA.left(), TITLE_Y));
    cursor.write_text(plot.get_title(), ColorRole::Text, TITLE_SCALE);
    cursor.start_line(2.7);
    cursor.write_text("farmer's states →   ", ColorRole::FarmerText, 1.0);
    cursor.write_text("cows' states ↓", ColorRole::CowsText, 1.0);
    cursor.start_line(PLOT_AREA.bottom() + 2.0 - cursor.position.y);
    cursor.write_legend(&plot.list_legend_entries());
    for (sentence, role) in &plot.caption {
        let scale = (PLOT_AREA.width() / sentence.len() as f32).min(NOTE_SCALE);
        cursor.write_text(sentence, *role, scale);
        cursor.start_line(2.0);
    }
    cursor.drawing
}

/// Writes the orbits' legend, and the reason for a "never".
fn write_orbit_notes(cursor: &mut TextCursor, never_reason: Option<NeverReason>) {
    let has_shared_cells = never_reason.as_ref().is_some_and(|reason| reason.cell.is_some());
    let entries: &[_] =
        if has_shared_cells { &[legend::LINES, legend::SHARED] } else { &[legend::LINES] };
    cursor.write_legend(entries);
    let text = never_reason.map_or_default(|reason| reason.sentences.join(" "));
    for line in textwrap::fill(&text, NOTE_LINE_LENGTH).lines() {
        cursor.write_text(line, ColorRole::Text, NOTE_SCALE);
        cursor.start_line(2.0);
    }
}
