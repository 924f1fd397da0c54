//! `rout`: judge.
