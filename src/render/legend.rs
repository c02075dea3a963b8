//! What each colour, line and symbol means, for the help, the plot and exported pictures.

use super::theme::ColorRole;

/// The symbols that mark a cell.
pub(super) const BREAKPOINT: &str = "◆";
pub(super) const MEETING: &str = "★";
pub(super) const REASON: &str = "◇";
/// The sample of a cell or a dot.
pub const TILE: &str = "█";

/// One or more samples, each a text and its colour, and their meaning.
pub type Entry = (&'static [(&'static str, ColorRole)], &'static str);

/// The entry for the two styles of an orbit.
pub const LINES: Entry =
    (&[("╌ ╌", ColorRole::FarmerLine), ("──", ColorRole::FarmerLine)], "A lead-in; a loop");
/// The entry for the cells that both loops contain.
pub const SHARED: Entry = (&[(TILE, ColorRole::BothGround)], "On both loops");

/// The entries for everything on a board.
pub const BOARD: [Entry; 8] = [
    (&[("F↑", ColorRole::Farmer), ("f↑", ColorRole::Ghost)], "A walker; your program's"),
    (&[(TILE, ColorRole::Obstacle)], "An obstacle"),
    (
        &[
            (TILE, ColorRole::FarmerGround),
            (TILE, ColorRole::CowsGround),
            (TILE, ColorRole::BothGround),
        ],
        "Visited by F; by C; by both",
    ),
    LINES,
    SHARED,
    (&[(MEETING, ColorRole::Good), ("⇄", ColorRole::Text)], "They meet; they swap cells"),
    (&[(BREAKPOINT, ColorRole::Alert)], "A breakpoint"),
    (&[("+-", ColorRole::Highlight), ("╌╌", ColorRole::OldRoute)], "Last edit; the old route"),
];

/// Lists the entries for the kinds of dot in a plot.
pub(super) fn list_plot_entries(has_dimmed_dots: bool, has_lead_in: bool) -> Vec<Entry> {
    let entries: [(bool, Entry); 6] = [
        (!has_dimmed_dots, (&[(TILE, ColorRole::Dot)], "visited")),
        (has_dimmed_dots, (&[(TILE, ColorRole::Dot)], "latest")),
        (has_dimmed_dots, (&[(TILE, ColorRole::OldDot)], "earlier")),
        (true, (&[(TILE, ColorRole::SameCell)], "same cell")),
        (true, (&[(TILE, ColorRole::CurrentDot)], "now")),
        (has_lead_in, (&[(TILE, ColorRole::PlotLeadIn)], "lead-in")),
    ];
    entries.into_iter().filter_map(|(is_shown, entry)| is_shown.then_some(entry)).collect()
}
