//! Tests that redrawing only the damaged areas gives the same screen as redrawing everything.

use proptest::prelude::*;
use ttwo::chase::Size;
use ttwo::chase::generate::{random_map, seeded};
use ttwo::runtime::{Capabilities, Charset, ColorDepth, Session, Settings};

use crate::support::create_proptest_config;
use crate::support::viewer::Viewer;

/// Keys that between them change every part of the screen, and write no file.
const KEYS: &str = "→ → → ← ↑ ↓ Space Space n End Home v p i e e Esc Esc w d f z Z H J 0 x t ? g o";

proptest! {
    #![proptest_config(create_proptest_config(16))]

    #[test]
    fn damaged_areas_reproduce_a_full_frame(
        (map_side, seed) in (prop::sample::select(&[3, 10, 10, 30, 300][..]), 0..100_u64),
        (width, height) in prop::sample::select(&[(80, 24), (120, 30), (171, 50), (41, 37)][..]),
        charset in prop::sample::select(&[Charset::Full, Charset::Full, Charset::Basic, Charset::Ascii][..]),
        color_depth in prop::sample::select(&[ColorDepth::TrueColor, ColorDepth::Monochrome][..]),
        steps in prop::collection::vec((prop::sample::select(KEYS.split(' ').collect::<Vec<_>>()), 0..200_u64), 30),
    ) {
        let map = random_map(Size::new(map_side, map_side).unwrap(), 0.15, &mut seeded(seed, 0));
        let capabilities = Capabilities { charset, color_depth };
        let [mut incremental, mut repainted] = [(); 2].map(|()| {
            Viewer::from_session(Session::with_map(map.clone(), &Settings::default(), capabilities))
        });
        incremental.resize(width, height);
        repainted.resize(width, height);
        for (key, millis) in steps {
            incremental.press_keys(key).advance_time(millis);
            repainted.press_keys(key).advance_time(millis).resize(width, height);
            prop_assert!(incremental.get_buffer() == repainted.get_buffer(), "after {}:\n{}", key, incremental.get_text());
        }
    }
}

#[test]
fn step_damages_under_a_quarter_of_a_large_screen() {
    let mut viewer = Viewer::from_gallery("sample");
    viewer.resize(200, 60).press_keys("→ →");
    viewer
        .session
        .handle_event(crossterm::event::Event::Key(crossterm::event::KeyCode::Right.into()));
    let damaged_cell_count: u32 =
        viewer.session.render().into_iter().map(ratatui::layout::Rect::area).sum();
    assert!(damaged_cell_count < 200 * 60 / 4, "{damaged_cell_count}");
}
