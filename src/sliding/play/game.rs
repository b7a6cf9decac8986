//! The controls, the model and the picture, joined.

use super::{Controls, Key, Mode, Model};
use crate::reactive::{self, Behavior, Event, Input, Network, Picture, Rect};
use crate::sliding::{Direction, Error, Moves, Position};
use alloc::vec::Vec;
use rand_core::Rng;

/// A complete game without a screen. Send it keys and the time, and draw the pictures that it
/// returns.
///
/// Each method that takes a `time`, in seconds, advances the game to that time. It fails if the
/// time is not finite or is earlier than the previous one. The [manual](crate::guide::sliding)
/// shows a whole front end.
#[derive(Debug)]
pub struct Game {
    network: Network,
    keys: Input<Key>,
    plans: Input<Moves>,
    undoings: Input<Direction>,
    requests: Event<Direction>,
    mode: Behavior<Mode>,
    picture: Behavior<Picture>,
    model: Model,
    position: Position,
    goal: Position,
    history: Vec<Direction>,
    /// The moves of the plan that are yet to be made, while one is being followed.
    plan_left: Option<usize>,
}

impl Game {
    /// Creates a game at time 0. `rng` supplies the random moves. `pieces` makes the pictures of
    /// the tiles for the goal; [`numbered_pieces`](super::numbered_pieces) is the usual choice.
    ///
    /// ```
    /// # #[cfg(feature = "seed")] {
    /// use stagewise::sliding::play::{Game, numbered_pieces};
    /// use stagewise::Seed;
    ///
    /// let (start, goal) = ("1 0/3 2".parse()?, "1 2/3 0".parse()?);
    /// let game = Game::new(start, goal, Seed::new("example").rng(), numbered_pieces)?;
    /// assert!(!game.is_solved());
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error if the start and the goal differ in size, or if `pieces` fails.
    pub fn new(
        start: Position,
        goal: Position,
        rng: impl Rng + 'static,
        pieces: impl FnOnce(&mut Network, &Position) -> Result<Vec<Behavior<Picture>>, reactive::Error>,
    ) -> Result<Self, Error> {
        start.check_same_size(&goal)?;
        let mut network = Network::new();
        let (keys, plans, undoings) = (network.input(), network.input(), network.input());
        let Controls { requests, mode } =
            Controls::new(&mut network, keys.event(), plans.event(), rng)?;
        // Two requests at once must not both move: the undoing wins.
        let requests: Event<Direction> =
            network.merge(undoings.event(), requests, |undoing, _| undoing)?;
        let model = Model::routed(&mut network, &start, requests)?;
        let pictures: Vec<Behavior<Picture>> = pieces(&mut network, &goal)?;
        let picture: Behavior<Picture> = model.picture(&mut network, &pictures)?;
        Ok(Self {
            network,
            keys,
            plans,
            undoings,
            requests,
            mode,
            picture,
            model,
            position: start,
            goal,
            history: Vec::new(),
            plan_left: None,
        })
    }

    /// Advances the game to `time`. Call this for every frame, because random moves and the
    /// solver's moves are made only here, at most one per call.
    ///
    /// ```
    /// # #[cfg(feature = "seed")] {
    /// use stagewise::sliding::play::{Game, Key, Mode, numbered_pieces};
    /// use stagewise::Seed;
    ///
    /// let (start, goal) = ("1 0/3 2".parse()?, "1 2/3 0".parse()?);
    /// let mut game = Game::new(start, goal, Seed::new("example").rng(), numbered_pieces)?;
    /// game.press(Key::Mode(Mode::Random), 0.0)?;
    /// for frame in 1..=120 {
    ///     game.advance(f64::from(frame) / 30.0)?;
    /// }
    /// assert!(!game.history().is_empty());
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn advance(&mut self, time: f64) -> Result<(), Error> {
        self.network.step(time)?;
        let position: Position = self.model.position(&self.network)?;
        let moved: Option<Direction> =
            self.network.occurrence(self.requests)?.filter(|_| position != self.position);
        if self.network.occurrence(self.undoings.event())?.is_some() {
            self.history.pop();
        } else {
            self.history.extend(moved);
        }
        self.position = position;
        self.plan_left = self.plan_left.map(|left| left - usize::from(moved.is_some()));
        if self.plan_left.take_if(|&mut left| left == 0).is_some() {
            return self.press(Key::Mode(Mode::Player), time);
        }
        Ok(())
    }

    /// Presses a key at `time`. An arrow is ignored if no tile can slide that way, or if the player
    /// is not in control.
    ///
    /// ```
    /// # #[cfg(feature = "seed")] {
    /// use stagewise::sliding::Direction;
    /// use stagewise::sliding::play::{Game, Key, numbered_pieces};
    /// use stagewise::Seed;
    ///
    /// let (start, goal) = ("1 0/3 2".parse()?, "1 2/3 0".parse()?);
    /// let mut game = Game::new(start, goal, Seed::new("example").rng(), numbered_pieces)?;
    /// game.press(Key::Arrow(Direction::Up), 0.0)?;
    /// assert!(game.is_solved());
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn press(&mut self, key: Key, time: f64) -> Result<(), Error> {
        self.advance(time)?;
        if let Key::Mode(_) = key {
            self.plan_left = None;
        }
        self.network.send(self.keys, key)?;
        self.advance(time)
    }

    /// Takes back the last move, if there is one, and returns control to the player.
    ///
    /// ```
    /// # #[cfg(feature = "seed")] {
    /// use stagewise::sliding::Direction;
    /// use stagewise::sliding::play::{Game, Key, numbered_pieces};
    /// use stagewise::Seed;
    ///
    /// let (start, goal) = ("1 0/3 2".parse()?, "1 2/3 0".parse()?);
    /// let mut game = Game::new(start, goal, Seed::new("example").rng(), numbered_pieces)?;
    /// game.press(Key::Arrow(Direction::Up), 0.0)?;
    /// game.undo(1.0)?;
    /// assert_eq!(game.position().tiles(), [1, 0, 3, 2]);
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn undo(&mut self, time: f64) -> Result<(), Error> {
        self.press(Key::Mode(Mode::Player), time)?;
        if let Some(last) = self.history.last() {
            self.network.send(self.undoings, last.opposite())?;
        }
        self.advance(time)
    }

    /// Starts playing `plan` in [`Mode::Solver`], and returns control to the player when it ends.
    /// The moves are made by later calls to [`advance`](Self::advance). Compute the plan on another
    /// thread, and the game never has to wait.
    ///
    /// ```
    /// # #[cfg(feature = "seed")] {
    /// use stagewise::sliding::play::{Game, Mode, numbered_pieces};
    /// use stagewise::Seed;
    ///
    /// let (start, goal) = ("1 0/3 2".parse()?, "1 2/3 0".parse()?);
    /// let mut game = Game::new(start, goal, Seed::new("example").rng(), numbered_pieces)?;
    /// game.follow("up".parse()?, 0.0)?;
    /// game.advance(1.0)?;
    /// assert!(game.is_solved() && game.mode() == Mode::Player);
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error, and makes none of the moves, if one of them is impossible from the
    /// position at that time.
    pub fn follow(&mut self, plan: Moves, time: f64) -> Result<(), Error> {
        self.advance(time)?;
        self.position.after(&plan)?;
        self.press(Key::Mode(Mode::Solver), time)?;
        self.plan_left = Some(plan.len());
        self.network.send(self.plans, plan)?;
        self.advance(time)
    }

    /// Returns the current position. A tile that is still gliding counts as having arrived.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Returns the position that the player is trying to reach.
    pub fn goal(&self) -> &Position {
        &self.goal
    }

    /// Returns whether the current position is the goal.
    pub fn is_solved(&self) -> bool {
        self.position == self.goal
    }

    /// Returns the moves that have been made and not taken back.
    ///
    /// ```
    /// # #[cfg(feature = "seed")] {
    /// use stagewise::sliding::Direction;
    /// use stagewise::sliding::play::{Game, Key, numbered_pieces};
    /// use stagewise::Seed;
    ///
    /// let (start, goal) = ("1 0/3 2".parse()?, "1 2/3 0".parse()?);
    /// let mut game = Game::new(start, goal, Seed::new("example").rng(), numbered_pieces)?;
    /// game.press(Key::Arrow(Direction::Left), 0.0)?; // No tile can slide left.
    /// game.press(Key::Arrow(Direction::Right), 1.0)?;
    /// assert_eq!(game.history(), [Direction::Right]);
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn history(&self) -> &[Direction] {
        &self.history
    }

    /// Returns who is making the moves.
    pub fn mode(&self) -> Mode {
        self.network.sample(self.mode).unwrap_or(Mode::Player)
    }

    /// Returns the frame to draw for the latest time.
    ///
    /// ```
    /// # #[cfg(feature = "seed")] {
    /// use stagewise::sliding::play::{Game, numbered_pieces};
    /// use stagewise::Seed;
    ///
    /// let (start, goal) = ("1 0/3 2".parse()?, "1 2/3 0".parse()?);
    /// let mut game = Game::new(start, goal, Seed::new("example").rng(), numbered_pieces)?;
    /// game.advance(0.5)?;
    /// assert!(game.picture().to_svg(game.view()).contains(">3</text>"));
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn picture(&self) -> Picture {
        self.network.sample(self.picture).unwrap_or_default()
    }

    /// Returns the rectangle that the board covers in each frame.
    pub fn view(&self) -> Rect {
        let size = self.position.size();
        Rect::new(0.0, 0.0, size.width().into(), size.height().into())
    }
}
