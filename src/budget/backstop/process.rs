//! The growth of the process during a call.

use super::Growth;
use std::time::{Duration, Instant};

/// Looks at the process now and then. A call that ends before the first look is due pays for none.
#[derive(Clone, Copy, Default)]
pub(crate) struct Backstop {
    last_look: Option<Instant>,
    last_size: Option<Size>,
    /// The growth from each look to the next, added up.
    grown: Size,
    paused_at: Option<Instant>,
    /// Whether this call began after a long pause, and so must account for itself when it ends.
    is_alone: bool,
    has_threads: bool,
}

#[derive(Clone, Copy, Default)]
struct Size {
    resident: i64,
    mapped: i64,
    /// The memory that this thread was the first to touch, where the system tells.
    touched: Option<i64>,
}

impl Backstop {
    pub(in crate::budget) const IS_AVAILABLE: bool = true;

    pub(in crate::budget) fn mapped_bytes() -> Option<u64> {
        Some(memory_stats::memory_stats()?.virtual_mem as u64)
    }

    /// `charged` is what the call knows that it holds.
    pub(in crate::budget) fn look_if_due(
        &mut self,
        now: Instant,
        limit: u64,
        charged: u64,
    ) -> Option<Growth> {
        if now.duration_since(*self.last_look.get_or_insert(now)) < interval(limit) {
            return None;
        }
        let mapped_lately = self.look(now)?;
        let [resident, mapped, mapped_lately] =
            [self.grown.resident, self.grown.mapped, mapped_lately]
                .map(|bytes| bytes.max(0) as u64);
        // What other threads allocate is not this call's. Its own tables may lie on huge pages,
        // which `touched` counts as small ones.
        let own = self
            .grown
            .touched
            .filter(|_| !self.has_threads)
            .map_or(resident, |touched| touched.max(0) as u64 + charged);
        Some(Growth { resident: resident.min(own), mapped, mapped_lately })
    }

    pub(in crate::budget) fn count_all_threads(&mut self) {
        self.has_threads = cfg!(feature = "rayon");
    }

    /// Growth during a long pause is the program's, and not the table's.
    pub(in crate::budget) fn resume(&mut self, limit: u64) {
        let now = Instant::now();
        self.is_alone = self.paused_at.is_some_and(|then| now - then > interval(limit));
        if self.is_alone {
            self.last_size = None;
            self.look(now);
        }
    }

    pub(in crate::budget) fn pause(&mut self) {
        let now = Instant::now();
        if self.is_alone {
            self.look(now);
        }
        self.paused_at = Some(now);
    }

    /// Returns the bytes that were mapped since the last look.
    fn look(&mut self, now: Instant) -> Option<i64> {
        self.last_look = Some(now);
        let stats = memory_stats::memory_stats()?;
        let (resident, mapped) = (stats.physical_mem as i64, stats.virtual_mem as i64);
        let size = Size { resident, mapped, touched: touched_bytes() };
        let last = self.last_size.replace(size)?;
        self.grown.resident += size.resident - last.resident;
        self.grown.mapped += size.mapped - last.mapped;
        let touched = size.touched.zip(last.touched).map(|(now, before)| (now - before).max(0));
        self.grown.touched = touched.map(|more| more + self.grown.touched.unwrap_or(0));
        Some(size.mapped - last.mapped)
    }
}

/// A thread touches a few bytes a nanosecond, so it cannot pass the limit by much in this time.
fn interval(limit: u64) -> Duration {
    Duration::from_nanos((limit / 64).clamp(200_000, 2_000_000))
}

/// From the thread's page faults, which Linux counts. They say nothing if any page may be huge.
fn touched_bytes() -> Option<i64> {
    const PAGE_BYTES: i64 = 4096;
    const MINOR_FAULTS_FIELD: usize = 8;
    let read = |path: &str| std::fs::read_to_string(path).ok();
    if !cfg!(all(target_os = "linux", target_arch = "x86_64"))
        || read("/sys/kernel/mm/transparent_hugepage/enabled")?.contains("[always]")
    {
        return None;
    }
    let status = read("/proc/thread-self/stat")?;
    let faults = status.rsplit_once(')')?.1.split(' ').nth(MINOR_FAULTS_FIELD)?;
    Some(faults.parse::<i64>().ok()? * PAGE_BYTES)
}
