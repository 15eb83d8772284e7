//! Reading a user's file as text.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use crate::error::{Error, Result, Source};
use crate::words;

const MOST_BYTES: u64 = 64 << 20;

pub fn read(path: &Path) -> Result<Arc<Source>> {
    let name = path.display().to_string();
    let unreadable = |cause| Error::input(format!("cannot read {name}: {cause}"));
    let too_large = |size: String| {
        Error::input(format!("{name} is too large: {size} bytes, and the limit is 64 MiB"))
    };
    let file = File::open(path).map_err(unreadable)?;
    let size = file.metadata().map_err(unreadable)?.len();
    if size > MOST_BYTES {
        return Err(too_large(words::count(size.into())));
    }
    // A pipe has no size to ask for.
    let mut bytes = Vec::new();
    file.take(MOST_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(too_large(format!("over {}", words::count(MOST_BYTES.into()))));
    }

    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    let source = Source::new(name, text);
    match source.text.find(|c| c == '\0' || malformed && c == char::REPLACEMENT_CHARACTER) {
        None => Ok(source),
        Some(at) => Err(source.place(at..at + 1).error(
            "this text is not UTF-8; save the file as UTF-8 (in a spreadsheet, as \"CSV UTF-8\")",
        )),
    }
}
