//! The recursion itself. Calls nest as they would by hand, and go on to a new segment of stack when
//! one is full.

use super::pinned::Pinned;
use super::stack::{self, Segment};
use super::table::{Address, Entry, Table};
use crate::budget::{Gauge, GaveUp, Meter};
use crate::engine::error::ModelError;
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::hash::Hash;
use core::{fmt, mem};

pub(super) type Recurrence<'a, K, V> =
    dyn Fn(K, &mut Subproblems<'_, K, V>) -> Result<V, Interrupted> + 'a;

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
    pinned: &'a Pinned<V>,
    pub(super) gauge: Gauge<'a>,
    meter: Meter<'a>,
    /// The number of keys that are open.
    depth: u32,
    /// Where the stack that is in use began, and how much of it may be filled.
    stack_base: usize,
    allowance: usize,
    /// The segments that are in use, and those that wait to be used again, the next one last.
    segments_in_use: usize,
    spare_segments: Vec<Segment>,
    /// Why the running calls must return, if they must.
    pub(super) failure: Option<ModelError<K>>,
}

/// The reason why a subproblem has no value. Pass it on with `?`.
///
/// If the closure of another memo passes it on, that memo fails with the same cause.
#[derive(Debug)]
pub struct Interrupted(Box<GaveUp>);

impl<'a, K: Clone + Eq + Hash, V> Subproblems<'a, K, V> {
    pub(super) fn new(
        table: &'a mut Table<K, V>,
        recurrence: &'a Recurrence<'a, K, V>,
        pinned: &'a Pinned<V>,
        allowance: usize,
        gauge: Gauge<'a>,
    ) -> Self {
        let (depth, segments_in_use, spare_segments, failure) = Default::default();
        let (meter, stack_base) = (gauge.budget().meter(), stack::position());
        Self {
            table,
            recurrence,
            pinned,
            gauge,
            meter,
            depth,
            stack_base,
            allowance,
            segments_in_use,
            spare_segments,
            failure,
        }
    }

    /// Returns the value of `key`, and works it out first if it is new.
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
        match self.table.find(&key) {
            (_, Entry::Known(value)) => Ok(value.clone()),
            (address, Entry::Unknown) => self.solve(key, address, V::clone),
            _ => self.get_ref(key).cloned(),
        }
    }

    /// Like [`get`](Self::get), without a clone of the value. You can hold several at once.
    ///
    /// ```
    /// use stagewise::{BigUint, Budget, memoize};
    ///
    /// let mut catalan = memoize::<u32, BigUint, _>(|n, sub| {
    ///     let mut trees = BigUint::from(n == 0);
    ///     for left in 0..n {
    ///         trees += sub.get_ref(left)? * sub.get_ref(n - 1 - left)?;
    ///     }
    ///     Ok(trees)
    /// });
    /// assert_eq!(catalan.get(40, &Budget::new())?.to_string(), "2622127042276492108820");
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`get`](Self::get).
    #[inline]
    pub fn get_ref(&mut self, key: K) -> Result<&'a V, Interrupted> {
        let (address, entry) = self.table.find(&key);
        match *entry {
            Entry::Pinned(place) => {
                Ok(self.pinned.get(place).expect("a pinned value stays until the call ends"))
            }
            Entry::Open(depth) => Err(self.fail_in_cycle(depth)),
            Entry::Known(_) => self.pin(&key, address),
            Entry::Unknown => {
                self.solve(key.clone(), address, |_| ()).and_then(|()| self.pin(&key, address))
            }
        }
    }

    /// Moves a known value out of the table, which may move it, for the rest of the call.
    #[inline(never)]
    fn pin(&mut self, key: &K, address: Address) -> Result<&'a V, Interrupted> {
        let place = self.table.homes.len() as u32;
        let cell =
            self.pinned.vacancy(place, &mut self.gauge).map_err(|cause| self.give_up(cause))?;
        self.gauge.push(&mut self.table.homes, address).map_err(|cause| self.give_up(cause))?;
        match self
            .table
            .find_mut(key, address)
            .map(|entry| mem::replace(entry, Entry::Pinned(place)))
        {
            Some(Entry::Known(value)) => Ok(cell.get_or_init(|| value)),
            _ => unreachable!("only a known value is pinned"),
        }
    }

    /// Runs the closure for a new key, and returns what `read` makes of its value.
    #[inline(never)]
    pub(super) fn solve<T>(
        &mut self,
        key: K,
        address: Address,
        read: impl FnOnce(&V) -> T,
    ) -> Result<T, Interrupted> {
        let depth = self.depth;
        self.open(&key, address)?;
        let outcome = if self.stack_base.abs_diff(stack::position()) > self.allowance {
            self.run_on_new_segment(key)
        } else {
            (self.recurrence)(key, self)
        };
        let value = match (outcome, &self.failure) {
            (Ok(value), None) => value,
            (Err(cause), Some(_)) => return Err(cause),
            (Ok(_), Some(_)) => return Err(self.give_up(GaveUp::Cancelled)),
            (Err(cause), None) => return Err(self.give_up(*cause.0)),
        };
        let seen = read(&value);
        let entry = self
            .table
            .entry_where(address, |entry| matches!(*entry, Entry::Open(at) if at == depth));
        *entry.expect("a key stays open while its closure runs") = Entry::Known(value);
        (self.depth, self.table.len) = (depth, self.table.len + 1);
        match self.gauge.own_unknown::<V>().and_then(|()| self.gauge.tick()) {
            Ok(()) => Ok(seen),
            Err(cause) => Err(self.give_up(cause)),
        }
    }

    #[inline(always)]
    fn open(&mut self, key: &K, address: Address) -> Result<(), Interrupted> {
        if self.failure.is_some() {
            return Err(self.give_up(GaveUp::Cancelled));
        }
        let Self { table, gauge, meter, depth, .. } = self;
        let opened = gauge
            .tick()
            .and_then(|()| meter.step())
            .and_then(|()| table.open(key, address, *depth, gauge));
        self.depth += 1;
        opened.map_err(|cause| self.give_up(cause))
    }

    #[cold]
    #[inline(never)]
    fn run_on_new_segment(&mut self, key: K) -> Result<V, Interrupted> {
        let bytes = stack::segment_bytes(self.segments_in_use);
        let mut segment = match self.spare_segments.pop() {
            Some(segment) => segment,
            None => {
                let segment =
                    self.gauge.charge(0, bytes).and_then(|()| Segment::new(bytes, self.allowance));
                segment.map_err(|cause| self.give_up(cause))?
            }
        };
        let outer = (self.stack_base, mem::replace(&mut self.allowance, bytes));
        self.segments_in_use += 1;
        let outcome = segment.run(|| {
            self.stack_base = stack::position();
            (self.recurrence)(key, self)
        });
        self.segments_in_use -= 1;
        (self.stack_base, self.allowance) = outer;
        self.spare_segments.push(segment);
        outcome
    }

    /// Makes the memo fail, unless it already has, and returns the error for the closure to return.
    ///
    /// Use it when the closure makes another call that fails:
    /// `other.get(key, &budget).map_err(|error| sub.give_up(error))?`.
    #[cold]
    #[inline(never)]
    pub fn give_up(&mut self, cause: impl Into<GaveUp>) -> Interrupted {
        let failure = self.failure.get_or_insert_with(|| cause.into().into());
        Interrupted(Box::new(failure.cause().clone()))
    }

    #[cold]
    fn fail_in_cycle(&mut self, depth: u32) -> Interrupted {
        if self.failure.is_none() {
            self.failure = Some(ModelError::new(GaveUp::Cycle, self.table.open_from(depth)));
        }
        self.give_up(GaveUp::Cycle)
    }
}

impl<K, V> fmt::Debug for Subproblems<'_, K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Subproblems").field("depth", &self.depth).finish_non_exhaustive()
    }
}
