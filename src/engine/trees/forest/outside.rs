//! The outside pass, which hands the expected uses of each state down to its parts.
//!
//! It keeps no outside weights. A way takes the same share of its state's uses as of its state's
//! value, so every number is an expected count, and a plain float holds it at any depth.

use super::listing::Listing;
use super::values::is_real;
use super::ways::Task;
use super::{Forest, Recurrence};
use crate::budget::{Budget, GaveUp, owned_bytes};
use crate::weight::Proportional;
use alloc::vec::Vec;
use core::hash::Hash;

/// One way to build a state, or one move of a lattice, and how much it is used.
///
/// ```
/// use stagewise::{Budget, tree_rule};
///
/// let rule = tree_rule(|n: u32, ways| match n {
///     0 => ways.add(1.0, []),
///     _ => [(1.0, 1), (3.0, 2)].into_iter().for_each(|(w, parts)| ways.add(w, vec![0; parts])),
/// });
/// let chart = rule.chart(1, &Budget::new())?;
/// let way = &chart.marginals(&Budget::new())?.ways(&1)?[1];
/// assert_eq!((way.choice(), way.parts(), way.marginal()), (1, &[0, 0][..], 0.75));
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Way<S> {
    pub(crate) choice: usize,
    pub(crate) parts: Vec<S>,
    pub(crate) marginal: f64,
}

impl<S> Way<S> {
    /// Returns its index among the ways or moves that the rule gave for its state.
    pub fn choice(&self) -> usize {
        self.choice
    }

    /// Returns the states that it builds on. A move has one, which is its target.
    pub fn parts(&self) -> &[S] {
        &self.parts
    }

    /// Returns how often it is used on average, in a tree or path drawn in proportion to its weight.
    ///
    /// This is the derivative of the logarithm of the total by the logarithm of its weight.
    pub fn marginal(&self) -> f64 {
        self.marginal
    }
}

/// The expected uses of each state of a forest.
pub(crate) struct Uses<'f, R, S, W: Proportional> {
    forest: &'f Forest<R, S, W>,
    by_slot: Vec<f64>,
}

impl<'f, R, S, W> Uses<'f, R, S, W>
where
    R: Recurrence<State = S, Weight = W>,
    S: Clone + Eq + Hash,
    W: Proportional,
{
    pub(crate) fn new(forest: &'f Forest<R, S, W>, budget: &Budget) -> Result<Self, GaveUp> {
        if forest.values.has_negative_float {
            return Err(GaveUp::NegativeProbability);
        }
        let (gauge, mut meter) = (&mut budget.gauge(), budget.meter());
        let (mut uses, listing) = (gauge.filled(0.0, forest.slots.len())?, &mut Listing::new());
        let one = W::one(&forest.context);
        uses[forest.root() as usize] = f64::from(!forest.value(forest.root()).sum.is_zero());
        for &slot in forest.order.iter().rev() {
            meter.step()?;
            let own = uses[slot as usize];
            if !own.is_finite() {
                return Err(GaveUp::Overflow);
            }
            // An unused state is skipped only for floats. With any other weight it must still be
            // visited, since it may look unused because a negative weight cancelled its value.
            if own == 0.0 && is_real::<W>() {
                continue;
            }
            let task = match forest.values.plain.get(slot as usize).map(|plain| own / plain.sum) {
                Some(uses_by_weight) if uses_by_weight.is_normal() => {
                    Task::Spread { uses: &mut uses, uses_by_weight }
                }
                _ => Task::List,
            };
            forest.ask(slot, task, listing, gauge)?;
            forest.find_parts(slot, listing, gauge)?;
            for (way, parts) in listing.iter() {
                if !is_real::<W>() && way.weight.share_of(&one).is_sign_negative() {
                    return Err(GaveUp::NegativeProbability);
                }
                if own > 0.0 && !parts.is_empty() {
                    let used = own * forest.share_of_way(slot, &way.weight, parts);
                    parts.iter().for_each(|&part| uses[part as usize] += used);
                }
            }
        }
        Ok(Self { forest, by_slot: uses })
    }

    pub(crate) fn get(&self, state: &S) -> f64 {
        self.forest.find(state).map_or(0.0, |slot| self.by_slot[slot as usize])
    }

    /// The states that are used, each before its parts.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (S, f64)> {
        let used = self.forest.order.iter().rev().map(|&slot| (slot, self.by_slot[slot as usize]));
        used.filter(|&(_, uses)| uses > 0.0).map(|(slot, uses)| (self.forest.state(slot), uses))
    }

    /// The ways of a state that are used.
    pub(crate) fn ways(&self, state: &S) -> Result<Vec<Way<S>>, GaveUp> {
        let (forest, mut listing, mut used) = (self.forest, Listing::new(), Vec::new());
        let Some(slot) = forest.find(state).filter(|&slot| self.by_slot[slot as usize] > 0.0)
        else {
            return Ok(used);
        };
        let (gauge, own) = (&mut forest.gauge(), self.by_slot[slot as usize]);
        forest.list(slot, &mut listing, gauge)?;
        for (way, parts) in listing.iter() {
            let marginal = own * forest.share_of_way(slot, &way.weight, parts);
            if marginal > 0.0 {
                let parts = gauge.collect(parts.iter().map(|&part| forest.state(part)))?;
                gauge.own(parts.iter().map(owned_bytes).sum())?;
                gauge.push(&mut used, Way { choice: way.choice, parts, marginal })?;
            }
        }
        Ok(used)
    }
}

impl<R: Recurrence<State = S, Weight = W>, S: Clone + Eq + Hash, W: Proportional> Forest<R, S, W> {
    /// The share of a state's value that comes from one of its ways.
    #[inline]
    pub(super) fn share_of_way(&self, slot: u32, weight: &W, parts: &[u32]) -> f64 {
        self.value_of_way(weight, parts).sum.share_of(&self.value(slot).sum)
    }
}
