//! What a chain can expect to gain before it ends, from each of its states.

use crate::budget::{Budget, GaveUp};
use crate::engine::count::Tally;
use crate::engine::error::ModelError;
use crate::engine::markov::linear::Unknown;
use crate::engine::moves::{AnyRule, Steady};
use crate::engine::table::StateSet;
use crate::engine::table::Store;
use crate::weight::{Chance, Weight};
use alloc::vec::Vec;
use core::hash::Hash;

/// The expected total reward of a Markov chain from each of its states, as
/// [`Tally::expected_rewards`] finds it.
///
/// ```
/// use stagewise::{Budget, weighted_rule};
///
/// // Toss a coin until it shows two heads in a row. The state is the current run.
/// let toss = weighted_rule(|run: u8| [(run + 1, 0.5), (0, 0.5)]);
/// let chain = toss.tally([0]).absorbing(|&run| run == 2);
/// let tosses = chain.expected_rewards(|_, _| 1.0, &Budget::new())?;
///
/// assert_eq!(tosses.at_start(), &6.0);
/// assert_eq!((tosses.get(&1), tosses.get(&9)), (Some(&4.0), None));
/// assert!(tosses.iter().eq([(&0, &6.0), (&1, &4.0), (&2, &0.0)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct ExpectedRewards<S, W> {
    states: StateSet<S>,
    values: Vec<W>,
    at_start: W,
}

impl<M: AnyRule<W>, W: Weight, K: Store<M::State>> Tally<M, W, K> {
    /// Treats the rule as a Markov chain, and finds the expected sum of rewards until it ends, from
    /// every state that it can reach.
    ///
    /// `reward` is given the states before and after a move, and may return a negative number. A
    /// reward of 1 for every move gives the expected number of steps from each state. A reward of 1
    /// for each winning move gives the probability of winning. The moves from an absorbing state to
    /// itself earn nothing.
    ///
    /// [`absorption`](Self::absorption) describes the requirements on the chain, the method and its
    /// accuracy.
    ///
    /// ```
    /// use stagewise::{Budget, weighted_rule};
    ///
    /// // Tosses until three heads in a row. The state is the present run.
    /// let toss = weighted_rule(|run: u8| [(run + 1, 0.5), (0, 0.5)]);
    /// let tosses = toss
    ///     .tally([0])
    ///     .absorbing(|&run| run == 3)
    ///     .expected_rewards(|_, _| 1.0, &Budget::new())?;
    /// assert_eq!(tosses.at_start(), &14.0);
    /// assert!(tosses.iter().eq([(&0, &14.0), (&1, &12.0), (&2, &8.0), (&3, &0.0)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`absorption`](Self::absorption) does. It also fails if a reward is not finite, or
    /// if the chain can go on for ever among moves that have rewards.
    #[doc(alias("expected cost", "markov reward process", "policy evaluation"))]
    pub fn expected_rewards(
        &self,
        mut reward: impl FnMut(&M::State, &M::State) -> W,
        budget: &Budget,
    ) -> Result<ExpectedRewards<M::State, W>, ModelError<M::State>>
    where
        M: Steady,
        W: Chance,
    {
        let chain = self.chain(budget)?;
        let (states, gauge) = (&chain.states, &mut chain.gauge.clone());
        let mut values = chain.zeros(states.len());
        for members in chain.components.iter() {
            let is_closed = chain.is_closed(members);
            if is_closed && members.len() == 1 {
                continue;
            }
            let mut known = chain.zeros(members.len());
            for (node, sum) in members.iter().map(|&node| node as usize).zip(&mut known) {
                for (target, chance) in chain.moves(node) {
                    let gain = reward(states.state(node), states.state(target));
                    gain.check()?;
                    if is_closed && !gain.is_zero() {
                        return Err(ModelError::new(GaveUp::Endless, [states.state(node).clone()]));
                    }
                    // The values in this component are still zero.
                    let mut gain = gain.to_number();
                    gain.plus(&values[target], &());
                    sum.plus(&chance.times(&gain, &()), &());
                }
                gauge.tick()?;
            }
            if !is_closed {
                let solved = chain.solve(members, Unknown::Values, known, gauge)?;
                for (&node, value) in members.iter().zip(solved) {
                    values[node as usize] = gauge.keep(value)?;
                }
            }
        }
        let mut at_start = W::Number::zero(&());
        for (chance, value) in chain.starts.iter().zip(&values) {
            at_start.plus(&chance.times(value, &()), &());
        }
        let values = values.into_iter().map(W::from_number).collect();
        Ok(ExpectedRewards { states: chain.states, values, at_start: W::from_number(at_start) })
    }
}

impl<S: Eq + Hash, W> ExpectedRewards<S, W> {
    /// Returns the expected reward from the start. With several starts, it is their weighted mean.
    pub fn at_start(&self) -> &W {
        &self.at_start
    }

    /// Returns the expected reward from `state` on, or `None` if the starts cannot reach it.
    pub fn get(&self, state: &S) -> Option<&W> {
        self.states.place_of(state).map(|node| &self.values[node])
    }

    /// Returns each state with its expected reward, in breadth-first order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&S, &W)> {
        self.states.states().zip(&self.values)
    }
}
