//! Values that never move, so that a closure can hold references to several while it asks for more.

use crate::budget::{Gauge, GaveUp};
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cell::OnceCell;

/// A list that grows through a shared reference. Each block is twice as long as the one before.
pub(super) struct Pinned<V> {
    blocks: OnceCell<Box<[Block<V>; u32::BITS as usize]>>,
}

type Block<V> = OnceCell<Box<[OnceCell<V>]>>;

impl<V> Pinned<V> {
    pub(super) fn new() -> Self {
        Self { blocks: OnceCell::new() }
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
        let blocks = self.blocks.get_or_init(|| Box::new([const { OnceCell::new() }; _]));
        let mut cells = Vec::new();
        if blocks[block].get().is_none() {
            cells = gauge.collect((0..1_usize << block).map(|_| OnceCell::new()))?;
        }
        Ok(&blocks[block].get_or_init(|| cells.into())[within])
    }

    #[inline]
    pub(super) fn get(&self, place: u32) -> Option<&V> {
        let (block, within) = Self::locate(place);
        self.blocks.get()?[block].get()?[within].get()
    }

    pub(super) fn take(&mut self, place: u32) -> Option<V> {
        let (block, within) = Self::locate(place);
        self.blocks.get_mut()?[block].get_mut()?[within].take()
    }
}
