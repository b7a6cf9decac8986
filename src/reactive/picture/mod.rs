//! Pictures as values. A `Behavior<Picture>` is an animation.

mod image;
mod rect;
mod svg;

pub use image::Image;
pub use rect::Rect;

use alloc::sync::Arc;
use alloc::vec::Vec;

/// Red, green and blue.
pub type Color = [u8; 3];

/// What fills a [`Mark`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Paint {
    /// One colour.
    Solid(Color),
    /// One line of text in the middle, as high as the mark.
    Text(Arc<str>, Color),
    /// An image, stretched to fit.
    Image(Image),
}

/// One thing to draw: all that a front end needs to know.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// What to draw.
    pub paint: Paint,
    /// Where it lies.
    pub area: Rect,
    /// The part of the plane in which it shows.
    pub clip: Rect,
}

/// A still picture on an endless plane, with y downwards. Clones are cheap.
///
/// Each basic picture fills the square from (0, 0) to (1, 1).
///
/// ```
/// use stagewise::reactive::{Picture, Rect};
///
/// let flag = Picture::solid([200, 0, 0]).over(&Picture::solid([255; 3]).stretched(2.0, 1.0));
/// assert_eq!(flag.moved(5.0, 0.0).color_at(6.5, 0.5), Some([255; 3]));
/// assert_eq!(flag.cropped(Rect::new(0.0, 0.0, 1.0, 1.0)).color_at(1.5, 0.5), None);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use = "a picture is a value, and its methods give a new one"]
pub struct Picture(Arc<[Mark]>);

impl Picture {
    fn of(paint: Paint) -> Self {
        Self([Mark { paint, area: Rect::new(0.0, 0.0, 1.0, 1.0), clip: Rect::EVERYWHERE }].into())
    }

    /// A square of one colour.
    pub fn solid(color: Color) -> Self {
        Self::of(Paint::Solid(color))
    }

    /// A line of text, one unit high, around the middle of the square.
    pub fn text(text: &str, color: Color) -> Self {
        Self::of(Paint::Text(text.into(), color))
    }

    /// An image, stretched to the square.
    pub fn image(image: Image) -> Self {
        Self::of(Paint::Image(image))
    }

    /// Pictures on top of each other, the first on top.
    pub fn stack(pictures: &[Self]) -> Self {
        Self(pictures.iter().rev().flat_map(Self::marks).cloned().collect())
    }

    /// This picture on top of another.
    pub fn over(&self, below: &Self) -> Self {
        Self::stack(&[self.clone(), below.clone()])
    }

    /// This picture, moved right and down.
    pub fn moved(&self, right: f64, down: f64) -> Self {
        self.transformed(|rect| rect.mapped(|x| x + right, |y| y + down))
    }

    /// This picture, stretched away from (0, 0). Only the factors' sizes count: it is never mirrored.
    pub fn stretched(&self, across: f64, down: f64) -> Self {
        self.transformed(|rect| rect.mapped(|x| x * across.abs(), |y| y * down.abs()))
    }

    /// The part of this picture that lies in `window`.
    pub fn cropped(&self, window: Rect) -> Self {
        let crop = |mark: &Mark| Some(Mark { clip: mark.clip.overlap(window)?, ..mark.clone() });
        Self(self.0.iter().filter_map(crop).collect())
    }

    /// What to draw, from the bottom to the top.
    pub fn marks(&self) -> &[Mark] {
        &self.0
    }

    /// The colour at a point, leaving text out, or `None` where the picture is clear.
    pub fn color_at(&self, x: f64, y: f64) -> Option<Color> {
        self.0.iter().rev().find_map(|mark| mark.color_at(x, y))
    }

    fn transformed(&self, transform: impl Fn(Rect) -> Rect) -> Self {
        let marks: Vec<Mark> = (self.0.iter())
            .map(|mark| Mark {
                paint: mark.paint.clone(),
                area: transform(mark.area),
                clip: transform(mark.clip),
            })
            .collect();
        Self(marks.into())
    }
}

impl Mark {
    /// The colour at a point, or `None` outside the mark and for text.
    pub fn color_at(&self, x: f64, y: f64) -> Option<Color> {
        let Self { area, .. } = self;
        match &self.paint {
            _ if !area.contains(x, y) || !self.clip.contains(x, y) => None,
            Paint::Solid(color) => Some(*color),
            Paint::Image(image) => Some(
                image.color_at((x - area.left()) / area.width(), (y - area.top()) / area.height()),
            ),
            Paint::Text(..) => None,
        }
    }
}
