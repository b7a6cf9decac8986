//! Graphs that are given as lists.

use super::*;
use stagewise::{Rule, rule, weighted_rule};

/// G. How long is the longest path in a graph of 100,000 nodes and as many arrows, with no cycle?
pub fn longest_path(judge: Judge<'_>) {
    let (mut inputs, n) = (Inputs(7), 100_000);
    let (mut arrows, scrambled) = (vec![Vec::new(); n], |node: usize| node * 7_919 % n);
    for _ in 0..n {
        let from = inputs.index(n - 10);
        arrows[scrambled(from)].push(scrambled(from + 1 + inputs.index(10)));
    }
    let arrows = &arrows;
    let ours = || {
        let follow =
            weighted_rule(|from: usize| arrows[from].iter().map(|&to| (to, MaxPlus::new(1_u32))));
        most(follow.tally(0..n).sweep(&BUDGET)?.total())
    };
    judge("G longest path", &ours, &|| {
        let (mut unmet, mut longest) = (vec![0; n], vec![0; n]);
        arrows.iter().flatten().for_each(|&to| unmet[to] += 1);
        let mut ready: Vec<usize> = (0..n).filter(|&node| unmet[node] == 0).collect();
        while let Some(from) = ready.pop() {
            for &to in &arrows[from] {
                longest[to] = longest[to].max(longest[from] + 1);
                unmet[to] -= 1;
                ready.extend((unmet[to] == 0).then_some(to));
            }
        }
        whole(longest.into_iter().max().unwrap())
    });
}

/// R. How many walks of 10¹⁸ arrows has a graph of 50 nodes?
pub fn long_walks(judge: Judge<'_>) {
    let (mut inputs, n, steps) = (Inputs(18), 50, 10_u64.pow(18));
    let arrows: &Vec<Vec<u64>> = &(0..n).map(|_| inputs.list(n, 0..=1)).collect();
    let ours = || {
        let follow = rule(|from: usize| (0..n).filter(move |&to| arrows[from][to] == 1));
        Ok(whole(follow.tally::<Count>(0..n).jump(steps, &BUDGET)?.total().get()))
    };
    judge("R long walks", &ours, &|| {
        let times = |row: &Vec<u64>, matrix: &[Vec<u64>]| -> Vec<u64> {
            let entry =
                |j: usize| (0..n).map(|k| row[k] * matrix[k][j] % PRIME).sum::<u64>() % PRIME;
            (0..n).map(entry).collect()
        };
        let (mut ways, mut power) = (vec![1; n], arrows.clone());
        for bit in 0..=steps.ilog2() {
            if steps >> bit & 1 == 1 {
                ways = times(&ways, &power);
            }
            power = power.iter().map(|row| times(row, &power)).collect();
        }
        whole(ways.into_iter().fold(0, add_mod))
    });
}
