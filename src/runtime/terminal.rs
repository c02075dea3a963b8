//! Sets the terminal up, sends it each frame in one write, and restores it.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use crossterm::cursor::{Hide, Show};
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, queue};
use ratatui::layout::Rect;

use super::flow_control;
use super::frame::FrameEncoder;
use super::graphics::{CELL_SIZE_QUERY, GraphicsProtocol};
use super::message::TerminalRequest;
use super::session::Session;
use crate::render::Extent;

/// Whether the terminal is in the viewer's modes. The panic hook reads it, on any thread.
static IS_ACTIVE: AtomicBool = AtomicBool::new(false);
/// The protocol of the images that may be on the screen, which the panic hook also removes.
static IMAGE_PROTOCOL: Mutex<Option<GraphicsProtocol>> = Mutex::new(None);

/// A write that takes longer than this was blocked by a terminal that is behind.
const BLOCKED_WRITE_THRESHOLD: Duration = Duration::from_millis(10);
const MAX_FRAME_INTERVAL: Duration = Duration::from_millis(500);

/// The terminal, in raw mode and on the alternate screen until this is dropped.
pub struct Terminal {
    encoder: FrameEncoder,
    captures_mouse: bool,
    min_frame_interval: Duration,
}

impl Terminal {
    /// Enters the viewer's modes, and installs a panic hook that leaves them.
    pub fn open() -> io::Result<Self> {
        // The terminal is restored first, or the report would be lost with the alternate screen.
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore_modes();
            report_panic(panic);
        }));
        let mut terminal = Self {
            encoder: FrameEncoder::default(),
            captures_mouse: false,
            min_frame_interval: Duration::ZERO,
        };
        terminal.enter_modes()?;
        Ok(terminal)
    }

    /// Suspends or resumes the viewer, if `request` is one of those.
    pub fn handle_request(&mut self, request: TerminalRequest) -> io::Result<()> {
        match request {
            #[cfg(unix)]
            TerminalRequest::Suspend if super::signals::has_job_control() => {
                restore_modes();
                crate::judge::with_children_stopped(super::signals::stop_process_group)
            }
            TerminalRequest::Resume => self.enter_modes(),
            _ => Ok(()),
        }
    }

    /// Whether the terminal is in the viewer's modes. It is not during a suspension or a panic.
    pub fn is_active() -> bool {
        IS_ACTIVE.load(SeqCst)
    }

    /// Gives `session` the screen's size, and makes the next frame repaint all of it.
    pub fn measure_screen(&mut self, session: &mut Session) -> io::Result<()> {
        self.encoder = FrameEncoder::default();
        let area = match terminal::size()? {
            // Serial lines and some containers report no size.
            (0, _) | (_, 0) => Rect::new(0, 0, 80, 24),
            (width, height) => Rect::new(0, 0, width, height),
        };
        // The size in pixels may include a border, which the division discards.
        let window_cell_size = terminal::window_size().map(|size| Extent {
            width: size.width / area.width,
            height: size.height / area.height,
        });
        session.graphics_detector.window_cell_size = window_cell_size.ok();
        let had_graphics = session.graphics().is_some();
        session.set_graphics(session.graphics_detector.select_graphics());
        session.resize(area);
        // A resize may be a change of font size.
        if had_graphics && Self::is_active() && session.graphics_detector.reports_cell_size() {
            let mut stdout = io::stdout().lock();
            write!(stdout, "{CELL_SIZE_QUERY}")?;
            flow_control::request_reply(&mut stdout)?;
            stdout.flush()?;
        }
        Ok(())
    }

    /// The shortest time between animation frames. On a slow terminal, queued frames would delay
    /// the response to a key.
    pub fn min_frame_interval(&self) -> Duration {
        self.min_frame_interval
    }

    /// Renders a frame, and sends the cells that changed.
    pub fn draw_frame(&mut self, session: &mut Session) -> io::Result<()> {
        if !Self::is_active() {
            return Ok(());
        }
        match (self.captures_mouse, session.captures_mouse()) {
            (false, true) => execute!(io::stdout(), EnableMouseCapture)?,
            (true, false) => execute!(io::stdout(), DisableMouseCapture)?,
            _ => {}
        }
        self.captures_mouse = session.captures_mouse();
        let protocol = session.graphics().map(|graphics| graphics.protocol);
        *IMAGE_PROTOCOL.lock().unwrap_or_else(PoisonError::into_inner) = protocol;
        // These frames are large enough to block on any terminal. Images have their own flow control.
        let is_large = self.encoder.needs_repaint() || session.app().uses_images();
        let output = self.encoder.encode_frame(session)?;
        if output.is_empty() { Ok(()) } else { self.write_output(&output, is_large) }
    }

    /// Enters the viewer's modes, whatever state a shell has left the terminal in.
    fn enter_modes(&mut self) -> io::Result<()> {
        restore_modes();
        terminal::enable_raw_mode()?;
        IS_ACTIVE.store(true, SeqCst);
        self.captures_mouse = false;
        execute!(io::stdout(), EnterAlternateScreen, Hide)?;
        // The old Windows console lacks this mode, and is usable without it.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(())
    }

    /// Writes `output` and, unless it `is_large`, adapts the frame interval to the write's duration.
    fn write_output(&mut self, output: &[u8], is_large: bool) -> io::Result<()> {
        let mut stdout = io::stdout().lock();
        let start_time = Instant::now();
        stdout.write_all(output)?;
        stdout.flush()?;
        // A sharp increase and a slow decrease keep the queue short.
        self.min_frame_interval = match start_time.elapsed() {
            write_time if write_time > BLOCKED_WRITE_THRESHOLD && !is_large => {
                (3 * self.min_frame_interval.max(write_time)).min(MAX_FRAME_INTERVAL)
            }
            _ => self.min_frame_interval.mul_f32(0.97),
        };
        Ok(())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore_modes();
    }
}

/// Leaves the viewer's modes. Errors are ignored, since the window may have closed.
fn restore_modes() {
    if IS_ACTIVE.swap(false, SeqCst) {
        // A reply that arrived after this would be typed into the shell.
        flow_control::wait_for_replies();
        if let Some(protocol) = *IMAGE_PROTOCOL.lock().unwrap_or_else(PoisonError::into_inner) {
            let _ = protocol.write_reset(&mut io::stdout());
            let _ = queue!(io::stdout(), Clear(ClearType::All));
        }
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(io::stdout(), DisableMouseCapture);
        let _ = execute!(io::stdout(), LeaveAlternateScreen, Show);
        let _ = terminal::disable_raw_mode();
    }
}
