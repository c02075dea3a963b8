//! The mistakes that `check` can name. The common wrong solutions are simulated, so that their
//! predicted output can be compared with a program's.

mod catalogue;
mod hang;
mod recurrence;
mod stop;
mod walk;

use std::fmt;

use catalogue::CatalogueEntry;
pub use hang::EndlessChaseKind;
pub use recurrence::{Recurrence, VisitCounter, VisitKey, VisitScope};
pub use stop::StopMistake;
pub use walk::WalkMistake;

use crate::text::{escape_control_characters, format_thousands};

/// A mistake that a program may make. It displays as its name and its advice, escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mistake {
    Walk(WalkMistake),
    Stop(StopMistake),
    /// It hangs on this kind of chase, and on no simpler kind.
    Hang(EndlessChaseKind),
    /// It gives up after a fixed number of `unit`, which is between the two counts.
    Cap {
        unit: &'static str,
        max_found: u64,
        min_missed: u64,
    },
    /// It gives up too soon, by a rule that is not in the catalogue.
    EarlyStop,
    /// It hangs on some chases with no meeting, by a rule that is not in the catalogue.
    MissingStop,
    /// It adds this to every answer.
    Miscount(i128),
    /// It prints this, or no number, wherever they never meet.
    NoZeroForNever(Option<i128>),
    WordsAroundAnswer,
    OutputAfterAnswer,
    HardCodedPath(String),
    ReadsLineEnds,
    OneWalkerPerRow,
    Overrun,
}

impl Mistake {
    /// Its stable identifier, for scripts.
    pub fn id(&self) -> &'static str {
        self.get_entry().id
    }

    /// Formats what the program does wrong, in a few words.
    pub fn format_name(&self) -> String {
        self.get_entry().format_name()
    }

    fn get_entry(&self) -> CatalogueEntry {
        let (id, arguments) = match self {
            Self::Walk(walk) => return walk.get_entry(),
            Self::Stop(stop) => return stop.get_entry(),
            Self::Hang(EndlessChaseKind::Cycle) => ("no-stop", vec![]),
            Self::Hang(EndlessChaseKind::WithLeadIn) => ("waits-for-start", vec![]),
            Self::Hang(EndlessChaseKind::BoxedIn) => ("needs-a-step", vec![]),
            &Self::Cap { unit, max_found, min_missed } => (
                "cap",
                vec![unit.into(), format_thousands(max_found), format_thousands(min_missed)],
            ),
            Self::EarlyStop => ("stops-early", vec![]),
            Self::MissingStop => ("does-not-always-stop", vec![]),
            Self::Miscount(1..) => ("one-too-many", vec![]),
            Self::Miscount(_) => ("one-too-few", vec![]),
            Self::NoZeroForNever(answer) => {
                let printed = answer.map_or("no number".into(), |number| number.to_string());
                ("no-zero-for-never", vec![printed])
            }
            Self::WordsAroundAnswer => ("words-around-answer", vec![]),
            Self::OutputAfterAnswer => ("output-after-answer", vec![]),
            Self::HardCodedPath(path) => ("hard-coded-path", vec![escape_control_characters(path)]),
            Self::ReadsLineEnds => ("reads-line-ends", vec![]),
            Self::OneWalkerPerRow => ("one-walker-per-row", vec![]),
            Self::Overrun => ("overrun", vec![]),
        };
        CatalogueEntry { id, arguments }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry = self.get_entry();
        write!(f, "{}; {}", entry.format_name(), entry.get_advice())
    }
}
