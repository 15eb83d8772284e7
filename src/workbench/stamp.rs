//! A short text that stands for a long one, and differs whenever that does.

use xxhash_rust::xxh3::xxh3_64;

pub fn stamp(bytes: impl AsRef<[u8]>) -> String {
    format!("{:016x}", xxh3_64(bytes.as_ref()))
}
