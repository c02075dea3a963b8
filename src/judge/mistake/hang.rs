//! Classifies chases with no meeting by the stop rules that never trigger on them.

use crate::chase::{Chase, Walker};

/// A kind of chase in which the walkers never meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndlessChaseKind {
    /// The pair returns to its initial states.
    Cycle,
    /// The pair never returns to its initial states.
    WithLeadIn,
    /// A walker has no free neighbouring cell.
    BoxedIn,
}

impl EndlessChaseKind {
    /// Every kind, the simplest first.
    pub const ALL: [Self; 3] = [Self::Cycle, Self::WithLeadIn, Self::BoxedIn];

    /// Classifies `chase`, or returns `None` if it has a meeting.
    pub fn from_chase(chase: &Chase) -> Option<Self> {
        let orbits = Walker::BOTH.map(|walker| chase.orbits()[walker]);
        chase.meeting().is_none().then(|| match orbits {
            _ if orbits.iter().any(|orbit| orbit.states() == 4) => Self::BoxedIn,
            _ if orbits.iter().any(|orbit| orbit.lead_in() > 0) => Self::WithLeadIn,
            _ => Self::Cycle,
        })
    }
}
