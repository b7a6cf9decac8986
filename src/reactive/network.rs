//! The arena that owns every event and behaviour.

use super::handles::Id;
use super::parts::{Action, Agenda, AnySlot, Node, Sampler, Signal, Slot};
use super::{Behavior, Error, Event};
use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::any::Any;
use core::cell::Cell;
use core::fmt;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use smallvec::SmallVec;

/// Owns a set of events and behaviours, and runs them one instant at a time.
///
/// An [`Event`] or a [`Behavior`] is only a small handle, so dropping the network frees everything,
/// including feedback loops. Each node is built from earlier ones, which lets an instant visit only
/// the nodes that are affected, in the order in which they were created.
///
/// Every method that takes a handle returns [`Error::ForeignHandle`] if the handle came from
/// another network. A network cannot be sent to another thread, so pass the results of other
/// threads in through an [`Input`](super::Input).
pub struct Network {
    identity: usize,
    pub(super) nodes: Vec<Node>,
    pub(super) signals: Vec<Signal>,
    pub(super) agenda: Agenda,
    pub(super) time: Rc<Cell<f64>>,
    /// Goes up whenever a behaviour may have changed, so that lifted ones know when to forget.
    pub(super) epoch: Rc<Cell<u64>>,
    pub(super) open_loops: usize,
}

impl Network {
    /// Creates an empty network whose time is 0.
    ///
    /// ```
    /// use stagewise::reactive::Network;
    ///
    /// let network = Network::new();
    /// assert_eq!(network.sample(network.time()), Ok(0.0));
    /// ```
    pub fn new() -> Self {
        static NETWORKS: AtomicUsize = AtomicUsize::new(0);
        let mut network = Self {
            identity: NETWORKS.fetch_add(1, Relaxed),
            nodes: Vec::new(),
            signals: Vec::new(),
            agenda: Agenda::default(),
            time: Rc::default(),
            epoch: Rc::default(),
            open_loops: 0,
        };
        let (at_instants, at_any_time) = (Rc::clone(&network.time), Rc::clone(&network.time));
        network.add_event(&[], move || Some(at_instants.get()));
        network.add_signal(Rc::new(move || at_any_time.get()));
        network
    }

    pub(super) fn id(&self, index: usize) -> Id {
        Id { network: self.identity, index }
    }

    pub(super) fn index(&self, id: Id) -> Result<usize, Error> {
        if id.network == self.identity { Ok(id.index) } else { Err(Error::ForeignHandle) }
    }

    pub(super) fn slot<T: 'static>(&self, event: Event<T>) -> Result<Rc<Slot<T>>, Error> {
        let slot: Rc<dyn Any> = Rc::<dyn AnySlot>::clone(&self.nodes[self.index(event.0)?].slot);
        slot.downcast().map_err(|_| Error::ForeignHandle)
    }

    pub(super) fn sampler<T: 'static>(&self, behavior: Behavior<T>) -> Result<Sampler<T>, Error> {
        self.signals[self.index(behavior.0)?]
            .sampler
            .downcast_ref()
            .cloned()
            .ok_or(Error::ForeignHandle)
    }

    /// `sources` must be of this network.
    pub(super) fn add_node<T: 'static>(
        &mut self,
        sources: &[Id],
        slot: Rc<Slot<T>>,
        action: Action,
    ) -> Event<T> {
        let index: usize = self.nodes.len();
        sources.iter().for_each(|source| self.nodes[source.index].listeners.push(index));
        self.nodes.push(Node { action, slot, listeners: SmallVec::new(), is_woken: false });
        Event::new(self.id(index))
    }

    /// A node that acts, and never occurs.
    pub(super) fn add_sink(&mut self, sources: &[Id], action: Action) -> usize {
        self.add_node::<()>(sources, Rc::default(), action).0.index
    }

    /// An event that occurs when one of `sources` does and `value` gives one.
    pub(super) fn add_event<T: 'static>(
        &mut self,
        sources: &[Id],
        mut value: impl FnMut() -> Option<T> + 'static,
    ) -> Event<T> {
        let slot: Rc<Slot<T>> = Rc::default();
        let own_slot: Rc<Slot<T>> = Rc::clone(&slot);
        let propagate = move |index: usize, agenda: &mut Agenda| {
            if let Some(value) = value() {
                own_slot.replace(Some(value));
                agenda.occurred.push(index);
            }
        };
        self.add_node(sources, slot, Action::Propagate(Box::new(propagate)))
    }

    pub(super) fn add_signal<T: 'static>(&mut self, sampler: Sampler<T>) -> Behavior<T> {
        self.signals.push(Signal {
            sampler: Box::new(sampler),
            state: None,
            lifted: None,
            unlinked_parts: SmallVec::new(),
            dependents: SmallVec::new(),
            watchers: SmallVec::new(),
            told_at: 0,
        });
        Behavior::new(self.id(self.signals.len() - 1))
    }
}

impl Drop for Network {
    fn drop(&mut self) {
        // Each behaviour goes before its parts, or the last of a chain would free all by recursion.
        self.nodes.clear();
        self.signals.reverse();
    }
}

impl Default for Network {
    fn default() -> Self {
        Self::new()
    }
}

/// Shows the network's size, which running it never changes.
impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network")
            .field("nodes", &self.nodes.len())
            .field("links", &self.nodes.iter().map(|node| node.listeners.len()).sum::<usize>())
            .field("behaviors", &self.signals.len())
            .finish()
    }
}
