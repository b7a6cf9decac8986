//! Any recursion, with each value worked out once.

mod pinned;
mod stack;
mod subproblems;
mod table;

pub use subproblems::{Interrupted, Subproblems};

use crate::budget::{Backstop, Budget, GaveUp};
use crate::engine::error::ModelError;
use crate::engine::table::Coordinates;
use alloc::vec::Vec;
use core::hash::Hash;
use core::{fmt, mem};
use pinned::Pinned;
use stack::{Spares, Stack};
use table::{Entry, Table};

/// A recursive function that remembers its values, and cannot overflow the stack.
///
/// The closure gets a key, and asks `sub` for the value of any other key that it needs. Use it
/// when one answer joins several others, as those of intervals, trees and games do. Where an
/// answer is a path or a sum over paths, a [`rule`](crate::rule) answers more questions.
///
/// ```
/// use stagewise::{Budget, memoize};
///
/// // The fewest multiplications for a product of the matrices `first..end`.
/// let sides = [30_u64, 35, 15, 5, 10, 20, 25];
/// let mut fewest = memoize(|(first, end): (usize, usize), sub| {
///     let mut best = if end - first == 1 { 0 } else { u64::MAX };
///     for cut in first + 1..end {
///         let (left, right) = (sub.get((first, cut))?, sub.get((cut, end))?);
///         best = best.min(left + right + sides[first] * sides[cut] * sides[end]);
///     }
///     Ok::<u64, _>(best)
/// });
/// assert_eq!(fewest.get((0, 6), &Budget::new())?, 15_125);
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
///
/// If the compiler cannot tell the type of a value, name it where it first comes, as in
/// `let left: u64 = sub.get(key)?`.
///
/// Keys are hashed, except that small numbers go in an array. For tuples, see [`Memo::dense_grid`].
///
/// The closure runs once for each key. The recursion goes on to new segments of stack as it needs
/// them, so its depth is limited only by the [`Budget`]'s memory. On a target without such segments,
/// which includes WebAssembly and any without `std`, it gives up with [`GaveUp::TooDeep`] instead.
///
/// Plain integers in the closure wrap in a release build, as they do in any Rust. Count in
/// [`Checked`](crate::weight::Checked) or [`BigUint`](crate::BigUint).
#[doc(alias(
    "memoise",
    "memo",
    "cache",
    "top_down",
    "recursion",
    "memoization",
    "interval dp",
    "tree dp",
    "minimax"
))]
pub fn memoize<K, V, F>(recurrence: F) -> Memo<K, V, F>
where
    K: Clone + Eq + Hash,
    F: Fn(K, &mut Subproblems<'_, K, V>) -> Result<V, Interrupted>,
{
    Memo {
        recurrence,
        table: Table::new(),
        stack_bytes: stack::THREAD_ALLOWANCE,
        spares: Spares::default(),
        backstop: Backstop::default(),
    }
}

/// A recursion and the values that it has worked out so far, made by [`memoize`].
///
/// The table stays between calls, so read it to recover the choices behind an answer:
///
/// ```
/// use stagewise::{Budget, memoize};
///
/// // Take 1, 3 or 4 stones. Whoever cannot move has lost.
/// let moves = |pile: u32| [1, 3, 4].into_iter().filter_map(move |take| pile.checked_sub(take));
/// let mut wins = memoize(|pile: u32, sub| {
///     for left in moves(pile) {
///         let opponent_wins: bool = sub.get(left)?;
///         if !opponent_wins { return Ok(true) }
///     }
///     Ok(false)
/// });
/// assert!(wins.get(1_000, &Budget::new())?);
/// assert_eq!(moves(1_000).find(|left| wins.known(left) == Some(&false)), Some(996));
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
#[derive(Clone)]
pub struct Memo<K, V, F> {
    recurrence: F,
    table: Table<K, V>,
    stack_bytes: usize,
    spares: Spares,
    /// What the values own on the heap shows only as growth of the process.
    backstop: Backstop,
}

impl<K, V, F> Memo<K, V, F>
where
    K: Clone + Eq + Hash,
    F: Fn(K, &mut Subproblems<'_, K, V>) -> Result<V, Interrupted>,
{
    /// The value of `key`. A value that is already known costs nothing of the budget.
    ///
    /// ```
    /// use stagewise::{Budget, memoize};
    ///
    /// let mut sum = memoize(|n: u64, sub| Ok(if n == 0 { 0 } else { n + sub.get(n - 1)? }));
    /// assert_eq!(sum.get(100_000, &Budget::new()), Ok(5_000_050_000));
    ///
    /// let mut circular = memoize(|n: u8, sub| Ok::<u8, _>(sub.get((n + 1) % 3)?));
    /// let error = circular.get(0, &Budget::new()).unwrap_err();
    /// assert_eq!(error.to_string(), "gave up: a state depends on itself (at 0, 1, 2)");
    /// ```
    ///
    /// # Errors
    ///
    /// A value needs itself, or the budget ran out. Each new key costs one step, and every key in
    /// the table counts as a state. The values that were finished stay, as they do after a panic
    /// of the closure, so a call with a larger budget goes on from them.
    pub fn get(&mut self, key: K, budget: &Budget) -> Result<V, ModelError<K>>
    where
        V: Clone,
    {
        self.get_ref(key, budget).cloned()
    }

    /// Like [`get`](Self::get), without a clone of the value.
    ///
    /// ```
    /// use stagewise::{Budget, memoize};
    ///
    /// let mut word = memoize(|n: u32, sub| {
    ///     if n < 2 { return Ok(["b", "a"][n as usize].to_owned()) }
    ///     let longer: String = sub.get(n - 1)?;
    ///     Ok(longer + sub.get_ref(n - 2)?)
    /// });
    /// assert_eq!(word.get_ref(5, &Budget::new())?, "abaababa");
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`get`](Self::get).
    pub fn get_ref(&mut self, key: K, budget: &Budget) -> Result<&V, ModelError<K>> {
        if let (address, Entry::Unknown) = self.table.find(&key) {
            let mut gauge = budget.gauge();
            self.table.charge(&mut gauge)?;
            let may_own = mem::needs_drop::<(K, V)>();
            if may_own {
                gauge.resume(self.backstop);
            }
            let mut call =
                Call { table: &mut self.table, pinned: Pinned::new(), has_finished: false };
            let mut sub = Subproblems::new(
                call.table,
                &self.recurrence,
                &call.pinned,
                Stack::new(self.stack_bytes, &mut self.spares),
                gauge,
            );
            // The error has no content. Its cause is read from `sub` below.
            let _ = sub.solve(key.clone(), address);
            if may_own {
                self.backstop = sub.gauge.pause();
            }
            sub.failure.take().map_or(Ok(()), Err)?;
            drop(sub);
            call.has_finished = true;
        }
        Ok(self.known(&key).expect("the call has given the key its value"))
    }
}

/// Tidies the table when a call ends, even by a panic of the closure.
struct Call<'t, K, V> {
    table: &'t mut Table<K, V>,
    pinned: Pinned<V>,
    has_finished: bool,
}

impl<K, V> Drop for Call<'_, K, V> {
    fn drop(&mut self) {
        for (home, place) in mem::take(&mut self.table.homes).into_iter().zip(0..) {
            let entry = self
                .table
                .entry_where(home, |entry| matches!(*entry, Entry::Pinned(at) if at == place));
            entry
                .zip(self.pinned.take(place))
                .into_iter()
                .for_each(|(entry, value)| *entry = Entry::Known(value));
        }
        if !self.has_finished {
            self.table.forget_open();
        }
    }
}

impl<K: Clone + Eq + Hash, V, F> Memo<K, V, F> {
    /// An empty memo of the same recursion that keeps keys such as `(first, end)` in an array, if
    /// each part is below one of the `sides`. Any other key is hashed as before.
    ///
    /// The parts are those that [`Tally::dense_grid`](crate::Tally::dense_grid) allows. For a table
    /// of millions of keys, this is several times as fast as hashing them.
    ///
    /// ```
    /// use stagewise::{Budget, memoize};
    ///
    /// let choose = memoize(|(n, k): (u32, u32), sub| {
    ///     if k == 0 || k == n { return Ok(1_u64) }
    ///     let with: u64 = sub.get((n - 1, k - 1))?;
    ///     Ok(with + sub.get((n - 1, k))?)
    /// });
    /// let budget = Budget::new();
    /// assert_eq!(choose.dense_grid([41, 21], &budget)?.get((40, 20), &budget)?, 137_846_528_820);
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The cells do not fit in the budget.
    pub fn dense_grid<const N: usize>(
        self,
        sides: [usize; N],
        budget: &Budget,
    ) -> Result<Self, GaveUp>
    where
        K: Coordinates<N>,
    {
        let key_of_cell = |mut cell: usize, sides: &[usize]| {
            let mut coordinates = [0; N];
            for (at, &side) in coordinates.iter_mut().zip(sides).rev() {
                (*at, cell) = (cell % side, cell / side);
            }
            K::from_coordinates(coordinates)
        };
        budget.check()?;
        Ok(Self { table: Table::dense(&sides, key_of_cell, &mut budget.gauge())?, ..self })
    }

    /// Sets how much of the thread's own stack the recursion may fill. One more call of the closure
    /// comes on top.
    ///
    /// You need this only on a target where the stack cannot grow, such as a microcontroller. There
    /// it is the limit on the depth, and is 256 KiB unless you set it, or 48 KiB in WebAssembly.
    #[must_use]
    pub fn with_stack(mut self, bytes: usize) -> Self {
        self.stack_bytes = bytes;
        self
    }

    /// Returns the value of `key` if it has been worked out. It never runs the closure.
    ///
    /// ```
    /// use stagewise::{Budget, memoize};
    ///
    /// let mut digits = memoize(|n: u32, sub| Ok(if n < 10 { 1_u32 } else { 1 + sub.get(n / 10)? }));
    /// digits.get(2_024, &Budget::new())?;
    /// assert_eq!((digits.known(&20), digits.known(&21)), (Some(&2), None));
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    pub fn known(&self, key: &K) -> Option<&V> {
        self.table.find(key).1.value()
    }

    /// The known keys and their values, in the order of the keys. Each call sorts them.
    ///
    /// ```
    /// use stagewise::{Budget, memoize};
    ///
    /// let mut bits = memoize(|n: u32, sub| Ok(if n == 0 { 0_u32 } else { 1 + sub.get(n / 2)? }));
    /// bits.get(5, &Budget::new())?;
    /// assert_eq!(Vec::from_iter(bits.iter()), [(0, &0), (1, &1), (2, &2), (5, &3)]);
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = (K, &V)>
    where
        K: Ord,
    {
        let mut entries = Vec::from_iter(
            self.table.iter().filter_map(|(key, entry)| Some((key, entry.value()?))),
        );
        entries.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
        entries.into_iter()
    }

    /// Returns the number of values that are known.
    ///
    /// ```
    /// use stagewise::{Budget, memoize};
    ///
    /// let mut digits = memoize(|n: u32, sub| Ok(if n < 10 { 1_u32 } else { 1 + sub.get(n / 10)? }));
    /// digits.get(2_024, &Budget::new())?;
    /// assert_eq!(digits.len(), 4);
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    pub fn len(&self) -> usize {
        self.table.len
    }

    /// Whether no value is known.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Forgets every value, and frees their memory.
    ///
    /// ```
    /// use stagewise::{Budget, memoize};
    ///
    /// let mut digits = memoize(|n: u32, sub| Ok(if n < 10 { 1_u32 } else { 1 + sub.get(n / 10)? }));
    /// digits.get(2_024, &Budget::new())?;
    /// digits.clear();
    /// assert!(digits.is_empty());
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    pub fn clear(&mut self) {
        self.table.clear();
        self.backstop = Backstop::default();
    }
}

impl<K, V, F> fmt::Debug for Memo<K, V, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Memo").field("len", &self.table.len).finish_non_exhaustive()
    }
}
