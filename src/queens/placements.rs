//! The placements of the queens rule, by rank.

use super::error::Error;
use super::rule::{Queens, QueensState};
use crate::budget::Budget;
use crate::engine::{Path, Paths, Rule};
use crate::grid::Square;
use alloc::vec::Vec;
use core::cmp::Reverse;
use num_bigint::BigUint;
use rand_core::Rng;

/// All the placements of a [`Queens`] rule, made by [`Queens::placements`].
///
/// A placement is a list of squares, from the top row down. The placements are sorted by those
/// lists in reading order, as [`solutions`](super::solutions) are, and their ranks count from 0.
///
/// ```
/// use stagewise::{Budget, queens::Queens};
///
/// let placements = Queens::new("3x2".parse()?, 2)?.placements(&Budget::new())?;
///
/// let names = placements.iter().map(|queens| format!("{} {}", queens[0], queens[1]));
/// assert_eq!(names.collect::<Vec<_>>(), ["a2 c1", "c2 a1"]);
/// assert_eq!(placements.unrank(1), Some(vec!["c2".parse()?, "a1".parse()?]));
/// assert_eq!(placements.unrank(2), None);
/// assert_eq!(placements.rank(["a1".parse()?, "c2".parse()?]), Some(1_u32.into()));
/// assert_eq!(placements.rank(["a1".parse()?, "b2".parse()?]), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Placements {
    rule: Queens,
    paths: Paths<QueensState>,
}

impl Queens {
    /// Returns the placements, ready to be counted, listed, ranked or sampled.
    ///
    /// They are this rule's [`paths`](Rule::paths), so every state of the rule is held in memory.
    /// Each queen costs one step of the budget.
    ///
    /// ```
    /// use stagewise::{Budget, queens::Queens};
    ///
    /// let placements = Queens::new("8x8".parse()?, 8)?.placements(&Budget::new())?;
    /// let last = placements.unrank(91).unwrap();
    /// assert_eq!(last.iter().map(|queen| queen.x()).collect::<Vec<_>>(), [7, 3, 0, 2, 5, 1, 6, 4]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the budget runs out.
    #[doc(alias("k queens", "kth solution"))]
    // Inline, so that the engine is compiled for this rule only in a program that calls it.
    #[inline]
    pub fn placements(&self, budget: &Budget) -> Result<Placements, Error> {
        let paths = self.paths([self.start()], self.queen_count().into(), |_| true, budget)?;
        Ok(Placements { rule: self.clone(), paths })
    }
}

fn queens_of(path: Path<QueensState>) -> Vec<Square> {
    path.states().iter().filter_map(QueensState::queen).collect()
}

impl Placements {
    /// Returns how many placements there are.
    ///
    /// ```
    /// let placements = stagewise::queens::Queens::new("3x3".parse()?, 2)?.placements(&Default::default())?;
    /// assert_eq!(placements.count(), &8_u32.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count(&self) -> &BigUint {
        self.paths.count()
    }

    /// Iterates over the placements in order, building each when it is asked for.
    pub fn iter(&self) -> impl Iterator<Item = Vec<Square>> {
        self.paths.iter().map(queens_of)
    }

    /// Returns the placement at `rank`, or `None` if there are not that many.
    pub fn unrank(&self, rank: impl TryInto<BigUint>) -> Option<Vec<Square>> {
        self.paths.unrank(rank).map(queens_of)
    }

    /// Returns the rank of the placement with these queens, or `None` if it is not one of the
    /// placements. The queens can be given in any order.
    pub fn rank(&self, queens: impl IntoIterator<Item = Square>) -> Option<BigUint> {
        let mut queens: Vec<Square> = queens.into_iter().collect();
        queens.sort_unstable_by_key(|queen| Reverse(queen.y()));
        let mut states = Vec::from([self.rule.start()]);
        for queen in queens {
            let mut placed = None;
            self.rule.successors(states.last()?, |next| {
                if next.queen() == Some(queen) {
                    placed = Some(next);
                }
            });
            states.push(placed?);
        }
        self.paths.rank(&self.paths.through(&states)?)
    }

    /// Draws one placement uniformly at random, or returns `None` if there are none.
    ///
    /// ```
    /// # #[cfg(feature = "seed")] {
    /// use stagewise::{Budget, Seed, queens::Queens};
    ///
    /// let placements = Queens::new("6x5".parse()?, 4)?.placements(&Budget::new())?;
    /// let drawn = placements.sample(&mut Seed::new("any text").rng()).unwrap();
    /// assert!(drawn.len() == 4 && placements.rank(drawn).is_some());
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sample(&self, rng: &mut (impl Rng + ?Sized)) -> Option<Vec<Square>> {
        self.paths.sample(rng).map(queens_of)
    }
}
