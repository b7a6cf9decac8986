//! States that are sets.

use super::*;
use stagewise::{Rule, rule, weighted_rule};
use std::iter::successors;

/// O. In how many ways can 21 people be paired with 21 others, if only some pairs get on?
pub fn matching(judge: Judge<'_>) {
    let (mut inputs, n) = (Inputs(15), 21);
    let likes: &Vec<Vec<bool>> =
        &(0..n).map(|_| (0..n).map(|_| inputs.index(10) > 0).collect()).collect();
    let partners = |taken: usize| {
        let next = taken.count_ones() as usize;
        (0..n).filter(move |&j| taken >> j & 1 == 0 && likes[next][j]).map(move |j| taken | 1 << j)
    };
    let ours = || {
        let ways = rule(partners).tally::<Count>([0]).dense(1 << n, &BUDGET)?.sweep(&BUDGET)?;
        Ok(whole(ways.get(&((1 << n) - 1)).get()))
    };
    judge("O matching", &ours, &|| {
        let mut ways = vec![0; 1 << n];
        ways[0] = 1;
        for taken in 0..1 << n {
            let here = ways[taken] % PRIME;
            partners(taken).for_each(|more| ways[more] += here);
        }
        whole(ways[(1 << n) - 1] % PRIME)
    });
}

/// U. Each pair of 16 rabbits scores something if they share a group. What do the best groups score?
pub fn grouping(judge: Judge<'_>) {
    let (mut inputs, n) = (Inputs(21), 16);
    let mut score = vec![0_i64];
    for _ in 0..n {
        let pairs: Vec<i64> =
            (0..n).map(|_| inputs.number(0..=2_000_000_000) as i64 - 1_000_000_000).collect();
        let joins =
            |group: usize| (0..n).filter(|i| group >> i & 1 == 1).map(|i| pairs[i]).sum::<i64>();
        score.extend((0..score.len()).map(|group| score[group] + joins(group)).collect::<Vec<_>>());
    }
    let (score, all) = (&score, (1 << n) - 1);
    // The groups that have the first rabbit of those that are left.
    let groups = |left: usize| {
        let others = left & left.wrapping_sub(1);
        let subsets = successors((left > 0).then_some(others), move |&some| {
            Some(some.checked_sub(1)? & others)
        });
        subsets.map(move |some| some | (left ^ others))
    };
    let ours = || {
        let form = weighted_rule(|left| {
            groups(left).map(move |group| (left ^ group, MaxPlus::new(score[group])))
        });
        most(form.tally([all]).dense(all + 1, &BUDGET)?.sweep(&BUDGET)?.get(&0))
    };
    judge("U grouping", &ours, &|| {
        // After the first group, the first rabbit is never left.
        let mut best = vec![0; all + 1];
        for left in (2..all).step_by(2).chain([all]) {
            best[left] = groups(left).map(|group| best[left ^ group] + score[group]).max().unwrap();
        }
        whole(best[all])
    });
}
