//! The first meeting of two orbits, found in one of three exact ways.
//!
//! *Walking* follows both orbits a leg at a time, and costs as much as the chase is long.
//! *Crossing* takes each cell that both orbits visit, and works out when both are in it. It costs as
//! much as the orbits are large. *Pairing* does the same for pairs of legs, and suits loops with few
//! turns. Short chases are walked. Long ones are paired, or get a short walk and then crossing.
//!
//! Say that the farmer is in a cell at minute 3 and then every 8, and the cows at 7 and then every 12:
//!
//! ```text
//! farmer   3   11   19   27 ..
//! cows       7      19      31 ..
//! ```
//!
//! The Chinese remainder theorem gives 19 without listing the minutes. Had the cows come at 5, it
//! would give nothing: 3 and 5 differ mod gcd(8, 12) = 4. The meeting is the earliest over all cells.

use num_integer::Integer;

use super::first_visits::{FirstVisits, footprint};
use super::leg_pairs::{BudgetExceeded, find_loop_meeting};
use super::visits::Congruence;
use super::{Heading, Orbit, Pair, Size, parallel};

/// About how many legs can be walked in the time that pairing takes to sort one, or to test one pair.
const WALKED_LEGS_PER_PAIRED_LEG: u64 = 8;

/// The minute at which the pair is first in a pair of states that it has been in before.
pub(crate) fn first_repeat(orbits: Pair<&Orbit>) -> u64 {
    orbits.get_last_loop_entry() + orbits.farmer.period().lcm(&orbits.cows.period())
}

/// The first minute at which both walkers are in one cell.
pub(crate) fn first_meeting(orbits: Pair<&Orbit>, size: Size) -> Option<u64> {
    let Pair { farmer, cows } = orbits;
    let repeat = first_repeat(orbits);
    let count_legs_until = |minute| farmer.legs_until(minute) + cows.legs_until(minute);
    let leg_count = (farmer.leg_count() + cows.leg_count()) as u64;
    // The costs are in legs walked, and only steer the choice.
    let area_cost = (farmer.states() + cows.states() + size.count() as u64) / 128;
    let trial = 1024 + area_cost;
    let walking_cost = count_legs_until(repeat);
    let crossing_cost = 4 * (trial + leg_count);
    // On a small map the sorting alone costs too much, so its lead-ins are not even measured.
    let sorting_cost = WALKED_LEGS_PER_PAIRED_LEG * leg_count;
    if let Some(max_lead_in_cost) = walking_cost.min(area_cost).checked_sub(sorting_cost)
        && count_legs_until(orbits.get_last_loop_entry()) < max_lead_in_cost
        && let Ok(meeting) = find_meeting_by_pairing(orbits, trial / WALKED_LEGS_PER_PAIRED_LEG)
    {
        return meeting;
    }
    if walking_cost <= crossing_cost {
        return by_walking(orbits, repeat, u64::MAX);
    }
    by_walking(orbits, repeat, trial).or_else(|| by_crossing(orbits, size))
}

/// Returns 1 if the walkers can meet only at right angles, and 0 if only in line. Each minute changes
/// just one of a walker's row, column and heading, by one, so this is the parity of their distance.
fn count_turns_at_meeting(orbits: Pair<&Orbit>) -> usize {
    let starts = orbits.map(|orbit| orbit.state_at(0).cell);
    usize::from(starts.farmer.distance(starts.cows) % 2)
}

/// Walks the lead-ins, and then examines at most `budget` pairs and cells of the loops.
fn find_meeting_by_pairing(
    orbits: Pair<&Orbit>,
    budget: u64,
) -> Result<Option<u64>, BudgetExceeded> {
    match by_walking(orbits, orbits.get_last_loop_entry(), u64::MAX) {
        None => find_loop_meeting(orbits, count_turns_at_meeting(orbits), budget),
        meeting => Ok(meeting),
    }
}

/// The first meeting before minute `end`, if it is within `max_legs` legs of the start.
fn by_walking(orbits: Pair<&Orbit>, end: u64, max_legs: u64) -> Option<u64> {
    let mut farmer_legs = orbits.farmer.legs_from(0);
    let mut cows_legs = orbits.cows.legs_from(0);
    let mut farmer = farmer_legs.next()?;
    let mut cows = cows_legs.next()?;
    let mut minute = 0;
    for _ in 0..max_legs {
        let straight = farmer.length.min(cows.length);
        // Two who meet on straight legs each cover half the distance between them.
        let steps = farmer.first.cell.distance(cows.first.cell) / 2;
        if steps < straight && farmer.first.advanced(steps).cell == cows.first.advanced(steps).cell
        {
            return Some(minute + u64::from(steps));
        }
        minute += u64::from(straight);
        if minute >= end {
            break;
        }
        farmer =
            if farmer.length == straight { farmer_legs.next()? } else { farmer.skip(straight) };
        cows = if cows.length == straight { cows_legs.next()? } else { cows.skip(straight) };
    }
    None
}

fn by_crossing(orbits: Pair<&Orbit>, size: Size) -> Option<u64> {
    let Pair { farmer, cows } = orbits;
    let congruence = Congruence::new(farmer.period(), cows.period());
    let turns = count_turns_at_meeting(orbits);
    let on_axis = |axis: Heading| {
        let his_legs = || farmer.legs(axis).chain(farmer.legs(axis.turned(2)));
        let his_cells = footprint(his_legs(), size);
        let mut earliest = u64::MAX;
        for heading in [axis.turned(turns), axis.turned(turns + 2)] {
            let mut shared = footprint(cows.legs(heading), size);
            shared.intersect(&his_cells);
            if shared.cells().next().is_none() {
                continue;
            }
            let cows_visits = FirstVisits::new(cows.legs(heading), shared);
            his_legs().for_each(|leg| {
                cows_visits.for_each_on(leg, |cell, theirs| {
                    let meeting = congruence
                        .coincide(farmer.visits(leg.minute_at(cell)), cows.visits(theirs));
                    earliest = earliest.min(meeting.unwrap_or(u64::MAX));
                });
            });
        }
        earliest
    };
    let (upright, level) =
        parallel::both(size, || on_axis(Heading::North), || on_axis(Heading::East));
    Some(upright.min(level)).filter(|&minute| minute < u64::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chase::Map;
    use crate::chase::generate::{Search, random_map, seeded};
    use crate::chase::text::Reader;

    /// Small maps are always walked, so the brute-force tests alone would seldom reach the others.
    #[test]
    fn crossing_and_pairing_agree_with_walking() {
        let mut rng = seeded(1, 0);
        let mut late_meetings = 0;
        for round in 0..5000 {
            let size = Size::new(2 + round % 19, 1 + round % 23).unwrap();
            let map = if round % 100 == 0 {
                let mut search = Search::new(Size::JUDGE, None, seeded(1, round as u64)).unwrap();
                search.run(1000).unwrap().map.clone()
            } else {
                random_map(size, 0.02 * (round % 12) as f64, &mut rng)
            };
            let orbits = Pair::from_fn(|walker| Orbit::new(map.obstacles(), map.starts()[walker]));
            let orbits = orbits.each_ref();
            let walked = by_walking(orbits, first_repeat(orbits), u64::MAX);
            assert_eq!(by_crossing(orbits, map.size()), walked, "\n{map}");
            assert_eq!(find_meeting_by_pairing(orbits, u64::MAX), Ok(walked), "\n{map}");
            let both_repeated = orbits.farmer.states().max(orbits.cows.states());
            late_meetings += usize::from(walked > Some(both_repeated));
        }
        assert!(late_meetings > 10, "only {late_meetings} meetings needed the congruences");
    }

    /// These maps have long loops that cross often, so the order of the pairs matters.
    #[test]
    fn pairing_agrees_with_walking_from_every_start_on_long_loops() {
        for entry in Reader::new(include_str!("../../assets/late-meetings.in")) {
            let map = entry.unwrap().map;
            let cows = Orbit::new(map.obstacles(), map.starts().cows);
            for start in map.size().area().cells().filter(|&it| !map.obstacles().contains(it)) {
                let orbits = Pair { farmer: &Orbit::new(map.obstacles(), start), cows: &cows };
                let expected = by_walking(orbits, first_repeat(orbits), u64::MAX);
                let actual = find_meeting_by_pairing(orbits, u64::MAX);
                assert_eq!(actual, Ok(expected), "{start}\n{map}");
            }
        }
    }

    #[test]
    fn pairing_reports_an_exceeded_budget_instead_of_no_meeting() {
        let map: Map = include_str!("../../assets/maps/long-chase.in").parse().unwrap();
        let orbits = Pair::from_fn(|walker| Orbit::new(map.obstacles(), map.starts()[walker]));
        assert_eq!(find_meeting_by_pairing(orbits.each_ref(), 0), Err(BudgetExceeded));
        assert_eq!(find_meeting_by_pairing(orbits.each_ref(), 1000), Ok(Some(2765)));
    }
}
