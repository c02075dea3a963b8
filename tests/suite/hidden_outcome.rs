//! With the outcome hidden, the screen leaks no information about minutes not yet displayed.

use proptest::prelude::*;
use ratatui::layout::{Position, Rect};
use ttwo::chase::{Map, Size};
use ttwo::judge::generate_adversarial_map;
use ttwo::runtime::{Capabilities, Session, Settings};

use crate::support::brute_force::BruteForce;
use crate::support::create_proptest_config;
use crate::support::viewer::Viewer;

#[test]
fn hidden_outcome_does_not_leak_through_names_captions_or_tools() {
    let mut viewer = Viewer::open(&["--gallery", "out-of-step", "--minute", "4", "--hide-outcome"]);
    viewer.resize(160, 50);
    for keys in ["", "p", "v", "i ↓", "Esc e", "w", "Space", "u Esc o"] {
        viewer.press_keys(keys);
        for outcome_text in [
            "ever",
            "Meet at",
            "102",
            "period",
            "loop",
            "Changed",
            "Same cells",
            "apart",
            "out-of-step",
            "lcm",
        ] {
            viewer.assert_screen_excludes(outcome_text);
        }
    }
    viewer.press_keys("Esc").assert_screen_contains(" 4 …").click_at((158, 48)).assert_minute("4");
    viewer.press_keys("x").assert_screen_contains("Never meet");
}

#[test]
fn edit_that_shortens_chase_resets_to_minute_zero() {
    // After the edit, the walkers meet at minute 21.
    for keys in ["x Home e ↑ Space Esc", "x e ↑ Space Esc", "e ↑ Space x Esc", "e x ↑ Space Esc"]
    {
        let mut viewer = Viewer::open(&["--gallery", "sample", "--minute", "49"]);
        viewer
            .press_keys(keys)
            .assert_minute("0")
            .assert_screen_contains("Outcome hidden")
            .assert_screen_excludes("21")
            .assert_screen_excludes("★");
    }
    Viewer::from_gallery("sample").press_keys("x e ↑ Space u Esc End e Esc").assert_minute("49");
}

#[test]
fn seeking_away_from_end_hides_outcome_again() {
    let mut viewer = Viewer::from_gallery("sample");
    viewer
        .press_keys("x End")
        .assert_screen_contains("Meet at minute 49")
        .press_keys("Home")
        .assert_screen_contains("Outcome hidden")
        .assert_screen_excludes("49")
        .assert_screen_excludes("★");
}

#[test]
fn next_event_skips_loop_entry_while_hidden() {
    Viewer::from_gallery("sample")
        .press_keys("n")
        .assert_minute("29")
        .press_keys("Home x n")
        .assert_minute("49")
        .press_keys("← N")
        .assert_minute("48");
}

#[test]
fn seeking_to_end_reveals_outcome() {
    let mut viewer = Viewer::open(&["--gallery", "sample", "--paused", "--hide-outcome"]);
    viewer.press_keys("p").assert_screen_contains("give the outcome away");
    viewer
        .press_keys("End p")
        .assert_screen_contains("Meet at minute 49")
        .assert_screen_contains("lead-in")
        .assert_screen_excludes("give the outcome away");
}

#[test]
fn map_heading_is_hidden_with_outcome() {
    let mut viewer = Viewer::from_gallery("sample");
    viewer
        .paste_text("Case 1 (answer 3)\nF..\n...\n..C\n\nCase 2\nC.F\n...\n")
        .assert_screen_contains("Case 1 (answer 3)");
    viewer
        .press_keys("x")
        .assert_screen_excludes("answer 3")
        .press_keys("End")
        .assert_screen_contains("Case 1 (answer 3)");
}

proptest! {
    #![proptest_config(create_proptest_config(30))]

    /// The two maps differ in one cell that no walker has reached, so their screens may differ only
    /// in that cell.
    #[test]
    fn chases_with_common_prefix_render_identically(
        index in 0..500_u64,
        selector: prop::sample::Index,
        is_wide: bool,
        steps in prop::collection::vec(prop::sample::select(vec![
            "←", "← ← ←", "Home", "N", "p", "v", "Esc i", "Esc i ↓ →", "Esc i ↑ ← Space", "Esc", "Esc e Esc", "Esc e w", "Esc ?", "z 0", "b", "wait",
        ]), 0..8),
    ) {
        let map = generate_adversarial_map(7, index);
        let brute_force = BruteForce::new(&map.to_string());
        // Each cell whose toggle changes the chase, with the toggled map and a minute before the
        // two chases diverge.
        let divergences: Vec<_> = Size::JUDGE.area().cells().filter_map(|cell| {
            let mut toggled_map = map.clone();
            toggled_map.toggle(cell).ok()?;
            let toggled_chase = BruteForce::new(&toggled_map.to_string());
            let prefix_length = brute_force.states_by_minute.iter().zip(&toggled_chase.states_by_minute).take_while(|(a, b)| a == b).count();
            (3..brute_force.get_end_minute().min(toggled_chase.get_end_minute())).contains(&prefix_length).then(|| (cell, toggled_map, prefix_length as u64 - 2))
        }).collect();
        prop_assume!(!divergences.is_empty());
        let (cell, toggled_map, minute) = selector.get(&divergences).clone();

        let (width, height, cell_columns) = if is_wide { (200, 56, 10) } else { (80, 24, 4) };
        let mut viewers = [map, toggled_map].map(|map: Map| {
            let settings = Settings { minute: Some(minute), hide_outcome: true, ..Settings::default() };
            Viewer::from_session(Session::with_map(map, &settings, Capabilities::default()))
        });
        for viewer in &mut viewers {
            viewer.resize(width, height);
        }
        // The screen area of `cell`, with a margin for the centering of the board.
        let cell_area = Rect::new(5 + cell.col * cell_columns, 2 + cell.row * cell_columns / 2, cell_columns + 2, cell_columns / 2 + 1);
        // On a wide screen `v` would move the board.
        for step in std::iter::once("").chain(steps).filter(|&step| !(is_wide && step == "v")) {
            let [first, second] = viewers.each_mut().map(|viewer| {
                if step == "wait" { viewer.advance_time(300) } else { viewer.press_keys(step) };
                (viewer.get_buffer(), viewer.get_text())
            });
            // The inspector reports the contents of the cell under the cursor, which is not a leak.
            prop_assume!(![&first.1, &second.1].iter().any(|screen| screen.contains(&cell.to_string()) && screen.contains("obstacle")));
            let leak = first.0.diff(&second.0).into_iter().find(|&(x, y, _)| !cell_area.contains(Position { x, y }));
            prop_assert!(leak.is_none(), "{:?} after {:?}:\n{}\n{}", leak, step, first.1, second.1);
        }
    }
}
