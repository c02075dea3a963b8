//! Playback, seeking, breakpoints and the viewport, driven by scripted events.

use crossterm::event::{MouseButton, MouseEventKind};
use ttwo::chase::{Map, Size};

use crate::support::viewer::{Viewer, get_cell_position};

#[test]
fn playback_stops_at_end_and_restarts() {
    let mut viewer = Viewer::open(&["--gallery", "sample"]);
    viewer
        .advance_time(1000)
        .assert_minute("8")
        .advance_time(60_000)
        .assert_minute("49")
        .assert_screen_contains("MET")
        .assert_screen_contains("Visited states 50")
        .advance_time(1000);
    assert_eq!(viewer.session.get_tick_delay(), None);
    viewer.press_keys("Space").assert_minute("0").advance_time(500).assert_minute("4");
    viewer
        .press_keys("b")
        .advance_time(250)
        .assert_minute("2")
        .advance_time(9000)
        .assert_minute("0")
        .assert_screen_contains("paused");
}

#[test]
fn playback_speed_is_unaffected_by_key_repeat() {
    let mut viewer = Viewer::open(&["--gallery", "long-chase"]);
    for _ in 0..101 {
        viewer.advance_time(30).press_keys("p");
    }
    viewer.assert_minute("24");
}

#[test]
fn playback_speed_spans_minimum_to_maximum() {
    let mut viewer = Viewer::open(&["--gallery", "large"]);
    viewer
        .press_keys(&"- ".repeat(9))
        .advance_time(1990)
        .assert_minute("0")
        .advance_time(20)
        .assert_minute("1");
    viewer.press_keys(&"= ".repeat(40)).advance_time(16).assert_minute("5,988,075");
}

#[test]
fn seek_accepts_absolute_and_relative_minutes() {
    let mut viewer = Viewer::from_gallery("long-chase");
    viewer
        .press_keys("g")
        .submit_text("1,500")
        .assert_minute("1,500")
        .press_keys("g")
        .submit_text("+20")
        .assert_minute("1,520");
    viewer
        .press_keys("g")
        .submit_text("-9999")
        .assert_minute("0")
        .press_keys("g")
        .submit_text("soon")
        .assert_screen_contains("'soon' is not a whole number");
    viewer
        .press_keys("Esc g")
        .submit_text("99999999999999999999999")
        .assert_minute("2,765")
        .assert_screen_contains("Stopped at the end");
    Viewer::open(&["--gallery", "sample", "--minute", "50"])
        .assert_minute("49")
        .assert_screen_contains("Stopped at the end");
}

#[test]
fn chase_without_meeting_ends_at_first_repeat() {
    let mut viewer = Viewer::from_gallery("apart");
    viewer.assert_screen_contains("Never meet").assert_panel_contains("The loops share no cell");
    viewer
        .press_keys("End")
        .assert_minute("90")
        .assert_screen_contains("Visited states 90")
        .assert_screen_contains("REPEAT");
}

#[test]
fn event_navigation_works_in_both_directions() {
    let mut viewer = Viewer::from_gallery("pass-through");
    viewer
        .press_keys("n")
        .assert_minute("8")
        .assert_screen_contains("SWAP")
        .press_keys("n")
        .assert_minute("15")
        .press_keys("n")
        .assert_minute("20");
    viewer
        .press_keys("n")
        .assert_screen_contains("No later event")
        .press_keys("N N")
        .assert_minute("8");
}

#[test]
fn breakpoint_stops_playback_in_both_directions_at_any_speed() {
    let mut viewer = Viewer::open(&["--gallery", "sample", "--paused", "--speed", "1e9"]);
    viewer
        .click_at(get_cell_position(1, 8))
        .assert_screen_contains("Breakpoint set at row 1 col 8");
    viewer
        .press_keys("Space")
        .advance_time(100)
        .assert_minute("7")
        .assert_screen_contains("breakpoint");
    viewer
        .press_keys("End b")
        .advance_time(100)
        .assert_minute("7")
        .press_keys("b")
        .advance_time(100)
        .assert_minute("0");
    viewer
        .press_keys("i g")
        .submit_text("1 8")
        .assert_screen_contains("F facing east at 7 ")
        .press_keys("Space Esc Space")
        .advance_time(100)
        .assert_minute("49");
}

#[test]
fn timeline_seeks_on_click_and_drag() {
    let mut viewer = Viewer::from_gallery("large");
    viewer.drag_mouse(MouseButton::Left, &[(20, 22), (79, 5)]).assert_minute("5,988,075");
    viewer.click_at((0, 22)).assert_minute("0");
    let mut viewer = Viewer::from_gallery("pass-through");
    let marker_position = viewer.find_text("⇄");
    viewer.click_at(marker_position).assert_minute("8");
}

#[test]
fn walkers_outside_viewport_are_not_drawn() {
    let mut viewer = Viewer::from_map(&format!("FC{}\n", ".".repeat(600)));
    viewer.assert_screen_contains("F↑C↑").press_keys("z z L L L L").assert_screen_excludes("F↑C↑");
}

#[test]
fn viewport_zooms_pans_and_follows_on_large_map() {
    let mut viewer = Viewer::from_map(&Map::empty(Size::new(4096, 4096).unwrap()).to_string());
    viewer.press_keys("End").assert_screen_contains("REPEAT").press_keys("Home");
    let is_on_board = |viewer: &Viewer, label: &str| {
        viewer
            .get_text()
            .lines()
            .any(|line| line.chars().take(46).collect::<String>().contains(label))
    };
    assert!(is_on_board(&viewer, "F↑") && is_on_board(&viewer, "C↑"));
    viewer.press_keys(&"z ".repeat(8));
    assert!(is_on_board(&viewer, "F↑") && !is_on_board(&viewer, "C↑"));
    viewer.assert_screen_contains("4096 F↑").press_keys("K").assert_screen_excludes("4096 F↑");
    viewer.drag_mouse(MouseButton::Right, &[(20, 20), (20, 3)]).assert_screen_contains("4096 F↑");
    viewer.press_keys("f f g").submit_text("5000");
    assert!(is_on_board(&viewer, "C←"));
    for _ in 0..12 {
        viewer.send_mouse_event(MouseEventKind::ScrollDown, (20, 10));
    }
    assert!(is_on_board(&viewer, "F→") && is_on_board(&viewer, "C←"));
}

#[test]
fn follow_ends_on_the_third_press() {
    let map = Map::empty(Size::new(200, 200).unwrap()).to_string();
    for (keys, expected) in [("f f", true), ("f f f", false)] {
        let mut viewer = Viewer::from_map(&map);
        viewer.press_keys("z z z z").press_keys(keys).press_keys("g").submit_text("150");
        assert_eq!(viewer.get_text().contains("C↓"), expected, "{}", viewer.get_text());
    }
}

#[test]
fn clear_command_removes_all_breakpoints() {
    let mut viewer = Viewer::from_gallery("sample");
    viewer
        .click_at(get_cell_position(1, 8))
        .click_at(get_cell_position(3, 10))
        .assert_screen_contains("◆")
        .press_keys("i X")
        .assert_screen_excludes("◆");
    viewer.press_keys("Enter").advance_time(60_000).assert_minute("49");
}

#[test]
fn mouse_capture_toggles() {
    let mut viewer = Viewer::from_gallery("sample");
    let capture_states =
        ["", "m", "m"].map(|keys| viewer.press_keys(keys).session.captures_mouse());
    assert_eq!(capture_states, [true, false, true]);
}

/// Returns the characters in the board area of a 200×60 screen.
fn render_board(viewer: &Viewer) -> Vec<ratatui::buffer::Cell> {
    viewer
        .get_buffer()
        .content
        .chunks(200)
        .skip(1)
        .take(57)
        .flat_map(|row| row[..108].to_vec())
        .collect()
}

#[test]
fn animation_runs_in_both_directions_and_pause_restores_static_frame() {
    // Both walkers step in minute 2.
    for (minute, key) in [(1, "Space"), (2, "b")] {
        let mut viewer =
            Viewer::open(&["--gallery", "sample", "--speed", "1", "--minute", &minute.to_string()]);
        let static_frame = render_board(viewer.resize(200, 60));
        let mut frames = vec![render_board(viewer.press_keys(key))];
        let mut elapsed_millis = 0;
        while elapsed_millis < 900 {
            let tick_millis = viewer.session.get_tick_delay().unwrap().as_millis() as u64;
            assert!(tick_millis >= 16);
            frames.push(render_board(viewer.advance_time(tick_millis)));
            elapsed_millis += tick_millis;
        }
        frames.dedup();
        assert!(frames.len() >= 9, "{} distinct frames from minute {minute}", frames.len());
        assert_eq!(
            render_board(viewer.press_keys("?").press_keys("Esc").press_keys(key)),
            static_frame
        );
        assert_eq!(viewer.session.get_tick_delay(), None);
    }
}

#[test]
fn meeting_animation_ends_within_one_second() {
    let mut viewer = Viewer::from_gallery("sample");
    let static_frame = render_board(viewer.resize(200, 60).press_keys("End"));
    assert_ne!(
        render_board(
            viewer.press_keys("← Space").advance_time(130).advance_time(200).assert_minute("49")
        ),
        static_frame
    );
    assert_eq!(render_board(viewer.advance_time(700)), static_frame);
    assert_eq!(viewer.session.get_tick_delay(), None);
}

#[test]
fn chase_without_meeting_shows_loops_and_reason_at_end() {
    let mut viewer = Viewer::open(&["--gallery", "out-of-step", "--hide-outcome"]);
    viewer
        .assert_screen_excludes("period")
        .advance_time(60_000)
        .assert_screen_contains("period 32")
        .assert_screen_contains("period 24");
    viewer.assert_panel_contains(
        "F is in row 3 col 6 at 33, 65, 97… (8n+1); C at 6, 30, 54… (8n+6).",
    );
}

#[test]
fn playback_stops_at_repeat_and_step_starts_second_lap() {
    let mut viewer = Viewer::open(&["--gallery", "out-of-step"]);
    viewer
        .advance_time(60_000)
        .assert_minute("102")
        .assert_screen_contains("same as minute 6")
        .assert_screen_contains("→ second lap");
    viewer.assert_screen_contains("↻ 6 ").assert_screen_contains("↻ 102, same as 6");
    viewer
        .press_keys("→")
        .assert_minute("103")
        .assert_screen_contains("same as minute 7")
        .assert_screen_contains("Visited states 102");
    viewer
        .press_keys("Space")
        .advance_time(1000)
        .assert_minute("111")
        .assert_screen_contains("same as minute 15");
    viewer
        .advance_time(60_000)
        .assert_minute("198")
        .assert_screen_contains("same as minute 6")
        .assert_screen_contains("Visited states 102");
    viewer
        .press_keys("→")
        .assert_minute("198")
        .assert_screen_contains("every later lap is the same");
    viewer
        .press_keys("b")
        .advance_time(12_500)
        .assert_minute("98")
        .assert_screen_excludes("same as minute");
    viewer.press_keys("End Space").assert_minute("0");
    Viewer::from_gallery("sample")
        .press_keys("End →")
        .assert_minute("49")
        .assert_screen_contains("Stopped at the end");
}

#[test]
fn breakpoint_stops_playback_in_second_lap() {
    // The farmer is in this cell at minute 33 and every 32 minutes after. The cows never enter it.
    let mut viewer = Viewer::from_gallery("out-of-step");
    viewer
        .click_at(get_cell_position(3, 7))
        .press_keys("End → Space")
        .advance_time(60_000)
        .assert_minute("130");
    viewer
        .press_keys("Space")
        .advance_time(60_000)
        .assert_minute("162")
        .press_keys("b")
        .advance_time(60_000)
        .assert_minute("130");
    viewer.press_keys("b").advance_time(60_000).assert_minute("98");
}

#[test]
fn plot_replaces_board_only_on_small_screen() {
    let mut viewer = Viewer::from_gallery("out-of-step");
    let caption = "So far: 1 of 160,000 possible pairs.";
    viewer.assert_screen_excludes(caption).press_keys("v").assert_screen_contains(caption);
    viewer.assert_screen_contains("F's state →").assert_screen_contains("C ↓");
    viewer.press_keys("v").assert_screen_excludes(caption);
    viewer.resize(200, 60).assert_screen_contains(caption);
}

#[test]
fn plot_click_describes_pair_and_seeks_to_its_minute() {
    let mut viewer = Viewer::open(&["--gallery", "out-of-step", "--minute", "101", "--ascii"]);
    viewer.resize(200, 60);
    let (_, top) = viewer.find_text(" 0 o");
    // Seek to each minute and locate its dot, which is drawn as `@` while it is the current pair.
    let [minute_5_dot, minute_10_dot] = ["5", "10"].map(|minute| {
        let screen = viewer.press_keys("g").submit_text(minute).get_text();
        let mut rows = screen.lines().zip(0..).skip(top.into());
        rows.find_map(|(line, y)| Some((line.find('@')? as u16, y))).unwrap()
    });
    viewer.press_keys("g").submit_text("101").click_at(minute_5_dot).assert_minute("5");
    viewer.assert_screen_contains(
        "Minute 5: farmer at row 2 col 10 facing south, cows at row 2 col 6 facing south",
    );
    viewer
        .click_at((minute_10_dot.0, top))
        .assert_minute("5")
        .assert_screen_contains("Not visited: farmer at");
}
