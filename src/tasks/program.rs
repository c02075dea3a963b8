//! Running and checking the user's program.

use std::sync::{Arc, LazyLock};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::task::{Schedule, Task, TaskContext, WorkerQueue};
use crate::chase::Map;
use crate::judge::{self, Cases, LiveProgram, LiveRun, Progress, Report};

/// The threads that wait for the program's processes. The global pool must stay free, because frames
/// are encoded and files are read on it.
static PROCESS_POOL: LazyLock<ThreadPool> =
    LazyLock::new(|| ThreadPoolBuilder::new().build().expect("the system can start threads"));

/// Runs the program on one map, building it first if its file has changed.
pub struct RunProgram {
    pub program: Arc<LiveProgram>,
    pub map: Arc<Map>,
}

impl Task for RunProgram {
    type Output = Result<LiveRun, judge::Error>;

    fn schedule(&self) -> Schedule {
        Schedule::in_background(WorkerQueue::Program)
    }

    fn run(self, context: &TaskContext<'_>) -> Self::Output {
        PROCESS_POOL.install(|| self.program.run(&self.map, context.is_cancelled))
    }
}

/// Runs all of `check` on the program. Its progress values are [`RuleResult`]s.
pub struct CheckProgram(pub Arc<LiveProgram>);

/// A rule that has been tested, and whether the program passes it.
pub type RuleResult = (judge::Rule, bool);

impl Task for CheckProgram {
    type Output = Result<Report, judge::Error>;

    const IS_PREEMPTIBLE: bool = true;

    fn schedule(&self) -> Schedule {
        Schedule::in_background(WorkerQueue::Program)
    }

    fn run(self, context: &TaskContext<'_>) -> Self::Output {
        let report_rule = |progress| {
            if let Progress::RuleTested(rule, has_passed) = progress {
                (context.report_progress)(Box::<RuleResult>::new((rule, has_passed)));
            }
        };
        let cases = Cases::default();
        let LiveProgram { submission, timeout, .. } = &*self.0;
        PROCESS_POOL.install(|| {
            judge::check_submission(
                submission,
                &cases,
                *timeout,
                context.is_cancelled,
                &report_rule,
            )
        })
    }
}
