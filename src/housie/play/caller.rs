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

/// The 256 random bits that determine the order of a game's calls.
///
/// Anyone who knows the secret knows every call, so the type has no `Display` and its `Debug`
/// output hides the bits. Use [`reveal`](Self::reveal) to publish it after the game, and `FromStr`
/// to read that text back. The secret is independent of the seed that deals the books.
#[derive(Clone, PartialEq, Eq)]
pub struct Secret(Seed);

impl Secret {
    /// Draws a secret from a cryptographic generator. Nobody must be able to guess its seed.
    pub fn random(rng: &mut (impl CryptoRng + ?Sized)) -> Self {
        let mut bytes = [0_u8; 32];
        rng.fill_bytes(&mut bytes);
        Self::from_bytes(bytes)
    }

    /// Creates a secret from 32 bytes. In a real game they should come from the operating system,
    /// for example through `getrandom::fill`.
    ///
    /// ```
    /// use stagewise::housie::Secret;
    ///
    /// let secret = Secret::from_bytes([7; 32]);
    /// assert_eq!(format!("{secret:?}"), "Secret { .. }");
    /// ```
    pub const fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(Seed::from_bytes(bytes))
    }

    /// Returns the hash to publish before the game. It reveals nothing about the calls, and it lets
    /// the players check afterwards that the secret was not changed.
    ///
    /// ```
    /// use stagewise::housie::Secret;
    ///
    /// let published = Secret::from_bytes([7; 32]).commitment();
    /// assert!(published.to_string().starts_with("d8a521ec"));
    /// assert_ne!(Secret::from_bytes([8; 32]).commitment(), published);
    /// ```
    pub fn commitment(&self) -> Commitment {
        Commitment(self.0.derive(COMMITMENT))
    }

    /// Returns the secret as 64 hexadecimal digits, to publish after the game.
    ///
    /// ```
    /// use stagewise::housie::Secret;
    ///
    /// let secret = Secret::from_bytes([7; 32]);
    /// assert_eq!(secret.reveal().parse(), Ok(secret));
    /// ```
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

/// A SHA-256 hash that binds the host of a game to one [`Secret`].
///
/// It is printed and parsed as 64 hexadecimal digits.
#[doc(alias("commit-reveal"))]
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

/// Calls the ninety numbers in the order that a [`Secret`] determines.
///
/// The order is a uniform shuffle driven by ChaCha20. A secret of 256 bits cannot reach all 90!
/// orders, but no practical test can tell the difference.
///
/// A caller lives only in memory. If the game must survive a crash, use a `GameFile`, which needs
/// the feature `std`.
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
#[doc(alias("bingo caller", "draw"))]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caller {
    pub(super) secret: Secret,
    pub(super) calls: Calls,
}

impl Caller {
    /// Creates a caller that has not yet called a number.
    pub fn new(secret: Secret) -> Self {
        Self { secret, calls: Calls::default() }
    }

    /// Calls the next number. Returns `None` once all ninety have been called.
    ///
    /// ```
    /// use stagewise::housie::{Caller, Secret};
    ///
    /// let mut caller = Caller::new(Secret::from_bytes([7; 32]));
    /// assert_eq!(caller.call(), Some(2));
    /// assert_eq!(std::iter::from_fn(|| caller.call()).count(), 89);
    /// ```
    pub fn call(&mut self) -> Option<u8> {
        let number: u8 = *self.secret.order().get(self.calls.0.len())?;
        self.calls.0.push(number);
        Some(number)
    }

    /// Returns the numbers called so far.
    ///
    /// ```
    /// use stagewise::housie::{Caller, Secret};
    ///
    /// let mut caller = Caller::new(Secret::from_bytes([7; 32]));
    /// caller.call();
    /// caller.call();
    /// assert_eq!(caller.calls().numbers(), [2, 7]);
    /// ```
    pub fn calls(&self) -> &Calls {
        &self.calls
    }

    /// Returns the commitment to this caller's secret, to publish before the first call.
    pub fn commitment(&self) -> Commitment {
        self.secret.commitment()
    }
}

/// Checks a finished game: that the revealed secret matches the published commitment, and that
/// `calls` are the first numbers that the secret gives.
///
/// ```
/// use stagewise::housie::{Secret, audit};
///
/// let secret = Secret::from_bytes([7; 32]);
/// let published = secret.commitment();
/// assert_eq!(audit(published, &secret, &"2 7 56".parse()?), Ok(()));
/// let wrong = audit(published, &secret, &"2 7 57".parse()?).unwrap_err();
/// assert_eq!(wrong.to_string(), "call 3 was 57, but the secret gives 56");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Returns [`Error::WrongSecret`] if the secret does not match the commitment, and otherwise
/// [`Error::WrongCall`] for the first call that differs.
#[doc(alias("provably fair"))]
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
