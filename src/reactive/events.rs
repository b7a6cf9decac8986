//! Events from events.

use super::handles::Id;
use super::parts::{CLOCK, Slot};
use super::{Behavior, Error, Event, Network};
use alloc::rc::Rc;
use alloc::vec::Vec;

/// Creating and transforming events.
impl Network {
    /// Returns the event that occurs in every instant, with the time as its value.
    ///
    /// ```
    /// use stagewise::reactive::Network;
    ///
    /// let mut network = Network::new();
    /// network.step(1.5)?;
    /// assert_eq!(network.occurrence(network.instants())?, Some(1.5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn instants(&self) -> Event<f64> {
        Event::new(self.id(CLOCK))
    }

    /// Creates an event that occurs once per `period`, in the first instant at or after the time
    /// when it is due.
    ///
    /// It cannot occur between instants, and missed occurrences are not made up, so call
    /// [`step`](Self::step) at least once per period.
    ///
    /// ```
    /// use stagewise::reactive::Network;
    ///
    /// let mut network = Network::new();
    /// let ticks = network.every(1.0)?;
    /// network.step(0.5)?;
    /// assert_eq!(network.occurrence(ticks)?, None);
    /// network.step(1.1)?;
    /// assert_eq!(network.occurrence(ticks)?, Some(()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error unless the period is finite and greater than 0.
    #[doc(alias("timer"))]
    pub fn every(&mut self, period: f64) -> Result<Event<()>, Error> {
        if !(period.is_finite() && period > 0.0) {
            return Err(Error::BadPeriod { period });
        }
        let (time, mut due) = (Rc::clone(&self.time), self.time.get() + period);
        Ok(self.add_event(&[self.id(CLOCK)], move || {
            let now: f64 = time.get();
            (now >= due).then(|| due = if now < due + period { due + period } else { now + period })
        }))
    }

    /// Creates an event that never occurs. Use it where an event is required and you have none.
    pub fn never<T: 'static>(&mut self) -> Event<T> {
        self.add_event(&[], || None)
    }

    /// Creates an event that occurs whenever `event` does, with `convert` applied to its value.
    ///
    /// ```
    /// use stagewise::reactive::Network;
    ///
    /// let mut network = Network::new();
    /// let milliseconds = network.map(network.instants(), |seconds| 1_000.0 * seconds)?;
    /// network.step(1.5)?;
    /// assert_eq!(network.occurrence(milliseconds)?, Some(1_500.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn map<T: 'static, U: 'static>(
        &mut self,
        event: Event<T>,
        convert: impl Fn(&T) -> U + 'static,
    ) -> Result<Event<U>, Error> {
        self.filter_map(event, move |value| Some(convert(value)))
    }

    /// Creates an event with those occurrences of `event` for which `keep` returns `true`.
    ///
    /// ```
    /// use stagewise::reactive::Network;
    ///
    /// let mut network = Network::new();
    /// let late = network.filter(network.instants(), |&time| time > 10.0)?;
    /// network.step(5.0)?;
    /// assert_eq!(network.occurrence(late)?, None);
    /// network.step(15.0)?;
    /// assert_eq!(network.occurrence(late)?, Some(15.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn filter<T: Clone + 'static>(
        &mut self,
        event: Event<T>,
        keep: impl Fn(&T) -> bool + 'static,
    ) -> Result<Event<T>, Error> {
        self.filter_map(event, move |value| keep(value).then(|| value.clone()))
    }

    /// Creates an event that occurs whenever `event` does and `convert` returns `Some` for its
    /// value.
    ///
    /// ```
    /// use stagewise::reactive::Network;
    ///
    /// let mut network = Network::new();
    /// let keys = network.input::<char>();
    /// let digits = network.filter_map(keys.event(), |key| key.to_digit(10))?;
    /// network.send(keys, '7')?;
    /// network.step(0.0)?;
    /// assert_eq!(network.occurrence(digits)?, Some(7));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn filter_map<T: 'static, U: 'static>(
        &mut self,
        event: Event<T>,
        convert: impl Fn(&T) -> Option<U> + 'static,
    ) -> Result<Event<U>, Error> {
        let slot: Rc<Slot<T>> = self.slot(event)?;
        Ok(self.add_event(&[event.0], move || slot.borrow().as_ref().and_then(&convert)))
    }

    /// Splits an event of pairs into two events that occur together.
    ///
    /// ```
    /// use stagewise::reactive::Network;
    ///
    /// let mut network = Network::new();
    /// let clicks = network.input::<(u32, u32)>();
    /// let (x, y) = network.unzip(clicks.event())?;
    /// network.send(clicks, (3, 4))?;
    /// network.step(0.0)?;
    /// assert_eq!((network.occurrence(x)?, network.occurrence(y)?), (Some(3), Some(4)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn unzip<A: Clone + 'static, B: Clone + 'static>(
        &mut self,
        pairs: Event<(A, B)>,
    ) -> Result<(Event<A>, Event<B>), Error> {
        Ok((self.map(pairs, |(a, _)| a.clone())?, self.map(pairs, |(_, b)| b.clone())?))
    }

    /// Creates an event that occurs whenever `first` or `second` does. If both occur in one
    /// instant, it occurs once, with the value that `combine` makes from theirs.
    ///
    /// ```
    /// let mut network = stagewise::reactive::Network::new();
    /// let (a, b) = (network.input::<u32>(), network.input::<u32>());
    /// let sum = network.merge(a.event(), b.event(), |a, b| a + b)?;
    /// network.send(a, 1)?;
    /// network.send(b, 2)?;
    /// network.step(0.0)?;
    /// assert_eq!(network.occurrence(sum)?, Some(3));
    /// # Ok::<(), stagewise::reactive::Error>(())
    /// ```
    pub fn merge<T: Clone + 'static>(
        &mut self,
        first: Event<T>,
        second: Event<T>,
        combine: impl Fn(T, T) -> T + 'static,
    ) -> Result<Event<T>, Error> {
        self.merge_all(&[first, second], combine)
    }

    /// Creates an event that occurs whenever any of `events` does. Values from the same instant are
    /// combined from the first to the last. Each occurrence takes time proportional to the number
    /// of events.
    ///
    /// ```
    /// use stagewise::reactive::Network;
    ///
    /// let mut network = Network::new();
    /// let bids = [(); 3].map(|()| network.input::<u32>());
    /// let highest = network.merge_all(&bids.map(|bid| bid.event()), u32::max)?;
    /// network.send(bids[0], 20)?;
    /// network.send(bids[2], 35)?;
    /// network.step(0.0)?;
    /// assert_eq!(network.occurrence(highest)?, Some(35));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn merge_all<T: Clone + 'static>(
        &mut self,
        events: &[Event<T>],
        combine: impl Fn(T, T) -> T + 'static,
    ) -> Result<Event<T>, Error> {
        let slots: Vec<Rc<Slot<T>>> =
            events.iter().map(|&event| self.slot(event)).collect::<Result<_, _>>()?;
        let sources: Vec<Id> = events.iter().map(|event| event.0).collect();
        Ok(self.add_event(&sources, move || {
            slots.iter().filter_map(|slot| slot.borrow().clone()).reduce(&combine)
        }))
    }

    /// Creates an event that occurs whenever `event` does, each time with the next of `elements` as
    /// its value. It stops occurring when they run out.
    ///
    /// ```
    /// use stagewise::reactive::Network;
    ///
    /// let mut network = Network::new();
    /// let countdown = network.with_elements(network.instants(), [3, 2, 1])?;
    /// network.step(0.0)?;
    /// network.step(1.0)?;
    /// assert_eq!(network.occurrence(countdown)?, Some(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_elements<T: 'static, U: 'static>(
        &mut self,
        event: Event<T>,
        elements: impl IntoIterator<Item = U, IntoIter: 'static>,
    ) -> Result<Event<U>, Error> {
        self.index(event.0)?;
        let mut elements = elements.into_iter().fuse();
        Ok(self.add_event(&[event.0], move || elements.next()))
    }

    /// Creates an event that occurs whenever `event` does. `combine` makes its value from that of
    /// `event` and the value that `behavior` had just before the instant.
    ///
    /// ```
    /// use stagewise::reactive::Network;
    ///
    /// let mut network = Network::new();
    /// let previous = network.stepper(0.0, network.instants())?;
    /// let elapsed = network.snapshot(network.instants(), previous, |now, before| now - before)?;
    /// network.step(2.0)?;
    /// network.step(5.0)?;
    /// assert_eq!(network.occurrence(elapsed)?, Some(3.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn snapshot<T: 'static, B: 'static, U: 'static>(
        &mut self,
        event: Event<T>,
        behavior: Behavior<B>,
        combine: impl Fn(&T, B) -> U + 'static,
    ) -> Result<Event<U>, Error> {
        let sample = self.sampler(behavior)?;
        self.map(event, move |value| combine(value, sample()))
    }
}
