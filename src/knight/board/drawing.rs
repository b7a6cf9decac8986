//! Walks and distance fields as text and as pictures.

use super::Board;
use crate::grid::{File, Size, Square};
use crate::knight::tour::TourKind;
use crate::knight::{DistanceField, Error};
use crate::svg::{BoardPicture, heat};
use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

/// A heat map of a larger board shows only every so many squares.
const MOST_HEAT_SQUARES: u32 = 300;

/// A walk on its board, made by [`Board::draw`].
///
/// It prints as a grid. Each square shows the number of the move that first lands on it, with 0 for
/// the start, and a blocked square shows `x`.
#[derive(Clone, Copy, Debug)]
pub struct Drawing<'a> {
    board: &'a Board,
    squares: &'a [Square],
}

impl Board {
    /// Lays a walk or a tour on this board, so that it can be printed or drawn as SVG.
    ///
    /// ```
    /// use stagewise::{Square, knight::Board};
    ///
    /// let board: Board = "..x/.../...".parse()?;
    /// let squares = [Square::new(0, 0), Square::new(2, 1), Square::new(0, 2)];
    /// assert_eq!(board.draw(&squares)?.to_string(), "3  2 . x\n2  . . 1\n1  0 . .\n   a b c\n");
    /// assert!(board.draw(&squares)?.to_svg().starts_with("<svg"));
    /// # Ok::<(), stagewise::knight::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if a square is not on the board.
    pub fn draw<'a>(&'a self, squares: &'a [Square]) -> Result<Drawing<'a>, Error> {
        squares.iter().try_for_each(|&square| self.check_on_board(square))?;
        Ok(Drawing { board: self, squares })
    }
}

impl Drawing<'_> {
    /// Draws the walk as an SVG document, with a line from the green start to the red end. If the
    /// walk is a closed tour, the line also shows the closing move back to the start.
    ///
    /// ```
    /// use stagewise::{Budget, knight::Board};
    ///
    /// let board = Board::new("6x6".parse()?)?;
    /// let tour = board.closed_tour(None, &Budget::new())?.into_walk().unwrap();
    /// assert!(board.draw(tour.squares())?.to_svg().starts_with("<svg"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_svg(&self) -> String {
        let mut picture = BoardPicture::new(self.board.size());
        picture.block(self.board.blocked_squares());
        let is_closed = self.squares.len()
            == self.board.area() - self.board.blocked_bits().count_ones()
            && self.board.check_tour(self.squares) == Ok(TourKind::Closed);
        picture.line(self.squares, is_closed);
        if picture.has_room_for_numbers() {
            for (square, number) in self.first_visits() {
                picture.badge(square, number, Some(&square) == self.squares.last());
            }
        }
        picture.finish()
    }

    fn first_visits(&self) -> BTreeMap<Square, usize> {
        // Of equal keys the last is kept, so the walk goes in backwards.
        self.squares.iter().enumerate().rev().map(|(number, &square)| (square, number)).collect()
    }
}

impl fmt::Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers: BTreeMap<Square, usize> = self.first_visits();
        write_grid(f, self.board, self.squares.len().saturating_sub(1), |at| {
            numbers.get(&at).copied()
        })
    }
}

impl DistanceField {
    /// Draws the field as an SVG heat map, from yellow at the starts to dark blue far away.
    ///
    /// A board with a side of more than 300 squares is shown by an evenly spaced sample of its
    /// squares.
    ///
    /// ```
    /// use stagewise::{Budget, knight::Board};
    ///
    /// let field = Board::new("20x20".parse()?)?.distances(["a1".parse()?], &Budget::new())?;
    /// assert!(field.to_svg().starts_with("<svg"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_svg(&self) -> String {
        let (width, height): (u32, u32) =
            (self.board().size().width(), self.board().size().height());
        let every: u32 = width.max(height).div_ceil(MOST_HEAT_SQUARES);
        let shown = Size::at_least_one(width.div_ceil(every), height.div_ceil(every));
        let real = |at: Square| Square::new(at.x() * every, at.y() * every);
        let shade =
            |distance: u32| f64::from(distance) / f64::from(self.greatest().unwrap_or(0).max(1));

        let mut by_colour: BTreeMap<[u8; 3], Vec<Square>> = BTreeMap::new();
        let reached = || shown.squares().filter_map(|at| Some((at, self.get(real(at))?)));
        reached().for_each(|(at, distance)| {
            by_colour.entry(heat(shade(distance))).or_default().push(at)
        });
        let mut picture = BoardPicture::new(shown);
        for ([red, green, blue], squares) in by_colour {
            picture.fill(&alloc::format!("#{red:02x}{green:02x}{blue:02x}"), squares.into_iter());
        }
        picture.block(shown.squares().filter(|&at| self.board().is_blocked(real(at))));
        if picture.has_room_for_numbers() {
            for (at, distance) in reached() {
                picture.label(at, if shade(distance) < 0.45 { "#111" } else { "white" }, distance);
            }
        }
        picture.finish()
    }
}

impl fmt::Display for DistanceField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let greatest: usize = self.greatest().unwrap_or(0) as usize;
        write_grid(f, self.board(), greatest, |at| self.get(at).map(|distance| distance as usize))
    }
}

fn write_grid(
    f: &mut fmt::Formatter<'_>,
    board: &Board,
    greatest: usize,
    number: impl Fn(Square) -> Option<usize>,
) -> fmt::Result {
    let (width, height): (u32, u32) = (board.size().width(), board.size().height());
    let margin: usize = height.to_string().len();
    let cell: usize = greatest.to_string().len().max(File(width - 1).to_string().len());
    for y in (0..height).rev() {
        write!(f, "{:>margin$} ", y + 1)?;
        for square in (0..width).map(|x| Square::new(x, y)) {
            match number(square) {
                Some(number) => write!(f, " {number:>cell$}")?,
                None => write!(f, " {:>cell$}", if board.is_free(square) { '.' } else { 'x' })?,
            }
        }
        writeln!(f)?;
    }
    write!(f, "{:margin$} ", "")?;
    (0..width).try_for_each(|x| write!(f, " {:>cell$}", File(x).to_string()))?;
    writeln!(f)
}
