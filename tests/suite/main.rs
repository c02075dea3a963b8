//! Integration tests of the library's public API and of the binary, built as one executable.

mod answer_files;
mod appearance;
mod blocks;
mod check;
mod check_in_viewer;
mod class;
mod commands;
mod debugging;
mod drawing;
mod edit_search;
mod editing;
mod engine;
mod export;
mod files;
mod frame_encoding;
mod generate;
mod hidden_outcome;
#[cfg(unix)]
mod image_detection;
mod images;
mod incremental_rendering;
mod keys;
mod languages;
mod library;
#[cfg(unix)]
mod limits;
mod map_debugging;
mod minute_table;
mod playback;
mod prompts;
mod reading;
mod screens;
mod support;
#[cfg(unix)]
mod terminal;
mod usage_errors;
mod warm_runs;
