//! A start with the goal that its text gives.

use super::notes::{goal_in, names_the_goal};
use super::position::POSITION;
use crate::grid::Size;
use crate::sliding::{Error, Goal, Position};
use crate::text::{Page, Span};
use core::fmt;
use core::str::FromStr;

/// A start position together with its goal, if the text that it was parsed from gave one.
///
/// Parse a file as a `Puzzle` rather than as a [`Position`] if it may give its own goal. The goal
/// can be a JSON field named `goal`, a title or comment such as `# goal: first`, or a second
/// position after `goal:`.
///
/// ```
/// use stagewise::sliding::Puzzle;
///
/// let puzzle: Puzzle = r#"{"start": [1, 0, 2, 3], "goal": [0, 1, 2, 3]}"#.parse()?;
/// assert_eq!(puzzle.start(), &"1 0/2 3".parse()?);
/// assert_eq!(puzzle.goal(), Some(&"0 1/2 3".parse()?));
/// # Ok::<(), stagewise::sliding::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub(super) start: Position,
    goal: Option<Position>,
}

/// The notes outside a line that hold for it.
#[derive(Clone, Copy, Default)]
pub(super) struct Outer<'a> {
    pub(super) size: Option<Span<'a>>,
    pub(super) goal: Option<Span<'a>>,
}

/// The goals that a reader's caller can be told of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goals {
    Usual,
    Any,
}

impl Puzzle {
    /// Parses a start as [`Position::parse`] does, and its goal, if there is one, as
    /// [`Goal::parse`] does.
    ///
    /// ```
    /// use stagewise::sliding::Puzzle;
    ///
    /// let puzzle = Puzzle::parse("1 2 3 4 0 5\ngoal: first", "3x2".parse().ok())?;
    /// assert_eq!(puzzle.goal().unwrap().tiles(), [0, 1, 2, 3, 4, 5]);
    /// # Ok::<(), stagewise::sliding::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error if the start or the goal cannot be parsed, if their sizes differ, or if the
    /// text gives two different goals.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, Error> {
        Self::read(Span::new(text), size, Outer::default(), Goals::Any)
    }

    /// Returns the position to solve.
    ///
    /// ```
    /// use stagewise::sliding::Puzzle;
    ///
    /// let puzzle: Puzzle = "start: 1 0/2 3\ngoal: first".parse()?;
    /// assert_eq!(puzzle.start().tiles(), [1, 0, 2, 3]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Returns the goal, which has the same size as the start, or `None` if the text did not give
    /// one.
    ///
    /// ```
    /// use stagewise::sliding::Puzzle;
    ///
    /// assert_eq!("1 0/2 3".parse::<Puzzle>()?.goal(), None);
    /// assert_eq!("1 0/2 3 # goal: first".parse::<Puzzle>()?.goal(), Some(&"0 1/2 3".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn goal(&self) -> Option<&Position> {
        self.goal.as_ref()
    }

    pub(super) fn read<'a>(
        text: Span<'a>,
        size: Option<Size>,
        outer: Outer<'a>,
        goals: Goals,
    ) -> Result<Self, Error> {
        let (page, below) = split_goal(Page::new(text, &POSITION));
        let start = Position::read_page(page, size, outer.size)?;
        let mut goal: Option<Position> = None;
        for given in page.notes().chain(outer.goal).filter_map(goal_in).chain(below) {
            let found = Goal::read(given, Some(start.size()))?.position(start.size())?;
            if goals == Goals::Usual && found != Goal::BlankLast.position(start.size())? {
                return Err(given.trim().unexpected("a position without a goal of its own").into());
            } else if *goal.get_or_insert_with(|| found.clone()) != found {
                return Err(given.trim().unexpected("the same goal as before").into());
            }
        }
        Ok(Self { start, goal })
    }
}

/// The page up to a line such as `Goal position:`, and all that follows that label.
fn split_goal(page: Page<'_>) -> (Page<'_>, Option<Span<'_>>) {
    let is_label =
        |line: &Span| names_the_goal(line.trim_padding().take_while(char::is_alphabetic).0);
    let Some(line) = page.lines().skip(1).find(is_label) else { return (page, None) };
    let value: Option<Span> = line.split_once(|c| c == ':' || c == '=').map(|(_, value)| value);
    let value: Span = value.filter(|value| !value.trim_padding().is_empty()).unwrap_or(line.end());
    (page.with_body(page.body.cut_at(line).0), Some(page.body.cut_at(value).1))
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, None)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.start.fmt(f)?;
        self.goal.iter().try_for_each(|goal| write!(f, "goal:\n{goal}"))
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, None)
    }
}

impl Position {
    /// Parses a position. If `size` is given, the position must have that size.
    ///
    /// - Rows end with a line break, `/` or `;`, or are enclosed in brackets. A single flat list is
    ///   accepted if the size is known or the board is square.
    /// - Cells are separated by spaces, commas, tabs or `|`. A board of up to ten cells needs no
    ///   separators.
    /// - The blank is `0`, `_`, `x`, `.`, `-` or `*`. If none of those appears, it is an empty
    ///   cell, or else the highest number, such as 16 on a 4x4 board.
    /// - `#` starts a comment. A title and a size line, such as `4` or `4x4`, may come first.
    ///
    /// ```
    /// use stagewise::sliding::Position;
    ///
    /// assert_eq!(Position::parse("[[1, 2, 3], [9, 4, 6], [7, 5, 8]]", None), "123x46758".parse());
    /// assert_eq!(Position::parse("1 2 3 4 5 0", "3x2".parse().ok()), "1 2 3/4 5 _".parse());
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error if the text is not a position, or has a different size. It is also an error
    /// if the text gives a goal other than [`Goal::BlankLast`], because that goal would be lost.
    /// Use [`Puzzle::parse`] to read both.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, Error> {
        Ok(Puzzle::read(Span::new(text), size, Outer::default(), Goals::Usual)?.start)
    }
}
