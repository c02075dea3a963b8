//! Connects the app to its screen, its workers and its file watches.

use std::collections::{HashMap, VecDeque};
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use crossterm::event::Event;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::graphics::{Graphics, GraphicsDetector};
use super::message::{Exit, Message, TerminalRequest};
use super::query::Reply;
use super::watcher::FileWatches;
use super::worker::Worker;
use crate::app::{Action, App, Command, Effect, SearchPaths, Settings};
use crate::chase::Map;
use crate::judge::LiveProgram;
use crate::store::{LoadedMap, MapSource};
use crate::tasks::{Request, Schedule, WorkerQueue};
use crate::ui::{Capabilities, Charset, Screen, ScreenImage};

/// The whole viewer except the terminal: events go in, and rendered frames come out.
///
/// The event loop drives one. Tests and benchmarks drive one directly.
#[derive(Debug)]
pub struct Session {
    app: App,
    screen: Screen,
    /// What the terminal has reported about images.
    pub(super) graphics_detector: GraphicsDetector,
    graphics: Option<Graphics>,
    sender: Sender<Message>,
    messages: Receiver<Message>,
    /// Each worker starts when it is first needed.
    workers: HashMap<WorkerQueue, Worker>,
    /// `None` until [`Self::start_watching_files`].
    file_watches: Option<FileWatches>,
}

impl Session {
    /// Opens `map`, and the picker if there is a `picker_directory`.
    pub(super) fn new(
        map: LoadedMap,
        picker_directory: Option<&Path>,
        program: Option<LiveProgram>,
        settings: &Settings,
        capabilities: Capabilities,
    ) -> Self {
        let (sender, messages) = mpsc::channel();
        let search_paths = SearchPaths {
            directory: picker_directory.map_or_default(Path::to_owned),
            home: std::env::home_dir(),
        };
        let mut session = Self {
            app: App::new(map, program, search_paths, settings),
            screen: Screen::new(capabilities),
            graphics_detector: GraphicsDetector::default(),
            graphics: None,
            sender,
            messages,
            workers: HashMap::new(),
            file_watches: None,
        };
        session.dispatch(match picker_directory {
            Some(_) => Action::Command(Command::OpenPicker),
            None => Action::Tick(Duration::ZERO),
        });
        session
    }

    /// Creates a session on a map that has no file, for tests and benchmarks.
    pub fn with_map(map: Map, settings: &Settings, capabilities: Capabilities) -> Self {
        Self::new(
            LoadedMap::from_map(MapSource::Memory("map"), map, None),
            None,
            None,
            settings,
            capabilities,
        )
    }

    /// The open map, with any edits.
    pub fn map(&self) -> &Map {
        self.app.document().map()
    }

    /// Whether the terminal should report mouse events.
    pub fn captures_mouse(&self) -> bool {
        self.app.captures_mouse()
    }

    /// Sets the screen's area, and makes the next frame redraw all of it.
    pub fn resize(&mut self, area: Rect) {
        self.screen.resize(area);
        // A screen that is too small has no board, so the viewport stays as it was.
        if let Some(surface) = self.screen.get_viewport_surface(&self.app) {
            self.dispatch(Action::ResizeViewport(surface));
        }
    }

    /// Sets how the terminal shows images, or `None` if it does not.
    pub fn set_graphics(&mut self, graphics: Option<Graphics>) {
        self.graphics = graphics;
        self.screen.image_cell_size = graphics.map(|graphics| graphics.cell_size);
        self.dispatch(Action::SetImageSupport(graphics.is_some()));
    }

    /// Handles a key, a mouse event or a paste.
    pub fn handle_event(&mut self, event: Event) -> Option<TerminalRequest> {
        let action = self.screen.handle_event(event, self.app.focus())?;
        self.dispatch(action)
    }

    /// Advances playback by `elapsed`.
    pub fn advance_time(&mut self, elapsed: Duration) {
        self.dispatch(Action::Tick(elapsed));
    }

    /// Returns the time until [`Self::advance_time`] is next due, or `None` if nothing is moving.
    pub fn get_tick_delay(&self) -> Option<Duration> {
        self.app.get_tick_delay(self.screen.shows_board(&self.app))
    }

    /// Handles messages until every worker is idle, or until one leads to a terminal request. Tests
    /// and benchmarks call it in place of the event loop.
    pub fn wait_for_workers(&mut self) -> Option<TerminalRequest> {
        while self.workers.values().any(Worker::is_busy) {
            if let Some(request) =
                self.wait_for_message(None).and_then(|it| self.handle_message(it))
            {
                return Some(request);
            }
        }
        None
    }

    /// Renders a frame, and returns the areas of [`Self::buffer`] that may have changed.
    pub fn render(&mut self) -> Vec<Rect> {
        self.screen.render(&self.app)
    }

    /// The last rendered frame.
    pub fn buffer(&self) -> &Buffer {
        self.screen.buffer()
    }

    pub(super) fn graphics(&self) -> Option<Graphics> {
        self.graphics
    }

    pub(super) fn list_images(&self) -> Vec<&ScreenImage> {
        self.screen.list_images()
    }

    pub(super) fn app(&self) -> &App {
        &self.app
    }

    pub(super) fn capabilities(&self) -> Capabilities {
        self.screen.capabilities
    }

    pub(super) fn create_sender(&self) -> Sender<Message> {
        self.sender.clone()
    }

    /// Watches the user's program and, from now on, whichever map is open.
    pub(super) fn start_watching_files(&mut self) {
        let program_path = self.app.program().and_then(|program| program.submission().find_file());
        self.file_watches = Some(FileWatches::new(program_path, self.create_sender()));
        self.update_file_watches();
    }

    /// Waits up to `timeout` for the next message.
    pub(super) fn wait_for_message(&self, timeout: Option<Duration>) -> Option<Message> {
        match timeout {
            Some(timeout) => self.messages.recv_timeout(timeout).ok(),
            None => self.messages.recv().ok(),
        }
    }

    pub(super) fn handle_message(&mut self, message: Message) -> Option<TerminalRequest> {
        match message {
            Message::Request(request) => Some(request),
            Message::Input(event) => self.handle_event(event),
            Message::Reply(reply) => self.handle_reply(reply),
            Message::Action(action) => self.dispatch(action),
            // Each response has its own message, so taking one is enough.
            Message::ResponseReady => {
                let response =
                    self.workers.values_mut().find_map(|it| it.take_response(Duration::ZERO))?;
                self.dispatch(Action::Response(response))
            }
        }
    }

    fn handle_reply(&mut self, reply: Reply) -> Option<TerminalRequest> {
        match reply {
            Reply::Background(theme) => self.dispatch(Action::SetTerminalTheme(theme)),
            Reply::SymbolWidth { is_wide: true } => {
                self.screen.capabilities.charset = Charset::Ascii;
                Some(TerminalRequest::Repaint)
            }
            _ => {
                self.graphics_detector.record_reply(reply);
                let has_changed = self.graphics_detector.select_graphics() != self.graphics;
                has_changed.then_some(TerminalRequest::Repaint)
            }
        }
    }

    /// Updates the app with `action`, and then with each response that is ready in time.
    fn dispatch(&mut self, action: Action) -> Option<TerminalRequest> {
        let mut actions = VecDeque::from([action]);
        let mut terminal_request = None;
        while let Some(action) = actions.pop_front() {
            for effect in self.app.update(action) {
                let request = match effect {
                    Effect::RunTask(request) => {
                        self.run_task(request, &mut actions);
                        continue;
                    }
                    Effect::Suspend => TerminalRequest::Suspend,
                    Effect::Repaint => TerminalRequest::Repaint,
                    Effect::Quit { writes_recovery_file } => {
                        TerminalRequest::Exit(Exit { status: 0, writes_recovery_file })
                    }
                };
                terminal_request.get_or_insert(request);
            }
            // The action may have moved the board to another pane.
            let surface = self.screen.get_viewport_surface(&self.app);
            if let Some(surface) = surface.filter(|&it| it != self.app.viewport().surface) {
                actions.push_front(Action::ResizeViewport(surface));
            }
        }
        self.update_file_watches();
        terminal_request
    }

    /// Runs or queues `request`, and appends the responses that are ready within its maximum wait.
    fn run_task(&mut self, request: Request, actions: &mut VecDeque<Action>) {
        let Schedule::Worker { queue, max_wait } = request.schedule else {
            return actions.push_back(Action::Response(request.run(&AtomicBool::new(false), drop)));
        };
        let worker =
            self.workers.entry(queue).or_insert_with(|| Worker::spawn(queue, self.sender.clone()));
        worker.submit(request);
        if !max_wait.is_zero() {
            actions.extend(
                std::iter::from_fn(|| worker.take_response(max_wait)).map(Action::Response),
            );
        }
    }

    fn update_file_watches(&mut self) {
        if let Some(file_watches) = &mut self.file_watches {
            file_watches.set_map_path(self.app.document().saved().path());
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.workers.drain().for_each(|(_, worker)| worker.shut_down());
    }
}
