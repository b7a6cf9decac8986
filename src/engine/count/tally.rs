//! A stage from states to weights.

use crate::budget::{Budget, Gauge, GaveUp, unlimited};
use crate::engine::moves::{Absorbing, AnyRule, Converted, Origin, Widened};
use crate::engine::table::{Entries, Hashed, HashedTable, Listing, Store, Table, Tables};
use crate::weight::wide::{does_underflow_matter, has_floats};
use crate::weight::{Weight, Wide, sum};
use alloc::borrow::{Cow, ToOwned};
use alloc::sync::Arc;
use core::borrow::Borrow;
use core::hash::Hash;

/// A table of the weight of all the paths to each state, after some number of steps.
///
/// A tally is a [`Stage`](crate::Stage). Each step makes every move out of every state, and adds up the weights
/// of paths that meet. A step takes time in proportion to those moves, and only the tables before
/// and after it are in memory. A state whose weight is zero is not in the tally.
///
/// Every kind of rule becomes a tally, so every other question starts here too, from the tally's
/// states and step number. The [front page](crate#from-question-to-call) lists the questions.
///
/// ```
/// use stagewise::{Rule, Stage, rule, weight::Checked};
///
/// let coin = rule(|heads: u32| [heads, heads + 1]);
/// let tosses = coin.tally::<Checked<u64>>([0]).after(4);
/// let row: Vec<(u32, u64)> = tosses.iter().map(|(&k, ways)| (k, ways.get().unwrap())).collect();
/// assert_eq!(row, [(0, 1), (1, 4), (2, 6), (3, 4), (4, 1)]);
///
/// // 2^64 paths do not fit, and the total says so.
/// assert!(tosses.after(60).total().get().is_err());
/// ```
#[doc(alias("dp", "forward", "counter", "transfer matrix", "frontier method", "broken profile"))]
pub struct Tally<M: AnyRule<W>, W: Weight, K: Tables<M::State> = Hashed> {
    pub(crate) rule: Arc<M>,
    pub(crate) context: W::Context,
    pub(crate) steps: u64,
    pub(crate) store: K,
    pub(crate) table: K::Table<W>,
    /// The table before the last step, which is kept for its room.
    pub(super) spare: Option<K::Table<W>>,
    /// The true weights, once a float has left its range. `table` then only shows them.
    pub(crate) wide: Option<K::Table<Wide<W>>>,
    /// The worst cost that a search goes on from. Only the store `Within` has one.
    pub(crate) limit: Option<W>,
    pub(super) listing: Listing<M::State, W>,
}

impl<M: AnyRule<W>, W: Weight> Tally<M, W> {
    /// Makes a tally at step 0 from any kind of rule, starts that have weights of their own, and the
    /// weights' context, which is `()` for all but [`Residue`](crate::weight::Residue).
    ///
    /// [`Rule::tally`](crate::Rule::tally) is the short way when each start has the weight one.
    ///
    /// ```
    /// use stagewise::{Stage, Tally, weight::Modulus, weighted_rule};
    ///
    /// let modulus = Modulus::new(1_000)?;
    /// let triple = weighted_rule(|()| [((), modulus.residue(3))]);
    /// let tally = Tally::new(triple, [((), modulus.residue(5))], modulus);
    /// assert_eq!(tally.after(6).total().get(), 5 * 729 % 1_000);
    /// # Ok::<(), stagewise::weight::ZeroModulus>(())
    /// ```
    pub fn new(
        moves: M,
        starts: impl IntoIterator<Item = (M::State, W)>,
        context: W::Context,
    ) -> Self {
        let table = table_of_starts(&mut starts.into_iter(), &context);
        Self::of_parts((Arc::new(moves), context, 0), Hashed, table)
    }

    pub(crate) fn of_ones(
        moves: M,
        starts: impl IntoIterator<Item = M::State>,
        context: W::Context,
    ) -> Self {
        let one: W = W::one(&context);
        Self::new(moves, starts.into_iter().map(|state| (state, one.clone())), context)
    }
}

/// The list is `dyn`, so that all rules with the same states and weights share one copy of this code.
fn table_of_starts<S: Clone + Eq + Hash, W: Weight>(
    starts: &mut dyn Iterator<Item = (S, W)>,
    context: &W::Context,
) -> HashedTable<S, W> {
    let starts = starts.map(|(state, weight)| (state, in_context(&weight, context)));
    unlimited(|gauge| Hashed.table(starts, context, gauge))
}

/// Like [`table_of_starts`], for any store, and without the weights that are zero.
pub(super) fn table_of_nonzero<S: Clone + Eq + Hash, W: Weight, K: Tables<S>>(
    store: &K,
    entries: &mut dyn Iterator<Item = (S, W)>,
    context: &W::Context,
    gauge: &mut Gauge<'_>,
) -> Result<K::Table<W>, GaveUp> {
    store.table(entries.filter(|(_, weight)| !weight.is_zero()), context, gauge)
}

/// The product brings a weight that was made under another context into this one.
pub(super) fn in_context<W: Weight>(weight: &W, context: &W::Context) -> W {
    if has_floats::<W>() { weight.clone() } else { weight.times(&W::one(context), context) }
}

impl<M: AnyRule<W>, W: Weight, K: Store<M::State>> Tally<M, W, K> {
    /// Sets the number of the next step, so that a rule which depends on it goes on from there.
    ///
    /// ```
    /// use stagewise::{BigUint, Stage, step_rule};
    ///
    /// let coins = [1, 2, 5, 10];
    /// let subsets = step_rule(|sum: u32, step| [sum, sum + coins[step]]);
    /// let last_two = subsets.tally::<BigUint>([0]).at_step(2).after(2);
    /// assert_eq!((last_two.steps(), last_two.get(&15)), (4, 1_u32.into()));
    /// ```
    #[must_use]
    pub fn at_step(mut self, step: u64) -> Self {
        self.steps = step;
        self
    }

    /// Returns the number of the next step. That is how many steps were taken, if the first was 0.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Returns the weight of all the paths to `state`, which is zero if there is none.
    pub fn get<Q>(&self, state: &Q) -> W
    where
        M::State: Borrow<Q>,
        Q: Eq + Hash + ToOwned<Owned: Into<M::State>> + ?Sized,
    {
        self.table.get(state).map_or_else(|| W::zero(&self.context), Cow::into_owned)
    }

    /// Returns the sum of all the weights: the number of paths, or the cost of the best one.
    pub fn total(&self) -> W {
        self.total_where(|_| true)
    }

    /// Returns the sum of the weights of the states for which `accept` is true.
    ///
    /// ```
    /// use stagewise::{BigUint, Rule, Stage, rule};
    ///
    /// let walks = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]).after(4);
    /// assert_eq!(walks.total_where(|&x| x > 0), 5_u32.into());
    /// ```
    pub fn total_where(&self, mut accept: impl FnMut(&M::State) -> bool) -> W {
        let accepted = self.table.entries().filter(|(state, _)| accept(state));
        sum(accepted.map(|(_, weight)| weight), &self.context)
    }

    /// Counts the states whose weight is not zero. This takes a pass over the states.
    pub fn len(&self) -> usize {
        self.table.entries().count()
    }

    /// Returns whether every state has the weight zero, which means that no path is left.
    pub fn is_empty(&self) -> bool {
        self.table.entries().next().is_none()
    }

    /// Lists the states and their weights.
    ///
    /// A hashed tally gives them in the order in which the last step first reached them, and a
    /// dense one by their slots. A store that does not hold them as pairs first writes them out, so
    /// for a very large stage prefer [`total_where`](Self::total_where).
    pub fn iter(&self) -> impl Iterator<Item = (&M::State, &W)> {
        self.lend()
    }

    /// Drops the states that `keep` refuses. The others keep their weights and their order.
    ///
    /// Call it between steps to prune states that cannot matter any more.
    ///
    /// ```
    /// use stagewise::{BigUint, Rule, Stage, rule};
    ///
    /// let mut walks = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]);
    /// for left in (0..10).rev() {
    ///     walks.advance();
    ///     walks.retain(|x, _| x.abs() <= left); // The others are too far to get home.
    /// }
    /// assert_eq!(walks.total(), 252_u32.into());
    /// ```
    #[doc(alias("prune", "filter"))]
    pub fn retain(&mut self, mut keep: impl FnMut(&M::State, &W) -> bool) {
        self.rebuild(|state, weight| keep(&state, weight).then(|| state.into_owned()), []);
    }

    /// Replaces each state, and adds up the weights of those that become equal.
    ///
    /// To go on under another rule, or with another type of state, pass the tally's entries to
    /// [`Tally::new`].
    ///
    /// ```
    /// use stagewise::{BigUint, Rule, Stage, rule};
    ///
    /// let walks = rule(|x: i32| [x - 1, x + 1]).tally::<BigUint>([0]).after(4);
    /// let by_distance = walks.map_states(i32::abs);
    /// assert_eq!(by_distance.to_string(), "4: 2\n2: 8\n0: 6");
    /// ```
    #[must_use]
    pub fn map_states(mut self, mut map: impl FnMut(M::State) -> M::State) -> Self {
        self.rebuild(|state, _| Some(map(state.into_owned())), []);
        self
    }

    /// Lets the states that `has_ended` accepts stay put with their weight, for games that end at
    /// different times. Without this, a state with no moves drops out.
    ///
    /// ```
    /// use stagewise::{Stage, weighted_rule};
    ///
    /// // Bet one coin at a time, until you have none or four.
    /// let bet = weighted_rule(|coins: u32| [(coins + 1, 0.5), (coins - 1, 0.5)]);
    /// let games = bet.tally([1]).absorbing(|&coins| coins == 0 || coins == 4).after(200);
    /// assert!((games.get(&4) - 0.25_f64).abs() < 1e-12);
    /// ```
    pub fn absorbing<P: Fn(&M::State) -> bool>(self, has_ended: P) -> Tally<Absorbing<M, P>, W, K> {
        self.with_rule(|moves| Absorbing { moves, has_ended })
    }
}

impl<M: AnyRule<W>, W: Weight, K: Tables<M::State>> Tally<M, W, K> {
    pub(crate) fn of_parts(
        (rule, context, steps): (Arc<M>, W::Context, u64),
        store: K,
        table: K::Table<W>,
    ) -> Self {
        let listing = Listing::new();
        Self { rule, context, steps, store, table, spare: None, wide: None, limit: None, listing }
    }

    /// The rule, the context and the number of the step, `steps` steps from now.
    pub(crate) fn parts_after(&self, steps: u64) -> (Arc<M>, W::Context, u64) {
        (Arc::clone(&self.rule), self.context.clone(), self.steps.saturating_add(steps))
    }

    /// The same stage under a rule that is made from this one.
    pub(crate) fn with_rule<R: AnyRule<W, State = M::State>>(
        self,
        wrap: impl FnOnce(Arc<M>) -> R,
    ) -> Tally<R, W, K> {
        let parts = (Arc::new(wrap(self.rule)), self.context, self.steps);
        Tally { wide: self.wide, ..Tally::of_parts(parts, self.store, self.table) }
    }

    /// A tally of the same rule and store with other weights, `steps` steps later.
    pub(crate) fn with_weights(
        &self,
        entries: impl IntoIterator<Item = (M::State, W)>,
        steps: u64,
        gauge: &mut Gauge<'_>,
    ) -> Result<Self, GaveUp> {
        let table = table_of_nonzero(&self.store, &mut entries.into_iter(), &self.context, gauge)?;
        Ok(Self::of_parts(self.parts_after(steps), self.store.clone(), table))
    }

    /// Like [`Self::with_weights`], from the true values of floats. It fails if they do not show.
    pub(crate) fn with_wide_weights(
        &self,
        entries: impl IntoIterator<Item = (M::State, Wide<W>)>,
        steps: u64,
        gauge: &mut Gauge<'_>,
    ) -> Result<Self, GaveUp> {
        let (mut tally, entries) = (self.with_weights([], steps, gauge)?, &mut entries.into_iter());
        tally.wide = Some(table_of_nonzero(&self.store, entries, &self.context, gauge)?);
        tally.show_wide(gauge)?;
        tally.check_underflow().map(|()| tally)
    }

    /// The same stage in another store.
    pub(crate) fn moved_to<L: Tables<M::State>>(
        &self,
        store: L,
        gauge: &mut Gauge<'_>,
    ) -> Result<Tally<M, W, L>, GaveUp> {
        let table = store.table(owned(&self.table), &self.context, gauge)?;
        let wide = match &self.wide {
            Some(wide) if const { has_floats::<W>() } => {
                Some(store.table(owned(wide), &self.context, gauge)?)
            }
            _ => None,
        };
        Ok(Tally { wide, ..Tally::of_parts(self.parts_after(0), store, table) })
    }

    /// What a question starts from, and a gauge that has been charged for it.
    pub(crate) fn origin<'b>(
        &self,
        budget: &'b Budget,
    ) -> Result<(Origin<M, W>, Gauge<'b>), GaveUp> {
        self.check_underflow()?;
        let mut gauge = budget.gauge();
        let origin = Origin::new(self.parts_after(0), owned(&self.table), &mut gauge)?;
        match &self.wide {
            Some(wide) if const { has_floats::<W>() } => {
                Ok((origin.with_wide_starts(owned(wide), &mut gauge)?, gauge))
            }
            _ => Ok((origin, gauge)),
        }
    }

    /// Like [`Self::origin`], with the true values of floats.
    #[expect(clippy::type_complexity, reason = "an alias would hide the answer's shape")]
    pub(crate) fn wide_origin<'b>(
        &self,
        budget: &'b Budget,
    ) -> Result<(Origin<Widened<M, W>, Wide<W>>, Gauge<'b>), GaveUp> {
        let (parts, mut gauge) = (
            (Arc::new(Converted::new(&self.rule)), self.context.clone(), self.steps),
            budget.gauge(),
        );
        let origin = match &self.wide {
            Some(wide) => Origin::new(parts, owned(wide), &mut gauge)?,
            None => Origin::new(parts, self.widened(), &mut gauge)?,
        };
        Ok((origin, gauge))
    }

    pub(crate) fn widened(&self) -> impl Iterator<Item = (M::State, Wide<W>)> {
        owned(&self.table).map(|(state, weight)| (state, Wide::new(&weight)))
    }

    /// Brings the table up to date with the true values, if those are kept.
    pub(crate) fn show_wide(&mut self, gauge: &mut Gauge<'_>) -> Result<(), GaveUp> {
        if let Some(wide) = &self.wide
            && const { has_floats::<W>() }
        {
            let shown = &mut owned(wide).map(|(state, weight)| (state, weight.narrow()));
            self.table = table_of_nonzero(&self.store, shown, &self.context, gauge)?;
        }
        Ok(())
    }

    /// Fails if the weights that are too small to show are more than a far tail.
    pub(crate) fn check_underflow(&self) -> Result<(), GaveUp> {
        match &self.wide {
            Some(wide)
                if const { has_floats::<W>() }
                    && does_underflow_matter(
                        wide.entries().map(|(_, weight)| weight),
                        &self.context,
                    ) =>
            {
                Err(GaveUp::Underflow)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn lend(&self) -> Entries<'_, M::State, W> {
        self.listing.lend(self.table.as_pairs(), || owned(&self.table).collect())
    }

    /// Replaces or drops each state, and adds `more`.
    pub(super) fn rebuild(
        &mut self,
        mut change: impl FnMut(Cow<'_, M::State>, &W) -> Option<M::State>,
        more: impl IntoIterator<Item = (M::State, W)>,
    ) {
        self.listing = Listing::new();
        unlimited(|gauge| match &self.wide {
            Some(wide) if const { has_floats::<W>() } => {
                let kept = wide.entries().filter_map(|(state, weight)| {
                    Some((change(state, &weight.narrow())?, weight.into_owned()))
                });
                let more = more.into_iter().map(|(state, weight)| (state, Wide::new(&weight)));
                self.wide = Some(self.store.table(kept.chain(more), &self.context, gauge)?);
                self.show_wide(gauge)
            }
            _ => {
                let kept = (self.table.entries()).filter_map(|(state, weight)| {
                    Some((change(state, &weight)?, weight.into_owned()))
                });
                self.table = self.store.table(kept.chain(more), &self.context, gauge)?;
                Ok(())
            }
        });
    }
}

pub(crate) fn owned<'t, S: Clone + Eq + Hash + 't, W: Weight + 't>(
    table: &'t impl Table<S, W>,
) -> impl Iterator<Item = (S, W)> {
    table.entries().map(|(state, weight)| (state.into_owned(), weight.into_owned()))
}
