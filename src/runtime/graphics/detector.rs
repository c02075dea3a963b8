//! Selects an image protocol from `--graphics` and the terminal's replies.

use super::protocol::{Graphics, GraphicsProtocol};
use super::sixel::REGISTER_COUNT;
use crate::render::Extent;
use crate::runtime::query::Reply;

/// The query for the size of a character in pixels.
pub const CELL_SIZE_QUERY: &str = "\x1b[16t";
/// The queries for kitty's protocol (with an image of one pixel), for the number of Sixel colour
/// registers, and for the cell size.
const ALL_QUERIES: &str = "\x1b_Gi=1,a=q,s=1,v=1,f=24;AAAA\x1b\\\x1b[?1;1;0S\x1b[16t";
/// The cell size for a forced protocol, if the terminal reports none. Windows Terminal has it.
const DEFAULT_CELL_SIZE: Extent = Extent { width: 10, height: 20 };

/// The value of `--graphics`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum GraphicsOption {
    /// Pixels if the terminal reports a protocol and its cell size
    #[default]
    Auto,
    /// Pixels, through kitty's graphics protocol
    Kitty,
    /// Pixels, through Sixel
    Sixel,
    /// Characters
    Off,
}

/// What is known so far about the terminal's support for images.
#[derive(Debug, Default)]
pub struct GraphicsDetector {
    option: GraphicsOption,
    has_kitty: bool,
    has_sixel: bool,
    has_too_few_registers: bool,
    /// The reply to [`CELL_SIZE_QUERY`], which has priority.
    reported_cell_size: Option<Extent>,
    /// The window's size in pixels, divided by its size in characters.
    pub window_cell_size: Option<Extent>,
}

impl GraphicsDetector {
    /// A detector that has had no reply.
    pub fn new(option: GraphicsOption) -> Self {
        Self { option, ..Self::default() }
    }

    /// The queries to send at startup, besides DA1.
    pub fn queries(&self) -> &'static str {
        match self.option {
            GraphicsOption::Auto => ALL_QUERIES,
            GraphicsOption::Kitty | GraphicsOption::Sixel => CELL_SIZE_QUERY,
            GraphicsOption::Off => "",
        }
    }

    /// Whether the terminal answers [`CELL_SIZE_QUERY`].
    pub fn reports_cell_size(&self) -> bool {
        self.reported_cell_size.is_some()
    }

    /// Records `reply`, if it concerns images.
    pub fn record_reply(&mut self, reply: Reply) {
        match reply {
            Reply::KittyGraphics => self.has_kitty = true,
            Reply::DeviceAttributes { has_sixel } => self.has_sixel = has_sixel,
            Reply::ColorRegisterCount(count) => {
                self.has_too_few_registers = count < REGISTER_COUNT.into();
            }
            Reply::CellSize(size) => self.reported_cell_size = Some(size),
            Reply::Background(_) | Reply::SymbolWidth { .. } => {}
        }
    }

    /// Returns how to show images, or `None` for characters.
    pub fn select_graphics(&self) -> Option<Graphics> {
        let is_plausible =
            |size: &Extent| (4..=128).contains(&size.width) && (8..=256).contains(&size.height);
        let sizes = [self.reported_cell_size, self.window_cell_size];
        let cell_size = sizes.into_iter().flatten().find(is_plausible);
        let protocol = match self.option {
            GraphicsOption::Kitty => GraphicsProtocol::Kitty,
            GraphicsOption::Sixel => GraphicsProtocol::Sixel,
            GraphicsOption::Auto if cell_size.is_none() => return None,
            GraphicsOption::Auto if self.has_kitty => GraphicsProtocol::Kitty,
            GraphicsOption::Auto if self.has_sixel && !self.has_too_few_registers => {
                GraphicsProtocol::Sixel
            }
            GraphicsOption::Auto | GraphicsOption::Off => return None,
        };
        Some(Graphics { protocol, cell_size: cell_size.unwrap_or(DEFAULT_CELL_SIZE) })
    }
}
