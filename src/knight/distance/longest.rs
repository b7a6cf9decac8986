//! The longest shortest walk, without a search from every square.
//!
//! This is the method of Takes and Kosters: each search bounds how far every other square can be
//! from any square, and only a square whose bound exceeds the longest walk so far needs a search of
//! its own.

use super::field::descend_within;
use super::padded::Padded;
use crate::budget::{Budget, GaveUp};
use crate::grid::Square;
use crate::knight::{Board, Error, Walk};
use alloc::vec::Vec;

impl Board {
    /// Finds two squares that are as far apart as any that can reach each other, and returns a
    /// shortest walk between them. Its number of moves is the diameter of the piece's graph.
    ///
    /// Returns `None` only if every square is blocked. If there are several such walks, which one
    /// is returned is unspecified. It usually takes a few breadth-first searches, but a ring-shaped
    /// board can need many.
    ///
    /// ```
    /// use stagewise::{Budget, Leap, knight::Board};
    ///
    /// let zebra = Board::new("8x8".parse()?)?.with_leap(Leap::new(2, 3)?);
    /// assert_eq!(zebra.longest_walk(&Budget::new())?.unwrap().moves(), 7);
    /// # Ok::<(), stagewise::knight::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the budget runs out. Each layer of each search costs one step.
    #[doc(alias = "diameter")]
    pub fn longest_walk(&self, budget: &Budget) -> Result<Option<Walk>, Error> {
        if self.has_formula() {
            return Ok(self.longest_by_formula(budget)?);
        }
        let Some([from, to]) = Farthest::new(self, budget)?.find()? else { return Ok(None) };
        self.shortest_walk(from, to, budget)
    }

    /// The formula depends only on the offset, and grows with it apart from a ripple of colour.
    fn longest_by_formula(&self, budget: &Budget) -> Result<Option<Walk>, GaveUp> {
        let near_end = |side: u32| side - 4..side;
        let distance = |at: Square| Some(self.distance_by_formula(Square::default(), at));
        let far_corner = near_end(self.size().height())
            .flat_map(|y| near_end(self.size().width()).map(move |x| Square::new(x, y)));
        let Some(end) = far_corner.max_by_key(|&at| distance(at)) else { return Ok(None) };
        let mut squares: Vec<Square> = descend_within(self, end, distance, budget)?;
        squares.reverse();
        Ok(Some(Walk::new(squares)))
    }
}

/// What is known of a square's eccentricity, its distance to the square farthest from it.
#[derive(Clone, Copy)]
struct Bounds {
    least: u32,
    most: u32,
}

const UNKNOWN: Bounds = Bounds { least: 0, most: u32::MAX };

/// The method of Takes and Kosters: one search bounds the eccentricity of every square that it
/// reaches, and only a square whose bound beats the record needs a search of its own.
struct Farthest<'a> {
    board: &'a Board,
    budget: &'a Budget,
    padded: Padded,
    bounds: Vec<Bounds>,
    /// The squares that the last search reached, nearest first.
    reached: Vec<Square>,
    record: Option<(u32, [Square; 2])>,
}

impl<'a> Farthest<'a> {
    fn new(board: &'a Board, budget: &'a Budget) -> Result<Self, GaveUp> {
        budget.hold(board.area(), size_of::<(Bounds, Square)>())?;
        let (padded, bounds) = (Padded::new(board, budget)?, budget.filled(UNKNOWN, board.area())?);
        Ok(Self {
            board,
            budget,
            padded,
            bounds,
            reached: budget.reserved(board.area())?,
            record: None,
        })
    }

    fn find(mut self) -> Result<Option<[Square; 2]>, GaveUp> {
        for square in self.board.free_squares() {
            if self.bounds_of(square).most == UNKNOWN.most {
                self.settle_component(square)?;
            }
        }
        Ok(self.record.map(|(_, ends)| ends))
    }

    fn bounds_of(&self, square: Square) -> Bounds {
        self.bounds[self.board.size().index(square)]
    }

    /// Searches by turns from the rim, to raise the record, and from the middle, to lower the bounds.
    fn settle_component(&mut self, mut source: Square) -> Result<(), GaveUp> {
        for from_rim in [true, false].into_iter().cycle() {
            let record: u32 = self.search_from(source)?;
            let unsure = self.reached.iter().map(|&square| (square, self.bounds_of(square)));
            let unsure = unsure.filter(|(_, bounds)| bounds.least < bounds.most);
            let rim = unsure.clone().max_by_key(|(_, bounds)| (bounds.most, bounds.least));
            let Some((rim, _)) = rim.filter(|(_, bounds)| bounds.most > record) else { break };
            let middle =
                || unsure.min_by_key(|(_, bounds)| bounds.least).map_or(rim, |(square, _)| square);
            source = if from_rim { rim } else { middle() };
        }
        Ok(())
    }

    /// Tightens the bounds, and gives the record.
    fn search_from(&mut self, source: Square) -> Result<u32, GaveUp> {
        self.padded.take(source);
        self.reached.clear();
        self.reached.push(source);
        let mut layer_bounds: Vec<usize> = [0].into();
        while let Some(&first) = layer_bounds.last().filter(|&&first| first < self.reached.len()) {
            self.budget.spend(1)?;
            layer_bounds.push(self.reached.len());
            for index in first..self.reached.len() {
                self.padded.take_moves(self.reached[index], &mut self.reached);
            }
        }
        let eccentricity: u32 = layer_bounds.len() as u32 - 2;
        for (layer, distance) in layer_bounds.windows(2).zip(0_u32..) {
            self.budget.check()?;
            for &square in &self.reached[layer[0]..layer[1]] {
                let bounds: &mut Bounds = &mut self.bounds[self.board.size().index(square)];
                bounds.least = bounds.least.max(distance).max(eccentricity - distance);
                bounds.most = bounds.most.min(eccentricity + distance);
                self.padded.put_back(square);
            }
        }
        let found = (eccentricity, [source, self.reached[self.reached.len() - 1]]);
        let record = self.record.filter(|&(moves, _)| moves >= eccentricity).unwrap_or(found);
        Ok(self.record.insert(record).0)
    }
}
