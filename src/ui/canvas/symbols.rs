//! The symbols that replace colours on a terminal with no colours or no block elements.

use ratatui::text::{Line, Span};

use super::character::Character;
use crate::render::ColorRole::{
    self, BothGround, BothGroundAlt, BothLine, CowsGround, CowsGroundAlt, CowsLine, CowsLoop,
    CurrentDot, Dot, FarmerGround, FarmerGroundAlt, FarmerLine, FarmerLoop, Grass, GrassAlt, Muted,
    Obstacle, ObstacleShadow, OldDot, Page, PlotLeadIn, PlotLoop, SameCell, Scattered, Selection,
    Text,
};
use crate::render::legend::TILE;
use crate::ui::palette::Palette;

/// Returns the symbol for a cell or a dot of `role`, with its foreground and background.
pub const fn get_symbol(role: ColorRole) -> Option<(char, ColorRole, ColorRole)> {
    Some(match role {
        Obstacle | ObstacleShadow => ('░', Obstacle, Grass),
        Grass | GrassAlt | PlotLeadIn => ('·', Muted, role),
        Scattered | OldDot | Selection => (':', Muted, role),
        FarmerGround | FarmerGroundAlt => ('f', Text, role),
        CowsGround | CowsGroundAlt => ('c', Text, role),
        BothGround | BothGroundAlt => ('&', Text, role),
        FarmerLoop => ('f', role, Grass),
        CowsLoop => ('c', role, Grass),
        FarmerLine | CowsLine => ('╌', role, Grass),
        BothLine => ('&', role, Grass),
        Dot => ('■', role, PlotLoop),
        SameCell => ('◇', role, PlotLoop),
        CurrentDot => ('●', role, PlotLoop),
        _ => return None,
    })
}

/// Creates a character inside a cell of `role`. Most cells have a symbol only at their center.
pub fn create_cell_character(role: ColorRole, is_center: bool) -> Character {
    let has_symbol = is_center || matches!(role, Obstacle | PlotLeadIn | OldDot);
    match get_symbol(role) {
        Some((symbol, foreground, background)) if has_symbol => {
            Character::from_symbol(symbol, foreground, background)
        }
        _ => Character::from_halves([role; 2]),
    }
}

/// Creates a character that has one cell in each half. An orbit has priority, and then an obstacle.
/// Free cells get no symbol, since so many would obscure the rest.
pub fn create_two_cell_character(halves: [ColorRole; 2]) -> Character {
    let orbit_roles = [FarmerLoop, CowsLoop, FarmerLine, CowsLine, BothLine];
    match halves {
        [role, _] | [_, role] if orbit_roles.contains(&role) => create_cell_character(role, true),
        [Obstacle, Obstacle] => create_cell_character(Obstacle, true),
        [Obstacle, _] => Character::from_symbol('▀', Obstacle, Grass),
        [_, Obstacle] => Character::from_symbol('▄', Obstacle, Grass),
        [role, _] | [_, role] if !matches!(role, Grass | Page) => create_cell_character(role, true),
        [role, _] => create_cell_character(role, false),
    }
}

/// Formats the `samples` of a legend entry as a canvas shows them, with a space after each.
pub fn format_swatches(samples: &[(&'static str, ColorRole)], palette: Palette) -> Line<'static> {
    let format_swatch = |&(text, role)| match get_symbol(role) {
        Some((symbol, foreground, background))
            if text == TILE && palette.capabilities.needs_symbols() =>
        {
            Span::styled(
                symbol.to_string(),
                palette.text(foreground).bg(palette.get_color(background)),
            )
        }
        _ => Span::styled(text, palette.text(role)),
    };
    samples.iter().flat_map(|sample| [format_swatch(sample), " ".into()]).collect()
}
