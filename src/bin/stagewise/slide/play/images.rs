//! Reads a still or animated image, small enough for a terminal.

use crate::failure::Failure;
use image::codecs::gif::GifDecoder;
use image::{
    AnimationDecoder, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits,
};
use stagewise::Size;
use stagewise::reactive::{Image, Picture};
use std::error::Error;
use std::path::Path;
use std::time::Duration;

const LONGEST_SIDE: u32 = 8_192;
const MOST_FRAMES: usize = 1_000;
const MOST_PIXELS_IN_ALL_FRAMES: u64 = 400_000_000;
/// No terminal shows more pixels than this across a board.
const KEPT_SIDE: u32 = 192;

/// Frames, each with the second at which it ends.
pub struct Film(Vec<(f64, Picture)>);

impl Film {
    pub fn frame_at(&self, time: f64) -> Picture {
        let length: f64 = self.0.last().map_or(1.0, |&(end, _)| end);
        self.0
            .iter()
            .find(|&&(end, _)| time % length < end)
            .map(|(_, frame)| frame.clone())
            .unwrap_or_default()
    }
}

pub fn load(path: &Path) -> Result<Film, Failure> {
    decode(path).map_err(|error| {
        let cause: String = match error.downcast_ref() {
            Some(ImageError::Limits(_)) => {
                format!("it is too large; each side may be up to {LONGEST_SIDE} pixels")
            }
            _ => error.to_string(),
        };
        Failure::Refused(format!("cannot use the image {}: {cause}", path.display()))
    })
}

fn decode(path: &Path) -> Result<Film, Box<dyn Error>> {
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(LONGEST_SIDE), Some(LONGEST_SIDE));
    let mut reader = ImageReader::open(path)?.with_guessed_format()?;
    if reader.format() != Some(ImageFormat::Gif) {
        reader.limits(limits);
        let mut decoder = reader.into_decoder()?;
        let orientation = decoder.orientation()?;
        let mut image = DynamicImage::from_decoder(decoder)?;
        image.apply_orientation(orientation);
        return Ok(Film(vec![(1.0, shrink(&image)?)]));
    }
    let mut decoder = GifDecoder::new(reader.into_inner())?;
    decoder.set_limits(limits)?;
    let pixels: u64 = u64::from(decoder.dimensions().0) * u64::from(decoder.dimensions().1);
    let (mut frames, mut end): (Vec<(f64, Picture)>, f64) = (Vec::new(), 0.0);
    for frame in decoder.into_frames() {
        if frames.len() == MOST_FRAMES || frames.len() as u64 * pixels > MOST_PIXELS_IN_ALL_FRAMES {
            return Err(
                format!("it has more than {} frames, the limit at its size", frames.len()).into()
            );
        }
        let frame: image::Frame = frame?;
        // Browsers show a frame that has next to no delay for a tenth of a second.
        end += Some(Duration::from(frame.delay()).as_secs_f64())
            .filter(|&delay| delay > 0.011)
            .unwrap_or(0.1);
        frames.push((end, shrink(&frame.into_buffer().into())?));
    }
    if frames.is_empty() { Err("it has no frames".into()) } else { Ok(Film(frames)) }
}

/// Clear pixels become white, which no blank is.
fn shrink(image: &DynamicImage) -> Result<Picture, Box<dyn Error>> {
    let size = Size::new(image.width().min(KEPT_SIDE), image.height().min(KEPT_SIDE))?;
    let on_white = |pixel: &image::Rgba<u8>| {
        [0, 1, 2].map(|channel| {
            255 - (u16::from(255 - pixel[channel]) * u16::from(pixel[3]) / 255) as u8
        })
    };
    let pixels: Vec<[u8; 3]> = image
        .thumbnail_exact(size.width(), size.height())
        .to_rgba8()
        .pixels()
        .map(on_white)
        .collect();
    Ok(Picture::image(Image::new(size, pixels)?))
}
