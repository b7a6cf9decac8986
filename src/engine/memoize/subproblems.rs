//! The recursion itself, on a bounded part of the thread's stack.
//!
//! Calls nest as they would by hand until that part is full. They are then all interrupted, and
//! their keys, which stay on a list of open ones, are run again from the deepest up.
//!
//! A key with many deep subproblems must not be run again for each. So a second run *shelters* its
//! key: an interruption from below stops there, and the open keys beneath it are finished on the
//! spot. Only when nested shelters fill half the allowance does an interruption pass through them.
//! Each of those took half an allowance of new keys to bring about, so that is rare.

use super::error::MemoError;
use super::table::{Address, Place, Table};
use crate::budget::{Budget, Gauge, GaveUp, Meter};
use crate::engine::watch::listed_bytes;
use alloc::vec::Vec;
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
    /// The keys that are under way, each waiting for the next. This is the stack that a plain
    /// recursion would have, of which only a part is on the thread's own.
    open: Vec<K>,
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
    /// Gives `key` its value in `table`.
    pub(super) fn solve(
        key: K,
        table: &'a mut Table<K, V>,
        recurrence: &'a Recurrence<'a, K, V>,
        sizes: Sizes<V>,
        budget: &'a Budget,
    ) -> Result<Place, MemoError<K>> {
        if let Some(place) = table.find(&key, table.address(&key)) {
            return Ok(place);
        }
        let (mut gauge, meter) = (budget.gauge(), budget.meter());
        table.charge(&mut gauge);
        let (open, stack_base, shelter, stop) = (Vec::new(), stack_position(), 0, None);
        let mut sub =
            Self { table, open, recurrence, sizes, gauge, meter, stack_base, shelter, stop };
        let mut outcome = sub.place_of(key);
        loop {
            outcome = match (outcome, sub.stop.take()) {
                (Ok(place), _) => return Ok(place),
                (_, Some(Stop::Failed(error))) => return Err(error),
                _ => sub.resume(0),
            };
        }
    }

    /// Returns the value of `key`, and works it out first if it is new.
    ///
    /// ```
    /// use stagewise::{Budget, memoize};
    ///
    /// let mut factorial = memoize(|n: u64, sub| Ok(if n == 0 { 1 } else { n * sub.get(n - 1)? }));
    /// assert_eq!(factorial.get(10, &Budget::new()), Ok(3_628_800));
    /// ```
    ///
    /// # Errors
    ///
    /// The closure must return now: pass the error on with `?`. If it goes on instead, no new
    /// value is worked out, and whatever it returns is thrown away.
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
        let place = self.place_of(key)?;
        Ok(self.table.value(place))
    }

    #[inline(always)]
    fn place_of(&mut self, key: K) -> Result<Place, Interrupted> {
        let address = self.table.address(&key);
        self.table.find(&key, address).map_or_else(|| self.descend(key, address), Ok)
    }

    /// Works out the value of a new key.
    #[inline(never)]
    fn descend(&mut self, key: K, address: Address) -> Result<Place, Interrupted> {
        if self.stop.is_some() {
            return Err(Interrupted(()));
        }
        let waiting = self.open.len();
        self.open.push(key.clone());
        // A recursion in a cycle opens the same keys over and over. So it is enough to compare each
        // with the one at the last power of two (Brent's method), and the table need not know them.
        if let Some(earlier) = waiting.checked_ilog2().map(|bits| (1 << bits) - 1)
            && self.open[earlier] == key
        {
            return Err(self.fail_in_cycle(waiting - earlier));
        }
        let (states, bytes) = Table::<K, V>::cost_of_entry(address);
        self.gauge.charge(states, bytes + listed_bytes::<K>());
        self.gauge.tick().and_then(|()| self.meter.step()).map_err(|cause| self.fail(cause))?;
        if self.stack_used() > self.sizes.stack_bytes {
            self.stop = Some(Stop::Deep);
        } else if let Ok(place) = self.run(key, address) {
            return Ok(place);
        }
        if waiting == self.shelter { self.take_shelter() } else { Err(Interrupted(())) }
    }

    /// Runs the closure for `key`, which is the last open one.
    #[inline(always)]
    fn run(&mut self, key: K, address: Address) -> Result<Place, Interrupted> {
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
        self.gauge.release(0, listed_bytes::<K>());
        let key = self.open.pop().expect("a key stays open while its closure runs");
        let place = self.table.insert(key, address, value);
        self.gauge.tick().map(|()| place).map_err(|cause| self.fail(cause))
    }

    /// Ends an interruption at a sheltered key, if the stack has room to work beneath it.
    #[cold]
    fn take_shelter(&mut self) -> Result<Place, Interrupted> {
        if matches!(self.stop, Some(Stop::Deep)) {
            if self.stack_used() <= self.sizes.stack_bytes / 2 {
                self.stop = None;
                return self.resume(self.shelter);
            }
            self.stop = Some(Stop::Crowded);
        }
        Err(Interrupted(()))
    }

    /// Runs the open keys again, from the last, until only `waiting` are left. It returns the
    /// place of the last to finish.
    fn resume(&mut self, waiting: usize) -> Result<Place, Interrupted> {
        let outer = self.shelter;
        loop {
            self.shelter = self.open.len();
            let key = self.open[self.shelter - 1].clone();
            let address = self.table.address(&key);
            let place = self.run(key, address)?;
            if self.open.len() == waiting {
                self.shelter = outer;
                return Ok(place);
            }
        }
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
    fn fail_in_cycle(&mut self, len: usize) -> Interrupted {
        let lead_in = self.open.iter().zip(&self.open[len..]).take_while(|(a, b)| a != b).count();
        let keys = self.open[lead_in..][..len].to_vec();
        self.fail(MemoError::Cycle { keys })
    }
}

impl<K, V> fmt::Debug for Subproblems<'_, K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Subproblems").field("depth", &self.open.len()).finish_non_exhaustive()
    }
}
