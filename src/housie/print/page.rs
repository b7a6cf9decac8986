//! Where everything goes on a page, for SVG and PDF alike. Units are points, from the top left.

use super::{Numbered, Paper, Printer};
use crate::housie::{COLUMNS, Fingerprint, ROWS, TICKETS_IN_A_BOOK};
use std::format;
use std::string::ToString;

/// Clear of the edge that an office printer cannot reach.
const MARGIN: f32 = 36.0;
/// Between a cut and the ticket on either side of it.
const GUTTER: f32 = 5.0;
const HEADING: f32 = 14.0;
/// The height of a digit, for a font of size 1.
const DIGIT_HEIGHT: f32 = 0.71;

#[derive(Clone, Copy)]
pub(super) struct Area {
    pub(super) x: f32,
    pub(super) y: f32,
    pub(super) width: f32,
    pub(super) height: f32,
}

/// Which part of a text lies at its `x`. Only ids and numbers use the last two.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

/// Something to draw on. Every line is a thin filled area, so this is all that a format needs.
pub(super) trait Canvas {
    /// `grey` goes from 0 for black to 1 for white.
    fn fill(&mut self, area: Area, grey: f32);

    /// Bold text on the baseline `y`.
    fn text(&mut self, at: (f32, f32), anchor: Anchor, size: f32, text: &str);
}

pub(super) struct Page<'a> {
    pub(super) title: &'a str,
    pub(super) width: f32,
    pub(super) height: f32,
    fingerprint: Option<Fingerprint>,
    large_print: bool,
}

impl<'a> Page<'a> {
    pub(super) fn new(printer: &'a Printer) -> Self {
        let (width, height): (f32, f32) = match printer.paper {
            Paper::A4 => (595.28, 841.89),
            Paper::Letter => (612.0, 792.0),
        };
        let &Printer { ref title, fingerprint, large_print, .. } = printer;
        Self { title, width, height, fingerprint, large_print }
    }

    /// The height of the cut above ticket `index`, from 0.
    fn cut(&self, index: usize) -> f32 {
        MARGIN + index as f32 * (self.height - 2.0 * MARGIN) / TICKETS_IN_A_BOOK as f32
    }

    fn grid(&self, index: usize) -> Area {
        let y: f32 = self.cut(index) + GUTTER + HEADING;
        Area {
            x: MARGIN,
            y,
            width: self.width - 2.0 * MARGIN,
            height: self.cut(index + 1) - GUTTER - y,
        }
    }

    fn cell(&self, index: usize, row: usize, column: usize) -> Area {
        let grid: Area = self.grid(index);
        let (width, height): (f32, f32) = (grid.width / COLUMNS as f32, grid.height / ROWS as f32);
        Area { x: grid.x + column as f32 * width, y: grid.y + row as f32 * height, width, height }
    }

    /// What lies on top of every page: the grids, the cut marks, the title and the fingerprint.
    pub(super) fn draw_frame(&self, canvas: &mut impl Canvas) {
        for index in 0..=TICKETS_IN_A_BOOK {
            for x in [MARGIN - 20.0, self.width - MARGIN + 6.0] {
                canvas.fill(Area { x, y: self.cut(index) - 0.25, width: 14.0, height: 0.5 }, 0.0);
            }
        }
        // No letter is much wider than its font is high, and the id needs the rest of the line.
        let rest: f32 = if self.fingerprint.is_some() { 145.0 } else { 100.0 };
        let title_size: f32 = ((self.width - 2.0 * MARGIN - rest) / widest(self.title)).min(11.0);
        for index in 0..TICKETS_IN_A_BOOK {
            let grid: Area = self.grid(index);
            let pen = |line: usize, last: usize| if line == 0 || line == last { 1.6 } else { 0.6 };
            for row in 0..=ROWS {
                let (y, pen): (f32, f32) = (self.cell(index, row, 0).y, pen(row, ROWS));
                canvas.fill(
                    Area {
                        x: grid.x - 0.8,
                        y: y - pen / 2.0,
                        width: grid.width + 1.6,
                        height: pen,
                    },
                    0.0,
                );
            }
            for column in 0..=COLUMNS {
                let (x, pen): (f32, f32) = (self.cell(index, 0, column).x, pen(column, COLUMNS));
                canvas.fill(Area { x: x - pen / 2.0, width: pen, ..grid }, 0.0);
            }
            if !self.title.is_empty() {
                canvas.text((grid.x, grid.y - 5.0), Anchor::Start, title_size, self.title);
            }
            if let Some(fingerprint) = self.fingerprint {
                let at: (f32, f32) = (grid.x + grid.width - rest + 10.0, grid.y - 5.0);
                canvas.text(at, Anchor::Start, 9.0, &fingerprint.to_string());
            }
        }
    }

    pub(super) fn draw_book(&self, book: &Numbered, canvas: &mut impl Canvas) {
        let size: f32 = self.cell(0, 0, 0).height * if self.large_print { 0.96 } else { 0.64 };
        for (index, (id, ticket)) in book.tickets().enumerate() {
            let (grid, id) = (self.grid(index), id.to_string());

            canvas.text((grid.x + grid.width, grid.y - 5.0), Anchor::End, 11.0, &id);
            for (row, numbers) in ticket.rows().iter().enumerate() {
                for (column, &number) in numbers.iter().enumerate() {
                    let cell: Area = self.cell(index, row, column);
                    if number == 0 {
                        canvas.fill(cell, 0.92);
                        continue;
                    }
                    let at: (f32, f32) = (
                        cell.x + cell.width / 2.0,
                        cell.y + (cell.height + size * DIGIT_HEIGHT) / 2.0,
                    );
                    canvas.text(at, Anchor::Middle, size, &number.to_string());
                }
            }
        }
        canvas.text((MARGIN, MARGIN - 6.0), Anchor::Start, 9.0, &format!("Book {}", book.number));
    }
}

/// No less than the width of `text`, for a font of size 1.
fn widest(text: &str) -> f32 {
    let width = |c: char| match c {
        'm' | 'w' | 'M' | 'W' | '%' | '@' => 1.0,
        'A'..='Z' | '&' => 0.78,
        ' '..='~' => 0.62,
        _ => 1.0,
    };
    text.chars().map(width).sum()
}
