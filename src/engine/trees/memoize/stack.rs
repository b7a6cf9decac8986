//! A stack that grows by segments, where the target allows, so that a recursion can be as deep as
//! its budget.

use crate::budget::{Gauge, GaveUp};
use alloc::vec::Vec;
use segments::Segment;

/// Where the stack stands. A measure of bytes, unlike a count of calls, allows for large frames.
#[inline(always)]
fn position() -> usize {
    let marker = 0_u8;
    core::ptr::from_ref(&marker).addr()
}

/// The bytes of the thread's own stack that a recursion uses, unless it is told otherwise.
pub(super) const THREAD_ALLOWANCE: usize = segments::THREAD_ALLOWANCE;

/// The bytes that the recursion may fill in the segment that comes after so many others.
fn segment_bytes(earlier: usize) -> usize {
    const LEAST: usize = 64 << 10;
    const MOST_DOUBLINGS: usize = 8;
    LEAST << earlier.min(MOST_DOUBLINGS)
}

/// Segments that wait to be used again, the next one last.
#[derive(Default)]
pub(super) struct Spares(Vec<Segment>);

impl Clone for Spares {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The stack of one call of a memo.
pub(super) struct Stack<'a> {
    span: Span,
    in_use: usize,
    spares: &'a mut Spares,
}

/// Where the stack that is in use began, and how much of it may be filled.
#[derive(Clone, Copy)]
pub(super) struct Span {
    base: usize,
    allowance: usize,
}

impl<'a> Stack<'a> {
    #[inline]
    pub(super) fn new(allowance: usize, spares: &'a mut Spares) -> Self {
        Self { span: Span { base: position(), allowance }, in_use: 0, spares }
    }

    #[inline(always)]
    pub(super) fn is_full(&self, depth: u32) -> bool {
        // In WebAssembly a call may take next to none of the stack that can be measured.
        const LEAST_WASM_FRAME: usize = 48;
        self.span.base.abs_diff(position()) > self.span.allowance
            || cfg!(target_family = "wasm")
                && depth as usize > self.span.allowance / LEAST_WASM_FRAME
    }

    /// Returns the next segment, and the span to go back to after it.
    pub(super) fn enter(&mut self, gauge: &mut Gauge<'_>) -> Result<(Segment, Span), GaveUp> {
        let (bytes, outer) = (segment_bytes(self.in_use), self.span);
        let segment = match self.spares.0.pop() {
            Some(segment) => segment,
            None => gauge.charge(0, bytes).and_then(|()| Segment::new(bytes, outer.allowance))?,
        };
        (self.in_use, self.span.allowance) = (self.in_use + 1, bytes);
        Ok((segment, outer))
    }

    #[inline(always)]
    pub(super) fn mark_base(&mut self) {
        self.span.base = position();
    }

    pub(super) fn leave(&mut self, segment: Segment, outer: Span) {
        (self.in_use, self.span) = (self.in_use - 1, outer);
        self.spares.0.push(segment);
    }
}

/// The memo keeps the smallest segment, so that many shallow calls do not each map a new one.
impl Drop for Stack<'_> {
    #[inline]
    fn drop(&mut self) {
        let spares = &mut self.spares.0;
        if spares.len() > 1 || self.in_use > 0 {
            // Only the smallest segment is kept, and a panic has lost that one.
            spares.drain(..spares.len() - usize::from(self.in_use == 0));
        }
    }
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

    /// WebAssembly has a second stack, which cannot be measured and fills several times as fast.
    pub(super) const THREAD_ALLOWANCE: usize =
        if cfg!(target_family = "wasm") { 48 << 10 } else { 256 << 10 };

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
