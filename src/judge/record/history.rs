//! Runs one program on many maps in parallel, with the results that a sequential run would give.

use std::collections::HashMap;
use std::slice;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::executor::{Executor, RunMode};
use super::outcome::RunOutcome;
use super::result::RunResult;
use crate::chase::Map;
use crate::judge::error::{Error, Result};

/// The recorded runs of a program, at most one for each map, and the means to request more.
pub struct RunHistory<'a> {
    executor: &'a dyn Executor,
    runs: Vec<RunResult>,
    run_index_by_map_text: HashMap<String, usize>,
    timeout_count: usize,
    /// Whether a failure has been found, so that runs only test hypotheses about it.
    pub is_probing: bool,
    /// Whether runs get a short timeout once any run has timed out.
    pub shortens_timeouts: bool,
}

impl<'a> RunHistory<'a> {
    /// Creates an empty history.
    pub fn new(executor: &'a dyn Executor) -> Self {
        Self {
            executor,
            runs: Vec::new(),
            run_index_by_map_text: HashMap::new(),
            timeout_count: 0,
            is_probing: false,
            shortens_timeouts: false,
        }
    }

    /// Creates an empty history for a variant of the program, whose timeouts are shortened alike.
    pub fn fork<'b>(&self, executor: &'b dyn Executor) -> RunHistory<'b> {
        let &Self { timeout_count, shortens_timeouts, .. } = self;
        RunHistory { timeout_count, shortens_timeouts, ..RunHistory::new(executor) }
    }

    /// The executor that makes the runs.
    pub fn executor(&self) -> &'a dyn Executor {
        self.executor
    }

    /// The recorded runs, oldest first.
    pub fn runs(&self) -> &[RunResult] {
        &self.runs
    }

    /// Returns the recorded run on `map`, if there is one.
    pub fn get_run(&self, map: &Map) -> Option<&RunResult> {
        self.run_index_by_map_text.get(&map.to_string()).map(|&index| &self.runs[index])
    }

    /// The number of runs that timed out.
    pub fn timeout_count(&self) -> usize {
        self.timeout_count
    }

    /// Runs `map` in a new process, without recording the run.
    pub fn rerun(&self, map: &Map) -> Result<RunResult> {
        self.executor.execute(map, RunMode::NewProcess, &|| false)
    }

    /// Replaces the slowest warm run, if any, with a run in a new process, and returns that.
    pub fn repeat_slowest_warm_run(&mut self) -> Result<Option<&RunResult>> {
        let warm_runs = self.runs.iter_mut().filter(|run| run.is_warm);
        let Some(run) = warm_runs.max_by_key(|run| run.usage.cpu_time) else { return Ok(None) };
        *run = self.executor.execute(run.map(), RunMode::NewProcess, &|| false)?;
        Ok(Some(run))
    }

    /// Returns the run on `map`, making it if it is not recorded.
    pub fn request_run(&mut self, map: &Map) -> Result<RunResult> {
        let run = self.find_first(slice::from_ref(map), |_| true)?;
        Ok(run.expect("the predicate accepts any run"))
    }

    /// Whether the run on each of `maps` satisfies `predicate`.
    pub fn test_all(
        &mut self,
        maps: &[Map],
        predicate: impl Fn(&RunResult) -> bool + Sync,
    ) -> Result<bool> {
        Ok(self.find_first(maps, |run| !predicate(run))?.is_none())
    }

    /// Finds the first run on `maps` that satisfies `predicate`. Recorded runs are not repeated.
    pub fn find_first(
        &mut self,
        maps: &[Map],
        predicate: impl Fn(&RunResult) -> bool + Sync,
    ) -> Result<Option<RunResult>> {
        self.find_first_generated(maps.len(), |index| maps[index].clone(), predicate)
    }

    /// Like [`Self::find_first`], for `map_count` maps that `get_map` generates on demand. Runs after
    /// the one that is found are cancelled and not recorded.
    pub fn find_first_generated(
        &mut self,
        map_count: usize,
        get_map: impl Fn(usize) -> Map + Sync,
        predicate: impl Fn(&RunResult) -> bool + Sync,
    ) -> Result<Option<RunResult>> {
        let mode = match (self.shortens_timeouts && self.timeout_count > 0, self.is_probing) {
            (true, _) => RunMode::ShortTimeout,
            (false, true) => RunMode::Probe,
            (false, false) => RunMode::Default,
        };
        let found_index = AtomicUsize::new(usize::MAX);
        let run_map = |index| {
            let map = get_map(index);
            let result = match self.get_run(&map) {
                Some(run) => Ok(run.clone()),
                None => self.executor.execute(&map, mode, &|| found_index.load(Relaxed) < index),
            };
            if result.as_ref().map_or(true, &predicate) {
                found_index.fetch_min(index, Relaxed);
            }
            (index, result)
        };
        let indexes = (0..map_count).take_while(|&index| index < found_index.load(Relaxed));
        let mut results: Vec<_> = indexes.par_bridge().map(run_map).collect();
        // A later run that filled the disk may have made an earlier one fail, so its error is first.
        results.sort_by_key(|(index, result)| {
            (!matches!(result, Err(Error::TemporaryDirectory(_))), *index)
        });
        for (index, result) in results {
            let run = result?;
            if self.get_run(run.map()).is_none() {
                self.run_index_by_map_text.insert(run.map().to_string(), self.runs.len());
                self.timeout_count += usize::from(run.outcome == RunOutcome::Timeout);
                self.runs.push(run.clone());
            }
            if index == found_index.load(Relaxed) {
                return Ok(Some(run));
            }
        }
        Ok(None)
    }
}
