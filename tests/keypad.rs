//! The keypad knight.

mod oracle;
mod support;

use stagewise::keypad::{
    self, DialCounts, Dialer, Dials, Error, Key, KeySet, KnightMoves, Pad, Piece,
};
use stagewise::{BigUint, Budget, Leap, Rule, Seed, Stage, count_dials, to_decimal};
use support::{big, check, looks_uniform};

const PRIME: u64 = 1_000_000_007;

#[test]
fn the_key_may_be_a_number_a_character_or_a_key() {
    let count: BigUint = count_dials(4, 1).unwrap();
    assert_eq!(count, 26_u32.into());
    assert_eq!(
        [count_dials(4, '1'), count_dials(4, Key::One), count_dials(4, 1_u8)],
        [(); 3].map(|()| Ok(count.clone()))
    );
    assert_eq!(count_dials(4, 10).unwrap_err().to_string(), "10 is not a key; the keys are 0 to 9");
    assert!(
        count_dials(4, -1).is_err() && count_dials(4, '*').is_err() && "11".parse::<Key>().is_err()
    );
}

#[test]
fn small_counts_match_the_reference() {
    let table: [[u32; 10]; 21] = [
        [1, 1, 1, 1, 1, 1, 1, 1, 1, 1],
        [2, 2, 2, 2, 3, 0, 3, 2, 2, 2],
        [6, 5, 4, 5, 6, 0, 6, 5, 4, 5],
        [12, 10, 10, 10, 16, 0, 16, 10, 10, 10],
        [32, 26, 20, 26, 32, 0, 32, 26, 20, 26],
        [64, 52, 52, 52, 84, 0, 84, 52, 52, 52],
        [168, 136, 104, 136, 168, 0, 168, 136, 104, 136],
        [336, 272, 272, 272, 440, 0, 440, 272, 272, 272],
        [880, 712, 544, 712, 880, 0, 880, 712, 544, 712],
        [1760, 1424, 1424, 1424, 2304, 0, 2304, 1424, 1424, 1424],
        [4608, 3728, 2848, 3728, 4608, 0, 4608, 3728, 2848, 3728],
        [9216, 7456, 7456, 7456, 12064, 0, 12064, 7456, 7456, 7456],
        [24128, 19520, 14912, 19520, 24128, 0, 24128, 19520, 14912, 19520],
        [48256, 39040, 39040, 39040, 63168, 0, 63168, 39040, 39040, 39040],
        [126336, 102208, 78080, 102208, 126336, 0, 126336, 102208, 78080, 102208],
        [252672, 204416, 204416, 204416, 330752, 0, 330752, 204416, 204416, 204416],
        [661504, 535168, 408832, 535168, 661504, 0, 661504, 535168, 408832, 535168],
        [1323008, 1070336, 1070336, 1070336, 1731840, 0, 1731840, 1070336, 1070336, 1070336],
        [3463680, 2802176, 2140672, 2802176, 3463680, 0, 3463680, 2802176, 2140672, 2802176],
        [6927360, 5604352, 5604352, 5604352, 9068032, 0, 9068032, 5604352, 5604352, 5604352],
        [
            18136064, 14672384, 11208704, 14672384, 18136064, 0, 18136064, 14672384, 11208704,
            14672384,
        ],
    ];
    for (fuel, row) in (0..).zip(table) {
        let row = row.map(BigUint::from);
        assert_eq!(Key::ALL.map(|key| count_dials(fuel, key).unwrap()), row);
        assert_eq!(Dials::new().after(fuel).counts().into_array(), row);
    }
}

#[test]
fn large_counts_match_the_reference() {
    for (fuel, bits, remainder, head, tail) in [
        (1000, 1195, 272026526, "30136027596145197854", "39657165973410021376"),
        (10000, 11943, 449165884, "10065346790223748042", "87872376726016229376"),
        (100000, 119425, 874734560, "17388259777568473560", "98096039324078309376"),
        (1000000, 1194242, 660826190, "41165168008546770045", "46020012504699109376"),
    ] {
        let count = count_dials(fuel, 1).unwrap();
        assert_eq!((count.bits(), &count % PRIME), (bits, BigUint::from(remainder as u32)));
        let digits = to_decimal(&count);
        assert!(fuel > 100_000 || digits == count.to_string());
        assert!(digits.starts_with(head) && digits.ends_with(tail));
    }
    assert_eq!(keypad::count_dials_mod(10_000_000, 1, PRIME), Ok(439_398_844));
    let far = keypad::dial_counts_mod(10_u64.pow(18), PRIME).unwrap();
    assert_eq!(
        far.into_array(),
        [
            437887394, 701328257, 964769120, 701328257, 437887394, 0, 437887394, 701328257,
            964769120, 701328257
        ]
    );
    assert_eq!(keypad::dial_counts_mod(3_130, PRIME).unwrap().total(), 136_006_598);
}

#[test]
fn the_tuned_form_equals_the_plain_one() {
    for plain in Dials::new().iterate().take(400) {
        assert_eq!(keypad::dial_counts(plain.fuel()), Ok(plain.counts()));
        assert!(Key::ALL.iter().all(|&key| count_dials(plain.fuel(), key) == Ok(plain.count(key))));
    }
}

#[test]
fn modular_counts_are_the_remainders_of_exact_ones() {
    fn property(fuel: u16, digit: u8, modulus: u64) -> bool {
        let (fuel, key, modulus) = (u64::from(fuel) % 5_000, digit % 10, modulus.max(1));
        let total = keypad::dial_counts_mod(fuel, modulus).unwrap().total();
        count_dials(fuel, key).unwrap() % modulus
            == keypad::count_dials_mod(fuel, key, modulus).unwrap().into()
            && keypad::dial_counts(fuel).unwrap().total() % modulus == total.into()
    }
    check(100, property as fn(_, _, _) -> _);
}

#[test]
fn every_power_of_two_in_a_modulus_is_handled() {
    for fuel in 0..140 {
        let exact = keypad::dial_counts(fuel).unwrap();
        for modulus in (0..64).flat_map(|twos| [1, 5, u64::MAX].map(|odd| odd << twos)) {
            let expected = exact.clone().map(|count| u64::try_from(count % modulus).unwrap());
            assert_eq!(keypad::dial_counts_mod(fuel, modulus), Ok(expected), "{fuel} {modulus}");
        }
    }
}

#[test]
fn long_exact_jumps_agree_with_the_formula() {
    let ends = KnightMoves.tally::<BigUint>(Key::ALL).jump(400_001, &Budget::new()).unwrap();
    let counts: DialCounts = ends.into_iter().collect();
    assert!(counts == keypad::dial_counts(400_001).unwrap());
    assert!(
        counts.map(|count| u64::try_from(count % PRIME).unwrap())
            == keypad::dial_counts_mod(400_001, PRIME).unwrap()
    );
}

#[test]
fn counts_come_with_their_keys_from_either_end() {
    let counts = keypad::dial_counts_mod(3, 1_000).unwrap();
    assert_eq!(counts.iter().len(), 10);
    assert!(counts.iter().eq(Key::ALL.map(|key| (key, &counts[key]))));
    assert!(
        counts
            .clone()
            .into_iter()
            .rev()
            .eq(Key::ALL.map(|key| (key, counts[key])).into_iter().rev())
    );
}

#[test]
fn counts_read_back_and_name_their_faults() {
    for fuel in [0, 3, 20_001] {
        let (exact, modular) = (keypad::dial_counts(fuel), keypad::dial_counts_mod(fuel, 97));
        assert_eq!(exact.as_ref().unwrap().to_string().parse(), exact);
        assert_eq!(
            format!("{:4}", modular.as_ref().unwrap()).replace('\n', "\r\n").parse(),
            modular
        );
    }
    let printed = keypad::dial_counts(1).unwrap().to_string();
    let fault = |from, to| printed.replace(from, to).parse::<DialCounts>().unwrap_err().to_string();
    assert_eq!(
        fault("20", "21"),
        "line 11, column 8: expected the sum of the ten counts, found \"21\""
    );
    assert!(fault("5: 0\n", "").starts_with("line 6, column 1: expected the keys 0 to 9"));
    assert!(fault("4: 3", "4: -3").contains("plain digits"));
    assert!(fault("20", "20 7").contains("nothing after the total"));
}

#[test]
fn the_graph_and_its_sets_follow_from_the_pad() {
    let named = KnightMoves.edges().map(|(a, b)| (char::from(a), char::from(b)));
    assert!(named.eq(Dialer::default().edges()));
    for key in Key::ALL {
        assert_eq!(Key::from_square(key.square()), Some(key));
        assert_eq!(key.flip_column().square().x(), 2 - key.square().x());
        assert_eq!(key.flip_column().attacks(), key.attacks().flip_columns());
        assert_eq!(key.offset(i32::MIN, i32::MAX), None);
    }
    assert!(KeySet::FULL.subsets().map(u16::from).eq(0..1_024));
    for set in KeySet::FULL.subsets() {
        assert_eq!((set.len() + (!set).len(), set.to_string().parse()), (10, Ok(set)));
        let leaps = Leap::KNIGHT.offsets().map(|(dx, dy)| set.shift(dx as i32, dy as i32));
        assert_eq!(
            leaps.fold(KeySet::EMPTY, KeySet::union),
            set.iter().flat_map(Key::attacks).collect()
        );
    }
    assert!(["", "13", "1 *", "{1"].iter().all(|text| text.parse::<KeySet>().is_err()));
}

#[test]
fn the_largest_fuel_agrees_with_the_engines_jump() {
    for (fuel, modulus) in [u64::MAX, u64::MAX - 1].into_iter().flat_map(|f| {
        [1, 10, PRIME, (1 << 56) - 1, (1 << 56) + 1, 1 << 63, 3 << 62, u64::MAX - 1, u64::MAX]
            .map(|m| (f, m))
    }) {
        let ends = Dialer::default()
            .tally_mod('0'..='9', modulus)
            .unwrap()
            .jump(fuel, &Budget::new())
            .unwrap();
        let counts = keypad::dial_counts_mod(fuel, modulus).unwrap();
        assert_eq!(counts.into_array(), Key::ALL.map(|key| ends.get(&key.into()).get()));
    }
}

#[test]
fn symmetric_keys_agree_stage_by_stage() {
    fn property(fuel: u8) -> bool {
        let [_, k1, k2, k3, k4, _, k6, k7, k8, k9] =
            Dials::new().after(fuel.into()).counts().into_array();
        k1 == k3 && k1 == k7 && k1 == k9 && k2 == k8 && k4 == k6
    }
    check(100, property as fn(_) -> _);
}

#[test]
fn limits_are_refused_with_their_cause() {
    let error = count_dials(100_000_001, 1).unwrap_err();
    assert_eq!(error, Error::TooMuchFuel { fuel: 100_000_001, limit: 100_000_000 });
    assert!(error.to_string().contains("count_dials_mod"));
    assert!(keypad::dial_counts(u64::MAX).is_err());
    assert!(matches!(keypad::count_dials_mod(1, 1, 0), Err(Error::ZeroModulus(_))));
    let numbers = Dialer::default().numbers(1, ['*'], &Budget::new());
    assert_eq!(numbers.unwrap_err(), Error::NotOnPad { key: '*' });
}

#[test]
fn numbers_come_in_ascending_order_with_their_ranks() {
    for (fuel, key) in (0..8).flat_map(|fuel| ('0'..='9').map(move |key| (fuel, key))) {
        let numbers = Dialer::default().numbers(fuel, [key], &Budget::new()).unwrap();
        let expected = oracle::keypad::numbers(fuel, key);
        assert_eq!(numbers.iter().collect::<Vec<_>>(), expected);
        assert!(expected.iter().zip(0_u32..).all(|(n, rank)| numbers.rank(n) == Some(rank.into())));
        assert_eq!((numbers.rank(""), numbers.rank("55")), (None, None));
    }
    let any_start = Dialer::default().numbers(1, [Key::Nine, Key::One, Key::Nine], &Budget::new());
    assert_eq!(any_start.unwrap().iter().collect::<Vec<_>>(), ["16", "18", "92", "94"]);
    let long = Dialer::default().numbers(100, ['1'], &Budget::new()).unwrap();
    let expected = "16040404040404040604340606727618343816067272729434349404040676181618381816160618167606040676183406040";
    assert_eq!(long.unrank(big("1000000000000000000000000000000")).as_deref(), Some(expected));
}

#[test]
fn samples_are_uniform_where_a_random_walk_is_not() {
    let (dialer, budget, mut rng) = (Dialer::default(), Budget::new(), Seed::new("dial").rng());
    let numbers = dialer.numbers(6, ['1'], &budget).unwrap();
    let (mut fair, mut walked) = ([0; 136], [0; 136]);
    for _ in 0..20_000 {
        let rank = |number: &str| usize::try_from(numbers.rank(number).unwrap()).unwrap();
        fair[rank(&numbers.sample(&mut rng).unwrap())] += 1;
        let mut key = Key::One;
        let hops = (0..6).map(|_| {
            let choice = stagewise::rand_core::Rng::next_u32(&mut rng) as usize;
            key = key.neighbors().nth(choice % key.neighbors().count()).unwrap();
            char::from(key)
        });
        walked[rank(&std::iter::once('1').chain(hops).collect::<String>())] += 1;
    }
    assert!(looks_uniform(&fair) && !looks_uniform(&walked));
}

#[test]
fn pieces_slide_until_a_gap_and_leap_over_it() {
    let pad: Pad = "abc/d_e/fgh".parse().unwrap();
    let from_a = |piece: Piece| {
        let numbers = Dialer::new(pad.clone(), piece).numbers(1, ['a'], &Budget::new()).unwrap();
        numbers.iter().map(|number| number[1..].to_owned()).collect::<String>()
    };
    assert_eq!(
        [Piece::Rook, Piece::Queen, Piece::Bishop, Piece::King].map(from_a),
        ["bcdf", "bcdf", "", "bd"]
    );
    assert_eq!([Piece::KNIGHT, Leap::new(2, 2).unwrap().into()].map(from_a), ["eg", "h"]);
    assert_eq!(from_a(Leap::new(u32::MAX, 1).unwrap().into()), "");
    assert_eq!(pad.to_string().parse(), Ok(pad));
}

#[test]
fn a_faulty_pad_names_its_fault() {
    let message = |text: &str| text.parse::<Pad>().unwrap_err().to_string();
    assert_eq!(
        message("123\n456\n789\n 0"),
        "line 4, column 1: this row has 1 cells, and the first row has 3"
    );
    assert_eq!(
        message("12/.."),
        "line 1, column 5: expected a key not used before, or _ for a gap, found \".\""
    );
    assert!(message("__").contains("at least one key") && message("").contains("at least one key"));
}
