//! Checks the small types that serve as states of dense tables.

use std::fmt::Debug;
use std::hash::{Hash, Hasher};

/// Keeps each integer that is written.
struct Integers(Vec<usize>);

impl Hasher for Integers {
    fn write(&mut self, bytes: &[u8]) {
        self.0.push(match *bytes {
            [byte] => byte.into(),
            _ => usize::from_ne_bytes(bytes.try_into().expect("a byte or a word")),
        });
    }

    fn finish(&self) -> u64 {
        self.0.len() as u64
    }
}

/// Each value converts to its place in `all` and back, and its hash is that one integer.
#[track_caller]
pub fn assert_numbered<T: Copy + Debug + Eq + Hash + Into<usize> + TryFrom<usize>>(all: &[T]) {
    for (index, &value) in all.iter().enumerate() {
        let mut written = Integers(Vec::new());
        value.hash(&mut written);
        assert_eq!((value.into(), written.0), (index, vec![index]));
        assert_eq!(T::try_from(index).ok(), Some(value));
    }
    assert_eq!(T::try_from(all.len()).ok(), None);
}
