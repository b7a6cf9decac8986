//! A chequered board to draw on. One unit is one square.

use super::Svg;
use crate::grid::{File, Size, Square};
use alloc::string::String;

const LIGHT: &str = "#f3ead7";
const DARK: &str = "#d3bf9a";
const BLOCKED: &str = "#4a4a52";
const LINE: &str = "#24476b";
const START: &str = "#1b8a4a";
const END: &str = "#c0392b";
const BADGE_RADIUS: f64 = 0.25;
const PIXELS_A_SQUARE: f64 = 48.0;
const MOST_PIXELS: f64 = 1200.0;
/// Beyond this many squares a side, names would be too small to read.
const MOST_NAMED: u32 = 64;
const MOST_NUMBERED: u32 = 24;

pub(crate) struct BoardPicture {
    svg: Svg,
    size: Size,
}

impl BoardPicture {
    pub(crate) fn new(size: Size) -> Self {
        let (width, height): (u32, u32) = (size.width(), size.height());
        let is_named: bool = width.max(height) <= MOST_NAMED;
        let margin: f64 = if is_named { 0.6 } else { 0.0 };
        let (across, down) = (f64::from(width) + 2.0 * margin, f64::from(height) + 2.0 * margin);
        let scale: f64 = PIXELS_A_SQUARE.min(MOST_PIXELS / across.max(down));
        let mut svg = Svg::new(format_args!(
            r#"width="{:.0}" height="{:.0}" viewBox="-{margin} -{margin} {across:.1} {down:.1}" font-family="sans-serif" text-anchor="middle""#,
            (across * scale).max(1.0),
            (down * scale).max(1.0),
        ));
        writeln!(
            svg,
            r#"<rect x="-{margin}" y="-{margin}" width="{across:.1}" height="{down:.1}" fill="white"/>"#
        );
        writeln!(svg, r#"<rect width="{width}" height="{height}" fill="{LIGHT}"/>"#);
        let mut picture = Self { svg, size };
        if is_named {
            picture.fill(DARK, size.squares().filter(|at| (at.x() + at.y()) % 2 == 0));
            for x in 0..width {
                picture.text((f64::from(x) + 0.5, f64::from(height) + 0.3), 32, "#555", File(x));
            }
            for y in 0..height {
                picture.text((-0.3, f64::from(height - y) - 0.5), 32, "#555", y + 1);
            }
        }
        picture
    }

    /// The top left corner of a square.
    fn corner(&self, square: Square) -> (u32, u32) {
        (square.x(), self.size.height() - 1 - square.y())
    }

    /// Colours squares. Neighbours in a row that come one after the other become one shape.
    pub(crate) fn fill(&mut self, colour: &str, squares: impl Iterator<Item = Square>) {
        let mut squares = squares.peekable();
        if squares.peek().is_none() {
            return;
        }
        write!(self.svg, r#"<path fill="{colour}" shape-rendering="crispEdges" d=""#);
        while let Some(first) = squares.next() {
            let mut len: u32 = 1;
            while squares.next_if_eq(&Square::new(first.x() + len, first.y())).is_some() {
                len += 1;
            }
            let (x, y) = self.corner(first);
            write!(self.svg, "M{x} {y}h{len}v1h-{len}z");
        }
        writeln!(self.svg, r#""/>"#);
    }

    pub(crate) fn block(&mut self, squares: impl Iterator<Item = Square>) {
        self.fill(BLOCKED, squares);
    }

    /// Puts a copy of `shape`, an element with this `id`, on each square.
    pub(crate) fn stamp(&mut self, id: &str, shape: &str, squares: impl Iterator<Item = Square>) {
        writeln!(self.svg, "<defs>{shape}</defs>");
        for square in squares {
            let (x, y) = self.corner(square);
            writeln!(self.svg, r##"<use href="#{id}" x="{x}" y="{y}"/>"##);
        }
    }

    pub(crate) fn has_room_for_numbers(&self) -> bool {
        self.size.width().max(self.size.height()) <= MOST_NUMBERED
    }

    fn centre(&self, square: Square) -> (f64, f64) {
        let (x, y) = self.corner(square);
        (f64::from(x) + 0.5, f64::from(y) + 0.5)
    }

    /// Joins the centres of squares, and marks the two ends. A closed line returns to its start.
    pub(crate) fn line(&mut self, squares: &[Square], is_closed: bool) {
        let (Some(&start), Some(&end)) = (squares.first(), squares.last()) else { return };
        // A lone walk over a large board must still show; a tour must not blot it out.
        let side: f64 = self.size.width().max(self.size.height()).into();
        let is_sparse: bool = (squares.len() as u64) < self.size.area() / 4;
        let width: f64 = if is_sparse { (side / 400.0).max(0.09) } else { 0.09 };
        let (x, y) = self.centre(start);
        write!(
            self.svg,
            r#"<path fill="none" stroke="{LINE}" stroke-width="{width}" stroke-linejoin="round" d="M{x} {y}"#
        );
        for (index, pair) in squares.windows(2).enumerate() {
            let [from, to] = [pair[0], pair[1]].map(|square| self.centre(square));
            write!(
                self.svg,
                "{}{} {}",
                if index == 0 { 'l' } else { ' ' },
                to.0 - from.0,
                to.1 - from.1
            );
        }
        writeln!(self.svg, r#"{}"/>"#, if is_closed { "z" } else { "" });
        self.disc(end, END, (side / 150.0).max(BADGE_RADIUS));
        self.disc(start, START, (side / 150.0).max(BADGE_RADIUS));
    }

    /// A disc with the number of a move.
    pub(crate) fn badge(&mut self, square: Square, number: usize, is_last: bool) {
        let colour: &str = match number {
            0 => START,
            _ if is_last => END,
            _ => LINE,
        };
        self.disc(square, colour, BADGE_RADIUS);
        self.text(self.centre(square), if number < 100 { 28 } else { 22 }, "white", number);
    }

    pub(crate) fn label(&mut self, square: Square, colour: &str, number: u32) {
        self.text(self.centre(square), 40, colour, number);
    }

    fn disc(&mut self, square: Square, colour: &str, radius: f64) {
        let (x, y) = self.centre(square);
        writeln!(self.svg, r#"<circle cx="{x}" cy="{y}" r="{radius:.2}" fill="{colour}"/>"#);
    }

    /// Centres text on a point. Its height is in hundredths of a square, since renderers round
    /// small font sizes.
    fn text(
        &mut self,
        (x, y): (f64, f64),
        height: u32,
        colour: &str,
        text: impl core::fmt::Display,
    ) {
        let (x, y): (f64, f64) = (x * 100.0, y * 100.0 + 0.35 * f64::from(height));
        writeln!(
            self.svg,
            r#"<text transform="scale(.01)" x="{x:.0}" y="{y:.0}" font-size="{height}" fill="{colour}">{text}</text>"#
        );
    }

    pub(crate) fn finish(self) -> String {
        self.svg.finish()
    }
}
