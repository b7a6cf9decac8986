//! Values that never move, so that a closure can hold references to several while it asks for more.

use crate::budget::{Gauge, GaveUp};
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cell::OnceCell;

/// A list that grows through a shared reference. Each block is twice as long as the one before.
pub(super) struct Pinned<V> {
    blocks: [OnceCell<Box<[OnceCell<V>]>>; u32::BITS as usize],
}

impl<V> Pinned<V> {
    pub(super) fn new() -> Self {
        Self { blocks: [const { OnceCell::new() }; u32::BITS as usize] }
    }

    /// The block of a place, and the place within that.
    #[inline]
    fn locate(place: u32) -> (usize, usize) {
        let block = (place + 1).ilog2();
        (block as usize, (place + 1 - (1 << block)) as usize)
    }

    /// The cell of a place that is vacant.
    pub(super) fn vacancy(
        &self,
        place: u32,
        gauge: &mut Gauge<'_>,
    ) -> Result<&OnceCell<V>, GaveUp> {
        let (block, within) = Self::locate(place);
        let mut cells = Vec::new();
        if self.blocks[block].get().is_none() {
            cells = gauge.collect((0..1_usize << block).map(|_| OnceCell::new()))?;
        }
        Ok(&self.blocks[block].get_or_init(|| cells.into())[within])
    }

    #[inline]
    pub(super) fn get(&self, place: u32) -> Option<&V> {
        let (block, within) = Self::locate(place);
        self.blocks[block].get()?[within].get()
    }

    pub(super) fn take(&mut self, place: u32) -> Option<V> {
        let (block, within) = Self::locate(place);
        self.blocks[block].get_mut()?[within].take()
    }
}
