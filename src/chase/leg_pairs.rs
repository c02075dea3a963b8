//! The first meeting on two loops, from pairs of legs. Its cost does not depend on their lengths.
//!
//! Say that the farmer walks east along row 2 and is in column `c` at minute `10 + c`, and that the
//! cows walk south down column 7 and are in row `r` at minute `50 + r`:
//!
//! ```text
//! farmer   minute = 10 + c = (10 - 2) + r + c     phase  8
//! cows     minute = 50 + r = (50 - 7) + r + c     phase 43
//! ```
//!
//! Wherever two legs with these headings cross, the minutes differ as their phases do. So each phase
//! alone gives a sort key, and a search of the keys lists the legs that could meet, earliest first.

use itertools::{Itertools, iproduct};

use super::orbit::Leg;
use super::visits::Congruence;
use super::{Area, Heading, Orbit, Pair, Walker};

/// The search would have examined more than its budget of pairs and cells.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct BudgetExceeded;

/// The position of a leg in the order of the search.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SortKey {
    /// Legs of different groups never meet.
    group: u64,
    /// The difference between two of these is the farmer's laps before their legs can meet.
    lap: u64,
}

/// Two legs that may share a cell.
struct Candidate {
    legs: Pair<Leg>,
    /// The walkers cannot meet on `legs` before this minute.
    min_minute: u64,
}

/// Finds the first meeting on the loops of `orbits` at which the cows' heading is `turn_count` quarter
/// turns from the farmer's, or opposite to that. It examines at most `budget` pairs and cells.
pub(super) fn find_loop_meeting(
    orbits: Pair<&Orbit>,
    turn_count: usize,
    mut budget: u64,
) -> Result<Option<u64>, BudgetExceeded> {
    let congruence = &Congruence::new(orbits.farmer.period(), orbits.cows.period());
    let create_table = |(farmer, turn_count): (Heading, usize)| {
        create_leg_table(orbits, Pair { farmer, cows: farmer.turned(turn_count) }, congruence)
    };
    let tables =
        iproduct!(Heading::ALL, [turn_count, turn_count + 2]).map(create_table).collect_vec();
    let candidate_lists = tables.iter().flat_map(|Pair { farmer, cows }| {
        farmer.iter().map(move |&keyed_leg| list_candidates(keyed_leg, cows, congruence))
    });

    let mut earliest: Option<u64> = None;
    for Candidate { legs, min_minute } in
        candidate_lists.kmerge_by(|first, second| first.min_minute < second.min_minute)
    {
        if earliest.is_some_and(|minute| minute <= min_minute) {
            break;
        }
        let overlap = legs.farmer.area().overlap(legs.cows.area());
        let step_count = overlap.map_or(0, |area| area.first.distance(area.last));
        budget = budget.checked_sub(1 + u64::from(step_count)).ok_or(BudgetExceeded)?;
        let find_meeting = |cell| {
            let visits =
                Pair::from_fn(|walker| orbits[walker].visits(legs[walker].minute_at(cell)));
            congruence.coincide(visits.farmer, visits.cows)
        };
        let cells = overlap.into_iter().flat_map(Area::cells);
        earliest = cells.filter_map(find_meeting).chain(earliest).min();
    }
    Ok(earliest)
}

/// Lists the legs of each walker's loop that have its heading in `headings`, and that reach the
/// bounding box of the other's. The cows' are sorted.
fn create_leg_table(
    orbits: Pair<&Orbit>,
    headings: Pair<Heading>,
    congruence: &Congruence,
) -> Pair<Vec<(SortKey, Leg)>> {
    let list_legs = |walker: Walker| orbits[walker].list_loop_legs(headings[walker]);
    let mut table = Pair::from_fn(|walker| {
        let other_bounds = list_legs(walker.other()).map(Leg::area).reduce(Area::union);
        let is_in_bounds = |leg: &Leg| other_bounds.and_then(|it| it.overlap(leg.area())).is_some();
        let legs = list_legs(walker).filter(is_in_bounds);
        legs.map(|leg| (compute_sort_key(leg, headings, congruence), leg)).collect_vec()
    });
    table.cows.sort_unstable_by_key(|&(key, _)| key);
    table
}

/// Parallel legs can meet only on one line, and others only as their phases allow.
fn compute_sort_key(leg: Leg, headings: Pair<Heading>, congruence: &Congruence) -> SortKey {
    let cell = leg.first.cell;
    let Pair { farmer, cows } = headings.map(Heading::delta);
    match (farmer, cows) {
        ((0, _), (0, _)) => SortKey { group: cell.row.into(), lap: 0 },
        ((_, 0), (_, 0)) => SortKey { group: cell.col.into(), lap: 0 },
        _ => {
            let row_term = i64::from(farmer.0 + cows.0) * i64::from(cell.row);
            let column_term = i64::from(farmer.1 + cows.1) * i64::from(cell.col);
            let phase = i64::from(leg.minute) - row_term - column_term;
            let (lap, remainder) = congruence.divide_into_laps(phase);
            SortKey { group: remainder, lap }
        }
    }
}

/// Pairs one leg of the farmer with each of the sorted `cows_legs` in its group, earliest first.
fn list_candidates(
    (farmer_key, farmer): (SortKey, Leg),
    cows_legs: &[(SortKey, Leg)],
    congruence: &Congruence,
) -> impl Iterator<Item = Candidate> {
    let group_start = cows_legs.partition_point(|(key, _)| key.group < farmer_key.group);
    let group_end = cows_legs.partition_point(|(key, _)| key.group <= farmer_key.group);
    let group = &cows_legs[group_start..group_end];
    // Laps wrap around, so the keys below the farmer's come last.
    let (lower, higher) = group.split_at(group.partition_point(|&(key, _)| key < farmer_key));
    higher.iter().chain(lower).map(move |&(cows_key, cows)| {
        let delay = congruence.count_minutes_between_laps(farmer_key.lap, cows_key.lap);
        Candidate { legs: Pair { farmer, cows }, min_minute: u64::from(farmer.minute) + delay }
    })
}
