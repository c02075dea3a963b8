//! The types of the keymap's entries.

use super::key::Key;
use crate::app::{Command, Focus};

/// Related commands and their keys, which share one line of the help.
pub struct Binding {
    /// The focuses with which the binding is active.
    pub focuses: &'static [Focus],
    /// Each command with its keys. The first key is the primary one, and the rest are aliases.
    pub commands: &'static [(Command, &'static [Key])],
    pub description: &'static str,
}

impl Binding {
    /// The primary key of each command.
    pub fn primary_keys(&self) -> impl Iterator<Item = Key> {
        self.commands.iter().map(|(_, keys)| keys[0])
    }

    /// The other keys of all the commands.
    pub fn aliases(&self) -> impl Iterator<Item = Key> {
        self.commands.iter().flat_map(|(_, keys)| &keys[1..]).copied()
    }
}

/// The bindings under one heading of the manual.
pub struct Section {
    pub title: &'static str,
    pub bindings: &'static [Binding],
}
