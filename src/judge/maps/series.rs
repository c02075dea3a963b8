//! The built-in maps, and plain random ones.

use std::sync::LazyLock;

use rand::RngExt;

use super::transform::swap_starts;
use crate::chase::generate::{random_map, seeded};
use crate::chase::{Map, Size, text};
use crate::store::gallery::GALLERY;

/// The 10×10 maps of the gallery, the sample first.
pub static GALLERY_MAPS: LazyLock<Vec<Map>> = LazyLock::new(|| {
    let maps = GALLERY.iter().flat_map(|gallery_map| parse_maps(gallery_map.text));
    maps.filter(|map| map.size() == Size::JUDGE).collect()
});

/// Maps that visit over a thousand pairs of states before the meeting, which makes a collision in a
/// faulty key likely. They are too slow to generate for each check, so the asset holds the output of
/// `ttwo generate --seed 1 --count 40 --min-answer 1200`. Each is followed by its swapped starts.
pub static LATE_MEETING_MAPS: LazyLock<Vec<Map>> = LazyLock::new(|| {
    let maps = parse_maps(include_str!("../../../assets/late-meetings.in"));
    maps.flat_map(|map| [map.clone(), swap_starts(&map)]).collect()
});

/// The generated maps of the default cases, in order. Generating them would take a fifth of a check.
pub static DEFAULT_CASE_MAPS: LazyLock<Vec<Map>> =
    LazyLock::new(|| parse_maps(include_str!("../../../assets/default-cases.in")).collect());

fn parse_maps(text: &str) -> impl Iterator<Item = Map> {
    text::Reader::new(text).map(|entry| entry.expect("the built-in maps are valid").map)
}

/// Returns the map of the puzzle's statement.
pub fn get_sample() -> &'static Map {
    &GALLERY_MAPS[0]
}

/// Generates an infinite series of random maps, with the range of densities that judges' tests have.
pub fn generate_random_maps(seed: u64) -> impl Iterator<Item = Map> {
    let mut rng = seeded(seed, u64::MAX);
    std::iter::repeat_with(move || random_map(Size::JUDGE, rng.random_range(0.04..0.3), &mut rng))
}
