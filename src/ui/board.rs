//! The board: the map with its walkers, and rulers above and to the left.

use emath::{Vec2, vec2};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::widgets::StatefulWidget;

use super::canvas::{self, Canvas, CanvasState};
use super::layout::RULER_SIZE;
use super::palette::Palette;
use crate::render::{Board, Projection, RenderMode, Surface};

/// Shows a board whose projection was made for [`get_viewport_surface`] of the same area.
pub struct BoardView<'a> {
    pub board: &'a Board<'a>,
    pub palette: Palette,
}

/// The board's retained cells and its mouse target.
#[derive(Debug, Default)]
pub struct BoardState {
    pub canvas: CanvasState,
    /// The area of the map's cells, without the rulers.
    pub viewport_area: Rect,
    palette: Palette,
}

impl BoardState {
    /// Converts `position` to pixels from the top left of the viewport: to the character's center
    /// in an image, and otherwise to its upper pixel.
    pub fn to_viewport_pixel(&self, position: Position) -> (i32, i32) {
        let origin = self.viewport_area.as_position();
        let pixel = canvas::get_pixel_offset(origin, position, self.palette)
            + self.palette.image_cell_size.map_or(Vec2::ZERO, Vec2::from) / 2.0;
        (pixel.x as i32, pixel.y as i32)
    }
}

impl StatefulWidget for BoardView<'_> {
    type State = BoardState;

    fn render(self, area: Rect, buffer: &mut Buffer, state: &mut BoardState) {
        let Self { board, palette } = self;
        state.viewport_area = get_viewport_area(area);
        state.palette = palette;
        let Projection { rows, cols, .. } = board.projection;
        let ruler_size = canvas::get_pixel_offset(
            area.as_position(),
            state.viewport_area.as_position(),
            palette,
        );
        let origin = ruler_size + vec2(cols.margin.into(), rows.margin.into());
        // Frames and labels can overflow the viewport by one column on the right.
        let canvas_area = Rect { width: area.width + 1, ..area };
        Canvas { drawing: board.draw(), origin, palette }.render(
            canvas_area,
            buffer,
            &mut state.canvas,
        );
    }
}

/// Returns the pixels available for the map's cells in a board that has `area`.
pub fn get_viewport_surface(area: Rect, palette: Palette) -> Surface {
    let mut surface = canvas::get_surface(get_viewport_area(area), palette);
    // An arrow or a frame in the last row extends below it.
    if let RenderMode::Image { letter_width } = surface.mode {
        surface.extent.height = surface.extent.height.saturating_sub(letter_width as u16);
    }
    surface
}

fn get_viewport_area(area: Rect) -> Rect {
    Rect::new(
        area.x + RULER_SIZE.width,
        area.y + RULER_SIZE.height,
        area.width - RULER_SIZE.width,
        area.height - RULER_SIZE.height,
    )
}

#[cfg(test)]
mod tests {
    use ratatui::layout::Size;

    use super::*;
    use crate::chase::{Heading, Map, Walker};
    use crate::render::{ColorRole, Extent, Pose, Sprite};

    /// Renders a 3×3 map with the farmer in the middle, and his ghost at `position`.
    fn render_ghost(cell_width: u16, position: (i64, i64), heading: Option<Heading>) -> Buffer {
        let map: Map = "...\n.F.\n..C".parse().unwrap();
        let extent = Extent { width: 3 * cell_width, height: 3 * cell_width };
        let mut board = Board::new(
            Projection::fit_map(map.size(), Surface { extent, ..Surface::default() }),
            &map,
        );
        let pose = Pose::new(map.size(), position, heading, None);
        board.marks.ghosts.push(Sprite::new(Walker::Farmer, pose, pose, 0.0));
        let area = Rect::from(Size::new(
            RULER_SIZE.width + extent.width,
            RULER_SIZE.height + extent.height / 2,
        ));
        let mut buffer = Buffer::empty(Rect { width: area.width + 1, ..area });
        let view = BoardView { board: &board, palette: Palette::default() };
        view.render(area, &mut buffer, &mut BoardState::default());
        buffer
    }

    /// Finds the cells that have the colour of `role`, each with its column and row in the viewport.
    fn find_cells(buffer: &Buffer, role: ColorRole) -> Vec<(i32, i32, &str)> {
        let color = Palette::default().get_color(role);
        let has_color =
            |&position: &Position| [buffer[position].fg, buffer[position].bg].contains(&color);
        let describe_cell = |position: Position| {
            let column = i32::from(position.x) - i32::from(RULER_SIZE.width);
            (
                column,
                i32::from(position.y) - i32::from(RULER_SIZE.height),
                buffer[position].symbol(),
            )
        };
        buffer.area.positions().filter(has_color).map(describe_cell).collect()
    }

    fn join_symbols(cells: &[(i32, i32, &str)]) -> String {
        cells.iter().map(|cell| cell.2).collect()
    }

    #[test]
    fn ghost_has_walker_outline_and_is_hollow_in_large_cells() {
        for cell_width in [4, 6, 8, 10] {
            let buffer = render_ghost(cell_width, (1, 0), Some(Heading::North));
            let ghost = find_cells(&buffer, ColorRole::Ghost);
            let is_edge = |&(.., symbol): &(i32, i32, &str)| "▟▙".contains(symbol);
            for (x, y, symbol) in find_cells(&buffer, ColorRole::Farmer).into_iter().filter(is_edge)
            {
                assert!(
                    ghost.contains(&(x - i32::from(cell_width), y, symbol)),
                    "{cell_width}: {ghost:?}"
                );
            }
            assert!(join_symbols(&ghost).contains("f↑"));
            let letter = buffer.content.iter().find(|cell| cell.symbol() == "f").unwrap();
            let expected_role = if cell_width < 8 { ColorRole::Ghost } else { ColorRole::Page };
            assert_eq!(letter.bg, Palette::default().get_color(expected_role));
        }
    }

    #[test]
    fn ghost_shows_only_if_it_differs_and_never_covers_its_walker() {
        let identical = render_ghost(4, (1, 1), Some(Heading::North));
        assert_eq!(find_cells(&identical, ColorRole::Ghost), []);
        assert_eq!(render_ghost(4, (1, 1), None), identical);
        let turned = render_ghost(4, (1, 1), Some(Heading::East));
        assert_eq!(join_symbols(&find_cells(&turned, ColorRole::Ghost)), "f→");
        assert_eq!(
            find_cells(&turned, ColorRole::Farmer),
            find_cells(&identical, ColorRole::Farmer)
        );
        let disc = join_symbols(&find_cells(&render_ghost(4, (0, 0), None), ColorRole::Ghost));
        assert_eq!(disc.replace(|symbol| ('▀'..='▟').contains(&symbol), "").trim(), "f");
    }

    #[test]
    fn ghost_outside_the_map_is_marked_at_the_nearest_edge() {
        // The canvas has no row below the map, and one column to its right.
        for (position, columns, rows) in [
            ((-1, 1), 4..8, -1..1),
            ((3, 0), 0..4, 5..6),
            ((1, -7), -2..1, 2..4),
            ((0, i64::MAX), 11..13, 0..2),
            ((i64::MIN, i64::MIN), 0..4, -1..1),
        ] {
            let buffer = render_ghost(4, position, Some(Heading::West));
            let ghost = find_cells(&buffer, ColorRole::Ghost);
            assert!(
                join_symbols(&ghost).contains("f←") && ghost.len() > 2,
                "{position:?}: {ghost:?}"
            );
            let is_in_range =
                |(x, y, _): &(i32, i32, &str)| columns.contains(x) && rows.contains(y);
            assert!(ghost.iter().all(is_in_range), "{position:?}: {ghost:?}");
        }
    }
}
