//! `rout`: print.
