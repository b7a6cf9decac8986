//! Tree rules and lattices beside the plain loops that fill the same tables.

mod loops;
#[path = "../support/mod.rs"]
mod support;

use loops::{Grammar, PAIR_WEIGHT, SYMBOLS, can_pair};
use stagewise::engine::{Chart, Ways};
use stagewise::weight::{MaxPlus, MinPlus, Prob, Ranked};
use stagewise::{Budget, Seed, tree_rule, weighted_rule};
use std::hash::Hash;
use support::terrain::numbers;
use support::{race, race_by};

/// The total, the weight of the best tree, and its number of nodes.
fn solved<S: Clone + Eq + Hash, W: Ranked>(
    chart: Chart<S, W, impl Fn(S, &mut Ways<'_, S, W>)>,
) -> (W, W, usize) {
    let (tree, best) = chart.best_trees().next().unwrap();
    (chart.total(), best, tree.iter().count())
}

fn rounded(number: f64) -> String {
    format!("{number:.7e}")
}

/// Both sides make the chart. Only the number of trees that they take from it differs.
fn race_ranks<S: Clone + Eq + Hash, W: Ranked, F: Fn(S, &mut Ways<'_, S, W>)>(
    name: &str,
    chart: impl Fn() -> Chart<S, W, F>,
) {
    let best = |trees| chart().best_trees().take(trees).map(std::hint::black_box).count() == trees;
    race(&format!("{name}, the 1,000 best trees / the best one"), || best(1_000), || best(1));
}

fn matrix_chain(n: usize) {
    let side = &Vec::from_iter(numbers(n + 1, 100).iter().map(|side| side + 1))[..];
    let products = tree_rule(|(i, j): (usize, usize), ways| {
        if j == i + 1 {
            ways.add(MinPlus::new(0), []);
        }
        for k in i + 1..j {
            ways.add(MinPlus::new(side[i] * side[k] * side[j]), [(i, k), (k, j)]);
        }
    });
    let budget = &Budget::new();
    let dense = products.dense_grid([n + 1, n + 1], budget).unwrap();
    let chart = || dense.chart((0, n), budget).unwrap();
    let digest = |(_, best, nodes): (_, MinPlus<u64>, _)| (best.value().unwrap(), nodes);
    let by_hand = || loops::matrix_chain(side);
    race(&format!("matrix chain of {n}, best tree / loop"), || digest(solved(chart())), by_hand);
    let hashed = || digest(solved(products.chart((0, n), budget).unwrap()));
    race(&format!("matrix chain of {n}, hashed / dense loop"), hashed, by_hand);
    race_ranks(&format!("matrix chain of {n}"), chart);
}

fn parsing(n: usize) {
    let grammar = &Grammar::random(n);
    let parses = tree_rule(|(symbol, i, j): (usize, usize, usize), ways| {
        if j == i + 1 {
            ways.add(Prob::new(grammar.emits[i][symbol]), []);
        }
        for &(left, right, chance) in &grammar.rules[symbol] {
            for k in i + 1..j {
                ways.add(Prob::new(chance), [(left, i, k), (right, k, j)]);
            }
        }
    });
    let budget = &Budget::new();
    let dense = parses.dense_grid([SYMBOLS, n + 1, n + 1], budget).unwrap();
    let chart = || dense.chart((0, 0, n), budget).unwrap();
    race_by(
        &format!("CKY of {n} words, total and best tree / loop"),
        (
            || solved(chart()),
            |(total, best, nodes)| {
                ([total, best].map(|chance| rounded(chance.get().unwrap())), nodes)
            },
        ),
        (|| grammar.best_parse(), |(chances, nodes)| (chances.map(rounded), nodes)),
    );
    race_by(
        &format!("CKY of {n} words, marginals / inside-outside"),
        (|| chart().marginals(budget).unwrap().get(&(1, 2, 5)), rounded),
        (|| grammar.marginal((1, 2, 5)), rounded),
    );
    race_ranks(&format!("CKY of {n} words"), chart);
}

fn folding(n: usize) {
    let rna = &Vec::from_iter(numbers(n, 4).iter().map(|&base| base as u8))[..];
    let budget = &Budget::new();
    macro_rules! folds {
        ($unpaired:expr, $paired:expr) => {
            tree_rule(|(i, j): (usize, usize), ways| {
                ways.add($unpaired, (i < j).then_some((i + 1, j)));
                for k in i + 4..j {
                    if can_pair(rna[i], rna[k]) {
                        ways.add($paired, [(i + 1, k), (k + 1, j)]);
                    }
                }
            })
            .dense_grid([n + 1, n + 1], budget)
            .unwrap()
        };
    }
    let pairs = folds!(MaxPlus::new(0), MaxPlus::new(1));
    let chart = || pairs.chart((0, n), budget).unwrap();
    race_by(
        &format!("RNA of {n} bases, best tree / loop"),
        (|| solved(chart()), |(_, best, nodes)| (best.value().unwrap(), nodes)),
        (|| loops::most_pairs(rna), |answer| answer),
    );
    let chances = folds!(Prob::ONE, Prob::new(PAIR_WEIGHT));
    race_by(
        &format!("RNA of {n} bases, marginals / inside-outside"),
        (
            || chances.chart((0, n), budget).unwrap().marginals(budget).unwrap().get(&(9, n)),
            rounded,
        ),
        (|| loops::fold_marginal(rna, (9, n)), rounded),
    );
    race_ranks(&format!("RNA of {n} bases"), chart);
}

fn join_order(tables: u32) {
    let rows = &numbers(1 << tables, 1_000_000)[..];
    let plans = tree_rule(|set: usize, ways| {
        if set.is_power_of_two() {
            ways.add(MinPlus::new(0), []);
        }
        let rest = set & (set - 1);
        let mut right = rest;
        while right != 0 {
            ways.add(MinPlus::new(rows[set]), [set ^ right, right]);
            right = (right - 1) & rest;
        }
    });
    let budget = &Budget::new();
    let dense = plans.dense_grid([rows.len()], budget).unwrap();
    let chart = || dense.chart(rows.len() - 1, budget).unwrap();
    race_by(
        &format!("join order of {tables} tables, best tree / loop"),
        (|| solved(chart()), |(_, best, nodes)| (best.value().unwrap(), nodes)),
        (|| loops::join_order(rows), |answer| answer),
    );
    race_ranks(&format!("join order of {tables} tables"), chart);
}

/// The total, the ten best paths, the marginals and a sample. The other side does so ten times over
/// a tenth of the length, so a ratio of 1 is linear time.
fn long_lattices(n: usize) {
    let (chances, budget) = (&numbers(n + 4, 1_000)[..], &Budget::new());
    let pieces = |n: usize| {
        weighted_rule(move |at: usize| {
            let chance =
                move |to: usize| Prob::new((1 + chances[to] * at as u64 % 997) as f64 / 1e5);
            (at + 1..=n.min(at + 4)).map(move |to| (to, chance(to)))
        })
    };
    macro_rules! race_store {
        ($store:literal, $tally:expr) => {
            let ask_all = |n: usize| {
                let lattice = $tally(n).lattice(|&at| at == n, budget).unwrap();
                let drawn = lattice.sample(&mut Seed::new("bench").rng()).unwrap();
                lattice.best_paths().take(10).count() == 10
                    && (lattice.marginals(budget).unwrap().get(drawn.end()) - 1.0).abs() < 1e-6
            };
            let name = format!("lattice of {n}, {} / ten of a tenth", $store);
            race(&name, || ask_all(n), || (0..10).all(|_| ask_all(n / 10)));
        };
    }
    race_store!("dense", |n| pieces(n).tally([0]).dense(n + 1, budget).unwrap());
    race_store!("hashed", |n| pieces(n).tally([0]));
}

fn main() {
    matrix_chain(300);
    parsing(50);
    folding(500);
    join_order(16);
    long_lattices(100_000);
    long_lattices(1_000_000);
}
