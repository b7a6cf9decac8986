//! Seeded sequences and signals, which the tests and the benchmarks share.

pub const DNA: &[u8] = b"ACGT";
pub const AMINO_ACIDS: &[u8] = b"ARNDCQEGHILKMFPSTWYV";

/// Knuth's linear congruential generator for MMIX, of which only the high bits are used.
pub struct Random(pub u64);

impl Random {
    /// A number from 0 up to 1.
    pub fn unit(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn below(&mut self, end: usize) -> usize {
        (self.unit() * end as f64) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn sequence<T: Copy>(&mut self, alphabet: &[T], len: usize) -> Vec<T> {
        (0..len).map(|_| self.pick(alphabet)).collect()
    }

    /// A copy of `len` elements, with one in ten replaced and a short gap in every fifty.
    pub fn relative<T: Copy>(&mut self, of: &[T], alphabet: &[T], len: usize) -> Vec<T> {
        let (mut copy, mut next): (Vec<T>, usize) = (Vec::new(), 0);
        while copy.len() < len {
            let gap: usize = 1 + self.below(5);
            match (self.below(100), of.get(next)) {
                (0, _) | (_, None) => copy.extend(self.sequence(alphabet, gap)),
                (1, _) => next += gap,
                (roll, Some(&element)) => {
                    copy.push(if roll < 12 { self.pick(alphabet) } else { element });
                    next += 1;
                }
            }
        }
        copy.truncate(len);
        copy
    }

    /// Noise of variance 1 about a level that jumps once in `spacing` samples, on average.
    pub fn signal(&mut self, len: usize, spacing: usize) -> Vec<f64> {
        let mut level: f64 = 0.0;
        let sample = |_| {
            if self.below(spacing) == 0 {
                level = 10.0 * self.unit() - 5.0;
            }
            level + (0..12).map(|_| self.unit()).sum::<f64>() - 6.0
        };
        (0..len).map(sample).collect()
    }
}

/// The squared error of a range of `values` about its mean, from running sums.
pub fn squared_error(values: &[f64]) -> impl Fn(usize, usize) -> f64 + use<> {
    let mut sums: Vec<(f64, f64)> = vec![(0.0, 0.0)];
    for (index, value) in values.iter().enumerate() {
        sums.push((sums[index].0 + value, sums[index].1 + value * value));
    }
    move |start, end| {
        let (sum, squares) = (sums[end].0 - sums[start].0, sums[end].1 - sums[start].1);
        squares - sum * sum / (end - start) as f64
    }
}
