//! Prizes, and claims to them.

use super::calls::Calls;
use super::pattern::{Marks, Pattern};
use crate::housie::{Error, NUMBERS_IN_A_ROW, NUMBERS_ON_A_TICKET, Ticket};
use crate::text::Span;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

/// What a ticket must complete in order to win.
///
/// A prize is printed and parsed as `early-five`, `top-line` and so on, or as a [`Pattern`].
#[doc(alias("jaldi five", "dividend"))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Prize {
    /// Any five numbers.
    EarlyFive,
    /// The top row.
    TopLine,
    /// The middle row.
    MiddleLine,
    /// The bottom row.
    BottomLine,
    /// Any one row.
    AnyLine,
    /// Any two rows.
    TwoLines,
    /// The first and last numbers of the top and bottom rows.
    Corners,
    /// All fifteen numbers.
    FullHouse,
    /// A pattern of your own.
    Custom(Pattern),
}

/// The verdict on a ticket that claims a prize after the latest call. Calls count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Claim {
    /// The latest call completed the prize.
    OnTime {
        /// The call that completed it.
        call: usize,
    },
    /// An earlier call completed the prize. House rules differ on whether that still wins.
    Late {
        /// The call that completed it.
        call: usize,
        /// The calls made since.
        by: usize,
    },
    /// The ticket has not completed the prize.
    Incomplete,
}

/// What a ticket still needs in order to win a prize. [`Prize::shortfall`] returns it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shortfall {
    calls: usize,
    numbers: Vec<u8>,
}

impl Shortfall {
    /// Returns the smallest number of further calls that could complete the prize, which is 0 if it
    /// is already complete.
    ///
    /// ```
    /// use stagewise::housie::{Calls, Prize, Ticket};
    ///
    /// let ticket: Ticket = "1 . 21 . 41 . 61 . 81
    ///                       2 12 . 32 . 52 . 72 .
    ///                       . 13 23 33 43 . . . 90".parse()?;
    /// let calls = Calls::new([1, 21, 41])?;
    /// assert_eq!(Prize::TopLine.shortfall(&ticket, &calls).call_count(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn call_count(&self) -> usize {
        self.calls
    }

    /// Returns the numbers that could be among those calls, in ascending order. There are more of
    /// them than [`call_count`](Self::call_count) if the ticket has several equally short ways to
    /// the prize.
    ///
    /// ```
    /// use stagewise::housie::{Calls, Prize, Ticket};
    ///
    /// let ticket: Ticket = "1 . 21 . 41 . 61 . 81
    ///                       2 12 . 32 . 52 . 72 .
    ///                       . 13 23 33 43 . . . 90".parse()?;
    /// let calls = Calls::new([1, 21, 41])?;
    /// assert_eq!(Prize::Corners.shortfall(&ticket, &calls).numbers(), [13, 81, 90]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn numbers(&self) -> &[u8] {
        &self.numbers
    }
}

const NAMES: [(Prize, &str); 8] = [
    (Prize::EarlyFive, "early-five"),
    (Prize::TopLine, "top-line"),
    (Prize::MiddleLine, "middle-line"),
    (Prize::BottomLine, "bottom-line"),
    (Prize::AnyLine, "any-line"),
    (Prize::TwoLines, "two-lines"),
    (Prize::Corners, "corners"),
    (Prize::FullHouse, "full-house"),
];

impl Prize {
    pub(super) fn pattern(&self) -> Pattern {
        const LINES: [Marks; 3] =
            [0b11111, 0b11111 << NUMBERS_IN_A_ROW, 0b11111 << (2 * NUMBERS_IN_A_ROW)];
        let (shapes, needed): (&[Marks], usize) = match self {
            Self::EarlyFive => {
                (&core::array::from_fn::<Marks, NUMBERS_ON_A_TICKET, _>(|place| 1 << place), 5)
            }
            Self::TopLine => (&LINES[..1], 1),
            Self::MiddleLine => (&LINES[1..2], 1),
            Self::BottomLine => (&LINES[2..], 1),
            Self::AnyLine => (&LINES, 1),
            Self::TwoLines => (&LINES, 2),
            Self::FullHouse => (&LINES, 3),
            Self::Corners => (&[0b10001 | 0b10001 << (2 * NUMBERS_IN_A_ROW)], 1),
            Self::Custom(pattern) => return pattern.clone(),
        };
        Pattern { shapes: shapes.into(), needed }
    }

    /// Judges a claim to this prize that is made for `ticket` after the last of `calls`.
    ///
    /// This looks at one ticket only. To learn whether another ticket won earlier, use a
    /// [`Hall`](crate::housie::Hall).
    ///
    /// ```
    /// use stagewise::housie::{Calls, Claim, Dealer, Prize};
    ///
    /// let ticket = Dealer::default().unrank_ticket(0).unwrap();
    /// let calls = Calls::new(ticket.numbers().into_iter().take(7))?;
    /// assert_eq!(Prize::TopLine.claim(&ticket, &calls), Claim::Late { call: 5, by: 2 });
    /// assert_eq!(Prize::Corners.claim(&ticket, &calls), Claim::Incomplete);
    /// # Ok::<(), stagewise::housie::Error>(())
    /// ```
    pub fn claim(&self, ticket: &Ticket, calls: &Calls) -> Claim {
        let (pattern, numbers, mut marks): (Pattern, [u8; 15], Marks) =
            (self.pattern(), ticket.numbers(), 0);
        let completing: Option<usize> = calls.0.iter().position(|called| {
            marks |=
                numbers.iter().position(|number| number == called).map_or(0, |place| 1 << place);
            pattern.is_complete(marks)
        });
        match completing.map(|index| index + 1) {
            Some(call) if call == calls.0.len() => Claim::OnTime { call },
            Some(call) => Claim::Late { call, by: calls.0.len() - call },
            None => Claim::Incomplete,
        }
    }

    /// Returns what `ticket` still needs for this prize after `calls`. Use it to explain a claim
    /// that failed. It tries up to 2¹⁵ ways to mark the ticket, so for many tickets use
    /// [`Hall::waiting`](crate::housie::Hall::waiting).
    ///
    /// ```
    /// use stagewise::housie::{Calls, Dealer, Prize};
    ///
    /// let ticket = Dealer::default().unrank_ticket(0).unwrap();
    /// let calls = Calls::new(ticket.numbers().into_iter().take(3))?;
    /// assert_eq!(Prize::AnyLine.shortfall(&ticket, &calls).numbers(), &ticket.numbers()[3..5]);
    /// let any_two = Prize::EarlyFive.shortfall(&ticket, &calls);
    /// assert_eq!((any_two.call_count(), any_two.numbers().len()), (2, 12));
    /// # Ok::<(), stagewise::housie::Error>(())
    /// ```
    pub fn shortfall(&self, ticket: &Ticket, calls: &Calls) -> Shortfall {
        let (pattern, places) = (self.pattern(), ticket.numbers().into_iter().zip(0..));
        let called = places.clone().filter(|&(number, _)| calls.call_of(number).is_some());
        let marks: Marks = called.map(|(_, place)| 1 << place).sum();
        let (mut fewest, mut useful): (u32, Marks) = (u32::MAX, 0);
        for more in (0..1 << NUMBERS_ON_A_TICKET).filter(|more: &Marks| more & marks == 0) {
            if more.count_ones() <= fewest && pattern.is_complete(marks | more) {
                useful = if more.count_ones() < fewest { more } else { useful | more };
                fewest = more.count_ones();
            }
        }
        let needed = places.filter(|&(_, place)| useful >> place & 1 == 1);
        let mut numbers: Vec<u8> = needed.map(|(number, _)| number).collect();
        numbers.sort_unstable();
        Shortfall { calls: fewest as usize, numbers }
    }
}

impl From<Pattern> for Prize {
    fn from(pattern: Pattern) -> Self {
        Self::Custom(pattern)
    }
}

impl fmt::Display for Prize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match NAMES.iter().find(|(prize, _)| prize == self) {
            Some((_, name)) => f.pad(name),
            None => self.pattern().fmt(f),
        }
    }
}

impl FromStr for Prize {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if Span::new(text).trim().as_str().contains(['/', '\n', '\r']) {
            return text.parse().map(Self::Custom);
        }
        let letters = |name: &str| {
            name.chars().filter(|c| c.is_alphanumeric()).take(20).collect::<String>().to_lowercase()
        };
        let named: Option<Prize> = NAMES
            .into_iter()
            .find_map(|(prize, name)| (letters(name) == letters(text)).then_some(prize));
        let expected: &str = "early-five, top-line, middle-line, bottom-line, any-line, two-lines, corners, full-house or a pattern such as x...x/..x../x...x";
        Ok(named.ok_or_else(|| Span::new(text).trim().unexpected(expected))?)
    }
}
