//! Board files: a grid of free squares, blocked squares and queens.

use super::span::is_blank;
use super::words::{different, is_bracket, is_delimiter, words};
use super::{Dialect, Error, Page, Span};

pub(crate) const A_SQUARE: &str = "a square: . or _ (free), x or # (blocked), or Q (a queen)";

/// A word that is half marks may be a mistyped row.
pub(crate) const MARKS: Dialect = Dialect {
    could_be_data: |word| 2 * word.chars().filter_map(mark).count() >= word.chars().count(),
    has_comments: false,
    labels: &[],
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Free,
    Blocked,
    Queen,
}

pub(crate) fn mark(symbol: char) -> Option<Mark> {
    match symbol {
        '.' | '_' => Some(Mark::Free),
        'x' | 'X' | '#' => Some(Mark::Blocked),
        'q' | 'Q' => Some(Mark::Queen),
        _ => None,
    }
}

fn has_marks(line: Span<'_>) -> bool {
    line.as_str().contains(|c| mark(c).is_some()) || line.trim_padding().is_empty()
}

/// Whether a title may be a row in the wrong alphabet, or a row with a note beside it.
fn could_be_a_row(title: Span<'_>, width: usize) -> bool {
    let foreign = squares_in(title).map(|(c, _)| c).filter(|&c| mark(c).is_none());
    let is_marks = |word: &&str| word.chars().all(|c| mark(c).is_some());
    let marks = || words(title).filter(is_marks).flat_map(str::chars);
    // A run of one mark, such as ### or ..., is a row only at just that width.
    let has_a_row: bool = words(title).filter(is_marks).any(|word| word.len() == width)
        || marks().count() == width
        || marks().count() + 1 >= width && different(marks()) > 1;
    width > 1 && has_a_row || squares_in(title).count() == width && different(foreign) < 4
}

/// Whether a `/` stands between two rows of marks, whatever words are around them.
pub(crate) fn has_row_end(line: Span<'_>) -> bool {
    let is_row =
        |word: Option<&str>| word.is_some_and(|row| row.chars().all(|c| mark(c).is_some()));
    let parts = line.split(|c| c == '/');
    let mut pairs = parts.clone().zip(parts.skip(1));
    pairs.any(|(left, right)| is_row(words(left).last()) && is_row(words(right).next()))
}

/// Refuses a stated size that is not that of the board below it.
pub(crate) fn check_size(stated: Span<'_>, width: usize, height: usize) -> Result<(), Error> {
    let (stated_width, stated_height) = stated.sides()?;
    let fits: bool = (stated_width as usize, stated_height as usize) == (width, height);
    if fits { Ok(()) } else { Err(stated.unexpected("the WIDTHxHEIGHT of the board below")) }
}

/// Refuses a note such as `blocked: a1 b2` or `queens [[0, 1]]`, which the board would lack.
pub(crate) fn refuse_listed_squares(page: Page<'_>) -> Result<(), Error> {
    let lists_squares = |note: &Span| {
        let mut words = note.split(|c| !c.is_alphanumeric());
        let is_kind =
            |word: &Span| ["block", "queen", "wall"].iter().any(|kind| word.starts_with(kind));
        let kind: Option<Span> = words.find(is_kind);
        let next =
            words.find(|word| !["", "at", "on", "squares"].iter().any(|skipped| word.is(skipped)));
        kind.zip(next).is_some_and(|(kind, next)| {
            let (file, rank) = next.take_while(|c| c.is_ascii_alphabetic());
            let is_pair: bool = note.cut_at(next).0.after(kind).as_str().contains(is_bracket)
                && note.after(next).as_str().starts_with(',');
            rank.is_digits() && if file.is_empty() { is_pair } else { file.as_str().len() == 1 }
        })
    };
    let listing: Option<Span> = page.notes().find(lists_squares);
    listing.map_or(Ok(()), |note| Err(note.trim().unexpected("these squares marked in a grid")))
}

fn is_punctuation(symbol: char) -> bool {
    is_delimiter(symbol) || matches!(symbol, '"' | '/')
}

/// A board file whose shape has been checked, so that a caller can refuse it before it allocates.
pub(crate) struct Grid<'a> {
    pub(crate) page: Page<'a>,
    /// A spreadsheet in which nobody marked a free square leaves those cells empty.
    empty_is_free: bool,
    pub(crate) width: usize,
    pub(crate) height: usize,
}

impl<'a> Grid<'a> {
    pub(crate) fn read(text: Span<'a>, most_squares: u64) -> Result<Self, Error> {
        let (stated, page) = Page::new(text, &MARKS).split_size(|_, next| !has_marks(next));
        let body: &str = page.body.as_str();
        if body.bytes().filter(|&byte| mark(byte.into()).is_some()).count() as u64 > most_squares {
            return Err(page.body.too_many("squares", most_squares));
        }
        let empty_is_free: bool = !body.contains('.') && !body.contains('_');
        let mut grid = Self { page, empty_is_free, width: 0, height: 0 };
        for row in grid.rows() {
            let found: usize = grid.measure(row)?;
            if grid.height > 0 && found != grid.width {
                return Err(Error::RaggedRow { at: row.location(), found, expected: grid.width });
            }
            (grid.width, grid.height) = (found, grid.height + 1);
        }
        for title in page.titles().filter(|&title| could_be_a_row(title, grid.width)) {
            grid.read_row(title, |_, _, _| Ok::<_, Error>(()))?;
        }
        refuse_listed_squares(page)?;
        if grid.width == 0 {
            return Err(text.trim().unexpected("a grid of squares"));
        }
        let holds_rows = |&line: &Span| words(line).filter(|word| word.len() > 1).nth(1).is_some();
        if grid.height == 1
            && let Some(line) = grid.rows().find(holds_rows)
        {
            return Err(line.trim().unexpected("a / or a line break between rows"));
        }
        stated.map_or(Ok(()), |size| check_size(size, grid.width, grid.height)).map(|()| grid)
    }

    /// Gives each square's row from the top, its column, its mark and its text, until one fails.
    pub(crate) fn visit<E: From<Error>>(
        &self,
        mut square: impl FnMut(usize, usize, Mark, Span<'a>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.rows().enumerate().try_for_each(|(index, row)| {
            self.read_row(row, |column, mark, span| square(index, column, mark, span)).map(drop)
        })
    }

    fn rows(&self) -> impl Iterator<Item = Span<'a>> + use<'a> {
        let empty_is_free: bool = self.empty_is_free;
        let is_row = move |row: &Span| {
            squares_in(*row).next().is_some()
                || empty_is_free && row.as_str().contains(is_delimiter)
        };
        self.page.grid_lines().flat_map(|line| line.split(|c| c == '/')).filter(is_row)
    }

    /// The number of squares in a row.
    fn measure(&self, row: Span<'a>) -> Result<usize, Error> {
        let found: usize = self.read_row(row, |_, _, _| Ok::<_, Error>(()))?;
        if self.empty_is_free && !row.as_str().contains(is_punctuation) {
            // With no free square marked, uneven spaces were surely meant as free squares.
            let gaps: usize = row.trim().matches(is_blank).count();
            let runs: usize = row.split(is_blank).filter(|run| !run.is_empty()).count();
            if runs > 1 && (runs != found || gaps >= found) {
                return Err(row.trim().unexpected("a . for each free square, not a space"));
            }
        }
        Ok(found)
    }

    /// Gives each square's column, its mark and its text, and counts them.
    fn read_row<E: From<Error>>(
        &self,
        row: Span<'a>,
        mut square: impl FnMut(usize, Mark, Span<'a>) -> Result<(), E>,
    ) -> Result<usize, E> {
        let (mut gap, mut columns): (Option<Span>, usize) = (None, 0);
        for cell in row.without_border().cells() {
            // Empty cells may pad a row, but between squares they would shift the rest.
            match gap {
                _ if cell.is_empty() => {
                    gap = gap.or(Some(cell).filter(|_| columns > 0 && !self.empty_is_free))
                }
                Some(gap) => return Err(gap.unexpected(A_SQUARE).into()),
                None => {}
            }
            let free = (cell.is_empty() && self.empty_is_free).then_some(('.', cell));
            for (symbol, span) in squares_in(cell).chain(free) {
                square(columns, mark(symbol).ok_or_else(|| span.unexpected(A_SQUARE))?, span)?;
                columns += 1;
            }
        }
        Ok(columns)
    }
}

fn squares_in(text: Span<'_>) -> impl Iterator<Item = (char, Span<'_>)> {
    text.matches(|symbol| mark(symbol).is_some() || !is_blank(symbol) && !is_punctuation(symbol))
}
