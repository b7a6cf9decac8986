//! Lists that charge a gauge for their capacity, and give up where a `Vec` would abort.

use super::{Gauge, GaveUp};
use crate::memory::prefer_huge_pages;
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

impl Gauge<'_> {
    #[inline]
    pub(crate) fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), GaveUp> {
        if list.len() == list.capacity() {
            self.grow(list, 1)?;
        }
        list.push(item);
        Ok(())
    }

    /// Makes room for `more` items, and for some to spare.
    #[inline]
    pub(crate) fn reserve<T>(&mut self, list: &mut Vec<T>, more: usize) -> Result<(), GaveUp> {
        if list.capacity() - list.len() < more { self.grow(list, more) } else { Ok(()) }
    }

    #[inline]
    pub(crate) fn reserve_in_heap<T: Ord>(
        &mut self,
        heap: &mut BinaryHeap<T>,
        more: usize,
    ) -> Result<(), GaveUp> {
        if heap.capacity() - heap.len() < more {
            let mut list = core::mem::take(heap).into_vec();
            self.grow(&mut list, more)?;
            *heap = list.into();
        }
        Ok(())
    }

    /// Gives the list at least this capacity, and none to spare.
    pub(crate) fn reserve_to<T>(
        &mut self,
        list: &mut Vec<T>,
        capacity: usize,
    ) -> Result<(), GaveUp> {
        if capacity > list.capacity() {
            let needed = capacity.saturating_mul(size_of::<T>());
            self.charge(0, needed - list.capacity() * size_of::<T>())?;
            let refused = |_| GaveUp::Allocation { needed: needed as u64 };
            list.try_reserve_exact(capacity - list.len()).map_err(refused)?;
            prefer_huge_pages(list);
        }
        Ok(())
    }

    pub(crate) fn resize<T: Clone>(
        &mut self,
        list: &mut Vec<T>,
        len: usize,
        value: T,
    ) -> Result<(), GaveUp> {
        self.reserve(list, len.saturating_sub(list.len()))?;
        list.resize(len, value);
        Ok(())
    }

    pub(crate) fn with_capacity<T>(&mut self, capacity: usize) -> Result<Vec<T>, GaveUp> {
        let mut list = Vec::new();
        self.reserve_to(&mut list, capacity).map(|()| list)
    }

    pub(crate) fn filled<T: Clone>(&mut self, value: T, len: usize) -> Result<Vec<T>, GaveUp> {
        let mut list = self.with_capacity(len)?;
        list.resize(len, value);
        Ok(list)
    }

    pub(crate) fn collect<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
    ) -> Result<Vec<T>, GaveUp> {
        let mut items = items.into_iter();
        let mut list = self.with_capacity(items.size_hint().0)?;
        items.try_for_each(|item| self.push(&mut list, item)).map(|()| list)
    }

    /// Charges for a list that was made before this call.
    #[inline]
    pub(crate) fn hold<T>(&mut self, list: &Vec<T>) -> Result<(), GaveUp> {
        self.charge(0, list.capacity() * size_of::<T>())
    }

    pub(crate) fn free<T>(&mut self, list: Vec<T>) {
        self.release(0, list.capacity() * size_of::<T>());
    }

    #[cold]
    #[inline(never)]
    fn grow<T>(&mut self, list: &mut Vec<T>, more: usize) -> Result<(), GaveUp> {
        let capacity = self.next_capacity(list.capacity(), size_of::<T>());
        self.reserve_to(list, capacity.max(list.len().saturating_add(more)))
    }

    /// Twice the capacity, or less if only that fits. An allocator may hold the old block and the
    /// new one together, so the two must also fit in one and a half times the limit.
    fn next_capacity(&self, capacity: usize, item_bytes: usize) -> usize {
        let (limit, block) = (self.budget.max_bytes, (capacity * item_bytes) as u64);
        let doubling_fits = self.bytes.saturating_add(block) <= limit;
        let less_fits =
            self.bytes.saturating_add(block + block / 4) <= limit.saturating_add(limit / 2);
        if doubling_fits || !less_fits {
            capacity.saturating_mul(2).max(4)
        } else {
            capacity + capacity / 4
        }
    }
}
