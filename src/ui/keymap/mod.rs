//! The keymap. Key dispatch, the footer, the help, status messages and the manual all read it.

mod binding;
mod key;
mod table;

use crossterm::event::KeyEvent;

pub use binding::Binding;
pub use key::Key;
pub use table::KEYMAP;

use crate::app::{Command, Focus};

/// Lists the bindings that are active with `focus`, in table order.
pub fn list_bindings(focus: Focus) -> impl Iterator<Item = &'static Binding> {
    list_all_bindings().filter(move |binding| binding.focuses.contains(&focus))
}

/// Finds the command that `event` is bound to with `focus`.
pub fn find_command(focus: Focus, event: KeyEvent) -> Option<Command> {
    let key = Key::from_event(event)?;
    let mut commands = list_bindings(focus).flat_map(|binding| binding.commands);
    commands.find(|(_, keys)| keys.contains(&key)).map(|&(command, _)| command)
}

/// Formats the primary key of `command`.
pub fn format_key(command: Command) -> String {
    format_first_key(list_all_bindings(), command)
}

/// Formats the primary key of `command` with `focus`, for a command whose key depends on that.
pub fn format_key_with_focus(focus: Focus, command: Command) -> String {
    format_first_key(list_bindings(focus), command)
}

fn list_all_bindings() -> impl Iterator<Item = &'static Binding> {
    KEYMAP.iter().flat_map(|section| section.bindings)
}

fn format_first_key(bindings: impl Iterator<Item = &'static Binding>, command: Command) -> String {
    let mut commands = bindings.flat_map(|binding| binding.commands);
    let (_, keys) =
        commands.find(|(bound, _)| *bound == command).expect("a hinted command has a key");
    keys[0].to_string()
}

// Rejects, at compile time, a key that is bound twice with one focus.
const _: () = {
    let mut is_bound = [[false; Key::COUNT]; Focus::COUNT];
    let mut sections = KEYMAP;
    while let [section, remaining_sections @ ..] = sections {
        let mut bindings = section.bindings;
        while let [binding, remaining_bindings @ ..] = bindings {
            let mut focuses = binding.focuses;
            while let [focus, remaining_focuses @ ..] = focuses {
                mark_keys_bound(binding.commands, &mut is_bound[*focus as usize]);
                focuses = remaining_focuses;
            }
            bindings = remaining_bindings;
        }
        sections = remaining_sections;
    }
};

const fn mark_keys_bound(mut commands: &[(Command, &[Key])], is_bound: &mut [bool; Key::COUNT]) {
    while let [(_, keys), remaining_commands @ ..] = commands {
        let mut keys = *keys;
        while let [key, remaining_keys @ ..] = keys {
            assert!(!is_bound[key.index()], "a key is bound twice with one focus");
            is_bound[key.index()] = true;
            keys = remaining_keys;
        }
        commands = remaining_commands;
    }
}
