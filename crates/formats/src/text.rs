//! From bytes, as any editor or spreadsheet saved them, to text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::file::MIB;
use crate::{Place, Result};

/// Text in another encoding takes up to three times its size as UTF-8.
const RECODED_LIMIT: usize = 128 * MIB;
const NOT_TEXT: &str = "is not text in UTF-8, UTF-16 or Windows-1252";

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark, or else Windows-1252. Every line of
/// the result ends in `\n` alone. A binary file is refused.
///
/// ```
/// use affectum_formats::text;
///
/// assert_eq!(text::decode("a.txt", b"caf\xe9\r\nbar\r")?, "café\nbar\n");
/// # Ok::<(), affectum_formats::Error>(())
/// ```
pub fn decode<'a>(name: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>> {
    let refuse = |cause: &str| Place::new(name).error(cause);
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return Err(refuse("is a workbook or an archive, not text; save it as CSV or plain text"));
    }
    if bytes.starts_with(b"\x1F\x8B") {
        return Err(refuse("is compressed; unpack it first"));
    }
    let declared = Encoding::for_bom(bytes).or_else(|| Some((unmarked_utf16(bytes)?, 0)));
    let (encoding, bytes) = match declared {
        Some((encoding, mark)) => (encoding, &bytes[mark..]),
        None if bytes.contains(&0) => return Err(refuse(NOT_TEXT)),
        None => (if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 }, bytes),
    };
    if encoding != UTF_8 && bytes.len() > RECODED_LIMIT {
        let limit = RECODED_LIMIT / MIB;
        return Err(refuse(&format!("is larger than {limit} MiB, so it must be saved as UTF-8")));
    }
    let invalid = || refuse(&format!("is cut short, or not valid {}", encoding.name()));
    let text = encoding.decode_without_bom_handling_and_without_replacement(bytes);
    let text = text.ok_or_else(invalid)?;
    if text.contains('\0') {
        return Err(refuse(NOT_TEXT));
    }
    if ['\r', '\u{feff}', '\x1A'].into_iter().all(|odd| !text.contains(odd)) {
        return Ok(text);
    }
    String::from_utf8(tidied(text.into_owned().into_bytes())).map(Cow::Owned).map_err(|_| invalid())
}

/// UTF-8 with plain line ends. It is changed in place, as it may be large.
fn tidied(mut text: Vec<u8>) -> Vec<u8> {
    let (mut read, mut written) = (0, 0);
    while read < text.len() {
        // `\r\r\n` is a Windows line end that was translated twice. Files joined end to end keep
        // their byte-order marks, and DOS ends a file with Ctrl-Z.
        let (length, plain) = match text[read..] {
            [b'\r', b'\r', b'\n', ..] => (3, Some(b'\n')),
            [b'\r', b'\n', ..] => (2, Some(b'\n')),
            [b'\r', ..] => (1, Some(b'\n')),
            [0xEF, 0xBB, 0xBF, ..] => (3, None),
            [0x1A, ..] => (1, None),
            _ => (1, Some(text[read])),
        };
        read += length;
        if let Some(byte) = plain {
            text[written] = byte;
            written += 1;
        }
    }
    text.truncate(written);
    text
}

/// One spelling for an accented letter, which some programs save as two characters. Only for
/// names that are compared: a path must keep its own spelling.
pub(crate) fn composed(text: Cow<'_, str>) -> String {
    if text.is_ascii() || is_nfc(&text) { text.into_owned() } else { text.nfc().collect() }
}

/// Mostly Latin text in UTF-16 has a zero in every other byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let opening = &bytes[..bytes.len().min(512)];
    let zeros = |from| opening.iter().skip(from).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    (even.abs_diff(odd) > opening.len() / 4).then_some(if odd > even { UTF_16LE } else { UTF_16BE })
}

/// Whether a line of `text` may be longer than `bytes`. It is far quicker than a look at each line.
pub(crate) fn may_have_line_over(text: &str, bytes: usize) -> bool {
    text.as_bytes().chunks_exact(bytes / 2).any(|stretch| !stretch.contains(&b'\n'))
}

/// The line and column of the byte at `offset`.
pub(crate) fn place(name: &str, text: &str, offset: usize) -> Place {
    let before = (0..=offset.min(text.len())).rev().find_map(|end| text.get(..end)).unwrap_or("");
    let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
    Place::new(name).at_line(before.matches('\n').count() + 1).at_column(column)
}
