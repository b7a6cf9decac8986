//! The reasons to stop without an answer.

use core::time::Duration;

/// Why a call stopped without an answer. A call that finds that there is no solution returns
/// `Ok(None)` instead.
///
/// `?` turns every error of the engine into this one. A [`ModelError`](crate::engine::ModelError)
/// also shows the states at fault.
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
    /// Every lap of some cycle makes a path better, so no path is the best. The states at fault are
    /// those of the cycle, in order.
    #[error("gave up: no path is the best, because each lap of a cycle improves it")]
    NegativeCycle,
    /// The question needs moves or subproblems without a cycle, and there is one. The states at
    /// fault are those of the cycle, in order.
    #[error("gave up: a state depends on itself")]
    Cycle,
    /// A move does not raise the rank that a sweep was given. The states at fault are its two ends.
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
    /// A solution does better than a bound or an estimate said was possible. The state at fault is
    /// the last of that solution at which the bound is wrong.
    #[error(
        "gave up: a bound or an estimate is wrong, because a solution does better than it allows"
    )]
    WrongBound,
    /// A rule did not give the same moves in the same order each time that it was asked.
    #[error("gave up: the rule gave other moves, or another order of them, when asked again")]
    UnstableMoves,
    /// The answer is too small for `f64`.
    #[error("gave up: the total weight is too small for f64; use Prob")]
    Underflow,
    /// A [`Prob`](crate::weight::Prob) was made from a negative number.
    #[error("gave up: a probability is negative; if it is a logarithm, use Prob::from_ln")]
    NegativeProbability,
    /// A cost was read with [`value`](crate::weight::MinPlus::value), and there is no path. It is
    /// also what `?` makes of [`Missing::NoSolution`](crate::engine::Missing::NoSolution).
    #[error("gave up: there is no such path or tree")]
    NoPath,
    /// The number of best paths is unknown, as [`Counted`](crate::weight::Counted) explains.
    #[error("gave up: a worse path has caught up with the best ones, so their number is unknown")]
    LostTies,
    /// A modulus is 0.
    #[error("gave up: the modulus is 0, and it must be at least 1")]
    ZeroModulus,
    /// A recursion is too deep for a target on which its stack cannot grow.
    #[error(
        "gave up: the recursion needs more than {limit} bytes of stack, which cannot grow on this \
         target; ask for the smaller keys first"
    )]
    TooDeep {
        /// The bytes of the thread's stack that it may use.
        limit: u64,
    },
    /// A chance is negative, or a chance or a reward is not finite. The state at fault is the one
    /// that the move leaves.
    #[error("gave up: a chance is negative, or a chance or a reward is not finite")]
    BadChance,
    /// The chances out of a state, or those of an action, do not add up to 1. Floats may be off by
    /// 10⁻⁹, and fractions not at all.
    #[error("gave up: some chances do not add up to 1")]
    WrongTotal,
    /// An expected value is not finite, because the process can go on for ever from the state at
    /// fault.
    #[error("gave up: there is no finite expected value, because the process can go on for ever")]
    Endless,
    /// No `f64` is within the tolerance of the value of the state at fault. Without a state, the
    /// most digits that are tried do not prove the values.
    #[error("gave up: the tolerance is finer than f64 allows here")]
    TooFine,
    /// A checkpoint could not be used, or another process of a cluster failed. The call's own error,
    /// which this was made from, says how.
    #[error("gave up: a checkpoint could not be used, or another process failed")]
    RunFailed,
    /// An argument, such as a discount or a tolerance, is out of its range.
    #[error("gave up: an argument is out of its range")]
    BadArgument,
    /// A [`WavefrontTable`](crate::engine::WavefrontTable) was asked for a cell that it does not have.
    #[error(
        "gave up: the cell is outside the table, whose rows and columns run from 0 to the lengths"
    )]
    OutsideTable,
    /// An alignment was given gaps that cost more to extend than to open.
    #[error(
        "gave up: a gap costs more to extend than to open; `with_gaps` takes the opening first"
    )]
    GapCosts,
    /// A function that scores a pair or costs a piece gave another value when it was asked again.
    #[error("gave up: the function gave another score or cost when it was asked again")]
    UnstableScores,
    /// The costs of pieces break the promise of [`monge`](crate::engine::Segmenter::monge). The error's
    /// states are two pieces that overlap, and then their union and their intersection.
    #[error("gave up: the cost is not Monge, as `monge` promised")]
    NotMonge,
    /// The costs of pieces break the promise of [`pelt`](crate::engine::Segmenter::pelt). The error's
    /// states are the two parts of a piece, and then the piece.
    #[error("gave up: cutting a piece in two raises its cost, which `pelt` promised it would not")]
    CostlyCut,
}

impl GaveUp {
    /// Returns whether a limit of the [`Budget`](super::Budget) stopped the call, so that it could
    /// succeed with a larger budget or with one that is not cancelled.
    ///
    /// ```
    /// use stagewise::GaveUp;
    ///
    /// assert!(GaveUp::Steps { limit: 10 }.is_out_of_budget());
    /// assert!(!GaveUp::Overflow.is_out_of_budget());
    /// ```
    pub fn is_out_of_budget(&self) -> bool {
        use GaveUp::{Cancelled, Memory, States, Steps, Timeout};
        match *self {
            States { limit } => limit < super::MOST_STATES,
            Steps { .. } | Memory { .. } | Timeout { .. } | Cancelled => true,
            _ => false,
        }
    }
}
