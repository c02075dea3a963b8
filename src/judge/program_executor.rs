//! The [`Executor`] that runs a submission's build in real processes.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use super::build::{Build, SANITIZER_OPTIONS, Submission};
use super::error::{Result, ignore_submission_error};
use super::record::{Executor, RunMode, RunOutcome, RunResult, Variant};
use super::run::{INPUT_FILE_NAME, Program, RunConfig, WarmPool};
use crate::chase::{Chase, Map};

/// The factor by which a sanitized run's timeout is longer, and a short timeout is shorter.
const TIMEOUT_FACTOR: u32 = 10;
/// A mismatch is a warm run that fails on a map that a new process passes. Warm runs end after this
/// many, plus one for each `WARM_RUNS_PER_MISMATCH`, which allows for timeouts on a busy machine.
const MAX_WARM_MISMATCH_COUNT: u32 = 3;
const WARM_RUNS_PER_MISMATCH: u32 = 10;
const GIVING_UP: RunOutcome = RunOutcome::Number(0);
const HALTING_SANITIZER_ENVIRONMENT: &[(&str, &str)] = &[
    ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0"),
    ("UBSAN_OPTIONS", "halt_on_error=1"),
];
const RECOVERING_SANITIZER_ENVIRONMENT: &[(&str, &str)] =
    &[("ASAN_OPTIONS", "detect_leaks=0:halt_on_error=0:symbolize=0")];

/// Runs one program of a build under one configuration.
pub struct ProgramExecutor<'a> {
    submission: &'a Submission,
    build: &'a Build,
    program: Arc<Program>,
    config: RunConfig,
    is_cancelled: &'a AtomicBool,
    warm_pool: WarmPool,
    /// Whether a new process has passed a map, which shows that the program starts normally.
    has_passed: AtomicBool,
    /// Whether a new process has confirmed a wrong 0 from a warm run. Diagnosing a stop rule takes
    /// dozens of those, so later ones are not repeated.
    has_confirmed_zero: AtomicBool,
    warm_run_count: AtomicU32,
    warm_mismatch_count: AtomicU32,
}

impl<'a> ProgramExecutor<'a> {
    /// Creates an executor for the plain program of `build`. Setting `is_cancelled` ends any run.
    pub fn new(
        submission: &'a Submission,
        build: &'a Build,
        config: RunConfig,
        is_cancelled: &'a AtomicBool,
    ) -> Self {
        Self {
            submission,
            build,
            program: Arc::clone(&build.program),
            config,
            is_cancelled,
            warm_pool: WarmPool::default(),
            has_passed: AtomicBool::new(false),
            has_confirmed_zero: AtomicBool::new(false),
            warm_run_count: AtomicU32::new(0),
            warm_mismatch_count: AtomicU32::new(0),
        }
    }

    /// Runs a map with a meeting, in a warm runtime if that gives a result that can be trusted.
    fn run_with_meeting(
        &self,
        map: &Map,
        config: RunConfig,
        mode: RunMode,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<RunResult> {
        let max_mismatch_count =
            MAX_WARM_MISMATCH_COUNT + self.warm_run_count.load(Relaxed) / WARM_RUNS_PER_MISMATCH;
        let tries_warm = self.program.warm_server_argv.is_some()
            && mode != RunMode::NewProcess
            && self.has_passed.load(Relaxed)
            && self.warm_mismatch_count.load(Relaxed) < max_mismatch_count;
        let warm_run =
            tries_warm.then(|| self.warm_pool.try_run(&self.program, map, config, is_cancelled));
        let mut warm_run = warm_run.flatten();
        let trusts_zero = mode != RunMode::Default && self.has_confirmed_zero.load(Relaxed);
        let is_trusted =
            |run: &mut RunResult| run.is_correct() || trusts_zero && run.outcome == GIVING_UP;
        if let Some(run) = warm_run.take_if(is_trusted) {
            self.warm_run_count.fetch_add(1, Relaxed);
            return Ok(run);
        }
        let run = self.program.run(map, config, is_cancelled)?;
        if run.has_succeeded() {
            self.has_passed.store(true, Relaxed);
            self.warm_mismatch_count.fetch_add(tries_warm.into(), Relaxed);
        } else if run.outcome == GIVING_UP && warm_run.is_some_and(|it| it.outcome == GIVING_UP) {
            self.has_confirmed_zero.store(true, Relaxed);
        }
        Ok(run)
    }

    /// Runs a map with no meeting, where a program is slowest and may print for 160,000 minutes.
    /// If the configuration discards standard error, a run that ends wrongly is repeated to get it.
    fn run_without_meeting(
        &self,
        map: &Map,
        config: RunConfig,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<RunResult> {
        let first_run = self.program.run(map, config, is_cancelled)?;
        if config.captures_stderr || first_run.has_succeeded() || first_run.outcome.is_killed() {
            return Ok(first_run);
        }
        let config = RunConfig { captures_stderr: true, ..config };
        let second_run = self.program.run(map, config, is_cancelled)?;
        Ok(if second_run.has_succeeded() { first_run } else { second_run })
    }

    /// Builds the source again with `extra_options` and `edit`, if it compiles that way.
    fn rebuild(
        &self,
        extra_options: &str,
        edit: Option<(&str, &str)>,
    ) -> Result<Option<Arc<Program>>> {
        let Some(dialect) = self.build.dialect else { return Ok(None) };
        let build = self.submission.build_variant(dialect, extra_options, edit, self.is_cancelled);
        Ok(ignore_submission_error(build)?.map(|build| build.program))
    }
}

impl Executor for ProgramExecutor<'_> {
    fn execute(
        &self,
        map: &Map,
        mode: RunMode,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<RunResult> {
        let is_cancelled = || self.is_cancelled.load(Relaxed) || is_cancelled();
        let mut config = self.config;
        if mode == RunMode::ShortTimeout {
            config.timeout /= TIMEOUT_FACTOR;
        }
        if Chase::new(map.clone()).meeting().is_none() {
            return self.run_without_meeting(map, config, &is_cancelled);
        }
        config.captures_stderr = true;
        self.run_with_meeting(map, config, mode, &is_cancelled)
    }

    fn create_variant(&self, variant: Variant<'_>) -> Result<Option<Box<dyn Executor + '_>>> {
        let mut config = self.config;
        let program = match variant {
            Variant::WithoutLineEnds => {
                config.line_end = "";
                Some(Arc::clone(&self.program))
            }
            Variant::InputPathReplaced(path) => self.rebuild("", Some((path, INPUT_FILE_NAME)))?,
            Variant::Sanitized => {
                config.timeout = config.timeout.saturating_mul(TIMEOUT_FACTOR);
                config.environment = HALTING_SANITIZER_ENVIRONMENT;
                self.build.sanitized_program.clone()
            }
            // A library assertion cannot be continued from, so this build has none.
            Variant::Padded => {
                config.environment = RECOVERING_SANITIZER_ENVIRONMENT;
                self.rebuild(SANITIZER_OPTIONS, None)?
            }
        };
        let executor = Self::new(self.submission, self.build, config, self.is_cancelled);
        Ok(program.map(|program| Box::new(Self { program, ..executor }) as _))
    }
}
