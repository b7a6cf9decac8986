//! Depth, range, budgets and faulty rules.

use crate::assert_close;
use stagewise::engine::{Missing, Ways};
use stagewise::weight::{Checked, MinPlus, Prob, Weight};
use stagewise::{BigUint, Budget, GaveUp, tree_rule};
use std::cell::{Cell, RefCell};
use std::hash::{Hash, Hasher};

/// Every binary tree over a span, with one weight for each way.
#[expect(clippy::type_complexity, reason = "an alias cannot name a closure")]
fn brackets<W: Weight>(weight: W) -> impl Fn((u32, u32), &mut Ways<'_, (u32, u32), W>) {
    move |(i, j), ways| {
        if j == i + 1 {
            ways.add(weight.clone(), []);
        }
        (i + 1..j).for_each(|k| ways.add(weight.clone(), [(i, k), (k, j)]));
    }
}

fn cause<W: Weight<Context = ()>>(weight: W, n: u32, budget: &Budget) -> Option<GaveUp> {
    let rule = tree_rule(brackets(weight));
    let dense = rule.dense_grid([n as usize + 1; 2], &Budget::new()).unwrap();
    let [hashed, dense] =
        [rule, dense].map(|rule| rule.chart((0, n), budget).err().map(GaveUp::from));
    assert_eq!(hashed.is_some(), dense.is_some());
    dense
}

#[test]
fn a_tree_may_be_far_deeper_than_the_stack() {
    // That is about one byte for each level, and the least frame takes sixteen.
    let thread = std::thread::Builder::new().stack_size(128 << 10);
    thread.spawn(|| ask_about_a_comb(100_000)).unwrap().join().unwrap();
}

#[test]
#[ignore = "slow"]
fn a_tree_may_be_a_million_deep() {
    ask_about_a_comb(1_000_000);
}

fn ask_about_a_comb(n: u32) {
    let budget = &Budget::new();
    let comb = tree_rule(|at: u32, ways| match at {
        0 => ways.add(MinPlus::new(0), []),
        _ => ways.add(MinPlus::new(1), [at - 1, 0]),
    });
    let chart = comb.chart(n, budget).unwrap();
    let (tree, cost) = chart.best_trees().next().unwrap();
    assert_eq!(cost, MinPlus::new(n));
    assert_eq!(tree.fold(|_, below: Vec<u32>| below.first().map_or(0, |depth| depth + 1)), n);
    assert!(chart.trees(budget).unwrap().unrank(0) == Ok(tree.clone()));
    assert_eq!(format!("{tree:?}").matches(']').count(), n as usize);
}

#[test]
fn a_tree_of_another_chart_has_no_rank() {
    let budget = &Budget::new();
    let splits = |least: u32| {
        tree_rule(move |n: u32, ways| {
            ways.add(true, []);
            (least..n).for_each(|k| ways.add(true, [k, n - k]));
        })
    };
    let (own, other) = (splits(2).chart(4, budget).unwrap(), splits(1).chart(4, budget).unwrap());
    let (own, other) = (own.trees(budget).unwrap(), other.trees(budget).unwrap());
    let ranks = Vec::from_iter(other.iter().map(|tree| own.rank(&tree)));
    assert_eq!(ranks[0], Ok(0_u32.into()));
    assert!(ranks[1..].iter().all(|rank| *rank == Err(Missing::NoSolution)) && ranks.len() == 15);
}

#[test]
fn a_deep_outline_stops_indenting() {
    let chain = tree_rule(|at: u32, ways| ways.add(true, at.checked_sub(1)));
    let (tree, _) = chain.chart(20_000, &Budget::new()).unwrap().best_trees().next().unwrap();
    assert!(tree.to_string().ends_with(&format!("\n{:80}[depth 20000] 0 #0", "")));
    assert!(tree.to_dot().ends_with("  20000 [label=\"0\"];\n  19999 -> 20000;\n}\n"));
}

#[test]
fn a_part_outside_the_grid_or_in_a_taken_cell_is_not_mistaken_for_another() {
    /// Its `Hash` does not show the flag, so two states claim each cell.
    #[derive(Clone, Copy, PartialEq, Eq)]
    struct Twin(i64, bool);

    impl Hash for Twin {
        fn hash<H: Hasher>(&self, hasher: &mut H) {
            self.0.hash(hasher);
        }
    }

    fn check<S: Copy + Eq + Hash + 'static>(make: fn(i64) -> S) {
        let numbers = [0, 1, 2, 3, 4, 7, -1, i64::MIN, i64::MAX];
        let all = Vec::from_iter(numbers.iter().flat_map(|&a| numbers.map(|b| (make(a), make(b)))));
        let rule = tree_rule(|state: (S, S), ways| {
            let place = all.iter().position(|&known| known == state).unwrap();
            ways.add(BigUint::from(place + 1), []);
            all[..place].iter().for_each(|&part| ways.add(BigUint::ONE, [part]));
        });
        let budget = &Budget::new();
        let [hashed, dense] = [rule.clone(), rule.dense_grid([4, 4], budget).unwrap()]
            .map(|rule| rule.chart(all[80], budget).ok().unwrap().total());
        assert_eq!([hashed, dense], [(); 2].map(|()| (BigUint::ONE << 81) - 1_u32));
    }
    check(|number| number);
    check(|number| Twin(number >> 1, number & 1 == 0));
}

#[test]
fn a_way_may_have_very_many_parts() {
    let star = tree_rule(|at: u32, ways| match at {
        0 => ways.add(MinPlus::new(0), 1..50_000),
        _ => [0, at].into_iter().for_each(|cost| ways.add(MinPlus::new(cost), [])),
    });
    let chart = star.chart(0, &Budget::new()).unwrap();
    let costs = chart.best_trees().take(7).map(|(_, cost)| cost.value().unwrap());
    assert_eq!(Vec::from_iter(costs), [0, 1, 2, 3, 3, 4, 4]);
    assert_eq!(chart.count(&Budget::new()), Ok(BigUint::ONE << 49_999));
}

#[test]
fn the_best_trees_end_early_and_say_why_if_the_rule_changes() {
    let is_changed = Cell::new(false);
    let rule = tree_rule(|n: u32, ways| match n {
        0 => ways.add(1.0, []),
        _ => ways.add(1.0, [if is_changed.get() { n } else { n - 1 }]),
    });
    let budget = &Budget::new();
    let chart = rule.chart(3, budget).unwrap();
    let (trees, marginals) = (chart.trees(budget).unwrap(), chart.marginals(budget).unwrap());
    let mut best = chart.best_trees();
    assert_eq!((best.by_ref().count(), best.stopped_by()), (1, None));

    is_changed.set(true);
    let mut best = chart.best_trees();
    assert_eq!([best.next(), best.next()], [None, None]);
    assert_eq!(best.stopped_by(), Some(&GaveUp::UnstableMoves));
    assert_eq!(trees.unrank(0), Err(Missing::GaveUp(GaveUp::UnstableMoves)));
    assert_eq!(marginals.ways(&3), Err(GaveUp::UnstableMoves));
}

#[cfg(feature = "seed")]
#[test]
fn a_draw_tells_no_tree_from_giving_up() {
    use stagewise::weight::{Fraction, Proportional};

    /// Each weight is that of a way to double the tree below.
    fn draw<W: Proportional<Context = ()>>(depth: u32, weights: &[W]) -> Option<Missing> {
        let rule = tree_rule(|n: u32, ways| match n {
            0 => ways.add(W::one(&()), []),
            _ => weights.iter().for_each(|weight| ways.add(weight.clone(), [n - 1; 2])),
        });
        let chart = rule.chart(depth, &Budget::new().with_memory(1 << 20)).unwrap();
        chart.sample(&mut stagewise::Seed::new("draw").rng()).err()
    }
    assert_eq!([draw(3, &[1.0]), draw(3, &[0.0])], [None, Some(Missing::NoSolution)]);
    assert!(matches!(draw(99, &[1.0]), Some(Missing::GaveUp(GaveUp::Memory { .. }))));
    let negative = Some(Missing::GaveUp(GaveUp::NegativeProbability));
    assert_eq!(draw(1, &[2.0, -1.0]), negative);
    for weights in [[2, -1], [1, -1]] {
        assert_eq!(draw(1, &weights.map(Fraction::from)), negative);
    }
}

#[test]
fn a_tree_too_large_to_write_out_does_no_harm() {
    let budget = &Budget::new().with_memory(1 << 20);
    let doubling =
        tree_rule(|n: u32, ways| ways.add(1.0, n.checked_sub(1).map_or(vec![], |n| vec![n; 2])));
    let chart = doubling.chart(200, budget).unwrap();
    let (tree, _) = chart.best_trees().next().unwrap();
    assert_eq!(tree.iter().nth(200).unwrap().state(), &0);
    assert_eq!(chart.marginals(budget).unwrap().get(&0), 2.0_f64.powi(200));
    let trees = chart.trees(budget).unwrap();
    assert!(matches!(trees.unrank(0), Err(Missing::GaveUp(GaveUp::Memory { .. }))));
    assert_eq!(trees.unrank(1), Err(Missing::NoSolution));
    assert_eq!(
        doubling.chart(2_000, budget).unwrap().marginals(budget).err(),
        Some(GaveUp::Overflow)
    );
}

#[test]
fn marginals_do_not_depend_on_the_scale_of_the_weights() {
    let (n, budget) = (60, &Budget::new());
    let catalan =
        |leaves: u32| (1..leaves).fold(1.0, |c, k| c * f64::from(4 * k - 2) / f64::from(k + 1));
    for weight in [1e-300, 1e-18, 1e-3, 1.0, 1e3, 1e140, 1e300] {
        let rule = tree_rule(brackets(Prob::new(weight))).dense_grid([61, 61], budget).unwrap();
        let chart = rule.chart((0, n), budget).unwrap();
        let of_a_tree = f64::from(2 * n - 1) * weight.ln();
        assert_close(chart.total().ln(), catalan(n).ln() + of_a_tree);
        assert_close(chart.best_trees().nth(5).unwrap().1.ln(), of_a_tree);
        let marginals = chart.marginals(budget).unwrap();
        for len in 1..n {
            assert_close(
                marginals.get(&(1, 1 + len)),
                catalan(len) * catalan(n - len + 1) / catalan(n),
            );
        }
    }
}

#[test]
fn a_lost_total_is_an_error() {
    let budget = &Budget::new();
    assert_eq!(cause(1e-10, 30, budget), Some(GaveUp::Underflow));
    assert_eq!(cause(1e10, 30, budget), Some(GaveUp::Overflow));
    assert_eq!(cause(f64::NAN, 5, budget), Some(GaveUp::NotANumber));
    assert_eq!(cause(Prob::new(-0.5), 5, budget), Some(GaveUp::NegativeProbability));
    assert_eq!(cause(Checked::new(1_u32), 30, budget), Some(GaveUp::Overflow));
    assert_eq!(cause(MinPlus::new(-9_i8), 30, budget), Some(GaveUp::Overflow));
    let signed = tree_rule(brackets(-1.0)).chart((0, 4), budget).unwrap();
    assert_eq!(signed.total(), -5.0);
    assert_eq!(signed.marginals(budget).err(), Some(GaveUp::NegativeProbability));
}

#[test]
fn every_limit_of_a_budget_stops_the_work() {
    let limited = |budget: Budget| cause(true, 100, &budget).unwrap();
    assert_eq!(limited(Budget::new().with_steps(50)), GaveUp::Steps { limit: 50 });
    assert_eq!(limited(Budget::new().with_states(50)), GaveUp::States { limit: 50 });
    assert!(matches!(limited(Budget::new().with_memory(9_000)), GaveUp::Memory { .. }));
    let (cancelled, small) = (Budget::new(), &Budget::new().with_memory(1 << 18));
    cancelled.cancel();
    let chart = tree_rule(brackets(0.5)).chart((0, 9), small).unwrap();
    assert_eq!(chart.count(&cancelled), Err(GaveUp::Cancelled));
    assert_eq!(chart.marginals(&cancelled).err(), Some(GaveUp::Cancelled));
    assert_eq!(limited(cancelled), GaveUp::Cancelled);
    assert!(tree_rule(brackets(true)).dense_grid([usize::MAX; 2], small).is_err());

    // The number of trees is squared at each level.
    let squares = tree_rule(|n: u32, ways| {
        ways.add(true, []);
        n.checked_sub(1).into_iter().for_each(|n| ways.add(true, [n, n]));
    });
    assert!(matches!(squares.chart(99, small).unwrap().count(small), Err(GaveUp::Memory { .. })));
}

#[test]
fn memory_grows_with_the_states_and_not_the_ways() {
    // Every state opens with all the lower ones unfinished, and there are two million ways.
    let cuts = tree_rule(|end: u32, ways| {
        ways.add(MinPlus::new(end * end), []);
        (0..end).rev().for_each(|cut| ways.add(MinPlus::new((end - cut).pow(2)), [cut]));
    });
    let chart = cuts.chart(2_000, &Budget::new().with_memory(1 << 20)).unwrap();
    assert_eq!(chart.total(), MinPlus::new(2_000));
}

#[test]
fn only_the_needed_states_are_visited_and_cycles_are_shown() {
    let (visited, budget) = (RefCell::new(Vec::new()), &Budget::new());
    let rule = tree_rule(|n: u8, ways| {
        visited.borrow_mut().push(n);
        ways.add(false, [n]);
        match n {
            0 => ways.add(true, []),
            1..=9 => ways.add(true, [n / 2]),
            13 => ways.add(true, [0, 11]),
            _ => ways.add(true, [n - 9, n + 1]),
        }
    });
    for rule in [rule.dense_grid([20], budget).unwrap(), rule] {
        assert!(rule.chart(9, budget).unwrap().total());
        assert_eq!(visited.take(), [9, 4, 2, 1, 0]);
        let error = rule.chart(10, budget).unwrap_err();
        assert_eq!((error.cause(), error.states()), (&GaveUp::Cycle, &[11, 12, 13][..]));
        visited.take();
    }
}

#[test]
fn a_rule_that_changes_its_mind_is_reported() {
    let is_looping = Cell::new(false);
    let rule = tree_rule(|n: u8, ways| {
        ways.add(1.0, if is_looping.get() { Some(n) } else { n.checked_sub(1) })
    });
    let chart = rule.chart(3, &Budget::new()).unwrap();
    is_looping.set(true);
    assert_eq!(chart.count(&Budget::new()), Err(GaveUp::UnstableMoves));
    assert_eq!(chart.marginals(&Budget::new()).err(), Some(GaveUp::UnstableMoves));
}

#[test]
fn any_state_may_be_dense() {
    /// Its hash hides half of it, so two states claim each cell.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    struct Masked(u8);

    impl std::hash::Hash for Masked {
        fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
            hasher.write_u8(self.0 / 2);
        }
    }

    let budget = &Budget::new();
    let masked = tree_rule(|Masked(n), ways| {
        ways.add(f64::from(n == 1), []);
        (1..n).for_each(|k| ways.add(1.0, [Masked(k), Masked(n - k)]));
    });
    assert_eq!(
        masked.dense_grid([6], budget).unwrap().chart(Masked(11), budget).unwrap().total(),
        16_796.0
    );
    let arrays = tree_rule(|[i, j]: [i8; 2], ways| {
        ways.add(f64::from(j == i + 1), []);
        (i + 1..j).for_each(|k| ways.add(1.0, [[i, k], [k, j]]));
    });
    assert_eq!(
        arrays.dense_grid([9, 10], budget).unwrap().chart([-2, 9], budget).unwrap().total(),
        16_796.0
    );
}
