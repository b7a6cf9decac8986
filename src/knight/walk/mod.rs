//! A walk's squares.

mod between;

use super::{Error, MAX_SQUARES};
use crate::grid::{Leap, Square};
use crate::text;
use crate::text::{Dialect, Page, Span};
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

const A_COORDINATE: &str = "a coordinate from 0, as in [[0, 0], [1, 2]]";

/// The squares that a piece visits, in order. To see it on its board, use
/// [`Board::draw`](super::Board::draw).
///
/// It prints as the squares' names, and reads those or pairs of coordinates. Every move must be the
/// same leap.
///
/// ```
/// use stagewise::knight::Walk;
///
/// assert_eq!("[[0, 0], [2, 1], [4, 2]]".parse::<Walk>()?.to_string(), "a1 c2 e3");
/// assert!("a1-c2-c3".parse::<Walk>().is_err());
/// # Ok::<(), stagewise::knight::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Walk(Vec<Square>);

impl Walk {
    /// `squares` must not be empty.
    pub(super) fn new(squares: Vec<Square>) -> Self {
        Self(squares)
    }

    /// The number of moves, one fewer than the squares.
    pub fn moves(&self) -> usize {
        self.0.len() - 1
    }

    /// The first square.
    pub fn start(&self) -> Square {
        self.0[0]
    }

    /// The last square.
    pub fn end(&self) -> Square {
        self.0[self.moves()]
    }

    /// The squares, from the start to the end.
    pub fn squares(&self) -> &[Square] {
        &self.0
    }

    /// The squares, owned.
    pub fn into_squares(self) -> Vec<Square> {
        self.0
    }
}

impl fmt::Display for Walk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.start())?;
        self.0[1..].iter().try_for_each(|square| write!(f, " {square}"))
    }
}

impl FromStr for Walk {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let squares: Vec<Square> = read_squares(Span::new(text))?;
        let first: Option<Leap> = squares.get(1).and_then(|&to| Leap::between(squares[0], to));
        for (pair, number) in squares.windows(2).zip(1..) {
            if first.is_none() || Leap::between(pair[0], pair[1]) != first {
                return Err(Error::NotALeap { number, from: pair[0], to: pair[1] });
            }
        }
        Ok(Self(squares))
    }
}

/// At least one square.
fn read_squares(text: Span<'_>) -> Result<Vec<Square>, text::Error> {
    let page = Page::new(text, &Dialect::of_numbers(&["path"]));
    // Any word that ends in digits names some square, but few boards are wider than z.
    let has_a_square = |word: Span| {
        names_in(word).any(|name| Square::read(name).is_ok_and(|square| square.x() < 26))
    };
    let mut items = page.without_lost_items(has_a_square)?.items()?;
    let mut squares: Vec<Square> = Vec::new();
    while let Some(item) = items.next() {
        if squares.len() as u64 >= MAX_SQUARES {
            return Err(item.too_many("squares", MAX_SQUARES));
        } else if item.is_digits() {
            let y: Span = items.next().unwrap_or(item.end());
            let [x, y] = [item, y].map(|number| number.cell_number(u32::MAX, A_COORDINATE));
            squares.push(Square::new(x?, y?));
        } else {
            for name in names_in(item) {
                squares.push(Square::read(name)?);
            }
        }
    }
    if squares.is_empty() { Err(text.trim().unexpected("a list of squares")) } else { Ok(squares) }
}

/// The squares of `a1-c2` or `a1->c2`.
fn names_in(item: Span<'_>) -> impl Iterator<Item = Span<'_>> {
    item.split(|c| "->→".contains(c)).filter(|name| !name.is_empty())
}
