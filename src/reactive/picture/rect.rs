//! An upright rectangle.

/// An axis-aligned rectangle, with y increasing downwards. It includes its left and top edges, but
/// not its right and bottom edges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    left: f64,
    top: f64,
    right: f64,
    bottom: f64,
}

impl Rect {
    pub(super) const EVERYWHERE: Self = Self {
        left: f64::NEG_INFINITY,
        top: f64::NEG_INFINITY,
        right: f64::INFINITY,
        bottom: f64::INFINITY,
    };

    /// Creates a rectangle from its top left corner and its size.
    ///
    /// ```
    /// use stagewise::reactive::Rect;
    ///
    /// let rect = Rect::new(1.0, 2.0, 4.0, 3.0);
    /// assert_eq!((rect.left() + rect.width(), rect.top() + rect.height()), (5.0, 5.0));
    /// ```
    pub const fn new(left: f64, top: f64, width: f64, height: f64) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    /// Returns the x coordinate of the left edge.
    pub const fn left(self) -> f64 {
        self.left
    }

    /// Returns the y coordinate of the top edge.
    pub const fn top(self) -> f64 {
        self.top
    }

    /// Returns the width.
    pub const fn width(self) -> f64 {
        self.right - self.left
    }

    /// Returns the height.
    pub const fn height(self) -> f64 {
        self.bottom - self.top
    }

    /// Returns the x and y coordinates of the centre.
    ///
    /// ```
    /// use stagewise::reactive::Rect;
    ///
    /// assert_eq!(Rect::new(1.0, 2.0, 4.0, 2.0).center(), (3.0, 3.0));
    /// ```
    pub const fn center(self) -> (f64, f64) {
        (self.left.midpoint(self.right), self.top.midpoint(self.bottom))
    }

    /// Returns whether the point is inside the rectangle.
    ///
    /// ```
    /// use stagewise::reactive::Rect;
    ///
    /// let unit = Rect::new(0.0, 0.0, 1.0, 1.0);
    /// assert!(unit.contains(0.0, 0.0) && !unit.contains(1.0, 0.0));
    /// ```
    pub fn contains(self, x: f64, y: f64) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    /// Returns the intersection of two rectangles, or `None` if it is empty.
    ///
    /// ```
    /// use stagewise::reactive::Rect;
    ///
    /// let (a, b) = (Rect::new(0.0, 0.0, 2.0, 2.0), Rect::new(1.0, 1.0, 2.0, 2.0));
    /// assert_eq!(a.overlap(b), Some(Rect::new(1.0, 1.0, 1.0, 1.0)));
    /// ```
    pub fn overlap(self, other: Self) -> Option<Self> {
        let (left, top): (f64, f64) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom): (f64, f64) =
            (self.right.min(other.right), self.bottom.min(other.bottom));
        (left < right && top < bottom).then_some(Self { left, top, right, bottom })
    }

    pub(super) fn mapped(self, x: impl Fn(f64) -> f64, y: impl Fn(f64) -> f64) -> Self {
        Self { left: x(self.left), top: y(self.top), right: x(self.right), bottom: y(self.bottom) }
    }
}
