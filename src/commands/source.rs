//! Where a command's maps come from: files, standard input or the gallery.

use std::borrow::Cow;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use color_eyre::eyre::{Report, Result, bail};

use crate::chase::Map;
use crate::chase::text::{ParseError, Reader};
use crate::store::gallery::{self, GALLERY, GalleryMap};
use crate::store::{self, MapList, ReadError};
use crate::text::{escape_control_characters, format_count, print_stderr};

/// The arguments that name one map.
#[derive(Debug, clap::Args)]
pub struct OneMap {
    /// A map file, or - for standard input
    map: Option<PathBuf>,
    /// A built-in map
    #[arg(long, value_name = "NAME", conflicts_with = "map", value_parser = gallery::create_value_parser())]
    gallery: Option<&'static GalleryMap>,
    /// Which map, from 1, in a file that has several
    #[arg(long, value_name = "N")]
    nth: Option<u64>,
}

impl OneMap {
    /// The map's name and the map. With no argument, it comes from standard input.
    pub fn load(&self) -> Result<(String, Map)> {
        self.choose(match self.gallery {
            Some(gallery_map) => Input::built_in(gallery_map),
            None => Input::open(self.map.as_deref().unwrap_or(Path::new("-")))?,
        })
    }

    /// The same, but with no argument and nothing piped in, it is the sample.
    pub fn load_or_sample(&self) -> Result<(String, Map)> {
        if self.map.is_none() && self.gallery.is_none() && is_stdin_a_device() {
            return self.choose(Input::built_in(&GALLERY[0]));
        }
        self.load()
    }

    fn choose(&self, input: Input) -> Result<(String, Map)> {
        let mut count = 0;
        let mut chosen = None;
        for entry in Reader::new(&input.text()) {
            let entry = entry.map_err(|error| input.report(error))?;
            count += 1;
            if count == self.nth.unwrap_or(1) {
                chosen = Some(entry);
            }
        }
        let name = escape_control_characters(&input.name);
        if self.nth.is_none() && count > 1 {
            chosen = None;
        }
        let Some(entry) = chosen else {
            bail!(
                "{name}: it has {}; choose one with --nth, from 1 to {count}",
                format_count(count, "map")
            );
        };
        if let Some(doubt) = entry.doubt {
            print_stderr(format_args!("{name}: {doubt}"));
        }
        Ok((input.name, entry.map))
    }
}

/// Whether standard input is a terminal or the null device, and so neither a pipe nor a file.
fn is_stdin_a_device() -> bool {
    cfg_select! {
        unix => {
            use rustix::fs::{FileType, fstat};
            fstat(io::stdin()).is_ok_and(|it| FileType::from_raw_mode(it.st_mode).is_char_device())
        }
        _ => {
            let file_type = winapi_util::file::typ(winapi_util::HandleRef::stdin());
            io::stdin().is_terminal() || file_type.is_ok_and(|it| it.is_char())
        }
    }
}

/// Something that should hold maps, not yet parsed.
pub struct Input {
    /// What to call it.
    pub name: String,
    bytes: Vec<u8>,
}

impl Input {
    /// The file at `path`, where `-` is standard input.
    pub fn open(path: &Path) -> Result<Self> {
        let (name, bytes) = if path == "-" {
            if io::stdin().is_terminal() {
                let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                print_stderr(format_args!("reading a map from the keyboard; end it with {end}"));
            }
            ("stdin".to_owned(), store::read_stdin())
        } else {
            (path.display().to_string(), store::read_file(path))
        };
        Ok(Self { bytes: bytes.map_err(|error| error.with_file_name(&name))?, name })
    }

    /// A built-in map.
    pub fn built_in(gallery_map: &GalleryMap) -> Self {
        Self { name: gallery_map.name.to_owned(), bytes: gallery_map.text.into() }
    }

    pub fn text(&self) -> Cow<'_, str> {
        store::decode_text(&self.bytes)
    }

    /// The whole message for an `error` in the text.
    pub fn report(&self, error: ParseError) -> Report {
        ReadError::from(error).with_file_name(&self.name).into()
    }
}

/// What to call the maps at `path`, where `-` is standard input, and all of them at once.
pub fn load(path: &Path) -> Result<(String, MapList)> {
    let input = Input::open(path)?;
    let map_list = MapList::parse(&input.text()).map_err(|error| input.report(error))?;
    Ok((input.name, map_list))
}

/// The name of a built-in map, and the map.
pub fn load_gallery_map(gallery_map: &GalleryMap) -> (String, MapList) {
    (gallery_map.name.to_owned(), gallery_map.load())
}
