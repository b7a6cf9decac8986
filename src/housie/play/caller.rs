//! A draw that is fixed before play, and can be checked after it.

use super::calls::Calls;
use crate::housie::{BALLS, Error};
use crate::random::shuffle;
use crate::seed::Seed;
use crate::text::Span;
use alloc::string::{String, ToString};
use core::fmt;
use core::str::FromStr;
use rand_core::CryptoRng;

/// These name the two things that a secret gives. They never change.
const COMMITMENT: &str = "stagewise housie commitment 1";
const CALLS: &str = "stagewise housie calls 1";

/// The 256 bits that fix a game's calls. It has no `Display`, and its `Debug` hides them.
///
/// It has nothing to do with the seed of the books. It reads from what [`reveal`](Self::reveal)
/// gives.
#[derive(Clone, PartialEq, Eq)]
pub struct Secret(Seed);

impl Secret {
    /// A secret from a generator that nobody can predict.
    pub fn random(rng: &mut (impl CryptoRng + ?Sized)) -> Self {
        let mut bytes = [0_u8; 32];
        rng.fill_bytes(&mut bytes);
        Self::from_bytes(bytes)
    }

    /// The secret with these bits, which should come from the operating system, as
    /// `getrandom::fill` gives them.
    pub const fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(Seed::from_bytes(bytes))
    }

    /// What to publish before play. It gives nothing of the calls away.
    pub fn commitment(&self) -> Commitment {
        Commitment(self.0.derive(COMMITMENT))
    }

    /// The secret as 64 hexadecimal digits, to publish after play.
    pub fn reveal(&self) -> String {
        self.0.to_string()
    }

    fn order(&self) -> [u8; BALLS] {
        let mut balls: [u8; BALLS] = core::array::from_fn(|index| index as u8 + 1);
        shuffle(&mut self.0.derive(CALLS).rng(), &mut balls);
        balls
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Secret").finish_non_exhaustive()
    }
}

impl FromStr for Secret {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // The error quotes nothing, since a secret with one wrong digit is still nearly the secret.
        read_hex(text).map(Self).ok_or(Error::MalformedSecret)
    }
}

fn read_hex(text: &str) -> Option<Seed> {
    let digits = Span::new(text).value().symbols().map(|(digit, _)| digit);
    // One more than fit is enough to refuse the text.
    Seed::from_hex(&digits.take(65).collect::<String>())
}

/// A SHA-256 hash that binds a host to one [`Secret`]. It prints and reads as 64 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Commitment(Seed);

impl fmt::Display for Commitment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Commitment {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let fault = || Span::new(text).trim().unexpected("a commitment of 64 hexadecimal digits");
        Ok(Self(read_hex(text).ok_or_else(fault)?))
    }
}

/// Calls the ninety balls in the order that a secret fixes.
///
/// Every order is as likely as any other, as far as 256 bits can reach: no test can tell the difference.
///
/// To survive a crash, call through a `GameFile` (feature `std`) instead.
///
/// ```
/// use stagewise::housie::{Caller, Secret, audit};
///
/// let secret = Secret::from_bytes([7; 32]); // In a real game, bytes from the operating system.
/// let published = secret.commitment();
///
/// let mut caller = Caller::new(secret.clone());
/// while caller.call() != Some(90) {}
///
/// assert_eq!(audit(published, &secret.reveal().parse()?, caller.calls()), Ok(()));
/// # Ok::<(), stagewise::housie::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caller {
    pub(super) secret: Secret,
    pub(super) calls: Calls,
}

impl Caller {
    /// A caller that has made no call.
    pub fn new(secret: Secret) -> Self {
        Self { secret, calls: Calls::default() }
    }

    /// The next number, or `None` after all ninety.
    pub fn call(&mut self) -> Option<u8> {
        let number: u8 = *self.secret.order().get(self.calls.0.len())?;
        self.calls.0.push(number);
        Some(number)
    }

    /// The calls so far.
    pub fn calls(&self) -> &Calls {
        &self.calls
    }

    /// The commitment of its secret.
    pub fn commitment(&self) -> Commitment {
        self.secret.commitment()
    }
}

/// Checks that a revealed secret is the one committed to, and that these are its first calls.
///
/// # Errors
///
/// [`Error::WrongSecret`], or [`Error::WrongCall`] for the first call that differs.
pub fn audit(commitment: Commitment, secret: &Secret, calls: &Calls) -> Result<(), Error> {
    if secret.commitment() != commitment {
        return Err(Error::WrongSecret);
    }
    let mut pairs = (1..).zip(calls.0.iter().copied().zip(secret.order()));
    match pairs.find(|(_, (found, expected))| found != expected) {
        Some((call, (found, expected))) => Err(Error::WrongCall { call, found, expected }),
        None => Ok(()),
    }
}
