//! Running one instant: propagate, commit the steppers, rewire the switches, tell the observers.

use super::parts::{Action, CLOCK, Node, Slot};
use super::{Behavior, Error, Event, Input, Network};
use alloc::boxed::Box;
use alloc::rc::Rc;
use core::cmp::Reverse;
use core::mem;

/// Running the network.
impl Network {
    /// An event that you make occur.
    pub fn input<T: 'static>(&mut self) -> Input<T> {
        // A sent value waits in the node before, so that the last instant can still be read.
        let waiting: Rc<Slot<T>> = Rc::default();
        self.add_node(&[], Rc::clone(&waiting), Action::Wait);
        Input::new(self.add_event(&[], move || waiting.take()).0)
    }

    /// Makes `input` occur in the next instant. Values sent to several inputs occur together.
    ///
    /// # Errors
    ///
    /// It already has a value for that instant, which stays.
    pub fn send<T: 'static>(&mut self, input: Input<T>, value: T) -> Result<(), Error> {
        let index: usize = self.index(input.0)?;
        if self.nodes[index].is_woken {
            return Err(Error::SentTwice);
        }
        self.slot(Event::<T>::new(self.id(index - 1)))?.replace(Some(value));
        self.agenda.wake(index, &mut self.nodes[index]);
        Ok(())
    }

    /// Runs one instant at `time`, in any unit that you like. Two instants may have the same time.
    ///
    /// # Errors
    ///
    /// A loop is open, or the time goes backwards: nothing has happened then. Or an index was out
    /// of range, or a switch impossible: the instant has then run without that part.
    ///
    /// # Panics
    ///
    /// If a function of yours panics. If you catch that, the network can go on. The rest of the
    /// instant is dropped, with the values sent for it, and nothing of it shows in a later one.
    /// Steppers change only once every event has been worked out, so after a panic in an event's
    /// function they all keep their values.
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
        self.agenda.wake(CLOCK, &mut self.nodes[CLOCK]);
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

    /// A behaviour's value after the latest instant.
    pub fn sample<T: 'static>(&self, behavior: Behavior<T>) -> Result<T, Error> {
        Ok(self.sampler(behavior)?())
    }

    /// An event's value in the latest instant, if it occurred.
    pub fn occurrence<T: Clone + 'static>(&self, event: Event<T>) -> Result<Option<T>, Error> {
        Ok(self.slot(event)?.borrow().clone())
    }

    /// Calls `observer` at the end of each instant in which `event` occurs. Observers are called in
    /// the order in which they were added.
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
        self.agenda.changes.push(signal);
    }

    /// Wakes the selections whose index may have changed. It visits each signal once at most.
    fn pass_changes_on(&mut self) {
        while let Some(index) = self.agenda.changes.pop() {
            let signal = &mut self.signals[index];
            if mem::replace(&mut signal.told_at, self.epoch.get()) != self.epoch.get() {
                self.agenda.changes.extend(signal.dependents.iter().copied());
                for &watcher in &signal.watchers {
                    self.agenda.wake(watcher, &mut self.nodes[watcher]);
                }
            }
        }
    }

    fn propagate(&mut self) {
        let Self { nodes, agenda, .. } = self;
        while let Some(Reverse(index)) = agenda.woken.pop() {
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
        }
    }

    fn rewire(&mut self) {
        self.pass_changes_on();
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
