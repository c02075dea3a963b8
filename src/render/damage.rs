//! Finds the tiles of an output that differ between one [`Drawing`] and the next.
//!
//! Each tile gets a hash of the shapes that overlap it, in drawing order. An output redraws and
//! sends only the tiles whose hash has changed, whether they are characters or images.

use std::hash::{Hash, Hasher};
use std::iter::zip;
use std::ops::Range;

use emath::{Pos2, Rect, Vec2};

use super::drawing::{ColorGrid, Drawing, Label, Line, Outline, Shape};

/// The division of an output into tiles, in the drawing's coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileGrid {
    pub top_left: Pos2,
    pub tile_size: Vec2,
    pub column_count: usize,
    pub row_count: usize,
}

impl TileGrid {
    /// Lists the row-major indexes of the tiles that `bounds` overlaps.
    pub fn list_overlapped_tiles(self, bounds: Rect) -> impl Iterator<Item = usize> {
        let counts = [self.column_count, self.row_count];
        let [columns, rows] =
            get_overlap(bounds.translate(-self.top_left.to_vec2()), self.tile_size, counts);
        rows.map(move |row| row * self.column_count)
            .flat_map(move |first_index| first_index + columns.start..first_index + columns.end)
    }

    /// Returns the rectangle of the tile at `index`.
    pub fn get_tile_bounds(self, index: usize) -> Rect {
        let position =
            Vec2::new((index % self.column_count) as f32, (index / self.column_count) as f32);
        Rect::from_min_size(self.top_left + position * self.tile_size, self.tile_size)
    }
}

/// The tile hashes of the previous drawing. The default value reports every tile as damaged.
#[derive(Debug, Default)]
pub struct DamageTracker {
    previous: Option<(TileGrid, Vec<u64>)>,
}

impl DamageTracker {
    /// Returns, for each tile of `grid`, whether it differs from the previous drawing.
    /// `get_bounds` must cover everything that the output draws for a shape.
    pub fn update(
        &mut self,
        drawing: &Drawing,
        grid: TileGrid,
        get_bounds: impl Fn(&Shape) -> Rect,
    ) -> Vec<bool> {
        let mut hashers = vec![TileHasher::default(); grid.column_count * grid.row_count];
        for shape in &drawing.shapes {
            let shape_hash = hash_shape(shape);
            let bounds = get_bounds(shape);
            grid.list_overlapped_tiles(bounds)
                .for_each(|index| hashers[index].write_u64(shape_hash));
            if let Shape::Grid(cells) = shape {
                hash_cells(cells, grid, &mut hashers);
            }
        }
        let new_hashes: Vec<_> = hashers.iter().map(Hasher::finish).collect();
        let is_damaged = match &self.previous {
            Some((old_grid, old_hashes)) if *old_grid == grid => {
                new_hashes.iter().zip(old_hashes).map(|(new, old)| new != old).collect()
            }
            _ => vec![true; new_hashes.len()],
        };
        self.previous = Some((grid, new_hashes));
        is_damaged
    }
}

/// Its inputs are our own shapes, so it needs speed and no resistance to attack.
type TileHasher = rustc_hash::FxHasher;

/// Hashes all of `shape` except the colours of a grid, which [`hash_cells`] adds for each tile.
fn hash_shape(shape: &Shape) -> u64 {
    let mut hasher = TileHasher::default();
    let to_bits = |rect: &Rect| [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(f32::to_bits);
    std::mem::discriminant(shape).hash(&mut hasher);
    match shape {
        Shape::Grid(cells) => {
            (to_bits(&cells.get_bounds()), cells.cell_size.x.to_bits(), cells.cell_size.y.to_bits())
                .hash(&mut hasher)
        }
        Shape::Rect(rect, role) | Shape::Frame(rect, role) => {
            (to_bits(rect), role).hash(&mut hasher)
        }
        Shape::Path(Outline(path), role) => {
            role.hash(&mut hasher);
            path.points()
                .iter()
                .for_each(|point| [point.x, point.y].map(f32::to_bits).hash(&mut hasher));
        }
        Shape::Line(Line { ends, role, style, width }) => {
            (to_bits(ends), role, style, width.to_bits()).hash(&mut hasher)
        }
        Shape::Label(Label { center, text, role, background, scale }) => {
            ([center.x, center.y, *scale].map(f32::to_bits), text, role, background)
                .hash(&mut hasher);
        }
    }
    hasher.finish()
}

/// Adds to the hasher of each tile of `grid` the colours of the `cells` that overlap it.
fn hash_cells(cells: &ColorGrid, grid: TileGrid, hashers: &mut [TileHasher]) {
    let counts = [cells.column_count, cells.count_rows()];
    let get_cell_ranges = |index| get_overlap(grid.get_tile_bounds(index), cells.cell_size, counts);
    let column_ranges: Vec<_> =
        (0..grid.column_count).map(|index| get_cell_ranges(index)[0].clone()).collect();
    let mut column_hashers = Vec::new();
    for first_index in (0..grid.row_count).map(|row| row * grid.column_count) {
        // Whole rows of cells are hashed first, since a tile may have very few cells in each.
        let [_, rows] = get_cell_ranges(first_index);
        column_hashers.clear();
        column_hashers.resize(cells.column_count, TileHasher::default());
        for roles in rows.map(|row| &cells.roles[row * cells.column_count..]) {
            zip(&mut column_hashers, roles).for_each(|(hasher, role)| hasher.write_u8(*role as u8));
        }
        for (hasher, columns) in zip(&mut hashers[first_index..], &column_ranges) {
            column_hashers[columns.clone()].iter().for_each(|it| hasher.write_u64(it.finish()));
        }
    }
}

/// Returns the columns and the rows that `bounds` overlaps, in a grid that starts at the origin.
fn get_overlap(bounds: Rect, cell_size: Vec2, counts: [usize; 2]) -> [Range<usize>; 2] {
    [0, 1].map(|axis| {
        let end = ((bounds.max[axis] / cell_size[axis]).ceil() as usize).min(counts[axis]);
        ((bounds.min[axis] / cell_size[axis]) as usize).min(end)..end
    })
}
