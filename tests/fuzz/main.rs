//! Fuzzes the parser that `ROUT_PARSER` names.

#![no_main]

mod parsers;

use std::sync::LazyLock;

static PARSER: LazyLock<parsers::Parser> = LazyLock::new(|| {
    let wanted = std::env::var("ROUT_PARSER").unwrap_or_default();
    parsers::ALL.iter().find(|(name, _)| *name == wanted).expect("ROUT_PARSER names no parser").1
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| PARSER(input));
