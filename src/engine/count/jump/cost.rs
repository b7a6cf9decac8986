//! Estimates of each way to jump, in about nanoseconds. They depend on no clock, so the same call
//! always takes the same way.

pub(super) struct Costs {
    pub(super) states: usize,
    pub(super) edges: usize,
    /// The states in use and their moves.
    pub(super) work: usize,
    pub(super) steps: u64,
    /// `None` for weights of a fixed size.
    pub(super) lengths: Option<Lengths>,
}

/// How long exact counts are, and how fast they grow.
#[derive(Clone, Copy)]
pub(super) struct Lengths {
    pub(super) bits: f64,
    pub(super) bits_a_step: f64,
}

const SMALL_SUM: f64 = 2.0;
const MODULAR_PRODUCT: f64 = 6.0;

impl Costs {
    pub(super) fn favor_matrix(&self) -> bool {
        let states = self.states as f64;
        self.squarings() * states * states * states < self.work_of_steps()
    }

    /// The highest order at which a recurrence beats plain steps, and at which a search that finds
    /// none has wasted little.
    pub(super) fn longest_recurrence(&self) -> usize {
        let by_steps = self.work_of_steps() * self.sum(self.steps as f64 / 2.0);
        let pays = |order: usize| {
            self.search(order as f64) <= by_steps / 8.0
                && self.recurrence(order as f64) <= 0.75 * by_steps
        };
        (0..usize::BITS - self.states.leading_zeros()).rev().fold(0, |order, bit| {
            let longer = order | 1 << bit;
            if longer <= self.states && pays(longer) { longer } else { order }
        })
    }

    fn work_of_steps(&self) -> f64 {
        self.steps as f64 * self.work as f64
    }

    fn squarings(&self) -> f64 {
        f64::from(self.steps.ilog2() + 1)
    }

    /// One run of Berlekamp and Massey's algorithm.
    fn search(&self, order: f64) -> f64 {
        let stage = self.edges as f64 * SMALL_SUM + (self.states as f64 + order) * MODULAR_PRODUCT;
        (2.0 * order + 16.0) * stage
    }

    fn recurrence(&self, order: f64) -> f64 {
        let steps = self.steps as f64;
        let primes =
            self.lengths.map_or(1.0, |lengths| 2.0 + order * (lengths.bits_a_step + 1.0) / 61.0);
        let stages = 2.0 * order * self.edges as f64 * self.sum(order);
        let combinations =
            order * self.states as f64 * (self.product(order, order) + self.product(steps, order));
        let powers = 2.0 * self.squarings() * self.product(0.0, 0.0)
            + 1.5 * self.product(steps / 2.0, steps / 2.0)
            + 2.0 * self.product(steps, order);
        primes * self.search(order) + stages + combinations + order * order * powers
    }

    /// The 64-bit words of a count after some more steps.
    fn words(lengths: Lengths, steps: f64) -> f64 {
        1.0 + (lengths.bits + steps * lengths.bits_a_step) / 64.0
    }

    fn sum(&self, steps: f64) -> f64 {
        self.lengths.map_or(SMALL_SUM, |lengths| 8.0 + 0.6 * Self::words(lengths, steps))
    }

    /// The product of the counts after two numbers of steps.
    fn product(&self, steps: f64, other_steps: f64) -> f64 {
        self.lengths.map_or(MODULAR_PRODUCT, |lengths| {
            let long = Self::words(lengths, steps.max(other_steps));
            let short = Self::words(lengths, steps.min(other_steps));
            // Karatsuba's and Toom's methods take over from the schoolbook's at some dozens of words.
            30.0 + 1.2 * long * short.min(7.0 * (short as u128).isqrt() as f64)
        })
    }
}
