//! The tint, the orbits and the plot, against sets that a brute force fills.

use std::collections::{HashMap, HashSet};

use itertools::{Itertools, iproduct};

use super::*;
use crate::chase::generate::{random_map, seeded};
use crate::chase::{Area, Cell, ChaseIndex, Heading, Map, Pair, Size, State, Walker};
use crate::judge::generate_adversarial_map;

fn list_maps() -> impl Iterator<Item = Map> {
    let random = |index| random_map(Size::new(37, 43).unwrap(), 0.06, &mut seeded(3, index));
    (0..18).map(|index| generate_adversarial_map(3, index)).chain((0..12).map(random))
}

/// Both walkers at each minute, from the rule alone.
fn simulate_walk(map: &Map) -> impl Iterator<Item = Pair<State>> {
    let next = |states: &Pair<State>| Some(states.map(|state| state.next(map.obstacles())));
    std::iter::successors(Some(map.starts().map(State::start)), next)
}

fn create_board<'a>(map: &Map, zoom: Zoom, side: u16) -> Board<'a> {
    let surface = Surface { extent: Extent { width: side, height: side }, ..Surface::default() };
    Board::new(Projection::new(map.size(), surface, zoom, map.starts().cows), map)
}

#[test]
fn units_match_obstacles_and_visits_at_any_zoom() {
    for map in list_maps() {
        let index = ChaseIndex::new(map.clone());
        let mut seen = Pair::<HashSet<State>>::default();
        for (states, minute) in simulate_walk(&map).zip(0..=index.chase().end().min(150)) {
            for walker in Walker::BOTH {
                seen[walker].insert(states[walker]);
            }
            let zoom = match [1, 3, 7, 8, 16][minute as usize % 5] {
                1 => Zoom { unit_pixels: 2, unit_cells: 1 },
                unit_cells => Zoom { unit_pixels: 1, unit_cells },
            };
            // Every other view has only a part of the map.
            let projection = create_board(&map, zoom, [500, 3][minute as usize % 2]).projection;
            for walker in Walker::BOTH {
                let has_seen = |unit: Area| seen[walker].iter().any(|it| unit.contains(it.cell));
                let expected = projection.list_units().map(has_seen).collect_vec();
                assert_eq!(
                    units::find_entered_units(&index, walker, projection, minute),
                    expected,
                    "{minute}\n{map}"
                );
            }
            let obstacles =
                |unit: Area| unit.cells().filter(|&it| map.obstacles().contains(it)).count() as u32;
            assert_eq!(
                units::count_cells_by_unit(projection, map.obstacles()),
                projection.list_units().map(obstacles).collect_vec()
            );
        }
    }
}

/// A step between two cells, whichever way it is walked.
type Step = (Cell, Cell);

#[test]
fn orbit_is_solid_on_loop_and_dashed_on_lead_in() {
    // The second view has only a part of each map.
    for (map, side) in list_maps().flat_map(|map| [(map.clone(), 500), (map, 28)]) {
        let index = ChaseIndex::new(map.clone());
        let mut board = create_board(&map, Zoom { unit_pixels: 4, unit_cells: 1 }, side);
        board.show_orbits(&index);
        let projection = board.projection;
        for walker in Walker::BOTH {
            let orbit = index.chase().orbits()[walker];
            let path = simulate_walk(&map).map(|states| states[walker].cell);
            let mut expected = HashMap::<Step, LineStyle>::new();
            for (minute, (from, to)) in (0..orbit.states()).zip(path.tuple_windows()) {
                let style =
                    if minute < orbit.lead_in() { LineStyle::Dashed } else { LineStyle::Solid };
                if from != to
                    && [from, to].iter().any(|&cell| projection.get_visible_area().contains(cell))
                {
                    expected.insert((from.min(to), from.max(to)), style);
                }
            }
            let mut drawn = HashMap::<Step, LineStyle>::new();
            for shape in board.draw().shapes {
                let Shape::Line(line) = shape else { continue };
                for (cell, side) in iproduct!(projection.get_visible_area().cells(), Heading::ALL) {
                    // A line crosses a side if it has a point in the cell that is next to that side.
                    let (down, right) = side.delta();
                    let inside = line.ends.intersect(projection.get_cell_rect(cell));
                    let center = projection.get_cell_rect(cell).center();
                    let get_reach = |end: emath::Pos2| {
                        (end - center).dot(emath::vec2(right.into(), down.into()))
                    };
                    if line.role == ColorRole::for_line(walker)
                        && !inside.is_negative()
                        && get_reach(inside.min).max(get_reach(inside.max)) > 1.5
                    {
                        let next = cell.toward(side, 1);
                        drawn.insert((cell.min(next), cell.max(next)), line.style);
                    }
                }
            }
            assert_eq!(drawn, expected, "{walker} in {side} pixels of\n{map}");
        }
    }
}

#[test]
fn plot_matches_visited_set_in_any_window() {
    for map in list_maps() {
        let index = ChaseIndex::new(map.clone());
        let mut indexes = Pair::<HashMap<State, u64>>::default();
        for (states, minute) in simulate_walk(&map).zip(0..4 * map.size().count() as u64) {
            for walker in Walker::BOTH {
                indexes[walker].entry(states[walker]).or_insert(minute);
            }
        }
        let state_by_index = indexes.each_ref().map(|indexes| {
            indexes.iter().map(|(&state, &number)| (number, state)).collect::<HashMap<_, _>>()
        });
        let mut visited = HashSet::new();
        for (states, minute) in simulate_walk(&map).zip(0..=index.chase().end().min(400)) {
            let now = Pair::from_fn(|walker| indexes[walker][&states[walker]]);
            visited.insert(now);
            let seen = (minute % 3 == 0).then_some(minute + minute % 5);
            let capacity = [Extent { width: 7, height: 5 }, Extent { width: 40, height: 30 }]
                [minute as usize % 2];
            let plot = Plot::new(index.chase(), minute, seen, capacity);
            assert!(plot.current == now && plot.is_visited(now));
            let known = Pair::from_fn(|walker| {
                (indexes[walker].len() as u64)
                    .min(seen.unwrap_or(u64::MAX).min(index.chase().end()) + 1)
            });
            let Pair { farmer: columns, cows: rows } = plot.axes.each_ref().map(|it| &it.window);
            assert_eq!(columns.end - columns.start, known.farmer.min(capacity.width.into()));
            assert_eq!(rows.end - rows.start, known.cows.min(capacity.height.into()));
            assert!(columns.end <= known.farmer && rows.end <= known.cows);
            let describe_pair = |(cows, farmer)| {
                let pair = Pair { farmer, cows };
                let cells = Pair::from_fn(|walker| state_by_index[walker][&pair[walker]].cell);
                (pair, visited.contains(&pair), cells.farmer == cells.cows)
            };
            let expected = itertools::iproduct!(rows.clone(), columns.clone()).map(describe_pair);
            itertools::assert_equal(
                plot.dots.iter().map(|dot| (dot.indexes, dot.age.is_some(), dot.is_same_cell)),
                expected.filter(|&(_, is_visited, is_same_cell)| is_visited || is_same_cell),
            );
        }
    }
}
