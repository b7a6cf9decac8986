//! The weights over paths of every length, by one pass over the states in an order of the moves.

mod best_path;
mod dense;
mod error;
mod hashed;
mod ranked;

pub use error::SweepError;

use crate::engine::rule::any_rule::AnyRule;
use crate::engine::state_map::StateSet;
use crate::engine::tally::{ByHash, Indexer, Tally, TallyIntoIter, printed_as_table, totals};
use crate::weight::Weight;
use alloc::sync::Arc;
use alloc::vec::Vec;

/// The weight of all the paths to each state, whatever their lengths.
///
/// [`Tally::sweep`] and [`DenseTally::sweep`](crate::engine::DenseTally::sweep) make one. A state
/// whose weight is zero is not in it.
///
/// ```
/// use stagewise::{BigUint, Budget, Rule, rule};
///
/// // Ways to climb to each of four stairs, one or two at a time.
/// let climb = rule(|stair: u32| (stair + 1..=stair + 2).filter(|&next| next <= 4));
/// let ways = climb.tally::<BigUint>([0]).sweep(&Budget::new())?;
/// assert_eq!(ways.to_string(), "0: 1\n1: 1\n2: 2\n3: 3\n4: 5");
/// assert_eq!((ways.len(), ways.total_where(|&stair| stair > 2)), (5, 8_u32.into()));
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
pub struct Sweep<M: AnyRule<W>, W: Weight, X = ByHash> {
    /// The rule and the starts, from which a best path is found again.
    origin: Tally<M, W>,
    context: W::Context,
    weights: Vec<W>,
    numbering: Numbering<M::State, X>,
    order: Order,
}

/// Which place in the list of weights belongs to which state.
enum Numbering<S, X> {
    ByArrival(StateSet<S>),
    ByIndex { indexer: Arc<X>, states: Vec<S> },
}

/// An order of the places in which every move goes forwards.
#[derive(Clone)]
enum Order {
    Ascending,
    Descending,
    Listed(Vec<u32>),
}

impl Order {
    fn place(&self, turn: usize, len: usize) -> usize {
        match self {
            Self::Ascending => turn,
            Self::Descending => len - 1 - turn,
            Self::Listed(places) => places[turn] as usize,
        }
    }
}

impl<M: AnyRule<W>, W: Weight, X: Indexer<M::State>> Sweep<M, W, X> {
    /// Returns the weight of all the paths to `state`, which is zero if there is none.
    ///
    /// ```
    /// use stagewise::{BigUint, Budget, Rule, rule};
    ///
    /// // Ordered sums of positive numbers that make 10.
    /// let sums = rule(|left: u32| 0..left).tally::<BigUint>([10]).sweep(&Budget::new())?;
    /// assert_eq!(sums.get(&0), 512_u32.into());
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    pub fn get(&self, state: &M::State) -> W {
        let place = match &self.numbering {
            Numbering::ByArrival(states) => states.place_of(state),
            Numbering::ByIndex { indexer, states } => {
                indexer.index(state).filter(|&at| !X::KEEPS_STATES || states.get(at) == Some(state))
            }
        };
        let weight = place.and_then(|place| self.weights.get(place));
        weight.cloned().unwrap_or_else(|| W::zero(&self.context))
    }

    totals!(M::State);

    /// The states and their weights, in an order in which every move goes forwards.
    ///
    /// ```
    /// use stagewise::{Budget, Rule, rule};
    ///
    /// let divide = rule(|n: u32| (1..n).filter(move |d| n % d == 0));
    /// let divisors = divide.tally::<bool>([8]).sweep(&Budget::new())?;
    /// assert!(divisors.iter().map(|(n, _)| n).eq([8, 4, 2, 1]));
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    #[doc(alias("topological_sort", "topological_order"))]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (M::State, &W)> {
        let len = self.weights.len();
        (0..len).map(move |turn| self.order.place(turn, len)).filter_map(|place| {
            let weight = Some(&self.weights[place]).filter(|weight| !weight.is_zero())?;
            let state = match &self.numbering {
                Numbering::ByArrival(states) => states.state(place).clone(),
                Numbering::ByIndex { indexer, states } => indexer.state(place, states)?,
            };
            Some((state, weight))
        })
    }
}

impl<M: AnyRule<W>, W: Weight, X> Clone for Sweep<M, W, X> {
    fn clone(&self) -> Self {
        let numbering = match &self.numbering {
            Numbering::ByArrival(states) => Numbering::ByArrival(states.clone()),
            Numbering::ByIndex { indexer, states } => {
                Numbering::ByIndex { indexer: Arc::clone(indexer), states: states.clone() }
            }
        };
        let (origin, context) = (self.origin.clone(), self.context.clone());
        Self {
            origin,
            context,
            weights: self.weights.clone(),
            numbering,
            order: self.order.clone(),
        }
    }
}

/// The states and their weights, in the order of [`Sweep::iter`].
impl<M: AnyRule<W>, W: Weight, X: Indexer<M::State>> IntoIterator for Sweep<M, W, X> {
    type Item = (M::State, W);
    type IntoIter = TallyIntoIter<M::State, W>;

    fn into_iter(self) -> Self::IntoIter {
        TallyIntoIter::new(self.iter().map(|(state, weight)| (state, weight.clone())).collect())
    }
}

printed_as_table!([M: AnyRule<W>, W: Weight, X: Indexer<M::State>] Sweep<M, W, X>, M::State);
