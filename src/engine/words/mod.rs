//! Rules whose moves carry labels, so that a path spells a word.

mod combined;
mod labeled;
mod word_set;

pub use combined::{Determinized, Product, Unlabeled};
pub use labeled::labeled_rule;
pub use word_set::Words;

use crate::budget::{Budget, GaveUp};
use crate::engine::table::Path;
use alloc::vec::Vec;
use core::hash::Hash;

/// A rule whose moves carry labels, such as letters: an automaton whose states are made as they are
/// needed.
///
/// [`labeled_rule`](crate::labeled_rule) makes one from a closure. It may be nondeterministic:
/// several moves out of a state may have the same label, so that several paths spell the same word.
/// [`words`](Self::words) still counts each word once. Every move has a label, so if your automaton
/// has empty (ε) moves, follow them inside the rule.
///
/// ```
/// use stagewise::{Budget, LabeledMoves};
///
/// /// The subsequences of a text. The state is the number of letters passed.
/// struct Subsequences(&'static [u8]);
///
/// impl LabeledMoves for Subsequences {
///     type State = usize;
///     type Label = u8;
///
///     fn labeled_successors(&self, &passed: &usize, mut emit: impl FnMut(u8, usize)) {
///         (passed..self.0.len()).for_each(|at| emit(self.0[at], at + 1));
///     }
/// }
///
/// let words = Subsequences(b"banana").words([0], 3, |_| true, &Budget::new())?;
/// assert_eq!(words.count(), &11_u32.into());
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
///
/// The methods take the rule by value. A reference to a rule is a rule too.
#[doc(alias("automaton", "nfa", "dfa", "LabelledMoves"))]
pub trait LabeledMoves: Sized {
    /// What the moves lead from and to. The order serves to compare sets of states.
    type State: Clone + Ord + Hash;

    /// What each move spells. Words are sorted by the order of their labels.
    type Label: Clone + Ord;

    /// Calls `emit` once for each move out of `state`, with its label and its successor.
    ///
    /// The moves must be finite, and the same each time that they are asked for.
    fn labeled_successors(&self, state: &Self::State, emit: impl FnMut(Self::Label, Self::State));

    /// Finds the distinct words of `len` labels that are spelt by a path from a start to a state
    /// for which `accept` returns true.
    ///
    /// The result can count, list, rank and sample them. The call runs the subset construction as
    /// far as `len` moves reach, and holds every step. If no state has two moves with the same
    /// label, that adds no states. Otherwise their number can grow exponentially.
    ///
    /// ```
    /// use stagewise::{Budget, LabeledMoves, labeled_rule};
    ///
    /// // Words with "aa" in them. The rule guesses where that is, so "aaa" has two paths.
    /// let guess = labeled_rule(|matched: u8| match matched {
    ///     0 => vec![('a', 0), ('b', 0), ('a', 1)],
    ///     1 => vec![('a', 2)],
    ///     _ => vec![('a', 2), ('b', 2)],
    /// });
    /// let words = guess.words([0], 3, |&matched| matched == 2, &Budget::new())?;
    /// assert!(words.iter().map(String::from_iter).eq(["aaa", "aab", "baa"]));
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the budget runs out. Each layer of the construction costs one step, and so does
    /// each of the `len` labels.
    #[doc(alias("strings", "language", "regular language", "regex"))]
    fn words(
        self,
        starts: impl IntoIterator<Item = Self::State>,
        len: u64,
        accept: impl FnMut(&Self::State) -> bool,
        budget: &Budget,
    ) -> Result<Words<Self::Label>, GaveUp> {
        word_set::words(self, starts, len, accept, budget)
    }

    /// Returns the product automaton, in which both rules move at once by moves of the same label.
    ///
    /// Its state is the pair of their states. To get the words that the two rules have in common,
    /// accept a pair when both of its sides are accepted.
    ///
    /// ```
    /// use stagewise::{Budget, LabeledMoves, labeled_rule};
    ///
    /// let remainder =
    ///     labeled_rule(|rest: u32| (0..10).map(move |digit| (digit, (rest * 10 + digit) % 7)));
    /// let rising = labeled_rule(|last: u32| (last + 1..10).map(|digit| (digit, digit)));
    /// let numbers =
    ///     remainder.product(rising).words([(0, 0)], 3, |&(rest, _)| rest == 0, &Budget::new())?;
    /// assert_eq!(numbers.unrank(0), Some(vec![1, 2, 6]));
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    #[doc(alias("intersection", "compose"))]
    fn product<R: LabeledMoves<Label = Self::Label>>(self, other: R) -> Product<Self, R> {
        Product(self, other)
    }

    /// Returns an equivalent rule that has at most one move of each label out of a state, so that
    /// each word has exactly one path. This is the subset construction.
    ///
    /// Its state is a sorted list of this rule's states. Use it to count words with a
    /// [`Tally`](crate::Tally), which can [`jump`](crate::Tally::jump) and holds only two stages.
    ///
    /// ```
    /// use stagewise::{Budget, LabeledMoves, Rule, labeled_rule};
    ///
    /// // Words of 10^18 letters with an "a" in them, modulo 1,000.
    /// let guess = labeled_rule(|seen: bool| [('a', seen), ('b', seen), ('a', true)]);
    /// let words = guess.determinize().unlabeled().tally_mod([vec![false]], 1_000)?;
    /// let far = words.jump(10_u64.pow(18), &Budget::new())?;
    /// assert_eq!(far.total_where(|states| states.contains(&true)).get(), 375);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("subset construction", "powerset construction", "determinise"))]
    fn determinize(self) -> Determinized<Self> {
        Determinized(self)
    }

    /// Returns the same moves as a plain [`Rule`](crate::Rule), so that you can ask any question
    /// about their paths.
    ///
    /// ```
    /// use stagewise::{Budget, LabeledMoves, Rule, labeled_rule};
    ///
    /// let keys = labeled_rule(|n: u32| [('+', n + 1), ('*', n * 2)]);
    /// let path = keys.unlabeled().shortest_path([3], |&n| n == 14, &Budget::new())?.unwrap();
    /// assert_eq!(keys.spell(&path), Some(vec!['*', '+', '*']));
    /// # Ok::<(), stagewise::GaveUp>(())
    /// ```
    fn unlabeled(self) -> Unlabeled<Self> {
        Unlabeled(self)
    }

    /// Returns the labels along a path of the [`unlabeled`](Self::unlabeled) rule, or `None` if the
    /// path makes a move that this rule does not have.
    fn spell(&self, path: &Path<Self::State>) -> Option<Vec<Self::Label>> {
        let label = |(hop, &choice): (&[Self::State], &usize)| {
            let (label, next) = combined::moves(self, &hop[0]).into_iter().nth(choice)?;
            (next == hop[1]).then_some(label)
        };
        path.states().windows(2).zip(path.choices()).map(label).collect()
    }
}

impl<R: LabeledMoves> LabeledMoves for &R {
    type State = R::State;
    type Label = R::Label;

    #[inline]
    fn labeled_successors(&self, state: &R::State, emit: impl FnMut(R::Label, R::State)) {
        R::labeled_successors(self, state, emit);
    }
}
