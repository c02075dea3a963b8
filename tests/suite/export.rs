//! `ttwo export`.

use std::collections::BTreeSet;
use std::fs;

use itertools::iproduct;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::pen::PathElement;
use skrifa::{FontRef, MetadataProvider};
use tiny_skia::{FillRule, Mask, PathBuilder, Pixmap, Transform};

use crate::support::{CommandOutput, SAMPLE_MAP, TestDirectory, assert_contains};

fn export(directory: &TestDirectory, options: &str) -> CommandOutput {
    // Standard input is the null device, so the default map is the sample.
    let mut command = std::process::Command::new(crate::support::TTWO_BINARY);
    command.arg("export").args(options.split(' ')).current_dir(directory.path());
    // Capturing a backtrace for each error is slow.
    CommandOutput::from_output(command.env_remove("RUST_BACKTRACE").output().unwrap())
}

const FARMER: [u8; 3] = [0xff, 0xb5, 0x45];
const COWS: [u8; 3] = [0x66, 0xcc, 0xff];
/// The top left of a still's board, and the side of one of ten cells.
const CORNER: (usize, usize) = (96, 128);
const CELL: usize = 96;

/// The pixels of a PNG.
#[derive(PartialEq)]
struct Still {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

fn still(options: &str) -> Still {
    still_in(&TestDirectory::with_files(&[]), options)
}

fn still_in(directory: &TestDirectory, options: &str) -> Still {
    assert_eq!(export(directory, &format!("--out a.png {options}")).exit_code, 0);
    let image = Pixmap::decode_png(&fs::read(directory.join("a.png")).unwrap()).unwrap();
    let pixels = image.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]);
    Still { width: image.width() as usize, pixels: pixels.collect() }
}

impl Still {
    /// How many pixels have `colour`, and their middle across and down.
    fn find(&self, colour: [u8; 3]) -> (usize, usize, usize) {
        let places: Vec<_> =
            (0..self.pixels.len()).filter(|&index| self.pixels[index] == colour).collect();
        let across: usize = places.iter().map(|index| index % self.width).sum();
        let down: usize = places.iter().map(|index| index / self.width).sum();
        (places.len(), across / places.len(), down / places.len())
    }

    /// Reads `length` letters of this `width` around a point, as the font's most similar glyphs.
    fn read(&self, (x, y): (f32, f32), length: usize, width: f32) -> String {
        let is_inked = |&(x, y): &(usize, usize)| {
            self.pixels[y * self.width + x][1].abs_diff(self.pixels[0][1]) > 70
        };
        let letter = |index: usize| {
            // A label starts on a whole pixel.
            let left = (x - length as f32 / 2.0 * width).round() + index as f32 * width;
            let place = iproduct!(
                left as usize..(left + width) as usize,
                (y - 0.9 * width) as usize..(y + 0.9 * width) as usize
            );
            let seen: BTreeSet<_> = place.filter(is_inked).collect();
            let differences = |&symbol: &char| {
                let inked = rasterize_glyph(symbol, (left, y), width);
                inked.symmetric_difference(&seen).count()
            };
            (' '..='z').min_by_key(differences).unwrap()
        };
        (0..length).map(letter).collect()
    }
}

/// Returns the pixels of `symbol`, `width` wide, with the middle of its left side at `(x, y)`.
fn rasterize_glyph(symbol: char, (x, y): (f32, f32), width: f32) -> BTreeSet<(usize, usize)> {
    const MASK_SIZE: usize = 100;
    let font = FontRef::new(dejavu::sans_mono::bold()).unwrap();
    let id = font.charmap().map(symbol).unwrap();
    let (size, location) = (Size::unscaled(), LocationRef::default());
    let scale = width / font.glyph_metrics(size, location).advance_width(id).unwrap();
    let metrics = font.metrics(size, location);
    let baseline = y + scale * metrics.ascent.midpoint(metrics.descent);
    let mut elements = Vec::<PathElement>::new();
    font.outline_glyphs().get(id).unwrap().draw(size, &mut elements).unwrap();
    let mut path = PathBuilder::new();
    for element in elements {
        match element {
            PathElement::MoveTo { x, y } => path.move_to(x, y),
            PathElement::LineTo { x, y } => path.line_to(x, y),
            PathElement::QuadTo { cx0, cy0, x, y } => path.quad_to(cx0, cy0, x, y),
            _ => path.close(),
        }
    }
    let [left, top] = [x, y - width].map(f32::floor);
    let mut mask = Mask::new(MASK_SIZE as u32, MASK_SIZE as u32).unwrap();
    if let Some(path) = path.finish() {
        let transform =
            Transform::from_scale(scale, -scale).post_translate(x - left, baseline - top);
        mask.fill_path(&path, FillRule::Winding, false, transform);
    }
    let indexes = (0..mask.data().len()).filter(|&index| mask.data()[index] > 0);
    indexes
        .map(|index| (left as usize + index % MASK_SIZE, top as usize + index / MASK_SIZE))
        .collect()
}

/// How many frames a GIF has, and all its pixels once the last is drawn.
fn play(bytes: &[u8]) -> (usize, Vec<[u8; 3]>) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).unwrap();
    let width = usize::from(decoder.width());
    let (mut frames, mut screen) = (0, vec![[0; 3]; width * usize::from(decoder.height())]);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (index, &[red, green, blue, _]) in
            frame.buffer.as_chunks().0.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0)
        {
            let (x, y) = (index % usize::from(frame.width), index / usize::from(frame.width));
            screen[(y + usize::from(frame.top)) * width + x + usize::from(frame.left)] =
                [red, green, blue];
        }
        frames += 1;
    }
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    (frames, screen)
}

#[test]
fn a_still_has_the_walkers_where_they_are_at_its_minute() {
    let still = still("--gallery sample --minute 21");
    let cell_of = |colour| {
        let (_, x, y) = still.find(colour);
        ((y - CORNER.1) / CELL + 1, (x - CORNER.0) / CELL + 1)
    };
    assert_eq!([FARMER, COWS].map(cell_of), [(7, 6), (2, 5)]);
}

#[test]
fn a_still_has_its_minute_and_a_number_at_each_row_and_column() {
    let still = still("--gallery sample --minute 21");
    let letter = 16.0;
    let title = 1.85 * letter;
    assert_eq!(still.read((CORNER.0 as f32 + 4.5 * title, 2.2 * letter), 9, title), "Minute 21");
    for index in 0..10 {
        let number = (index + 1).to_string();
        let [x, y] = [CORNER.0, CORNER.1].map(|corner| corner as f32);
        let along = (index * CELL + CELL / 2) as f32;
        assert_eq!(still.read((x + along, y - letter), number.len(), 0.85 * letter), number);
        let beside = x - letter * (1.0 + number.len() as f32 / 2.0);
        assert_eq!(still.read((beside, y + along), number.len(), 0.85 * letter), number);
    }
}

#[test]
fn the_walkers_show_whole_on_a_map_that_is_one_cell_thick() {
    for separator in ["", "\n"] {
        let mut cells = vec!["."; 4096];
        cells[0] = "F";
        cells[4095] = "C";
        let still = still_in(
            &TestDirectory::with_files(&[("a.in", &cells.join(separator))]),
            "a.in --minute 0",
        );
        let [(farmer, x, y), (cows, far_x, far_y)] =
            [FARMER, COWS].map(|colour| still.find(colour));
        assert!(farmer > 600 && cows > 600, "{farmer} and {cows} pixels");
        let border = still.find([0x3d, 0x48, 0x57]).0;
        assert!(border > 10 * CELL, "the map itself shows in {border} pixels");
        assert!((far_x.abs_diff(x) + far_y.abs_diff(y)).abs_diff(10 * CELL) < 10);
    }
}

#[test]
fn the_numbers_over_a_map_of_one_row_are_clear_of_the_walkers() {
    let directory = TestDirectory::with_files(&[("a.in", &format!("F{}C", ".".repeat(4094)))]);
    let still = still_in(&directory, "a.in --minute 0");
    let rows = || still.pixels.chunks(still.width);
    let numbers_end = rows().rposition(|row| row.contains(&[0xa3, 0xad, 0xbb])).unwrap();
    assert!(rows().position(|row| row.contains(&COWS)).unwrap() > numbers_end);
}

#[test]
fn each_option_changes_a_still_and_the_default_is_the_end_of_the_sample() {
    let usual = still("--gallery sample --minute 49");
    assert!(still("--force") == usual);
    for option in ["--minute 48", "--theme light", "--orbits", "--plot", "--gallery apart"] {
        assert!(still(option) != usual, "{option}");
    }
}

#[test]
fn an_animation_loops_is_small_and_ends_on_the_picture_of_its_last_minute() {
    let directory = TestDirectory::with_files(&[("a.in", SAMPLE_MAP)]);
    assert_contains(
        &export(&directory, "a.in --out whole.gif --from 37").stderr,
        "minutes 37 to 49, in 81 frames",
    );
    export(&directory, "a.in --out end.gif --from 49");
    let [whole, end] = ["whole.gif", "end.gif"].map(|name| fs::read(directory.join(name)).unwrap());
    let ((frames, last), (_, expected)) = (play(&whole), play(&end));
    assert!(whole.len() < 6000 * frames && frames == 81 && last == expected);
}

#[test]
fn a_long_chase_is_sampled_and_says_so() {
    // A map of one row makes small frames. This chase takes hundreds of minutes.
    let directory = TestDirectory::with_files(&[("a.in", &format!("F{}C", ".".repeat(290)))]);
    let output = export(&directory, "a.in --out a.gif");
    assert_contains(&output.stderr, "the limit is 600 frames, so it plays faster, at about ");
    assert!((500..=600).contains(&play(&fs::read(directory.join("a.gif")).unwrap()).0));
}

#[test]
fn nothing_is_replaced_without_force_and_a_failure_leaves_no_file() {
    let directory = TestDirectory::with_files(&[("a.png", "mine"), ("bad.in", "F.#.\n...C\n")]);
    let cases = [
        ("--out a.png", "--force replaces it"),
        ("--out b.jpg", "must end in .gif or .png"),
        ("--out gone/b.png", "no such directory"),
        ("--out b.png --minute 50", "past the end of the chase"),
        ("--out b.gif --minute 5", "--minute is for a PNG"),
        ("--out b.png --to 5", "are for a GIF"),
        ("--out a.png --force bad.in", "line 1, column 3"),
    ];
    for (options, cause) in cases {
        let output = export(&directory, options);
        assert_eq!(
            (output.exit_code, directory.list_names().len(), directory.read_file("a.png")),
            (2, 2, "mine".to_owned())
        );
        assert_contains(&output.stderr, cause);
    }
    export(&directory, "--out a.png --force");
    assert!(fs::read(directory.join("a.png")).unwrap().starts_with(b"\x89PNG"));
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_no_part_of_a_file() {
    let directory = TestDirectory::with_files(&[]);
    crate::support::pty::Pty::spawn_shell(&directory, "ulimit -f 1; \"$TTWO\" export --out a.png")
        .wait_for_text("file too large")
        .assert_clean_exit(2);
    assert_eq!(directory.list_names(), [""; 0]);
}

#[test]
fn png_has_the_current_counts_and_one_size_for_every_judge_map() {
    let expected = "Visited states 21  F 21  C 21";
    let (letter_width, length) = (0.88 * 16.0, expected.len());
    let center = (CORNER.0 as f32 + length as f32 / 2.0 * letter_width, 4.9 * 16.0);
    let image = still("--gallery sample --minute 20");
    assert_eq!(image.read(center, length, letter_width), expected);
    for options in ["--gallery out-of-step", "--gallery apart --orbits", "--hide-outcome"] {
        let other = still(options);
        assert_eq!((other.width, other.pixels.len()), (image.width, image.pixels.len()));
    }
}

#[test]
fn hidden_outcome_omits_the_verdict_and_defaults_to_minute_zero() {
    let has_outcome_color = |options: &str| {
        let [meeting, never] = [[0x7e, 0xe7, 0x87], [0xff, 0x91, 0x89]];
        still(options).pixels.iter().any(|color| [meeting, never].contains(color))
    };
    assert!(has_outcome_color("--gallery out-of-step --minute 102"));
    assert!(!has_outcome_color("--gallery out-of-step --minute 102 --hide-outcome --plot"));
    assert!(still("--hide-outcome") == still("--hide-outcome --minute 0"));
}
