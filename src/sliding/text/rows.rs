//! Cuts the text of a position into rows of cells.

use crate::grid::Size;
use crate::sliding::MAX_SIDE;
use crate::text::words::{is_bracket, words};
use crate::text::{Error, Page, Span, is_blank};
use alloc::vec::Vec;

pub(super) const A_CELL: &str = "a tile's number, or 0, _, x, ., - or * for the blank";
const MOST_CELLS: usize = (MAX_SIDE * MAX_SIDE) as usize;
/// Tiles of one digit, which can be typed with nothing between them.
const MOST_PACKED_CELLS: usize = 10;

pub(super) type Row<'a> = Vec<Span<'a>>;

pub(super) struct TypedRows<'a> {
    /// None is empty, and an empty cell is the blank.
    pub(super) rows: Vec<Row<'a>>,
    /// The size that the text states above its rows.
    pub(super) stated: Option<Size>,
    /// Whether each row stands in brackets of its own.
    pub(super) is_nested: bool,
}

impl<'a> TypedRows<'a> {
    pub(super) fn read(page: Page<'a>) -> Result<Self, crate::sliding::Error> {
        // This quick count spares the slow passes. It leaves room for comments.
        let bytes: &[u8] = page.body.as_str().as_bytes();
        let ends_a_word = |&(last, next): &(&u8, &u8)| {
            last.is_ascii_alphanumeric() & !next.is_ascii_alphanumeric() & !b".+".contains(next)
        };
        if bytes.iter().zip(bytes.get(1..).unwrap_or_default()).filter(ends_a_word).count()
            > 2 * MOST_CELLS
        {
            return Err(page.body.too_many("cells", MOST_CELLS as u64).into());
        }
        let depth: usize = page.bracket_depth()?;
        let mut rows: Vec<Row> = split_rows(page.with_body(page.body.unquoted()), depth)?;
        let size_line: Option<Size> = size_line(&rows).inspect(|_| drop(rows.remove(0)));
        drop_empty_columns(&mut rows);
        drop_stray_cells(&mut rows);
        unpack(&mut rows);
        // A program's "size" is as often the number of cells.
        let cells: usize = rows.iter().map(Vec::len).sum();
        let stated =
            page.stated_size().filter(|size| size.whole_number() != Some(cells.max(2) as u128));
        let stated: Option<Size> = size_line.or(stated.map(Size::read).transpose()?);
        let is_a_call: bool = page.body.as_str().starts_with("([");
        Ok(Self { rows, stated, is_nested: depth > 1 + usize::from(is_a_call) })
    }
}

pub(super) fn marks_blank(cell: Span<'_>) -> bool {
    let fits: bool = (1..=MOST_CELLS.ilog10() as usize).contains(&cell.as_str().len());
    fits && (cell.is("x") || cell.as_str().chars().all(|c| "0_.-*".contains(c)))
        || cell.is_scientific() && cell.whole_number() == Some(0)
}

/// The rows that hold anything. Their empty cells stay, since one may be the blank.
fn split_rows(page: Page<'_>, bracket_depth: usize) -> Result<Vec<Row<'_>>, Error> {
    let lines = page.lines().map(Span::unquoted);
    // A spreadsheet may put `;` between cells. Between rows, it comes with another separator, or
    // on one line of packed rows.
    let has_separator = |line: Span| {
        let is_separator = |c: char| is_blank(c) || c == ',' || c == '|';
        let mut parts = line.split(|c| c == ';' || c == '/' || is_bracket(c));
        parts.any(|part| part.trim_padding().as_str().contains(is_separator))
    };
    let is_packed: bool =
        lines.clone().nth(1).is_none() && lines.clone().flat_map(words).all(|word| word.len() > 1);
    let semicolons_part_cells: bool = !is_packed && !lines.clone().any(has_separator);
    let ends_row = |c: char| c == '/' || is_bracket(c) || c == ';' && !semicolons_part_cells;
    // A program breaks a list anywhere after a comma, or puts one number on each line.
    let is_wrapped = |line: Span| {
        line.trim().as_str().ends_with(',') && !line.as_str().contains([']', ')', '}'])
    };
    let lines_end_rows: bool = bracket_depth == 0
        || bracket_depth == 1
            && lines.clone().any(|line| words(line).nth(1).is_some())
            && !lines.clone().any(is_wrapped);

    let (mut rows, mut row, mut cells): (Vec<Row>, Row, usize) = (Vec::new(), Vec::new(), 0);
    for (index, piece) in lines.flat_map(|line| line.split(ends_row).enumerate()) {
        if index > 0 || lines_end_rows {
            end_row(&mut row, &mut rows);
        }
        for cell in cells_of(piece) {
            cells += 1;
            if cells > 3 * MOST_CELLS {
                return Err(cell.too_many("cells", MOST_CELLS as u64));
            }
            row.extend((lines_end_rows || !cell.is_empty()).then_some(cell));
        }
    }
    end_row(&mut row, &mut rows);
    Ok(rows)
}

fn end_row<'a>(row: &mut Row<'a>, rows: &mut Vec<Row<'a>>) {
    if row.iter().any(|cell| !cell.is_empty()) {
        rows.push(row.clone());
    }
    row.clear();
}

/// Spaces part cells too.
fn cells_of(row: Span<'_>) -> impl Iterator<Item = Span<'_>> {
    row.without_border().cells().flat_map(|cell| {
        cell.split(is_blank).filter(move |word| !word.is_empty() || cell.is_empty())
    })
}

/// The size that the first row states, unless it could as well be a row of the board.
fn size_line(rows: &[Row<'_>]) -> Option<Size> {
    let [first, second, ..] = rows else { return None };
    let below = || rows[1..].iter().flatten();
    // In `3 x 4`, the x is the blank unless another is.
    if let [width, times, height] = first[..]
        && (times.is("×") || times.is("x") && below().any(|&cell| marks_blank(cell)))
        && (second.len() != 3 || width.is("3"))
    {
        return Size::new(width.number_u32().ok()?, height.number_u32().ok()?).ok();
    }
    // `3 3` is no row above longer ones.
    if let [width, height] = first[..]
        && second.len() > 2
        && width.is_whole_number()
        && width.is(height.as_str())
    {
        return Size::read(width).ok();
    }
    let mut filled = first.iter().filter(|cell| !cell.is_empty());
    let only: Span = *filled.next().filter(|_| filled.next().is_none())?;
    let could_be_a_row: bool = match (&first[..], &second[..]) {
        // The top of a column, unless packed rows follow.
        ([_], [next]) if only.is_whole_number() => {
            let is_packed: bool =
                next.as_str().len() > 2 && !next.is_scientific() && rows.len() <= 4;
            !is_packed || only.as_str().len() > 1
        }
        // A packed row such as 1x2.
        ([_], [next]) => {
            let has_blank = |row: &Span| row.symbols().any(|(_, cell)| marks_blank(cell));
            only.as_str().len() == next.as_str().len() && !below().any(has_blank)
        }
        // A tile beside the blank, in a spreadsheet.
        ([_, _], [_, _]) => !below().any(|&cell| cell.is_empty() || marks_blank(cell)),
        _ => false,
    };
    Size::read(only).ok().filter(|_| !could_be_a_row)
}

/// A spreadsheet may have such columns on either side of the board.
fn drop_empty_columns(rows: &mut [Row<'_>]) {
    if rows.len() < 2 {
        return;
    }
    let is_empty = |cell: &&Span| cell.is_empty();
    let left = rows.iter().map(|row| row.iter().take_while(is_empty).count()).min();
    let right = rows.iter().map(|row| row.iter().rev().take_while(is_empty).count()).min();
    for row in rows {
        row.truncate(row.len() - right.unwrap_or(0));
        row.drain(..left.unwrap_or(0));
    }
}

/// An empty cell is the blank only if it is the only one, and nothing else is the blank.
fn drop_stray_cells(rows: &mut [Row<'_>]) {
    let all = || rows.iter().flatten();
    if all().filter(|cell| cell.is_empty()).count() != 1 || all().any(|&cell| marks_blank(cell)) {
        rows.iter_mut().for_each(|row| row.retain(|cell| !cell.is_empty()));
    }
}

/// Splits rows such as `123` into their cells.
fn unpack(rows: &mut [Row<'_>]) {
    let len: usize = rows.first().map_or(0, |row| row[0].as_str().len());
    if len > 1
        && len.saturating_mul(rows.len()) <= MOST_PACKED_CELLS
        && rows.iter().all(|row| row.len() == 1 && row[0].as_str().len() == len)
        && !rows[0][0].is_scientific()
    {
        rows.iter_mut().for_each(|row| *row = row[0].symbols().map(|(_, cell)| cell).collect());
    }
}
