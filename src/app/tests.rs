//! Tests the app alone, with task responses that arrive late and out of order.

use std::any::TypeId;
use std::sync::Arc;
use std::time::Duration;

use tui_input::InputRequest;

use super::*;
use crate::chase::{ChaseIndex, Heading, Map};
use crate::judge::{self, LiveProgram, Submission};
use crate::render::{Extent, Surface};
use crate::store::directory::DirectoryEntry;
use crate::store::{LoadedMap, MapSource, SaveError};
use crate::tasks::browse::{ListDirectory, Listing};
use crate::tasks::compute::{EvaluateWhatIf, GenerateMap, SolveMap};
use crate::tasks::load::{
    CheckFileExists, FileState, OpenMap, OpenResult, ReadAnswerFile, ReloadFile, StatedAnswer,
};
use crate::tasks::program::RunProgram;
use crate::tasks::save::{SaveMap, SaveReport};
use crate::tasks::{Request, Response, Task};

/// The answer is 49, or 21 once the cell above the farmer is blocked.
const SAMPLE: &str = include_str!("../../assets/maps/sample.in");
/// The answer is 20.
const OTHER_MAP: &str = include_str!("../../assets/maps/pass-through.in");

const UP: Command = Command::MoveCursor(Heading::North);
const TOGGLE: Command = Command::Edit(EditCommand::ToggleObstacle);
const WHAT_IF: Command = Command::Edit(EditCommand::CycleWhatIf);
const SAVE: Command = Command::File(FileCommand::Save);
const RELOAD: Command = Command::File(FileCommand::Reload);
const QUIT: Command = Command::File(FileCommand::Quit);
const ACCEPT: Command = Command::Dialog(DialogCommand::Accept);
const MAP_CHANGED: Action = Action::FileChanged(WatchedFile::Map);

fn create_file_map(name: &str, text: &str, fingerprint: u128) -> LoadedMap {
    LoadedMap::from_map(
        MapSource::File(name.into()),
        text.parse::<Map>().unwrap(),
        Some(fingerprint),
    )
}

/// An app, with the requests that it has made and that have no response yet.
struct Harness {
    app: App,
    requests: Vec<Request>,
    has_quit: bool,
}

impl Harness {
    /// The editor on the unsolved sample, from the file `a` with fingerprint 1.
    fn new() -> Self {
        Self::with_program(None)
    }

    fn with_program(program: Option<LiveProgram>) -> Self {
        let settings = Settings { edit: true, ..Settings::default() };
        let app =
            App::new(create_file_map("a", SAMPLE, 1), program, SearchPaths::default(), &settings);
        let mut harness = Self { app, requests: Vec::new(), has_quit: false };
        harness.dispatch(Action::ResizeViewport(Surface {
            extent: Extent { width: 40, height: 40 },
            ..Surface::default()
        }));
        harness
    }

    fn dispatch(&mut self, action: Action) -> &mut Self {
        for effect in self.app.update(action) {
            match effect {
                Effect::RunTask(request) => self.requests.push(request),
                effect => self.has_quit |= matches!(effect, Effect::Quit { .. }),
            }
        }
        self
    }

    fn run_commands(&mut self, commands: &[Command]) -> &mut Self {
        commands.iter().fold(self, |harness, &command| harness.dispatch(Action::Command(command)))
    }

    fn has_request<T: Task>(&self) -> bool {
        self.requests.iter().any(|request| request.task_type == TypeId::of::<T>())
    }

    /// Removes the oldest request for a `T`, and creates its response without dispatching it.
    #[track_caller]
    fn create_response<T: Task>(&mut self, get_output: impl FnOnce(T) -> T::Output) -> Action {
        let index = self.requests.iter().position(|it| it.task_type == TypeId::of::<T>()).unwrap();
        let request = self.requests.remove(index);
        let id = request.id;
        Action::Response(Response::from_output::<T>(id, get_output(request.into_task())))
    }

    fn create_solution(&mut self) -> Action {
        self.create_response(|SolveMap { map, .. }| (Arc::new(ChaseIndex::new(map)), None))
    }

    /// Creates a what-if batch that answers 7 for the first `cell_count` requested cells.
    fn create_batch(&mut self, cell_count: usize) -> Action {
        self.create_response(|EvaluateWhatIf { cells, .. }| {
            cells.iter().take(cell_count).map(|&cell| (cell, Ok(Some(7)))).collect()
        })
    }

    fn create_opened_map(&mut self, name: &str) -> Action {
        let map = Ok(Some(create_file_map(name, OTHER_MAP, 2)));
        self.create_response(|_: OpenMap| OpenResult { map, skipped: None })
    }

    fn create_changed_file(&mut self, text: &str) -> Action {
        self.create_response(|_: ReloadFile| FileState::Changed(create_file_map("a", text, 2)))
    }

    fn create_save_success(&mut self) -> Action {
        self.create_response(|_: SaveMap| Ok(SaveReport { fingerprint: 2, notes: Vec::new() }))
    }

    fn solve_map(&mut self) -> &mut Self {
        let solution = self.create_solution();
        self.dispatch(solution)
    }

    fn confirm_file_exists(&mut self) -> &mut Self {
        let response = self.create_response(|_: CheckFileExists| true);
        self.dispatch(response)
    }

    /// Opens `OTHER_MAP` from the file `b`.
    fn open_other_map(&mut self) -> &mut Self {
        let response = self.dispatch(Action::Paste(OTHER_MAP.into())).create_opened_map("b");
        self.dispatch(response).confirm_file_exists()
    }

    fn revealed(&self) -> Revealed<'_> {
        Revealed::new(&self.app)
    }

    fn get_meeting(&self) -> Option<u64> {
        self.revealed().solution()?.chase().meeting()
    }

    fn format_map(&self) -> String {
        self.app.document().map().to_string()
    }
}

#[test]
fn solution_for_earlier_revision_is_dropped() {
    let mut harness = Harness::new();
    let stale = harness.create_solution();
    assert!(harness.run_commands(&[UP, TOGGLE]).dispatch(stale).revealed().is_solving());

    let stale = harness.create_solution();
    harness.run_commands(&[TOGGLE]).solve_map().dispatch(stale);
    assert_eq!(harness.get_meeting(), Some(49));
}

#[test]
fn solution_for_previous_map_is_dropped() {
    let mut harness = Harness::new();
    let stale = harness.create_solution();
    assert_eq!(harness.open_other_map().dispatch(stale).get_meeting(), None);
    assert_eq!(harness.solve_map().get_meeting(), Some(20));
}

#[test]
fn what_if_accepts_only_batches_for_current_map_and_change() {
    let mut harness = Harness::new();
    let count_answers = |harness: &Harness| harness.revealed().what_if().unwrap().0.answers().len();
    let for_old_map = harness.solve_map().run_commands(&[WHAT_IF]).create_batch(100);
    let for_old_change = harness.run_commands(&[UP, TOGGLE]).solve_map().create_batch(100);
    assert_eq!(count_answers(harness.dispatch(for_old_map)), 0);
    assert_eq!(count_answers(harness.run_commands(&[WHAT_IF]).dispatch(for_old_change)), 0);
    for expected in [60, 100] {
        let batch = harness.create_batch(60);
        assert_eq!(count_answers(harness.dispatch(batch)), expected);
    }
    assert!(!harness.has_request::<EvaluateWhatIf>());
}

#[test]
fn pending_open_is_cancelled_by_dialog_or_later_open() {
    let open_next = Command::File(FileCommand::OpenNeighbor(Direction::Forward));
    let mut harness = Harness::new();
    let stale = harness.run_commands(&[open_next, open_next]).create_opened_map("b");
    assert_eq!(harness.app.files().activity(), Some("reading"));
    assert!(!harness.has_request::<OpenMap>());
    harness.run_commands(&[Command::OpenPrompt(PromptKind::FileName)]).dispatch(stale);
    assert_eq!((harness.app.focus(), harness.app.files().activity()), (Focus::Prompt, None));

    harness.run_commands(&[Command::Dialog(DialogCommand::Cancel), open_next]);
    let stale = harness.create_opened_map("b");
    let current = harness.dispatch(Action::Paste(OTHER_MAP.into())).create_opened_map("c");
    harness.dispatch(current).dispatch(stale).confirm_file_exists();
    assert_eq!(harness.revealed().format_source_name(), "c");
}

#[test]
fn quit_during_save_confirms_edits_made_after_it_started() {
    let mut harness = Harness::new();
    let saved = harness.run_commands(&[UP, TOGGLE, SAVE, UP, TOGGLE, QUIT]).create_save_success();
    assert!(!harness.has_quit && harness.app.focus() == Focus::Editing);
    harness.dispatch(saved);
    assert!(!harness.has_quit && harness.app.focus() == Focus::ConfirmDiscard);
}

#[test]
fn second_quit_does_not_wait_for_a_save() {
    let mut harness = Harness::new();
    assert!(!harness.run_commands(&[UP, TOGGLE, SAVE, QUIT]).has_quit);
    let effects = harness.app.update(Action::Command(QUIT));
    assert!(matches!(effects[..], [Effect::Quit { writes_recovery_file: true }]));
}

#[test]
fn second_save_is_refused_while_the_first_is_pending() {
    let mut harness = Harness::new();
    harness.run_commands(&[UP, TOGGLE, SAVE, UP, TOGGLE, SAVE]).create_save_success();
    assert!(!harness.has_request::<SaveMap>());
    assert!(harness.app.status_message().unwrap().text.starts_with("Not saved"));
}

#[test]
fn step_before_the_solution_reports_that_it_is_pending() {
    let step = Command::Playback(PlaybackCommand::Step(Direction::Forward));
    let mut harness = Harness::new();
    harness.run_commands(&[Command::StartWatching, step]);
    assert_eq!(harness.app.status_message().unwrap().text, "Still solving");
}

#[test]
fn reload_ignores_own_save() {
    let mut harness = Harness::new();
    let saved = harness.run_commands(&[UP, TOGGLE, SAVE]).create_save_success();
    let saved_text = harness.format_map();
    let read_during_save = harness.dispatch(MAP_CHANGED).create_changed_file(&saved_text);
    harness.run_commands(&[UP, TOGGLE]).dispatch(read_during_save);
    assert!(harness.app.files().file_error().is_none());
    let read_after_save = harness.dispatch(MAP_CHANGED).create_changed_file(&saved_text);
    harness.dispatch(saved).dispatch(read_after_save);
    assert!(harness.app.files().file_error().is_none());
    let restarted_read = harness.create_response(|_: ReloadFile| FileState::Unchanged);
    let app = &harness.dispatch(restarted_read).app;
    assert!(app.document().is_edited() && app.status_message().unwrap().text == "Saved a");
}

#[test]
fn confirmed_reload_keeps_later_edits() {
    let mut harness = Harness::new();
    harness.run_commands(&[UP, TOGGLE, RELOAD, ACCEPT, UP, TOGGLE]);
    let changed = harness.create_changed_file(OTHER_MAP);
    let edited_text = harness.format_map();
    harness.dispatch(changed);
    assert!(harness.format_map() == edited_text && harness.app.files().file_error().is_some());
}

#[test]
fn reload_of_previous_file_is_dropped() {
    let mut harness = Harness::new();
    let stale = harness.dispatch(MAP_CHANGED).create_changed_file(SAMPLE);
    assert_eq!(harness.open_other_map().dispatch(stale).format_map(), OTHER_MAP);
}

#[test]
fn late_save_conflict_does_not_replace_open_prompt() {
    let mut harness = Harness::new();
    harness.run_commands(&[SAVE, Command::OpenPrompt(PromptKind::Resize)]);
    let error = SaveError::Conflict { fingerprint: 2, has_other_content: false };
    let conflict = harness.create_response(|_: SaveMap| Err(error));
    let app = &harness.dispatch(conflict).app;
    assert!(app.focus() == Focus::Prompt && app.status_message().unwrap().is_error);
}

#[test]
fn picker_shows_only_latest_listing() {
    let create_listing = |harness: &mut Harness, name: &str| {
        let entries = vec![DirectoryEntry { name: name.into(), is_directory: false }];
        harness.create_response(|_: ListDirectory| Ok(Listing { directory: "/".into(), entries }))
    };
    let mut harness = Harness::new();
    let stale = create_listing(harness.run_commands(&[Command::OpenPicker]), "old.in");
    let type_slash = Action::EditText(InputRequest::InsertChar('/'));
    let current = create_listing(harness.dispatch(type_slash), "new.in");
    harness.dispatch(current).dispatch(stale);
    let Some(Dialog::Picker(picker)) = harness.app.dialog() else { panic!("the picker is closed") };
    assert_eq!(picker.matching_labels().collect::<Vec<_>>(), ["new.in"]);
}

#[test]
fn program_run_on_earlier_revision_is_dropped() {
    let program = LiveProgram::new(Submission::Command(Vec::new()), Duration::MAX);
    let mut harness = Harness::with_program(Some(program));
    harness.solve_map().run_commands(&[UP, TOGGLE]).solve_map();
    let [stale, current] = [judge::Error::Interrupted, judge::Error::MachineTooBusy]
        .map(|error| harness.create_response(|_: RunProgram| Err(error)));
    harness.dispatch(current).dispatch(stale);
    assert!(matches!(harness.revealed().program_result(), Some(Err(judge::Error::MachineTooBusy))));
}

#[test]
fn generated_map_is_dropped_after_edit() {
    let mut harness = Harness::new();
    harness.run_commands(&[Command::GenerateMap]);
    let stale = harness.create_response(|_: GenerateMap| OTHER_MAP.parse().unwrap());
    let edited_text = harness.run_commands(&[UP, TOGGLE]).format_map();
    assert_eq!(harness.dispatch(stale).format_map(), edited_text);
}

#[test]
fn reload_ends_floating_selection() {
    let [start, float] = [SelectionCommand::Start, SelectionCommand::Float].map(Command::Selection);
    let mut harness = Harness::new();
    harness.run_commands(&[start, UP, float]);
    let changed = harness.dispatch(MAP_CHANGED).create_changed_file(OTHER_MAP);
    assert_eq!(harness.dispatch(changed).run_commands(&[UP]).format_map(), OTHER_MAP);
}

#[test]
fn answer_file_for_previous_map_is_dropped() {
    let create_answer = |harness: &mut Harness| {
        let answer = StatedAnswer { file_name: "a.out".to_owned(), text: "7".to_owned() };
        harness.create_response(|_: ReadAnswerFile| Some(answer))
    };
    let mut harness = Harness::new();
    let stale = create_answer(harness.solve_map());
    harness.open_other_map().solve_map().dispatch(stale);
    assert!(harness.revealed().wrong_stated_answer().is_none());
    let current = create_answer(&mut harness);
    assert!(harness.dispatch(current).revealed().wrong_stated_answer().is_some());
}

#[test]
fn search_requests_no_tick_while_a_dialog_is_open() {
    let mut harness = Harness::new();
    harness.run_commands(&[UP, TOGGLE]).dispatch(Action::Paste(OTHER_MAP.into()));
    let opened_map = harness.run_commands(&[Command::StartSearch]).create_opened_map("b");
    assert_eq!(harness.app.get_tick_delay(true), Some(Duration::ZERO));
    assert_eq!(harness.dispatch(opened_map).app.focus(), Focus::ConfirmDiscard);
    assert_eq!(harness.app.get_tick_delay(true), None);
}

#[test]
fn reload_ends_a_click_on_the_old_map() {
    let create_input = |gesture| {
        let (target, board_pixel) = (MouseTarget::Board, (38, 38));
        Action::Mouse(MouseInput {
            gesture,
            target,
            board_pixel,
            timeline_minute: None,
            plot_pair: None,
        })
    };
    for (is_reloaded, expected_count) in [(false, 1), (true, 0)] {
        let mut harness = Harness::new();
        harness.run_commands(&[Command::StartWatching]).dispatch(create_input(Gesture::Press));
        if is_reloaded {
            let changed = harness.dispatch(MAP_CHANGED).create_changed_file("F.C");
            harness.dispatch(changed);
        }
        harness.dispatch(create_input(Gesture::Release));
        assert_eq!(harness.app.workspace.player.breakpoints.len(), expected_count);
    }
}
