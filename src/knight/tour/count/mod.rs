//! The number of closed tours, by a frontier that sweeps along the board.
//!
//! Each step chooses the moves from one square to later squares, row by row along the board's
//! longer side. A state records, for each square of the next two rows, whether it has no move, one
//! or two, and for a square with one, where the other end of its path is. Three things keep the
//! stages small: a state is dropped as soon as some square cannot get its two moves, a state is
//! merged with its mirror image, and each row is taken from both sides inwards.
//!
//! On a long board that is at most five wide and has no blocked squares, the middle rows are all
//! alike and are taken in one `jump`.

mod frontier;
mod sweep;

use super::{TourKind, construct, search};
use crate::budget::{Budget, GaveUp};
use crate::engine::{Stage, StepMoves, Stepped, Tally};
use crate::grid::{Size, Square};
use crate::knight::board::Board;
use crate::knight::error::Error;
use crate::weight::Weight;
use core::ops::Range;
use frontier::{CELLS, Frontier};
use num_bigint::BigUint;
use sweep::{RepeatedRow, Sweep};

/// Up to this many squares a count is likely to fit in a word, which is tried first.
const MOST_SQUARES_FOR_A_WORD: usize = 72;
/// With fewer rows than this, plain steps are as quick as a jump.
const FEWEST_ROWS_TO_JUMP: u32 = 64;
/// If a leap spans more squares than this, plain steps, which can use every thread, beat a jump.
const MOST_SPANNED_TO_JUMP: u64 = 10;

impl Board {
    /// Counts the closed tours. Each cycle counts once, whatever its start and its direction.
    ///
    /// The work grows more than twentyfold with each square of the board's shorter side, while each
    /// further row along the longer side adds the same number of states. For the knight, 6x8 takes a
    /// fraction of a second and 7x8 takes seconds. 8x8 needs far more memory than the default budget
    /// allows. With the feature `rayon`, the count uses every thread of the current pool, and
    /// about twice the memory.
    ///
    /// ```
    /// use stagewise::{Budget, knight::Board};
    ///
    /// let board = Board::new("6x6".parse()?)?;
    /// assert_eq!(board.count_closed_tours(&Budget::new())?, 9_862_u32.into());
    /// # Ok::<(), stagewise::knight::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the board is [too wide](Error::TooWideToCount), or if the budget runs out. Each square
    /// costs about one step.
    #[doc(alias("hamiltonian cycles", "frontier method", "plug dp", "broken profile", "simpath"))]
    // Inline, so that the engine is compiled for this rule only in a program that calls it. The
    // command always does.
    #[cfg_attr(not(feature = "cli"), inline)]
    pub fn count_closed_tours(&self, budget: &Budget) -> Result<BigUint, Error> {
        budget.check()?;
        let (width, height) = (self.size().width(), self.size().height());
        let (short, long) = (width.min(height), width.max(height));
        let has_none = if self.is_classic() {
            construct::rule_out(
                Size::at_least_one(long, short),
                TourKind::Closed,
                Square::default(),
            )
            .is_some()
        } else {
            search::rules_out_closed(self, budget)?
        };
        if has_none {
            return Ok(BigUint::ZERO);
        }

        let too_wide = Error::TooWideToCount { size: self.size(), limit: CELLS };
        let is_empty = self.blocked_bits().is_empty();
        if is_empty && short as usize > CELLS {
            return Err(too_wide);
        }

        // Away from the two ends, all the rows of an empty board have the same steps.
        let reach = self.leap().long();
        let is_narrow = u64::from(short) * u64::from(reach) <= MOST_SPANNED_TO_JUMP;
        let repeats = is_narrow && long >= FEWEST_ROWS_TO_JUMP && is_empty;
        let rows = if repeats { 5 * reach } else { long };
        let mut upright = Self::new(Size::at_least_one(short, rows))?.with_leap(self.leap());
        for square in self.blocked_squares() {
            upright.block(if width > height {
                Square::new(square.y(), square.x())
            } else {
                square
            })?;
        }
        let sweep = Sweep::new(&upright, budget)?.ok_or(too_wide)?;
        if repeats {
            let row = (reach * short) as usize..((reach + 1) * short) as usize;
            return Ok(count_with_a_jump(&sweep, row, long - rows, budget)?);
        }
        if sweep.0.len() <= MOST_SQUARES_FOR_A_WORD
            && let Capped(count) = count(&sweep, budget)?
            && count < u64::MAX
        {
            return Ok(count.into());
        }
        Ok(count(&sweep, budget)?)
    }
}

fn count<W: Weight<Context = ()> + Send + Sync>(
    sweep: &Sweep,
    budget: &Budget,
) -> Result<W, GaveUp> {
    let tally = sweep.tally([Frontier::default()]);
    #[cfg(feature = "rayon")]
    let tally = tally.parallel();
    Ok(tally.after_within(sweep.0.len() as u64, budget)?.total())
}

/// The count on a board that has the steps of `row` this many `more` times.
///
/// The digits of a count grow with the length of the board, so plain steps would take quadratic time.
#[inline]
fn count_with_a_jump(
    sweep: &Sweep,
    row: Range<usize>,
    more: u32,
    budget: &Budget,
) -> Result<BigUint, GaveUp> {
    let head =
        sweep.tally::<BigUint>([Frontier::default()]).after_within(row.start as u64, budget)?;
    let starts = head.into_iter().map(|(frontier, ways)| ((frontier, 0), ways));
    let middle = Tally::new(RepeatedRow(&sweep.0[row.clone()]), starts, ())
        .jump(u64::from(more) * row.len() as u64, budget)?;
    let starts = middle.into_iter().map(|((frontier, _), ways)| (frontier, ways));
    let tail = Tally::new(Stepped(sweep), starts, ()).at_step(row.start as u64);
    Ok(tail.after_within((sweep.0.len() - row.start) as u64, budget)?.total())
}

/// A count that stays at `u64::MAX` once it gets there. It is half the size of a `Checked<u64>`, and
/// quicker to add than a packed `BigUint`.
#[derive(Clone)]
struct Capped(u64);

impl Weight for Capped {
    type Context = ();

    fn zero((): &()) -> Self {
        Self(0)
    }

    fn one((): &()) -> Self {
        Self(1)
    }

    fn is_zero(&self) -> bool {
        self.0 == 0
    }

    fn plus(&mut self, other: &Self, (): &()) {
        self.0 = self.0.saturating_add(other.0);
    }

    fn times(&self, other: &Self, (): &()) -> Self {
        Self(self.0.saturating_mul(other.0))
    }
}
