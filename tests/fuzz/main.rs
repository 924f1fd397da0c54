//! Fuzzes the parser that `ROUT_PARSER` names.

#![no_main]

mod parsers;

use std::sync::LazyLock;

use libfuzzer_sys::{fuzz_crossover, fuzz_mutator, fuzz_target, fuzzer_mutate};

static PARSER: LazyLock<parsers::Parser> = LazyLock::new(|| {
    let wanted = std::env::var("ROUT_PARSER").unwrap_or_default();
    parsers::ALL.iter().find(|(name, _)| *name == wanted).expect("ROUT_PARSER names no parser").1
});

fuzz_target!(|input: &[u8]| PARSER(input));

// Most changes to bytes make a log unreadable. Changes to whole lines and words reach the rules.
fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let (way, at) = (seed % 8, seed as usize / 8);
    let separator = if way < 2 { b'\n' } else { b' ' };
    let mut parts: Vec<_> = data[..size].split_inclusive(|&byte| byte == separator).collect();
    if way > 3 || parts.len() < 2 {
        return fuzzer_mutate(data, size, most);
    }
    let (from, to) = (at % parts.len(), at / parts.len() % parts.len());
    match way {
        0 => drop(parts.remove(from)),
        1 => parts.insert(to, parts[from]),
        2 => parts[to] = parts[from],
        _ => parts.swap(from, to),
    }
    let changed = parts.concat();
    fill(&mut data[..most], &changed)
});

fuzz_crossover!(|first: &[u8], second: &[u8], out: &mut [u8], seed: u32| {
    let [mut lines, others] =
        [first, second].map(|text| text.split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>());
    let at = seed as usize % (lines.len() + 1);
    let taken =
        others.iter().skip((seed as usize >> 12) % (others.len() + 1)).take(1 + (seed as usize >> 29));
    lines.splice(at..at, taken.copied());
    fill(out, &lines.concat())
});

fn fill(buffer: &mut [u8], text: &[u8]) -> usize {
    let length = text.len().min(buffer.len());
    buffer[..length].copy_from_slice(&text[..length]);
    length
}
