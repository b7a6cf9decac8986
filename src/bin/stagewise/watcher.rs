//! A thread beside the work: it draws the progress bar, and holds the timeout.

use crate::failure::Failure;
use crate::output::Output;
use indicatif::{ProgressBar, ProgressStyle};
use stagewise::{Budget, Progress};
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{process, thread};

const TICK: Duration = Duration::from_millis(100);
const TICKS_BEFORE_THE_BAR: u32 = 10;
const BAR_LENGTH: u64 = 1_000;

#[derive(Debug)]
struct Screen {
    /// It draws nothing unless standard error is a terminal.
    bar: ProgressBar,
    /// Gone once the command has ended.
    output: Option<Output>,
}

#[derive(Debug)]
pub struct Watcher(Arc<Mutex<Screen>>);

impl Watcher {
    pub fn start(budget: Arc<Budget>, output: Output) -> Result<Self, Failure> {
        let screen = Screen { bar: ProgressBar::new(BAR_LENGTH), output: Some(output) };
        let watcher = Self(Arc::new(Mutex::new(screen)));
        let twin = Self(Arc::clone(&watcher.0));
        let started = thread::Builder::new().spawn(move || twin.watch(&budget));
        started.map_err(|error| Failure::Refused(format!("cannot start a thread: {error}")))?;
        Ok(watcher)
    }

    pub fn stop(&self) -> Option<Output> {
        let mut screen: MutexGuard<'_, Screen> = self.screen();
        screen.bar.finish_and_clear();
        screen.output.take()
    }

    fn screen(&self) -> MutexGuard<'_, Screen> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn watch(&self, budget: &Budget) {
        let mut was_overdue: bool = false;
        for ticks in 1_u64.. {
            thread::sleep(TICK);
            let mut screen: MutexGuard<'_, Screen> = self.screen();
            if screen.output.is_none() {
                return;
            }
            // A search stops by itself. One huge product or a silent input cannot, so after one
            // more tick the process ends here.
            match budget.spend(0) {
                Err(cause) if was_overdue => {
                    screen.bar.finish_and_clear();
                    drop(screen.output.take());
                    process::exit(Failure::from(cause).report().into());
                }
                verdict => was_overdue = verdict.is_err(),
            }
            if ticks >= TICKS_BEFORE_THE_BAR.into() && budget.progress().steps() > 0 {
                draw(&screen.bar, budget.progress());
            }
        }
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

/// Each write is whole, with the bar out of the way: a timeout comes only between two.
impl Write for &Watcher {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Screen { bar, output } = &mut *self.screen();
        let mut print = || output.as_mut().map_or(Ok(()), |output| output.write_all(bytes));
        if bar.message().is_empty() { print() } else { bar.suspend(print) }.map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
