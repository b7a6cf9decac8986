//! A set of distinct words: the paths of a subset construction.

use super::LabeledMoves;
use crate::budget::{Budget, GaveUp};
use crate::engine::moves::{Explored, Origin};
use crate::engine::paths::Paths;
use crate::engine::rule::rule;
use crate::engine::table::{Edges, Path};
use alloc::vec::Vec;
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
    moves: Edges<bool>,
    /// The label of each move.
    labels: Vec<L>,
    paths: Paths<u32>,
}

pub(super) fn words<R: LabeledMoves>(
    labeled: R,
    starts: impl IntoIterator<Item = R::State>,
    len: u64,
    mut accept: impl FnMut(&R::State) -> bool,
    budget: &Budget,
) -> Result<Words<R::Label>, GaveUp> {
    let (subsets, mut labels) = (labeled.determinize(), Vec::new());
    let mut graph = Explored::<_, bool>::new([Vec::from_iter(starts)], budget.gauge())?;
    for _ in 0..len {
        if graph.is_whole() {
            break;
        }
        budget.spend(1)?;
        graph.add_layer_by(|set, recorder, gauge| {
            let mut outcome = gauge.tick();
            subsets.labeled_successors(set, |label, next| {
                outcome = outcome.clone().and_then(|()| {
                    gauge.own_unknown::<R::Label>()?;
                    gauge.push(&mut labels, label)?;
                    recorder.push(next, None, &(), gauge)
                });
            });
            outcome
        })?;
    }
    let Explored { states: sets, edges: moves, mut gauge, .. } = graph;
    let by_number = Origin::plain(
        rule(|set: u32| moves.targets(set as usize).iter().copied()),
        [0],
        &mut gauge,
    )?;
    let accept = |&set: &u32| sets.state(set as usize).iter().any(&mut accept);
    let paths = Paths::of_length(&by_number, len, accept, gauge)?;
    drop(by_number);
    Ok(Words { moves, labels, paths })
}

impl<L: Clone + Ord> Words<L> {
    /// Returns the exact number of words.
    pub fn count(&self) -> &BigUint {
        self.paths.count()
    }

    /// Returns an iterator over the words in order. It builds each word when you ask for it.
    pub fn iter(&self) -> impl Iterator<Item = Vec<L>> {
        self.paths.iter().map(|path| self.spell(&path))
    }

    /// Returns the word at position `rank`, or `None` if there are not that many.
    pub fn unrank(&self, rank: impl TryInto<BigUint>) -> Option<Vec<L>> {
        self.paths.unrank(rank).map(|path| self.spell(&path))
    }

    /// Returns the position of `word` in the order, or `None` if it is not one of these words.
    #[doc(alias = "contains")]
    pub fn rank(&self, word: &[L]) -> Option<BigUint> {
        let mut hops = alloc::vec![(0, 0)];
        for label in word {
            let set = hops.last()?.0 as usize;
            let choice = self.labels[self.moves.places(set)].binary_search(label).ok()?;
            hops.push((self.moves.targets(set)[choice], choice));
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
        hops.map(|(&set, &choice)| self.labels[self.moves.places(set as usize)][choice].clone())
            .collect()
    }
}
