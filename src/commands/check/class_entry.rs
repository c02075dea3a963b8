//! One program's result in a class: a row of the table, or a JSON object.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::path::{Component, Path};

use itertools::{Itertools, chain};
use serde::Serialize;

use super::save::save_map;
use super::text::write_paragraph;
use crate::judge::{Error, Mistake, Report, Submission, Suitability, Verbosity, summarize_errors};
use crate::text::escape_path;

/// The width of the longest verdict.
const VERDICT_WIDTH: usize = "output that is no number".len();

/// The field names are the JSON keys. All text is escaped.
#[derive(Default, Serialize)]
pub struct ClassEntry {
    name: String,
    verdict: &'static str,
    /// The first rule that fails, by its released name and by its id.
    rule: Option<&'static str>,
    rule_id: Option<&'static str>,
    /// The likely cause, as text and as ids.
    cause: Option<String>,
    mistakes: Vec<&'static str>,
    /// The evidence, findings and notes.
    detail: Option<String>,
    /// The file that the failing map is saved in.
    map: Option<String>,
    /// After a pass, the judges that it suits.
    suits: Option<Vec<&'static str>>,
    /// After a pass, the CPU time of its slowest run.
    cpu_ms: Option<u64>,
    /// After a pass, its peak memory if that could be measured.
    peak_memory_bytes: Option<u64>,
    /// For the table: the failing rule and the likely cause, in brief.
    #[serde(skip)]
    summary: Vec<String>,
}

impl ClassEntry {
    /// Creates the entry for a file or directory that is not run.
    pub fn from_skipped_file(path: &Path, verdict: &'static str, reason: String) -> Self {
        Self { name: escape_path(path), verdict, detail: Some(reason), ..Self::default() }
    }

    /// Creates the entry for a program that could not be built or started.
    pub fn from_error(submission: &Submission, error: &Error) -> Self {
        let (verdict, detail) = match error {
            Error::Build { output, .. } => ("does not compile", summarize_errors(output)),
            _ => ("cannot start", error.to_string()),
        };
        Self { name: format_name(submission), verdict, detail: Some(detail), ..Self::default() }
    }

    /// Creates the entry for a program under `class_root`, and saves its failing map.
    pub fn from_report(submission: &Submission, report: &Report, class_root: &Path) -> Self {
        let name = format_name(submission);
        let detail = Some(report.format_details()).filter(|text| !text.is_empty());
        let Some(failure) = &report.failure else {
            let suitability = report.suitability.as_ref();
            return Self {
                name,
                verdict: "passed",
                detail,
                suits: suitability.map(|it| it.judge_names.clone()),
                cpu_ms: suitability.map(Suitability::get_cpu_milliseconds),
                peak_memory_bytes: suitability.and_then(|it| it.peak_memory),
                ..Self::default()
            };
        };
        let stem = format_map_stem(submission, class_root);
        let format_file_name = |number| match number {
            1 => format!("failing-{stem}.in"),
            _ => format!("failing-{stem}-{number}.in"),
        };
        let saved_path =
            failure.depends_on_map().then(|| save_map(failure.run.map(), format_file_name));
        let verdict_sentence = format!("{}.", report.format_verdict());
        Self {
            name,
            verdict: failure.verdict().json_value(),
            rule: Some(failure.rule.json_value()),
            rule_id: Some(failure.rule.id()),
            cause: failure.format_mistakes(Verbosity::Full),
            mistakes: failure.mistakes.iter().map(Mistake::id).collect(),
            detail,
            map: saved_path.and_then(Result::ok).map(escape_path),
            summary: chain!([verdict_sentence], failure.format_cause(Verbosity::Brief)).collect(),
            ..Self::default()
        }
    }

    /// Writes it as a row of the table, with its details below.
    pub fn write_row(&self, out: &mut impl Write) -> io::Result<()> {
        let verdict = match self.suits.as_deref() {
            Some([]) => "passed, suits no judge".to_owned(),
            Some(judge_names) => format!("passed ({})", judge_names.join(", ")),
            None => self.verdict.to_owned(),
        };
        writeln!(out, "{verdict:VERDICT_WIDTH$}  {}", self.name)?;
        let map_sentence = self.map.as_ref().map(|path| format!("Saved as {path}"));
        let details = chain!(&self.summary, &self.detail, &map_sentence).join(" ");
        if details.is_empty() { Ok(()) } else { write_paragraph("    ", &details, out) }
    }
}

fn format_name(submission: &Submission) -> String {
    escape_path(submission.argv().join(OsStr::new(" ")))
}

/// Formats the part of a map's file name that identifies `submission`: `ann-ttwo` for
/// `class/ann/ttwo.java`.
fn format_map_stem(submission: &Submission, class_root: &Path) -> String {
    let file = submission.find_file().unwrap_or(Path::new("program"));
    let path = file.strip_prefix(class_root).unwrap_or(file).with_extension("");
    let components = path.components().filter(|it| matches!(it, Component::Normal(_)));
    components.map(|component| component.as_os_str().display()).join("-")
}
