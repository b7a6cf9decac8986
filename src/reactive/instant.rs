//! Running one instant: propagate, commit the steppers, rewire the switches, tell the observers.

use super::parts::{Action, CLOCK, Node, Signal, Slot};
use super::{Behavior, Error, Event, Input, Network};
use alloc::boxed::Box;
use alloc::rc::Rc;
use core::cmp::Reverse;
use core::mem;

/// Running the network.
impl Network {
    /// Creates an input, which is an event that you trigger with [`send`](Self::send).
    ///
    /// ```
    /// use stagewise::reactive::Network;
    ///
    /// let mut network = Network::new();
    /// let keys = network.input::<char>();
    /// network.send(keys, 'q')?;
    /// network.step(0.0)?;
    /// assert_eq!(network.occurrence(keys.event())?, Some('q'));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn input<T: 'static>(&mut self) -> Input<T> {
        // A sent value waits in the node before, so that the last instant can still be read.
        let waiting: Rc<Slot<T>> = Rc::default();
        self.add_node(&[], Rc::clone(&waiting), Action::Wait);
        Input::new(self.add_event(&[], move || waiting.take()).0)
    }

    /// Makes `input` occur with `value` in the next instant. Nothing happens until you call
    /// [`step`](Self::step), so values that are sent to several inputs occur simultaneously.
    ///
    /// ```
    /// use stagewise::reactive::{Error, Network};
    ///
    /// let mut network = Network::new();
    /// let keys = network.input();
    /// network.send(keys, 'a')?;
    /// assert_eq!(network.send(keys, 'b'), Err(Error::SentTwice));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error if the input already has a value for the next instant. That value is kept.
    pub fn send<T: 'static>(&mut self, input: Input<T>, value: T) -> Result<(), Error> {
        let index: usize = self.index(input.0)?;
        if self.nodes[index].is_woken {
            return Err(Error::SentTwice);
        }
        self.slot(Event::<T>::new(self.id(index - 1)))?.replace(Some(value));
        self.agenda.wake(index, &mut self.nodes[index]);
        Ok(())
    }

    /// Runs one instant at `time`, which can be in any unit that you like. Two instants may have
    /// the same time.
    ///
    /// ```
    /// use stagewise::reactive::{Error, Network};
    ///
    /// let mut network = Network::new();
    /// network.step(2.0)?;
    /// assert_eq!(network.step(1.0), Err(Error::BadTime { time: 1.0, last: 2.0 }));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error, and does nothing, if a feedback loop is still open, or if the time is not
    /// finite or goes backwards. If an index is out of range or a switch is impossible, the rest of
    /// the instant still runs, and the error is returned afterwards.
    ///
    /// # Panics
    ///
    /// Panics if one of your own functions does. If you catch the panic, you can go on using the
    /// network. The rest of the instant is discarded, together with the values that were sent for
    /// it, and none of it carries over to a later instant. Steppers change only after all events
    /// have been computed, so they all keep their values if the function of an event panics.
    pub fn step(&mut self, time: f64) -> Result<(), Error> {
        if self.open_loops > 0 {
            return Err(Error::OpenLoop { loops: self.open_loops });
        }
        if !time.is_finite() || time < self.time.get() {
            return Err(Error::BadTime { time, last: self.time.get() });
        }
        let mut instant = Running { network: self, reached: Phase::Start };
        instant.network.start(time);
        instant.reached = Phase::Events;
        instant.network.propagate();
        instant.reached = Phase::Effects;
        instant.network.take_effect();
        instant.reached = Phase::End;
        instant.network.agenda.fault.take().map_or(Ok(()), Err)
    }

    fn start(&mut self, time: f64) {
        // A panic may have left switchers that have yet to read the last instant.
        self.rewire();
        self.forget_occurrences();
        self.time.set(time);
        self.changed(CLOCK);
        self.rewire();
    }

    fn forget_occurrences(&mut self) {
        self.agenda.occurred.drain(..).for_each(|index| self.nodes[index].slot.clear());
    }

    fn take_effect(&mut self) {
        while let Some(index) = self.agenda.commits.pop() {
            if let Action::Commit(commit, stepper) = self.visit(index) {
                commit();
                let stepper: usize = *stepper;
                self.changed(stepper);
            }
        }
        self.rewire();
        self.agenda.observers.sort_unstable_by_key(|&index| Reverse(index));
        while let Some(index) = self.agenda.observers.pop() {
            if let Action::Observe(tell) = self.visit(index) {
                tell();
            }
        }
    }

    /// Returns the value of a behaviour after the latest instant. A lifted behaviour is computed
    /// here if anything has changed since it was last sampled.
    ///
    /// ```
    /// use stagewise::reactive::Network;
    ///
    /// let mut network = Network::new();
    /// let is_late = network.lift(network.time(), |time| time > 10.0)?;
    /// assert!(!network.sample(is_late)?);
    /// network.step(11.0)?;
    /// assert!(network.sample(is_late)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sample<T: 'static>(&self, behavior: Behavior<T>) -> Result<T, Error> {
        Ok(self.sampler(behavior)?())
    }

    /// Returns the value of an event in the latest instant, or `None` if it did not occur then.
    ///
    /// ```
    /// use stagewise::reactive::Network;
    ///
    /// let mut network = Network::new();
    /// let keys = network.input();
    /// network.send(keys, 'q')?;
    /// network.step(0.0)?;
    /// network.step(1.0)?;
    /// assert_eq!(network.occurrence(keys.event())?, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn occurrence<T: Clone + 'static>(&self, event: Event<T>) -> Result<Option<T>, Error> {
        Ok(self.slot(event)?.borrow().clone())
    }

    /// Calls `observer` at the end of each instant in which `event` occurs. Use it for side
    /// effects. Observers are called in the order in which they were added.
    ///
    /// ```
    /// use stagewise::reactive::Network;
    ///
    /// let (mut network, (sender, log)) = (Network::new(), std::sync::mpsc::channel());
    /// network.observe(network.instants(), move |&time| sender.send(time).unwrap())?;
    /// network.step(1.0)?;
    /// network.step(2.0)?;
    /// assert!(log.try_iter().eq([1.0, 2.0]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("listen", "subscribe"))]
    pub fn observe<T: 'static>(
        &mut self,
        event: Event<T>,
        mut observer: impl FnMut(&T) + 'static,
    ) -> Result<(), Error> {
        let slot: Rc<Slot<T>> = self.slot(event)?;
        self.add_sink(
            &[event.0],
            Action::Observe(Box::new(move || slot.borrow().iter().for_each(&mut observer))),
        );
        Ok(())
    }

    fn visit(&mut self, index: usize) -> &mut Action {
        self.nodes[index].is_woken = false;
        &mut self.nodes[index].action
    }

    fn changed(&mut self, signal: usize) {
        self.epoch.set(self.epoch.get() + 1);
        let Signal { dependents, watchers, .. } = &self.signals[signal];
        if !(dependents.is_empty() && watchers.is_empty()) {
            self.agenda.changes.push(signal);
        }
    }

    /// Wakes the selections whose index may have changed. It visits each signal once at most.
    fn pass_changes_on(&mut self) {
        while let Some(index) = self.agenda.changes.pop() {
            let signal = &mut self.signals[index];
            if mem::replace(&mut signal.told_at, self.epoch.get()) != self.epoch.get() {
                signal.dependents.iter().for_each(|&whole| self.agenda.changes.push(whole));
                for &watcher in &signal.watchers {
                    self.agenda.wake(watcher, &mut self.nodes[watcher]);
                }
            }
        }
    }

    fn propagate(&mut self) {
        let Self { nodes, agenda, .. } = self;
        // The clock occurs in every instant and comes first, so it need not pass through the heap.
        let mut next = Some(Reverse(CLOCK));
        while let Some(Reverse(index)) = next {
            let known: usize = agenda.occurred.len();
            nodes[index].is_woken = false;
            match &mut nodes[index].action {
                Action::Propagate(propagate) => propagate(index, agenda),
                Action::Follow(follower) => {
                    if let (Some(source), copy) = (follower.source, follower.copy) {
                        copy(&*nodes[source].slot, &*nodes[index].slot);
                        agenda.occurred.push(index);
                    }
                }
                _ => {}
            }
            for place in known..agenda.occurred.len() {
                let source: usize = agenda.occurred[place];
                for listener in 0..nodes[source].listeners.len() {
                    let listener: usize = nodes[source].listeners[listener];
                    agenda.wake(listener, &mut nodes[listener]);
                }
            }
            next = agenda.woken.pop();
        }
    }

    /// An instant calls this three times, and usually at most one of them has work to do.
    #[inline]
    fn rewire(&mut self) {
        if !(self.agenda.changes.is_empty() && self.agenda.rewires.is_empty()) {
            self.pass_changes_on();
            self.choose_sources();
        }
    }

    fn choose_sources(&mut self) {
        while let Some(index) = self.agenda.rewires.pop() {
            let &mut Action::Rewire(_, follower) = self.visit(index) else { continue };
            // If the choice fails or panics, the follower stays silent.
            self.unfollow(follower);
            let Action::Rewire(choose, _) = self.visit(index) else { continue };
            match choose() {
                Ok(source) => self.follow(follower, source),
                Err(fault) => _ = self.agenda.fault.get_or_insert(fault),
            }
        }
    }

    pub(super) fn follow(&mut self, index: usize, source: usize) {
        let place: usize = self.nodes[source].listeners.len();
        self.nodes[source].listeners.push(index);
        if let Action::Follow(follower) = &mut self.nodes[index].action {
            (follower.source, follower.place) = (Some(source), place);
        }
    }

    fn unfollow(&mut self, index: usize) {
        let Action::Follow(follower) = &mut self.nodes[index].action else { return };
        let (Some(source), place) = (follower.source.take(), follower.place) else { return };
        self.nodes[source].listeners.swap_remove(place);
        if let Some(&moved) = self.nodes[source].listeners.get(place)
            && let Action::Follow(follower) = &mut self.nodes[moved].action
        {
            follower.place = place;
        }
    }

    /// Drops what a panic in this phase left undone, apart from the rewiring that changes call for.
    #[cold]
    fn abandon(&mut self, phase: Phase) {
        if phase == Phase::Events {
            self.forget_occurrences();
            self.agenda.rewires.drain(..).for_each(|index| self.nodes[index].is_woken = false);
        }
        for Reverse(index) in self.agenda.woken.drain() {
            self.nodes[index].is_woken = false;
            if let Some(Node { action: Action::Wait, slot, .. }) = self.nodes[..index].last() {
                slot.clear();
            }
        }
        for index in self.agenda.commits.drain(..).chain(self.agenda.observers.drain(..)) {
            self.nodes[index].is_woken = false;
        }
        self.agenda.fault = None;
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Start,
    Events,
    Effects,
    End,
}

/// An instant that tidies the network up if it is cut short.
struct Running<'a> {
    network: &'a mut Network,
    reached: Phase,
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        if self.reached != Phase::End {
            self.network.abandon(self.reached);
        }
    }
}
