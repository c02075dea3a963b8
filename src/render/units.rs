//! Summarises the cells of each unit of a projection, in time that depends on the unit count.

use std::convert::identity;
use std::iter::zip;
use std::ops::Add;

use itertools::Itertools;

use super::projection::Projection;
use crate::chase::{Area, Cell, ChaseIndex, Footprint, Grid, Walker};

const TILE_SIZE: u16 = Grid::TILE;

/// For each unit of `projection`, whether `walker` has been anywhere in it by `minute`.
pub(super) fn find_entered_units(
    index: &ChaseIndex,
    walker: Walker,
    projection: Projection,
    minute: u64,
) -> Vec<bool> {
    let last_new_state = index.chase().orbits()[walker].states() - 1;
    let is_in_time = |arrival: u32| u64::from(arrival) <= minute.min(last_new_state);
    let arrivals = index.tile_arrivals(walker);
    let Footprint { lead_in, looped } = index.survey().footprint(walker);
    if projection.zoom.unit_cells >= TILE_SIZE {
        let earliest = merge_tiles(projection, looped, arrivals, identity, u32::min);
        return earliest.into_iter().map(is_in_time).collect();
    }
    let is_visited = |cell| index.survey().visits(walker, cell).any(|(_, it)| it.first <= minute);
    let get_arrival = |row, col| arrivals[looped.locate(Cell { row, col }).0];
    // The quicker tests come first. A unit this small has a corner in each tile that it touches.
    let is_entered = |unit: Area| {
        let get_row_arrival =
            |row| get_arrival(row, unit.first.col).min(get_arrival(row, unit.last.col));
        is_in_time(get_row_arrival(unit.first.row).min(get_row_arrival(unit.last.row)))
            && (looped.count_in(unit) > 0 || lead_in.count_in(unit) > 0)
            && (minute >= last_new_state || unit.cells().any(is_visited))
    };
    projection.list_units().map(is_entered).collect()
}

/// For each unit of `projection`, counts the cells that are in `grid`.
pub(super) fn count_cells_by_unit(projection: Projection, grid: &Grid) -> Vec<u32> {
    match projection.zoom.unit_cells {
        1 => projection.get_visible_area().cells().map(|cell| grid.contains(cell).into()).collect(),
        TILE_SIZE.. => merge_tiles(projection, grid, grid.tiles(), u64::count_ones, u32::add),
        _ => projection.list_units().map(|unit| grid.count_in(unit)).collect(),
    }
}

/// For each unit, which is whole tiles, merges `get_value` of each of them. `tiles` are laid out as
/// those of `grid`. It merges whole rows of tiles first, since that vectorises.
fn merge_tiles<T: Copy>(
    projection: Projection,
    grid: &Grid,
    tiles: &[T],
    get_value: impl Fn(T) -> u32,
    merge: impl Fn(u32, u32) -> u32,
) -> Vec<u32> {
    let tiles_per_side = usize::from(projection.zoom.unit_cells / TILE_SIZE);
    let [rows, cols] = [projection.rows, projection.cols]
        .map(|axis| usize::from(axis.first / TILE_SIZE)..usize::from(axis.last / TILE_SIZE) + 1);
    let visible = tiles.chunks(grid.across()).map(|row| &row[cols.clone()]).collect_vec();
    let mut units = Vec::new();
    for tile_rows in visible[rows].chunks(tiles_per_side) {
        let mut columns = tile_rows[0].iter().map(|&tile| get_value(tile)).collect_vec();
        for &row in &tile_rows[1..] {
            zip(&mut columns, row)
                .for_each(|(column, &tile)| *column = merge(*column, get_value(tile)));
        }
        units.extend(
            columns.chunks(tiles_per_side).filter_map(|unit| unit.iter().copied().reduce(&merge)),
        );
    }
    units
}
