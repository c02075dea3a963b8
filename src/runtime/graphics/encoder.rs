//! Divides each image into tiles of whole characters, and encodes those that have changed.

use std::collections::BTreeSet;
use std::io;

use crossterm::cursor::MoveTo;
use crossterm::queue;
use emath::{TSTransform, Vec2, vec2};
use itertools::Itertools;
use ratatui::layout::{Position, Rect, Size};
use rayon::prelude::*;

use super::kitty::KittyEncoder;
use super::protocol::{Graphics, GraphicsProtocol};
use super::sixel::SixelEncoder;
use crate::render::{
    DamageTracker, Image, PixelRect, Primitive, Rasterizer, Theme, get_raster_bounds,
};
use crate::ui::{ScreenImage, create_tile_grid, list_tile_areas};

/// The fewest tiles that are worth waking another thread for.
const TILES_PER_JOB: usize = 48;

/// The images that the terminal shows.
#[derive(Debug, Default)]
pub struct ImageEncoder {
    /// The area of each image, and the hashes of its tiles.
    images: Vec<(Rect, DamageTracker)>,
    theme: Theme,
}

/// A tile to send.
struct Tile<'a> {
    position: Position,
    bounds: PixelRect,
    primitives: Vec<&'a Primitive<'a>>,
}

impl ImageEncoder {
    /// Whether `images` cover the same cells as the displayed ones.
    pub fn has_same_layout(&self, images: &[&ScreenImage]) -> bool {
        self.images.iter().map(|(area, _)| area).eq(images.iter().map(|image| &image.area))
    }

    /// Writes the tiles of `images` that differ from the displayed ones, and then removes those that
    /// no image covers any more. Nothing is erased before its replacement is shown.
    pub fn encode_changes(
        &mut self,
        images: &[&ScreenImage],
        graphics: Graphics,
        theme: Theme,
        output: &mut Vec<u8>,
    ) -> io::Result<()> {
        let mut stale_positions = BTreeSet::new();
        if !self.has_same_layout(images) || theme != self.theme {
            stale_positions = self.list_tile_positions();
            self.images = images.iter().map(|it| (it.area, DamageTracker::default())).collect();
            self.theme = theme;
            stale_positions = &stale_positions - &self.list_tile_positions();
        }
        for (image, (_, tracker)) in images.iter().zip(&mut self.images) {
            encode_image(image, tracker, graphics, theme, output)?;
        }
        stale_positions.into_iter().try_for_each(|it| graphics.protocol.write_delete(it, output))
    }

    fn list_tile_positions(&self) -> BTreeSet<Position> {
        self.images
            .iter()
            .flat_map(|&(area, _)| list_tile_areas(area))
            .map(Rect::as_position)
            .collect()
    }
}

/// Writes the tiles of `image` that `tracker` finds damaged.
fn encode_image(
    image: &ScreenImage,
    tracker: &mut DamageTracker,
    graphics: Graphics,
    theme: Theme,
    output: &mut Vec<u8>,
) -> io::Result<()> {
    let ScreenImage { ref drawing, area, origin } = *image;
    let to_pixels =
        |size: Size| vec2(size.width.into(), size.height.into()) * Vec2::from(graphics.cell_size);
    let grid = create_tile_grid(area, origin, graphics.cell_size.into());
    let get_bounds = |shape: &_| get_raster_bounds(shape, drawing.mode);
    let is_damaged = tracker.update(drawing, grid, get_bounds);
    if !is_damaged.contains(&true) {
        return Ok(());
    }

    let mut rasterizer = Rasterizer::new(drawing.mode, TSTransform::IDENTITY);
    for shape in &drawing.shapes {
        if grid.list_overlapped_tiles(get_bounds(shape)).any(|index| is_damaged[index]) {
            rasterizer.add_shape(shape);
        }
    }
    let create_tile = |(index, tile_area): (usize, Rect)| {
        let corner = grid.get_tile_bounds(index).min;
        let bounds = emath::Rect::from_min_size(corner, to_pixels(tile_area.as_size()));
        is_damaged[index].then(|| Tile {
            position: tile_area.as_position(),
            bounds: PixelRect::from_rect(bounds),
            primitives: Vec::new(),
        })
    };
    let mut tiles = list_tile_areas(area).enumerate().map(create_tile).collect_vec();
    for primitive in rasterizer.primitives() {
        for index in grid.list_overlapped_tiles(primitive.bounds.to_rect()) {
            if let Some(tile) = &mut tiles[index] {
                tile.primitives.push(primitive);
            }
        }
    }

    let tiles = tiles.into_iter().flatten().collect_vec();
    let encode_job = |tiles: &[Tile<'_>]| encode_tiles(tiles, graphics.protocol, theme);
    if tiles.len() < 2 * TILES_PER_JOB {
        output.extend(encode_job(&tiles)?);
    } else {
        let jobs = tiles.par_chunks(TILES_PER_JOB).map(encode_job);
        output.extend(jobs.collect::<io::Result<Vec<_>>>()?.concat());
    }
    Ok(())
}

/// Rasterises `tiles`, and returns the escape sequences that show them.
fn encode_tiles(
    tiles: &[Tile<'_>],
    protocol: GraphicsProtocol,
    theme: Theme,
) -> io::Result<Vec<u8>> {
    let mut sixel_encoder = SixelEncoder::new(theme);
    let mut kitty_encoder = None;
    let mut output = Vec::new();
    for Tile { position, bounds, primitives } in tiles {
        let mut image = Image::new(bounds.clone(), theme);
        for primitive in primitives {
            image.composite(primitive);
        }
        queue!(output, MoveTo(position.x, position.y))?;
        match protocol {
            GraphicsProtocol::Kitty => {
                let encoder = kitty_encoder.get_or_insert_with(KittyEncoder::new);
                encoder.write_tile(&image, *position, &mut output)?;
            }
            GraphicsProtocol::Sixel => sixel_encoder.write_tile(&image, &mut output)?,
        }
    }
    Ok(output)
}
