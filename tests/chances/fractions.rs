//! The arithmetic and the text of `Fraction`.

use crate::support::check;
use crate::support::numbers::fraction;
use stagewise::num_bigint::BigInt;
use stagewise::weight::Fraction;
use stagewise::{Stage, weighted_rule};

#[test]
fn agree_with_the_school_formulas() {
    fn property((a, b): (i64, u64), (c, d): (i64, u64), power: u8) {
        let [a, c] = [a, c].map(|n| BigInt::from(n).pow(u32::from(power % 4) + 1));
        let [b, d] = [b, d].map(|n| BigInt::from(n.max(1)).pow(u32::from(power % 5) + 1));
        let (x, y) = (fraction(a.clone(), b.clone()), fraction(c.clone(), d.clone()));
        let assert_is = |result: Fraction, above: BigInt, below: BigInt| {
            let denominator = BigInt::from(result.denominator().clone());
            assert_eq!(result.numerator() * below, above * &denominator);
            assert_eq!(num_integer::gcd(result.numerator().clone(), denominator), BigInt::ONE);
            assert_eq!(result.to_string().parse(), Ok(result));
        };
        assert_is(&x + &y, &a * &d + &c * &b, &b * &d);
        assert_is(&x - &y, &a * &d - &c * &b, &b * &d);
        assert_is(&x * &y, &a * &c, &b * &d);
        assert_is(&x + -&x, BigInt::ZERO, BigInt::ONE);
        match x.checked_div(&y) {
            Some(quotient) => assert_is(quotient, &a * &d, &b * &c),
            None => assert_eq!(c, BigInt::ZERO),
        }
        assert_eq!(x.cmp(&y), (a * d).cmp(&(c * b)));
    }
    check(100, property as fn(_, _, _));
}

#[test]
fn convert_to_the_nearest_float() {
    fn property(a: i32, b: u32) -> bool {
        fraction(a, b.max(1)).to_f64() == f64::from(a) / f64::from(b.max(1))
    }
    check(100, property as fn(_, _) -> _);
    for text in
        ["9007199254740993", "9007199254740993.0000000000000000000000001", "1e-400", "-1e400"]
    {
        assert_eq!(text.parse::<Fraction>().unwrap().to_f64(), text.parse::<f64>().unwrap());
    }
}

#[test]
fn print_and_parse() {
    let x = fraction(2, -3);
    assert_eq!(format!("{x}|{x:>6}|{x:.3}|{x:.0}|{:+}", -&x), "-2/3|  -2/3|-0.667|-1|+2/3");
    assert_eq!(format!("{:.3}|{}", fraction(1, 200), fraction(0, -5)), "0.005|0");
    for text in ["-3/4", " 6 / -8 ", "-.75", "-75e-2", "-1.5/2"] {
        assert_eq!(text.parse(), Ok(fraction(-3, 4)));
    }
    for bad in ["", "/", "1/", "1/2/3", "--1", "-+1", "1 1/2", "1e999999999", "x"] {
        assert!(bad.parse::<Fraction>().is_err(), "{bad}");
    }
    assert!("1/0".parse::<Fraction>().unwrap_err().to_string().contains("denominator"));
    assert!(Fraction::new(1, 0).unwrap_err().to_string().contains("denominator"));
}

#[test]
fn give_published_values() {
    let harmonic: Fraction = (1..=30).map(|n| fraction(1, n)).sum();
    assert_eq!(harmonic.to_string(), "9304682830147/2329089562800");

    // The determinant of the 6 by 6 Hilbert matrix, by elimination.
    let row = |i: usize| (1..=6).map(|j| fraction(1, i + j)).collect::<Vec<_>>();
    let mut rows: Vec<_> = (0..6).map(row).collect();
    for pivot in 0..6 {
        let above = rows[pivot].clone();
        for row in &mut rows[pivot + 1..] {
            let factor = &row[pivot] / &above[pivot];
            row.iter_mut().zip(&above).for_each(|(cell, upper)| *cell -= &factor * upper);
        }
    }
    let determinant: Fraction = (0..6).map(|i| &rows[i][i]).product();
    assert_eq!(determinant.to_string(), "1/186313420339200000");

    // Newton and Pepys: at least three sixes with eighteen dice.
    let throw = weighted_rule(|sixes: u8| [(sixes + 1, fraction(1, 6)), (sixes, fraction(5, 6))]);
    let chance = throw.tally([0]).after(18).total_where(|&sixes| sixes >= 3);
    assert_eq!(chance, fraction(60_666_401_980_916_u64, 101_559_956_668_416_u64));
}
