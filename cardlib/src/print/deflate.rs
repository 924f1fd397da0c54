//! The compression of a PDF's streams.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

pub(super) fn deflate(bytes: &[u8]) -> Vec<u8> {
    // The higher levels save little of a page, and would be most of a job's time.
    let mut encoder = ZlibEncoder::new(Vec::with_capacity(bytes.len() / 4), Compression::new(2));
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("writing to memory does not fail")
}
