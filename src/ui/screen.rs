//! Renders all the components into a buffer that persists between frames.
//!
//! A component redraws only the lines of its text, and the tiles of its canvas, that have changed.
//! If any of them has moved, the whole frame is rendered again. [`Screen::render`] returns the areas
//! that it wrote, so that only those are compared with what the terminal shows.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::{Paragraph, StatefulWidget, Widget, Wrap};

use super::board::{self, BoardState, BoardView};
use super::canvas::{CanvasState, ScreenImage};
use super::capabilities::{Capabilities, Charset, ColorDepth};
use super::footer::{Footer, FooterState};
use super::header::Header;
use super::help::{Help, HelpState};
use super::layout::{MIN_SCREEN_SIZE, ScreenLayout};
use super::palette::Palette;
use super::panel::{Panel, PanelState};
use super::picker::{PickerState, PickerView};
use super::plot::{PlotState, PlotView};
use super::text_cache::TextCache;
use super::timeline::{Timeline, TimelineState};
use crate::app::{App, Dialog, Revealed};
use crate::render::{Extent, Surface};

/// The rendered screen, and the state of each component.
#[derive(Debug, Default)]
pub struct Screen {
    /// What the terminal can show.
    pub capabilities: Capabilities,
    /// The size of a character in pixels, if the terminal can show images.
    pub image_cell_size: Option<Extent>,
    buffer: Buffer,
    /// `None` if no cell of `buffer` can be reused.
    retained: Option<RetainedAreas>,
    /// The header, and the components that are rendered in every frame.
    text_cache: TextCache,
    pub(super) board: BoardState,
    pub(super) plot: PlotState,
    pub(super) panel: PanelState,
    pub(super) timeline: TimelineState,
    pub(super) help: HelpState,
    pub(super) picker: PickerState,
    footer: FooterState,
}

/// The conditions under which the cells of one frame are valid in the next.
#[derive(Debug, PartialEq, Eq)]
struct RetainedAreas {
    palette: Palette,
    /// The area of each canvas, of each item of text, and of the message that may cover them.
    areas: Vec<Rect>,
}

impl Screen {
    /// An empty screen of size 0×0.
    pub fn new(capabilities: Capabilities) -> Self {
        Self { capabilities, ..Self::default() }
    }

    /// The last rendered frame.
    pub fn buffer(&self) -> &Buffer {
        &self.buffer
    }

    /// Sets the screen's `area`, and makes the next frame redraw all of it.
    pub fn resize(&mut self, area: Rect) {
        self.buffer.resize(area);
        self.retained = None;
    }

    /// Whether the layout for `app` has a board.
    pub fn shows_board(&self, app: &App) -> bool {
        ScreenLayout::new(self.buffer.area, app.is_plot_maximized())
            .is_some_and(|it| it.board.is_some())
    }

    /// Lists the images of the last rendered frame. Their cells in the buffer are marked as skipped.
    pub fn list_images(&self) -> Vec<&ScreenImage> {
        let canvases = [&self.board.canvas, &self.plot.canvas, &self.picker.preview.canvas];
        canvases.into_iter().filter_map(|canvas| canvas.image.as_ref()).collect()
    }

    /// Returns the size of the board's viewport, or `None` if the screen is too small. A board that
    /// the plot has displaced keeps its usual size.
    pub fn get_viewport_surface(&self, app: &App) -> Option<Surface> {
        let get_board_area =
            |is_plot_maximized| ScreenLayout::new(self.buffer.area, is_plot_maximized)?.board;
        let area = get_board_area(app.is_plot_maximized()).or_else(|| get_board_area(false))?;
        Some(board::get_viewport_surface(area, self.create_palette(app)))
    }

    /// Renders `app`, and returns the areas of the buffer that may have changed.
    pub fn render(&mut self, app: &App) -> Vec<Rect> {
        let palette = self.create_palette(app);
        let previous = self.retained.take().filter(|retained| retained.palette == palette);
        let mut damage = self.render_frame(app, palette, previous.is_some());
        if previous.is_some() && previous != self.retained {
            damage = self.render_frame(app, palette, false);
        }
        if self.capabilities.charset != Charset::Full {
            for position in damage.iter().flat_map(|area| area.positions()) {
                self.capabilities.charset.replace_unsupported_symbol(&mut self.buffer[position]);
            }
        }
        damage
    }

    fn create_palette(&self, app: &App) -> Palette {
        let mut capabilities = self.capabilities;
        // The page must match the images, and every terminal with images has 24-bit colour.
        if self.image_cell_size.is_some() && capabilities.color_depth == ColorDepth::Indexed {
            capabilities.color_depth = ColorDepth::TrueColor;
        }
        let image_cell_size = self.image_cell_size.filter(|_| app.uses_images());
        Palette { theme: app.theme(), capabilities, image_cell_size }
    }

    /// Renders the components, and returns the damage.
    fn render_frame(&mut self, app: &App, palette: Palette, is_buffer_retained: bool) -> Vec<Rect> {
        if !is_buffer_retained {
            self.buffer.content.fill(palette.create_blank_cell());
        }
        for text_cache in self.text_caches() {
            text_cache.start_frame(is_buffer_retained, palette);
        }
        for canvas in self.canvas_states() {
            canvas.start_frame(is_buffer_retained);
        }
        self.render_components(app, palette);

        let message_area = self.footer.message_area;
        let mut areas = vec![message_area];
        let mut damage = vec![message_area];
        for text_cache in self.text_caches() {
            areas.extend(text_cache.list_areas());
            damage.extend(text_cache.take_damage());
        }
        for canvas in self.canvas_states() {
            if !message_area.is_empty() {
                canvas.crop_image_above(message_area.y);
            }
            areas.push(canvas.area());
            damage.extend(canvas.take_damage());
        }
        self.retained = Some(RetainedAreas { palette, areas });
        if is_buffer_retained { damage } else { vec![self.buffer.area] }
    }

    fn render_components(&mut self, app: &App, palette: Palette) {
        let buffer = &mut self.buffer;
        // A component that is not rendered must have no mouse target.
        self.board.viewport_area = Rect::ZERO;
        self.plot.clear_mouse_target();
        self.panel.clear_mouse_targets();
        self.timeline = TimelineState::default();
        self.footer.message_area = Rect::ZERO;
        let Some(layout) = ScreenLayout::new(buffer.area, app.is_plot_maximized()) else {
            let text = format!(
                "Terminal too small: ttwo needs {}×{}",
                MIN_SCREEN_SIZE.width, MIN_SCREEN_SIZE.height
            );
            return Paragraph::new(text).wrap(Wrap { trim: true }).render(buffer.area, buffer);
        };
        let revealed = &Revealed::new(app);
        Header { app, revealed, palette }.render(layout.header, buffer, &mut self.text_cache);
        match app.dialog() {
            Some(Dialog::Picker(picker)) => {
                self.text_cache.clear_area(layout.dialog, buffer);
                self.picker.preview.canvas.start_frame(false);
                PickerView { picker, palette }.render(layout.dialog, buffer, &mut self.picker);
            }
            Some(Dialog::Help) => {
                self.text_cache.clear_area(layout.dialog, buffer);
                Help { mode: app.mode().focus(), palette }.render(
                    layout.dialog,
                    buffer,
                    &mut self.help,
                );
            }
            _ => {
                if let Some(area) = layout.board {
                    BoardView { board: &revealed.create_board(), palette }.render(
                        area,
                        buffer,
                        &mut self.board,
                    );
                }
                if let Some(area) = layout.plot {
                    PlotView { revealed, palette }.render(area, buffer, &mut self.plot);
                }
                Panel { app, revealed, palette }.render(layout.panel, buffer, &mut self.panel);
                self.text_cache.clear_area(layout.timeline, buffer);
                Timeline { revealed, palette }.render(layout.timeline, buffer, &mut self.timeline);
            }
        }
        let footer = Footer { app, revealed, help_tab: self.help.tab, palette };
        footer.render(layout.footer, buffer, &mut self.footer);
    }

    fn text_caches(&mut self) -> [&mut TextCache; 4] {
        [
            &mut self.text_cache,
            &mut self.plot.text_cache,
            &mut self.panel.text_cache,
            &mut self.footer.text_cache,
        ]
    }

    fn canvas_states(&mut self) -> [&mut CanvasState; 3] {
        [&mut self.board.canvas, &mut self.plot.canvas, &mut self.picker.preview.canvas]
    }
}
