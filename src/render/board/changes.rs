//! The marks for the last edit: the cells that it changed, and the old route where that differs.

use emath::vec2;

use super::painter::Painter;
use crate::chase::{Cell, ChaseIndex, Walker};
use crate::render::drawing::{Label, LineStyle};
use crate::render::theme::ColorRole;
use crate::render::units::count_cells_by_unit;

impl Painter<'_> {
    /// Draws each step of the old chase that the new orbit does not take, except through a new
    /// obstacle.
    pub fn draw_old_route(&mut self) {
        let Some(change) =
            self.board.marks.change.filter(|it| it.difference.first_minute.is_some())
        else {
            return;
        };
        for cell in self.board.projection.get_visible_area().cells() {
            for walker in Walker::BOTH {
                for (heading, visits) in change.old.survey().visits(walker, cell) {
                    let ends = [cell, cell.toward(heading, 1)];
                    let is_open = |index: &ChaseIndex| {
                        let map = index.chase().map();
                        ends.iter()
                            .all(|&end| map.size().contains(end) && !map.obstacles().contains(end))
                    };
                    let is_taken = visits.first < change.old.chase().end() && is_open(change.old);
                    let is_kept =
                        change.new.survey().visits(walker, cell).any(|it| it.0 == heading);
                    if is_taken && !is_kept && is_open(change.new) {
                        let points = ends.map(|end| self.get_orbit_point(walker, end));
                        self.draw_line(points, ColorRole::OldRoute, LineStyle::Dashed);
                    }
                }
            }
        }
    }

    /// Marks each changed cell with `+` for an added obstacle, or `-` for a removed one.
    pub fn draw_changed_cells(&mut self) {
        let letter_count = self.get_unit_letter_count();
        for cell in self.list_changed_units() {
            let symbol = match self.board.is_obstacle(cell) {
                _ if self.board.projection.zoom.is_overview() => "Δ",
                true => "+",
                false => "-",
            };
            let scale = (letter_count / 2.0).clamp(0.6, 1.0);
            let center = self.get_center(cell) - vec2(0.0, 0.1);
            let label = Label::with_background(center, symbol, ColorRole::Highlight);
            self.drawing.add_label(Label { scale, ..label });
        }
    }

    /// Lists the first cell of each unit that has a changed cell. If most units have one, as after a
    /// mirror or a random map, marks would only hide the map.
    fn list_changed_units(&self) -> Vec<Cell> {
        let Some(change) = self.board.marks.change else { return Vec::new() };
        let projection = self.board.projection;
        let counts = count_cells_by_unit(projection, &change.difference.changed_cells);
        let units = projection.list_units().zip(&counts);
        let cells: Vec<_> =
            units.filter(|(_, count)| **count > 0).map(|(it, _)| it.first).collect();
        if 2 * cells.len() > counts.len().max(100) { Vec::new() } else { cells }
    }
}
