//! The numbers called so far.

use crate::housie::{BALLS, Error};
use alloc::vec::Vec;
use core::fmt;

/// The numbers called so far, in order. Each is from 1 to 90, and none appears twice.
///
/// The list is printed with spaces between the numbers. Parsing also accepts commas, semicolons and
/// line breaks, and a line may start with the number of its call, as in `Call 1: 17` or `1. 17`.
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
    /// Creates a list from the numbers in the order in which they were called.
    ///
    /// ```
    /// use stagewise::housie::Calls;
    ///
    /// assert_eq!(Calls::new([17, 90, 4])?.to_string(), "17 90 4");
    /// assert!(Calls::new([17, 91]).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error if a number is not from 1 to 90, or appears twice.
    pub fn new(numbers: impl IntoIterator<Item = u8>) -> Result<Self, Error> {
        let mut calls = Self::default();
        numbers.into_iter().try_for_each(|number| calls.push(number))?;
        Ok(calls)
    }

    /// Adds the next call to the list.
    ///
    /// ```
    /// use stagewise::housie::Calls;
    ///
    /// let mut calls = Calls::default();
    /// calls.push(17)?;
    /// let again = calls.push(17).unwrap_err();
    /// assert_eq!(again.to_string(), "call 2 is 17, which was already call 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error, and leaves the list unchanged, if the number is not from 1 to 90 or has
    /// already been called.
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

    /// Returns the numbers in the order in which they were called.
    ///
    /// ```
    /// use stagewise::housie::Calls;
    ///
    /// let calls: Calls = "Call 1: 17\nCall 2: 90".parse()?;
    /// assert_eq!(calls.numbers(), [17, 90]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn numbers(&self) -> &[u8] {
        &self.0
    }

    /// Returns which call gave `number`, counting from 1, or `None` if it has not been called.
    ///
    /// ```
    /// use stagewise::housie::Calls;
    ///
    /// let calls = Calls::new([17, 90, 4])?;
    /// assert_eq!((calls.call_of(4), calls.call_of(5)), (Some(3), None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
