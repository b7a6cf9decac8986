//! How far rounding can have moved a sum of float costs, so that sums which differ by less tie.
//!
//! The *slack* of a path bounds that error. It allows for each cost being the float nearest to what
//! was meant, as 0.1 is, and adds what each addition really lost. So whole numbers, whose sums lose
//! nothing, do not tie even on a long path. Any weight that is not a float cost has no slack.

use super::Selective;

/// The slack of one cost.
#[inline]
pub(crate) fn slack_of<W: Selective>(cost: &W) -> f64 {
    float_cost(cost).map_or(0.0, |cost| W::EPSILON / 2.0 * cost.abs())
}

/// What was lost when `a` and `b` were added to give `sum` (Knuth's two-sum).
#[inline]
pub(crate) fn lost_in_sum<W: Selective>(a: &W, b: &W, sum: &W) -> f64 {
    let (Some(a), Some(b), Some(sum)) = (float_cost(a), float_cost(b), float_cost(sum)) else {
        return 0.0;
    };
    let in_f64 = a + b;
    let from_b = in_f64 - a;
    ((a - (in_f64 - from_b)) + (b - from_b) + (in_f64 - sum)).abs()
}

/// The slack that a move of cost `step` adds to a path, whose cost goes from `so_far` to `sum`.
#[inline]
pub(crate) fn added_slack<W: Selective>(so_far: &W, step: Option<&W>, sum: &W) -> f64 {
    step.map_or(0.0, |step| slack_of(step) + lost_in_sum(so_far, step, sum))
}

/// Whether two costs are equal, or differ by no more than `slack`.
#[inline]
pub(crate) fn ties<W: Selective>(a: &W, b: &W, slack: f64) -> bool {
    a == b || float_cost(a).zip(float_cost(b)).is_some_and(|(a, b)| (a - b).abs() <= slack)
}

#[inline]
fn float_cost<W: Selective>(cost: &W) -> Option<f64> {
    if W::GAINS_REPEAT && W::EPSILON > 0.0 {
        cost.to_additive().filter(|x| x.is_finite())
    } else {
        None
    }
}

pub trait StoredSlack: Copy + Send + Sync {
    const NONE: Self;
    fn new(slack: f64) -> Self;
    fn get(self) -> f64;
}

impl StoredSlack for () {
    const NONE: Self = ();

    #[inline]
    fn new(_: f64) {}

    #[inline]
    fn get(self) -> f64 {
        0.0
    }
}

impl StoredSlack for f64 {
    const NONE: Self = 0.0;

    #[inline]
    fn new(slack: f64) -> Self {
        slack
    }

    #[inline]
    fn get(self) -> f64 {
        self
    }
}
