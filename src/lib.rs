//! The Tamworth Two: a farmer and his cows walk a grid until they meet, or provably never will.
//!
//! [`chase`] is the puzzle, and all that most callers need. Everything else is the `ttwo` program,
//! which `default-features = false` leaves out.

pub mod chase;

#[cfg(feature = "cli")]
mod app;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod commands;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod judge;
#[cfg(feature = "cli")]
mod render;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod runtime;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod store;
#[cfg(feature = "cli")]
mod tasks;
#[cfg(feature = "cli")]
mod text;
#[cfg(feature = "cli")]
mod ui;
