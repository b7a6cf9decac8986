//! From a file's bytes to its text.

use super::Error;
use super::span::end_of;
use alloc::borrow::Cow;

/// Decodes the bytes of a text file. They are UTF-8, unless a byte-order mark says that they are
/// UTF-16.
///
/// ```
/// use stagewise::text::decode;
///
/// assert_eq!(decode(b"\xff\xfea\x001\x00")?, "a1");
/// assert!(decode(b"\x89PNG").is_err());
/// # Ok::<(), stagewise::text::Error>(())
/// ```
///
/// # Errors
///
/// Returns an error, with the place of the fault, if the bytes are in neither encoding or hold a
/// null character. No text has one, and UTF-16 without its mark is full of them.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    match text.find(if is_malformed { char::REPLACEMENT_CHARACTER } else { '\0' }) {
        Some(fault) => Err(Error::Encoding { at: end_of(&text[..fault]) }),
        None => Ok(text),
    }
}
