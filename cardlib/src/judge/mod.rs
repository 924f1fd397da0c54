//! A log of the card game in, a verdict out.

pub(crate) mod write;
