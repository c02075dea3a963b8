//! Divides an area of the screen into the tiles that damage is tracked in.

use emath::{Vec2, vec2};
use itertools::Itertools;
use ratatui::layout::{Position, Rect, Size};

use crate::render::TileGrid;

/// In characters.
const TILE_SIZE: Size = Size::new(4, 2);

/// Creates the tile grid of `area` for a drawing whose origin is at `origin` in it. `character_size`
/// is in the drawing's units.
pub fn create_tile_grid(area: Rect, origin: Vec2, character_size: Vec2) -> TileGrid {
    let tile_counts = count_tiles(area);
    TileGrid {
        top_left: (-origin).to_pos2(),
        tile_size: vec2(TILE_SIZE.width.into(), TILE_SIZE.height.into()) * character_size,
        column_count: tile_counts.width.into(),
        row_count: tile_counts.height.into(),
    }
}

/// Lists the characters of each tile of `area`, in row-major order.
pub fn list_tile_areas(area: Rect) -> impl Iterator<Item = Rect> {
    let Size { width, height } = count_tiles(area);
    (0..usize::from(width) * usize::from(height)).map(move |index| get_tile_area(area, index))
}

/// Returns one rectangle of `area` for each horizontal run of damaged tiles.
pub fn merge_damaged_tiles(is_damaged: &[bool], area: Rect) -> Vec<Rect> {
    let tiles = is_damaged.iter().positions(|&it| it).map(|index| get_tile_area(area, index));
    let merge = |left: Rect, right: Rect| {
        if left.y == right.y && left.right() == right.x {
            Ok(left.union(right))
        } else {
            Err((left, right))
        }
    };
    tiles.coalesce(merge).collect()
}

/// Counts the tiles across `area` and down it.
fn count_tiles(area: Rect) -> Size {
    Size::new(area.width.div_ceil(TILE_SIZE.width), area.height.div_ceil(TILE_SIZE.height))
}

/// Returns the characters of the tile at the row-major `index` in `area`.
fn get_tile_area(area: Rect, index: usize) -> Rect {
    let column_count = usize::from(count_tiles(area).width);
    let x = area.x + (index % column_count) as u16 * TILE_SIZE.width;
    let y = area.y + (index / column_count) as u16 * TILE_SIZE.height;
    Rect::from((Position::new(x, y), TILE_SIZE)).intersection(area)
}
