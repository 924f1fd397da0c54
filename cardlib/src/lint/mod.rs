//! Design faults in a set of cards.
