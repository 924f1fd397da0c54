//! Random play, for tests.
