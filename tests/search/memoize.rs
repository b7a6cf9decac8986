use crate::support::check;
use stagewise::engine::{Interrupted, Subproblems};
use stagewise::{BigUint, Budget, GaveUp, memoize};
use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

fn depth(n: u32, sub: &mut Subproblems<'_, u32, u32>) -> Result<u32, Interrupted> {
    Ok(if n == 0 { 0 } else { sub.get(n - 1)? + 1 })
}

#[test]
fn fibonacci_numbers_agree_with_a_loop() -> Result<(), Box<dyn std::error::Error>> {
    let mut fibonacci = memoize(|n: u32, sub| {
        if n < 2 {
            return Ok(BigUint::from(n));
        }
        let (a, b): (BigUint, BigUint) = (sub.get(n - 1)?, sub.get(n - 2)?);
        Ok(a + b)
    });
    let far: BigUint = fibonacci.get(10_000, &Budget::new())?;
    let pair = (0..10_000).fold((BigUint::ZERO, BigUint::ONE), |(a, b), _| (b.clone(), a + b));
    assert_eq!(far, pair.0);
    assert_eq!(fibonacci.known(&90), Some(&2_880_067_194_370_816_120_u64.into()));
    Ok(())
}

#[test]
fn any_recursion_has_the_same_table_and_steps_on_any_stack() {
    fn property(mut needs: Vec<Vec<usize>>) {
        needs.truncate(60);
        needs.push(vec![0, 1, 2]);
        let needed = |key: usize| {
            needs[key].iter().take(key.min(4)).map(move |back| key - 1 - back % key.min(5))
        };
        let mix = |hash: u64, value: u64| hash.wrapping_mul(31).wrapping_add(value);
        let mut values = Vec::new();
        for key in 0..needs.len() {
            values.push(needed(key).map(|other| values[other]).fold(key as u64, mix));
        }
        for stack in [1 << 20, 4_000, 1_500, 600, 0] {
            let finished = Cell::new(0);
            let mut memo = memoize(|key: usize, sub| {
                let value = needed(key)
                    .try_fold(key as u64, |hash, other| Ok(mix(hash, sub.get(other)?)))?;
                finished.set(finished.get() + 1);
                Ok(value)
            })
            .with_stack(stack);
            let budget = Budget::new();
            for key in (0..needs.len()).rev() {
                assert_eq!(memo.get(key, &budget), Ok(values[key]));
            }
            assert_eq!([finished.get(), memo.len()], [needs.len(); 2]);
            assert_eq!(budget.progress().steps(), needs.len() as u64);
            assert!(memo.iter().eq(values.iter().enumerate()));
        }
    }
    check(80, property as fn(_));
}

#[test]
fn a_million_calls_deep_fit_a_small_stack() {
    let thread = std::thread::Builder::new().stack_size(128 << 10);
    let deep = thread.spawn(|| memoize(depth).get(1_000_000, &Budget::new()));
    assert_eq!(deep.unwrap().join().unwrap(), Ok(1_000_000));
}

#[test]
fn large_frames_do_not_overflow_the_stack() {
    let mut memo = memoize(|n: u32, sub| {
        let scratch = std::hint::black_box([1_u8; 40_000]);
        Ok(depth(n, sub)? * u32::from(std::hint::black_box(&scratch)[n as usize]))
    });
    assert_eq!(memo.get(2_000, &Budget::new()), Ok(2_000));
}

#[test]
fn a_closure_runs_once_for_each_key_so_a_tree_walk_can_mark_what_it_has_visited() {
    for nodes in [500, 100_000] {
        let visited = vec![Cell::new(false); nodes];
        let mut size = memoize(|node: usize, sub| {
            assert!(!visited[node].replace(true));
            let neighbours = [node.wrapping_sub(1), node + 1].into_iter();
            let unvisited = neighbours.filter(|&next| next < nodes && !visited[next].get());
            unvisited.into_iter().try_fold(1, |size: usize, next| Ok(size + sub.get(next)?))
        });
        assert_eq!(size.get(nodes / 3, &Budget::new()), Ok(nodes));
    }
}

#[test]
fn references_to_several_values_stay_good_while_the_table_grows() {
    let budget = &Budget::new();
    let catalan = memoize::<u32, BigUint, _>(|n, sub| {
        let mut trees = BigUint::from(n == 0);
        for left in 0..n {
            trees += sub.get_ref(left)? * sub.get_ref(n - 1 - left)?;
        }
        Ok(trees)
    });
    let expected = (0..300_u32).fold(BigUint::ONE, |trees, n| trees * (4 * n + 2) / (n + 2));
    for mut memo in [catalan.clone(), catalan.dense_grid([200], budget).unwrap()] {
        assert!(memo.get(300, &Budget::new().with_steps(100)).is_err());
        assert_eq!(memo.known(&0), Some(&BigUint::ONE));
        assert_eq!((memo.get(300, budget), memo.len()), (Ok(expected.clone()), 301));
    }
}

#[test]
fn a_memo_that_is_used_inside_another_passes_its_error_on() {
    let seen_inside = Cell::new(None);
    let mut outer = memoize::<u32, u32, _>(|n, sub| {
        let shared = RefCell::new(sub);
        let mut inner = memoize::<(), u32, _>(|(), _| shared.borrow_mut().get(n));
        seen_inside.set(inner.get((), &Budget::new()).err().map(GaveUp::from));
        Ok(0)
    });
    assert_eq!(outer.get(1, &Budget::new()).unwrap_err().states(), [1]);
    assert_eq!(seen_inside.take(), Some(GaveUp::Cycle));

    let few = Budget::new().with_steps(5);
    let mut outer =
        memoize(|n: u32, sub| memoize(depth).get(n, &few).map_err(|error| sub.give_up(error)));
    assert_eq!(outer.get(9, &Budget::new()), Err(GaveUp::Steps { limit: 5 }.into()));
}

#[test]
fn a_grid_takes_enums_and_keys_whose_hash_hides_a_part() {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
    enum Turn {
        Mine,
        Yours,
    }
    let budget = &Budget::new();
    // `None` and `Some(0)` end in the same number, and `Some` writes two.
    let mut hashed = memoize(|(left, turn, last): (u8, Turn, Option<u8>), sub| {
        let other = if turn == Turn::Mine { Turn::Yours } else { Turn::Mine };
        let takes = (1..=left.min(3)).filter(|&take| Some(take) != last);
        takes
            .into_iter()
            .try_fold(1, |games: u64, take| Ok(games + sub.get((left - take, other, Some(take)))?))
    });
    let mut dense = hashed.clone().dense_grid([21, 2, 4], budget).unwrap();
    let start = (20, Turn::Mine, None);
    assert_eq!(dense.get(start, budget), hashed.get(start, budget));
    assert!(dense.iter().eq(hashed.iter()));
}

#[test]
fn a_value_that_needs_itself_is_an_error_that_lists_the_cycle() {
    for len in [1, 2, 3, 50_000] {
        let mut memo =
            memoize(
                |n: u32, sub| {
                    if n == 0 { Ok(7) } else { sub.get(if n < 9 + len { n + 1 } else { 10 }) }
                },
            );
        let error = memo.get(1, &Budget::new()).unwrap_err();
        assert_eq!(error.states(), Vec::from_iter(10..10 + len));
        assert!(
            error.to_string().starts_with("gave up: a state depends on itself (at 10"),
            "{error}"
        );
        assert_eq!(memo.get(1, &Budget::new()), Err(error.clone()));
        assert_eq!((memo.get(0, &Budget::new()), memo.len()), (Ok(7), 1));
        assert_eq!(GaveUp::from(error), GaveUp::Cycle);
    }
}

#[test]
fn an_interruption_that_the_closure_swallows_spoils_nothing() {
    let mut memo = memoize(|n: u32, sub| {
        let [a, b] = [1, 2].map(|back| n.checked_sub(back).and_then(|m| sub.get(m).ok()));
        Ok::<u32, _>(a.max(b).map_or(0, |most| most + 1))
    });
    assert!(memo.get(20_000, &Budget::new().with_steps(5_000)).is_err());
    assert_eq!(memo.get(20_000, &Budget::new()), Ok(20_000));
    assert!(memo.iter().all(|(key, value)| key == *value));
}

#[test]
fn every_limit_stops_an_endless_recursion() {
    let cause = |budget: Budget| {
        GaveUp::from(memoize::<u64, (), _>(|n, sub| sub.get(n + 1)).get(0, &budget).unwrap_err())
    };
    assert_eq!(cause(Budget::new().with_steps(5_000)), GaveUp::Steps { limit: 5_000 });
    assert_eq!(cause(Budget::new().with_states(5_000)), GaveUp::States { limit: 5_000 });
    assert!(matches!(cause(Budget::new().with_memory(1 << 20)), GaveUp::Memory { .. }));
    let limit = Duration::from_millis(5);
    assert_eq!(cause(Budget::new().with_timeout(limit)), GaveUp::Timeout { limit });
    let cancelled = Budget::new();
    cancelled.cancel();
    assert_eq!(cause(cancelled), GaveUp::Cancelled);
}

#[test]
fn finished_values_outlast_a_budget_and_count_towards_the_next() {
    let mut memo = memoize(depth);
    assert_eq!(memo.get(99, &Budget::new().with_steps(100)), Ok(99));
    assert!(memo.get(300, &Budget::new().with_steps(200)).is_err());
    assert_eq!((memo.len(), memo.known(&300)), (100, None));
    assert_eq!(memo.get(300, &Budget::new().with_steps(201)), Ok(300));
    assert_eq!(memo.get(300, &Budget::new().with_steps(0).with_states(0)), Ok(300));
    let error = memo.get(301, &Budget::new().with_states(301));
    assert_eq!(error, Err(GaveUp::States { limit: 301 }.into()));
}

#[test]
fn a_panic_leaves_the_table_usable() {
    let is_broken = Cell::new(true);
    let mut memo = memoize(|n: u32, sub| {
        let value = depth(n, sub)?;
        assert!(n != 3_000 || !is_broken.replace(false));
        Ok(value)
    });
    assert!(catch_unwind(AssertUnwindSafe(|| memo.get(5_000, &Budget::new()))).is_err());
    assert_eq!(memo.len(), 3_000);
    assert_eq!(memo.get(5_000, &Budget::new()), Ok(5_000));
}

#[test]
fn a_grid_holds_the_same_values_as_a_hash_table_also_past_its_sides() {
    let budget = &Budget::new();
    let mut hashed = memoize(|(a, b): (i32, u8), sub| {
        if a < -3 || b == 0 {
            return Ok(1_u64);
        }
        let left: u64 = sub.get((a - 1, b))?;
        Ok((left + 3 * sub.get((a, b - 1))?) % 1_000_003)
    });
    let mut dense = hashed.clone().dense_grid([900, 7], budget).unwrap().with_stack(4_096);
    assert!(dense.get((999, 9), &Budget::new().with_steps(5_000)).is_err());
    assert_eq!(dense.get((999, 9), budget), hashed.get((999, 9), budget));
    assert_eq!((dense.len(), dense.iter().count()), (hashed.len(), hashed.len()));
    assert!(hashed.iter().all(|(key, value)| dense.known(&key) == Some(value)));
    dense.clear();
    assert_eq!(dense.known(&(5, 5)), None);

    let ring = memoize(|[n]: [u8; 1], sub| -> Result<u8, _> { sub.get([(n + 1) % 3]) });
    let error = ring.dense_grid([2], budget).unwrap().get([0], budget).unwrap_err();
    assert_eq!(error.states(), [[0], [1], [2]]);
}
