//! Keeps a beam from going round cycles, at next to no cost for a rule that has none.

use super::layer::Layer;
use super::model::{Model, SumOf};
use crate::budget::{GaveUp, uncharged};
use crate::engine::moves::AnyRule;
use crate::engine::table::StateMap;

/// In most problems a state belongs to one stage, and nothing need be remembered. So at first only
/// one state of each stage is, which among finite states is enough to see one come back. From
/// then on they all are, and a state returns only at a better cost.
pub(super) struct Revisits<P: Model> {
    seen: StateMap<P::State, SumOf<P>>,
    remembers_all: bool,
    /// The stages that are wholly in `seen`.
    stages: usize,
}

/// How many states of a stage are compared with the samples of earlier ones.
const COMPARED: usize = 16;

impl<P: Model> Revisits<P> {
    pub(super) const STATE_BYTES: usize = 3 * (size_of::<(P::State, SumOf<P>)>() + 16) / 2;

    pub(super) fn new() -> Self {
        Self { seen: StateMap::default(), remembers_all: false, stages: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.seen.len()
    }

    pub(super) fn remembers_all(&self) -> bool {
        self.remembers_all
    }

    /// Forgets the states, since a wider beam must go through them again.
    pub(super) fn forget(&mut self) {
        self.seen.clear();
        self.stages = 0;
    }

    #[inline]
    pub(super) fn has_seen_as_good(&self, state: &P::State, cost: SumOf<P>) -> bool {
        self.remembers_all && self.seen.get(state).is_some_and(|&seen| !cost.beats(seen))
    }

    pub(super) fn record(&mut self, layer: &Layer<P>) -> Result<(), GaveUp> {
        if !P::Rule::IS_STEADY || layer.len() == 0 {
            return Ok(());
        }
        if !self.remembers_all {
            if !layer.states.iter().take(COMPARED).any(|state| self.seen.contains(state)) {
                self.seen.insert(layer.states[0].clone(), layer.costs[0], &mut uncharged())?;
                return Ok(());
            }
            self.remembers_all = true;
            self.forget();
        }
        let room = &mut uncharged();
        for (state, &cost) in layer.states.iter().zip(&layer.costs) {
            let (place, _) = self.seen.insert(state.clone(), cost, room)?;
            *self.seen.value_mut(place) = cost;
        }
        // A way with more stages than there are states has come back to one, and at a gain.
        self.stages += 1;
        if self.stages > self.seen.len() { Err(GaveUp::NegativeCycle) } else { Ok(()) }
    }
}
