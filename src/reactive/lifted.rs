//! Works out lifted behaviours without recursion, so that they can be of any depth.

use alloc::boxed::Box;
use alloc::rc::Rc;
use core::cell::Cell;
use smallvec::SmallVec;

/// A lifted behaviour, whatever its type. It remembers its value, or behaviours that share parts
/// would cost exponential time.
pub(super) struct Lifted {
    /// Those of its parts that are lifted too.
    pub(super) parts: SmallVec<[Rc<Self>; 2]>,
    /// The epoch of the value that it remembers.
    pub(super) known_at: Cell<Option<u64>>,
    /// Samples the parts, and stores the function's value.
    pub(super) work_out: Box<dyn Fn()>,
}

impl Lifted {
    /// Brings the value up to date. Parts come first, so sampling them goes no deeper.
    #[inline]
    pub(super) fn refresh(&self, epoch: u64) {
        if self.is_stale(epoch) {
            if !self.parts.is_empty() {
                self.refresh_parts(epoch);
            }
            self.renew(epoch);
        }
    }

    #[cfg_attr(unoptimized, inline)]
    fn refresh_parts(&self, epoch: u64) {
        let mut path: SmallVec<[_; 4]> = SmallVec::new();
        let (mut lifted, mut parts) = (self, self.parts.iter());
        loop {
            if let Some(part) = parts.find(|part| part.is_stale(epoch)) {
                path.push((lifted, parts));
                (lifted, parts) = (part, part.parts.iter());
            } else {
                let Some(whole) = path.pop() else { return };
                lifted.renew(epoch);
                (lifted, parts) = whole;
            }
        }
    }

    fn is_stale(&self, epoch: u64) -> bool {
        self.known_at.get() != Some(epoch)
    }

    fn renew(&self, epoch: u64) {
        (self.work_out)();
        self.known_at.set(Some(epoch));
    }
}
