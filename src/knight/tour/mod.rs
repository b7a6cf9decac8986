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
    /// The last square is not one leap from the first.
    Open,
    /// The last square is one leap from the first, so the piece can go round again.
    Closed,
}

/// A tour, or the reason why there is none.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Tour {
    /// A walk that visits each free square once. A closed tour does not repeat its start at its end.
    Found(Walk),
    /// It is proved that there is no such tour.
    Impossible(NoTour),
}

impl Tour {
    /// Returns the tour, or `None` if there is none.
    ///
    /// ```
    /// use stagewise::{Budget, knight::Board};
    ///
    /// assert_eq!(Board::new("4x4".parse()?)?.tour(None, &Budget::new())?.into_walk(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
    /// One colour has too many squares. A closed tour needs equally many of each, and an open tour
    /// allows a difference of one.
    UnevenColors,
    /// The start is on the colour with fewer squares, and a tour must start on the other.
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

/// For the knight on a board with no blocked squares, a tour is constructed in linear time.
/// Otherwise it is searched for, and each move or branch that is tried costs one step of the
/// budget. The search decides a part-played chessboard at once, but the problem is NP-complete, so
/// give the budget a limit for a large board.
///
/// If there are several tours, which one is returned is unspecified. Both methods fail if the start
/// is blocked or off the board, or if the budget runs out.
impl Board {
    /// Finds a tour from `start`, or from any square if `start` is `None`, or else proves that
    /// there is none. The tour need not be closed, but it may be.
    ///
    /// To finish a part-played board, block the squares that the knight has left, and start from
    /// the one that it stands on.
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
    #[doc(alias("knight tour", "knights tour", "hamiltonian path", "warnsdorff"))]
    pub fn tour(&self, start: Option<Square>, budget: &Budget) -> Result<Tour, Error> {
        self.find_tour(TourKind::Open, start, budget)
    }

    /// Finds a tour that ends one leap from where it began, or else proves that there is none. It
    /// starts on `start`, or on any square if that is `None`.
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
    #[doc(alias("re-entrant tour", "hamiltonian cycle", "schwenk"))]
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
