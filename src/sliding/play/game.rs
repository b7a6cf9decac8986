//! The controls, the model and the picture, joined.

use super::{Controls, Key, Mode, Model};
use crate::reactive::{self, Behavior, Event, Input, Network, Picture, Rect};
use crate::sliding::{Direction, Error, Moves, Position};
use alloc::vec::Vec;
use rand_core::Rng;

/// A whole game without a screen: send it keys and times, and draw its pictures.
///
/// Each call with a `time` is one instant, and fails if that time is earlier than the last.
/// The [manual](crate::guide::reactive) has a whole front end.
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
    /// A game at time 0. `pieces` gives the tiles' pictures for the goal, as
    /// [`numbered_pieces`](super::numbered_pieces) does.
    ///
    /// # Errors
    ///
    /// The start and the goal differ in size, or `pieces` failed.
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

    /// Lets time pass. Call it for each frame: random moves and the solver's come only then, and
    /// at most one in a call.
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

    /// Presses a key.
    pub fn press(&mut self, key: Key, time: f64) -> Result<(), Error> {
        self.advance(time)?;
        if let Key::Mode(_) = key {
            self.plan_left = None;
        }
        self.network.send(self.keys, key)?;
        self.advance(time)
    }

    /// Takes the last move back, if there is one, and gives the game back to the player.
    pub fn undo(&mut self, time: f64) -> Result<(), Error> {
        self.press(Key::Mode(Mode::Player), time)?;
        if let Some(last) = self.history.last() {
            self.network.send(self.undoings, last.opposite())?;
        }
        self.advance(time)
    }

    /// Plays some moves in [`Mode::Solver`], and then gives the game back to the player. Work them
    /// out elsewhere, and the game never waits.
    ///
    /// # Errors
    ///
    /// One of the moves is impossible from the position at that time. None is made then.
    pub fn follow(&mut self, plan: Moves, time: f64) -> Result<(), Error> {
        self.advance(time)?;
        self.position.after(&plan)?;
        self.press(Key::Mode(Mode::Solver), time)?;
        self.plan_left = Some(plan.len());
        self.network.send(self.plans, plan)?;
        self.advance(time)
    }

    /// Where the tiles are, or are gliding to.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The goal.
    pub fn goal(&self) -> &Position {
        &self.goal
    }

    /// Whether the position is the goal.
    pub fn is_solved(&self) -> bool {
        self.position == self.goal
    }

    /// The moves made, and not taken back.
    pub fn history(&self) -> &[Direction] {
        &self.history
    }

    /// Who is making the moves.
    pub fn mode(&self) -> Mode {
        self.network.sample(self.mode).unwrap_or(Mode::Player)
    }

    /// The frame at the latest time.
    pub fn picture(&self) -> Picture {
        self.network.sample(self.picture).unwrap_or_default()
    }

    /// The part of a frame that the board covers.
    pub fn view(&self) -> Rect {
        let size = self.position.size();
        Rect::new(0.0, 0.0, size.width().into(), size.height().into())
    }
}
