//! `wavefront`, `align` and `segments` beside their peers. Each line has our time, theirs and the ratio.
//!
//! Words on the command line choose the races whose names hold them all. `cargo test --release` checks
//! the scores of random pairs against `bio` and `parasail`.

mod alignments;
#[cfg(test)]
mod checks;
mod cuts;
#[path = "../../tests/sequences/inputs.rs"]
mod inputs;
mod long;
mod parasail;
mod tables;
mod timing;

fn main() {
    long::on_threads(1).install(|| {
        if !cfg!(feature = "memory") {
            tables::run();
            alignments::run();
            cuts::run();
        }
    });
    long::run();
}
