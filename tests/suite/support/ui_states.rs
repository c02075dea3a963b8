//! Key scripts that reach every kind of screen.

/// Key scripts that, run in order on one viewer, display every part of the user interface.
pub const UI_STATE_SCRIPTS: [&str; 20] = [
    "",
    "End",
    "v",
    "v Home n n",
    "p",
    "p i Space",
    "Esc ?",
    "Esc g x Enter",
    "Esc x",
    "x e",
    "v ← ← ↓",
    "Enter ↑",
    "Esc w",
    "↑ Space q",
    "n S",
    "Esc w z z",
    "Z Z Z d ↑",
    "Esc z z z g 9 Enter",
    "o",
    "Esc 0 b",
];
