//! Deck lists: reading, checking, editing and understanding them.
