//! Writes long answers without holding them.

use std::fmt::{self, Display};
use std::io::{self, BufWriter, Write};

/// Writes text without holding all of it, and ends its last line if it does not.
pub fn write_line(writer: impl Write, text: impl Display) -> io::Result<()> {
    struct Tail<W>(W, Option<u8>);

    impl<W: Write> Write for Tail<W> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.1 = bytes.last().copied().or(self.1);
            self.0.write_all(bytes).map(|()| bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            self.0.flush()
        }
    }

    let mut tail = Tail(BufWriter::with_capacity(1 << 16, writer), None);
    write!(tail, "{text}")?;
    if tail.1 != Some(b'\n') {
        tail.write_all(b"\n")?;
    }
    tail.flush()
}

/// Items with a separator between them, written one by one.
pub struct Joined<I>(pub I, pub &'static str);

impl<I: Iterator<Item: Display> + Clone> Display for Joined<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gap = |index: usize| if index == 0 { "" } else { self.1 };
        self.0.clone().enumerate().try_for_each(|(index, item)| write!(f, "{}{item}", gap(index)))
    }
}
