//! Lets one loop serve with and without a budget. Without one, every check compiles to nothing.

use crate::budget::{Budget, Gauge, GaveUp};
use crate::weight::Weight;
use core::convert::Infallible;

/// A [`Gauge`], or the lack of one. The methods without a body are the gauge's own.
pub(crate) trait Watch {
    type Stop;
    const IS_WATCHING: bool;

    fn charge(&mut self, states: usize, bytes: usize);
    fn release(&mut self, states: usize, bytes: usize);
    fn is_over(&self) -> bool;
    fn tick(&mut self) -> Result<(), Self::Stop>;
    fn check(&self) -> Result<(), Self::Stop>;

    /// Runs work that keeps its own gauge, and so is compiled only once.
    fn within(&self, work: impl FnOnce(&Budget) -> Result<(), GaveUp>) -> Result<(), Self::Stop>;

    /// Records that something of `before` bytes now has `after`.
    #[inline]
    fn resize(&mut self, before: usize, after: usize) {
        if after != before {
            self.release(0, before);
            self.charge(0, after);
        }
    }

    #[inline]
    fn heap_bytes<W: Weight>(&self, weight: &W) -> usize {
        if Self::IS_WATCHING { weight.heap_bytes() } else { 0 }
    }

    /// Charges for what some weights own on the heap.
    #[inline]
    fn charge_weights<'w, W: Weight + 'w>(&mut self, weights: impl Iterator<Item = &'w W>) {
        if Self::IS_WATCHING {
            self.resize(0, weights.map(W::heap_bytes).sum());
        }
    }

    /// Charges for what a new weight owns on the heap.
    #[inline]
    fn keep<W: Weight>(&mut self, weight: W) -> W {
        self.resize(0, self.heap_bytes(&weight));
        weight
    }

    /// Adds to a weight, and charges for its growth.
    #[inline(always)]
    fn plus<W: Weight>(&mut self, sum: &mut W, term: &W, context: &W::Context) {
        let before = self.heap_bytes(sum);
        sum.plus(term, context);
        self.resize(before, self.heap_bytes(sum));
    }

    /// Keeps the better of two selective weights in `best`, and tells whether that was `rival`.
    #[inline]
    fn improve<W: Weight + PartialEq>(
        &mut self,
        best: &mut W,
        rival: &W,
        context: &W::Context,
    ) -> bool {
        let before = best.clone();
        self.plus(best, rival, context);
        *best != before
    }
}

pub(crate) struct Unwatched;

impl Watch for Unwatched {
    type Stop = Infallible;
    const IS_WATCHING: bool = false;

    fn within(&self, work: impl FnOnce(&Budget) -> Result<(), GaveUp>) -> Result<(), Infallible> {
        work(&Budget::new().with_memory(u64::MAX)).expect("a stage holds too many states");
        Ok(())
    }

    #[inline]
    fn charge(&mut self, _: usize, _: usize) {}

    #[inline]
    fn release(&mut self, _: usize, _: usize) {}

    #[inline]
    fn is_over(&self) -> bool {
        false
    }

    #[inline]
    fn tick(&mut self) -> Result<(), Infallible> {
        Ok(())
    }

    #[inline]
    fn check(&self) -> Result<(), Infallible> {
        Ok(())
    }
}

impl Watch for Gauge<'_> {
    type Stop = GaveUp;
    const IS_WATCHING: bool = true;

    fn within(&self, work: impl FnOnce(&Budget) -> Result<(), GaveUp>) -> Result<(), GaveUp> {
        work(self.budget())
    }

    #[inline]
    fn charge(&mut self, states: usize, bytes: usize) {
        Gauge::charge(self, states, bytes);
    }

    #[inline]
    fn release(&mut self, states: usize, bytes: usize) {
        Gauge::release(self, states, bytes);
    }

    #[inline]
    fn is_over(&self) -> bool {
        Gauge::is_over(self)
    }

    #[inline]
    fn tick(&mut self) -> Result<(), GaveUp> {
        Gauge::tick(self)
    }

    #[inline]
    fn check(&self) -> Result<(), GaveUp> {
        Gauge::check(self)
    }
}

/// The bytes to charge for one more item in a growing list, which is from half to wholly full.
pub(crate) const fn listed_bytes<T>() -> usize {
    3 * size_of::<T>() / 2
}
