//! Writes SVG documents.

mod board;

pub(crate) use board::BoardPicture;

use alloc::string::String;
use core::fmt::{Arguments, Write};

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

    pub(crate) fn finish(mut self) -> String {
        writeln!(self, "</svg>");
        self.0
    }
}
