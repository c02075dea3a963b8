//! The lines that cross one character, as a box-drawing symbol.

use crate::render::{ColorRole, LineStyle};
use crate::ui::capabilities::{Capabilities, Charset};

/// Each style's symbols, indexed by the crossed sides: north 1, east 2, south 4, west 8.
const DASHED: &str = " ╎╌╰╎╎╭├╌╯╌┴╮┤┬┼";
const SOLID: &str = " │─╰││╭├─╯─┴╮┤┬┼";
const BOLD: &str = " ┃━┗┃┃┏┣━┛━┻┓┫┳╋";
const DOUBLE: &str = " ║═╚║║╔╠═╝═╩╗╣╦╬";

/// The lines in one character.
#[derive(Clone, Copy, Debug)]
pub struct Junction {
    side_mask: u8,
    pub role: ColorRole,
    style: LineStyle,
}

impl Junction {
    /// A line that crosses `sides`, which are listed clockwise from north.
    pub fn new(sides: [bool; 4], role: ColorRole, style: LineStyle) -> Self {
        let side_mask =
            sides.into_iter().rfold(0, |mask, is_crossed| mask << 1 | u8::from(is_crossed));
        Self { side_mask, role, style }
    }

    /// Combines this junction with a `later` one, so that neither line has a gap. The old route is
    /// faint, so any other line covers it.
    pub fn merge(self, later: Self) -> Self {
        if self.role == ColorRole::OldRoute && later.role != ColorRole::OldRoute {
            return later;
        }
        let role = if self.role == later.role { self.role } else { ColorRole::BothLine };
        Self { side_mask: self.side_mask | later.side_mask, role, ..later }
    }

    /// Returns the box-drawing symbol.
    pub fn get_symbol(self, capabilities: Capabilities) -> char {
        let symbols = match self.style {
            LineStyle::Dashed => DASHED,
            _ if capabilities.needs_symbols() && self.role == ColorRole::CowsLine => DOUBLE,
            LineStyle::Bold if capabilities.charset == Charset::Full => BOLD,
            _ => SOLID,
        };
        symbols
            .chars()
            .nth(self.side_mask.into())
            .expect("each style has a symbol for all 16 masks")
    }
}
