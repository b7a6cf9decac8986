//! A selective weight of a user's own.

use stagewise::weight::{Selective, Weight};

/// The narrowest move of a path, where the widest path is the best. No weight can be divided out.
#[derive(Clone, Debug, PartialEq)]
pub struct Widest(pub u64);

impl Selective for Widest {}

impl Weight for Widest {
    type Context = ();

    fn zero((): &()) -> Self {
        Self(0)
    }

    fn one((): &()) -> Self {
        Self(u64::MAX)
    }

    fn is_zero(&self) -> bool {
        self.0 == 0
    }

    fn plus(&mut self, other: &Self, (): &()) {
        self.0 = self.0.max(other.0);
    }

    fn times(&self, other: &Self, (): &()) -> Self {
        Self(self.0.min(other.0))
    }
}
