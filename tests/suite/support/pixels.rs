//! Rasterizes the board's characters into colored points, so that tests can assert on shapes.

use std::collections::BTreeSet;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::Color;

use super::viewer::Viewer;

/// Width and height of one terminal character, in points.
const CHARACTER_WIDTH: i32 = 8;
const CHARACTER_HEIGHT: i32 = 16;

/// An (x, y) offset from the top left corner of the board. Points are square.
pub type Point = (i32, i32);

/// The board of a 10×10 map, rendered on the smallest screen that gives each cell `cell_columns`
/// columns.
pub struct BoardImage {
    buffer: Buffer,
    cell_columns: i32,
}

impl BoardImage {
    pub fn render(viewer: &mut Viewer, cell_columns: u16) -> Self {
        Self {
            buffer: viewer.resize(10 * cell_columns + 40, 5 * cell_columns + 4).get_buffer(),
            cell_columns: cell_columns.into(),
        }
    }

    /// Returns the side length of a map cell, in points.
    pub fn get_cell_side(&self) -> i32 {
        self.cell_columns * CHARACTER_WIDTH
    }

    /// Returns the top left point of the map cell at 0-based `row` and `col`.
    pub fn get_cell_origin(&self, (row, col): (usize, usize)) -> Point {
        (col as i32 * self.get_cell_side(), row as i32 * self.get_cell_side())
    }

    /// Returns the 0-based (row, column) of the map cell that contains the point (`x`, `y`).
    pub fn get_cell_at(&self, (x, y): Point) -> (usize, usize) {
        ((y / self.get_cell_side()) as usize, (x / self.get_cell_side()) as usize)
    }

    /// Returns the terminal character that contains the point (`x`, `y`).
    pub fn get_character(&self, (x, y): Point) -> &Cell {
        &self.buffer[(
            (5 + x.div_euclid(CHARACTER_WIDTH)) as u16,
            (2 + y.div_euclid(CHARACTER_HEIGHT)) as u16,
        )]
    }

    /// Returns the color at `point`. Text and line-drawing glyphs count as background.
    pub fn get_color(&self, point: Point) -> Color {
        let cell = self.get_character(point);
        let symbol = cell.symbol().chars().next().unwrap();
        let is_foreground = is_foreground_at(
            symbol,
            point.0.rem_euclid(CHARACTER_WIDTH),
            point.1.rem_euclid(CHARACTER_HEIGHT) / 2,
        );
        if is_foreground { cell.fg } else { cell.bg }
    }

    /// Returns each character whose symbol is in `symbols`, with its center point.
    pub fn find_symbols(&self, symbols: &str) -> Vec<(Point, &Cell)> {
        let characters =
            self.iter_character_centers().map(|point| (point, self.get_character(point)));
        characters.filter(|(_, cell)| symbols.contains(cell.symbol())).collect()
    }

    /// Returns the points that have `color`, on the board and in one column on each side of it.
    pub fn find_points(&self, color: Color) -> BTreeSet<Point> {
        let has_color = |&center: &Point| {
            let cell = self.get_character(center);
            cell.fg == color || cell.bg == color
        };
        let iter_character_points =
            |(x, y): Point| (-4..4).flat_map(move |dx| (-8..8).map(move |dy| (x + dx, y + dy)));
        let points =
            self.iter_character_centers().filter(has_color).flat_map(iter_character_points);
        points.filter(|&point| self.get_color(point) == color).collect()
    }

    /// Returns the board's text, one string per screen row.
    pub fn get_lines(&self) -> Vec<String> {
        let get_line = |row| {
            (0..10 * self.cell_columns)
                .map(|column| {
                    self.get_character((column * CHARACTER_WIDTH, row * CHARACTER_HEIGHT)).symbol()
                })
                .collect()
        };
        (0..5 * self.cell_columns).map(get_line).collect()
    }

    fn iter_character_centers(&self) -> impl Iterator<Item = Point> {
        let iter_row_centers = |row| {
            (-1..=10 * self.cell_columns)
                .map(move |column| (column * CHARACTER_WIDTH + 4, row * CHARACTER_HEIGHT + 8))
        };
        (0..5 * self.cell_columns).flat_map(iter_row_centers)
    }
}

/// Returns whether the block element `symbol` has the foreground color at (`x`, `y`), measured in
/// eighths of the character from its top left corner.
fn is_foreground_at(symbol: char, x: i32, y: i32) -> bool {
    let is_quadrant_set = |mask: &str| mask.as_bytes()[(y / 4 * 2 + x / 4) as usize] == b'#';
    match symbol {
        '▀' => y < 4,
        '▁'..='█' => y >= 8 - (symbol as i32 - '▀' as i32),
        '▉'..='▏' => x < '▐' as i32 - symbol as i32,
        '▔' => y < 1,
        '▕' => x >= 7,
        '▐' => x >= 4,
        '▖' => is_quadrant_set("..#."),
        '▗' => is_quadrant_set("...#"),
        '▘' => is_quadrant_set("#..."),
        '▝' => is_quadrant_set(".#.."),
        '▙' => is_quadrant_set("#.##"),
        '▛' => is_quadrant_set("###."),
        '▜' => is_quadrant_set("##.#"),
        '▟' => is_quadrant_set(".###"),
        '━' | '■' => (3..5).contains(&y),
        _ => false,
    }
}
