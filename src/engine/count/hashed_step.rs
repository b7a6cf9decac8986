//! One step of a hashed tally. A large stage is looked up in batches, and exact counts are packed.
//! Each way reaches the states in the same order, so the results are the same.

use super::steps::Steps;
use crate::budget::{Gauge, GaveUp};
use crate::engine::moves::{AnyRule, Move, Step, at_hand, extended};
use crate::engine::table::{Batch, Hashed, HashedTable, Packed, StateMap, Table, Transfer};
use crate::weight::Weight;
use alloc::vec::{Drain, Vec};

/// A table of about this many states outgrows the nearer caches.
const FEWEST_TO_BATCH: usize = 1 << 15;

impl<M: AnyRule<W>, W: Weight> Steps<M, W> for Hashed {
    #[inline]
    fn step(
        now: &mut HashedTable<M::State, W>,
        next: &mut HashedTable<M::State, W>,
        step: Step<'_, M, W>,
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        now.charge(gauge)?;
        if const { W::ARITHMETIC.big_uint.is_some() } {
            now.repack(!M::HAS_WEIGHTS, &mut gauge.clone())?;
            gauge.release_all();
            now.charge(gauge)?;
            if const { !M::HAS_WEIGHTS } && now.is_packed() {
                next.whole = StateMap::default();
                return packed_step(&now.packed, &mut next.packed, step, gauge);
            }
            next.packed = Packed::new();
        }
        next.whole.clear();
        next.whole.charge(gauge)?;
        let take = if now.whole.len() < FEWEST_TO_BATCH { plain_step } else { batched_step };
        take(&now.whole, &mut next.whole, step, context, gauge)
    }
}

/// A function of its own has registers enough for the tables.
#[inline(never)]
fn plain_step<M: AnyRule<W>, W: Weight>(
    now: &StateMap<M::State, W>,
    next: &mut StateMap<M::State, W>,
    step: Step<'_, M, W>,
    context: &W::Context,
    gauge: &mut Gauge<'_>,
) -> Result<(), GaveUp> {
    for (state, weight) in now.weights() {
        let weight = at_hand(weight);
        step.expand(
            state,
            gauge,
            #[inline(always)]
            |Move { to, weight: factor, .. }, gauge| {
                next.add(to, extended(&*weight, factor.as_ref(), context), context, gauge)
            },
        )?;
    }
    Ok(())
}

#[inline(never)]
fn batched_step<M: AnyRule<W>, W: Weight>(
    now: &StateMap<M::State, W>,
    next: &mut StateMap<M::State, W>,
    step: Step<'_, M, W>,
    context: &W::Context,
    gauge: &mut Gauge<'_>,
) -> Result<(), GaveUp> {
    let sources = now.entries().iter().zip(0..).filter(|((_, weight), _)| !weight.is_zero());
    let sources = sources.map(|((state, _), source)| (state, source));
    let tag = |source, factor: Option<W>, gauge: &mut Gauge<'_>| {
        Ok((source, factor.map(|factor| gauge.keep(factor)).transpose()?))
    };
    in_batches(step, sources, tag, next, gauge, |batch, next, gauge| {
        for (to, hash, (source, factor)) in batch {
            let factor =
                factor.as_ref().filter(|_| M::HAS_WEIGHTS).inspect(|factor| gauge.forget(*factor));
            next.add_hashed(
                to,
                hash,
                extended(now.value(source as usize), factor, context),
                context,
                gauge,
            )?;
        }
        Ok(())
    })
}

#[inline(never)]
fn packed_step<M: AnyRule<W>, W: Weight>(
    now: &Packed<M::State>,
    Packed { states, counts }: &mut Packed<M::State>,
    step: Step<'_, M, W>,
    gauge: &mut Gauge<'_>,
) -> Result<(), GaveUp> {
    states.clear();
    counts.reset(now.counts.width());
    states.charge(gauge)?;
    counts.charge(gauge)?;
    let mut transfers = Vec::new();
    in_batches(
        step,
        now.states.states().zip(0..),
        |source, _, _| Ok(source),
        states,
        gauge,
        |batch, states, gauge| {
            transfers.clear();
            gauge.reserve(&mut transfers, batch.len())?;
            for (to, hash, from) in batch {
                transfers
                    .push(Transfer { from, to: states.meet_hashed(to, hash, gauge)?.0 as u32 });
            }
            counts.add_along(states.len(), &now.counts, &transfers, gauge)
        },
    )
}

/// Makes the moves out of some numbered states, and has `store` put them in `next` a batch at a time.
#[inline(always)]
fn in_batches<'s, M: AnyRule<W, State: 's>, W: Weight, T, V>(
    step: Step<'_, M, W>,
    mut sources: impl Iterator<Item = (&'s M::State, u32)>,
    tag: impl Fn(u32, Option<W>, &mut Gauge<'_>) -> Result<T, GaveUp>,
    next: &mut StateMap<M::State, V>,
    gauge: &mut Gauge<'_>,
    mut store: impl FnMut(
        Drain<'_, (M::State, u64, T)>,
        &mut StateMap<M::State, V>,
        &mut Gauge<'_>,
    ) -> Result<(), GaveUp>,
) -> Result<(), GaveUp> {
    let (mut batch, mut has_more) = (Batch::new(), true);
    while has_more {
        while has_more && !batch.is_full() {
            match sources.next() {
                Some((state, source)) => step.expand(
                    state,
                    gauge,
                    #[inline(always)]
                    |Move { to, weight, .. }, gauge| {
                        batch.push(to, tag(source, weight, gauge)?, next, gauge)
                    },
                )?,
                None => has_more = false,
            }
        }
        store(batch.drain(next, gauge), next, gauge)?;
    }
    Ok(())
}
