//! Events from events.

use super::handles::Id;
use super::parts::{CLOCK, Slot};
use super::{Behavior, Error, Event, Network};
use alloc::rc::Rc;
use alloc::vec::Vec;

/// Events from events.
impl Network {
    /// The event that occurs in every instant, with its time.
    pub fn instants(&self) -> Event<f64> {
        Event::new(self.id(CLOCK))
    }

    /// An event that occurs once in each `period` of time, at the first instant in it or after it.
    ///
    /// It cannot occur between your instants, so step at least that often.
    ///
    /// # Errors
    ///
    /// The period is not a finite number above 0.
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

    /// The event that never occurs.
    pub fn never<T: 'static>(&mut self) -> Event<T> {
        self.add_event(&[], || None)
    }

    /// Occurs with `event`, with its value converted.
    pub fn map<T: 'static, U: 'static>(
        &mut self,
        event: Event<T>,
        convert: impl Fn(&T) -> U + 'static,
    ) -> Result<Event<U>, Error> {
        self.filter_map(event, move |value| Some(convert(value)))
    }

    /// Those occurrences of `event` that `keep` accepts.
    pub fn filter<T: Clone + 'static>(
        &mut self,
        event: Event<T>,
        keep: impl Fn(&T) -> bool + 'static,
    ) -> Result<Event<T>, Error> {
        self.filter_map(event, move |value| keep(value).then(|| value.clone()))
    }

    /// Those occurrences of `event` that `convert` gives a value for.
    pub fn filter_map<T: 'static, U: 'static>(
        &mut self,
        event: Event<T>,
        convert: impl Fn(&T) -> Option<U> + 'static,
    ) -> Result<Event<U>, Error> {
        let slot: Rc<Slot<T>> = self.slot(event)?;
        Ok(self.add_event(&[event.0], move || slot.borrow().as_ref().and_then(&convert)))
    }

    /// The two halves of an event of pairs.
    pub fn unzip<A: Clone + 'static, B: Clone + 'static>(
        &mut self,
        pairs: Event<(A, B)>,
    ) -> Result<(Event<A>, Event<B>), Error> {
        Ok((self.map(pairs, |(a, _)| a.clone())?, self.map(pairs, |(_, b)| b.clone())?))
    }

    /// Occurs when either does. When both do, it occurs once, with what `combine` makes of them.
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

    /// Occurs when any of `events` does. Values of one instant are combined from the first to the last.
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

    /// Occurs with `event`, each time with the next of `elements`, until they run out.
    pub fn with_elements<T: 'static, U: 'static>(
        &mut self,
        event: Event<T>,
        elements: impl IntoIterator<Item = U, IntoIter: 'static>,
    ) -> Result<Event<U>, Error> {
        self.index(event.0)?;
        let mut elements = elements.into_iter().fuse();
        Ok(self.add_event(&[event.0], move || elements.next()))
    }

    /// Occurs with `event`, combined with the value that `behavior` had before the instant.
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
