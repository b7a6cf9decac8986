//! The exact number of trees of each state, which puts them in an order.

use super::listing::Listing;
use super::{Forest, Recurrence};
use crate::budget::{Budget, GaveUp};
use crate::engine::trees::answers::Missing;
use crate::engine::trees::tree::Tree;
use crate::random;
use crate::weight::Weight;
use alloc::vec::Vec;
use core::hash::Hash;
use core::{iter, mem};
use num_bigint::BigUint;
use num_integer::Integer;
use rand_core::Rng;

pub(crate) struct Counts<'f, R, S, W: Weight> {
    pub(crate) forest: &'f Forest<R, S, W>,
    by_slot: Vec<BigUint>,
}

impl<'f, R, S, W> Counts<'f, R, S, W>
where
    R: Recurrence<State = S, Weight = W>,
    S: Clone + Eq + Hash,
    W: Weight,
{
    pub(crate) fn new(forest: &'f Forest<R, S, W>, budget: &Budget) -> Result<Self, GaveUp> {
        let (gauge, mut meter) = (&mut budget.gauge(), budget.meter());
        let mut counts = Self { forest, by_slot: gauge.filled(BigUint::ZERO, forest.slots.len())? };
        let listing = &mut Listing::new();
        for &slot in &forest.order {
            meter.step()?;
            forest.list(slot, listing, gauge)?;
            let mut count = BigUint::ZERO;
            for (_, parts) in listing.iter() {
                // A product of many parts can be far larger than anything that is held.
                let bits: u64 = parts.iter().map(|&part| counts.of(part).bits()).sum();
                budget.hold_bytes(bits / 8)?;
                match *parts {
                    [part] => count += counts.of(part),
                    _ => count += counts.of_way(parts),
                }
            }
            counts.by_slot[slot as usize] = gauge.keep(count)?;
        }
        Ok(counts)
    }

    pub(crate) fn total(&self) -> &BigUint {
        self.of(self.forest.root())
    }

    /// Trees are in the order of their root's way, then of their first part's tree, and so on.
    pub(crate) fn unrank(&self, rank: impl TryInto<BigUint>) -> Result<Tree<S>, Missing> {
        let rank = rank.try_into().ok().filter(|rank| rank < self.total());
        // The rank of each node among the trees of its state.
        let (mut ranks, mut node) = (alloc::vec![rank.ok_or(Missing::NoSolution)?], 0);
        let tree = self.forest.descend(|_, listing, gauge| {
            let mut rank = mem::take(&mut ranks[node]);
            node += 1;
            gauge.forget(&rank);
            let place = listing.iter().position(|(_, parts)| {
                let count = self.of_way(parts);
                let is_inside = rank < count;
                if !is_inside {
                    rank -= count;
                }
                is_inside
            });
            let place = place.ok_or(GaveUp::UnstableMoves)?;
            let (first, parts) = (ranks.len(), listing.get(place).1);
            gauge.resize(&mut ranks, first + parts.len(), BigUint::ZERO)?;
            for (own, &part) in ranks[first..].iter_mut().zip(parts).rev() {
                let (rest, digit) = rank.div_rem(self.of(part));
                (rank, *own) = (rest, gauge.keep(digit)?);
            }
            Ok(place)
        });
        Ok(tree?)
    }

    pub(crate) fn sample(&self, rng: &mut (impl Rng + ?Sized)) -> Result<Tree<S>, Missing> {
        if self.total().is_zero() {
            return Err(Missing::NoSolution);
        }
        self.unrank(random::below_big(rng, self.total()))
    }

    /// The trees in order. It ends after one that could not be made.
    pub(crate) fn iter(&self) -> impl Iterator<Item = Result<Tree<S>, GaveUp>> {
        let ranks = iter::successors(Some(BigUint::ZERO), |rank| Some(rank + 1_u32));
        ranks.map_while(|rank| match self.unrank(rank) {
            Ok(tree) => Some(Ok(tree)),
            Err(Missing::GaveUp(cause)) => Some(Err(cause)),
            Err(Missing::NoSolution) => None,
        })
    }

    /// The rank of a tree of the root, given as its nodes in preorder, each with its state and choice.
    pub(crate) fn rank(
        &self,
        nodes: impl IntoIterator<Item = (S, usize)>,
    ) -> Result<BigUint, Missing> {
        let (gauge, listing) = (&mut self.forest.gauge(), &mut Listing::new());
        // Each node that is still to come, with what one place in its own order adds to the rank.
        let mut expected = gauge.collect([(self.forest.root(), BigUint::ONE)])?;
        let mut rank = BigUint::ZERO;
        for (state, choice) in nodes {
            let next = expected.pop().filter(|&(slot, _)| self.forest.find(&state) == Some(slot));
            let (slot, mut stride) = next.ok_or(Missing::NoSolution)?;
            self.forest.list(slot, listing, gauge)?;
            let place = listing.iter().position(|(way, _)| way.choice == choice);
            let place = place.ok_or(Missing::NoSolution)?;
            let earlier = listing.iter().take(place).map(|(_, parts)| self.of_way(parts));
            rank += earlier.sum::<BigUint>() * &stride;
            gauge.forget(&stride);
            for &part in listing.get(place).1.iter().rev() {
                let own = gauge.keep(stride.clone())?;
                gauge.push(&mut expected, (part, own))?;
                stride *= self.of(part);
            }
        }
        if expected.is_empty() { Ok(rank) } else { Err(Missing::NoSolution) }
    }

    fn of(&self, slot: u32) -> &BigUint {
        &self.by_slot[slot as usize]
    }

    fn of_way(&self, parts: &[u32]) -> BigUint {
        match *parts {
            [] => BigUint::ONE,
            [part] => self.of(part).clone(),
            [left, right] => self.of(left).times(self.of(right), &()),
            // Halves of like size multiply faster than one long number and many short ones.
            _ => {
                let (left, right) = parts.split_at(parts.len() / 2);
                self.of_way(left).times(&self.of_way(right), &())
            }
        }
    }
}
