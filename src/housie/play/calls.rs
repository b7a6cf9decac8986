//! The numbers called so far.

use crate::housie::{BALLS, Error};
use crate::text::words::{word_spans, words};
use crate::text::{self, Dialect, Page, Span};
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

const CALLS: Dialect = Dialect::of_numbers(&["calls", "so far"]);

/// The numbers called so far, in order, each from 1 to 90 and none twice.
///
/// It prints with spaces between the numbers, and also reads commas, semicolons and line breaks.
///
/// ```
/// use stagewise::housie::Calls;
///
/// let calls: Calls = "17, 90, 4".parse()?;
/// assert_eq!((calls.call_of(90), calls.call_of(5)), (Some(2), None));
/// assert!(Calls::new([17, 17]).is_err());
/// # Ok::<(), stagewise::housie::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Calls(pub(super) Vec<u8>);

impl Calls {
    /// Checks a list of calls.
    ///
    /// # Errors
    ///
    /// A number is out of range, or comes twice.
    pub fn new(numbers: impl IntoIterator<Item = u8>) -> Result<Self, Error> {
        let mut calls = Self::default();
        numbers.into_iter().try_for_each(|number| calls.push(number))?;
        Ok(calls)
    }

    /// Adds a call.
    ///
    /// # Errors
    ///
    /// The number is out of range, or was called before.
    pub fn push(&mut self, number: u8) -> Result<(), Error> {
        let call: usize = self.0.len() + 1;
        if !(1..=BALLS).contains(&number.into()) {
            return Err(Error::NoSuchBall { call, number });
        }
        if let Some(first) = self.call_of(number) {
            return Err(Error::RepeatedCall { call, number, first });
        }
        self.0.push(number);
        Ok(())
    }

    /// The numbers, in the order in which they were called.
    pub fn numbers(&self) -> &[u8] {
        &self.0
    }

    /// Which call gave `number`, from 1, if any has.
    pub fn call_of(&self, number: u8) -> Option<usize> {
        self.0.iter().position(|&called| called == number).map(|index| index + 1)
    }
}

impl fmt::Display for Calls {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gap = |index: usize| if index == 0 { "" } else { " " };
        self.0
            .iter()
            .enumerate()
            .try_for_each(|(index, number)| write!(f, "{}{number}", gap(index)))
    }
}

impl FromStr for Calls {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = Span::new(text);
        let page = Page::new(labelled_line(text).unwrap_or(text), &CALLS)
            .without_lost_items(|word| read_call(word).is_ok())?;
        refuse_numbering(page)?;
        let mut calls = Self::default();
        for item in page.items()? {
            calls.push(read_call(item)?)?;
        }
        Ok(calls)
    }
}

fn read_call(item: Span<'_>) -> Result<u8, text::Error> {
    item.cell_number(BALLS as u32, "a number from 1 to 90").map(|number| number as u8)
}

/// The line with the calls, in a report whose every line has a label.
fn labelled_line(report: Span<'_>) -> Option<Span<'_>> {
    let lines = Page::plain(report, true).lines();
    let mut labelled = lines.clone().filter(|&line| CALLS.after_label(line).is_some());
    let is_report: bool = lines.into_iter().all(|line| line.as_str().contains(':'));
    labelled.next().filter(|_| is_report && labelled.next().is_none())
}

/// A `#63` would pass for a comment, and a column that counts the calls for more calls.
fn refuse_numbering(page: Page<'_>) -> Result<(), text::Error> {
    let is_marked = |word: &Span| word.as_str().starts_with('#') && word.split_at(1).1.is_digits();
    if let Some(marked) = word_spans(page.body()).find(is_marked) {
        return Err(marked.unexpected("a number without #, or a space after a comment's #"));
    }
    let counts = |column: usize| {
        page.lines().zip(1_u8..=u8::MAX).all(|(line, call)| {
            words(line).count() == 2
                && word_spans(line).nth(column).map(read_call) == Some(Ok(call))
        })
    };
    let has_header: bool = page.titles().last().is_some_and(|title| title.cells().count() == 2);
    match page.lines().nth(usize::from(!has_header)) {
        Some(line) if counts(0) || counts(1) => {
            Err(line.trim().unexpected("the numbers alone, without a column that counts them"))
        }
        _ => Ok(()),
    }
}
