//! Lets a half-written file be removed, and the terminal restored, before a signal ends the process.

#[cfg(unix)]
pub use unix::{catch, catch_and_then, obey_caught, survive_size_limit};

#[cfg(unix)]
mod unix {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    use signal_hook::{flag, low_level};
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    use std::sync::{Arc, LazyLock, OnceLock};

    static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
    static LAST_ACT: OnceLock<fn()> = OnceLock::new();

    /// From now on, Ctrl-C, a hang-up and a plain `kill` wait for [`obey_caught`].
    pub fn catch() {
        // An ignored signal stays so. Where the system does not say, `nohup` may be in use.
        let ignored: u64 = ignored_signals().unwrap_or(bit(SIGHUP));
        for signal in [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|&s| ignored & bit(s) == 0) {
            let _ = flag::register_usize(signal, Arc::clone(&CAUGHT), signal as usize);
        }
    }

    /// Like [`catch`], with something more to do before the process ends.
    pub fn catch_and_then(last_act: fn()) {
        LAST_ACT.get_or_init(|| last_act);
        catch();
    }

    fn bit(signal: i32) -> u64 {
        1 << (signal - 1)
    }

    fn ignored_signals() -> Option<u64> {
        let status: String = std::fs::read_to_string("/proc/self/status").ok()?;
        let mask: &str = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
        u64::from_str_radix(mask.trim(), 16).ok()
    }

    /// If a signal has come, tidies up and then ends the process as the signal would have.
    pub fn obey_caught(tidy_up: impl FnOnce()) {
        if let signal @ 1.. = CAUGHT.load(Relaxed) {
            tidy_up();
            LAST_ACT.get().inspect(|last_act| last_act());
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
pub fn catch_and_then(_last_act: fn()) {}

#[cfg(not(unix))]
pub fn obey_caught(_tidy_up: impl FnOnce()) {}

#[cfg(not(unix))]
pub fn survive_size_limit() {}
