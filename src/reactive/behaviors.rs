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

/// Behaviours. A lifted behaviour is computed when it is sampled, and cached until the next change.
impl Network {
    /// Returns the behaviour whose value is the time of the latest instant. Unlike a stepper, it
    /// has already changed when a snapshot reads it.
    ///
    /// ```
    /// use stagewise::reactive::Network;
    ///
    /// let mut network = Network::new();
    /// network.step(2.5)?;
    /// assert_eq!(network.sample(network.time())?, 2.5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn time(&self) -> Behavior<f64> {
        Behavior::new(self.id(CLOCK))
    }

    /// Creates a behaviour whose value never changes.
    ///
    /// ```
    /// use stagewise::reactive::Network;
    ///
    /// let mut network = Network::new();
    /// let gravity = network.constant(9.8);
    /// assert_eq!(network.sample(gravity)?, 9.8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn constant<T: Clone + 'static>(&mut self, value: T) -> Behavior<T> {
        self.add_signal(Rc::new(move || value.clone()))
    }

    /// Creates a behaviour that starts as `initial`, and then holds the latest value of `event`. It
    /// changes just after the event, so a snapshot in the same instant still sees the old value.
    ///
    /// ```
    /// use stagewise::reactive::Network;
    ///
    /// let mut network = Network::new();
    /// let names = network.input();
    /// let name = network.stepper("nobody", names.event())?;
    /// network.send(names, "Ada")?;
    /// network.step(0.0)?;
    /// assert_eq!(network.sample(name)?, "Ada");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("hold"))]
    pub fn stepper<T: Clone + 'static>(
        &mut self,
        initial: T,
        event: Event<T>,
    ) -> Result<Behavior<T>, Error> {
        self.index(event.0)?;
        let (behavior, feedback) = self.feedback(initial);
        self.close(feedback, event).map(|()| behavior)
    }

    /// Declares a stepper whose event you supply later with [`close`](Self::close). Use it for
    /// state that depends on its own previous value, such as a counter. The network cannot run
    /// until the loop is closed.
    ///
    /// ```
    /// use stagewise::reactive::Network;
    ///
    /// let mut network = Network::new();
    /// let (count, feedback) = network.feedback(0);
    /// let next = network.snapshot(network.instants(), count, |_, count| count + 1)?;
    /// network.close(feedback, next)?;
    /// network.step(0.0)?;
    /// network.step(1.0)?;
    /// assert_eq!(network.sample(count)?, 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("accumulate", "fold", "scan"))]
    pub fn feedback<T: Clone + 'static>(&mut self, initial: T) -> (Behavior<T>, Feedback<T>) {
        let state: Rc<RefCell<T>> = Rc::new(RefCell::new(initial));
        let sampled: Rc<RefCell<T>> = Rc::clone(&state);
        let behavior: Behavior<T> = self.add_signal(Rc::new(move || sampled.borrow().clone()));
        self.signals[behavior.0.index].state = Some(state);
        self.open_loops += 1;
        (behavior, Feedback(behavior))
    }

    /// Closes a feedback loop by giving the stepper from [`feedback`](Self::feedback) its event.
    ///
    /// ```
    /// use stagewise::reactive::Network;
    ///
    /// let mut network = Network::new();
    /// let (_, feedback) = network.feedback(0.0);
    /// assert!(network.step(0.0).is_err());
    /// network.close(feedback, network.instants())?;
    /// assert!(network.step(0.0).is_ok());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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

    /// Creates a behaviour whose value is `function` applied to the value of `a`. Lifts can be
    /// chained to any depth.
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

    /// Creates a behaviour whose value is `function` applied to the values of `a` and `b`.
    ///
    /// ```
    /// use stagewise::reactive::Network;
    ///
    /// let mut network = Network::new();
    /// let speed = network.constant(3.0);
    /// let distance = network.lift2(speed, network.time(), |speed, time| speed * time)?;
    /// network.step(2.0)?;
    /// assert_eq!(network.sample(distance)?, 6.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn lift2<A: 'static, B: 'static, T: Clone + 'static>(
        &mut self,
        a: Behavior<A>,
        b: Behavior<B>,
        function: impl Fn(A, B) -> T + 'static,
    ) -> Result<Behavior<T>, Error> {
        let (sample_a, sample_b): (Sampler<A>, Sampler<B>) = (self.sampler(a)?, self.sampler(b)?);
        Ok(self.add_lifted([a.0, b.0], move || function(sample_a(), sample_b())))
    }

    /// Creates a behaviour whose value is `function` applied to the values of any number of
    /// behaviours of one type.
    ///
    /// ```
    /// use stagewise::reactive::Network;
    ///
    /// let mut network = Network::new();
    /// let prices = [3, 4, 5].map(|price| network.constant(price));
    /// let total = network.lift_all(&prices, |prices| prices.iter().sum::<u32>())?;
    /// assert_eq!(network.sample(total)?, 12);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
