//! Glyph outlines from the embedded monospace font.

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, MetadataProvider};
use tiny_skia::{Path, PathBuilder, Transform};

/// The advance of every glyph, in font units.
const ADVANCE: f32 = 1233.0;
/// The heights above the baseline of the middle of a capital and of a symbol, in advances.
const CAPITAL_MIDDLE: f32 = 0.6;
const SYMBOL_MIDDLE: f32 = 0.44;

/// Returns the outline of `symbol` with an advance of 1, and the origin at the middle of its left
/// side. Returns `None` for a space.
pub fn load_glyph(symbol: char) -> Option<Path> {
    let font = FontRef::new(dejavu::sans_mono::bold()).expect("the embedded font is valid");
    let glyph = font.outline_glyphs().get(font.charmap().map(symbol)?)?;
    let mut pen = PathPen(PathBuilder::new());
    let settings = DrawSettings::unhinted(Size::unscaled(), LocationRef::default());
    glyph.draw(settings, &mut pen).expect("the embedded font's outlines are valid");
    let baseline = if symbol.is_ascii() { CAPITAL_MIDDLE } else { SYMBOL_MIDDLE };
    let transform = Transform::from_scale(1.0 / ADVANCE, -1.0 / ADVANCE);
    pen.0.finish()?.transform(transform.post_translate(0.0, baseline))
}

struct PathPen(PathBuilder);

impl OutlinePen for PathPen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        self.0.quad_to(control_x, control_y, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
