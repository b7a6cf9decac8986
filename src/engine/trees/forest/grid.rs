//! The cells of a dense table, in a form whose type does not depend on its dimensions.

use crate::engine::table::{Coordinates, coordinates_of};
use core::hash::Hash;
use core::hint::select_unpredictable;

/// The eight sides of the longest array, and one for its length.
const AXES: usize = 9;

/// The last axes are those of the table. Any number fits the ones before, and is ignored.
///
/// So a state's type alone says which axes it uses, and the compiler unrolls [`Self::cell`].
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    sides: [usize; AXES],
    strides: [usize; AXES],
    cells: usize,
}

impl Grid {
    pub(crate) const EMPTY: Self = Self { sides: [0; AXES], strides: [0; AXES], cells: 0 };

    pub(crate) fn new(sides: &[usize]) -> Self {
        let mut grid = Self { sides: [usize::MAX; AXES], strides: [0; AXES], cells: 1 };
        for (axis, &side) in (0..AXES).rev().zip(sides.iter().rev()) {
            (grid.sides[axis], grid.strides[axis]) = (side, grid.cells);
            grid.cells = grid.cells.saturating_mul(side);
        }
        grid
    }

    pub(crate) fn cells(&self) -> usize {
        self.cells
    }

    /// The cell of a state, or a number that is at least [`Self::cells`] if it has none.
    ///
    /// It takes no branch, so a rule's loop works out only once the axes that it does not change.
    #[inline(always)]
    pub(crate) fn cell(&self, state: &impl Hash) -> usize {
        let (numbers, len) = coordinates_of(state);
        let Some(first_axis) = AXES.checked_sub(len) else { return usize::MAX };
        if len == 1 {
            return numbers[0];
        }
        let mut cell = 0;
        for (axis, &at) in (first_axis..AXES).zip(&numbers) {
            let offset = if axis == AXES - 1 { at } else { at.wrapping_mul(self.strides[axis]) };
            cell += select_unpredictable(at < self.sides[axis], offset, self.cells) as u64;
        }
        usize::try_from(cell).unwrap_or(usize::MAX)
    }

    pub(crate) fn state<S: Coordinates<N>, const N: usize>(&self, mut cell: usize) -> Option<S> {
        let mut coordinates = [0; N];
        for (at, &side) in coordinates[1..].iter_mut().rev().zip(self.sides.iter().rev()) {
            (*at, cell) = (cell % side, cell / side);
        }
        coordinates[0] = cell;
        S::from_coordinates(coordinates)
    }
}
