//! The tour checker.

use super::TourKind;
use crate::grid::{Leap, Square};
use crate::knight::{Board, Error};
use bitvec::vec::BitVec;

impl Board {
    /// Checks that `squares` visit each free square exactly once by legal moves, and returns
    /// whether the tour is closed. It takes linear time.
    ///
    /// ```
    /// use stagewise::{Square, knight::Board};
    ///
    /// let fault = Board::new("3x3".parse()?)?.check_tour(&[Square::new(0, 0), Square::new(1, 1)]);
    /// assert_eq!(fault.unwrap_err().to_string(), "move 1, from a1 to b2, is not a leap of this piece");
    /// # Ok::<(), stagewise::knight::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the squares are not a tour. The error names the first fault.
    pub fn check_tour(&self, squares: &[Square]) -> Result<TourKind, Error> {
        let is_leap = |from: Square, to: Square| Leap::between(from, to) == Some(self.leap());
        let mut visited: BitVec = BitVec::repeat(false, self.area());
        for (number, &square) in squares.iter().enumerate() {
            self.check_free(square)?;
            if number > 0 && !is_leap(squares[number - 1], square) {
                return Err(Error::NotALeap { number, from: squares[number - 1], to: square });
            }
            if visited.replace(self.size().index(square), true) {
                return Err(Error::Revisited { number, square });
            }
        }
        let mut left_out = visited.iter_zeros().map(|index| self.size().square_at(index));
        if let Some(square) = left_out.find(|&square| self.is_free(square)) {
            return Err(Error::Unvisited { square });
        }
        Ok(match *squares {
            // There and back along one move is no round trip.
            [first, _, .., last] if is_leap(last, first) => TourKind::Closed,
            _ => TourKind::Open,
        })
    }
}
