//! The library's public calls, given arguments that no map has.

use std::collections::BTreeSet;
use std::sync::Arc;

use proptest::prelude::*;
use ttwo::chase::{
    Area, Cell, Change, Chase, Event, Events, Grid, Heading, Map, Size, State, Survey, Visits,
    Walker, WhatIf,
};

use crate::support::{SAMPLE_MAP, create_proptest_config};

/// Cells on the sample, just off it, and as far off as can be.
fn cells() -> impl Strategy<Value = Cell> {
    let place = || prop_oneof![3 => 0..20_u16, 1 => any::<u16>(), 1 => Just(u16::MAX)];
    (place(), place()).prop_map(|(row, col)| Cell::new(row, col))
}

fn minutes() -> impl Strategy<Value = u64> {
    prop_oneof![0..3_u64, any::<u64>(), Just(u64::MAX)]
}

#[test]
fn a_cell_off_the_map_is_refused_by_name() {
    let mut map: Map = SAMPLE_MAP.parse().unwrap();
    let error = map.set_obstacle(Cell::new(0, 18), true).unwrap_err();
    assert_eq!(error.to_string(), "row 1 col 19 is off the map");
    assert!(map.toggle(Cell::new(99, 99)).is_err());
    assert_eq!(map.to_string(), SAMPLE_MAP);
}

#[test]
fn events_at_a_minute_include_only_that_minute() {
    let survey = Survey::new(Arc::new(Chase::new(SAMPLE_MAP.parse::<Map>().unwrap())));
    let breakpoints = BTreeSet::new();
    let events = Events::new(&survey, &breakpoints);
    assert_eq!(events.at(49).collect::<Vec<_>>(), [Event::End]);
    assert_eq!(events.at(1).count(), 0);
}

#[test]
fn single_visit_does_not_recur() {
    assert_eq!([5, 6].map(|minute| Visits::once(5).at_or_after(minute)), [Some(5), None]);
}

proptest! {
    #![proptest_config(create_proptest_config(600))]

    #[test]
    fn a_map_changes_only_at_the_cell_named(cell in cells()) {
        let before: Map = SAMPLE_MAP.parse().unwrap();
        let survey = Survey::new(Arc::new(Chase::new(before.clone())));
        let (mut map, is_on_map) = (before.clone(), before.size().contains(cell));
        let toggled = map.toggle(cell);
        prop_assert_eq!(toggled.is_ok(), is_on_map && before.walker_at(cell).is_none());
        let differing = SAMPLE_MAP.bytes().zip(map.to_string().bytes()).filter(|(a, b)| a != b).count();
        prop_assert_eq!(differing, usize::from(toggled.is_ok()));
        prop_assert_eq!(WhatIf::new(&survey).meeting(Change::Toggle, cell).is_ok(), toggled.is_ok());
        prop_assert!(is_on_map || survey.visits(Walker::Cows, cell).next().is_none());
        prop_assert!(is_on_map || before.obstacles().clearance(cell, Heading::West) == 0);
    }

    #[test]
    fn a_grid_holds_only_cells_of_its_map(first in cells(), last in cells(), cell in cells()) {
        let (area, mut grid) = (Area { first, last }, Grid::new(Size::JUDGE));
        let inside: BTreeSet<_> = Size::JUDGE.area().cells().filter(|&cell| area.contains(cell)).collect();
        grid.fill(area);
        prop_assert_eq!(&grid.cells().collect::<BTreeSet<_>>(), &inside);
        prop_assert_eq!(grid.count_in(area) as usize, inside.len());
        prop_assert_eq!(grid.contains(cell), inside.contains(&cell));
        prop_assert_eq!(grid.clone().set(cell, true), Size::JUDGE.contains(cell) && !inside.contains(&cell));
        prop_assert!(area.cells().take(3).all(|cell| area.contains(cell) && area.nearest(cell) == cell));

        let mut other = Grid::new(Size::new(3, 30).unwrap());
        other.fill(other.size().area());
        grid.intersect(&other);
        prop_assert!(grid.cells().collect::<BTreeSet<_>>().iter().eq(inside.iter().filter(|cell| cell.row < 3)));
    }

    #[test]
    fn arithmetic_never_overflows(a in cells(), b in cells(), first in minutes(), every in minutes(), minute in minutes()) {
        let heading = Heading::West.turned(minute as usize);
        let moved = State { cell: a, heading }.advanced(b.row).cell;
        prop_assert_eq!(moved.toward(heading.turned(2), b.row), a);
        prop_assert_eq!(a.distance(b), b.distance(a));
        prop_assert_eq!(a.to_string(), format!("row {} col {}", u32::from(a.row) + 1, u32::from(a.col) + 1));

        let visits = Visits { first, every: Some(every) };
        prop_assert!(visits.at_or_after(minute).is_none_or(|visit| visit >= minute));
        prop_assert!(visits.at_or_before(minute).is_none_or(|visit| visit <= minute));
        let survey = Survey::new(Arc::new(Chase::new(SAMPLE_MAP.parse::<Map>().unwrap())));
        let next = Events::new(&survey, &[a, b].into()).next(minute);
        prop_assert_eq!(next.is_some(), minute < 49);
    }
}
