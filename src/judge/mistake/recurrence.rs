//! The things that repeat in a chase before its pair of states does. An ad hoc stop rule usually
//! takes one of them for proof that the walkers never meet.

use itertools::iproduct;

use crate::chase::{Chase, Pair, Size, State, Walker};

/// The part of a walker's state whose visits are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VisitKey {
    /// Only visits to its own start cell count.
    StartCell,
    State,
    Cell,
}

/// Whose visits are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VisitScope {
    /// The pair's, as one key.
    Pair,
    /// The lower of the two walkers' counts.
    Each,
    /// The higher of the two walkers' counts.
    Either,
    One(Walker),
}

/// One way of counting visits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VisitCounter {
    pub key: VisitKey,
    pub scope: VisitScope,
}

/// At `minute`, `counter` is at `visit_count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recurrence {
    pub minute: u64,
    /// Its scope is never [`VisitScope::Either`], which is resolved to one walker.
    pub counter: VisitCounter,
    pub visit_count: u32,
}

impl VisitCounter {
    /// Lists every counter, except that of the pair of states.
    pub fn list_all() -> impl Iterator<Item = Self> {
        let keys = [VisitKey::StartCell, VisitKey::State, VisitKey::Cell];
        let scopes = [VisitScope::Pair, VisitScope::Each, VisitScope::Either];
        let scopes = scopes.into_iter().chain(Walker::BOTH.map(VisitScope::One));
        let counters = iproduct!(scopes, keys).map(|(scope, key)| Self { key, scope });
        counters.filter(|it| (it.key, it.scope) != (VisitKey::State, VisitScope::Pair))
    }

    /// Lists its value at each minute of `chase` from 0 to the end, counting visits from minute 0.
    pub fn count_visits(self, chase: &Chase) -> impl Iterator<Item = Recurrence> {
        let cell_count = Size::JUDGE.count();
        let get_index = move |State { cell, heading }| match self.key {
            VisitKey::State => 4 * Size::JUDGE.index(cell) + heading as usize,
            VisitKey::StartCell | VisitKey::Cell => Size::JUDGE.index(cell),
        };
        let mut walker_tables = Pair::from_fn(|_| vec![0; 4 * cell_count]);
        let mut pair_table = vec![0; cell_count * cell_count];
        (0..=chase.end()).zip(chase.states_from(0)).map(move |(minute, states)| {
            let indexes = states.map(get_index);
            let is_counted = Pair::from_fn(|walker| {
                self.key != VisitKey::StartCell
                    || states[walker].cell == chase.map().starts()[walker]
            });
            let counts = Pair::from_fn(|walker| {
                increment_if(is_counted[walker], &mut walker_tables[walker][indexes[walker]])
            });
            let higher = if counts.cows > counts.farmer { Walker::Cows } else { Walker::Farmer };
            let (scope, visit_count) = match self.scope {
                VisitScope::Pair => {
                    let count = &mut pair_table[indexes.farmer * cell_count + indexes.cows];
                    (self.scope, increment_if(is_counted.farmer && is_counted.cows, count))
                }
                VisitScope::Each => (self.scope, counts[higher.other()]),
                VisitScope::Either => (VisitScope::One(higher), counts[higher]),
                VisitScope::One(walker) => (self.scope, counts[walker]),
            };
            Recurrence { minute, counter: Self { scope, ..self }, visit_count }
        })
    }
}

fn increment_if(condition: bool, count: &mut u32) -> u32 {
    *count += u32::from(condition);
    *count
}
