//! The answers that each weight gives in a tally.

use crate::support::check;
use crate::support::numbers::{fraction, two_to};
use stagewise::weight::{Checked, Counted, MaxPlus, MinPlus, Polynomial, Prob, Weight};
use stagewise::{BigUint, Stage, weighted_rule};
use std::collections::BTreeMap;

/// The moves of a graph on five states, each with a small label.
type Edges = [(u8, u8, u8)];

fn moves(edges: &Edges, at: u8) -> impl Iterator<Item = (u8, u64)> {
    let out = edges.iter().filter(move |edge| edge.0 % 5 == at);
    out.map(|&(_, to, label)| (to % 5, u64::from(label % 4)))
}

/// The labels along each path of this many moves.
fn every_path(edges: &Edges, at: u8, steps: u64) -> Vec<Vec<u64>> {
    if steps == 0 {
        return vec![vec![]];
    }
    let after = |(to, label)| {
        every_path(edges, to, steps - 1).into_iter().map(move |rest| [vec![label], rest].concat())
    };
    moves(edges, at).flat_map(after).collect()
}

fn total<W: Weight<Context = ()>>(edges: &Edges, steps: u64, weigh: fn(u64) -> W) -> W {
    let rule = weighted_rule(|at| moves(edges, at).map(|(to, label)| (to, weigh(label))));
    rule.tally([0]).after(steps).total()
}

#[test]
fn agree_with_a_list_of_every_path() {
    fn property(edges: Vec<(u8, u8, u8)>, steps: u64) {
        let (edges, steps) = (&edges[..edges.len().min(14)], steps % 5);
        let paths = every_path(edges, 0, steps);
        let mut by_score = BTreeMap::new();
        paths.iter().for_each(|path| *by_score.entry(path.iter().sum()).or_insert(0_u64) += 1);

        let scores = total(edges, steps, |label| Polynomial::monomial(label, Checked::new(1)));
        assert!(scores.terms().map(|(score, n)| (score, n.get().unwrap())).eq(by_score.clone()));

        let (cheapest, all) =
            total(edges, steps, |label| (Counted::new(MinPlus::new(label)), BigUint::ONE));
        let least = by_score.first_key_value();
        assert_eq!(cheapest.best().get(), Ok(least.map(|(&score, _)| score)));
        assert_eq!(cheapest.ways(), Ok(&least.map_or(0, |(_, &ways)| ways).into()));
        assert_eq!(all, paths.len().into());

        // A move's chance is its label in sevenths, and for `Prob` 2^-2000 of that.
        let sevenths: u64 = paths.iter().map(|path| path.iter().product::<u64>()).sum();
        let exact = total(edges, steps, |label| fraction(label, 7));
        assert_eq!(exact, fraction(sevenths, 7_u64.pow(steps as u32)));
        let tiny = total(edges, steps, |label| Prob::new(label as f64 / 7.0) * two_to(-2_000));
        let chance = (tiny * two_to(2_000 * steps as i64)).get().unwrap();
        assert!((chance - exact.to_f64()).abs() <= 1e-14 * chance);
    }
    check(30, property as fn(_, _));
}

#[test]
fn polynomials_give_published_distributions() {
    // The Mahonian numbers: permutations of five things by their inversions.
    let insert = weighted_rule(|placed: u64| {
        (0..=placed)
            .map(move |passed| (placed + 1, Polynomial::monomial(passed, Checked::new(1_u32))))
    });
    let inversions = insert.tally([0]).after(5).total();
    let counts: Vec<_> = (0..12).map(|n| inversions.coefficient(n).get().unwrap()).collect();
    assert_eq!(counts, [1, 4, 9, 15, 20, 22, 20, 15, 9, 4, 1, 0]);

    // Sicherman's dice have the sums of two ordinary ones.
    let die = |faces: [u64; 6]| Polynomial::from_iter(faces.map(|face| (face, fraction(1, 6))));
    let ordinary = die([1, 2, 3, 4, 5, 6]);
    assert_eq!(die([1, 2, 2, 3, 3, 4]) * die([8, 6, 5, 4, 3, 1]), &ordinary * &ordinary);
}

#[test]
fn a_power_never_wraps() {
    let far = Polynomial::from_iter([(1, 1.0), (u64::MAX - 1, 1.0)]);
    assert_eq!(&far * &far, Polynomial::from_iter([(2, 1.0), (u64::MAX, 3.0)]));
}

#[test]
fn ties_are_unknown_after_an_overflow() {
    fn twice_or_once<W: Weight<Context = ()>>(weight: &W) -> W {
        let mut either = weight.times(weight, &());
        either.plus(weight, &());
        either
    }
    assert!(twice_or_once(&Counted::new(MaxPlus::new(200_u8))).ways().is_err());
    let cost = Counted::new(MinPlus::new(200_u8));
    assert_eq!(twice_or_once(&cost), cost);
    assert!(Counted::new(MinPlus::new(f64::NAN)).ways().is_err());
}

#[test]
fn heap_bytes_count_every_part() {
    let long = (BigUint::ONE << 8_000_u32) - 1_u8;
    let bytes = long.heap_bytes();
    assert!((1_000..1_500).contains(&bytes));
    assert_eq!(fraction(long.clone(), &long - 1_u8).heap_bytes(), 2 * bytes);
    assert_eq!((long.clone(), (Prob::ONE, long.clone())).heap_bytes(), 2 * bytes);
    assert_eq!(Counted::with_ways(MinPlus::new(1), long.clone()).heap_bytes(), bytes);
    let terms = Polynomial::from_iter([0, 5, 1 << 60].map(|power| (power, long.clone())));
    assert_eq!(terms.heap_bytes(), 3 * (bytes + size_of::<(u64, BigUint)>()));
}
