//! The reasons to stop without an answer.

use core::time::Duration;

/// Why a call stopped without an answer. It never means that there is no answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum GaveUp {
    /// The steps ran out.
    #[error("gave up at the limit of {limit} steps")]
    Steps {
        /// The budget's limit.
        limit: u64,
    },
    /// The call would have held too many states.
    #[error("gave up at the limit of {limit} states")]
    States {
        /// The budget's limit.
        limit: u64,
    },
    /// The call would have held too much memory.
    #[error("gave up: the work needs at least {needed} bytes of memory, and the limit is {limit}")]
    Memory {
        /// The bytes that it was about to hold.
        needed: u64,
        /// The budget's limit.
        limit: u64,
    },
    /// The system had no more memory to give.
    #[error("gave up: the system refused {needed} bytes of memory")]
    Allocation {
        /// The bytes asked for.
        needed: u64,
    },
    /// The time ran out.
    #[error("gave up at the time limit of {limit:?}")]
    Timeout {
        /// The budget's limit.
        limit: Duration,
    },
    /// A weight left the range of its type, so the answer is unknown.
    #[error("gave up: a weight does not fit in its type; use a wider one")]
    Overflow,
    /// Someone called [`Budget::cancel`](super::Budget::cancel).
    #[error("gave up: the work was cancelled")]
    Cancelled,
    /// A weight is NaN, so no path can be called the best.
    #[error("gave up: a weight is NaN (not a number)")]
    NotANumber,
    /// Every lap of some cycle makes a path better, so no path is the best.
    #[error("gave up: no path is the best, because each lap of a cycle improves it")]
    NegativeCycle,
    /// The question needs moves or subproblems without a cycle, and there is one. The call's own
    /// error, which this was made from, shows where.
    #[error("gave up: a state or a value depends on itself")]
    Cycle,
    /// A move does not raise the rank that a sweep was given. The sweep's own error shows which.
    #[error("gave up: a move does not raise the rank")]
    OutOfOrder,
    /// A move has a negative cost, which Dijkstra's algorithm and its relatives cannot allow for.
    #[error(
        "gave up: a move has a negative cost, which this search cannot allow for; \
         use `best_path_up_to`, which can"
    )]
    NegativeMove,
    /// The cheapest paths are endless in number, so they cannot be counted.
    #[error("gave up: the cheapest paths are endless in number, because a cycle on them is free")]
    FreeCycle,
    /// A solution does better than an optimisation's bound said was possible. The call's own
    /// error, which this was made from, shows where.
    #[error("gave up: the bound is wrong, because a solution does better than it allows")]
    WrongBound,
    /// A rule did not give the same moves in the same order each time that it was asked.
    #[error("gave up: the rule gave other moves, or another order of them, when asked again")]
    UnstableMoves,
    /// A chance is too small for `f64`, so the answer is unknown.
    #[error("gave up: the total weight is too small for f64; use Prob")]
    Underflow,
    /// A [`Prob`](crate::weight::Prob) was made from a negative number.
    #[error("gave up: a probability is negative; if it is a logarithm, use Prob::from_ln")]
    NegativeProbability,
}
