//! A tally's table in parts.

use super::chunk::{CHUNK, Chunk};
use super::column::Shape;
use super::part::{MOST_PARTS, Part, part_of, parts_for};
use super::shuffle::Shuffle;
use super::sources::{Position, Sources};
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
    /// It holds no moves between steps, and is kept for its room.
    pub(crate) shuffle: Shuffle<S, W>,
}

impl<S: Clone + Eq + Hash, W: Weight> Parts<S, W> {
    /// From entries that have no state twice.
    pub(crate) fn new(
        len: usize,
        entries: impl IntoIterator<Item = (S, W)>,
        gauge: &mut Gauge<'_>,
    ) -> Result<Self, GaveUp> {
        let mut parts = alloc::vec![Part::new(); len];
        for (state, weight) in entries {
            let part = &mut parts[part_of(&state, len)];
            if part.last().is_none_or(|last| last.len() == CHUNK) {
                part.push(Chunk::new(W::ARITHMETIC.big_uint.map(|_| 1)));
            }
            let last = part.last_mut().expect("a chunk has been added");
            gauge.count(1)?;
            gauge.own_state(&state)?;
            last.weights.push(weight, gauge)?;
            last.grow_to(last.len() + 1, gauge)?;
            last.states.push(state);
        }
        Ok(Self { parts, shuffle: Shuffle::default() })
    }

    pub(crate) fn chunks(&self) -> impl Iterator<Item = &Chunk<S, W>> {
        self.parts.iter().flatten()
    }

    /// Gives every chunk the same shape, makes `next` this many empty parts, and returns a shuffle
    /// from one to the other. It charges for all three.
    pub(crate) fn prepare(
        &mut self,
        next: &mut Self,
        parts: usize,
        may_pack: bool,
        gauge: &mut Gauge<'_>,
    ) -> Result<Shuffle<S, W>, GaveUp> {
        let mut shapes = self.chunks().map(|chunk| chunk.weights.shape());
        let narrowest: Shape = W::ARITHMETIC.big_uint.map(|_| 1);
        let shape = narrowest
            .and_then(|one| shapes.try_fold(one, |widest, shape| Some(shape?.max(widest))));
        drop(shapes);
        let shape = shape.filter(|&width| may_pack && width <= Limbs::WIDEST);
        let mut shuffle = mem::take(&mut next.shuffle);
        shuffle.recycle(next.parts.drain(..).flatten());
        shuffle.reset(parts, shape);
        next.parts.resize_with(parts, Part::new);
        self.shuffle = Shuffle::default();
        self.charge(gauge)?;
        shuffle.charge(gauge)?;
        self.parts
            .iter_mut()
            .flatten()
            .try_for_each(|chunk| chunk.weights.reshape(shape, gauge))?;
        // The size of the process is a blunt measure, so it is used only where nothing else tells.
        match W::ARITHMETIC.big_uint {
            Some(_) => gauge.share_with_threads::<S>().map(|()| shuffle),
            None => gauge.share_with_threads::<(S, W)>().map(|()| shuffle),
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
        let is_valid = parts.is_power_of_two() && parts <= MOST_PARTS;
        Parts::new(if is_valid { parts } else { parts_for(len) }, entries, gauge)
    }
}

impl<S: Clone + Eq + Hash, W: Weight> Table<S, W> for Parts<S, W> {
    fn held(&self) -> usize {
        self.chunks().map(Chunk::len).sum()
    }

    #[cfg(feature = "checkpoint")]
    fn parts(&self) -> usize {
        self.parts.len()
    }

    fn charge(&self, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        self.shuffle.charge(gauge)?;
        self.chunks().try_for_each(|chunk| chunk.charge(gauge))
    }

    fn get<Q>(&self, state: &Q) -> Option<Cow<'_, W>>
    where
        S: Borrow<Q>,
        Q: Eq + Hash + ToOwned<Owned: Into<S>> + ?Sized,
    {
        self.parts[part_of(&state, self.parts.len())].iter().find_map(|chunk| {
            let place = chunk.states.iter().position(|known| known.borrow() == state)?;
            Some(chunk.weights.get(place))
        })
    }

    fn entries<'t>(&'t self) -> impl Iterator<Item = (Cow<'t, S>, Cow<'t, W>)>
    where
        S: 't,
        W: 't,
    {
        let all = self.chunks().flat_map(Chunk::entries);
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
        let mut shuffle =
            now.prepare(next, parts_for(now.held() as u64), !M::HAS_WEIGHTS, gauge)?;
        let (ledger, sources) = (Ledger::new(gauge, None), Sources::new(&now.parts));
        let jobs = sources.jobs();
        let mut left = jobs.as_slice();
        while !left.is_empty() {
            let most = sources.moves_a_round(next.held()).min(shuffle.room(&sources, &ledger));
            let dealt = shuffle.deal(step, left, most, context, &ledger)?;
            shuffle.merge(&mut next.parts, Position::MAX, context, &ledger)?;
            left = &left[dealt.jobs..];
        }
        now.shuffle = shuffle;
        Ok(())
    }
}
