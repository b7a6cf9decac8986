//! A short name for a seed, which is safe to print.

use crate::housie::Error;
use crate::text::Span;
use core::fmt;
use core::str::FromStr;

/// Without vowels or digits, a fingerprint spells no word, and no spreadsheet converts it.
const LETTERS: &[u8; 20] = b"BCDFGHJKLMNPQRSTVWXZ";

/// Six letters, such as `KXMRTD`, that identify a seed and its [`Columns`](crate::housie::Columns).
///
/// A mistyped seed deals different tickets under the same ids. To catch that, print the result of
/// `Dealer::fingerprint` on the tickets, and compare it when you judge a claim. Two seeds have the
/// same fingerprint with a probability of 1 in 64 million. A fingerprint reveals no more about the
/// seed than the numbers on a ticket do.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[doc(alias = "checksum")]
pub struct Fingerprint([u8; 6]);

#[cfg(feature = "seed")]
impl Fingerprint {
    /// The lowest six digits of `bits` in base 20, the lowest first.
    pub(in crate::housie) fn of_bits(bits: u64) -> Self {
        Self(core::array::from_fn(|place| LETTERS[(bits / 20_u64.pow(place as u32) % 20) as usize]))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(str::from_utf8(&self.0).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Fingerprint({self})")
    }
}

impl FromStr for Fingerprint {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let word: Span = Span::new(text).value();
        let letters: Option<[u8; 6]> = word.as_str().as_bytes().try_into().ok();
        let letters = letters.map(|letters| letters.map(|letter| letter.to_ascii_uppercase()));
        let letters =
            letters.filter(|letters| letters.iter().all(|letter| LETTERS.contains(letter)));
        Ok(Self(
            letters
                .ok_or_else(|| word.unexpected("a fingerprint: six consonants, such as KXMRTD"))?,
        ))
    }
}
