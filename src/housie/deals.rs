//! Counts the ways to deal a book on the engine, with one stage for each ticket.

use super::{COLUMNS, Columns, NUMBERS_IN_A_ROW, ROWS};
use crate::budget::{Budget, GaveUp};
use crate::engine::adapters::FromFn;
use crate::engine::{Stage, Tally, Weighted, weighted_rule, weighted_step_rule};
use alloc::vec::Vec;
use num_bigint::BigUint;
use num_integer::binomial;

/// How many numbers each column has left, sorted, since their order does not change the count.
type Left = [u8; COLUMNS];
type NextTicket = Weighted<FromFn<Left, fn(Left) -> Vec<(Left, BigUint)>>>;

/// About what the rule takes for a tally of its own, which no budget sees.
const BYTES_TO_COUNT_A_TICKET: u64 = 200 << 10;

/// Counts the ways to deal the first tickets of a book. It is a [`Stage`] in which each step deals
/// one more ticket.
///
/// Read this type to see how the count is modelled on the engine. For the counts themselves, use a
/// [`Dealer`](super::Dealer), which is far faster.
///
/// ```
/// use stagewise::Stage;
/// use stagewise::housie::{Columns, Dealer, Deals};
///
/// let (deals, dealer) = (Deals::new(Columns::Classic), Dealer::new(Columns::Classic));
/// assert_eq!(deals.next().count(), dealer.ticket_count().into());
/// assert_eq!(deals.after(6).count(), dealer.book_count());
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Deals(Tally<NextTicket, BigUint>);

impl Deals {
    /// Returns the stage before the first ticket is dealt.
    pub fn new(columns: Columns) -> Self {
        let next_ticket: NextTicket = weighted_rule(next_ticket);
        Self(next_ticket.tally([columns.lens()]))
    }

    /// Returns the number of ways to deal the tickets so far, with no number on two of them.
    ///
    /// ```
    /// use stagewise::Stage;
    /// use stagewise::housie::{Columns, Deals};
    ///
    /// let one_ticket = Deals::new(Columns::Classic).next();
    /// assert_eq!(one_ticket.count().to_string(), "3669688706217187500");
    /// ```
    pub fn count(&self) -> BigUint {
        self.0.total()
    }
}

/// A ticket is a small count of its own, with one column a step. Its state is how full each row is,
/// and what the columns have left.
fn next_ticket(left: Left) -> Vec<(Left, BigUint)> {
    let next_column = weighted_step_rule(|(rows, left): ([usize; ROWS], Left), column| {
        (1_u8..1 << ROWS).filter_map(move |slots| {
            let (mut left, taken): (Left, u8) = (left, slots.count_ones() as u8);
            let ways: u32 = binomial(left[column].into(), taken.into());
            left[column] = left[column].checked_sub(taken)?;
            left[..=column].sort_unstable();
            let mut rows: [usize; ROWS] =
                core::array::from_fn(|row| rows[row] + usize::from(slots >> row & 1));
            rows.sort_unstable();
            (rows[ROWS - 1] <= NUMBERS_IN_A_ROW).then(|| ((rows, left), BigUint::from(ways)))
        })
    });
    let tickets = next_column.tally([([0; ROWS], left)]).after(COLUMNS as u64);
    let whole = tickets.iter().filter(|((rows, _), _)| *rows == [NUMBERS_IN_A_ROW; ROWS]);
    whole.map(|(&(_, left), ways)| (left, ways.clone())).collect()
}

impl Stage for Deals {
    fn next(&self) -> Self {
        Self(self.0.next())
    }

    fn advance(&mut self) {
        self.0.advance();
    }

    fn advance_within(&mut self, budget: &Budget) -> Result<(), GaveUp> {
        budget.hold_bytes(BYTES_TO_COUNT_A_TICKET)?;
        self.0.advance_within(budget)
    }
}
