//! Maps that are valid, but more likely a damaged 10×10.

use std::fmt;

use crate::chase::Size;

/// A size that a slip makes of the judges' 10×10. It displays as the size and the likely slip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Doubt(Size);

impl Doubt {
    pub(super) fn about(size: Size) -> Option<Self> {
        let sides = (size.rows(), size.cols());
        matches!(sides, (8 | 9 | 11 | 12, 10) | (10, 8 | 9 | 11 | 12) | (1, 100))
            .then_some(Self(size))
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let slip = match (self.0.rows(), self.0.cols()) {
            (1, _) => "line breaks may be missing",
            (8 | 9, _) => "rows may be missing",
            (11 | 12, _) => "it may have extra rows",
            (_, 8 | 9) => "columns may be missing",
            _ => "it may have extra columns",
        };
        write!(f, "read as {}; the judges use {}, so {slip}", self.0, Size::JUDGE)
    }
}
