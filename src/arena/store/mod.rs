//! Results on disk. A match's PGN file is its only state.

mod archive;
mod game_set;
mod identity;
mod match_file;
mod saved_match;
mod tags;
mod tail;

pub use archive::Archive;
pub use identity::identity;
pub use match_file::MatchFile;
pub use saved_match::SavedMatch;
pub use tags::MatchTags;
