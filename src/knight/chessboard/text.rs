//! Sets of squares and boards of values as text.

use super::bitboard::Bitboard;
use super::padded_board::PaddedBoard;
use super::square::ChessSquare;
use crate::grid::{Size, Square};
use crate::knight::board::Board;
use crate::knight::error::Error;
use crate::text::{self, Page, Span, is_blank};
use core::fmt;
use core::str::FromStr;

impl fmt::Display for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            PaddedBoard::from(*self).map(|is_member| if is_member { 'x' } else { '.' }).fmt(f)
        } else {
            f.pad(&alloc::format!("{self:?}"))
        }
    }
}

impl FromStr for Bitboard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let whole = Span::new(text).value();
        if whole.is_empty() {
            return Err(whole.unexpected("a set of squares, such as {a1, b2} or {}").into());
        }
        if whole.as_str().starts_with("0x") {
            return Ok(read_bits(whole)?);
        }
        let items = Page::plain(whole, true).items()?;
        let is_marks = |item: Span| item.as_str().chars().all(|mark| "._xX/".contains(mark));
        if items.clone().any(is_marks) {
            return read_grid(text);
        }
        items.map(|name| ChessSquare::try_from(Square::read(name)?)).collect()
    }
}

fn read_bits(number: Span<'_>) -> Result<Bitboard, text::Error> {
    let digits = number.as_str()["0x".len()..].replace('_', "");
    let bits = u64::from_str_radix(&digits, 16).ok().filter(|_| !digits.starts_with('+'));
    bits.map(Bitboard::from_bits).ok_or_else(|| number.unexpected("0x and 1 to 16 hex digits"))
}

fn read_grid(text: &str) -> Result<Bitboard, Error> {
    let board: Board = text.parse()?;
    if board.size() != Size::at_least_one(8, 8) {
        return Err(Span::new(text).trim().unexpected("a grid of 8x8 squares").into());
    }
    board.blocked_squares().map(ChessSquare::try_from).collect()
}

/// Each value must be one word that `T` can parse. Any text around the grid is refused, since it
/// could not be told from a row of values.
impl<T: FromStr + Default> FromStr for PaddedBoard<T> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (text, mut board) = (Span::new(text), Self::default());
        let mut rows = text.lines().map(Span::trim).filter(|row| !row.is_empty());
        for rank in ChessSquare::ALL.chunks(8).rev() {
            let row = rows.next().ok_or_else(|| text.end().unexpected("eight rows"))?;
            let mut words = row.split(is_blank).filter(|word| !word.is_empty());
            for &square in rank {
                let word = words.next().ok_or_else(|| row.end().unexpected("eight values"))?;
                let value = word.as_str().parse();
                board[square] =
                    value.map_err(|_| word.unexpected("a value of the board's type"))?;
            }
            if let Some(extra) = words.next() {
                return Err(extra.unexpected("nothing after the eighth value").into());
            }
        }
        match rows.next() {
            Some(extra) => Err(extra.unexpected("nothing after the eighth row").into()),
            None => Ok(board),
        }
    }
}
