//! The engine for other languages. Each binding has a feature, and is built as a `cdylib`.

#[cfg(feature = "python")]
mod python;
#[cfg(all(feature = "site", target_family = "wasm"))]
mod site;
