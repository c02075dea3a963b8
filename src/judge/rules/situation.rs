//! The situations that occur in a chase, which determine the rules that it needs.

use super::rule::Rule;
use crate::chase::{Cell, Chase, Heading, Pair, Size, State, Walker};

/// The maximum length of a chase that tests a rule of movement.
pub const MAX_SHORT_CHASE_MINUTES: usize = 15;

/// Something that a program must handle correctly in a chase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Situation {
    Step(Heading),
    /// A walker with this heading turns at an obstacle.
    ObstacleAhead(Heading),
    BothTurn,
    /// After minute 0, a walker is in the outermost row or column on this side, or beyond it.
    AtEdge(Heading),
    StepOntoStart,
    StartsInOneRow,
    StartsAdjacent,
    StartAtEdge,
    /// A walker steps into the cell that the other leaves.
    Following,
    Passing,
    NoMeeting,
    /// The meeting is after [`MAX_SHORT_CHASE_MINUTES`].
    LongChase,
}

impl Situation {
    /// The first rule whose tests may include it.
    pub fn rule(self) -> Rule {
        use Heading::{East, North, South, West};
        match self {
            // The first tests are a corridor, in which a walker reverses and walks south.
            Self::Step(North | South) | Self::ObstacleAhead(North | East) => Rule::CountsMinutes,
            Self::Step(East) => Rule::TurnsRight,
            Self::Step(West) | Self::ObstacleAhead(South | West) => Rule::StepsEachWay,
            Self::BothTurn => Rule::BothTurn,
            Self::AtEdge(_) => Rule::TurnsAtEdges,
            Self::StepOntoStart => Rule::StartCellsFree,
            Self::StartsInOneRow | Self::StartsAdjacent | Self::StartAtEdge => Rule::StartsAnywhere,
            Self::Following => Rule::Following,
            Self::Passing => Rule::Passing,
            Self::NoMeeting => Rule::ZeroForNever,
            Self::LongChase => Rule::LongerChases,
        }
    }

    /// Formats a clause that says that it does not occur.
    pub fn format_absence(self) -> String {
        match self {
            Self::Step(heading) => format!("nobody steps {heading}"),
            Self::ObstacleAhead(heading) => format!("nobody faces an obstacle to the {heading}"),
            Self::BothTurn => "they never turn in the same minute".into(),
            Self::AtEdge(side) => {
                let lines = ["top row", "last column", "bottom row", "first column"];
                format!("nobody is in the {}", lines[side as usize])
            }
            Self::StepOntoStart => "nobody steps onto a start cell".into(),
            Self::StartsInOneRow => "they start in different rows".into(),
            Self::StartsAdjacent => "they do not start next to each other".into(),
            Self::StartAtEdge => "nobody starts at an edge".into(),
            Self::Following => "nobody steps into a cell as the other leaves it".into(),
            Self::Passing => "they do not pass through each other".into(),
            Self::NoMeeting => "they meet".into(),
            Self::LongChase => "they meet sooner".into(),
        }
    }

    /// Lists the distinct situations in `walk`, which runs from minute 0 to a meeting.
    pub fn list_in_walk(walk: impl Iterator<Item = Pair<State>>) -> Vec<Self> {
        let walk: Vec<_> = walk.take(MAX_SHORT_CHASE_MINUTES + 2).collect();
        if walk.len() > MAX_SHORT_CHASE_MINUTES + 1 {
            return vec![Self::LongChase];
        }
        let starts @ Pair { farmer, cows } = walk[0].map(|state| state.cell);
        let is_at_edge = |cell| Heading::ALL.into_iter().any(|side| touches_edge(cell, side));
        let at_start = [
            (farmer.row == cows.row, Self::StartsInOneRow),
            (farmer.distance(cows) == 1, Self::StartsAdjacent),
            (is_at_edge(farmer) || is_at_edge(cows), Self::StartAtEdge),
        ];
        let in_minutes = walk.array_windows().flat_map(|&[before, after]| {
            Walker::BOTH.map(|walker| Self::test_minute(walker, before, after, starts))
        });
        let candidates = at_start.into_iter().chain(in_minutes.flatten());
        // There are so few situations that a linear search is faster than a hash set.
        let mut situations = Vec::new();
        candidates.for_each(|(occurs, situation)| {
            if occurs && !situations.contains(&situation) {
                situations.push(situation);
            }
        });
        situations
    }

    /// Lists the situations that `walker` could be in during one minute, with whether each occurs.
    fn test_minute(
        walker: Walker,
        before: Pair<State>,
        after: Pair<State>,
        starts: Pair<Cell>,
    ) -> impl Iterator<Item = (bool, Self)> {
        let [old_cells, new_cells] = [before, after].map(|states| states.map(|state| state.cell));
        let has_stepped = Pair::from_fn(|walker| old_cells[walker] != new_cells[walker]);
        let is_swap = old_cells.swaps_with(new_cells);
        let cell = new_cells[walker];
        let other = walker.other();
        let is_ahead_on_map = Size::JUDGE.contains(before[walker].ahead());
        let situations = [
            (has_stepped[walker], Self::Step(after[walker].heading)),
            (!has_stepped[walker] && is_ahead_on_map, Self::ObstacleAhead(before[walker].heading)),
            (!has_stepped[walker] && !has_stepped[other], Self::BothTurn),
            (
                has_stepped[walker] && [starts.farmer, starts.cows].contains(&cell),
                Self::StepOntoStart,
            ),
            (has_stepped[other] && cell == old_cells[other] && !is_swap, Self::Following),
            (is_swap, Self::Passing),
        ];
        let edges = Heading::ALL.map(|side| (touches_edge(cell, side), Self::AtEdge(side)));
        situations.into_iter().chain(edges)
    }
}

/// Lists the distinct situations in `chase`.
pub fn list_situations(chase: &Chase) -> Vec<Situation> {
    match chase.meeting() {
        Some(minute) => Situation::list_in_walk(chase.states_from(0).take(minute as usize + 1)),
        None => vec![Situation::NoMeeting],
    }
}

/// Finds the last rule that a program needs in order to handle `situations`.
pub fn find_required_rule(situations: &[Situation]) -> Rule {
    situations.iter().map(|situation| situation.rule()).fold(Rule::CountsMinutes, Rule::max)
}

/// Whether the neighbour of `cell` on `side` is outside a judge's map.
fn touches_edge(cell: Cell, side: Heading) -> bool {
    !Size::JUDGE.contains(cell.toward(side, 1))
}
