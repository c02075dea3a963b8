//! A rectangle of cells that was copied from a map, and can be drawn onto one.

use super::tool::EditError;
use crate::app::command::Transform;
use crate::chase::{Area, Cell, Grid, MAX_SIDE, Map, Pair, Size};

/// Obstacles and walkers, in coordinates relative to the block's top left cell.
#[derive(Clone, Debug)]
pub struct Block {
    bottom_right: Cell,
    obstacles: Vec<Cell>,
    walkers: Pair<Option<Cell>>,
}

impl Block {
    /// Copies `area` of `map`, including any walker in it.
    pub fn from_area(map: &Map, area: Area) -> Self {
        let to_local = |cell: Cell| Cell::new(cell.row - area.first.row, cell.col - area.first.col);
        let mut obstacles = Vec::new();
        map.obstacles().for_each_in(area, |cell| obstacles.push(to_local(cell)));
        let walkers = map.starts().map(|cell| area.contains(cell).then(|| to_local(cell)));
        Self { bottom_right: to_local(area.last), obstacles, walkers }
    }

    /// Parses `text`, if it is a rectangle of only `.` and `*`.
    pub fn parse(text: &str) -> Option<Self> {
        let mut previous_row_end = None::<Cell>;
        let mut obstacles = Vec::new();
        let lines = text.split(['\r', '\n']).filter(|line| !line.trim().is_empty());
        for (line, row) in lines.zip(0..) {
            let mut cell = None;
            for (character, column) in line.chars().filter(|it| !it.is_whitespace()).zip(0..) {
                cell = Some(Cell::new(row, column));
                match character {
                    _ if row.max(column) == MAX_SIDE => return None,
                    '*' => obstacles.extend(cell),
                    '.' => {}
                    _ => return None,
                }
            }
            if previous_row_end.zip(cell).is_some_and(|(previous, last)| previous.col != last.col) {
                return None;
            }
            previous_row_end = cell;
        }
        Some(Self { bottom_right: previous_row_end?, obstacles, walkers: Pair::default() })
    }

    /// Removes the walkers, which a copy cannot have, since a map has only one of each.
    pub fn without_walkers(self) -> Self {
        Self { walkers: Pair::default(), ..self }
    }

    /// Returns the block after `transform`.
    pub fn to_transformed(&self, transform: Transform) -> Self {
        let Cell { row: bottom, col: right } = self.bottom_right;
        let transform_cell = |Cell { row, col }| match transform {
            Transform::Mirror => Cell::new(row, right - col),
            Transform::Flip => Cell::new(bottom - row, col),
            Transform::Rotate => Cell::new(col, bottom - row),
        };
        let is_transposed = transform == Transform::Rotate;
        Self {
            bottom_right: if is_transposed { Cell::new(right, bottom) } else { self.bottom_right },
            obstacles: self.obstacles.iter().copied().map(transform_cell).collect(),
            walkers: self.walkers.map(|cell| cell.map(transform_cell)),
        }
    }

    /// Converts the block to a map, if it has both walkers.
    pub fn to_map(&self) -> Option<Map> {
        let (row_count, column_count) = Area::between(Cell::default(), self.bottom_right).sides();
        let size = Size::new(row_count, column_count).ok()?;
        let starts = Pair { farmer: self.walkers.farmer?, cows: self.walkers.cows? };
        self.draw_onto(Grid::new(size), starts, Cell::default()).ok().map(|(map, _)| map)
    }

    /// Draws the block over `obstacles`, as near to `top_left` as the edges allow. Returns the map
    /// and the covered area. A covered walker stays, and its cell stays free.
    pub fn draw_onto(
        &self,
        mut obstacles: Grid,
        starts: Pair<Cell>,
        top_left: Cell,
    ) -> Result<(Map, Area), EditError> {
        let map_size = obstacles.size();
        if !map_size.contains(self.bottom_right) {
            let (row_count, column_count) =
                Area::between(Cell::default(), self.bottom_right).sides();
            return Err(EditError::BlockTooLarge { row_count, column_count, map_size });
        }
        let first = Cell::new(
            top_left.row.min(map_size.rows() - 1 - self.bottom_right.row),
            top_left.col.min(map_size.cols() - 1 - self.bottom_right.col),
        );
        let to_global = |cell: Cell| Cell::new(first.row + cell.row, first.col + cell.col);
        let area = Area { first, last: to_global(self.bottom_right) };
        obstacles.erase(area);
        for &cell in &self.obstacles {
            obstacles.set(to_global(cell), true);
        }
        let starts = Pair::from_fn(|walker| self.walkers[walker].map_or(starts[walker], to_global));
        Ok((create_map_with_free_starts(starts, obstacles)?, area))
    }
}

/// Creates a map of `obstacles`, after removing any obstacle on `starts`.
pub fn create_map_with_free_starts(
    starts: Pair<Cell>,
    mut obstacles: Grid,
) -> Result<Map, EditError> {
    obstacles.set(starts.farmer, false);
    obstacles.set(starts.cows, false);
    Map::new(obstacles, starts).map_err(|_| EditError::WalkersOverlap)
}
