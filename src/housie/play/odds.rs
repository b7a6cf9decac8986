//! The exact chance of a prize by some call.

use super::prize::Prize;
use crate::engine::{Stage, weighted_step_rule};
use crate::housie::{BALLS, NUMBERS_ON_A_TICKET, TICKETS_IN_A_BOOK};
use core::fmt;
use num_bigint::BigUint;
use num_integer::{Integer, binomial};
use num_traits::ToPrimitive;

/// An exact probability, in lowest terms. It prints as a fraction.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Odds {
    numerator: BigUint,
    denominator: BigUint,
}

impl Odds {
    /// The top of the fraction.
    pub fn numerator(&self) -> &BigUint {
        &self.numerator
    }

    /// The bottom of the fraction, which is never 0.
    pub fn denominator(&self) -> &BigUint {
        &self.denominator
    }

    /// The probability as a float.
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
    /// The chance that a ticket has completed this prize after so many calls. It is the same for
    /// every ticket.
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

    /// The chance that at least one ticket of a book has. It is the same for every book.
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
