//! A set of distinct words: the paths of a subset construction.

use super::LabeledMoves;
use crate::budget::{Budget, Gauge, GaveUp};
use crate::engine::path::Path;
use crate::engine::rule::rule;
use crate::engine::state_map::StateSet;
use crate::engine::step::Step;
use crate::engine::trellis::Paths;
use crate::engine::watch::listed_bytes;
use alloc::vec::Vec;
use core::hash::Hash;
use num_bigint::BigUint;
use rand_core::Rng;

/// A set of distinct words of one length that you can count, list, rank and sample, however many
/// there are.
///
/// [`LabeledMoves::words`] makes one. The words are in lexicographic order, and ranks count from 0.
///
/// ```
/// use stagewise::{Budget, LabeledMoves, labeled_rule};
///
/// // Codes of 30 letters that never have one letter twice running.
/// let letters = labeled_rule(|last: char| {
///     ('a'..='z').filter(move |&next| next != last).map(|next| (next, next))
/// });
/// let codes = letters.words([' '], 30, |_| true, &Budget::new())?;
/// let code = codes.unrank(10_u128.pow(30)).unwrap();
/// assert_eq!(codes.rank(&code), Some(10_u128.pow(30).into()));
/// assert_eq!(codes.rank(&['a'; 30]), None);
/// # Ok::<(), stagewise::GaveUp>(())
/// ```
#[derive(Clone, Debug)]
pub struct Words<L> {
    /// The moves out of each set of states, by rising label. Set 0 holds the starts.
    moves: Vec<Vec<(L, u32)>>,
    paths: Paths<u32>,
}

pub(super) fn words<R: LabeledMoves>(
    labeled: R,
    starts: impl IntoIterator<Item = R::State>,
    len: u64,
    mut accept: impl FnMut(&R::State) -> bool,
    budget: &Budget,
) -> Result<Words<R::Label>, GaveUp> {
    let (subsets, mut gauge) = (labeled.determinize(), budget.gauge());
    let (mut sets, mut moves) = (StateSet::default(), Vec::new());
    number(&mut sets, starts.into_iter().collect(), &mut gauge);
    for _ in 0..len {
        if moves.len() == sets.len() {
            break;
        }
        budget.spend(1)?;
        for set in moves.len()..sets.len() {
            let mut row = Vec::new();
            subsets.labeled_successors(&sets.state(set).clone(), |label, next| {
                row.push((label, number(&mut sets, next, &mut gauge)));
            });
            gauge.charge(
                0,
                row.capacity() * size_of::<(R::Label, u32)>() + listed_bytes::<Vec<()>>(),
            );
            moves.push(row);
            gauge.tick()?;
        }
    }
    let by_number = rule(|set: u32| moves[set as usize].iter().map(|&(_, next)| next));
    let accept = |&set: &u32| sets.state(set as usize).iter().any(&mut accept);
    let paths = Paths::of_length(Step::plain(&by_number), [0], len, accept, gauge)?;
    Ok(Words { moves, paths })
}

fn number<S: Eq + Hash>(sets: &mut StateSet<Vec<S>>, set: Vec<S>, gauge: &mut Gauge<'_>) -> u32 {
    let bytes = size_of_val(set.as_slice());
    let (place, is_new) = sets.meet(set, gauge);
    gauge.charge(0, if is_new { bytes } else { 0 });
    place as u32
}

impl<L: Clone + Ord> Words<L> {
    /// Returns the exact number of words.
    ///
    /// ```
    /// use stagewise::{Budget, LabeledMoves, labeled_rule};
    ///
    /// // Three bits without two ones in a row.
    /// let bits = labeled_rule(|last: u8| (0..=1 - last).map(|bit| (bit, bit)));
    /// let words = bits.words([0], 3, |_| true, &Budget::new())?;
    /// assert_eq!(words.count(), &5_u32.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count(&self) -> &BigUint {
        self.paths.count()
    }

    /// Returns an iterator over the words in order. It builds each word when you ask for it.
    ///
    /// ```
    /// use stagewise::{Budget, LabeledMoves, labeled_rule};
    ///
    /// // Three bits without two ones in a row.
    /// let bits = labeled_rule(|last: u8| (0..=1 - last).map(|bit| (bit, bit)));
    /// let words = bits.words([0], 3, |_| true, &Budget::new())?;
    /// assert!(words.iter().take(3).eq([[0, 0, 0], [0, 0, 1], [0, 1, 0]]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = Vec<L>> {
        self.paths.iter().map(|path| self.spell(&path))
    }

    /// Returns the word at position `rank`, or `None` if there are not that many.
    ///
    /// ```
    /// use stagewise::{Budget, LabeledMoves, labeled_rule};
    ///
    /// // Three bits without two ones in a row.
    /// let bits = labeled_rule(|last: u8| (0..=1 - last).map(|bit| (bit, bit)));
    /// let words = bits.words([0], 3, |_| true, &Budget::new())?;
    /// assert_eq!((words.unrank(4), words.unrank(5)), (Some(vec![1, 0, 1]), None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn unrank(&self, rank: impl TryInto<BigUint>) -> Option<Vec<L>> {
        self.paths.unrank(rank).map(|path| self.spell(&path))
    }

    /// Returns the position of `word` in the order, or `None` if it is not one of these words.
    ///
    /// ```
    /// use stagewise::{Budget, LabeledMoves, labeled_rule};
    ///
    /// // Three bits without two ones in a row.
    /// let bits = labeled_rule(|last: u8| (0..=1 - last).map(|bit| (bit, bit)));
    /// let words = bits.words([0], 3, |_| true, &Budget::new())?;
    /// assert_eq!(words.rank(&[1, 0, 0]), Some(3_u32.into()));
    /// assert_eq!(words.rank(&[1, 1, 0]), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "contains")]
    pub fn rank(&self, word: &[L]) -> Option<BigUint> {
        let mut hops = alloc::vec![(0, 0)];
        for label in word {
            let moves = self.moves.get(hops.last()?.0 as usize)?;
            let choice = moves.binary_search_by(|(other, _)| other.cmp(label)).ok()?;
            hops.push((moves[choice].1, choice));
        }
        self.paths.rank(&Path::new(hops))
    }

    /// Draws a word uniformly at random, or returns `None` if there is no word.
    ///
    /// Every word is exactly as likely as every other, however many paths spell it.
    ///
    /// ```
    /// # #[cfg(feature = "seed")] {
    /// use stagewise::{Budget, LabeledMoves, Seed, labeled_rule};
    ///
    /// let digits = labeled_rule(|sum: u32| (0..10).map(move |digit| (digit, sum + digit)));
    /// let pins = digits.words([0], 6, |&sum| sum == 50, &Budget::new()).unwrap();
    /// assert_eq!(pins.sample(&mut Seed::new("example").rng()).unwrap().iter().sum::<u32>(), 50);
    /// # }
    /// ```
    pub fn sample(&self, rng: &mut (impl Rng + ?Sized)) -> Option<Vec<L>> {
        self.paths.sample(rng).map(|path| self.spell(&path))
    }

    fn spell(&self, path: &Path<u32>) -> Vec<L> {
        let hops = path.iter().zip(path.choices());
        hops.map(|(&set, &choice)| self.moves[set as usize][choice].0.clone()).collect()
    }
}
