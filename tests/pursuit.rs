//! `rout`: pursuit.
