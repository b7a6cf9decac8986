//! `stagewise slide play`: the terminal as a front end for the library's game.

mod images;
mod screen;

use super::{goal_of, goal_on};
use crate::Outcome;
use crate::context::Context;
use crate::failure::Failure;
use crate::signals;
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::crossterm::{cursor, execute, style};
use stagewise::sliding::play::{Advice, Adviser, Game, Key, Mode, cropped_pieces, numbered_pieces};
use stagewise::sliding::{Direction, Goal, Position, Puzzle};
use stagewise::{SeededRng, Size};
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::{Duration, Instant};

const FRAME: Duration = Duration::from_millis(25);
const LONGEST_SIDE: u32 = 50;

#[derive(clap::Args)]
pub struct Arguments {
    /// The board's WIDTHxHEIGHT, up to 50x50 [default: that of --start or --goal, or 4x4]
    #[arg(long)]
    size: Option<Size>,
    /// The position to start from [default: a shuffle]
    #[arg(long, value_name = "POSITION")]
    start: Option<String>,
    /// last, first, snail or a position [default: the one that the puzzle gives, or last]
    #[arg(long)]
    goal: Option<String>,
    /// A PNG, JPEG or animated GIF to cut into the tiles
    #[arg(long, value_name = "FILE")]
    image: Option<PathBuf>,
}

impl Arguments {
    fn new_game(&self, mut rng: SeededRng) -> Result<Game, Failure> {
        let puzzle: Option<Puzzle> =
            self.start.as_ref().map(|text| Puzzle::parse(text, self.size)).transpose()?;
        let start: Option<Position> = puzzle.as_ref().map(|puzzle| puzzle.start().clone());
        let named: &str = self.goal.as_deref().unwrap_or("last");
        let of_goal =
            || if let Ok(Goal::Custom(goal)) = named.parse() { Some(goal.size()) } else { None };
        let size: Size = start
            .as_ref()
            .map(Position::size)
            .or(self.size)
            .or_else(of_goal)
            .map_or_else(|| Size::new(4, 4), Ok)?;
        if size.width().max(size.height()) > LONGEST_SIDE {
            return Err(Failure::Refused(format!(
                "a {size} board is too large to play; each side may be up to {LONGEST_SIDE}"
            )));
        }
        let goal: Position = match &puzzle {
            Some(puzzle) => goal_of(puzzle, self.goal.as_deref())?,
            None => goal_on(named, size)?,
        };
        let unsolved = || (0..20).map(|_| goal.shuffled(&mut rng)).find(|start| *start != goal);
        let start: Position = start.or_else(unsolved).unwrap_or_else(|| goal.clone());
        let film: Option<images::Film> = self.image.as_deref().map(images::load).transpose()?;
        Ok(Game::new(start, goal, rng, |network, goal| match film {
            Some(film) => {
                let whole = network.lift(network.time(), move |time| film.frame_at(time))?;
                cropped_pieces(network, goal, whole)
            }
            None => numbered_pieces(network, goal),
        })?)
    }
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Outcome, Failure> {
    if context.is_scripted() {
        return Err(Failure::Refused(
            "play is interactive, and takes no --json, --timeout or -o".into(),
        ));
    }
    let game: Game = arguments.new_game(context.seed()?.rng())?;
    if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
        return Err(Failure::Refused("play needs a terminal for its input and output".into()));
    }
    context.start_threads()?;
    let mut round =
        Round { adviser: Adviser::new(game.goal().clone()), game, wish: Wish::Nothing, clock: 0.0 };
    signals::catch_and_then(leave_screen);
    // Ratatui also restores the terminal on a panic.
    let played = ratatui::try_init()
        .map_err(Failure::from)
        .and_then(|mut terminal| round.play(&mut terminal));
    ratatui::restore();
    played.map(|()| Outcome::Answer)
}

/// Gives the terminal back, from another thread, just before a signal ends the process.
fn leave_screen() {
    // The lock is never released, so that the game draws no further frame.
    let mut screen = std::mem::ManuallyDrop::new(io::stdout().lock());
    let _ = execute!(*screen, style::ResetColor, cursor::Show);
    let _ = ratatui::try_restore();
}

/// What the player has asked of the solver.
#[derive(Clone, PartialEq)]
enum Wish {
    Nothing,
    HintFor(Position),
    Plan,
}

struct Round {
    game: Game,
    adviser: Adviser,
    wish: Wish,
    /// The seconds played. It stands still while the puzzle is solved.
    clock: f64,
}

impl Round {
    fn play(&mut self, terminal: &mut DefaultTerminal) -> Result<(), Failure> {
        let (began, mut last): (Instant, f64) = (Instant::now(), 0.0);
        loop {
            let input: Option<Event> = event::poll(FRAME)?.then(event::read).transpose()?;
            let now: f64 = began.elapsed().as_secs_f64();
            self.clock += if self.game.is_solved() { 0.0 } else { now - last };
            last = now;
            self.game.advance(now)?;
            if let Some(Event::Key(key)) = input
                && key.kind != KeyEventKind::Release
                && !self.press(key, now)?
            {
                return Ok(());
            }
            let message: String = self.consult(now)?;
            terminal.draw(|frame| screen::draw(frame, &self.game, self.clock, &message))?;
        }
    }

    /// False if the key ends the game.
    fn press(&mut self, key: KeyEvent, now: f64) -> Result<bool, Failure> {
        let arrow = |direction: Direction| Key::Arrow(direction);
        match key.code {
            KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                return Ok(false);
            }
            KeyCode::Char('q' | 'Q') | KeyCode::Esc => return Ok(false),
            KeyCode::Char('u' | 'U') | KeyCode::Backspace => self.game.undo(now)?,
            KeyCode::Char('h' | 'H') => {
                self.game.press(Key::Mode(Mode::Player), now)?;
                self.wish = Wish::HintFor(self.game.position().clone());
            }
            KeyCode::Char(letter) => {
                let Some(key) = Key::from_char(letter) else { return Ok(true) };
                self.game.press(key, now)?;
                if key == Key::Mode(Mode::Solver) {
                    self.wish = Wish::Plan;
                }
            }
            KeyCode::Up => self.game.press(arrow(Direction::Up), now)?,
            KeyCode::Down => self.game.press(arrow(Direction::Down), now)?,
            KeyCode::Left => self.game.press(arrow(Direction::Left), now)?,
            KeyCode::Right => self.game.press(arrow(Direction::Right), now)?,
            _ => {}
        }
        Ok(true)
    }

    /// Passes on what the solver has found, and gives the line to show.
    fn consult(&mut self, now: f64) -> Result<String, Failure> {
        let (position, mode): (Position, Mode) = (self.game.position().clone(), self.game.mode());
        if self.game.is_solved() {
            self.wish = Wish::Nothing;
            if mode == Mode::Solver {
                self.game.press(Key::Mode(Mode::Player), now)?;
            }
            return Ok("Solved!".into());
        }
        let wants_hint: bool = self.wish == Wish::HintFor(position.clone());
        let wants_plan: bool = self.wish == Wish::Plan && mode == Mode::Solver;
        Ok(match (wants_hint || wants_plan).then(|| self.adviser.advise(&position)) {
            Some(Advice::NoWay) => "This position cannot reach the goal.".into(),
            Some(Advice::Way { moves, .. }) if wants_hint => {
                let tile: u32 = position.tiles_of(&moves[..1])?[0];
                format!("Hint: slide {tile} {}, with {} moves to go.", moves[0], moves.len())
            }
            Some(Advice::Way { moves, .. }) => {
                self.wish = Wish::Nothing;
                self.game.follow(moves, now).map(|()| String::new())?
            }
            Some(Advice::GaveUp) => "There is too little memory to find a way.".into(),
            Some(_) => "Thinking…".into(),
            None if mode == Mode::Random => "Random moves. Press space to take over.".into(),
            None if mode == Mode::Solver => {
                "The solver is playing. Press space to take over.".into()
            }
            None => String::new(),
        })
    }
}
