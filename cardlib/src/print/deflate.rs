//! The compression of a PDF's streams.

use std::cell::RefCell;
use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use lopdf::{Dictionary, Stream, dictionary};

/// A stream shorter than this is left as it is. Compressing it would take long and save little.
const SHORT_STREAM: usize = 400;

thread_local! {
    /// Making an encoder takes longer than compressing most streams. The higher levels
    /// save little of a page, and would be most of a job's time.
    static ENCODER: RefCell<ZlibEncoder<Vec<u8>>> = RefCell::new(ZlibEncoder::new(Vec::new(), Compression::new(2)));
}

pub(super) fn deflate(bytes: &[u8]) -> Vec<u8> {
    ENCODER
        .with_borrow_mut(|encoder| encoder.write_all(bytes).and_then(|()| encoder.reset(Vec::new())))
        .expect("writing to memory does not fail")
}

pub(super) fn stream(bytes: Vec<u8>) -> Stream {
    if bytes.len() < SHORT_STREAM {
        Stream::new(Dictionary::new(), bytes)
    } else {
        Stream::new(dictionary! { "Filter" => "FlateDecode" }, deflate(&bytes))
    }
}
