//! The keys that every terminal can send. The constructors reject any other at compile time.

use std::fmt;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::chase::Heading;
use crate::text::get_arrow;

/// The keys that have a name.
const NAMED: [(KeyCode, &str); 9] = [
    (KeyCode::Enter, "Enter"),
    (KeyCode::Esc, "Esc"),
    (KeyCode::Tab, "Tab"),
    (KeyCode::BackTab, "Shift-Tab"),
    (KeyCode::Home, "Home"),
    (KeyCode::End, "End"),
    (KeyCode::PageUp, "PgUp"),
    (KeyCode::PageDown, "PgDn"),
    (KeyCode::Char(' '), "Space"),
];
/// The arrow keys, in the order of [`Heading::ALL`].
const ARROWS: [KeyCode; 4] = [KeyCode::Up, KeyCode::Right, KeyCode::Down, KeyCode::Left];

/// A key that can be bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Char(u8),
    Ctrl(u8),
    Arrow(Heading),
    ShiftArrow(Heading),
    /// An index in [`NAMED`].
    Named(usize),
}

impl Key {
    pub const ENTER: Self = Self(Kind::Named(0));
    pub const ESC: Self = Self(Kind::Named(1));
    pub const TAB: Self = Self(Kind::Named(2));
    pub const SHIFT_TAB: Self = Self(Kind::Named(3));
    pub const HOME: Self = Self(Kind::Named(4));
    pub const END: Self = Self(Kind::Named(5));
    pub const PAGE_UP: Self = Self(Kind::Named(6));
    pub const PAGE_DOWN: Self = Self(Kind::Named(7));
    pub const SPACE: Self = Self(Kind::Named(8));

    /// An upper bound on [`Self::index`].
    pub(super) const COUNT: usize = 264 + NAMED.len();

    /// The key that types `symbol`.
    pub const fn char(symbol: char) -> Self {
        assert!(symbol.is_ascii_graphic(), "not every keyboard can type this character");
        Self(Kind::Char(symbol as u8))
    }

    /// `letter`, in lower case, with Ctrl.
    pub const fn ctrl(letter: char) -> Self {
        assert!(letter.is_ascii_lowercase(), "only letters can be sent with Ctrl");
        assert!(
            !matches!(letter, 'h' | 'i' | 'j' | 'm'),
            "a terminal sends this key as Backspace, Tab or Enter"
        );
        Self(Kind::Ctrl(letter as u8))
    }

    /// The arrow key for `heading`.
    pub const fn arrow(heading: Heading) -> Self {
        Self(Kind::Arrow(heading))
    }

    /// The arrow key for `heading`, with Shift.
    pub const fn shift_arrow(heading: Heading) -> Self {
        Self(Kind::ShiftArrow(heading))
    }

    /// The key of `event`, if that key can be bound.
    pub(super) fn from_event(event: KeyEvent) -> Option<Self> {
        if let Some(index) = NAMED.iter().position(|&(code, _)| code == event.code) {
            return Some(Self(Kind::Named(index)));
        }
        if let Some(index) = ARROWS.iter().position(|&code| code == event.code) {
            let kind = if event.modifiers.contains(KeyModifiers::SHIFT) {
                Kind::ShiftArrow
            } else {
                Kind::Arrow
            };
            return Some(Self(kind(Heading::ALL[index])));
        }
        let symbol = u8::try_from(event.code.as_char()?).ok()?;
        // Windows reports AltGr as Ctrl and Alt together, and that is plain text.
        match event.modifiers - KeyModifiers::SHIFT {
            KeyModifiers::CONTROL => Some(Self(Kind::Ctrl(symbol.to_ascii_lowercase()))),
            KeyModifiers::ALT => None,
            _ => Some(Self(Kind::Char(symbol))),
        }
    }

    /// A unique index below [`Self::COUNT`].
    pub(super) const fn index(self) -> usize {
        match self.0 {
            Kind::Char(symbol) => symbol as usize,
            Kind::Ctrl(letter) => 128 + letter as usize,
            Kind::Arrow(heading) => 256 + heading as usize,
            Kind::ShiftArrow(heading) => 260 + heading as usize,
            Kind::Named(index) => 264 + index,
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Kind::Char(symbol) => write!(f, "{}", char::from(symbol)),
            Kind::Ctrl(letter) => write!(f, "Ctrl-{}", char::from(letter.to_ascii_uppercase())),
            Kind::Arrow(heading) => write!(f, "{}", get_arrow(heading)),
            Kind::ShiftArrow(heading) => write!(f, "Shift-{}", get_arrow(heading)),
            Kind::Named(index) => f.write_str(NAMED[index].1),
        }
    }
}
