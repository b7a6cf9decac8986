//! Behaviours.

use super::handles::Id;
use super::lifted::Lifted;
use super::parts::{Action, CLOCK, Sampler, Slot};
use super::{Behavior, Error, Event, Feedback, Network};
use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::cell::{Cell, RefCell};
use smallvec::SmallVec;

/// Behaviours. One that is lifted is worked out when it is sampled, at most once between changes.
impl Network {
    /// The time of the latest instant. A snapshot sees that of its own.
    pub fn time(&self) -> Behavior<f64> {
        Behavior::new(self.id(CLOCK))
    }

    /// A value that never changes.
    pub fn constant<T: Clone + 'static>(&mut self, value: T) -> Behavior<T> {
        self.add_signal(Rc::new(move || value.clone()))
    }

    /// `initial`, and then the latest value of `event`. It changes strictly after the event.
    pub fn stepper<T: Clone + 'static>(
        &mut self,
        initial: T,
        event: Event<T>,
    ) -> Result<Behavior<T>, Error> {
        self.index(event.0)?;
        let (behavior, feedback) = self.feedback(initial);
        self.close(feedback, event).map(|()| behavior)
    }

    /// A stepper whose event comes later, with [`close`](Self::close), so that it can depend on the
    /// stepper itself.
    pub fn feedback<T: Clone + 'static>(&mut self, initial: T) -> (Behavior<T>, Feedback<T>) {
        let state: Rc<RefCell<T>> = Rc::new(RefCell::new(initial));
        let sampled: Rc<RefCell<T>> = Rc::clone(&state);
        let behavior: Behavior<T> = self.add_signal(Rc::new(move || sampled.borrow().clone()));
        self.signals[behavior.0.index].state = Some(state);
        self.open_loops += 1;
        (behavior, Feedback(behavior))
    }

    /// Gives a declared stepper its event.
    pub fn close<T: Clone + 'static>(
        &mut self,
        feedback: Feedback<T>,
        event: Event<T>,
    ) -> Result<(), Error> {
        let (stepper, slot): (usize, Rc<Slot<T>>) = (self.index(feedback.0.0)?, self.slot(event)?);
        let state = self.signals[stepper]
            .state
            .clone()
            .and_then(|state| state.downcast::<RefCell<T>>().ok());
        let state: Rc<RefCell<T>> = state.ok_or(Error::ForeignHandle)?;
        let commit =
            move || slot.borrow().iter().for_each(|value| state.borrow_mut().clone_from(value));
        self.add_sink(&[event.0], Action::Commit(Box::new(commit), stepper));
        self.open_loops -= 1;
        Ok(())
    }

    /// A function of one behaviour.
    ///
    /// ```
    /// let mut network = stagewise::reactive::Network::new();
    /// let fallen = network.lift(network.time(), |seconds| 5.0 * seconds * seconds)?;
    /// network.step(2.0)?;
    /// assert_eq!(network.sample(fallen)?, 20.0);
    /// # Ok::<(), stagewise::reactive::Error>(())
    /// ```
    pub fn lift<A: 'static, T: Clone + 'static>(
        &mut self,
        a: Behavior<A>,
        function: impl Fn(A) -> T + 'static,
    ) -> Result<Behavior<T>, Error> {
        let sample: Sampler<A> = self.sampler(a)?;
        Ok(self.add_lifted([a.0], move || function(sample())))
    }

    /// A function of two behaviours.
    pub fn lift2<A: 'static, B: 'static, T: Clone + 'static>(
        &mut self,
        a: Behavior<A>,
        b: Behavior<B>,
        function: impl Fn(A, B) -> T + 'static,
    ) -> Result<Behavior<T>, Error> {
        let (sample_a, sample_b): (Sampler<A>, Sampler<B>) = (self.sampler(a)?, self.sampler(b)?);
        Ok(self.add_lifted([a.0, b.0], move || function(sample_a(), sample_b())))
    }

    /// A function of any number of behaviours of one type.
    pub fn lift_all<A: 'static, T: Clone + 'static>(
        &mut self,
        all: &[Behavior<A>],
        function: impl Fn(Vec<A>) -> T + 'static,
    ) -> Result<Behavior<T>, Error> {
        let samplers: Vec<Sampler<A>> =
            all.iter().map(|&a| self.sampler(a)).collect::<Result<_, _>>()?;
        Ok(self.add_lifted(all.iter().map(|a| a.0), move || {
            function(samplers.iter().map(|sample| sample()).collect())
        }))
    }

    fn add_lifted<T: Clone + 'static>(
        &mut self,
        parts: impl IntoIterator<Item = Id>,
        value: impl Fn() -> T + 'static,
    ) -> Behavior<T> {
        let parts: SmallVec<[usize; 2]> = parts.into_iter().map(|part| part.index).collect();
        let (stored, epoch): (Rc<Slot<T>>, _) = (Rc::default(), Rc::clone(&self.epoch));
        let latest: Rc<Slot<T>> = Rc::clone(&stored);
        let lifted = Rc::new(Lifted {
            parts: parts.iter().filter_map(|&part| self.signals[part].lifted.clone()).collect(),
            known_at: Cell::new(None),
            work_out: Box::new(move || drop(stored.replace(Some(value())))),
        });
        let sampled: Rc<Lifted> = Rc::clone(&lifted);
        let behavior: Behavior<T> = self.add_signal(Rc::new(move || {
            sampled.refresh(epoch.get());
            latest.borrow().clone().expect("a refresh stores a value")
        }));
        let signal = &mut self.signals[behavior.0.index];
        (signal.lifted, signal.unlinked_parts) = (Some(lifted), parts);
        behavior
    }
}
