//! All the paths of one length, with the sums of a forward and a backward pass.

use super::forward::forward;
use super::lattice::Lattice;
use crate::budget::{Budget, Gauge, GaveUp};
use crate::engine::path::Path;
use crate::engine::rule::any_rule::AnyRule;
use crate::engine::tally::Tally;
use crate::engine::watch::listed_bytes;
use crate::weight::{Private, Weight};
use alloc::vec::Vec;
use core::fmt;
use core::hash::{BuildHasher, Hash};
use foldhash::fast::FixedState;
use hashbrown::HashTable;

/// All the paths of one length with their weights, ready for questions about any part of them.
///
/// [`Tally::trellis`] makes one. For a hidden Markov model it holds what the forward-backward
/// algorithm finds, and it serves a conditional random field or a lattice of guesses as well.
///
/// | You want | Call |
/// |---|---|
/// | the likelihood, or the partition function | [`total`](Self::total) |
/// | the posterior of a state at a step | [`marginal`](Self::marginal), [`marginals`](Self::marginals) |
/// | the same for any weight, or exactly | [`weight_through`](Self::weight_through) |
/// | how much each move is used | [`transitions`](Self::transitions) |
/// | a path drawn in proportion to its weight | [`sample`](Self::sample) |
/// | Viterbi's path, and the next best | [`best_paths`](Self::best_paths) |
///
/// A `step` in these calls counts the moves made, so it is an index into [`Path::states`]: step 0
/// holds the starts. The [manual](crate::guide::chances) has whole recipes.
///
/// ```
/// use stagewise::{Budget, weight::Prob, weighted_rule};
///
/// // A fair walk of 2,000 moves, given that it ends where it began.
/// let walk = weighted_rule(|x: i32| [x - 1, x + 1].map(|to| (to.rem_euclid(8), Prob::new(0.5))));
/// let trellis = walk.tally([0]).trellis(2_000, |&x| x == 0, &Budget::new())?;
/// assert_eq!(format!("{:.4}", trellis.total()), "0.2500");
/// assert_eq!(format!("{:.4}", trellis.marginal(1_998, &0)), "0.5000");
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
#[doc(alias("lattice", "forward backward", "hidden markov model", "HMM", "CRF"))]
pub struct Trellis<M: AnyRule<W>, W: Weight> {
    pub(super) lattice: Lattice<M, W>,
    /// For each node, the weight of the ways from a start to it, and from it to an end.
    pub(super) forward: Vec<W>,
    pub(super) backward: Vec<W>,
    pub(super) total: W,
    index: HashTable<Slot>,
}

/// Where a state is stored, and where the states of its level begin.
#[derive(Clone, Copy)]
struct Slot {
    own: u32,
    first: u32,
}

/// A state at one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Node {
    pub(super) level: usize,
    pub(super) place: usize,
}

/// A way into a node: which start or which move it is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hop {
    pub(super) to: Node,
    pub(super) choice: usize,
}

impl<M: AnyRule<W>, W: Weight> Tally<M, W> {
    /// Runs the forward-backward algorithm over all the paths of exactly `moves` moves to a state
    /// for which `accept` returns true.
    ///
    /// The [`Trellis`] gives the total weight, posteriors, samples and the best paths. It holds two
    /// weights for each state at each step. It does not store the weights of the moves, but asks
    /// the rule again in each pass. So if a weight is slow to compute, as a density can be, have
    /// the rule read it from a table.
    ///
    /// ```
    /// use stagewise::{Budget, weight::Prob, weighted_step_rule};
    ///
    /// // The die is swapped one time in ten. The loaded one shows six half the time.
    /// let rolls = [2, 6, 6, 6, 6, 1, 3, 4, 2, 5];
    /// let shows = |loaded: bool, roll: u8| {
    ///     if !loaded {
    ///         1.0 / 6.0
    ///     } else if roll == 6 {
    ///         0.5
    ///     } else {
    ///         0.1
    ///     }
    /// };
    /// let casino = weighted_step_rule(|was: bool, step| {
    ///     [(was, 0.9), (!was, 0.1)]
    ///         .map(|(is, swap)| (is, Prob::new(swap * shows(is, rolls[step]))))
    /// });
    /// let trellis = casino.tally([false]).trellis(10, |_| true, &Budget::new())?;
    /// assert!(trellis.marginal(4, &true) > 0.7 && trellis.marginal(9, &true) < 0.3);
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the budget runs out, where each move costs one step. It also fails if the total
    /// overflows, is too small for `f64`, or depends on NaN or on a negative `Prob`. If there is no
    /// path, the call succeeds and the total is zero.
    #[doc(alias("forward backward", "posterior", "forward-backward", "forward algorithm", "hmm"))]
    pub fn trellis(
        &self,
        moves: u64,
        mut accept: impl FnMut(&M::State) -> bool,
        budget: &Budget,
    ) -> Result<Trellis<M, W>, GaveUp> {
        let (context, gauge) = (&self.context, &mut budget.gauge());
        let (lattice, forward) = forward(self, moves, gauge)?;
        gauge.charge(0, forward.len() * size_of::<W>());
        gauge.tick()?;
        let mut backward = budget.filled(W::zero(context), forward.len())?;
        let (levels, mut total) = (&lattice.levels, W::zero(context));
        for (state, node) in levels.newest().iter().zip(levels.nodes(levels.depth())) {
            if accept(state) {
                backward[node] = W::one(context);
                total.plus(&forward[node], context);
            }
            gauge.tick()?;
        }
        let report = |level: usize| budget.report(moves - level as u64 / 2, moves);
        lattice.backward(&mut backward, |weight| weight, gauge, report)?;
        let index = index_states(&lattice, gauge)?;
        let trellis = Trellis { lattice, forward, backward, total, index };
        trellis.check_total(gauge)?;
        budget.report(1, 1);
        Ok(trellis)
    }
}

impl<M: AnyRule<W>, W: Weight> Trellis<M, W> {
    /// Returns the total weight of all the paths, which is zero if there is none.
    ///
    /// For a hidden Markov model, this is the likelihood of the observations.
    ///
    /// ```
    /// use stagewise::{Budget, weighted_rule};
    ///
    /// // Three of four tosses of a fair coin were heads.
    /// let toss = weighted_rule(|heads: u32| [(heads + 1, 0.5), (heads, 0.5)]);
    /// let trellis = toss.tally([0]).trellis(4, |&heads| heads == 3, &Budget::new())?;
    /// assert_eq!(trellis.total(), 4.0 / 16.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("likelihood", "partition function", "evidence"))]
    pub fn total(&self) -> W {
        self.total.clone()
    }

    /// The number of a state at a step, if a path from a start leads there.
    pub(super) fn find(&self, step: usize, state: &M::State) -> Option<usize> {
        let levels = &self.lattice.levels;
        let slots = Some(levels.slots(step)).filter(|slots| !slots.is_empty())?;
        let first = slots.start as u32;
        let is_it =
            |slot: &Slot| slot.first == first && levels.stored()[slot.own as usize] == *state;
        let slot = self.index.find(hash(first, state), is_it)?;
        Some(levels.nodes(step).start + (slot.own - first) as usize)
    }

    pub(super) fn number(&self, node: Node) -> usize {
        self.lattice.levels.nodes(node.level).start + node.place
    }

    pub(super) fn is_last(&self, node: Node) -> bool {
        node.level == self.lattice.levels.depth()
    }

    /// Shows `visit` each hop out of a node that is not last, or each into a start, with its weight
    /// and the value that `by_node` has for its target.
    pub(super) fn for_each_hop<'v, V>(
        &self,
        from: Option<Node>,
        by_node: &'v [V],
        mut visit: impl FnMut(Hop, W, &'v V),
    ) {
        let level = from.map_or(0, |node| node.level + 1);
        let values = &by_node[self.lattice.levels.nodes(level)];
        let hop = |place, choice| Hop { to: Node { level, place }, choice };
        let Some(from) = from else {
            let starts = self.forward.iter().zip(values).enumerate();
            return starts
                .for_each(|(place, (w, value))| visit(hop(place, place), w.clone(), value));
        };
        self.lattice.moves_from(from.level).for_each(from.place, values, |next, value| {
            let weight = next.weight.unwrap_or_else(|| W::one(&self.lattice.context));
            visit(hop(next.to, next.choice), weight, value);
        });
    }

    pub(super) fn state(&self, node: Node) -> &M::State {
        &self.lattice.levels.states(node.level)[node.place]
    }

    pub(super) fn path_along(&self, hops: impl IntoIterator<Item = Hop>) -> Path<M::State> {
        Path::new(hops.into_iter().map(|hop| (self.state(hop.to).clone(), hop.choice)))
    }

    /// Fails if either pass has lost the total.
    fn check_total(&self, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        let context = &self.lattice.context;
        let mut from_behind = W::zero(context);
        self.for_each_hop(None, &self.backward, |_, start, rest| {
            from_behind.plus(&start.times(rest, context), context);
        });
        for total in [self.total(), from_behind] {
            total.check_value(Private)?;
            let is_tiny = to_float(total).is_some_and(|total| total.abs() < f64::MIN_POSITIVE);
            if is_tiny && self.has_paths_that_cannot_cancel(gauge)? {
                return Err(GaveUp::Underflow);
            }
        }
        Ok(())
    }

    /// Whether there is a path, and no start or move has a negative float for its weight.
    fn has_paths_that_cannot_cancel(&self, gauge: &mut Gauge<'_>) -> Result<bool, GaveUp> {
        let levels = &self.lattice.levels;
        let mut is_so = !self.backward[levels.nodes(levels.depth())].iter().all(W::is_zero);
        let nodes = (0..levels.depth()).flat_map(|level| {
            (0..levels.nodes(level).len()).map(move |place| Node { level, place })
        });
        for from in [None].into_iter().chain(nodes.map(Some)) {
            if !is_so {
                break;
            }
            self.for_each_hop(from, &self.backward, |_, weight, _| {
                is_so &= to_float(weight).is_some_and(|weight| weight >= 0.0);
            });
            gauge.tick()?;
        }
        Ok(is_so)
    }
}

fn to_float<W: Weight>(mut weight: W) -> Option<f64> {
    weight.as_float(Private).copied()
}

fn hash(first_slot: u32, state: &impl Hash) -> u64 {
    FixedState::default().hash_one((first_slot, state))
}

fn index_states<M: AnyRule<W>, W: Weight>(
    lattice: &Lattice<M, W>,
    gauge: &mut Gauge<'_>,
) -> Result<HashTable<Slot>, GaveUp> {
    let (levels, states) = (&lattice.levels, lattice.levels.stored());
    gauge.charge(0, states.len() * listed_bytes::<Slot>());
    gauge.check()?;
    let hash_of = |slot: &Slot| hash(slot.first, &states[slot.own as usize]);
    let mut index = HashTable::with_capacity(states.len());
    for slots in (0..=levels.depth()).map(|level| levels.slots(level)) {
        for own in index.len()..slots.end {
            let slot = Slot { own: own as u32, first: slots.start as u32 };
            index.insert_unique(hash_of(&slot), slot, hash_of);
            gauge.tick()?;
        }
    }
    Ok(index)
}

impl<M: AnyRule<W>, W: Weight> Clone for Trellis<M, W> {
    fn clone(&self) -> Self {
        Self {
            lattice: self.lattice.clone(),
            forward: self.forward.clone(),
            backward: self.backward.clone(),
            total: self.total(),
            index: self.index.clone(),
        }
    }
}

impl<M: AnyRule<W>, W: Weight + fmt::Debug> fmt::Debug for Trellis<M, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trellis")
            .field("nodes", &self.forward.len())
            .field("total", &self.total)
            .finish_non_exhaustive()
    }
}
