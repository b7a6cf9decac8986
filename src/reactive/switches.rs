//! Events whose source or target is chosen as the network runs.

use super::parts::{Action, Agenda, AnySlot, Follower, Sampler, Slot};
use super::{Behavior, Error, Event, Network};
use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::any::Any;
use core::mem;

/// Four times the squares of the largest sliding board.
const MOST_ROUTED: usize = 4_000_000;

fn copy<T: Clone + 'static>(from: &dyn AnySlot, to: &dyn AnySlot) {
    let [from, to] = [from, to].map(|slot| (slot as &dyn Any).downcast_ref::<Slot<T>>());
    if let Some((from, to)) = from.zip(to) {
        to.replace(from.borrow().clone());
    }
}

/// Switching and routing. None of these methods makes the network grow while it runs.
impl Network {
    /// Creates an event that follows `initial` at first, and then the latest event that `changes`
    /// has carried. In the instant of a change, it still follows the old event.
    ///
    /// It can switch only to events that were created before it. Otherwise [`step`](Self::step)
    /// returns [`Error::SwitchToLaterEvent`].
    ///
    /// ```
    /// use stagewise::reactive::Network;
    ///
    /// let mut network = Network::new();
    /// let (silent, changes) = (network.never(), network.input());
    /// let clock = network.switcher(silent, changes.event())?;
    /// network.send(changes, network.instants())?;
    /// network.step(1.0)?;
    /// assert_eq!(network.occurrence(clock)?, None);
    /// network.step(2.0)?;
    /// assert_eq!(network.occurrence(clock)?, Some(2.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn switcher<T: Clone + 'static>(
        &mut self,
        initial: Event<T>,
        changes: Event<Event<T>>,
    ) -> Result<Event<T>, Error> {
        let (source, latest): (usize, Rc<Slot<Event<T>>>) =
            (self.index(initial.0)?, self.slot(changes)?);
        let switcher: Event<T> = self.add_follower(source);
        let choose = move || match latest.borrow().map(|event| event.0) {
            Some(id) if id.network != switcher.0.network => Err(Error::ForeignHandle),
            Some(id) if id.index < switcher.0.index => Ok(id.index),
            _ => Err(Error::SwitchToLaterEvent),
        };
        self.add_sink(&[changes.0], Action::Rewire(Box::new(choose), switcher.0.index));
        Ok(switcher)
    }

    /// Creates an array of `len` events. Each occurrence of `addressed` carries an index and a
    /// value, and makes the event at that index occur, in constant time. Fran calls this `arrayE`.
    ///
    /// ```
    /// let mut network = stagewise::reactive::Network::new();
    /// let post = network.input::<(usize, &str)>();
    /// let letterboxes = network.route(post.event(), 1_000)?;
    /// let address = network.constant(7);
    /// let mine = network.select(&letterboxes, address)?;
    /// network.send(post, (7, "hello"))?;
    /// network.step(0.0)?;
    /// assert_eq!(network.occurrence(mine)?, Some("hello"));
    /// # Ok::<(), stagewise::reactive::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error if `len` is greater than 4 million.
    #[doc(alias("arrayE", "demultiplex"))]
    pub fn route<T: Clone + 'static>(
        &mut self,
        addressed: Event<(usize, T)>,
        len: usize,
    ) -> Result<Rc<[Event<T>]>, Error> {
        if len > MOST_ROUTED {
            return Err(Error::TooManyEvents { len, limit: MOST_ROUTED });
        }
        let source: Rc<Slot<(usize, T)>> = self.slot(addressed)?;
        let slots: Vec<Rc<Slot<T>>> = (0..len).map(|_| Rc::default()).collect();
        let targets: Vec<Rc<Slot<T>>> = slots.clone();
        let deliver = move |router: usize, agenda: &mut Agenda| match &*source.borrow() {
            Some((index, value)) if *index < len => {
                targets[*index].replace(Some(value.clone()));
                agenda.occurred.push(router + 1 + index);
            }
            Some((index, _)) => {
                _ = agenda.fault.get_or_insert(Error::IndexOutOfRange { index: *index, len })
            }
            None => {}
        };
        self.add_sink(&[addressed.0], Action::Propagate(Box::new(deliver)));
        Ok(slots.into_iter().map(|slot| self.add_node(&[], slot, Action::None)).collect())
    }

    /// Creates an event that follows one of `events`: the one that `index` pointed to just before
    /// the instant. Fran calls this `!*`.
    ///
    /// The array is shared and not copied, so many selections from one array take little memory.
    ///
    /// ```
    /// use stagewise::reactive::Network;
    ///
    /// let mut network = Network::new();
    /// let (keyboard, mouse) = (network.input(), network.input());
    /// let focus = network.constant(1);
    /// let active = network.select(&[keyboard.event(), mouse.event()].into(), focus)?;
    /// network.send(keyboard, "typed")?;
    /// network.send(mouse, "clicked")?;
    /// network.step(0.0)?;
    /// assert_eq!(network.occurrence(active)?, Some("clicked"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error if the index is out of range now. If it goes out of range later,
    /// [`step`](Self::step) returns the error, and the event does not occur until the index is back
    /// in range.
    pub fn select<T: Clone + 'static>(
        &mut self,
        events: &Rc<[Event<T>]>,
        index: Behavior<usize>,
    ) -> Result<Event<T>, Error> {
        let (sample, events, own): (Sampler<usize>, Rc<[Event<T>]>, _) =
            (self.sampler(index)?, Rc::clone(events), self.id(0));
        let choose = move || {
            let index: usize = sample();
            let id =
                events.get(index).ok_or(Error::IndexOutOfRange { index, len: events.len() })?.0;
            if id.network == own.network { Ok(id.index) } else { Err(Error::ForeignHandle) }
        };
        let selected: Event<T> = self.add_follower(choose()?);
        let watcher: usize = self.add_sink(&[], Action::Rewire(Box::new(choose), selected.0.index));
        self.watch(index.0.index, watcher);
        Ok(selected)
    }

    /// Has `watcher` woken when the signal may have changed. Each link to a part is made only once,
    /// however many selections share it.
    fn watch(&mut self, signal: usize, watcher: usize) {
        self.signals[signal].watchers.push(watcher);
        let mut wholes: Vec<usize> = [signal].into();
        while let Some(whole) = wholes.pop() {
            for part in mem::take(&mut self.signals[whole].unlinked_parts) {
                self.signals[part].dependents.push(whole);
                wholes.push(part);
            }
        }
    }

    fn add_follower<T: Clone + 'static>(&mut self, source: usize) -> Event<T> {
        let follower = Follower { source: None, place: 0, copy: copy::<T> };
        let event: Event<T> = self.add_node(&[], Rc::default(), Action::Follow(follower));
        self.follow(event.0.index, source);
        event
    }
}
