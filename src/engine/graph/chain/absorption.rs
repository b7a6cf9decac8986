//! Where a chain ends, and how long it takes.

use super::error::ChainError;
use crate::budget::Budget;
use crate::engine::rule::any_rule::{AnyRule, Steady};
use crate::engine::state_map::StateSet;
use crate::engine::tally::Tally;
use crate::weight::{Chance, sum};
use alloc::vec;
use alloc::vec::Vec;
use core::hash::Hash;

/// Where a Markov chain ends and how long it takes, as [`Tally::absorption`] finds.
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

impl<M: AnyRule<W> + Steady, W: Chance> Tally<M, W> {
    /// Takes the rule as a Markov chain, and finds the chance of each end and the expected time.
    ///
    /// An *end* is a state that has no moves, or moves only to itself; [`absorbing`](Self::absorbing)
    /// makes any state one. The chances out of each other state must add up to 1. The chain starts
    /// in this tally's states, in proportion to their weights.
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
    /// It solves the chain's equations, so a slow game costs no more than a quick one. With fractions
    /// the answers are exact, and their digits limit the chain to some hundreds of states. With `Prob`
    /// each answer is right to nearly all its digits, however tiny. With `f64` the same holds, unless
    /// more than 300 states all reach each other and are richly linked. Those are solved by iteration,
    /// which is far quicker there. It is usually right to 10⁻¹² of the largest unknown, and is used
    /// only when proven right to 10⁻⁷ of it.
    ///
    /// # Errors
    ///
    /// The weights are no chances, there is no start, or the budget ran out, as it will if there is
    /// no end to the states. A layer of the exploration, a state eliminated and a round of iteration
    /// each cost one step.
    #[doc(alias(
        "absorbing_markov_chain",
        "hitting_time",
        "hitting_probability",
        "fundamental_matrix"
    ))]
    pub fn absorption(
        &self,
        budget: &Budget,
    ) -> Result<Absorption<M::State, W>, ChainError<M::State>> {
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
    /// The chance that the chain ends in `state`. It is zero for a state that is no end.
    pub fn chance(&self, state: &S) -> W {
        let end = self.states.place_of(state).filter(|&node| self.kinds[node] == Kind::End);
        end.map_or_else(|| W::zero(&()), |node| self.flow[node].clone())
    }

    /// The chance that the chain ends in a state that `accept`s.
    ///
    /// ```
    /// use stagewise::{Budget, weighted_rule};
    ///
    /// // Toss a coin until it has shown the same side twice running. The state is the last two tosses.
    /// let toss = weighted_rule(|(_, last): (char, char)| [((last, 'H'), 0.5), ((last, 'T'), 0.5)]);
    /// let game = toss.tally([('-', 'H')]).absorbing(|(a, b)| a == b).absorption(&Budget::new())?;
    /// assert_eq!(game.chance_where(|&(_, last)| last == 'T'), 1.0 / 3.0);
    /// assert_eq!(game.ends().count(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn chance_where(&self, mut accept: impl FnMut(&S) -> bool) -> W {
        sum(self.ends().filter(|(state, _)| accept(state)).map(|(_, chance)| chance), &())
    }

    /// Each end that the chain can reach, with its chance, in breadth-first order.
    pub fn ends(&self) -> impl Iterator<Item = (&S, &W)> {
        self.of_kind(Kind::End)
    }

    /// The chance that the chain gets among states that it never leaves, and so reaches no end.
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

    /// The expected number of moves before an end. [`Tally::expected_rewards`] gives it from every state.
    ///
    /// # Errors
    ///
    /// The chain may never end.
    #[doc(alias("expected_time", "mean_first_passage_time"))]
    pub fn expected_steps(&self) -> Result<W, ChainError<S>> {
        match self.of_kind(Kind::Trap).next() {
            Some((state, _)) => Err(ChainError::Endless { state: state.clone() }),
            None => Ok(self.total_of(Kind::Transient)),
        }
    }

    /// The expected number of moves that are made from `state`, or `None` if the chain can get there
    /// and come back for ever, as it does to an end.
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
        sum(self.of_kind(kind).map(|(_, flow)| flow), &())
    }
}
