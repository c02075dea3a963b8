//! Encodes pictures as PNG and GIF files.

use std::borrow::Cow;

use color_eyre::eyre::Result;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::page::Page;
use super::schedule::Schedule;
use crate::commands::progress;
use crate::render::{Image, IndexedPalette, Theme};

/// The consecutive frames that one thread draws. Each batch first redraws the frame before it.
const BATCH_SIZE: usize = 24;
/// The last GIF colour index. The palette has those before it.
const TRANSPARENT_INDEX: u8 = u8::MAX;

/// Returns the bytes of a PNG file.
pub fn encode_png(image: &Image) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width() as u32, image.height() as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(image.pixels().as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}

/// Returns the bytes of a looping GIF file.
pub fn encode_gif(page: &Page<'_>, schedule: &Schedule, theme: Theme) -> Result<Vec<u8>> {
    let moments = &schedule.moments;
    let palette = IndexedPalette::new(theme, TRANSPARENT_INDEX);
    let progress_bar = progress(moments.len() as u64, "drawing [{bar:30}] {pos}/{len}");
    let encode_batch = |first_index: usize| {
        let mut previous = first_index.checked_sub(1).map(|index| page.draw_frame(moments[index]));
        let frames = (first_index..moments.len().min(first_index + BATCH_SIZE)).map(|index| {
            let image = page.draw_frame(moments[index]);
            let mut frame = create_delta_frame(previous.as_ref(), &image, &palette);
            frame.delay = schedule.get_delay(index);
            frame.make_lzw_pre_encoded();
            previous = Some(image);
            progress_bar.inc(1);
            frame
        });
        frames.collect::<Vec<_>>()
    };
    let first_indexes = (0..moments.len()).into_par_iter().step_by(BATCH_SIZE);
    let frames: Vec<_> = first_indexes.flat_map_iter(encode_batch).collect();
    // The encoder pads the palette to 256 colours.
    let colors = palette.colors().as_flattened();
    let mut encoder = gif::Encoder::new(Vec::new(), frames[0].width, frames[0].height, colors)?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    frames.iter().try_for_each(|frame| encoder.write_lzw_pre_encoded_frame(frame))?;
    Ok(encoder.into_inner()?)
}

/// Creates a frame with the pixels of `image` that differ from `previous`. The rest are transparent.
fn create_delta_frame(
    previous: Option<&Image>,
    image: &Image,
    palette: &IndexedPalette,
) -> gif::Frame<'static> {
    let mut index_by_color = FxHashMap::default();
    let mut find_index =
        |color| *index_by_color.entry(color).or_insert_with(|| palette.find_nearest_index(color));
    let mut changes = Vec::new();
    for (y, row) in image.pixels().chunks(image.width()).enumerate() {
        let old_row = previous.map(|previous| &previous.pixels()[y * row.len()..][..row.len()]);
        if old_row != Some(row) {
            let columns = (0..row.len()).filter(|&x| old_row.is_none_or(|old| old[x] != row[x]));
            changes.extend(columns.map(|x| (x, y, find_index(row[x]))));
        }
    }
    let left = changes.iter().map(|&(x, ..)| x).min().unwrap_or(0);
    let right = changes.iter().map(|&(x, ..)| x).max().unwrap_or(0);
    let [top, bottom] = [changes.first(), changes.last()].map(|end| end.map_or(0, |&(_, y, _)| y));
    let width = right - left + 1;
    let height = bottom - top + 1;
    let mut indexes = vec![TRANSPARENT_INDEX; width * height];
    for (x, y, index) in changes {
        indexes[(y - top) * width + x - left] = index;
    }
    gif::Frame {
        left: left as u16,
        top: top as u16,
        width: width as u16,
        height: height as u16,
        buffer: Cow::Owned(indexes),
        transparent: previous.map(|_| TRANSPARENT_INDEX),
        dispose: gif::DisposalMethod::Keep,
        ..gif::Frame::default()
    }
}
