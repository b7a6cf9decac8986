//! Charges for what weights own on the heap. For a weight that owns nothing, they cost nothing.

use crate::budget::{Gauge, GaveUp};
use crate::weight::Weight;
use core::mem::needs_drop;

impl Gauge<'_> {
    /// Charges for a new weight.
    #[inline(always)]
    pub(crate) fn keep<W: Weight>(&mut self, weight: W) -> Result<W, GaveUp> {
        if needs_drop::<W>() {
            self.own(weight.heap_bytes())?;
        }
        Ok(weight)
    }

    /// Charges for weights that were made before this call.
    #[inline]
    pub(crate) fn hold_weights<'w, W: Weight + 'w>(
        &mut self,
        weights: impl IntoIterator<Item = &'w W>,
    ) -> Result<(), GaveUp> {
        if needs_drop::<W>() && self.limits_memory() {
            self.hold_owned(weights.into_iter().map(W::heap_bytes).sum())?;
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn forget<W: Weight>(&mut self, weight: &W) {
        if needs_drop::<W>() {
            self.disown(weight.heap_bytes());
        }
    }

    /// Adds to a weight, and charges for its growth.
    #[inline(always)]
    pub(crate) fn plus<W: Weight>(
        &mut self,
        sum: &mut W,
        term: &W,
        context: &W::Context,
    ) -> Result<(), GaveUp> {
        let before = sum.heap_bytes();
        sum.plus(term, context);
        if needs_drop::<W>() && sum.heap_bytes() != before {
            self.disown(before);
            self.own(sum.heap_bytes())?;
        }
        Ok(())
    }
}
