//! Runs a program for the viewer: on one map at a time, rebuilding it whenever its file changes.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, SystemTime};

use super::build::{Build, Submission};
use super::debug_lines::DebugLines;
use super::error::{Error, Result};
use super::maps::get_sample;
use super::program_executor::ProgramExecutor;
use super::record::{RunHistory, RunResult};
use super::rules::{Rule, list_maps};
use super::run::RunConfig;
use crate::chase::{Map, Size};
use crate::store::{self, Fingerprint};

/// The program that `--program` names. Dropping it removes its build directory.
#[derive(Debug)]
pub struct LiveProgram {
    pub submission: Submission,
    /// The time limit for one map.
    pub timeout: Duration,
    /// A statement that prints a debug line in the program's language.
    pub debug_statement: &'static str,
    cached_build: Mutex<Option<CachedBuild>>,
}

/// One run of a [`LiveProgram`].
#[derive(Debug)]
pub struct LiveRun {
    pub result: RunResult,
    pub debug_lines: DebugLines,
}

#[derive(Debug)]
struct CachedBuild {
    /// The fingerprint and modification time of the source. Saving it unchanged also rebuilds it,
    /// since it may include other files.
    version: Option<(Fingerprint, SystemTime)>,
    build: Build,
    /// The runs that the format of its debug lines is inferred from, once it has printed some.
    training_runs: Vec<RunResult>,
}

impl LiveProgram {
    /// Nothing is built until the first run.
    pub fn new(submission: Submission, timeout: Duration) -> Self {
        let debug_statement = submission.get_debug_statement();
        Self { submission, timeout, debug_statement, cached_build: Mutex::new(None) }
    }

    /// Runs the program, as it now is on disk, on `map`. Setting `is_cancelled` ends the run.
    pub fn run(&self, map: &Map, is_cancelled: &AtomicBool) -> Result<LiveRun> {
        if map.size() != Size::JUDGE {
            return Err(Error::UnsupportedSize);
        }
        let version = self.submission.find_file().and_then(|path| {
            let modification_time = path.metadata().ok()?.modified().ok()?;
            Some((store::compute_fingerprint(&store::read_file(path).ok()?), modification_time))
        });
        let mut cache = self.cached_build.lock().expect("a panic in a run ends the viewer");
        if cache.as_ref().is_none_or(|cached| cached.version != version) {
            let build = self.submission.build(is_cancelled)?;
            *cache = Some(CachedBuild { version, build, training_runs: Vec::new() });
        }
        let CachedBuild { build, training_runs, .. } = cache.as_mut().expect("it has been filled");
        let config = RunConfig::new(self.timeout);
        let executor = ProgramExecutor::new(&self.submission, build, config, is_cancelled);
        let mut history = RunHistory::new(&executor);
        let result = history.request_run(map)?;
        if training_runs.is_empty() && !matches!(DebugLines::read(&result, &[]), DebugLines::Absent)
        {
            let rules = [Rule::CountsMinutes, Rule::TurnsRight, Rule::StepsEachWay];
            let mut maps = rules.map(list_maps).concat();
            maps.push(get_sample().clone());
            history.find_first(&maps, |run| run.outcome.is_killed())?;
            *training_runs = history.runs().to_vec();
        }
        let debug_lines = DebugLines::read(&result, training_runs);
        Ok(LiveRun { result, debug_lines })
    }
}
