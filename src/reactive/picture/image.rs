//! A grid of pixels.

use super::Color;
use crate::grid::Size;
use crate::reactive::Error;
use alloc::sync::Arc;
use core::fmt;

/// A grid of pixels. Clones share them.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Image {
    size: Size,
    pixels: Arc<[Color]>,
}

impl Image {
    /// An image from its pixels in reading order.
    ///
    /// # Errors
    ///
    /// They do not fill the size exactly.
    pub fn new(size: Size, pixels: impl Into<Arc<[Color]>>) -> Result<Self, Error> {
        let pixels: Arc<[Color]> = pixels.into();
        if pixels.len() as u64 != size.area() {
            return Err(Error::PixelCount { size, found: pixels.len() });
        }
        Ok(Self { size, pixels })
    }

    /// The width and height, in pixels.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The pixels, in reading order.
    pub fn pixels(&self) -> &[Color] {
        &self.pixels
    }

    /// The pixel at a share of the width and of the height.
    pub(super) fn color_at(&self, across: f64, down: f64) -> Color {
        let place =
            |share: f64, side: u32| ((share * f64::from(side)) as usize).min(side as usize - 1);
        self.pixels[place(down, self.size.height()) * self.size.width() as usize
            + place(across, self.size.width())]
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Image").field("size", &self.size).finish_non_exhaustive()
    }
}
