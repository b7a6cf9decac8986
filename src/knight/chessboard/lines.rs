//! The files and ranks of the chessboard.

use crate::knight::error::Error;
use crate::text::Span;
use core::fmt;
use core::str::FromStr;

/// An enum of eight parallel lines, named by the characters from `$first` on.
macro_rules! eight_lines {
    ($(#[$doc:meta])* $line:ident { $($name:ident),* }, $first:literal, $expected:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[expect(missing_docs, reason = "each name says it all")]
        pub enum $line {
            $($name),*
        }

        impl $line {
            /// All eight, in ascending order.
            pub const ALL: [Self; 8] = [$(Self::$name),*];

            /// Returns the line at this index, from 0 to 7, or `None` for a larger index.
            #[inline]
            pub const fn from_index(index: usize) -> Option<Self> {
                if index < 8 { Some(Self::ALL[index]) } else { None }
            }

            /// Returns the line's place in [`ALL`](Self::ALL), from 0 to 7.
            #[inline]
            pub const fn index(self) -> usize {
                self as usize
            }

            /// Returns the line that is `by` further on, or `None` if that is off the board.
            #[inline]
            pub const fn offset(self, by: i32) -> Option<Self> {
                Self::from_index((self as u32).wrapping_add_signed(by) as usize)
            }

            /// Returns the line that is equally far from the opposite side of the board.
            #[must_use]
            #[inline]
            pub const fn flip(self) -> Self {
                Self::ALL[7 - self.index()]
            }
        }

        impl From<$line> for usize {
            #[inline]
            fn from(line: $line) -> Self {
                line.index()
            }
        }

        impl TryFrom<usize> for $line {
            type Error = Error;

            #[inline]
            fn try_from(index: usize) -> Result<Self, Error> {
                Self::from_index(index).ok_or(Error::IndexTooLarge { index, len: Self::ALL.len() })
            }
        }

        impl From<$line> for char {
            fn from(line: $line) -> Self {
                Self::from($first + line as u8)
            }
        }

        impl TryFrom<char> for $line {
            type Error = Error;

            fn try_from(name: char) -> Result<Self, Error> {
                name.encode_utf8(&mut [0; 4]).parse()
            }
        }

        impl FromStr for $line {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                let name = Span::new(text).value();
                let is_named = |&line: &Self| name.is(char::from(line).encode_utf8(&mut [0; 4]));
                Ok(Self::ALL.into_iter().find(is_named).ok_or_else(|| name.unexpected($expected))?)
            }
        }

        impl fmt::Display for $line {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                char::from(*self).fmt(f)
            }
        }
    };
}

eight_lines! {
    /// A column of the chessboard, from a on the left to h.
    ///
    /// ```
    /// use stagewise::knight::chessboard::File;
    ///
    /// let file: File = "c".parse()?;
    /// assert_eq!(File::from_index(2), Some(file));
    /// assert_eq!((file.index(), file.flip(), file.offset(-2)), (2, File::F, Some(File::A)));
    /// # Ok::<(), stagewise::knight::Error>(())
    /// ```
    File { A, B, C, D, E, F, G, H }, b'a', "a file from a to h"
}

eight_lines! {
    /// A row of the chessboard, from 1 at the bottom to 8.
    ///
    /// ```
    /// use stagewise::knight::chessboard::Rank;
    ///
    /// assert_eq!(Rank::try_from('2')?.flip().to_string(), "7");
    /// assert_eq!((Rank::from_index(7), Rank::Eighth.index()), (Some(Rank::Eighth), 7));
    /// assert_eq!(Rank::Eighth.offset(1), None);
    /// # Ok::<(), stagewise::knight::Error>(())
    /// ```
    Rank { First, Second, Third, Fourth, Fifth, Sixth, Seventh, Eighth }, b'1', "a rank from 1 to 8"
}
