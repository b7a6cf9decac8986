//! Changing a tally between steps, and the standard traits of the engine's types.

use stagewise::engine::Graph;
use stagewise::weight::{Checked, MinPlus};
use stagewise::{BigUint, Budget, GaveUp, Rule, Stage, Tally, rule, step_rule, weighted_rule};

#[test]
fn a_tally_can_be_pruned_mapped_and_restarted_in_either_store() {
    let walk = step_rule(|x: i32, step| [x - step as i32, x + step as i32]);
    let hashed = walk.tally::<Checked<u64>>([0]).at_step(1).after(4);
    let index = |x: &i32| (x + 8) as usize;
    let mut dense = hashed.clone().dense_by(17, index, &Budget::new()).unwrap();
    let mut hashed = hashed;
    hashed.retain(|&x, _| x > -6);
    dense.retain(|&x, _| x > -6);
    let (hashed, dense) = (hashed.map_states(i32::abs), dense.map_states(i32::abs));
    // The sums of ±1 ±2 ±3 ±4 above -6, without their signs.
    for (x, ways) in [(0, 2), (2, 4), (4, 4), (6, 1), (8, 1), (10, 1), (-2, 0)] {
        assert_eq!((hashed.get(&x).get(), dense.get(&x).get()), (Ok(ways), Ok(ways)), "{x}");
    }
    assert_eq!((hashed.steps(), dense.steps()), (5, 5));
    assert_eq!((hashed.next().get(&15).get(), dense.next().get(&15).get()), (Ok(1), Ok(1)));
}

#[test]
fn a_tally_collects_extends_iterates_and_prints() {
    #[derive(Default)]
    struct Halve;
    impl Rule for Halve {
        type State = u32;
        fn successors(&self, &n: &u32, mut emit: impl FnMut(u32)) {
            emit(n / 2);
        }
    }
    let mut tally: Tally<Halve, f64> = [(4, 0.25), (9, 0.0), (5, 0.25)].into_iter().collect();
    tally.extend([(4, 0.25), (2, 0.25)]);
    assert_eq!(format!("{:.1}", tally.next().next()), "1: 0.8\n0: 0.2");
    assert_eq!(format!("{tally:?}"), "{4: 0.5, 5: 0.25, 2: 0.25}");
    assert_eq!((&tally).into_iter().map(|(_, chance)| chance).sum::<f64>(), 1.0);
    assert_eq!(Vec::from_iter(tally.after(1)), [(2, 0.75), (1, 0.25)]);
}

#[test]
fn a_graph_keeps_its_states_text_out_of_the_dot_syntax() {
    let graph: Graph<&str, MinPlus<u8>> =
        [("a\"]; x", "&lt;", MinPlus::new(3))].into_iter().collect();
    let lines =
        [r#"0 [label="\"a\\\"]; x\""];"#, r#"1 [label="\"&amp;lt;\""];"#, r#"0 -> 1 [label="3"];"#];
    assert_eq!(graph.to_dot(), format!("digraph {{\n  {}\n}}\n", lines.join("\n  ")));
}

#[test]
fn an_explored_graph_equals_the_list_of_its_moves() {
    let ring = rule(|at: u8| [(at + 1) % 3]).graph([0], &Budget::new()).unwrap();
    assert_eq!(ring, [(0, 1), (1, 2), (2, 0)].into_iter().collect());
    assert_ne!(ring, [(0, 1), (1, 2), (2, 1)].into_iter().collect());
}

#[test]
fn a_stage_of_ones_own_can_use_the_whole_budget() {
    struct Doubling(Vec<u64>);
    impl Stage for Doubling {
        fn next(&self) -> Self {
            Self(self.0.repeat(2))
        }
        fn advance_within(&mut self, budget: &Budget) -> Result<(), GaveUp> {
            budget.hold(2 * self.0.len(), size_of::<u64>())?;
            budget.report(self.0.len() as u64, 1_024);
            budget.spend(1).map(|()| self.advance())
        }
    }
    let stop = |budget: &Budget| {
        let unfinished = Doubling(vec![0]).until(|_| false, budget).err().unwrap();
        (unfinished.stage().0.len(), unfinished.cause().clone())
    };
    let memory = Budget::new().with_memory(8 * 512);
    assert_eq!(stop(&memory), (512, GaveUp::Memory { needed: 8_192, limit: 4_096 }));
    assert_eq!(memory.progress().fraction(), Some(0.25));
    assert_eq!(stop(&Budget::new().with_states(100)), (64, GaveUp::States { limit: 100 }));
    memory.cancel();
    assert_eq!(stop(&memory), (1, GaveUp::Cancelled));
}

#[test]
#[cfg(feature = "serde")]
fn results_are_stored_and_checked_when_they_are_loaded() {
    use serde_json::{from_str, to_string};
    let budget = Budget::new();
    let coin = weighted_rule(|heads: u8| [(2.min(heads + 1), 0.75), (heads, 0.25)]).tally([0]);
    let (graph, path) = (coin.graph(&budget), coin.shortest_path(|&heads| heads == 2, &budget));
    let (graph, path) = (graph.unwrap(), path.unwrap().unwrap());
    assert_eq!(from_str::<Graph<u8, f64>>(&to_string(&graph).unwrap()).unwrap(), graph);
    assert_eq!(to_string(&path).unwrap(), r#"{"states":[0,1,2],"start":0,"choices":[0,0]}"#);
    assert_eq!(from_str::<stagewise::Path<u8>>(&to_string(&path).unwrap()).unwrap(), path);
    assert_eq!(to_string(&coin.after(1)).unwrap(), "[[1,0.75],[0,0.25]]");
    assert!(from_str::<stagewise::Path<u8>>(r#"{"states":[],"start":0,"choices":[]}"#).is_err());
    assert!(from_str::<Graph<u8, f64>>(r#"{"states":[7],"edges":[[0,1,0.5]]}"#).is_err());
    assert!(from_str::<Graph<u8, f64>>(r#"{"states":[7,7],"edges":[]}"#).is_err());
}

#[test]
fn a_weighted_rule_can_be_returned_and_kept() {
    use stagewise::{WeightedMoves, engine::Weighted};
    fn letters(count: u32) -> impl WeightedMoves<State = (), Weight = BigUint> {
        weighted_rule(move |()| [((), BigUint::from(count))])
    }
    struct Words<R: WeightedMoves>(Tally<Weighted<R>, R::Weight>);
    let words = Words(letters(26).tally([()]));
    assert_eq!(words.0.after(3).total(), 17_576_u32.into());
}
