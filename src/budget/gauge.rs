//! What one call holds, and whether it may go on, cheaply enough to ask at every state.

use super::backstop::{Backstop, Headroom};
use super::{Budget, GaveUp};
use core::sync::atomic::Ordering::Relaxed;

/// Adds up the states and bytes that a call holds, and paces its readings of the clock.
///
/// Tables charge it as they grow. Work that frees all its tables when it ends takes a clone.
#[derive(Clone)]
#[expect(missing_debug_implementations, reason = "users cannot name it")]
pub struct Gauge<'a> {
    pub(super) budget: &'a Budget,
    pub(super) states: u64,
    pub(super) bytes: u64,
    /// The part of `bytes` that is an estimate of what states and weights own.
    pub(super) owned: u64,
    /// The ticks until the next full check. It is never 0.
    pub(super) ticks_left: u32,
    /// It is there once the call holds something that can own memory.
    pub(super) backstop: Option<Backstop>,
    pub(super) headroom: Headroom,
    #[cfg(feature = "std")]
    pace: Pace,
}

impl Budget {
    pub(crate) fn gauge(&self) -> Gauge<'_> {
        Gauge {
            budget: self,
            states: 0,
            bytes: 0,
            owned: 0,
            ticks_left: 1,
            backstop: None,
            headroom: Headroom::new(),
            #[cfg(feature = "std")]
            pace: Pace::default(),
        }
    }
}

/// Runs the work of a call that takes no budget. It panics where a full `Vec` would.
#[track_caller]
pub(crate) fn unlimited<T>(work: impl FnOnce(&mut Gauge<'_>) -> Result<T, GaveUp>) -> T {
    work(&mut Budget::unlimited().gauge()).expect("a call without a budget holds too much")
}

/// A gauge for a list that is charged for in another way, and only needs to grow fallibly.
pub(crate) fn uncharged() -> Gauge<'static> {
    static UNLIMITED: Budget = Budget::unlimited();
    UNLIMITED.gauge()
}

impl<'a> Gauge<'a> {
    pub(crate) fn budget(&self) -> &'a Budget {
        self.budget
    }

    /// Records more that is held, and fails if that is too much.
    #[inline]
    pub(crate) fn charge(&mut self, states: usize, bytes: usize) -> Result<(), GaveUp> {
        self.bytes = self.bytes.saturating_add(bytes as u64);
        if self.bytes > self.budget.max_bytes {
            self.reconsider_excess()?;
        }
        self.count(states)
    }

    /// Records more states, and fails if they are too many.
    #[inline]
    pub(crate) fn count(&mut self, states: usize) -> Result<(), GaveUp> {
        self.states = self.states.saturating_add(states as u64);
        if self.states > self.budget.max_states {
            return Err(GaveUp::States { limit: self.budget.max_states });
        }
        Ok(())
    }

    /// Records that something is held no longer.
    #[inline]
    pub(crate) fn release(&mut self, states: usize, bytes: usize) {
        self.states = self.states.saturating_sub(states as u64);
        self.bytes = self.bytes.saturating_sub(bytes as u64);
    }

    /// Forgets all that is held, so that the next step can charge for its own tables.
    #[inline]
    pub(crate) fn release_all(&mut self) {
        (self.states, self.bytes, self.owned) = (0, 0, 0);
    }

    /// How many more items of so many states and bytes fit, and what one more would run into.
    pub(crate) fn room_for(&self, states_each: usize, bytes_each: usize) -> (usize, GaveUp) {
        let Budget { max_states, max_bytes, .. } = *self.budget;
        let by_states = max_states.saturating_sub(self.states) / states_each as u64;
        let by_bytes = max_bytes.saturating_sub(self.bytes) / bytes_each as u64;
        if by_states < by_bytes {
            return (by_states as usize, GaveUp::States { limit: max_states });
        }
        let needed = self.bytes.saturating_add((by_bytes + 1).saturating_mul(bytes_each as u64));
        (by_bytes as usize, GaveUp::Memory { needed, limit: max_bytes })
    }

    /// Marks the end of one state's work, and fails if the call must stop.
    #[inline]
    pub(crate) fn tick(&mut self) -> Result<(), GaveUp> {
        if self.try_tick() { Ok(()) } else { self.poll() }
    }

    /// Ticks, unless the full check is due.
    #[inline(always)]
    pub(crate) fn try_tick(&mut self) -> bool {
        let is_free = self.ticks_left > 1 && !self.budget.cancelled.load(Relaxed);
        if is_free {
            self.ticks_left -= 1;
        }
        is_free
    }

    /// Ticks for a run of up to `most` states, and tells how many it may have. A loop with no check
    /// inside it can keep all that the rule captures in registers.
    #[inline]
    pub(crate) fn ticks(&mut self, most: usize) -> Result<usize, GaveUp> {
        const LONGEST_RUN: usize = 256;
        self.tick()?;
        let more = most.min(LONGEST_RUN).saturating_sub(1).min(self.ticks_left as usize - 1);
        self.ticks_left -= more as u32;
        Ok(most.min(more + 1))
    }

    /// The full check, which reads the clock if there is a timeout or a backstop.
    #[cold]
    pub(crate) fn poll(&mut self) -> Result<(), GaveUp> {
        if self.budget.is_cancelled() {
            return Err(GaveUp::Cancelled);
        }
        self.ticks_left = u32::MAX;
        #[cfg(feature = "std")]
        if self.budget.timeout.is_some() || self.backstop.is_some() && Backstop::IS_AVAILABLE {
            let now = std::time::Instant::now();
            self.ticks_left = self.pace.ticks_after(now);
            if let Some((started, limit)) = self.budget.timeout
                && now.saturating_duration_since(started) >= limit
            {
                self.ticks_left = 1;
                return Err(GaveUp::Timeout { limit });
            }
            self.look_at_process(now)?;
        }
        Ok(())
    }
}

impl Budget {
    #[inline(always)]
    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}

/// A reading of the clock costs as much as several quick states, so it is read after every state
/// only while states are slow.
#[cfg(feature = "std")]
#[derive(Clone, Default)]
struct Pace {
    ticks: u32,
    last_reading: Option<std::time::Instant>,
}

#[cfg(feature = "std")]
impl Pace {
    const MOST_TICKS: u32 = 64;
    const LONGEST_WAIT: core::time::Duration = core::time::Duration::from_micros(50);

    fn ticks_after(&mut self, now: std::time::Instant) -> u32 {
        let last = self.last_reading.replace(now);
        let was_quick = last.is_some_and(|last| now.duration_since(last) < Self::LONGEST_WAIT);
        self.ticks = if was_quick { (2 * self.ticks).clamp(1, Self::MOST_TICKS) } else { 1 };
        self.ticks
    }
}
