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
    pub(super) fn refresh(&self, epoch: u64) {
        let is_stale = |lifted: &Self| lifted.known_at.get() != Some(epoch);
        if !is_stale(self) {
            return;
        }
        let mut path: SmallVec<[_; 4]> = SmallVec::new();
        path.push((self, self.parts.iter()));
        while let Some((lifted, parts)) = path.last_mut() {
            if let Some(part) = parts.find(|part| is_stale(part)) {
                path.push((part, part.parts.iter()));
            } else {
                (lifted.work_out)();
                lifted.known_at.set(Some(epoch));
                path.pop();
            }
        }
    }
}
