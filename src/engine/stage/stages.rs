//! The lazy iterator over stages.

use super::Stage;
use alloc::sync::Arc;
use core::iter::FusedIterator;

/// The endless iterator of [`Stage::iterate`].
///
/// It yields each stage behind an [`Arc`]. Once you drop that, the stage advances in place; while
/// you keep it, the next one is built beside it. Skipping, with `nth`, `skip` or `step_by`, goes
/// through [`Stage::after`], so a stage that can jump does.
///
/// # Panics
///
/// A stage that panics while it is skipped is lost. If that panic is caught, the iterator is
/// poisoned, and says so with a panic of its own when it is used again.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Stages<S> {
    /// Empty only while stages are skipped.
    latest: Option<Arc<S>>,
    latest_was_yielded: bool,
}

impl<S> Stages<S> {
    pub(super) fn new(first: S) -> Self {
        Self { latest: Some(Arc::new(first)), latest_was_yielded: false }
    }
}

impl<S: Stage> Iterator for Stages<S> {
    type Item = Arc<S>;

    fn next(&mut self) -> Option<Arc<S>> {
        let latest: &mut Arc<S> =
            self.latest.as_mut().expect("the iterator is poisoned: a stage panicked");
        if self.latest_was_yielded {
            match Arc::get_mut(latest) {
                Some(unshared) => unshared.advance(),
                None => *latest = Arc::new(S::next(latest)),
            }
        }
        self.latest_was_yielded = true;
        Some(Arc::clone(latest))
    }

    fn nth(&mut self, skipped: usize) -> Option<Arc<S>> {
        if skipped == 0 {
            return self.next();
        }
        drop(self.next());
        let reached: S = match Arc::try_unwrap(self.latest.take()?) {
            Ok(unshared) => unshared.after(skipped as u64),
            Err(shared) => S::next(&shared).after(skipped as u64 - 1),
        };
        Some(Arc::clone(self.latest.insert(Arc::new(reached))))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }
}

impl<S: Stage> FusedIterator for Stages<S> {}
