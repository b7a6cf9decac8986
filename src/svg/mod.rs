//! Writes SVG documents.

#[cfg(any(feature = "queens", feature = "knight"))]
mod board;

#[cfg(any(feature = "queens", feature = "knight"))]
pub(crate) use board::BoardPicture;

use alloc::string::String;
use core::fmt::{Arguments, Write};

/// A colour from yellow at 0, through green, to dark blue at 1. It gets steadily darker, so it
/// also reads in grey.
pub(crate) fn heat(share: f64) -> [u8; 3] {
    const STOPS: [[f64; 3]; 4] =
        [[252.0, 236.0, 110.0], [96.0, 196.0, 120.0], [40.0, 120.0, 160.0], [44.0, 30.0, 110.0]];
    let place: f64 = share.clamp(0.0, 1.0) * 3.0;
    let stop: usize = (place as usize).min(2);
    let (from, to, part) = (STOPS[stop], STOPS[stop + 1], place - stop as f64);
    core::array::from_fn(|channel| (from[channel] + (to[channel] - from[channel]) * part) as u8)
}

/// Text that stays text inside an element. XML has no way to write most control characters.
pub(crate) struct Escaped<'a>(pub(crate) &'a str);

impl core::fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            _ if c.is_control() && c.is_whitespace() => f.write_char(' '),
            _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => {
                f.write_char(char::REPLACEMENT_CHARACTER)
            }
            _ => f.write_char(c),
        })
    }
}

/// A document that is being written.
pub(crate) struct Svg(String);

impl Svg {
    /// `attributes` give the root element its size and view box.
    pub(crate) fn new(attributes: Arguments<'_>) -> Self {
        let mut svg = Self(String::new());
        writeln!(svg, r#"<svg xmlns="http://www.w3.org/2000/svg" {attributes}>"#);
        svg
    }

    /// Lets `write!` append, with no result to handle: writing to a string cannot fail.
    pub(crate) fn write_fmt(&mut self, text: Arguments<'_>) {
        let _ = self.0.write_fmt(text);
    }

    /// What has been written since the last call, for a document that is too long to hold.
    #[cfg(feature = "std")]
    pub(crate) fn take(&mut self) -> String {
        core::mem::take(&mut self.0)
    }

    pub(crate) fn finish(mut self) -> String {
        writeln!(self, "</svg>");
        self.0
    }
}
