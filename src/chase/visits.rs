//! When a walker is in a state, and when two walkers are in two states at once.
//!
//! A state on a loop comes round every period, so "both at once" is a pair of congruences,
//! `t ≡ a (mod p)` and `t ≡ b (mod q)`, which the Chinese remainder theorem solves directly.

use num_integer::Integer;

/// The minutes that a walker spends in one state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visits {
    /// The first of them.
    pub first: u64,
    /// The minutes between them, or `None` for a state of the lead-in, which never comes again.
    pub every: Option<u64>,
}

impl Visits {
    /// A single minute.
    pub const fn once(minute: u64) -> Self {
        Self { first: minute, every: None }
    }

    /// The earliest visit at or after `minute`, if there is one that a `u64` can hold.
    pub fn at_or_after(self, minute: u64) -> Option<u64> {
        if minute <= self.first {
            return Some(self.first);
        }
        (minute - self.first).checked_next_multiple_of(self.every?)?.checked_add(self.first)
    }

    /// The latest visit at or before `minute`.
    pub fn at_or_before(self, minute: u64) -> Option<u64> {
        let since = minute.checked_sub(self.first)?;
        Some(minute - self.every.and_then(|period| since.checked_rem(period)).unwrap_or(since))
    }
}

/// How the farmer's period and the cows' period fit together.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Congruence {
    pub gcd: u64,
    pub lcm: u64,
    farmer_period: u64,
    /// The farmer's laps in one joint period.
    laps: u64,
    /// The laps after which the farmer is `gcd` minutes further on in the cows' loop.
    laps_per_gcd: u64,
}

impl Congruence {
    pub fn new(farmer_period: u64, cows_period: u64) -> Self {
        let bezout = (farmer_period as i64).extended_gcd(&(cows_period as i64));
        let gcd = bezout.gcd as u64;
        let laps = cows_period / gcd;
        let laps_per_gcd = bezout.x.rem_euclid(laps as i64) as u64;
        Self { gcd, lcm: farmer_period * laps, farmer_period, laps, laps_per_gcd }
    }

    /// The first minute that is one of the farmer's visits and one of the cows'.
    #[inline]
    pub fn coincide(&self, farmer: Visits, cows: Visits) -> Option<u64> {
        if farmer.every.is_none() || cows.every.is_none() {
            let minute = farmer.first.max(cows.first);
            let both = [farmer, cows].iter().all(|v| v.at_or_before(minute) == Some(minute));
            return both.then_some(minute);
        }
        let (lap_count, 0) = self.divide_into_laps(cows.first as i64 - farmer.first as i64) else {
            return None;
        };
        let first = farmer.first + lap_count * self.farmer_period;
        Visits { first, every: Some(self.lcm) }.at_or_after(cows.first)
    }

    /// Returns the farmer's laps after which he is `offset` minutes further on in the cows' loop, and
    /// the remainder of `offset` that no number of laps gives.
    #[inline]
    pub fn divide_into_laps(&self, offset: i64) -> (u64, u64) {
        let (gcd_count, remainder) = offset.div_mod_floor(&(self.gcd as i64));
        let lap_count = (gcd_count * self.laps_per_gcd as i64).rem_euclid(self.laps as i64);
        (lap_count as u64, remainder as u64)
    }

    /// Counts the minutes from the farmer's lap `from` until his lap is next `to`. Laps are numbered
    /// within one joint period.
    pub fn count_minutes_between_laps(&self, from: u64, to: u64) -> u64 {
        let lap_count = if from <= to { to - from } else { to + self.laps - from };
        lap_count * self.farmer_period
    }
}
