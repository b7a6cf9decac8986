//! How much of a trellis's weight passes through each state and each move.

use super::weighted::{Node, Trellis};
use crate::engine::moves::AnyRule;
use crate::engine::table::Exact;
use crate::weight::{Proportional, Weight};
use alloc::vec::Vec;

impl<M: AnyRule<W>, W: Weight> Trellis<M, W> {
    /// Returns the forward weight: that of the paths from a start that reach `state` in `step`
    /// moves, whether or not they can go on to an accepted state.
    ///
    /// ```
    /// use stagewise::{BigUint, Budget, Rule, rule};
    ///
    /// let walks = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]);
    /// let loops = walks.trellis(6, |&x| x == 0, &Budget::new())?;
    /// assert_eq!((loops.forward(2, &0), loops.backward(2, &0)), (2_u32.into(), 6_u32.into()));
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    #[doc(alias("alpha", "filtering"))]
    pub fn forward(&self, step: usize, state: &M::State) -> W {
        self.at(step, state, |node| self.forward.get(node))
    }

    /// Returns the backward weight: that of the paths from `state`, after `step` moves, to an
    /// accepted state at the last step. It is zero if no start leads to the state at that step.
    ///
    /// ```
    /// use stagewise::{Budget, weighted_rule};
    ///
    /// // Three of four tosses of a fair coin were heads.
    /// let toss = weighted_rule(|heads: u32| [(heads + 1, 0.5), (heads, 0.5)]);
    /// let trellis = toss.tally([0]).trellis(4, |&heads| heads == 3, &Budget::new())?;
    /// // After two heads, exactly one of the other two tosses must be a head.
    /// assert_eq!(trellis.backward(2, &2), 0.5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "beta")]
    pub fn backward(&self, step: usize, state: &M::State) -> W {
        self.at(step, state, |node| self.backward.get(node))
    }

    /// Returns the total weight of the whole paths that are in `state` after `step` moves.
    ///
    /// Dividing it by the [`total`](Self::total) gives the marginal, exactly if the weights are
    /// fractions. If the weights are costs, it is the cost of the best path through the state.
    ///
    /// ```
    /// use stagewise::{Budget, weight::MinPlus, weighted_rule};
    ///
    /// let hops =
    ///     weighted_rule(|at: u32| [1, 2, 3].map(|hop| (at + hop, MinPlus::new(hop * hop))));
    /// let trips = hops.tally([0]).trellis(3, |&at| at == 6, &Budget::new())?;
    /// assert_eq!(
    ///     (trips.total(), trips.weight_through(1, &3)),
    ///     (MinPlus::new(12), MinPlus::new(14))
    /// );
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    #[doc(alias("max marginal", "min marginal"))]
    pub fn weight_through(&self, step: usize, state: &M::State) -> W {
        self.at(step, state, |node| self.through(node))
    }

    /// Returns each move that some path makes after `step` moves, with the weight of those paths.
    ///
    /// Two moves between the same states are listed separately. Summed over the steps, their
    /// marginals are the expected counts that the Baum-Welch algorithm and the gradient of a
    /// conditional random field need.
    ///
    /// ```
    /// use stagewise::{Budget, weighted_rule};
    ///
    /// // If three of four tosses were heads, so was the first, three times in four.
    /// let toss = weighted_rule(|heads: u32| [(heads + 1, 0.5), (heads, 0.5)]);
    /// let trellis = toss.tally([0]).trellis(4, |&heads| heads == 3, &Budget::new())?;
    /// let first: Vec<_> =
    ///     trellis.transitions(0).map(|toss| (*toss.target(), toss.marginal())).collect();
    /// assert_eq!(first, [(1, 0.75), (0, 0.25)]);
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    #[doc(alias("xi", "expected counts", "edge marginals", "baum welch", "baum-welch"))]
    pub fn transitions(&self, step: usize) -> impl Iterator<Item = Transition<'_, M::State, W>> {
        let (levels, context) = (&self.shape.levels, &self.origin.context);
        let width = if step < levels.depth() { levels.nodes(step).len() } else { 0 };
        (0..width).flat_map(move |place| {
            let node = Node { level: step, place };
            let (from, so_far) = (self.state(node), self.forward.get(self.number(node)));
            let mut used = Vec::new();
            self.for_each_hop(Some(node), |hop, weight, target| {
                let through =
                    so_far.times(&weight, context).times(&self.backward.get(target), context);
                if !through.is_zero() {
                    let weight = through.clone().into_weight();
                    let (to, choice) = (self.state(hop.to), hop.choice);
                    used.push(Transition { from, to, choice, weight, through, total: &self.total });
                }
            });
            used
        })
    }

    fn at(&self, step: usize, state: &M::State, weight: impl FnOnce(usize) -> Exact<W>) -> W {
        self.find(step, state)
            .map_or_else(|| W::zero(&self.origin.context), |node| weight(node).into_weight())
    }

    fn through(&self, node: usize) -> Exact<W> {
        self.forward.get(node).times(&self.backward.get(node), &self.origin.context)
    }
}

impl<M: AnyRule<W>, W: Proportional> Trellis<M, W> {
    /// Returns the posterior probability of being in `state` after `step` moves, which is the share
    /// of the total weight that passes through it.
    ///
    /// It is 0 if no path is there, or if `step` is past the last step.
    ///
    /// ```
    /// use stagewise::{BigUint, Budget, Rule, rule};
    ///
    /// // Twelve of the twenty walks that are home after six moves are home after two.
    /// let walks = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]);
    /// assert_eq!(walks.trellis(6, |&x| x == 0, &Budget::new())?.marginal(2, &0), 0.6);
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    #[doc(alias("posterior", "gamma", "smoothing", "predict_proba"))]
    pub fn marginal(&self, step: usize, state: &M::State) -> f64 {
        self.find(step, state).map_or(0.0, |node| self.through(node).share_of(&self.total))
    }

    /// Returns each state that some path is in after `step` moves, with its
    /// [`marginal`](Self::marginal).
    ///
    /// ```
    /// use stagewise::{BigUint, Budget, Rule, rule};
    ///
    /// let walks = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]);
    /// let loops = walks.trellis(6, |&x| x == 0, &Budget::new())?;
    /// assert!(loops.marginals(4).eq([(&-2, 0.2), (&0, 0.6), (&2, 0.2)]));
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    pub fn marginals(&self, step: usize) -> impl Iterator<Item = (&M::State, f64)> {
        let levels = &self.shape.levels;
        (levels.states(step).iter().zip(levels.nodes(step).map(|node| self.through(node))))
            .filter(|(_, through)| !through.is_zero())
            .map(|(state, through)| (state, through.share_of(&self.total)))
    }
}

/// One move of a [`Trellis`], and how much it is used. [`Trellis::transitions`] lists them.
///
/// ```
/// use stagewise::{Budget, weighted_rule};
///
/// // Three of four tosses of a fair coin were heads.
/// let toss = weighted_rule(|heads: u32| [(heads + 1, 0.5), (heads, 0.5)]);
/// let trellis = toss.tally([0]).trellis(4, |&heads| heads == 3, &Budget::new())?;
///
/// assert!(trellis.transitions(3).map(|last| *last.source()).eq([3, 2]));
/// assert!(trellis.transitions(3).all(|last| *last.target() == 3));
///
/// let tosses = (0..4).flat_map(|step| trellis.transitions(step));
/// let heads = tosses.filter(|toss| toss.choice() == 0);
/// assert_eq!(heads.map(|toss| toss.marginal()).sum::<f64>(), 3.0);
/// assert!(trellis.transitions(3).map(|last| *last.weight_through()).eq([0.0625, 0.1875]));
/// assert!(trellis.transitions(0).map(|first| first.marginal()).eq([0.75, 0.25]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Transition<'a, S, W> {
    from: &'a S,
    to: &'a S,
    choice: usize,
    weight: W,
    through: Exact<W>,
    total: &'a Exact<W>,
}

impl<'a, S, W> Transition<'a, S, W> {
    /// Returns the state before the move.
    pub fn source(&self) -> &'a S {
        self.from
    }

    /// Returns the state after the move.
    pub fn target(&self) -> &'a S {
        self.to
    }

    /// Returns the index of the move among the successors that the rule gave.
    pub fn choice(&self) -> usize {
        self.choice
    }

    /// Returns the total weight of the whole paths that make this move.
    pub fn weight_through(&self) -> &W {
        &self.weight
    }

    /// Returns the posterior probability of this move, which is its share of the total weight.
    pub fn marginal(&self) -> f64
    where
        W: Proportional,
    {
        self.through.share_of(self.total)
    }
}
