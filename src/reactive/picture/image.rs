//! A grid of pixels.

use super::Color;
use crate::grid::Size;
use crate::reactive::Error;
use alloc::sync::Arc;
use core::fmt;

/// A bitmap image. Clones share the same pixels.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Image {
    size: Size,
    pixels: Arc<[Color]>,
}

impl Image {
    /// Creates an image from its pixels, row by row from the top left.
    ///
    /// ```
    /// use stagewise::reactive::Image;
    /// use stagewise::Size;
    ///
    /// let image = Image::new(Size::new(2, 1)?, [[0; 3], [255; 3]])?;
    /// assert_eq!(image.pixels()[1], [255; 3]);
    /// assert!(Image::new(image.size(), [[0; 3]]).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error unless there is exactly one colour for each pixel of `size`.
    pub fn new(size: Size, pixels: impl Into<Arc<[Color]>>) -> Result<Self, Error> {
        let pixels: Arc<[Color]> = pixels.into();
        if pixels.len() as u64 != size.area() {
            return Err(Error::PixelCount { size, found: pixels.len() });
        }
        Ok(Self { size, pixels })
    }

    /// Returns the width and height in pixels.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Returns the pixels, row by row from the top left.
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
