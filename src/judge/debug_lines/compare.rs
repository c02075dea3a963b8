//! Compares a printed walk with the true one, and describes the first difference.

use super::position::{Position, PositionLog, get_coordinates};
use crate::chase::{Chase, Pair, State, Walker};
use crate::text::format_thousands;

/// A printed walk, and how it compares with the true one.
#[derive(Clone, Debug)]
pub struct WalkComparison {
    /// A walker that is not printed has an empty log.
    pub logs: Pair<PositionLog>,
    /// The first minute that differs or, if none does, the last one printed.
    pub minute: u64,
    pub difference: Option<Difference>,
    /// If nothing differs and the program is known to stop at `minute`, a clause on that minute.
    pub ending: Option<String>,
}

/// The first printed position that is wrong.
#[derive(Clone, Debug)]
pub struct Difference {
    pub walker: Walker,
    pub printed: Position,
    /// The rule that applied and what the program did instead, with no full stop.
    pub explanation: String,
}

impl WalkComparison {
    /// Compares `logs` with `chase`. Returns `None` if both are empty.
    pub(super) fn new(logs: Pair<PositionLog>, chase: &Chase) -> Option<Self> {
        let last_minute = Walker::BOTH.into_iter().filter_map(|it| logs[it].last_minute()).min()?;
        let first_wrong =
            (0..=last_minute).zip(chase.states_from(0)).find_map(|(minute, states)| {
                Walker::BOTH.into_iter().find_map(|walker| {
                    let printed = logs[walker]
                        .get_position(minute)
                        .filter(|it| !it.matches(states[walker]))?;
                    let explanation = explain_difference(chase, minute, walker, printed);
                    Some((minute, Difference { walker, printed: printed.clone(), explanation }))
                })
            });
        let is_complete = |log: &PositionLog| log.last_minute().is_some() && !log.is_truncated;
        let has_ending =
            first_wrong.is_none() && is_complete(&logs.farmer) && is_complete(&logs.cows);
        let ending = has_ending.then(|| describe_last_minute(chase, last_minute));
        let (minute, difference) = first_wrong.unzip();
        Some(Self { logs, minute: minute.unwrap_or(last_minute), difference, ending })
    }

    /// Formats `First difference: minute N` or `Right through minute N`.
    pub fn format_title(&self) -> String {
        match self.difference {
            Some(_) => format!("First difference: minute {}", format_thousands(self.minute)),
            None => format!("Right through minute {}", format_thousands(self.minute)),
        }
    }
}

/// Explains what `walker` should have done in `minute`, and what `printed` shows that it did.
fn explain_difference(chase: &Chase, minute: u64, walker: Walker, printed: &Position) -> String {
    let Some(previous_minute) = minute.checked_sub(1) else {
        return if printed.coordinates == get_coordinates(chase.states_at(0)[walker]) {
            format!("your {walker} did not start facing north")
        } else {
            format!("your {walker} did not start on the {}", walker.letter())
        };
    };
    let map = chase.map();
    let find_blocked =
        |minute| chase.states_at(minute).map(|it: State| it.is_blocked(map.obstacles()));
    let both = Pair { farmer: true, cows: true };
    let state = chase.states_at(previous_minute)[walker];
    let (row, col) = get_coordinates(state);
    let (row_delta, col_delta) = state.heading.delta();
    let is_ahead = printed.coordinates == (row + i64::from(row_delta), col + i64::from(col_delta));
    let (printed_row, printed_col) = printed.coordinates;
    let distance = printed_row.abs_diff(row).saturating_add(printed_col.abs_diff(col));
    if find_blocked(previous_minute)[walker] {
        let situation = match () {
            () if find_blocked(previous_minute) == both => "both were blocked",
            () if map.size().contains(state.ahead()) => "an obstacle was ahead",
            () => "the edge was ahead",
        };
        let action = match printed.heading {
            _ if is_ahead => "walked on",
            _ if distance == 1 => "stepped instead of only turning",
            _ if distance > 1 => "jumped to another cell",
            Some(heading) if heading == state.heading => "did not turn",
            _ => "did not turn right",
        };
        return format!("{situation}, and your {walker} {action}");
    }
    let action = match distance {
        _ if is_ahead => "turned as well as stepping",
        0 => "did not step",
        _ => "went another way",
    };
    // Without printed headings, a wrong turn appears only in the next minute's cell.
    let heading = state.heading;
    match minute.checked_sub(2).map(find_blocked) {
        Some(was_blocked) if was_blocked[walker] && printed.heading.is_none() => {
            let context = if was_blocked == both { "both were blocked, so " } else { "" };
            format!(
                "{context}your {walker} should have turned right and then stepped {heading}, but {action}"
            )
        }
        _ => format!("the way {heading} was clear, and your {walker} {action}"),
    }
}

/// Describes the state of `chase` at `minute`, at which the program stopped.
fn describe_last_minute(chase: &Chase, minute: u64) -> String {
    let state_numbers = chase.orbits().map(|orbit| orbit.number_at(minute));
    let first_occurrence = chase.minute_of(state_numbers).expect("the pair occurs at `minute`");
    match chase.meeting() {
        Some(meeting) if meeting < minute => {
            format!("it walked on past the meeting at minute {}", format_thousands(meeting))
        }
        Some(meeting) if meeting == minute => {
            "they are in one cell: this is the meeting".to_owned()
        }
        Some(meeting) if meeting == minute + 1 => "they meet a minute later".to_owned(),
        _ if first_occurrence < minute => {
            format!("that pair of states repeats minute {}", format_thousands(first_occurrence))
        }
        _ if minute + 1 == chase.repeat() => {
            "the next pair of states is the first repeat".to_owned()
        }
        _ => "it stopped too soon, since no pair of states had repeated".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chase::{Heading, Map};

    fn solve_map(text: &str) -> Chase {
        Chase::new(text.parse::<Map>().unwrap())
    }

    #[test]
    fn explain_difference_names_a_wrong_heading() {
        // The farmer steps north in minute 1, and turns east in minute 2.
        let chase = solve_map("...\nF..\n..C");
        for (minute, coordinates, expected) in [
            (0, (1, 0), "your farmer did not start facing north"),
            (1, (0, 0), "the way north was clear, and your farmer turned as well as stepping"),
            (2, (0, 0), "the edge was ahead, and your farmer did not turn right"),
        ] {
            let printed =
                Position { coordinates, heading: Some(Heading::West), line: String::new() };
            assert_eq!(explain_difference(&chase, minute, Walker::Farmer, &printed), expected);
        }
    }

    #[test]
    fn describe_last_minute_relates_it_to_the_meeting_or_the_repeat() {
        let sample = solve_map(include_str!("../../../assets/maps/sample.in"));
        // Both walkers only turn, so the pair repeats every four minutes.
        let boxed_in = solve_map("F*C");
        for (chase, minute, expected) in [
            (&sample, 50, "it walked on past the meeting at minute 49"),
            (&boxed_in, 3, "the next pair of states is the first repeat"),
            (&boxed_in, 5, "that pair of states repeats minute 1"),
        ] {
            assert_eq!(describe_last_minute(chase, minute), expected);
        }
    }
}
