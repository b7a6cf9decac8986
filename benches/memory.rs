//! Peak heap use. It is apart from the timings, which a counting allocator would slow.

mod support;

use peak_alloc::PeakAlloc;
use stagewise::housie::{Dealer, Printer};
use stagewise::knight::Board;
use stagewise::sliding::{Goal, Solver, Tables};
use stagewise::weight::{Checked, MinPlus, Mod};
use stagewise::{Budget, Rule, Seed, Size, Stage, memoize, queens, rule, weighted_rule};
use std::hint::black_box;
use support::dominoes;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn peak<T>(name: &str, work: impl FnOnce() -> T) {
    if support::is_wanted(name) {
        let before: usize = HEAP.current_usage();
        HEAP.reset_peak_usage();
        let _kept: T = black_box(work());
        let [peak, kept] =
            [HEAP.peak_usage(), HEAP.current_usage()].map(|bytes| bytes.saturating_sub(before));
        println!("{name:<62} {peak:>12} bytes at the peak, {kept:>10} kept");
    }
}

/// Sums of dice up to `sum`, by each method that holds its states.
fn sweeps(sum: usize) {
    let roll = rule(|so_far: usize| so_far + 1..=sum.min(so_far + 6));
    let (start, budget) = (roll.tally::<Mod<1_000_000_007>>([0]), &Budget::new());
    peak(&format!("sweep, hashed, {sum} states"), || start.sweep(budget).unwrap().total());
    peak(&format!("sweep, dense, {sum} states"), || {
        start.clone().dense(sum + 1, budget).unwrap().sweep(budget).unwrap().total()
    });
    peak(&format!("sweep, ranked, {sum} states"), || {
        start.sweep_by(|&so_far| so_far, |&so_far| so_far == sum, budget).unwrap().total()
    });
    peak(&format!("memoize, {sum} keys"), || {
        let mut depth =
            memoize(|n: usize, sub| Ok(if n == 0 { 0_u64 } else { 1 + sub.get(n - 1)? }));
        depth.get(sum, budget).unwrap()
    });
    peak(&format!("dijkstra, {sum} states"), || {
        let throw =
            weighted_rule(|at: usize| (1..=6).map(move |face| (at + face, MinPlus::new(face))));
        throw.tally([0]).dijkstra(|&at| at == sum, budget).unwrap().map(|(_, cost)| cost)
    });
}

fn main() {
    sweeps(1_000_000);
    sweeps(10_000_000);
    peak("tally, dominoes 16x16", dominoes::tally::<Checked<u128>, 16>);
    peak("cached, dominoes 16x16", dominoes::memoised);
    for size in [16, 17, 18, 19] {
        peak(&format!("queens count, n = {size}"), || queens::count(size, &Budget::new()).unwrap());
    }
    for side in [316, 1_000, 3_162] {
        let board = Board::new(Size::new(side, side).unwrap()).unwrap();
        peak(&format!("tour {side}x{side}"), || board.closed_tour(None, &Budget::new()).unwrap());
    }
    let dealer = Dealer::default();
    for books in [1_000, 1_000_000] {
        let numbered =
            (1..books + 1).map(|number| (number, dealer.numbered_book(Seed::new(""), number)));
        peak(&format!("housie, printing {books} books"), || {
            Printer::default().write(numbered, std::io::sink()).unwrap()
        });
    }
    for tables in [Tables::Compact, Tables::Large] {
        let solver =
            Solver::new(Goal::BlankLast.position(Size::new(4, 4).unwrap()).unwrap(), tables);
        peak(&format!("sliding tables, {tables:?}"), || {
            solver.prepare(&Budget::new()).map(|()| solver)
        });
    }
    let ring = rule(|at: u8| [(at + 1) % 10, (at + 3) % 10]);
    for steps in [1_000, 1_000_000] {
        peak(&format!("tally, ten states, {steps} steps"), || {
            ring.tally::<Mod<1_000_000_007>>([0]).after(steps).total()
        });
    }
}
