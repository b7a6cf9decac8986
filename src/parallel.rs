//! Shares numbered jobs between threads, or runs them in turn without the feature `rayon`.

use crate::budget::GaveUp;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Hands out each job once, in order, to whichever worker asks first.
pub(crate) struct Jobs {
    next: AtomicUsize,
    len: usize,
}

impl Iterator for &Jobs {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let advance = |job: usize| (job < self.len).then_some(job + 1);
        self.next.fetch_update(Relaxed, Relaxed, advance).ok()
    }
}

impl Jobs {
    /// Hands out no more.
    pub(crate) fn close(&self) {
        self.next.store(self.len, Relaxed);
    }
}

/// The number of threads that [`share`] can use.
pub(crate) fn threads() -> usize {
    #[cfg(feature = "rayon")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "rayon"))]
    1
}

/// The most threads that `fit`, or else one.
pub(crate) fn threads_that(fit: impl Fn(usize) -> bool) -> usize {
    (2..=threads()).rev().find(|&count| fit(count)).unwrap_or(1)
}

/// Runs one `worker` on each thread of the current pool, over the jobs `0..len`.
///
/// A worker that fails stops the others from taking more.
pub(crate) fn share<T: Send>(
    len: usize,
    worker: impl Fn(&Jobs) -> Result<T, GaveUp> + Sync,
) -> Result<Vec<T>, GaveUp> {
    share_among(threads(), len, worker)
}

/// Like [`share`], on no more than `workers` threads.
pub(crate) fn share_among<T: Send>(
    workers: usize,
    len: usize,
    worker: impl Fn(&Jobs) -> Result<T, GaveUp> + Sync,
) -> Result<Vec<T>, GaveUp> {
    let jobs = Jobs { next: AtomicUsize::new(0), len };
    let workers = 0..workers.min(len);
    #[cfg(feature = "rayon")]
    use rayon::prelude::*;
    #[cfg(feature = "rayon")]
    let workers = workers.into_par_iter().with_max_len(1);
    workers.map(|_| worker(&jobs).inspect_err(|_| jobs.close())).collect()
}

/// The result of `work` for each item, in order. Several items are shared between the threads.
pub(crate) fn map<T: Send, R: Send>(
    items: impl Iterator<Item = T>,
    work: impl Fn(T) -> R + Sync + Send,
) -> Vec<R> {
    #[cfg(feature = "rayon")]
    if items.size_hint().0 > 1 {
        use rayon::prelude::*;
        return Vec::from_iter(items).into_par_iter().with_max_len(1).map(work).collect();
    }
    items.map(work).collect()
}
