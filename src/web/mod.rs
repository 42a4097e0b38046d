//! The board in a browser: the page's typed requests, and the server that carries them.
//! The page's own files are in `page/`.

pub mod requests;
#[cfg(feature = "cli")]
pub mod server;
