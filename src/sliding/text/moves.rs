//! Moves as text.

use crate::sliding::{Direction, Error, Mover, Moves, Position};
use crate::text::words::{is_bracket, is_prose, items, word_spans};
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
    /// Parses directions that describe the motion of `mover`. A count repeats the direction or the
    /// bracketed group before it, so `(DR)2` means `DRDR`.
    ///
    /// ```
    /// use stagewise::sliding::{Mover, Moves};
    ///
    /// assert_eq!(Moves::parse("(DR)2", Mover::Tile)?.to_string(), "DRDR");
    /// assert_eq!(Moves::parse("(DR)2", Mover::Blank)?.to_string(), "ULUL");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error if the text is not a list of directions, or if its repeat counts expand to
    /// more than 10⁸ moves plus twice the length of the text. It is also an error if `mover` is the
    /// tile but a title or comment mentions the blank, because the directions would probably be
    /// read backwards.
    pub fn parse(text: &str, mover: Mover) -> Result<Self, Error> {
        let is_moves = |word: Span| read_pieces(Page::plain(word, false), |_| {}).is_ok();
        let page = Page::new(Span::new(text), &MOVES).without_lost_items(is_moves)?;
        let names_the_blank = |&note: &Span| word_spans(note).any(|word| word.starts_with("blank"));
        if let Some(note) = page.notes().find(names_the_blank).filter(|_| mover == Mover::Tile) {
            return Err(note
                .trim()
                .unexpected("the tiles' directions, since the blank's were not asked for")
                .into());
        }
        let total: u64 = read_pieces(page, |_| {})?;
        let limit: u64 = MOST_REPEATED_MOVES + 2 * text.len() as u64;
        let len: Option<usize> = usize::try_from(total).ok().filter(|_| total <= limit);
        let mut moves: Vec<Direction> = Vec::new();
        len.and_then(|len| moves.try_reserve_exact(len).ok())
            .ok_or_else(|| page.body.too_many("moves", limit))?;
        read_pieces(page, |piece| match piece {
            Piece::One(direction) => moves.push(mover.convert(direction)),
            Piece::Again { from, until } => {
                while let left @ 1.. = until as usize - moves.len() {
                    moves.extend_from_within(from as usize..moves.len().min(from as usize + left));
                }
            }
        })?;
        Ok(Self(moves))
    }

    /// Returns a value that prints the moves in the form `R2D3`, as the motion of `mover`.
    ///
    /// ```
    /// use stagewise::sliding::{Mover, Moves};
    ///
    /// let moves: Moves = "R2D3".parse()?;
    /// assert_eq!(moves.display(Mover::Blank).to_string(), "L2U3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn display(&self, mover: Mover) -> impl fmt::Display {
        Spelling(self, mover)
    }
}

impl Position {
    /// Parses moves and checks that they can be played from this position. They may be written as
    /// directions, or as the numbers of the tiles that slide.
    ///
    /// `mover` says whose motion the directions describe. It makes no difference to tile numbers.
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
    /// Returns an error if the text is not a list of moves, or if one of the moves is impossible.
    pub fn parse_moves(&self, text: &str, mover: Mover) -> Result<Moves, Error> {
        let page = Page::new(Span::new(text), &MOVES);
        let items = page.items()?;
        if items.clone().next().and_then(Span::whole_number).is_none() {
            let moves = Moves::parse(text, mover)?;
            return self.after(&moves).map(|_| moves);
        }
        page.without_lost_items(Span::is_whole_number)?;
        let tiles = items.map(|item| item.cell_number(u32::MAX, "a tile's number"));
        self.moves_of(&tiles.collect::<Result<Vec<u32>, _>>()?)
    }
}

enum Piece {
    One(Direction),
    /// The moves from this one on, over and over, until there are so many in all.
    Again {
        from: u64,
        until: u64,
    },
}

/// Gives each piece of a list of moves, and counts the moves.
fn read_pieces(page: Page<'_>, mut take: impl FnMut(Piece)) -> Result<u64, text::Error> {
    page.bracket_depth()?;
    let (mut len, mut groups): (u64, Vec<u64>) = (0, Vec::new());
    // Where the moves start that a count would repeat. It may stand apart, as in `down 3`.
    let mut repeatable: Option<u64> = None;
    let mut in_arrows: Option<bool> = None;
    let parts = page
        .lines()
        .flat_map(|line| line.split(is_bracket).map(move |part| (part, line.after(part))));
    for (part, after_part) in parts {
        for mut rest in items(part) {
            while !rest.is_empty() {
                let (digits, after) = rest.take_while(|c| c.is_ascii_digit());
                if let Some(from) = repeatable.take().filter(|_| !digits.is_empty()) {
                    len = (len - from).saturating_mul(read_count(digits)?).saturating_add(from);
                    take(Piece::Again { from, until: len });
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
                take(Piece::One(direction));
                (repeatable, len, rest) = (Some(len), len.saturating_add(1), after);
            }
        }
        match after_part.as_str().chars().next() {
            Some('(' | '[' | '{') => groups.push(len),
            Some(_) => repeatable = groups.pop().filter(|&from| from < len),
            None => {}
        }
    }
    Ok(len)
}

fn read_count(digits: Span<'_>) -> Result<u64, text::Error> {
    match digits.number(MOST_REPEATED_MOVES)? {
        0 => Err(digits.unexpected("a repeat count from 1")),
        count => Ok(count),
    }
}

/// The direction that a text starts with, after any hyphen, and the rest.
fn split_direction(text: Span<'_>) -> Option<(Direction, Span<'_>)> {
    let (_, text) = text.take_while(|c| c == '-');
    Direction::ALL.into_iter().find_map(|way| {
        let names = [way.word(), LETTERS[way as usize], ARROWS[way as usize]];
        names
            .into_iter()
            .find(|name| text.starts_with(name))
            .map(|name| (way, text.split_at(name.len()).1))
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
