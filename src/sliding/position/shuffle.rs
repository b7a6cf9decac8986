//! Random positions.

use super::Position;
use crate::random::{below, shuffle};
use crate::sliding::Direction;
use alloc::vec::Vec;
use rand_core::Rng;

impl Position {
    /// Returns a position chosen uniformly at random from all those that can reach this one. Call
    /// it on a goal to get a solvable puzzle.
    ///
    /// ```
    /// # #[cfg(feature = "seed")] {
    /// use stagewise::{Seed, sliding::Goal};
    ///
    /// let goal = Goal::BlankLast.position("4x4".parse().unwrap()).unwrap();
    /// assert!(goal.shuffled(&mut Seed::new("example").rng()).can_reach(&goal));
    /// # }
    /// ```
    #[must_use]
    pub fn shuffled(&self, rng: &mut (impl Rng + ?Sized)) -> Self {
        let mut tiles: Vec<u32> = self.tiles.to_vec();
        if self.is_one_line() {
            tiles.remove(self.blank);
            tiles.insert(below(rng, self.tiles.len() as u32) as usize, 0);
            return Self::trusted(self.size(), tiles);
        }
        shuffle(rng, &mut tiles);
        let mut shuffled = Self::trusted(self.size(), tiles);
        if !shuffled.can_reach(self) {
            // This swap pairs each unsolvable position with one solvable position.
            let first: usize = if shuffled.blank < 2 { 2 } else { 0 };
            shuffled.tiles.swap(first, first + 1);
        }
        shuffled
    }

    /// Returns an endless sequence of random moves that starts from this position. No move undoes
    /// the one before it, unless there is no other move. Take a few of them to make an easy puzzle.
    ///
    /// ```
    /// # #[cfg(feature = "seed")] {
    /// use stagewise::Seed;
    /// use stagewise::sliding::{Moves, Position};
    ///
    /// let solved: Position = "123/456/780".parse().unwrap();
    /// let scramble: Moves = solved.random_walk(&mut Seed::new("example").rng()).take(20).collect();
    /// assert_eq!(solved.after(&scramble).unwrap().after(&scramble.reversed()), Ok(solved));
    /// # }
    /// ```
    #[doc(alias("scramble"))]
    pub fn random_walk<R: Rng>(&self, mut rng: R) -> impl Iterator<Item = Direction> + use<R> {
        let (mut position, mut undo): (Self, Option<Direction>) = (self.clone(), None);
        core::iter::from_fn(move || {
            let mut onward =
                position.legal_moves().filter(move |&direction| Some(direction) != undo);
            let choice: u32 = below(&mut rng, (onward.clone().count() as u32).max(1));
            let direction: Direction = onward.nth(choice as usize).or(undo)?;
            drop(onward);
            position.slide(direction);
            undo = Some(direction.opposite());
            Some(direction)
        })
    }
}
