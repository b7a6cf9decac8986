//! Sets `cfg(unoptimized)` when this crate is built without optimisation.
//!
//! Its larger functions are then `#[inline]`, which inlines nothing at that level, but makes the
//! compiler generate their code only in a crate that calls them. So nobody's debug build waits for
//! puzzles that it does not use. With optimisation they are compiled here, at this crate's level.

fn main() {
    println!("cargo::rerun-if-changed=src/build.rs");
    println!("cargo::rustc-check-cfg=cfg(unoptimized)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimized");
    }
}
