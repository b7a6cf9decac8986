//! The recursion itself. Calls nest as they would by hand, and go on to a new segment of stack when
//! one is full.

use super::pinned::Pinned;
use super::stack::Stack;
use super::table::{Address, Entry, Table};
use crate::budget::{Gauge, GaveUp, Meter};
use crate::engine::error::ModelError;
use alloc::boxed::Box;
use core::hash::Hash;
use core::{fmt, mem};

/// The closure of a memo. It is compiled together with the work around each of its calls, so that a
/// level of the recursion is one call and one frame.
pub(super) trait Recurrence<K, V> {
    /// Runs the closure for a new key, and returns its value as the table has it.
    fn solve<'s>(
        &self,
        key: K,
        address: Address,
        sub: &'s mut Subproblems<'_, K, V>,
    ) -> Result<&'s V, Interrupted>;
}

impl<K, V, F> Recurrence<K, V> for F
where
    K: Clone + Eq + Hash,
    F: Fn(K, &mut Subproblems<'_, K, V>) -> Result<V, Interrupted>,
{
    fn solve<'s>(
        &self,
        key: K,
        address: Address,
        sub: &'s mut Subproblems<'_, K, V>,
    ) -> Result<&'s V, Interrupted> {
        if sub.stack.is_full(sub.depth) {
            return sub.solve_on_new_segment(key, address);
        }
        let (depth, address) = (sub.depth, sub.open(&key, address)?);
        match self(key, sub) {
            Ok(value) => sub.close(address, depth, value),
            Err(cause) => Err(sub.pass_on(cause)),
        }
    }
}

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
    recurrence: &'a dyn Recurrence<K, V>,
    pinned: &'a Pinned<V>,
    pub(super) gauge: Gauge<'a>,
    meter: Meter<'a>,
    /// The number of keys that are open.
    depth: u32,
    stack: Stack<'a>,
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
        recurrence: &'a dyn Recurrence<K, V>,
        pinned: &'a Pinned<V>,
        stack: Stack<'a>,
        gauge: Gauge<'a>,
    ) -> Self {
        let meter = gauge.budget().meter();
        Self { table, recurrence, pinned, gauge, meter, depth: 0, stack, failure: None }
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
            (address, Entry::Unknown) => self.solve(key, address).cloned(),
            _ => self.get_pinned(key).cloned(),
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
                self.solve(key.clone(), address)?;
                // Solving the key may have moved it into the array, so it is looked up again.
                self.pin(&key, self.table.find(&key).0)
            }
        }
    }

    #[inline(never)]
    fn get_pinned(&mut self, key: K) -> Result<&'a V, Interrupted> {
        self.get_ref(key)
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

    #[inline(always)]
    pub(super) fn solve(&mut self, key: K, address: Address) -> Result<&V, Interrupted> {
        self.recurrence.solve(key, address, self)
    }

    #[inline(always)]
    fn open(&mut self, key: &K, address: Address) -> Result<Address, Interrupted> {
        let depth = self.depth;
        self.depth += 1;
        if self.failure.is_none() && self.gauge.try_tick() && self.meter.try_step() {
            if self.table.try_open(address, depth) {
                return Ok(address);
            }
            return self.open_slowly(key, address, depth, true);
        }
        self.open_slowly(key, address, depth, false)
    }

    /// It is a call of its own, so that its locals are in no frame of the recursion.
    #[inline(never)]
    fn open_slowly(
        &mut self,
        key: &K,
        address: Address,
        depth: u32,
        is_paid: bool,
    ) -> Result<Address, Interrupted> {
        let Self { table, gauge, meter, failure, .. } = self;
        let paid = match failure {
            Some(_) => Err(GaveUp::Cancelled),
            None if is_paid => Ok(()),
            None => gauge.tick().and_then(|()| meter.step()),
        };
        paid.and_then(|()| table.open(key, address, depth, gauge))
            .map_err(|cause| self.give_up(cause))
    }

    #[inline(always)]
    fn close(&mut self, address: Address, depth: u32, value: V) -> Result<&V, Interrupted> {
        if self.failure.is_some() || mem::needs_drop::<V>() || !self.gauge.try_tick() {
            self.check()?;
        }
        (self.depth, self.table.len) = (depth, self.table.len + 1);
        let entry = self
            .table
            .entry_where(address, |entry| matches!(*entry, Entry::Open(at) if at == depth));
        let entry = entry.expect("a key stays open while its closure runs");
        *entry = Entry::Known(value);
        Ok(entry.value().expect("it has just been given"))
    }

    #[inline(never)]
    fn check(&mut self) -> Result<(), Interrupted> {
        let checked = match self.failure {
            Some(_) => Err(GaveUp::Cancelled),
            None => self.gauge.own_unknown::<V>().and_then(|()| self.gauge.tick()),
        };
        checked.map_err(|cause| self.give_up(cause))
    }

    /// An error that this memo has not recorded comes from another.
    #[cold]
    #[inline(never)]
    fn pass_on(&mut self, cause: Interrupted) -> Interrupted {
        if self.failure.is_some() { cause } else { self.give_up(*cause.0) }
    }

    #[cold]
    #[inline(never)]
    fn solve_on_new_segment(&mut self, key: K, address: Address) -> Result<&V, Interrupted> {
        let (mut segment, outer) =
            self.stack.enter(&mut self.gauge).map_err(|cause| self.give_up(cause))?;
        let known = key.clone();
        let outcome = segment.run(|| {
            self.stack.mark_base();
            self.solve(key, address).map(drop)
        });
        self.stack.leave(segment, outer);
        outcome.map(|()| self.table.find(&known).1.value().expect("the key has been solved"))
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
