//! `rout`: serve.
