//! Formats the puzzle's values: headings, answers, targets and counts of states.

use super::number::format_thousands;
use crate::chase::{Heading, Pair, Simulation, Target};

/// Returns the arrow that points toward `heading`.
pub const fn get_arrow(heading: Heading) -> char {
    match heading {
        Heading::North => '↑',
        Heading::East => '→',
        Heading::South => '↓',
        Heading::West => '←',
    }
}

/// Formats `meeting` as its minute, or as `never`.
pub fn format_answer(meeting: Option<u64>) -> String {
    meeting.map_or_else(|| "never".to_owned(), format_thousands)
}

/// Formats `meeting` as a judge expects it: its minute, or 0.
pub fn format_judge_answer(meeting: Option<u64>) -> String {
    format_thousands(meeting.unwrap_or(0))
}

/// Formats `meeting` as `Meet at minute N` or `Never meet`.
pub fn format_outcome(meeting: Option<u64>) -> String {
    meeting.map_or_else(
        || "Never meet".to_owned(),
        |minute| format!("Meet at minute {}", format_thousands(minute)),
    )
}

/// Formats `target` as `never`, `a meeting`, `minute 100` or `minutes 200 to 300`.
pub fn format_target(target: Target) -> String {
    match target {
        Target::Never => "never".to_owned(),
        Target::ANY_MEETING => "a meeting".to_owned(),
        Target::Meet { min, max } if min == max => format!("minute {}", format_thousands(min)),
        Target::Meet { min, max } => {
            format!("minutes {} to {}", format_thousands(min), format_thousands(max))
        }
    }
}

/// Returns the name of the map's edge that is ahead of a walker with `heading`.
pub const fn get_edge_name(heading: Heading) -> &'static str {
    ["top", "right", "bottom", "left"][heading as usize]
}

/// Formats the sizes of the visited-state sets: the pair's, the farmer's and the cows'.
pub fn format_visited_counts(simulation: &Simulation) -> [String; 3] {
    let Pair { farmer, cows } = Pair::from_fn(|it| format_thousands(simulation.visited_states(it)));
    let pair = format_thousands(simulation.visited_pairs());
    [format!("Visited states {pair}"), format!("F {farmer}"), format!("C {cows}")]
}
