//! Running one instant: propagate, commit the steppers, rewire the switches, tell the observers.

use super::parts::{Action, CLOCK, Slot};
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
        self.add_node(&[], Rc::clone(&waiting), Action::None);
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
    pub fn step(&mut self, time: f64) -> Result<(), Error> {
        if self.open_loops > 0 {
            return Err(Error::OpenLoop { loops: self.open_loops });
        }
        if !time.is_finite() || time < self.time.get() {
            return Err(Error::BadTime { time, last: self.time.get() });
        }
        self.agenda.occurred.drain(..).for_each(|index| self.nodes[index].slot.clear());
        self.time.set(time);
        self.changed(CLOCK);
        self.rewire();
        self.agenda.wake(CLOCK, &mut self.nodes[CLOCK]);
        self.propagate();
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
        self.agenda.fault.take().map_or(Ok(()), Err)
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
        for &watcher in &self.signals[signal].watchers {
            self.agenda.wake(watcher, &mut self.nodes[watcher]);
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
        while let Some(index) = self.agenda.rewires.pop() {
            if let Action::Rewire(choose, follower) = self.visit(index) {
                let (choice, follower): (Result<usize, Error>, usize) = (choose(), *follower);
                self.follow(follower, choice.as_ref().ok().copied());
                self.agenda.fault = self.agenda.fault.take().or(choice.err());
            }
        }
    }

    pub(super) fn follow(&mut self, index: usize, source: Option<usize>) {
        let Action::Follow(follower) = &mut self.nodes[index].action else { return };
        if let Some(old) = mem::replace(&mut follower.source, source) {
            self.nodes[old].listeners.retain(|listener| *listener != index);
        }
        if let Some(new) = source {
            self.nodes[new].listeners.push(index);
        }
    }
}
