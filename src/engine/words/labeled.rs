//! A labelled rule from a closure.

use super::LabeledMoves;
use crate::engine::rule::FromFn;
use core::hash::Hash;

/// Makes a rule that implements [`LabeledMoves`], from a closure that lists the label and the
/// successor of each move out of a state.
///
/// ```
/// use stagewise::{Budget, LabeledMoves, labeled_rule};
///
/// let brackets = labeled_rule(|open: u32| {
///     [('(', open + 1)].into_iter().chain(open.checked_sub(1).map(|open| (')', open)))
/// });
/// let balanced = brackets.words([0], 6, |&open| open == 0, &Budget::new())?;
/// assert_eq!(balanced.unrank(2).map(String::from_iter).unwrap(), "(())()");
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
#[doc(alias = "labelled_rule")]
pub fn labeled_rule<S, L, I, F>(successors: F) -> FromFn<S, F>
where
    S: Clone + Ord + Hash,
    L: Clone + Ord,
    I: IntoIterator<Item = (L, S)>,
    F: Fn(S) -> I,
{
    FromFn::new(successors)
}

impl<S, L, I, F> LabeledMoves for FromFn<S, F>
where
    S: Clone + Ord + Hash,
    L: Clone + Ord,
    I: IntoIterator<Item = (L, S)>,
    F: Fn(S) -> I,
{
    type State = S;
    type Label = L;

    #[inline]
    fn labeled_successors(&self, state: &S, mut emit: impl FnMut(L, S)) {
        for (label, next) in (self.successors)(state.clone()) {
            emit(label, next);
        }
    }
}
