//! The exact chance of a prize by some call.

use super::prize::Prize;
use crate::engine::{Stage, weighted_step_rule};
use crate::housie::{BALLS, NUMBERS_ON_A_TICKET, TICKETS_IN_A_BOOK};
use core::fmt;
use num_bigint::BigUint;
use num_integer::{Integer, binomial};
use num_traits::ToPrimitive;

/// An exact probability, as a fraction in lowest terms. It is printed as `5/6`.
#[doc(alias("probability"))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Odds {
    numerator: BigUint,
    denominator: BigUint,
}

impl Odds {
    /// Returns the numerator of the fraction.
    pub fn numerator(&self) -> &BigUint {
        &self.numerator
    }

    /// Returns the denominator of the fraction, which is never 0.
    ///
    /// ```
    /// use stagewise::housie::Prize;
    ///
    /// let odds = Prize::TopLine.ticket_odds(5);
    /// assert_eq!(format!("{} in {}", odds.numerator(), odds.denominator()), "1 in 43949268");
    /// ```
    pub fn denominator(&self) -> &BigUint {
        &self.denominator
    }

    /// Returns the probability as a floating-point number, which may be rounded.
    ///
    /// ```
    /// use stagewise::housie::Prize;
    ///
    /// assert_eq!(Prize::FullHouse.ticket_odds(89).to_f64(), 5.0 / 6.0);
    /// ```
    pub fn to_f64(&self) -> f64 {
        let [top, bottom] =
            [&self.numerator, &self.denominator].map(|n| n.to_f64().unwrap_or(f64::NAN));
        top / bottom
    }
}

impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.numerator, self.denominator)
    }
}

impl Prize {
    /// Returns the exact probability that one ticket has completed this prize after `calls` calls.
    /// It is the same for every ticket. More than 90 calls count as 90.
    ///
    /// ```
    /// use stagewise::housie::Prize;
    ///
    /// assert_eq!(Prize::TopLine.ticket_odds(5).to_string(), "1/43949268");
    /// assert_eq!(Prize::FullHouse.ticket_odds(89).to_string(), "5/6");
    /// ```
    pub fn ticket_odds(&self, calls: usize) -> Odds {
        self.odds(1, calls.min(BALLS))
    }

    /// Returns the exact probability that at least one ticket of a book has completed this prize
    /// after `calls` calls. It is the same for every book.
    ///
    /// ```
    /// use stagewise::housie::Prize;
    ///
    /// // The one number that is left is on only one of the six tickets.
    /// assert_eq!(Prize::FullHouse.book_odds(89).to_f64(), 1.0);
    /// ```
    pub fn book_odds(&self, calls: usize) -> Odds {
        self.odds(TICKETS_IN_A_BOOK, calls.min(BALLS))
    }

    /// Counts the sets of calls that leave every one of some tickets, which share no number, short.
    fn odds(&self, tickets: usize, calls: usize) -> Odds {
        let mut losing = [0_u32; NUMBERS_ON_A_TICKET + 1];
        for (marks, wins) in self.pattern().truth_table().into_iter().enumerate() {
            losing[marks.count_ones() as usize] += u32::from(!wins);
        }
        let mark_a_ticket =
            weighted_step_rule(|hits: usize, _| (hits..).zip(losing.map(BigUint::from)));
        let by_hits = mark_a_ticket.tally([0]).after(tickets as u64);
        let choose =
            |from: usize, count: usize| binomial(BigUint::from(from), BigUint::from(count));
        let elsewhere: usize = BALLS - tickets * NUMBERS_ON_A_TICKET;
        let possible = by_hits.iter().filter(|&(&hits, _)| hits <= calls);
        let lost: BigUint =
            possible.map(|(&hits, ways)| ways * choose(elsewhere, calls - hits)).sum();
        let all: BigUint = choose(BALLS, calls);
        let won: BigUint = &all - lost;
        let divisor: BigUint = won.gcd(&all);
        Odds { numerator: won / &divisor, denominator: all / divisor }
    }
}
