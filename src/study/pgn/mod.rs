//! PGN as moara writes it, which is as Sanmill does: a writer, and a reader that guesses nothing.
//!
//! What moara has stored itself comes back through [`read`] or [`Reader`]. What a person brings
//! goes through `import`, which works out what it says and tells that to the same [`Header`] and
//! [`GameBuilder`].

mod builder;
mod reader;
pub mod tags;
mod token;
mod writer;

pub use builder::GameBuilder;
pub use reader::{Reader, read};
pub use tags::Header;
