//! Cards and templates in, PDF and PNG out.
