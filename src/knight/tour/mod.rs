//! Tours: walks that visit every free square once.

mod blocks;
mod branch;
mod check;
mod construct;
mod count;
mod cover;
mod groups;
mod hamilton;
mod links;
mod plan;
mod search;

use super::{Board, Error, Walk};
use crate::budget::Budget;
use crate::grid::Square;
use core::fmt;

/// Whether a tour ends one leap from its start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TourKind {
    /// It does not.
    Open,
    /// It does, so it can go round again.
    Closed,
}

/// A tour, or the reason why there is none.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Tour {
    /// Each free square once. A closed tour does not repeat its start at its end.
    Found(Walk),
    /// It is proved that there is no such tour.
    Impossible(NoTour),
}

impl Tour {
    /// The tour, if there is one.
    pub fn into_walk(self) -> Option<Walk> {
        match self {
            Self::Found(walk) => Some(walk),
            Self::Impossible(_) => None,
        }
    }
}

/// Why there is no tour. It prints as a sentence.
///
/// Every leaper's squares fall into two *colours*, and each move changes the colour. For the knight
/// they are the chessboard's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NoTour {
    /// Every square is blocked.
    NoSquares,
    /// Some free squares cannot reach each other.
    Disconnected,
    /// One colour has too many squares: any more for a closed tour, or two more for an open one.
    UnevenColors,
    /// The tour must start on the colour that has one square more.
    StartOnRarerColor,
    /// The board is four squares wide or high, where a knight's tour cannot close.
    FourWide,
    /// The board is four squares wide or high, and the start is in one of the two inner lines.
    StartOnInnerLine,
    /// A complete search found none.
    Exhausted,
}

impl fmt::Display for NoTour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoSquares => "every square is blocked",
            Self::Disconnected => "some squares cannot reach each other",
            Self::UnevenColors => "each move changes colour, and one colour has too many squares",
            Self::StartOnRarerColor => "each move changes colour, so a tour must start on the colour that has more squares",
            Self::FourWide => "across a side of four, a closed tour would alternate outer and inner lines and so miss half of the squares",
            Self::StartOnInnerLine => "across a side of four, every tour starts and ends on an outer line",
            Self::Exhausted => "a complete search found none",
        })
    }
}

/// For the knight on a board with no blocked squares, a tour is built in linear time. Otherwise it
/// is searched for, at one step for each move or branch tried. That settles a part-played chessboard
/// at once, but the problem is NP-complete, so for a large board give the budget a limit.
///
/// Which of several tours comes back is unspecified. Each call fails if the start is blocked or off
/// the board, or if the budget runs out.
impl Board {
    /// A tour from `start`, or from anywhere. It need not be closed, but it may be.
    ///
    /// ```
    /// use stagewise::Budget;
    /// use stagewise::knight::{Board, NoTour, Tour};
    ///
    /// let (board, budget) = (Board::new("5x5".parse()?)?, Budget::new());
    /// assert_eq!(board.tour(None, &budget)?.into_walk().unwrap().moves(), 24);
    /// assert_eq!(board.tour(Some("b1".parse()?), &budget)?, Tour::Impossible(NoTour::StartOnRarerColor));
    /// # Ok::<(), stagewise::knight::Error>(())
    /// ```
    pub fn tour(&self, start: Option<Square>, budget: &Budget) -> Result<Tour, Error> {
        self.find_tour(TourKind::Open, start, budget)
    }

    /// A tour from `start`, or from anywhere, that ends one leap from where it began.
    ///
    /// ```
    /// use stagewise::Budget;
    /// use stagewise::knight::{Board, TourKind};
    ///
    /// let board = Board::new("300x7".parse()?)?;
    /// let tour = board.closed_tour(None, &Budget::new())?.into_walk().unwrap();
    /// assert_eq!(board.check_tour(tour.squares())?, TourKind::Closed);
    /// # Ok::<(), stagewise::knight::Error>(())
    /// ```
    pub fn closed_tour(&self, start: Option<Square>, budget: &Budget) -> Result<Tour, Error> {
        self.find_tour(TourKind::Closed, start, budget)
    }

    fn find_tour(
        &self,
        kind: TourKind,
        start: Option<Square>,
        budget: &Budget,
    ) -> Result<Tour, Error> {
        start.map_or(Ok(()), |start| self.check_free(start))?;
        if self.is_classic()
            && let Some(tour) =
                construct::tour(self.size(), kind, start.unwrap_or_default(), budget)?
        {
            return Ok(tour);
        }
        Ok(search::tour(self, kind, start, budget)?)
    }
}
