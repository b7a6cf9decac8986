//! Parts a row at its delimiter. With the feature `formats`, a quoted cell may hold one.

use super::Span;

/// It serves any number of rows, since a CSV reader takes microseconds to make.
pub(crate) struct Splitter {
    delimiter: char,
    #[cfg(feature = "formats")]
    csv: Option<alloc::boxed::Box<csv_core::Reader>>,
}

impl Splitter {
    pub(crate) fn new(delimiter: char) -> Self {
        Self {
            delimiter,
            #[cfg(feature = "formats")]
            csv: None,
        }
    }

    pub(crate) fn delimiter(&self) -> char {
        self.delimiter
    }

    /// Takes the first cell off a row, trimmed and unquoted. The row is `None` after its last cell.
    pub(crate) fn next_cell<'a>(&mut self, row: &mut Option<Span<'a>>) -> Option<Span<'a>> {
        let text: Span = row.take()?;
        let Some((cell, rest)) = self.split_once(text) else { return Some(text.value()) };
        *row = Some(rest);
        Some(cell.value())
    }

    fn split_once<'a>(&mut self, row: Span<'a>) -> Option<(Span<'a>, Span<'a>)> {
        let delimiter: char = self.delimiter;
        #[cfg(feature = "formats")]
        {
            let (_, quoted) = row.take_while(|c| super::is_blank(c) && c != delimiter);
            if quoted.as_str().starts_with('"') && delimiter.is_ascii() {
                let (cell, rest) = quoted.split_at(self.field_len(quoted.as_str().as_bytes())?);
                return Some((cell, rest.split_at(1).1));
            }
        }
        row.split_once(|c| c == delimiter)
    }

    /// The length of the first CSV field with its quotes, unless it is also the last.
    #[cfg(feature = "formats")]
    fn field_len(&mut self, row: &[u8]) -> Option<usize> {
        use csv_core::{ReadFieldResult, ReaderBuilder};

        let build = || ReaderBuilder::new().delimiter(self.delimiter as u8).build().into();
        let csv: &mut csv_core::Reader = self.csv.get_or_insert_with(build);
        csv.reset();
        let mut len: usize = 0;
        while len < row.len() {
            let (outcome, read, _) = csv.read_field(&row[len..], &mut [0; 64]);
            len += read;
            if let ReadFieldResult::Field { .. } = outcome {
                return Some(len - 1);
            }
        }
        None
    }
}
