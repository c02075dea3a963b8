//! The colours and characters that the terminal can show.

use ratatui::buffer::Cell;

/// Each ASCII character, and the symbols that it replaces.
const ASCII_FALLBACKS: &[(char, &str)] = &[
    ('^', "↑▲"),
    ('>', "→▸►"),
    ('v', "↓▼"),
    ('<', "←◄"),
    ('#', "█░"),
    (':', "╎"),
    ('"', "▀"),
    ('_', "▄"),
    ('.', "·╌•"),
    ('~', "…≈"),
    ('-', "─"),
    ('=', "━═"),
    ('|', "│"),
    ('!', "║≠"),
    ('+', "✓╭╮╰╯├┤┬┴┼╔╗╚╝╠╣╦╩╬"),
    ('x', "×⇄⇅✗"),
    ('d', "Δ"),
    ('@', "●↻"),
    ('*', "◆★"),
    ('%', "◇"),
    ('o', "∞■"),
];

/// The replacements for the symbols that [`Charset::Basic`] lacks.
const BASIC_FALLBACKS: &[(char, &str)] = &[
    ('┌', "╭"),
    ('┐', "╮"),
    ('└', "╰"),
    ('┘', "╯"),
    ('═', "━"),
    ('·', "╌"),
    (':', "╎"),
    ('►', "▸"),
    ('↔', "⇄"),
    ('↕', "⇅"),
    ('♦', "◆"),
    ('○', "◇"),
    ('☼', "★"),
    ('@', "↻"),
    ('√', "✓"),
    ('x', "✗"),
];

/// The colours that the terminal can show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ColorDepth {
    /// No colour, as `NO_COLOR` requests.
    Monochrome,
    /// Colours 16 to 255. The first sixteen differ between terminals.
    Indexed,
    /// 24-bit colour.
    #[default]
    TrueColor,
}

/// The characters that the terminal can show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Charset {
    /// Only ASCII.
    Ascii,
    /// Those in the old Windows console's fonts: half blocks, and lines with square corners.
    Basic,
    /// All block elements and box-drawing characters.
    #[default]
    Full,
}

impl Charset {
    /// Replaces the symbol in `cell` if this charset lacks it. The screen calls this for every cell
    /// that it renders, so widgets always use the full charset.
    pub(super) fn replace_unsupported_symbol(self, cell: &mut Cell) {
        // Any other symbol is from the user's text, which a basic font may well have.
        let (fallbacks, default) = match self {
            _ if cell.symbol().is_ascii() => return,
            Self::Ascii => (ASCII_FALLBACKS, Some('?')),
            Self::Basic => (BASIC_FALLBACKS, None),
            Self::Full => return,
        };
        let fallback = fallbacks.iter().find(|(_, symbols)| symbols.contains(cell.symbol()));
        if let Some(symbol) = fallback.map(|&(symbol, _)| symbol).or(default) {
            cell.set_char(symbol);
        }
    }
}

/// What the terminal can show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Capabilities {
    /// The characters.
    pub charset: Charset,
    /// The colours.
    pub color_depth: ColorDepth,
}

impl Capabilities {
    /// Whether filled areas need a symbol each, for lack of colours or of block elements.
    pub(super) fn needs_symbols(self) -> bool {
        self.charset == Charset::Ascii || self.color_depth == ColorDepth::Monochrome
    }
}
