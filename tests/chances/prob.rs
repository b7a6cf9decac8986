//! The arithmetic and the text of `Prob`.

use crate::support::big;
use crate::support::numbers::{two_to, words};
use stagewise::weight::Prob;
use stagewise::{BigUint, Budget, Rule, Stage, rule, weighted_rule};
use std::collections::HashSet;

fn floats() -> impl Iterator<Item = f64> {
    words().map(|word| f64::from_bits(word >> 1)).filter(|value| value.is_normal())
}

#[test]
fn rounds_and_sorts_as_f64_does_at_any_scale() {
    for ((a, b), word) in floats().zip(floats().skip(1)).zip(words().skip(2)).take(5_000) {
        // Half of the pairs are close enough for both to show in their sum.
        let b = if word % 2 == 0 { b } else { a * (1.0 / (word % 1_000 + 2) as f64) };
        let scale = two_to(word as i64 >> (word % 60 + 2));
        let (far_a, far_b) = (Prob::new(a) * scale, scale * Prob::new(b));
        let results = [
            ((far_a + far_b) / scale, a + b),
            (far_a * far_b / scale / scale, a * b),
            (far_a / far_b, a / b),
        ];
        for (ours, expected) in results.into_iter().filter(|(_, float)| !float.is_subnormal()) {
            assert_eq!(ours.get(), Ok(expected), "{a:e}, {b:e} at {scale}");
        }
        assert_eq!(far_a.cmp(&far_b), a.total_cmp(&b));
        assert!(Prob::ZERO < far_a);
    }
}

#[test]
fn equal_values_have_one_hash_and_one_logarithm() {
    for value in [Prob::ZERO, Prob::new(-0.0), Prob::new(0.3), Prob::new(1e-300), two_to(-5_000)] {
        let forms = [0, 700, -700, 1_030, -9_999].map(|n| value * two_to(n) * two_to(-n));
        assert_eq!(HashSet::from(forms), HashSet::from([value]));
        assert_eq!(forms.map(Prob::ln), [value.ln(); 5]);
        assert_eq!(forms.map(|form| form.cmp(&value).is_eq()), [true; 5]);
    }
}

#[test]
fn logarithms_go_both_ways() {
    for size in [0.0_f64, 0.5, 707.9, 708.1, 745.2, 1e4, 123_456.789, 1e12, 1e18, 3e21] {
        for ln in [size, -size] {
            assert!((Prob::from_ln(ln).ln() - ln).abs() <= 3e-16 * size, "{ln}");
        }
    }
    assert!((two_to(-1_000_000).ln() + 693_147.180_559_945_3).abs() < 1e-9);
    assert_eq!(Prob::from_ln(f64::NEG_INFINITY), Prob::ZERO);
    assert_eq!(Prob::ZERO.ln(), f64::NEG_INFINITY);
    assert_eq!(Prob::from_ln(-1e300), Prob::ZERO);
    assert!([1e300, f64::INFINITY, f64::NAN].iter().all(|&ln| Prob::from_ln(ln).get().is_err()));
}

#[test]
fn a_bad_number_sticks_and_is_named() {
    for (bad, name) in [(f64::NAN, "NaN"), (-0.25, "-0.25"), (f64::INFINITY, "inf")] {
        let (invalid, tiny) = (Prob::new(bad), two_to(-5_000));
        let results = [
            invalid + tiny,
            tiny + invalid,
            Prob::ZERO + invalid,
            invalid * invalid,
            tiny * invalid,
            tiny / invalid,
            invalid / tiny,
        ];
        for result in results {
            assert!(result.get().unwrap_err().to_string().contains(name));
            assert!(result.ln().is_nan() && result > two_to(5_000));
            assert_eq!(result.to_string(), "invalid");
        }
        assert_eq!(Prob::try_from(bad).unwrap_err().value().to_bits(), bad.to_bits());
        assert_eq!(invalid * Prob::ZERO, Prob::ZERO);
    }
    assert!([Prob::ONE, Prob::ZERO].iter().all(|&p| (p / Prob::ZERO).get().is_err()));

    let moves = weighted_rule(|at: u8| [(at, Prob::ONE), (9, Prob::new(-1.0))]);
    let tally = moves.tally([0]).after(3);
    assert_eq!((tally.get(&0).get(), tally.get(&9).get().is_err()), (Ok(1.0), true));
}

#[test]
fn prints_the_digits_that_exact_integers_have() {
    for exponent in [1_025, 1_200, 4_321, 100_000] {
        // 2^-n is 5^n / 10^n.
        for (base, sign, shift) in [(2_u8, 1, 0), (5, -1, exponent)] {
            let digits = BigUint::from(base).pow(exponent as u32).to_string();
            let leading = (big(&digits[..31]) + 5_u8).to_string();
            let power = digits.len() as i64 - 1 - shift;
            let expected = format!("{}.{}e{power}", &leading[..1], &leading[1..30]);
            assert_eq!(format!("{:.29}", two_to(sign * exponent)), expected);
        }
    }
    // The Mersenne prime 2^82589933 - 1 has 24,862,048 digits, and starts with 148894445742.
    assert_eq!(format!("{:.11}", two_to(82_589_933)), "1.48894445742e24862047");
    let nearly_ten: Prob = "9.96e-500".parse().unwrap();
    assert_eq!(
        format!("{nearly_ten:.1}|{nearly_ten:.0}|{nearly_ten:>11}"),
        "1.0e-499|1e-499|  9.96e-500"
    );
    let plain = [0.0, 0.25, 1e-5, 1e16].map(|value| Prob::new(value).to_string());
    assert_eq!(plain, ["0", "0.25", "1e-5", "1e16"]);
}

#[test]
fn reads_back_what_it_prints() {
    let far = floats().zip(words().skip(1)).take(500);
    let far = far.map(|(value, word)| Prob::new(value) * two_to(word as i64 >> (word % 64)));
    let edges = [5e-324, f64::MIN_POSITIVE, f64::MAX].map(Prob::new);
    let near_edges = edges.map(|edge| edge * Prob::new(1.0 - f64::EPSILON / 2.0));
    for chance in far.chain(edges).chain(near_edges).chain([Prob::from_ln(-3e21)]) {
        assert_eq!(chance.to_string().parse(), Ok(chance));
    }
    for bad in [
        "",
        ".",
        "-1",
        "NaN",
        "inf",
        "1e",
        "1_0",
        "1e-99999999999999999999999",
        "1e9999999999999999999999",
    ] {
        assert!(bad.parse::<Prob>().is_err(), "{bad}");
    }
}

#[test]
fn lasts_for_a_million_steps_in_either_direction() {
    let moves = weighted_rule(|at: bool| [(at, Prob::new(0.125)), (!at, Prob::new(0.125))]);
    assert_eq!(moves.tally([false]).after(1_000_000).total(), two_to(-2_000_000));
    assert_eq!(rule(|()| [(), ()]).tally::<Prob>([()]).after(5_000).total(), two_to(5_000));
}

#[test]
fn a_jump_neither_drifts_nor_loses_a_tiny_chance() {
    let weather = weighted_rule(|state: u8| match state {
        0 => vec![(0, Prob::new(0.9)), (1, Prob::new(0.1)), (2, two_to(-5_000))],
        1 => vec![(1, Prob::new(0.7)), (0, Prob::new(0.3))],
        _ => vec![(0, Prob::ONE)],
    });
    let far = weather.tally([0]).jump(10_u64.pow(18), &Budget::new()).unwrap();
    for chance in [far.get(&0), far.get(&2) * two_to(5_000)] {
        assert!((chance.get().unwrap() - 0.75).abs() < 1e-14, "{chance}");
    }

    let leak = weighted_rule(|at: bool| [(at, Prob::new(0.125)), (!at, Prob::new(0.125))]);
    let left = leak.tally([false]).jump(1 << 60, &Budget::new()).unwrap();
    assert_eq!(left.total(), two_to(-(1 << 61)));
}
