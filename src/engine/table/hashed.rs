//! The table of the hashed store.

use super::limbs::Limbs;
use super::state_map::{StateMap, StateSet};
use super::store::{Hashed, Store, Table, Tables};
use crate::budget::{Gauge, GaveUp};
use crate::weight::Weight;
use alloc::borrow::{Cow, ToOwned};
use core::borrow::Borrow;
use core::hash::Hash;

/// All the entries are in one of its two parts.
#[derive(Clone)]
#[expect(missing_debug_implementations, reason = "users cannot name it")]
pub struct HashedTable<S, W> {
    pub(crate) whole: StateMap<S, W>,
    pub(crate) packed: Packed<S>,
}

/// Exact counts without an allocation for each. None of them is zero.
#[derive(Clone)]
pub(crate) struct Packed<S> {
    pub(crate) states: StateSet<S>,
    pub(crate) counts: Limbs,
}

const FEWEST_TO_PACK: usize = 256;

impl<S> Packed<S> {
    pub(crate) fn new() -> Self {
        Self { states: StateSet::default(), counts: Limbs::new(1) }
    }
}

impl<S: Clone + Eq + Hash, W: Weight> HashedTable<S, W> {
    /// The test of the type leaves no trace of packing in the code for other weights.
    #[inline(always)]
    pub(crate) fn is_packed(&self) -> bool {
        (const { W::ARITHMETIC.big_uint.is_some() }) && !self.packed.states.is_empty()
    }

    /// Packs exact counts once that pays, and unpacks them when it no longer does.
    pub(crate) fn repack(&mut self, may_pack: bool, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        let Some(big) = W::ARITHMETIC.big_uint else { return Ok(()) };
        let Self { whole, packed } = self;
        let fits =
            |(_, count): &(S, W)| (1..=Limbs::WIDEST).contains(&Limbs::width_of((big.view)(count)));
        if may_pack && whole.len() >= FEWEST_TO_PACK && whole.entries().iter().all(fits) {
            let mut counts = Limbs::new(1);
            whole
                .entries()
                .iter()
                .try_for_each(|(_, count)| counts.push((big.view)(count), gauge))?;
            *packed =
                Packed { states: whole.take_with_values(core::iter::repeat(()), gauge)?, counts };
        } else if !packed.states.is_empty()
            && (!may_pack
                || packed.states.len() < FEWEST_TO_PACK / 4
                || packed.counts.width() > Limbs::WIDEST)
        {
            let mut counts = gauge.with_capacity(packed.states.len())?;
            for place in 0..packed.states.len() {
                counts.push(gauge.keep((big.make)(packed.counts.get(place)))?);
            }
            *whole = packed.states.take_with_values(counts.into_iter(), gauge)?;
            *packed = Packed::new();
        }
        Ok(())
    }

    fn count(&self, place: usize) -> Option<Cow<'_, W>> {
        W::ARITHMETIC.big_uint.map(|big| Cow::Owned((big.make)(self.packed.counts.get(place))))
    }
}

impl<S: Clone + Eq + Hash> Store<S> for Hashed {}

impl<S: Clone + Eq + Hash> Tables<S> for Hashed {
    type Table<W: Weight> = HashedTable<S, W>;

    fn table<W: Weight>(
        &self,
        entries: impl IntoIterator<Item = (S, W)>,
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) -> Result<HashedTable<S, W>, GaveUp> {
        Ok(HashedTable { whole: StateMap::summed(entries, context, gauge)?, packed: Packed::new() })
    }
}

impl<S: Clone + Eq + Hash, W: Weight> Table<S, W> for HashedTable<S, W> {
    #[inline]
    fn held(&self) -> usize {
        self.whole.len() + self.packed.states.len()
    }

    #[inline]
    fn charge(&self, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        if const { W::ARITHMETIC.big_uint.is_some() } {
            self.packed.states.charge(gauge)?;
            self.packed.counts.charge(gauge)?;
        }
        self.whole.charge_with_weights(gauge)
    }

    fn get<Q>(&self, state: &Q) -> Option<Cow<'_, W>>
    where
        S: Borrow<Q>,
        Q: Eq + Hash + ToOwned<Owned: Into<S>> + ?Sized,
    {
        if self.is_packed() {
            return self.count(self.packed.states.place_of(state)?);
        }
        self.whole.get(state).map(Cow::Borrowed)
    }

    #[inline]
    fn entries<'t>(&'t self) -> impl Iterator<Item = (Cow<'t, S>, Cow<'t, W>)>
    where
        S: 't,
        W: 't,
    {
        let packed = self.packed.states.states().enumerate();
        (self.whole.weights().map(|(state, weight)| (Cow::Borrowed(state), Cow::Borrowed(weight))))
            .chain(
                packed
                    .filter_map(|(place, state)| Some((Cow::Borrowed(state), self.count(place)?))),
            )
    }

    fn as_map(&mut self) -> Option<&mut StateMap<S, W>> {
        (!self.is_packed()).then_some(&mut self.whole)
    }

    fn as_pairs(&self) -> Option<&[(S, W)]> {
        (!self.is_packed()).then(|| self.whole.entries())
    }
}
