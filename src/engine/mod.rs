//! The engine: options, and searches under them.
