//! Walks between two squares: one, their number, or all of them.

use super::Walk;
use crate::budget::{Budget, GaveUp};
use crate::engine::{Paths, Rule, Stage, rule, step_rule};
use crate::grid::Square;
use crate::knight::distance::field::{DistanceField, Extent, descend_within};
use crate::knight::{Board, Error};
use num_bigint::BigUint;

/// The distance of squares from a goal, which keeps the engine from straying.
struct Guide<'a> {
    board: &'a Board,
    goal: Square,
    /// `None` where the formula holds.
    field: Option<DistanceField>,
}

impl<'a> Guide<'a> {
    fn new(
        board: &'a Board,
        [from, goal]: [Square; 2],
        extent: Extent,
        budget: &Budget,
    ) -> Result<Self, Error> {
        board.check_free(from)?;
        board.check_free(goal)?;
        let search = || DistanceField::search(board, [goal].into(), extent, budget);
        Ok(Self { board, goal, field: (!board.has_formula()).then(search).transpose()? })
    }

    /// A guide that reaches `from` if anything can, for one step a move.
    fn shortest(
        board: &'a Board,
        from: Square,
        goal: Square,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let guide = Self::new(board, [from, goal], Extent::ToSquare(from), budget)?;
        if guide.field.is_none() {
            // The formula pays as a search would, so that a cap on moves holds on every board.
            budget.spend(board.distance_by_formula(from, goal).into())?;
        }
        Ok(guide)
    }

    #[inline]
    fn distance(&self, square: Square) -> Option<u32> {
        match &self.field {
            Some(field) => field.get(square),
            None => Some(self.board.distance_by_formula(square, self.goal)),
        }
    }

    /// The moves that bring the goal nearer.
    fn rule(&self) -> impl Rule<State = Square> {
        rule(move |at: Square| {
            let here: Option<u32> = self.distance(at);
            self.board
                .moves_from(at)
                .filter(move |&next| self.distance(next).map(|d| d + 1) == here)
        })
    }
}

/// Finding a distance costs one step of the budget for each move, so `Budget::new().with_steps(5)`
/// limits a search to five moves. Counting or listing the walks costs as many steps again.
///
/// Each of these methods fails if an end is blocked or off the board, or if the budget runs out.
impl Board {
    /// Returns the fewest moves between two squares, or `None` if one cannot be reached from the
    /// other.
    ///
    /// For the knight on a board with no blocked squares and both sides at least 5, this takes
    /// constant time. Otherwise it is a breadth-first search.
    ///
    /// ```
    /// use stagewise::{Budget, GaveUp, knight::Board};
    ///
    /// let (board, a1, h8) = (Board::new("8".parse()?)?, "a1".parse()?, "h8".parse()?);
    /// let capped = board.distance(a1, h8, &Budget::new().with_steps(5));
    /// assert_eq!(capped, Err(GaveUp::Steps { limit: 5 }.into()));
    /// assert_eq!(board.distance(a1, h8, &Budget::new().with_steps(6))?, Some(6));
    /// # Ok::<(), stagewise::knight::Error>(())
    /// ```
    #[doc(alias("knight distance", "minimum knight moves"))]
    pub fn distance(
        &self,
        from: Square,
        to: Square,
        budget: &Budget,
    ) -> Result<Option<u32>, Error> {
        Ok(Guide::shortest(self, from, to, budget)?.distance(from))
    }

    /// Finds a walk with the fewest moves, or returns `None` if there is no walk. If there are
    /// several, which one is returned is unspecified.
    ///
    /// ```
    /// use stagewise::{Budget, knight::Board};
    ///
    /// let board = Board::new("8".parse()?)?;
    /// let walk = board.shortest_walk("a1".parse()?, "e3".parse()?, &Budget::new())?.unwrap();
    /// assert_eq!(walk.to_string(), "a1 c2 e3");
    /// # Ok::<(), stagewise::knight::Error>(())
    /// ```
    #[doc(alias("knight shortest path"))]
    pub fn shortest_walk(
        &self,
        from: Square,
        to: Square,
        budget: &Budget,
    ) -> Result<Option<Walk>, Error> {
        let guide = Guide::shortest(self, from, to, budget)?;
        let walk = |_| descend_within(self, from, |at| guide.distance(at), budget).map(Walk::new);
        Ok(guide.distance(from).map(walk).transpose()?)
    }

    /// Counts the walks with the fewest moves. The count is 0 if there is no walk.
    ///
    /// It holds the counts of two layers of squares at a time, so it needs less memory than
    /// [`shortest_walks`](Self::shortest_walks), which holds them all.
    ///
    /// ```
    /// use stagewise::{Budget, knight::Board};
    ///
    /// let board = Board::new("8x8".parse()?)?;
    /// let count = board.count_shortest_walks("a1".parse()?, "h8".parse()?, &Budget::new())?;
    /// assert_eq!(count, 108_u32.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    // Inline, so that the engine is compiled for this rule only in a program that calls it.
    #[inline]
    pub fn count_shortest_walks(
        &self,
        from: Square,
        to: Square,
        budget: &Budget,
    ) -> Result<BigUint, Error> {
        let guide = Guide::shortest(self, from, to, budget)?;
        let Some(moves) = guide.distance(from) else { return Ok(BigUint::ZERO) };
        let ends = guide.rule().tally([from]).after_within(moves.into(), budget);
        Ok(ends.map_err(GaveUp::from)?.total())
    }

    /// Returns all the walks with the fewest moves, in ascending order, ready to be listed, ranked
    /// or sampled.
    ///
    /// ```
    /// use stagewise::{Budget, Square, knight::Board};
    ///
    /// let board = Board::new("200".parse()?)?;
    /// let walks = board.shortest_walks(Square::new(0, 0), Square::new(199, 199), &Budget::new())?;
    /// assert_eq!(walks.count().to_string().len(), 44);
    /// assert_eq!(walks.unrank(10_u128.pow(30)).unwrap().moves(), 134);
    /// # Ok::<(), stagewise::knight::Error>(())
    /// ```
    #[inline]
    pub fn shortest_walks(
        &self,
        from: Square,
        to: Square,
        budget: &Budget,
    ) -> Result<Paths<Square>, Error> {
        let guide = Guide::shortest(self, from, to, budget)?;
        let moves: u32 = guide.distance(from).unwrap_or(0);
        Ok(guide.rule().paths([from], moves.into(), |&end| end == to, budget)?)
    }

    /// Returns all the walks of exactly `moves` moves, in ascending order. A walk may visit a
    /// square more than once.
    ///
    /// ```
    /// use stagewise::{Budget, Square, knight::Board};
    ///
    /// let (board, a1) = (Board::new("8".parse()?)?, Square::new(0, 0));
    /// assert_eq!(board.walks(a1, a1, 4, &Budget::new())?.count(), &16_u32.into());
    /// # Ok::<(), stagewise::knight::Error>(())
    /// ```
    #[inline]
    pub fn walks(
        &self,
        from: Square,
        to: Square,
        moves: u64,
        budget: &Budget,
    ) -> Result<Paths<Square>, Error> {
        let guide = &Guide::new(self, [from, to], Extent::ToDepth(moves), budget)?;
        let in_time = step_rule(|at: Square, step| {
            let left: u64 = moves - step as u64;
            self.moves_from(at)
                .filter(move |&next| guide.distance(next).is_some_and(|d| u64::from(d) < left))
        });
        Ok(in_time.paths([from], moves, |&end| end == to, budget)?)
    }
}
