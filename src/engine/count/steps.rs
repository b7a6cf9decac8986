//! A tally as a [`Stage`].

use super::tally::{Tally, table_of_nonzero};
use crate::budget::{Budget, Gauge, GaveUp, unlimited};
use crate::engine::moves::{AnyRule, Converted, Step, Widened};
use crate::engine::stage::{Stage, Unfinished};
use crate::engine::table::{Listing, Store, Table};
use crate::weight::wide::has_floats;
use crate::weight::{Weight, Wide};
use core::mem;

/// A store that can take the steps of the rule `M`.
pub trait Steps<M: AnyRule<W>, W: Weight>: Store<M::State> {
    /// Replaces what `next` has by the stage after `now`, and charges for both. The entries of `now`
    /// stay as they are, even if it fails.
    fn step(
        now: &mut Self::Table<W>,
        next: &mut Self::Table<W>,
        step: Step<'_, M, W>,
        context: &W::Context,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp>;
}

impl<M, W, K> Tally<M, W, K>
where
    M: AnyRule<W>,
    W: Weight,
    K: Steps<M, W> + Steps<Widened<M, W>, Wide<W>>,
{
    /// Takes steps until `done` is `steps`. `pay` is told the size of each stage, and `done`.
    fn take_steps(
        &mut self,
        (done, steps): (&mut u64, u64),
        mut pay: impl FnMut(usize, u64) -> Result<(), GaveUp>,
        budget: &Budget,
    ) -> Result<(), GaveUp> {
        let gauge = &mut budget.gauge();
        self.listing = Listing::new();
        if self.wide.is_none() || !has_floats::<W>() {
            let spare = match &mut self.spare {
                Some(spare) => spare,
                none => none.insert(self.store.table([], &self.context, gauge)?),
            };
            let stage = (&mut self.table, spare, &mut self.steps);
            let is_in_range =
                run::<M, W, K>(stage, (&self.rule, &self.context), (done, steps), &mut pay, gauge)?;
            if is_in_range || const { !has_floats::<W>() } {
                return Ok(());
            }
            // A float has underflowed or overflowed, so that step is taken again in wide floats.
            // The budget has been charged for it already.
            (self.spare, self.wide) = (None, None);
            gauge.release_all();
            let wide = table_of_nonzero(&self.store, &mut self.widened(), &self.context, gauge)?;
            self.wide = Some(wide);
            let paid = *done;
            return self.take_wide_steps(
                (done, steps),
                &mut |held, done| if done == paid { Ok(()) } else { pay(held, done) },
                gauge,
            );
        }
        if const { has_floats::<W>() } {
            self.take_wide_steps((done, steps), &mut pay, gauge)
        } else {
            Ok(())
        }
    }

    fn take_wide_steps(
        &mut self,
        progress: (&mut u64, u64),
        pay: &mut dyn FnMut(usize, u64) -> Result<(), GaveUp>,
        gauge: &mut Gauge<'_>,
    ) -> Result<(), GaveUp> {
        let Some(wide) = &mut self.wide else { return Ok(()) };
        let (rule, mut spare) =
            (Converted::new(&self.rule), self.store.table([], &self.context, gauge)?);
        let outcome = run::<Widened<M, W>, Wide<W>, K>(
            (wide, &mut spare, &mut self.steps),
            (&rule, &self.context),
            progress,
            pay,
            gauge,
        );
        drop(spare);
        unlimited(|gauge| self.show_wide(gauge));
        outcome.map(drop)
    }

    /// Takes `steps` steps, and frees what only they needed.
    fn run(&mut self, done: &mut u64, steps: u64, budget: &Budget) -> Result<(), GaveUp> {
        let mut meter = budget.meter();
        let outcome =
            self.take_steps((done, steps), |held, done| meter.stage(held, done, steps), budget);
        drop(meter);
        self.spare = None;
        // A stage with no states stays so, and its further steps are only counted.
        outcome.and_then(|()| if *done < steps { budget.spend(steps - *done) } else { Ok(()) })?;
        self.steps = self.steps.saturating_add(steps - mem::replace(done, steps));
        budget.report(1, 1);
        Ok(())
    }
}

/// Steps until `done` is `steps` or no state is left, and tells whether it did. It stops short,
/// before a step that is paid for, if that takes a float out of its range.
fn run<M: AnyRule<W>, W: Weight, K: Steps<M, W>>(
    (now, spare, number): (&mut K::Table<W>, &mut K::Table<W>, &mut u64),
    (rule, context): (&M, &W::Context),
    (done, steps): (&mut u64, u64),
    mut pay: impl FnMut(usize, u64) -> Result<(), GaveUp>,
    gauge: &mut Gauge<'_>,
) -> Result<bool, GaveUp> {
    /// Looking for a state costs as much as a step of a very small stage.
    const STEPS_BETWEEN_LOOKS: u64 = 16;
    let (mut tables, mut is_swapped) = ((&mut *now, &mut *spare), false);
    let outcome = loop {
        if *done == steps || *done % STEPS_BETWEEN_LOOKS == 1 && tables.0.entries().next().is_none()
        {
            break Ok(true);
        }
        gauge.release_all();
        let stepped = pay(tables.0.held(), *done)
            .and_then(|()| K::step(tables.0, tables.1, Step::new(rule, *number), context, gauge));
        if stepped.is_err() || const { has_floats::<W>() } && tables.1.has_float_out_of_range() {
            break stepped.map(|()| false);
        }
        (tables, is_swapped) = ((tables.1, tables.0), !is_swapped);
        (*done, *number) = (*done + 1, number.saturating_add(1));
    };
    if is_swapped {
        mem::swap(now, spare);
    }
    outcome
}

impl<M, W, K> Stage for Tally<M, W, K>
where
    M: AnyRule<W>,
    W: Weight,
    K: Steps<M, W> + Steps<Widened<M, W>, Wide<W>>,
{
    fn next(&self) -> Self {
        self.clone().after(1)
    }

    fn advance(&mut self) {
        unlimited(|gauge| self.take_steps((&mut 0, 1), no_charge, gauge.budget()));
    }

    fn advance_within(&mut self, budget: &Budget) -> Result<(), GaveUp> {
        budget.spend(1)?;
        self.take_steps((&mut 0, 1), no_charge, budget).inspect_err(|_| self.spare = None)
    }

    fn after(mut self, steps: u64) -> Self {
        unlimited(|gauge| self.run(&mut 0, steps, gauge.budget()));
        self
    }

    fn after_within(mut self, steps: u64, budget: &Budget) -> Result<Self, Unfinished<Self>> {
        let mut done = 0;
        match self.run(&mut done, steps, budget).and_then(|()| self.check_underflow()) {
            Ok(()) => Ok(self),
            Err(cause) => Err(Unfinished { stage: self, steps: done, cause }),
        }
    }
}

fn no_charge(_: usize, _: u64) -> Result<(), GaveUp> {
    Ok(())
}
