//! Operators, conversions and stored forms.

use stagewise::weight::{Checked, MaxPlus, MinPlus, Mod, Weight};

#[test]
fn operators_are_plus_and_times() {
    let counts = [200, 2, 3].map(Checked::<u8>::new);
    assert_eq!(u8::try_from(counts.iter().sum::<Checked<u8>>()), Ok(205));
    assert!(counts.into_iter().product::<Checked<u8>>() > Checked::new(u8::MAX));

    let mut count = (1..=6).map(Mod::<7>::new).product::<Mod<7>>();
    assert_eq!(count, -Mod::new(1));
    count += Mod::new(3);
    count *= Mod::new(5);
    count -= Mod::new(6);
    assert_eq!(u64::from(count), 4);
}

#[test]
fn conversions_still_infer_their_types() {
    let count = Mod::<7>::from(10) + 5.into() - "2".parse::<u64>().unwrap().into();
    assert_eq!((count * 2.into()).get(), 5);
}

#[test]
fn costs_sort_by_their_sums() {
    assert!(MinPlus::new(-1) < MinPlus::new(2) && MinPlus::new(i32::MAX - 1) < MinPlus::no_path());
    assert!(MaxPlus::new(-1) < MaxPlus::new(2) && MaxPlus::new(i32::MIN + 1) > MaxPlus::no_path());
    let lost = MinPlus::new(-100_i8).times(&MinPlus::new(-100), &());
    assert_eq!(lost.partial_cmp(&MinPlus::new(0)), None);
}

#[cfg(feature = "serde")]
mod stored {
    use super::*;
    use crate::support::numbers::{fraction, two_to};
    use serde::{Serialize, de::DeserializeOwned};
    use stagewise::weight::{Counted, Fraction, Modulus, Polynomial, Prob};
    use std::fmt::Debug;

    fn assert_stored<W: Serialize + DeserializeOwned + PartialEq + Debug>(weight: W, json: &str) {
        assert_eq!(serde_json::to_string(&weight).unwrap(), json);
        assert_eq!(serde_json::from_str::<W>(json).unwrap(), weight);
        let bytes = postcard::to_allocvec(&weight).unwrap();
        assert_eq!(postcard::from_bytes::<W>(&bytes).unwrap(), weight);
    }

    fn assert_refused<W: DeserializeOwned + Debug>(json: &str, reason: &str) {
        let message = serde_json::from_str::<W>(json).unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }

    #[test]
    fn every_weight_comes_back() {
        let most = Checked::new(u128::MAX);
        assert_stored((most, most + most), &format!(r#"["{}","overflow"]"#, u128::MAX));
        let modulus = Modulus::try_from(10).unwrap();
        assert_stored((Mod::<7>::new(9), modulus, modulus.residue(13)), r#"["2","10","3"]"#);
        let cost = MinPlus::new(-100_i8);
        assert_stored(
            [cost, cost.times(&cost, &()), MinPlus::no_path()],
            r#"["-100","overflow","none"]"#,
        );
        let gains = [0.1, f64::NEG_INFINITY, f64::NAN].map(MaxPlus::new);
        assert_stored(gains, r#"["0.1","none","NaN"]"#);
        assert_stored([two_to(-1_200), Prob::new(-1.0)], r#"["5.807713756217503e-362","invalid"]"#);
        assert_stored(Polynomial::monomial(3, fraction(-1, 2)), r#"[[3,"-1/2"]]"#);
        assert_stored(Counted::new(MinPlus::new(4_u32)), r#"{"best":"4","ways":[1]}"#);
    }

    #[test]
    fn loading_checks_the_value() {
        assert_refused::<Checked<u8>>(r#""256""#, "fits its type");
        assert_refused::<Mod<7>>(r#""7""#, "the limit is 6");
        assert_refused::<Modulus>(r#""0""#, "at least 1");
        assert_refused::<MinPlus<u8>>(r#""-1""#, "fits its type");
        assert_refused::<Prob>(r#""-0.5""#, "not negative");
        assert_refused::<Fraction>(r#""1/0""#, "denominator");
        assert_refused::<Polynomial<f64>>("[[2,0.5],[2,0.5]]", "must rise");
        assert_refused::<Counted<MinPlus<u8>>>(r#"{"best":"none","ways":[1]}"#, "must be 0");
    }
}

#[test]
fn a_spreadsheets_whole_number_is_a_count_or_a_cost() {
    use stagewise::weight::{Checked, MinPlus};

    assert_eq!("1.2E+01".parse(), Ok(Checked::new(12_u8)));
    assert_eq!("-3.0".parse(), Ok(MinPlus::new(-3_i8)));
    assert!("1E+03".parse::<Checked<u8>>().is_err() && "1E+40".parse::<Checked<u128>>().is_err());
    assert!("1.5E+00".parse::<MinPlus<i8>>().is_err());
}
