//! The help, with a tab for the keys and a tab for the rules.

mod columns;
mod keys;
mod rules;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, StatefulWidget, Tabs, Widget};

pub use keys::{format_binding, format_key_tables};

use super::keymap::format_key_with_focus;
use super::palette::Palette;
use crate::app::{Command, DialogCommand, Focus};
use crate::render::ColorRole;

const MAX_WIDTH: u16 = 118;

/// A tab of the help.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HelpTab {
    #[default]
    Keys,
    Rules,
}

/// The help widget.
pub struct Help {
    /// The mode whose keys are listed.
    pub mode: Focus,
    pub palette: Palette,
}

/// The selected tab and its scroll offset.
#[derive(Debug, Default)]
pub struct HelpState {
    pub tab: HelpTab,
    /// The index of the first visible line. Rendering clamps it.
    offset: usize,
    /// The lines that Page Up and Page Down scroll by.
    pub page_height: u16,
}

impl HelpState {
    /// Selects the other tab, at its top.
    pub fn switch_tab(&mut self) {
        self.tab = if self.tab == HelpTab::Keys { HelpTab::Rules } else { HelpTab::Keys };
        self.offset = 0;
    }

    /// Scrolls down by `line_count`, or up if that is negative.
    pub fn scroll_by(&mut self, line_count: isize) {
        self.offset = self.offset.saturating_add_signed(line_count);
    }
}

impl StatefulWidget for Help {
    type State = HelpState;

    fn render(self, area: Rect, buffer: &mut Buffer, state: &mut HelpState) {
        let text_width = area.width.min(MAX_WIDTH) - 4;
        let lines = match state.tab {
            HelpTab::Keys => keys::format_page(self.mode, text_width, self.palette),
            HelpTab::Rules => rules::format_page(text_width, self.palette),
        };
        let box_area =
            area.centered(Constraint::Max(MAX_WIDTH), Constraint::Max(lines.len() as u16 + 2));
        state.page_height = box_area.height - 2;
        let max_offset = lines.len() - usize::from(state.page_height);
        state.offset = state.offset.min(max_offset);

        let scroll_hint = if state.offset < max_offset { " ↓ more " } else { "" };
        let block = self
            .palette
            .create_box()
            .title_bottom(Line::styled(scroll_hint, self.palette.muted()).right_aligned());
        Paragraph::new(lines)
            .scroll((state.offset as u16, 0))
            .block(block)
            .render(box_area, buffer);
        self.create_tabs(state.tab)
            .render(Rect { height: 1, ..box_area.inner(Margin::new(1, 0)) }, buffer);
    }
}

impl Help {
    /// The tab that is not selected shows the key that selects it.
    fn create_tabs(&self, selected_tab: HelpTab) -> Tabs<'static> {
        let key = format_key_with_focus(Focus::Help, Command::Dialog(DialogCommand::SwitchTab));
        let titles = [(HelpTab::Keys, "Keys"), (HelpTab::Rules, "Rules")].map(|(tab, name)| {
            if tab == selected_tab {
                Line::from(format!(" {name} "))
            } else {
                Span::styled(key.clone(), self.palette.key())
                    + Span::styled(format!(" {name}"), self.palette.muted())
            }
        });
        Tabs::new(titles)
            .select(selected_tab as usize)
            .highlight_style(self.palette.badge(ColorRole::Text))
            .divider("")
    }
}
