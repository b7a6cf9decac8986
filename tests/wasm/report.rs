//! Results that must be the same natively and in WebAssembly, where a pointer has 32 bits.

use stagewise::housie::Dealer;
use stagewise::sliding::{Goal, Solver, Tables};
use stagewise::{Budget, Seed, count_dials, queens};
use std::error::Error;
use std::sync::LazyLock;

pub static REPORT: LazyLock<String> = LazyLock::new(|| report().unwrap());

fn report() -> Result<String, Box<dyn Error>> {
    let (seed, budget, dealer) = (Seed::new("any machine"), Budget::new(), Dealer::default());
    let book = dealer.numbered_book(seed, 7);
    let goal = Goal::BlankLast.position("4x3".parse()?)?;
    let start = goal.shuffled(&mut seed.rng());
    let fewest = Solver::new(goal, Tables::Compact).solve(&start, &budget)?;
    Ok(format!(
        "{}\n{book}{:?}\n{start}{:?}\n{}\n{:?}\n",
        count_dials(1_000, 1)?,
        dealer.rank_book(&book),
        fewest.map(|moves| moves.len()),
        queens::count(11, &budget)?,
        queens::random(20, &mut seed.rng())?,
    ))
}

/// A byte of the report, or 0 past its end.
#[unsafe(no_mangle)]
pub extern "C" fn report_byte(index: usize) -> u8 {
    REPORT.as_bytes().get(index).copied().unwrap_or(0)
}
