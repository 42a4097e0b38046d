//! Estimates who stands better.
