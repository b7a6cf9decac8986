//! The weights over paths of every length, by one pass over the states in an order of the moves.

mod dense;
mod hashed;
mod ranked;

use super::tally::Tally;
use crate::budget::{Budget, Gauge, GaveUp};
use crate::engine::error::ModelError;
use crate::engine::moves::{AnyRule, Origin, Steady, Widened};
use crate::engine::table::{Entries, Hashed, Listing, Slots, StateSet, Store, write_table};
use crate::weight::wide::{does_underflow_matter, has_floats, is_out_of_range};
use crate::weight::{Weight, Wide, sum};
use alloc::borrow::{Cow, ToOwned};
use alloc::vec::{self, Vec};
use core::borrow::Borrow;
use core::fmt;
use core::hash::Hash;

/// The weight of all the paths to each state, whatever their lengths, as [`Tally::sweep`] finds it.
///
/// A state whose weight is zero is not in it.
///
/// ```
/// use stagewise::{BigUint, Budget, Rule, rule};
///
/// // Ways to climb down four stairs, one or two at a time.
/// let down = rule(|left: u32| [1, 2].into_iter().filter_map(move |stairs| left.checked_sub(stairs)));
/// let ways = down.tally::<BigUint>([4]).sweep(&Budget::new())?;
/// assert_eq!((ways.get(&0), ways.total()), (5_u32.into(), 12_u32.into()));
/// assert!(ways.iter().map(|(&left, _)| left).eq([4, 3, 2, 1, 0]));
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
pub struct Sweep<M: AnyRule<W>, W: Weight, K = Hashed> {
    /// The rule and the starts, from which a best path is found again.
    pub(crate) origin: Origin<M, W>,
    pub(crate) swept: Swept<M::State, W, K>,
    listing: Listing<M::State, W>,
}

/// Every state's weight, and an order of the states in which every move goes forwards.
#[derive(Clone)]
pub(crate) struct Swept<S, W, K> {
    /// If the states are hashed, the slots have no array of their own, and a weight's place is that
    /// of its state in `hashed`.
    pub(crate) slots: Slots<S, W, K>,
    hashed: Option<StateSet<S>>,
    order: Order,
}

#[derive(Clone)]
enum Order {
    Ascending,
    Descending,
    Listed(Vec<u32>),
}

impl Order {
    #[inline]
    fn place(&self, turn: usize, len: usize) -> usize {
        match self {
            Self::Ascending => turn,
            Self::Descending => len - 1 - turn,
            Self::Listed(places) => places[turn] as usize,
        }
    }
}

impl<M: AnyRule<W>, W: Weight, K: Store<M::State>> Tally<M, W, K> {
    /// Finds the weight of all the paths from here to each state, of every length, for moves that
    /// never lead in a circle. This is the usual table of a dynamic program.
    ///
    /// Each state is expanded once, however many lengths reach it, so the time is in proportion
    /// to the states and their moves. The starts count as paths of no moves. [`Sweep`] has an
    /// example.
    ///
    /// A [dense](Self::dense) tally makes one pass along its array, holds no moves, and is nearly as
    /// fast as the loop that you would write. That needs every move to raise the index, or every
    /// move to lower it, and each state to have a slot of its own. If a move shows otherwise, the
    /// work starts again as a hashed sweep, which gives the same answer.
    ///
    /// A hashed sweep holds every state, and also the moves, by which it sorts the states. If the
    /// first 65,000 moves show that the states arrive in a good order, it keeps no more of them.
    /// [`sweep_by`](Self::sweep_by) holds far less.
    ///
    /// # Errors
    ///
    /// The moves have a cycle, or the budget ran out, as it will if there is no end to the states.
    /// Each state or slot costs one step. With `f64`, it also fails if the states without moves
    /// are too light for that type.
    #[doc(alias(
        "dag",
        "bottom_up",
        "tabulation",
        "count_paths",
        "longest_path",
        "knapsack",
        "edit distance"
    ))]
    pub fn sweep(&self, budget: &Budget) -> Result<Sweep<M, W, K>, ModelError<M::State>>
    where
        M: Steady,
    {
        let (origin, gauge) = self.origin(budget)?;
        let mut swept = Swept::new(&origin, &self.store, gauge)?;
        if const { has_floats::<W>() }
            && (self.wide.is_some() || swept.slots.weights.iter().any(is_out_of_range))
        {
            drop(swept);
            let (wide, gauge) = self.wide_origin(budget)?;
            swept = Swept::of_floats(&wide, &self.store, gauge)?;
        }
        Ok(Sweep { origin, swept, listing: Listing::new() })
    }
}

impl<S: Clone + Eq + Hash, W: Weight, K: Store<S>> Swept<S, W, K> {
    pub(crate) fn new<M: AnyRule<W, State = S>>(
        origin: &Origin<M, W>,
        store: &K,
        gauge: Gauge<'_>,
    ) -> Result<Self, ModelError<S>> {
        if K::IS_DENSE
            && let Some((slots, order)) = dense::sweep(origin, store, &gauge)?
        {
            return Ok(Self { slots, hashed: None, order });
        }
        let (states, weights, order) = hashed::sweep(origin, gauge)?;
        Ok(Self {
            slots: Slots { weights, ..Slots::new(store.clone()) },
            hashed: Some(states),
            order,
        })
    }

    /// Sweeps with a wide exponent, and fails if what reaches the ends is too small to show.
    fn of_floats<M: AnyRule<W, State = S>>(
        origin: &Origin<Widened<M, W>, Wide<W>>,
        store: &K,
        gauge: Gauge<'_>,
    ) -> Result<Self, ModelError<S>> {
        let wide = Swept::new(origin, store, gauge)?;
        let is_end = |state: &S| !origin.step(0).any(state, |_| true);
        if does_underflow_matter(
            wide.entries().filter(|(state, _)| is_end(state)).map(|(_, weight)| weight),
            &origin.context,
        ) {
            return Err(GaveUp::Underflow.into());
        }
        let Swept { slots: Slots { indexer, weights, states }, hashed, order } = wide;
        let weights = weights.into_iter().map(|wide| wide.narrow()).collect();
        Ok(Self { slots: Slots { indexer, weights, states }, hashed, order })
    }

    #[inline]
    pub(crate) fn state(&self, place: usize) -> Option<Cow<'_, S>> {
        match &self.hashed {
            Some(states) => Some(Cow::Borrowed(states.state(place))),
            None => self.slots.state_at(place),
        }
    }

    /// Shows `visit` each place, state and weight against the order, until it returns false. It
    /// starts before the place `after`, if there is one.
    #[inline]
    pub(crate) fn try_for_each_back(
        &self,
        after: Option<usize>,
        gauge: &mut Gauge<'_>,
        mut visit: impl FnMut(usize, &S, &W, &mut Gauge<'_>) -> Result<bool, GaveUp>,
    ) -> Result<(), GaveUp> {
        let (weights, len) = (&self.slots.weights, self.slots.weights.len());
        let mut turns = match (after, &self.order) {
            (None, _) => len,
            (Some(after), Order::Listed(places)) => {
                places.iter().rposition(|&place| place as usize == after).unwrap_or(0)
            }
            (Some(after), order) => order.place(after, len),
        };
        while turns > 0 {
            let run = gauge.ticks(turns)?;
            for place in (turns - run..turns).rev().map(|turn| self.order.place(turn, len)) {
                if !weights[place].is_zero()
                    && let Some(state) = self.state(place)
                    && !visit(place, &state, &weights[place], gauge)?
                {
                    return Ok(());
                }
            }
            turns -= run;
        }
        Ok(())
    }

    /// The places whose weight is not zero, in an order in which every move goes forwards.
    #[inline]
    pub(crate) fn places(&self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        let weights = &self.slots.weights;
        (0..weights.len())
            .map(|turn| self.order.place(turn, weights.len()))
            .filter(|&place| !weights[place].is_zero())
    }

    #[inline]
    pub(crate) fn entries(&self) -> impl DoubleEndedIterator<Item = (Cow<'_, S>, &W)> {
        self.places().filter_map(|place| Some((self.state(place)?, &self.slots.weights[place])))
    }
}

impl<M: AnyRule<W>, W: Weight, K: Store<M::State>> Sweep<M, W, K> {
    /// Returns the weight of all the paths to `state`, which is zero if there is none.
    pub fn get<Q>(&self, state: &Q) -> W
    where
        M::State: Borrow<Q>,
        Q: Eq + Hash + ToOwned<Owned: Into<M::State>> + ?Sized,
    {
        let Swept { slots, hashed, .. } = &self.swept;
        let place = match hashed {
            Some(states) => states.place_of(state),
            None => slots.find(&state.to_owned().into()),
        };
        place.map_or_else(|| W::zero(&self.origin.context), |place| slots.weights[place].clone())
    }

    /// Returns the sum of the weights of all the states, which covers the paths that stop anywhere,
    /// even at their start. For those that reach a goal, use [`total_where`](Self::total_where).
    pub fn total(&self) -> W {
        self.total_where(|_| true)
    }

    /// Returns the sum of the weights of the states for which `accept` is true.
    pub fn total_where(&self, mut accept: impl FnMut(&M::State) -> bool) -> W {
        let accepted = self.swept.entries().filter(|(state, _)| accept(state));
        sum::<W>(accepted.map(|(_, weight)| weight), &self.origin.context)
    }

    /// Counts the states whose weight is not zero. This takes a pass over the states.
    pub fn len(&self) -> usize {
        self.swept.places().count()
    }

    /// Returns whether there are no states, which happens only if there was no start.
    pub fn is_empty(&self) -> bool {
        self.swept.places().next().is_none()
    }

    /// Lists the states and their weights, in an order in which every move goes forwards.
    ///
    /// The first call writes them out as pairs, so for a very large table prefer [`get`](Self::get)
    /// or [`total_where`](Self::total_where).
    #[doc(alias("topological_sort", "topological_order"))]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&M::State, &W)> {
        self.into_iter()
    }

    fn pairs(&self) -> Vec<(M::State, W)> {
        self.swept.entries().map(|(state, weight)| (state.into_owned(), weight.clone())).collect()
    }
}

impl<M: AnyRule<W>, W: Weight, K: Clone> Clone for Sweep<M, W, K> {
    fn clone(&self) -> Self {
        Self { origin: self.origin.clone(), swept: self.swept.clone(), listing: Listing::new() }
    }
}

impl<'a, M: AnyRule<W>, W: Weight, K: Store<M::State>> IntoIterator for &'a Sweep<M, W, K> {
    type Item = (&'a M::State, &'a W);
    type IntoIter = Entries<'a, M::State, W>;

    fn into_iter(self) -> Self::IntoIter {
        self.listing.lend(None, || self.pairs())
    }
}

impl<M: AnyRule<W>, W: Weight, K: Store<M::State>> IntoIterator for Sweep<M, W, K> {
    type Item = (M::State, W);
    type IntoIter = vec::IntoIter<(M::State, W)>;

    fn into_iter(self) -> Self::IntoIter {
        self.pairs().into_iter()
    }
}

impl<M: AnyRule<W, State: fmt::Debug>, W: Weight + fmt::Debug, K: Store<M::State>> fmt::Debug
    for Sweep<M, W, K>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.swept.entries()).finish()
    }
}

/// Prints a line of `state: weight` for each state. A precision applies to the weights.
impl<M: AnyRule<W, State: fmt::Display>, W: Weight + fmt::Display, K: Store<M::State>> fmt::Display
    for Sweep<M, W, K>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_table(f, self.swept.entries())
    }
}
