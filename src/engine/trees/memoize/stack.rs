//! A stack that grows by segments, where the target allows, so that a recursion can be as deep as
//! its budget.

use crate::budget::GaveUp;
pub(super) use segments::Segment;

/// Where the stack stands. A measure of bytes, unlike a count of calls, allows for large frames.
#[inline(always)]
pub(super) fn position() -> usize {
    let marker = 0_u8;
    core::ptr::from_ref(&marker).addr()
}

/// The bytes of the thread's own stack that a recursion uses, unless it is told otherwise.
pub(super) const THREAD_ALLOWANCE: usize = segments::THREAD_ALLOWANCE;

/// The bytes that the recursion may fill in the segment that comes after so many others.
pub(super) fn segment_bytes(earlier: usize) -> usize {
    const LEAST: usize = 64 << 10;
    const MOST_DOUBLINGS: usize = 8;
    LEAST << earlier.min(MOST_DOUBLINGS)
}

// Cargo.toml brings in `corosensei` for the same targets.
#[cfg(all(
    feature = "std",
    not(miri),
    any(
        all(
            unix,
            any(target_arch = "aarch64", target_arch = "loongarch64", target_arch = "riscv64")
        ),
        all(any(unix, windows), any(target_arch = "x86", target_arch = "x86_64"))
    )
))]
mod segments {
    use super::GaveUp;
    use corosensei::stack::{DefaultStack, Stack};

    pub(super) const THREAD_ALLOWANCE: usize = 16 << 10;
    /// What one call of the closure may use past the allowance. It is untouched until it does.
    const RESERVE: usize = 4 << 20;

    pub(in super::super) struct Segment(DefaultStack);

    impl Segment {
        pub(in super::super) fn new(
            bytes: usize,
            _thread_allowance: usize,
        ) -> Result<Self, GaveUp> {
            let needed = bytes + RESERVE;
            let stack = DefaultStack::new(needed)
                .map_err(|_| GaveUp::Allocation { needed: needed as u64 })?;
            crate::memory::prefer_huge_pages_at(stack.base().get() - bytes, bytes);
            Ok(Self(stack))
        }

        #[inline]
        pub(in super::super) fn run<T>(&mut self, work: impl FnOnce() -> T) -> T {
            corosensei::on_stack(&mut self.0, work)
        }
    }
}

#[cfg(not(all(
    feature = "std",
    not(miri),
    any(
        all(
            unix,
            any(target_arch = "aarch64", target_arch = "loongarch64", target_arch = "riscv64")
        ),
        all(any(unix, windows), any(target_arch = "x86", target_arch = "x86_64"))
    )
)))]
mod segments {
    use super::GaveUp;

    pub(super) const THREAD_ALLOWANCE: usize = 256 << 10;

    pub(in super::super) enum Segment {}

    impl Segment {
        pub(in super::super) fn new(_: usize, thread_allowance: usize) -> Result<Self, GaveUp> {
            Err(GaveUp::TooDeep { limit: thread_allowance as u64 })
        }

        pub(in super::super) fn run<T>(&mut self, _: impl FnOnce() -> T) -> T {
            match *self {}
        }
    }
}
