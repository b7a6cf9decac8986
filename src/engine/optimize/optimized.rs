//! What an optimisation has found and proved.

use crate::budget::GaveUp;
use crate::engine::table::Path;
use crate::weight::{Stored, Tropical};
use core::fmt;

/// What an optimisation has found and proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// There is a solution, and it is proved that none is better.
    Optimal,
    /// There is a solution, but it is not proved to be the best.
    Feasible,
    /// It is proved that no solution exists.
    Infeasible,
    /// No solution has been found yet, and one may exist.
    Unknown,
}

/// The best solution that an [`Optimizer`](super::Optimizer) has found, and how good it is known
/// to be.
///
/// ```
/// use stagewise::{Budget, GaveUp, engine::Status, weight::MinPlus, weighted_rule};
///
/// // Visit twelve points of a line. Every move costs at least 1.
/// let points: [u32; 12] = [5, 9, 0, 14, 3, 11, 7, 1, 20, 16, 2, 18];
/// let visits = weighted_rule(|(left, at): (u32, usize)| {
///     let next = (0..12).filter(move |to| left >> to & 1 == 1);
///     next.map(move |to| ((left ^ 1 << to, to), MinPlus::new(points[at].abs_diff(points[to]))))
/// });
/// let search = visits
///     .tally([(0xffe, 0)])
///     .optimize(|&(left, _)| left == 0)
///     .with_bound(|&(left, _)| MinPlus::new(left.count_ones()));
///
/// let early = search.run(&Budget::new().with_steps(100))?;
/// assert_eq!(
///     (early.status(), early.stopped_by()),
///     (Status::Feasible, Some(&GaveUp::Steps { limit: 100 }))
/// );
/// assert_eq!((early.weight(), early.bound()), (Some(MinPlus::new(25)), Some(MinPlus::new(13))));
/// assert_eq!(early.gap(), Some(0.48));
/// assert_eq!(early.to_string(), "25, not proved (bound 13, gap 48.00%)");
///
/// assert_eq!(search.run(&Budget::new())?.to_string(), "25, optimal");
/// # Ok::<(), GaveUp>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Optimized<S, W> {
    pub(super) path: Option<Path<S>>,
    pub(super) weight: Option<W>,
    pub(super) bound: Option<W>,
    pub(super) is_proved: bool,
    pub(super) stopped_by: Option<GaveUp>,
}

impl<S, W: Tropical> Optimized<S, W> {
    /// Returns whether a solution was found, and whether the answer is proved.
    pub fn status(&self) -> Status {
        match (self.weight, self.is_proved) {
            (Some(_), true) => Status::Optimal,
            (Some(_), false) => Status::Feasible,
            (None, true) => Status::Infeasible,
            (None, false) => Status::Unknown,
        }
    }

    /// Returns whether there is a solution and it is proved that none is better.
    pub fn is_optimal(&self) -> bool {
        self.status() == Status::Optimal
    }

    /// Returns the best solution found, if there is one.
    ///
    /// After [`with_incumbent`](super::Optimizer::with_incumbent), there is a path only if the
    /// search improved on the incumbent.
    pub fn path(&self) -> Option<&Path<S>> {
        self.path.as_ref()
    }

    /// Like [`path`](Self::path), but consumes the result.
    ///
    /// ```
    /// use stagewise::{Budget, weight::MinPlus, weighted_rule};
    ///
    /// // Climb four stairs in the fewest strides of one or two.
    /// let stairs =
    ///     weighted_rule(|n: u32| (1..=n.min(2)).map(move |up| (n - up, MinPlus::new(1))));
    /// let found = stairs.tally([4]).optimize(|&n| n == 0).run(&Budget::new())?;
    /// assert!(found.is_optimal());
    /// assert_eq!(found.into_path().unwrap().into_states(), [4, 2, 0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn into_path(self) -> Option<Path<S>> {
        self.path
    }

    /// Returns the weight of the best solution, which is the incumbent's if nothing better was
    /// found.
    pub fn weight(&self) -> Option<W> {
        self.weight
    }

    /// Returns a weight that no solution can beat.
    ///
    /// Once the answer is proved, this is the optimum, or the zero weight ("no path") if no
    /// solution exists. Before that, it is `None` unless you called
    /// [`with_bound`](super::Optimizer::with_bound).
    #[doc(alias("dual bound", "lower bound", "upper bound"))]
    pub fn bound(&self) -> Option<W> {
        self.bound
    }

    /// Returns the optimality gap: the distance between the weight and the bound, divided by the
    /// larger of their magnitudes.
    ///
    /// It is 0 for an optimal solution, and `None` unless there is both a solution and a bound.
    pub fn gap(&self) -> Option<f64> {
        let number = |weight: Option<W>| Some(weight?.sum()?.nearest_f64());
        let (weight, bound) = (number(self.weight)?, number(self.bound)?);
        let scale = weight.abs().max(bound.abs());
        Some(if weight == bound { 0.0 } else { (weight - bound).abs() / scale })
    }

    /// Returns the limit of the budget that stopped the search before it had a proof, if one did.
    pub fn stopped_by(&self) -> Option<&GaveUp> {
        self.stopped_by.as_ref()
    }
}

/// Prints the weight and what is known of it, on one line.
impl<S, W: Tropical + fmt::Display> fmt::Display for Optimized<S, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.weight, self.is_proved) {
            (Some(weight), true) => return write!(f, "{weight}, optimal"),
            (None, true) => return f.write_str("no solution exists"),
            (Some(weight), false) => write!(f, "{weight}, not proved")?,
            (None, false) => f.write_str("no solution found yet")?,
        }
        match (self.bound, self.gap()) {
            (Some(bound), Some(gap)) => write!(f, " (bound {bound}, gap {:.2}%)", 100.0 * gap),
            (Some(bound), None) => write!(f, " (bound {bound})"),
            (None, _) => Ok(()),
        }
    }
}
