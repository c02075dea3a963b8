//! Known wrong stop rules, in programs that walk correctly.

use std::collections::HashSet;

use num_integer::Integer;

use super::catalogue::CatalogueEntry;
use crate::chase::{Chase, Orbit, Pair, State};

/// A wrong rule for giving up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopMistake {
    /// It stops when a weighted sum repeats. The weights are for the farmer's row, column and
    /// heading, and then for the cows'. A weight of 0 omits that part.
    KeyRepeats([u64; 6]),
    EitherRepeats,
    BothRepeat,
    /// It stops at the lcm of the minutes at which each walker first repeats.
    LcmOfRepeats,
    /// It stops at the lcm of the periods, without adding the lead-in.
    LcmOfPeriods,
}

/// Weights that give each pair of states its own key.
const INJECTIVE_WEIGHTS: [u64; 6] = [1, 1 << 4, 1 << 8, 1 << 12, 1 << 16, 1 << 20];
/// Weights from real solutions that give different pairs of states one key.
const COLLIDING_WEIGHTS: [[u64; 6]; 2] =
    [[121, 1111, 11111, 1, 11, 33334], [40, 4, 1, 4000, 400, 100]];

impl StopMistake {
    /// Lists every known wrong rule.
    pub fn list_all() -> Vec<Self> {
        let omitted_parts: [&[usize]; 9] =
            [&[2, 5], &[0, 1, 2], &[3, 4, 5], &[0], &[1], &[2], &[3], &[4], &[5]];
        let partial_weights = omitted_parts.map(|parts| {
            std::array::from_fn(
                |part| if parts.contains(&part) { 0 } else { INJECTIVE_WEIGHTS[part] },
            )
        });
        let keys = partial_weights.into_iter().chain(COLLIDING_WEIGHTS).map(Self::KeyRepeats);
        keys.chain([Self::EitherRepeats, Self::BothRepeat, Self::LcmOfRepeats, Self::LcmOfPeriods])
            .collect()
    }

    /// Finds the minute at which this rule gives up on `chase` unless they have met, in a program
    /// that records states from `first_recorded_minute`, which is 0 or 1.
    pub fn find_stop_minute(self, chase: &Chase, first_recorded_minute: u64) -> u64 {
        let Pair { farmer, cows } =
            chase.orbits().map(|orbit| orbit.lead_in().max(first_recorded_minute) + orbit.period());
        let periods = chase.orbits().map(Orbit::period);
        match self {
            Self::EitherRepeats => farmer.min(cows),
            Self::BothRepeat => farmer.max(cows),
            Self::LcmOfRepeats => farmer.lcm(&cows),
            Self::LcmOfPeriods => periods.farmer.lcm(&periods.cows),
            Self::KeyRepeats(weights) => {
                let list_parts = |State { cell, heading }| [cell.row, cell.col, heading as u16];
                let compute_key = |pair: Pair<State>| -> u64 {
                    let parts = list_parts(pair.farmer).into_iter().chain(list_parts(pair.cows));
                    parts.zip(weights).map(|(part, weight)| u64::from(part) * weight).sum()
                };
                let mut seen_keys = HashSet::new();
                let keys = chase.states_from(first_recorded_minute).map(compute_key);
                first_recorded_minute + keys.take_while(|&key| seen_keys.insert(key)).count() as u64
            }
        }
    }

    /// Whether it stops on a repeat of some part of the states, and not by arithmetic.
    pub fn depends_on_recurrence(self) -> bool {
        match self {
            Self::KeyRepeats(weights) => weights.iter().filter(|&&weight| weight == 0).count() > 1,
            Self::EitherRepeats | Self::BothRepeat => true,
            Self::LcmOfRepeats | Self::LcmOfPeriods => false,
        }
    }

    pub(super) fn get_entry(self) -> CatalogueEntry {
        let (id, arguments) = match self {
            Self::EitherRepeats => ("either-repeats", vec![]),
            Self::BothRepeat => ("both-repeat", vec![]),
            Self::LcmOfRepeats => ("lcm-of-repeats", vec![]),
            Self::LcmOfPeriods => ("lcm-of-periods", vec![]),
            Self::KeyRepeats(weights) => {
                match (0..6).filter(|&part| weights[part] == 0).collect::<Vec<_>>()[..] {
                    [] => ("key-collides", vec![]),
                    [part] => {
                        let owner = ["farmer's", "cows'"][part / 3];
                        let field = ["row", "column", "heading"][part % 3];
                        ("key-leaves-out-part", vec![owner.into(), field.into()])
                    }
                    [_, _] => ("key-without-headings", vec![]),
                    _ => ("key-of-one-walker", vec![]),
                }
            }
        };
        CatalogueEntry { id, arguments }
    }
}
