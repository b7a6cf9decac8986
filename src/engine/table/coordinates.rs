//! Reads a state as the coordinates of a cell, and makes the state of a cell.
//!
//! The coordinates are the integers that the state's `Hash` writes, so an enum or a newtype needs
//! no code of its own. Only integers and `bool`s can be made again from their coordinates. Any other
//! state is stored in its cell and compared, so a `Hash` that hides something costs only time.

use core::any::Any;
use core::hash::{Hash, Hasher};

/// A state that names a cell of a table with `N` dimensions: one value, a tuple of up to four, or
/// an array of up to eight.
///
/// Each value is an integer, a `bool`, or any type whose `Hash` writes one small number, as that of
/// an enum without fields does. The trait is sealed.
#[diagnostic::on_unimplemented(
    message = "the state `{Self}` does not have {N} coordinates",
    note = "give one side for each part of a flat tuple, or number the states with `dense_by`"
)]
pub trait Coordinates<const N: usize>: FromCoordinates<N> {}

#[diagnostic::do_not_recommend]
impl<S: FromCoordinates<N>, const N: usize> Coordinates<N> for S {}

pub trait FromCoordinates<const N: usize>: Hash + Sized {
    /// `None` for every cell, or for none.
    fn from_coordinates(coordinates: [usize; N]) -> Option<Self>;
}

/// The number as a `T`, if that is an integer or a `bool`. The compiler settles which.
#[inline(always)]
fn from_coordinate<T: 'static>(number: usize) -> Option<T> {
    let mut value: Option<T> = None;
    let slot: &mut dyn Any = &mut value;
    macro_rules! try_as {
        ($($integer:ty),*) => {$(
            if let Some(slot) = slot.downcast_mut::<Option<$integer>>() {
                *slot = Some(number as $integer);
                return value;
            }
        )*};
    }
    try_as!(usize, u32, i32, u8, u16, u64, i64, isize, i8, i16);
    *slot.downcast_mut::<Option<bool>>()? = Some(number != 0);
    value
}

impl<T: Hash + 'static> FromCoordinates<1> for T {
    #[inline(always)]
    fn from_coordinates([number]: [usize; 1]) -> Option<Self> {
        from_coordinate(number)
    }
}

macro_rules! tuples {
    ($($len:literal: $($part:ident $place:tt),*;)*) => {$(
        impl<$($part: Hash + 'static),*> FromCoordinates<$len> for ($($part,)*) {
            #[inline(always)]
            fn from_coordinates(coordinates: [usize; $len]) -> Option<Self> {
                Some(($(from_coordinate(coordinates[$place])?,)*))
            }
        }
    )*};
}

tuples!(2: A 0, B 1; 3: A 0, B 1, C 2; 4: A 0, B 1, C 2, D 3;);

macro_rules! arrays {
    ($($len:literal)*) => {$(
        impl<T: Hash + Copy + 'static> FromCoordinates<$len> for [T; $len] {
            #[inline(always)]
            fn from_coordinates(coordinates: [usize; $len]) -> Option<Self> {
                let first: T = from_coordinate(coordinates[0])?;
                Some(coordinates.map(|number| from_coordinate(number).unwrap_or(first)))
            }
        }
    )*};
}

arrays!(2 3 4 5 6 7 8);

/// The cell of a state in a table with these sides, counted row by row.
#[inline(always)]
pub(crate) fn cell_of(state: &impl Hash, sides: &[usize]) -> Option<usize> {
    let mut written = Numbers { numbers: [0; Numbers::MOST], len: 0 };
    state.hash(&mut written);
    let cell = |numbers: &[usize]| {
        let (mut cell, mut is_inside) = (0_usize, true);
        for (&at, &side) in numbers.iter().zip(sides.get(..numbers.len())?) {
            (cell, is_inside) = (cell.wrapping_mul(side).wrapping_add(at), is_inside & (at < side));
        }
        is_inside.then_some(cell)
    };
    match written.numbers.get(..written.len)? {
        numbers if numbers.len() == sides.len() => cell(numbers),
        // An array writes its length first.
        [len, numbers @ ..] if *len == numbers.len() && *len == sides.len() => cell(numbers),
        _ => None,
    }
}

/// The coordinates of a state and how many they are. An array's length comes before them.
#[inline(always)]
pub(crate) fn coordinates_of(state: &impl Hash) -> ([usize; Numbers::MOST], usize) {
    let mut written = Numbers { numbers: [0; Numbers::MOST], len: 0 };
    state.hash(&mut written);
    (written.numbers, written.len)
}

/// A hasher that only lists what it is given. A negative number becomes a large one.
struct Numbers {
    numbers: [usize; Self::MOST],
    len: usize,
}

impl Numbers {
    const MOST: usize = 9;

    #[inline(always)]
    fn push(&mut self, number: impl TryInto<usize>) {
        if let Some(slot) = self.numbers.get_mut(self.len) {
            *slot = number.try_into().unwrap_or(usize::MAX);
        }
        self.len += 1;
    }
}

macro_rules! push_integers {
    ($($method:ident $integer:ty),*) => {
        $(
            #[inline(always)]
            fn $method(&mut self, number: $integer) {
                self.push(number);
            }
        )*

        #[inline(always)]
        fn write_usize(&mut self, number: usize) {
            self.push(number);
        }

        /// An array of integers comes as its length, and then all its bytes.
        #[inline(always)]
        fn write(&mut self, bytes: &[u8]) {
            let len = self.numbers.get(self.len.wrapping_sub(1)).copied().unwrap_or(0);
            $(if Some(bytes.len()) == len.checked_mul(size_of::<$integer>()) {
                let numbers = bytes.as_chunks().0.iter();
                return numbers.for_each(|&number| self.push(<$integer>::from_ne_bytes(number)));
            })*
            self.len = Self::MOST + 1;
        }
    };
}

impl Hasher for Numbers {
    push_integers!(write_u8 u8, write_u16 u16, write_u32 u32, write_u64 u64, write_u128 u128);

    fn finish(&self) -> u64 {
        self.len as u64
    }
}
