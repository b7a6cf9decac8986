//! The numbers called so far.

use crate::housie::{BALLS, Error};
use alloc::vec::Vec;
use core::fmt;

/// The numbers called so far, in order, each from 1 to 90 and none twice.
///
/// It prints with spaces between the numbers, and also reads commas, semicolons and line breaks.
/// A line may start with the number of its call, as in `Call 1: 17` or `1. 17`.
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
