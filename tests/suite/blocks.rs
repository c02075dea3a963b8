//! Rectangular selections and floating blocks in the editor.

use crossterm::event::MouseButton::Left;
use crossterm::event::MouseEventKind;
use ttwo::chase::{Map, Size};

use crate::support::viewer::{Viewer, get_cell_position};
use crate::support::{PASS_THROUGH_MAP, SAMPLE_MAP};

/// The cursor starts on the farmer.
const SMALL_MAP: &str = "F*...\n..*..\n....C\n";

#[test]
fn block_operation_is_one_undo_step() {
    let cases = [
        ("v → → ↓ d", "F**..\n***..\n....C\n"),
        ("v → ↓ D", "F....\n..*..\n....C\n"),
        ("v → → ↓ y → P ↓ Enter", "F*...\n...*.\n....C\n"),
        ("→ v → ↓ Y", "F....\n.....\n....C\n"),
        ("v → Enter ↓ ↓ → Enter", ".....\n..*..\n.F*.C\n"),
        ("v → → ↓ M", ".*F..\n*....\n....C\n"),
        ("v → → ↓ V", "..*..\nF*...\n....C\n"),
        ("v → → ↓ T", ".F...\n.*...\n*...C\n"),
        ("v → Enter T ↓ Enter", ".....\nF.*..\n*...C\n"),
        ("M", "...*F\n..*..\nC....\n"),
        ("V", "....C\n..*..\nF*...\n"),
        ("T", "..F\n..*\n.*.\n...\nC..\n"),
    ];
    for (keys, expected) in cases {
        let mut viewer = Viewer::from_map(SMALL_MAP);
        assert_eq!(viewer.press_keys("e").press_keys(keys).get_map_text(), expected, "{keys}");
        assert_eq!(viewer.press_keys("u").get_map_text(), SMALL_MAP, "{keys}");
        assert_eq!(viewer.press_keys("U").get_map_text(), expected, "{keys}");
    }
}

#[test]
fn floating_block_previews_answer_without_modifying_map() {
    let mut viewer = Viewer::from_map(SAMPLE_MAP);
    viewer
        .press_keys("e ↑ ←")
        .paste_text("*\r\n")
        .assert_screen_contains("PLACE 1×1")
        .assert_screen_contains("Never meet");
    viewer
        .press_keys("z → Z")
        .assert_screen_contains("Meet at minute 21")
        .press_keys("Esc")
        .assert_screen_contains("Meet at minute 49");
    assert_eq!(
        viewer
            .assert_screen_excludes("unsaved")
            .press_keys("u")
            .assert_screen_contains("Nothing to undo")
            .get_map_text(),
        SAMPLE_MAP
    );
}

#[test]
fn paste_distinguishes_block_from_map() {
    let mut viewer = Viewer::from_map(SMALL_MAP);
    // The block is clamped to the map and overwrites the cells under it, except the cows' cell.
    viewer.press_keys("e ↓ ↓ → → → →").paste_text("  . * *\n  * . *\n\n").press_keys("Enter");
    assert_eq!(viewer.get_map_text(), "F*...\n...**\n..*.C\n");
    viewer
        .press_keys("u")
        .paste_text("*\n*\n*\n*")
        .assert_screen_contains("A 4×1 block does not fit on this 3×5 map");
    assert_eq!(
        viewer.paste_text("**\n*").assert_screen_excludes("PLACE").get_map_text(),
        SMALL_MAP
    );
    assert_eq!(viewer.paste_text(PASS_THROUGH_MAP).get_map_text(), PASS_THROUGH_MAP);
}

#[test]
fn block_move_rejects_overlapping_walkers() {
    let mut viewer = Viewer::from_map("F.C.\n");
    viewer.press_keys("e v Enter → →").assert_screen_contains("would be in one cell");
    assert_eq!(viewer.get_map_text(), ".FC.\n");
    assert_eq!(viewer.press_keys("→ Enter").get_map_text(), "..CF\n");
}

#[test]
fn clipboard_persists_across_maps() {
    let mut viewer = Viewer::from_map(SMALL_MAP);
    viewer
        .press_keys("e P")
        .assert_screen_contains("Nothing has been copied")
        .press_keys("→ v → ↓ y")
        .paste_text("F..\n..C\n");
    assert_eq!(viewer.press_keys("P Enter").get_map_text(), "F..\n.*C\n");
}

#[test]
fn mouse_drag_selects_and_moves_block() {
    let mut viewer = Viewer::from_map(SAMPLE_MAP);
    viewer
        .press_keys("e v")
        .drag_mouse(Left, &[get_cell_position(9, 4), get_cell_position(10, 2)])
        .assert_screen_contains("SELECT 2×3");
    viewer
        .drag_mouse(
            Left,
            &[get_cell_position(9, 3), get_cell_position(5, 5), get_cell_position(9, 9)],
        )
        .assert_screen_contains("EDIT");
    assert!(
        viewer.get_map_text().ends_with(".....*...*\n.......*.*\n"),
        "{}",
        viewer.get_map_text()
    );

    viewer
        .press_keys("u")
        .press_ctrl_left_button(get_cell_position(4, 1))
        .send_mouse_event(MouseEventKind::Drag(Left), get_cell_position(4, 10));
    viewer.send_mouse_event(MouseEventKind::Up(Left), get_cell_position(4, 10)).press_keys("d");
    assert_eq!(viewer.get_map_text(), SAMPLE_MAP.replacen("..........", "**********", 1));
}

#[test]
fn mouse_click_reaches_both_cells_of_half_block_character() {
    let mut viewer = Viewer::from_map(&Map::empty(Size::new(40, 60).unwrap()).to_string());
    viewer.resize(120, 35).press_keys("e").assert_screen_excludes("1:2");
    let list_obstacles = |viewer: &mut Viewer| {
        let cells = viewer.session.map().obstacles().cells();
        cells.map(|cell| (cell.row, cell.col)).collect::<Vec<_>>()
    };
    // The cursor starts in the last row, which is the lower half of a character.
    let [(row, col)] = list_obstacles(viewer.click_at((30, 17)))[..] else {
        panic!("expected exactly one obstacle")
    };
    assert_eq!(
        list_obstacles(viewer.press_keys("↑").click_at((30, 17))),
        [(row - 1, col), (row, col)]
    );
}
