//! The best path of a given length: a trellis that keeps only the best edge into each node.

use super::unrolled::Unrolled;
use crate::budget::{Budget, GaveUp};
use crate::engine::arena::{Arena, Link};
use crate::engine::path::Path;
use crate::engine::rule::any_rule::AnyRule;
use crate::engine::step::extended;
use crate::engine::tally::Tally;
use crate::engine::watch::{Unwatched, Watch, listed_bytes};
use crate::weight::{Private, Selective};
use alloc::vec::Vec;
use core::mem;

pub(crate) type Found<S, W> = Result<Option<(Path<S>, W)>, GaveUp>;

#[derive(Clone, Copy)]
pub(crate) enum Lengths {
    Exactly(u64),
    UpTo(u64),
}

impl<M: AnyRule<W>, W: Selective> Tally<M, W> {
    /// Finds the best path of exactly `moves` moves to a state for which `accept` returns true,
    /// with its weight. Returns `None` if there is no such path.
    ///
    /// This is the Viterbi algorithm for costs, gains or logarithms of probabilities. With `Prob`
    /// or `f64` weights, use [`Trellis::best_paths`](crate::engine::Trellis::best_paths) instead.
    /// It holds the states of every step. If several paths are equally good, it is unspecified
    /// which one you get.
    ///
    /// ```
    /// use stagewise::{Budget, weight::MinPlus, weighted_step_rule};
    ///
    /// // The cheapest way down a triangle.
    /// let rows: [&[u32]; 3] = [&[3, 4], &[6, 5, 7], &[4, 1, 8, 3]];
    /// let down =
    ///     weighted_step_rule(|i: usize, row| [i, i + 1].map(|j| (j, MinPlus::new(rows[row][j]))));
    /// let (path, cost) = down.tally([0]).best_path(3, |_| true, &Budget::new())?.unwrap();
    /// assert_eq!((path.states(), cost), (&[0, 0, 1, 1][..], MinPlus::new(9)));
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the budget runs out, where each move costs one step. It also fails if the weight of
    /// a path that might be the best overflows or is NaN.
    #[doc(alias = "viterbi")]
    #[expect(clippy::type_complexity, reason = "an alias would hide the answer's shape")]
    pub fn best_path(
        &self,
        moves: u64,
        accept: impl FnMut(&M::State) -> bool,
        budget: &Budget,
    ) -> Result<Option<(Path<M::State>, W)>, GaveUp> {
        self.best_path_of(Lengths::Exactly(moves), accept, budget)
    }

    pub(crate) fn best_path_of(
        &self,
        lengths: Lengths,
        mut accept: impl FnMut(&M::State) -> bool,
        budget: &Budget,
    ) -> Found<M::State, W> {
        let (Lengths::Exactly(moves) | Lengths::UpTo(moves)) = lengths;
        let (context, gauge) = (&self.context, &mut budget.gauge());
        let (mut levels, starts) = Unrolled::new(self.starts(), gauge);
        let mut links = Arena::default();
        starts.into_iter().for_each(|choice| links.push(Link::start(choice), gauge));
        let mut weights: Vec<W> =
            self.iter().map(|(_, weight)| gauge.keep(weight.clone())).collect();
        gauge.charge(0, weights.len() * listed_bytes::<W>());
        let (mut next, mut best) = (Vec::new(), BestEnd::new(context));
        for done in 0..=moves {
            let nodes = levels.nodes(levels.depth());
            if done == moves || matches!(lengths, Lengths::UpTo(_)) {
                for ((state, weight), node) in
                    levels.newest().iter().zip(&weights).zip(nodes.clone())
                {
                    if !weight.is_zero() && accept(state) {
                        best.offer(node, weight, context);
                    }
                }
            }
            if done == moves || weights.iter().all(W::is_zero) {
                break;
            }
            budget.report(done, moves);
            budget.spend(1)?;
            let is_live = |place: usize| !weights[place].is_zero();
            levels.expand(
                self.coming_step().later(done),
                is_live,
                gauge,
                |source, hop, gauge| {
                    let weight = extended(&weights[source], hop.weight.as_ref(), context);
                    let link = Link::new(nodes.start + source, hop.choice);
                    if hop.to == next.len() {
                        gauge.charge(0, listed_bytes::<W>());
                        next.push(gauge.keep(weight.into_owned()));
                        links.push(link, gauge);
                    } else if gauge.improve(&mut next[hop.to], &weight, context) {
                        links.relink(nodes.end + hop.to, link);
                    }
                },
            )?;
            levels.close_level(gauge);
            for weight in weights.drain(..) {
                gauge.release(0, listed_bytes::<W>() + weight.heap_bytes());
            }
            mem::swap(&mut weights, &mut next);
        }
        budget.report(1, 1);
        best.into_path(&links, |node| levels.stored()[node].clone())
    }
}

/// The first of the best nodes at which a path may end.
pub(crate) struct BestEnd<W> {
    weight: W,
    node: Option<usize>,
}

impl<W: Selective> BestEnd<W> {
    pub(crate) fn new(context: &W::Context) -> Self {
        Self { weight: W::zero(context), node: None }
    }

    pub(crate) fn offer(&mut self, node: usize, weight: &W, context: &W::Context) {
        if Unwatched.improve(&mut self.weight, weight, context) {
            self.node = Some(node);
        }
    }

    pub(crate) fn into_path<S>(self, links: &Arena, state_of: impl Fn(usize) -> S) -> Found<S, W> {
        check_known(&self.weight)?;
        Ok(self.node.map(|end| (links.path(end, state_of), self.weight)))
    }
}

/// Fails if a weight has lost its value, so that no path of that weight can be called the best.
#[inline]
pub(crate) fn check_known<W: Selective>(weight: &W) -> Result<(), GaveUp> {
    match weight.has_overflowed() {
        false => Ok(()),
        true if weight.is_nan(Private) => Err(GaveUp::NotANumber),
        true => Err(GaveUp::Overflow),
    }
}
