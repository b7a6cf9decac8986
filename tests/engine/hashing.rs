//! The state table's probes stay short. Each comparison of two states is one probe.

use stagewise::{Rule, Stage, Tally, rule};
use std::cell::Cell;
use std::hash::{Hash, Hasher};

const STATES: u64 = 60_000;

thread_local!(static COMPARISONS: Cell<u64> = const { Cell::new(0) });

#[derive(Clone, Eq)]
struct Counted<T>(T);

impl<T: PartialEq> PartialEq for Counted<T> {
    fn eq(&self, other: &Self) -> bool {
        COMPARISONS.set(COMPARISONS.get() + 1);
        self.0 == other.0
    }
}

impl<T: Hash> Hash for Counted<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

/// A table that clusters makes thousands of comparisons for each state.
fn assert_short_probes<T: Clone + Eq + Hash>(name: &str, key: impl Fn(u64) -> T) {
    COMPARISONS.set(0);
    let stay = rule(|state| [state]);
    let first: Tally<_, bool> = stay.tally((0..STATES).map(|n| Counted(key(n))));
    assert!(COMPARISONS.take() < 2 * STATES, "{name}");
    // A table filled from another in its order, from empty, is where open addressing goes quadratic.
    let copy = Tally::new(stay, first.after(1), ());
    assert_eq!(copy.len() as u64, STATES);
    assert!(COMPARISONS.take() < 4 * STATES, "{name}, filled from another table");
}

#[test]
fn multiples_of_a_power_of_two_spread_out() {
    for shift in 0..=48 {
        assert_short_probes(&format!("n << {shift}"), |n| n << shift);
    }
}

#[test]
fn packed_fields_spread_out() {
    for width in [4, 8, 13, 16] {
        let packed = |n: u64| (0..4).map(|i| (n >> (4 * i) & 15) << (width * i)).sum::<u64>();
        assert_short_probes(&format!("fields of {width} bits"), packed);
        assert_short_probes("both halves", |n| u128::from(packed(n)) * (1 << 64 | 1));
    }
}

#[test]
fn pairs_and_arrays_spread_out() {
    for shift in (0..=48).step_by(4) {
        assert_short_probes(&format!("pairs << {shift}"), |n| ((n % 256) << shift, n / 256));
        assert_short_probes(&format!("twins << {shift}"), |n| (n << shift, n << shift));
    }
    assert_short_probes("short pairs", |n| (n as u8, (n >> 8) as u8));
    assert_short_probes("arrays", |n| [0, 4, 8, 12].map(|shift| (n >> shift & 15) as u8));
}
