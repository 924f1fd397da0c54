//! `rout`: catalog.
