//! Where a chain ends, and how long it takes.

use crate::budget::{Budget, GaveUp};
use crate::engine::count::Tally;
use crate::engine::error::ModelError;
use crate::engine::moves::{AnyRule, Steady};
use crate::engine::table::StateSet;
use crate::engine::table::Store;
use crate::weight::{Chance, Weight, sum};
use alloc::vec;
use alloc::vec::Vec;
use core::hash::Hash;

/// Where an absorbing Markov chain ends and how long it takes, as [`Tally::absorption`] finds.
///
/// ```
/// use stagewise::{Budget, weighted_rule};
///
/// // Bet one coin at a time on a fair toss, until you have none or four.
/// let bet = weighted_rule(|coins: u32| [(coins + 1, 0.5), (coins - 1, 0.5)]);
/// let game = bet.tally([1]).absorbing(|&coins| coins % 4 == 0).absorption(&Budget::new())?;
///
/// let ends = game.ends().map(|(coins, chance)| format!("{coins}: {chance:.2}"));
/// assert!(ends.eq(["0: 0.75", "4: 0.25"]));
/// assert_eq!(format!("{:.2} {:.2}", game.chance(&4), game.expected_steps()?), "0.25 3.00");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Absorption<S, W> {
    states: StateSet<S>,
    kinds: Vec<Kind>,
    /// The expected visits to a transient state, and the chance to stop in any other.
    flow: Vec<W>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Transient,
    End,
    /// One of several states among which the chain goes on for ever.
    Trap,
}

impl<M: AnyRule<W>, W: Weight, K: Store<M::State>> Tally<M, W, K> {
    /// Treats the rule as a Markov chain, and finds the probability of ending in each absorbing
    /// state and the expected number of steps.
    ///
    /// An absorbing state, or *end*, is one that has no moves or moves only to itself.
    /// [`absorbing`](Self::absorbing) turns any state into one. The probabilities out of every
    /// other state must add up to 1. The chain starts in this tally's states, in proportion to
    /// their weights.
    ///
    /// ```
    /// use stagewise::{Budget, weight::Fraction, weighted_rule};
    ///
    /// // Bet one coin at a time, and win two bets in five, until you have none or four.
    /// let (win, lose) = (Fraction::new(2, 5)?, Fraction::new(3, 5)?);
    /// let bet = weighted_rule(|coins: u32| [(coins + 1, win.clone()), (coins - 1, lose.clone())]);
    /// let game = bet.tally([2]).absorbing(|&coins| coins % 4 == 0).absorption(&Budget::new())?;
    /// assert_eq!(game.chance(&4).to_string(), "4/13");
    /// assert_eq!(game.expected_steps()?.to_string(), "50/13");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// The call solves the chain's linear equations, so a slow game costs no more than a quick one.
    /// The accuracy depends on the weight:
    ///
    /// - With `Fraction` the answers are exact. Their digits limit the chain to some hundreds of
    ///   states.
    /// - With `Prob` each answer is right to nearly all its digits, however small it is.
    /// - With `f64` the same holds, unless more than 300 states all reach each other and
    ///   elimination would be slow. Those are solved by iteration, which usually gives twelve
    ///   digits of each answer, and is used only when it is proved to give seven.
    ///
    /// # Errors
    ///
    /// Fails if a weight is not a probability, if those out of a state do not add up to 1, or if
    /// there is no start. It also fails if the budget runs out, as it will if infinitely many
    /// states can be reached. Each layer of the exploration, each state eliminated and each round
    /// of iteration costs one step.
    #[doc(alias(
        "absorbing markov chain",
        "hitting time",
        "hitting probability",
        "fundamental matrix",
        "markov chain",
        "gamblers ruin"
    ))]
    pub fn absorption(
        &self,
        budget: &Budget,
    ) -> Result<Absorption<M::State, W>, ModelError<M::State>>
    where
        M: Steady,
        W: Chance,
    {
        let chain = self.chain(budget)?;
        let flow = chain.flow(&mut chain.gauge.clone())?.into_iter().map(W::from_number).collect();
        let mut kinds = vec![Kind::Transient; chain.states.len()];
        for members in chain.components.iter().filter(|members| chain.is_closed(members)) {
            let kind = if members.len() == 1 { Kind::End } else { Kind::Trap };
            members.iter().for_each(|&node| kinds[node as usize] = kind);
        }
        Ok(Absorption { states: chain.states, kinds, flow })
    }
}

impl<S: Clone + Eq + Hash, W: Chance> Absorption<S, W> {
    /// Returns the probability that the chain ends in `state`. It is zero if the state is not
    /// absorbing.
    pub fn chance(&self, state: &S) -> W {
        let end = self.states.place_of(state).filter(|&node| self.kinds[node] == Kind::End);
        end.map_or_else(|| W::zero(&()), |node| self.flow[node].clone())
    }

    /// Returns the probability that the chain ends in a state for which `accept` returns true.
    ///
    /// ```
    /// use stagewise::{Budget, weighted_rule};
    ///
    /// // Toss a coin until the last two tosses, which are the state, are the same.
    /// let toss =
    ///     weighted_rule(|(_, last): (char, char)| [((last, 'H'), 0.5), ((last, 'T'), 0.5)]);
    /// let game = toss.tally([('-', 'H')]).absorbing(|(a, b)| a == b).absorption(&Budget::new())?;
    /// assert_eq!(game.chance_where(|&(_, last)| last == 'T'), 1.0 / 3.0);
    /// assert_eq!(game.ends().count(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn chance_where(&self, mut accept: impl FnMut(&S) -> bool) -> W {
        sum::<W>(self.ends().filter(|(state, _)| accept(state)).map(|(_, chance)| chance), &())
    }

    /// Returns each absorbing state that the chain can reach with its probability, in breadth-first
    /// order.
    pub fn ends(&self) -> impl Iterator<Item = (&S, &W)> {
        self.of_kind(Kind::End)
    }

    /// Returns the probability that the chain never ends, because it enters a set of several states
    /// that it cannot leave.
    ///
    /// ```
    /// use stagewise::{Budget, weighted_rule};
    ///
    /// let moves = weighted_rule(|at: u8| match at {
    ///     0 => vec![(1, 0.25), (3, 0.75)],
    ///     1 | 2 => vec![(3 - at, 1.0)],
    ///     _ => vec![],
    /// });
    /// let chain = moves.tally([0]).absorption(&Budget::new())?;
    /// assert_eq!((chain.chance(&3), chain.chance_of_no_end()), (0.75, 0.25));
    /// assert!(chain.expected_steps().is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn chance_of_no_end(&self) -> W {
        self.total_of(Kind::Trap)
    }

    /// Returns the expected number of moves until the chain ends. [`Tally::expected_rewards`] can
    /// give that number from every state.
    ///
    /// # Errors
    ///
    /// Fails if the chain might never end, so that the expected number is infinite.
    #[doc(alias("expected time", "mean first passage time"))]
    pub fn expected_steps(&self) -> Result<W, ModelError<S>> {
        match self.of_kind(Kind::Trap).next() {
            Some((state, _)) => Err(ModelError::new(GaveUp::Endless, [state.clone()])),
            None => Ok(self.total_of(Kind::Transient)),
        }
    }

    /// Returns the expected number of times that the chain is in `state`.
    ///
    /// It is `None` if the chain can reach the state and then return to it for ever, as it does to
    /// an absorbing state.
    ///
    /// ```
    /// use stagewise::{Budget, weighted_rule};
    ///
    /// let throw = weighted_rule(|hits: u8| [(hits + 1, 0.25), (hits, 0.75)]);
    /// let game = throw.tally([0]).absorbing(|&hits| hits == 2).absorption(&Budget::new())?;
    /// assert_eq!([1, 2, 3].map(|hits| game.expected_visits(&hits)), [Some(4.0), None, Some(0.0)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn expected_visits(&self, state: &S) -> Option<W> {
        let Some(node) = self.states.place_of(state) else { return Some(W::zero(&())) };
        (self.kinds[node] == Kind::Transient).then(|| self.flow[node].clone())
    }

    fn of_kind(&self, kind: Kind) -> impl Iterator<Item = (&S, &W)> {
        let all = self.states.states().zip(&self.flow).zip(&self.kinds);
        all.filter(move |&(_, &own)| own == kind).map(|(entry, _)| entry)
    }

    fn total_of(&self, kind: Kind) -> W {
        sum::<W>(self.of_kind(kind).map(|(_, flow)| flow), &())
    }
}
