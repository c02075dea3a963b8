//! Random maps that are the same on every platform.

use rand::{RngExt, SeedableRng};

use crate::chase::{Cell, Grid, Map, Pair, Size};

/// The share of obstacles when none is asked for: about that of the judges' maps.
pub const DEFAULT_DENSITY: f64 = 0.15;

/// A generator whose output is fixed by its seed alone.
pub type Rng = rand_pcg::Pcg64Mcg;

/// One of the many independent generators of a seed.
pub fn seeded(seed: u64, stream: u64) -> Rng {
    Rng::seed_from_u64(Rng::seed_from_u64(seed).random::<u64>() ^ stream)
}

/// A map with `density` of its cells blocked, as nearly as the two walkers allow.
pub fn random_map(size: Size, density: f64, rng: &mut Rng) -> Map {
    let mut obstacles = Grid::new(size);
    let farmer = random_cell(size, rng);
    let mut cows = farmer;
    while cows == farmer {
        cows = random_cell(size, rng);
    }
    // Selection sampling: one pass gives an exact count.
    let mut left = size.count() as u32 - 2;
    let mut wanted = ((size.count() as f64 * density).round() as u32).min(left);
    for cell in size.area().cells().filter(|&cell| cell != farmer && cell != cows) {
        let blocked = rng.random_range(0..left) < wanted;
        obstacles.set(cell, blocked);
        wanted -= u32::from(blocked);
        left -= 1;
    }
    Map::new(obstacles, Pair { farmer, cows }).expect("the walkers have two different free cells")
}

/// Any cell of a map, each as likely as the next.
pub fn random_cell(size: Size, rng: &mut Rng) -> Cell {
    size.cell(rng.random_range(0..size.count() as u32) as usize)
}
