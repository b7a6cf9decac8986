//! The inner loop, which is compiled into the user's closure.

use super::listing::{Listing, Record, Recorder};
use super::slots::Mark;
use super::values::{Plain, Value, is_real, to_scaled};
use super::{Forest, Grid, Recurrence};
use crate::budget::{Gauge, GaveUp};
use crate::weight::Weight;
use core::fmt;
use core::hash::Hash;

/// The means by which the closure of a [`tree_rule`](crate::tree_rule) lists the ways to build a
/// state.
///
/// Name it to write the rule as a function:
///
/// ```
/// use stagewise::{BigUint, Budget, engine::Ways, tree_rule};
///
/// fn binary(leaves: u32, ways: &mut Ways<'_, u32, BigUint>) {
///     if leaves == 1 {
///         ways.add(BigUint::ONE, []);
///     }
///     for left in 1..leaves {
///         ways.add(BigUint::ONE, [left, leaves - left]);
///     }
/// }
///
/// assert_eq!(tree_rule(binary).chart(6, &Budget::new())?.total(), 42_u32.into());
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
pub struct Ways<'a, S, W: Weight> {
    grid: Grid,
    /// The tables of the grid's cells. They are empty if every way is to be listed.
    own: &'a [W],
    plain: &'a [Plain],
    marks: &'a [Mark],
    kept: &'a [Option<S>],
    context: &'a W::Context,
    /// The ways so far that were not listed. The type of the weight says which sum is used.
    own_sum: W,
    plain_sum: Plain,
    /// In the outside pass, the expected uses of each cell, and what a way of weight 1 adds to them.
    uses: &'a mut [f64],
    uses_by_weight: f64,
    rest: &'a mut dyn Record<S, W>,
}

impl<S: Eq + Hash, W: Weight> Ways<'_, S, W> {
    /// Adds a way to build the state from `parts`, which may be none.
    ///
    /// The weight of a tree is `weight` times the weights of the trees of the parts, in their order.
    /// A way of weight zero is in no tree and its parts are not visited, but it still takes a
    /// [`choice`](crate::engine::Tree::choice).
    ///
    /// ```
    /// use stagewise::{Budget, tree_rule, weight::MaxPlus};
    ///
    /// // The heaviest set of nodes that holds no parent with its child.
    /// let (weights, children) = ([5, 4, 3, 1], [&[1, 2][..], &[3], &[], &[]]);
    /// let sets = tree_rule(|(node, is_free): (usize, bool), ways| {
    ///     let below = |is_free| children[node].iter().map(move |&child| (child, is_free));
    ///     ways.add(MaxPlus::new(0), below(true));
    ///     if is_free {
    ///         ways.add(MaxPlus::new(weights[node]), below(false));
    ///     }
    /// });
    /// assert_eq!(sets.chart((0, true), &Budget::new())?.total(), MaxPlus::new(7));
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    #[inline(always)]
    pub fn add(&mut self, weight: W, parts: impl IntoIterator<Item = S, IntoIter: Clone>) {
        let parts = parts.into_iter();
        let added = if const { is_real::<W>() } {
            self.add_plain(&weight, parts.clone())
        } else {
            self.add_own(&weight, parts.clone())
        };
        if added.is_none() {
            seldom();
            for part in parts {
                self.rest.part(part);
            }
            self.rest.way(weight);
        }
    }

    /// Adds a way to the sum, if it has parts and all of them are finished cells.
    #[inline(always)]
    fn add_own(&mut self, weight: &W, mut parts: impl Iterator<Item = S>) -> Option<()> {
        let mut product = weight.times(self.finished(&parts.next()?)?, self.context);
        for part in parts {
            product = product.times(self.finished(&part)?, self.context);
        }
        self.own_sum.plus(&product, self.context);
        Some(())
    }

    #[inline(always)]
    fn finished(&self, state: &S) -> Option<&W> {
        let cell = self.cell(state)?;
        let value = self.own.get(cell)?;
        // A product tests for zero anyway, so most parts cost no further test.
        (!value.is_zero() || self.marks.get(cell)?.is_done()).then_some(value)
    }

    /// The same for a real weight, if plain floats lose nothing.
    #[inline(always)]
    fn add_plain(&mut self, weight: &W, parts: impl Iterator<Item = S> + Clone) -> Option<()> {
        let weight = to_scaled(weight).mantissa_if_at(0);
        let (mut product, mut factors) = (Plain { sum: weight, best: weight }, 0);
        for part in parts.clone() {
            let value = self.plain.get(self.cell(&part)?)?;
            if factors >= 2 && !product.can_shrink() {
                return None;
            }
            product = Plain { sum: product.sum * value.sum, best: product.best * value.best };
            factors += 1;
        }
        let is_precise = weight >= Plain::LEAST_WEIGHT || weight == 0.0;
        if factors == 0 || !is_precise || product.sum.is_nan() {
            return None;
        }
        if self.uses.is_empty() {
            let Plain { sum, best } = self.plain_sum;
            let sum = match W::ARITHMETIC.wide_float {
                Some(wide) => (wide.plus)(sum, product.sum),
                None => sum + product.sum,
            };
            let best = if best > product.best { best } else { product.best };
            self.plain_sum = Plain { sum, best };
        } else {
            for part in parts {
                self.uses[self.grid.cell(&part)?] += self.uses_by_weight * product.sum;
            }
        }
        Some(())
    }

    #[inline(always)]
    fn cell(&self, state: &S) -> Option<usize> {
        let cell = self.grid.cell(state)?;
        (self.kept.is_empty() || self.kept.get(cell)?.as_ref() == Some(state)).then_some(cell)
    }
}

/// Tells the compiler to keep a branch out of the way of the loop.
#[cold]
#[inline]
fn seldom() {}

impl<S, W: Weight> fmt::Debug for Ways<'_, S, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ways").finish_non_exhaustive()
    }
}

/// What to do with the ways whose parts are all finished cells. The others are always listed.
pub(super) enum Task<'t> {
    List,
    Sum,
    /// Add to the expected uses of their parts. It is only for real weights.
    Spread {
        uses: &'t mut [f64],
        uses_by_weight: f64,
    },
}

impl<R: Recurrence<State = S, Weight = W>, S: Clone + Eq + Hash, W: Weight> Forest<R, S, W> {
    /// Runs the rule for a state, and returns the sum of the ways that it did not list.
    ///
    /// This is the rule's only caller, so the compiler inlines it and keeps the sum in registers.
    #[inline(never)]
    pub(super) fn ask(
        &self,
        slot: u32,
        task: Task<'_>,
        listing: &mut Listing<S, W>,
        gauge: &mut Gauge<'_>,
    ) -> Result<Value<W>, GaveUp> {
        let (grid, context) = (self.rule.grid(), &self.context);
        let (cells, uses, uses_by_weight) = match task {
            Task::List => (0, &mut [][..], 0.0),
            Task::Sum => (grid.cells(), &mut [][..], 0.0),
            Task::Spread { uses, uses_by_weight } => (grid.cells(), uses, uses_by_weight),
        };
        let mut recorder = Recorder::new(listing, context, gauge);
        let mut ways = Ways {
            grid,
            own: self.values.own.get(..cells).unwrap_or_default(),
            plain: self.values.plain.get(..cells).unwrap_or_default(),
            marks: &self.slots.marks,
            kept: &self.slots.kept,
            context,
            own_sum: W::zero(context),
            plain_sum: Plain::ZERO,
            uses,
            uses_by_weight,
            rest: &mut recorder,
        };
        self.rule.ways(self.state(slot), &mut ways);
        let Ways { own_sum, plain_sum, .. } = ways;
        recorder.finish()?;
        if !is_real::<W>() {
            Ok(Value::new(own_sum))
        } else if plain_sum.sum.is_finite() {
            Ok(Value::from_plain(plain_sum))
        } else {
            // Plain floats have overflowed, and wide ones may not.
            self.ask(slot, Task::List, listing, gauge)
        }
    }
}
