//! The editor, driven by scripted key and mouse events.

use crossterm::event::{MouseButton, MouseEventKind};
use proptest::prelude::*;
use ttwo::chase::{Map, Size};

use crate::support::brute_force::BruteForce;
use crate::support::viewer::{Viewer, get_cell_position};
use crate::support::{SAMPLE_MAP, create_proptest_config};

const SMALL_MAP: &str = "....\n.F..\n...C\n";

#[test]
fn undo_and_redo_replay_each_keyboard_edit() {
    let steps = [
        ("→ Space", "....\n.F*.\n...C\n"),
        ("↑ f", "..F.\n..*.\n...C\n"),
        ("← d ← ↓ ↓ d", "**F.\n*.*.\n*..C\n"),
        ("↑ D ↑ D", ".*F.\n..*.\n*..C\n"),
        ("c", "C*F.\n..*.\n*...\n"),
        ("R 2 x 5 Enter", "C*F..\n..*..\n"),
        ("X", "C.F..\n.....\n"),
    ];
    let mut viewer = Viewer::from_map(SMALL_MAP);
    viewer.press_keys("e");
    for (keys, expected) in steps {
        assert_eq!(viewer.press_keys(keys).get_map_text(), expected, "{keys}");
    }
    for expected in steps.iter().rev().skip(1).map(|step| step.1).chain([SMALL_MAP]) {
        assert_eq!(viewer.press_keys("u").get_map_text(), expected);
    }
    viewer
        .assert_screen_excludes("unsaved")
        .press_keys("Ctrl-Z")
        .assert_screen_contains("Nothing to undo");
    for (_, expected) in steps {
        assert_eq!(viewer.press_keys("Ctrl-R").get_map_text(), expected);
    }
}

#[test]
fn edit_clears_redo_stack() {
    let mut viewer = Viewer::from_map(SMALL_MAP);
    assert_eq!(
        viewer
            .press_keys("e → Space u → Space U")
            .assert_screen_contains("Nothing to redo")
            .get_map_text(),
        "....\n.F.*\n...C\n"
    );
}

#[test]
fn invalid_edit_reports_reason() {
    let mut viewer = Viewer::from_map(SAMPLE_MAP);
    viewer.press_keys("e Space").assert_screen_contains("the farmer starts at row 5 col 6");
    viewer.press_keys("c").assert_screen_contains("Cannot put the cows here: the farmer starts");
    viewer.press_keys("← ← f").assert_screen_contains("row 5 col 4 is an obstacle");
    viewer
        .press_keys("R")
        .submit_text("6x6")
        .assert_screen_contains("the cows at row 8 col 3 would be off the map");
    viewer.press_keys("Esc R").submit_text("5000x2").assert_screen_contains("the limit is 4096");
    assert_eq!(viewer.get_map_text(), SAMPLE_MAP);
}

#[test]
fn drag_paints_contiguous_cells_in_one_undo_step() {
    let mut viewer = Viewer::from_map(SAMPLE_MAP);
    viewer.press_keys("e").drag_mouse(
        MouseButton::Left,
        &[get_cell_position(4, 1), get_cell_position(4, 3), get_cell_position(4, 10)],
    );
    assert_eq!(viewer.get_map_text().lines().nth(3), Some("**********"));
    viewer.drag_mouse(MouseButton::Left, &[get_cell_position(4, 9), get_cell_position(4, 2)]);
    assert_eq!(viewer.get_map_text().lines().nth(3), Some("*........*"));
    assert_eq!(viewer.press_keys("u u").get_map_text(), SAMPLE_MAP);
}

#[test]
fn walker_drag_preserves_obstacles_on_path() {
    let mut viewer = Viewer::from_map(SAMPLE_MAP);
    viewer.press_keys("e").drag_mouse(
        MouseButton::Left,
        &[get_cell_position(5, 6), get_cell_position(5, 4), get_cell_position(5, 2)],
    );
    assert_eq!(viewer.get_map_text().lines().nth(4), Some(".F.*......"));
    assert_eq!(viewer.press_keys("u").get_map_text(), SAMPLE_MAP);
}

#[test]
fn edit_updates_answer_and_preserves_minute() {
    let mut viewer = Viewer::from_map(SAMPLE_MAP);
    viewer
        .press_keys("g")
        .submit_text("40")
        .press_keys("e")
        .click_at(get_cell_position(4, 5))
        .assert_screen_contains("Never meet (Was 49)")
        .assert_screen_contains("unsaved");
    viewer
        .press_keys("u")
        .click_at(get_cell_position(3, 3))
        .assert_screen_contains("minute 13 (Was 49)")
        .press_keys("u Esc")
        .assert_minute("40")
        .assert_screen_contains("paused");
    viewer.press_keys("e").click_at(get_cell_position(3, 3)).press_keys("Esc").assert_minute("13");
}

#[test]
fn answer_change_describes_last_step() {
    Viewer::from_map(SAMPLE_MAP)
        .press_keys("e d ↑ ↑")
        .assert_screen_contains("minute 21 (Was 49)")
        .press_keys("u")
        .assert_screen_contains("minute 49 (Was 21)");
}

#[test]
fn what_if_predicts_answer_after_edit() {
    let mut viewer = Viewer::from_map(SAMPLE_MAP);
    viewer
        .press_keys("e w ↑")
        .assert_screen_contains("At row 4 col 6: 49 → 21")
        .press_keys("Space")
        .assert_screen_contains("Meet at minute 21")
        .assert_screen_contains("21 → 49");
    let after_move =
        BruteForce::new(&SAMPLE_MAP.replacen('F', ".", 1).replacen("..........", "....F.....", 1));
    let expected =
        after_move.meeting_minute.map_or("never".to_owned(), |minute| minute.to_string());
    viewer
        .press_keys("u w ←")
        .assert_screen_contains("farmer starts there")
        .assert_screen_contains(&format!("At row 4 col 5: 49 → {expected}"));
}

#[test]
fn what_if_moves_the_cows_on_the_third_press_and_ends_on_the_fourth() {
    let after_move = SAMPLE_MAP.replacen('C', ".", 1).replacen("..........", ".....C....", 1);
    let meeting = BruteForce::new(&after_move).meeting_minute;
    let expected = meeting.map_or("never".to_owned(), |minute| minute.to_string());
    let mut viewer = Viewer::from_map(SAMPLE_MAP);
    viewer.press_keys("e ↑ w w w").assert_screen_contains("cows start there");
    viewer.assert_screen_contains(&format!("At row 4 col 6: 49 → {expected}"));
    viewer.press_keys("w").assert_screen_excludes("At row 4 col 6");
}

#[test]
fn what_if_on_large_map_requires_zoom() {
    let mut viewer = Viewer::from_map(&Map::empty(Size::new(600, 600).unwrap()).to_string());
    viewer
        .press_keys("e w")
        .assert_screen_contains("z zooms in")
        .press_keys("z z z z z w ↑ ↑")
        .assert_panel_contains("At row 598 col 1: no change");
    viewer
        .assert_screen_excludes("orking")
        .press_keys("0")
        .assert_panel_contains("too small; z zooms in");
}

#[test]
fn random_map_differs_each_time() {
    let mut viewer = Viewer::from_map(SAMPLE_MAP);
    let maps = ["e G", "G", "u u G"].map(|keys| viewer.press_keys(keys).get_map_text());
    assert!(maps[0] != SAMPLE_MAP && maps[0] != maps[1] && maps[0] != maps[2]);
}

#[test]
fn orbit_overlay_toggles_in_editor() {
    let mut viewer = Viewer::from_map(SAMPLE_MAP);
    let [enabled, disabled, reenabled] =
        ["e", "p", "w p"].map(|keys| viewer.press_keys(keys).get_buffer());
    assert!(enabled != disabled && enabled == reenabled);
}

#[test]
fn discarding_edits_requires_confirmation() {
    for keys in ["q", "Ctrl-C", "r", "Tab", "n Enter", "o l o n g e s t Enter"] {
        let mut viewer = Viewer::from_gallery("sample");
        let edited_map = viewer.press_keys("e → Space").get_map_text();
        viewer.press_keys(keys).assert_screen_contains("There are unsaved edits").press_keys("n");
        assert!(viewer.get_map_text() == edited_map && !viewer.has_quit(), "{keys}");
        viewer.press_keys(keys).press_keys("y");
        assert!(viewer.get_map_text() != edited_map || viewer.has_quit(), "{keys}");
    }
    Viewer::from_gallery("sample")
        .press_keys("e → Space")
        .paste_text(SMALL_MAP)
        .assert_screen_contains("Drop them and open the other map?");
}

#[derive(Clone, Debug)]
enum Step {
    Keys(&'static str),
    Mouse(MouseEventKind, (u16, u16)),
    Resize(u16, u16),
    AdvanceTime(u64),
    Paste(&'static str),
}

fn generate_steps() -> impl Strategy<Value = Vec<Step>> {
    // All keys except those that open another map or write a file.
    let keys = "← → ↑ ↓ ← → ↑ ↓ Space Space f c d D u U X G w z Z 0 H J K L x p v t b i e e Esc Home End + - ? r y N , . m v v M V T F C * y Y P P Enter Enter";
    let scripts =
        ["Esc Esc e R 3 x 7 Enter Esc e", "Esc Esc e R 4 0 x 9 0 Enter Esc e", "Esc g 9 Enter Esc"];
    let buttons = [MouseButton::Left, MouseButton::Left, MouseButton::Right];
    let button_events = buttons.into_iter().flat_map(|button| {
        [MouseEventKind::Down, MouseEventKind::Drag, MouseEventKind::Up].map(|kind| kind(button))
    });
    let mouse_events: Vec<_> =
        button_events.chain([MouseEventKind::ScrollUp, MouseEventKind::ScrollDown]).collect();
    let step = prop_oneof![
        12 => prop::sample::select(keys.split(' ').chain(scripts).collect::<Vec<_>>()).prop_map(Step::Keys),
        6 => (prop::sample::select(mouse_events), 0..60_u16, 0..26_u16).prop_map(|(kind, x, y)| Step::Mouse(kind, (x, y))),
        1 => (0..150_u16, 0..50_u16).prop_map(|(width, height)| Step::Resize(width, height)),
        1 => prop::sample::select(&["*", "*.*\n.**\n"][..]).prop_map(Step::Paste),
        1 => (0..3000_u64).prop_map(Step::AdvanceTime),
    ];
    prop::collection::vec(step, 0..80)
}

proptest! {
    #![proptest_config(create_proptest_config(40))]

    #[test]
    fn random_input_keeps_map_valid_and_undoable(steps in generate_steps()) {
        let mut viewer = Viewer::from_map(SAMPLE_MAP);
        viewer.press_keys("e");
        for step in &steps {
            match *step {
                Step::Keys(keys) => viewer.press_keys(keys),
                Step::Mouse(kind, point) => viewer.send_mouse_event(kind, point),
                Step::Resize(width, height) => viewer.resize(width, height),
                Step::Paste(text) => viewer.paste_text(text),
                Step::AdvanceTime(millis) => viewer.advance_time(millis),
            };
            prop_assert_eq!(&viewer.get_map_text().parse::<Map>().unwrap(), viewer.session.map());
        }
        viewer.resize(80, 24).press_keys("Esc Esc Esc e").press_keys(&"u ".repeat(steps.len() + 1)).assert_screen_contains("Nothing to undo").assert_screen_excludes("unsaved");
        prop_assert_eq!(viewer.get_map_text(), SAMPLE_MAP);
    }
}

#[test]
fn map_symbol_keys_set_cell_contents() {
    let mut viewer = Viewer::from_map("F...\n*..C\n");
    assert_eq!(viewer.press_keys("e → F → C → * * ↓ . ← ← ← .").get_map_text(), ".FC*\n....\n");
    assert_eq!(viewer.press_keys("v → *").get_map_text(), ".FC*\n**..\n");
}

#[test]
fn whole_map_command_shows_status_message() {
    for (keys, message) in [
        ("V", "Flipped the whole map"),
        ("M", "Mirrored the whole map"),
        ("T", "Turned the whole map"),
        ("X", "Cleared all obstacles"),
        ("G", "with a random one"),
        ("R 9 x 9 Enter", "Resized the map to 9×9"),
    ] {
        let mut viewer = Viewer::from_map(SAMPLE_MAP);
        assert_ne!(
            viewer
                .press_keys("e")
                .press_keys(keys)
                .assert_screen_contains(message)
                .assert_screen_contains("u undoes it")
                .get_map_text(),
            SAMPLE_MAP
        );
        assert_eq!(viewer.press_keys("u").get_map_text(), SAMPLE_MAP);
    }
}

#[test]
fn editor_shows_never_reason_and_periods() {
    let mut viewer = Viewer::from_gallery("sample");
    viewer
        .press_keys("e n Enter")
        .assert_panel_contains("They walk the same loop, 18 minutes apart.");
    viewer
        .press_keys("w")
        .assert_screen_contains("F ╌ lead-in 0, ─ period 40")
        .assert_screen_contains("C ╌ lead-in 1, ─ period 40");
    viewer.press_keys("Esc").assert_panel_contains("They walk the same loop, 18 minutes apart.");
}

#[test]
fn best_cell_is_toggle_with_latest_meeting() {
    let mut viewer = Viewer::from_map(SAMPLE_MAP);
    viewer.press_keys("e");
    loop {
        let map = viewer.get_map_text();
        let meeting_minutes = map.match_indices(['.', '*']).map(|(index, symbol)| {
            let mut toggled_map = map.clone();
            toggled_map.replace_range(index..=index, if symbol == "." { "*" } else { "." });
            BruteForce::new(&toggled_map).meeting_minute
        });
        let latest_meeting = meeting_minutes.max().unwrap();
        if latest_meeting <= BruteForce::new(&map).meeting_minute {
            viewer
                .press_keys("b")
                .assert_screen_contains("No one change here gives a later meeting; B searches");
            return assert_ne!(map, SAMPLE_MAP);
        }
        assert_eq!(
            BruteForce::new(&viewer.press_keys("b Space").get_map_text()).meeting_minute,
            latest_meeting
        );
    }
}

#[test]
fn search_improves_map_until_key_press_in_one_undo_step() {
    let mut viewer = Viewer::from_map(SAMPLE_MAP);
    viewer
        .press_keys("e B")
        .assert_screen_contains("SEARCH")
        .assert_screen_contains("Any key stops");
    let mut meeting_minutes = vec![49];
    for _ in 0..50 {
        let minute = BruteForce::new(&viewer.advance_time(0).wait_for_workers().get_map_text())
            .meeting_minute
            .unwrap();
        meeting_minutes.push(minute);
        if minute > 1000 {
            break;
        }
    }
    assert!(
        meeting_minutes.is_sorted() && meeting_minutes[meeting_minutes.len() - 1] > 1000,
        "{meeting_minutes:?}"
    );
    let best_map =
        viewer.press_keys("%").assert_screen_contains("the longest chase found").get_map_text();
    assert_eq!(viewer.session.get_tick_delay(), None);
    assert_eq!(viewer.press_keys("u").get_map_text(), SAMPLE_MAP);
    assert_eq!(viewer.press_keys("U").get_map_text(), best_map);
    Viewer::from_gallery("large").press_keys("e B").assert_screen_contains("up to 64 cells a side");
    Viewer::from_gallery("sample")
        .press_keys("x e B")
        .assert_screen_contains("give the outcome away");
}

#[test]
fn best_cell_is_unavailable_below_what_if_cell_size() {
    let mut viewer = Viewer::open(&["--gallery", "large", "--edit"]);
    viewer
        .press_keys("z z z z w 0 b")
        .assert_screen_contains("too small for what-if")
        .assert_screen_excludes("No one change");
}

#[test]
fn undo_of_resize_clamps_selection() {
    let mut viewer = Viewer::from_gallery("sample");
    viewer.press_keys("e R").submit_text("14").press_keys("g").submit_text("14,14");
    viewer.press_keys("v ↑ ↑ ↑ ↑ ↑ ↑ u").assert_screen_contains("SELECT 3×1");
}

#[test]
fn cancelled_move_is_not_reported_as_a_change() {
    Viewer::from_map(SAMPLE_MAP).press_keys("e v l Enter l Esc").assert_screen_excludes("Was 49");
}

#[test]
fn panning_does_not_move_a_floating_selection() {
    let move_farmer = |pan_keys: &str| {
        let mut viewer = Viewer::from_map(SAMPLE_MAP);
        viewer.press_keys(&format!("e z z z v Enter {pan_keys} k Enter Esc 0")).get_map_text()
    };
    assert_eq!(move_farmer("L L"), move_farmer(""));
}
