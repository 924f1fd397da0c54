//! `rout`: simulate.
