//! A dialog that reads one line of text, and parses it.

use std::fmt::Display;
use std::path::{PathBuf, is_separator};

use tui_input::{Input, InputRequest};

use super::confirm::Intent;
use super::picker::SearchPaths;
use crate::app::command::{Direction, PromptKind};
use crate::chase::{Cell, Size, SizeError, Target, number_pair};
use crate::text::{ParseNumberError, parse_number};

/// The state of a prompt.
#[derive(Debug)]
pub struct Prompt {
    kind: PromptKind,
    input: Input,
    /// Why the last submitted text was rejected.
    error: Option<String>,
    /// The intent to perform once the map has been saved under the typed name.
    pub(in crate::app) next_intent: Option<Intent>,
}

/// The parsed text of a prompt.
#[derive(Debug)]
pub enum PromptValue {
    Minute(u64),
    Offset(Direction, u64),
    Cell(Cell),
    Resize(Size),
    NewMap(Size),
    /// `None` clears the target.
    Target(Option<Target>),
    FileName(PathBuf),
}

/// Why a prompt's text is invalid.
#[derive(Debug, thiserror::Error)]
pub enum PromptError {
    #[error(transparent)]
    Number(#[from] ParseNumberError),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("type a row and a column, such as 3 7")]
    InvalidCell,
    #[error("that is off the map, which is {0}")]
    OutOfBounds(Size),
    #[error("type a minute from 1, a range such as 200-300, never or meet")]
    InvalidTarget,
    #[error("type a file name")]
    MissingFileName,
}

impl Prompt {
    pub(in crate::app) fn new(kind: PromptKind, next_intent: Option<Intent>) -> Self {
        Self { kind, input: Input::default(), error: None, next_intent }
    }

    /// The label before the text field.
    pub fn label(&self) -> &'static str {
        match self.kind {
            PromptKind::Minute => "Go to minute (N, +N or -N)",
            PromptKind::Cell => "Go to cell (row col)",
            PromptKind::Resize => "Resize to (rows x cols)",
            PromptKind::NewMap => "New map of (rows x cols; blank for 10x10)",
            PromptKind::Target => "Target (N, N-M, never or meet)",
            PromptKind::FileName => "Save as",
            PromptKind::OtherFileName => "The file holds more than this map. Save as",
        }
    }

    /// The text field.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// Why the last submitted text was rejected.
    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    pub(in crate::app) fn with_error(self, error: impl Display) -> Self {
        Self { error: Some(error.to_string()), ..self }
    }

    pub(super) fn edit_text(&mut self, requests: impl IntoIterator<Item = InputRequest>) {
        self.error = None;
        for request in requests {
            self.input.handle(request);
        }
    }

    /// Parses the text, for a map of `map_size`.
    pub(in crate::app) fn parse_value(
        &self,
        map_size: Size,
        search_paths: &SearchPaths,
    ) -> Result<PromptValue, PromptError> {
        let text = self.input.value().trim();
        Ok(match self.kind {
            PromptKind::Minute => match (text.strip_prefix('+'), text.strip_prefix('-')) {
                (Some(distance), _) => {
                    PromptValue::Offset(Direction::Forward, parse_number(distance)?)
                }
                (_, Some(distance)) => {
                    PromptValue::Offset(Direction::Backward, parse_number(distance)?)
                }
                _ => PromptValue::Minute(parse_number(text)?),
            },
            PromptKind::Cell => {
                let (row, column) = number_pair(text).ok_or(PromptError::InvalidCell)?;
                if !(1..=map_size.rows().into()).contains(&row)
                    || !(1..=map_size.cols().into()).contains(&column)
                {
                    return Err(PromptError::OutOfBounds(map_size));
                }
                PromptValue::Cell(Cell::new(row as u16 - 1, column as u16 - 1))
            }
            PromptKind::Target if text.is_empty() => PromptValue::Target(None),
            PromptKind::Target => {
                PromptValue::Target(Some(parse_target(text).ok_or(PromptError::InvalidTarget)?))
            }
            PromptKind::Resize => PromptValue::Resize(text.parse()?),
            PromptKind::NewMap if text.is_empty() => PromptValue::NewMap(Size::JUDGE),
            PromptKind::NewMap => PromptValue::NewMap(text.parse()?),
            PromptKind::FileName | PromptKind::OtherFileName => {
                if text.is_empty() || text.ends_with(is_separator) {
                    return Err(PromptError::MissingFileName);
                }
                PromptValue::FileName(search_paths.expand_tilde(text))
            }
        })
    }
}

/// Parses `N`, `N-M`, `never` or `meet`. A judge's answer of 0 also means "never".
fn parse_target(text: &str) -> Option<Target> {
    let text = text.to_lowercase();
    match &*text {
        "never" | "0" => Some(Target::Never),
        "meet" => Some(Target::ANY_MEETING),
        _ => {
            let (min, max) = text.split_once('-').unwrap_or((&text, &text));
            let [min, max] = [min, max].map(|bound| parse_number(bound.trim()).ok());
            let (min, max) = min.zip(max).filter(|&(min, max)| 1 <= min && min <= max)?;
            Some(Target::Meet { min, max })
        }
    }
}
