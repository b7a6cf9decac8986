//! `wavefront`, `align` and `segments`, each against a slow and obvious version.

mod align;
mod corpus;
mod inputs;
mod rescore;
mod segments;
mod wavefront;

/// Runs `work` on this many threads. Without the feature `rayon` there is only ever one.
fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    #[cfg(feature = "rayon")]
    let work =
        || rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work);
    let _ = threads;
    work()
}
