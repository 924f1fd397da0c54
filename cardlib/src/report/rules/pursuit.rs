//! The rules of the wargame's rout phase.

rules! { Pursuit: }
