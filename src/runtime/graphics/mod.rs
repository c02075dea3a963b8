//! Shows drawings as images, through kitty's graphics protocol or Sixel.

mod detector;
mod encoder;
mod kitty;
mod protocol;
mod sixel;

pub use detector::{CELL_SIZE_QUERY, GraphicsDetector, GraphicsOption};
pub use encoder::ImageEncoder;
pub use protocol::{Graphics, GraphicsProtocol};
