//! A thread beside the work: it draws the progress bar, and ends the process on a timeout or a signal.

use crate::failure::Failure;
use crate::output::Output;
use crate::signals;
use indicatif::{ProgressBar, ProgressStyle};
use stagewise::{Budget, GaveUp, Progress};
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{process, thread};

const TICK: Duration = Duration::from_millis(50);
const TICKS_BEFORE_THE_BAR: u64 = 20;
/// How long a write may hold a timeout up, as it does when nobody reads the pipe.
const TICKS_OF_GRACE: u32 = 4;
/// A longer write goes in parts, so that a timeout or a signal can come between them.
const LONGEST_WRITE: usize = 1 << 20;
const BAR_LENGTH: u64 = 1_000;

#[derive(Debug)]
struct Screen {
    /// It draws nothing unless standard error is a terminal.
    bar: ProgressBar,
    /// Gone once the command has ended.
    output: Option<Output>,
}

impl Screen {
    fn clear(&mut self) -> Option<Output> {
        self.bar.finish_and_clear();
        self.output.take()
    }
}

#[derive(Clone, Debug)]
pub struct Watcher {
    screen: Arc<Mutex<Screen>>,
    may_stall: bool,
}

impl Watcher {
    pub fn start(budget: Arc<Budget>, output: Output) -> Result<Self, Failure> {
        let may_stall: bool = output.is_stream();
        let screen = Screen { bar: ProgressBar::new(BAR_LENGTH), output: Some(output) };
        let watcher = Self { screen: Arc::new(Mutex::new(screen)), may_stall };
        let twin: Self = watcher.clone();
        let started = thread::Builder::new().spawn(move || twin.watch(&budget));
        started.map_err(|error| Failure::Refused(format!("cannot start a thread: {error}")))?;
        Ok(watcher)
    }

    /// Ends the output. A file is not made.
    pub fn discard(&self) {
        self.screen().clear();
    }

    /// Ends the output. It holds the screen meanwhile, so that a signal waits for the new file.
    pub fn commit(&self) -> io::Result<()> {
        signals::obey_caught(|| self.discard());
        let mut screen: MutexGuard<'_, Screen> = self.screen();
        screen.clear().map_or(Ok(()), Output::commit)
    }

    fn screen(&self) -> MutexGuard<'_, Screen> {
        self.screen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn watch(&self, budget: &Budget) {
        let mut ticks_overdue: u32 = 0;
        for ticks in 1_u64.. {
            thread::sleep(TICK);
            signals::obey_caught(|| self.discard());
            // A stalled write holds the screen for ever, and only a write to a stream can stall.
            let screen: Option<MutexGuard<'_, Screen>> =
                if self.may_stall { self.screen.try_lock().ok() } else { Some(self.screen()) };
            // A search stops by itself. One huge product, a silent input or a stalled write cannot.
            if let Err(cause) = budget.spend(0) {
                ticks_overdue += 1;
                let is_writing: bool = screen.is_none();
                if ticks_overdue > if is_writing { TICKS_OF_GRACE } else { 1 } {
                    return give_up(screen, cause);
                }
            } else if let Some(screen) = screen.filter(|screen| screen.output.is_some())
                && ticks >= TICKS_BEFORE_THE_BAR
                && budget.progress().steps() > 0
            {
                draw(&screen.bar, budget.progress());
            }
        }
    }
}

/// Ends the process, unless the command has just ended by itself.
fn give_up(mut screen: Option<MutexGuard<'_, Screen>>, cause: GaveUp) {
    if screen.as_mut().is_none_or(|screen| screen.clear().is_some()) {
        process::exit(Failure::from(cause).report().into());
    }
}

fn draw(bar: &ProgressBar, progress: Progress) {
    let template: &str = match progress.fraction() {
        Some(_) => "{wide_bar} {percent}%  {elapsed} so far, {eta} left",
        None => "{spinner} {msg} steps in {elapsed}",
    };
    if let Ok(style) = ProgressStyle::with_template(template) {
        bar.set_style(style);
    }
    bar.set_position((progress.fraction().unwrap_or(0.0) * BAR_LENGTH as f64) as u64);
    bar.set_message(progress.steps().to_string());
    bar.tick();
}

/// Writes with the bar out of the way.
impl Write for &Watcher {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let bytes: &[u8] = &bytes[..bytes.len().min(LONGEST_WRITE)];
        let Screen { bar, output } = &mut *self.screen();
        let mut print = || output.as_mut().map_or(Ok(()), |output| output.write_all(bytes));
        if bar.message().is_empty() { print() } else { bar.suspend(print) }.map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
