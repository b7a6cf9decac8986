//! Cuts the text of a position into rows of cells.

use super::MAX_SIDE;
use crate::Size;
use crate::text::cells::is_bracket;
use crate::text::words::words;
use crate::text::{Error, Page, Span, is_blank};
use alloc::vec::Vec;

const MOST_CELLS: usize = (MAX_SIDE * MAX_SIDE) as usize;
/// Tiles of one digit, which can be typed with nothing between them.
const MOST_PACKED_CELLS: usize = 10;

pub(super) type Row<'a> = Vec<Span<'a>>;

pub(super) struct TypedRows<'a> {
    /// None is empty, and an empty cell is the blank.
    pub(super) rows: Vec<Row<'a>>,
    /// The size that the text states above its rows.
    pub(super) stated: Option<Size>,
}

impl<'a> TypedRows<'a> {
    pub(super) fn read(page: Page<'a>) -> Result<Self, Error> {
        // This quick count spares the slow passes. It leaves room for comments.
        let bytes: &[u8] = page.body().as_str().as_bytes();
        let ends_a_word = |&(last, next): &(&u8, &u8)| {
            last.is_ascii_alphanumeric() & !next.is_ascii_alphanumeric()
        };
        if bytes.iter().zip(bytes.get(1..).unwrap_or_default()).filter(ends_a_word).count()
            > 2 * MOST_CELLS
        {
            return Err(page.body().too_many("cells", MOST_CELLS as u64));
        }
        let mut rows: Vec<Row> = split_rows(page)?;
        let size_line: Option<Size> = size_line(&rows).inspect(|_| drop(rows.remove(0)));
        drop_empty_columns(&mut rows);
        drop_stray_cells(&mut rows);
        unpack(&mut rows);
        Ok(Self { rows, stated: size_line.or(page.setting("size").and_then(read_size)) })
    }
}

pub(super) fn marks_blank(cell: Span<'_>) -> bool {
    let fits: bool = (1..=MOST_CELLS.ilog10() as usize).contains(&cell.as_str().len());
    fits && (cell.is("x") || cell.as_str().chars().all(|c| "0_.-*".contains(c)))
}

pub(super) fn read_size(text: Span<'_>) -> Option<Size> {
    text.as_str().parse().ok()
}

/// The rows that hold anything. Their empty cells stay, since one may be the blank.
fn split_rows(page: Page<'_>) -> Result<Vec<Row<'_>>, Error> {
    // A spreadsheet may put `;` between cells. Between rows, it comes with another separator.
    let has_separator = |line: Span| {
        let is_separator = |c: char| is_blank(c) || c == ',' || c == '|';
        line.split(|c| c == ';').any(|part| part.trim().as_str().contains(is_separator))
    };
    let semicolons_part_cells: bool =
        page.lines().nth(1).is_some() && !page.lines().any(has_separator);
    let ends_row = |c: char| c == '/' || is_bracket(c) || c == ';' && !semicolons_part_cells;
    // JSON may break its lines anywhere, and is often printed with one number to a line.
    let depth: usize = page.bracket_depth()?;
    let lines_end_rows: bool =
        depth == 0 || depth == 1 && page.lines().any(|line| words(line).nth(1).is_some());

    let (mut rows, mut row, mut cells): (Vec<Row>, Row, usize) = (Vec::new(), Vec::new(), 0);
    for (index, piece) in page.lines().flat_map(|line| line.split(ends_row).enumerate()) {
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
    let mut filled = first.iter().filter(|cell| !cell.is_empty());
    let only: Span = *filled.next().filter(|_| filled.next().is_none())?;
    let below = || rows[1..].iter().flatten();
    let could_be_a_row: bool = match (&first[..], &second[..]) {
        // The top of a column, unless packed rows follow.
        ([_], [next]) if only.is_digits() => {
            let is_packed: bool = next.as_str().len() > 2 && rows.len() <= 4;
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
    read_size(only).filter(|_| !could_be_a_row)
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
    {
        rows.iter_mut().for_each(|row| *row = row[0].symbols().map(|(_, cell)| cell).collect());
    }
}
