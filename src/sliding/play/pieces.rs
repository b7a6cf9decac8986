//! From where each piece is to a picture.

use super::model::{Model, Piece, flipped, squares_of};
use crate::grid::{Size, Square};
use crate::reactive::{Behavior, Color, Error, Network, Picture, Rect};
use crate::sliding::Position;
use alloc::string::ToString;
use alloc::vec::Vec;

/// The seconds that a tile takes from one square to the next.
const GLIDE: f64 = 0.1;
const GAP: f64 = 0.08;
const ROW_COLOURS: [Color; 6] = [
    [244, 162, 97],
    [233, 196, 106],
    [138, 201, 150],
    [120, 190, 224],
    [178, 164, 230],
    [236, 150, 170],
];

type Point = (f64, f64);

fn corner(square: Square, size: Size) -> Point {
    (square.x().into(), flipped(square, size).y().into())
}

/// Returns a picture for each tile, showing its number on the colour of its row in `goal`.
///
/// ```
/// use stagewise::reactive::Network;
/// use stagewise::sliding::play::numbered_pieces;
///
/// let pictures = numbered_pieces(&mut Network::new(), &"123/456/780".parse()?)?;
/// assert_eq!(pictures.len(), 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn numbered_pieces(
    network: &mut Network,
    goal: &Position,
) -> Result<Vec<Behavior<Picture>>, Error> {
    let height: f64 = (1.2 / f64::from(goal.tiles().len().ilog10() + 1)).min(0.45);
    let piece = |(tile, home): (usize, Square)| {
        let colour: Color =
            ROW_COLOURS[flipped(home, goal.size()).y() as usize % ROW_COLOURS.len()];
        let face: Picture =
            Picture::solid(colour).stretched(1.0 - GAP, 1.0 - GAP).moved(GAP / 2.0, GAP / 2.0);
        let number: Picture = Picture::text(&tile.to_string(), [20, 20, 28]).stretched(1.0, height);
        network.constant(number.moved(0.0, (1.0 - height) / 2.0).over(&face))
    };
    Ok(squares_of(goal).into_iter().enumerate().skip(1).map(piece).collect())
}

/// Cuts `whole` into a picture for each tile. Each tile shows the part that lies on its square in
/// `goal`.
///
/// `whole` may be still or animated. Its unit square, from (0, 0) to (1, 1), is stretched over the
/// board.
///
/// ```
/// use stagewise::reactive::{Network, Picture};
/// use stagewise::sliding::play::cropped_pieces;
///
/// let mut network = Network::new();
/// let left_half = network.constant(Picture::solid([200, 0, 0]).stretched(0.5, 1.0));
/// let tiles = cropped_pieces(&mut network, &"1 2/3 0".parse()?, left_half)?;
/// assert_eq!(network.sample(tiles[0])?.color_at(0.5, 0.5), Some([200, 0, 0]));
/// assert_eq!(network.sample(tiles[1])?.color_at(0.5, 0.5), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn cropped_pieces(
    network: &mut Network,
    goal: &Position,
    whole: Behavior<Picture>,
) -> Result<Vec<Behavior<Picture>>, Error> {
    let size: Size = goal.size();
    let stretched = network
        .lift(whole, move |whole| whole.stretched(size.width().into(), size.height().into()))?;
    let piece = |&home: &Square| {
        let (x, y): Point = corner(home, size);
        network.lift(stretched, move |whole| whole.cropped(Rect::new(x, y, 1.0, 1.0)).moved(-x, -y))
    };
    squares_of(goal)[1..].iter().map(piece).collect()
}

impl Model {
    /// Returns an animation of the board, in which the picture of each piece glides to the square
    /// that the piece is on.
    ///
    /// Each of `pictures` should fill the unit square, and the first is for tile 1. A piece that
    /// has no picture is not drawn.
    ///
    /// ```
    /// use stagewise::reactive::{Network, Picture};
    /// use stagewise::sliding::play::Model;
    ///
    /// let mut network = Network::new();
    /// let requests = network.input();
    /// let model = Model::routed(&mut network, &"1 2/3 0".parse()?, requests.event())?;
    /// let red = network.constant(Picture::solid([200, 0, 0]));
    /// let board = model.picture(&mut network, &[red; 3])?;
    /// assert_eq!(network.sample(board)?.color_at(0.5, 1.5), Some([200, 0, 0]));
    /// assert_eq!(network.sample(board)?.color_at(1.5, 1.5), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn picture(
        &self,
        network: &mut Network,
        pictures: &[Behavior<Picture>],
    ) -> Result<Behavior<Picture>, Error> {
        let place = |(&piece, &picture): (&Piece, &Behavior<Picture>)| {
            let point: Behavior<Point> = glide(network, piece, self.size)?;
            network.lift2(picture, point, |picture, (x, y)| picture.moved(x, y))
        };
        let placed: Vec<Behavior<Picture>> =
            self.pieces().iter().zip(pictures).map(place).collect::<Result<_, _>>()?;
        network.lift_all(&placed, |placed| Picture::stack(&placed))
    }
}

#[derive(Clone, Copy)]
struct Flight {
    from: Point,
    to: Point,
    began: f64,
}

impl Flight {
    fn at(self, time: f64) -> Point {
        let share: f64 = ((time - self.began) / GLIDE).clamp(0.0, 1.0);
        let between = |from: f64, to: f64| from * (1.0 - share) + to * share;
        (between(self.from.0, self.to.0), between(self.from.1, self.to.1))
    }
}

/// A piece that moves again in mid-flight sets off from where it is, so it never jumps.
fn glide(network: &mut Network, piece: Piece, size: Size) -> Result<Behavior<Point>, Error> {
    let rest: Point = corner(network.sample(piece.square)?, size);
    let (flight, feedback) = network.feedback(Flight { from: rest, to: rest, began: 0.0 });
    let now: Behavior<(Point, f64)> =
        network.lift2(flight, network.time(), |flight, time| (flight.at(time), time))?;
    let flights = network.snapshot(piece.arrivals, now, move |&to, (from, began)| Flight {
        from,
        to: corner(to, size),
        began,
    })?;
    network.close(feedback, flights)?;
    network.lift(now, |(point, _)| point)
}
