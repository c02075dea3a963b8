//! Near misses: minutes, other than the meeting, at which a walker steps into the cell that the
//! other was in a minute before.
//!
//! One minute earlier, that walker is facing the other. This is a pair of states, so the minute comes
//! from the same congruences as a meeting.

use super::first_visits::FirstVisits;
use super::{Chase, Heading, Pair, Walker, parallel};

impl Chase {
    /// If `minute` is a near miss, finds the walker that is a minute late. In a swap both are, and
    /// this returns the farmer.
    pub fn find_late_walker(&self, minute: u64) -> Option<Walker> {
        let states = self.states_at(minute.checked_sub(1)?);
        let is_late = |&walker: &Walker| states[walker].ahead() == states[walker.other()].cell;
        Walker::BOTH.into_iter().find(is_late).filter(|_| self.meeting() != Some(minute))
    }
}

/// Finds the first minute of each run of consecutive near misses, in order and up to the end.
pub(super) fn find_run_starts(chase: &Chase, first_visits: &Pair<[FirstVisits; 4]>) -> Vec<u64> {
    let Pair { farmer, cows } = parallel::per_walker(chase.map().size(), |walker| {
        find_late_minutes(chase, first_visits, walker)
    });
    let mut minutes = [farmer, cows].concat();
    minutes.sort_unstable();
    let runs = minutes.chunk_by(|earlier, later| later - earlier <= 1);
    runs.map(|run| run[0]).collect()
}

/// Finds the near misses in which `walker` is the late one.
fn find_late_minutes(
    chase: &Chase,
    first_visits: &Pair<[FirstVisits; 4]>,
    walker: Walker,
) -> Vec<u64> {
    let orbits = chase.orbits();
    let congruence = chase.congruence();
    // Each minute changes one of a walker's row, column and heading by one. So adjacent walkers
    // are parallel if they started an odd distance apart, and perpendicular otherwise.
    let starts = chase.map().starts();
    let min_turn_count = usize::from(starts.farmer.distance(starts.cows).is_multiple_of(2));
    let mut minutes = Vec::new();
    for heading in Heading::ALL {
        let own_table = &first_visits[walker][heading as usize];
        for turn_count in [min_turn_count, min_turn_count + 2] {
            let other_table = &first_visits[walker.other()][heading.turned(turn_count) as usize];
            for leg in orbits[walker].legs(heading) {
                other_table.for_each_on(leg, |cell, other_minute| {
                    let Some(own_minute) = own_table.minute(cell.toward(heading.turned(2), 1))
                    else {
                        return;
                    };
                    let visits = Pair::from_fn(|it| {
                        orbits[it].visits(if it == walker { own_minute } else { other_minute })
                    });
                    let minute = congruence.coincide(visits.farmer, visits.cows).map(|it| it + 1);
                    minutes.extend(
                        minute.filter(|&it| it <= chase.end() && chase.meeting() != Some(it)),
                    );
                });
            }
        }
    }
    minutes
}
