//! A tally's table in parts.

use super::column::Shape;
use super::part::{Part, part_of, parts_for};
use super::shuffle::{Shuffle, pieces};
use crate::budget::{Gauge, GaveUp, Ledger, unlimited};
use crate::engine::count::{Steps, Tally};
use crate::engine::moves::{AnyRule, Step};
use crate::engine::table::{Indexer, Limbs, StateMap, Store, Table, Tables};
use crate::weight::Weight;
use alloc::borrow::{Cow, ToOwned};
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::hash::Hash;
use core::mem;

/// The moves that may wait to be merged: this many for each state, and at least the second.
const MOVES_HELD: (usize, usize) = (3, 1 << 20);

/// The store of [`Tally::parallel`] and [`Layers::parallel`](crate::engine::Layers::parallel),
/// which splits a stage by hash into parts that fit in the cache.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Parallel;

impl<M: AnyRule<W>, W: Weight, K: Store<M::State>> Tally<M, W, K> {
    /// Splits the tally into parts, so that its steps run on every thread of the current `rayon`
    /// pool. It pays from some tens of thousands of states on.
    ///
    /// The weights stay the same, but the states come in another order, so floats can differ in
    /// their last digits. Neither the order nor any weight depends on the number of threads. To take
    /// steps, the rule must be `Sync`, and its states and weights `Send` and `Sync`.
    ///
    /// [`get`](Self::get) searches a part of some thousands of states. To look up many, call
    /// [`to_hashed`](Self::to_hashed) first.
    ///
    /// ```
    /// use stagewise::{BigUint, Rule, Stage, rule};
    ///
    /// let walks = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]).parallel().after(20);
    /// assert_eq!(walks.get(&0), 184_756_u32.into());
    /// ```
    #[doc(alias("par", "rayon", "threads", "frontier_method"))]
    pub fn parallel(self) -> Tally<M, W, Parallel> {
        unlimited(|gauge| self.moved_to(Parallel, gauge))
    }
}

#[expect(missing_debug_implementations, reason = "users cannot name it")]
pub struct Parts<S, W> {
    /// A power of two of them.
    pub(crate) parts: Vec<Part<S, W>>,
    /// It holds nothing between steps, and is kept for its room.
    pub(crate) shuffle: Shuffle<S, W>,
}

impl<S: Clone + Eq + Hash, W: Weight> Parts<S, W> {
    /// From entries that have no state twice.
    pub(crate) fn new(
        len: usize,
        entries: impl IntoIterator<Item = (S, W)>,
        gauge: &mut Gauge<'_>,
    ) -> Result<Self, GaveUp> {
        let mut parts = Vec::new();
        Part::reset_all(&mut parts, len, W::ARITHMETIC.big_uint.map(|_| 1));
        for (state, weight) in entries {
            gauge.count(1)?;
            parts[part_of(&state, len)].push(state, weight, gauge)?;
        }
        Ok(Self { parts, shuffle: Shuffle::default() })
    }

    /// Gives every part the same shape, makes `next` this many empty parts, and charges for both.
    pub(crate) fn prepare(
        &mut self,
        next: &mut Self,
        parts: usize,
        may_pack: bool,
        gauge: &mut Gauge<'_>,
    ) -> Result<Shape, GaveUp> {
        let mut shapes = self.parts.iter().map(|part| part.weights.shape());
        let shape = shapes.try_fold(1, |widest, shape| Some(shape?.max(widest)));
        let shape = shape.filter(|&width| may_pack && width <= Limbs::WIDEST);
        Part::reset_all(&mut next.parts, parts, shape);
        self.shuffle.reset(parts, shape);
        self.charge(gauge)?;
        next.charge(gauge)?;
        self.parts.iter_mut().try_for_each(|part| part.weights.reshape(shape, gauge))?;
        // The size of the process is a blunt measure, so it is used only where nothing else tells.
        match W::ARITHMETIC.big_uint {
            Some(_) => gauge.share_with_threads::<S>().map(|()| shape),
            None => gauge.share_with_threads::<(S, W)>().map(|()| shape),
        }
    }
}

impl<S: Clone, W: Clone> Clone for Parts<S, W> {
    fn clone(&self) -> Self {
        Self { parts: self.parts.clone(), shuffle: Shuffle::default() }
    }
}

impl<S> Indexer<S> for Parallel {}

impl<S: Clone + Eq + Hash> Store<S> for Parallel {}

impl<S: Clone + Eq + Hash> Tables<S> for Parallel {
    type Table<W: Weight> = Parts<S, W>;

    fn table<W: Weight>(
        &self,
        entries: impl IntoIterator<Item = (S, W)>,
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) -> Result<Parts<S, W>, GaveUp> {
        let entries = StateMap::summed(entries, context, &mut gauge.clone())?.into_entries();
        Parts::new(parts_for(entries.len() as u64), entries, gauge)
    }

    fn restored<W: Weight>(
        &self,
        entries: impl IntoIterator<Item = (S, W)>,
        (parts, len): (usize, u64),
        _: &W::Context,
        gauge: &mut Gauge<'_>,
    ) -> Result<Parts<S, W>, GaveUp> {
        let is_valid = parts.is_power_of_two() && parts <= super::part::MOST_PARTS;
        Parts::new(if is_valid { parts } else { parts_for(len) }, entries, gauge)
    }
}

impl<S: Clone + Eq + Hash, W: Weight> Table<S, W> for Parts<S, W> {
    fn held(&self) -> usize {
        self.parts.iter().map(|part| part.states.len()).sum()
    }

    #[cfg(feature = "checkpoint")]
    fn parts(&self) -> usize {
        self.parts.len()
    }

    fn charge(&self, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        self.parts.iter().chain(self.shuffle.outboxes()).try_for_each(|part| part.charge(gauge))
    }

    fn get<Q>(&self, state: &Q) -> Option<Cow<'_, W>>
    where
        S: Borrow<Q>,
        Q: Eq + Hash + ToOwned<Owned: Into<S>> + ?Sized,
    {
        let part = &self.parts[part_of(&state, self.parts.len())];
        part.states
            .iter()
            .position(|known| known.borrow() == state)
            .map(|place| part.weights.get(place))
    }

    fn entries<'t>(&'t self) -> impl Iterator<Item = (Cow<'t, S>, Cow<'t, W>)>
    where
        S: 't,
        W: 't,
    {
        let all = self.parts.iter().flat_map(Part::entries);
        all.filter(|(_, weight)| !weight.is_zero())
            .map(|(state, weight)| (Cow::Borrowed(state), weight))
    }
}

impl<M, W> Steps<M, W> for Parallel
where
    M: AnyRule<W, State: Send + Sync> + Send + Sync,
    W: Weight<Context: Sync> + Send + Sync,
{
    fn step(
        now: &mut Parts<M::State, W>,
        next: &mut Parts<M::State, W>,
        step: Step<'_, M, W>,
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        let held = now.held();
        let parts = parts_for(held as u64);
        let shape = now.prepare(next, parts, !M::HAS_WEIGHTS, gauge)?;
        let (ledger, pieces, mut shuffle) =
            (Ledger::new(gauge, None), pieces(&now.parts), mem::take(&mut now.shuffle));
        // A round also takes spare capacity and an index, and must leave room for the next stage.
        let (room, _) = gauge.room_for(1, 16 * size_of::<(M::State, W)>().max(1));
        let mut left = pieces.as_slice();
        while !left.is_empty() {
            let most = (MOVES_HELD.0 * held.max(next.held())).max(MOVES_HELD.1).min(room);
            let taken = shuffle.deal(step, left, (parts, shape), most, context, &ledger)?;
            shuffle.merge(&mut next.parts, context, &ledger)?;
            left = &left[taken..];
        }
        next.shuffle = shuffle;
        Ok(())
    }
}
