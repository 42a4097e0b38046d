//! The engine for other languages. Each binding has a feature, and is built as a `cdylib`.
//! `javascript/` and `site/` hold the scripts that host the one WebAssembly build.

#[cfg(feature = "c")]
mod c;
#[cfg(feature = "python")]
mod python;
#[cfg(all(feature = "site", target_family = "wasm"))]
mod wasm;
