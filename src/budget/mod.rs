//! Limits, cancellation and progress for long work.

mod backstop;
mod gauge;
mod gave_up;
#[cfg(feature = "rayon")]
mod ledger;
mod lists;
mod meter;
mod owned;

pub(crate) use backstop::Backstop;
pub(crate) use gauge::{Gauge, uncharged, unlimited};
pub use gave_up::GaveUp;
#[cfg(feature = "rayon")]
pub(crate) use ledger::Ledger;
pub(crate) use meter::Meter;
pub(crate) use owned::owned_bytes;

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
#[cfg(target_has_atomic = "64")]
use core::sync::atomic::AtomicU64;
use core::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
#[cfg(feature = "std")]
use core::time::Duration;
#[cfg(not(target_has_atomic = "64"))]
use portable_atomic::AtomicU64;

/// How much work a call may do, and the way to stop or watch it.
///
/// Every call that could run for long takes a `&Budget`. One budget can serve many calls and
/// many threads: their steps add up, and [`cancel`](Self::cancel) stops them all.
///
/// A *step* is a unit of work, such as a stage, a state or a cell, and each call says which.
/// A new budget limits only memory, to 4 GiB, so a search of an endless space gives up
/// before it takes the machine down.
///
/// ```
/// use stagewise::{Budget, GaveUp, Stage, stage};
///
/// let budget = Budget::new().with_steps(1_000);
/// let unfinished = stage(1_u64, |n| n + 2).until(|n| n.value() % 2 == 0, &budget).unwrap_err();
/// assert_eq!(unfinished.cause(), &GaveUp::Steps { limit: 1_000 });
/// assert_eq!(*unfinished.stage().value(), 2_001);
/// ```
pub struct Budget {
    max_steps: u64,
    max_states: u64,
    max_bytes: u64,
    #[cfg(feature = "std")]
    timeout: Option<(std::time::Instant, Duration)>,
    observer: Option<Box<dyn Fn(Progress) + Send + Sync>>,
    spent: AtomicU64,
    millionths_done: AtomicU32,
    cancelled: AtomicBool,
}

const DEFAULT_MAX_BYTES: u64 = 4 << 30;
/// The engine's tables number their states in 32 bits.
pub(crate) const MOST_STATES: u64 = 2_000_000_000;
const MILLION: u32 = 1_000_000;
const SHARE_UNKNOWN: u32 = u32::MAX;

impl Budget {
    /// Makes a budget whose only limit is 4 GiB of memory.
    ///
    /// ```
    /// use stagewise::{Budget, Stage, stage};
    ///
    /// assert_eq!(stage(1, |n| n * 2).after_within(10, &Budget::new())?.value(), &1_024);
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    pub const fn new() -> Self {
        Self {
            max_steps: u64::MAX,
            max_states: MOST_STATES,
            max_bytes: DEFAULT_MAX_BYTES,
            #[cfg(feature = "std")]
            timeout: None,
            observer: None,
            spent: AtomicU64::new(0),
            millionths_done: AtomicU32::new(SHARE_UNKNOWN),
            cancelled: AtomicBool::new(false),
        }
    }

    /// The budget of the calls that take none.
    pub(crate) const fn unlimited() -> Self {
        let mut budget = Self::new();
        budget.max_bytes = u64::MAX;
        budget
    }

    /// The budget of later calls on what this one made. Only the limit on memory still holds then.
    pub(crate) fn for_later(&self) -> Arc<Self> {
        Arc::new(Self::new().with_memory(self.max_bytes))
    }

    /// Limits the steps of all the calls that use this budget, added together. Unlike a timeout, this
    /// limit stops a run at the same point on every machine.
    ///
    /// ```
    /// use stagewise::{Budget, Stage, stage};
    ///
    /// let (counter, budget) = (stage(0, |n| n + 1), Budget::new().with_steps(10));
    /// assert!(counter.clone().after_within(6, &budget).is_ok());
    /// assert!(counter.after_within(6, &budget).is_err()); // Only four steps were left.
    /// ```
    #[must_use]
    pub fn with_steps(mut self, steps: u64) -> Self {
        self.max_steps = steps;
        self
    }

    /// Limits the number of states that one call holds at a time. No budget allows more than 2 × 10⁹.
    ///
    /// ```
    /// use stagewise::{Budget, GaveUp, Rule, rule};
    ///
    /// let budget = Budget::new().with_states(1_000);
    /// let odd = rule(|n: u64| [n + 2]).shortest_path([0], |&n| n == 7, &budget);
    /// assert_eq!(odd, Err(GaveUp::States { limit: 1_000 }));
    /// ```
    #[must_use]
    pub fn with_states(mut self, states: u64) -> Self {
        self.max_states = states.min(MOST_STATES);
        self
    }

    /// Limits the bytes that one call holds at a time.
    ///
    /// A call counts its own tables exactly. What its states own on the heap it estimates from their
    /// `Hash`, and anything else from the growth of the process. It gives up before it holds one and
    /// a half times the limit, or when the system refuses it memory.
    ///
    /// ```
    /// use stagewise::{BigUint, Budget, GaveUp, Rule, Stage, rule};
    ///
    /// let tree = rule(|node: u64| [2 * node, 2 * node + 1]).tally::<BigUint>([1]);
    /// let unfinished = tree.after_within(60, &Budget::new().with_memory(1 << 16)).unwrap_err();
    /// assert!(matches!(unfinished.cause(), GaveUp::Memory { .. }));
    /// ```
    #[must_use]
    pub fn with_memory(mut self, bytes: u64) -> Self {
        self.max_bytes = bytes;
        self
    }

    /// Gives up once this much time has passed from now.
    ///
    /// Only a budget with a timeout reads the clock, which `wasm32-unknown-unknown` lacks.
    ///
    /// ```
    /// use stagewise::{Budget, GaveUp, Stage, stage};
    /// use std::time::Duration;
    ///
    /// let budget = Budget::new().with_timeout(Duration::from_millis(2));
    /// let unfinished = stage(0_u64, |n| n + 1).until(|_| false, &budget).unwrap_err();
    /// assert!(matches!(unfinished.cause(), GaveUp::Timeout { .. }));
    /// ```
    #[cfg(feature = "std")]
    #[must_use]
    pub fn with_timeout(mut self, timeout: Duration) -> Self {
        self.timeout = Some((std::time::Instant::now(), timeout));
        self
    }

    /// Calls `observer` as steps are spent: often, and on whichever thread spends them.
    ///
    /// ```
    /// use stagewise::{Budget, Stage, stage};
    ///
    /// let (sender, receiver) = std::sync::mpsc::channel();
    /// let budget = Budget::new().with_progress(move |now| sender.send(now.steps()).unwrap());
    /// stage(0, |n| n + 1).after_within(3, &budget)?;
    /// assert_eq!(receiver.try_iter().collect::<Vec<_>>(), [1, 2, 3]);
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    #[must_use]
    pub fn with_progress(mut self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.observer = Some(Box::new(observer));
        self
    }

    /// Stops every call that uses this budget, now or later. Any thread may call it.
    ///
    /// ```
    /// use stagewise::{Budget, GaveUp, Stage, stage};
    ///
    /// let budget = Budget::new();
    /// std::thread::scope(|scope| {
    ///     let search = scope.spawn(|| stage(0_u64, |n| n + 1).until(|_| false, &budget).map(drop));
    ///     budget.cancel();
    ///     assert_eq!(search.join().unwrap().unwrap_err().cause(), &GaveUp::Cancelled);
    /// });
    /// ```
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Returns how far the work has come. Any thread may ask, for example to draw a progress bar.
    ///
    /// ```
    /// use stagewise::{Budget, Stage, stage};
    ///
    /// let budget = Budget::new();
    /// stage(1, |n| n * 2).after_within(10, &budget)?;
    /// assert_eq!(budget.progress().steps(), 10);
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    pub fn progress(&self) -> Progress {
        Progress { steps: self.spent.load(Relaxed), millionths: self.millionths_done.load(Relaxed) }
    }

    /// Pays for `steps` steps of your own, and tells the observer of
    /// [`with_progress`](Self::with_progress).
    ///
    /// ```
    /// use stagewise::{Budget, GaveUp};
    ///
    /// let budget = Budget::new().with_steps(5);
    /// assert_eq!(budget.spend(3), Ok(()));
    /// assert_eq!(budget.spend(3), Err(GaveUp::Steps { limit: 5 }));
    /// ```
    ///
    /// # Errors
    ///
    /// Fails, and spends nothing, if too few steps are left or [`check`](Self::check) fails.
    pub fn spend(&self, steps: u64) -> Result<(), GaveUp> {
        self.check()?;
        let add = |spent: u64| Some(spent.saturating_add(steps)).filter(|&n| n <= self.max_steps);
        self.spent
            .fetch_update(Relaxed, Relaxed, add)
            .map_err(|_| GaveUp::Steps { limit: self.max_steps })?;
        if let Some(observer) = &self.observer {
            observer(self.progress());
        }
        Ok(())
    }

    /// Asks whether long work of your own may go on. Call it often during a long step.
    ///
    /// It costs about a nanosecond, or one reading of the clock if there is a timeout.
    /// [`Stage::advance_within`](crate::Stage::advance_within) shows a stage that uses it.
    ///
    /// ```
    /// use stagewise::{Budget, GaveUp};
    ///
    /// let budget = Budget::new();
    /// assert_eq!(budget.check(), Ok(()));
    /// budget.cancel();
    /// assert_eq!(budget.check(), Err(GaveUp::Cancelled));
    /// ```
    ///
    /// # Errors
    ///
    /// The budget is cancelled or out of time.
    pub fn check(&self) -> Result<(), GaveUp> {
        if self.cancelled.load(Relaxed) {
            return Err(GaveUp::Cancelled);
        }
        #[cfg(feature = "std")]
        if let Some((started, limit)) = self.timeout
            && started.elapsed() >= limit
        {
            return Err(GaveUp::Timeout { limit });
        }
        Ok(())
    }

    /// Asks whether work of your own may hold `states` states of `bytes_each` bytes each.
    ///
    /// The limits apply to what one call holds at a time, so pass your total each time, and not
    /// what you have added since the last. There is nothing to give back afterwards.
    ///
    /// ```
    /// use stagewise::{Budget, GaveUp};
    ///
    /// let budget = Budget::new().with_memory(1_000);
    /// assert_eq!(budget.hold(100, 8), Ok(()));
    /// assert_eq!(budget.hold(200, 8), Err(GaveUp::Memory { needed: 1_600, limit: 1_000 }));
    /// ```
    ///
    /// # Errors
    ///
    /// That is more memory or more states than the budget allows, or [`check`](Self::check) fails.
    pub fn hold(&self, states: usize, bytes_each: usize) -> Result<(), GaveUp> {
        self.hold_bytes((states as u64).saturating_mul(bytes_each as u64))?;
        if states as u64 > self.max_states {
            return Err(GaveUp::States { limit: self.max_states });
        }
        Ok(())
    }

    /// Asks whether work of your own may hold `needed` bytes in all. It is [`hold`](Self::hold)
    /// for memory that is not a number of states.
    ///
    /// ```
    /// use stagewise::Budget;
    ///
    /// assert!(Budget::new().hold_bytes(1 << 30).is_ok());
    /// assert!(Budget::new().hold_bytes(1 << 40).is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// That is more memory than the budget allows, or [`check`](Self::check) fails.
    pub fn hold_bytes(&self, needed: u64) -> Result<(), GaveUp> {
        if needed > self.max_bytes {
            return Err(GaveUp::Memory { needed, limit: self.max_bytes });
        }
        self.check()
    }

    /// An empty vector with room for `len` items, with an error where `Vec` would abort.
    pub(crate) fn reserved<T>(&self, len: usize) -> Result<Vec<T>, GaveUp> {
        let needed: u64 = (len as u64).saturating_mul(size_of::<T>() as u64);
        self.hold_bytes(needed)?;
        let mut items: Vec<T> = Vec::new();
        items.try_reserve_exact(len).map_err(|_| GaveUp::Allocation { needed })?;
        crate::memory::prefer_huge_pages(&items);
        Ok(items)
    }

    /// `len` copies of `value`, with an error where `vec!` would abort.
    pub(crate) fn filled<T: Clone>(&self, value: T, len: usize) -> Result<Vec<T>, GaveUp> {
        let mut items: Vec<T> = self.reserved(len)?;
        items.resize(len, value);
        Ok(items)
    }

    /// Records that `done` parts in `total` of the current work are finished.
    ///
    /// [`progress`](Self::progress) shows it at once, and the observer of
    /// [`with_progress`](Self::with_progress) sees it at the next [`spend`](Self::spend).
    ///
    /// ```
    /// let budget = stagewise::Budget::new();
    /// budget.report(3, 4);
    /// assert_eq!(budget.progress().fraction(), Some(0.75));
    /// ```
    pub fn report(&self, done: u64, total: u64) {
        let share: f64 = done.min(total) as f64 / total.max(1) as f64;
        self.millionths_done.store((share * f64::from(MILLION)) as u32, Relaxed);
    }
}

/// Lets `items` grow to `len`, with an error where growing would abort.
#[inline]
pub(crate) fn make_room<T>(items: &mut Vec<T>, len: usize) -> Result<(), GaveUp> {
    let needed: u64 = (len as u64).saturating_mul(size_of::<T>() as u64);
    items.try_reserve(len.saturating_sub(items.len())).map_err(|_| GaveUp::Allocation { needed })
}

impl Default for Budget {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("max_steps", &self.max_steps)
            .field("max_states", &self.max_states)
            .field("max_bytes", &self.max_bytes)
            .field("spent", &self.spent)
            .field("cancelled", &self.cancelled)
            .finish_non_exhaustive()
    }
}

/// How far the work on a [`Budget`] has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Progress {
    steps: u64,
    millionths: u32,
}

impl Progress {
    /// The steps spent so far, by all calls together.
    pub fn steps(self) -> u64 {
        self.steps
    }

    /// The finished share, from 0 to 1, of the latest call that knew its own length.
    pub fn fraction(self) -> Option<f64> {
        (self.millionths != SHARE_UNKNOWN).then(|| f64::from(self.millionths) / f64::from(MILLION))
    }
}
