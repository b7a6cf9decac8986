//! A number is stored as the text that it prints, which every format holds without loss. A weight
//! made of others is stored as its parts. Loading checks all that a constructor does.

use crate::text;
use crate::weight::{
    Checked, Cost, Counted, Fraction, MaxPlus, MinPlus, Mod, Modulus, Polynomial, Prob, Residue,
    Selective, Unsigned, Weight,
};
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;
use core::str::FromStr;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

macro_rules! as_text {
    ($([$($generics:tt)*] $weight:ty),* $(,)?) => {$(
        impl<$($generics)*> Serialize for $weight where Self: Display {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de, $($generics)*> Deserialize<'de> for $weight where Self: FromStr<Err = text::Error> {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

as_text! {
    [T: Unsigned] Checked<T>,
    [const M: u64] Mod<M>,
    [] Modulus,
    [] Residue,
    [T: Cost] MinPlus<T>,
    [T: Cost] MaxPlus<T>,
    [] Prob,
    [] Fraction,
}

/// A list of pairs, each a power and its coefficient.
impl<W: Weight + Serialize> Serialize for Polynomial<W> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.terms())
    }
}

impl<'de, W: Weight + Deserialize<'de>> Deserialize<'de> for Polynomial<W> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_rising(Vec::deserialize(deserializer)?).ok_or_else(|| {
            D::Error::custom("the powers of a polynomial must rise from term to term")
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Counted")]
struct CountedParts<W, C> {
    best: W,
    ways: C,
}

/// A struct with the fields `best` and `ways`.
impl<W, C> Serialize for Counted<W, C>
where
    W: Selective<Context = ()> + Serialize,
    C: Weight<Context = ()> + Serialize,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (best, ways) = self.parts();
        CountedParts { best, ways }.serialize(serializer)
    }
}

impl<'de, W, C> Deserialize<'de> for Counted<W, C>
where
    W: Selective<Context = ()> + Deserialize<'de>,
    C: Weight<Context = ()> + Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let CountedParts::<W, C> { best, ways } = CountedParts::deserialize(deserializer)?;
        if best.is_zero() && !ways.is_zero() {
            return Err(D::Error::custom("there is no best way, so the number of ways must be 0"));
        }
        Ok(Self::with_ways(best, ways))
    }
}
