//! The names by which a network's parts are known.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

/// Which network, and which of its nodes or signals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Id {
    pub(super) network: usize,
    pub(super) index: usize,
}

macro_rules! handle {
    ($(#[$docs:meta])* $name:ident) => {
        $(#[$docs])*
        pub struct $name<T>(pub(super) Id, PhantomData<fn(T) -> T>);

        impl<T> $name<T> {
            pub(super) fn new(id: Id) -> Self {
                Self(id, PhantomData)
            }
        }

        impl<T> Clone for $name<T> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<T> Copy for $name<T> {}

        impl<T> PartialEq for $name<T> {
            fn eq(&self, other: &Self) -> bool {
                self.0 == other.0
            }
        }

        impl<T> Eq for $name<T> {}

        impl<T> Hash for $name<T> {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.0.hash(state);
            }
        }

        impl<T> fmt::Debug for $name<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($name)).field(&self.0.index).finish()
            }
        }
    };
}

handle! {
    /// A handle to something that occurs at certain instants, at most once in each, with a value.
    Event
}

handle! {
    /// A handle to a value that varies over time. Read it with
    /// [`Network::sample`](super::Network::sample).
    Behavior
}

handle! {
    /// A handle to an event that you trigger with [`Network::send`](super::Network::send).
    Input
}

impl<T> Input<T> {
    /// Returns the event that occurs whenever a value is sent to this input.
    pub fn event(self) -> Event<T> {
        Event::new(self.0)
    }
}

/// A stepper that has been declared with [`Network::feedback`](super::Network::feedback), and still
/// has to be given its event with [`Network::close`](super::Network::close).
#[derive(Debug)]
#[must_use = "the network cannot run until this is passed to `close`"]
pub struct Feedback<T>(pub(super) Behavior<T>);
