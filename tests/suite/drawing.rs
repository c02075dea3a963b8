//! Rendering of the board and the plot, asserted on rasterized output.

use std::collections::{BTreeMap, BTreeSet};

use ratatui::style::Color;
use ttwo::runtime::{Capabilities, Charset, ColorDepth};

use crate::support::brute_force::{BruteForce, WalkerState, get_cell};
use crate::support::pixels::{BoardImage, Point};
use crate::support::solution::SOLUTION_BINARY;
use crate::support::viewer::Viewer;
use crate::support::{LONG_CHASE_MAP, SAMPLE_MAP};

/// Every cell width, in columns, that is large enough to draw a walker as a shape.
const CELL_COLUMN_COUNTS: [u16; 10] = [4, 5, 6, 7, 8, 10, 12, 14, 16, 18];
const FARMER_COLOR: Color = Color::Rgb(0xff, 0xb5, 0x45);
const COWS_COLOR: Color = Color::Rgb(0x66, 0xcc, 0xff);
const GHOST_COLOR: Color = Color::Rgb(0xff, 0x8f, 0xb8);
const GREEN: Color = Color::Rgb(0x7e, 0xe7, 0x87);
const WHITE: Color = Color::Rgb(0xff, 0xff, 0xff);

/// Splits `shape` into slices perpendicular to the heading of `state`, from front to back. Each
/// slice lists the lateral offsets of its points within the walker's cell.
fn slice_shape(board: &BoardImage, shape: &BTreeSet<Point>, state: WalkerState) -> Vec<Vec<i32>> {
    let (left, top) = board.get_cell_origin(get_cell(state));
    let max_offset = board.get_cell_side() - 1;
    let mut slices = BTreeMap::<i32, Vec<i32>>::new();
    for (x, y) in shape.iter().map(|&(x, y)| (x - left, y - top)) {
        let (color_depth, lateral_offset) =
            [(y, x), (max_offset - x, y), (max_offset - y, x), (x, y)][state.2];
        slices.entry(color_depth).or_default().push(lateral_offset);
    }
    assert_eq!(slices.keys().next(), Some(&0), "the tip must touch the front edge of the cell");
    slices.into_values().collect()
}

/// Asserts that the shape in `color` is a symmetric triangle that fills the cell of `state` and
/// points along its heading: a narrow tip, a full-width base, and gradual widening in between.
#[track_caller]
fn assert_walker_shape(board: &BoardImage, color: Color, state: WalkerState) {
    let side_points = board.get_cell_side();
    let slices = slice_shape(board, &board.find_points(color), state);
    let widths: Vec<_> = slices.iter().map(|slice| slice.len() as i32).collect();
    let is_symmetric = slices.iter().all(|slice| {
        let margin = (side_points - slice.len() as i32) / 2;
        slice.iter().copied().eq(margin..side_points - margin)
    });
    let widens_gradually =
        widths.array_windows().all(|[a, b]| (0..=side_points * 2 / 5).contains(&(b - a)));
    let has_tip_and_base = 4 * widths[0] <= side_points && widths.last() == Some(&side_points);
    let fills_cell = (side_points..side_points + 4).contains(&(widths.len() as i32));
    let board_text = board.get_lines().join("\n");
    assert!(
        is_symmetric && widens_gradually && has_tip_and_base && fills_cell,
        "{state:?} {widths:?}\n{board_text}"
    );
}

#[test]
fn walker_shape_indicates_heading_at_every_cell_size() {
    let brute_force = BruteForce::new(SAMPLE_MAP);
    for cell_columns in CELL_COLUMN_COUNTS {
        let mut viewer = Viewer::from_gallery("sample");
        let mut covered_cases = BTreeSet::new();
        for states in &brute_force.states_by_minute[..brute_force.get_end_minute() - 1] {
            // With an odd `cell_columns`, every other row of cells starts in the middle of a
            // character.
            let is_new = states.map(|(row, _, heading)| covered_cases.insert((row % 2, heading)));
            if cell_columns < 8 || is_new.contains(&true) {
                let board = BoardImage::render(&mut viewer, cell_columns);
                for ((state, color), letter) in
                    states.iter().zip([FARMER_COLOR, COWS_COLOR]).zip(["F", "C"])
                {
                    assert_walker_shape(&board, color, *state);
                    for symbol in [letter, ["↑", "→", "↓", "←"][state.2]] {
                        let is_inside = |(point, character): &(Point, &ratatui::buffer::Cell)| {
                            board.get_cell_at(*point) == get_cell(*state) && character.bg == color
                        };
                        assert!(
                            board.find_symbols(symbol).iter().any(is_inside),
                            "{cell_columns} {state:?} {symbol}"
                        );
                    }
                }
            }
            viewer.press_keys("→");
        }
        assert_eq!(covered_cases.len(), 8);
    }
}

#[test]
fn ghost_heading_is_inferred_from_movement() {
    // This program's farmer turns left twice at the top edge, and then moves south.
    let program = ["--program", SOLUTION_BINARY.to_str().unwrap(), "left", "bare"];
    let mut viewer = Viewer::open(&[&["--gallery", "sample", "--paused"], &program[..]].concat());
    for (minute, row) in [("7", 1), ("8", 2)] {
        for cell_columns in [4, 5, 6] {
            let board =
                BoardImage::render(viewer.press_keys("g").submit_text(minute), cell_columns);
            assert_walker_shape(&board, GHOST_COLOR, (row, 5, 2));
            assert!(board.find_symbols("↓").iter().all(|(_, arrow)| arrow.bg != GHOST_COLOR));
        }
    }
}

#[test]
fn ghost_heading_ignores_hidden_steps() {
    // At minute 6 the ghost is still at the top edge, which it reached heading north. Its next step
    // is south.
    let program = ["--program", SOLUTION_BINARY.to_str().unwrap(), "left", "bare"];
    for (options, heading) in [("--paused", 2), ("--hide-outcome", 0)] {
        let args = [&["--gallery", "sample", "--minute", "6", options], &program[..]].concat();
        assert_walker_shape(
            &BoardImage::render(&mut Viewer::open(&args), 6),
            GHOST_COLOR,
            (0, 5, heading),
        );
    }
}

/// Returns the farmer's shape in 20 frames, 49 ms apart, of the minute after `minute`.
fn render_farmer_frames(minute: &str, cell_columns: u16) -> Vec<BTreeSet<Point>> {
    let mut viewer = Viewer::open(&["--gallery", "sample", "--minute", minute, "--speed", "1"]);
    viewer.press_keys("Space");
    (0..20)
        .map(|_| {
            BoardImage::render(viewer.advance_time(49), cell_columns).find_points(FARMER_COLOR)
        })
        .collect()
}

#[test]
fn step_animation_has_subcharacter_resolution() {
    // The farmer steps north after minute 1, and east after minute 6.
    for (minute, direction) in [("1", (0, -1)), ("6", (1, 0))] {
        let frames = render_farmer_frames(minute, 4);
        let project_centroid = |shape: &BTreeSet<Point>| {
            let sum: i32 = shape.iter().map(|(x, y)| x * direction.0 + y * direction.1).sum();
            f64::from(sum) / shape.len() as f64
        };
        let positions: Vec<_> = frames.iter().map(project_centroid).collect();
        // A character is 8 points wide, and a cell is 32.
        assert!(
            positions.array_windows().all(|[a, b]| (-1.0..5.0).contains(&(b - a))),
            "{positions:?}"
        );
        assert!(
            positions[19] - positions[0] > 28.0
                && frames.iter().collect::<BTreeSet<_>>().len() >= 12
        );
    }
}

#[test]
fn turning_walker_has_only_its_two_static_shapes() {
    // In minute 5 the top edge blocks the farmer, who turns east.
    for cell_columns in [4, 5, 10] {
        let expected = ["4", "5"].map(|minute| {
            let mut viewer = Viewer::open(&["--gallery", "sample", "--minute", minute]);
            BoardImage::render(&mut viewer, cell_columns).find_points(FARMER_COLOR)
        });
        let mut shapes = render_farmer_frames("4", cell_columns);
        shapes.dedup();
        assert_eq!(shapes, expected, "{cell_columns}");
    }
}

#[test]
fn meeting_emblem_leaves_the_rulers_intact() {
    // The walkers meet in the top left cell.
    let map = format!("F.........\nC.........\n{}", "..........\n".repeat(8));
    for cell_columns in [4, 5, 6, 10] {
        let board = BoardImage::render(Viewer::from_map(&map).press_keys("End"), cell_columns);
        let (left, top) = board.get_cell_origin((0, 0));
        let emblem = board.find_points(GREEN);
        assert!(emblem.iter().any(|&point| board.get_cell_at(point) == (0, 0)));
        assert!(emblem.iter().all(|&(x, y)| x >= left && y >= top), "{cell_columns}");
    }
}

#[test]
fn particles_at_pass_through_and_meeting_expire_within_one_second() {
    for (name, minute, delay_millis) in [("pass-through", "7", 500), ("sample", "48", 1010)] {
        let mut viewer = Viewer::open(&["--gallery", name, "--minute", minute, "--speed", "1"]);
        // The panel and the timeline use the same symbol for a walker's repeat.
        let count_particles =
            |viewer: &mut Viewer| BoardImage::render(viewer, 4).find_symbols("•").len();
        assert_eq!(count_particles(viewer.press_keys("Space")), 0);
        let particle_count = count_particles(viewer.advance_time(delay_millis).advance_time(200));
        assert!(particle_count >= 6, "{}", viewer.get_text());
        assert_eq!(count_particles(viewer.advance_time(700)), 0);
    }
}

#[test]
fn meeting_marker_is_symmetric_and_editor_marks_its_cell() {
    let brute_force = BruteForce::new(SAMPLE_MAP);
    let meeting_cell = get_cell(brute_force.states_by_minute[brute_force.get_end_minute()][0]);
    for cell_columns in CELL_COLUMN_COUNTS {
        let mut viewer = Viewer::from_gallery("sample");
        let board = BoardImage::render(viewer.press_keys("End"), cell_columns);
        let text = board.get_lines().concat();
        assert!(["F↓", "C↑", "MET"].iter().all(|word| text.contains(word)), "{cell_columns}");
        assert!(
            board.find_symbols("┃").is_empty(),
            "{cell_columns}: no trail may be drawn under the meeting marker"
        );
        let (left, top) = board.get_cell_origin(meeting_cell);
        let max_offset = board.get_cell_side() - 1;
        let marker: BTreeSet<_> = [GREEN, FARMER_COLOR, COWS_COLOR]
            .into_iter()
            .flat_map(|color| board.find_points(color))
            .map(|(x, y)| (x - left, y - top))
            .collect();
        assert!(
            marker.contains(&(-1, max_offset / 2)),
            "{cell_columns}: the meeting marker must extend beyond its cell"
        );
        let is_mirrored = |&(x, y): &Point| {
            marker.contains(&(max_offset - x, y)) && marker.contains(&(x, max_offset - y))
        };
        // Where two block elements approximate a curve equally well, the two halves may differ by a
        // few points.
        let asymmetric_count =
            marker.len() - marker.iter().filter(|point| is_mirrored(point)).count();
        assert!(
            100 * asymmetric_count < marker.len(),
            "{cell_columns}: {asymmetric_count} of {}",
            marker.len()
        );

        let board = BoardImage::render(viewer.press_keys("e"), cell_columns);
        let stars: Vec<_> =
            board.find_symbols("★").iter().map(|star| board.get_cell_at(star.0)).collect();
        assert_eq!(stars, [meeting_cell]);
        assert_eq!(board.get_lines().concat().matches("meet").count(), 1, "{cell_columns}");
    }
}

#[test]
fn orbit_arrowheads_match_walker_headings() {
    let brute_force = BruteForce::new(SAMPLE_MAP);
    let loops = brute_force.loops.iter().flat_map(|(_, states)| states);
    let visited_states: BTreeSet<_> =
        brute_force.states_by_minute.iter().flatten().chain(loops).collect();
    for cell_columns in CELL_COLUMN_COUNTS {
        let board =
            BoardImage::render(Viewer::from_gallery("sample").press_keys("p"), cell_columns);
        let mut headings = BTreeSet::new();
        for (heading, (arrowhead, line_symbols)) in
            [("▲", "│╎"), ("►", "─╌"), ("▼", "│╎"), ("◄", "─╌")].into_iter().enumerate()
        {
            for ((x, y), head) in board.find_symbols(arrowhead) {
                let (row, col) = board.get_cell_at((x, y));
                assert!(
                    visited_states.contains(&(row, col, heading)),
                    "{cell_columns}: {arrowhead} in {row},{col}"
                );
                let neighbors = if heading % 2 == 0 {
                    [(x, y - 16), (x, y + 16)]
                } else {
                    [(x - 8, y), (x + 8, y)]
                };
                if neighbors
                    .map(|point| board.get_character(point))
                    .iter()
                    .any(|line| line.fg == head.fg && line_symbols.contains(line.symbol()))
                {
                    headings.insert(heading);
                }
            }
        }
        assert_eq!(
            headings.len(),
            4,
            "{cell_columns}: each heading must have an arrowhead adjacent to its orbit line"
        );
    }
}

#[test]
fn cursor_border_is_closed_and_preserves_cell_contents() {
    // The first cell is free, the second is an obstacle, and both orbits cross the third.
    for (cell_columns, cursor_cell) in CELL_COLUMN_COUNTS.into_iter().flat_map(|cell_columns| {
        [(3, 7), (2, 7), (1, 2)].map(|cursor_cell| (cell_columns, cursor_cell))
    }) {
        let mut viewer = Viewer::from_gallery("sample");
        let baseline =
            BoardImage::render(viewer.press_keys("e g").submit_text("10 10"), cell_columns);
        let board = BoardImage::render(
            viewer.press_keys("g").submit_text(&format!(
                "{} {}",
                cursor_cell.0 + 1,
                cursor_cell.1 + 1
            )),
            cell_columns,
        );
        let (left, top) = board.get_cell_origin(cursor_cell);
        let border = board.find_points(WHITE);
        let offsets = 0..board.get_cell_side();
        for offset in offsets.clone() {
            for (origin, [dx, dy]) in [
                ((left + offset, top), [0, -1]),
                ((left + offset, top), [0, 1]),
                ((left, top + offset), [-1, 0]),
                ((left, top + offset), [1, 0]),
            ] {
                let ray = (0..board.get_cell_side() + 12)
                    .map(|step| (origin.0 + dx * step, origin.1 + dy * step));
                assert!(
                    (1..=2).contains(&ray.filter(|point| border.contains(point)).count()),
                    "{cell_columns} {cursor_cell:?}"
                );
            }
            for point in offsets.clone().map(|dy| (left + offset, top + dy)) {
                let [actual, original] =
                    [&board, &baseline].map(|board| board.get_character(point).symbol());
                assert!(
                    !border.contains(&point) && (actual == original || "▄▀ ".contains(original)),
                    "{cell_columns} {cursor_cell:?}"
                );
            }
        }
    }
}

#[test]
fn cursor_border_excludes_adjacent_obstacle() {
    // At 5 columns per cell, the first cell starts in the middle of a character and the second ends
    // in the middle of one.
    for (cursor_cell, outside_offset) in [((3, 7), -1), ((6, 3), 40)] {
        let mut viewer = Viewer::from_gallery("sample");
        viewer.press_keys("e p g").submit_text(&format!(
            "{} {}",
            cursor_cell.0 + 1,
            cursor_cell.1 + 1
        ));
        let board = BoardImage::render(&mut viewer, 5);
        let (left, top) = board.get_cell_origin(cursor_cell);
        assert_eq!(
            board.get_color((left + 4, top + outside_offset)),
            board.get_color((left + 4, top + 20))
        );
    }
}

#[test]
fn dense_orbits_in_overview_render_as_outlined_fill() {
    let buffer = Viewer::from_gallery("large").resize(200, 60).press_keys("p").get_buffer();
    let count_characters = |color| buffer.content.iter().filter(|cell| cell.bg == color).count();
    let outline_count = count_characters(Color::Rgb(0xd9, 0x9c, 0x3c));
    let fill_count = count_characters(Color::Rgb(0x49, 0x36, 0x14));
    assert!(
        outline_count > 50 && fill_count > 2 * outline_count,
        "{outline_count} and {fill_count} characters"
    );
}

#[test]
fn trail_and_orbits_have_symbols_in_small_monochrome_cells() {
    let mut viewer =
        Viewer::with_depth(&["--gallery", "large", "--minute", "3000"], ColorDepth::Monochrome);
    viewer.assert_screen_contains("F←╌╌╌");
    // The farmer's lead-in runs up the middle column, and both loops follow the edge of the map.
    let map = format!("{}{}", ".".repeat(39) + "C\n", (".".repeat(40) + "\n").repeat(38));
    let mut viewer = Viewer::with_depth(&["--gallery", "sample"], ColorDepth::Monochrome);
    viewer.paste_text(&(map + &".".repeat(20) + "F" + &".".repeat(19))).press_keys("Home p");
    let interior_row = format!("{}f{}", " ".repeat(19), " ".repeat(18));
    viewer.assert_screen_contains(&format!("&{interior_row}&"));
}

#[test]
fn every_row_is_numbered_at_120_by_30() {
    let screen = Viewer::from_gallery("sample").resize(120, 30).get_text();
    let parse_label = |line: &str| line.split_whitespace().next()?.parse::<u16>().ok();
    let labels: Vec<_> = screen.lines().take(28).skip(2).filter_map(parse_label).collect();
    assert_eq!(labels, Vec::from_iter(1..=10), "{screen}");
}

#[test]
fn row_labels_are_evenly_spaced_at_every_zoom() {
    for (name, height) in
        ["sample", "large"].into_iter().flat_map(|name| (14..44).map(move |height| (name, height)))
    {
        let mut viewer = Viewer::from_gallery(name);
        viewer.resize(120, height);
        for _ in 0..7 {
            let screen = viewer.get_text();
            let row_labels =
                screen.lines().enumerate().take(usize::from(height) - 2).skip(2).filter_map(
                    |(y, line)| {
                        // Skip lines with more than one number: those are the column labels.
                        let board: String = line.chars().take(60).collect();
                        let mut numbers =
                            board.split(' ').filter_map(|word| word.parse::<usize>().ok());
                        numbers.next().xor(numbers.next()).map(|number| (y, number))
                    },
                );
            let row_labels: Vec<_> = row_labels.collect();
            let intervals: BTreeSet<_> =
                row_labels.array_windows().map(|[a, b]| (b.0 - a.0, b.1 - a.1)).collect();
            // A row with an odd number of pixels is two or three lines from the next, by turns.
            let has_every_row =
                intervals.iter().all(|&(line_count, step)| line_count > 1 && step == 1);
            assert!(!row_labels.is_empty() && (intervals.len() <= 1 || has_every_row), "{screen}");
            viewer.press_keys("z");
        }
    }
}

#[test]
fn what_if_labels_are_separated_and_best_is_marked() {
    for cell_columns in CELL_COLUMN_COUNTS {
        let mut viewer = Viewer::from_map(LONG_CHASE_MAP);
        viewer.resize(10 * cell_columns + 40, 5 * cell_columns + 4).press_keys("e w w");
        let board = BoardImage::render(&mut viewer, cell_columns);
        let lines = board.get_lines();
        // The numbers of one map row share a line, and each bracket spans exactly one cell.
        let number_line_count = lines.iter().filter(|line| line.contains(char::is_numeric)).count();
        assert_eq!(number_line_count, 10, "{lines:#?}");
        let [starts, ends] = ["╰", "╯"].map(|symbol| {
            let symbols = board.find_symbols(symbol);
            symbols.iter().map(|found| board.get_cell_at(found.0)).collect::<Vec<_>>()
        });
        assert!(starts == ends && (cell_columns > 5 || starts.len() > 10), "{lines:#?}");
        // These cells have 69, 347, 503, 893 and 2,687.
        let heats = [(0, 0), (0, 9), (2, 6), (5, 8), (1, 7)].map(|cell| {
            let (left, top) = board.get_cell_origin(cell);
            board.get_color((left + 1, top + 9))
        });
        assert_eq!(heats.iter().collect::<std::collections::HashSet<_>>().len(), 5);

        let mut viewer = Viewer::from_gallery("sample");
        let board = BoardImage::render(
            viewer.resize(10 * cell_columns + 40, 5 * cell_columns + 4).press_keys("e w"),
            cell_columns,
        );
        let marked_cells: Vec<_> =
            board.find_symbols("best").iter().map(|found| board.get_cell_at(found.0)).collect();
        assert_eq!(marked_cells, [find_best_toggle(SAMPLE_MAP); 4]);
        let (left, top) = board.get_cell_origin(find_best_toggle(SAMPLE_MAP));
        assert_eq!(
            BoardImage::render(viewer.press_keys("b"), cell_columns).get_color((left + 1, top + 9)),
            GREEN,
            "{cell_columns}"
        );
        // These labels are short, so the labels of one map row share a screen line.
        let lines = board.get_lines();
        assert!(lines.iter().any(|line| line.contains("62") && line.contains("52")), "{lines:#?}");
    }
}

#[test]
fn long_what_if_label_preserves_alignment_of_others() {
    let mut viewer = Viewer::from_gallery("long-chase");
    let lines = BoardImage::render(viewer.press_keys("e w"), 4).get_lines();
    assert!(lines.concat().contains("1751"));
    assert!(lines.iter().any(|line| line.contains("79  26  16")), "{lines:#?}");
}

#[test]
fn visited_heading_arrows_match_history_and_avoid_walkers() {
    let brute_force = BruteForce::new(SAMPLE_MAP);
    for cell_columns in [6, 7, 10] {
        let board = BoardImage::render(
            Viewer::from_gallery("sample").press_keys("g").submit_text("40"),
            cell_columns,
        );
        let arrows = board.find_symbols("↑→↓←");
        let is_free = |&state: &WalkerState| {
            !brute_force.states_by_minute[40].map(get_cell).contains(&get_cell(state))
        };
        for (walker, arrow_color) in
            [Color::Rgb(0xf2, 0xa9, 0x3c), Color::Rgb(0x58, 0xc0, 0xf5)].into_iter().enumerate()
        {
            let to_state = |&(point, arrow): &(Point, &ratatui::buffer::Cell)| {
                let (row, col) = board.get_cell_at(point);
                (row, col, "↑→↓←".find(arrow.symbol()).unwrap() / "↑".len())
            };
            let drawn_states: BTreeSet<_> =
                arrows.iter().filter(|arrow| arrow.1.fg == arrow_color).map(to_state).collect();
            let visited_states =
                brute_force.states_by_minute[..=40].iter().map(|states| states[walker]);
            assert_eq!(drawn_states, visited_states.filter(is_free).collect(), "{cell_columns}");
        }
        for ((x, y), arrow) in arrows {
            let map_cell = board.get_cell_at((x, y - 8));
            assert_eq!(
                map_cell,
                board.get_cell_at((x, y + 7)),
                "{cell_columns}: the arrow spans two map rows"
            );
            let is_occupied = brute_force.states_by_minute[40].map(get_cell).contains(&map_cell);
            assert_eq!(
                is_occupied,
                [FARMER_COLOR, COWS_COLOR].contains(&arrow.bg),
                "{cell_columns} {map_cell:?}"
            );
        }
    }
}

/// Returns the 0-based (row, column) of the cell of the 10×10 `map` whose toggle gives the longest
/// chase.
fn find_best_toggle(map: &str) -> (usize, usize) {
    let evaluate_toggle = |index: usize| {
        let replacement = match &map[index..=index] {
            "." => "*",
            "*" => ".",
            _ => return None,
        };
        Some((
            BruteForce::new(&[&map[..index], replacement, &map[index + 1..]].concat()).get_answer(),
            index,
        ))
    };
    let (_, index) = (0..map.len()).filter_map(evaluate_toggle).max().unwrap();
    (index / 11, index % 11)
}

#[test]
fn plot_fills_its_area_and_dense_window_shows_diagonal() {
    for name in ["longest", "out-of-step", "sample"] {
        let mut viewer = Viewer::from_gallery(name);
        let board = BoardImage::render(viewer.press_keys("End v"), 4);
        // The plot replaces the board, from the board's second column and row down to the caption.
        let background = viewer.get_buffer()[(0, 0)].bg;
        for corner in [(8, 16), (8 * 38 - 1, 16), (8, 16 * 15 - 1), (8 * 38 - 1, 16 * 15 - 1)] {
            assert_ne!(board.get_color(corner), background, "{corner:?} in\n{}", viewer.get_text());
        }
    }
    for name in ["longest", "large"] {
        let board = BoardImage::render(Viewer::from_gallery(name).press_keys("End v"), 4);
        let dots = board.find_points(Color::Rgb(0xb9, 0xca, 0xf5));
        let dots = dots.iter().filter(|&&(x, y)| x % 8 == 0 && y % 8 == 0 && y < 16 * 15);
        let diagonals: Vec<_> = dots.map(|(x, y)| x - y).collect();
        assert!(
            diagonals.len() > 12 && diagonals.iter().collect::<BTreeSet<_>>().len() <= 3,
            "{name}: {diagonals:?}"
        );
    }
}

#[test]
fn plot_title_indicates_partial_view() {
    let mut viewer = Viewer::from_gallery("sample");
    viewer
        .press_keys("v")
        .assert_screen_contains("Visited states (part)")
        .resize(200, 60)
        .assert_screen_excludes("(part)");
}

#[test]
fn plot_diagonal_is_unbroken() {
    let buffer = Viewer::from_gallery("sample")
        .resize(200, 60)
        .press_keys("g")
        .submit_text("40")
        .get_buffer();
    let dot_color = Color::Rgb(0xb9, 0xca, 0xf5);
    let mut pixels = BTreeSet::new();
    for position in buffer.area.positions() {
        let cell = &buffer[position];
        let halves = match cell.symbol() {
            " " => [cell.bg, cell.bg],
            "▀" => [cell.fg, cell.bg],
            "▄" => [cell.bg, cell.fg],
            _ => continue,
        };
        let rows = (2 * position.y..).zip(halves).filter(|half| half.1 == dot_color);
        pixels.extend(rows.map(|(y, _)| (position.x, y)));
    }
    // Each of the 40 dots touches the previous one, above it or to its left.
    let has_predecessor = |&&(x, y): &&(u16, u16)| {
        [(x - 1, y), (x, y - 1), (x - 1, y - 1)].iter().any(|pixel| pixels.contains(pixel))
    };
    assert!(pixels.len() >= 40);
    assert_eq!(pixels.iter().filter(has_predecessor).count(), pixels.len() - 1);
}

#[test]
fn ascii_walker_edges_use_walker_color() {
    let mut viewer = Viewer::open(&["--paused", "--ascii", "--gallery", "sample"]);
    for _ in 0..30 {
        let board = BoardImage::render(viewer.press_keys("→"), 4);
        let strokes = board.find_symbols("/\\_\"[]");
        let has_walker_color =
            |cell: &ratatui::buffer::Cell| [FARMER_COLOR, COWS_COLOR].contains(&cell.fg);
        assert!(
            strokes.len() >= 6 && strokes.iter().all(|(_, cell)| has_walker_color(cell)),
            "{}",
            viewer.get_text()
        );
    }
}

#[test]
fn half_block_walker_narrows_to_tip() {
    let capabilities = Capabilities { charset: Charset::Basic, color_depth: ColorDepth::TrueColor };
    let mut viewer = Viewer::with_capabilities(&["--paused", "--gallery", "sample"], capabilities);
    for states in &BruteForce::new(SAMPLE_MAP).states_by_minute[..30] {
        for cell_columns in [4, 5, 6] {
            let board = BoardImage::render(&mut viewer, cell_columns);
            let (left, top) = board.get_cell_origin(get_cell(states[0]));
            let half_side = board.get_cell_side() / 2;
            let is_in_front_half = |&&(x, y): &&Point| {
                [
                    y - top < half_side,
                    x - left >= half_side,
                    y - top >= half_side,
                    x - left < half_side,
                ][states[0].2]
            };
            let shape = board.find_points(FARMER_COLOR);
            let max_offset = board.get_cell_side() - 1;
            let is_on_front_edge = |&(x, y): &Point| {
                [y == top, x == left + max_offset, y == top + max_offset, x == left][states[0].2]
            };
            assert!(
                shape.iter().any(is_on_front_edge),
                "{cell_columns} {:?} has no tip",
                states[0]
            );
            assert!(
                5 * shape.iter().filter(is_in_front_half).count() < 2 * shape.len(),
                "{}",
                viewer.get_text()
            );
        }
        viewer.press_keys("→");
    }
}

#[test]
fn cursor_beside_a_marker_leaves_no_part_of_its_caption() {
    // They meet at row 1, column 4.
    let rows = ["F.........", "..........", "..........", "..........", "...C......"];
    let mut viewer =
        Viewer::from_map(&format!("{}\n{}", rows.join("\n"), "..........\n".repeat(5)));
    let count_in_screen = |viewer: &Viewer, text| viewer.get_text().matches(text).count();
    viewer.press_keys("e");
    let count_with_caption = count_in_screen(&viewer, "eet");
    viewer.press_keys("→ →");
    assert_eq!(count_in_screen(&viewer, "eet"), count_with_caption - 1);
}
