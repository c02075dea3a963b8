//! Lines through cells: both whole orbits, and the trails.

use emath::{Pos2, Rect, Vec2};
use itertools::{Itertools, iproduct};

use super::painter::Painter;
use crate::chase::{Area, Cell, Heading, Pair, Survey, Walker};
use crate::render::drawing::{Label, Line, LineStyle, Shape};
use crate::render::theme::ColorRole;

/// The length of a trail, in minutes for each cell on a unit's side.
const TRAIL_LENGTH: u64 = 9;
/// The distance between arrowheads on an orbit, in letters.
const ARROWHEAD_SPACING: f32 = 8.0;
/// The direction in which each walker's line is offset, so that neither line covers the other.
const LINE_OFFSETS: Pair<Vec2> = Pair { farmer: Vec2::splat(-1.0), cows: Vec2::splat(1.0) };

impl Painter<'_> {
    pub fn draw_orbits(&mut self) {
        let Some(index) = self.board.marks.orbits else { return };
        for (walker, is_loop) in iproduct!(Walker::BOTH, [false, true]) {
            self.draw_legs(index.survey(), walker, is_loop);
        }
        if self.get_unit_letter_count() > 1.0 {
            for walker in Walker::BOTH {
                self.draw_arrowheads(index.survey(), walker);
            }
        }
    }

    pub fn draw_trails(&mut self) {
        for walker in Walker::BOTH {
            let cells = self.list_trail_cells(walker);
            let mut points = cells.iter().map(|&cell| self.get_center(cell)).collect_vec();
            // The tail of a full trail moves as smoothly as its head.
            if self.is_image && points.len() as u64 > TRAIL_LENGTH {
                points[0] = points[0].lerp(points[1], self.board.moment.progress);
            }
            points.push(self.get_path_point(self.board.walkers[walker]));
            let offset = LINE_OFFSETS[walker] * (self.unit_size / 20.0);
            for ends in points.array_windows() {
                self.draw_line(
                    ends.map(|end| end + offset),
                    ColorRole::for_line(walker),
                    LineStyle::Bold,
                );
            }
        }
    }

    /// Lists the cell of `walker` at each recent minute, oldest first. There is no trail at the
    /// meeting, whose emblem would fragment it.
    pub fn list_trail_cells(&self, walker: Walker) -> Vec<Cell> {
        let index = self.board.marks.visited.filter(|_| self.board.marks.meeting.is_none());
        index.map_or_default(|index| {
            let minute = self.board.moment.minute;
            let unit_cells = u64::from(self.board.projection.zoom.unit_cells);
            let length = minute.min(TRAIL_LENGTH * unit_cells);
            let states = index.chase().orbits()[walker].states_from(minute - length);
            states.take(length as usize + 1).map(|state| state.cell).collect()
        })
    }

    /// Draws each visible leg of the loop or of the lead-in, up to the obstacle or edge that ends it.
    /// The lead-in's last leg may continue into the loop, which is drawn over it.
    fn draw_legs(&mut self, survey: &Survey, walker: Walker, is_loop: bool) {
        let list_headings = |cell| {
            let visits = survey.visits(walker, cell);
            visits.filter(|(_, it)| it.every.is_some() == is_loop).map(|(heading, _)| heading)
        };
        let Area { first, last } = self.board.projection.get_visible_area();
        let first = Cell::new(first.row.saturating_sub(1), first.col.saturating_sub(1));
        let padded_area = Area { first, last: Cell::new(last.row + 1, last.col + 1) };
        let style = if is_loop { LineStyle::Solid } else { LineStyle::Dashed };
        for cell in padded_area.cells() {
            for heading in list_headings(cell) {
                let previous = cell.toward(heading.turned(2), 1);
                if !(padded_area.contains(previous) && list_headings(previous).contains(&heading)) {
                    let step_count = survey.chase().map().obstacles().clearance(cell, heading);
                    let ends = [cell, cell.toward(heading, step_count)];
                    self.draw_line(
                        ends.map(|end| self.get_orbit_point(walker, end)),
                        ColorRole::for_line(walker),
                        style,
                    );
                }
            }
        }
    }

    /// Draws arrowheads at even intervals, in cells where the walker does not turn. On a line that
    /// is walked in both directions, they alternate.
    fn draw_arrowheads(&mut self, survey: &Survey, walker: Walker) {
        let letter_count = self.get_unit_letter_count();
        let interval = (ARROWHEAD_SPACING / letter_count).round().max(2.0) as u16;
        let scale = (letter_count / 3.0).clamp(0.8, 1.5);
        let cells = self.board.projection.get_visible_area().cells();
        for cell in cells.filter(|cell| (cell.row + cell.col) % interval == 0) {
            let headings = survey.visits(walker, cell).map(|(heading, _)| heading).collect_vec();
            let has_turn = headings.iter().any(|heading| headings.contains(&heading.turned(1)));
            let parity = (cell.row + cell.col) / interval % 2;
            if !has_turn && let Some(&heading) = headings.iter().cycle().nth(parity.into()) {
                let center = self.get_orbit_point(walker, cell);
                let label = Label::new(center, get_arrowhead(heading), ColorRole::for_line(walker));
                self.drawing.add_label(Label { scale, ..label });
            }
        }
    }

    /// Returns the point of `cell` that the orbit of `walker` passes through.
    pub fn get_orbit_point(&self, walker: Walker, cell: Cell) -> Pos2 {
        self.get_center(cell) + LINE_OFFSETS[walker] * (0.19 * self.unit_size)
    }

    /// Draws the visible part of a line.
    pub fn draw_line(&mut self, [from, to]: [Pos2; 2], role: ColorRole, style: LineStyle) {
        let clip = self.board.projection.get_bounds().shrink(0.25);
        let ends = Rect::from_two_pos(from, to).intersect(clip);
        if !ends.is_negative() && ends.min != ends.max {
            let relative_width = if style == LineStyle::Bold { 0.45 } else { 0.24 };
            let width = relative_width * self.letter_width.min(0.7 * self.unit_size);
            self.drawing.add_shape(Shape::Line(Line { ends, role, style, width }));
        }
    }
}

const fn get_arrowhead(heading: Heading) -> char {
    match heading {
        Heading::North => '▲',
        Heading::East => '▶',
        Heading::South => '▼',
        Heading::West => '◀',
    }
}
