//! Tests of the board in pixels, by decoding what the viewer sends.

use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;
use ratatui::buffer::CellDiffOption;
use ratatui::layout::Rect;
use ttwo::chase::Size;
use ttwo::chase::generate::{random_map, seeded};
use ttwo::runtime::GraphicsProtocol::{Kitty, Sixel};
use ttwo::runtime::{Capabilities, Extent, Graphics, GraphicsProtocol, Session, Settings};

use crate::support::image_terminal::{ImageViewer, Rgb};
use crate::support::viewer::Viewer;
use crate::support::{assert_contains, create_proptest_config};

/// Keys that between them change every image, cover it or remove it, and write no file.
const KEYS: &str = "→ → → ← ↑ ↓ Space Space n End Home v p i e e Esc Esc w f z Z H J 0 x t ? g o I";
const SCREEN: Rect = Rect::new(0, 0, 80, 24);
const FARMER: Rgb = [0xff, 0xb5, 0x45];
const FARMER_LINE: Rgb = [0xc8, 0x93, 0x3e];
const CURSOR: Rgb = [0xff, 0xff, 0xff];
const TEXT: Rgb = [0xe8, 0xec, 0xf2];

fn create_graphics(protocol: GraphicsProtocol, (width, height): (u16, u16)) -> Graphics {
    Graphics { protocol, cell_size: Extent { width, height } }
}

/// Opens the gallery map `name` at 80×24, with cells of 10×20 pixels.
fn open_gallery_map(name: &str, protocol: GraphicsProtocol) -> ImageViewer {
    ImageViewer::new(
        Viewer::from_gallery(name).session,
        SCREEN,
        create_graphics(protocol, (10, 20)),
    )
}

/// Finds the coordinates of the pixels that have `color`.
fn find_pixels(viewer: &ImageViewer, color: Rgb) -> Vec<(usize, usize)> {
    let indexes = viewer.screen.compose_pixels().into_iter().positions(|it| it == Some(color));
    indexes.map(|index| (index % viewer.screen.width, index / viewer.screen.width)).collect()
}

/// Finds the left, top, width and height of the pixels that have `color`.
fn find_bounds(viewer: &ImageViewer, color: Rgb) -> [usize; 4] {
    let (xs, ys): (Vec<_>, Vec<_>) = find_pixels(viewer, color).into_iter().unzip();
    let [(left, right), (top, bottom)] =
        [xs, ys].map(|values| values.into_iter().minmax().into_option().unwrap());
    [left, top, right - left + 1, bottom - top + 1]
}

proptest! {
    #![proptest_config(create_proptest_config(12))]

    #[test]
    fn accumulated_tiles_equal_a_full_frame(
        (map_side, seed) in (select(&[3, 10, 10, 30, 300][..]), 0..100_u64),
        (width, height) in select(&[(80, 24), (80, 24), (41, 20), (150, 40)][..]),
        protocol in select(&[Kitty, Sixel][..]),
        cell_size in select(&[(6, 13), (7, 12)][..]),
        steps in prop::collection::vec((select(KEYS.split(' ').collect_vec()), 0..200_u64), 1..16),
    ) {
        let map = random_map(Size::new(map_side, map_side).unwrap(), 0.15, &mut seeded(seed, 0));
        let session = Session::with_map(map, &Settings::default(), Capabilities::default());
        let (area, graphics) = (Rect::new(0, 0, width, height), create_graphics(protocol, cell_size));
        let mut incremental = ImageViewer::new(session, area, graphics);
        for (key, millis) in steps {
            incremental.press_keys(key).advance_time(millis);
        }
        let actual = incremental.screen.compose_pixels();
        let image_count = incremental.screen.count_kitty_images();
        let repainted = ImageViewer::new(incremental.session, area, graphics);
        prop_assert!(actual == repainted.screen.compose_pixels());
        prop_assert_eq!(image_count, repainted.screen.count_kitty_images());
        // Images cover exactly the cells that have no text.
        let (cell_width, cell_height) = (usize::from(cell_size.0), usize::from(cell_size.1));
        for position in area.positions() {
            let (x, y) = (usize::from(position.x) * cell_width, usize::from(position.y) * cell_height);
            let is_skipped = repainted.session.buffer()[position].diff_option == CellDiffOption::Skip;
            prop_assert_eq!(actual[y * repainted.screen.width + x].is_some(), is_skipped);
        }
    }
}

#[test]
fn sixel_matches_kitty_except_at_antialiased_edges() {
    let [kitty, sixel] = [Kitty, Sixel].map(|protocol| {
        open_gallery_map("sample", protocol).press_keys("n n p").screen.compose_pixels()
    });
    let pairs = kitty.iter().flatten().zip_eq(sixel.iter().flatten());
    let get_error = |(first, second): (&Rgb, &Rgb)| {
        first.iter().zip(second).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
    };
    let errors = pairs.map(get_error).collect_vec();
    // Sixel has 101 levels in each channel.
    let inexact_count = errors.iter().filter(|&&error| error > 2).count();
    assert!(inexact_count * 20 < errors.len(), "{inexact_count} of {}", errors.len());
    assert!(errors.iter().all(|&error| error < 64));
}

#[test]
fn paused_frame_is_empty_and_step_sends_a_fraction_of_the_board() {
    for protocol in [Kitty, Sixel] {
        let mut viewer = open_gallery_map("sample", protocol);
        let full_length = viewer.output.len();
        assert_eq!(viewer.advance_time(100).output.len(), 0);
        assert_eq!(viewer.session.get_tick_delay(), None);
        let step_length = viewer.press_keys("→").advance_time(16).output.len();
        assert!((1..full_length / 3).contains(&step_length), "{step_length} of {full_length}");
    }
}

#[test]
fn step_updates_the_panel_at_once_and_animates_the_walker() {
    let mut viewer = open_gallery_map("sample", Kitty);
    let get_top = |viewer: &ImageViewer| find_bounds(viewer, FARMER)[1];
    let mut tops = vec![get_top(&viewer), get_top(viewer.press_keys("→"))];
    assert_contains(&viewer.get_text(), "Minute 1 ");
    while viewer.session.get_tick_delay().is_some() {
        tops.push(get_top(viewer.advance_time(40)));
    }
    assert!(tops.len() > 4 && tops.is_sorted_by(|earlier, later| earlier > later), "{tops:?}");
    let cell_size = tops[0] - tops[tops.len() - 1];
    assert_eq!(cell_size, 39);
    // A step that interrupts another, as a held key does, is complete at once.
    assert_eq!(get_top(viewer.press_keys("→ →")), tops[0] - 3 * cell_size);
}

#[test]
fn cell_is_square_for_any_font_and_a_click_selects_it() {
    for cell_size in [(10, 20), (7, 19), (12, 17)] {
        let session = Viewer::from_gallery("sample").session;
        let mut viewer = ImageViewer::new(session, SCREEN, create_graphics(Kitty, cell_size));
        let (kind, column, row) = (MouseEventKind::Down(MouseButton::Left), 33, 8);
        viewer.press_keys("e p");
        viewer.send_event(Event::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers: KeyModifiers::NONE,
        }));
        let [left, top, width, height] = find_bounds(&viewer, CURSOR);
        assert_eq!(width, height);
        let x = usize::from(column * cell_size.0 + cell_size.0 / 2);
        let y = usize::from(row * cell_size.1 + cell_size.1 / 2);
        assert!((left..left + width).contains(&x) && (top..top + height).contains(&y));
    }
}

#[test]
fn orbits_are_thin_lines_on_a_30_by_30_map() {
    let mut rows = vec![".".repeat(30); 30];
    rows[29].replace_range(..2, "FC");
    let session = Viewer::from_map(&rows.join("\n")).session;
    let mut viewer = ImageViewer::new(session, SCREEN, create_graphics(Kitty, (10, 20)));
    let pixel_count = find_pixels(viewer.press_keys("e"), FARMER_LINE).len();
    // The farmer's loop is the perimeter: four sides of 29 cells, each 13 pixels long.
    let length = 4 * 29 * 13;
    assert!((length..3 * length).contains(&pixel_count), "{pixel_count}");
}

#[test]
fn what_if_numbers_stay_inside_their_cells() {
    let mut viewer = open_gallery_map("long-chase", Kitty);
    let pixels = find_pixels(viewer.press_keys("e w w"), TEXT);
    // The board starts at (54, 40), below and beside the rulers, and has cells of 39 pixels.
    let offsets = pixels.iter().filter(|&&(x, y)| x >= 54 && y >= 40).map(|(x, _)| (x - 54) % 39);
    let (min, max) = offsets.minmax().into_option().unwrap();
    assert!((2..6).contains(&min) && (33..37).contains(&max), "{min} to {max}");
}

#[test]
fn plot_shows_every_state_of_a_long_chase() {
    let mut viewer = open_gallery_map("longest", Kitty);
    assert!(!viewer.press_keys("v End").get_text().contains("(part)"));
    assert_contains(&viewer.press_keys("I").get_text(), "Visited states (part)");
}

#[test]
fn graphics_key_switches_to_characters_and_keeps_the_zoom() {
    for protocol in [Kitty, Sixel] {
        let mut viewer = open_gallery_map("large", protocol);
        let pixels = viewer.press_keys("z z z").screen.compose_pixels();
        assert!(viewer.press_keys("I").screen.compose_pixels().iter().all(Option::is_none));
        assert_contains(&viewer.get_text(), "F↑");
        assert!(viewer.press_keys("I").screen.compose_pixels().into_iter().eq(pixels));
    }
    Viewer::from_gallery("sample").press_keys("I").assert_screen_contains("Pixels are unavailable");
}

#[test]
fn bump_flashes_for_part_of_its_minute() {
    // In minute 5 the top edge blocks the farmer. The flash has the cursor's colour.
    let session = Viewer::open(&["--gallery", "sample", "--minute", "4", "--speed", "1"]).session;
    let mut viewer = ImageViewer::new(session, SCREEN, create_graphics(Kitty, (10, 20)));
    viewer.press_keys("Space");
    let has_flash =
        [0, 300, 720].map(|millis| !find_pixels(viewer.advance_time(millis), CURSOR).is_empty());
    assert_eq!(has_flash, [false, true, false]);
}
