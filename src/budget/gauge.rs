//! What one call holds, and whether it may go on, cheaply enough to ask at every state.

use super::{Budget, GaveUp};
use core::sync::atomic::Ordering::Relaxed;

/// Adds up the states and bytes that a call holds, and paces its readings of the clock.
#[derive(Clone)]
pub(crate) struct Gauge<'a> {
    budget: &'a Budget,
    pub(super) states: u64,
    pub(super) bytes: u64,
    /// The ticks until the next full check. It is 0 only once a limit has been passed.
    ticks_left: u32,
    #[cfg(feature = "std")]
    pace: Pace,
}

impl Budget {
    pub(crate) fn gauge(&self) -> Gauge<'_> {
        Gauge {
            budget: self,
            states: 0,
            bytes: 0,
            ticks_left: 1,
            #[cfg(feature = "std")]
            pace: Pace::default(),
        }
    }
}

impl<'a> Gauge<'a> {
    pub(crate) fn budget(&self) -> &'a Budget {
        self.budget
    }

    /// Records more that is held. If that is too much, the next `tick` or `check` fails.
    #[inline]
    pub(crate) fn charge(&mut self, states: usize, bytes: usize) {
        self.states += states as u64;
        self.bytes = self.bytes.saturating_add(bytes as u64);
        if self.states > self.budget.max_states || self.bytes > self.budget.max_bytes {
            self.ticks_left = 0;
        }
    }

    /// Records that something is held no longer. It is too late for that once a limit is passed.
    #[inline]
    pub(crate) fn release(&mut self, states: usize, bytes: usize) {
        if !self.is_over() {
            self.states = self.states.saturating_sub(states as u64);
            self.bytes = self.bytes.saturating_sub(bytes as u64);
        }
    }

    /// How many more items of so many states and bytes fit, and what one more would run into.
    pub(crate) fn room_for(&self, states_each: usize, bytes_each: usize) -> (usize, GaveUp) {
        let by_states = self.budget.max_states.saturating_sub(self.states) / states_each as u64;
        let by_bytes = self.budget.max_bytes.saturating_sub(self.bytes) / bytes_each as u64;
        let room = by_states.min(by_bytes) as usize;
        let mut beyond = self.clone();
        beyond.charge((room + 1) * states_each, (room + 1).saturating_mul(bytes_each));
        (room, beyond.excess())
    }

    /// Whether a limit on states or memory has been passed.
    #[inline]
    pub(crate) fn is_over(&self) -> bool {
        self.ticks_left == 0
    }

    /// Marks the end of one state's work, and fails if the call must stop.
    #[inline]
    pub(crate) fn tick(&mut self) -> Result<(), GaveUp> {
        if self.ticks_left > 1 && !self.budget.cancelled.load(Relaxed) {
            self.ticks_left -= 1;
            return Ok(());
        }
        self.poll()
    }

    /// Fails if a limit on states or memory has been passed.
    #[inline]
    pub(crate) fn check(&self) -> Result<(), GaveUp> {
        if self.is_over() { Err(self.excess()) } else { Ok(()) }
    }

    #[cold]
    fn excess(&self) -> GaveUp {
        if self.bytes > self.budget.max_bytes {
            GaveUp::Memory { needed: self.bytes, limit: self.budget.max_bytes }
        } else {
            GaveUp::States { limit: self.budget.max_states }
        }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), GaveUp> {
        self.check()?;
        #[cfg(feature = "std")]
        if let Some((started, limit)) = self.budget.timeout
            && let elapsed = started.elapsed()
            && elapsed < limit
            && !self.budget.cancelled.load(Relaxed)
        {
            self.ticks_left = self.pace.ticks_after(elapsed);
            return Ok(());
        }
        self.budget.check()?;
        self.ticks_left = u32::MAX;
        Ok(())
    }
}

/// A reading of the clock costs as much as several quick states, so it is read after every state
/// only while states are slow.
#[cfg(feature = "std")]
#[derive(Clone, Default)]
struct Pace {
    ticks: u32,
    last_reading: core::time::Duration,
}

#[cfg(feature = "std")]
impl Pace {
    const MOST_TICKS: u32 = 32;
    const LONGEST_WAIT: core::time::Duration = core::time::Duration::from_micros(50);

    fn ticks_after(&mut self, reading: core::time::Duration) -> u32 {
        let was_quick = reading.saturating_sub(self.last_reading) < Self::LONGEST_WAIT;
        self.last_reading = reading;
        self.ticks = if was_quick { (2 * self.ticks).clamp(1, Self::MOST_TICKS) } else { 1 };
        self.ticks
    }
}
