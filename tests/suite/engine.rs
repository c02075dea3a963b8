//! The engine against the brute force.

use std::collections::{BTreeSet, HashSet};
use std::sync::{Arc, LazyLock};

use proptest::prelude::*;
use ttwo::chase::generate::{self, Search};
use ttwo::chase::{
    Cell, Change, Chase, Event, Events, Map, Never, Seek, Simulation, Size, State, Survey, Walker,
    WhatIf,
};
use ttwo::judge::generate_adversarial_map;
use ttwo::store::gallery::GALLERY;

use crate::support::brute_force::{self, BruteForce, WalkerState};
use crate::support::large_maps::Family;
use crate::support::{U32_OVERFLOW_COMB_SIDE, create_proptest_config};

/// They are slow to generate, so all the tests share them.
static ADVERSARIAL_MAPS: LazyLock<Vec<String>> = LazyLock::new(|| {
    (0..128).map(|index| generate_adversarial_map(0, index).to_string()).collect()
});

/// Plain random maps of many shapes, and maps that are hard by nature.
fn maps() -> impl Strategy<Value = String> {
    let plain = (1..20_usize, 1..20_usize, 0.0..0.4).prop_flat_map(|(rows, cols, density)| {
        let count = (rows * cols).max(2);
        let cells = prop::collection::vec(prop::bool::weighted(density), count);
        (cells, 0..count, 1..count).prop_map(move |(cells, farmer, offset)| {
            let mut cells: Vec<_> =
                cells.into_iter().map(|blocked| if blocked { '*' } else { '.' }).collect();
            (cells[farmer], cells[(farmer + offset) % count]) = ('F', 'C');
            cells.chunks(cols).map(|row| String::from_iter(row) + "\n").collect()
        })
    });
    prop_oneof![3 => plain, 1 => prop::sample::select(&ADVERSARIAL_MAPS[..])]
}

fn spot(state: State) -> WalkerState {
    (state.cell.row.into(), state.cell.col.into(), state.heading as usize)
}

fn place(cell: Cell) -> (usize, usize) {
    (cell.row.into(), cell.col.into())
}

fn survey(text: &str) -> Survey {
    Survey::new(Arc::new(Chase::new(text.parse::<Map>().unwrap())))
}

proptest! {
    #![proptest_config(create_proptest_config(500))]

    #[test]
    fn every_minute_matches(text in maps()) {
        let (brute, mut simulation) = (BruteForce::new(&text), Simulation::new(text.parse::<Map>().unwrap()));
        let chase = simulation.chase();
        prop_assert_eq!(chase.map().to_string(), text);
        prop_assert_eq!((chase.answer(), chase.end()), (brute.get_answer() as u64, brute.get_end_minute() as u64));
        for (walker, (lead_in, lap)) in Walker::BOTH.into_iter().zip(&brute.loops) {
            let orbit = chase.orbits()[walker];
            prop_assert_eq!((orbit.lead_in(), orbit.period()), (*lead_in as u64, lap.len() as u64));
        }
        let middle = brute.get_end_minute() / 2;
        let streamed = chase.states_from(middle as u64).map(|states| [spot(states.farmer), spot(states.cows)]);
        prop_assert!(streamed.take(brute.states_by_minute.len() - middle).eq(brute.states_by_minute[middle..].iter().copied()));

        let holds = |now: &Simulation, minute: usize| {
            let counts = [now.visited_pairs(), now.visited_states(Walker::Farmer), now.visited_states(Walker::Cows)];
            assert_eq!(now.minute(), minute as u64);
            assert_eq!([spot(now.states().farmer), spot(now.states().cows)], brute.states_by_minute[minute]);
            assert_eq!(counts.map(|count| count as usize), brute.visited_counts[minute]);
            assert_eq!((now.has_met(), now.passed_through()), (brute.meeting_minute == Some(minute), brute.has_pass_through_at(minute)));
        };
        for minute in 0..=brute.get_end_minute() {
            holds(&simulation, minute);
            prop_assert_eq!(simulation.tick(), minute < brute.get_end_minute());
        }
        for minute in (0..=brute.get_end_minute()).rev() {
            holds(&simulation, minute);
            prop_assert_eq!(simulation.step_back(), minute > 0);
        }
        prop_assert_eq!(simulation.seek(middle as u64), Seek::Reached);
        holds(&simulation, middle);
        prop_assert_eq!(simulation.seek(u64::MAX), Seek::StoppedAtEnd);
        holds(&simulation, brute.get_end_minute());
    }

    #[test]
    fn events_and_breakpoints_match(text in maps(), picks in prop::collection::vec(any::<u16>(), 0..4)) {
        let (brute, survey) = (BruteForce::new(&text), survey(&text));
        let size = survey.chase().map().size();
        let breakpoints: BTreeSet<_> = picks.iter().map(|&pick| size.cell(usize::from(pick) % size.count())).collect();
        let events = Events::new(&survey, &breakpoints);
        let happens = |event, minute: usize| match event {
            Event::End => minute == brute.get_end_minute(),
            Event::PassThrough => brute.has_pass_through_at(minute),
            Event::NearMiss => brute.has_near_miss_at(minute) && !brute.has_near_miss_at(minute - 1),
            Event::Repeat(walker) => minute == brute.loops[walker as usize].0 + brute.loops[walker as usize].1.len(),
            Event::LoopEntry(walker) => minute == brute.loops[walker as usize].0,
            Event::Breakpoint => breakpoints.iter().any(|&cell| brute.states_by_minute[minute].map(brute_force::get_cell).contains(&place(cell))),
        };
        let mut all = BTreeSet::new();
        for event in Event::ALL {
            let minutes: BTreeSet<_> = (0..=brute.get_end_minute()).filter(|&minute| happens(event, minute)).map(|minute| minute as u64).collect();
            for minute in 0..brute.get_end_minute() as u64 + 3 {
                prop_assert_eq!(events.at_or_after(event, minute), minutes.range(minute..).next().copied());
                prop_assert_eq!(events.at_or_before(event, minute), minutes.range(..=minute).next_back().copied());
            }
            all.extend(minutes);
        }
        for minute in 0..=brute.get_end_minute() as u64 {
            prop_assert_eq!(events.next(minute), all.range(minute + 1..).next().copied());
            prop_assert_eq!(events.previous(minute), all.range(..minute).next_back().copied());
        }
    }

    #[test]
    fn cell_visits_match(text in maps()) {
        let (brute, survey) = (BruteForce::new(&text), survey(&text));
        for walker in Walker::BOTH {
            let mut told = Vec::new();
            for cell in survey.chase().map().size().area().cells() {
                for (heading, visits) in survey.visits(walker, cell) {
                    let minutes = std::iter::successors(Some(visits.first), |minute| visits.at_or_after(minute + 1));
                    told.extend(minutes.take_while(|&minute| minute <= brute.get_end_minute() as u64).map(|minute| (minute, spot(State { cell, heading }))));
                }
            }
            told.sort_unstable();
            prop_assert_eq!(told, (0..).zip(brute.states_by_minute.iter().map(|spots| spots[walker as usize])).collect::<Vec<_>>());
        }
    }

    #[test]
    fn the_reason_for_never_is_true(text in maps()) {
        let (brute, survey) = (BruteForce::new(&text), survey(&text));
        let [farmer, cows] = brute.loops.each_ref().map(|(_, lap)| lap.iter().copied().map(brute_force::get_cell).collect::<HashSet<_>>());
        let common = &farmer & &cows;
        prop_assert_eq!(&survey.shared().cells().map(place).collect::<HashSet<_>>(), &common);
        match survey.never() {
            None => prop_assert!(brute.meeting_minute.is_some()),
            Some(Never::Apart) => prop_assert!(brute.meeting_minute.is_none() && common.is_empty()),
            Some(Never::OutOfStep { shared, gcd, cell, remainders }) => {
                prop_assert_eq!((*shared as usize, brute.meeting_minute), (common.len(), None));
                let divides_both = |factor: &usize| brute.loops.iter().all(|(_, lap)| lap.len() % factor == 0);
                prop_assert_eq!(Some(*gcd as usize), (1..=brute.loops[0].1.len()).rfind(divides_both));
                for (walker, (lead_in, lap)) in Walker::BOTH.into_iter().zip(&brute.loops) {
                    let there = (*lead_in as u64..).zip(lap).filter(|(_, spot)| brute_force::get_cell(**spot) == place(*cell));
                    prop_assert!(there.map(|(minute, _)| minute % gcd).collect::<BTreeSet<_>>().iter().eq(&remainders[walker]));
                }
                prop_assert!(remainders.farmer.iter().all(|rest| !remainders.cows.contains(rest)));
            }
        }
    }
}

proptest! {
    #![proptest_config(create_proptest_config(30))]

    #[test]
    fn what_if_matches_making_the_change(text in maps()) {
        let survey = survey(&text);
        let (mut what_if, map) = (WhatIf::new(&survey), survey.chase().map());
        for cell in map.size().area().cells() {
            for change in [Change::Toggle, Change::Start(Walker::Farmer), Change::Start(Walker::Cows)] {
                let mut changed = map.clone();
                let made = match change {
                    Change::Toggle => changed.toggle(cell),
                    Change::Start(walker) => changed.place(walker, cell),
                };
                let expected = made.map(|()| BruteForce::new(&changed.to_string()).meeting_minute.map(|minute| minute as u64));
                prop_assert_eq!(what_if.meeting(change, cell), expected);
            }
        }
    }
}

/// Their chases outlast the short walk, so these go through the congruences.
#[test]
fn searched_maps_match() {
    let mut search = Search::new(Size::new(24, 21).unwrap(), None, generate::seeded(0, 0)).unwrap();
    let mut finds = (0..30).filter_map(|_| search.run(1_000).cloned());
    let find = finds.find(|find| find.minute > 5_000).unwrap();
    assert_eq!(BruteForce::new(&find.map.to_string()).get_answer() as u64, find.minute);
}

#[test]
fn the_largest_map_is_exact() {
    // Both run round the edge, at a fixed distance; 10¹² is 4,096 more than a whole number of laps.
    let chase = Chase::new(Map::empty(Size::new(4096, 4096).unwrap()));
    assert_eq!((chase.meeting(), chase.orbits().farmer.period()), (None, 4 * 4096));
    assert_eq!(chase.states_at(1_000_000_000_000).farmer.cell, Cell::new(0, 0));
}

#[test]
fn each_gallery_map_teaches_what_it_says() {
    let open = |name| {
        let gallery_map = GALLERY.iter().find(|gallery_map| gallery_map.name == name).unwrap();
        survey(&gallery_map.load().first().map.to_string())
    };
    for (name, answer) in [
        ("sample", 49),
        ("after-repeats", 43),
        ("long-chase", 2765),
        ("longest", 3356),
        ("large", 5_988_075),
    ] {
        assert_eq!(open(name).chase().answer(), answer, "{name}");
    }
    assert_eq!(open("pass-through").pass_throughs(), [8]);
    assert_eq!(open("apart").never(), Some(&Never::Apart));
    assert!(matches!(
        open("out-of-step").never(),
        Some(Never::OutOfStep { shared: 2, gcd: 8, .. })
    ));
    assert_eq!(open("boxed-in").footprint(Walker::Cows).looped.cells().count(), 1);
    assert_eq!(open("long-lead-in").chase().orbits().farmer.lead_in(), 82);
    let late = open("after-repeats");
    assert!(Walker::BOTH.iter().all(|&walker| late.chase().orbits()[walker].states() < 43));
    assert!((8..=12).contains(&GALLERY.len()));
}

/// Too long to walk, so this lists each walker's visits and tries the farmer's laps one by one.
#[test]
fn a_chase_past_two_to_the_32_is_exact() {
    let map = Family::Combs(U32_OVERFLOW_COMB_SIDE).map();
    let laps = BruteForce::find_loops(&map.to_string());
    let [(his_lead_in, his), (their_lead_in, theirs)] = &laps;
    assert_eq!((his_lead_in, their_lead_in), (&0, &0));
    let his_cells: HashSet<_> = his.iter().copied().map(brute_force::get_cell).collect();
    let mut expected = u64::MAX;
    for (their_minute, &there) in theirs
        .iter()
        .enumerate()
        .filter(|&(_, &spot)| his_cells.contains(&brute_force::get_cell(spot)))
    {
        for (his_minute, _) in his
            .iter()
            .enumerate()
            .filter(|&(_, &spot)| brute_force::get_cell(spot) == brute_force::get_cell(there))
        {
            let mut minutes = (0..theirs.len()).map(|lap| (his_minute + lap * his.len()) as u64);
            let together =
                minutes.find(|minute| minute % theirs.len() as u64 == their_minute as u64);
            expected = expected.min(together.unwrap_or(u64::MAX));
        }
    }
    assert!((1 << 32..u64::MAX).contains(&expected), "{expected}");
    assert_eq!(Chase::new(map).answer(), expected);
}
