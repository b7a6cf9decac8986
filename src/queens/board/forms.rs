//! The forms in which people write boards of queens.

use super::solution::MAX_SOLUTION_SIZE;
use crate::grid::Square;
use crate::queens::Error;
use crate::text::grid::{Grid, Mark, check_size, mark, refuse_listed_squares};
use crate::text::page::Rows;
use crate::text::span::Pieces;
use crate::text::words::{is_gap, items};
use crate::text::{self, Dialect, Page, Span};
use alloc::vec::Vec;

pub(super) const COLUMNS: Dialect = Dialect::of_numbers(&["columns", "fen"]);
const MOST_TYPED_SQUARES: u64 = 10_000_000;
const NO_PAIRS: &str = "one column for each row, or a grid; these look like pairs of coordinates, \
    so draw them as a grid with Q for a queen and x for a blocked square";

pub(super) enum Typed {
    /// The column of each row's queen.
    Columns(Vec<u32>),
    /// The squares that are not free, in reading order.
    Marks { size: u32, marks: Vec<(Square, Mark)> },
}

impl Typed {
    pub(super) fn read(text: Span<'_>) -> Result<Self, Error> {
        // A number alone on its line is the first column only in a list of one number a line.
        let is_one_number = |line: Span| line.trim_padding().is_whole_number();
        let (stated, page) = Page::new(text, &COLUMNS)
            .split_size(|first, next| is_one_number(first) && is_one_number(next));
        page.refuse_unread_json()?;
        let line: Span = page.lines().next().map_or(text.end(), Span::trim_padding);
        let is_bracketed: bool = line.as_str().starts_with(['[', '(']);
        let typed: Self = if is_fen(line) {
            read_fen(page, line)?
        } else if is_bracketed && starts_with_a_mark(page.body) {
            read_matrix(Page::plain(page.body, false), mark)?
        } else if is_bracketed || line.as_str().starts_with(|c: char| c.is_ascii_digit()) {
            read_numbers(page)?
        } else {
            return read_grid(text);
        };
        let size: usize = match &typed {
            Self::Columns(columns) => columns.len(),
            Self::Marks { size, .. } => *size as usize,
        };
        stated.map_or(Ok(()), |stated| check_size(stated, size, size))?;
        Ok(refuse_listed_squares(page).map(|()| typed)?)
    }

    /// `marks` has each square's row from the top, and its column.
    fn square(
        width: usize,
        height: usize,
        marks: Vec<(usize, usize, Mark)>,
    ) -> Result<Self, Error> {
        if width != height {
            return Err(Error::NotSquare { width, height });
        }
        let place =
            |(row, column, mark)| (Square::new(column as u32, (height - 1 - row) as u32), mark);
        Ok(Self::Marks { size: width as u32, marks: marks.into_iter().map(place).collect() })
    }
}

fn starts_with_a_mark(list: Span<'_>) -> bool {
    let first: &str = list.as_str().trim_start_matches(|c| is_gap(c) || c == '\'');
    first.starts_with(|c| mark(c).is_some()) && !first.starts_with("# ")
}

fn read_grid(text: Span<'_>) -> Result<Typed, Error> {
    let (grid, mut marks) = (Grid::read(text, MOST_TYPED_SQUARES)?, Vec::new());
    grid.visit(|row, column, mark, _| {
        marks.extend((mark != Mark::Free).then_some((row, column, mark)));
        Ok::<(), Error>(())
    })?;
    Typed::square(grid.width, grid.height, marks)
}

/// Rows of 0 and 1 are a matrix, unless they are too short for that, as `10/10/…` is.
fn is_fen(line: Span<'_>) -> bool {
    let rows: &str = items(line).next().map_or("", Span::as_str);
    let is_binary: bool = rows.chars().all(|c| "01/".contains(c));
    let is_matrix: bool = is_binary && rows.split('/').any(|row| row != "10" && row != "11");
    rows.contains('/')
        && rows.contains(|c: char| c.is_ascii_digit())
        && rows.chars().all(|c| c.is_ascii_digit() || "/QqXx".contains(c))
        && !is_matrix
}

/// Forsyth-Edwards notation. Its later fields say whose move it is, and so change nothing here.
fn read_fen(page: Page<'_>, line: Span<'_>) -> Result<Typed, Error> {
    let mut fields = items(line);
    let rows = fields.next().unwrap_or(line).split(|c| c == '/');
    let extra = fields.next().filter(|side| !side.is("w") && !side.is("b"));
    if let Some(extra) = extra.or(fields.nth(4)).or(page.lines().nth(1)) {
        return Err(extra.trim().unexpected("the end of the FEN record").into());
    }
    let (mut marks, mut width) = (Vec::new(), None);
    for (index, row) in rows.clone().enumerate() {
        let (mut rest, mut found): (Span, usize) = (row, 0);
        while let Some(symbol) = rest.as_str().chars().next() {
            let (run, after) = rest.take_while(|c| c.is_ascii_digit());
            if let Some(mark) = mark(symbol) {
                marks.push((index, found, mark));
                (rest, found) = (rest.split_at(1).1, found + 1);
            } else if symbol == '0' {
                return Err(run.unexpected("a number of free squares, from 1").into());
            } else {
                (rest, found) =
                    (after, found.saturating_add(run.number(u16::MAX.into())? as usize));
            }
        }
        check_width(row, found, &mut width)?;
    }
    Typed::square(width.unwrap_or(0), rows.count(), marks)
}

fn check_width(row: Span<'_>, found: usize, first: &mut Option<usize>) -> Result<(), text::Error> {
    match *first.get_or_insert(found) {
        expected if expected == found => Ok(()),
        expected => Err(text::Error::RaggedRow { at: row.location(), found, expected }),
    }
}

/// Each item, with a number that is the same within one row. Brackets end rows, or else lines do.
#[derive(Clone)]
struct ItemsByRow<'a> {
    rows: Rows<'a>,
    lines_end_rows: bool,
    row: usize,
    items: Pieces<'a>,
}

impl<'a> ItemsByRow<'a> {
    fn new(page: Page<'a>) -> Result<Self, text::Error> {
        let lines_end_rows: bool = page.bracket_depth()? == 0;
        Ok(Self { rows: page.rows(), lines_end_rows, row: 0, items: items(page.body.end()) })
    }
}

impl<'a> Iterator for ItemsByRow<'a> {
    type Item = (usize, Span<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(item) = self.items.next() {
                return Some((self.row, item));
            }
            let (row, starts_a_line) = self.rows.next()?;
            self.row += usize::from(!starts_a_line || self.lines_end_rows);
            self.items = items(row);
        }
    }
}

/// The digit of a cell that a program with floats prints as `1.`, `1.0` or `1E+00`.
fn as_digit(cell: Span<'_>) -> Span<'_> {
    let (digit, rest) = cell.take_while(|c| c.is_ascii_digit());
    let is_float: bool = rest.is(".") || cell.whole_number() == digit.whole_number();
    if digit.as_str().len() == 1 && is_float { digit } else { cell }
}

fn read_numbers(page: Page<'_>) -> Result<Typed, Error> {
    let (cells, limit) = (ItemsByRow::new(page)?, MAX_SOLUTION_SIZE as usize);
    if let Some((_, extra)) = cells.clone().nth(limit) {
        return Err(extra.too_many("numbers", limit as u64).into());
    }
    let rows = || cells.clone().map(|(row, _)| row);
    let ends_a_row = || rows().zip(rows().skip(1)).map(|(row, next)| row != next);
    let (depth, has_rows) = (page.bracket_depth()?, ends_a_row().any(|ends| ends));
    let is_pairs: bool = (has_rows || depth > 1 && rows().nth(1).is_some())
        && ends_a_row().chain([true]).zip(0_usize..).all(|(ends, index)| ends == (index % 2 == 1));
    let is_binary =
        |(_, cell): (_, Span)| as_digit(cell).as_str().chars().all(|c| "01".contains(c));
    let is_matrix: bool = rows().nth(1).is_some() && cells.clone().all(is_binary);
    if is_pairs && (depth > 0 || !is_matrix) {
        return Err(page.body.trim().unexpected(NO_PAIRS).into());
    } else if is_matrix {
        return match read_matrix(page, |digit| {
            Some(if digit == '1' { Mark::Queen } else { Mark::Free })
        }) {
            Ok(matrix) if !is_pairs => Ok(matrix),
            Err(ragged @ Error::Text(_)) => Err(ragged),
            _ => Err(page
                .body
                .trim()
                .unexpected("a square matrix of 0 and 1 that is not pairs")
                .into()),
        };
    } else if has_rows && depth > 0 {
        return Err(page
            .body
            .trim()
            .unexpected("one list of columns, or a matrix of 0 and 1")
            .into());
    }
    let columns = cells.map(|(_, cell)| cell.cell_number(u32::MAX, "a column's number, from 0"));
    Ok(Typed::Columns(columns.collect::<Result<_, _>>()?))
}

/// Lists of cells, a list of rows such as `".Q.."`, or one list of all the cells.
fn read_matrix(page: Page<'_>, mark: fn(char) -> Option<Mark>) -> Result<Typed, Error> {
    if page.body.symbols().nth(4 * MOST_TYPED_SQUARES as usize).is_some() {
        return Err(page.body.too_many("squares", MOST_TYPED_SQUARES).into());
    }
    let cells = ItemsByRow::new(page)?.map(|(row, cell)| (row, as_digit(cell)));
    let count: usize = cells.clone().count();
    let is_packed: bool = cells.clone().any(|(_, cell)| cell.symbols().nth(1).is_some());
    let is_flat: bool = count.isqrt().pow(2) == count
        && cells.clone().next().map(|(row, _)| row) == cells.clone().last().map(|(row, _)| row);
    let row_of = |(index, (row, cell))| match (is_packed, is_flat) {
        (true, _) => (index, cell),
        (false, true) => (index / count.isqrt(), cell),
        (false, false) => (row, cell),
    };
    let mut cells = cells.enumerate().map(row_of).peekable();
    let (mut marks, mut width, mut height) = (Vec::new(), None, 0);
    while let Some(&(row, start)) = cells.peek() {
        let of_this_row = core::iter::from_fn(|| cells.next_if(|&(next, _)| next == row));
        let mut found: usize = 0;
        for (symbol, span) in of_this_row.flat_map(|(_, cell): (usize, Span)| cell.symbols()) {
            let mark = mark(symbol).ok_or_else(|| span.unexpected(text::grid::A_SQUARE))?;
            marks.extend((mark != Mark::Free).then_some((height, found, mark)));
            found += 1;
        }
        check_width(start, found, &mut width)?;
        height += 1;
    }
    Typed::square(width.unwrap_or(0), height, marks)
}
