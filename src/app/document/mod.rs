//! The open map, its undo history, and its last saved version.

mod patch;

use std::path::PathBuf;
use std::sync::Arc;

use crate::chase::Map;
use crate::store::{Fingerprint, LoadedMap, MapSource};
use patch::Patch;

/// A counter that increases with each change to a document's map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Revision(u64);

/// Consecutive edits with the same group are undone together. An edit with another group closes
/// the previous one, so callers never have to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UndoGroup {
    start: Revision,
}

/// A map with its undo history.
#[derive(Debug)]
pub struct Document {
    saved: LoadedMap,
    map: Arc<Map>,
    revision: Revision,
    is_edited: bool,
    undo_stack: Vec<Patch>,
    redo_stack: Vec<Patch>,
    /// The latest group, which is not on the undo stack yet, and the map before it.
    open_group: Option<(UndoGroup, Arc<Map>)>,
}

impl Document {
    pub(super) fn new(saved: LoadedMap) -> Self {
        Self {
            map: Arc::new(saved.map().clone()),
            saved,
            revision: Revision::default(),
            is_edited: false,
            undo_stack: Vec::new(),
            redo_stack: Vec::new(),
            open_group: None,
        }
    }

    /// The map as it was last loaded or saved, and its source.
    pub fn saved(&self) -> &LoadedMap {
        &self.saved
    }

    /// The current map.
    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    /// Whether the current map differs from the saved one.
    pub fn is_edited(&self) -> bool {
        self.is_edited
    }

    pub(super) fn revision(&self) -> Revision {
        self.revision
    }

    /// Whether `revision` is an intermediate state of the latest undo group.
    pub(super) fn is_inside_undo_group(&self, revision: Revision) -> bool {
        self.open_group.as_ref().is_some_and(|(group, _)| group.start < revision)
    }

    /// Creates a group that no earlier edit belongs to.
    pub(super) fn create_undo_group(&self) -> UndoGroup {
        UndoGroup { start: self.revision }
    }

    /// Applies `change` to the map, as part of `group`.
    pub(super) fn edit_map<T>(
        &mut self,
        group: UndoGroup,
        change: impl FnOnce(&mut Map) -> T,
    ) -> T {
        let mut map = Map::clone(&self.map);
        let result = change(&mut map);
        self.replace_map(group, map);
        result
    }

    /// Replaces the map with `map`, as part of `group`.
    pub(super) fn replace_map(&mut self, group: UndoGroup, map: Map) {
        if map == *self.map {
            return;
        }
        if self.open_group.as_ref().is_none_or(|(open_group, _)| *open_group != group) {
            self.close_undo_group();
            self.open_group = Some((group, Arc::clone(&self.map)));
        }
        self.set_map(map);
    }

    /// Undoes the latest group, and returns whether there was one.
    pub(super) fn undo(&mut self) -> bool {
        self.close_undo_group();
        let Some(patch) = self.undo_stack.pop() else { return false };
        let inverse = self.apply_patch(patch);
        self.redo_stack.push(inverse);
        true
    }

    /// Redoes the latest undone group, and returns whether there was one.
    pub(super) fn redo(&mut self) -> bool {
        self.close_undo_group();
        let Some(patch) = self.redo_stack.pop() else { return false };
        let inverse = self.apply_patch(patch);
        self.undo_stack.push(inverse);
        true
    }

    /// Restores the saved map, as an edit that can be undone.
    pub(super) fn revert(&mut self) {
        self.replace_map(self.create_undo_group(), self.saved.map().clone());
        self.is_edited = false;
    }

    /// Takes the map from `reloaded`, a later read of the same source, as an undoable edit.
    pub(super) fn reload(&mut self, reloaded: &LoadedMap) {
        self.saved = self.saved.find_counterpart(reloaded);
        self.revert();
    }

    /// Records that `path` now contains only `map`. Edits made during the save stay unsaved.
    pub(super) fn mark_saved(&mut self, path: PathBuf, map: &Map, fingerprint: Fingerprint) {
        self.saved = LoadedMap::from_map(MapSource::File(path), map.clone(), Some(fingerprint));
        self.is_edited = *self.map != *map;
    }

    fn close_undo_group(&mut self) {
        if let Some((_, old_map)) = self.open_group.take()
            && old_map != self.map
        {
            self.undo_stack.push(Patch::between(&self.map, &old_map));
            self.redo_stack.clear();
        }
    }

    /// Applies `patch`, and returns its inverse.
    fn apply_patch(&mut self, patch: Patch) -> Patch {
        let (map, inverse) = patch.apply(&self.map);
        self.set_map(map);
        inverse
    }

    fn set_map(&mut self, map: Map) {
        self.is_edited = map != *self.saved.map();
        self.revision = Revision(self.revision.0 + 1);
        self.map = Arc::new(map);
    }
}
