//! Trees built from the root down, by a choice of way at each node.

use super::listing::Listing;
use super::outside::Uses;
use super::{Forest, Recurrence};
use crate::budget::{Gauge, GaveUp};
use crate::engine::trees::answers::Missing;
use crate::engine::trees::tree::Tree;
use crate::random;
use crate::weight::{Proportional, Weight};
use alloc::vec::Vec;
use core::hash::Hash;
use rand_core::Rng;

impl<R: Recurrence<State = S, Weight = W>, S: Clone + Eq + Hash, W: Weight> Forest<R, S, W> {
    /// Builds a tree level by level. `choose` gets each node's slot and ways, and returns the place
    /// of one in the listing.
    pub(super) fn descend(
        &self,
        mut choose: impl FnMut(u32, &Listing<S, W>, &mut Gauge<'_>) -> Result<usize, GaveUp>,
    ) -> Result<Tree<S>, GaveUp> {
        let (gauge, listing) = (&mut self.gauge(), &mut Listing::new());
        let mut tree = Tree::of_root(self.state(self.root()));
        let (mut slots, mut node) = (gauge.collect([self.root()])?, 0);
        while let Some(&slot) = slots.get(node) {
            self.list(slot, listing, gauge)?;
            let (way, parts) = listing.get(choose(slot, listing, gauge)?);
            let children = tree.push(parts.iter().map(|&part| self.state(part)), gauge)?;
            tree.join(node, way.choice, children);
            gauge.reserve(&mut slots, parts.len())?;
            slots.extend(parts);
            node += 1;
        }
        Ok(tree)
    }

    pub(crate) fn sample(&self, rng: &mut (impl Rng + ?Sized)) -> Result<Tree<S>, Missing>
    where
        W: Proportional,
    {
        if self.values.has_negative_float {
            return Err(GaveUp::NegativeProbability.into());
        }
        if self.value(self.root()).sum.is_zero() {
            // Either there is no tree, or weights have cancelled, which the outside pass refuses.
            Uses::new(self, &self.budget)?;
            return Err(Missing::NoSolution);
        }
        let mut options = Vec::new();
        let tree = self.descend(|slot, listing, gauge| {
            options.clear();
            for (place, (way, parts)) in listing.iter().enumerate() {
                gauge.push(&mut options, (place, self.share_of_way(slot, &way.weight, parts)))?;
            }
            random::by_shares(&options, rng).ok_or_else(|| {
                let is_negative = options.iter().any(|&(_, share)| share < 0.0);
                if is_negative { GaveUp::NegativeProbability } else { GaveUp::UnstableMoves }
            })
        });
        Ok(tree?)
    }
}
