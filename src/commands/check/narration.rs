//! Describes a chase in sentences.

use super::text::NO_BREAK_SPACE;
use crate::chase::{Chase, Pair, State, Walker};
use crate::text::{format_thousands, get_edge_name};

/// Only the last minute of a longer chase is described.
const MAX_DESCRIBED_MINUTES: u64 = 15;

/// Describes `chase`, with one sentence for each run of minutes that have the same description.
pub fn describe_chase(chase: &Chase) -> Vec<String> {
    let Some(meeting) = chase.meeting() else { return vec![describe_repeat(chase)] };
    let first_minute = if meeting <= MAX_DESCRIBED_MINUTES { 1 } else { meeting };
    let minutes: Vec<_> =
        (first_minute..=meeting).map(|minute| (minute, describe_minute(chase, minute))).collect();
    let format_sentence = |chunk: &[(u64, String)]| match chunk {
        [(first, text), .., (last, _)] => format!("Minutes {first}-{last}: {text}."),
        _ => format!("Minute {}: {}.", format_thousands(chunk[0].0), chunk[0].1),
    };
    minutes.chunk_by(|first, second| first.1 == second.1).map(format_sentence).collect()
}

fn describe_repeat(chase: &Chase) -> String {
    let Pair { farmer, cows } = chase.orbits();
    let boxed_in_sentence = match (farmer.states(), cows.states()) {
        (4, 4) => "Both are boxed in, and only turn. ",
        (4, _) => "The farmer is boxed in, and only turns. ",
        (_, 4) => "The cows are boxed in, and only turn. ",
        _ => "",
    };
    let repeat_minute = format_thousands(chase.repeat());
    let loop_start = format_thousands(chase.orbits().get_last_loop_entry());
    format!(
        "{boxed_in_sentence}At minute {repeat_minute} both are as they were at minute {loop_start}, \
         without having met."
    )
}

/// Describes what both walkers do in `minute`. One that steps into the other's cell is last.
fn describe_minute(chase: &Chase, minute: u64) -> String {
    let before = chase.states_at(minute - 1);
    let [old_cells, new_cells] =
        [before, chase.states_at(minute)].map(|it| it.map(|state| state.cell));
    let is_following = |walker: Walker| new_cells[walker] == old_cells[walker.other()];
    let last_walker = if is_following(Walker::Farmer) { Walker::Farmer } else { Walker::Cows };
    let [first_action, last_action] = [last_walker.other(), last_walker]
        .map(|walker| describe_action(chase, walker, before[walker]));
    let result = if new_cells.farmer == new_cells.cows {
        format!(", and they meet at {}", new_cells.farmer.to_string().replace(' ', NO_BREAK_SPACE))
    } else if old_cells.swaps_with(new_cells) {
        ", so they pass through each other".to_owned()
    } else if is_following(last_walker) {
        ", into the cell that the other has just left".to_owned()
    } else {
        String::new()
    };
    format!("{first_action}; {last_action}{result}")
}

fn describe_action(chase: &Chase, walker: Walker, state: State) -> String {
    let suffix = walker.verb_ending();
    let map = chase.map();
    let heading = state.heading;
    if !state.is_blocked(map.obstacles()) {
        let start_owner = map.walker_at(state.ahead());
        let destination =
            start_owner.map_or_default(|owner| format!(" onto the {} start cell", owner.letter()));
        return format!("the {walker} step{suffix} {heading}{destination}");
    }
    let blocker = if map.size().contains(state.ahead()) {
        "a *".to_owned()
    } else {
        format!("the {} edge", get_edge_name(heading))
    };
    format!("the {walker} face{suffix} {blocker} and turn{suffix} {}", heading.turned(1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chase::Map;

    #[test]
    fn describe_chase_names_each_special_situation() {
        for (map_text, expected) in [
            ("F*C", "Both are boxed in"),
            ("F*C.", "The farmer is boxed in"),
            (".F*C", "The cows are boxed in"),
            ("..\n..\n..\n..\nFC", "Minutes 1-4: the farmer steps north; the cows step north."),
        ] {
            let text = describe_chase(&Chase::new(map_text.parse::<Map>().unwrap())).join(" ");
            assert!(text.contains(expected), "{map_text}: {text}");
        }
    }

    #[test]
    fn describe_minute_names_a_swap_and_a_vacated_cell() {
        for (map_text, minute, expected) in [
            (include_str!("../../../assets/maps/pass-through.in"), 8, "pass through each other"),
            (".\nF\nC", 1, "into the cell that the other has just left"),
        ] {
            let text = describe_minute(&Chase::new(map_text.parse::<Map>().unwrap()), minute);
            assert!(text.ends_with(expected), "{map_text}: {text}");
        }
    }
}
