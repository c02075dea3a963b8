//! A headless viewer, driven by scripted key and mouse events.

use std::time::Duration;

use clap::Parser;
use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ttwo::runtime::{Args, Capabilities, ColorDepth, Session, Settings, TerminalRequest};

pub struct Viewer {
    pub session: Session,
    /// Every `TerminalRequest` that the session has returned, in order.
    pub requests: Vec<TerminalRequest>,
    area: Rect,
    /// What a terminal would show: it receives only the areas that the session reports as damaged.
    displayed: Buffer,
}

impl Viewer {
    /// Opens a viewer with the command-line arguments `args`, on an 80×24 screen.
    pub fn open(args: &[&str]) -> Self {
        Self::with_depth(args, ColorDepth::TrueColor)
    }

    pub fn with_depth(args: &[&str], color_depth: ColorDepth) -> Self {
        Self::with_capabilities(args, Capabilities { color_depth, ..Capabilities::default() })
    }

    pub fn with_capabilities(args: &[&str], capabilities: Capabilities) -> Self {
        #[derive(Parser)]
        struct Cli {
            #[command(flatten)]
            args: Args,
        }
        Self::from_session(
            Cli::parse_from(["ttwo"].iter().chain(args)).args.create_session(capabilities).unwrap(),
        )
    }

    /// Opens the gallery map `name`, paused at minute 0.
    pub fn from_gallery(name: &str) -> Self {
        Self::open(&["--paused", "--gallery", name])
    }

    /// Parses `map` and opens it with no backing file, paused at minute 0.
    pub fn from_map(map: &str) -> Self {
        let settings = Settings { minute: Some(0), ..Settings::default() };
        Self::from_session(Session::with_map(
            map.parse().unwrap(),
            &settings,
            Capabilities::default(),
        ))
    }

    pub fn from_session(session: Session) -> Self {
        let mut viewer =
            Self { session, requests: Vec::new(), area: Rect::ZERO, displayed: Buffer::default() };
        viewer.resize(80, 24).wait_for_workers();
        viewer
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.area = Rect::new(0, 0, width, height);
        self.session.resize(self.area);
        self.render_frame()
    }

    /// Sends `event` to the session and waits for the background work that it starts.
    pub fn send_event(&mut self, event: Event) -> &mut Self {
        self.requests.extend(self.session.handle_event(event));
        self.wait_for_workers()
    }

    pub fn has_quit(&self) -> bool {
        self.requests.iter().any(|request| matches!(request, TerminalRequest::Exit(_)))
    }

    /// Presses each key in `script`, a whitespace-separated list of key names as shown in the help.
    pub fn press_keys(&mut self, script: &str) -> &mut Self {
        script
            .split_whitespace()
            .fold(self, |viewer, name| viewer.send_event(Event::Key(parse_key(name))))
    }

    /// Types `text`, then presses Enter.
    pub fn submit_text(&mut self, text: &str) -> &mut Self {
        text.chars()
            .fold(self, |viewer, character| {
                viewer.send_event(Event::Key(KeyCode::Char(character).into()))
            })
            .press_keys("Enter")
    }

    pub fn paste_text(&mut self, text: &str) -> &mut Self {
        self.send_event(Event::Paste(text.to_owned()))
    }

    pub fn send_mouse_event(
        &mut self,
        kind: MouseEventKind,
        (column, row): (u16, u16),
    ) -> &mut Self {
        self.send_event(Event::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers: KeyModifiers::NONE,
        }))
    }

    /// Presses the left mouse button at (`column`, `row`) with Ctrl held, without releasing it.
    pub fn press_ctrl_left_button(&mut self, (column, row): (u16, u16)) -> &mut Self {
        let kind = MouseEventKind::Down(MouseButton::Left);
        self.send_event(Event::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers: KeyModifiers::CONTROL,
        }))
    }

    /// Presses `button` at the first of `points`, drags through the others, and releases it.
    pub fn drag_mouse(&mut self, button: MouseButton, points: &[(u16, u16)]) -> &mut Self {
        self.send_mouse_event(MouseEventKind::Down(button), points[0]);
        for &point in &points[1..] {
            self.send_mouse_event(MouseEventKind::Drag(button), point);
        }
        self.send_mouse_event(MouseEventKind::Up(button), points[points.len() - 1])
    }

    pub fn click_at(&mut self, point: (u16, u16)) -> &mut Self {
        self.drag_mouse(MouseButton::Left, &[point])
    }

    /// Advances the session's clock by `millis` milliseconds, without sleeping.
    pub fn advance_time(&mut self, millis: u64) -> &mut Self {
        self.session.advance_time(Duration::from_millis(millis));
        self.render_frame()
    }

    /// Blocks until all pending background work has finished.
    pub fn wait_for_workers(&mut self) -> &mut Self {
        self.requests.extend(self.session.wait_for_workers());
        self.render_frame()
    }

    pub fn get_map_text(&self) -> String {
        self.session.map().to_string()
    }

    /// Renders a frame, as the event loop does after each update.
    fn render_frame(&mut self) -> &mut Self {
        self.displayed.resize(self.area);
        let damage = self.session.render();
        for row in damage.iter().flat_map(|area| area.rows()).filter(|row| !row.is_empty()) {
            let start = self.displayed.index_of(row.x, row.y);
            let indexes = start..start + usize::from(row.width);
            self.displayed.content[indexes.clone()]
                .clone_from_slice(&self.session.buffer().content[indexes]);
        }
        self
    }

    pub fn get_buffer(&self) -> Buffer {
        self.displayed.clone()
    }

    /// Returns the screen's text, without trailing spaces.
    pub fn get_text(&self) -> String {
        let rows = self.displayed.content.chunks(usize::from(self.area.width).max(1));
        let join_symbols = |row: &[ratatui::buffer::Cell]| {
            row.iter().map(ratatui::buffer::Cell::symbol).collect::<String>()
        };
        rows.map(|row| join_symbols(row).trim_end().to_owned() + "\n").collect()
    }

    #[track_caller]
    pub fn assert_screen_contains(&mut self, text: &str) -> &mut Self {
        super::assert_contains(&self.get_text(), text);
        self
    }

    #[track_caller]
    pub fn assert_screen_excludes(&mut self, text: &str) -> &mut Self {
        assert!(!self.get_text().contains(text), "unexpected {text:?} in:\n{}", self.get_text());
        self
    }

    #[track_caller]
    pub fn assert_minute(&mut self, expected: &str) -> &mut Self {
        let screen = self.get_text();
        let actual =
            screen.split("Minute ").nth(1).and_then(|suffix| suffix.split_whitespace().next());
        assert_eq!(actual, Some(expected), "{screen}");
        self
    }

    /// Asserts that the side panel contains `text`, ignoring line wrapping.
    #[track_caller]
    pub fn assert_panel_contains(&mut self, text: &str) -> &mut Self {
        let screen = self.get_text();
        let lines = screen.lines().filter_map(|line| line.rsplit('│').nth(1));
        let words: Vec<_> = lines.flat_map(str::split_whitespace).collect();
        assert!(words.join(" ").contains(text), "expected {text:?} in the panel of:\n{screen}");
        self
    }

    /// Returns the (column, row) of the first occurrence of `text` on the screen.
    #[track_caller]
    pub fn find_text(&self, text: &str) -> (u16, u16) {
        let screen = self.get_text();
        let position = screen
            .lines()
            .zip(0..)
            .find_map(|(line, y)| Some((line[..line.find(text)?].chars().count() as u16, y)));
        position.unwrap_or_else(|| panic!("expected {text:?} in:\n{screen}"))
    }
}

/// Returns the (column, row), on an 80×24 screen, of the cell at 1-based `row` and `col` of a 10×10
/// map.
pub fn get_cell_position(row: u16, col: u16) -> (u16, u16) {
    (4 * col + 2, 2 * row)
}

pub fn parse_key(name: &str) -> KeyEvent {
    if let Some(key_name) = name.strip_prefix("Ctrl-") {
        return KeyEvent::new(parse_key(&key_name.to_lowercase()).code, KeyModifiers::CONTROL);
    }
    if let Some(key_name) = name.strip_prefix("Shift-").filter(|&suffix| suffix != "Tab") {
        return KeyEvent::new(parse_key(key_name).code, KeyModifiers::SHIFT);
    }
    KeyEvent::from(match name {
        "Space" => KeyCode::Char(' '),
        "Enter" => KeyCode::Enter,
        "Esc" => KeyCode::Esc,
        "Tab" => KeyCode::Tab,
        "Shift-Tab" => KeyCode::BackTab,
        "Backspace" => KeyCode::Backspace,
        "Home" => KeyCode::Home,
        "End" => KeyCode::End,
        "PgUp" => KeyCode::PageUp,
        "PgDn" => KeyCode::PageDown,
        "←" => KeyCode::Left,
        "→" => KeyCode::Right,
        "↑" => KeyCode::Up,
        "↓" => KeyCode::Down,
        _ => KeyCode::Char(name.parse().unwrap()),
    })
}
