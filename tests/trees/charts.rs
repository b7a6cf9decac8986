//! Every question of a chart, on random rules.

use crate::{assert_close, dice};
use stagewise::engine::{Chart, Tree, Ways};
use stagewise::weight::{Fraction, MinPlus, Prob, Proportional, Ranked, Weight};
use stagewise::{BigUint, Budget, tree_rule};
use std::collections::{HashMap, HashSet};

/// The state and the choice of each node, in preorder.
type Nodes = Vec<(usize, usize)>;

/// For each state, its ways: a small number, of which 0 means no way, and the parts.
struct Table(Vec<Vec<(u32, Vec<usize>)>>);

const ROOT: usize = 5;

impl Table {
    fn random(seed: u64) -> Self {
        let mut below = dice(seed);
        let mut ways = |state: usize| {
            Vec::from_iter((0..below(4) + usize::from(state == ROOT)).map(|_| {
                let parts = if state == 0 { 0 } else { below(4) };
                (below(6) as u32, (0..parts).map(|_| below(state)).collect())
            }))
        };
        Self((0..=ROOT).map(&mut ways).collect())
    }

    /// All the trees in the order of their ranks, unless they are too many.
    fn trees(&self, state: usize) -> Option<Vec<Nodes>> {
        let mut all = Vec::new();
        for (choice, (_, parts)) in self.0[state].iter().enumerate().filter(|(_, way)| way.0 > 0) {
            let mut trees = vec![vec![(state, choice)]];
            for &part in parts {
                let below = self.trees(part).filter(|below| below.len() * trees.len() < 300)?;
                let joined =
                    |tree: &Nodes| Vec::from_iter(below.iter().map(|b| [&tree[..], b].concat()));
                trees = trees.iter().flat_map(joined).collect();
            }
            all.extend(trees);
        }
        Some(all)
    }

    fn weigh<W: Weight<Context = ()>>(&self, tree: &Nodes, weight: fn(u32) -> W) -> W {
        let weights = tree.iter().map(|&(state, choice)| weight(self.0[state][choice].0));
        weights.fold(W::one(&()), |product, weight| product.times(&weight, &()))
    }

    /// A hashed chart, a dense one, and one whose grid is too small.
    #[expect(clippy::type_complexity, reason = "an alias cannot name a closure")]
    fn charts<W: Weight<Context = ()>>(
        &self,
        weight: fn(u32) -> W,
    ) -> [Chart<usize, W, impl Fn(usize, &mut Ways<'_, usize, W>)>; 3] {
        let rule = tree_rule(move |state: usize, ways| {
            for (number, parts) in &self.0[state] {
                let weight = if *number == 0 { W::zero(&()) } else { weight(*number) };
                ways.add(weight, parts.iter().copied());
            }
        });
        let budget = &Budget::new();
        [0, ROOT + 1, 3]
            .map(|side| rule.dense_grid([side], budget).unwrap().chart(ROOT, budget).unwrap())
    }
}

fn cases() -> impl Iterator<Item = (Table, Vec<Nodes>)> {
    (0..600).map(Table::random).filter_map(|table| table.trees(ROOT).map(|trees| (table, trees)))
}

fn nodes(tree: &Tree<usize>) -> Nodes {
    let nodes = Vec::from_iter(tree.iter().map(|node| (*node.state(), node.choice())));
    let folded =
        tree.fold(|node, below| [vec![(*node.state(), node.choice())], below.concat()].concat());
    assert_eq!(folded, nodes);
    nodes
}

fn check_ranking<W: Ranked<Context = ()>>(weight: fn(u32) -> W, key: fn(&W) -> f64) {
    for (table, all) in cases() {
        let [hashed, dense, mixed] = table.charts(weight).map(|c| Vec::from_iter(c.best_trees()));
        assert!(hashed.is_sorted_by_key(|(_, weight)| -key(weight)));
        for (((tree, found), dense), mixed) in hashed.iter().zip(&dense).zip(&mixed) {
            assert_close(key(found), key(&table.weigh(&nodes(tree), weight)));
            assert!(*tree == dense.0 && *tree == mixed.0);
        }
        assert_eq!([hashed.len(), dense.len(), mixed.len()], [all.len(); 3]);
        let distinct: HashSet<Nodes> = hashed.iter().map(|(tree, _)| nodes(tree)).collect();
        assert_eq!(distinct, HashSet::from_iter(all));
    }
}

#[test]
fn the_cases_have_few_trees_and_many() {
    let sizes = Vec::from_iter(cases().map(|(_, all)| all.len()));
    assert!(sizes.contains(&0) && sizes.iter().filter(|&&size| size > 20).count() > 30);
}

#[test]
fn all_trees_come_once_and_best_first() {
    check_ranking(|n| MinPlus::new(n as i32 - 3), |cost| -f64::from(cost.value().unwrap()));
    check_ranking(|n| f64::from(n) / 7.0, |chance| *chance);
    check_ranking(|n| Prob::new(1e-17_f64.powi(n as i32)), |chance| chance.ln());
    check_ranking(BigUint::from, |count| count.share_of(&BigUint::ONE));
}

#[test]
fn each_state_has_the_sum_of_its_trees() {
    for (table, all) in cases() {
        for chart in table.charts(BigUint::from) {
            let sum = |trees: &[Nodes]| trees.iter().map(|t| table.weigh(t, BigUint::from)).sum();
            assert_eq!(chart.total(), sum(&all));
            for (state, value) in chart.iter() {
                assert_eq!([&value, &chart.get(&state)], [&sum(&table.trees(state).unwrap()); 2]);
            }
        }
    }
}

#[test]
fn trees_are_counted_and_numbered_in_order() {
    for (table, all) in cases() {
        for chart in table.charts(MinPlus::new) {
            assert_eq!(chart.count(&Budget::new()), Ok(all.len().into()));
            let trees = chart.trees(&Budget::new()).unwrap();
            assert_eq!(Vec::from_iter(trees.iter().map(|tree| nodes(&tree))), all);
            for (rank, tree) in trees.iter().enumerate() {
                assert_eq!((trees.rank(&tree), trees.unrank(rank)), (Ok(rank.into()), Ok(tree)));
            }
            assert_eq!(chart.best_tree(), Ok(chart.best_trees().next()));
        }
    }
}

fn check_marginals<W: Proportional<Context = ()>>(weight: fn(u32) -> W) {
    for (table, all) in cases() {
        let mut total = W::zero(&());
        all.iter().for_each(|tree| total.plus(&table.weigh(tree, weight), &()));
        let mut expected: HashMap<(usize, usize), f64> = HashMap::new();
        for tree in &all {
            let share = table.weigh(tree, weight).share_of(&total);
            tree.iter().for_each(|&node| *expected.entry(node).or_default() += share);
        }
        for chart in table.charts(weight) {
            let marginals = chart.marginals(&Budget::new()).unwrap();
            for state in 0..=ROOT {
                let of_state = || expected.iter().filter(|(node, _)| node.0 == state);
                assert_close(marginals.get(&state), of_state().map(|(_, uses)| uses).sum());
                assert_eq!(marginals.ways(&state).unwrap().len(), of_state().count());
                for way in marginals.ways(&state).unwrap() {
                    assert_close(way.marginal(), expected[&(state, way.choice())]);
                    assert_eq!(way.parts(), table.0[state][way.choice()].1);
                }
            }
            assert!(marginals.iter().all(|(state, uses)| uses == marginals.get(&state)));
        }
    }
}

#[test]
fn marginals_are_expected_uses() {
    check_marginals(|n| f64::from(n) / 7.0);
    check_marginals(|n| Prob::new(f64::from(n) / 7.0));
    check_marginals(|n| Prob::new(f64::from(n) * 1e-4));
    check_marginals(|n| Fraction::new(n, 7_u32).unwrap());
}

#[cfg(feature = "seed")]
#[test]
fn samples_follow_the_weights_or_are_uniform() {
    use crate::support::{fits_shares, looks_uniform};

    let rng = &mut stagewise::Seed::new("trees").rng();
    let weight = |n| 1.0 + f64::from(n) / 9.0;
    for (table, all) in cases().filter(|(_, all)| all.len() < 20).take(80) {
        let [_, chart, _] = table.charts(weight);
        let trees = chart.trees(&Budget::new()).unwrap();
        if all.len() < 2 {
            assert_eq!([chart.sample(rng), trees.sample(rng)], [trees.unrank(0), trees.unrank(0)]);
            continue;
        }
        let [mut weighted, mut uniform] = [vec![0; all.len()], vec![0; all.len()]];
        let place = |tree: Result<Tree<usize>, _>| {
            let nodes = nodes(&tree.unwrap());
            all.iter().position(|known| *known == nodes).unwrap()
        };
        for _ in 0..1_000 {
            weighted[place(chart.sample(rng))] += 1;
            uniform[place(trees.sample(rng))] += 1;
        }
        let shares = Vec::from_iter(all.iter().map(|t| table.weigh(t, weight) / chart.total()));
        assert!(fits_shares(&weighted, &shares) && looks_uniform(&uniform));
    }
}
