//! A terminal emulator for images: it decodes kitty's graphics protocol and Sixel back into pixels.

use std::collections::BTreeMap;
use std::io::Read;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use crossterm::event::Event;
use itertools::iproduct;
use ratatui::layout::Rect;
use ttwo::runtime::{FrameEncoder, Graphics, Session};

use super::viewer::parse_key;

pub type Rgb = [u8; 3];

/// A decoded image, with its top left in pixels.
struct Placement {
    origin: (usize, usize),
    width: usize,
    pixels: Vec<Rgb>,
}

/// The images on a screen.
pub struct ImageScreen {
    cell_size: (usize, usize),
    pub width: usize,
    /// The column and the row of the cursor.
    cursor: (usize, usize),
    sixel_pixels: Vec<Option<Rgb>>,
    kitty_images: BTreeMap<u32, Placement>,
    /// The keys and the payload of a kitty image that has more chunks to come.
    partial_image: Option<(String, String)>,
}

impl ImageScreen {
    pub fn new(area: Rect, graphics: Graphics) -> Self {
        let cell_size = (graphics.cell_size.width.into(), graphics.cell_size.height.into());
        let width = usize::from(area.width) * cell_size.0;
        Self {
            cell_size,
            width,
            cursor: (0, 0),
            sixel_pixels: vec![None; width * usize::from(area.height) * cell_size.1],
            kitty_images: BTreeMap::new(),
            partial_image: None,
        }
    }

    pub fn count_kitty_images(&self) -> usize {
        self.kitty_images.len()
    }

    /// Returns each pixel of the screen, or `None` where there is no image.
    pub fn compose_pixels(&self) -> Vec<Option<Rgb>> {
        let mut pixels = self.sixel_pixels.clone();
        self.kitty_images.values().for_each(|image| image.copy_to(&mut pixels, self.width));
        pixels
    }

    pub fn process_output(&mut self, output: &[u8]) {
        for sequence in str::from_utf8(output).unwrap().split('\x1b').skip(1) {
            let (introducer, body) = sequence.split_at(1);
            match introducer {
                "[" => self.process_csi(body),
                "_" => self.process_kitty_command(body.strip_prefix('G').unwrap()),
                "P" => self.process_sixel(body),
                _ => assert_eq!(sequence, "\\"),
            }
        }
    }

    /// Processes a control sequence and the text after it. Text erases Sixel pixels.
    fn process_csi(&mut self, body: &str) {
        let (parameters, rest) = body.split_at(body.find(char::is_alphabetic).unwrap());
        let (action, text) = rest.split_at(1);
        if action == "H" {
            let (row, column) = parameters.split_once(';').unwrap();
            self.cursor = (column.parse::<usize>().unwrap() - 1, row.parse::<usize>().unwrap() - 1);
        } else if action == "J" {
            self.sixel_pixels.fill(None);
        }
        for _ in text.chars() {
            let (left, top) = self.get_cursor_pixel();
            for (y, x) in iproduct!(0..self.cell_size.1, 0..self.cell_size.0) {
                self.sixel_pixels[(top + y) * self.width + left + x] = None;
            }
            self.cursor.0 += 1;
        }
    }

    fn process_sixel(&mut self, body: &str) {
        // In xterm, a definition does not select its register, so no pixels may follow one.
        let mut definitions = body.split('#').skip(1).filter(|command| command.contains(';'));
        assert!(definitions.all(|it| it.bytes().all(|byte| byte.is_ascii_digit() || byte == b';')));
        let image = icy_sixel::SixelImage::decode(format!("\x1bP{body}\x1b\\").as_bytes()).unwrap();
        // The last band may extend below the declared height, and must be transparent there.
        let pixels = image.pixels.as_chunks::<4>().0.iter().take_while(|&&[.., alpha]| alpha > 0);
        let pixels = pixels.map(|&[red, green, blue, _]| [red, green, blue]).collect();
        let placement = Placement { origin: self.get_cursor_pixel(), width: image.width, pixels };
        placement.copy_to(&mut self.sixel_pixels, self.width);
    }

    fn process_kitty_command(&mut self, command: &str) {
        let (keys, chunk) = command.split_once(';').unwrap_or((command, ""));
        assert!(keys.contains("q=2") && chunk.len() <= 4096, "{keys}");
        let image = self.partial_image.get_or_insert_with(|| (keys.to_owned(), String::new()));
        image.1 += chunk;
        if keys.contains("m=1") {
            return;
        }
        let (keys, payload) = self.partial_image.take().unwrap();
        let keys: BTreeMap<_, _> = keys.split(',').map(|it| it.split_once('=').unwrap()).collect();
        match (keys["a"], keys.get("d")) {
            ("d", Some(&"A")) => self.kitty_images.clear(),
            ("d", Some(&"I")) => drop(self.kitty_images.remove(&keys["i"].parse().unwrap())),
            ("T", None) => {
                let mut bytes = Vec::new();
                let compressed = BASE64_STANDARD.decode(payload).unwrap();
                flate2::read::ZlibDecoder::new(&*compressed).read_to_end(&mut bytes).unwrap();
                let [width, height] = ["s", "v"].map(|key| keys[key].parse().unwrap());
                assert_eq!(bytes.len(), 3 * width * height);
                let pixels = bytes.as_chunks().0.to_vec();
                let placement = Placement { origin: self.get_cursor_pixel(), width, pixels };
                self.kitty_images.insert(keys["i"].parse().unwrap(), placement);
            }
            command => unreachable!("unexpected kitty command {command:?}"),
        }
    }

    fn get_cursor_pixel(&self) -> (usize, usize) {
        (self.cursor.0 * self.cell_size.0, self.cursor.1 * self.cell_size.1)
    }
}

impl Placement {
    fn copy_to(&self, screen_pixels: &mut [Option<Rgb>], screen_width: usize) {
        for (row, y) in self.pixels.chunks(self.width).zip(self.origin.1..) {
            let screen_row = &mut screen_pixels[y * screen_width..][..screen_width];
            for (&color, x) in row.iter().zip(self.origin.0..) {
                screen_row[x] = Some(color);
            }
        }
    }
}

/// A viewer whose every frame goes to an [`ImageScreen`].
pub struct ImageViewer {
    pub session: Session,
    pub screen: ImageScreen,
    /// The bytes of the last frame.
    pub output: Vec<u8>,
    encoder: FrameEncoder,
}

impl ImageViewer {
    pub fn new(mut session: Session, area: Rect, graphics: Graphics) -> Self {
        session.set_graphics(Some(graphics));
        session.resize(area);
        let screen = ImageScreen::new(area, graphics);
        let mut viewer =
            Self { session, screen, output: Vec::new(), encoder: FrameEncoder::default() };
        viewer.draw_frame();
        viewer
    }

    pub fn send_event(&mut self, event: Event) -> &mut Self {
        self.session.handle_event(event);
        self.draw_frame()
    }

    pub fn press_keys(&mut self, script: &str) -> &mut Self {
        let names = script.split_whitespace();
        names.fold(self, |viewer, name| viewer.send_event(Event::Key(parse_key(name))))
    }

    pub fn advance_time(&mut self, millis: u64) -> &mut Self {
        self.session.advance_time(Duration::from_millis(millis));
        self.draw_frame()
    }

    /// Returns the screen's text, without line breaks.
    pub fn get_text(&self) -> String {
        self.session.buffer().content.iter().map(ratatui::buffer::Cell::symbol).collect()
    }

    fn draw_frame(&mut self) -> &mut Self {
        self.session.wait_for_workers();
        self.output = self.encoder.encode_frame(&mut self.session).unwrap();
        self.screen.process_output(&self.output);
        self
    }
}
