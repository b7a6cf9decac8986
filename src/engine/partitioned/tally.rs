//! A tally in parts.

use super::column::Shape;
use super::part::{Part, part_of, parts_for};
use super::shuffle::{Shuffle, pieces};
use crate::budget::{Budget, GaveUp, Ledger};
use crate::engine::limbs::Limbs;
use crate::engine::rule::any_rule::AnyRule;
use crate::engine::stage::{Stage, stage_by_steps};
use crate::engine::step::Step;
use crate::engine::tally::{Tally, TallyIntoIter, printed_as_table};
use crate::engine::watch::Watch;
use crate::weight::Weight;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::mem;

/// The moves that may wait to be merged: this many for each state, and at least the second.
const MOVES_HELD: (usize, usize) = (3, 1 << 20);

/// A [`Tally`] for stages of millions of states, made by [`Tally::parallel`].
///
/// It splits each stage by hash into parts that fit in the cache, and shares them among the
/// threads of the current `rayon` pool. It also needs less memory than a `Tally`. On one thread,
/// which of the two is faster depends on the rule and on the size of the processor's cache.
///
/// The weights are those of a `Tally`, but the states come in another order, so floats can differ
/// in their last digits. Neither the order nor any weight depends on the number of threads.
///
/// ```
/// use stagewise::{BigUint, Stage, step_rule};
///
/// // Domino tilings of a square, one cell a step.
/// let n = 12;
/// let cell = step_rule(|covered: u32, step| {
///     let (here, right) = (1 << (step % n), 2 << (step % n));
///     let lies_flat = step % n + 1 < n && covered & (here | right) == 0;
///     [covered ^ here].into_iter().chain(lies_flat.then_some(covered | right))
/// });
/// let tilings = cell.tally::<BigUint>([0]).parallel().after(144);
/// assert_eq!(tilings.get(&0), 53_060_477_521_960_000_u64.into());
/// assert_eq!((tilings.steps(), tilings.len()), (144, 924));
/// ```
pub struct ParallelTally<M: AnyRule<W>, W: Weight> {
    pub(crate) moves: Arc<M>,
    pub(crate) context: W::Context,
    pub(crate) steps: u64,
    /// A power of two of them.
    pub(crate) parts: Vec<Part<M::State, W>>,
    /// These two hold nothing between steps, and are kept for their room.
    pub(crate) spare: Vec<Part<M::State, W>>,
    pub(crate) shuffle: Shuffle<M::State, W>,
}

impl<M: AnyRule<W>, W: Weight> Tally<M, W> {
    /// Splits the tally into parts, so that its steps run on every core. It pays from some tens of
    /// thousands of states on.
    ///
    /// To take steps, the rule must be `Sync`, and its states and weights `Send` and `Sync`.
    ///
    /// ```
    /// use stagewise::{BigUint, Rule, Stage, rule};
    ///
    /// let walks = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]).parallel().after(4);
    /// assert_eq!(walks.get(&0), 6_u32.into());
    /// ```
    #[doc(alias("par", "rayon", "threads", "frontier_method"))]
    pub fn parallel(self) -> ParallelTally<M, W> {
        let mut parallel = ParallelTally::empty(Arc::clone(&self.moves), self.context.clone());
        parallel.steps = self.steps;
        parallel.refill(parts_for(self.len() as u64), self);
        parallel
    }
}

impl<M: AnyRule<W>, W: Weight> ParallelTally<M, W> {
    pub(crate) fn empty(moves: Arc<M>, context: W::Context) -> Self {
        let parts = [Part::new(Self::NARROWEST)].into();
        Self { moves, context, steps: 0, parts, spare: Vec::new(), shuffle: Shuffle::default() }
    }

    pub(crate) const NARROWEST: Shape =
        if W::AS_BIG_UINT.is_some() && !M::HAS_WEIGHTS { Some(1) } else { None };

    /// Replaces the stage with these entries, which have no state twice, in this many parts.
    pub(crate) fn refill(
        &mut self,
        parts: usize,
        entries: impl IntoIterator<Item = (M::State, W)>,
    ) {
        Part::reset_all(&mut self.parts, parts, Self::NARROWEST);
        entries.into_iter().for_each(|(state, weight)| self.insert(state, weight));
    }

    pub(crate) fn insert(&mut self, state: M::State, weight: W) {
        let part = part_of(&state, self.parts.len());
        self.parts[part].push(state, weight);
    }

    /// The number of entries, also of those whose weight is zero.
    pub(crate) fn held(&self) -> usize {
        self.parts.iter().map(|part| part.states.len()).sum()
    }

    /// Returns the number of the next step, as [`Tally::steps`] does.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The weight of one state: zero, if no way leads to it.
    ///
    /// It searches a part of some thousands of states. To look up many, call
    /// [`to_hashed`](Self::to_hashed) first.
    ///
    /// ```
    /// use stagewise::{BigUint, Rule, Stage, rule};
    ///
    /// let walks = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]).parallel().after(4);
    /// assert_eq!((walks.get(&2), walks.get(&3)), (4_u32.into(), BigUint::ZERO));
    /// ```
    pub fn get(&self, state: &M::State) -> W {
        let part = &self.parts[part_of(state, self.parts.len())];
        let place = part.states.iter().position(|known| known == state);
        place.map_or_else(|| W::zero(&self.context), |place| part.weights.get(place).into_owned())
    }

    /// Returns the sum of all the weights.
    ///
    /// ```
    /// use stagewise::{BigUint, Rule, Stage, rule};
    ///
    /// let walks = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]).parallel().after(4);
    /// assert_eq!(walks.total(), 16_u32.into());
    /// ```
    pub fn total(&self) -> W {
        self.total_where(|_| true)
    }

    /// Returns the sum of the weights of the states for which `accept` is true.
    ///
    /// ```
    /// use stagewise::{BigUint, Rule, Stage, rule};
    ///
    /// let walks = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]).parallel().after(4);
    /// assert_eq!(walks.total_where(|&x| x > 0), 5_u32.into());
    /// ```
    pub fn total_where(&self, mut accept: impl FnMut(&M::State) -> bool) -> W {
        let mut total = W::zero(&self.context);
        for (part, place) in self.places().filter(|&(part, place)| accept(&part.states[place])) {
            total.plus(&part.weights.get(place), &self.context);
        }
        total
    }

    /// The number of states whose weight is not zero. It takes a pass over them.
    pub fn len(&self) -> usize {
        self.places().count()
    }

    /// Whether no state has any weight.
    ///
    /// ```
    /// use stagewise::{BigUint, Rule, Stage, rule};
    ///
    /// let countdown = rule(|left: u8| left.checked_sub(1));
    /// let at_zero = countdown.tally::<BigUint>([3]).parallel().after(3);
    /// assert!(!at_zero.is_empty());
    /// assert!(at_zero.after(1).is_empty());
    /// ```
    pub fn is_empty(&self) -> bool {
        self.places().next().is_none()
    }

    /// Lists the states and their weights, in an order that is the same in every run.
    ///
    /// ```
    /// use stagewise::{BigUint, Rule, Stage, rule};
    ///
    /// let walks = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]).parallel().after(4);
    /// assert_eq!(walks.iter().map(|(&x, _)| x).max(), Some(4));
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = (&M::State, W)> {
        self.places().map(|(part, at)| (&part.states[at], part.weights.get(at).into_owned()))
    }

    /// Drops the states that `keep` refuses, as [`Tally::retain`] does. It runs on one thread.
    ///
    /// ```
    /// use stagewise::{BigUint, Rule, Stage, rule};
    ///
    /// let mut walks = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]).parallel().after(4);
    /// walks.retain(|&x, _| x >= 0);
    /// assert_eq!(walks.total(), 11_u32.into());
    /// ```
    pub fn retain(&mut self, mut keep: impl FnMut(&M::State, &W) -> bool) {
        for part in &mut self.parts {
            let mut kept = Part::new(part.weights.shape());
            for (state, weight) in part.entries().filter(|(s, w)| !w.is_zero() && keep(s, w)) {
                kept.push(state.clone(), weight.into_owned());
            }
            *part = kept;
        }
    }

    /// Copies the states, weights and step number to an ordinary tally, which answers every question.
    ///
    /// ```
    /// use stagewise::{BigUint, Rule, Stage, rule};
    ///
    /// let walks = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]).parallel().after(4);
    /// assert_eq!(walks.to_hashed().map_states(i32::abs).get(&2), 8_u32.into());
    /// ```
    pub fn to_hashed(&self) -> Tally<M, W> {
        let weights = self.iter().map(|(state, weight)| (state.clone(), weight)).collect();
        Tally::of_parts(Arc::clone(&self.moves), self.context.clone(), self.steps, weights)
    }

    fn places(&self) -> impl Iterator<Item = (&Part<M::State, W>, usize)> {
        let all =
            self.parts.iter().flat_map(|part| (0..part.states.len()).map(move |at| (part, at)));
        all.filter(|&(part, place)| !part.weights.is_zero(place))
    }

    /// Gives every part the same shape, charges for them, and makes room for the next stage.
    pub(crate) fn prepare(&mut self, parts: usize, ledger: &Ledger<'_>) -> Shape {
        let mut shapes = self.parts.iter().map(|part| part.weights.shape());
        let shape = shapes.try_fold(1, |widest, shape| Some(shape?.max(widest)));
        let shape = shape.filter(|&width| width <= Limbs::WIDEST);
        self.parts.iter_mut().for_each(|part| part.weights.reshape(shape));
        ledger.update(|gauge| gauge.charge(0, self.parts.iter().map(Part::bytes).sum()));
        Part::reset_all(&mut self.spare, parts, shape);
        shape
    }
}

impl<M, W> ParallelTally<M, W>
where
    M: AnyRule<W, State: Send + Sync> + Sync,
    W: Weight<Context: Sync> + Send + Sync,
{
    /// Makes the next stage in `spare`.
    pub(super) fn make_next(&mut self, ledger: &Ledger<'_>) -> Result<(), GaveUp> {
        let held = self.held();
        let parts = parts_for(held as u64);
        let shape = self.prepare(parts, ledger);
        let (step, pieces) = (Step::new(&*self.moves, self.steps), pieces(&self.parts));
        let mut left = pieces.as_slice();
        while !left.is_empty() {
            let made: usize = self.spare.iter().map(|part| part.states.len()).sum();
            let most = (MOVES_HELD.0 * held.max(made)).max(MOVES_HELD.1);
            let taken =
                self.shuffle.deal(step, left, (parts, shape), most, &self.context, ledger)?;
            self.shuffle.merge(&mut self.spare, &self.context, ledger)?;
            left = &left[taken..];
        }
        Ok(())
    }

    fn step<G: Watch>(&mut self, watch: &mut G) -> Result<(), G::Stop> {
        watch.within(|budget| self.make_next(&Ledger::new(budget, None)))?;
        mem::swap(&mut self.parts, &mut self.spare);
        Ok(())
    }
}

impl<M, W> Stage for ParallelTally<M, W>
where
    M: AnyRule<W, State: Send + Sync> + Sync,
    W: Weight<Context: Sync> + Send + Sync,
{
    stage_by_steps!(steps);
}

impl<M: AnyRule<W>, W: Weight> Clone for ParallelTally<M, W> {
    fn clone(&self) -> Self {
        let empty = Self::empty(Arc::clone(&self.moves), self.context.clone());
        Self { steps: self.steps, parts: self.parts.clone(), ..empty }
    }
}

/// The states and their weights, in the order of [`ParallelTally::iter`].
impl<M: AnyRule<W>, W: Weight> IntoIterator for ParallelTally<M, W> {
    type Item = (M::State, W);
    type IntoIter = TallyIntoIter<M::State, W>;

    fn into_iter(self) -> Self::IntoIter {
        TallyIntoIter::new(self.iter().map(|(state, weight)| (state.clone(), weight)).collect())
    }
}

printed_as_table!([M: AnyRule<W>, W: Weight] ParallelTally<M, W>, M::State);
