//! Bots that play whole games.
