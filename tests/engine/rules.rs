//! Each question of a rule, on many small graphs and on problems with published answers.

use crate::oracle::graph::{Multigraph, Walk};
use crate::support::{big, check};
use stagewise::num_bigint::BigInt;
use stagewise::weight::{Checked, MaxPlus, MinPlus, Mod, Modulus, Weight};
use stagewise::{
    BigUint, Budget, GaveUp, Rule, Seed, Stage, Tally, rule, step_rule, weighted_rule,
    weighted_step_rule,
};

fn plain(graph: &Multigraph) -> impl Rule<State = usize> + Copy {
    rule(|from| graph.targets(from))
}

fn ending_at(graph: &Multigraph, moves: u8, end: usize) -> Vec<Walk> {
    graph.walks(moves.into()).into_iter().filter(|walk| walk.end() == end).collect()
}

/// Runs a property on random graphs, for each length to 5 and each end.
macro_rules! for_all_walks {
    (|$graph:ident, $moves:ident, $end:ident, $walks:ident| $body:block) => {{
        fn property($graph: Multigraph) {
            for ($moves, $end) in (0..6).flat_map(|n| (0..$graph.edges.len()).map(move |e| (n, e)))
            {
                let $walks = ending_at(&$graph, $moves as u8, $end);
                $body
            }
        }
        check(10, property as fn(_));
    }};
}

#[test]
fn every_weight_agrees_with_the_list_of_walks() {
    for_all_walks!(|graph, moves, end, walks| {
        let (rule, starts, count) = (plain(&graph), || graph.starts.clone(), walks.len() as u64);
        assert_eq!(rule.tally::<BigUint>(starts()).after(moves).get(&end), count.into());
        assert_eq!(rule.tally::<bool>(starts()).after(moves).get(&end), count > 0);
        assert_eq!(rule.tally::<f64>(starts()).after(moves).get(&end), count as f64);
        assert_eq!(rule.tally::<Mod<6>>(starts()).after(moves).get(&end).get(), count % 6);
        assert_eq!(rule.tally_mod(starts(), 4).unwrap().after(moves).get(&end).get(), count % 4);
        let narrow = rule.tally::<Checked<u8>>(starts()).after(moves).get(&end);
        assert_eq!(narrow.get().ok(), u8::try_from(count).ok());

        let weighted = weighted_rule(|from: usize| {
            graph.edges[from].iter().map(|&(to, weight)| (to, Checked::new(weight)))
        });
        let products = walks.iter().map(|walk| walk.weights.iter().product::<u64>()).sum();
        assert_eq!(weighted.tally(starts()).after(moves).get(&end).get(), Ok(products));
    });
}

#[test]
fn a_dense_tally_equals_a_hashed_one_also_past_its_range() {
    for_all_walks!(|graph, moves, end, walks| {
        let hashed = plain(&graph).tally::<BigUint>(graph.starts.clone());
        let dense = hashed.clone().dense(4, &Budget::new()).unwrap().after(moves);
        assert_eq!(dense.get(&end), walks.len().into());
        let hashed = hashed.after(moves);
        assert_eq!((dense.total(), dense.len()), (hashed.total(), hashed.len()));
        assert!(dense.iter().all(|(state, count)| hashed.get(state) == *count));
    });
}

#[test]
fn the_best_path_up_to_a_length_is_the_best_of_all_lengths() {
    for_all_walks!(|graph, moves, end, _walks| {
        // Some costs are negative, so a longer way round a loop can be the better one.
        let cost = |walk: &Walk| walk.weights.iter().map(|&weight| weight as i64 - 2).sum::<i64>();
        let rule = weighted_rule(|from: usize| {
            graph.edges[from].iter().map(|&(to, weight)| (to, MinPlus::new(weight as i64 - 2)))
        });
        let walks: Vec<Walk> =
            (0..=moves).flat_map(|len| ending_at(&graph, len as u8, end)).collect();
        let found = rule
            .tally(graph.starts.clone())
            .best_path_up_to(moves, |&at| at == end, &Budget::new())
            .unwrap();
        assert_eq!(
            found.as_ref().map(|(_, sum)| *sum),
            walks.iter().map(cost).min().map(MinPlus::new)
        );
        assert!(found.is_none_or(|(path, sum)| walks.iter().any(|walk| {
            (path.states(), path.choices(), sum)
                == (&walk.states, &walk.choices, MinPlus::new(cost(walk)))
        })));
    });
}

#[test]
fn a_best_path_of_any_length_ends_or_gives_up() {
    let ring =
        |cost: i8| weighted_rule(move |at: u8| [((at + 1) % 3, MinPlus::new(cost))]).tally([0]);
    let best = |cost, budget| {
        ring(cost).best_path_up_to(u64::MAX, |&at| at == 2, &budget).map(|found| found.unwrap().1)
    };
    assert_eq!(best(5, Budget::new().with_steps(3)), Ok(MinPlus::new(10)));
    assert_eq!(best(-1, Budget::new().with_steps(2)), Err(GaveUp::Steps { limit: 2 }.into()));
    let cycle = best(-1, Budget::new()).unwrap_err();
    assert_eq!((cycle.cause(), cycle.states()), (&GaveUp::NegativeCycle, &[0, 1, 2][..]));
}

#[test]
fn best_paths_are_real_and_best() {
    for_all_walks!(|graph, moves, end, walks| {
        let cost = |walk: &Walk| walk.weights.iter().zip(1..).map(|(w, k)| w * k).sum::<u64>();
        let edges = |from: usize, step: usize| {
            graph.edges[from].iter().map(move |&(to, weight)| (to, weight * (step as u64 + 1)))
        };
        let cheapest = weighted_step_rule(|s, k| edges(s, k).map(|(to, w)| (to, MinPlus::new(w))));
        let dearest = weighted_step_rule(|s, k| edges(s, k).map(|(to, w)| (to, MaxPlus::new(w))));
        let most = dearest.tally(graph.starts.clone()).after(moves).get(&end);
        assert_eq!(most.get(), Ok(walks.iter().map(cost).max()));

        let start = cheapest.tally(graph.starts.clone());
        let found = start.best_path(moves, |&at| at == end, &Budget::new()).unwrap();
        let least = walks.iter().map(cost).min();
        assert_eq!(found.as_ref().map(|(_, weight)| *weight), least.map(MinPlus::new));
        if let Some((path, _)) = found {
            let same =
                |walk: &&Walk| walk.states == path.states() && walk.choices == path.choices();
            assert_eq!(walks.iter().find(same).map(cost), least);
        }
    });
}

#[test]
fn paths_list_rank_and_unrank_in_order() {
    for_all_walks!(|graph, moves, end, walks| {
        let budget = Budget::new();
        let to = |end| plain(&graph).paths(graph.starts.clone(), moves, |&s| s == end, &budget);
        let (paths, others) = (to(end).unwrap(), to(end + 1).unwrap());
        assert_eq!((paths.count(), paths.iter().count()), (&walks.len().into(), walks.len()));
        for (rank, (path, walk)) in paths.iter().zip(&walks).enumerate() {
            assert_eq!((path.states(), path.choices()), (&walk.states[..], &walk.choices[..]));
            assert_eq!(paths.unrank(rank).as_ref(), Some(&path));
            assert_eq!((paths.rank(&path), others.rank(&path)), (Some(rank.into()), None));
            let first_alike = walks.iter().position(|other| other.states == walk.states);
            assert_eq!(paths.through(path.states()), paths.unrank(first_alike.unwrap()));
        }
        assert_eq!((paths.unrank(walks.len()), paths.unrank(-1)), (None, None));
        assert_eq!(paths.sample(&mut Seed::new("").rng()).is_some(), !walks.is_empty());
    });
}

#[test]
fn searches_find_the_true_distances() {
    fn property(graph: Multigraph) {
        let (rule, starts, budget) = (plain(&graph), || graph.starts.clone(), Budget::new());
        let mut layers = rule.layers(starts());
        let sizes = layers.sizes(&budget).unwrap();
        assert_eq!(rule.dense_layers(starts(), 3, &budget).unwrap().sizes(&budget), Ok(sizes));
        for end in 0..graph.edges.len() {
            let distance = graph.distance(end);
            assert_eq!(layers.depth_of(&end), distance.map(|moves| moves as u64));
            let all = rule.shortest_paths(starts(), |&at| at == end, &budget).unwrap();
            let walks = distance.map_or(vec![], |moves| ending_at(&graph, moves as u8, end));
            assert_eq!((all.moves(), all.count()), (distance, &walks.len().into()));
            assert!(all.iter().zip(&walks).all(|(path, walk)| path.choices() == walk.choices));
            let one = rule.shortest_path(starts(), |&at| at == end, &budget).unwrap();
            assert_eq!(one.and_then(|path| all.rank(&path)).is_some(), distance.is_some());
        }
    }
    check(10, property as fn(_));
}

#[test]
fn a_frontier_equals_full_layers_when_moves_are_reversible() {
    fn property(graph: Multigraph) -> bool {
        let linked =
            |a, b| graph.targets(a).any(|to| to == b) || graph.targets(b).any(|to| to == a);
        let both_ways = rule(|from| (0..graph.edges.len()).filter(move |&to| linked(from, to)));
        let full = both_ways.layers(graph.starts.clone()).iterate();
        let mut pairs = full.zip(both_ways.frontier(graph.starts.clone()).iterate()).take(9);
        pairs.all(|(full, last)| full.states().eq(last.states()) && full.depth() == last.depth())
    }
    check(10, property as fn(_) -> _);
}

#[test]
fn a_graph_has_its_rules_moves() {
    for_all_walks!(|graph, moves, end, walks| {
        let explored = plain(&graph).graph(graph.starts.clone(), &Budget::new()).unwrap();
        let starts = graph.starts.iter().map(|start| explored.index_of(start).unwrap());
        let tally = explored.by_index().tally::<BigUint>(starts).after(moves);
        assert_eq!(tally.total_where(|&i| explored.state(i) == Some(&end)), walks.len().into());
        let named = explored.by_state().tally::<BigUint>(graph.starts.clone()).after(moves);
        assert_eq!(named.get(&end), walks.len().into());
    });
}

#[test]
fn a_jump_equals_plain_steps_for_every_weight() {
    fn agree<W: Weight + PartialEq + std::fmt::Debug>(
        graph: &Multigraph,
        context: W::Context,
        weigh: impl Fn(u64) -> W,
    ) {
        let moves = weighted_rule(|s: usize| graph.edges[s].iter().map(|&(to, w)| (to, weigh(w))));
        let start = Tally::new(moves, graph.starts.iter().map(|&s| (s, weigh(7))), context);
        for steps in [0, 1, 5, 31, 64, 333] {
            let jumped = start.jump(steps, &Budget::new()).unwrap();
            assert_eq!((jumped.steps(), jumped), (steps, start.clone().after(steps)));
        }
    }
    fn property(graph: Multigraph) {
        agree(&graph, (), BigUint::from);
        agree(&graph, (), |w| BigInt::from(w as i64 - 4));
        agree(&graph, (), |w| w > 2);
        agree(&graph, (), MinPlus::new);
        agree(&graph, (), |w| Checked::new(w / 5));
        agree(&graph, (), Mod::<12>::new);
        for modulus in [1, 2, 4, 36, 1 << 32, 1_000_000_000, 1_000_000_007, u64::MAX] {
            let modulus = Modulus::new(modulus).unwrap();
            agree(&graph, modulus, |w| modulus.residue(w.wrapping_neg()));
        }
    }
    check(10, property as fn(_));
}

fn domino_rows(width: u32) -> impl Rule<State = u32> + Copy {
    let row = (1 << width) - 1;
    let pairs_up = |free: u32| format!("{free:b}").split('0').all(|run| run.len() % 2 == 0);
    rule(move |above| {
        (0..=row).filter(move |below| above & below == 0 && pairs_up(row ^ above ^ below))
    })
}

#[test]
fn domino_strips_match_the_published_counts() {
    for (width, states, count) in
        [(4, 6, 328_515_267), (8, 70, 923_818_693), (10, 252, 347_227_034)]
    {
        assert_eq!(domino_rows(width).graph([0], &Budget::new()).unwrap().len(), states);
        let start = domino_rows(width).tally::<Mod<1_000_000_007>>([0]);
        assert_eq!(start.jump(10_u64.pow(18), &Budget::new()).unwrap().get(&0).get(), count);
    }
}

#[test]
fn a_composite_modulus_needs_no_matrix() {
    // The graph fits in this memory, and two 252 x 252 matrices do not.
    let budget = Budget::new().with_memory(500_000);
    let far = |modulus| {
        let start = domino_rows(10).tally_mod([0], modulus).unwrap();
        start.jump(10_u64.pow(18), &budget).unwrap().get(&0).get()
    };
    assert_eq!(far(1_000_000_007 << 20) % 1_000_000_007, 347_227_034);
    assert_eq!(far(1_000_000_007 << 20) % (1 << 20), far(1 << 20));
}

#[test]
fn square_domino_boards_match_the_published_counts() {
    let counts = [
        "2",
        "36",
        "6728",
        "12988816",
        "258584046368",
        "53060477521960000",
        "112202208776036178000000",
    ];
    for (n, count) in (2..).step_by(2).zip(counts) {
        let cell = step_rule(|covered: u32, step| {
            let (here, right) = (1 << (step % n), 2 << (step % n));
            let flat = step % n + 1 < n && covered & (here | right) == 0;
            [covered ^ here].into_iter().chain(flat.then_some(covered | right))
        });
        assert_eq!(cell.tally::<BigUint>([0]).after((n * n) as u64).get(&0), big(count));
    }
}

#[test]
fn exact_jumps_are_exact_or_refused() {
    let fish = rule(|timer: u8| if timer == 0 { vec![6, 8] } else { vec![timer - 1] });
    let (school, budget) = (fish.tally::<BigUint>([3, 4, 3, 1, 2]), Budget::new());
    let thousand = school.jump(1_000, &budget).unwrap().total();
    assert_eq!(thousand, big("379589061144698259131825683795505058481"));
    assert!(matches!(school.jump(10_u64.pow(18), &budget), Err(GaveUp::Memory { .. })));

    // Counts that grow slowly have no such limit: this is n choose 2.
    let stairs = rule(|level: u8| level..=2.min(level + 1)).tally::<BigUint>([0]);
    let n = BigUint::from(u64::MAX);
    assert_eq!(stairs.jump(u64::MAX, &budget).unwrap().get(&2), &n * (&n - 1_u32) / 2_u32);
}

#[test]
fn absorbed_weight_stays_through_steps_and_jumps() {
    let bet = weighted_rule(|coins: u32| [(coins + 1, 0.5_f64), (coins - 1, 0.5)]);
    let games = bet.tally([3]).absorbing(|&coins| coins == 0 || coins == 10);
    for ended in [games.clone().after(2_000), games.jump(1 << 20, &Budget::new()).unwrap()] {
        assert!((ended.get(&10) - 0.3).abs() < 1e-9 && (ended.total() - 1.0).abs() < 1e-9);
    }
}

#[test]
fn a_product_keeps_the_order_of_the_moves() {
    /// The shortest, then lowest, word that spells a way.
    #[derive(Clone, Debug, PartialEq)]
    struct Word(Option<String>);
    impl Weight for Word {
        type Context = ();
        fn zero((): &()) -> Self {
            Word(None)
        }
        fn one((): &()) -> Self {
            Word(Some(String::new()))
        }
        fn is_zero(&self) -> bool {
            self.0.is_none()
        }
        fn plus(&mut self, other: &Self, (): &()) {
            self.0 = self.0.iter().chain(&other.0).min_by_key(|word| (word.len(), *word)).cloned();
        }
        fn times(&self, other: &Self, (): &()) -> Self {
            Word(self.0.clone().zip(other.0.as_ref()).map(|(a, b)| a + b))
        }
    }
    let ring = weighted_rule(|at: u8| [((at + 1) % 3, Word(Some(at.to_string())))]).tally([0]);
    assert_eq!(ring.jump(3_000, &Budget::new()).unwrap().total(), Word(Some("012".repeat(1_000))));
}

#[test]
fn sums_that_overflow_say_so() {
    let costly = weighted_rule(|n: u8| [(n + 1, MinPlus::new(100_i8))]).tally([0]);
    assert_eq!(costly.next().total().get(), Ok(Some(100)));
    let message = costly.after(2).total().get().unwrap_err().to_string();
    assert_eq!(message, "the weight does not fit in i8; use a wider type");
    assert_eq!(MaxPlus::new(0_f64.ln()).get(), Ok(None));
    assert!(
        MaxPlus::new(f64::NAN).get().is_err() && MinPlus::new(f64::NEG_INFINITY).get().is_err()
    );
    assert!(rule(|()| [()]).tally_mod([()], 0).is_err());
}

#[test]
fn an_endless_space_gives_up_everywhere_and_loses_nothing() {
    let tree = rule(|n: u64| [2 * n, 2 * n + 1]);
    let (budget, too_many) = (Budget::new().with_states(1_000), GaveUp::States { limit: 1_000 });
    assert_eq!(tree.shortest_path([1], |&n| n == 0, &budget).unwrap_err(), too_many);
    assert_eq!(tree.shortest_paths([1], |&n| n == 0, &budget).unwrap_err(), too_many);
    assert_eq!(tree.paths([1], u64::MAX, |_| true, &budget).unwrap_err(), too_many);
    assert_eq!(tree.graph([1], &budget).unwrap_err(), too_many);
    assert_eq!(tree.frontier([1]).sizes(&budget).unwrap_err(), too_many);
    assert_eq!(tree.tally::<bool>([1]).jump(99, &budget).unwrap_err(), too_many);
    assert_eq!(tree.tally::<bool>([1]).best_path(99, |_| true, &budget).unwrap_err(), too_many);

    let tally = tree.tally::<BigUint>([1]).after_within(99, &budget).unwrap_err();
    assert_eq!((tally.steps(), tally.into_stage().after(1).total()), (9, 1_024_u32.into()));
    let layers = tree.layers([1]).after_within(99, &budget).unwrap_err().into_stage();
    assert_eq!((layers.depth(), layers.seen().count(), layers.next().len()), (8, 511, 512));
    let dense = tree.dense_layers([1], 700, &budget).unwrap().after_within(99, &budget);
    assert_eq!(dense.unwrap_err().into_stage().next().len(), 1_024);

    let huge = tree.tally::<BigUint>([1]).dense(usize::MAX, &Budget::new());
    assert!(matches!(huge, Err(GaveUp::Memory { .. })));
    let cycle =
        rule(|()| [()]).paths([()], u64::MAX, |()| true, &Budget::new().with_memory(1 << 20));
    assert!(matches!(cycle, Err(GaveUp::Memory { .. })));
}

#[test]
fn a_long_run_needs_no_stack() {
    let ring = rule(|at: u8| [(at + 1) % 5, (at + 2) % 5]);
    let stepped = ring.tally::<Mod<998_244_353>>([0]).after(200_000);
    assert_eq!(stepped, ring.tally([0]).jump(200_000, &Budget::new()).unwrap());
    let line = rule(|n: u32| [n + 1]).paths([0], 200_000, |_| true, &Budget::new()).unwrap();
    assert_eq!(line.iter().map(|path| path.moves()).collect::<Vec<_>>(), [200_000]);
}

#[test]
fn chances_do_not_drift_in_a_long_jump() {
    let budget = Budget::new();
    let weather = weighted_rule(|wet: bool| {
        if wet { [(false, 0.5_f64), (true, 0.5)] } else { [(false, 0.9), (true, 0.1)] }
    });
    assert!(
        (weather.tally([false]).jump(10_u64.pow(18), &budget).unwrap().get(&false) - 5.0 / 6.0)
            .abs()
            < 1e-12
    );
    // Half is lost on the way into a ring, and the rest spreads evenly.
    let ring = weighted_rule(|at: u8| {
        (0..10).map(move |face| ((at + face) % 13, if at == 99 { 0.05_f64 } else { 0.1 }))
    });
    assert!((ring.tally([99]).jump(u64::MAX, &budget).unwrap().get(&7) - 0.5 / 13.0).abs() < 1e-12);
    let leak = weighted_rule(|()| [((), 1.0 - 0.5_f64.powi(40))]).tally([()]);
    assert!((leak.jump(1 << 40, &budget).unwrap().total() - (-1.0_f64).exp()).abs() < 1e-6);
}

#[test]
fn an_overflow_never_passes_for_the_best_path() {
    let budget = Budget::new();
    let unsigned = weighted_rule(|at: u8| {
        [(2 * at + 2, u32::MAX), (2 * at + 1, 1)].map(|(to, cost)| (to, MinPlus::new(cost)))
    });
    let (path, cost) = unsigned.tally([0]).best_path(2, |_| true, &budget).unwrap().unwrap();
    assert_eq!((path.states(), cost), (&[0, 1, 3][..], MinPlus::new(2)));
    let signed = weighted_rule(|()| [i32::MAX - 1, 1].map(|cost| ((), MinPlus::new(cost))));
    assert_eq!(signed.tally([()]).jump(1, &budget).unwrap().total(), MinPlus::new(1));
    let gains = weighted_rule(|()| [((), MaxPlus::new(200_u8))]);
    assert_eq!(gains.tally([()]).best_path(2, |()| true, &budget), Err(GaveUp::Overflow));
}

#[test]
fn long_counts_weigh_on_the_memory_limit() {
    let budget = Budget::new().with_memory(1 << 16);
    let growing = weighted_rule(|at: u8| [(at, BigUint::from(u128::MAX))]).tally(0..100);
    assert!(matches!(
        growing.clone().after_within(300, &budget).unwrap_err().cause(),
        GaveUp::Memory { .. }
    ));
    assert!(growing.dense(100, &budget).unwrap().after_within(300, &budget).is_err());

    // A matrix that does not fit is no reason to refuse a jump that plain steps can make.
    let ring = rule(|at: u16| [(at + 1) % 300]).tally::<Checked<u64>>([0]);
    assert_eq!(ring.jump(1_000_000, &budget).unwrap().get(&100), Checked::new(1));
}

#[test]
fn states_are_looked_up_by_what_they_borrow_as() {
    let modulus = Modulus::new(7).unwrap();
    let words = weighted_rule(|word: String| [(word + "a", modulus.residue(3))]);
    assert_eq!(words.tally_mod([String::new()], 7).unwrap().after(2).get("aa").get(), 2);
}
