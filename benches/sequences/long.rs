//! Long sequences: two threads beside one, or the peak heap.

use crate::inputs::{DNA, Random, squared_error};
use crate::timing::{is_wanted, race, seconds};
use rayon::{ThreadPool, ThreadPoolBuilder};
use stagewise::{Budget, align, segments, wavefront};

#[cfg_attr(feature = "memory", global_allocator)]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

pub fn on_threads(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

fn measure(name: &str, work: impl Fn() -> i64 + Sync) {
    let (one, two) = (on_threads(1), on_threads(2));
    if !cfg!(feature = "memory") {
        race(&format!("threads: {name}"), || two.install(&work), || one.install(&work));
    } else if is_wanted(name) {
        HEAP.reset_peak_usage();
        let before: usize = HEAP.current_usage();
        let time: f64 = seconds(1, || two.install(&work));
        println!("{name:<50} {:>7.1} MB {time:>7.2} s", (HEAP.peak_usage() - before) as f64 / 1e6);
    }
}

pub fn run() {
    let lens: &[usize] = if cfg!(feature = "memory") { &[100_000, 1_000_000] } else { &[100_000] };
    let (mut random, budget) = (Random(4), Budget::new());
    for &len in lens {
        let a: Vec<u8> = random.sequence(DNA, len);
        let b: Vec<u8> = random.relative(&a, DNA, len);
        let dna = align(&a, &b, |x, y| if x == y { 2 } else { -3 }).with_gaps(5, 1);
        measure(&format!("global traceback of {len} bases"), || {
            dna.global(&budget).unwrap().score()
        });
        let edits =
            wavefront(&a[..len / 4], &b[..len / 4], |i, j| (i + j) as u32, crate::tables::edit);
        measure(&format!("edit distance of {} bases", len / 4), || {
            edits.last(&budget).unwrap().into()
        });
        if cfg!(feature = "memory") {
            let mut values: Vec<f64> = random.signal(len, 10_000);
            values.sort_by(f64::total_cmp);
            let classes = segments(len, squared_error(&values)).exactly(100).monge();
            let error = || classes.best(&budget).unwrap().unwrap().1 as i64;
            measure(&format!("100 natural breaks in {len} numbers"), error);
        }
    }
}
