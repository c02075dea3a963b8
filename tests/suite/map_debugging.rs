//! Tests of why the walkers miss, what an edit changed, and which edit reaches a target.

use crossterm::event::MouseButton;
use itertools::Itertools;
use ttwo::chase::generate::{random_map, seeded};
use ttwo::chase::{Map, Size};

use crate::support::brute_force::BruteForce;
use crate::support::viewer::Viewer;
use crate::support::{SAMPLE_MAP, TestDirectory, assert_contains};

/// Returns the panel's words at 80×24, joined by single spaces.
fn get_panel_words(viewer: &Viewer) -> String {
    let screen = viewer.get_text();
    let mut lines = screen.lines().map(|line| line.chars().skip(47).take(31).collect::<String>());
    lines.join(" ").split_whitespace().join(" ")
}

/// Finds a map on which the walkers never meet, and its near misses, none of which is a swap.
fn find_map_with_near_misses() -> (String, Vec<usize>) {
    let create_candidate = |index| {
        let text = random_map(Size::JUDGE, 0.15, &mut seeded(5, index)).to_string();
        let walk = BruteForce::new(&text);
        let minutes =
            (0..=walk.get_end_minute()).filter(|&it| walk.has_near_miss_at(it)).collect_vec();
        let has_swap = minutes.iter().any(|&minute| walk.has_pass_through_at(minute));
        (walk.meeting_minute.is_none() && minutes.len() > 2 && !has_swap).then_some((text, minutes))
    };
    (0..).find_map(create_candidate).unwrap()
}

/// Runs the editor's search until it ends by itself.
fn finish_search(viewer: &mut Viewer) -> &mut Viewer {
    while viewer.get_text().contains("SEARCH") {
        viewer.advance_time(0).wait_for_workers();
    }
    viewer
}

#[test]
fn next_event_stops_at_each_near_miss_and_names_the_late_walker() {
    let (map, minutes) = find_map_with_near_misses();
    let walk = BruteForce::new(&map);
    let mut viewer = Viewer::from_map(&map);
    viewer.assert_screen_contains("≈");
    let mut sentences = Vec::new();
    for _ in 0..minutes.len() + 5 {
        sentences.push(get_panel_words(viewer.press_keys("n")));
    }
    for minute in minutes {
        let [before, after] =
            [minute - 1, minute].map(|it| walk.states_by_minute[it].map(|it| (it.0, it.1)));
        let late_index = usize::from(after[1] == before[0]);
        let subject = ["the farmer is", "the cows are"][late_index];
        let (row, column) = after[late_index];
        let words = sentences.iter().find(|it| it.contains(&format!("Minute {minute} "))).unwrap();
        assert_contains(
            words,
            &format!("{subject} a minute late at row {} col {}", row + 1, column + 1),
        );
    }
}

#[test]
fn following_is_one_stop_and_labels_each_minute() {
    let mut viewer = Viewer::from_map(".\n.\n.\n.\nC\nF\n");
    viewer.press_keys("n").assert_minute("1");
    assert!(viewer.get_text().matches("near miss").count() > 3);
    viewer.press_keys("n").assert_minute("5");
}

#[test]
fn hidden_outcome_hides_near_misses_the_chart_and_the_last_edit() {
    let (map, minutes) = find_map_with_near_misses();
    let mut viewer = Viewer::from_map(&map);
    viewer.resize(120, 40).press_keys("e R").submit_text("10x11").press_keys("u Esc g");
    viewer.submit_text(&minutes[0].to_string());
    let texts = ["near miss", "Distance", "Was "];
    assert!(texts.iter().all(|text| viewer.get_text().contains(text)), "{}", viewer.get_text());
    viewer.press_keys("x");
    assert!(!texts.iter().any(|text| viewer.get_text().contains(text)), "{}", viewer.get_text());
    viewer.press_keys("e a").assert_screen_contains("give the outcome away");
}

#[test]
fn distance_chart_marks_the_current_minute_and_seeks_on_click() {
    let mut viewer = Viewer::from_gallery("sample");
    let screen = viewer.resize(120, 30).assert_screen_contains("Distance apart: 6").get_text();
    let (row, line) = screen.lines().find_position(|line| line.contains('▲')).unwrap();
    let left = line.chars().position(|symbol| symbol == '▲').unwrap();
    let right = line.chars().positions(|symbol| symbol == '9').last().unwrap();
    viewer.drag_mouse(MouseButton::Left, &[(right as u16, row as u16 - 1)]).assert_minute("49");
    viewer.assert_screen_contains("Distance apart: 0");
    viewer.drag_mouse(MouseButton::Left, &[(left as u16, row as u16 - 1)]).assert_minute("0");
}

#[test]
fn each_walkers_count_stops_at_its_repeat_while_the_pairs_grows() {
    let mut viewer = Viewer::from_gallery("after-repeats");
    let walk = BruteForce::new(&viewer.session.map().to_string());
    for [pair, farmer, cows] in walk.visited_counts {
        assert_contains(
            &get_panel_words(&viewer),
            &format!("Visited states {pair} F {farmer} C {cows}"),
        );
        viewer.press_keys("→");
    }
    let words = get_panel_words(viewer.press_keys("g").submit_text("16"));
    assert_contains(&words, "A repeat test on each walker alone would stop here, and be wrong.");
}

#[test]
fn table_labels_every_turn_at_four_digit_minutes() {
    let mut viewer = Viewer::from_gallery("long-chase");
    let walk = BruteForce::new(&viewer.session.map().to_string());
    for minute in (1..100).chain(2700..=2765) {
        let screen = viewer.press_keys("g").submit_text(&minute.to_string()).get_text();
        let row = screen.lines().find(|line| line.contains('▸')).unwrap();
        let [before, after] =
            [minute - 1, minute].map(|it| walk.states_by_minute[it].map(|it| it.2));
        assert_eq!(row.contains("turn"), before != after, "{row}");
    }
}

#[test]
fn edit_shows_what_changed_until_escape() {
    let mut viewer = Viewer::from_gallery("sample");
    // The obstacle is two cells ahead of the farmer.
    viewer.press_keys("e ↑ ↑ Space ↓ ↓");
    let expected = BruteForce::new(&viewer.session.map().to_string()).get_answer();
    assert_ne!(expected, 49);
    viewer.assert_panel_contains("Was 49").assert_panel_contains("Paths differ from minute 2");
    let get_board = |viewer: &Viewer| {
        viewer
            .get_text()
            .lines()
            .take(22)
            .flat_map(|line| line.chars().take(46))
            .collect::<String>()
    };
    let board = get_board(viewer.press_keys("Esc"));
    assert!(board.matches('+').count() == 1 && board.contains('╎'), "{}", viewer.get_text());
    viewer.press_keys("n").assert_minute("2").assert_screen_contains("Δ");
    let board = get_board(viewer.press_keys("Esc").assert_screen_excludes("Was 49"));
    assert!(!board.contains(['+', '╎']));
    viewer
        .press_keys("e g")
        .submit_text("10 10")
        .press_keys("Space")
        .assert_panel_contains("Same paths");
}

#[test]
fn reload_restores_the_chosen_minute() {
    let directory = TestDirectory::with_files(&[("a.in", SAMPLE_MAP)]);
    let path = directory.join("a.in");
    let mut viewer = Viewer::open(&[path.to_str().unwrap(), "--minute", "30"]);
    std::fs::write(&path, "F.C\n").unwrap();
    viewer.press_keys("r").assert_screen_excludes("Minute 30");
    std::fs::write(&path, SAMPLE_MAP).unwrap();
    viewer.press_keys("r").assert_minute("30");
}

#[test]
fn target_makes_the_fewest_toggles_in_one_undo_step() {
    let sample: Map = SAMPLE_MAP.parse().unwrap();
    for (target, expected_count, answers) in
        [("200-300", "3 toggles", 200..=300), ("never", "1 toggle", 0..=0)]
    {
        let mut viewer = Viewer::from_gallery("sample");
        finish_search(viewer.press_keys("e a").submit_text(target));
        viewer.assert_screen_contains(&format!("with {expected_count}, the fewest"));
        let map = viewer.session.map();
        assert!(answers.contains(&BruteForce::new(&map.to_string()).get_answer()));
        assert_eq!(map.starts(), sample.starts());
        assert_eq!(*viewer.press_keys("u").session.map(), sample);
    }
}

#[test]
fn what_if_marks_the_cells_that_reach_the_target() {
    let mut viewer = Viewer::from_gallery("sample");
    finish_search(viewer.press_keys("e a").submit_text("never")).press_keys("u w");
    // There are 33 such cells, and the legend has one more mark.
    assert_eq!(viewer.get_text().matches('✓').count(), 34, "{}", viewer.get_text());
}

#[test]
fn target_that_the_map_already_gives_changes_nothing() {
    let mut viewer = Viewer::from_gallery("sample");
    finish_search(viewer.press_keys("e a").submit_text("meet"));
    viewer.assert_screen_contains("The map already gives a meeting");
    assert_eq!(viewer.get_map_text(), SAMPLE_MAP);
}

#[test]
fn failed_target_changes_nothing() {
    let mut viewer = Viewer::from_map("F.C\n");
    finish_search(viewer.press_keys("e a").submit_text("999"));
    viewer.assert_screen_contains("No toggles can give minute 999");
    assert_eq!(viewer.session.map().to_string(), "F.C\n");

    let mut viewer = Viewer::from_gallery("sample");
    viewer
        .press_keys("e a")
        .submit_text("300-200")
        .assert_screen_contains("a range such as 200-300");
    viewer.press_keys("Esc a").submit_text("150000").assert_screen_contains("none found yet");
    viewer.press_keys("Space").assert_screen_contains("nothing changed");
    assert_eq!(*viewer.session.map(), SAMPLE_MAP.parse().unwrap());
}
