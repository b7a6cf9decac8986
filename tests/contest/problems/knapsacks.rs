//! Items that are taken or left, and coins.

use super::*;
use stagewise::{Rule, Stage, rule, weighted_rule, weighted_step_rule};

/// D. Which of 100 items are worth the most, within a load of 100,000?
pub fn knapsack_by_weight(judge: Judge<'_>) {
    let (mut inputs, capacity) = (Inputs(4), 100_000);
    let (weight, value) = (&inputs.sizes(100, 5_000), &inputs.list(100, 1..=1_000_000_000));
    let ours = || {
        let pack = weighted_step_rule(|load: usize, item| {
            [(load, MaxPlus::new(0)), (load + weight[item], MaxPlus::new(value[item]))]
                .into_iter()
                .filter(|&(load, _)| load <= capacity)
        });
        most(pack.tally([0]).dense(capacity + 1, &BUDGET)?.after(100).total())
    };
    judge("D knapsack, by weight", &ours, &|| {
        let mut best = vec![0; capacity + 1];
        for (&weight, &value) in weight.iter().zip(value) {
            (weight..=capacity)
                .rev()
                .for_each(|load| best[load] = best[load].max(best[load - weight] + value));
        }
        whole(best[capacity])
    });
}

/// E. The same within a load of 10⁹, where no item is worth more than 1,000.
pub fn knapsack_by_value(judge: Judge<'_>) {
    let (mut inputs, capacity) = (Inputs(5), 1_000_000_000);
    let (weight, value) = (&inputs.list(100, 1..=50_000_000), &inputs.sizes(100, 1_000));
    let all: usize = value.iter().sum();
    let ours = || {
        let pack = weighted_step_rule(|worth: usize, item| {
            [(worth, MinPlus::new(0)), (worth + value[item], MinPlus::new(weight[item]))]
        });
        let loads = pack.tally([0]).dense(all + 1, &BUDGET)?.after(100);
        let fits = |load: &MinPlus<u64>| load.get().is_ok_and(|load| load <= Some(capacity));
        Ok(loads
            .iter()
            .filter(|(_, load)| fits(load))
            .last()
            .map_or(Answer::None, |(&worth, _)| whole(worth)))
    };
    judge("E knapsack, by value", &ours, &|| {
        let mut load = vec![u64::MAX / 2; all + 1];
        load[0] = 0;
        for (&weight, &value) in weight.iter().zip(value) {
            (value..=all)
                .rev()
                .for_each(|worth| load[worth] = load[worth].min(load[worth - value] + weight));
        }
        whole(load.iter().rposition(|&load| load <= capacity).unwrap())
    });
}

/// M. In how many ways can 100 children share 100,000 sweets, if each has a limit?
pub fn candies(judge: Judge<'_>) {
    let (limit, sweets) = (&Inputs(13).sizes(100, 4_000), 100_000);
    let n = limit.len();
    let ours = || {
        // A child takes any number, one by one. The shares that pass its limit are subtracted.
        let share = weighted_rule(|(child, given): (usize, usize)| {
            let (plus, minus) = (Count::new(1), Count::new(PRIME - 1));
            let too_many = given + limit.get(child).unwrap_or(&0) + 1;
            [((child, given + 1), plus), ((child + 1, given), plus), ((child + 1, too_many), minus)]
                .into_iter()
                .filter(move |&((_, given), _)| child < n && given <= sweets)
        });
        let ways =
            share.tally([(0, 0)]).dense_grid([n + 1, sweets + 1], &BUDGET)?.sweep(&BUDGET)?;
        Ok(whole(ways.get(&(n, sweets)).get()))
    };
    judge("M candies", &ours, &|| {
        let mut ways = vec![0; sweets + 1];
        ways[0] = 1;
        for &limit in limit {
            (1..=sweets).for_each(|given| ways[given] = add_mod(ways[given], ways[given - 1]));
            for given in (limit + 1..=sweets).rev() {
                ways[given] = add_mod(ways[given], PRIME - ways[given - limit - 1]);
            }
        }
        whole(ways[sweets])
    });
}

/// X. Each of 1,000 blocks has a weight, a load that it can bear and a value. What is the most
/// that one tower of them is worth?
pub fn tower(judge: Judge<'_>) {
    let mut inputs = Inputs(24);
    let mut blocks: Vec<(usize, usize, u64)> = (0..1_000)
        .map(|_| {
            (1 + inputs.index(10_000), 1 + inputs.index(10_000), inputs.number(1..=1_000_000_000))
        })
        .collect();
    // Some best tower has its blocks in this order from the top.
    blocks.sort_by_key(|&(weight, bears, _)| weight + bears);
    let blocks = &blocks;
    let ours = || {
        let stack = weighted_step_rule(|load: usize, block| {
            let (weight, bears, value) = blocks[block];
            [(load, MaxPlus::new(0)), (load + weight, MaxPlus::new(value))]
                .into_iter()
                .take(if load <= bears { 2 } else { 1 })
        });
        most(stack.tally([0]).dense(20_001, &BUDGET)?.after(1_000).total())
    };
    judge("X tower", &ours, &|| {
        let mut best = vec![0; 20_001];
        for &(weight, bears, value) in blocks {
            (0..=bears)
                .rev()
                .for_each(|load| best[load + weight] = best[load + weight].max(best[load] + value));
        }
        whole(best.into_iter().max().unwrap())
    });
}

const SUM: usize = 1_000_000;

fn coins() -> Vec<usize> {
    Inputs(27)
        .sizes(100, 100)
        .iter()
        .scan(0, |coin, gap| {
            *coin += gap;
            Some(*coin)
        })
        .collect()
}

/// CSES 1634. What are the fewest coins, of 100 kinds, that pay a million?
pub fn fewest_coins(judge: Judge<'_>) {
    let coins = &coins();
    let ours = || {
        let pay = weighted_rule(|owed: usize| {
            coins
                .iter()
                .filter_map(move |&coin| Some((owed.checked_sub(coin)?, MinPlus::new(1_u32))))
        });
        least(pay.tally([SUM]).dense(SUM + 1, &BUDGET)?.sweep(&BUDGET)?.get(&0))
    };
    judge("CSES fewest coins", &ours, &|| {
        let mut fewest = vec![u32::MAX / 2; SUM + 1];
        fewest[0] = 0;
        for &coin in coins {
            (coin..SUM + 1).for_each(|sum| fewest[sum] = fewest[sum].min(fewest[sum - coin] + 1));
        }
        whole(fewest[SUM])
    });
}

/// CSES 1635. How many sequences of those coins pay it?
pub fn coin_sequences(judge: Judge<'_>) {
    let coins = &coins();
    let ours = || {
        let pay = rule(|owed: usize| coins.iter().filter_map(move |&coin| owed.checked_sub(coin)));
        Ok(whole(pay.tally::<Count>([SUM]).dense(SUM + 1, &BUDGET)?.sweep(&BUDGET)?.get(&0).get()))
    };
    judge("CSES coin sequences", &ours, &|| {
        let mut ways = vec![1; SUM + 1];
        for sum in 1..=SUM {
            let last_coins = coins.iter().filter(|&&coin| coin <= sum);
            ways[sum] = last_coins.map(|coin| ways[sum - coin]).sum::<u64>() % PRIME;
        }
        whole(ways[SUM])
    });
}

/// CSES 1636. How many ways pay it, if the order of the coins does not matter?
pub fn coin_sets(judge: Judge<'_>) {
    let coins = &coins();
    let n = coins.len();
    let ours = || {
        let pay = rule(|(kind, paid): (usize, usize)| {
            [(kind, paid + coins[kind]), (kind + 1, paid)]
                .into_iter()
                .filter(|&(kind, paid)| kind < n && paid <= SUM)
        });
        let ways =
            pay.tally::<Count>([(0, 0)]).dense_grid([n, SUM + 1], &BUDGET)?.sweep(&BUDGET)?;
        Ok(whole(ways.get(&(n - 1, SUM)).get()))
    };
    judge("CSES coin sets", &ours, &|| {
        let mut ways = vec![0; SUM + 1];
        ways[0] = 1;
        for &coin in coins {
            (coin..SUM + 1).for_each(|sum| ways[sum] = add_mod(ways[sum], ways[sum - coin]));
        }
        whole(ways[SUM])
    });
}
