//! The semiring laws, for each weight.

use crate::support::big;
use crate::support::numbers::{fraction, two_to, words};
use stagewise::BigUint;
use stagewise::num_bigint::BigInt;
use stagewise::weight::{
    Checked, Counted, MaxPlus, MinPlus, Mod, Modulus, Polynomial, Prob, Residue, Weight,
};
use std::fmt::Debug;

fn assert_laws<W: Weight + Debug>(
    context: W::Context,
    same: impl Fn(&W, &W) -> bool,
    make: impl Fn(u64) -> W,
) {
    let (zero, one) = (W::zero(&context), W::one(&context));
    let times = |a: &W, b: &W| a.times(b, &context);
    let plus = |a: &W, b: &W| {
        let mut sum = a.clone();
        sum.plus(b, &context);
        sum
    };
    assert!(zero.is_zero());
    let mut weights = words().map(|word| match word % 13 {
        0 => zero.clone(),
        1 => one.clone(),
        _ => make(word >> 8),
    });
    for _ in 0..1_000 {
        let [a, b, c] = &[(); 3].map(|()| weights.next().unwrap());
        let laws = [
            ("plus associates", plus(&plus(a, b), c), plus(a, &plus(b, c))),
            ("plus commutes", plus(a, b), plus(b, a)),
            ("times associates", times(&times(a, b), c), times(a, &times(b, c))),
            ("left distribution", times(a, &plus(b, c)), plus(&times(a, b), &times(a, c))),
            ("right distribution", times(&plus(a, b), c), plus(&times(a, c), &times(b, c))),
            ("plus zero", plus(a, &zero), a.clone()),
            ("times one", times(a, &one), a.clone()),
            ("one times", times(&one, a), a.clone()),
            ("times zero", times(a, &zero), zero.clone()),
            ("zero times", times(&zero, a), zero.clone()),
        ];
        for (law, left, right) in laws {
            assert!(same(&left, &right), "{law}: {left:?}, {right:?} from {a:?}, {b:?}, {c:?}");
            assert_eq!(left.is_zero(), same(&left, &zero), "{left:?}");
        }
    }
}

fn assert_exact_laws<W: Weight<Context = ()> + PartialEq + Debug>(make: impl Fn(u64) -> W) {
    assert_laws((), W::eq, make);
}

fn small(word: u64) -> i32 {
    (word % 7) as i32 - 3
}

#[test]
fn hold_for_counts() {
    assert_exact_laws(|word| word % 2 == 0);
    assert_exact_laws(|word| BigUint::from(word).pow(3));
    assert_exact_laws(|word| BigInt::from(word).pow(2) * small(word));
    assert_exact_laws(|word| Checked::new(word as u8 >> (word >> 8 & 7)));
    assert_exact_laws(|word| Checked::new(word >> (word % 56)));
    assert_exact_laws(Mod::<1>::new);
    assert_exact_laws(Mod::<12>::new);
    assert_exact_laws(|word| -Mod::<{ u64::MAX }>::new(word));
    for modulus in [1, 6, 1_000_000_007, u64::MAX].map(|m| Modulus::new(m).unwrap()) {
        assert_laws(modulus, Residue::eq, |word| modulus.residue(!word));
    }
}

#[test]
fn hold_for_costs() {
    assert_exact_laws(|word| MinPlus::new(word as u8));
    assert_exact_laws(|word| MaxPlus::new(word as u8));
    assert_exact_laws(|word| MinPlus::new(small(word)));
    assert_exact_laws(|word| MaxPlus::new(f64::from(small(word)) / 4.0));
    assert_exact_laws(|word| Counted::new(MinPlus::new(small(word))));
    assert_exact_laws(|word| Counted::new(word % 3 > 0));
    assert_exact_laws(|word| Counted::with_ways(MaxPlus::new(small(word)), Mod::<4>::new(word)));
}

#[test]
fn hold_for_chances() {
    assert_exact_laws(|word| f64::from(small(word)) / 8.0);
    assert_exact_laws(|word| if word % 4 == 0 { f64::INFINITY } else { (word % 9) as f64 });
    assert_exact_laws(|word| fraction(small(word), word % 12 + 1));
    assert_exact_laws(|word| {
        fraction(BigInt::from(word).pow(3) * small(word), big("6").pow(word as u32 % 90))
    });
    let close = |&a: &Prob, &b: &Prob| a == b || (a / b).ln().abs() < 1e-15;
    for spread in [10, 600, 3_000, 1 << 50] {
        assert_laws((), close, |word| match word % 50 {
            0 => Prob::new(-1.0),
            _ => Prob::new(word as f64) * two_to((word % (2 * spread)) as i64 - spread as i64),
        });
    }
}

#[test]
fn hold_for_polynomials_and_pairs() {
    for gap in [1, 1_000, u64::MAX / 8] {
        let terms =
            |word: u64| (0..word % 5).map(move |i| ((word >> (3 * i + 3) & 7) * gap, word >> i));
        assert_exact_laws(|word| {
            Polynomial::from_iter(terms(word).map(|(p, c)| (p, Mod::<4>::new(c))))
        });
        assert_exact_laws(|word| {
            Polynomial::from_iter(terms(word).map(|(p, c)| (p, MinPlus::new(small(c)))))
        });
    }
    let modulus = Modulus::new(6).unwrap();
    assert_laws(modulus, Polynomial::eq, |word| {
        Polynomial::monomial(word % 5, modulus.residue(word))
    });
    assert_exact_laws(|word| (Mod::<4>::new(word), (word % 3 > 0, MinPlus::new(small(word)))));
}

#[test]
fn zero_times_nan_is_zero() {
    assert_eq!([0.0.times(&f64::NAN, &()), f64::NAN.times(&0.0, &())], [0.0, 0.0]);
    assert!(f64::NAN.times(&1.0, &()).is_nan());
}
