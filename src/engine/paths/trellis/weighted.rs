//! All the paths of one length, with the sums of a forward and a backward pass.

use super::backward::backward;
use super::forward::forward;
use super::levels::Shape;
use crate::budget::{Budget, Gauge, GaveUp};
use crate::engine::count::Tally;
use crate::engine::moves::{AnyRule, Origin, ToWide};
use crate::engine::table::{Exact, Path, Store, Sums, make_room_in};
use crate::weight::Weight;
use crate::weight::wide::has_floats;
use alloc::sync::Arc;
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
///
/// A trellis holds 32 bytes for each state at each step, with `Prob`. It does not store the weights
/// of the moves, but asks the rule again in each pass, so work out costly emissions in a table
/// beforehand. It is fastest when the same moves are possible at every step, and only their weights
/// change. Where they differ, it also holds each step's states, and four bytes for each move. If
/// every state moves to every state, list the targets in the same order each time, from an array, a
/// range or a slice and without a filter. The compiler can then vectorise the forward pass.
///
/// # A spelling corrector's five best
///
/// Each typed letter may be a slip for its neighbour on the keyboard. The state is the part of a
/// word that has been read, so only paths that stay within the dictionary survive.
///
/// ```
/// use stagewise::{Budget, weight::Prob, weighted_step_rule};
/// use std::collections::BTreeSet;
///
/// let dictionary = [
///     ("car", 90.0), ("cat", 40.0), ("cut", 60.0), ("far", 70.0),
///     ("fat", 20.0), ("vat", 1.0), ("bat", 9.0),
/// ];
/// let typed = b"vat";
/// let are_neighbours = |a: u8, b: u8| {
///     let keyboard = b"qwertyuiop asdfghjkl zxcvbnm";
///     keyboard.windows(2).any(|keys| keys == [a, b] || keys == [b, a])
/// };
/// let slip = |meant: u8, hit: u8| match meant {
///     _ if meant == hit => 0.9,
///     _ if are_neighbours(meant, hit) => 0.04,
///     _ => 0.001,
/// };
/// let frequency = |word: &str| dictionary.iter().find(|e| e.0 == word).map(|e| e.1);
///
/// let letters = weighted_step_rule(|read: &str, step| {
///     let words = dictionary.iter().filter(|(word, _)| word.starts_with(read));
///     let longer: BTreeSet<&str> = words.filter_map(|(word, _)| word.get(..=step)).collect();
///     longer.into_iter().map(move |next| {
///         // A word's frequency counts at its last letter.
///         let prior = frequency(next).filter(|_| step + 1 == typed.len()).unwrap_or(1.0);
///         (next, Prob::new(prior * slip(next.as_bytes()[step], typed[step])))
///     })
/// });
/// let is_word = |read: &&str| frequency(read).is_some();
/// let trellis = letters.tally([""]).trellis(3, is_word, &Budget::new())?;
///
/// let guesses: Vec<String> = (trellis.best_paths().take(5))
///     .map(|(path, weight)| format!("{} {:.2}", path.end(), weight / trellis.total()))
///     .collect();
/// assert_eq!(guesses, ["cat 0.53", "vat 0.30", "bat 0.12", "car 0.05", "fat 0.01"]);
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
#[doc(alias("forward backward", "hidden markov model", "HMM", "CRF"))]
pub struct Trellis<M: AnyRule<W>, W: Weight> {
    pub(super) origin: Origin<M, W>,
    pub(super) shape: Shape<M::State>,
    /// For each place of the last level, whether a path may end there.
    pub(super) is_end: Vec<bool>,
    /// For each node, the weight of the paths from a start to it, and from it to an end.
    pub(super) forward: Sums<W>,
    pub(super) backward: Sums<W>,
    pub(super) total: Exact<W>,
    index: HashTable<Slot>,
    /// The limit on memory of the calls that take no budget.
    pub(super) budget: Arc<Budget>,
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

impl<M: AnyRule<W>, W: Weight, K: Store<M::State>> Tally<M, W, K> {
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
    /// Fails if the budget runs out, where each of the `moves` costs one step. It also fails if the total
    /// overflows, is too small for `f64`, or depends on NaN or on a negative `Prob`. If there is no
    /// path, the call succeeds and the total is zero.
    #[doc(alias("forward backward", "posterior", "forward-backward", "forward algorithm", "hmm"))]
    pub fn trellis(
        &self,
        moves: u64,
        accept: impl FnMut(&M::State) -> bool,
        budget: &Budget,
    ) -> Result<Trellis<M, W>, GaveUp> {
        let (origin, mut gauge) = self.origin(budget)?;
        let (context, gauge) = (&self.context, &mut gauge);
        let (shape, is_end, [forward, backward]) = if const { has_floats::<W>() } {
            let (shape, is_end, sums) = both_passes(
                &origin.converted::<ToWide<W>>(context.clone(), gauge)?,
                moves,
                accept,
                gauge,
            )?;
            (shape, is_end, sums.map(Sums::wide))
        } else {
            let (shape, is_end, sums) = both_passes(&origin, moves, accept, gauge)?;
            (shape, is_end, sums.map(Sums::own))
        };
        let [mut total, mut from_behind] = [(); 2].map(|()| Exact::new(W::zero(context)));
        for (node, _) in
            shape.levels.nodes(shape.levels.depth()).zip(&is_end).filter(|&(_, &is_end)| is_end)
        {
            total.plus(&forward.get(node), context);
        }
        for node in shape.levels.nodes(0) {
            from_behind.plus(&forward.get(node).times(&backward.get(node), context), context);
        }
        // An overflow or a NaN may show in only one of the two passes.
        total.check(context).and(from_behind.check(context))?;
        let index = index_states(&shape, gauge)?;
        budget.report(1, 1);
        Ok(Trellis {
            origin,
            shape,
            is_end,
            forward,
            backward,
            total,
            index,
            budget: budget.for_later(),
        })
    }
}

#[expect(clippy::type_complexity, reason = "an alias would hide the answer's shape")]
fn both_passes<M: AnyRule<W>, W: Weight>(
    origin: &Origin<M, W>,
    moves: u64,
    accept: impl FnMut(&M::State) -> bool,
    gauge: &mut Gauge<'_>,
) -> Result<(Shape<M::State>, Vec<bool>, [Vec<W>; 2]), GaveUp> {
    let (shape, forward) = forward(origin, moves, gauge)?;
    let is_end = gauge.collect(shape.levels.newest().iter().map(accept))?;
    let backward = backward(origin, &shape, &is_end, gauge)?;
    Ok((shape, is_end, [forward, backward]))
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
        self.total.clone().into_weight()
    }

    /// The number of a state at a step, if a path from a start leads there.
    pub(super) fn find(&self, step: usize, state: &M::State) -> Option<usize> {
        let levels = &self.shape.levels;
        let slots = Some(levels.slots(step)).filter(|slots| !slots.is_empty())?;
        let first = slots.start as u32;
        let is_it =
            |slot: &Slot| slot.first == first && levels.stored()[slot.own as usize] == *state;
        let slot = self.index.find(hash(first, state), is_it)?;
        Some(levels.nodes(step).start + (slot.own - first) as usize)
    }

    pub(super) fn number(&self, node: Node) -> usize {
        self.shape.levels.nodes(node.level).start + node.place
    }

    pub(super) fn is_last(&self, node: Node) -> bool {
        node.level == self.shape.levels.depth()
    }

    /// Shows `visit` each hop out of a node that is not last, or each into a start, with its weight
    /// and the number of its target.
    pub(super) fn for_each_hop(
        &self,
        from: Option<Node>,
        mut visit: impl FnMut(Hop, Exact<W>, usize),
    ) {
        let level = from.map_or(0, |node| node.level + 1);
        let nodes = self.shape.levels.nodes(level);
        let hop = |place, choice| Hop { to: Node { level, place }, choice };
        let Some(from) = from else {
            return nodes
                .for_each(|place| visit(hop(place, place), self.forward.get(place), place));
        };
        let moves = self.shape.moves_from(from.level, self.origin.step(from.level as u64));
        moves.for_each(from.place, nodes.len(), |next| {
            let weight = next.weight.unwrap_or_else(|| W::one(&self.origin.context));
            visit(hop(next.to, next.choice), Exact::new(weight), nodes.start + next.to);
        });
    }

    pub(super) fn state(&self, node: Node) -> &M::State {
        &self.shape.levels.states(node.level)[node.place]
    }

    pub(super) fn path_along(&self, hops: impl IntoIterator<Item = Hop>) -> Path<M::State> {
        Path::new(hops.into_iter().map(|hop| (self.state(hop.to).clone(), hop.choice)))
    }
}

fn hash(first_slot: u32, state: &impl Hash) -> u64 {
    FixedState::default().hash_one((first_slot, state))
}

fn index_states<S: Clone + Eq + Hash>(
    shape: &Shape<S>,
    gauge: &mut Gauge<'_>,
) -> Result<HashTable<Slot>, GaveUp> {
    let (levels, states) = (&shape.levels, shape.levels.stored());
    let hash_of = |slot: &Slot| hash(slot.first, &states[slot.own as usize]);
    let mut index = HashTable::new();
    for slots in (0..=levels.depth()).map(|level| levels.slots(level)) {
        for own in index.len()..slots.end {
            let slot = Slot { own: own as u32, first: slots.start as u32 };
            make_room_in(&mut index, hash_of, gauge)?;
            index.insert_unique(hash_of(&slot), slot, hash_of);
            gauge.tick()?;
        }
    }
    Ok(index)
}

impl<M: AnyRule<W>, W: Weight> Clone for Trellis<M, W> {
    fn clone(&self) -> Self {
        Self {
            origin: self.origin.clone(),
            shape: self.shape.clone(),
            is_end: self.is_end.clone(),
            forward: self.forward.clone(),
            backward: self.backward.clone(),
            total: self.total.clone(),
            index: self.index.clone(),
            budget: self.budget.clone(),
        }
    }
}

impl<M: AnyRule<W>, W: Weight + fmt::Debug> fmt::Debug for Trellis<M, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trellis")
            .field("nodes", &self.forward.len())
            .field("total", &self.total())
            .finish_non_exhaustive()
    }
}
