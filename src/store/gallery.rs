//! The maps that are compiled into the program, each to teach one thing.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::map_list::MapList;

/// A built-in map.
#[derive(Debug, PartialEq, Eq)]
pub struct GalleryMap {
    /// Its name for `--gallery`, which is also its file name in `assets/maps`.
    pub name: &'static str,
    /// What it demonstrates, short enough for the title line of an 80-column screen.
    pub caption: &'static str,
    /// Its file's contents.
    pub text: &'static str,
}

impl GalleryMap {
    /// Parses its one map.
    pub fn load(&self) -> MapList {
        MapList::parse(self.text).expect("a gallery map is valid")
    }
}

/// Creates the parser for `--gallery`, which lists the captions in its help.
pub fn create_value_parser() -> impl TypedValueParser<Value = &'static GalleryMap> {
    let names = GALLERY
        .iter()
        .map(|gallery_map| PossibleValue::new(gallery_map.name).help(gallery_map.caption));
    PossibleValuesParser::new(names).try_map(|name| {
        GALLERY.iter().find(|gallery_map| gallery_map.name == name).ok_or("there is no such map")
    })
}

macro_rules! gallery {
    ($($name:literal: $caption:literal,)*) => {
        &[$(GalleryMap {
            name: $name,
            caption: $caption,
            text: include_str!(concat!("../../assets/maps/", $name, ".in")),
        }),*]
    };
}

/// Every built-in map, the sample first.
pub const GALLERY: &[GalleryMap] = gallery! {
    "sample": "USACO's example: a turn costs a minute",
    "pass-through": "Swapping cells is not a meeting",
    "apart": "Loops that share no cell never meet",
    "out-of-step": "Same cells, but never the same minute",
    "boxed-in": "A boxed-in walker turns for ever",
    "after-repeats": "They meet after both have repeated",
    "long-lead-in": "A long walk into a tiny loop",
    "long-chase": "Caps of 400 or 1,600 are too low",
    "longest": "The latest 10×10 meeting we know",
    "large": "Millions of minutes, solved at once",
};
