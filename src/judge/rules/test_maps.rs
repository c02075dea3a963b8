//! Loads `assets/rules.in`. A map's heading is the id of the rule that it tests, or `control` for
//! the control of the previous map.

use std::sync::LazyLock;

use super::control::Control;
use super::rule::Rule;
use super::situation::{find_required_rule, list_situations};
use crate::chase::{Chase, Map, text};
use crate::judge::maps::{GALLERY_MAPS, swap_starts};

const CONTROL_HEADING: &str = "control";

/// A map that tests one rule.
#[derive(Clone, Debug)]
pub struct RuleTest {
    pub rule: Rule,
    pub map: Map,
    pub control: Option<Control>,
}

/// Every test, each followed by a copy with swapped starts.
static TESTS: LazyLock<Vec<RuleTest>> = LazyLock::new(|| {
    let mut entries = text::Reader::new(include_str!("../../../assets/rules.in"))
        .map(|entry| entry.expect("rules.in has only valid maps"))
        .peekable();
    let mut tests = Vec::new();
    while let Some(entry) = entries.next() {
        let rule = Rule::ALL.iter().find(|rule| Some(rule.id()) == entry.heading.as_deref());
        let &rule = rule.expect("a test's heading in rules.in is a rule id");
        let control_entry =
            entries.next_if(|next| next.heading.as_deref() == Some(CONTROL_HEADING));
        for transform in [Map::clone, swap_starts] {
            let map = transform(&entry.map);
            let control = control_entry.as_ref().map(|it| Control::new(&map, transform(&it.map)));
            tests.push(RuleTest { rule, map, control });
        }
    }
    tests
});

/// The controls and the gallery's maps, shortest chase first, each with the last rule that it needs.
static OTHER_MAPS: LazyLock<Vec<(Rule, Map)>> = LazyLock::new(|| {
    let controls = TESTS.iter().filter_map(|it| Some((Some(it.rule), &it.control.as_ref()?.map)));
    let gallery_maps = GALLERY_MAPS.iter().map(|map| (None, map));
    let mut chases = Vec::new();
    for (tested_rule, map) in controls.chain(gallery_maps) {
        let chase = Chase::new(map.clone());
        // These maps wait until the tests have isolated each direction.
        let required_rule = find_required_rule(&list_situations(&chase)).max(Rule::StepsEachWay);
        if tested_rule.is_none_or(|rule| rule > required_rule) {
            chases.push((required_rule, chase));
        }
    }
    chases.sort_by_key(|(_, chase)| chase.end());
    chases.into_iter().map(|(rule, chase)| (rule, chase.map().clone())).collect()
});

/// Lists the tests of `rule`.
pub fn list_tests(rule: Rule) -> impl Iterator<Item = &'static RuleTest> {
    TESTS.iter().filter(move |test| test.rule == rule)
}

/// Lists the built-in maps for `rule`: its tests, and then the gallery's maps and later rules'
/// controls that need no later rule. A control has therefore passed by the time that it is shown.
pub fn list_maps(rule: Rule) -> Vec<Map> {
    let rule = match rule {
        Rule::PrintsNumber => Rule::FindsMeeting,
        Rule::NoEarlyStop => Rule::LongerChases,
        rule => rule,
    };
    let other_maps = OTHER_MAPS.iter().filter(|it| it.0 == rule).map(|it| &it.1);
    list_tests(rule).map(|test| &test.map).chain(other_maps).cloned().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chase::{Cell, Grid, Pair, Size};

    fn get_required_rule(map: &Map) -> Rule {
        find_required_rule(&list_situations(&Chase::new(map.clone())))
    }

    #[test]
    fn test_needs_no_later_rule() {
        for RuleTest { rule, map, .. } in TESTS.iter() {
            assert!(get_required_rule(map) <= *rule.max(&Rule::CountsMinutes), "{map}");
        }
    }

    #[test]
    fn control_lacks_only_the_situation_under_test() {
        for RuleTest { rule, map, control } in TESTS.iter().filter(|it| it.rule >= Rule::TurnsRight)
        {
            let Control { map: control_map, absent_situations, is_translation, .. } =
                control.as_ref().unwrap();
            // A translation away from a corner removes two edges.
            assert!(absent_situations.len() == 1 || *is_translation, "{map}{absent_situations:?}");
            assert!(get_required_rule(control_map) <= *rule);
            if *rule != Rule::StepsEachWay {
                assert_eq!(find_required_rule(absent_situations), *rule, "{map}");
                assert!(get_required_rule(control_map) < *rule, "{map}");
            }
        }
    }

    /// Returns the number that precedes `unit` in `caption`, with an optional plural, or 0.
    fn read_count(caption: &str, unit: &str, suffix: &str) -> i16 {
        let phrases = [format!(" {unit} {suffix}"), format!(" {unit}s {suffix}")];
        let before = phrases.iter().find_map(|phrase| Some(caption.split_once(phrase)?.0));
        before.map_or(0, |text| text.rsplit(' ').next().unwrap().parse().unwrap_or(1))
    }

    /// Returns the cell that follows `phrase` in `caption`.
    fn read_cell(caption: &str, phrase: &str) -> Option<Cell> {
        let words: Vec<_> = caption.split_once(phrase)?.1.split([' ', ',']).collect();
        let [row, col] = [words[1], words[3]].map(|word| word.parse::<u16>().unwrap() - 1);
        Some(Cell::new(row, col))
    }

    #[test]
    fn control_differs_by_exactly_what_its_caption_says() {
        for test in TESTS.iter() {
            let Some(Control { map, caption, .. }) = &test.control else { continue };
            let count = |unit, suffix| read_count(caption, unit, suffix);
            let translate = |cell: Cell| {
                let row = cell.row.wrapping_add_signed(count("row", "down") - count("row", "up"));
                let offset = count("column", "right") - count("column", "left");
                Cell::new(row, cell.col.wrapping_add_signed(offset))
            };
            let Pair { farmer, cows } = test.map.starts().map(translate);
            let farmer = read_cell(caption, "farmer starts at ").unwrap_or(farmer);
            let cows = read_cell(caption, "cows start at ").unwrap_or(cows);
            assert_eq!(map.starts(), Pair { farmer, cows }, "{caption}");

            let mut expected = Grid::new(Size::JUDGE);
            test.map.obstacles().cells().for_each(|cell| _ = expected.set(translate(cell), true));
            for (phrase, is_obstacle) in [("is added at ", true), ("is removed at ", false)] {
                read_cell(caption, phrase).map(|cell| expected.set(cell, is_obstacle));
            }
            let count_missing = |grid: &Grid, other: &Grid| {
                grid.cells().filter(|&cell| !other.contains(cell)).count() as i16
            };
            let added_count = count("obstacle", "are added") + count("obstacle", "replace");
            assert_eq!(count_missing(map.obstacles(), &expected), added_count, "{caption}");
            let removed_count = count("obstacle", "are removed");
            assert_eq!(count_missing(&expected, map.obstacles()), removed_count, "{caption}");
        }
    }
}
