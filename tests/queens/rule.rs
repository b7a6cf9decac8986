//! Queens as a rule of the engine.

use crate::{oracle, support};
use stagewise::queens::{self, Board, Error, Queens};
use stagewise::{BigUint, Budget, GaveUp, Rule, Seed, Size, Square, Stage};

fn count_by_rule(rule: &Queens) -> BigUint {
    rule.tally::<BigUint>([rule.start()]).after(rule.queen_count().into()).total()
}

#[test]
fn the_rule_agrees_with_the_tuned_counter_and_with_published_counts() {
    for size in 0..=11 {
        let tuned = queens::count(size, &Budget::new()).unwrap();
        assert_eq!(count_by_rule(&(&Board::new(size).unwrap()).into()), tuned.into());
    }
    let count = |side, k| count_by_rule(&Queens::new(Size::new(side, side).unwrap(), k).unwrap());
    let by_queens = [1_u32, 64, 1_288, 10_320, 34_568, 46_736, 22_708, 3_192, 92, 0];
    assert!((0..).zip(by_queens).all(|(k, expected)| count(8, k) == expected.into()));
    // Two queens have n(n - 1)(n - 2)(3n - 1) / 6 placements.
    assert_eq!(count(66, 2), (66 * 65 * 64 * 197 / 6_u32).into());
}

#[test]
fn placements_on_blocked_rectangles_equal_an_exhaustive_list() {
    fn agrees(size: Size, k: u32, is_blocked: impl Fn(Square) -> bool) {
        let mut rule = Queens::new(size, k).unwrap();
        size.squares().filter(|&at| is_blocked(at)).for_each(|at| rule.block(at).unwrap());
        let mut free: Vec<_> = size.squares().filter(|&at| !is_blocked(at)).collect();
        free.sort_by_key(|at| std::cmp::Reverse(at.y()));
        let expected = oracle::queens::placements(&free, &[], k);
        let placements = rule.placements(&Budget::new()).unwrap();
        assert_eq!(placements.iter().collect::<Vec<_>>(), expected, "{size} {k}");
        for (rank, queens) in expected.iter().enumerate().step_by(17) {
            assert_eq!(placements.rank(queens.iter().rev().copied()), Some(rank.into()));
            assert_eq!(placements.unrank(rank).as_ref(), Some(queens));
            assert!(k == 0 || placements.rank(queens[1..].iter().copied()).is_none());
        }
    }
    fn property(width: u8, height: u8, k: u8, blocked: (u64, u64)) {
        let size = Size::new(u32::from(width % 7) + 1, u32::from(height % 6) + 1).unwrap();
        agrees(size, (k % 6).into(), |at| {
            (blocked.0 & blocked.1) >> (8 * at.y() + at.x()) & 1 == 1
        });
    }
    support::check(100, property as fn(_, _, _, _));
    // Attacks must cross from one word of a row to the next.
    agrees(Size::new(131, 4).unwrap(), 3, |at| (at.x() + 3) % 64 > 5);
}

#[test]
fn the_rule_completes_boards_samples_fairly_and_refuses_what_is_off_it() {
    let board: Board =
        ".x....../......../......../...Q..../......../......../......../........".parse().unwrap();
    let placements = Queens::from(&board).placements(&Budget::new()).unwrap();
    assert_eq!(*placements.count(), board.count_completions(&Budget::new()).unwrap().into());
    let (mut drawn, mut rng) = (vec![0; placements.iter().count()], Seed::new("queens").rng());
    for _ in 0..2_000 {
        let rank = placements.rank(placements.sample(&mut rng).unwrap()).unwrap();
        drawn[usize::try_from(rank).unwrap()] += 1;
    }
    assert!(drawn.len() > 2 && support::looks_uniform(&drawn));

    let mut rule = Queens::new(Size::new(12, 9).unwrap(), 7).unwrap();
    assert_eq!(
        rule.block(Square::new(0, 9)).unwrap_err().to_string(),
        "a10 is not on the 12x9 board"
    );
    let cramped = rule.placements(&Budget::new().with_states(1_000));
    assert_eq!(cramped.unwrap_err(), GaveUp::States { limit: 1_000 }.into());
    assert!(matches!(Queens::new(Size::new(2, 1_025).unwrap(), 1), Err(Error::TooLarge { .. })));
}
