//! Complete anytime beam search (Zhang): passes of a beam that widens until it drops nothing that
//! matters. A pass starts from the last stage of which nothing had been dropped.

use super::beam::Beam;
use super::layer::Layer;
use super::model::{Model, SumOf};
use super::optimized::Optimized;
use super::outbox::Findings;
use super::replay::{Fault, cycle_on, replay};
use super::revisits::Revisits;
use super::sum::{Sum, better};
use crate::budget::{Budget, Gauge, GaveUp, MOST_STATES};
use crate::engine::error::ModelError;
use crate::engine::table::Link;
use crate::weight::Weight;
use alloc::vec::Vec;

pub(super) type Answer<P> = Optimized<<P as Model>::State, <P as Model>::Weight>;

/// Each pass is this many times as wide as the last.
const WIDENING: usize = 4;
/// Until a pass first drops a state, it may be this many times its width. That work is never done
/// again, whereas the rest of the pass only finds a solution, and is wasted on the proof.
const EXACT_WIDTHS: usize = 32;
/// A successor takes about as long as this many tests of dominance.
const SUCCESSOR_WORK: u64 = 8;
/// Among endless states a narrow beam can miss every goal and go on for ever. So a pass that has
/// dropped states gives way to a wider one after this many stages for each unit of its width.
const STAGES_FOR_A_PLACE: u64 = 1 << 16;

pub(super) struct Widening<'a, P: Model> {
    model: &'a P,
    /// It is charged by a formula, which does not depend on the number of threads.
    gauge: Gauge<'a>,
    report: &'a mut dyn FnMut(&Answer<P>),
    starts: Vec<(P::State, SumOf<P>)>,
    beam: Beam<'a, P>,
    revisits: Revisits<P>,
    /// The last layer from which nothing had been dropped. The next pass goes on from there.
    exact: Option<Layer<P>>,
    /// The cost of the best solution, and a cost that none can beat.
    solution: Option<SumOf<P>>,
    bound: Option<SumOf<P>>,
    /// The last move of a best solution that has yet to be made into a path.
    unreported: Option<Link>,
    expanded_since_report: u64,
    has_overflowed: bool,
    /// Where many states share a key, the tests of dominance grow as the square of the width. So
    /// stages may be wider than their pass only while the `excess_tests` that they have needed,
    /// beyond a few for each successor, cost less than all the `narrow_work` of the other stages.
    excess_tests: u64,
    narrow_work: u64,
    answer: Answer<P>,
}

impl<'a, P: Model> Widening<'a, P> {
    pub(super) fn new(
        model: &'a P,
        starts: Vec<(P::State, SumOf<P>)>,
        known: Option<SumOf<P>>,
        report: &'a mut dyn FnMut(&Answer<P>),
        budget: &'a Budget,
    ) -> Self {
        let (path, weight, bound, stopped_by) = Default::default();
        Self {
            model,
            gauge: budget.gauge(),
            report,
            starts,
            beam: Beam::new(model),
            revisits: Revisits::new(),
            exact: None,
            solution: known,
            bound: None,
            unreported: None,
            expanded_since_report: 0,
            has_overflowed: false,
            excess_tests: 0,
            narrow_work: 0,
            answer: Optimized { path, weight, bound, is_proved: false, stopped_by },
        }
    }

    /// Runs one pass of a fixed width, or else wider and wider ones.
    pub(super) fn run(mut self, fixed_width: Option<usize>) -> Result<Answer<P>, Fault<P>> {
        let mut layer = self.first_layer()?;
        let mut width = fixed_width.unwrap_or(1);
        loop {
            match self.pass(&mut layer, width, fixed_width.is_none()) {
                Ok(()) => {}
                Err(fault) if is_a_limit(fault.cause()) => {
                    self.answer.stopped_by = Some(fault.into())
                }
                Err(fault) => return Err(fault),
            }
            self.report_solution(&layer)?;
            let is_over = self.answer.is_proved || self.answer.stopped_by.is_some();
            match self.exact.take() {
                Some(exact) if !is_over => layer = exact,
                _ => break,
            }
            width = width.saturating_mul(WIDENING);
        }
        if self.answer.is_proved && self.solution.is_none() && self.has_overflowed {
            return Err(GaveUp::Overflow.into());
        }
        self.update_answer();
        Ok(self.answer)
    }

    fn first_layer(&mut self) -> Result<Layer<P>, GaveUp> {
        let mut layer = Layer::new();
        layer.history.reserve(self.starts.len(), &mut self.gauge)?;
        for (choice, (state, cost)) in self.starts.iter().enumerate() {
            let link = Link::start(choice);
            if self.model.accepts(state) && self.solution.is_none_or(|best| *cost < best) {
                (self.solution, self.unreported) = (Some(*cost), Some(link));
            }
            if let Some(rest) = self.model.rest(state)? {
                layer.push(state.clone(), *cost, cost.estimate(rest), link);
            }
        }
        Ok(layer)
    }

    /// Takes `layer` on until it is empty or the answer is proved.
    fn pass(
        &mut self,
        layer: &mut Layer<P>,
        width: usize,
        may_widen: bool,
    ) -> Result<(), Fault<P>> {
        let last_depth =
            (width as u64).saturating_mul(STAGES_FOR_A_PLACE).saturating_add(layer.depth);
        // The best estimate of all the states for which this pass has had no room.
        let mut dropped = None;
        self.revisits.forget();
        loop {
            self.raise_bound(better(dropped, layer.best));
            let is_lost = may_widen && dropped.is_some() && layer.depth >= last_depth;
            if self.answer.is_proved || layer.len() == 0 || is_lost {
                return Ok(());
            }
            // A report makes every move of the path again, so a long run of improvements is thinned.
            if self.expanded_since_report >= layer.depth || layer.is_due_for_sweep() {
                self.report_solution(layer)?;
            }
            if layer.is_due_for_sweep() {
                layer.sweep()?;
            }
            if let Err(cause) = self.revisits.record(layer) {
                let choices = layer.history.choices_to(layer.first_node());
                let cycle = if cause == GaveUp::NegativeCycle {
                    cycle_on(self.model, &self.starts, &choices)?
                } else {
                    Vec::new()
                };
                return Err(ModelError::new(cause, cycle));
            }

            let is_exact = may_widen && dropped.is_none();
            dropped = better(dropped, self.advance(layer, width, is_exact)?);
        }
    }

    /// Takes one step, and returns the best estimate of the states that it has no room for.
    fn advance(
        &mut self,
        layer: &mut Layer<P>,
        width: usize,
        is_exact: bool,
    ) -> Result<Option<SumOf<P>>, GaveUp> {
        let (room, shortage) = self.room(layer)?;
        if room == 0 {
            return Err(shortage);
        }
        let is_wide = is_exact && self.excess_tests <= self.narrow_work;
        let limit = if is_wide { width.saturating_mul(EXACT_WIDTHS) } else { width };
        let successors = self.grow(layer, limit.min(room))?;
        let (usual, tests) = (SUCCESSOR_WORK * successors as u64, self.beam.take_comparisons());
        if layer.len() > width {
            self.excess_tests += tests.saturating_sub(usual);
        } else {
            self.narrow_work += usual + tests;
        }
        if self.beam.dropped().is_some() {
            self.beam.cut(width)?;
            if room < width {
                // This pass is finished within the room, and no wider one is tried.
                (self.answer.stopped_by, self.exact) = (Some(shortage), None);
            } else if is_exact {
                self.exact = Some(layer.set_aside()?);
            }
        }
        let dropped = self.beam.dropped();
        self.beam.close(layer)?;
        Ok(dropped)
    }

    /// Returns the number of successors.
    fn grow(&mut self, layer: &Layer<P>, width: usize) -> Result<usize, GaveUp> {
        let mut findings = Findings::NONE;
        let grown = self.beam.grow(
            layer,
            width,
            (&self.revisits, self.solution),
            &mut findings,
            &mut self.gauge,
        );
        self.expanded_since_report += layer.len() as u64;
        self.has_overflowed |= findings.has_overflowed;
        if let Some((cost, link)) = findings.goal
            && self.solution.is_none_or(|best| cost.beats(best))
        {
            (self.solution, self.unreported) = (Some(cost), Some(link));
        }
        grown.map(|()| findings.successors)
    }

    /// Takes in that no solution but those already seen can beat `open`.
    fn raise_bound(&mut self, open: Option<SumOf<P>>) {
        if self.model.has_bound() {
            self.bound = self.bound.max(open);
        }
        let has_met = self.solution.zip(self.bound).is_some_and(|(best, bound)| !bound.beats(best));
        if open.is_none() || has_met {
            (self.answer.is_proved, self.answer.stopped_by) = (true, None);
        }
    }

    /// Charges for all but the coming stage. Returns the widest beam that then fits, and the limit
    /// that a wider one would pass.
    fn room(&mut self, layer: &Layer<P>) -> Result<(usize, GaveUp), GaveUp> {
        if layer.history.len() as u64 > MOST_STATES {
            return Err(GaveUp::States { limit: MOST_STATES });
        }
        let (gauge, owned_each) = (&mut self.gauge, layer.owned_bytes() / layer.len().max(1));
        gauge.release_all();
        for held in self.exact.iter().chain([layer]) {
            gauge.charge(held.len(), held.bytes())?;
            gauge.hold_owned(held.len() * owned_each)?;
        }
        gauge.charge(self.revisits.len(), self.revisits.len() * Revisits::<P>::STATE_BYTES)?;
        gauge.hold_owned(self.revisits.len() * owned_each)?;
        gauge.share_with_threads::<P::State>()?;
        let remembered = usize::from(self.revisits.remembers_all());
        let states = Beam::<P>::STATES_FOR_A_PLACE + remembered;
        let bytes = Beam::<P>::BYTES_FOR_A_PLACE + remembered * Revisits::<P>::STATE_BYTES;
        Ok(gauge.room_for(states, bytes + states * owned_each))
    }

    fn report_solution(&mut self, layer: &Layer<P>) -> Result<(), Fault<P>> {
        if let Some((link, cost)) = self.unreported.take().zip(self.solution) {
            let choices = layer.history.choices_through(link);
            self.answer.path = Some(replay(self.model, &self.starts, &choices, cost)?);
            self.expanded_since_report = 0;
            self.update_answer();
            (self.report)(&self.answer);
        }
        Ok(())
    }

    fn update_answer(&mut self) {
        self.answer.weight = self.solution.map(Sum::weight);
        self.answer.bound = if self.answer.is_proved {
            Some(self.answer.weight.unwrap_or_else(|| P::Weight::zero(&())))
        } else {
            self.bound.and(better(self.bound, self.solution)).map(Sum::weight)
        };
    }
}

/// Whether the budget or the memory has run out, as against a fault of the model.
fn is_a_limit(cause: &GaveUp) -> bool {
    cause.is_out_of_budget() || matches!(cause, GaveUp::States { .. } | GaveUp::Allocation { .. })
}
