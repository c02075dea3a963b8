//! A test's control map. Its caption is computed from the two maps, so it names every difference.

use super::situation::{Situation, list_situations};
use crate::chase::{Cell, Chase, Map, Size, Walker};
use crate::text::format_count;

/// A map like a test's, without the situation that the test is for.
#[derive(Clone, Debug)]
pub struct Control {
    pub map: Map,
    /// The situations of the test that this map lacks.
    pub absent_situations: Vec<Situation>,
    /// Whether it has the test's chase, translated.
    pub is_translation: bool,
    /// How it differs from the test, as clauses that follow "where".
    pub caption: String,
}

impl Control {
    /// Compares `map` with `test_map`.
    pub fn new(test_map: &Map, map: Map) -> Self {
        let [test_situations, own_situations] =
            [test_map, &map].map(|map| list_situations(&Chase::new(map.clone())));
        let mut absent_situations = test_situations;
        absent_situations.retain(|situation| !own_situations.contains(situation));

        let translation = describe_translation(test_map, &map);
        let is_translation = translation.is_some();
        let mut caption =
            join_clauses(&translation.unwrap_or_else(|| describe_edits(test_map, &map)));
        if !absent_situations.is_empty() {
            let effects: Vec<_> = absent_situations.iter().map(|it| it.format_absence()).collect();
            caption = format!("{caption}, so {}", join_clauses(&effects));
        }
        Self { map, absent_situations, is_translation, caption }
    }
}

/// Describes `control` as `test` translated, with obstacles for the edges that have moved inwards.
fn describe_translation(test: &Map, control: &Map) -> Option<Vec<String>> {
    let [from, to] = [test, control].map(|map| map.starts().farmer);
    let row_offset = to.row.wrapping_sub(from.row).cast_signed();
    let column_offset = to.col.wrapping_sub(from.col).cast_signed();
    let get_original = |cell: Cell| {
        Cell::new(
            cell.row.wrapping_sub_signed(row_offset),
            cell.col.wrapping_sub_signed(column_offset),
        )
    };
    let (moved, added): (Vec<_>, Vec<_>) =
        control.obstacles().cells().map(get_original).partition(|&cell| Size::JUDGE.contains(cell));
    if control.starts().map(get_original) != test.starts() || !test.obstacles().cells().eq(moved) {
        return None;
    }
    let axes = [(row_offset, "row", ["up", "down"]), (column_offset, "column", ["left", "right"])];
    let distances =
        axes.into_iter().filter(|axis| axis.0 != 0).map(|(offset, unit, directions)| {
            let distance = format_count(offset.unsigned_abs(), unit);
            format!("{distance} {}", directions[usize::from(offset > 0)])
        });
    let mut clauses =
        vec![format!("everything is moved {}", join_clauses(&Vec::from_iter(distances)))];
    match added.len() {
        0 => {}
        1 => clauses.push("an obstacle replaces the edge".into()),
        count => clauses.push(format!("{count} obstacles replace the edges")),
    }
    Some(clauses)
}

/// Describes each start that is moved, and the obstacles that are added and removed.
fn describe_edits(test: &Map, control: &Map) -> Vec<String> {
    let mut clauses = Vec::new();
    for walker in Walker::BOTH {
        let start = control.starts()[walker];
        if start != test.starts()[walker] {
            clauses.push(format!("the {walker} start{} at {start}", walker.verb_ending()));
        }
    }
    for (map, other, verb) in [(control, test, "added"), (test, control, "removed")] {
        let cells = map.obstacles().cells().filter(|&cell| !other.obstacles().contains(cell));
        match cells.collect::<Vec<_>>()[..] {
            [] => {}
            [cell] => clauses.push(format!("an obstacle is {verb} at {cell}")),
            ref cells => clauses.push(format!("{} obstacles are {verb}", cells.len())),
        }
    }
    clauses
}

/// Joins `clauses` as `a, b and c`.
fn join_clauses(clauses: &[String]) -> String {
    match clauses {
        [initial @ .., last] if !initial.is_empty() => format!("{} and {last}", initial.join(", ")),
        _ => clauses.concat(),
    }
}
