//! The puzzle's rules in the order that they are tested, and the maps that test each.
//!
//! A first draft has several mistakes, and a long chase exposes them all at once. So each rule has a
//! few tests of a few minutes that need no later rule. A test's control is a similar map that lacks
//! the situation being tested. `assets/rules.in` holds both.

mod control;
mod rule;
mod situation;
mod test_maps;

pub use control::Control;
pub use rule::Rule;
pub use situation::{MAX_SHORT_CHASE_MINUTES, Situation, find_required_rule, list_situations};
pub use test_maps::{RuleTest, list_maps, list_tests};
