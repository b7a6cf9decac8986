//! Distinct words against a list of every path's word.

use crate::support::numbers::words;
use stagewise::{BigUint, Budget, GaveUp, LabeledMoves, Rule, Stage, labeled_rule};
use std::collections::BTreeSet;

/// The moves of five states, as source, label and target.
struct Automaton(Vec<[u8; 3]>);

impl LabeledMoves for Automaton {
    type State = u8;
    type Label = u8;

    fn labeled_successors(&self, &state: &u8, mut emit: impl FnMut(u8, u8)) {
        self.0
            .iter()
            .filter(|[from, ..]| *from == state)
            .for_each(|&[_, label, to]| emit(label, to));
    }
}

impl Automaton {
    fn samples() -> impl Iterator<Item = Self> {
        let mut words = words();
        let one_move = |word: u64| [word % 5, (word >> 8) % 3, (word >> 16) % 5].map(|n| n as u8);
        (4..).map(move |n| Self(words.by_ref().take(6 + n % 12).map(one_move).collect()))
    }

    fn spelt(&self, starts: &[u8], len: u64) -> BTreeSet<Vec<u8>> {
        let mut paths = Vec::from_iter(starts.iter().map(|&start| (start, vec![])));
        for _ in 0..len {
            let longer = paths.iter().flat_map(|(at, word): &(u8, Vec<u8>)| {
                let moves = self.0.iter().filter(move |[from, ..]| from == at);
                moves.map(move |&[_, label, to]| (to, [word, &[label][..]].concat()))
            });
            paths = longer.collect();
        }
        paths.into_iter().filter(|(end, _)| accepts(end)).map(|(_, word)| word).collect()
    }
}

fn accepts(state: &u8) -> bool {
    state.is_multiple_of(2)
}

#[test]
fn words_are_counted_listed_and_ranked_once_each() {
    for (automaton, len) in Automaton::samples().zip((0..7).cycle()).take(200) {
        let expected = automaton.spelt(&[3, 0, 3], len);
        let words = (&automaton).words([3, 0, 3], len, accepts, &Budget::new()).unwrap();
        assert_eq!(words.count(), &expected.len().into());
        assert!(words.iter().eq(expected.iter().cloned()));
        assert_eq!(words.unrank(expected.len()), None);
        let mut rank = 0_u32;
        for number in 0..3_u32.pow(len as u32) {
            let word =
                Vec::from_iter((0..len as u32).rev().map(|at| (number / 3_u32.pow(at) % 3) as u8));
            assert_eq!(words.rank(&word), expected.contains(&word).then(|| rank.into()));
            if expected.contains(&word) {
                assert_eq!(words.unrank(rank).as_ref(), Some(&word));
                assert_eq!(words.rank(&[&word[..], &[0]].concat()), None);
                assert_eq!(word.get(1..).and_then(|shorter| words.rank(shorter)), None);
                rank += 1;
            }
        }
        let tally =
            (&automaton).determinize().unlabeled().tally::<BigUint>([vec![0, 3]]).after(len);
        assert_eq!(&tally.total_where(|states| states.iter().any(accepts)), words.count());
    }
}

#[test]
fn a_product_has_the_words_of_both() {
    for ((first, second), len) in
        Automaton::samples().zip(Automaton::samples().skip(7)).zip((0..6).cycle()).take(100)
    {
        let both = (&first).product(&second);
        let words =
            both.words([(0, 1)], len, |(a, b)| accepts(a) && accepts(b), &Budget::new()).unwrap();
        assert!(words.iter().eq(&first.spelt(&[0], len) & &second.spelt(&[1], len)));
    }
}

#[test]
fn a_path_is_spelt_by_its_own_rule_alone() {
    let keys = labeled_rule(|n: u32| [('a', n + 1), ('b', n + 1)]);
    let paths = keys.unlabeled().paths([0], 2, |_| true, &Budget::new()).unwrap();
    assert!(
        paths
            .iter()
            .map(|path| String::from_iter(keys.spell(&path).unwrap()))
            .eq(["aa", "ab", "ba", "bb"])
    );
    let other = labeled_rule(|n: u32| [('a', n + 2)]);
    assert!(paths.iter().all(|path| other.spell(&path).is_none()));
}

#[cfg(feature = "seed")]
#[test]
fn a_word_with_many_paths_is_drawn_no_more_often() {
    let ones = labeled_rule(|marked: bool| [(0, marked), (1, marked), (1, true)]);
    let words = ones.words([false], 4, |&marked| marked, &Budget::new()).unwrap();
    let (mut counts, mut rng) = ([0; 16], stagewise::Seed::new("words").rng());
    for _ in 0..3_000 {
        counts[words.sample(&mut rng).unwrap().iter().fold(0, |number, bit| 2 * number + bit)] += 1;
    }
    assert!(counts[0] == 0 && crate::support::looks_uniform(&counts[1..]));
}

#[test]
fn a_subset_construction_that_explodes_gives_up() {
    // The 40th letter from the end is a 1.
    let guess = labeled_rule(|since: u64| match since {
        0 => vec![(0, 0), (1, 0), (1, 1)],
        _ => vec![(0, since + 1), (1, since + 1)],
    });
    let cause = |budget: Budget| guess.words([0], 80, |&since| since == 40, &budget).unwrap_err();
    assert!(matches!(cause(Budget::new().with_memory(1 << 20)), GaveUp::Memory { .. }));
    assert_eq!(cause(Budget::new().with_states(1_000)), GaveUp::States { limit: 1_000 });
    assert_eq!(cause(Budget::new().with_steps(10)), GaveUp::Steps { limit: 10 });
}
