//! Runs a child process in a pseudo-terminal.

use std::io::{Read, Write};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

use super::{TTWO_BINARY, TestDirectory};

/// Timeout for `wait_until`. It only detects hangs, so it is long enough for a loaded machine.
const WAIT_TIMEOUT: Duration = Duration::from_secs(30);

pub struct Pty {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    writer: Box<dyn Write + Send>,
    /// The terminal emulator, and the raw bytes that the child has written.
    output: Arc<Mutex<(vt100::Parser, Vec<u8>)>>,
    initial_termios: String,
}

impl Pty {
    /// Runs `script` with `sh` in `directory`, with `$TTWO` set to the path of the binary.
    pub fn spawn_shell(directory: &TestDirectory, script: &str) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let initial_termios = format!("{:?}", pair.master.get_termios());
        let mut command = CommandBuilder::new("sh");
        command.args(["-c", script]);
        command.cwd(directory.path());
        command.env_remove("RUST_BACKTRACE");
        command.env("TTWO", TTWO_BINARY);
        command.env("TERM", "xterm-256color");
        command.env_remove("COLORTERM");
        command.env_remove("NO_COLOR");
        let child = pair.slave.spawn_command(command).unwrap();

        let output = Arc::new(Mutex::new((vt100::Parser::default(), Vec::new())));
        let (mut reader, shared_output) =
            (pair.master.try_clone_reader().unwrap(), Arc::clone(&output));
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(byte_count @ 1..) = reader.read(&mut bytes) {
                let mut output = shared_output.lock().unwrap();
                output.0.process(&bytes[..byte_count]);
                output.1.extend(&bytes[..byte_count]);
            }
        });
        Self {
            child,
            writer: pair.master.take_writer().unwrap(),
            master: pair.master,
            output,
            initial_termios,
        }
    }

    /// Runs the binary with `args` in `directory`, and waits for its first frame.
    pub fn spawn_ttwo(directory: &TestDirectory, args: &str) -> Self {
        let mut pty = Self::spawn_shell(directory, &format!("exec \"$TTWO\" {args}"));
        pty.wait_for_text("q quit");
        pty
    }

    pub fn send_input(&mut self, bytes: &str) -> &mut Self {
        self.writer.write_all(bytes.as_bytes()).unwrap();
        self
    }

    pub fn send_signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap(), signal)
            .unwrap();
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.output
            .lock()
            .unwrap()
            .0
            .screen_mut()
            .set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    /// Counts the occurrences of `text` in the child's raw output.
    pub fn count_in_output(&self, text: &str) -> usize {
        String::from_utf8_lossy(&self.output.lock().unwrap().1).matches(text).count()
    }

    /// Returns the screen contents, with color escape sequences, after each complete frame.
    pub fn render_frames(&self) -> Vec<String> {
        const FRAME_END: &str = "\x1b[?2026l";
        let raw_output = String::from_utf8_lossy_owned(self.output.lock().unwrap().1.clone());
        let frames =
            raw_output.split_inclusive(FRAME_END).filter(|frame| frame.ends_with(FRAME_END));
        let mut parser = vt100::Parser::default();
        let render_frame = |frame: &str| {
            parser.process(frame.as_bytes());
            parser.screen().rows_formatted(0, 80).collect()
        };
        frames.map(render_frame).collect()
    }

    #[track_caller]
    pub fn wait_for_screen(
        &mut self,
        description: &str,
        condition: impl Fn(&vt100::Screen) -> bool,
    ) -> &mut Self {
        let get_screen = || self.output.lock().unwrap().0.screen().clone();
        assert!(
            wait_until(|| condition(&get_screen())),
            "timed out waiting for {description} in:\n{}",
            get_screen().contents()
        );
        self
    }

    #[track_caller]
    pub fn wait_for_text(&mut self, text: &str) -> &mut Self {
        self.wait_for_screen(text, |screen| screen.contents().contains(text))
    }

    /// Waits until mouse reporting, the alternate screen and bracketed paste are off and the cursor
    /// is visible.
    #[track_caller]
    pub fn wait_for_restored_modes(&mut self) -> &mut Self {
        self.wait_for_screen("restored terminal modes", |screen| {
            let is_mouse_off = screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None;
            is_mouse_off
                && !screen.alternate_screen()
                && !screen.hide_cursor()
                && !screen.bracketed_paste()
        })
    }

    /// Waits for the child to exit, and asserts that its exit code is `expected_code` and that it
    /// restored the termios settings and the terminal modes.
    #[track_caller]
    pub fn assert_clean_exit(&mut self, expected_code: u32) -> &mut Self {
        assert!(
            wait_until(|| self.child.try_wait().unwrap().is_some()),
            "timed out waiting for the child to exit"
        );
        assert_eq!(self.child.wait().unwrap().exit_code(), expected_code);
        assert_eq!(format!("{:?}", self.master.get_termios()), self.initial_termios);
        self.wait_for_restored_modes()
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}

/// Polls `condition` until it returns true. Returns false if `WAIT_TIMEOUT` elapses first.
pub fn wait_until(mut condition: impl FnMut() -> bool) -> bool {
    let start_time = Instant::now();
    while !condition() {
        if start_time.elapsed() > WAIT_TIMEOUT {
            return false;
        }
        thread::sleep(Duration::from_millis(5));
    }
    true
}
