//! Map files: size-limited reading, atomic saving, directory listings and the built-in gallery.

pub mod answer_file;
pub mod directory;
pub mod gallery;
mod loaded_map;
mod map_list;
mod read;
mod write;

pub use loaded_map::{FileVersion, LoadedMap, MapSource};
pub use map_list::MapList;
pub use read::{
    FileError, Fingerprint, ReadError, compute_fingerprint, decode_text, is_missing_or_empty,
    load_maps, parse_maps, read_file, read_regular_file, read_stdin,
};
pub use write::{
    Overwrite, SaveError, check_writable, follow_links, is_hard_linked, resolve_link, save_file,
    write_new_file, write_numbered_file,
};
