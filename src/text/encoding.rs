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
/// Returns an error, with the place of the fault, if the bytes are in neither encoding.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let malformed = is_malformed.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten();
    // UTF-16 with no mark can pass for UTF-8, but no text starts with a null character.
    match malformed.or(text.bytes().take(2).position(|byte| byte == 0)) {
        Some(fault) => Err(Error::Encoding { at: end_of(&text[..fault]) }),
        None => Ok(text),
    }
}
