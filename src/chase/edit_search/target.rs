//! The answers that an edit should give.

/// A set of answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// The walkers never meet.
    Never,
    /// The walkers meet at a minute in this inclusive range.
    Meet {
        /// The earliest minute.
        min: u64,
        /// The latest minute.
        max: u64,
    },
}

impl Target {
    /// A meeting at any minute.
    pub const ANY_MEETING: Self = Self::Meet { min: 1, max: u64::MAX };

    /// Whether `meeting` is one of the answers.
    pub fn contains(self, meeting: Option<u64>) -> bool {
        match self {
            Self::Never => meeting.is_none(),
            Self::Meet { min, max } => meeting.is_some_and(|minute| (min..=max).contains(&minute)),
        }
    }
}
