//! The choice of a tally's store.

use super::tally::Tally;
use crate::budget::{Budget, GaveUp, unlimited};
use crate::engine::moves::AnyRule;
use crate::engine::table::{Coordinates, Dense, DenseBy, DenseGrid, Hashed, Slots, Store};
use crate::weight::Weight;
use alloc::sync::Arc;

impl<M: AnyRule<W>, W: Weight, K: Store<M::State>> Tally<M, W, K> {
    /// Moves the tally into an array, for states that are numbers in `0..len`.
    ///
    /// A state is an integer, or any type that converts to a `usize` and back to itself. Indexing
    /// is several times as fast as hashing, but each step visits every slot, so this pays when a
    /// good share of them is in use. A state outside the range is no error: it goes to a hash table
    /// on the side. Steps hold two arrays, and a [`sweep`](Self::sweep) holds one.
    ///
    /// ```
    /// use stagewise::{BigUint, Budget, Rule, Stage, rule};
    ///
    /// let coin = rule(|heads: usize| [heads, heads + 1]).tally::<BigUint>([0]);
    /// let tosses = coin.dense(5, &Budget::new())?.after(4);
    /// assert_eq!(tosses.get(&2), 6_u32.into());
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// An array of `len` weights does not fit in the budget.
    pub fn dense(self, len: usize, budget: &Budget) -> Result<Tally<M, W, Dense>, GaveUp>
    where
        M::State: TryInto<usize> + TryFrom<usize>,
    {
        self.into_array(Dense { len }, budget)
    }

    /// Like [`dense`](Self::dense), for states such as `(row, column)` whose parts are each below
    /// one of the `sides`. The last part changes fastest.
    ///
    /// A part is an integer, a `bool`, an enum without fields, or anything else whose `Hash` writes
    /// one small number. Unless all are integers or `bool`s, each slot holds its state as well.
    ///
    /// ```
    /// use stagewise::{BigUint, Budget, Rule, rule};
    ///
    /// #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    /// enum Last { Tails, Heads }
    ///
    /// // Ten tosses without two heads in a row.
    /// let toss = rule(|(tosses, last): (u8, Last)| {
    ///     let sides = if last == Last::Heads { 1 } else { 2 };
    ///     [Last::Tails, Last::Heads].into_iter().take(sides).map(move |side| (tosses + 1, side)).filter(|next| next.0 <= 10)
    /// });
    /// let budget = Budget::new();
    /// let ways = toss.tally::<BigUint>([(0, Last::Tails)]).dense_grid([11, 2], &budget)?.sweep(&budget)?;
    /// assert_eq!(ways.total_where(|&(tosses, _)| tosses == 10), 144_u32.into());
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// An array with a weight for each cell does not fit in the budget.
    #[doc(alias("table", "2d"))]
    pub fn dense_grid<const N: usize>(
        self,
        sides: [usize; N],
        budget: &Budget,
    ) -> Result<Tally<M, W, DenseGrid<N>>, GaveUp>
    where
        M::State: Coordinates<N>,
    {
        self.into_array(DenseGrid::new(sides), budget)
    }

    /// Moves the tally into arrays, for any states that `index` gives numbers in `0..len`.
    ///
    /// Each slot holds its state as well as its weight. A poor `index` costs time, but cannot make
    /// a result wrong: a state whose number is too large, or is taken, goes to a hash table.
    ///
    /// ```
    /// use stagewise::{BigUint, Budget, Rule, Stage, rule};
    ///
    /// let walk = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]);
    /// let walks = walk.dense_by(13, |&x| (x + 6) as usize, &Budget::new())?.after(6);
    /// assert_eq!(walks.get(&-2), 15_u32.into());
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// An array of `len` states and weights does not fit in the budget's memory.
    pub fn dense_by<F: Fn(&M::State) -> usize>(
        self,
        len: usize,
        index: F,
        budget: &Budget,
    ) -> Result<Tally<M, W, DenseBy<F>>, GaveUp> {
        self.into_array(DenseBy { len, index: Arc::new(index) }, budget)
    }

    /// Copies the states, weights and step number to a hashed tally.
    pub fn to_hashed(&self) -> Tally<M, W> {
        unlimited(|gauge| self.moved_to(Hashed, gauge))
    }

    /// The array is made by the first step or sweep, so that a sweep holds only its own.
    fn into_array<X: Store<M::State>>(
        self,
        store: X,
        budget: &Budget,
    ) -> Result<Tally<M, W, X>, GaveUp> {
        let bytes_each = Slots::<M::State, W, X>::bytes_each();
        budget.hold(store.slots(), bytes_each)?;
        drop(core::hint::black_box(
            budget.reserved::<u8>(store.slots().saturating_mul(bytes_each))?,
        ));
        self.moved_to(store, &mut budget.gauge())
    }
}
