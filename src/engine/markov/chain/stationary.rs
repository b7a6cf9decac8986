//! Where a chain spends its time in the long run.

use super::explored_chain::Chain;
use crate::budget::{Budget, Gauge, GaveUp};
use crate::engine::count::Tally;
use crate::engine::error::ModelError;
use crate::engine::markov::linear::{FEW_STATES, Solver, Unknown, Wish};
use crate::engine::moves::{AnyRule, Steady};
use crate::engine::table::Store;
use crate::weight::{Chance, Field, Weight, sum};
use alloc::vec::Vec;
use core::hash::Hash;

impl<M: AnyRule<W>, W: Weight, K: Store<M::State>> Tally<M, W, K> {
    /// Treats the rule as a Markov chain, and finds its stationary distribution: the share of the
    /// time that it spends in each state in the long run.
    ///
    /// The shares add up to 1, and a step of the chain does not change them. A periodic chain has
    /// such shares too, although its stages never converge. A reducible chain can have several
    /// closed classes of states, each with its own distribution. The result then weighs each class
    /// by the probability of entering it from this tally's states. A state without moves keeps its
    /// share.
    ///
    /// [`absorption`](Self::absorption) describes the requirements on the chain, the method and its
    /// accuracy.
    ///
    /// ```
    /// use stagewise::{Budget, weight::Fraction, weighted_rule};
    ///
    /// // Ehrenfest's urns: one of four balls changes sides. The state is the number on the left.
    /// let quarters = |count: i32| Fraction::from(count) / Fraction::from(4);
    /// let urns =
    ///     weighted_rule(|left: i32| [(left + 1, quarters(4 - left)), (left - 1, quarters(left))]);
    /// let shares = urns.tally([0]).stationary(&Budget::new())?;
    /// assert_eq!(shares.to_string(), "0: 1/16\n1: 1/4\n2: 3/8\n3: 1/4\n4: 1/16");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`absorption`](Self::absorption) does.
    #[doc(alias(
        "steady state",
        "equilibrium",
        "invariant distribution",
        "pagerank",
        "stationary distribution"
    ))]
    pub fn stationary(&self, budget: &Budget) -> Result<Self, ModelError<M::State>>
    where
        M: Steady,
        W: Chance,
    {
        let chain = self.chain(budget)?;
        let gauge = &mut chain.gauge.clone();
        let closed = || chain.components.iter().filter(|members| chain.is_closed(members));
        let flow = if closed().nth(1).is_some() { Some(chain.flow(gauge)?) } else { None };
        let mut shares = chain.zeros(chain.states.len());
        for members in closed() {
            let chance = flow.as_ref().map_or_else(
                || W::Number::one(&()),
                |flow| sum::<W::Number>(members.iter().map(|&node| &flow[node as usize]), &()),
            );
            let visits = chain.visits_in_a_round_trip(members, gauge)?;
            let unit = chance.over(&sum::<W::Number>(visits.iter(), &()));
            for (&node, visits) in members.iter().zip(visits) {
                shares[node as usize] = gauge.keep(visits.times(&unit, &()))?;
                gauge.tick()?;
            }
        }
        let states = chain.states.into_states().into_iter();
        let shares = states.zip(shares.into_iter().map(W::from_number));
        Ok(self.with_weights(shares, 0, &mut budget.gauge())?)
    }
}

impl<S: Clone + Eq + Hash, W: Chance> Chain<'_, S, W> {
    /// The expected visits to each state of a closed component, from one state until it is back
    /// there.
    fn visits_in_a_round_trip(
        &self,
        members: &[u32],
        gauge: &mut Gauge<'_>,
    ) -> Result<Vec<W::Number>, GaveUp> {
        let mut start = self.zeros(members.len());
        if members.len() == 1 {
            return Ok(alloc::vec![W::Number::one(&())]);
        }
        let gauge = &mut gauge.clone();
        let mut block = self.block(members, gauge)?;
        let home = if members.len() > FEW_STATES { block.often_visited(gauge)? } else { 0 };
        block.end_at(home);
        start[home] = W::Number::one(&());
        Solver::new(block, Unknown::Visits, W::FROM_FLOAT, gauge)?.solve(
            start,
            &Wish::PROVED,
            gauge,
        )
    }
}
