//! Where every tile is.

pub(super) mod goal;
mod shuffle;
pub(super) mod solvable;
mod svg;

use super::{Direction, Error, Moves};
use crate::engine::Rule;
use crate::grid::{Size, Square};
use alloc::vec;
use alloc::vec::Vec;
use smallvec::SmallVec;

/// The largest width or height of a board.
pub const MAX_SIDE: u32 = 1_000;

/// An arrangement of the tiles 1 to n − 1 and the blank, written 0, on a board of n cells. It does
/// not have to be solvable.
///
/// A position is printed as a grid, and can be parsed from that and from [several other
/// forms](Self::parse).
///
/// ```
/// use stagewise::sliding::{Direction, Position};
///
/// let mut position: Position = "1 0/3 2".parse()?;
/// assert_eq!(position.slide(Direction::Up), Some(2));
/// assert_eq!(position.slide(Direction::Up), None);
/// assert_eq!(position.to_string(), "1 2\n3 _\n");
/// # Ok::<(), stagewise::sliding::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    size: Size,
    pub(super) tiles: SmallVec<[u32; 16]>,
    /// The blank's place in `tiles`.
    pub(super) blank: usize,
}

pub(super) fn check_size(size: Size) -> Result<usize, Error> {
    if size.width().max(size.height()) > MAX_SIDE {
        return Err(Error::TooLarge { size, limit: MAX_SIDE });
    }
    Ok(size.area() as usize)
}

impl Position {
    /// Creates a position from its tiles, row by row from the top left, with 0 for the blank.
    ///
    /// ```
    /// use stagewise::sliding::Position;
    /// use stagewise::Size;
    ///
    /// assert_eq!(Position::new(Size::new(2, 2)?, [1, 2, 3, 0])?.to_string(), "1 2\n3 _\n");
    /// assert!(Position::new(Size::new(2, 2)?, [1, 2, 2, 0]).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error if a side is longer than [`MAX_SIDE`], or unless `tiles` holds each number
    /// from 0 to n − 1 exactly once.
    pub fn new(size: Size, tiles: impl Into<Vec<u32>>) -> Result<Self, Error> {
        let (cells, tiles): (usize, Vec<u32>) = (check_size(size)?, tiles.into());
        if tiles.len() != cells {
            return Err(Error::CellCount { size, found: tiles.len() });
        }
        let (mut is_present, mut repeated): (Vec<bool>, Option<u32>) = (vec![false; cells], None);
        for &tile in &tiles {
            let seen: &mut bool =
                is_present.get_mut(tile as usize).ok_or(Error::NoSuchTile { tile, size })?;
            repeated = repeated.or(core::mem::replace(seen, true).then_some(tile));
        }
        match repeated.zip(is_present.iter().position(|&seen| !seen)) {
            Some((repeated, missing)) => {
                Err(Error::RepeatedTile { repeated, missing: missing as u32 })
            }
            None => Ok(Self::trusted(size, tiles)),
        }
    }

    /// For tiles that the caller knows are each number once.
    pub(super) fn trusted(size: Size, tiles: impl IntoIterator<Item = u32>) -> Self {
        let tiles: SmallVec<[u32; 16]> = tiles.into_iter().collect();
        Self { size, blank: tiles.iter().position(|&tile| tile == 0).unwrap_or(0), tiles }
    }

    /// Returns the width and height of the board.
    ///
    /// ```
    /// use stagewise::sliding::Position;
    /// use stagewise::Size;
    ///
    /// assert_eq!("1 2 3/4 5 0".parse::<Position>()?.size(), Size::new(3, 2)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn size(&self) -> Size {
        self.size
    }

    /// Returns the tiles, row by row from the top left, with 0 for the blank.
    ///
    /// ```
    /// use stagewise::sliding::Position;
    ///
    /// assert_eq!("1 _/3 2".parse::<Position>()?.tiles(), [1, 0, 3, 2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tiles(&self) -> &[u32] {
        &self.tiles
    }

    /// Returns the rows of tiles, top row first.
    ///
    /// ```
    /// use stagewise::sliding::Position;
    ///
    /// let position: Position = "1 2/3 0".parse()?;
    /// assert!(position.rows().eq([[1, 2], [3, 0]]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.tiles.chunks(self.width())
    }

    /// Returns the square of the blank. As on every board in this crate, `a1` is at the bottom
    /// left.
    ///
    /// ```
    /// use stagewise::sliding::Position;
    ///
    /// assert_eq!("1 2/3 0".parse::<Position>()?.blank().to_string(), "b1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn blank(&self) -> Square {
        let from_top: Square = self.size.square_at(self.blank);
        Square::new(from_top.x(), self.size.height() - 1 - from_top.y())
    }

    /// Returns the directions in which a tile can slide.
    ///
    /// ```
    /// use stagewise::sliding::{Direction, Position};
    ///
    /// let position: Position = "1 2/3 0".parse()?;
    /// assert!(position.legal_moves().eq([Direction::Down, Direction::Right]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn legal_moves(&self) -> impl Iterator<Item = Direction> + Clone {
        Direction::ALL.into_iter().filter(|&direction| self.source(direction).is_some())
    }

    /// Slides a tile in this direction and returns its number. Returns `None`, and changes nothing,
    /// if no tile can slide that way.
    ///
    /// ```
    /// use stagewise::sliding::{Direction, Position};
    ///
    /// let mut position: Position = "1 2/3 0".parse()?;
    /// assert_eq!(position.slide(Direction::Right), Some(3));
    /// assert_eq!(position.tiles(), [1, 2, 0, 3]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn slide(&mut self, direction: Direction) -> Option<u32> {
        let source: usize = self.source(direction)?;
        self.tiles.swap(source, self.blank);
        Some(self.tiles[core::mem::replace(&mut self.blank, source)])
    }

    /// Returns the position that results from playing `moves`.
    ///
    /// ```
    /// use stagewise::sliding::{Moves, Position};
    ///
    /// let position: Position = "1 2/3 0".parse()?;
    /// assert_eq!(position.after(&"RD".parse::<Moves>()?)?.tiles(), [0, 2, 1, 3]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error that names the first impossible move.
    pub fn after(&self, moves: &[Direction]) -> Result<Self, Error> {
        self.replay(moves, drop)
    }

    /// Returns the number of the tile that each of `moves` slides, starting from this position.
    ///
    /// ```
    /// use stagewise::sliding::{Moves, Position};
    ///
    /// let (position, moves): (Position, Moves) = ("1 2/3 0".parse()?, "RDL".parse()?);
    /// assert_eq!(position.tiles_of(&moves)?, [3, 1, 2]);
    /// assert_eq!(position.moves_of(&[3, 1, 2])?, moves);
    /// # Ok::<(), stagewise::sliding::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error that names the first impossible move.
    pub fn tiles_of(&self, moves: &[Direction]) -> Result<Vec<u32>, Error> {
        let mut tiles: Vec<u32> = Vec::with_capacity(moves.len());
        self.replay(moves, |tile| tiles.push(tile))?;
        Ok(tiles)
    }

    /// Returns the moves that slide these tiles in turn. This is the inverse of
    /// [`tiles_of`](Self::tiles_of).
    ///
    /// ```
    /// use stagewise::sliding::Position;
    ///
    /// let position: Position = "1 2/3 0".parse()?;
    /// assert_eq!(position.moves_of(&[3, 1])?.to_string(), "RD");
    /// assert!(position.moves_of(&[1]).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error that names the first tile that is not next to the blank when its turn
    /// comes.
    pub fn moves_of(&self, tiles: &[u32]) -> Result<Moves, Error> {
        let mut position: Self = self.clone();
        let slide_tile = |(&tile, number): (&u32, usize)| {
            let moves_it = |&way: &Direction| {
                position.source(way).is_some_and(|cell| position.tiles[cell] == tile)
            };
            let direction: Direction = Direction::ALL
                .into_iter()
                .find(moves_it)
                .ok_or(Error::TileCannotMove { number, tile })?;
            position.slide(direction);
            Ok(direction)
        };
        tiles.iter().zip(1..).map(slide_tile).collect()
    }

    fn replay(&self, moves: &[Direction], mut moved: impl FnMut(u32)) -> Result<Self, Error> {
        let mut position: Self = self.clone();
        for (&direction, number) in moves.iter().zip(1..) {
            moved(position.slide(direction).ok_or(Error::IllegalMove { number, direction })?);
        }
        Ok(position)
    }

    pub(super) fn width(&self) -> usize {
        self.size.width() as usize
    }

    fn source(&self, direction: Direction) -> Option<usize> {
        direction.source(self.blank, self.width(), self.tiles.len())
    }
}

/// The moves of the puzzle as a [`Rule`], so that you can use any search or count of the engine on
/// it. To solve a position, a [`Solver`](crate::sliding::Solver) is far faster.
///
/// ```
/// use stagewise::sliding::{Position, Slides};
/// use stagewise::{Budget, Rule};
///
/// let solved: Position = "1 2/3 0".parse()?;
/// assert_eq!(Slides.frontier([solved]).sizes(&Budget::new())?, [1, 2, 2, 2, 2, 2, 1]);
/// # Ok::<(), stagewise::sliding::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Slides;

impl Rule for Slides {
    type State = Position;

    fn successors(&self, position: &Position, mut emit: impl FnMut(Position)) {
        for direction in position.legal_moves() {
            let mut next: Position = position.clone();
            next.slide(direction);
            emit(next);
        }
    }
}
