//! The distance of every square from some starts.

use super::padded::Padded;
use super::tiles::Tiles;
use crate::budget::{Budget, GaveUp};
use crate::grid::Square;
use crate::knight::{Board, Error, Walk};
use alloc::vec::Vec;
use core::{fmt, iter, mem};

const UNREACHED: u32 = u32::MAX;
const SQUARES_BETWEEN_CHECKS: usize = 1 << 12;

/// The fewest moves from the nearest start to each square, made by [`Board::distances`].
///
/// It prints as a grid of numbers, in which `.` is a square that cannot be reached and `x` is a
/// blocked one.
#[doc(alias("distance map"))]
#[derive(Clone, PartialEq, Eq)]
pub struct DistanceField {
    board: Board,
    distances: Vec<u32>,
    greatest: Option<u32>,
}

impl Board {
    /// Finds the distance of every square from the nearest of `starts`, by breadth-first search.
    ///
    /// The result takes four bytes for each square. Each layer of the search costs one step of the
    /// budget, and each square that it reaches counts as a state.
    ///
    /// ```
    /// use stagewise::{Budget, Square, knight::Board};
    ///
    /// let field = Board::new("3x3".parse()?)?.distances([Square::new(0, 0)], &Budget::new())?;
    /// assert_eq!(field.to_string(), "3  2 1 4\n2  3 . 1\n1  0 3 2\n   a b c\n");
    /// assert_eq!(field.get(Square::new(1, 1)), None);
    /// # Ok::<(), stagewise::knight::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if a start is blocked or off the board, or if the budget runs out.
    #[doc(alias("multi-source bfs", "flood fill"))]
    pub fn distances(
        &self,
        starts: impl IntoIterator<Item = Square>,
        budget: &Budget,
    ) -> Result<DistanceField, Error> {
        let mut checked: Vec<Square> = Vec::new();
        for start in starts {
            self.check_free(start)?;
            checked.push(start);
            if checked.len().is_multiple_of(SQUARES_BETWEEN_CHECKS) {
                budget.hold_bytes(size_of_val(&checked[..]) as u64)?;
            }
        }
        Ok(DistanceField::search(self, checked, Extent::Everywhere, budget)?)
    }
}

/// How far a search must go.
#[derive(Clone, Copy)]
pub(in crate::knight) enum Extent {
    Everywhere,
    ToSquare(Square),
    ToDepth(u64),
}

/// What a search knows once it has recorded a layer.
struct Layer {
    squares: usize,
    is_last: bool,
    /// What the search holds beside the distances.
    bytes: usize,
}

impl DistanceField {
    pub(in crate::knight) fn search(
        board: &Board,
        mut starts: Vec<Square>,
        extent: Extent,
        budget: &Budget,
    ) -> Result<Self, GaveUp> {
        let distances: Vec<u32> = budget.filled(UNREACHED, board.area())?;
        let mut field = Self { board: board.clone(), distances, greatest: None };
        if starts.is_empty() {
            return Ok(field);
        }
        if Tiles::suit(board) {
            let mut tiles = Tiles::new(board, budget)?;
            budget.hold_bytes(field.bytes() + (tiles.bytes() + size_of_val(&starts[..])) as u64)?;
            starts.into_iter().for_each(|start| tiles.start_on(start));
            field.fill(extent, budget, |distances, depth| {
                let (squares, has_more) = tiles.advance(distances, depth);
                Ok(Layer { squares, is_last: !has_more, bytes: tiles.bytes() })
            })?;
        } else {
            let mut padded = Padded::new(board, budget)?;
            starts.retain(|&start| padded.take(start));
            let (mut layer, mut next): (Vec<Square>, Vec<Square>) = (starts, Vec::new());
            field.fill(extent, budget, |distances, depth| {
                let squares: usize = layer.len();
                for (index, square) in layer.drain(..).enumerate() {
                    if (index + 1).is_multiple_of(SQUARES_BETWEEN_CHECKS) {
                        budget.check()?;
                    }
                    distances[board.size().index(square)] = depth;
                    padded.take_moves(square, &mut next);
                }
                mem::swap(&mut layer, &mut next);
                let bytes: usize = padded.bytes() + (squares + layer.len()) * size_of::<Square>();
                Ok(Layer { squares, is_last: layer.is_empty(), bytes })
            })?;
        }
        Ok(field)
    }

    fn bytes(&self) -> u64 {
        (size_of_val(&self.distances[..]) + self.board.blocked_bits().len() / 8) as u64
    }

    fn fill(
        &mut self,
        extent: Extent,
        budget: &Budget,
        mut write_layer: impl FnMut(&mut [u32], u32) -> Result<Layer, GaveUp>,
    ) -> Result<(), GaveUp> {
        let (mut reached, mut most_bytes): (usize, usize) = (0, 0);
        for depth in 0.. {
            let layer: Layer = write_layer(&mut self.distances, depth)?;
            reached += layer.squares;
            budget.hold(reached, 0)?;
            if layer.bytes > most_bytes {
                most_bytes = layer.bytes;
                budget.hold_bytes(self.bytes() + most_bytes as u64)?;
            }
            self.greatest = Some(depth);
            let is_far_enough: bool = match extent {
                Extent::Everywhere => false,
                Extent::ToSquare(square) => self.get(square).is_some(),
                Extent::ToDepth(limit) => u64::from(depth) == limit,
            };
            if is_far_enough || layer.is_last {
                break;
            }
            budget.spend(1)?;
        }
        Ok(())
    }

    /// Returns the board that was searched.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Returns the distance of `square`, or `None` if no start can reach it.
    ///
    /// ```
    /// use stagewise::{Budget, knight::Board};
    ///
    /// let field = Board::new("8x8".parse()?)?.distances(["a1".parse()?], &Budget::new())?;
    /// assert_eq!(field.get("b2".parse()?), Some(4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn get(&self, square: Square) -> Option<u32> {
        let size = self.board.size();
        let distance: Option<u32> =
            size.contains(square).then(|| self.distances[size.index(square)]);
        distance.filter(|&distance| distance != UNREACHED)
    }

    /// Returns the greatest distance of any square that can be reached, or `None` if there were no
    /// starts.
    ///
    /// ```
    /// use stagewise::{Budget, knight::Board};
    ///
    /// let field = Board::new("8x8".parse()?)?.distances(["d4".parse()?], &Budget::new())?;
    /// assert_eq!(field.greatest(), Some(4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn greatest(&self) -> Option<u32> {
        self.greatest
    }

    /// Iterates over the squares that can be reached, in ascending order, each with its distance.
    ///
    /// ```
    /// use stagewise::{Budget, knight::Board};
    ///
    /// let field = Board::new("8x8".parse()?)?.distances(["a1".parse()?], &Budget::new())?;
    /// assert_eq!(field.iter().filter(|&(_, distance)| distance == 2).count(), 9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = (Square, u32)> {
        let all = self.board.size().squares().zip(self.distances.iter().copied());
        all.filter(|&(_, distance)| distance != UNREACHED)
    }

    /// Returns a shortest walk from the nearest start to `square`, or `None` if no start can reach
    /// it. It needs no further search.
    ///
    /// ```
    /// use stagewise::{Budget, knight::Board};
    ///
    /// let knights = ["b1".parse()?, "g1".parse()?];
    /// let field = Board::new("8x8".parse()?)?.distances(knights, &Budget::new())?;
    /// assert_eq!(field.walk_to("f3".parse()?).unwrap().to_string(), "g1 f3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn walk_to(&self, square: Square) -> Option<Walk> {
        self.get(square)?;
        let mut squares: Vec<Square> = descend(&self.board, square, |at| self.get(at)).collect();
        squares.reverse();
        Some(Walk::new(squares))
    }
}

/// The squares from `from` down to one at distance 0.
fn descend(
    board: &Board,
    from: Square,
    distance: impl Fn(Square) -> Option<u32>,
) -> impl Iterator<Item = Square> {
    let nearer = move |&at: &Square| {
        let wanted: u32 = distance(at)?.checked_sub(1)?;
        board.moves_from(at).find(|&next| distance(next) == Some(wanted))
    };
    iter::successors(Some(from), nearer)
}

/// The same squares as a list, which on a long, thin board has millions.
pub(in crate::knight) fn descend_within(
    board: &Board,
    from: Square,
    distance: impl Fn(Square) -> Option<u32>,
    budget: &Budget,
) -> Result<Vec<Square>, GaveUp> {
    let len: usize = distance(from).map_or(1, |moves| moves as usize + 1);
    let (mut squares, mut way) = (budget.reserved(len)?, descend(board, from, distance));
    for _ in 0..len.div_ceil(SQUARES_BETWEEN_CHECKS) {
        budget.check()?;
        squares.extend(way.by_ref().take(SQUARES_BETWEEN_CHECKS));
    }
    Ok(squares)
}

impl fmt::Debug for DistanceField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DistanceField")
            .field("board", &self.board)
            .field("greatest", &self.greatest)
            .finish_non_exhaustive()
    }
}
