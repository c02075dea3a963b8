//! Encodes tiles as Sixel.
//!
//! A general encoder quantises each image separately, which gives one colour different values in
//! adjacent tiles. This uses the theme's fixed palette, so flat colours are the same in every tile.

use core::fmt::NumBuffer;
use std::io::{self, Write};

use rustc_hash::FxHashMap;

use crate::render::{Image, IndexedPalette, Rgb, Theme};

/// The colour registers that the encoder uses. More shades would smooth edges slightly, but each
/// colour in a tile costs a definition and a pass over every band that has it.
pub const REGISTER_COUNT: u8 = 128;
/// The rows of pixels that one line of sixels covers.
const BAND_HEIGHT: usize = 6;
/// The character for a sixel with no bit set.
const EMPTY_SIXEL: u8 = b'?';

/// An encoder whose colour registers are the indexes of a theme's palette.
pub struct SixelEncoder {
    palette: IndexedPalette,
    register_by_color: FxHashMap<Rgb, u8>,
    /// The registers that the current band uses.
    band_registers: Vec<u8>,
    /// For each of `band_registers`, the bits of its pixels in each column.
    band_sixels: Vec<u8>,
}

impl SixelEncoder {
    /// An encoder for images in `theme`.
    pub fn new(theme: Theme) -> Self {
        Self {
            palette: IndexedPalette::new(theme, REGISTER_COUNT),
            register_by_color: FxHashMap::default(),
            band_registers: Vec::new(),
            band_sixels: Vec::new(),
        }
    }

    /// Writes `tile`, to be shown at the cursor.
    pub fn write_tile(&mut self, tile: &Image, output: &mut Vec<u8>) -> io::Result<()> {
        let width = tile.width();
        // Pixels are square. Unset bits are transparent, so the last band erases nothing below.
        write!(output, "\x1bP9;1q\"1;1;{width};{}", tile.height())?;
        let mut is_defined = [false; REGISTER_COUNT as usize];
        for (band_index, band) in tile.pixels().chunks(BAND_HEIGHT * width).enumerate() {
            self.split_by_register(band, width);
            let mut separator = (band_index > 0).then_some(b'-');
            for (&register, sixels) in
                self.band_registers.iter().zip(self.band_sixels.chunks(width))
            {
                output.extend(separator.replace(b'$'));
                if !std::mem::replace(&mut is_defined[usize::from(register)], true) {
                    write_parameter(b'#', register.into(), output);
                    output.extend(b";2");
                    for channel in self.palette.colors()[usize::from(register)] {
                        write_parameter(b';', (100 * usize::from(channel) + 127) / 255, output);
                    }
                }
                // In xterm, a definition does not select its register.
                write_parameter(b'#', register.into(), output);
                write_runs(sixels, output);
            }
        }
        output.write_all(b"\x1b\\")
    }

    /// Fills `band_registers` and `band_sixels` from the pixels of `band`.
    fn split_by_register(&mut self, band: &[Rgb], width: usize) {
        self.band_registers.clear();
        self.band_sixels.clear();
        let mut first_bit = 0;
        // Most rows equal the one above.
        let rows: Vec<_> = band.chunks(width).collect();
        for equal_rows in rows.chunk_by(|above, below| above.as_flattened() == below.as_flattened())
        {
            let bits = ((1 << equal_rows.len()) - 1) << first_bit;
            first_bit += equal_rows.len();
            let mut column = 0;
            for run in equal_rows[0].chunk_by(|left, right| left == right) {
                let start = self.find_band_index(run[0], width) * width + column;
                self.band_sixels[start..][..run.len()].iter_mut().for_each(|sixel| *sixel |= bits);
                column += run.len();
            }
        }
    }

    /// Returns the index in `band_registers` of the register for `color`, and adds it if it is new.
    fn find_band_index(&mut self, color: Rgb, width: usize) -> usize {
        let entry = self.register_by_color.entry(color);
        let register = *entry.or_insert_with(|| self.palette.find_nearest_index(color));
        self.band_registers.iter().position(|&other| other == register).unwrap_or_else(|| {
            self.band_registers.push(register);
            self.band_sixels.resize(self.band_registers.len() * width, 0);
            self.band_registers.len() - 1
        })
    }
}

/// Writes `sixels` with run-length encoding, and without the empty ones at the end.
fn write_runs(sixels: &[u8], output: &mut Vec<u8>) {
    let length = sixels.iter().rposition(|&bits| bits != 0).map_or(0, |index| index + 1);
    for run in sixels[..length].chunk_by(|left, right| left == right) {
        let mut repeat_count = run.len();
        if repeat_count > 3 {
            write_parameter(b'!', std::mem::replace(&mut repeat_count, 1), output);
        }
        output.extend(std::iter::repeat_n(EMPTY_SIXEL + run[0], repeat_count));
    }
}

/// Writes `prefix` and then `value` in decimal.
fn write_parameter(prefix: u8, value: usize, output: &mut Vec<u8>) {
    output.push(prefix);
    output.extend(value.format_into(&mut NumBuffer::new()).as_bytes());
}
