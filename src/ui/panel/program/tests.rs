//! Renders the panel for results that would each take hundreds of runs of a real program.

use std::any::TypeId;
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::Duration;

use ratatui::buffer::Cell;
use ratatui::layout::Rect;

use crate::app::{Action, App, Command, Effect, SearchPaths, Settings};
use crate::chase::{Chase, ChaseIndex};
use crate::judge::{
    DebugLines, Failure, LiveProgram, LiveRun, Report, ResourceUsage, Rule, RunOutcome, RunOutput,
    RunResult, Submission, list_rules,
};
use crate::store::MapSource;
use crate::store::gallery::GALLERY;
use crate::tasks::compute::SolveMap;
use crate::tasks::program::{CheckProgram, RunProgram};
use crate::tasks::{Request, Response, Task};
use crate::ui::Screen;

const DEFAULT_SCREEN: Rect = Rect::new(0, 0, 80, 24);
const LARGE_SCREEN: Rect = Rect::new(0, 0, 100, 50);

fn render_text(app: &App, area: Rect) -> String {
    let mut screen = Screen::default();
    screen.resize(area);
    screen.render(app);
    screen.buffer().content.iter().map(Cell::symbol).collect()
}

/// Applies `action`, and returns the tasks that it requests.
fn request_tasks(app: &mut App, action: Action) -> Vec<Request> {
    let get_request =
        |effect| if let Effect::RunTask(request) = effect { Some(request) } else { None };
    app.update(action).into_iter().filter_map(get_request).collect()
}

/// Creates the response to the `T` among `requests`.
fn create_response<T: Task>(requests: &[Request], output: T::Output) -> Action {
    let request = requests.iter().find(|it| it.task_type == TypeId::of::<T>()).unwrap();
    Action::Response(Response::from_output::<T>(request.id, output))
}

/// Opens the sample with a program. Returns the app, and its requests once the sample is solved.
fn open_sample() -> (App, Vec<Request>) {
    let program = LiveProgram::new(Submission::Command(Vec::new()), Duration::MAX);
    let map = MapSource::Gallery(&GALLERY[0]).load().unwrap();
    let index = Arc::new(ChaseIndex::new(Arc::new(map.map().clone())));
    let mut app = App::new(map, Some(program), SearchPaths::default(), &Settings::default());
    let mut requests = request_tasks(&mut app, Action::Tick(Duration::ZERO));
    let solution = create_response::<SolveMap>(&requests, (index, None));
    requests.extend(request_tasks(&mut app, solution));
    (app, requests)
}

fn complete_check(app: &mut App, report: Report) {
    let requests = request_tasks(app, Action::Command(Command::CheckProgram));
    app.update(create_response::<CheckProgram>(&requests, Ok(report)));
}

#[test]
fn advice_from_both_the_check_and_the_run_is_shown_once() {
    let (mut app, requests) = open_sample();
    let result = RunResult {
        chase: Arc::new(Chase::new(app.document().map().clone())),
        outcome: RunOutcome::Number(49),
        output: RunOutput { stdout: "hello\n49\n".to_owned(), stderr: String::new(), file: None },
        exit_status: Some(ExitStatus::default()),
        usage: ResourceUsage::default(),
        is_warm: false,
    };
    let failure = Some(Failure::new(Rule::OnlyAnswer, result.clone()));
    let run = LiveRun { result, debug_lines: DebugLines::Absent };
    app.update(create_response::<RunProgram>(&requests, Ok(run)));
    assert!(render_text(&app, LARGE_SCREEN).contains("A judge expects"));

    complete_check(&mut app, Report { failure, map_count: 617, ..Report::default() });
    let text = render_text(&app, LARGE_SCREEN);
    assert!(text.contains("Fails: Prints only the answer") && text.contains("Right on this map"));
    assert_eq!(text.matches("A judge expects").count(), 1, "{text}");
}

#[test]
fn passed_check_shows_checklist_until_key_press() {
    let (mut app, _) = open_sample();
    let rules = list_rules(app.program().unwrap().submission());
    let results = rules.map(|rule| (rule, true)).collect();
    complete_check(&mut app, Report { results, map_count: 617, ..Report::default() });

    let text = render_text(&app, DEFAULT_SCREEN);
    assert!(!text.contains("Minutes"), "{text}");
    for expected in ["Passed: right on 617 maps", "20/20 rules", "✓ Exits with status 0"] {
        assert!(text.contains(expected), "{text}");
    }
    app.update(Action::Command(Command::StartWatching));
    let text = render_text(&app, DEFAULT_SCREEN);
    for expected in ["Passed: right on", "Minutes", "Meet at minute 49"] {
        assert!(text.contains(expected), "{text}");
    }
    assert!(!text.contains('✓'), "{text}");
}
