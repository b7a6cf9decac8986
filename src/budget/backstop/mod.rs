//! The last two defences of a call whose states or values allocate for themselves: the size of the
//! process, and a trial allocation that shows whether the system has more to give.

#[cfg(all(feature = "std", any(unix, windows)))]
mod process;

use super::GaveUp;
use alloc::vec::Vec;

#[cfg(all(feature = "std", any(unix, windows)))]
pub(crate) use process::Backstop;

/// How much the process has grown during a call.
#[cfg(feature = "std")]
pub(super) struct Growth {
    /// The memory in use that may be this call's.
    pub(super) resident: u64,
    pub(super) mapped: u64,
    /// The part of `mapped` that came since the last look.
    pub(super) mapped_lately: u64,
}

/// The twin for a target that does not tell the size of a process.
#[cfg(not(all(feature = "std", any(unix, windows))))]
#[derive(Clone, Copy, Default)]
pub(crate) struct Backstop {}

#[cfg(not(all(feature = "std", any(unix, windows))))]
impl Backstop {
    #[cfg(feature = "std")]
    pub(super) const IS_AVAILABLE: bool = false;

    pub(super) fn mapped_bytes() -> Option<u64> {
        None
    }

    #[cfg(feature = "std")]
    pub(super) fn look_if_due(&mut self, _: std::time::Instant, _: u64, _: u64) -> Option<Growth> {
        None
    }

    pub(super) fn resume(&mut self, _: u64) {}

    pub(super) fn count_all_threads(&mut self) {}

    pub(super) fn pause(&mut self) {}
}

/// A rule's own allocations abort if they are refused. So as a call grows, it asks for a block of
/// some times what it will need before it asks again, and gives that back untouched.
#[derive(Clone, Copy)]
pub(super) struct Headroom {
    next_trial: u64,
}

impl Headroom {
    const LARGEST_USUAL_TRIAL: u64 = 192 << 20;

    pub(super) fn new() -> Self {
        Self { next_trial: 1 << 20 }
    }

    /// The call holds `held` bytes, of which the `latest` came at once.
    #[inline]
    pub(super) fn keep(&mut self, held: u64, latest: u64, limit: u64) -> Result<(), GaveUp> {
        if held < self.next_trial { Ok(()) } else { self.try_block(held, latest, limit) }
    }

    #[cold]
    fn try_block(&mut self, held: u64, latest: u64, limit: u64) -> Result<(), GaveUp> {
        let usual = (held / 8).min(Self::LARGEST_USUAL_TRIAL);
        self.next_trial = held.saturating_add(usual / 4);
        // The trial itself stays within what the limit allows.
        let allowed = limit.saturating_add(limit / 8).saturating_sub(held);
        let needed = usual.max(latest.saturating_mul(4).min(allowed));
        let mut block: Vec<u8> = Vec::new();
        let outcome = block.try_reserve_exact(needed.try_into().unwrap_or(usize::MAX));
        // The compiler may otherwise drop the allocation, and take it to succeed.
        core::hint::black_box(&block);
        outcome.map_err(|_| GaveUp::Allocation { needed })
    }
}
