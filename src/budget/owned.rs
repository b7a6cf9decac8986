//! What states, weights and values own on the heap.

use super::backstop::Backstop;
use super::{Gauge, GaveUp};
use core::hash::{Hash, Hasher};
use core::mem::needs_drop;

/// An estimate of the heap that a state owns, from the bytes that its `Hash` shows.
///
/// A list's capacity is from one to two times its length, so the estimate takes one and a half.
#[inline]
pub(crate) fn owned_bytes<S: Hash>(state: &S) -> usize {
    if !needs_drop::<S>() {
        return 0;
    }
    let mut counter = ByteCounter(0);
    state.hash(&mut counter);
    counter.0.saturating_add(counter.0 / 2)
}

struct ByteCounter(usize);

macro_rules! count_integers {
    ($($method:ident $integer:ty),*) => {$(
        #[inline]
        fn $method(&mut self, _: $integer) {
            self.0 = self.0.wrapping_add(size_of::<$integer>());
        }
    )*};
}

impl Hasher for ByteCounter {
    /// A run of bytes is usually a block of its own, with a header and a pointer to it.
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0 = self.0.wrapping_add(bytes.len() + 16);
    }

    count_integers!(write_u8 u8, write_u16 u16, write_u32 u32, write_u64 u64, write_u128 u128, write_usize usize);

    fn finish(&self) -> u64 {
        self.0 as u64
    }
}

impl Gauge<'_> {
    /// Whether anything limits the memory. If not, nothing need be estimated.
    #[inline]
    pub(crate) fn limits_memory(&self) -> bool {
        self.budget.max_bytes != u64::MAX
    }

    /// Charges for a block that something else allocates, and which the system must not refuse.
    #[inline]
    pub(crate) fn own(&mut self, bytes: usize) -> Result<(), GaveUp> {
        if !self.limits_memory() {
            return Ok(());
        }
        if self.backstop.is_none() {
            (self.backstop, self.ticks_left) = (Some(Backstop::default()), 1);
        }
        self.hold_owned(bytes)?;
        self.headroom.keep(self.bytes, bytes as u64, self.budget.max_bytes)?;
        self.tick()
    }

    /// Like [`Self::own`], for blocks that are about to be allocated, and may be large.
    #[inline]
    pub(crate) fn make_room(&mut self, bytes: usize) -> Result<(), GaveUp> {
        self.charge(0, bytes)?;
        self.headroom.keep(self.bytes, bytes as u64, self.budget.max_bytes)
    }

    /// Like [`Self::own`], for many blocks that were made before this call.
    #[inline]
    pub(crate) fn hold_owned(&mut self, bytes: usize) -> Result<(), GaveUp> {
        self.owned = self.owned.saturating_add(bytes as u64);
        self.charge(0, bytes)
    }

    #[inline]
    pub(crate) fn disown(&mut self, bytes: usize) {
        let bytes = self.owned.min(bytes as u64);
        self.owned -= bytes;
        self.bytes = self.bytes.saturating_sub(bytes);
    }

    /// Charges for what a state owns, and tells how much that is.
    #[inline]
    pub(crate) fn own_state<S: Hash>(&mut self, state: &S) -> Result<usize, GaveUp> {
        let bytes = owned_bytes(state);
        if needs_drop::<S>() { self.own(bytes).map(|()| bytes) } else { Ok(0) }
    }

    /// Allows for a new value of which nothing is known, by a look at the process when one is due.
    #[inline]
    pub(crate) fn own_unknown<V>(&mut self) -> Result<(), GaveUp> {
        if needs_drop::<V>() && self.limits_memory() {
            self.backstop.get_or_insert_default();
            self.poll()?;
        }
        Ok(())
    }

    /// Like [`Self::own_unknown`], for values that other threads make.
    pub(crate) fn share_with_threads<V>(&mut self) -> Result<(), GaveUp> {
        self.own_unknown::<V>()?;
        self.backstop.iter_mut().for_each(Backstop::count_all_threads);
        Ok(())
    }

    /// States that share their data each show all of it. They cannot own more than the process has.
    #[cold]
    pub(super) fn reconsider_excess(&mut self) -> Result<(), GaveUp> {
        let limit = self.budget.max_bytes;
        if self.bytes.saturating_sub(self.owned) <= limit
            && let Some(mapped) = Backstop::mapped_bytes().filter(|&mapped| mapped < self.owned / 2)
        {
            self.bytes = self.bytes.saturating_sub(self.owned - mapped);
            self.owned = mapped;
        }
        if self.bytes > limit { Err(GaveUp::Memory { needed: self.bytes, limit }) } else { Ok(()) }
    }

    #[cfg(feature = "std")]
    pub(super) fn look_at_process(&mut self, now: std::time::Instant) -> Result<(), GaveUp> {
        let limit = self.budget.max_bytes;
        let Some(backstop) = &mut self.backstop else { return Ok(()) };
        let Some(growth) = backstop.look_if_due(now, limit, self.bytes) else { return Ok(()) };
        if growth.resident > limit.saturating_add(limit / 8).saturating_add(1 << 20) {
            return Err(GaveUp::Memory { needed: growth.resident, limit });
        }
        self.headroom.keep(growth.mapped, growth.mapped_lately, limit)
    }

    /// Goes on with the backstop of earlier calls on the same table.
    pub(crate) fn resume(&mut self, mut backstop: Backstop) {
        backstop.resume(self.budget.max_bytes);
        self.backstop = Some(backstop);
    }

    /// The backstop, for a later call on the same table.
    pub(crate) fn pause(&mut self) -> Backstop {
        let mut backstop = self.backstop.take().unwrap_or_default();
        backstop.pause();
        backstop
    }
}
