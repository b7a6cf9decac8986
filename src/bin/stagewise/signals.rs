//! Lets a half-written file be removed before a signal ends the process.

#[cfg(unix)]
pub use unix::{catch, obey_caught, survive_size_limit};

#[cfg(unix)]
mod unix {
    use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};
    use signal_hook::{flag, low_level};
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    use std::sync::{Arc, LazyLock};

    static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

    /// From now on, Ctrl-C and a plain `kill` wait for [`obey_caught`].
    pub fn catch() {
        for signal in [SIGINT, SIGTERM] {
            let _ = flag::register_usize(signal, Arc::clone(&CAUGHT), signal as usize);
        }
    }

    /// If a signal has come, tidies up and then ends the process as the signal would have.
    pub fn obey_caught(tidy_up: impl FnOnce()) {
        if let signal @ 1.. = CAUGHT.load(Relaxed) {
            tidy_up();
            let _ = low_level::emulate_default_handler(signal as i32);
        }
    }

    /// Makes a write past `ulimit -f` an error, as one to a full disk is.
    pub fn survive_size_limit() {
        let _ = flag::register(SIGXFSZ, Arc::default());
    }
}

#[cfg(not(unix))]
pub fn catch() {}

#[cfg(not(unix))]
pub fn obey_caught(_tidy_up: impl FnOnce()) {}

#[cfg(not(unix))]
pub fn survive_size_limit() {}
