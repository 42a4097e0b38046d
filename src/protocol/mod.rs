//! The line protocol as typed commands and replies.
