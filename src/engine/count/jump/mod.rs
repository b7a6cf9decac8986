//! Stage n of a finite rule in about log n products.
//!
//! | Method | Products | Weights |
//! |---|---|---|
//! | plain steps | n × moves | any |
//! | matrix exponentiation | s³ log n | any |
//! | a linear recurrence of order d ≤ s | d × moves + d² log n | exact and modular counts |
//!
//! The Berlekamp–Massey algorithm guesses the recurrence from a scrambled sum of each stage. For
//! exact counts, and for a modulus under which that guess fails, it guesses modulo several primes
//! and joins the results into integers. The guess is then checked on every state: if stage d is the
//! claimed sum of the stages before it, linearity makes that true for ever. A guess that fails the
//! check is dropped for one of the other methods, so the answer never rests on luck or on a prime
//! modulus.

mod cost;
mod floats;
mod matrix;
mod readable;
mod recurrence;
mod shortest_recurrence;
mod system;

pub use readable::Recurrence;

use super::tally::Tally;
use crate::budget::{Budget, Gauge, GaveUp};
use crate::engine::moves::{AnyRule, Explored, Origin, Steady};
use crate::engine::stage::Stage;
use crate::engine::table::{Hashed, Store};
use crate::weight::Weight;
use crate::weight::arithmetic::Integers;
use crate::weight::wide::has_floats;
use alloc::vec::Vec;
use cost::{Costs, Lengths};
use system::{Run, System};

/// If no quicker method fits in memory, plain steps stand in for it up to this many products.
const PRODUCTS_WORTH_WAITING_FOR: f64 = 1e10;

impl<M: AnyRule<W>, W: Weight, K: Store<M::State>> Tally<M, W, K> {
    /// Returns the tally after `steps` more steps, in time that grows with the logarithm of
    /// `steps`. Use it when the states are few and the steps are very many.
    ///
    /// It first explores the states within `steps` moves. It then chooses the cheapest of three
    /// methods: plain steps, matrix exponentiation and, for exact and modular counts, the shortest
    /// linear recurrence. A recurrence is checked against every state before it is used, so the
    /// modulus need not be prime. The weights equal those that [`after`](crate::Stage::after)
    /// gives, and the states come in breadth-first order.
    ///
    /// A rule that never returns to a state gains nothing from a jump, and still pays for the
    /// exploration. If the explored graph does not fit in the budget and the steps are few enough,
    /// they are taken one by one, as `after_within` takes them.
    ///
    /// Two kinds of weight can differ from `after`. A signed cost may overflow on a part of a path
    /// although the whole path fits. And `f64` and `Prob` round differently: if the probabilities
    /// out of each state add up to 1, the total is kept at 1, but otherwise the relative error
    /// grows to about `steps` × 10⁻¹⁶.
    ///
    /// ```
    /// use stagewise::{Budget, Rule, rule};
    ///
    /// // Strings of 10^18 bits without two ones in a row, modulo 10^9.
    /// let bits = rule(|last: u8| 0..=1 - last).tally_mod([0], 1_000_000_000)?;
    /// assert_eq!(bits.jump(10_u64.pow(18), &Budget::new())?.total().get(), 21_484_376);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the budget runs out, because there are too many states, the matrix is too large, or
    /// an exact count would not fit in memory. Each layer of the exploration and each product costs
    /// one step. With `f64`, it also fails if the result is too small for that type.
    #[doc(alias(
        "matrix exponentiation",
        "matrix power",
        "transfer matrix",
        "kitamasa",
        "binary exponentiation",
        "repeated squaring"
    ))]
    pub fn jump(&self, steps: u64, budget: &Budget) -> Result<Self, GaveUp>
    where
        M: Steady,
    {
        if const { has_floats::<W>() } {
            let (origin, gauge) = self.wide_origin(budget)?;
            if let Some((weights, mut gauge)) = jump(&origin, steps, gauge)? {
                return self.with_wide_weights(weights, steps, &mut gauge);
            }
        } else {
            let (origin, gauge) = self.origin(budget)?;
            if let Some((weights, mut gauge)) = jump(&origin, steps, gauge)? {
                return self.with_weights(weights, steps, &mut gauge);
            }
        }
        let stepped = self.moved_to(Hashed, &mut budget.gauge())?.after_within(steps, budget)?;
        stepped.moved_to(self.store.clone(), &mut budget.gauge())
    }
}

/// The weights `steps` steps on, and a gauge that holds them. It is `None` if the graph does not fit,
/// and plain steps may.
#[expect(clippy::type_complexity, reason = "an alias would hide the answer's shape")]
fn jump<'b, M: AnyRule<W>, W: Weight>(
    origin: &Origin<M, W>,
    steps: u64,
    mut gauge: Gauge<'b>,
) -> Result<Option<(Vec<(M::State, W)>, Gauge<'b>)>, GaveUp> {
    let mut graph = Explored::new(origin.states(), gauge.clone())?;
    for _ in 0..steps {
        let width = graph.newest().len();
        if width == 0 {
            break;
        }
        match graph.grow(origin.step(0), &origin.context) {
            Err(GaveUp::Memory { .. } | GaveUp::States { .. } | GaveUp::Allocation { .. })
                if steps as f64 * width as f64 <= PRODUCTS_WORTH_WAITING_FOR =>
            {
                return Ok(None);
            }
            grown => grown?,
        }
    }
    let Explored { states, edges, gauge: held, .. } = graph;
    let mut system = System { edges, context: origin.context.clone(), gauge: held };
    let start = system.vector(origin.weights(), states.len())?;
    let weights = cheapest_way(&system, start, steps)?;
    drop(system);
    let reached =
        states.into_states().into_iter().zip(weights).filter(|(_, weight)| !weight.is_zero());
    Ok(Some((gauge.collect(reached)?, gauge)))
}

/// Takes plain steps until another method is clearly cheaper than the rest of them.
///
/// How many states are in use, and how fast counts grow, shows only on the way. So the choice is
/// made again each time that the steps taken have doubled.
fn cheapest_way<W: Weight>(
    system: &System<'_, W>,
    start: Vec<W>,
    steps: u64,
) -> Result<Vec<W>, GaveUp> {
    let states = start.len();
    if steps >= states as u64
        && system.edges.topological_order(states, &mut system.gauge.clone())?.len() == states
    {
        return Ok(Vec::new());
    }
    let mut integers = W::ARITHMETIC.integers;
    let exact_bits = |run: &Run<'_, '_, W>, integers: &Option<Integers<W>>| {
        let exact =
            integers.as_ref().filter(|integers| (integers.modulus)(&system.context).is_none())?;
        run.weights().iter().map(|weight| (exact.to_integer)(weight).bits()).max()
    };
    let mut run = Run::new(system, start)?;
    let first_bits = exact_bits(&run, &integers);
    let (mut done, mut longest_tried) = (0, 0);
    let mut stride = if first_bits.is_some() { (steps / 16).clamp(1, 64) } else { 0 };
    loop {
        stride = stride.min(steps - done);
        run.advance(stride)?;
        done += stride;
        stride = done.max(1);
        let left = steps - done;
        if left == 0 || run.work() == 0 {
            return Ok(run.into_weights());
        }
        let lengths = first_bits.zip(exact_bits(&run, &integers)).map(|(first, now)| Lengths {
            bits: now as f64,
            bits_a_step: now.saturating_sub(first) as f64 / done as f64,
        });
        let costs =
            Costs { states, edges: system.edges.len(), work: run.work(), steps: left, lengths };
        if let Some(conversions) = &integers {
            let longest = costs.longest_recurrence();
            if longest > longest_tried && (longest >= 2 * longest_tried || longest == states) {
                longest_tried = longest;
                if let Some(weights) =
                    recurrence::jump(system, run.weights(), conversions, left, longest)?
                {
                    return Ok(weights);
                }
                // Every system has a recurrence that long, so the search itself has failed.
                integers = integers.filter(|_| longest < states);
            }
        }
        if integers.is_none() && costs.favor_matrix() {
            let is_patient = left as f64 * run.work() as f64 <= PRODUCTS_WORTH_WAITING_FOR;
            if !is_patient || matrix::room_for(system, states).is_ok() {
                return floats::by_matrix(system, run.into_weights(), left);
            }
        }
    }
}
