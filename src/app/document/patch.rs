//! The difference between two maps, for undo and redo.

use crate::chase::{Cell, Grid, Map, Pair, Size};

/// Turns one map into another. Its memory is proportional to the number of tiles that differ.
#[derive(Debug)]
pub struct Patch {
    /// The size of the target map.
    size: Size,
    /// The start cells of the target map.
    starts: Pair<Cell>,
    /// The index and the XOR of each tile that differs, on a grid that covers both maps.
    tile_differences: Box<[(usize, u64)]>,
}

impl Patch {
    /// The patch that turns `source` into `target`.
    pub fn between(source: &Map, target: &Map) -> Self {
        let union_size = get_union_size(source.size(), target.size());
        let [before, after] = [source, target].map(|map| map.obstacles().resized(union_size));
        let differences = before.tiles().iter().zip(after.tiles()).map(|(old, new)| old ^ new);
        let tile_differences = differences.enumerate().filter(|&(_, bits)| bits != 0).collect();
        Self { size: target.size(), starts: target.starts(), tile_differences }
    }

    /// Returns the target map and the inverse patch. `source` must be the patch's source map.
    pub fn apply(self, source: &Map) -> (Map, Self) {
        let union_size = get_union_size(source.size(), self.size);
        let mut tiles = source.obstacles().resized(union_size).tiles().to_vec();
        for &(index, bits) in &self.tile_differences {
            tiles[index] ^= bits;
        }
        let mut obstacles = Grid::from_tiles(union_size, tiles);
        if obstacles.size() != self.size {
            obstacles = obstacles.resized(self.size).into_owned();
        }
        let target = Map::new(obstacles, self.starts).expect("a patch's target is a valid map");
        (target, Self { size: source.size(), starts: source.starts(), ..self })
    }
}

/// Returns the smallest size that covers both `first` and `second`.
fn get_union_size(first: Size, second: Size) -> Size {
    let row_count = first.rows().max(second.rows());
    let column_count = first.cols().max(second.cols());
    Size::new(row_count.into(), column_count.into()).expect("each side is that of a valid size")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patch_stores_one_tile_for_one_toggle() {
        let source = Map::empty(Size::new(4096, 4096).unwrap());
        let mut target = source.clone();
        target.toggle(Cell::new(2000, 3000)).unwrap();
        let patch = Patch::between(&source, &target);
        assert_eq!(patch.tile_differences.len(), 1);
        let (patched, inverse) = patch.apply(&source);
        assert_eq!(patched, target);
        assert_eq!(inverse.apply(&patched).0, source);
    }
}
