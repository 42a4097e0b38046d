//! The opening of each round, from a book or generated.

mod balance;
mod book;
mod placements;
mod rounds;

#[cfg(feature = "python")]
pub use placements::balanced_openings;
pub use rounds::Openings;
