//! One character of a canvas: a block element in two colours, with an optional glyph over it.

use ratatui::buffer::Cell;
use ratatui::style::Modifier;

use super::blocks::{self, BlockElement, Coverage};
use super::junction::Junction;
use crate::render::ColorRole;
use crate::ui::palette::Palette;

/// The roles whose shapes are shown in reverse video on a monochrome terminal. Others are blank.
const REVERSED_ROLES: [ColorRole; 7] = {
    use ColorRole::{Alert, Cows, Cursor, Farmer, Ghost, Good, Highlight};
    [Farmer, Cows, Ghost, Good, Alert, Cursor, Highlight]
};

/// The approximation of everything that has been drawn in one character.
#[derive(Clone, Copy, Debug)]
pub struct Character {
    element: BlockElement,
    /// The colour of the samples that `element` covers.
    covered_role: ColorRole,
    uncovered_role: ColorRole,
    pub glyph: Option<Glyph>,
}

/// A symbol in a character, which leaves only one colour for the background.
#[derive(Clone, Copy, Debug)]
pub enum Glyph {
    Symbol(char, ColorRole),
    Junction(Junction),
}

impl Character {
    /// A character with nothing drawn in it.
    pub const BLANK: Self = Self::from_halves([ColorRole::Page; 2]);

    /// A character with one colour in its upper half and another in its lower half.
    pub const fn from_halves([upper, lower]: [ColorRole; 2]) -> Self {
        Self {
            element: blocks::LOWER_HALF_BLOCK,
            covered_role: lower,
            uncovered_role: upper,
            glyph: None,
        }
    }

    /// A character that shows `symbol`.
    pub const fn from_symbol(symbol: char, foreground: ColorRole, background: ColorRole) -> Self {
        Self {
            glyph: Some(Glyph::Symbol(symbol, foreground)),
            ..Self::from_halves([background; 2])
        }
    }

    /// Fills `samples` with `role`, as closely as one of `elements` can. The new shape determines
    /// the element, so its outline is the same on any background.
    pub fn fill_samples(&mut self, samples: Coverage, role: ColorRole, elements: &[BlockElement]) {
        let same_color_regions = self.regions().into_iter().filter(|region| region.1 == role);
        let coverage = same_color_regions.fold(samples, |union, region| union | region.0);
        if let Some(element) = blocks::find_best_fit(coverage, elements).filter(|_| samples != 0) {
            let is_full = element.coverage == Coverage::MAX;
            let uncovered_role =
                if is_full { role } else { self.get_dominant_role(!(element.coverage | coverage)) };
            *self = Self { element, covered_role: role, uncovered_role, glyph: None };
        }
    }

    /// Fills the whole character with the dominant colour of `samples`.
    pub fn fill_from_samples(&mut self, samples: Coverage) {
        *self =
            Self { glyph: self.glyph, ..Self::from_halves([self.get_dominant_role(samples); 2]) };
    }

    /// Overwrites `cell` with this character.
    pub fn write_cell(&self, palette: Palette, cell: &mut Cell) {
        let (symbol, foreground, background) = match self.glyph {
            Some(Glyph::Symbol(symbol, role)) => {
                (symbol, role, self.get_dominant_role(Coverage::MAX))
            }
            Some(Glyph::Junction(junction)) => (
                junction.get_symbol(palette.capabilities),
                junction.role,
                self.get_dominant_role(Coverage::MAX),
            ),
            // A space has no seams in any font.
            None if self.covered_role == self.uncovered_role => {
                (' ', ColorRole::Text, self.covered_role)
            }
            None if self.element.is_inverted => {
                (self.element.symbol, self.uncovered_role, self.covered_role)
            }
            None => (self.element.symbol, self.covered_role, self.uncovered_role),
        };
        let is_inverse = foreground == ColorRole::Inverse;
        if symbol == ' ' {
            cell.reset();
        } else {
            cell.set_char(symbol);
        }
        cell.set_fg(palette.get_color(foreground)).set_bg(palette.get_color(background));
        cell.modifier = if is_inverse { Modifier::BOLD } else { Modifier::empty() };
        if palette.is_monochrome() && (is_inverse || REVERSED_ROLES.contains(&background)) {
            cell.modifier |= Modifier::REVERSED;
        }
    }

    /// Returns the colour that has most of `samples`. An obstacle loses a tie, since lines and
    /// walkers belong to the free cell.
    fn get_dominant_role(&self, samples: Coverage) -> ColorRole {
        let [covered_score, uncovered_score] = self.regions().map(|(coverage, role)| {
            ((coverage & samples).count_ones(), role != ColorRole::Obstacle)
        });
        if covered_score > uncovered_score { self.covered_role } else { self.uncovered_role }
    }

    const fn regions(&self) -> [(Coverage, ColorRole); 2] {
        [(self.element.coverage, self.covered_role), (!self.element.coverage, self.uncovered_role)]
    }
}
