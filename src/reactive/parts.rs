//! What a network is made of: nodes, signals and the agenda of one instant.

use super::Error;
use super::lifted::Lifted;
use alloc::boxed::Box;
use alloc::collections::BinaryHeap;
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::any::Any;
use core::cell::RefCell;
use core::cmp::Reverse;
use core::mem;
use smallvec::SmallVec;

/// An event's value in the latest instant.
pub(super) type Slot<T> = RefCell<Option<T>>;
pub(super) type Sampler<T> = Rc<dyn Fn() -> T>;

type Propagation = Box<dyn FnMut(usize, &mut Agenda)>;

pub(super) trait AnySlot: Any {
    fn clear(&self);
}

impl<T: 'static> AnySlot for Slot<T> {
    fn clear(&self) {
        self.take();
    }
}

/// What a node does when an event that it listens to occurs.
pub(super) enum Action {
    /// Nothing: another node fills its slot.
    None,
    /// Nothing: its slot holds the value that was sent to the input after it.
    Wait,
    /// Fills its slot and tells the agenda what occurs. It is given its own index.
    Propagate(Propagation),
    /// Passes on the value of the node that it now listens to.
    Follow(Follower),
    /// Once everything has occurred, changes the stepper that is this signal.
    Commit(Box<dyn FnMut()>, usize),
    /// After the commits, chooses a new source for the follower that is this node.
    Rewire(Box<dyn FnMut() -> Result<usize, Error>>, usize),
    /// Last of all, tells the caller.
    Observe(Box<dyn FnMut()>),
}

pub(super) struct Follower {
    pub(super) source: Option<usize>,
    /// Where it stands among the listeners of its source.
    pub(super) place: usize,
    pub(super) copy: fn(from: &dyn AnySlot, to: &dyn AnySlot),
}

pub(super) struct Node {
    pub(super) action: Action,
    pub(super) slot: Rc<dyn AnySlot>,
    pub(super) listeners: SmallVec<[usize; 2]>,
    pub(super) is_woken: bool,
}

/// A behaviour. Sampling pulls its value; only those who must know of a change are pushed to.
pub(super) struct Signal {
    /// A [`Sampler`].
    pub(super) sampler: Box<dyn Any>,
    /// For a stepper, its `Rc<RefCell<T>>`.
    pub(super) state: Option<Rc<dyn Any>>,
    pub(super) lifted: Option<Rc<Lifted>>,
    /// The signals that it is lifted from, until a selection needs them to pass their changes on.
    pub(super) unlinked_parts: SmallVec<[usize; 2]>,
    /// The lifted signals to which it passes its changes on.
    pub(super) dependents: SmallVec<[usize; 2]>,
    /// The nodes that rewire when it changes.
    pub(super) watchers: SmallVec<[usize; 2]>,
    /// The latest epoch in which it told those of a change.
    pub(super) told_at: u64,
}

/// The node of the instants, and the signal of the time, come first.
pub(super) const CLOCK: usize = 0;

/// The lists of one instant. They are kept for their capacity.
#[derive(Default)]
pub(super) struct Agenda {
    pub(super) woken: BinaryHeap<Reverse<usize>>,
    /// The events that occur, or that did in the last instant.
    pub(super) occurred: Vec<usize>,
    pub(super) commits: Vec<usize>,
    /// The signals whose change has yet to be passed on.
    pub(super) changes: Vec<usize>,
    pub(super) rewires: Vec<usize>,
    pub(super) observers: Vec<usize>,
    pub(super) fault: Option<Error>,
}

impl Agenda {
    pub(super) fn wake(&mut self, index: usize, node: &mut Node) {
        if !mem::replace(&mut node.is_woken, true) {
            match node.action {
                Action::Commit(..) => self.commits.push(index),
                Action::Rewire(..) => self.rewires.push(index),
                Action::Observe(_) => self.observers.push(index),
                _ => self.woken.push(Reverse(index)),
            }
        }
    }
}
