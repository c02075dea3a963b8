//! The block elements, and the search for the one that best fits a shape's samples.

use std::ops::Range;
use std::sync::OnceLock;

use itertools::iproduct;

use crate::ui::capabilities::Charset;

/// The number of samples across a character, and down it.
pub const SAMPLE_COUNT: u32 = 8;

/// A bit for each sample of a character, in row-major order.
pub type Coverage = u64;

/// The samples in the upper half of a character.
pub const UPPER_HALF: Coverage = 0x0000_0000_ffff_ffff;
const LEFT_COLUMN: Coverage = 0x0101_0101_0101_0101;
const LEFT_HALF: Coverage = 0x0f0f_0f0f_0f0f_0f0f;
/// The samples of an arrow's tip. No block element matches them, so another symbol is used.
const MIDDLE_ROWS: Coverage = 0x0000_ffff_ffff_0000;
/// The sample just below and to the right of the center.
pub const CENTER_SAMPLE: Coverage = 1 << (SAMPLE_COUNT * SAMPLE_COUNT / 2 + SAMPLE_COUNT / 2);

/// The element that gives each half of a character its own colour.
pub const LOWER_HALF_BLOCK: BlockElement = BlockElement::new('▄', !UPPER_HALF);

/// A symbol that divides a character between two colours.
#[derive(Clone, Copy, Debug)]
pub struct BlockElement {
    pub symbol: char,
    /// The samples that get the shape's colour.
    pub coverage: Coverage,
    /// Whether the shape's colour is the character's background instead of its foreground.
    pub is_inverted: bool,
}

impl BlockElement {
    const fn new(symbol: char, coverage: Coverage) -> Self {
        Self { symbol, coverage, is_inverted: false }
    }

    const fn to_inverted(self) -> Self {
        Self { coverage: !self.coverage, is_inverted: true, ..self }
    }
}

/// Finds the first of `elements` that differs from `coverage` in the fewest samples. Returns `None`
/// if an empty character fits at least as well.
pub fn find_best_fit(coverage: Coverage, elements: &[BlockElement]) -> Option<BlockElement> {
    let count_errors = |element: &BlockElement| (element.coverage ^ coverage).count_ones();
    // Most characters are wholly inside a shape, so an exact fit is the usual case.
    let exact_fit = elements.iter().find(|element| element.coverage == coverage);
    let best_fit = exact_fit.or_else(|| elements.iter().min_by_key(|it| count_errors(it)));
    best_fit.copied().filter(|it| count_errors(it) < coverage.count_ones())
}

/// Returns the samples in `columns` and `rows`.
pub fn cover_rectangle(columns: Range<u32>, rows: Range<u32>) -> Coverage {
    let set_bits = |range: Range<u32>| {
        !Coverage::MAX.unbounded_shl(range.end) & Coverage::MAX.unbounded_shl(range.start)
    };
    (set_bits(columns) * LEFT_COLUMN) & set_bits(SAMPLE_COUNT * rows.start..SAMPLE_COUNT * rows.end)
}

/// Returns the block elements of `charset`.
pub fn get_block_elements(charset: Charset) -> &'static [BlockElement] {
    static ELEMENTS: [OnceLock<Vec<BlockElement>>; 3] = [const { OnceLock::new() }; _];
    ELEMENTS[charset as usize].get_or_init(|| list_block_elements(charset))
}

fn list_block_elements(charset: Charset) -> Vec<BlockElement> {
    let halves = [Coverage::MAX, UPPER_HALF, !UPPER_HALF, LEFT_HALF, !LEFT_HALF];
    match charset {
        Charset::Full => {
            let quadrants = [
                UPPER_HALF & LEFT_HALF,
                UPPER_HALF & !LEFT_HALF,
                !UPPER_HALF & LEFT_HALF,
                !UPPER_HALF & !LEFT_HALF,
            ];
            let lower_eighths =
                zip_symbols("▁▂▃▄▅▆▇", (1..8).map(|height| cover_rectangle(0..8, 8 - height..8)));
            let left_eighths =
                zip_symbols("▏▎▍▌▋▊▉", (1..8).map(|width| cover_rectangle(0..width, 0..8)));
            // An inverted eighth leaves a thin line in a font whose blocks are slightly short, so
            // the two elements that replace one come first.
            zip_symbols(" ▀▄▌▐", halves)
                .chain(zip_symbols(
                    "▔▕",
                    [cover_rectangle(0..8, 0..1), cover_rectangle(7..8, 0..8)],
                ))
                .chain(lower_eighths.chain(left_eighths).flat_map(|it| [it, it.to_inverted()]))
                .chain(zip_symbols("▘▝▖▗", quadrants))
                .chain(zip_symbols("▟▙▜▛", quadrants.map(|quadrant| !quadrant)))
                .chain(zip_symbols("━", [MIDDLE_ROWS]))
                .collect()
        }
        Charset::Basic => {
            zip_symbols(" ▀▄▌▐", halves).chain(zip_symbols("■", [MIDDLE_ROWS])).collect()
        }
        Charset::Ascii => zip_symbols(" \"_][", halves)
            .chain(zip_symbols("\"_", [cover_rectangle(0..8, 0..2), cover_rectangle(0..8, 6..8)]))
            .chain(iproduct!([1, 2], [false, true], [false, true]).map(create_diagonal))
            .collect(),
    }
}

fn zip_symbols(
    symbols: &str,
    coverages: impl IntoIterator<Item = Coverage>,
) -> impl Iterator<Item = BlockElement> {
    symbols.chars().zip(coverages).map(|(symbol, coverage)| BlockElement::new(symbol, coverage))
}

/// Creates a slash for a triangle in one corner, which widens by `slope` samples in each row. ASCII
/// cannot fill part of a character, but it can show the edge.
fn create_diagonal((slope, is_left, is_bottom): (u32, bool, bool)) -> BlockElement {
    let cover_row = |row: u32| {
        let width = (1 + slope * if is_bottom { row } else { 7 - row }).min(8);
        cover_rectangle(if is_left { 0..width } else { 8 - width..8 }, row..row + 1)
    };
    BlockElement::new(if is_left == is_bottom { '\\' } else { '/' }, (0..8).map(cover_row).sum())
}
