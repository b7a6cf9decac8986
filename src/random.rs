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

/// A uniform number in `0..bound`, from as few words as hold it. `bound` must not be 0.
#[inline]
pub(crate) fn below_u128(rng: &mut (impl Rng + ?Sized), bound: u128) -> u128 {
    let mask: u128 = u128::MAX.unbounded_shr((bound - 1).leading_zeros());
    loop {
        let low: u128 = rng.next_u64().into();
        let high: u128 = if mask >> 64 == 0 { 0 } else { rng.next_u64().into() };
        let candidate: u128 = (high << 64 | low) & mask;
        if candidate < bound {
            return candidate;
        }
    }
}

/// A Fisher–Yates shuffle that takes several indices from each word, after Brackett-Rozinsky and
/// Lemire. Every order is exactly as likely.
#[inline]
pub(crate) fn shuffle<T>(rng: &mut (impl Rng + ?Sized), items: &mut [T]) {
    // Far enough below 2^64 that a word is hardly ever rejected.
    const MOST_ORDERS: u64 = 1 << 56;
    let mut left: u64 = items.len() as u64;
    while left > 1 {
        let (mut orders, mut rest): (u64, u64) = (left, left - 1);
        while rest > 1 && orders.saturating_mul(rest) <= MOST_ORDERS {
            (orders, rest) = (orders * rest, rest - 1);
        }
        let mut word: u64 = loop {
            let word: u64 = rng.next_u64();
            let fraction: u64 = word.wrapping_mul(orders);
            if fraction >= orders || fraction >= orders.wrapping_neg() % orders {
                break word;
            }
        };
        while left > rest {
            let product: u128 = u128::from(word) * u128::from(left);
            (word, left) = (product as u64, left - 1);
            items.swap(left as usize, (product >> 64) as usize);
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
        /// White space around the text does not count. Exactly 64 hexadecimal digits are the seed
        /// itself, as it prints. Any other text is hashed with SHA-256, so letter case counts.
        pub fn new(text: &str) -> Self {
            let text: &str = text.trim_matches(crate::text::is_blank);
            Self::from_hex(text).unwrap_or_else(|| Self(Sha256::digest(text).into()))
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
