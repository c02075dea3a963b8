//! Everything that has a colour, and its colour in each theme.

use crate::chase::{Pair, Walker};

/// The red, green and blue channels of a colour.
pub type Rgb = [u8; 3];

/// A set of colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Theme {
    /// Light on dark
    #[default]
    Dark,
    /// Dark on light
    Light,
}

macro_rules! define_color_roles {
    ($($(#[$doc:meta])* $name:ident: $dark:literal $dark_256:literal, $light:literal $light_256:literal;)+) => {
        /// A colour, named for what it shows. A [`Theme`] says what it looks like.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum ColorRole {
            $($(#[$doc])* $name),+
        }

        impl ColorRole {
            /// Every role.
            pub const ALL: &[Self] = &[$(Self::$name),+];

            /// Returns the colour as `0xRRGGBB`, and as an index among a terminal's 256.
            #[expect(clippy::unreadable_literal, reason = "hexadecimal colours have no separators")]
            const fn get_colors(self, theme: Theme) -> (u32, u8) {
                match (self, theme) {
                    $(
                        (Self::$name, Theme::Dark) => ($dark, $dark_256),
                        (Self::$name, Theme::Light) => ($light, $light_256),
                    )+
                }
            }
        }
    };
}

// Few of the 256 colours are dark or pale, so they are chosen by eye. The farmer is orange and the
// cows are blue, a pair that the common kinds of colour blindness keep apart.
define_color_roles! {
    Page:            0x0f1319 233, 0xf8f7f2 231;
    /// Each ground has a second shade, for a checkerboard.
    Grass:           0x19261e 235, 0xe6f0d9 255;
    GrassAlt:        0x1e2e24 236, 0xdce8cc 254;
    /// Cells that have been visited, or that orbits share.
    FarmerGround:    0x493614 58,  0xfbe6b6 223;
    FarmerGroundAlt: 0x503b16 58,  0xf5dda6 223;
    CowsGround:      0x143a56 24,  0xcfe7f7 153;
    CowsGroundAlt:   0x163f5e 24,  0xc3dff2 153;
    BothGround:      0x43305c 60,  0xe6daf0 189;
    BothGroundAlt:   0x493464 60,  0xe1d3ed 189;
    /// In an overview, a block with a few obstacles.
    Scattered:       0x2c3933 238, 0xcdd7c3 253;
    Selection:       0x3a3060 54,  0xd8cbf5 189;
    CursorGround:    0x2a4433 239, 0xffffff 231;
    /// The heat map of what-if, from the earliest answers to the latest.
    Heat1:           0x223040 237, 0xe3e9f0 253;
    Heat2:           0x1b3a66 18,  0xbfdcf7 153;
    Heat3:           0x43307a 54,  0xd9c8fa 189;
    Heat4:           0x6a2260 89,  0xf7bce0 225;
    Heat5:           0x781d1d 88,  0xffbfa0 223;
    /// The parts of the plot: where both walkers loop, and where one is on its lead-in.
    PlotLoop:        0x1a2230 235, 0xe8ecf3 255;
    PlotLeadIn:      0x332a1f 237, 0xf2e0c2 223;
    Crosshair:       0x2f394b 239, 0xcdd3de 252;
    /// Pairs that were visited recently, and those that were visited earlier.
    Dot:             0xb9caf5 153, 0x45589a 61;
    OldDot:          0x27324a 236, 0xd3daea 253;
    /// Pairs whose states are in one cell, and the pair that the chase is in.
    SameCell:        0x4cb05e 77,  0x1d7d39 22;
    CurrentDot:      0xffffff 231, 0x000000 16;
    Border:          0x3d4857 239, 0xb9bdc4 249;
    Obstacle:        0x838c9b 250, 0x68717e 242;
    ObstacleShadow:  0x646d7b 246, 0x4b535f 239;
    ObstacleLight:   0xa4adba 252, 0x858e9b 245;
    /// The route before the last edit.
    OldRoute:        0x8d97a5 246, 0x636c7a 241;
    /// Orbits and trails.
    FarmerLine:      0xc8933e 214, 0xa55614 94;
    CowsLine:        0x559fc8 117, 0x2467ab 25;
    /// A loop, where cells are too small for lines.
    FarmerLoop:      0xd99c3c 214, 0x994500 94;
    CowsLoop:        0x55a9d6 81,  0x0a58a8 25;
    /// Text about a walker.
    FarmerText:      0xf2a93c 214, 0x994500 94;
    CowsText:        0x58c0f5 81,  0x0a58a8 25;
    /// Where the lines of both walkers run together.
    BothLine:        0xc0a8e8 183, 0x6b46a8 55;
    /// The meeting.
    Good:            0x7ee787 120, 0x17682f 22;
    /// Breakpoints, errors and "never".
    Alert:           0xff9189 217, 0xb3261e 124;
    Muted:           0xa3adbb 250, 0x515a67 240;
    Text:            0xe8ecf2 255, 0x1b2028 234;
    Farmer:          0xffb545 214, 0xad4e00 130;
    Cows:            0x66ccff 81,  0x0b5fb5 25;
    /// A walker as the user's program places it.
    Ghost:           0xff8fb8 218, 0xb0206a 125;
    /// The walkers' faces, which only an image has.
    Patch:           0xf4faff 231, 0xffffff 231;
    Pupil:           0x0f1319 16,  0x0f1319 16;
    Pink:            0xffa3b8 218, 0xffa3b8 218;
    Skin:            0xffd2ad 223, 0xffd2ad 223;
    Straw:           0xf5e08c 222, 0xf5e08c 222;
    Brown:           0x8a3d16 94,  0x8a3d16 94;
    /// Letters on a walker, an obstacle or a badge.
    Inverse:         0x0f1319 16,  0xffffff 231;
    /// The edge of a selection, and the cell that explains a "never".
    Highlight:       0xc9b8ff 183, 0x5a34b8 55;
    Cursor:          0xffffff 231, 0x000000 16;
}

impl ColorRole {
    /// The colour of a walker's body and label.
    pub fn for_walker(walker: Walker) -> Self {
        Pair { farmer: Self::Farmer, cows: Self::Cows }[walker]
    }

    /// The colour of text about a walker.
    pub fn for_text(walker: Walker) -> Self {
        Pair { farmer: Self::FarmerText, cows: Self::CowsText }[walker]
    }

    /// The colour of a walker's orbit and trail.
    pub fn for_line(walker: Walker) -> Self {
        Pair { farmer: Self::FarmerLine, cows: Self::CowsLine }[walker]
    }

    /// Returns the colour in `theme`.
    pub const fn get_rgb(self, theme: Theme) -> Rgb {
        let [_, red, green, blue] = self.get_colors(theme).0.to_be_bytes();
        [red, green, blue]
    }

    /// Returns the index among a terminal's colours 16 to 255, which are the same everywhere.
    pub const fn get_index(self, theme: Theme) -> u8 {
        self.get_colors(theme).1
    }
}

#[cfg(test)]
mod tests {
    use super::ColorRole::*;
    use super::*;

    /// WCAG's relative luminance, plus its allowance for glare.
    fn compute_luminance(role: ColorRole, theme: Theme, is_indexed: bool) -> f64 {
        let get_cube_color = |number: u8| {
            [36, 6, 1].map(|divisor| [0, 95, 135, 175, 215, 255][usize::from(number / divisor % 6)])
        };
        let rgb = match role.get_index(theme) {
            _ if !is_indexed => role.get_rgb(theme),
            grey @ 232.. => [8 + 10 * (grey - 232); 3],
            number => get_cube_color(number - 16),
        };
        let linearize = |channel: f64| {
            if channel <= 0.04045 { channel / 12.92 } else { ((channel + 0.055) / 1.055).powf(2.4) }
        };
        let [red, green, blue] = rgb.map(|channel| linearize(f64::from(channel) / 255.0));
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    }

    /// The tests of whole screens check text and lines. They cannot tell a shape from its ground.
    #[test]
    fn shape_contrast_with_every_background_is_at_least_three() {
        let grass = [Grass, GrassAlt, Scattered, Selection, CursorGround];
        let visited =
            [FarmerGround, FarmerGroundAlt, CowsGround, CowsGroundAlt, BothGround, BothGroundAlt];
        let shapes = [Obstacle, Farmer, Cows, Ghost, Good, Cursor];
        let lines = [FarmerLine, CowsLine, FarmerLoop, CowsLoop, FarmerText, CowsText, BothLine];
        let layers: [(&[ColorRole], &[ColorRole]); 6] = [
            (&grass, &shapes),
            (&grass, &lines),
            (&visited, &shapes),
            (&visited, &lines),
            (&[Heat1, Heat2, Heat3, Heat4, Heat5], &[Obstacle, Farmer, Cows, Cursor]),
            (&[PlotLoop, PlotLeadIn, Crosshair, OldDot], &[Dot, SameCell, CurrentDot]),
        ];
        let mut failures = Vec::new();
        for theme in [Theme::Dark, Theme::Light] {
            for is_indexed in [false, true] {
                for (grounds, roles) in layers {
                    for pair in grounds
                        .iter()
                        .flat_map(|&ground| roles.iter().map(move |&role| [role, ground]))
                    {
                        let [a, b] = pair.map(|role| compute_luminance(role, theme, is_indexed));
                        let ratio = a.max(b) / a.min(b);
                        if ratio < 3.0 {
                            failures.push(format!("{theme:?} {is_indexed} {pair:?} {ratio:.2}"));
                        }
                    }
                }
            }
        }
        assert!(failures.is_empty(), "{failures:#?}");
    }
}
