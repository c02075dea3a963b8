//! The viewer's command-line arguments, and the session that they describe.

use std::ffi::OsString;
use std::io::{self, ErrorKind, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use color_eyre::eyre::{Result, bail, ensure};

use super::environment;
use super::graphics::{GraphicsDetector, GraphicsOption};
use super::session::Session;
use crate::app::Settings;
use crate::chase::{Map, Size};
use crate::judge::{LiveProgram, Submission};
use crate::render::Theme;
use crate::store::gallery::{self, GALLERY, GalleryMap};
use crate::store::{self, FileError, LoadedMap, MapSource, ReadError};
use crate::text::{escape_path, parse_number, parse_seconds, parse_speed};
use crate::ui::{Capabilities, Charset, ColorDepth};

/// The viewer's arguments.
#[derive(Debug, clap::Args)]
#[expect(clippy::struct_excessive_bools, reason = "they are command-line switches")]
pub struct Args {
    /// A map file, a directory to browse, or - for standard input [default: the sample]
    map: Option<PathBuf>,
    /// Accepted only so that the error can be clearer than clap's.
    #[arg(hide = true)]
    extra_paths: Vec<PathBuf>,
    /// Open a built-in map
    #[arg(long, value_name = "NAME", conflicts_with = "map", value_parser = gallery::create_value_parser())]
    gallery: Option<&'static GalleryMap>,
    /// Start paused
    #[arg(long)]
    paused: bool,
    /// Start paused at this minute
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_number)]
    minute: Option<u64>,
    /// How many minutes to play each second, at least 0.5 [default: 8]
    #[arg(long, value_name = "MINUTES_PER_SECOND", value_parser = parse_speed)]
    speed: Option<f64>,
    /// Start in the editor; a MAP that does not exist yet starts as an empty 10x10
    #[arg(long)]
    edit: bool,
    /// The colours [default: to match the terminal]
    #[arg(long, value_enum)]
    theme: Option<Theme>,
    /// How to draw the board: in pixels, through one of these image protocols, or in characters
    #[arg(long, value_enum, default_value_t, value_name = "MODE")]
    graphics: GraphicsOption,
    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,
    /// Hide the outcome, and everything that reveals it, until x is pressed
    #[arg(long)]
    hide_outcome: bool,
    /// How long your solution may take on one map
    #[arg(long, value_name = "SECONDS", default_value = "2", requires = "program", value_parser = parse_seconds)]
    timeout: Duration,
    /// Show your own program beside the correct chase: a source file, or a command. All later
    /// arguments belong to that command
    #[arg(long, value_name = "PROGRAM", num_args = 1.., allow_hyphen_values = true)]
    program: Vec<OsString>,
}

impl Args {
    /// Loads the map and creates the session. It fails before the terminal has been changed.
    pub fn create_session(&self, mut capabilities: Capabilities) -> Result<Session> {
        if let Some(first) = &self.map
            && !self.extra_paths.is_empty()
        {
            let name = escape_path(first);
            ensure!(
                first.exists(),
                "{name} is neither a subcommand nor a file; `ttwo --help` lists the subcommands"
            );
            bail!("the viewer opens one map or directory, but `ttwo solve` takes several");
        }
        if let Some(path) = self.map.as_deref().filter(|path| is_source_file(path)) {
            let name = escape_path(path);
            bail!(
                "{name} is a program, not a map; test it with `ttwo check {name}`, or watch it with `ttwo --program {name}`"
            );
        }
        let picker_directory = self.map.as_deref().filter(|path| *path != "-" && path.is_dir());
        let map = match &self.map {
            Some(path) if path == "-" => load_stdin(),
            Some(path) if picker_directory.is_none() => {
                self.load_file(path).map_err(|error| error.with_file_name(path.display()))
            }
            None if self.gallery.is_none() && !io::stdin().is_terminal() => load_stdin(),
            _ => MapSource::Gallery(self.gallery.unwrap_or(&GALLERY[0])).load(),
        }?;
        if self.ascii {
            capabilities.charset = Charset::Ascii;
        }
        let settings = Settings {
            minute: self.minute.or(self.paused.then_some(0)),
            speed: self.speed,
            edit: self.edit,
            hide_outcome: self.hide_outcome,
            theme: self.theme,
            seed: rand::random(),
        };
        Ok(Session::new(map, picker_directory, self.create_program()?, &settings, capabilities))
    }

    pub(super) fn create_graphics_detector(&self, capabilities: Capabilities) -> GraphicsDetector {
        let needs_characters = self.ascii
            || capabilities.color_depth == ColorDepth::Monochrome
            || environment::is_multiplexed();
        GraphicsDetector::new(match self.graphics {
            GraphicsOption::Auto if needs_characters => GraphicsOption::Off,
            option => option,
        })
    }

    fn create_program(&self) -> Result<Option<LiveProgram>> {
        let Some(first_argument) = self.program.first() else { return Ok(None) };
        let submission = match Submission::from_argument(first_argument.as_ref()) {
            Some(_) if self.program.len() > 1 => bail!("--program takes one program"),
            Some(source) => source,
            None => Submission::Command(self.program.clone()),
        };
        Ok(Some(LiveProgram::new(submission, self.timeout)))
    }

    fn load_file(&self, path: &Path) -> Result<LoadedMap, ReadError> {
        let source = match path.metadata() {
            // A pipe, such as `<(command)`, can be read only once.
            Ok(metadata) if !metadata.is_file() => MapSource::Memory("pipe"),
            Err(error) if self.edit && error.kind() == ErrorKind::NotFound => {
                return Ok(LoadedMap::from_map(
                    MapSource::File(path.to_owned()),
                    Map::empty(Size::JUDGE),
                    None,
                ));
            }
            _ => MapSource::File(path.to_owned()),
        };
        LoadedMap::parse(source, &store::read_file(path)?)
    }
}

fn is_source_file(path: &Path) -> bool {
    path.is_file()
        && Submission::from_source_file(path).is_some()
        && store::load_maps(path).is_err()
}

fn load_stdin() -> Result<LoadedMap, FileError> {
    let map =
        store::read_stdin().and_then(|bytes| LoadedMap::parse(MapSource::Memory("stdin"), &bytes));
    map.map_err(|error| error.with_file_name("stdin"))
}
