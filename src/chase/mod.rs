//! The puzzle itself, with no input, output or terminal.
//!
//! Read a [`Map`] with [`text::parse`] or [`str::parse`], solve it as a [`Chase`], and play it as
//! a [`Simulation`]. A [`Survey`] answers questions about cells, and feeds [`Events`] and [`WhatIf`].

mod detour;
mod difference;
mod edit_search;
mod events;
mod first_visits;
pub mod generate;
mod geometry;
mod grid;
mod index;
mod leg_pairs;
mod map;
mod meeting;
mod near_miss;
mod orbit;
mod parallel;
mod simulation;
mod solution;
mod survey;
pub mod text;
mod visits;
mod walker;
mod what_if;

pub use difference::Difference;
pub use edit_search::{EditSearch, Target};
pub use events::{Event, Events};
pub(crate) use geometry::number_pair;
pub use geometry::{Area, Cell, Heading, MAX_SIDE, Size, SizeError};
pub use grid::Grid;
pub use index::ChaseIndex;
pub use map::{Map, MapError};
pub use orbit::Orbit;
pub use simulation::{Move, Seek, Simulation};
pub use solution::Chase;
pub use survey::{Footprint, Never, Survey};
pub use visits::Visits;
pub use walker::{Pair, State, Walker};
pub use what_if::{Change, WhatIf};
