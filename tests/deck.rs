//! `rout`: deck.
