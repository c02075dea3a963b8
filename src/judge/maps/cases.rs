//! The maps that a program is run on after it passes the tests of single rules.

use std::sync::OnceLock;

use super::adversarial::generate_case_map;
use super::series::{DEFAULT_CASE_MAPS, GALLERY_MAPS, LATE_MEETING_MAPS};
use crate::chase::{Chase, Map};

/// The maximum number of generated maps that are cached for the other programs of a class.
const MAX_CACHED_COUNT: usize = 2000;

/// The maps of one check, in order: the user's, then generated maps alternating with late meetings.
#[derive(Debug)]
pub struct Cases {
    user_maps: Vec<Map>,
    extra_count: usize,
    seed: u64,
    generated_maps: Vec<OnceLock<Map>>,
}

impl Cases {
    /// The default number of maps besides the user's.
    pub const DEFAULT_COUNT: usize = 500;
    /// The default seed of the generated maps.
    pub const DEFAULT_SEED: u64 = 1;

    /// Creates the series of `user_maps` and `extra_count` more.
    pub fn new(user_maps: Vec<Map>, extra_count: usize, seed: u64) -> Self {
        let generated_maps = vec![OnceLock::new(); extra_count.min(MAX_CACHED_COUNT)];
        Self { user_maps, extra_count, seed, generated_maps }
    }

    /// The total number of maps.
    pub fn count(&self) -> usize {
        self.user_maps.len() + self.extra_count
    }

    /// Whether the series has only the user's maps.
    pub fn has_only_user_maps(&self) -> bool {
        self.extra_count == 0
    }

    /// Selects maps for a build that is slow to run: the user's, and from the gallery and a sample
    /// of the others, those with a meeting and one without.
    pub fn select_subset(&self) -> impl Iterator<Item = Map> {
        let indexes = (self.user_maps.len()..self.count()).step_by(7).take(24);
        let maps = GALLERY_MAPS.iter().cloned().chain(indexes.map(|index| self.get_map(index)));
        let (with_meeting, without_meeting): (Vec<_>, Vec<_>) =
            maps.partition(|map| Chase::new(map.clone()).meeting().is_some());
        let built_in = without_meeting.into_iter().take(1).chain(with_meeting);
        self.user_maps.iter().cloned().chain(built_in)
    }

    /// Returns the map at `index`, generating it if necessary.
    pub fn get_map(&self, index: usize) -> Map {
        let Some(index) = index.checked_sub(self.user_maps.len()) else {
            return self.user_maps[index].clone();
        };
        // Alternating makes the seed matter however few cases there are.
        if index % 2 == 1
            && let Some(map) = LATE_MEETING_MAPS.get(index / 2)
        {
            return map.clone();
        }
        let generated_index = index - LATE_MEETING_MAPS.len().min(index / 2);
        if self.seed == Self::DEFAULT_SEED
            && let Some(map) = DEFAULT_CASE_MAPS.get(generated_index)
        {
            return map.clone();
        }
        let generate = || generate_map(self.seed, generated_index);
        let cached = self.generated_maps.get(generated_index);
        cached.map_or_else(generate, |cached| cached.get_or_init(generate).clone())
    }
}

fn generate_map(seed: u64, index: usize) -> Map {
    generate_case_map(seed, (LATE_MEETING_MAPS.len() + index) as u64)
}

impl Default for Cases {
    fn default() -> Self {
        Self::new(Vec::new(), Self::DEFAULT_COUNT, Self::DEFAULT_SEED)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_changes_the_first_case() {
        let [first, second] = [1, 2].map(|seed| Cases::new(Vec::new(), 1, seed).get_map(0));
        assert_ne!(first, second);
    }

    #[test]
    fn stored_default_cases_match_the_generator() {
        assert_eq!(DEFAULT_CASE_MAPS.len() + LATE_MEETING_MAPS.len(), Cases::DEFAULT_COUNT);
        // The stride is coprime with the number of objectives, so the sample has each of them.
        for (index, map) in DEFAULT_CASE_MAPS.iter().enumerate().step_by(10) {
            assert_eq!(*map, generate_map(Cases::DEFAULT_SEED, index), "{index}");
        }
    }

    #[test]
    fn default_cases_include_every_late_meeting() {
        let cases = Cases::default();
        let mut late_maps = (1..).step_by(2).zip(LATE_MEETING_MAPS.iter());
        assert!(late_maps.all(|(index, map)| cases.get_map(index) == *map));
        assert!(2 * LATE_MEETING_MAPS.len() <= cases.count());
    }
}
