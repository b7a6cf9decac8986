//! Peak heap use. It is apart from the timings, which a counting allocator would slow.

mod support;

use peak_alloc::PeakAlloc;
use stagewise::housie::{Dealer, Printer};
use stagewise::knight::Board;
use stagewise::sliding::{Goal, Solver, Tables};
use stagewise::weight::{Checked, Mod};
use stagewise::{Budget, Rule, Seed, Size, Stage, queens, rule};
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

fn main() {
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
