//! Moves as text.

use crate::sliding::{Direction, Error, Mover, Moves, Position};
use crate::text::words::is_prose;
use crate::text::{self, Dialect, Page, Span};
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

/// What repeat counts may add to a text. They could otherwise ask for any amount of memory.
const MOST_REPEATED_MOVES: u64 = 100_000_000;
const A_DIRECTION: &str = "a direction: U, D, L, R or its word";
const LETTERS: [&str; 4] = ["U", "D", "L", "R"];
const ARROWS: [&str; 4] = ["↑", "↓", "←", "→"];
const MOVES: Dialect =
    Dialect { could_be_data: could_be_moves, has_comments: true, labels: &["moves", "tiles"] };

/// A number, a word that is mostly U, D, L and R, or a direction with a slip in it.
fn could_be_moves(word: &str) -> bool {
    let count_in =
        |set: &str| word.chars().filter(|c| set.contains(c.to_ascii_lowercase())).count();
    let len: usize = word.chars().count();
    let resembles =
        |way: Direction| len.abs_diff(way.word().len()) <= 1 && count_in(way.word()) + 1 >= len;
    2 * count_in("udlr0123456789") >= len + usize::from(is_prose(word))
        || Direction::ALL.into_iter().any(resembles)
}

impl Mover {
    fn convert(self, direction: Direction) -> Direction {
        if self == Self::Blank { direction.opposite() } else { direction }
    }
}

impl Moves {
    /// Reads directions that name the motion of `mover`.
    ///
    /// # Errors
    ///
    /// The text holds something else, or its repeat counts ask for over 10⁸ moves more than twice
    /// its length.
    pub fn parse(text: &str, mover: Mover) -> Result<Self, Error> {
        let is_moves = |word: Span| read_runs(Page::plain(word, false), |_, _| {}).is_ok();
        let page = Page::new(Span::new(text), &MOVES).without_lost_items(is_moves)?;
        let mut total: u64 = 0;
        read_runs(page, |_, count| total += u64::from(count))?;
        let limit: u64 = MOST_REPEATED_MOVES + 2 * text.len() as u64;
        let len: Option<usize> = usize::try_from(total).ok().filter(|_| total <= limit);
        let mut moves: Vec<Direction> = Vec::new();
        len.and_then(|len| moves.try_reserve_exact(len).ok())
            .ok_or_else(|| page.body().too_many("moves", limit))?;
        read_runs(page, |direction, count| {
            moves.extend(core::iter::repeat_n(mover.convert(direction), count as usize));
        })?;
        Ok(Self(moves))
    }

    /// The moves as `R2D3`, naming the motion of `mover`.
    pub fn display(&self, mover: Mover) -> impl fmt::Display {
        Spelling(self, mover)
    }
}

impl Position {
    /// Reads moves from this position, as directions or as the numbers of the tiles that slide.
    ///
    /// `mover` says whose motion the directions name. Tile numbers mean the same for both.
    ///
    /// ```
    /// use stagewise::sliding::{Mover, Position};
    ///
    /// let position: Position = "1 2/3 0".parse()?;
    /// assert_eq!(position.parse_moves("3, 1, 2", Mover::Tile)?.to_string(), "RDL");
    /// assert_eq!(position.parse_moves("left up right", Mover::Blank)?.to_string(), "RDL");
    /// assert!(position.parse_moves("left", Mover::Tile).is_err());
    /// # Ok::<(), stagewise::sliding::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The text is no list of moves, or one of them is impossible.
    pub fn parse_moves(&self, text: &str, mover: Mover) -> Result<Moves, Error> {
        let page = Page::new(Span::new(text), &MOVES);
        let items = page.items()?;
        if items.clone().next().and_then(Span::whole_digits).is_none() {
            let moves = Moves::parse(text, mover)?;
            return self.after(&moves).map(|_| moves);
        }
        page.without_lost_items(Span::is_digits)?;
        let tiles = items.map(|item| item.cell_number(u32::MAX, "a tile's number"));
        self.moves_of(&tiles.collect::<Result<Vec<u32>, _>>()?)
    }
}

/// Gives each direction, and how many times in a row it is meant.
fn read_runs(page: Page<'_>, mut run: impl FnMut(Direction, u32)) -> Result<(), text::Error> {
    // A count may stand apart, as in `down 3`, so a direction waits for what follows it.
    let mut uncounted: Option<Direction> = None;
    let mut in_arrows: Option<bool> = None;
    for mut rest in page.items()? {
        while !rest.is_empty() {
            let (digits, after) = rest.take_while(|c| c.is_ascii_digit());
            if let Some(direction) = uncounted.take() {
                run(direction, if digits.is_empty() { 1 } else { read_count(digits)? });
                rest = after;
                continue;
            }
            let (direction, after) =
                split_direction(rest).ok_or_else(|| rest.unexpected(A_DIRECTION))?;
            // In `right → up`, the arrow is no move.
            let is_arrow: bool = !rest.cut_at(after).0.as_str().is_ascii();
            if *in_arrows.get_or_insert(is_arrow) != is_arrow {
                return Err(rest.unexpected("arrows alone, or no arrows"));
            }
            (uncounted, rest) = (Some(direction), after);
        }
    }
    uncounted.into_iter().for_each(|direction| run(direction, 1));
    Ok(())
}

fn read_count(digits: Span<'_>) -> Result<u32, text::Error> {
    match digits.number(MOST_REPEATED_MOVES)? {
        0 => Err(digits.unexpected("a repeat count from 1")),
        count => Ok(count as u32),
    }
}

/// The direction that a text starts with, after any hyphen, and the rest.
fn split_direction(text: Span<'_>) -> Option<(Direction, Span<'_>)> {
    let (_, text) = text.take_while(|c| c == '-');
    Direction::ALL.into_iter().find_map(|way| {
        let starts_with = |name: &&str| {
            text.as_str().get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name))
        };
        let names = [way.word(), LETTERS[way as usize], ARROWS[way as usize]];
        names.into_iter().find(starts_with).map(|name| (way, text.split_at(name.len()).1))
    })
}

struct Spelling<'a>(&'a [Direction], Mover);

impl fmt::Display for Spelling<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chunk_by(PartialEq::eq).try_for_each(|run| {
            f.write_str(LETTERS[self.1.convert(run[0]) as usize])?;
            if run.len() > 1 { write!(f, "{}", run.len()) } else { Ok(()) }
        })
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Spelling(self, Mover::Tile).fmt(f)
    }
}

/// Reads the tiles' directions.
impl FromStr for Moves {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, Mover::Tile)
    }
}

impl FromStr for Direction {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let word: Span = Span::new(text).value();
        let whole = split_direction(word).filter(|(_, rest)| rest.is_empty());
        Ok(whole.ok_or_else(|| word.unexpected(A_DIRECTION))?.0)
    }
}
