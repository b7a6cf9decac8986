//! What a question starts from, whichever store or short cut it came by.

use super::any_rule::AnyRule;
use super::converted::{Conversion, Converted};
use super::step::Step;
use super::timed::Timed;
use crate::budget::{Gauge, GaveUp};
use crate::engine::table::Path;
use crate::weight::wide::has_floats;
use crate::weight::{Weight, Wide};
use alloc::sync::Arc;
use alloc::vec::Vec;

/// A path with its weight, or `None` if there is no path.
pub(crate) type Found<S, W, E = GaveUp> = Result<Option<(Path<S>, W)>, E>;

/// A rule, the number of its next step, and some starts whose weights are not zero.
pub(crate) struct Origin<M: AnyRule<W>, W: Weight> {
    pub(crate) rule: Arc<M>,
    pub(crate) context: W::Context,
    pub(crate) first_step: u64,
    pub(crate) starts: Vec<(M::State, W)>,
    /// The true starts, if floats have left their range. `starts` then only shows them.
    pub(crate) wide_starts: Vec<(M::State, Wide<W>)>,
}

impl<M: AnyRule<bool>> Origin<M, bool> {
    /// A start that is given twice stays twice.
    pub(crate) fn plain(
        rule: M,
        starts: impl IntoIterator<Item = M::State>,
        gauge: &mut Gauge<'_>,
    ) -> Result<Self, GaveUp> {
        let starts = list(&mut starts.into_iter().map(|start| (start, true)), gauge)?;
        Ok(Self {
            rule: Arc::new(rule),
            context: (),
            first_step: 0,
            starts,
            wide_starts: Vec::new(),
        })
    }
}

impl<M: AnyRule<W>, W: Weight> Origin<M, W> {
    pub(crate) fn new(
        (rule, context, first_step): (Arc<M>, W::Context, u64),
        mut starts: impl Iterator<Item = (M::State, W)>,
        gauge: &mut Gauge<'_>,
    ) -> Result<Self, GaveUp> {
        Ok(Self {
            rule,
            context,
            first_step,
            starts: list(&mut starts, gauge)?,
            wide_starts: Vec::new(),
        })
    }

    pub(crate) fn with_wide_starts(
        self,
        mut starts: impl Iterator<Item = (M::State, Wide<W>)>,
        gauge: &mut Gauge<'_>,
    ) -> Result<Self, GaveUp> {
        Ok(Self { wide_starts: list(&mut starts, gauge)?, ..self })
    }

    /// The step that follows `done` moves.
    #[inline]
    pub(crate) fn step(&self, done: u64) -> Step<'_, M, W> {
        Step::new(&self.rule, self.first_step.saturating_add(done))
    }

    pub(crate) fn states(&self) -> impl ExactSizeIterator<Item = M::State> {
        self.starts.iter().map(|(state, _)| state.clone())
    }

    pub(crate) fn weights(&self) -> impl ExactSizeIterator<Item = W> {
        self.starts.iter().map(|(_, weight)| weight.clone())
    }

    /// The same paths under a steady rule, whose states hold the step number.
    pub(crate) fn timed(&self, gauge: &mut Gauge<'_>) -> Result<Origin<Timed<M>, W>, GaveUp> {
        let starts = self.states().map(|state| (state, self.first_step)).zip(self.weights());
        Origin::new(
            (Arc::new(Timed(Arc::clone(&self.rule))), self.context.clone(), 0),
            starts,
            gauge,
        )
    }

    /// The same paths with another type of weight.
    pub(crate) fn converted<C: Conversion<From = W>>(
        &self,
        context: <C::To as Weight>::Context,
        gauge: &mut Gauge<'_>,
    ) -> Result<Origin<Converted<M, C>, C::To>, GaveUp> {
        let parts = (Arc::new(Converted::new(&self.rule)), context, self.first_step);
        if const { has_floats::<W>() } && !self.wide_starts.is_empty() {
            let starts =
                self.wide_starts.iter().map(|(at, wide)| (at.clone(), C::convert_wide(wide)));
            return Origin::new(parts, starts, gauge);
        }
        Origin::new(parts, self.states().zip(self.weights().map(C::convert)), gauge)
    }
}

fn list<S: core::hash::Hash, W: Weight>(
    starts: &mut dyn Iterator<Item = (S, W)>,
    gauge: &mut Gauge<'_>,
) -> Result<Vec<(S, W)>, GaveUp> {
    let mut list = Vec::new();
    for (state, weight) in starts {
        gauge.own_state(&state)?;
        let start = (state, gauge.keep(weight)?);
        gauge.push(&mut list, start)?;
    }
    Ok(list)
}

impl<M: AnyRule<W>, W: Weight> Clone for Origin<M, W> {
    fn clone(&self) -> Self {
        let (rule, context) = (Arc::clone(&self.rule), self.context.clone());
        let (starts, wide_starts) = (self.starts.clone(), self.wide_starts.clone());
        Self { rule, context, first_step: self.first_step, starts, wide_starts }
    }
}
