//! One path through a rule.

use crate::budget::{Gauge, GaveUp};
use alloc::vec::{self, Vec};
use core::hash::Hash;
use core::{fmt, slice};

/// A start, and a sequence of moves from it.
///
/// Two moves that lead to the same state are still different moves, so a path records which move it
/// chose as well as each state that it visits.
///
/// ```
/// use stagewise::{Budget, Rule, rule};
///
/// let moves = rule(|n: u32| [n + 1, n * 3]);
/// let path = moves.shortest_path([1], |&n| n == 10, &Budget::new())?.unwrap();
///
/// assert_eq!((path.moves(), path.states().len()), (3, 4));
/// assert_eq!(path.iter().sum::<u32>(), 1 + 3 + 9 + 10);
///
/// let keys = Vec::from_iter(path.choices().iter().map(|&choice| ["+1", "*3"][choice]));
/// assert_eq!(keys, ["*3", "*3", "+1"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path<S> {
    /// Never empty.
    states: Vec<S>,
    /// The choice that led to each state; for the first, which of the starts it is.
    choices: Vec<usize>,
}

impl<S> Path<S> {
    /// From each state with the choice that led to it, the start first.
    pub(crate) fn new(hops: impl IntoIterator<Item = (S, usize)>) -> Self {
        let (states, choices) = hops.into_iter().unzip();
        Self { states, choices }
    }

    /// From the same hops, the end first.
    pub(crate) fn from_reversed(
        hops: impl IntoIterator<Item = (S, usize)>,
        gauge: &mut Gauge<'_>,
    ) -> Result<Self, GaveUp>
    where
        S: Hash,
    {
        let (mut states, mut choices) = (Vec::new(), Vec::new());
        for (state, choice) in hops {
            gauge.own_state(&state)?;
            gauge.push(&mut states, state)?;
            gauge.push(&mut choices, choice)?;
        }
        states.reverse();
        choices.reverse();
        Ok(Self { states, choices })
    }

    pub(crate) fn map<T>(self, convert: impl FnMut(S) -> T) -> Path<T> {
        Path { states: self.states.into_iter().map(convert).collect(), choices: self.choices }
    }

    pub(crate) fn hops(&self) -> impl DoubleEndedIterator<Item = (&S, usize)> {
        self.states.iter().zip(self.choices.iter().copied())
    }

    /// Returns the number of moves, which is one less than the number of states.
    pub fn moves(&self) -> usize {
        self.states.len() - 1
    }

    /// Returns the states, from the start to the end.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// Returns the first state.
    pub fn start(&self) -> &S {
        &self.states[0]
    }

    /// Returns the last state, which is the start if there are no moves.
    ///
    /// ```
    /// use stagewise::{Budget, Rule, rule};
    ///
    /// let path = rule(|n: u32| [n * 2]).shortest_path([1], |&n| n > 5, &Budget::new())?.unwrap();
    /// assert_eq!((path.start(), path.end()), (&1, &8));
    /// assert_eq!(path.to_string(), "1 -> 2 -> 4 -> 8");
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    pub fn end(&self) -> &S {
        &self.states[self.moves()]
    }

    /// Returns an iterator over the states, from the start to the end.
    pub fn iter(&self) -> slice::Iter<'_, S> {
        self.states.iter()
    }

    /// Consumes the path and returns its states.
    pub fn into_states(self) -> Vec<S> {
        self.states
    }

    /// Returns the index of each move among the successors that the rule gave for its state.
    ///
    /// The index counts only the successors that the rule really gave. If the rule filters some
    /// out, the later ones move up, so an index need not name the same action in every state.
    /// Either list the moves that are always possible first, or work out the action from the two
    /// states.
    pub fn choices(&self) -> &[usize] {
        &self.choices[1..]
    }
}

impl<S> IntoIterator for Path<S> {
    type Item = S;
    type IntoIter = vec::IntoIter<S>;

    fn into_iter(self) -> Self::IntoIter {
        self.states.into_iter()
    }
}

impl<'a, S> IntoIterator for &'a Path<S> {
    type Item = &'a S;
    type IntoIter = slice::Iter<'a, S>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// Prints the states with `->` between them.
impl<S: fmt::Display> fmt::Display for Path<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.start().fmt(f)?;
        self.states[1..].iter().try_for_each(|state| {
            f.write_str(" -> ")?;
            state.fmt(f)
        })
    }
}
