//! Pictures as values. A `Behavior<Picture>` is an animation.

mod image;
mod rect;
mod svg;

pub use image::Image;
pub use rect::Rect;

use alloc::sync::Arc;
use alloc::vec::Vec;

/// A colour, as its red, green and blue components.
pub type Color = [u8; 3];

/// The content of a [`Mark`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Paint {
    /// One colour.
    Solid(Color),
    /// One line of text, centred and as high as the mark.
    Text(Arc<str>, Color),
    /// An image, stretched to fit.
    Image(Image),
}

/// One drawing primitive of a [`Picture`]. A front end renders a picture by drawing its marks in
/// order.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// What to draw.
    pub paint: Paint,
    /// The rectangle that the paint fills.
    pub area: Rect,
    /// The clipping rectangle, outside which nothing is drawn.
    pub clip: Rect,
}

/// A still picture on an unbounded plane, with y increasing downwards. Cloning it is cheap.
///
/// Each basic picture fills the unit square, from (0, 0) to (1, 1). Move, stretch, crop and stack
/// those to compose others.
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

    /// Creates a unit square of one colour.
    ///
    /// ```
    /// use stagewise::reactive::Picture;
    ///
    /// let red = Picture::solid([200, 0, 0]);
    /// assert_eq!((red.color_at(0.5, 0.5), red.color_at(1.5, 0.5)), (Some([200, 0, 0]), None));
    /// ```
    pub fn solid(color: Color) -> Self {
        Self::of(Paint::Solid(color))
    }

    /// Creates a line of text that is one unit high and centred on the unit square.
    ///
    /// ```
    /// use stagewise::reactive::{Picture, Rect};
    ///
    /// let svg = Picture::text("1 < 2", [0; 3]).to_svg(Rect::new(-2.0, 0.0, 5.0, 1.0));
    /// assert!(svg.contains(">1 &lt; 2</text>"));
    /// ```
    pub fn text(text: &str, color: Color) -> Self {
        Self::of(Paint::Text(text.into(), color))
    }

    /// Creates a picture of an image, stretched to fill the unit square.
    ///
    /// ```
    /// use stagewise::reactive::{Image, Picture};
    /// use stagewise::Size;
    ///
    /// let picture = Picture::image(Image::new(Size::new(2, 1)?, [[0; 3], [255; 3]])?);
    /// assert_eq!(picture.color_at(0.75, 0.5), Some([255; 3]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn image(image: Image) -> Self {
        Self::of(Paint::Image(image))
    }

    /// Stacks several pictures, with the first on top.
    ///
    /// ```
    /// use stagewise::reactive::Picture;
    ///
    /// let layers = [10, 20, 30].map(|grey| Picture::solid([grey; 3]));
    /// assert_eq!(Picture::stack(&layers).color_at(0.5, 0.5), Some([10; 3]));
    /// ```
    pub fn stack(pictures: &[Self]) -> Self {
        Self(pictures.iter().rev().flat_map(Self::marks).cloned().collect())
    }

    /// Returns this picture on top of `below`.
    ///
    /// ```
    /// use stagewise::reactive::Picture;
    ///
    /// let half_black = Picture::solid([0; 3]).stretched(0.5, 1.0).over(&Picture::solid([255; 3]));
    /// assert_eq!(half_black.color_at(0.25, 0.5), Some([0; 3]));
    /// assert_eq!(half_black.color_at(0.75, 0.5), Some([255; 3]));
    /// ```
    pub fn over(&self, below: &Self) -> Self {
        Self::stack(&[self.clone(), below.clone()])
    }

    /// Returns this picture moved to the right and downwards by these distances.
    ///
    /// ```
    /// use stagewise::reactive::Picture;
    ///
    /// assert_eq!(Picture::solid([0; 3]).moved(3.0, 1.0).color_at(3.5, 1.5), Some([0; 3]));
    /// ```
    pub fn moved(&self, right: f64, down: f64) -> Self {
        self.transformed(|rect| rect.mapped(|x| x + right, |y| y + down))
    }

    /// Returns this picture scaled about (0, 0) by these factors. Their signs are ignored, so the
    /// picture is never mirrored.
    ///
    /// ```
    /// use stagewise::reactive::{Picture, Rect};
    ///
    /// let bar = Picture::solid([0; 3]).stretched(4.0, 0.5);
    /// assert_eq!(bar.marks()[0].area, Rect::new(0.0, 0.0, 4.0, 0.5));
    /// ```
    pub fn stretched(&self, across: f64, down: f64) -> Self {
        self.transformed(|rect| rect.mapped(|x| x * across.abs(), |y| y * down.abs()))
    }

    /// Returns the part of this picture that lies inside `window`.
    ///
    /// ```
    /// use stagewise::reactive::{Picture, Rect};
    ///
    /// let left = Picture::solid([0; 3]).cropped(Rect::new(0.0, 0.0, 0.5, 1.0));
    /// assert_eq!((left.color_at(0.25, 0.5), left.color_at(0.75, 0.5)), (Some([0; 3]), None));
    /// ```
    pub fn cropped(&self, window: Rect) -> Self {
        let crop = |mark: &Mark| Some(Mark { clip: mark.clip.overlap(window)?, ..mark.clone() });
        Self(self.0.iter().filter_map(crop).collect())
    }

    /// Returns the marks to draw, from the bottom layer to the top.
    ///
    /// ```
    /// use stagewise::reactive::{Paint, Picture};
    ///
    /// let label = Picture::text("15", [0; 3]).over(&Picture::solid([255; 3]));
    /// assert_eq!(label.marks()[0].paint, Paint::Solid([255; 3]));
    /// ```
    pub fn marks(&self) -> &[Mark] {
        &self.0
    }

    /// Returns the colour at a point, or `None` where the picture is transparent. Text is ignored.
    /// This takes time proportional to the number of marks.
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
    /// Returns the colour at a point, or `None` if the point is outside the mark or the mark is
    /// text.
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
