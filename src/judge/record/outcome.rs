//! The answer that a run gave, or how it failed to give one.

use std::fmt;
use std::process::ExitStatus;

use crate::text::escape_control_characters;

const MAX_QUOTED_CHARACTERS: usize = 200;

/// What a run ended with. It displays as escaped text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RunOutcome {
    Number(i128),
    /// The last line of the output, which is not a number.
    NotANumber(String),
    NoOutput,
    /// It created `ttwo.out` and left it empty.
    EmptyOutputFile,
    Crash(ExitStatus),
    Timeout,
    OutputLimitExceeded,
}

/// A category of failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    WrongAnswer,
    NoNumber,
    Crash,
    Hang,
    EndlessOutput,
    Nondeterministic,
    DebugOutput,
    WrongFormat,
    BadExitStatus,
    Overrun,
}

impl RunOutcome {
    /// The answer, if there is one.
    pub fn number(&self) -> Option<i128> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }

    /// Whether the run was killed at a limit.
    pub fn is_killed(&self) -> bool {
        matches!(self, Self::Timeout | Self::OutputLimitExceeded)
    }

    /// Whether it is what a program leaves when it stops without finding a meeting.
    pub fn is_giving_up(&self) -> bool {
        matches!(self, Self::Number(..=0) | Self::NoOutput | Self::EmptyOutputFile)
    }

    /// The verdict that it gets if it is not the correct answer.
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Number(_) => Verdict::WrongAnswer,
            Self::NotANumber(_) | Self::NoOutput | Self::EmptyOutputFile => Verdict::NoNumber,
            Self::Crash(_) => Verdict::Crash,
            Self::Timeout => Verdict::Hang,
            Self::OutputLimitExceeded => Verdict::EndlessOutput,
        }
    }
}

impl Verdict {
    /// Its value for `verdict` in JSON. Scripts match on it, so it must not change.
    pub fn json_value(self) -> &'static str {
        match self {
            Self::WrongAnswer => "wrong answer",
            Self::NoNumber => "output that is no number",
            Self::Crash => "crash",
            Self::Hang => "hang",
            Self::EndlessOutput => "endless output",
            Self::Nondeterministic => "does not repeat",
            Self::DebugOutput => "debug output",
            Self::WrongFormat => "wrong format",
            Self::BadExitStatus => "bad exit status",
            Self::Overrun => "overrun",
        }
    }
}

impl fmt::Display for RunOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(0) => f.write_str("0 (they never meet)"),
            Self::Number(number) => write!(f, "{number}"),
            Self::NotANumber(text) => write!(f, "\"{}\"", escape_control_characters(text)),
            Self::NoOutput => f.write_str("printed nothing"),
            Self::EmptyOutputFile => f.write_str("left ttwo.out empty; was it written and closed?"),
            Self::Crash(status) => match describe_windows_exception(*status) {
                Some(description) => write!(f, "crashed with {description} ({status})"),
                None => write!(f, "crashed with {status}"),
            },
            Self::Timeout => f.write_str("timed out"),
            Self::OutputLimitExceeded => f.write_str("kept printing until it was stopped"),
        }
    }
}

/// Splits `output` into the text that is not the answer, and the outcome that its last line gives.
pub fn split_answer(output: &str) -> (&str, RunOutcome) {
    let output = strip_pause_prompt(output);
    let last_line_offset = output.trim_end().rfind(['\n', '\r']).map_or(0, |offset| offset + 1);
    let (earlier_lines, last_line) = output.split_at(last_line_offset);
    let last_line = last_line.trim_prefix('\u{feff}').trim();
    match last_line.parse() {
        Ok(number) => (earlier_lines, RunOutcome::Number(number)),
        Err(_) if last_line.is_empty() => (earlier_lines, RunOutcome::NoOutput),
        Err(_) => (
            output,
            RunOutcome::NotANumber(last_line.chars().take(MAX_QUOTED_CHARACTERS).collect()),
        ),
    }
}

/// Removes the prompt of Windows's `pause` command, which may share the answer's line. A judge's
/// system does not print it.
pub fn strip_pause_prompt(output: &str) -> &str {
    let trimmed = output.trim_end();
    // The prompt has the first suffix in every language, and the second under Wine.
    if !cfg!(windows) || !(trimmed.ends_with(". . .") || trimmed.ends_with("to continue...")) {
        return output;
    }
    let last_line = &trimmed[trimmed.rfind('\n').map_or(0, |offset| offset + 1)..];
    trimmed.trim_suffix(last_line.trim_start_matches(|character: char| character.is_ascii_digit()))
}

fn describe_windows_exception(status: ExitStatus) -> Option<&'static str> {
    match status.code()?.cast_unsigned() {
        0xc000_0005 => Some("an access violation"),
        0xc000_00fd => Some("a stack overflow"),
        0xc000_0094 => Some("a division by zero"),
        0xc000_0409 => Some("an overrun on the stack, or an abort"),
        0xc000_0374 => Some("a corrupted heap"),
        0xc000_0135 => Some("a missing DLL"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outcome_has_its_released_json_verdict() {
        for (outcome, expected) in [
            (RunOutcome::NotANumber("x".to_owned()), "output that is no number"),
            (RunOutcome::NoOutput, "output that is no number"),
            (RunOutcome::EmptyOutputFile, "output that is no number"),
            (RunOutcome::Crash(ExitStatus::default()), "crash"),
            (RunOutcome::Timeout, "hang"),
            (RunOutcome::OutputLimitExceeded, "endless output"),
        ] {
            assert_eq!(outcome.verdict().json_value(), expected);
        }
    }
}
