//! The bottom of the screen: hints for the most useful keys, and any prompt, question or message.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{StatefulWidget, Widget};
use unicode_width::UnicodeWidthStr;

use super::help::HelpTab;
use super::keymap::format_key_with_focus;
use super::lines::{format_message, format_text_field, truncate_lines, wrap_text};
use super::palette::{Palette, STRONG};
use super::text_cache::TextCache;
use crate::app::Direction::{Backward, Forward};
use crate::app::{
    App, Command, Dialog, DialogCommand, EditCommand, FileCommand, Focus, PlaybackCommand,
    Revealed, SelectionCommand, ToggleCommand, Tool, Transform,
};
use crate::chase::Walker;

/// A prompt's label gets its own line if it leaves fewer columns than this for the text field.
const MIN_FIELD_WIDTH: usize = 20;

/// Related commands, and a label of one or two words for them.
type Hint = (&'static [Command], &'static str);

const HELP: Hint = (&[Command::OpenHelp], "help");
const WATCH: Hint = (&[Command::StartWatching], "watch");
const QUIT: Hint = (&[Command::File(FileCommand::Quit)], "quit");
const SAVE: Hint = (&[Command::File(FileCommand::Save)], "save");
const TOGGLE: Hint = (&[Command::Edit(EditCommand::ToggleObstacle)], "toggle");
const CANCEL_SELECTION: Hint = (&[Command::Selection(SelectionCommand::Cancel)], "cancel");
const STEP: Hint = (&[Command::Playback(PlaybackCommand::Step(Backward)), STEP_FORWARD], "step");
const STEP_FORWARD: Command = Command::Playback(PlaybackCommand::Step(Forward));
const PLAY_PAUSE: &[Command] = &[Command::Playback(PlaybackCommand::PlayPause)];
const WHAT_IF: &[Command] = &[Command::Edit(EditCommand::CycleWhatIf)];
const ACCEPT: &[Command] = &[Command::Dialog(DialogCommand::Accept)];
const CLOSE: &[Command] = &[Command::Dialog(DialogCommand::Cancel)];

/// The footer widget. It uses the last row of its area, and more rows for a long message.
pub struct Footer<'a> {
    pub app: &'a App,
    pub revealed: &'a Revealed<'a>,
    pub help_tab: HelpTab,
    pub palette: Palette,
}

/// The footer's retained hints, and what its message covered.
#[derive(Debug, Default)]
pub struct FooterState {
    pub text_cache: TextCache,
    /// The rows of the prompt, question or message, across the whole screen.
    pub message_area: Rect,
}

impl StatefulWidget for Footer<'_> {
    type State = FooterState;

    fn render(self, area: Rect, buffer: &mut Buffer, state: &mut FooterState) {
        let hint_area = Rect { y: area.bottom() - 1, height: 1, ..area };
        state.text_cache.render_lines(&[self.format_hints(area.width)], hint_area, buffer);
        // A dialog needs its hints. Any other message replaces them, so it covers less of the board.
        let max_height = area.height - u16::from(self.app.dialog().is_some());
        let lines =
            truncate_lines(self.format_messages(area.width), Size::new(area.width, max_height));
        let height = lines.len() as u16;
        let text_area = Rect { y: area.y + max_height - height, height, ..area };
        if height > 0 {
            state.message_area = Rect { x: 0, width: buffer.area.width, ..text_area };
        }
        for position in state.message_area.positions() {
            buffer[position] = self.palette.create_blank_cell();
        }
        Text::from(lines).render(text_area, buffer);
    }
}

impl Footer<'_> {
    fn format_messages(&self, width: u16) -> Vec<Line<'static>> {
        let palette = self.palette;
        let mut lines =
            self.app.status_message().map_or_default(|it| format_message(it, width, palette));
        match self.app.dialog() {
            Some(Dialog::Prompt(prompt)) => {
                lines.extend(
                    prompt
                        .error()
                        .iter()
                        .flat_map(|error| wrap_text(error, palette.alert(), width)),
                );
                let mut label = format!("{}: ", prompt.label());
                if label.width() + MIN_FIELD_WIDTH > width.into() {
                    lines.extend(wrap_text(&std::mem::take(&mut label), STRONG, width));
                }
                lines.push(format_text_field(&label, prompt.input(), width, palette));
            }
            Some(Dialog::Confirm(dialog)) => {
                lines.extend(wrap_text(&dialog.format_question(), palette.alert(), width))
            }
            _ => {}
        }
        lines
    }

    /// Drops hints until the rest fit in `width`, starting with the third from the end.
    fn format_hints(&self, width: u16) -> Line<'static> {
        if self.app.focus() == Focus::Searching {
            return match self.app.format_search_progress() {
                Some(progress) => {
                    Span::from(progress) + Span::styled("  Any key stops", self.palette.muted())
                }
                None => Line::styled("Any key stops the search", self.palette.muted()),
            };
        }
        let mut hints: Vec<_> =
            self.list_hints().into_iter().map(|hint| self.format_hint(hint)).collect();
        // The two spaces after the last hint need not fit.
        while hints.iter().flatten().map(Span::width).sum::<usize>() > usize::from(width) + 2 {
            hints.remove(hints.len().saturating_sub(3));
        }
        hints.into_iter().flatten().collect()
    }

    fn format_hint(&self, (commands, label): Hint) -> [Span<'static>; 2] {
        let keys: Vec<_> =
            commands.iter().map(|&it| format_key_with_focus(self.app.focus(), it)).collect();
        let separator = if keys.iter().all(|key| !key.is_ascii()) { "" } else { "/" };
        [
            Span::styled(keys.join(separator), self.palette.key()),
            Span::styled(format!(" {label}  "), self.palette.muted()),
        ]
    }

    fn list_hints(&self) -> Vec<Hint> {
        use Command::{Dialog, Edit, Selection};
        match self.app.focus() {
            Focus::Watching => self.list_watching_hints(),
            Focus::Inspecting => {
                let label = if self.app.playback_direction().is_some() { "pause" } else { "play" };
                vec![
                    (&[Command::ToggleBreakpoint], "breakpoint"),
                    STEP,
                    (PLAY_PAUSE, label),
                    WATCH,
                    HELP,
                ]
            }
            Focus::Editing if self.revealed.what_if().is_some() => vec![
                (&[Edit(EditCommand::GoToBestCell)], "best cell"),
                TOGGLE,
                (&[Command::StartSearch], "search"),
                (WHAT_IF, "next what-if"),
                WATCH,
                HELP,
            ],
            Focus::Editing | Focus::Searching => {
                let place_walkers = &[
                    Edit(EditCommand::ApplyTool(Tool::MoveWalker(Walker::Farmer))),
                    Edit(EditCommand::ApplyTool(Tool::MoveWalker(Walker::Cows))),
                ];
                vec![
                    TOGGLE,
                    (place_walkers, "place"),
                    (WHAT_IF, "what-if"),
                    SAVE,
                    WATCH,
                    HELP,
                    QUIT,
                ]
            }
            Focus::Selecting => vec![
                (
                    &[Selection(SelectionCommand::Fill), Selection(SelectionCommand::Clear)],
                    "fill/clear",
                ),
                (
                    &[Selection(SelectionCommand::Copy), Selection(SelectionCommand::Cut)],
                    "copy/cut",
                ),
                (&[Selection(SelectionCommand::Float)], "pick up"),
                CANCEL_SELECTION,
                HELP,
            ],
            Focus::Placing => {
                let transforms = &[
                    Selection(SelectionCommand::Transform(Transform::Mirror)),
                    Selection(SelectionCommand::Transform(Transform::Flip)),
                    Selection(SelectionCommand::Transform(Transform::Rotate)),
                ];
                let commit = &[Selection(SelectionCommand::Commit)];
                vec![(commit, "put down"), (transforms, "mirror/flip/turn"), CANCEL_SELECTION, HELP]
            }
            Focus::Help => {
                let other_tab = if self.help_tab == HelpTab::Keys { "rules" } else { "keys" };
                vec![(&[Dialog(DialogCommand::SwitchTab)], other_tab), (CLOSE, "close")]
            }
            Focus::Prompt => vec![(ACCEPT, "accept"), (CLOSE, "cancel")],
            Focus::Picker => vec![
                (
                    &[
                        Dialog(DialogCommand::ScrollLine(Backward)),
                        Dialog(DialogCommand::ScrollLine(Forward)),
                    ],
                    "move",
                ),
                (&[Dialog(DialogCommand::CompleteName)], "complete"),
                (ACCEPT, "open"),
                (CLOSE, "cancel"),
            ],
            Focus::ConfirmDiscard => {
                vec![
                    (ACCEPT, "drop"),
                    (&[Dialog(DialogCommand::SaveFirst)], "save first"),
                    (CLOSE, "cancel"),
                ]
            }
            Focus::ConfirmOverwrite => vec![(ACCEPT, "replace it"), (CLOSE, "cancel")],
        }
    }

    fn list_watching_hints(&self) -> Vec<Hint> {
        let Self { app, revealed, .. } = *self;
        let is_at_repeat = revealed
            .simulation()
            .is_some_and(|it| !it.has_met() && it.minute() == it.chase().end());
        let mut hints: Vec<Hint> = match app.playback_direction() {
            Some(_) => vec![(PLAY_PAUSE, "pause"), STEP],
            None if is_at_repeat => vec![(&[STEP_FORWARD], "second lap"), (PLAY_PAUSE, "replay")],
            None => vec![(PLAY_PAUSE, "play"), STEP],
        };
        let optional_hints: [(bool, Hint); 4] = [
            (app.program().is_some(), (&[Command::CheckProgram], "check")),
            (app.document().is_edited(), SAVE),
            (app.is_plot_maximized(), (&[Command::Toggle(ToggleCommand::Plot)], "board")),
            (revealed.is_hidden(), (&[Command::Toggle(ToggleCommand::Outcome)], "reveal")),
        ];
        hints.extend(
            optional_hints.into_iter().filter_map(|(applies, hint)| applies.then_some(hint)),
        );
        hints.extend([
            (&[Command::StartEditing][..], "edit"),
            (&[Command::OpenPicker], "open"),
            (&[Command::Playback(PlaybackCommand::SeekEvent(Forward))], "event"),
            (&[Command::OpenHelp], "keys and rules"),
            QUIT,
        ]);
        hints
    }
}
