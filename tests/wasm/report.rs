//! Results that must be the same natively and in WebAssembly, where a pointer has 32 bits.

use stagewise::housie::Dealer;
use stagewise::sliding::{Goal, Solver, Tables};
use stagewise::weight::{MinPlus, Prob};
use stagewise::{Budget, Seed, count_dials, memoize, queens, weighted_rule};
use std::error::Error;
use std::sync::LazyLock;

pub static REPORT: LazyLock<String> = LazyLock::new(|| report().unwrap());

fn engine(seed: Seed, budget: &Budget) -> Result<String, Box<dyn Error>> {
    let hops = |at: usize| (at + 1..60.min(at + 5)).map(move |to| (to, at * to % 11 + 1));
    let costs = weighted_rule(|at| hops(at).map(|(to, cost)| (to, MinPlus::new(cost)))).tally([0]);
    let odds = weighted_rule(|at| hops(at).map(|(to, n)| (to, Prob::from_ln(-100.0 * n as f64))));
    let trellis = odds.tally([0]).trellis(20, |_| true, budget)?;
    let mut sum = memoize(|n: u64, sub| Ok(if n == 0 { 0 } else { n + sub.get(n - 1)? }));
    // The stack cannot grow in WebAssembly, where a deep call gives up and shallow ones do its work.
    let is_too_deep = sum
        .get(100_000, budget)
        .is_err_and(|error| matches!(error.cause(), stagewise::GaveUp::TooDeep { .. }));
    assert_eq!(is_too_deep, cfg!(target_family = "wasm"));
    (0..100_000).step_by(50).try_for_each(|n| sum.get(n, budget).map(drop))?;
    Ok(format!(
        "{}\n{:?}\n{}\n{}\n{:?}\n{}",
        costs.sweep(budget)?,
        costs.dijkstra(|&at| at == 59, budget)?,
        costs.optimize(|&at| at == 59).run(budget)?,
        trellis.total().ln(),
        trellis.sample(&mut seed.rng()),
        sum.get(100_000, budget)?,
    ))
}

fn report() -> Result<String, Box<dyn Error>> {
    let (seed, budget, dealer) = (Seed::new("any machine"), Budget::new(), Dealer::default());
    let book = dealer.numbered_book(seed, 7);
    let goal = Goal::BlankLast.position("4x3".parse()?)?;
    let start = goal.shuffled(&mut seed.rng());
    let fewest = Solver::new(goal, Tables::Compact).solve(&start, &budget)?;
    Ok(format!(
        "{}\n{book}{:?}\n{start}{:?}\n{}\n{:?}\n{}\n",
        count_dials(1_000, 1)?,
        dealer.rank_book(&book),
        fewest.map(|moves| moves.len()),
        queens::count(11, &budget)?,
        queens::random(20, &mut seed.rng())?,
        engine(seed, &budget)?,
    ))
}

/// A byte of the report, or 0 past its end.
#[unsafe(no_mangle)]
pub extern "C" fn report_byte(index: usize) -> u8 {
    REPORT.as_bytes().get(index).copied().unwrap_or(0)
}
