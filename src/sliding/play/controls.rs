//! From keys and time to requested directions.

use crate::random::below;
use crate::reactive::{Behavior, Error, Event, Network};
use crate::sliding::{Direction, Moves};
use alloc::rc::Rc;
use rand_core::Rng;

const SECONDS_A_RANDOM_MOVE: f64 = 0.1;
const SECONDS_A_SOLVING_MOVE: f64 = 0.15;

/// A key that the player presses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Key {
    /// Slides a tile that way.
    Arrow(Direction),
    /// Chooses who makes the moves.
    Mode(Mode),
}

impl Key {
    /// Returns the key for a typed character: `r` starts random moves, `s` starts the solver, and a
    /// space returns control to the player. Any other character gives `None`.
    ///
    /// ```
    /// use stagewise::sliding::play::{Key, Mode};
    ///
    /// assert_eq!(Key::from_char('r'), Some(Key::Mode(Mode::Random)));
    /// assert_eq!(Key::from_char('z'), None);
    /// ```
    pub const fn from_char(letter: char) -> Option<Self> {
        match letter {
            'r' | 'R' => Some(Self::Mode(Mode::Random)),
            's' | 'S' => Some(Self::Mode(Mode::Solver)),
            ' ' => Some(Self::Mode(Mode::Player)),
            _ => None,
        }
    }
}

/// Who makes the moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// The player, with the arrow keys.
    Player,
    /// A random generator, which requests ten moves a second.
    Random,
    /// A solver, as soon as it has supplied a plan.
    Solver,
}

/// The input of a game. It switches between three sources of moves: the arrow keys, a random
/// generator and a solver's plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Controls {
    /// The moves that the current source requests.
    pub requests: Event<Direction>,
    /// Which source is in control.
    pub mode: Behavior<Mode>,
}

impl Controls {
    /// Adds the controls to a network. In [`Mode::Solver`] they play the most recent of `plans`,
    /// and any change of mode discards that plan.
    ///
    /// The random moves continue from where they stopped, so each spell in [`Mode::Random`] gives
    /// new ones.
    ///
    /// ```
    /// # #[cfg(feature = "seed")] {
    /// use stagewise::sliding::Direction;
    /// use stagewise::sliding::play::{Controls, Key};
    /// use stagewise::{Seed, reactive::Network};
    ///
    /// let mut network = Network::new();
    /// let (keys, plans) = (network.input(), network.never());
    /// let controls = Controls::new(&mut network, keys.event(), plans, Seed::new("").rng()).unwrap();
    /// network.send(keys, Key::Arrow(Direction::Up)).unwrap();
    /// network.step(0.0).unwrap();
    /// assert_eq!(network.occurrence(controls.requests), Ok(Some(Direction::Up)));
    /// # }
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error if `keys` or `plans` belongs to another network.
    pub fn new(
        network: &mut Network,
        keys: Event<Key>,
        plans: Event<Moves>,
        mut rng: impl Rng + 'static,
    ) -> Result<Self, Error> {
        let modes: Event<Mode> = network
            .filter_map(keys, |key| if let Key::Mode(mode) = key { Some(*mode) } else { None })?;
        let arrows = network
            .filter_map(keys, |key| if let Key::Arrow(way) = key { Some(*way) } else { None })?;
        let ticks: Event<()> = network.every(SECONDS_A_RANDOM_MOVE)?;
        let random = network.with_elements(
            ticks,
            core::iter::repeat_with(move || Direction::ALL[below(&mut rng, 4) as usize]),
        )?;
        let forgotten: Event<Moves> = network.map(modes, |_| Moves::default())?;
        let plans: Event<Moves> = network.merge(plans, forgotten, |plan, _| plan)?;
        let solving: Event<Direction> = play_out(network, plans)?;
        let sources = network.map(modes, move |mode| match mode {
            Mode::Player => arrows,
            Mode::Random => random,
            Mode::Solver => solving,
        })?;
        Ok(Self {
            requests: network.switcher(arrows, sources)?,
            mode: network.stepper(Mode::Player, modes)?,
        })
    }
}

/// The moves of the latest plan, one at each tick.
fn play_out(network: &mut Network, plans: Event<Moves>) -> Result<Event<Direction>, Error> {
    let (progress, feedback) = network.feedback((Rc::new(Moves::default()), 0_usize));
    let ticks: Event<()> = network.every(SECONDS_A_SOLVING_MOVE)?;
    let due = network.snapshot(ticks, progress, |(), progress| progress)?;
    let steps = network.filter_map(due, |(plan, played)| {
        Some((*plan.get(*played)?, (Rc::clone(plan), played + 1)))
    })?;
    let (moves, advanced) = network.unzip(steps)?;
    let begun = network.map(plans, |plan| (Rc::new(plan.clone()), 0))?;
    let changes = network.merge(begun, advanced, |begun, _| begun)?;
    network.close(feedback, changes).map(|()| moves)
}
