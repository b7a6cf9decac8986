//! Trees built from the root down, by a choice of way at each node.

use super::listing::Listing;
use super::{Forest, Recurrence};
use crate::budget::Gauge;
use crate::engine::trees::tree::Tree;
use crate::random;
use crate::weight::{Proportional, Weight};
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::hash::Hash;
use rand_core::Rng;

impl<R: Recurrence<State = S, Weight = W>, S: Clone + Eq + Hash, W: Weight> Forest<R, S, W> {
    /// Builds a tree level by level. `choose` gets each node's slot and ways, and returns the place
    /// of one in the listing.
    pub(super) fn descend(
        &self,
        mut choose: impl FnMut(u32, &Listing<S, W>, &mut Gauge<'_>) -> Option<usize>,
    ) -> Option<Tree<S>> {
        let budget = self.budget_for_a_tree();
        let (gauge, listing) = (&mut budget.gauge(), &mut Listing::new());
        let mut tree = Tree::of_root(self.state(self.root()));
        // It is never longer than the tree, which is charged for.
        let mut waiting = VecDeque::from([self.root()]);
        let mut node = 0;
        while let Some(slot) = waiting.pop_front() {
            self.list(slot, listing, gauge).ok()?;
            let (way, parts) = listing.get(choose(slot, listing, gauge)?);
            let children = tree.push(parts.iter().map(|&part| self.state(part)), gauge).ok()?;
            tree.join(node, way.choice, children);
            waiting.try_reserve(parts.len()).ok()?;
            waiting.extend(parts);
            node += 1;
        }
        Some(tree)
    }

    pub(crate) fn sample(&self, rng: &mut (impl Rng + ?Sized)) -> Option<Tree<S>>
    where
        W: Proportional,
    {
        if self.values.has_negative_float {
            return None;
        }
        let mut options = Vec::new();
        self.descend(|slot, listing, gauge| {
            options.clear();
            for (place, (way, parts)) in listing.iter().enumerate() {
                let share = self.share_of_way(slot, &way.weight, parts);
                gauge.push(&mut options, (place, share)).ok()?;
            }
            random::by_shares(&options, rng)
        })
    }
}
