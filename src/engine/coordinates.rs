//! Numbers the states that are a few small numbers, as a table of several dimensions does.

mod sealed {
    pub trait Coordinate: Copy {
        /// A value that is negative or too large is `usize::MAX`, which is past every side.
        fn to_usize(self) -> usize;

        /// Takes only what `to_usize` gave.
        fn from_usize(value: usize) -> Self;
    }

    pub trait Sealed<const N: usize> {
        fn to_array(&self) -> [usize; N];

        fn from_array(values: [usize; N]) -> Self;
    }
}

use sealed::{Coordinate, Sealed};

/// A state that names a cell of a table with `N` dimensions: a tuple of up to four integers and
/// `bool`s, or an array of them. The trait is sealed.
#[diagnostic::on_unimplemented(
    note = "the state must be a tuple or an array of integers and `bool`s, one for each side"
)]
pub trait Coordinates<const N: usize>: Sealed<N> {}

impl<S: Sealed<N>, const N: usize> Coordinates<N> for S {}

macro_rules! integer_coordinates {
    ($($integer:ty),*) => {$(
        impl Coordinate for $integer {
            #[inline]
            fn to_usize(self) -> usize {
                usize::try_from(self).unwrap_or(usize::MAX)
            }

            #[inline]
            fn from_usize(value: usize) -> Self {
                value as Self
            }
        }
    )*};
}

integer_coordinates!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

impl Coordinate for bool {
    #[inline]
    fn to_usize(self) -> usize {
        self.into()
    }

    #[inline]
    fn from_usize(value: usize) -> Self {
        value != 0
    }
}

macro_rules! tuple_coordinates {
    ($len:literal: $($part:ident $place:tt),*) => {
        impl<$($part: Coordinate),*> Sealed<$len> for ($($part,)*) {
            #[inline]
            fn to_array(&self) -> [usize; $len] {
                [$(self.$place.to_usize()),*]
            }

            #[inline]
            fn from_array(values: [usize; $len]) -> Self {
                ($($part::from_usize(values[$place]),)*)
            }
        }
    };
}

tuple_coordinates!(2: A 0, B 1);
tuple_coordinates!(3: A 0, B 1, C 2);
tuple_coordinates!(4: A 0, B 1, C 2, D 3);

impl<T: Coordinate, const N: usize> Sealed<N> for [T; N] {
    #[inline]
    fn to_array(&self) -> [usize; N] {
        core::array::from_fn(|axis| self[axis].to_usize())
    }

    #[inline]
    fn from_array(values: [usize; N]) -> Self {
        core::array::from_fn(|axis| T::from_usize(values[axis]))
    }
}

/// The [`Indexer`](super::Indexer) of [`Tally::dense_grid`](super::Tally::dense_grid), which
/// numbers the cells of a table row by row.
#[derive(Clone, Copy, Debug)]
pub struct ByCoordinates<const N: usize> {
    sides: [usize; N],
    /// 2⁶³ over each side, rounded up. A product with it divides any index below 2³¹ exactly.
    reciprocals: [u64; N],
}

impl<const N: usize> ByCoordinates<N> {
    pub(crate) fn new(sides: [usize; N]) -> Self {
        Self { sides, reciprocals: sides.map(|side| (1_u64 << 63).div_ceil(side.max(1) as u64)) }
    }

    /// The number of cells, or `usize::MAX` if there are more.
    pub(crate) fn cells(&self) -> usize {
        self.sides.iter().fold(1, |cells, &side| cells.saturating_mul(side))
    }

    #[inline]
    pub(crate) fn index_of(&self, state: &impl Coordinates<N>) -> Option<usize> {
        let mut along = state.to_array().into_iter().zip(self.sides);
        along.try_fold(0, |index, (at, side)| (at < side).then(|| index * side + at))
    }

    #[inline]
    pub(crate) fn state_at<S: Coordinates<N>>(&self, mut index: usize) -> S {
        let mut values = [0; N];
        for axis in (1..N).rev() {
            let rows = ((u128::from(self.reciprocals[axis]) * index as u128) >> 63) as usize;
            (values[axis], index) = (index - rows * self.sides[axis], rows);
        }
        values.iter_mut().take(1).for_each(|first| *first = index);
        S::from_array(values)
    }
}
