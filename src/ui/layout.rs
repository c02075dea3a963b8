//! Divides the screen among the components. It depends on the terminal's size, not on the map.
//!
//! ```text
//! header                           header
//! main    │ panel                  main
//!         │ side, if it is wide    panel
//! timeline                         timeline
//! footer                           footer
//! ```
//!
//! The board has the main pane and the plot has the side pane, unless the plot is maximized.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect, Size};

/// The smallest terminal that the viewer draws in.
pub const MIN_SCREEN_SIZE: Size = Size::new(30, 12);
/// The columns for the board's row numbers, and the rows for its column numbers.
pub const RULER_SIZE: Size = Size::new(5, 1);
const MIN_PANEL_WIDTH: u16 = 33;
const MAX_PANEL_WIDTH: u16 = 90;
/// The narrowest screen that has the panel beside the main pane.
const MIN_SIDE_BY_SIDE_WIDTH: u16 = 64;
/// The smallest panel that gives its lower part to the side pane.
const MIN_SPLIT_PANEL_SIZE: Size = Size::new(56, 36);

/// The area of each component.
#[derive(Clone, Copy, Debug)]
pub struct ScreenLayout {
    pub header: Rect,
    /// Includes the rulers.
    pub board: Option<Rect>,
    pub plot: Option<Rect>,
    pub panel: Rect,
    pub timeline: Rect,
    /// The area between the header and the footer, which the help or the picker covers.
    pub dialog: Rect,
    /// Everything below the header. The footer is its last row, and grows upward for a message.
    pub footer: Rect,
}

impl ScreenLayout {
    /// Returns `None` if `screen` is too small.
    pub fn new(screen: Rect, is_plot_maximized: bool) -> Option<Self> {
        if screen.width < MIN_SCREEN_SIZE.width || screen.height < MIN_SCREEN_SIZE.height {
            return None;
        }
        let rows = Layout::vertical([Length(1), Fill(1), Length(1), Length(1)]);
        let [header, body, timeline, key_hints] = screen.inner(Margin::new(1, 0)).layout(&rows);
        let (main, panel) = split_body(body, screen);
        let (panel, side) = split_panel(panel);
        let (board, plot) = if is_plot_maximized {
            (side, Some(main))
        } else {
            // The row numbers also take the screen's left margin.
            (Some(Rect { x: 0, width: main.width + 1, ..main }), side)
        };
        let dialog = body.union(timeline);
        Some(Self { header, board, plot, panel, timeline, dialog, footer: dialog.union(key_hints) })
    }
}

/// Splits `body` into the main pane and the panel, in the direction that gives a square board the
/// longer side.
fn split_body(body: Rect, screen: Rect) -> (Rect, Rect) {
    // The panel gets the width that a 10×10 board does not need. Large cells have an even side.
    let cell_width = (body.height - RULER_SIZE.height) / 5;
    let cell_width = if cell_width > 8 { cell_width & !1 } else { cell_width };
    let spare_width = screen.width.saturating_sub(10 * cell_width + RULER_SIZE.width + 2);
    let panel_width =
        (screen.width * 9 / 20).min(spare_width).clamp(MIN_PANEL_WIDTH, MAX_PANEL_WIDTH);
    let panel_height = (screen.height / 4).max(5).max(body.height.saturating_sub(screen.width / 2));
    let get_board_side =
        |width: u16, height: u16| width.saturating_sub(RULER_SIZE.width).min(2 * (height - 1));
    let is_side_by_side = screen.width >= MIN_SIDE_BY_SIDE_WIDTH
        && get_board_side(screen.width - panel_width, body.height)
            >= get_board_side(screen.width, body.height - panel_height);
    let layout = if is_side_by_side {
        Layout::horizontal([Fill(1), Length(panel_width)]).spacing(1)
    } else {
        Layout::vertical([Fill(1), Length(panel_height)])
    };
    body.layout(&layout).into()
}

/// Splits the side pane off the bottom of `panel`, if that is large enough.
fn split_panel(panel: Rect) -> (Rect, Option<Rect>) {
    if panel.width < MIN_SPLIT_PANEL_SIZE.width || panel.height < MIN_SPLIT_PANEL_SIZE.height {
        return (panel, None);
    }
    let height = (panel.height * 3 / 10).max(17);
    let [panel, side] = panel.layout(&Layout::vertical([Length(height), Fill(1)]));
    (panel, Some(side))
}
