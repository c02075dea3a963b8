//! Translates terminal events into actions, using the keymap and the recorded mouse targets.

use crossterm::event::{Event, KeyEvent, KeyEventKind, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;
use tui_input::backend::crossterm::to_input_request;

use super::help::HelpState;
use super::keymap::find_command;
use super::screen::Screen;
use crate::app::{
    Action, Command, DialogCommand, Direction, Focus, Gesture, MouseInput, MouseTarget,
};

impl Screen {
    /// Returns the action that `event` stands for with `focus`. It also scrolls the help.
    pub fn handle_event(&mut self, event: Event, focus: Focus) -> Option<Action> {
        match event {
            Event::Key(KeyEvent { kind: KeyEventKind::Press, .. })
            | Event::Mouse(MouseEvent { kind: MouseEventKind::Down(_), .. })
            | Event::Paste(_)
                if focus == Focus::Searching =>
            {
                Some(Action::Command(Command::StopSearch))
            }
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                match find_command(focus, key) {
                    Some(command) => Some(self.handle_command(command, focus)),
                    None if focus.accepts_text() => to_input_request(&event).map(Action::EditText),
                    None => None,
                }
            }
            Event::Mouse(mouse) => self.handle_mouse(mouse, focus),
            Event::Paste(text) => Some(Action::Paste(text)),
            _ => None,
        }
    }

    fn handle_command(&mut self, command: Command, focus: Focus) -> Action {
        match command {
            Command::OpenHelp => self.help = HelpState::default(),
            Command::Dialog(DialogCommand::SwitchTab) => self.help.switch_tab(),
            Command::Dialog(DialogCommand::ScrollLine(direction)) => {
                return self.scroll_dialog(direction, 1, focus);
            }
            Command::Dialog(DialogCommand::ScrollPage(direction)) => {
                let page_height = if focus == Focus::Help {
                    self.help.page_height
                } else {
                    self.picker.page_height
                };
                return self.scroll_dialog(direction, page_height, focus);
            }
            _ => {}
        }
        Action::Command(command)
    }

    fn scroll_dialog(&mut self, direction: Direction, line_count: u16, focus: Focus) -> Action {
        let sign = if direction == Direction::Forward { 1 } else { -1 };
        let offset = sign * line_count as isize;
        if focus == Focus::Help {
            self.help.scroll_by(offset);
        }
        Action::ScrollDialog(offset)
    }

    fn handle_mouse(&mut self, mouse: MouseEvent, focus: Focus) -> Option<Action> {
        let has_list = matches!(focus, Focus::Help | Focus::Picker);
        let gesture = match mouse.kind {
            MouseEventKind::ScrollUp if has_list => {
                return Some(self.scroll_dialog(Direction::Backward, 1, focus));
            }
            MouseEventKind::ScrollDown if has_list => {
                return Some(self.scroll_dialog(Direction::Forward, 1, focus));
            }
            MouseEventKind::ScrollUp => Gesture::WheelUp,
            MouseEventKind::ScrollDown => Gesture::WheelDown,
            MouseEventKind::Down(MouseButton::Left) if mouse.modifiers.is_empty() => Gesture::Press,
            MouseEventKind::Down(MouseButton::Left) => Gesture::SelectPress,
            MouseEventKind::Down(_) => Gesture::PanPress,
            MouseEventKind::Drag(_) => Gesture::Drag,
            MouseEventKind::Up(_) => Gesture::Release,
            _ => return None,
        };
        let position = Position::new(mouse.column, mouse.row);
        let plot_hit = self.plot.find_nearest_pair(position);
        let target = if self.board.viewport_area.contains(position) {
            MouseTarget::Board
        } else if self.timeline.contains(position) {
            MouseTarget::Timeline
        } else if plot_hit.is_some_and(|(_, is_exact)| is_exact) {
            MouseTarget::Plot
        } else {
            self.panel.find_minute(position).map_or(MouseTarget::None, MouseTarget::Minute)
        };
        Some(Action::Mouse(MouseInput {
            gesture,
            target,
            board_pixel: self.board.to_viewport_pixel(position),
            timeline_minute: self.timeline.find_nearest_minute(position.x),
            plot_pair: plot_hit.map(|(pair, _)| pair),
        }))
    }
}
