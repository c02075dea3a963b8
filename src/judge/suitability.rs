//! Decides which judges would accept a correct program: its language, input, output, time and memory.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::build::{Build, LanguageKind, Submission, read_declared_language};
use super::error::{Error, Result};
use super::maps::get_sample;
use super::record::RunResult;
use super::report::Suitability;
use super::run::{InputChannel, Program, RunConfig, measure_peak_memory};

/// USACO's limits. Luogu's are not known for this problem, so these are applied to both judges.
const CPU_TIME_LIMIT: Duration = Duration::from_secs(1);
const MEMORY_LIMIT_MEGABYTES: u64 = 16;
/// The memory that each runtime needs for itself, which is added to the limit.
const RUNTIME_MEGABYTES: [(&str, u64); 2] = [("java", 48), ("python", 10)];

/// Runs a program that has passed again, under each judge's conditions.
pub struct JudgeTest<'a> {
    pub submission: &'a Submission,
    pub build: &'a Build,
    /// The runs of the check, of which there is at least one.
    pub runs: &'a [RunResult],
    pub config: RunConfig,
    pub is_cancelled: &'a AtomicBool,
}

/// A sentence for each thing that a judge would reject.
#[derive(Default)]
struct RejectionReasons(Vec<String>);

impl RejectionReasons {
    /// Adds `sentence` unless `condition` is true.
    fn require(&mut self, condition: bool, sentence: &str) {
        if !condition {
            self.0.push(sentence.to_owned());
        }
    }
}

impl<'a> JudgeTest<'a> {
    /// Runs the test, and adds what a judge would reject to `notes`.
    pub fn run(&self, notes: &mut Vec<String>) -> Result<Suitability> {
        let mut reasons: [RejectionReasons; 4] = Default::default();
        let [line_end_reasons, usaco_reasons, luogu_reasons, limit_reasons] = &mut reasons;
        let ((line_end_result, usage), (suits_usaco, suits_luogu)) = rayon::join(
            || rayon::join(|| self.test_line_ends(line_end_reasons), || self.measure_usage()),
            || (self.test_usaco(usaco_reasons), self.test_luogu(luogu_reasons)),
        );
        line_end_result?;
        let (cpu_time, peak_memory) = usage?;
        let mut suitability = Suitability { cpu_time, peak_memory, judge_names: Vec::new() };
        let is_within_limits = self.test_limits(&suitability, limit_reasons);
        for (name, is_suited) in [("USACO", suits_usaco?), ("Luogu", suits_luogu?)] {
            suitability.judge_names.extend((is_suited && is_within_limits).then_some(name));
        }
        notes.extend(reasons.into_iter().flat_map(|reasons| reasons.0));
        Ok(suitability)
    }

    /// Returns the recorded run whose map is run again under each judge's conditions.
    fn get_baseline(&self) -> &'a RunResult {
        self.runs.iter().find(|run| run.map() == get_sample()).unwrap_or(&self.runs[0])
    }

    fn test_line_ends(&self, reasons: &mut RejectionReasons) -> Result<()> {
        for (line_end, name) in [("\r\n", "CRLF"), (" \n", "a space")] {
            let condition = format!("when lines end in {name}");
            let config = RunConfig { line_end, ..self.config };
            let run = self.run_baseline(&self.build.program, config, &condition, reasons)?;
            if !run.is_correct() && !run.outcome.is_killed() {
                reasons.0.push(format!("It fails {condition}, as in some judges' tests."));
            }
        }
        Ok(())
    }

    fn test_usaco(&self, reasons: &mut RejectionReasons) -> Result<bool> {
        let has_final_newline =
            self.runs.iter().all(|run| run.output.get_judged_text().contains('\n'));
        reasons.require(has_final_newline, "It prints no final newline, which USACO requires.");
        let writes_file = |run: &RunResult| run.is_accepted() && run.output.file.is_some();
        let config = RunConfig { input_channel: InputChannel::File, ..self.config };
        if !writes_file(self.get_baseline())
            || !writes_file(&self.run_baseline(
                &self.build.program,
                config,
                "with only ttwo.in",
                reasons,
            )?)
        {
            return Ok(false);
        }
        let has_header = match self.submission {
            Submission::Source(path, _) => read_declared_language(path).is_some(),
            Submission::Command(_) => true,
        };
        reasons.require(has_header, "It has no LANG: line, which USACO requires.");
        Ok(has_final_newline && has_header)
    }

    fn test_luogu(&self, reasons: &mut RejectionReasons) -> Result<bool> {
        let config = RunConfig { input_channel: InputChannel::Stdin, ..self.config };
        let condition = "with only standard input";
        let Build { program, dialect, .. } = self.build;
        let is_accepted =
            self.run_baseline(program, config, condition, reasons)?.is_stdout_accepted();
        let Some(language) = dialect.map(|dialect| dialect.language) else {
            return Ok(is_accepted);
        };
        let Some(luogu_dialect) = language.get_luogu_dialect() else {
            let Some(reason) = find_luogu_rejection(language.kind, program) else {
                return Ok(is_accepted);
            };
            reasons.require(!is_accepted, reason);
            return Ok(false);
        };
        match self.submission.build_variant(luogu_dialect, "", None, self.is_cancelled) {
            Ok(build) => Ok(self
                .run_baseline(&build.program, config, condition, reasons)?
                .is_stdout_accepted()),
            Err(Error::Build { .. }) => {
                let standard = luogu_dialect.name;
                reasons.require(!is_accepted, &format!("Luogu uses {standard}, which rejects it."));
                Ok(false)
            }
            Err(error) => Err(error),
        }
    }

    /// Returns the highest CPU time of a whole process, and the peak memory of the slowest run and of
    /// the run with the highest reported peak.
    fn measure_usage(&self) -> Result<(Duration, Option<u64>)> {
        let program = &self.build.program;
        let process_runs = self.runs.iter().filter(|run| !run.is_warm);
        let slowest = process_runs.clone().max_by_key(|run| run.usage.cpu_time);
        let largest = process_runs.max_by_key(|run| run.usage.peak_memory);
        let (slowest, largest) = slowest.zip(largest).expect("the first run has its own process");
        let measure = |run: &RunResult| {
            measure_peak_memory(program, run.map(), self.config.timeout, self.is_cancelled)
        };
        let (first_peak, second_peak) = rayon::join(|| measure(slowest), || measure(largest));
        Ok((slowest.usage.cpu_time, first_peak?.max(second_peak?)))
    }

    fn test_limits(&self, suitability: &Suitability, reasons: &mut RejectionReasons) -> bool {
        let executable = Path::new(&self.build.program.argv[0]);
        let executable_name = executable.file_name().unwrap_or_default().to_string_lossy();
        let runtime = RUNTIME_MEGABYTES.iter().find(|(name, _)| executable_name.starts_with(name));
        let memory_limit = MEMORY_LIMIT_MEGABYTES + runtime.map_or(0, |&(_, megabytes)| megabytes);
        let is_within_limits = suitability.cpu_time <= CPU_TIME_LIMIT
            && suitability.get_peak_megabytes().is_none_or(|megabytes| megabytes <= memory_limit);
        let note = format!(
            "It exceeds USACO's limits of {CPU_TIME_LIMIT:?} and about {MEMORY_LIMIT_MEGABYTES} MB; \
             Luogu's limits are not known."
        );
        reasons.require(is_within_limits, &note);
        is_within_limits
    }

    /// Runs the baseline map with `program` and `config`, and notes a timeout under `condition`.
    fn run_baseline(
        &self,
        program: &Program,
        config: RunConfig,
        condition: &str,
        reasons: &mut RejectionReasons,
    ) -> Result<RunResult> {
        let run =
            program.run(self.get_baseline().map(), config, &|| self.is_cancelled.load(Relaxed))?;
        reasons.require(!run.outcome.is_killed(), &format!("It timed out {condition}."));
        Ok(run)
    }
}

/// Finds the reason, if any, that Luogu rejects `program` whatever it prints.
fn find_luogu_rejection(language_kind: LanguageKind, program: &Program) -> Option<&'static str> {
    match language_kind {
        LanguageKind::Python(2) => Some("Luogu does not offer Python 2."),
        LanguageKind::Java if program.argv.last().is_some_and(|class| class != "Main") => {
            Some("Luogu requires the Java class to be named Main.")
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn luogu_accepts_a_java_class_only_if_it_is_named_main() {
        for (class, is_accepted) in [("Main", true), ("ttwo", false)] {
            let program = Program { argv: vec!["java".into(), class.into()], ..Program::default() };
            assert_eq!(find_luogu_rejection(LanguageKind::Java, &program).is_none(), is_accepted);
        }
    }
}
