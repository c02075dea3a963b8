//! Explains why the walkers never meet, in sentences that a reader can verify.

use itertools::Itertools;

use super::number::{format_count, format_thousands};
use crate::chase::{Cell, Never, Pair, Survey, Visits, Walker};

/// The minutes that are listed for each walker.
const EXAMPLE_COUNT: usize = 3;

/// Why the walkers never meet.
#[derive(Debug)]
pub struct NeverReason {
    /// The simplest true reason. It can be truncated after any sentence.
    pub sentences: Vec<String>,
    /// The cell that the proof names.
    pub cell: Option<Cell>,
}

/// Explains why the walkers never meet, or returns `None` if they meet.
pub fn explain_never(survey: &Survey) -> Option<NeverReason> {
    let create_reason = |sentence: String| NeverReason { sentences: vec![sentence], cell: None };
    Some(match survey.never()? {
        Never::Apart => create_reason(
            "The loops share no cell, and the walkers do not meet on the way in.".to_owned(),
        ),
        Never::OutOfStep { .. } if let Some(gap) = survey.gap_on_same_loop() => create_reason(
            format!("They walk the same loop, {} apart.", format_count(gap, "minute")),
        ),
        Never::OutOfStep { shared, gcd, cell, remainders } => {
            let Pair { farmer, cows } = Pair::from_fn(|walker| {
                let minutes = format_loop_minutes(survey, walker, *cell);
                format!("{minutes}… ({})", describe_remainders(*gcd, &remainders[walker]))
            });
            let other_cells = match shared - 1 {
                0 => "They share no other cell.".to_owned(),
                1 => "They are out of step at the other shared cell too.".to_owned(),
                count => format!(
                    "They are out of step at the other {} shared cells too.",
                    format_thousands(count)
                ),
            };
            let proof = format!("F is in {cell} at {farmer}; C at {cows}.");
            NeverReason { sentences: vec![proof, other_cells], cell: Some(*cell) }
        }
    })
}

/// Formats the first minutes at which the loop of `walker` is in `cell`.
fn format_loop_minutes(survey: &Survey, walker: Walker, cell: Cell) -> String {
    let list_minutes = |(_, visits): (_, Visits)| {
        (0..EXAMPLE_COUNT).filter_map(move |lap| Some(visits.first + lap as u64 * visits.every?))
    };
    let mut minutes: Vec<_> = survey.visits(walker, cell).flat_map(list_minutes).collect();
    minutes.sort_unstable();
    minutes.into_iter().take(EXAMPLE_COUNT).map(format_thousands).join(", ")
}

/// Describes the minutes that leave one of `remainders` when divided by `divisor`, as in `8n+1`.
fn describe_remainders(divisor: u64, remainders: &[u64]) -> String {
    let format_term = |&remainder: &u64| match remainder {
        0 => format!("{}n", format_thousands(divisor)),
        _ => format!("{}n+{}", format_thousands(divisor), format_thousands(remainder)),
    };
    match (divisor, remainders) {
        (2, [0]) => "even".to_owned(),
        (2, [1]) => "odd".to_owned(),
        _ => remainders.iter().map(format_term).join(" or "),
    }
}
