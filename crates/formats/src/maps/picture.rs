//! Images, with a cell for each pixel.

use std::borrow::Cow;
use std::io::Cursor;

use affectum::reaction::Tile;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use super::{Format, Options, Sketch, Wall};
use crate::{Place, Result, file};

/// Red, green, blue and opacity, each of 16 bits.
pub(super) type Pixel = [u16; 4];

const HALF: u16 = 1 << 15;
/// The bytes that a decoder may take for itself: those of the largest map's pixels.
const BUFFERS: u64 = 128 * file::MIB as u64;

/// A plain image: dark is wall, and what is transparent lies on white.
pub(super) fn parse(name: &str, bytes: &[u8], options: &Options) -> Result<Sketch> {
    let dark_walls = match &options.wall {
        None | Some(Wall::Black) => true,
        Some(Wall::White) => false,
        Some(wall) => {
            let cause = format!("is an image, so --wall takes `black` or `white`, not `{wall}`");
            return Err(Place::new(name).error(cause));
        }
    };
    let mut unclear = 0;
    let mut sketch = classify(name, bytes, Format::Image, |pixel| {
        let [red, green, blue, opacity] = pixel.map(u64::from);
        let full = u64::from(u16::MAX);
        // Luma, by the weights of ITU-R BT.601.
        let luma = (299 * red + 587 * green + 114 * blue) / 1000;
        let shade = (luma * opacity / full + full - opacity) as u16;
        unclear += usize::from(shade.abs_diff(HALF) < HALF / 4 * 3);
        if (shade < HALF) == dark_walls { Tile::Wall } else { Tile::Free }
    })?;
    if options.wall.is_none() {
        sketch
            .guessed(name, "took dark pixels as walls; if light ones are, use --wall white".into());
    }
    if unclear > 0 {
        let text = format!(
            "{unclear} grey or coloured pixels went to the nearer of black and white; a colour \
             marks no start or goal"
        );
        sketch.notes.push(Place::new(name).note(text));
    }
    Ok(sketch)
}

/// Decodes an image whose stated size a map may have, and gives each pixel its tile.
pub(super) fn classify(
    name: &str,
    bytes: &[u8],
    format: Format,
    mut tile: impl FnMut(Pixel) -> Tile,
) -> Result<Sketch> {
    let refuse = |error| {
        Place::new(name).error(match error {
            ImageError::Unsupported(_) => {
                "is not a PNG, PGM, BMP or JPEG image that can be read".into()
            }
            ImageError::Limits(_) => "claims a size far beyond any map's".into(),
            ImageError::IoError(_) => "is an image that is cut short".into(),
            error => format!("is a damaged image: {error}"),
        })
    };
    let kind = image::guess_format(bytes).map_err(refuse)?;
    let bare =
        if kind == ImageFormat::Png { without_metadata(bytes).into() } else { Cow::from(bytes) };
    let (mut reader, mut limits) =
        (ImageReader::with_format(Cursor::new(bare), kind), Limits::default());
    limits.max_alloc = Some(BUFFERS);
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(refuse)?;
    let (width, height) = decoder.dimensions();
    let mut sketch = Sketch::new(Place::new(name), format, width as usize, height as usize)?;
    // The JPEG decoder would fill in what is missing with grey.
    if kind == ImageFormat::Jpeg && !bytes.windows(2).any(|marker| marker == [0xFF, 0xD9]) {
        return Err(Place::new(name).error("is an image that is cut short"));
    }
    let image = DynamicImage::from_decoder(decoder).map_err(refuse)?;
    let channels = usize::from(image.color().channel_count());
    if let Some(flat) = image.as_flat_samples_u8() {
        let pixels = flat.samples.chunks_exact(channels);
        sketch.tiles.extend(pixels.map(|samples| tile(pixel(samples, 257))));
    } else if let Some(flat) = image.as_flat_samples_u16() {
        let pixels = flat.samples.chunks_exact(channels);
        sketch.tiles.extend(pixels.map(|samples| tile(pixel(samples, 1))));
    }
    Ok(sketch)
}

/// A PNG with only the chunks that bear on its pixels. The decoder would keep texts and profiles, at
/// many times their size.
fn without_metadata(png: &[u8]) -> Vec<u8> {
    const SIGNATURE: usize = 8;
    /// A chunk's length, name and checksum.
    const FRAME: usize = 12;
    let (signature, mut rest) = png.split_at(SIGNATURE.min(png.len()));
    let mut bare = Vec::with_capacity(png.len());
    bare.extend(signature);
    while let Some((&length, after)) = rest.split_first_chunk()
        && let Some(size) = (u32::from_be_bytes(length) as usize).checked_add(FRAME)
        && let Some((chunk, next)) = rest.split_at_checked(size)
    {
        // The name of an optional chunk begins in lower case.
        if !after[0].is_ascii_lowercase() || after.starts_with(b"tRNS") {
            bare.extend(chunk);
        }
        rest = next;
    }
    bare
}

/// Grey or colour, with or without opacity, as a [`Pixel`].
fn pixel<T: Copy + Into<u16>>(samples: &[T], scale: u16) -> Pixel {
    let sample = |index: usize| samples[index].into() * scale;
    let opacity =
        if samples.len().is_multiple_of(2) { sample(samples.len() - 1) } else { u16::MAX };
    let [red, green, blue] = if samples.len() < 3 { [0; 3] } else { [0, 1, 2] }.map(sample);
    [red, green, blue, opacity]
}
