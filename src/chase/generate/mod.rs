//! Making maps: at random, to order, and as long as can be found.

mod order;
mod random;
mod search;
mod state_graph;

pub use order::{Order, Outcome, Unmet};
pub use random::{DEFAULT_DENSITY, Rng, random_cell, random_map, seeded};
pub use search::{Find, MAX_SEARCH_SIDE, Search};
