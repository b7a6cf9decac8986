//! A sweep in an order that the user knows, which forgets each state once it is expanded.

use crate::budget::{Budget, Gauge, GaveUp, owned_bytes};
use crate::engine::count::tally::Tally;
use crate::engine::error::ModelError;
use crate::engine::moves::{AnyRule, Origin, Steady, extended};
use crate::engine::table::{Store, hash, make_room_in};
use crate::weight::Weight;
use crate::weight::wide::has_floats;
use alloc::borrow::Cow;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::hash::Hash;
use hashbrown::HashTable;
use smallvec::SmallVec;

impl<M: AnyRule<W>, W: Weight, K: Store<M::State>> Tally<M, W, K> {
    /// Like [`sweep`](Self::sweep), where every move raises `rank`. It gives only the states that
    /// `accept`s, and holds only those and the states that are reached but not yet expanded.
    ///
    /// A rank is anything that can be ordered: a row, a sum, a tuple or a
    /// [`Reverse`](core::cmp::Reverse). The result is a tally in order of rank. Since the other
    /// states are gone, it cannot give a best path.
    ///
    /// ```
    /// use stagewise::{Budget, Rule, rule, weight::Mod};
    ///
    /// // Sequences of dice rolls that add up to 100,000, with a few states in memory at a time.
    /// let roll = rule(|sum: u32| sum + 1..=100_000.min(sum + 6));
    /// let budget = Budget::new().with_states(10);
    /// let ways = roll.tally::<Mod<1_000_000_007>>([0]).sweep_by(|&sum| sum, |&sum| sum == 100_000, &budget)?;
    /// assert_eq!(ways.total().get(), 797_925_478);
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A move does not raise the rank, or the budget ran out. Each state costs one step.
    pub fn sweep_by<R: Ord>(
        &self,
        rank: impl Fn(&M::State) -> R,
        accept: impl FnMut(&M::State) -> bool,
        budget: &Budget,
    ) -> Result<Self, ModelError<M::State>>
    where
        M: Steady,
    {
        if const { has_floats::<W>() } {
            let (origin, mut gauge) = self.wide_origin(budget)?;
            let accepted = sweep(&origin, rank, accept, &mut gauge)?;
            return Ok(self.with_wide_weights(accepted, 0, &mut gauge)?);
        }
        let (origin, mut gauge) = self.origin(budget)?;
        let accepted = sweep(&origin, rank, accept, &mut gauge)?;
        Ok(self.with_weights(accepted, 0, &mut gauge)?)
    }
}

#[expect(clippy::type_complexity, reason = "an alias would hide the answer's shape")]
fn sweep<M: AnyRule<W>, W: Weight, R: Ord>(
    origin: &Origin<M, W>,
    rank: impl Fn(&M::State) -> R,
    mut accept: impl FnMut(&M::State) -> bool,
    gauge: &mut Gauge<'_>,
) -> Result<Vec<(M::State, W)>, ModelError<M::State>> {
    let (context, mut meter) = (&origin.context, gauge.budget().meter());
    let (mut open, mut accepted) = (Open::new(), Vec::new());
    for (start, weight) in &origin.starts {
        open.add(start.clone(), rank(start), Cow::Borrowed(weight), context, gauge)?;
    }
    while let Some((lowest, states)) = open.by_rank.pop_first() {
        for state in states {
            meter.step()?;
            let Some(weight) = open.take(&state, gauge) else { continue };
            let mut fault = None;
            origin.step(0).expand(&state, gauge, |next, gauge| {
                if !next.is_possible() {
                    return Ok(());
                }
                let product = extended(&weight, next.weight.as_ref(), context);
                match rank(&next.to) {
                    higher if higher > lowest => {
                        open.add(next.to, higher, product, context, gauge)?
                    }
                    _ => fault = Some(next.to),
                }
                Ok(())
            })?;
            if let Some(to) = fault {
                return Err(ModelError::new(GaveUp::OutOfOrder, [state, to]));
            }
            if accept(&state) {
                gauge.count(1)?;
                gauge.own_state(&state)?;
                let entry = (state, gauge.keep(weight)?);
                gauge.push(&mut accepted, entry)?;
            }
        }
    }
    Ok(accepted)
}

/// The states that have been reached, and wait for their turn.
struct Open<S, W, R> {
    weights: HashTable<(S, W)>,
    /// Each rank's states in the order of their arrival, so that no result depends on a hash.
    by_rank: BTreeMap<R, SmallVec<[S; 1]>>,
}

impl<S: Clone + Eq + Hash, W: Weight, R: Ord> Open<S, W, R> {
    fn new() -> Self {
        Self { weights: HashTable::new(), by_rank: BTreeMap::new() }
    }

    /// The tree allocates for itself. A state has a place in it, and perhaps a rank of its own.
    fn bytes_in_tree(state: &S) -> usize {
        3 * size_of::<(R, SmallVec<[S; 1]>)>() / 2 + 2 * owned_bytes(state)
    }

    #[inline]
    fn add(
        &mut self,
        state: S,
        rank: R,
        weight: Cow<'_, W>,
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        let (own_hash, rehash) = (hash(&state), |(state, _): &(S, W)| hash(state));
        if let Some((_, sum)) = self.weights.find_mut(own_hash, |(known, _)| *known == state) {
            return gauge.plus(sum, &weight, context);
        }
        gauge.count(1)?;
        gauge.own(Self::bytes_in_tree(&state))?;
        make_room_in(&mut self.weights, rehash, gauge)?;
        let peers = self.by_rank.entry(rank).or_default();
        peers
            .try_reserve(1)
            .map_err(|_| GaveUp::Allocation { needed: 2 * size_of_val(peers.as_slice()) as u64 })?;
        peers.push(state.clone());
        self.weights.insert_unique(own_hash, (state, gauge.keep(weight.into_owned())?), rehash);
        Ok(())
    }

    fn take(&mut self, state: &S, gauge: &mut Gauge<'_>) -> Option<W> {
        let ((_, weight), _) =
            self.weights.find_entry(hash(state), |(known, _)| known == state).ok()?.remove();
        gauge.release(1, 0);
        gauge.disown(Self::bytes_in_tree(state));
        gauge.forget(&weight);
        Some(weight)
    }
}
