//! The picker's state: a filtered list of a directory and the gallery, with a preview.
//!
//! The typed text is a path. The part up to its last separator selects the directory, and the rest
//! filters the list.

mod item;

use std::io;
use std::path::{Path, PathBuf, is_separator};

use tui_input::{Input, InputRequest};

use crate::app::context::{Pending, UpdateContext};
use crate::store::directory::DirectoryEntry;
use crate::store::gallery::GALLERY;
use crate::store::{FileError, MapSource};
use crate::tasks::Response;
use crate::tasks::browse::{ListDirectory, Listing, Preview, PreviewMap};
use item::{Item, ItemKind};

/// The directories that typed paths are resolved against.
#[derive(Clone, Debug, Default)]
pub struct SearchPaths {
    /// The directory that the picker opens in.
    pub directory: PathBuf,
    /// The value of `~`.
    pub home: Option<PathBuf>,
}

impl SearchPaths {
    /// Replaces a leading `~` in `path`, as a shell does.
    pub(super) fn expand_tilde(&self, path: &str) -> PathBuf {
        match (Path::new(path).strip_prefix("~"), &self.home) {
            (Ok(relative_path), Some(home)) => home.join(relative_path),
            _ => path.into(),
        }
    }
}

/// The state of the picker.
#[derive(Debug)]
pub struct Picker {
    input: Input,
    search_paths: SearchPaths,
    /// If set, gallery maps are numbered, since a name such as `out-of-step` is an outcome.
    hides_outcomes: bool,
    requested_directory: PathBuf,
    pending_listing: Pending<ListDirectory>,
    /// The canonical path of the requested directory, or the error from listing it.
    listing_result: Option<io::Result<PathBuf>>,
    items: Vec<Item>,
    /// The indexes in `items` that match the filter, best match first.
    match_indexes: Vec<usize>,
    /// An index in `match_indexes`.
    selected_index: usize,
    /// Whether the user made the selection, by moving it or by typing a filter.
    is_user_selection: bool,
    previewed_source: Option<MapSource>,
    pending_preview: Pending<PreviewMap>,
    preview: Option<Result<Preview, FileError>>,
}

impl Picker {
    pub(in crate::app) fn new(
        search_paths: SearchPaths,
        hides_outcomes: bool,
        context: &mut UpdateContext,
    ) -> Self {
        let mut picker = Self {
            input: Input::default(),
            search_paths,
            hides_outcomes,
            requested_directory: PathBuf::new(),
            pending_listing: Pending::default(),
            listing_result: None,
            items: Vec::new(),
            match_indexes: Vec::new(),
            selected_index: 0,
            is_user_selection: false,
            previewed_source: None,
            pending_preview: Pending::default(),
            preview: None,
        };
        picker.start_listing(picker.search_paths.directory.clone(), context);
        picker
    }

    /// The text field.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// The listed directory or the error from listing it, or `None` while the listing is pending.
    pub fn listing_result(&self) -> Option<&io::Result<PathBuf>> {
        self.listing_result.as_ref()
    }

    /// The labels of the items that match the filter.
    pub fn matching_labels(&self) -> impl ExactSizeIterator<Item = &str> {
        self.match_indexes.iter().map(|&index| self.items[index].label.as_str())
    }

    /// The index of the selection in [`Self::matching_labels`].
    pub fn selected_index(&self) -> usize {
        self.selected_index
    }

    /// The preview of the selected map, once it has loaded.
    pub fn preview(&self) -> Option<&Result<Preview, FileError>> {
        self.preview.as_ref()
    }

    /// Whether the preview is being loaded.
    pub fn is_loading_preview(&self) -> bool {
        self.pending_preview.is_pending()
    }

    /// The directory that is listed.
    pub(in crate::app) fn directory(&self) -> &Path {
        match &self.listing_result {
            Some(Ok(directory)) => directory,
            _ => &self.search_paths.directory,
        }
    }

    /// Enters the selected directory, or returns the source to open.
    pub(in crate::app) fn accept_selection(
        &mut self,
        context: &mut UpdateContext,
    ) -> Option<MapSource> {
        match self.selected_item() {
            Some(Item { kind: ItemKind::Directory, source: MapSource::File(path), .. }) => {
                self.enter_directory(path.clone(), context);
                None
            }
            Some(item) => Some(item.source.clone()),
            // Opening the typed path reports what is wrong with it.
            None => Some(MapSource::File(self.resolve_path(self.input.value()))),
        }
    }

    pub(in crate::app) fn handle_response(
        &mut self,
        response: &mut Response,
        context: &mut UpdateContext,
    ) {
        if let Some(result) = self.pending_listing.receive(response) {
            self.set_listing(result, context);
        }
        if let Some(result) = self.pending_preview.receive(response) {
            self.set_preview(result, context);
        }
    }

    pub(in crate::app) fn move_selection(
        &mut self,
        line_count: isize,
        context: &mut UpdateContext,
    ) {
        self.is_user_selection = true;
        self.select_index(self.selected_index.saturating_add_signed(line_count), context);
    }

    /// Replaces the filter with the selected item's label.
    pub(in crate::app) fn complete_name(&mut self, context: &mut UpdateContext) {
        if let Some(item) = self.selected_item() {
            self.input = Input::new(format!("{}{}", self.split_input().0, item.label));
            self.handle_input_change(context);
        }
    }

    pub(super) fn edit_text(
        &mut self,
        requests: impl IntoIterator<Item = InputRequest>,
        context: &mut UpdateContext,
    ) {
        for request in requests {
            if request == InputRequest::DeletePrevChar && self.input.value().is_empty() {
                return self.enter_directory(self.directory().join(".."), context);
            }
            self.input.handle(request);
        }
        self.handle_input_change(context);
    }

    fn set_listing(&mut self, result: io::Result<Listing>, context: &mut UpdateContext) {
        self.items.clear();
        self.listing_result = Some(result.map(|Listing { directory, entries }| {
            let parent = directory
                .parent()
                .map(|_| DirectoryEntry { name: "..".into(), is_directory: true });
            let entries = entries.iter().chain(&parent);
            self.items.extend(entries.map(|entry| Item::from_entry(entry, &directory)));
            directory
        }));
        if self.split_input().0.is_empty() {
            self.items.extend(GALLERY.iter().zip(1..).map(|(gallery_map, number)| {
                let label = if self.hides_outcomes {
                    format!("gallery: map {number}")
                } else {
                    format!("gallery: {}", gallery_map.name)
                };
                Item::new(label, ItemKind::Gallery, MapSource::Gallery(gallery_map))
            }));
        }
        self.apply_filter(context);
    }

    fn set_preview(&mut self, mut result: Result<Preview, FileError>, context: &mut UpdateContext) {
        if let Ok(preview) = &mut result
            && self.hides_outcomes
        {
            preview.outcome = None;
        }
        let has_no_map = result.as_ref().is_err_and(|it| it.error.quote().is_none());
        self.preview = Some(result);
        // The initial selection is a guess from the name. If that file has no map, try the next.
        if has_no_map
            && !self.is_user_selection
            && let Some(next_index) = self.find_file_from(self.selected_index + 1)
        {
            self.select_index(next_index, context);
        }
    }

    fn selected_item(&self) -> Option<&Item> {
        self.match_indexes.get(self.selected_index).map(|&index| &self.items[index])
    }

    /// Finds the first match at or after `start_index` that is not a directory.
    fn find_file_from(&self, start_index: usize) -> Option<usize> {
        (start_index..self.match_indexes.len())
            .find(|&index| self.items[self.match_indexes[index]].kind != ItemKind::Directory)
    }

    fn select_index(&mut self, index: usize, context: &mut UpdateContext) {
        self.selected_index = index.min(self.match_indexes.len().saturating_sub(1));
        let selected_file = self.selected_item().filter(|item| item.kind != ItemKind::Directory);
        let source = selected_file.map(|item| item.source.clone());
        if source == self.previewed_source {
            return;
        }
        self.preview = None;
        self.pending_preview.cancel();
        if let Some(source) = source.clone() {
            self.pending_preview.start(PreviewMap(source), context);
        }
        self.previewed_source = source;
    }

    /// Splits the typed text into its directory part and the filter.
    fn split_input(&self) -> (&str, &str) {
        let text = self.input.value();
        text.split_at(text.rfind(is_separator).map_or(0, |index| index + 1))
    }

    fn resolve_path(&self, path: &str) -> PathBuf {
        self.search_paths.directory.join(self.search_paths.expand_tilde(path))
    }

    fn enter_directory(&mut self, directory: PathBuf, context: &mut UpdateContext) {
        self.input.reset();
        self.search_paths.directory.clone_from(&directory);
        self.start_listing(directory, context);
    }

    fn handle_input_change(&mut self, context: &mut UpdateContext) {
        match self.resolve_path(self.split_input().0) {
            directory if directory == self.requested_directory => self.apply_filter(context),
            directory => self.start_listing(directory, context),
        }
    }

    fn start_listing(&mut self, directory: PathBuf, context: &mut UpdateContext) {
        self.requested_directory.clone_from(&directory);
        self.listing_result = None;
        self.items.clear();
        self.apply_filter(context);
        self.pending_listing.start(ListDirectory(directory), context);
    }

    fn apply_filter(&mut self, context: &mut UpdateContext) {
        let filter = self.split_input().1;
        let lowercase_filter = filter.to_lowercase();
        let is_match = |&index: &usize| self.items[index].matches_filter(&lowercase_filter);
        let mut match_indexes: Vec<_> = (0..self.items.len()).filter(is_match).collect();
        match_indexes.sort_by_cached_key(|&index| {
            let Item { label, lowercase_label, kind, .. } = &self.items[index];
            let is_exact = label.trim_end_matches('/') == filter;
            (!is_exact, !lowercase_label.starts_with(&lowercase_filter), *kind)
        });
        self.match_indexes = match_indexes;
        self.is_user_selection = !lowercase_filter.is_empty();
        // With no filter, the selection starts on a file even if directories come first.
        let index = if self.is_user_selection { 0 } else { self.find_file_from(0).unwrap_or(0) };
        self.select_index(index, context);
    }
}
