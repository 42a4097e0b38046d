//! The protocol's state machine, with its input and output.
