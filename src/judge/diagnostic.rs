//! Messages from a compiler, a sanitizer or a crash, and the source lines that they refer to.

use std::fmt;
use std::path::Path;

use crate::store;
use crate::text::{escape_control_characters, format_excerpt};

/// Substrings of the GCC and Clang warnings that nearly always indicate a bug. "May be used
/// uninitialized" is excluded: most correct programs get it for the start cells.
const BUG_WARNING_MARKERS: &str = "[-Wuninitialized] [-Wreturn-type] [-Warray-bounds \
    [-Wsequence-point] [-Wunsequenced] [-Wmisleading-indentation] [-Wformat=] [-Wformat] \
    [-Wunused-value] [-Wunused-comparison] [-Wtautological-compare] \
    [-Waggressive-loop-optimizations] [-Wimplicit-fallthrough assignment";
/// Substrings of a line that states an error, in any supported language. The word "error" alone
/// would also match a file name or a quoted source line.
const ERROR_MARKERS: [&str; 5] = ["error: ", "error[", "Error: ", "Fatal: ", "Exception in thread"];
const MAX_ERROR_LINE_COUNT: usize = 12;
const MAX_EXCERPT_LENGTH: usize = 200;

/// The file that holds a program.
#[derive(Debug)]
pub struct SourceFile {
    /// The file name without its directory.
    pub name: String,
    pub text: String,
}

impl SourceFile {
    /// Reads the file at `path`, unless it has no extension and so is likely to be an executable.
    pub fn read(path: &Path) -> Option<Self> {
        path.extension()?;
        let text = store::decode_text(&store::read_file(path).ok()?).into_owned();
        Some(Self { name: path.file_name()?.display().to_string(), text })
    }

    /// Finds the number and text of the innermost line of this file that `report` refers to.
    fn find_referenced_line(&self, report: &str) -> Option<(usize, String)> {
        // A Java source may have been renamed, and only its frames have no module prefix.
        let is_java = Path::new(&self.name).extension().is_some_and(|it| it == "java");
        let name = if is_java { ".java" } else { &self.name };
        let frames = report.lines().filter(|line| !line.contains("java.base/"));
        let parse_after = |line, separator| parse_number_after(line, &format!("{name}{separator}"));
        // A Python traceback ends with the innermost frame, and all others start with it.
        let in_traceback = frames.clone().rev().find_map(|line| parse_after(line, "\", line "));
        let number =
            in_traceback.or_else(|| frames.clone().find_map(|line| parse_after(line, ":")))?;
        let text = self.text.lines().nth(number.checked_sub(1)?)?;
        Some((number, format_excerpt(text, MAX_EXCERPT_LENGTH)))
    }
}

/// An escaped message, and the source line that it refers to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub message: String,
    /// The line's number and text, if known.
    pub line: Option<(usize, String)>,
}

impl Diagnostic {
    /// Attaches `message` to the innermost line of `source` that `report` refers to.
    pub fn new(message: &str, report: &str, source: Option<&SourceFile>) -> Self {
        let line = source.and_then(|source| source.find_referenced_line(report));
        Self { message: escape_control_characters(message), line }
    }

    /// Parses the standard error of a crash, if it refers to a line of `source`.
    pub fn parse_crash(stderr: &str, source: Option<&SourceFile>) -> Option<Self> {
        let error_line = stderr.lines().rfind(|line| states_error(line));
        let message = format_excerpt(error_line.unwrap_or("it stopped here"), MAX_EXCERPT_LENGTH);
        Some(Self { message, line: Some(source?.find_referenced_line(stderr)?) })
    }

    /// Parses the warnings in `compiler_output` that indicate a bug.
    pub fn parse_warnings(compiler_output: &str, source: Option<&SourceFile>) -> Vec<Self> {
        let indicates_bug =
            |line: &&str| BUG_WARNING_MARKERS.split(' ').any(|it| line.contains(it));
        let parse_line =
            |line: &str| Some(Self::new(line.split_once("warning: ")?.1, line, source));
        let mut warnings: Vec<_> =
            compiler_output.lines().filter(indicates_bug).filter_map(parse_line).collect();
        warnings.dedup();
        warnings
    }

    /// Whether it warns that a variable is read before it is assigned.
    pub fn is_uninitialized_warning(&self) -> bool {
        self.message.contains("[-Wuninitialized]")
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.line {
            Some((number, _)) => write!(f, "line {number}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

/// Extracts a few escaped lines of `output`, starting at the first that states an error.
pub fn extract_error_lines(output: &str) -> Vec<String> {
    let lines = output.lines().filter(|line| !line.trim().is_empty());
    let first_index = lines.clone().position(states_error);
    let relevant = lines.skip(first_index.unwrap_or(0)).take(MAX_ERROR_LINE_COUNT);
    relevant.map(|line| format_excerpt(line, 300)).collect()
}

/// Summarizes `compiler_output` as its first error. Python gives the line number separately.
pub fn summarize_errors(compiler_output: &str) -> String {
    let error = extract_error_lines(compiler_output).into_iter().next().unwrap_or_default();
    match parse_number_after(compiler_output, "\", line ") {
        Some(line_number) => format!("line {line_number}: {error}"),
        None => error,
    }
}

fn states_error(line: &str) -> bool {
    // Compilers and tracebacks indent the source lines that they quote.
    !line.starts_with(char::is_whitespace) && ERROR_MARKERS.iter().any(|it| line.contains(it))
}

fn parse_number_after(text: &str, prefix: &str) -> Option<usize> {
    let rest = text.split_once(prefix)?.1;
    rest.split(|character: char| !character.is_ascii_digit()).next()?.parse().ok()
}
