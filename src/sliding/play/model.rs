//! From requested directions to where each piece is.

use crate::grid::{Size, Square};
use crate::reactive::{Behavior, Error, Event, Network};
use crate::sliding::{Direction, Position};
use alloc::rc::Rc;
use alloc::vec;
use alloc::vec::Vec;

/// One tile of a [`Model`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Piece {
    /// The square that the piece is on.
    pub square: Behavior<Square>,
    /// Occurs when the piece moves, with its new square.
    pub arrivals: Event<Square>,
}

/// A board in a reactive network, whose pieces respond to requests to slide. A request that no
/// piece can follow is ignored.
///
/// ```
/// use stagewise::reactive::Network;
/// use stagewise::sliding::{Direction, play::Model};
///
/// let mut network = Network::new();
/// let requests = network.input();
/// let model = Model::routed(&mut network, &"1 2/3 0".parse()?, requests.event())?;
/// network.send(requests, Direction::Right)?;
/// network.step(0.0)?;
/// assert_eq!(model.position(&network)?, "1 2/0 3".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Model {
    pub(super) size: Size,
    pieces: Vec<Piece>,
    blank: Behavior<Square>,
}

/// The square of each tile, by its number; the blank's is first.
pub(super) fn squares_of(position: &Position) -> Vec<Square> {
    let mut squares: Vec<Square> = vec![Square::default(); position.tiles().len()];
    for (from_top, &tile) in position.size().squares().zip(position.tiles()) {
        squares[tile as usize] = flipped(from_top, position.size());
    }
    squares
}

/// Converts between a square and its column and row from the top.
pub(super) fn flipped(square: Square, size: Size) -> Square {
    Square::new(square.x(), size.height() - 1 - square.y())
}

fn beside(square: Square, direction: Direction) -> Option<Square> {
    square.offset(match direction {
        Direction::Up => (0, 1),
        Direction::Down => (0, -1),
        Direction::Left => (-1, 0),
        Direction::Right => (1, 0),
    })
}

impl Model {
    /// Builds the first model of Elliott's paper, in which every piece receives each request and
    /// moves if that takes it into the blank. A move takes time proportional to the number of
    /// pieces, so prefer [`routed`](Self::routed) on a large board.
    ///
    /// ```
    /// use stagewise::reactive::Network;
    /// use stagewise::sliding::Direction;
    /// use stagewise::sliding::play::Model;
    ///
    /// let mut network = Network::new();
    /// let requests = network.input();
    /// let model = Model::listening(&mut network, &"1 2/3 0".parse()?, requests.event())?;
    /// network.send(requests, Direction::Down)?;
    /// network.step(0.0)?;
    /// assert_eq!(model.position(&network)?.tiles(), [1, 0, 3, 2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn listening(
        network: &mut Network,
        start: &Position,
        requests: Event<Direction>,
    ) -> Result<Self, Error> {
        let squares: Vec<Square> = squares_of(start);
        let (blank, track_blank) = network.feedback(squares[0]);
        let with_blank: Event<(Direction, Square)> =
            network.snapshot(requests, blank, |&way, blank| (way, blank))?;
        let (mut pieces, mut departures): (Vec<Piece>, Vec<Event<Square>>) =
            (Vec::new(), Vec::new());
        for &first in &squares[1..] {
            let (square, track_piece) = network.feedback(first);
            let asked =
                network.snapshot(with_blank, square, |&(way, blank), here| (way, here, blank))?;
            let allowed = network.filter_map(asked, |&(way, here, blank)| {
                (beside(here, way) == Some(blank)).then_some((here, blank))
            })?;
            let (from, arrivals) = network.unzip(allowed)?;
            network.close(track_piece, arrivals)?;
            pieces.push(Piece { square, arrivals });
            departures.push(from);
        }
        // One request moves one piece at most, so there is never a second to combine.
        let vacated: Event<Square> = network.merge_all(&departures, |first, _| first)?;
        network.close(track_blank, vacated)?;
        Ok(Self { size: start.size(), pieces, blank })
    }

    /// Builds the second model of Elliott's paper, in which each move is routed to the square that
    /// it leaves, and each piece listens only to its own square. A move takes the same time on a
    /// board of any size.
    pub fn routed(
        network: &mut Network,
        start: &Position,
        requests: Event<Direction>,
    ) -> Result<Self, Error> {
        let (size, squares): (Size, Vec<Square>) = (start.size(), squares_of(start));
        let (blank, track_blank) = network.feedback(squares[0]);
        let wished =
            network.snapshot(requests, blank, |way, to| (beside(to, way.opposite()), to))?;
        let slides = network.filter_map(wished, move |&(from, to)| {
            Some((size.index(from.filter(|&from| size.contains(from))?), to))
        })?;
        let vacated: Event<Square> = network.map(slides, move |&(from, _)| size.square_at(from))?;
        network.close(track_blank, vacated)?;
        let by_square: Rc<[Event<Square>]> = network.route(slides, squares.len())?;
        let piece = |&first: &Square| {
            let (square, track_piece) = network.feedback(first);
            let address: Behavior<usize> =
                network.lift(square, move |square| size.index(square))?;
            let arrivals: Event<Square> = network.select(&by_square, address)?;
            network.close(track_piece, arrivals).map(|()| Piece { square, arrivals })
        };
        Ok(Self { size, pieces: squares[1..].iter().map(piece).collect::<Result<_, _>>()?, blank })
    }

    /// Returns the pieces in the order of their numbers, starting with tile 1.
    ///
    /// ```
    /// use stagewise::reactive::Network;
    /// use stagewise::sliding::play::Model;
    ///
    /// let mut network = Network::new();
    /// let requests = network.input();
    /// let model = Model::routed(&mut network, &"1 2/3 0".parse()?, requests.event())?;
    /// assert_eq!(network.sample(model.pieces()[0].square)?.to_string(), "a2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// Returns the square of the blank, as a behaviour.
    ///
    /// ```
    /// use stagewise::reactive::Network;
    /// use stagewise::sliding::Direction;
    /// use stagewise::sliding::play::Model;
    ///
    /// let mut network = Network::new();
    /// let requests = network.input();
    /// let model = Model::routed(&mut network, &"1 2/3 0".parse()?, requests.event())?;
    /// network.send(requests, Direction::Right)?;
    /// network.step(0.0)?;
    /// assert_eq!(network.sample(model.blank())?.to_string(), "a1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn blank(&self) -> Behavior<Square> {
        self.blank
    }

    /// Returns the position after the network's latest instant. It samples every piece.
    pub fn position(&self, network: &Network) -> Result<Position, Error> {
        let mut tiles: Vec<u32> = vec![0; self.pieces.len() + 1];
        for (piece, tile) in self.pieces.iter().zip(1..) {
            tiles[self.size.index(flipped(network.sample(piece.square)?, self.size))] = tile;
        }
        Ok(Position::trusted(self.size, tiles))
    }
}
