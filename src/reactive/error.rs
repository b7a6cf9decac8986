//! The module's errors.

/// The ways in which building or running a [`Network`](super::Network) can fail.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A handle was made by another network.
    #[error("this event or behaviour belongs to another network")]
    ForeignHandle,
    /// A stepper was declared, and never given its event.
    #[error("{loops} feedback loops were declared and never closed; pass each Feedback to close")]
    OpenLoop {
        /// How many.
        loops: usize,
    },
    /// A route or a selection named an event that its array does not have.
    #[error("the index {index} is out of range for an array of {len} events")]
    IndexOutOfRange {
        /// The index given.
        index: usize,
        /// The array's length.
        len: usize,
    },
    /// A switcher was told to switch to an event that was created after it.
    #[error("a switcher can only switch to an event that was made before it")]
    SwitchToLaterEvent,
    /// An input was sent two values for one instant.
    #[error("an input can occur only once in an instant; step between the two values")]
    SentTwice,
    /// The time is earlier than the last instant's, or is not a finite number.
    #[error("the time {time} cannot follow {last}; it must be finite and not earlier")]
    BadTime {
        /// The time given.
        time: f64,
        /// The last instant's time.
        last: f64,
    },
    /// A period is not a finite number above 0.
    #[error("the period {period} must be finite and above 0")]
    BadPeriod {
        /// The period given.
        period: f64,
    },
    /// A route would make too many events.
    #[error("an array of {len} events is too long; the limit is {limit}")]
    TooManyEvents {
        /// The length given.
        len: usize,
        /// The most that one route makes.
        limit: usize,
    },
    /// An image's pixels do not fill it exactly.
    #[error("a {size} image has {} pixels, and {found} were given", .size.area())]
    PixelCount {
        /// The image's size.
        size: crate::grid::Size,
        /// The pixels given.
        found: usize,
    },
}
