//! The order of best sums.

use super::tropical::{Cost, MaxPlus, MinPlus};
use core::cmp::Ordering;

macro_rules! order_by_sum {
    ($(#[$docs:meta])* $name:ident, $no_way:expr) => {
        $(#[$docs])*
        /// An overflow is neither less nor greater than anything.
        impl<T: Cost> PartialOrd for $name<T> {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                match (self.get(), other.get()) {
                    (Ok(Some(ours)), Ok(Some(theirs))) => ours.partial_cmp(&theirs),
                    (Ok(None), Ok(Some(_))) => Some($no_way),
                    (Ok(Some(_)), Ok(None)) => Some($no_way.reverse()),
                    _ => (self == other).then_some(Ordering::Equal),
                }
            }
        }
    };
}

order_by_sum! {
    /// Compares the costs. No way at all is greater than every cost.
    MinPlus, Ordering::Greater
}

order_by_sum! {
    /// Compares the gains. No way at all is less than every gain.
    MaxPlus, Ordering::Less
}
