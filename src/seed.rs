//! Seeds, and their generator.

use crate::text::is_blank;
use alloc::string::String;
use alloc::vec::Vec;
use chacha20::ChaCha20Rng;
use core::convert::Infallible;
use core::fmt;
use core::str::FromStr;
use rand_core::{SeedableRng, TryCryptoRng, TryRng};
use sha2::{Digest, Sha256};

/// A 256-bit seed that makes a random result repeatable, on every machine and in every release.
///
/// ```
/// use stagewise::{Seed, rand_core::Rng};
///
/// let seed = Seed::new("spring fair");
/// assert_eq!(seed.rng().next_u64(), seed.rng().next_u64());
/// assert_eq!(Seed::new(&seed.to_string()), seed);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Seed([u8; 32]);

impl Seed {
    /// Creates a seed from any text.
    ///
    /// A text of exactly 64 hexadecimal digits is taken as the seed itself, which is how a seed is
    /// printed. For any other text, the words are joined by single spaces and hashed with SHA-256.
    /// Letter case therefore matters, but the kind and amount of white space do not. Unicode is not
    /// normalised, so an `é` made of two code points gives a different seed.
    ///
    /// ```
    /// use stagewise::Seed;
    ///
    /// assert_eq!(Seed::new(" spring   fair\n"), Seed::new("spring fair"));
    /// assert_ne!(Seed::new("Spring fair"), Seed::new("spring fair"));
    /// ```
    pub fn new(text: &str) -> Self {
        let words: Vec<&str> = text.split(is_blank).filter(|word| !word.is_empty()).collect();
        let text: String = words.join(" ");
        Self::from_hex(&text).unwrap_or_else(|| Self(Sha256::digest(text).into()))
    }

    /// Creates a seed from 32 bytes, such as random bytes from the operating system.
    ///
    /// ```
    /// use stagewise::Seed;
    ///
    /// assert_eq!(Seed::from_bytes([0xab; 32]).to_string(), "ab".repeat(32));
    /// ```
    pub const fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(bytes)
    }

    /// Returns the 32 bytes of the seed.
    ///
    /// ```
    /// use stagewise::Seed;
    ///
    /// let seed = Seed::new("spring fair");
    /// assert_eq!(Seed::from_bytes(seed.to_bytes()), seed);
    /// ```
    pub const fn to_bytes(self) -> [u8; 32] {
        self.0
    }

    /// Returns a new random generator. Every generator of one seed produces the same numbers, so
    /// keep one and pass it on if you want several different results.
    ///
    /// ```
    /// use stagewise::Seed;
    /// use stagewise::rand_core::Rng;
    ///
    /// let seed = Seed::new("spring fair");
    /// let mut rng = seed.rng();
    /// assert_eq!(rng.next_u64(), seed.rng().next_u64());
    /// assert_ne!(rng.next_u64(), seed.rng().next_u64());
    /// ```
    pub fn rng(&self) -> SeededRng {
        self.rng_on(0)
    }

    /// A generator at the start of one of this seed's 2^64 streams.
    pub(crate) fn rng_on(&self, stream: u64) -> SeededRng {
        let mut rng = ChaCha20Rng::from_seed(self.0);
        rng.set_stream(stream);
        SeededRng(rng)
    }

    /// A seed for one purpose, which tells nothing of this one: the SHA-256 of both.
    pub(crate) fn derive(&self, purpose: &str) -> Self {
        Self(Sha256::new().chain_update(purpose).chain_update(self.0).finalize().into())
    }

    pub(crate) fn from_hex(text: &str) -> Option<Self> {
        let (pairs, []) = text.as_bytes().as_chunks::<2>() else { return None };
        let pairs: &[[u8; 2]; 32] = pairs.try_into().ok()?;
        let digit = |byte: u8| char::from(byte).to_digit(16);
        let mut bytes = [0_u8; 32];
        for (byte, &[high, low]) in bytes.iter_mut().zip(pairs) {
            *byte = (digit(high)? * 16 + digit(low)?) as u8;
        }
        Some(Self(bytes))
    }
}

impl FromStr for Seed {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self::new(text))
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Seed({self})")
    }
}

/// The random generator of a [`Seed`]. Its output is the ChaCha20 key stream with the seed as the
/// key.
#[doc(alias("ChaCha20"))]
#[derive(Debug, PartialEq, Eq)]
pub struct SeededRng(ChaCha20Rng);

// The inner generator is not `Clone`, but it can be rebuilt from its state.
impl Clone for SeededRng {
    fn clone(&self) -> Self {
        Self(ChaCha20Rng::deserialize_state(&self.0.serialize_state()))
    }
}

impl TryRng for SeededRng {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}

impl TryCryptoRng for SeededRng {}
