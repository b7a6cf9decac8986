//! An upright rectangle.

/// An upright rectangle, with y downwards. It holds its left and top edges, and not the others.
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

    /// The rectangle with this top left corner and size.
    pub const fn new(left: f64, top: f64, width: f64, height: f64) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    /// The x of its left edge.
    pub const fn left(self) -> f64 {
        self.left
    }

    /// The y of its top edge.
    pub const fn top(self) -> f64 {
        self.top
    }

    /// Its width.
    pub const fn width(self) -> f64 {
        self.right - self.left
    }

    /// Its height.
    pub const fn height(self) -> f64 {
        self.bottom - self.top
    }

    /// Its middle.
    pub const fn center(self) -> (f64, f64) {
        (self.left.midpoint(self.right), self.top.midpoint(self.bottom))
    }

    /// Whether a point is inside.
    pub fn contains(self, x: f64, y: f64) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    /// What it has in common with another, if anything.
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
