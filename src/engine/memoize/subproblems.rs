//! The recursion itself, on a bounded part of the thread's stack.
//!
//! Calls nest as they would by hand until that part is full. They are then all interrupted, and
//! their keys, which stay open in the table, are run again from the deepest up.
//!
//! A key with many deep subproblems must not be run again for each. So a second run *shelters* its
//! key: an interruption from below stops there, and the open keys beneath it are finished on the
//! spot. Only when nested shelters fill half the allowance does an interruption pass through them.
//! Each of those took half an allowance of new keys to bring about, so that is rare.

use super::error::MemoError;
use super::table::Table;
use crate::budget::{Budget, Gauge, GaveUp, Meter};
use core::hash::Hash;
use core::{fmt, ptr};

type Recurrence<'a, K, V> = dyn Fn(K, &mut Subproblems<'_, K, V>) -> Result<V, Interrupted> + 'a;

/// The means by which the closure of [`memoize`](super::memoize) asks for other values.
///
/// Name it to write the recursion as a function:
///
/// ```
/// use stagewise::engine::{Interrupted, Subproblems};
/// use stagewise::{Budget, memoize};
///
/// fn collatz(n: u64, sub: &mut Subproblems<'_, u64, u32>) -> Result<u32, Interrupted> {
///     if n == 1 { return Ok(0) }
///     Ok(1 + sub.get(if n % 2 == 0 { n / 2 } else { 3 * n + 1 })?)
/// }
///
/// assert_eq!(memoize(collatz).get(27, &Budget::new()), Ok(111));
/// ```
pub struct Subproblems<'a, K, V> {
    table: &'a mut Table<K, V>,
    recurrence: &'a Recurrence<'a, K, V>,
    sizes: Sizes<V>,
    gauge: Gauge<'a>,
    meter: Meter<'a>,
    /// Where the thread's stack stood when the outermost call began.
    stack_base: usize,
    /// The number of open keys, counted up to the innermost sheltered one.
    shelter: usize,
    /// Why the running calls must return, if they must.
    stop: Option<Stop<K>>,
}

/// A subproblem's value is not to be had just now. Pass it on with `?`.
///
/// The memo knows the cause. It either runs the closure again later, or returns a [`MemoError`].
#[derive(Debug)]
pub struct Interrupted(());

enum Stop<K> {
    /// The stack is full, and the calls return as far as the innermost shelter.
    Deep,
    /// The shelters themselves take too much of it, and every call returns.
    Crowded,
    Failed(MemoError<K>),
}

pub(super) struct Sizes<V> {
    pub(super) stack_bytes: usize,
    pub(super) heap_bytes: Option<fn(&V) -> usize>,
}

impl<V> Clone for Sizes<V> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

/// A measure of the stack, unlike a count of calls, allows for closures with large frames.
#[inline(always)]
fn stack_position() -> usize {
    let marker = 0_u8;
    ptr::from_ref(&marker).addr()
}

impl<'a, K: Clone + Eq + Hash, V> Subproblems<'a, K, V> {
    /// Gives `key` its value in `table`, and returns its place.
    pub(super) fn solve(
        key: K,
        table: &'a mut Table<K, V>,
        recurrence: &'a Recurrence<'a, K, V>,
        sizes: Sizes<V>,
        budget: &'a Budget,
    ) -> Result<usize, MemoError<K>> {
        table.abandon();
        let (mut gauge, meter) = (budget.gauge(), budget.meter());
        table.charge(&mut gauge);
        let stack_base = stack_position();
        let mut sub =
            Self { table, recurrence, sizes, gauge, meter, stack_base, shelter: 0, stop: None };
        let place = sub.table.place_of(key, &mut sub.gauge);
        if sub.table.value(place).is_some() {
            return Ok(place);
        }
        let mut outcome = sub.descend(place);
        while outcome.is_err() {
            if let Some(Stop::Failed(error)) = sub.stop.take() {
                return Err(error);
            }
            outcome = sub.resume(0);
        }
        Ok(place)
    }

    /// The value of `key`, which is worked out first if it is new.
    ///
    /// # Errors
    ///
    /// The closure must return now: pass the error on with `?`. If it goes on instead, every
    /// further call fails too, and whatever it returns is thrown away.
    #[inline(always)]
    pub fn get(&mut self, key: K) -> Result<V, Interrupted>
    where
        V: Clone,
    {
        self.get_ref(key).cloned()
    }

    /// Like [`get`](Self::get), without a clone of the value.
    ///
    /// ```
    /// use stagewise::{Budget, memoize};
    ///
    /// let mut pascal = memoize(|row: usize, sub| {
    ///     if row == 0 { return Ok(vec![1_u64]) }
    ///     let above: &Vec<u64> = sub.get_ref(row - 1)?;
    ///     Ok([1].into_iter().chain(above.windows(2).map(|pair| pair[0] + pair[1])).chain([1]).collect())
    /// });
    /// assert_eq!(pascal.get(4, &Budget::new()), Ok(vec![1, 4, 6, 4, 1]));
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`get`](Self::get).
    #[inline(always)]
    pub fn get_ref(&mut self, key: K) -> Result<&V, Interrupted> {
        if self.stop.is_some() {
            return Err(Interrupted(()));
        }
        let place = self.table.place_of(key, &mut self.gauge);
        if self.table.value(place).is_none() {
            self.descend(place)?;
        }
        self.table.value(place).ok_or(Interrupted(()))
    }

    /// Works out the value at `place`, which has none.
    fn descend(&mut self, place: usize) -> Result<(), Interrupted> {
        if self.table.is_open(place) {
            return Err(self.fail_in_cycle(place));
        }
        self.gauge.tick().and_then(|()| self.meter.step()).map_err(|cause| self.fail(cause))?;
        let waiting = self.table.open.len();
        self.table.begin(place, &mut self.gauge);
        if self.stack_used() > self.sizes.stack_bytes {
            self.stop = Some(Stop::Deep);
        } else if self.run(place).is_ok() {
            return Ok(());
        }
        if waiting == self.shelter { self.take_shelter() } else { Err(Interrupted(())) }
    }

    /// Runs the closure for the last open key, which is at `place`.
    #[inline(always)]
    fn run(&mut self, place: usize) -> Result<(), Interrupted> {
        let key = self.table.key(place);
        let value = match ((self.recurrence)(key, self), &self.stop) {
            (Ok(value), None) => value,
            (_, Some(_)) => return Err(Interrupted(())),
            // The closure has passed on the interruption of another memo.
            (Err(_), None) => return Err(self.fail(GaveUp::Cancelled)),
        };
        if let Some(heap_bytes) = self.sizes.heap_bytes {
            let bytes = heap_bytes(&value);
            self.table.heap_bytes = self.table.heap_bytes.saturating_add(bytes);
            self.gauge.charge(0, bytes);
        }
        self.table.finish(place, value);
        self.gauge.tick().map_err(|cause| self.fail(cause))
    }

    /// Ends an interruption at a sheltered key, if the stack has room to work beneath it.
    #[cold]
    fn take_shelter(&mut self) -> Result<(), Interrupted> {
        if matches!(self.stop, Some(Stop::Deep)) {
            if self.stack_used() <= self.sizes.stack_bytes / 2 {
                self.stop = None;
                return self.resume(self.shelter);
            }
            self.stop = Some(Stop::Crowded);
        }
        Err(Interrupted(()))
    }

    /// Runs the open keys again, from the last, until only `waiting` are left.
    fn resume(&mut self, waiting: usize) -> Result<(), Interrupted> {
        let outer = self.shelter;
        while let Some(&place) = self.table.open[waiting..].last() {
            self.shelter = self.table.open.len();
            self.run(place as usize)?;
        }
        self.shelter = outer;
        Ok(())
    }

    #[inline(always)]
    fn stack_used(&self) -> usize {
        self.stack_base.abs_diff(stack_position())
    }

    #[cold]
    fn fail(&mut self, error: impl Into<MemoError<K>>) -> Interrupted {
        self.stop = Some(Stop::Failed(error.into()));
        Interrupted(())
    }

    #[cold]
    fn fail_in_cycle(&mut self, place: usize) -> Interrupted {
        let keys = self.table.waiting_from(place).collect();
        self.fail(MemoError::Cycle { keys })
    }
}

impl<K, V> fmt::Debug for Subproblems<'_, K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Subproblems").field("depth", &self.table.open.len()).finish_non_exhaustive()
    }
}
