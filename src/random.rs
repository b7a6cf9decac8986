//! Unbiased draws from the caller's generator, and seeds.
//!
//! Seeded output never changes between releases, so neither may the way in which these functions
//! use a generator's words.

use alloc::vec::Vec;
use num_bigint::BigUint;
use rand_core::Rng;

/// A uniform number in `0..bound`, by Lemire's multiply-and-reject. `bound` must not be 0.
#[inline]
pub(crate) fn below(rng: &mut (impl Rng + ?Sized), bound: u32) -> u32 {
    loop {
        let product: u64 = u64::from(rng.next_u32()) * u64::from(bound);
        let fraction: u32 = product as u32;
        if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
            return (product >> 32) as u32;
        }
    }
}

/// A uniform number in `0..bound`, by rejection. `bound` must not be 0.
pub(crate) fn below_big(rng: &mut (impl Rng + ?Sized), bound: &BigUint) -> BigUint {
    let bits: u64 = (bound - 1_u32).bits();
    let words: u64 = bits.div_ceil(32);
    loop {
        let mut digits: Vec<u32> = (0..words).map(|_| rng.next_u32()).collect();
        if let Some(highest) = digits.last_mut() {
            *highest >>= words * 32 - bits;
        }
        let candidate = BigUint::new(digits);
        if candidate < *bound {
            return candidate;
        }
    }
}

#[cfg(feature = "seed")]
pub use seeded::{Seed, SeededRng};

#[cfg(feature = "seed")]
mod seeded {
    use core::convert::Infallible;
    use core::fmt;
    use core::str::FromStr;
    use rand_chacha::ChaCha20Rng;
    use rand_core::{SeedableRng, TryCryptoRng, TryRng};
    use sha2::{Digest, Sha256};

    /// 256 bits that fix a random result, on every machine and in every release.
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
        /// The seed that `text` names.
        ///
        /// Exactly 64 hexadecimal digits are the seed itself, as it prints. Any other text is
        /// hashed with SHA-256, byte for byte.
        pub fn new(text: &str) -> Self {
            Self(from_hex(text).unwrap_or_else(|| Sha256::digest(text).into()))
        }

        /// The seed with these bits.
        pub const fn from_bytes(bytes: [u8; 32]) -> Self {
            Self(bytes)
        }

        /// The seed's bits.
        pub const fn to_bytes(self) -> [u8; 32] {
            self.0
        }

        /// A generator at the start of this seed's stream.
        pub fn rng(&self) -> SeededRng {
            SeededRng(ChaCha20Rng::from_seed(self.0))
        }
    }

    fn from_hex(text: &str) -> Option<[u8; 32]> {
        let (pairs, []) = text.as_bytes().as_chunks::<2>() else { return None };
        let pairs: &[[u8; 2]; 32] = pairs.try_into().ok()?;
        let digit = |byte: u8| char::from(byte).to_digit(16);
        let mut bytes = [0_u8; 32];
        for (byte, &[high, low]) in bytes.iter_mut().zip(pairs) {
            *byte = (digit(high)? * 16 + digit(low)?) as u8;
        }
        Some(bytes)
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

    /// The generator of a [`Seed`]: the ChaCha20 key stream, with the seed as its key.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct SeededRng(ChaCha20Rng);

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
}
