//! The judge of the wargame's rout phase.
