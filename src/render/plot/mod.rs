//! The set of visited pairs, laid out with the farmer's states across and the cows' down.
//!
//! States are numbered in the order that they are first reached, so each minute moves one dot right
//! and one down. A walker that repeats a state jumps back to the start of its loop. With a lead-in
//! of 1 and a loop of 3 for the farmer, and a loop of 2 for the cows, the minutes are:
//!
//! ```text
//!         0  1  2  3    farmer
//!   0     0  4  2  6
//!   1     .  1  5  3    minute 7 is minute 1 again: 1 + lcm(3, 2) = 7
//!  cows
//! ```

mod draw;
mod model;

pub use model::Plot;
