//! Recurrences against the terms that plain steps give, and against published ones.

use crate::support::numbers::words;
use stagewise::engine::Recurrence;
use stagewise::num_bigint::BigInt;
use stagewise::weight::Mod;
use stagewise::{BigUint, Budget, GaveUp, Rule, Stage, rule, weighted_rule};

fn holds(recurrence: &Recurrence, terms: &[BigInt]) -> bool {
    terms.windows(recurrence.order() + 1).all(|terms| {
        let (last, earlier) = terms.split_last().unwrap();
        let products = earlier.iter().rev().zip(recurrence.coefficients()).map(|(a, c)| a * c);
        let excess = products.sum::<BigInt>() - last;
        recurrence.modulus().map_or(excess.clone(), |m| excess % m.get()) == BigInt::ZERO
    })
}

#[test]
fn recurrences_hold_for_the_terms_under_any_modulus() {
    let (mut words, budget) = (words(), Budget::new());
    for size in (1..60).map(|n| 1 + n % 9) {
        let targets =
            Vec::from_iter(words.by_ref().take(3 * size).map(|word| word as usize % (size + 4)));
        let moves =
            rule(|at: usize| targets[3 * at..][..3].iter().copied().filter(|&to| to < size));
        let mut tally = moves.tally::<BigInt>([0]);
        let (all, even) = (
            tally.recurrence(&budget).unwrap(),
            tally.recurrence_where(|at| at % 2 == 0, &budget).unwrap(),
        );
        assert!(even.order() <= all.order() && all.order() <= size);
        let (mut evens, mut lasts) = (vec![], vec![]);
        for _ in 0..40 {
            evens.push(tally.total_where(|at| at % 2 == 0));
            lasts.push(tally.get(&(size - 1)));
            tally.advance();
        }
        assert!(holds(&all, &evens) && holds(&all, &lasts) && holds(&even, &evens));
        for modulus in [1, 2, 12, 1_000_000_007, u64::MAX] {
            let tally = moves.tally_mod([0], modulus).unwrap();
            assert!(holds(&tally.recurrence(&budget).unwrap(), &lasts));
            assert!(holds(&tally.recurrence_where(|at| at % 2 == 0, &budget).unwrap(), &evens));
        }
    }
}

#[test]
fn domino_tilings_have_their_published_recurrence() {
    // OEIS A005178, the tilings of 4 by n. The state is the cells of the next row that are covered.
    let lies_flat = |cells: u8| [0b0000, 0b0011, 0b0110, 0b1100, 0b1111].contains(&cells);
    let rows = rule(|covered: u8| {
        (0..16).filter(move |next| next & covered == 0 && lies_flat(15 ^ next ^ covered))
    });
    let expected = "a(n) = a(n-1) + 5 a(n-2) + a(n-3) - a(n-4)";
    let exact =
        rows.tally::<BigUint>([0]).recurrence_where(|&covered| covered == 0, &Budget::new());
    assert_eq!(exact.unwrap().to_string(), format!("{expected} for n >= 4"));
    let modular = rows
        .tally::<Mod<998_244_353>>([0])
        .recurrence_where(|&covered| covered == 0, &Budget::new());
    assert_eq!(modular.unwrap().to_string(), format!("{expected} (mod 998244353) for n >= 4"));
}

#[test]
fn a_long_run_of_zeros_or_an_unlucky_prime_misleads_no_search() {
    let budget = Budget::new();
    let ring = rule(|at: u8| [(at + 1) % 50]).tally::<BigUint>([0]);
    assert_eq!(
        ring.recurrence_where(|&at| at == 49, &budget).unwrap().to_string(),
        "a(n) = a(n-50) for n >= 50"
    );
    assert_eq!(
        ring.recurrence_where(|_| false, &budget).unwrap().to_string(),
        "a(n) = 0 for n >= 0"
    );
    let ends = rule(|at: u8| at.checked_sub(1)).tally::<BigUint>([2]);
    assert_eq!(ends.recurrence(&budget).unwrap().to_string(), "a(n) = 0 for n >= 3");

    // The first prime that the search tries.
    let prime = BigInt::from((1_u64 << 62) - 57);
    let scaled = weighted_rule(|()| [((), -&prime)]).tally([()]);
    assert_eq!(
        scaled.recurrence(&budget).unwrap().to_string(),
        format!("a(n) = -{prime} a(n-1) for n >= 1")
    );
}

#[test]
fn endless_states_give_up() {
    let walk = rule(|x: i64| [x - 1, x + 1]).tally::<BigUint>([0]);
    assert_eq!(walk.recurrence(&Budget::new().with_steps(50)), Err(GaveUp::Steps { limit: 50 }));
}
