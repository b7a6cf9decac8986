//! The part of a memo's table that is an array.

use crate::budget::{Budget, GaveUp};
use crate::engine::coordinates::{ByCoordinates, Coordinates};
use crate::memory::{prefer_huge_pages, push_to_large};
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

/// Hides the grid's dimensions, which would otherwise be in the type of every memo's closure.
trait Cells<K>: Send + Sync {
    /// By value, since a reference would push every memo's keys out of their registers.
    fn cell(&self, key: K) -> Option<usize>;

    fn key(&self, cell: usize) -> K;
}

impl<K: Coordinates<N>, const N: usize> Cells<K> for ByCoordinates<N> {
    fn cell(&self, key: K) -> Option<usize> {
        self.index_of(&key)
    }

    fn key(&self, cell: usize) -> K {
        self.state_at(cell)
    }
}

/// Many cells are never used, so the values lie in a list of their own.
#[derive(Clone)]
pub(super) struct Grid<K, V> {
    cells: Arc<dyn Cells<K>>,
    /// For each cell: unknown, or `FIRST_VALUE` more than the place of its value.
    marks: Vec<u32>,
    values: Vec<V>,
}

const UNKNOWN: u32 = 0;
const FIRST_VALUE: u32 = 1;

impl<K, V> Grid<K, V> {
    pub(super) fn new<const N: usize>(sides: [usize; N], budget: &Budget) -> Result<Self, GaveUp>
    where
        K: Coordinates<N>,
    {
        let cells = ByCoordinates::new(sides);
        budget.hold(cells.cells(), size_of::<u32>())?;
        // `vec!` would abort if it were refused, but it alone leaves unused pages untouched.
        drop(budget.reserved::<u32>(cells.cells())?);
        let marks = vec![UNKNOWN; cells.cells()];
        prefer_huge_pages(&marks);
        Ok(Self { cells: Arc::new(cells), marks, values: Vec::new() })
    }

    pub(super) fn len(&self) -> usize {
        self.values.len()
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.marks.as_slice()) + size_of_val(self.values.as_slice())
    }

    #[inline]
    pub(super) fn cell(&self, key: K) -> Option<usize> {
        self.cells.cell(key)
    }

    /// The place of a cell's value, if it has one.
    #[inline]
    pub(super) fn find(&self, cell: usize) -> Option<usize> {
        self.marks[cell].checked_sub(FIRST_VALUE).map(|place| place as usize)
    }

    #[inline]
    pub(super) fn value(&self, place: usize) -> &V {
        &self.values[place]
    }

    /// Gives a cell its value, and returns the place of that.
    #[inline]
    pub(super) fn insert(&mut self, cell: usize, value: V) -> usize {
        let place = self.values.len();
        self.marks[cell] = FIRST_VALUE + place as u32;
        push_to_large(&mut self.values, value);
        place
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (K, &V)> {
        (0..self.marks.len())
            .filter_map(|cell| Some((self.find(cell)?, cell)))
            .map(|(place, cell)| (self.cells.key(cell), self.value(place)))
    }

    pub(super) fn clear(&mut self) {
        self.marks.fill(UNKNOWN);
        self.values = Vec::new();
    }
}
