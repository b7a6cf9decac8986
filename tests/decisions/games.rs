//! Retrograde analysis against a search to a fixed depth.

use crate::support::numbers::words;
use stagewise::engine::Outcome;
use stagewise::{Budget, GaveUp, retrograde};

fn ending(position: &usize) -> Outcome {
    [Outcome::Loss, Outcome::Draw, Outcome::Loss, Outcome::Win][position % 4]
}

/// For each position, the outcome if a game that is not over after `depth` moves is a draw.
fn within(moves: &[Vec<usize>], depth: usize) -> Vec<Outcome> {
    let later = if depth > 0 { within(moves, depth - 1) } else { vec![Outcome::Draw; moves.len()] };
    let mine = |&next: &usize| match later[next] {
        Outcome::Loss => Outcome::Win,
        Outcome::Draw => Outcome::Draw,
        Outcome::Win => Outcome::Loss,
    };
    (0..moves.len()).map(|at| moves[at].iter().map(mine).max().unwrap_or(ending(&at))).collect()
}

#[test]
fn random_games_agree_with_a_search_to_each_depth() {
    let (mut words, mut seen) = (words(), std::collections::BTreeSet::new());
    for len in (0..400).map(|number| 1 + number % 20) {
        let row = |word: u64| (0..word % 4).map(|i| (word >> (8 * i + 8)) as usize % len).collect();
        let moves: Vec<Vec<usize>> = words.by_ref().take(len).map(row).collect();
        let game = retrograde(0..len, |at| moves[at].clone(), ending, &Budget::new()).unwrap();
        let by_depth = Vec::from_iter((0..=len).map(|depth| within(&moves, depth)));
        let depth = |at: usize| by_depth.iter().position(|all| all[at] != Outcome::Draw);
        for (&at, outcome, left) in game.iter() {
            assert_eq!((outcome, left), (by_depth[len][at], depth(at)), "{at} of {moves:?}");
            assert_eq!((game.outcome(&at), game.moves_left(&at)), (Some(outcome), left));
            let is_best = |&&next: &&usize| {
                by_depth[len][next] as usize + outcome as usize == 2
                    && depth(next).map(|moves| moves + 1) == left
            };
            assert_eq!(game.best_move(&at), moves[at].iter().find(is_best));
            seen.insert((outcome, left));
        }
        assert_eq!((game.outcome(&len), game.best_move(&len)), (None, None));
    }
    assert!(seen.len() > 10, "{seen:?}");
}

#[test]
fn an_endless_game_runs_out_of_its_budget() {
    let budget = Budget::new().with_states(1_000);
    let error = retrograde([0], |at: usize| [at + 1, at + 2], ending, &budget).unwrap_err();
    assert_eq!(error, GaveUp::States { limit: 1_000 });
}
