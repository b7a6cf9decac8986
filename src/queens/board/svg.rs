//! Boards and solutions as pictures.

use super::Board;
use super::solution::Solution;
use crate::grid::{Size, Square};
use crate::svg::BoardPicture;
use alloc::string::String;

/// A crown on a base, within one square.
const CROWN: &str = r##"<g id="queen" fill="#22222a"><path d="M.24.7.15.32.34.52.37.25.5.49.63.25.66.52.85.32.76.7zM.23.74h.54v.1h-.54z"/><circle cx=".15" cy=".29" r=".055"/><circle cx=".37" cy=".21" r=".055"/><circle cx=".63" cy=".21" r=".055"/><circle cx=".85" cy=".29" r=".055"/></g>"##;

fn draw(
    size: u32,
    blocked: impl Iterator<Item = Square>,
    queens: impl Iterator<Item = Square>,
) -> String {
    let mut picture = BoardPicture::new(Size::at_least_one(size, size));
    picture.block(blocked);
    picture.stamp("queen", CROWN, queens);
    picture.finish()
}

impl Board {
    /// Draws the board, with its queens and blocked squares, as an SVG document.
    ///
    /// ```
    /// let board: stagewise::queens::Board = "Q../.../.x.".parse()?;
    /// assert!(board.to_svg().starts_with("<svg"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_svg(&self) -> String {
        let squares = Size::at_least_one(self.size(), self.size()).squares();
        draw(self.size(), squares.filter(|&square| self.is_blocked(square)), self.queens())
    }
}

impl Solution {
    /// Draws the solution as an SVG document.
    ///
    /// ```
    /// assert!(stagewise::queens::any(8)?.unwrap().to_svg().starts_with("<svg"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_svg(&self) -> String {
        draw(self.size(), core::iter::empty(), self.queens())
    }
}
