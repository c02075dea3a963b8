//! Handles clicks, drags and the wheel.

use super::action::{Gesture, MouseInput, MouseTarget};
use super::command::Focus;
use super::context::UpdateContext;
use super::mode::Mode;
use super::workspace::Workspace;
use crate::chase::Cell;
use crate::render::{Projection, Zoom};

/// The drag that is in progress, if any.
#[derive(Clone, Copy, Debug, Default)]
pub enum DragState {
    #[default]
    Idle,
    Timeline,
    Plot,
    /// The button went down on this cell and has not left it. Leaving it starts a pan.
    Click(Cell),
    /// This cell stays under the pointer.
    Pan(Cell),
    /// The editor's cursor follows the pointer, and was last at this cell.
    Stroke(Cell),
}

impl DragState {
    /// Applies `input` to `workspace` and `mode`.
    pub fn handle_input(
        &mut self,
        input: MouseInput,
        workspace: &mut Workspace,
        mode: &mut Mode,
        context: &mut UpdateContext,
    ) {
        let (cell, is_exact) = find_cell(input.board_pixel, workspace.project(), mode.cursor());
        let cell_under_pointer = (is_exact && input.target == MouseTarget::Board).then_some(cell);
        match input.gesture {
            Gesture::Press | Gesture::SelectPress | Gesture::PanPress => {
                *self = start_drag(input, cell_under_pointer, workspace, mode, context);
                self.continue_drag(input, cell, workspace, mode, context);
            }
            Gesture::Drag => self.continue_drag(input, cell, workspace, mode, context),
            Gesture::Release => self.end_drag(workspace, mode, context),
            Gesture::WheelUp | Gesture::WheelDown => {
                let map_size = workspace.document.map().size();
                if input.gesture == Gesture::WheelUp {
                    workspace.viewport.zoom_in(map_size);
                } else {
                    workspace.viewport.zoom_out(map_size);
                }
                if let Some(cell) = cell_under_pointer {
                    workspace.viewport.align_cell(map_size, cell, input.board_pixel);
                }
            }
        }
    }

    /// `cell` is the visible cell nearest to the pointer.
    fn continue_drag(
        &mut self,
        input: MouseInput,
        cell: Cell,
        workspace: &mut Workspace,
        mode: &mut Mode,
        context: &mut UpdateContext,
    ) {
        match *self {
            Self::Timeline if let Some(minute) = input.timeline_minute => {
                workspace.player.pause_at(minute, context);
            }
            Self::Plot if let Some(pair) = input.plot_pair => workspace.seek_pair(pair, context),
            Self::Click(anchor) | Self::Pan(anchor) if anchor != cell => {
                *self = Self::Pan(anchor);
                let map_size = workspace.document.map().size();
                workspace.viewport.drag_cell(map_size, anchor, input.board_pixel);
            }
            Self::Stroke(previous_cell) if previous_cell != cell => {
                *self = Self::Stroke(cell);
                mode.move_cursor(cell, &mut workspace.document, context);
            }
            _ => {}
        }
    }

    fn end_drag(
        &mut self,
        workspace: &mut Workspace,
        mode: &mut Mode,
        context: &mut UpdateContext,
    ) {
        match std::mem::take(self) {
            Self::Click(cell) => {
                mode.set_cursor(cell);
                workspace.toggle_breakpoint(cell, context);
            }
            Self::Stroke(_) if mode.focus() == Focus::Placing => mode.end_operation(),
            _ => mode.end_stroke(),
        }
    }
}

/// Handles a button press, and returns the drag that it starts.
fn start_drag(
    input: MouseInput,
    cell_under_pointer: Option<Cell>,
    workspace: &mut Workspace,
    mode: &mut Mode,
    context: &mut UpdateContext,
) -> DragState {
    mode.end_stroke();
    if input.gesture == Gesture::PanPress {
        return cell_under_pointer.map_or_default(DragState::Pan);
    }
    match (input.target, cell_under_pointer, mode.editor_mut()) {
        (MouseTarget::Timeline, _, None) => DragState::Timeline,
        (MouseTarget::Plot, _, None) => DragState::Plot,
        (MouseTarget::Minute(minute), _, None) => {
            workspace.player.pause_at(minute, context);
            DragState::Idle
        }
        (_, None, _) => DragState::Idle,
        (_, Some(cell), None) => DragState::Click(cell),
        (_, Some(cell), Some(editor)) => {
            let is_selecting = input.gesture == Gesture::SelectPress;
            let projection = workspace.project();
            let document = &mut workspace.document;
            let result = editor.handle_press(cell, is_selecting, document, projection, context);
            context.show_if_error(result);
            if editor.cursor.has_operation() { DragState::Stroke(cell) } else { DragState::Idle }
        }
    }
}

/// Finds the visible cell nearest to a character's upper pixel, and whether it contains that pixel.
///
/// A terminal does not report which half of a character the pointer is in. So where each half is a
/// cell, this selects the same half as `cursor`, which the arrow keys can change.
fn find_cell((x, y): (i32, i32), projection: Projection, cursor: Option<Cell>) -> (Cell, bool) {
    let half_offset = match cursor {
        Some(cursor) if projection.zoom == (Zoom { unit_pixels: 1, unit_cells: 1 }) => {
            projection.get_cell_rect(cursor).top() as i32 & 1
        }
        _ => 0,
    };
    (projection.find_nearest_cell((x, y + half_offset)).0, projection.find_nearest_cell((x, y)).1)
}
