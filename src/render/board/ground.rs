//! The cells: grass, obstacles, tints, and the headings with which each was visited.

use emath::{Vec2, vec2};
use itertools::izip;

use super::model::Board;
use super::painter::{MIN_BLOCK_SHAPE_SIZE, Painter};
use crate::chase::{Area, Pair, Survey, Walker};
use crate::render::drawing::{ColorGrid, Label, Shape};
use crate::render::projection::Projection;
use crate::render::theme::ColorRole;
use crate::render::units::find_entered_units;
use crate::text::get_arrow;

/// The narrowest cell, in letters, that has space for its visited headings.
const MIN_HEADING_LETTER_COUNT: f32 = 5.5;
/// The narrowest cell, in letters, in which an image has obstacles with rounded corners.
const MIN_ROUNDED_LETTER_COUNT: f32 = 1.2;

impl Painter<'_> {
    pub fn draw_ground(&mut self) {
        let board = self.board;
        let projection = board.projection;
        let mut roles = self.compute_unit_roles();
        if let Some(index) = board.marks.orbits.filter(|_| projection.zoom.is_overview()) {
            highlight_orbit_edges(&mut roles, projection, index.survey());
        }
        let mut tint_cell = |cell, role| {
            if let Some(index) = projection.find_unit_index(cell)
                && !board.is_obstacle(cell)
            {
                roles[index] = role;
            }
        };
        if !self.has_lines {
            for walker in Walker::BOTH {
                for cell in self.list_trail_cells(walker) {
                    tint_cell(cell, ColorRole::for_line(walker));
                }
            }
        }
        for (cell, role) in self.list_what_if_tints() {
            tint_cell(cell, role);
        }
        if let Some(selection) = board.marks.selection {
            let units = projection.list_units().filter_map(|unit| unit.overlap(selection));
            units.for_each(|unit| tint_cell(unit.first, ColorRole::Selection));
        }
        if let Some(cell) = board.marks.cursor.filter(|_| board.marks.what_if.is_empty()) {
            tint_cell(cell, ColorRole::CursorGround);
        }
        self.drawing.add_shape(Shape::Grid(ColorGrid {
            cell_size: Vec2::splat(self.unit_size),
            column_count: projection.cols.count_units().into(),
            roles,
        }));
        self.draw_obstacles();
    }

    /// Draws an arrow for each visited heading: the farmer's at the top left of the cell, and the
    /// cows' at the bottom right.
    pub fn draw_visited_headings(&mut self) {
        let board = self.board;
        let has_space = self.get_unit_letter_count() >= MIN_HEADING_LETTER_COUNT;
        let Some(index) = board.marks.visited.filter(|_| has_space) else { return };
        let cells = board.projection.get_visible_area().cells();
        for cell in cells.filter(|&cell| !board.is_occupied(cell)) {
            for walker in Walker::BOTH {
                let visits = index.survey().visits(walker, cell);
                let past_visits = visits.filter(|(_, visits)| visits.first <= board.moment.minute);
                let text: String = past_visits.map(|(heading, _)| get_arrow(heading)).collect();
                if text.is_empty() {
                    continue;
                }
                // The half pixel keeps the text out of a row of characters that two cells share.
                let inset = vec2(
                    self.drawing.measure_text(&text) / 2.0 + self.unit_size / 12.0,
                    self.letter_width + 0.5,
                );
                let rect = board.projection.get_cell_rect(cell);
                let center = Pair { farmer: rect.min + inset, cows: rect.max - inset }[walker];
                self.drawing.add_label(Label::new(center, text, ColorRole::for_text(walker)));
            }
        }
    }

    /// Computes the colour of each unit from the terrain and the walkers' paths.
    fn compute_unit_roles(&self) -> Vec<ColorRole> {
        let Board { projection, ref marks, ref terrain, moment, .. } = *self.board;
        let is_tinted = Pair::from_fn(|walker| match (marks.visited, marks.orbits) {
            (Some(index), _) => find_entered_units(index, walker, projection, moment.minute),
            (_, Some(index)) if !self.has_lines => {
                find_entered_units(index, walker, projection, u64::MAX)
            }
            (_, Some(index)) if marks.reason.is_some() => {
                let shared_cells = index.survey().shared();
                projection.list_units().map(|unit| shared_cells.contains(unit.first)).collect()
            }
            _ => vec![false; terrain.len()],
        });
        let has_rounded_obstacles = self.has_rounded_obstacles();
        let select_role = |(unit, &terrain, &has_farmer, &has_cows): (Area, _, _, _)| {
            let [even, odd] = match (terrain, has_farmer, has_cows) {
                (ColorRole::Obstacle, ..) if !has_rounded_obstacles => [ColorRole::Obstacle; 2],
                (_, true, true) => [ColorRole::BothGround, ColorRole::BothGroundAlt],
                (_, true, _) => [ColorRole::FarmerGround, ColorRole::FarmerGroundAlt],
                (_, _, true) => [ColorRole::CowsGround, ColorRole::CowsGroundAlt],
                (ColorRole::Scattered, ..) => [ColorRole::Scattered; 2],
                _ => [ColorRole::Grass, ColorRole::GrassAlt],
            };
            // A checkerboard separates adjacent cells.
            if self.has_lines && (unit.first.row + unit.first.col) % 2 == 1 { odd } else { even }
        };
        let units = izip!(projection.list_units(), terrain, &is_tinted.farmer, &is_tinted.cows);
        units.map(select_role).collect()
    }

    fn has_rounded_obstacles(&self) -> bool {
        self.is_image && self.has_lines && self.get_unit_letter_count() >= MIN_ROUNDED_LETTER_COUNT
    }

    /// Shades each obstacle as if it were raised and lit from above.
    fn draw_obstacles(&mut self) {
        let board = self.board;
        let is_rounded = self.has_rounded_obstacles();
        // Block characters cannot shade a cell with an odd side, or one that has a number in it.
        let has_block_shadow = !self.is_image
            && self.unit_size >= MIN_BLOCK_SHAPE_SIZE
            && self.unit_size % 2.0 == 0.0
            && board.marks.what_if.is_empty();
        if !is_rounded && !has_block_shadow {
            return;
        }
        let cells = board.projection.get_visible_area().cells();
        for cell in cells.filter(|&cell| board.is_obstacle(cell)) {
            let rect = board.projection.get_cell_rect(cell);
            if has_block_shadow {
                let shadow = rect.with_min_y(rect.max.y - (self.unit_size / 12.0).max(0.5));
                self.drawing.add_shape(Shape::Rect(shadow, ColorRole::ObstacleShadow));
                continue;
            }
            let depth = (self.unit_size / 14.0).round();
            let mut body = rect.shrink(depth);
            self.drawing.add_rounded_rect(body, 2.5 * depth, ColorRole::ObstacleShadow);
            body.max.y -= depth;
            self.drawing.add_rounded_rect(body, 2.5 * depth, ColorRole::ObstacleLight);
            body.min.y += depth;
            self.drawing.add_rounded_rect(body, 2.5 * depth, ColorRole::Obstacle);
        }
    }
}

/// In an overview, brightens the units of an orbit that are next to open ground. The rest stay a
/// tint, since an orbit that fills an area would hide everything else in it.
fn highlight_orbit_edges(roles: &mut [ColorRole], projection: Projection, survey: &Survey) {
    let is_open: Vec<_> =
        roles.iter().map(|role| matches!(role, ColorRole::Grass | ColorRole::Scattered)).collect();
    let column_count = projection.cols.count_units() as isize;
    for (index, role, unit) in izip!(0.., roles, projection.list_units()) {
        let is_at_side = !(2..column_count - 2).contains(&(index % column_count));
        let is_open_at = |offset: isize| is_open.get((index + offset) as usize) != Some(&false);
        let is_open_toward = |step| is_open_at(step) && is_open_at(2 * step);
        let is_on_loop = |walker| survey.footprint(walker).looped.count_in(unit) > 0;
        if is_at_side || [-1, 1, -column_count, column_count].into_iter().any(is_open_toward) {
            *role = match *role {
                ColorRole::FarmerGround if is_on_loop(Walker::Farmer) => ColorRole::FarmerLoop,
                ColorRole::CowsGround if is_on_loop(Walker::Cows) => ColorRole::CowsLoop,
                ColorRole::FarmerGround => ColorRole::FarmerLine,
                ColorRole::CowsGround => ColorRole::CowsLine,
                ColorRole::BothGround => ColorRole::BothLine,
                other => other,
            };
        }
    }
}
