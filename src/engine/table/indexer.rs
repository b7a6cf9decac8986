//! The dense stores, each of which gives states their slots in an array.

use super::coordinates::{Coordinates, cell_of};
use alloc::sync::Arc;
use core::fmt;

/// How a store numbers its states. One that is not dense numbers none.
pub trait Indexer<S>: Clone {
    const IS_DENSE: bool = false;

    #[inline]
    fn slots(&self) -> usize {
        0
    }

    /// Whether a slot does not tell its state, which must then be stored and compared.
    #[inline]
    fn keeps_states() -> bool {
        false
    }

    /// It may be past the last slot.
    #[inline]
    fn index(&self, _: &S) -> Option<usize> {
        None
    }

    /// The slots come in rows of this length, along which only the last coordinate changes.
    #[inline]
    fn row_len(&self) -> usize {
        self.slots()
    }

    #[inline]
    fn row_of(&self, _slot: usize) -> usize {
        0
    }

    /// The state of a slot, unless states are kept.
    #[inline]
    fn state(&self, _row: usize, _column: usize) -> Option<S> {
        None
    }
}

pub trait IsDense {}

/// The store of [`Tally::dense`](crate::Tally::dense): an array for states that convert to a
/// `usize`.
#[derive(Clone, Copy, Debug)]
pub struct Dense {
    pub(crate) len: usize,
}

impl IsDense for Dense {}

impl<S: Clone + TryInto<usize> + TryFrom<usize>> Indexer<S> for Dense {
    const IS_DENSE: bool = true;

    #[inline]
    fn slots(&self) -> usize {
        self.len
    }

    #[inline(always)]
    fn index(&self, state: &S) -> Option<usize> {
        state.clone().try_into().ok()
    }

    #[inline(always)]
    fn state(&self, _: usize, column: usize) -> Option<S> {
        S::try_from(column).ok()
    }
}

/// The store of [`Tally::dense_grid`](crate::Tally::dense_grid): a table with `N` dimensions.
#[derive(Clone, Copy, Debug)]
pub struct DenseGrid<const N: usize> {
    sides: [usize; N],
    /// 2⁶³ over each side, rounded up. A product with it divides any number below 2³¹ exactly.
    reciprocals: [u64; N],
}

impl<const N: usize> DenseGrid<N> {
    pub(crate) fn new(sides: [usize; N]) -> Self {
        Self { sides, reciprocals: sides.map(|side| (1_u64 << 63).div_ceil(side.max(1) as u64)) }
    }

    #[inline(always)]
    fn divided(&self, number: usize, axis: usize) -> usize {
        ((u128::from(self.reciprocals[axis]) * number as u128) >> 63) as usize
    }
}

impl<const N: usize> IsDense for DenseGrid<N> {}

impl<S: Coordinates<N>, const N: usize> Indexer<S> for DenseGrid<N> {
    const IS_DENSE: bool = true;

    #[inline]
    fn slots(&self) -> usize {
        self.sides.iter().fold(1, |cells, &side| cells.saturating_mul(side))
    }

    #[inline(always)]
    fn keeps_states() -> bool {
        S::from_coordinates([0; N]).is_none()
    }

    #[inline(always)]
    fn index(&self, state: &S) -> Option<usize> {
        cell_of(state, &self.sides)
    }

    #[inline]
    fn row_len(&self) -> usize {
        self.sides[N - 1]
    }

    #[inline(always)]
    fn row_of(&self, slot: usize) -> usize {
        self.divided(slot, N - 1)
    }

    #[inline(always)]
    fn state(&self, mut row: usize, column: usize) -> Option<S> {
        let mut coordinates = [column; N];
        for axis in (1..N - 1).rev() {
            let planes = self.divided(row, axis);
            (coordinates[axis], row) = (row - planes * self.sides[axis], planes);
        }
        if N > 1 {
            coordinates[0] = row;
        }
        S::from_coordinates(coordinates)
    }
}

/// The store of [`Tally::dense_by`](crate::Tally::dense_by): an array for states that a function
/// `F` numbers.
pub struct DenseBy<F> {
    pub(crate) len: usize,
    pub(crate) index: Arc<F>,
}

impl<F> IsDense for DenseBy<F> {}

impl<S, F: Fn(&S) -> usize> Indexer<S> for DenseBy<F> {
    const IS_DENSE: bool = true;

    #[inline]
    fn slots(&self) -> usize {
        self.len
    }

    #[inline(always)]
    fn keeps_states() -> bool {
        true
    }

    #[inline(always)]
    fn index(&self, state: &S) -> Option<usize> {
        Some((self.index)(state))
    }
}

impl<F> Clone for DenseBy<F> {
    fn clone(&self) -> Self {
        Self { len: self.len, index: Arc::clone(&self.index) }
    }
}

impl<F> fmt::Debug for DenseBy<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DenseBy").field("len", &self.len).finish_non_exhaustive()
    }
}
