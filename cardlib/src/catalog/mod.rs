//! The stored catalogue: its revisions and its search.
