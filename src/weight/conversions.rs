//! Counts and costs to and from numbers, and back from the text that they print.

use super::checked::{Checked, Unsigned};
use super::modular::{Mod, Modulus, Residue, ZeroModulus};
use super::tropical::{MaxPlus, MinPlus};
use crate::text::{Error, Span};
use core::str::FromStr;

impl TryFrom<u64> for Modulus {
    type Error = ZeroModulus;

    fn try_from(modulus: u64) -> Result<Self, ZeroModulus> {
        Self::new(modulus)
    }
}

impl From<Modulus> for u64 {
    fn from(modulus: Modulus) -> Self {
        modulus.get()
    }
}

impl From<Residue> for u64 {
    fn from(residue: Residue) -> Self {
        residue.get()
    }
}

impl<const M: u64> From<Mod<M>> for u64 {
    fn from(count: Mod<M>) -> Self {
        count.get()
    }
}

/// Reads any form of [`parse_number`](crate::text::parse_number), such as `1e9+7`.
impl FromStr for Modulus {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let span = Span::new(text).value();
        Self::new(span.number(u64::MAX)?).map_err(|_| span.unexpected("a modulus of at least 1"))
    }
}

/// Reads a remainder. The text does not say of which modulus, so any that has one is taken.
impl FromStr for Residue {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Modulus::LARGEST.residue(Span::new(text).number(u64::MAX - 1)?))
    }
}

/// Reads a remainder, which must be below `M`.
impl<const M: u64> FromStr for Mod<M> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Span::new(text).number(M - 1).map(Self::new)
    }
}

/// Reads the digits of a count, or `overflow`.
impl<T: Unsigned + FromStr> FromStr for Checked<T> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let span = Span::new(text).value();
        if span.is("overflow") {
            return Ok(Self::OVERFLOWED);
        }
        let count = read_number(span).map(Self::new);
        count.ok_or_else(|| span.unexpected("a count that fits its type, or \"overflow\""))
    }
}

macro_rules! costs_from_text {
    ($($cost:ty),*) => {$(
        costs_from_text!(MinPlus for $cost);
        costs_from_text!(MaxPlus for $cost);
    )*};
    ($name:ident for $cost:ty) => {
        /// Reads a sum, `none` or `overflow`.
        impl FromStr for $name<$cost> {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                read_cost(text, Self::no_path(), Self::overflowed(), Self::new)
            }
        }
    };
}

costs_from_text!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize, f32, f64);

fn read_cost<T: FromStr, W>(text: &str, none: W, overflow: W, new: fn(T) -> W) -> Result<W, Error> {
    let span = Span::new(text).value();
    if span.is("none") {
        return Ok(none);
    }
    if span.is("overflow") {
        return Ok(overflow);
    }
    let sum = read_number(span).map(new);
    sum.ok_or_else(|| span.unexpected("a sum that fits its type, \"none\" or \"overflow\""))
}

/// A number as Rust writes it, or a whole one as a spreadsheet does.
fn read_number<T: FromStr>(span: Span<'_>) -> Option<T> {
    span.as_str().parse().ok().or_else(|| {
        let text: &str = span.as_str();
        let (sign, size) = text.split_at(usize::from(text.starts_with('-')));
        // A larger number is read as `u128::MAX`.
        let size: u128 = Span::new(size).whole_number().filter(|&size| size < u128::MAX)?;
        alloc::format!("{sign}{size}").parse().ok()
    })
}
