//! Every question of a lattice, on random rules and long ones.

use crate::{assert_close, dice};
use stagewise::weight::{MaxPlus, Prob};
use stagewise::{BigUint, Budget, GaveUp, Path, Rule, rule, weighted_rule};

const STATES: usize = 7;

/// The states, the choices and the weight of a path.
type Listed = (Vec<usize>, Vec<usize>, f64);

fn is_end(state: &usize) -> bool {
    state.is_multiple_of(3)
}

fn list(moves: &[Vec<(usize, f64)>], path: Listed, all: &mut Vec<Listed>) {
    let (states, choices, weight) = &path;
    let at = states[states.len() - 1];
    all.extend(is_end(&at).then(|| path.clone()));
    for (choice, &(to, factor)) in moves[at].iter().enumerate().filter(|(_, next)| next.1 > 0.0) {
        let longer =
            ([states, &[to][..]].concat(), [choices, &[choice][..]].concat(), weight * factor);
        list(moves, longer, all);
    }
}

fn place(all: &[Listed], path: &Path<usize>) -> usize {
    all.iter().position(|(s, c, _)| s == path.states() && c == path.choices()).unwrap()
}

#[test]
fn every_answer_agrees_with_a_list_of_the_paths() {
    let budget = &Budget::new();
    for seed in 0..300 {
        let mut below = dice(seed);
        let moves = Vec::from_iter((0..STATES).map(|at| {
            let len = if at + 1 == STATES { 0 } else { below(4) };
            let next = |_| (at + 1 + below(STATES - 1 - at), below(5) as f64 / 4.0);
            Vec::from_iter((0..len).map(next))
        }));
        let mut all = Vec::new();
        (0..2).for_each(|start| list(&moves, (vec![start], vec![], 1.0), &mut all));
        let sum = |passes: &dyn Fn(&Listed) -> bool| -> f64 {
            all.iter().filter(|path| passes(path)).map(|path| path.2).sum()
        };

        let tally = weighted_rule(|at: usize| moves[at].clone()).tally([0, 1]);
        let lattice = tally.lattice(is_end, budget).unwrap();
        let total = sum(&|_| true);
        assert_eq!((lattice.total(), lattice.backward(&1)), (total, sum(&|path| path.0[0] == 1)));

        let best = Vec::from_iter(lattice.best_paths());
        assert!(best.is_sorted_by_key(|(_, weight)| -weight));
        assert!(best.iter().all(|(path, weight)| all[place(&all, path)].2 == *weight));
        let mut places = Vec::from_iter(best.iter().map(|(path, _)| place(&all, path)));
        places.sort_unstable();
        assert_eq!(places, Vec::from_iter(0..all.len()));
        let dense = tally.dense(STATES, budget).unwrap().lattice(is_end, budget).unwrap();
        assert_eq!(Vec::from_iter(dense.best_paths()), best);

        let paths = lattice.paths(budget).unwrap();
        assert_eq!(lattice.count(budget), Ok(all.len().into()));
        assert!(paths.iter().map(|path| place(&all, &path)).eq(places));
        for (rank, path) in paths.iter().enumerate() {
            assert_eq!((paths.rank(&path), paths.unrank(rank)), (Ok(rank.into()), Ok(path)));
        }
        assert_eq!(lattice.best_path(), Ok(best.first().cloned()));

        let marginals = lattice.marginals(budget).unwrap();
        for (at, out) in moves.iter().enumerate() {
            assert_close(marginals.get(&at), sum(&|path| path.0.contains(&at)) / total);
            for next in marginals.moves(&at).unwrap() {
                let takes =
                    |path: &Listed| path.0.iter().zip(&path.1).any(|m| m == (&at, &next.choice()));
                assert_close(next.marginal(), sum(&takes) / total);
                assert_eq!(next.parts(), [out[next.choice()].0]);
            }
        }

        #[cfg(feature = "seed")]
        if (3..9).contains(&all.len()) && all.iter().all(|path| path.2 > total / 100.0) {
            let rng = &mut stagewise::Seed::new("lattices").rng();
            let [mut weighted, mut uniform] = [vec![0; all.len()], vec![0; all.len()]];
            for _ in 0..1_000 {
                weighted[place(&all, &lattice.sample(rng).unwrap())] += 1;
                uniform[place(&all, &paths.sample(rng).unwrap())] += 1;
            }
            let shares = Vec::from_iter(all.iter().map(|path| path.2 / total));
            assert!(crate::support::fits_shares(&weighted, &shares));
            assert!(crate::support::looks_uniform(&uniform));
        }
    }
}

#[test]
fn gatttaca_has_three_best_alignments() {
    let (a, b, budget) = (b"GATTTACA", b"GATTACA", &Budget::new());
    let edits = weighted_rule(|(i, j): (usize, usize)| {
        let pair = if a.get(i) == b.get(j) { 1 } else { -1 };
        let moves = [((i + 1, j + 1), pair), ((i + 1, j), -2), ((i, j + 1), -2)].into_iter();
        moves.filter(|&((i, j), _)| i <= 8 && j <= 7).map(|(to, score)| (to, MaxPlus::new(score)))
    });
    let tally = edits.tally([(0, 0)]).dense_grid([9, 8], budget).unwrap();
    let lattice = tally.lattice(|&at| at == (8, 7), budget).unwrap();
    let best = lattice.best_paths().take_while(|(_, score)| *score == MaxPlus::new(5));
    let mut gaps =
        Vec::from_iter(best.map(|(path, _)| path.choices().iter().position(|&c| c == 1)));
    gaps.sort_unstable();
    assert_eq!((lattice.total(), gaps), (MaxPlus::new(5), vec![Some(2), Some(3), Some(4)]));
    // The Delannoy number D(8, 7).
    assert_eq!(lattice.count(budget), Ok(108_545_u32.into()));
}

#[test]
fn a_long_lattice_does_not_underflow() {
    ask_about_hops(100_000, 0.005);
}

#[test]
#[ignore = "slow"]
fn a_million_positions_do_not_underflow() {
    ask_about_hops(1_000_000, 0.002);
}

#[cfg_attr(not(feature = "seed"), expect(unused_variables, reason = "only a draw has an error"))]
fn ask_about_hops(n: usize, sampling_error: f64) {
    let budget = &Budget::new();
    // Every path has the same weight, so a position is on 1 / (2 - 1 / φ) of them.
    let hops = weighted_rule(|at: usize| {
        (at + 1..=n.min(at + 2)).map(move |to| (to, Prob::new(0.001_f64.powi((to - at) as i32))))
    });
    let lattice =
        hops.tally([0]).dense(n + 1, budget).unwrap().lattice(|&at| at == n, budget).unwrap();
    let share = (5.0 + 5.0_f64.sqrt()) / 10.0;
    assert_close(lattice.marginals(budget).unwrap().get(&(n / 2)), share);
    let best = Vec::from_iter(lattice.best_paths().take(2));
    assert_ne!(best[0].0, best[1].0);
    assert_close(best[1].1.ln(), n as f64 * 0.001_f64.ln());
    #[cfg(feature = "seed")]
    {
        let drawn = lattice.sample(&mut stagewise::Seed::new("long").rng()).unwrap();
        assert!((drawn.moves() as f64 / n as f64 - share).abs() < sampling_error);
    }
}

#[test]
fn cycles_dead_ends_and_endless_rules_are_told_apart() {
    let budget = &Budget::new().with_states(1_000);
    let ring = rule(|n: u8| [n % 3 + 1]).tally::<BigUint>([0]);
    let error = ring.lattice(|_| true, budget).unwrap_err();
    assert_eq!((error.cause(), error.states()), (&GaveUp::Cycle, &[1, 2, 3][..]));

    let endless = rule(|n: u64| [n + 1]).tally::<bool>([0]).lattice(|_| true, budget);
    assert_eq!(endless.unwrap_err().cause(), &GaveUp::States { limit: 1_000 });

    let none = rule(|n: u8| n.checked_sub(1)).tally::<f64>([5]).lattice(|_| false, budget).unwrap();
    assert_eq!((none.total(), none.best_paths().count()), (0.0, 0));
    assert_eq!(none.marginals(budget).unwrap().iter().count(), 0);
}
